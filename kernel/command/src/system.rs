//! What the command asks of the machine.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jacobian_runtime::{Caller, Runtime};
use jacobian_values::{Object, Problem};
use serde::{Deserialize, Serialize};

use crate::{Http, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    /// Linux, and whatever else keeps to the XDG folders.
    Unix,
    Mac,
    Windows,
}

/// Who may read a file that did not exist before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Usual,
    /// Its owner alone. Missing folders are made too.
    Private,
}

/// How to start a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Launch {
    pub program: String,
    pub arguments: Vec<String>,
    /// Set on top of this process's own.
    pub variables: BTreeMap<String, String>,
}

/// What a program wrote before it ended.
#[derive(Debug, Deserialize)]
pub struct Transcript {
    pub output: String,
    pub errors: String,
}

fn needs_native(what: &str) -> Problem {
    let message = format!("this is the wasm build, which cannot {what}");
    Problem::new("needs_native", message, "Install the native build, as docs/install.md describes.")
}

pub trait System {
    fn platform(&self) -> Platform;

    fn variable(&self, name: &str) -> Option<String>;

    fn home_folder(&self) -> Option<PathBuf>;

    /// The same path from any working folder.
    fn absolute(&self, path: &Path) -> io::Result<String>;

    fn exists(&self, path: &Path) -> bool;

    /// The names in a folder, each with whether it is a folder itself. A link is not.
    fn list(&self, folder: &Path) -> io::Result<Vec<(String, bool)>>;

    /// At most `limit` bytes of a file, or of standard input for `-`.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    fn write(&self, stream: Stream, text: &str) -> io::Result<()>;

    /// Replaces a file in one step, so that a reader sees the old content or the new. Its mode and any link to it
    /// stay, and a file that may not be written is not replaced.
    fn replace(&self, path: &Path, content: &str, audience: Audience) -> io::Result<()>;

    /// Removes a file, or only empties it if `path` is a link.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// A line that a person types, or `None` if standard input is not a terminal.
    fn ask(&self, question: &str) -> Option<String>;

    /// The words that start this program, with absolute paths.
    fn own_command(&self) -> io::Result<Vec<String>>;

    /// Runs a program on `input`, which is short, and kills it once `patience` runs out.
    fn run(&self, launch: &Launch, input: &str, patience: Duration) -> io::Result<Transcript>;

    /// The catalog over the store in `state`, which is not touched until it is needed.
    fn runtime(&self, state: &Path) -> Runtime;

    /// Takes this full path in place of the provers' usual folder.
    fn keep_provers_in(&self, _folder: PathBuf) {}

    fn install_prover(&self, name: &str) -> Result<(), Problem> {
        Err(needs_native(&format!("run {name}")))
    }

    /// Makes the store if it is missing, and says where it is.
    fn create_store(&self, state: &Path) -> Result<PathBuf, Problem>;

    /// A caller that an interrupt cancels, and that shows progress on a terminal if `show_progress` is set.
    fn caller(&self, show_progress: bool) -> Arc<dyn Caller>;

    /// Serves MCP on standard input and output. `runtime` was made from `state` and `policy`.
    fn serve(&self, runtime: Runtime, state: &Path, policy: &Object) -> Result<(), Problem>;

    /// Serves MCP over HTTP, with the tokens and the subjects' stores in `state`.
    fn serve_http(&self, _runtime: Runtime, _state: &Path, _address: &str, _options: Http) -> Result<(), Problem> {
        Err(needs_native("serve HTTP"))
    }

    fn tokens(&self, _state: &Path) -> Result<Box<dyn Tokens>, Problem> {
        Err(needs_native("serve HTTP, and so has no tokens"))
    }
}
