//! The MCP handler, driven by Node's event loop. Node feeds it bytes, and collects its output and its jobs.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use jacobian_mcp::wire::{self, Incoming};
use jacobian_mcp::{Call, Handler, Invoker, Work};
use jacobian_runtime::{Caller, REQUEST_LIMIT, Reply, Runtime};
use rmcp::model::ClientJsonRpcMessage;
use tokio::sync::Notify;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use wasm_bindgen::prelude::*;

use super::calculator;

/// Nothing here can wait for the rest of a line, so one past the limit is kept this far, to find its id.
const LONGEST_KEPT: usize = 2 * REQUEST_LIMIT;

#[wasm_bindgen]
pub struct Server {
    settings: String,
    executor: tokio::runtime::Runtime,
    idle: Arc<Notify>,
    unfinished_line: Vec<u8>,
    messages: UnboundedSender<ClientJsonRpcMessage>,
    lines: (UnboundedSender<String>, UnboundedReceiver<String>),
    waiting: UnboundedReceiver<(Work, Arc<Call>)>,
    /// By the number of the Worker that runs each.
    running: BTreeMap<u32, Arc<Call>>,
}

impl Server {
    pub fn new(runtime: Runtime, settings: String) -> io::Result<Self> {
        let idle = Arc::new(Notify::new());
        let on_idle = idle.clone();
        let executor =
            tokio::runtime::Builder::new_current_thread().on_thread_park(move || on_idle.notify_one()).build()?;
        let ((messages, received), (calls, waiting), lines) =
            (unbounded_channel(), unbounded_channel(), unbounded_channel());
        let handler = Handler { invoker: Arc::new(Queue { runtime, calls }) };
        let outgoing = lines.0.clone();
        executor.spawn(handler.converse(received, move |line| outgoing.send(line).map_err(io::Error::other)));
        let (unfinished_line, running) = Default::default();
        Ok(Server { settings, executor, idle, unfinished_line, messages, lines, waiting, running })
    }

    /// Runs every task until all of them wait. Wasm cannot sleep, so the executor's wish to is what ends this.
    fn settle(&self) {
        self.executor.block_on(self.idle.notified());
    }

    fn deliver(&mut self) {
        match wire::read(&mut std::mem::take(&mut self.unfinished_line).as_slice()) {
            Ok(Some(Incoming::Message(message))) => _ = self.messages.send(*message),
            Ok(Some(Incoming::Refused(reply))) => _ = self.lines.0.send(reply),
            Ok(Some(Incoming::Ignored) | None) | Err(_) => {}
        }
        self.settle();
    }
}

#[wasm_bindgen]
impl Server {
    /// What a Worker needs to serve from the same store, under the same policy.
    #[wasm_bindgen(getter)]
    pub fn settings(&self) -> String {
        self.settings.clone()
    }

    /// Takes the next bytes of the input. rmcp is never told of its end, since it would then read a clock.
    pub fn receive(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            if self.unfinished_line.len() < LONGEST_KEPT {
                self.unfinished_line.extend_from_slice(piece);
            }
            if piece.ends_with(b"\n") {
                self.deliver();
            }
        }
    }

    /// The next line to send, without its line end.
    #[wasm_bindgen(js_name = takeLine)]
    pub fn take_line(&mut self) -> Option<String> {
        self.lines.1.try_recv().ok()
    }

    #[wasm_bindgen(js_name = hasJob)]
    pub fn has_job(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The oldest call that is still wanted, which is from now on this Worker's.
    #[wasm_bindgen(js_name = takeJob)]
    pub fn take_job(&mut self, worker: u32) -> Option<String> {
        let mut waiting = std::iter::from_fn(|| self.waiting.try_recv().ok());
        let (work, call) = waiting.find(|(_, call)| !call.cancelled())?;
        let job = calculator::job(&work, &*call);
        self.running.insert(worker, call);
        Some(job)
    }

    /// The Workers to end, because their calls are no longer wanted.
    #[wasm_bindgen(js_name = takeCancelled)]
    pub fn take_cancelled(&mut self) -> Vec<u32> {
        self.running.extract_if(.., |_, call| call.cancelled()).map(|(worker, _)| worker).collect()
    }

    pub fn progress(&self, worker: u32, stage: &str, elapsed: f64, allowed: f64) {
        if let Some(call) = self.running.get(&worker) {
            call.progress(stage, Duration::from_secs_f64(elapsed), Duration::from_secs_f64(allowed));
            self.settle();
        }
    }

    /// `reply` is missing if the Worker crashed.
    pub fn finish(&mut self, worker: u32, reply: Option<String>) {
        if let Some(call) = self.running.remove(&worker) {
            call.finish(reply.as_deref().and_then(calculator::reply).unwrap_or_else(Reply::crashed));
            self.settle();
        }
    }
}

struct Queue {
    runtime: Runtime,
    calls: UnboundedSender<(Work, Arc<Call>)>,
}

impl Invoker for Queue {
    fn start(&self, work: Work, call: Arc<Call>) {
        if work.is_quick() {
            call.finish(work.run(&self.runtime, call.clone()));
        } else {
            _ = self.calls.send((work, call));
        }
    }
}
