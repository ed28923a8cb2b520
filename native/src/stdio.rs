//! MCP on standard input and output.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use jacobian_mcp::wire::{self, Incoming};
use jacobian_mcp::{Call, Handler, Invoker, Work};
use jacobian_runtime::{Caller, Runtime};
use rmcp::model::ClientJsonRpcMessage;
use tokio::sync::mpsc;

/// Further calls wait for one of these to end.
const CONCURRENT_CALLS: usize = 64;

/// How long calls may go on once the input has ended. rmcp sends replies for 5 s more, and drops any later ones.
pub const GRACE: Duration = Duration::from_secs(3);

static GRACE_IS_OVER: AtomicBool = AtomicBool::new(false);

pub fn serve(runtime: Runtime) -> io::Result<()> {
    let executor = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .max_blocking_threads(CONCURRENT_CALLS)
        .thread_stack_size(crate::STACK_BYTES)
        .build()?;
    let handler = Handler { invoker: Arc::new(OnThreads(Arc::new(runtime))) };
    let (sender, receiver) = mpsc::unbounded_channel();
    std::thread::Builder::new().stack_size(crate::STACK_BYTES).spawn(move || {
        _ = read_lines(&sender);
        drop(sender);
        std::thread::sleep(GRACE);
        GRACE_IS_OVER.store(true, Relaxed);
    })?;
    let served = executor.block_on(handler.converse(receiver, write_line));
    executor.shutdown_background();
    served
}

struct OnThreads(Arc<Runtime>);

impl Invoker for OnThreads {
    fn start(&self, work: Work, call: Arc<Call>) {
        let (runtime, is_quick) = (self.0.clone(), work.is_quick());
        let run = move || call.finish(work.run(&runtime, Arc::new(WhileServing(call.clone()))));
        if is_quick { run() } else { drop(tokio::task::spawn_blocking(run)) }
    }
}

/// Stops a call in time for its reply to be sent before the server exits.
struct WhileServing(Arc<Call>);

impl Caller for WhileServing {
    fn cancelled(&self) -> bool {
        self.0.cancelled() || GRACE_IS_OVER.load(Relaxed)
    }

    fn progress(&self, stage: &str, elapsed: Duration, allowed: Duration) {
        self.0.progress(stage, elapsed, allowed);
    }

    fn longest_call(&self) -> Option<Duration> {
        self.0.longest_call()
    }
}

fn read_lines(messages: &mpsc::UnboundedSender<ClientJsonRpcMessage>) -> io::Result<()> {
    let mut input = io::BufReader::with_capacity(1 << 16, io::stdin().lock());
    while let Some(incoming) = wire::read(&mut input)? {
        match incoming {
            Incoming::Message(message) => messages.send(*message).map_err(|_| io::ErrorKind::BrokenPipe)?,
            Incoming::Refused(reply) => write_line(reply)?,
            Incoming::Ignored => {}
        }
    }
    Ok(())
}

fn write_line(mut line: String) -> io::Result<()> {
    line.push('\n');
    io::stdout().lock().write_all(line.as_bytes())
}
