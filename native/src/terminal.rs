//! Ctrl-C and standard error, for a person at a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use jacobian_command::{Exit, Terminal};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn open(show_progress: bool) -> Terminal {
    // Without the handler Ctrl-C still ends the process, only without a result.
    _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(Exit::Inconclusive as i32);
        }
    });
    let show: fn(&str) = |text| _ = io::stderr().write_all(text.as_bytes());
    Terminal::new(|| INTERRUPTED.load(Relaxed), (show_progress && io::stderr().is_terminal()).then_some(show))
}
