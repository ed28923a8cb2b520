//! Satisfiability, by varisat.

mod refutation;

use std::io;

use jacobian_values::cnf::{Cnf, Literal, Model};
use jacobian_values::{Budget, Stop};
use refutation::Refutation;
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

pub enum Solution {
    Satisfiable(Model),
    /// With an LRAT proof, if one was asked for.
    Unsatisfiable(Option<Vec<u8>>),
}

pub fn solve(cnf: &Cnf, with_proof: bool, budget: &Budget) -> Result<Solution, Stop> {
    // varisat writes no step for a clause that is empty from the start.
    if let Some(index) = cnf.clauses().position(<[Literal]>::is_empty) {
        let proof = format!("{} 0 {} 0\n", cnf.clauses().len() + 1, index + 1);
        return Ok(Solution::Unsatisfiable(Some(proof.into_bytes())));
    }
    // The solver's tables grow with the highest variable, so it gets them numbered without gaps.
    let mut variables: Vec<Literal> = cnf.literals().iter().map(|literal| literal.abs()).collect();
    variables.sort_unstable();
    variables.dedup();
    budget.allocate(variables.len() as u64, 400)?;

    let mut refutation = Refutation::new(cnf.clauses().len(), budget);
    let mut solver = Solver::new();
    // varisat has no interrupt, but it stops when its proof cannot be written.
    if with_proof {
        solver.add_proof_processor(&mut refutation);
    } else {
        solver.write_proof(Polling(budget), ProofFormat::BinaryDrat);
    }
    for _ in &variables {
        budget.work(200)?;
        solver.new_var();
    }
    let mut renumbered = Vec::new();
    for clause in cnf.clauses() {
        budget.work(200 + 50 * clause.len())?;
        let index = |literal: Literal| variables.partition_point(|variable| *variable < literal.abs());
        renumbered.clear();
        renumbered.extend(clause.iter().map(|literal| Lit::from_index(index(*literal), *literal > 0)));
        solver.add_clause(&renumbered);
    }
    budget.begin("solving")?;
    let outcome = solver.solve().map(|_| solver.model());
    drop(solver);
    match outcome {
        Ok(Some(model)) => Ok(Solution::Satisfiable(whole_model(&model, &variables))),
        Ok(None) => Ok(Solution::Unsatisfiable(with_proof.then(|| refutation.to_lrat(&variables)).transpose()?)),
        // Only the budget makes a write fail. Memory that the solver has since freed leaves no other trace.
        Err(_) => budget.poll().and(Err(Stop::MEMORY)),
    }
}

fn original(literal: Lit, variables: &[Literal]) -> Literal {
    variables[literal.index()] * if literal.is_positive() { 1 } else { -1 }
}

/// Variables that no clause holds are shown as false, unless the numbering is mostly gaps.
fn whole_model(model: &[Lit], variables: &[Literal]) -> Model {
    let mut literals: Vec<_> = model.iter().map(|literal| original(*literal, variables)).collect();
    let highest = variables.last().copied().unwrap_or(0);
    if highest as usize <= 2 * variables.len() + 64 {
        literals
            .extend((1..=highest).filter(|variable| variables.binary_search(variable).is_err()).map(|unused| -unused));
    }
    Model::new(literals)
}

/// Discards what it is given, until the budget ends.
struct Polling<'a>(&'a Budget);

impl io::Write for Polling<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.poll().map(|()| bytes.len()).map_err(|stop| io::Error::other(stop.to_string()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
