//! The whole catalog, over a store in memory.

use std::sync::Arc;
use std::time::Duration;

use jacobian_runtime::memory::Metered;
use jacobian_runtime::{Caller, Clock, MemoryStore, Reply, Runtime, Unattended, WorkspaceTool, read_arguments};
use jacobian_values::{Json, Object, Problem};
use wasm_bindgen::prelude::*;

#[global_allocator]
static ALLOCATOR: Metered<std::alloc::System> = Metered(std::alloc::System);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub(crate) struct PerformanceClock;

impl Clock for PerformanceClock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(now() / 1000.0)
    }
}

thread_local! {
    /// A JavaScript function cannot be sent between threads, which a [`Caller`] must allow.
    static ON_PROGRESS: std::cell::RefCell<Option<js_sys::Function>> = const { std::cell::RefCell::new(None) };
}

struct Listener;

impl Caller for Listener {
    fn progress(&self, stage: &str, elapsed: Duration, allowed: Duration) {
        ON_PROGRESS.with_borrow(|listener| {
            let (elapsed, allowed) = (elapsed.as_secs_f64().into(), allowed.as_secs_f64().into());
            // A listener that throws does not stop the work.
            _ = listener.as_ref().map(|listener| listener.call3(&JsValue::NULL, &stage.into(), &elapsed, &allowed));
        });
    }
}

/// A call blocks until it ends, so run this in a Worker, and stop a call by ending the Worker.
#[wasm_bindgen]
pub struct Kernel(pub(crate) Runtime);

pub(crate) fn respond(arguments: &str, tool: impl FnOnce(Object) -> Reply) -> String {
    let unreadable =
        |error| Reply::refusal(Problem::new("invalid_json", format!("the arguments cannot be read: {error}"), ""));
    let Reply { structured, is_error } = read_arguments(arguments).map_or_else(unreadable, tool);
    Json::from_iter([("structuredContent", structured), ("isError", is_error.into())]).to_string()
}

#[wasm_bindgen]
impl Kernel {
    #[wasm_bindgen(constructor)]
    #[allow(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Kernel {
        Kernel(Runtime::new(
            jacobian_catalog::capabilities(),
            Arc::new(MemoryStore::default()),
            Arc::new(PerformanceClock),
        ))
    }

    /// Every capability in full.
    pub fn catalog(&self) -> String {
        self.0.catalog().to_string()
    }

    /// Takes the tool's arguments, and gives `{structuredContent, isError}`.
    pub fn describe(&self, arguments: &str) -> String {
        respond(arguments, |arguments| self.0.describe(arguments))
    }

    /// As `describe`. `on_progress` gets the stage, the seconds used and the seconds allowed.
    pub fn invoke(&self, arguments: &str, on_progress: Option<js_sys::Function>) -> String {
        ON_PROGRESS.set(on_progress);
        respond(arguments, |arguments| self.0.invoke(arguments, Arc::new(Listener)))
    }

    /// As `describe`, for the tool `open`, `write` or `query`. The workspaces last as long as this kernel.
    pub fn workspace(&self, tool: &str, arguments: &str) -> Result<String, JsError> {
        let tool: WorkspaceTool = serde_json::from_value(tool.into())?;
        Ok(respond(arguments, |arguments| self.0.workspace(tool, arguments, Arc::new(Unattended))))
    }

    /// The evidence file for a record or a verified result.
    pub fn export(&self, uri: &str) -> Result<String, JsError> {
        self.0.export(uri).map_err(|problem| JsError::new(&problem.to_string()))
    }
}
