//! Describe, invoke, artifacts, workspaces and policy, over host traits. Every front end is a thin layer on [`Runtime`].

mod arguments;
mod artifacts;
mod capability;
mod describe;
mod document;
mod entry;
mod host;
mod invoke;
mod knowledge;
mod members;
pub mod memory;
mod nested;
mod outcome;
mod policy;
mod provers;
mod reply;
mod search;
pub mod store;
mod workspace;

use std::sync::{Arc, OnceLock};

pub use artifacts::{Origin, StoredResult};
pub use capability::{Capability, Example, Finding, Job, Listing, Mode, Opinion, Provider, Source, Subject};
pub use entry::Entry;
pub use host::{Caller, Clock, SystemClock, Unattended};
pub use invoke::{DEFAULT_SECONDS, REQUEST_LIMIT, request_too_large};
pub use jacobian_check::{EVIDENCE_LIMIT, Gate};
use jacobian_values::{Problem, closest, shortened};
pub use members::{CROWDED, MOST_VALUES, Members, read_arguments};
pub use nested::Producers;
pub use provers::{Prover, Report, prover_failed, prover_missing};
pub use reply::Reply;
pub use store::{MemoryStore, Store};
pub use workspace::{FINDING_KINDS, MARK_STATES, OUTCOMES, VIEWS, WorkspaceTool};

#[derive(Clone)]
pub struct Runtime {
    capabilities: Vec<&'static dyn Capability>,
    gate: Gate,
    policy: Arc<policy::Policy>,
    provers: Vec<Arc<dyn Prover>>,
    store: Arc<dyn Store>,
    clock: Arc<dyn Clock>,
    index: Arc<OnceLock<search::Index>>,
}

impl Runtime {
    pub fn new(capabilities: Vec<&'static dyn Capability>, store: Arc<dyn Store>, clock: Arc<dyn Clock>) -> Self {
        let (gate, policy, provers, index) = Default::default();
        Runtime { capabilities, gate, policy, provers, store, clock, index }
    }

    /// The same capabilities, provers and policy over another store.
    pub fn over(&self, store: Arc<dyn Store>) -> Self {
        Runtime { store, ..self.clone() }
    }

    /// The operator's gate, in place of the default one.
    pub fn with_gate(self, gate: Gate) -> Self {
        Runtime { gate, ..self }
    }

    pub fn capabilities(&self) -> &[&'static dyn Capability] {
        &self.capabilities
    }

    pub fn capability(&self, id: &str) -> Result<&'static dyn Capability, Problem> {
        let ids = || self.capabilities.iter().map(|capability| capability.listing().id);
        ids().position(|known| known == id).map(|found| self.capabilities[found]).ok_or_else(|| {
            if let Some(denial) = self.policy.denial(id) {
                return denial;
            }
            let fix = match closest(id, ids()).or_else(|| self.best_match(id)) {
                Some(meant) => format!("Did you mean {meant}? To find others, describe with a query."),
                None => "To find one, describe with a query.".to_owned(),
            };
            Problem::new("unknown_capability", format!("there is no capability {:?}", shortened(id, 80)), fix)
        })
    }
}
