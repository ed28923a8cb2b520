//! What the runtime asks of the world outside, beside a store.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jacobian_values::{Budget, Monitor, Stop};

use crate::memory::Meter;

pub trait Clock: Send + Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// Whoever waits for one call.
pub trait Caller: Send + Sync {
    fn cancelled(&self) -> bool {
        false
    }

    /// Called a few times a second once a call has run for a while.
    fn progress(&self, _stage: &str, _elapsed: Duration, _allowed: Duration) {}

    /// The most time that this caller may ask for.
    fn longest_call(&self) -> Option<Duration> {
        None
    }

    /// The bytes that count against the memory limit, given those that this call holds. Calls may share the limit.
    fn memory_counted(&self, own: u64) -> u64 {
        own
    }
}

/// A caller that neither cancels nor listens.
pub struct Unattended;

impl Caller for Unattended {}

/// The standard library's clock, which traps in wasm.
pub struct SystemClock(Instant);

impl Default for SystemClock {
    fn default() -> Self {
        SystemClock(Instant::now())
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

struct CallMonitor {
    clock: Arc<dyn Clock>,
    caller: Arc<dyn Caller>,
    started: Duration,
    allowed: Duration,
    next_progress: Mutex<Duration>,
    meter: Meter,
}

pub(crate) fn budget(clock: Arc<dyn Clock>, caller: Arc<dyn Caller>, allowed: Duration) -> Budget {
    let (started, next_progress) = (clock.now(), Mutex::new(PROGRESS_INTERVAL));
    Budget::new(CallMonitor { clock, caller, started, allowed, next_progress, meter: Meter::start() })
}

impl Monitor for CallMonitor {
    fn poll(&self, stage: &'static str) -> Result<(), Stop> {
        if self.caller.cancelled() {
            return Err(Stop::Cancelled);
        }
        let elapsed = self.clock.now().saturating_sub(self.started);
        if elapsed >= self.allowed {
            return Err(Stop::Timeout);
        }
        if let Ok(mut next) = self.next_progress.try_lock()
            && elapsed >= *next
        {
            *next = elapsed + PROGRESS_INTERVAL;
            self.caller.progress(stage, elapsed, self.allowed);
        }
        Ok(())
    }

    fn memory_in_use(&self) -> u64 {
        self.caller.memory_counted(self.meter.in_use())
    }
}
