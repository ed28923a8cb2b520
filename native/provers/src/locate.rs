//! Where provers are kept, whatever the state folder.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use jacobian_runtime::store::prover_folder;
use jacobian_values::Problem;

static CHOSEN: OnceLock<PathBuf> = OnceLock::new();

/// Takes this full path in place of the usual folder. Call it before any prover is looked for.
pub fn keep_provers_in(folder: PathBuf) {
    _ = CHOSEN.set(folder);
}

pub(crate) fn named_by(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// The folder that `prover install` fills for one prover.
pub(crate) fn home(prover: &str) -> Result<PathBuf, Problem> {
    let usual = || prover_folder(std::env::consts::OS, std::env::home_dir(), &|name| std::env::var(name).ok());
    let provers = CHOSEN.get().cloned().or_else(usual);
    let lost = || Problem::new("no_data_folder", "you have no home folder", "Set JACOBIAN_PROVER_DIR to a full path.");
    Ok(provers.ok_or_else(lost)?.join(prover))
}

/// The copies of a program to try: the one that `prover install` made, then those on `PATH`.
pub(crate) fn programs(prover: &str, program: &str) -> Vec<PathBuf> {
    // A conda environment keeps its programs in `Library\bin` on Windows.
    let folders = home(prover).into_iter().flat_map(|home| [home.join("bin"), home.join("Library").join("bin")]);
    let installed = folders.filter_map(|folder| which::which(folder.join(program)).ok());
    installed.chain(which::which_all_global(program).into_iter().flatten()).collect()
}

/// Remembers a prover once it is found. One that is installed later is found then, without a restart.
pub(crate) struct Found<T>(Mutex<Option<Arc<T>>>);

impl<T> Found<T> {
    pub const fn new() -> Self {
        Found(Mutex::new(None))
    }

    pub fn get(&self, find: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
        let mut found = self.0.lock().expect("no holder panics");
        if found.is_none() {
            *found = find().map(Arc::new);
        }
        found.clone()
    }

    /// For when it would not start, as after an upgrade or a removal.
    pub fn forget(&self) {
        self.0.lock().expect("no holder panics").take();
    }
}
