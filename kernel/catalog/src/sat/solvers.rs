//! The SAT solvers that a call can use. Each names itself in the reply.

use jacobian_check::sat::{Proof, ProofFormat};
use jacobian_compute::sat::outside::{self, Printed};
use jacobian_compute::sat::{Incremental, Refutation, Solution, Solver, Varisat};
use jacobian_runtime::{Job, Provider, prover_failed};
use jacobian_values::cnf::Cnf;
use jacobian_values::{Budget, Bytes, Error, Json};

/// For the listing of a capability that needs a SAT solver, since this one is always there.
pub(crate) const SEARCH_PROVIDER: Provider = Provider { name: "varisat", licence: "MIT OR Apache-2.0" };

pub(crate) fn proof(refutation: Refutation) -> Proof {
    match refutation {
        Refutation::Lrat(steps) => Proof { proof: Bytes(steps).into(), format: ProofFormat::Lrat },
        Refutation::Drat(steps) => Proof { proof: Bytes(steps).into(), format: ProofFormat::Drat },
    }
}

pub(super) fn has_cadical(job: &Job) -> bool {
    job.runtime.prover_version(Provider::CADICAL.name).is_some()
}

pub(super) struct BuiltIn<'a>(pub &'a Job<'a>);

impl Solver for BuiltIn<'_> {
    fn solve(&self, cnf: &Cnf, with_proof: bool, budget: &Budget) -> Result<Solution, Error> {
        self.0.name_solver(Varisat::NAME.to_owned());
        Varisat.solve(cnf, with_proof, budget)
    }
}

pub(super) struct Cadical<'a>(pub &'a Job<'a>);

impl Solver for Cadical<'_> {
    fn solve(&self, cnf: &Cnf, with_proof: bool, budget: &Budget) -> Result<Solution, Error> {
        let name = Provider::CADICAL.name;
        let run = |dimacs: String| {
            let job = Json::from_iter([("dimacs", Json::from(dimacs)), ("proof", with_proof.into())]);
            let report = self.0.ask(name, &job)?;
            Ok(Printed { bytes: report.bytes, has_hints: report.json["format"] == "lrat" })
        };
        let solution = outside::solve(cnf, with_proof, budget, run)?;
        solution.ok_or_else(|| prover_failed(name, "it printed no verdict, or no whole proof"))
    }
}

/// For searches, which ask many questions. Easy ones stay in this process, which is quicker and gives the same
/// witness in every build.
pub(crate) struct Searching<'a>(&'a Job<'a>);

impl<'a> Searching<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Searching(job)
    }
}

impl Solver for Searching<'_> {
    fn solve(&self, cnf: &Cnf, with_proof: bool, budget: &Budget) -> Result<Solution, Error> {
        if let Some(solution) = Varisat::solve_if_easy(cnf, with_proof, budget)? {
            self.0.name_solver(Varisat::NAME.to_owned());
            return Ok(solution);
        }
        let solver: &dyn Solver = if has_cadical(self.0) { &Cadical(self.0) } else { &BuiltIn(self.0) };
        solver.solve(cnf, with_proof, budget)
    }

    fn incremental<'a>(&self, budget: &'a Budget) -> Incremental<'a> {
        self.0.name_solver(Varisat::NAME.to_owned());
        Incremental::new(budget)
    }
}
