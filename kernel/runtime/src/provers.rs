//! Outside programs that capabilities ask. Like any producer, none of them is believed.

use std::sync::Arc;

use jacobian_check::ProofKernel;
use jacobian_values::{Budget, Error, Json, Problem, shortened};
use serde_json::json;

use crate::{Job, Listing, Provider, Runtime};

pub trait Prover: Send + Sync {
    fn name(&self) -> &'static str;

    /// `None` while it is not installed.
    fn version(&self) -> Option<String>;

    /// What an operator should know besides the version.
    fn remark(&self) -> Option<String> {
        None
    }

    fn run(&self, job: &Json, budget: &Budget) -> Result<Report, Error>;
}

#[derive(Debug, Default)]
pub struct Report {
    pub json: Json,
    /// What is too large or too binary for JSON, such as a proof.
    pub bytes: Vec<u8>,
}

impl Provider {
    pub const CADICAL: Provider = Provider { name: "cadical", licence: "MIT" };
    pub const CVC5: Provider = Provider { name: "cvc5", licence: "BSD-3-Clause" };
    pub const LEAN: Provider = Provider { name: "lean", licence: "Apache-2.0" };

    /// Those that an operator installs.
    pub const OUTSIDE: [Provider; 3] = [Provider::CADICAL, Provider::CVC5, Provider::LEAN];
}

fn install_hint(name: &str) -> String {
    format!("Run `jacobian prover install {name}`.")
}

pub fn prover_missing(name: &str) -> Error {
    Error::new("prover_missing", format!("this needs {name}, which is not installed"), install_hint(name))
}

pub fn prover_failed(name: &str, why: impl ToString) -> Error {
    let message = format!("{name} failed: {}", shortened(why.to_string().trim(), 600));
    Error::new("prover_failed", message, "`jacobian prover status` shows which version is used.")
}

/// Whether the request was sound, and only its prover let it down.
pub(crate) fn blames_prover(problem: &Problem) -> bool {
    ["prover_missing", "prover_failed"].contains(&problem.code)
}

impl Runtime {
    pub fn with_prover(mut self, prover: Arc<dyn Prover>) -> Self {
        self.provers.push(prover);
        self
    }

    /// Adds a proof kernel to the gate.
    pub fn trusting(self, kernel: Arc<dyn ProofKernel>) -> Self {
        Runtime { gate: self.gate.trusting(kernel), ..self }
    }

    fn prover(&self, name: &str) -> Option<&dyn Prover> {
        self.provers.iter().find(|prover| prover.name() == name).map(|prover| &**prover)
    }

    /// `None` while it is not installed.
    pub fn prover_version(&self, name: &str) -> Option<String> {
        self.prover(name)?.version()
    }

    /// For each prover, `built in`, its version, or the command that installs it.
    pub fn prover_status(&self) -> Json {
        let providers = self.capabilities.iter().map(|capability| capability.listing().provider);
        let inside = providers.filter(|provider| *provider != Provider::JACOBIAN);
        let mut status: Json = inside.map(|provider| (provider.name, "built in")).collect();
        for Provider { name, .. } in Provider::OUTSIDE {
            let missing = || format!("not installed. {}", install_hint(name));
            let found = |version| match self.prover(name).and_then(Prover::remark) {
                Some(remark) => format!("version {version}, {remark}"),
                None => format!("version {version}"),
            };
            status[name] = json!(self.prover_version(name).map_or_else(missing, found));
        }
        status
    }

    /// Why a capability cannot run here, and what to do.
    pub fn unavailable(&self, listing: &Listing) -> Option<String> {
        let name = listing.provider.name;
        (Provider::OUTSIDE.contains(&listing.provider) && self.prover_version(name).is_none())
            .then(|| prover_missing(name).to_string())
    }
}

impl Job<'_> {
    /// Runs an outside prover, which the reply then names.
    pub fn ask(&self, name: &str, job: &Json) -> Result<Report, Error> {
        let prover = self.runtime.prover(name).ok_or_else(|| prover_missing(name))?;
        self.name_solver(format!("{name} {}", prover.version().ok_or_else(|| prover_missing(name))?));
        prover.run(job, self.budget)
    }

    pub fn name_solver(&self, name: String) {
        let mut solvers = self.solvers.lock().expect("no holder panics");
        if !solvers.contains(&name) {
            solvers.push(name);
        }
    }
}
