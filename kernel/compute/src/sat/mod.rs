//! Satisfiability, by varisat or by an outside solver.

mod built_in;
mod incremental;
mod numbering;
pub mod outside;
mod trimming;

pub use built_in::Varisat;
pub use incremental::{Answer, Incremental};
use jacobian_values::cnf::{Cnf, Literal, Model};
use jacobian_values::{Budget, Error};

pub trait Solver {
    fn solve(&self, cnf: &Cnf, with_proof: bool, budget: &Budget) -> Result<Solution, Error>;

    /// For many questions about one growing formula, which a child process cannot keep.
    fn incremental<'a>(&self, budget: &'a Budget) -> Incremental<'a> {
        Incremental::new(budget)
    }
}

pub enum Solution {
    Satisfiable(Model),
    /// With a proof, if one was asked for.
    Unsatisfiable(Option<Refutation>),
}

pub enum Refutation {
    Lrat(Vec<u8>),
    Drat(Vec<u8>),
}

/// Solvers write no step for a clause that is empty from the start.
fn refuted_at_once(cnf: &Cnf) -> Option<Solution> {
    let index = cnf.clauses().position(<[Literal]>::is_empty)?;
    let proof = format!("{} 0 {} 0\n", cnf.clauses().len() + 1, index + 1);
    Some(Solution::Unsatisfiable(Some(Refutation::Lrat(proof.into_bytes()))))
}
