//! The `jacobian` binary.

mod http;
mod machine;
mod stdio;
mod terminal;
mod tokens;

use std::process::ExitCode;

use jacobian_runtime::memory::Metered;
use mimalloc::MiMalloc;

#[global_allocator]
static ALLOCATOR: Metered<MiMalloc> = Metered(MiMalloc);

/// Room for the deepest nesting that a request may have, whatever the platform gives its main thread.
const STACK_BYTES: usize = 16 << 20;

fn main() -> ExitCode {
    jacobian_provers::serve_cvc5_if_asked();
    let command = || jacobian_command::run(std::env::args_os().collect(), &machine::Machine) as u8;
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(command);
    ExitCode::from(
        thread.ok().and_then(|thread| thread.join().ok()).unwrap_or(jacobian_command::Exit::CouldNotRun as u8),
    )
}
