//! Finds, installs and runs the outside provers, for the binary and the Python library.

mod cadical;
mod child;
mod conda;
mod locate;

use std::sync::Arc;

use jacobian_runtime::Runtime;
use jacobian_values::Problem;

/// Gives a runtime every prover. None is looked for until it is needed.
pub fn attach(runtime: Runtime) -> Runtime {
    runtime.with_prover(Arc::new(cadical::Cadical))
}

/// Installs a prover under the user's data folder, with the installer's own progress on standard error.
pub fn install(name: &str) -> Result<(), Problem> {
    match name {
        "cadical" => cadical::install(),
        _ => Err(Problem::new("invalid_argument", format!("there is no installer for {name}"), "")),
    }
}
