//! A cancellation that comes when the work is done.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use jacobian_runtime::Caller;
use serde_json::json;

use crate::support::{is_verified, runtime};

struct Impatient {
    polls: AtomicUsize,
    patience: usize,
}

impl Caller for Impatient {
    fn cancelled(&self) -> bool {
        self.polls.fetch_add(1, Relaxed) >= self.patience
    }
}

#[test]
fn a_long_result_is_not_stored_for_a_caller_who_has_left() {
    let payload =
        json!({"cnf": [[1], [-1]], "proof": format!("c {}\n3 0 1 2 0", "x".repeat(5 << 20)), "format": "lrat"});
    let attempt = |patience| {
        let caller = Arc::new(Impatient { polls: AtomicUsize::new(0), patience });
        let arguments = json!({"capability_id": "sat.proof.verify", "payload": payload});
        let reply = runtime().invoke(serde_json::from_value(arguments).unwrap(), caller.clone());
        (reply.structured, caller.polls.load(Relaxed))
    };
    let (whole, polls) = attempt(usize::MAX);
    assert!(is_verified(&whole), "{whole}");
    assert_eq!(attempt(polls - 1).0["error"]["message"], "the call was cancelled");
}
