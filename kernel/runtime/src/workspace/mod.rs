//! An agent's durable notes. Nothing here can verify anything: every entry is `AGENT_RECORDED` and `UNVERIFIED`.

mod batch;
mod book;
mod claims;
mod fields;
mod markdown;
mod open;
mod resume;
mod views;
mod write;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use book::{Book, HEADS, Id, SUMMARIES};
use jacobian_values::{Object, Problem};
use serde::{Deserialize, Serialize};

use crate::{Caller, DEFAULT_SECONDS, Reply, Runtime, host};

pub const FINDING_KINDS: [&str; 10] = [
    "CLAIM",
    "ASSUMPTION",
    "DEFINITION",
    "GOAL",
    "FINDING",
    "EXAMPLE",
    "COUNTEREXAMPLE",
    "STRATEGY",
    "OBSTACLE",
    "OPEN_QUESTION",
];
pub const OUTCOMES: [&str; 5] = ["PROPOSED", "PROMISING", "BLOCKED", "FAILED", "COMPLETED"];
pub const MARK_STATES: [&str; 5] = ["ACTIVE", "CLOSED", "RETRACTED", "SUPERSEDED", "ARCHIVED"];
pub const VIEWS: [&str; 5] = ["RESUME", "FRONTIER", "ATTEMPTS", "CONTEXT", "STALE"];

pub(crate) const UNVERIFIED: &str = "UNVERIFIED";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WorkspaceTool {
    Open,
    Write,
    Query,
}

impl Runtime {
    /// `workspace.open`, `workspace.write` or `workspace.query`.
    pub fn workspace(&self, tool: WorkspaceTool, arguments: Object, caller: Arc<dyn Caller>) -> Reply {
        let budget = host::budget(self.clock.clone(), caller, Duration::from_secs(DEFAULT_SECONDS));
        let outcome = catch_unwind(AssertUnwindSafe(|| match tool {
            WorkspaceTool::Open => self.open_workspace(arguments),
            WorkspaceTool::Write => self.write_workspace(arguments, &budget),
            WorkspaceTool::Query => self.query_workspace(arguments, &budget),
        }));
        outcome.map_or_else(|_| Reply::crashed(), |outcome| Reply::of(outcome.map_err(Problem::from)))
    }
}
