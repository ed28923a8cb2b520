//! Deadline, cancellation and memory, in one value that reaches into every loop.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// The memory that one call may hold, in bytes.
pub const MEMORY_LIMIT: u64 = 2 << 30;

/// The rest of the limit is for the allocator's overhead, and for what is taken between two polls.
const COUNTED_MEMORY: u64 = MEMORY_LIMIT / 4 * 3;

/// Big-number operations cannot be interrupted. At this size each takes under a second.
pub const MAX_NUMBER_BITS: u64 = 1 << 23;

/// A unit of work is roughly a nanosecond, so the clock is read a few thousand times a second.
const WORK_BETWEEN_POLLS: u64 = 200_000;

/// Why work ended without an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Timeout,
    Cancelled,
    /// A stated limit, in words.
    Limit(&'static str),
}

impl Stop {
    pub const MEMORY: Stop = Stop::Limit("this needs more than the memory limit of 2 GiB");

    pub const ALLOWANCE: Stop = Stop::Limit("this needs more work than a search gives to one case");
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::Timeout => "the time limit was reached",
            Stop::Cancelled => "the call was cancelled",
            Stop::Limit(limit) => limit,
        })
    }
}

/// The host's side of a budget: the kernel has no clock and no view of the allocator.
pub trait Monitor: Send + Sync {
    /// Says whether to go on. `stage` is what the call is doing, for progress reports.
    fn poll(&self, stage: &'static str) -> Result<(), Stop>;

    /// The bytes that this call holds now.
    fn memory_in_use(&self) -> u64 {
        0
    }
}

impl<F: Fn() -> Result<(), Stop> + Send + Sync> Monitor for F {
    fn poll(&self, _: &'static str) -> Result<(), Stop> {
        self()
    }
}

pub struct Budget {
    monitor: Arc<dyn Monitor>,
    until_poll: AtomicU64,
    /// The work charged up to the next poll.
    spent_by_poll: AtomicU64,
    allowance: AtomicU64,
    stage: Mutex<&'static str>,
}

impl Budget {
    pub fn new(monitor: impl Monitor + 'static) -> Self {
        Budget::over(Arc::new(monitor), "starting")
    }

    fn over(monitor: Arc<dyn Monitor>, stage: &'static str) -> Self {
        let [until_poll, spent_by_poll, allowance] = [0, 0, u64::MAX].map(AtomicU64::new);
        Budget { monitor, until_poll, spent_by_poll, allowance, stage: Mutex::new(stage) }
    }

    /// The same deadline, with a count of work of its own.
    pub fn fork(&self) -> Self {
        Budget::over(self.monitor.clone(), *self.stage.lock().expect("no holder panics"))
    }

    /// The units charged so far. On one thread, that does not depend on the machine.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent_by_poll.load(Relaxed).saturating_sub(self.until_poll.load(Relaxed))
    }

    /// Work then stops at the first poll after `units` more.
    #[inline]
    pub fn allow(&self, units: u64) {
        self.allowance.store(self.spent().saturating_add(units), Relaxed);
    }

    /// No deadline. The size limits still hold.
    pub fn unlimited() -> Self {
        Budget::new(|| Ok(()))
    }

    /// Names what the call does next, and polls.
    pub fn begin(&self, stage: &'static str) -> Result<(), Stop> {
        *self.stage.lock().expect("no holder panics") = stage;
        self.poll()
    }

    /// Charges work of about `units` nanoseconds.
    #[inline]
    pub fn work(&self, units: usize) -> Result<(), Stop> {
        // A lost update between threads only delays one poll, so this needs no locked instruction.
        match self.until_poll.load(Relaxed).checked_sub(units as u64) {
            Some(left) if left > 0 => {
                self.until_poll.store(left, Relaxed);
                Ok(())
            }
            _ => {
                self.spent_by_poll.store(self.spent_by_poll.load(Relaxed).saturating_add(units as u64), Relaxed);
                self.poll()
            }
        }
    }

    #[cold]
    pub fn poll(&self) -> Result<(), Stop> {
        let stage = *self.stage.lock().expect("no holder panics");
        self.monitor.poll(stage)?;
        self.allocate(0, 0)?;
        let spent = self.spent();
        self.spent_by_poll.store(spent.saturating_add(WORK_BETWEEN_POLLS), Relaxed);
        self.until_poll.store(WORK_BETWEEN_POLLS, Relaxed);
        if spent > self.allowance.load(Relaxed) { Err(Stop::ALLOWANCE) } else { Ok(()) }
    }

    /// Asks, before allocating, for `count` items of `size` bytes.
    pub fn allocate(&self, count: u64, size: u64) -> Result<(), Stop> {
        if count.saturating_mul(size).saturating_add(self.monitor.memory_in_use()) >= COUNTED_MEMORY {
            return Err(Stop::MEMORY);
        }
        Ok(())
    }

    /// Asks, before computing it, for a number of `bits` bits.
    #[inline]
    pub fn number(&self, bits: u64) -> Result<(), Stop> {
        if bits > MAX_NUMBER_BITS {
            return Err(Stop::Limit("a number would pass the limit of 2^23 bits, about 2.5 million digits"));
        }
        let words = (bits / 64 + 1) as usize;
        self.work(30 + words * words.min(256))
    }
}
