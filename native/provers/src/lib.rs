//! Finds, installs and runs the outside provers, for the binary and the Python library.

mod cadical;
mod child;
mod conda;
mod cvc5;
mod lean;
mod locate;

use std::sync::Arc;

pub use cvc5::{serve_cvc5, serve_cvc5_if_asked, set_cvc5_host};
use jacobian_runtime::Runtime;
use jacobian_values::Problem;
pub use lean::leave_turns_to_host;
pub use locate::keep_provers_in;

/// Gives a runtime every prover. None is looked for until it is needed.
pub fn attach(runtime: Runtime) -> Runtime {
    let solving = runtime.with_prover(Arc::new(cadical::Cadical)).with_prover(Arc::new(cvc5::Cvc5));
    solving.with_prover(Arc::new(lean::Lean)).trusting(Arc::new(lean::Lean))
}

/// Installs a prover under the user's data folder, with the installer's own progress on standard error.
pub fn install(name: &str) -> Result<(), Problem> {
    match name {
        "cadical" => cadical::install(),
        "cvc5" => cvc5::install(),
        "lean" => lean::install(),
        _ => Err(Problem::new("invalid_argument", format!("there is no installer for {name}"), "")),
    }
}
