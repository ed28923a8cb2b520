//! A child process that dies on a timeout, a cancellation, a drop or our own exit.

use std::io::{self, Read, Write};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use jacobian_values::{Budget, Stop};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const CHUNK_BYTES: usize = 1 << 16;
const KEPT_ERROR_BYTES: u64 = 1 << 14;

pub(crate) struct Child {
    process: process::Child,
    /// Kills the child's whole process group once its standard input closes, which even our own death does.
    watchdog: Option<process::Child>,
    input: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Vec<u8>>,
    /// Chunks go back to the thread that made them, since memory is counted by thread.
    used_chunks: Sender<Vec<u8>>,
    errors: Receiver<String>,
    output: Vec<u8>,
}

pub(crate) struct Finished {
    pub status: ExitStatus,
    pub output: Vec<u8>,
    /// The start of its standard error.
    pub errors: String,
}

#[cfg(unix)]
fn watch(command: &mut Command) -> io::Result<Option<process::Child>> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read -r _; kill -s KILL 0"]).env_clear().process_group(0);
    let watchdog = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(watchdog.id() as i32);
    Ok(Some(watchdog))
}

#[cfg(not(unix))]
fn watch(_: &mut Command) -> io::Result<Option<process::Child>> {
    Ok(None)
}

impl Child {
    /// Takes over the command's standard input, output and error.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut watchdog = watch(command)?;
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut process = spawned.inspect_err(|_| _ = watchdog.as_mut().map(process::Child::wait))?;
        let (Some(mut stdin), Some(mut stdout), Some(mut stderr)) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        let ((filled, chunks), (used_chunks, reusable)) = (mpsc::sync_channel(16), mpsc::channel::<Vec<u8>>());
        let (complaint, errors) = mpsc::channel();
        let child = Child { process, watchdog, input: Some(input), chunks, used_chunks, errors, output: Vec::new() };
        let thread = || std::thread::Builder::new().stack_size(1 << 17);
        thread().spawn(move || to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        thread().spawn(move || {
            loop {
                let mut chunk = reusable.try_recv().unwrap_or_default();
                chunk.resize(CHUNK_BYTES, 0);
                match stdout.read(&mut chunk) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => return,
                    Ok(length) => chunk.truncate(length),
                }
                if filled.send(chunk).is_err() {
                    return;
                }
            }
        })?;
        thread().spawn(move || {
            let mut start = Vec::new();
            _ = stderr.by_ref().take(KEPT_ERROR_BYTES).read_to_end(&mut start);
            _ = complaint.send(String::from_utf8_lossy(&start).into_owned());
            io::copy(&mut stderr, &mut io::sink())
        })?;
        Ok(child)
    }

    /// Bounds its writable memory, on Linux. Call it before sending any work.
    pub fn limit_memory(&self, bytes: u64) {
        #[cfg(target_os = "linux")]
        {
            use rustix::process::{Pid, Resource, Rlimit, prlimit};
            let limit = Rlimit { current: Some(bytes), maximum: Some(bytes) };
            // This fails only if it has ended, or is under a lower limit already.
            _ = prlimit(Some(Pid::from_child(&self.process)), Resource::Data, limit);
        }
        _ = bytes;
    }

    /// Never blocks. A child that has stopped reading shows it by ending its output.
    pub fn send(&self, bytes: Vec<u8>) {
        _ = self.input.as_ref().map(|input| input.send(bytes));
    }

    /// Waits for more output, and says whether any came before its end.
    fn receive(&mut self, budget: &Budget) -> Result<bool, Stop> {
        loop {
            budget.poll()?;
            match self.chunks.recv_timeout(POLL_INTERVAL) {
                Ok(chunk) => {
                    if self.output.capacity() - self.output.len() < chunk.len() {
                        // Growing by a quarter keeps a large proof within the memory limit.
                        let more = CHUNK_BYTES + self.output.len() / 4;
                        budget.allocate(more as u64, 1)?;
                        self.output.reserve_exact(more);
                    }
                    self.output.extend(&chunk);
                    _ = self.used_chunks.send(chunk);
                    return Ok(true);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(false),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// Its next line, or `None` if its output ends first.
    pub fn line(&mut self, budget: &Budget) -> Result<Option<Vec<u8>>, Stop> {
        let mut searched = 0;
        loop {
            if let Some(end) = self.output[searched..].iter().position(|byte| *byte == b'\n') {
                return Ok(Some(self.output.drain(..=searched + end).collect()));
            }
            searched = self.output.len();
            if !self.receive(budget)? {
                return Ok(None);
            }
        }
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.process.try_wait(), Ok(None))
    }

    /// Closes its input, and waits for it to end.
    pub fn finish(mut self, budget: &Budget) -> Result<Finished, Stop> {
        self.input = None;
        while self.receive(budget)? {}
        let mut pause = Duration::from_micros(50);
        let status = loop {
            match self.process.try_wait() {
                Ok(None) => budget.poll()?,
                // A host that ignores SIGCHLD leaves no status to collect.
                ended => break ended.ok().flatten().unwrap_or_default(),
            }
            std::thread::sleep(pause);
            pause = POLL_INTERVAL.min(2 * pause);
        };
        let errors = self.errors.recv_timeout(POLL_INTERVAL).unwrap_or_default();
        Ok(Finished { status, output: std::mem::take(&mut self.output), errors })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
        // Waiting closes the watchdog's input first. A forked copy of us may hold that open too, so it also gets a line.
        if let Some(watchdog) = &mut self.watchdog {
            _ = watchdog.stdin.take().map(|mut pipe| pipe.write_all(b"\n"));
            _ = watchdog.wait();
        }
    }
}

/// The time for a quick command such as `--version`.
pub(crate) fn briefly() -> Budget {
    let deadline = Instant::now() + Duration::from_secs(10);
    Budget::new(move || if Instant::now() < deadline { Ok(()) } else { Err(Stop::Timeout) })
}

/// What a quick command prints, if it succeeds.
pub(crate) fn printed_by(command: &mut Command) -> Option<String> {
    let finished = Child::spawn(command).ok()?.finish(&briefly()).ok()?;
    finished.status.success().then(|| String::from_utf8_lossy(&finished.output).trim().to_owned())
}
