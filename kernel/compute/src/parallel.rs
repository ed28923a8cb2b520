//! Threads where the build has them, and a plain loop elsewhere. `RAYON_NUM_THREADS` sets how many.

use jacobian_values::Stop;
#[cfg(feature = "threads")]
use rayon::prelude::*;

thread_local! {
    static IS_ALONE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs `work` on this thread only, so that the work which it charges is counted exactly.
pub fn alone<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ALONE.set(self.0);
        }
    }

    let _restore = Restore(IS_ALONE.replace(true));
    work()
}

/// How many items can be worked on at once. The first use starts the threads.
pub fn width() -> usize {
    #[cfg(feature = "threads")]
    if !IS_ALONE.get() {
        // A forked child, as Python's multiprocessing makes, inherits the pool but none of its threads.
        static OWNER: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
        if *OWNER.get_or_init(std::process::id) == std::process::id() {
            return rayon::current_num_threads();
        }
    }
    1
}

/// The results in order. An item should take 100 microseconds or more, or waking a thread costs more than it saves.
pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> Result<R, Stop> + Send + Sync) -> Result<Vec<R>, Stop> {
    #[cfg(feature = "threads")]
    if items.len() > 1 && width() > 1 {
        return items.into_par_iter().map(work).collect();
    }
    items.into_iter().map(work).collect()
}
