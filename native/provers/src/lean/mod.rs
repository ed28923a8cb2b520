//! Lean, through the worker in `lean/`: a proof kernel for the gate, and a prover for exploring.
//!
//! A job is the worker's JSON, with the `environment` to run it in. The report is the worker's too.

mod build;
mod install;
mod library;
mod pool;
mod sandbox;
mod self_test;
mod toolchain;
mod worker;

use jacobian_check::{Checked, KernelRun, ProofKernel, Refusal};
use jacobian_runtime::{Prover, Provider, Report};
use jacobian_values::{Budget, Error, Json};

pub(crate) use install::install;
pub use pool::leave_turns_to_host;
use pool::{Pool, Use};
use toolchain::Toolchain;

const NAME: &str = Provider::LEAN.name;

pub(crate) struct Lean;

impl Prover for Lean {
    fn name(&self) -> &'static str {
        NAME
    }

    fn version(&self) -> Option<String> {
        Some(Toolchain::find()?.version)
    }

    fn remark(&self) -> Option<String> {
        sandbox::remark()
    }

    fn run(&self, job: &Json, budget: &Budget) -> Result<Report, Error> {
        Ok(Report { json: Pool::of(job).run(Use::Exploring, job, budget)?.report, bytes: Vec::new() })
    }
}

impl ProofKernel for Lean {
    fn name(&self) -> &str {
        NAME
    }

    fn run(&self, job: &Json, budget: &Budget) -> Checked<KernelRun> {
        Pool::of(job).run(Use::Checking, job, budget).map_err(unchecked)
    }
}

/// A worker that is missing or broken says nothing against the evidence.
fn unchecked(error: Error) -> Box<Refusal> {
    match error {
        Error::Stopped(stop) => stop.into(),
        Error::Invalid(problem) => Refusal::unavailable(problem.to_string().trim_end_matches('.')),
    }
}
