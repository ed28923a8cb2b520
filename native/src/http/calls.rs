//! Runs one subject's calls, a few at a time and within one memory limit.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jacobian_mcp::{Call, Invoker, Work};
use jacobian_runtime::{Caller, Reply, Runtime};
use jacobian_values::Problem;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::json;
use tokio::sync::Semaphore;

use super::lane::{Lane, locked};
use super::log;

const IDLE_THREADS_LAST: Duration = Duration::from_secs(60);

pub struct Calls {
    runtime: Runtime,
    turns: Arc<Semaphore>,
    /// Each running call has a pool to itself. In a shared one, a parallel algorithm would wait for another's.
    idle: Mutex<Vec<Arc<ThreadPool>>>,
    memory: AtomicU64,
}

impl Calls {
    pub fn new(runtime: Runtime, at_once: usize) -> Self {
        Calls { runtime, turns: Semaphore::new(at_once).into(), idle: Mutex::default(), memory: AtomicU64::new(0) }
    }

    pub async fn retire_idle_threads(&self) {
        loop {
            tokio::time::sleep(IDLE_THREADS_LAST).await;
            locked(&self.idle).clear();
        }
    }

    fn pool(&self) -> Result<Arc<ThreadPool>, String> {
        let new = || ThreadPoolBuilder::new().stack_size(crate::STACK_BYTES).build().map(Arc::new);
        let idle = locked(&self.idle).pop();
        idle.map_or_else(new, Ok).map_err(|error| format!("the server cannot start a thread: {error}"))
    }
}

pub struct InLane(pub Arc<Lane>);

impl Invoker for InLane {
    fn start(&self, work: Work, call: Arc<Call>) {
        let running = Running { lane: self.0.clone(), call, memory: AtomicU64::new(0) };
        if work.is_quick() { running.run(work) } else { drop(self.0.executor.spawn(running.run_in_turn(work))) }
    }
}

struct Running {
    lane: Arc<Lane>,
    call: Arc<Call>,
    /// Its part of the subject's.
    memory: AtomicU64,
}

impl Running {
    async fn run_in_turn(self, work: Work) {
        let turn = tokio::select! {
            biased;
            () = self.call.abandoned() => return,
            turn = self.lane.calls.turns.clone().acquire_owned() => turn,
        };
        match self.lane.has_room_to_answer().map_err(str::to_owned).and_then(|()| self.lane.calls.pool()) {
            Ok(pool) => pool.clone().spawn(move || {
                let lane = self.lane.clone();
                self.run(work);
                locked(&lane.calls.idle).push(pool);
                drop(turn);
            }),
            Err(why) => self.call.finish(Reply::refusal(Problem::new("busy", why, "Try again soon."))),
        }
    }

    fn run(self, work: Work) {
        let (lane, call, name, started) = (self.lane.clone(), self.call.clone(), work.name(), Instant::now());
        let reply = catch_unwind(AssertUnwindSafe(|| work.run(&lane.calls.runtime, Arc::new(self))));
        let reply = reply.unwrap_or_else(|_| Reply::crashed());
        let result = &reply.structured;
        let fields = json!({
            "subject": lane.subject,
            "name": name,
            "capability_id": result["capability_id"],
            "status": result["execution"]["status"],
            "error": result["error"]["code"],
            "ms": log::milliseconds(started),
        });
        log::event("call", fields);
        call.finish(reply);
    }
}

impl Caller for Running {
    fn cancelled(&self) -> bool {
        self.call.cancelled() || self.lane.shutdown.cancels_calls()
    }

    fn progress(&self, stage: &str, elapsed: Duration, allowed: Duration) {
        self.call.progress(stage, elapsed, allowed);
    }

    fn longest_call(&self) -> Option<Duration> {
        self.call.longest_call()
    }

    /// Small changes are not passed on, so that calls do not contend for the counter.
    fn memory_counted(&self, own: u64) -> u64 {
        let (all, counted) = (&self.lane.calls.memory, own >> 20 << 20);
        if self.memory.load(Relaxed) != counted {
            all.fetch_add(counted.wrapping_sub(self.memory.swap(counted, Relaxed)), Relaxed);
        }
        // Between the steps above on two threads the sum can dip below zero.
        all.load(Relaxed).cast_signed().max(own.cast_signed()).cast_unsigned()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.memory_counted(0);
    }
}

#[cfg(test)]
mod tests {
    use jacobian_mcp::Handler;
    use jacobian_runtime::{Capability, Finding, Job, Listing, MemoryStore, Provider, SystemClock};
    use jacobian_values::{Error, Field, Json, Object};
    use rayon::prelude::*;
    use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

    use super::*;

    /// Does what its payload names.
    struct Stunt;

    impl Capability for Stunt {
        fn listing(&self) -> &Listing {
            &Listing {
                id: "a.stunt",
                title: "",
                description: "",
                tags: "",
                paraphrases: "",
                provider: Provider::JACOBIAN,
                examples: &[],
            }
        }

        fn statement(&self) -> Option<&'static jacobian_check::Statement> {
            None
        }

        fn payload_fields(&self) -> Vec<Field> {
            Vec::new()
        }

        fn output_fields(&self) -> Vec<Field> {
            Vec::new()
        }

        fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
            // Untouched, so it takes no real memory.
            let bytes = if payload["stunt"] == "crash" { 0 } else { 1200 << 20 };
            job.budget.allocate(bytes, 1)?;
            let _held = std::hint::black_box(Vec::<u8>::with_capacity(bytes as usize));
            job.budget.poll()?;
            (0..64).into_par_iter().try_for_each(|_| {
                assert_ne!(payload["stunt"], "crash", "asked to crash");
                while payload["stunt"] == "hog" && job.budget.poll().is_ok() {
                    std::thread::sleep(Duration::from_millis(1));
                }
                job.budget.poll()
            })?;
            Ok(Finding::Answer(json!({"value": "done"}), None))
        }
    }

    struct Client(UnboundedSender<rmcp::model::ClientJsonRpcMessage>, UnboundedReceiver<String>, Arc<Lane>);

    impl Client {
        fn new() -> Self {
            let runtime =
                Runtime::new(vec![&Stunt], Arc::new(MemoryStore::default()), Arc::new(SystemClock::default()));
            let lane = Lane::start(None, runtime, 2, Arc::default()).unwrap();
            let ((messages, received), (lines, replies)) = (unbounded_channel(), unbounded_channel());
            let handler = Handler { invoker: Arc::new(InLane(lane.clone())) };
            lane.executor
                .spawn(handler.converse(received, move |line| lines.send(line).map_err(std::io::Error::other)));
            let mut client = Client(messages, replies, lane);
            let me = json!({"name": "test", "version": "1"});
            client.send(
                "hello",
                "initialize",
                json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": me}),
            );
            client.receive();
            client
        }

        fn send(&self, id: &str, method: &str, params: Json) {
            let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
            self.0.send(serde_json::from_value(request).unwrap()).unwrap();
        }

        fn start(&self, stunt: &str) {
            let arguments = json!({"capability_id": "a.stunt", "payload": {"stunt": stunt}});
            self.send(stunt, "tools/call", json!({"name": "capability_invoke", "arguments": arguments}));
        }

        fn receive(&mut self) -> Json {
            serde_json::from_str::<Json>(&self.1.blocking_recv().unwrap()).unwrap()["result"]["structuredContent"]
                .take()
        }

        fn call(&mut self, stunt: &str) -> Json {
            self.start(stunt);
            self.receive()
        }
    }

    #[test]
    fn a_crash_or_a_hog_costs_only_its_own_subject() {
        let (mut heavy, mut other) = (Client::new(), Client::new());
        for _ in 0..3 {
            assert_eq!(heavy.call("crash")["diagnostics"][0]["code"], "internal_fault");
        }
        heavy.start("hog");
        while heavy.2.calls.memory.load(Relaxed) == 0 {
            std::thread::sleep(Duration::from_millis(1));
        }
        assert!(heavy.call("work")["error"]["message"].as_str().unwrap().contains("2 GiB"));
        assert_eq!(other.call("work")["output"]["value"], "done");
        heavy.2.shutdown.cancel_calls();
        assert_eq!(heavy.receive()["execution"]["status"], "CANCELLED");
        assert_eq!(heavy.2.calls.memory.load(Relaxed), 0);
    }
}
