//! The workers of one environment: a spare one for the next check, and a warm one for exploring.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use jacobian_check::KernelRun;
use jacobian_check::lean::Environment;
use jacobian_runtime::{prover_failed, prover_missing};
use jacobian_values::{Budget, Error, Json, Stop};

use super::library::Library;
use super::toolchain::Toolchain;
use super::worker::{Launch, Start, Worker};
use super::{NAME, build};

const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Jobs at once, unless there are more cores. Each may take the whole memory limit, so further ones wait.
const FEWEST_TURNS: usize = 4;

static HOST_TAKES_TURNS: AtomicBool = AtomicBool::new(false);

/// For a server that bounds each subject's calls. One queue for all would let a subject keep the others waiting.
pub fn leave_turns_to_host() {
    HOST_TAKES_TURNS.store(true, Relaxed);
}

#[derive(Clone, Copy)]
pub(super) enum Use {
    /// In a process that sees no other request.
    Checking,
    Exploring,
}

type Preparation = Arc<OnceLock<Result<Arc<Launch>, Error>>>;

#[derive(Default)]
pub(super) struct Pool {
    is_project: bool,
    preparation: Mutex<Option<Preparation>>,
    spare: Mutex<Option<Worker>>,
    explorer: Mutex<Option<Worker>>,
    running: AtomicUsize,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder panics")
}

fn wait_for<T>(budget: &Budget, mut ready: impl FnMut() -> Option<T>) -> Result<T, Stop> {
    loop {
        budget.poll()?;
        match ready() {
            Some(value) => return Ok(value),
            None => std::thread::sleep(POLL_INTERVAL),
        }
    }
}

struct Turn<'a>(&'a AtomicUsize);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}

impl Pool {
    pub fn of(job: &Json) -> &'static Pool {
        // A forked copy of this process, as Python makes, must leave its parent's workers alone.
        static POOLS: Mutex<Option<(u32, &[Pool; 2])>> = Mutex::new(None);
        let mut pools = locked(&POOLS);
        pools.take_if(|(owner, _)| *owner != std::process::id());
        let fresh = || Box::leak(Box::new([false, true].map(|is_project| Pool { is_project, ..Pool::default() })));
        let (_, pools) = pools.get_or_insert_with(|| (std::process::id(), fresh()));
        &pools[usize::from(job["environment"] == Environment::Mathlib.name())]
    }

    pub fn run(&'static self, purpose: Use, job: &Json, budget: &Budget) -> Result<KernelRun, Error> {
        let launch = self.launch(budget)?;
        let _turn = self.turn(budget)?;
        let slot = if let Use::Checking = purpose { &self.spare } else { &self.explorer };
        let waiting = locked(slot).take().and_then(|mut worker| worker.is_running().then_some(worker));
        let outcome = waiting.map_or_else(|| launch.start(Start::Now), Ok)?.ask(job, budget);
        let (run, used) = outcome.map_or_else(|error| (Err(error), None), |(run, used)| (Ok(run), Some(used)));
        let finished = match purpose {
            Use::Checking => used,
            Use::Exploring => used.and_then(|used| locked(slot).replace(used)),
        };
        // Ending a worker and starting one take some milliseconds, which the reply need not wait for.
        _ = std::thread::Builder::new().spawn(move || {
            if let (Use::Checking, spare @ None) = (purpose, &mut *locked(slot)) {
                *spare = launch.start(Start::Ahead).ok();
            }
            finished.into_iter().for_each(Worker::dismiss);
        });
        run
    }

    fn turn(&self, budget: &Budget) -> Result<Turn<'_>, Stop> {
        let most = std::thread::available_parallelism().map_or(1, usize::from).max(FEWEST_TURNS);
        let take = |running| (running < most || HOST_TAKES_TURNS.load(Relaxed)).then_some(running + 1);
        wait_for(budget, || self.running.fetch_update(Relaxed, Relaxed, take).ok()).map(|_| Turn(&self.running))
    }

    /// The first call has the worker built. That goes on even if the call stops, so a later one finds it done.
    fn launch(&self, budget: &Budget) -> Result<Arc<Launch>, Error> {
        let preparation = {
            let mut current = locked(&self.preparation);
            current.take_if(|earlier| {
                earlier.get().is_some_and(|outcome| !outcome.as_ref().is_ok_and(|launch| launch.is_current()))
            });
            match &*current {
                Some(preparation) => preparation.clone(),
                None => current.insert(prepare(self.is_project)?).clone(),
            }
        };
        if let Some(outcome) = preparation.get() {
            return outcome.clone();
        }
        budget.begin("preparing Lean's worker")?;
        let outcome = wait_for(budget, || preparation.get().cloned())?;
        budget.begin("running Lean")?;
        outcome
    }
}

fn prepare(is_project: bool) -> Result<Preparation, Error> {
    let launch = move || {
        let core = || Toolchain::find().map(Library::core).ok_or_else(|| prover_missing(NAME));
        let library = if is_project { Library::project()? } else { core()? };
        Ok(Arc::new(Launch { program: build::trusted_worker(&library.toolchain)?, library }))
    };
    let preparation = Preparation::default();
    let shared = preparation.clone();
    std::thread::Builder::new().spawn(move || _ = shared.set(launch())).map_err(|error| prover_failed(NAME, error))?;
    Ok(preparation)
}
