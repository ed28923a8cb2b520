//! MCP on standard input and output.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use jacobian_mcp::wire::{self, Incoming};
use jacobian_mcp::{Call, Handler, Invoker, Work};
use jacobian_runtime::{Caller, Runtime};
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::service::ServerInitializeError;
use rmcp::transport::Transport;
use rmcp::{RoleServer, ServiceExt};
use tokio::sync::{Mutex, mpsc};

/// Further calls wait for one of these to end.
const CONCURRENT_CALLS: usize = 64;

/// How long calls may go on once the input has ended. rmcp sends replies for 5 s more, and drops any later ones.
const GRACE: Duration = Duration::from_secs(3);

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
    let transport = Stdio(Arc::new(Mutex::new(receiver)));
    let served = executor.block_on(async {
        loop {
            match handler.clone().serve(transport.clone()).await {
                Ok(running) => return running.waiting().await.map(drop).map_err(io::Error::other),
                Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
                Err(error @ ServerInitializeError::TransportError { .. }) => return Err(io::Error::other(error)),
                // The client has had its error, and may try another handshake.
                Err(_) => {}
            }
        }
    });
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
            Incoming::Refused(reply) => write_line(reply.into_bytes())?,
            Incoming::Ignored => {}
        }
    }
    Ok(())
}

fn write_line(mut line: Vec<u8>) -> io::Result<()> {
    line.push(b'\n');
    io::stdout().lock().write_all(&line)
}

#[derive(Clone)]
struct Stdio(Arc<Mutex<mpsc::UnboundedReceiver<ClientJsonRpcMessage>>>);

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    /// Writes at once: a message is then never left half sent, and no thread has to be woken.
    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        std::future::ready(serde_json::to_vec(&message).map_err(io::Error::from).and_then(write_line))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.lock().await.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
