//! The command's view of a real machine.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use jacobian_command::{Audience, Http, Launch, Platform, Stream, System, Tokens, Transcript};
use jacobian_runtime::{Caller, Runtime, SystemClock};
use jacobian_store::SqliteStore;
use jacobian_values::{Object, Problem};

pub struct Machine;

/// Where a path leads, even if nothing is there yet.
fn follow_links(path: &Path) -> PathBuf {
    match fs::read_link(path) {
        Ok(target) => follow_links(&path.with_file_name("").join(target)),
        Err(_) => path.to_owned(),
    }
}

fn text(path: PathBuf) -> io::Result<String> {
    path.into_os_string().into_string().map_err(|path| io::Error::other(format!("{path:?} is not Unicode")))
}

/// The receiver gets all that the pipe holds, once it closes.
fn drain(pipe: Option<impl Read + Send + 'static>) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut content = Vec::new();
        _ = pipe.map(|pipe| pipe.take(1 << 20).read_to_end(&mut content));
        sender.send(String::from_utf8_lossy(&content).into_owned())
    });
    receiver
}

impl System for Machine {
    fn platform(&self) -> Platform {
        match std::env::consts::OS {
            "macos" => Platform::Mac,
            "windows" => Platform::Windows,
            _ => Platform::Unix,
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn absolute(&self, path: &Path) -> io::Result<String> {
        text(std::path::absolute(path)?)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(String, bool)>> {
        let named = |entry: std::fs::DirEntry| {
            Ok((entry.file_name().to_string_lossy().into_owned(), entry.file_type()?.is_dir()))
        };
        folder.read_dir()?.map(|entry| named(entry?)).collect()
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

    fn replace(&self, path: &Path, content: &str, audience: Audience) -> io::Result<()> {
        match path.metadata() {
            // A device such as /dev/stdout stays a device.
            Ok(metadata) if !metadata.is_file() => return fs::write(path, content),
            Ok(metadata) if metadata.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let (target, mut options) = (follow_links(path), AtomicWriteFile::options());
        if audience == Audience::Private {
            target.parent().map(fs::create_dir_all).transpose()?;
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let mut file = options.read(false).open(target)?;
        file.write_all(content.as_bytes())?;
        file.commit()
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.is_symlink() { self.replace(path, "", Audience::Usual) } else { fs::remove_file(path) }
    }

    fn ask(&self, question: &str) -> Option<String> {
        let mut answer = String::new();
        io::stdin().is_terminal().then(|| {
            _ = self.write(Stream::Error, question).and_then(|()| io::stdin().read_line(&mut answer));
            answer
        })
    }

    fn own_command(&self) -> io::Result<Vec<String>> {
        Ok(vec![self.absolute(&std::env::current_exe()?)?])
    }

    fn run(&self, launch: &Launch, input: &str, patience: Duration) -> io::Result<Transcript> {
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments).envs(&launch.variables);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let deadline = Instant::now() + patience;
        let pipes = [drain(child.stdout.take()), drain(child.stderr.take())];
        // A program that has ended without reading tells why on its other pipes.
        _ = child.stdin.take().map(|mut pipe| pipe.write_all(input.as_bytes()));
        let [output, errors] = pipes.map(|pipe| pipe.recv_timeout(deadline.saturating_duration_since(Instant::now())));
        child.kill().and_then(|()| child.wait())?;
        Ok(Transcript { output: output.map_err(|_| io::ErrorKind::TimedOut)?, errors: errors.unwrap_or_default() })
    }

    fn runtime(&self, state: &Path) -> Runtime {
        let (store, clock) = (Arc::new(SqliteStore::new(state)), Arc::new(SystemClock::default()));
        jacobian_provers::attach(Runtime::new(jacobian_catalog::capabilities(), store, clock))
    }

    fn keep_provers_in(&self, folder: PathBuf) {
        jacobian_provers::keep_provers_in(folder);
    }

    fn install_prover(&self, name: &str) -> Result<(), Problem> {
        jacobian_provers::install(name)
    }

    fn create_store(&self, state: &Path) -> Result<PathBuf, Problem> {
        SqliteStore::new(state).create()
    }

    fn caller(&self, show_progress: bool) -> Arc<dyn Caller> {
        Arc::new(crate::terminal::open(show_progress))
    }

    fn serve(&self, runtime: Runtime, _: &Path, _: &Object) -> Result<(), Problem> {
        crate::stdio::serve(runtime).map_err(|error| Problem::new("transport", format!("cannot serve: {error}"), ""))
    }

    fn serve_http(&self, runtime: Runtime, state: &Path, address: &str, options: Http) -> Result<(), Problem> {
        jacobian_provers::leave_turns_to_host();
        crate::http::serve(runtime, state, address, options)
            .map_err(|error| Problem::new("transport", error.to_string(), ""))
    }

    fn tokens(&self, state: &Path) -> Result<Box<dyn Tokens>, Problem> {
        Ok(Box::new(crate::tokens::TokenFiles::new(state)))
    }
}
