//! All that the runtime asks of the world outside.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jacobian_values::{Budget, Digest, Monitor, Problem, Stop};

use crate::memory::Meter;

/// Bytes by their digest. The runtime checks the digest of what it reads.
pub trait Store: Send + Sync {
    /// Keeps all of these or none. Once it returns, they outlive the process.
    fn put(&self, artifacts: &[(Digest, &[u8])]) -> Result<(), Problem>;

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem>;
}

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

/// For a library or a page, which has no database. Past 256 MiB the least recent calls are forgotten.
#[derive(Default)]
pub struct MemoryStore(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// With the number of calls in `calls` that stored each.
    artifacts: HashMap<Digest, (Vec<u8>, usize)>,
    calls: VecDeque<Vec<Digest>>,
    bytes: usize,
}

impl MemoryStore {
    const CAPACITY: usize = 256 << 20;
    /// What keeping a mention of an artifact costs, beside its content.
    const OVERHEAD: usize = 128;
}

impl Store for MemoryStore {
    fn put(&self, new: &[(Digest, &[u8])]) -> Result<(), Problem> {
        let Kept { artifacts, calls, bytes } = &mut *self.0.lock().expect("no holder panics");
        for (digest, content) in new {
            let (_, uses) = artifacts.entry(*digest).or_insert_with(|| (content.to_vec(), 0));
            *bytes += Self::OVERHEAD + if *uses == 0 { content.len() } else { 0 };
            *uses += 1;
        }
        calls.push_back(new.iter().map(|(digest, _)| *digest).collect());
        while *bytes > Self::CAPACITY && calls.len() > 1 {
            for digest in calls.pop_front().unwrap_or_default() {
                let (_, uses) = artifacts.get_mut(&digest).expect("counted when stored");
                *uses -= 1;
                *bytes -= Self::OVERHEAD;
                if *uses == 0 {
                    *bytes -= artifacts.remove(&digest).map_or(0, |(content, _)| content.len());
                }
            }
        }
        Ok(())
    }

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        Ok(self.0.lock().expect("no holder panics").artifacts.get(&digest).map(|(content, _)| content.clone()))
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
        self.meter.in_use()
    }
}
