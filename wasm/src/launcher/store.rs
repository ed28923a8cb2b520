//! Artifacts as files named by their digest, shared by every process that uses one state folder.

use std::io;
use std::path::{Path, PathBuf};

use jacobian_runtime::Store;
use jacobian_values::{Digest, Problem};

use super::host;

pub struct FolderStore {
    /// Its name is the format's version: a later layout takes another folder.
    folder: PathBuf,
}

impl FolderStore {
    pub fn new(state: &Path) -> Self {
        FolderStore { folder: state.join("artifacts-1") }
    }

    pub fn create(&self) -> Result<PathBuf, Problem> {
        host::make_private_folder(&self.folder.to_string_lossy()).map_err(|failure| self.unusable(failure.into()))?;
        Ok(self.folder.clone())
    }

    fn path(&self, digest: Digest) -> String {
        let digits = digest.hex();
        self.folder.join(&digits[..2]).join(&digits[2..]).to_string_lossy().into_owned()
    }

    fn unusable(&self, error: io::Error) -> Problem {
        let message = format!("cannot use the store at {}: {error}", self.folder.display());
        Problem::new("store", message, "Choose another folder with --state-dir or JACOBIAN_STATE_DIR.")
    }
}

impl Store for FolderStore {
    /// Each file appears whole, and an artifact comes after those that it names. So a kill between two of them
    /// leaves only parts that nothing names.
    fn put(&self, artifacts: &[(Digest, &[u8])]) -> Result<(), Problem> {
        let kept = artifacts.iter().try_for_each(|(digest, content)| host::keep(&self.path(*digest), content));
        kept.map_err(|failure| self.unusable(failure.into()))
    }

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        match host::read(&self.path(digest), isize::MAX as usize).map_err(io::Error::from) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| self.unusable(error)),
        }
    }
}
