//! A person at a terminal as the caller: Ctrl-C cancels, and long work shows progress.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use jacobian_command::Exit;
use jacobian_runtime::Caller;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    show_progress: bool,
    line_in_use: AtomicBool,
}

impl Terminal {
    pub fn new(show_progress: bool) -> Self {
        // Without the handler Ctrl-C still ends the process, only without a result.
        _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(Exit::Inconclusive as i32);
            }
        });
        Terminal { show_progress: show_progress && io::stderr().is_terminal(), line_in_use: AtomicBool::new(false) }
    }
}

impl Caller for Terminal {
    fn cancelled(&self) -> bool {
        INTERRUPTED.load(Relaxed)
    }

    fn progress(&self, stage: &str, elapsed: Duration, _: Duration) {
        if self.show_progress {
            self.line_in_use.store(true, Relaxed);
            _ = write!(io::stderr(), "\r{:<40}", format!("{stage}, {:.1} s", elapsed.as_secs_f64()));
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.line_in_use.load(Relaxed) {
            _ = write!(io::stderr(), "\r{:40}\r", "");
        }
    }
}
