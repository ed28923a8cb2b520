//! varisat. It has no interrupt, but it stops when its proof cannot be written.

use std::io;

use jacobian_values::cnf::{Cnf, Literal};
use jacobian_values::{Budget, Error, Stop};
use rustc_hash::FxHashMap;
use varisat::checker::{CheckedProofStep, CheckerData, ProofProcessor};
use varisat::{ExtendFormula, Lit, ProofFormat};

use super::numbering::Numbering;
use super::trimming::{self, push_binary};
use super::{Refutation, Solution, Solver};

pub struct Varisat;

/// About a thousand conflicts, which take as long as starting another solver a few times.
const EASY_PROOF_BYTES: usize = 48 << 10;

impl Solver for Varisat {
    fn solve(&self, cnf: &Cnf, with_proof: bool, budget: &Budget) -> Result<Solution, Error> {
        // Only the budget makes a write fail. Memory that the solver has since freed leaves no other trace.
        Ok(attempt(cnf, with_proof, usize::MAX, budget)?.ok_or(Stop::MEMORY)?)
    }
}

impl Varisat {
    pub const NAME: &str = "varisat 0.2.2";

    /// Gives up after a fixed amount of search, the same on every machine.
    pub fn solve_if_easy(cnf: &Cnf, with_proof: bool, budget: &Budget) -> Result<Option<Solution>, Stop> {
        match attempt(cnf, false, EASY_PROOF_BYTES, budget)? {
            Some(Solution::Unsatisfiable(None)) if with_proof => attempt(cnf, true, usize::MAX, budget),
            other => Ok(other),
        }
    }
}

fn attempt(cnf: &Cnf, with_proof: bool, patience: usize, budget: &Budget) -> Result<Option<Solution>, Stop> {
    if let Some(solution) = super::refuted_at_once(cnf) {
        return Ok(Some(solution));
    }
    let numbering = Numbering::of(cnf, budget)?;
    budget.allocate(numbering.count() as u64, 400)?;
    let inputs = cnf.clauses().len();
    let mut derivation = Derivation { budget, last_id: inputs as i64, ids: FxHashMap::default(), steps: Vec::new() };
    let mut solver = varisat::Solver::new();
    if with_proof {
        solver.add_proof_processor(&mut derivation);
    } else {
        solver.write_proof(Discarding { budget, patience }, ProofFormat::BinaryDrat);
    }
    for _ in 0..numbering.count() {
        budget.work(200)?;
        solver.new_var();
    }
    let mut renumbered = Vec::new();
    for clause in cnf.clauses() {
        budget.work(200 + 50 * clause.len())?;
        renumbered.clear();
        renumbered.extend(clause.iter().map(|literal| Lit::from_dimacs(numbering.for_solver(*literal) as isize)));
        solver.add_clause(&renumbered);
    }
    budget.begin("solving")?;
    let outcome = solver.solve().map(|_| solver.model());
    drop(solver);
    Ok(Some(match outcome {
        Ok(Some(model)) => Solution::Satisfiable(numbering.model(model.iter().map(|lit| lit.to_dimacs() as Literal))),
        Ok(None) if with_proof => Solution::Unsatisfiable(
            trimming::trim(&derivation.steps, inputs, &numbering, budget)?.map(Refutation::Lrat),
        ),
        Ok(None) => Solution::Unsatisfiable(None),
        Err(_) => return budget.poll().map(|()| None),
    }))
}

/// The solver's steps, as binary LRAT.
struct Derivation<'a> {
    budget: &'a Budget,
    last_id: i64,
    /// From varisat's id of a derived clause to its id here. varisat may give the last step an input's id.
    ids: FxHashMap<u64, i64>,
    steps: Vec<u8>,
}

impl ProofProcessor for Derivation<'_> {
    fn process_step(&mut self, step: &CheckedProofStep, _: CheckerData) -> anyhow::Result<()> {
        let CheckedProofStep::AtClause { id, clause, propagations, .. } = *step else { return Ok(()) };
        self.budget.work(20_000).map_err(|stop| anyhow::anyhow!("{stop}"))?;
        self.last_id += 1;
        self.steps.push(b'a');
        let literals = clause.iter().map(|lit| lit.to_dimacs() as i64);
        let hints = propagations.iter().map(|hint| self.ids.get(hint).copied().unwrap_or(*hint as i64 + 1));
        for number in [self.last_id].into_iter().chain(literals).chain([0]).chain(hints).chain([0]) {
            push_binary(&mut self.steps, number);
        }
        self.ids.insert(id, self.last_id);
        Ok(())
    }
}

/// Takes what it is given, until the budget or its patience ends.
pub(super) struct Discarding<'a> {
    pub budget: &'a Budget,
    pub patience: usize,
}

impl io::Write for Discarding<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.poll().map_err(|stop| io::Error::other(stop.to_string()))?;
        if self.patience != usize::MAX {
            self.patience = self.patience.checked_sub(bytes.len()).ok_or(io::ErrorKind::QuotaExceeded)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
