//! The command's view of a real machine.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jacobian_command::{Stream, System};
use jacobian_runtime::{Caller, Runtime, SystemClock};
use jacobian_values::Problem;

use crate::store::SqliteStore;
use crate::terminal::Terminal;

pub struct Machine;

impl System for Machine {
    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }

    fn data_folder(&self) -> Option<PathBuf> {
        dirs::data_local_dir()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut content = Vec::new();
        source.take(limit as u64).read_to_end(&mut content).map(|_| content)
    }

    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        match stream {
            Stream::Output => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
            Stream::Error => io::stderr().write_all(text.as_bytes()),
        }
    }

    fn replace(&self, path: &Path, content: &str) -> io::Result<()> {
        // A link keeps pointing at the file, and a device such as /dev/stdout stays a device.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return std::fs::write(path, content);
        }
        let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
        file.write_all(content.as_bytes())?;
        file.commit()
    }

    fn runtime(&self, state: &Path) -> Runtime {
        Runtime::new(
            jacobian_catalog::capabilities(),
            Arc::new(SqliteStore::new(state)),
            Arc::new(SystemClock::default()),
        )
    }

    fn create_store(&self, state: &Path) -> Result<PathBuf, Problem> {
        SqliteStore::new(state).create()
    }

    fn caller(&self, show_progress: bool) -> Arc<dyn Caller> {
        Arc::new(Terminal::new(show_progress))
    }

    fn serve(&self, runtime: Runtime) -> Result<(), Problem> {
        crate::stdio::serve(runtime).map_err(|error| Problem::new("transport", format!("cannot serve: {error}"), ""))
    }
}
