//! What the command asks of the machine.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jacobian_runtime::{Caller, Runtime};
use jacobian_values::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

pub trait System {
    fn variable(&self, name: &str) -> Option<String>;

    /// Where this user's programs keep their data.
    fn data_folder(&self) -> Option<PathBuf>;

    /// At most `limit` bytes of a file, or of standard input for `-`.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    fn write(&self, stream: Stream, text: &str) -> io::Result<()>;

    /// Replaces a file in one step, so that a reader sees the old content or the new.
    fn replace(&self, path: &Path, content: &str) -> io::Result<()>;

    /// The catalog over the store in `state`, which is not touched until it is needed.
    fn runtime(&self, state: &Path) -> Runtime;

    /// Makes the store if it is missing, and says where it is.
    fn create_store(&self, state: &Path) -> Result<PathBuf, Problem>;

    /// A caller that an interrupt cancels, and that shows progress on a terminal if `show_progress` is set.
    fn caller(&self, show_progress: bool) -> Arc<dyn Caller>;

    /// Serves MCP on standard input and output.
    fn serve(&self, runtime: Runtime) -> Result<(), Problem>;
}
