//! The command's view of the machine, through Node.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jacobian_command::{Audience, Launch, Platform, Stream, System, Terminal, Transcript};
use jacobian_runtime::{Caller, Runtime};
use jacobian_values::{Object, Problem};

use super::host::{self, STANDARD_ERROR, STANDARD_OUTPUT};
use super::{FolderStore, Server};

#[derive(Default)]
pub struct Machine {
    pub server: Cell<Option<Server>>,
}

impl System for Machine {
    fn platform(&self) -> Platform {
        match host::platform().as_str() {
            "darwin" => Platform::Mac,
            "win32" => Platform::Windows,
            _ => Platform::Unix,
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        host::variable(name)
    }

    fn home_folder(&self) -> Option<PathBuf> {
        host::home_folder().ok().filter(|path| !path.is_empty()).map(PathBuf::from)
    }

    fn absolute(&self, path: &Path) -> io::Result<String> {
        Ok(host::absolute(&path.to_string_lossy()))
    }

    fn exists(&self, path: &Path) -> bool {
        host::exists(&path.to_string_lossy())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(String, bool)>> {
        let named = |name: String| (name.trim_end_matches('/').to_owned(), name.ends_with('/'));
        Ok(host::list(&folder.to_string_lossy())?.into_iter().map(named).collect())
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        Ok(host::read(&path.to_string_lossy(), limit)?)
    }

    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        Ok(host::write(if stream == Stream::Output { STANDARD_OUTPUT } else { STANDARD_ERROR }, text)?)
    }

    fn replace(&self, path: &Path, content: &str, audience: Audience) -> io::Result<()> {
        Ok(host::replace(&path.to_string_lossy(), content, audience == Audience::Private)?)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        Ok(host::remove(&path.to_string_lossy())?)
    }

    fn ask(&self, question: &str) -> Option<String> {
        let answer = || host::write(STANDARD_ERROR, question).and_then(|()| host::read_line()).unwrap_or_default();
        host::is_terminal(0).then(answer)
    }

    fn own_command(&self) -> io::Result<Vec<String>> {
        Ok(host::own_command())
    }

    fn run(&self, launch: &Launch, input: &str, patience: Duration) -> io::Result<Transcript> {
        Ok(serde_json::from_str(&host::run(&serde_json::to_string(launch)?, input, patience.as_secs_f64())?)?)
    }

    fn runtime(&self, state: &Path) -> Runtime {
        super::runtime(state)
    }

    fn create_store(&self, state: &Path) -> Result<PathBuf, Problem> {
        FolderStore::new(state).create()
    }

    fn caller(&self, show_progress: bool) -> Arc<dyn Caller> {
        host::catch_interrupts();
        let show: fn(&str) = |text| _ = host::write(STANDARD_ERROR, text);
        Arc::new(Terminal::new(
            host::is_interrupted,
            (show_progress && host::is_terminal(STANDARD_ERROR)).then_some(show),
        ))
    }

    fn serve(&self, runtime: Runtime, state: &Path, policy: &Object) -> Result<(), Problem> {
        let unable = |error| Problem::new("transport", format!("cannot serve: {error}"), "");
        let settings = serde_json::json!([state.to_string_lossy(), policy]).to_string();
        self.server.set(Some(Server::new(runtime, settings).map_err(unable)?));
        Ok(())
    }
}
