//! The kernel as WebAssembly.
//!
//! JSON crosses as text, and evidence files as bytes: `JSON.parse` would lose repeated keys and large numbers.

#[cfg(feature = "kernel")]
mod kernel;
#[cfg(feature = "launcher")]
mod launcher;
mod worker;

use jacobian_check::Gate;
use jacobian_values::Budget;
use wasm_bindgen::prelude::*;

/// Checks an evidence file, and gives the report as JSON text. It holds if `assurance.level` is `VERIFIED`.
#[wasm_bindgen]
pub fn replay(file: &[u8]) -> String {
    jacobian_check::replay(file, &Gate::default(), &Budget::unlimited()).report.to_string()
}
