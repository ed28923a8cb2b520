//! A Worker's side of a call that the server has handed out.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jacobian_mcp::Work;
use jacobian_runtime::{Caller, Reply, Runtime};
use jacobian_values::{Json, Object};
use wasm_bindgen::prelude::*;

use super::host;

struct Client {
    longest_call: Option<Duration>,
}

impl Caller for Client {
    /// Only for a server that is about to exit. When a client cancels, no reply is due and the Worker is ended.
    fn cancelled(&self) -> bool {
        host::is_interrupted()
    }

    fn progress(&self, stage: &str, elapsed: Duration, allowed: Duration) {
        host::report_progress(stage, elapsed.as_secs_f64(), allowed.as_secs_f64());
    }

    fn longest_call(&self) -> Option<Duration> {
        self.longest_call
    }
}

#[wasm_bindgen]
pub struct Calculator(Runtime);

#[wasm_bindgen]
impl Calculator {
    /// Takes the server's `settings`.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str) -> Result<Calculator, JsError> {
        super::report_panics();
        let (state, policy): (PathBuf, Object) = serde_json::from_str(settings)?;
        super::runtime(&state).with_policy(policy).map(Calculator).map_err(|problem| JsError::new(&problem.to_string()))
    }

    /// Takes the text of a job, and gives the text that the server's `finish` takes.
    pub fn invoke(&self, job: &str) -> Result<String, JsError> {
        let (work, longest_call): (Work, _) = serde_json::from_str(job)?;
        let reply = work.run(&self.0, Arc::new(Client { longest_call }));
        Ok(serde_json::to_string(&(reply.structured, reply.is_error))?)
    }
}

pub fn job(work: &Work, caller: &dyn Caller) -> String {
    serde_json::to_string(&(work, caller.longest_call())).expect("JSON values have string keys")
}

pub fn reply(text: &str) -> Option<Reply> {
    let mut reader = serde_json::Deserializer::from_str(text);
    // The runtime has bounded the depth, and allows more than this reader would.
    reader.disable_recursion_limit();
    let (structured, is_error) = reader.into_iter::<(Json, bool)>().next()?.ok()?;
    Some(Reply { structured, is_error })
}
