//! A person at a terminal as the caller: an interrupt cancels, and long work shows progress.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use jacobian_runtime::Caller;

pub struct Terminal {
    is_interrupted: fn() -> bool,
    show: Option<fn(&str)>,
    line_in_use: AtomicBool,
}

impl Terminal {
    /// `show` writes to the terminal, if progress is wanted there.
    pub fn new(is_interrupted: fn() -> bool, show: Option<fn(&str)>) -> Self {
        Terminal { is_interrupted, show, line_in_use: AtomicBool::new(false) }
    }
}

impl Caller for Terminal {
    fn cancelled(&self) -> bool {
        (self.is_interrupted)()
    }

    fn progress(&self, stage: &str, elapsed: Duration, _: Duration) {
        if let Some(show) = self.show {
            self.line_in_use.store(true, Relaxed);
            show(&format!("\r{:<40}", format!("{stage}, {:.1} s", elapsed.as_secs_f64())));
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Some(show) = self.show.filter(|_| self.line_in_use.load(Relaxed)) {
            show(&format!("\r{:40}\r", ""));
        }
    }
}
