//! varisat, kept between the many questions of one search. It proves nothing: the search's conclusion is refuted anew.

use jacobian_values::cnf::Literal;
use jacobian_values::{Budget, Stop};
use varisat::{ExtendFormula, Lit, ProofFormat};

use super::built_in::Discarding;

pub struct Incremental<'a> {
    solver: varisat::Solver<'a>,
    variables: usize,
    budget: &'a Budget,
}

pub enum Answer {
    /// The value of each variable, from the first.
    Model(Vec<bool>),
    /// Assumptions that cannot all hold.
    Core(Vec<Literal>),
}

fn converted(literals: &[Literal]) -> Vec<Lit> {
    literals.iter().map(|literal| Lit::from_dimacs(*literal as isize)).collect()
}

impl<'a> Incremental<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let mut solver = varisat::Solver::new();
        // DRAT cannot take clauses between questions.
        solver.write_proof(Discarding { budget, patience: usize::MAX }, ProofFormat::Varisat);
        Incremental { solver, variables: 0, budget }
    }

    pub fn fresh(&mut self, count: usize) -> Result<Vec<Literal>, Stop> {
        self.budget.allocate(count as u64, 400)?;
        self.variables += count;
        (0..count).map(|_| self.budget.work(200).map(|()| self.solver.new_var().to_dimacs() as Literal)).collect()
    }

    pub fn add(&mut self, clause: &[Literal]) -> Result<(), Stop> {
        self.solver.add_clause(&converted(clause));
        self.budget.work(200 + 50 * clause.len())
    }

    pub fn exactly_one(&mut self, literals: &[Literal]) -> Result<(), Stop> {
        self.add(literals)?;
        let mut rest = literals.to_vec();
        // Each group of three hands on a variable that any of them makes true.
        while rest.len() > 1 {
            let mut group = rest.split_off(if rest.len() > 6 { rest.len() - 3 } else { 0 });
            if !rest.is_empty() {
                rest.extend(self.fresh(1)?);
                group.extend(rest.last().map(|any| -any));
            }
            for (index, first) in group.iter().enumerate() {
                group[..index].iter().try_for_each(|second| self.add(&[-first, -second]))?;
            }
        }
        Ok(())
    }

    /// Literals of which the first is true if one of these is, the second if two are, and so on up to `limit`.
    pub fn totalizer(&mut self, literals: &[Literal], limit: usize) -> Result<Vec<Literal>, Stop> {
        if literals.len() == 1 {
            return Ok(literals.to_vec());
        }
        let middle = literals.len() / 2;
        let halves = [self.totalizer(&literals[..middle], limit)?, self.totalizer(&literals[middle..], limit)?];
        let totals = self.fresh(literals.len().min(limit))?;
        for (part, total) in halves.iter().flat_map(|half| half.iter().zip(&totals)) {
            self.add(&[-part, *total])?;
        }
        for (index, first) in halves[0].iter().enumerate() {
            for (second, total) in halves[1].iter().zip(&totals[index + 1..]) {
                self.add(&[-first, -second, *total])?;
            }
        }
        Ok(totals)
    }

    pub fn solve(&mut self, assumed: &[Literal]) -> Result<Answer, Stop> {
        self.budget.work(100 * self.variables)?;
        self.solver.assume(&converted(assumed));
        if self.solver.solve().is_err() {
            // Only the budget makes a write fail.
            return self.budget.poll().and(Err(Stop::MEMORY));
        }
        Ok(match self.solver.model() {
            Some(model) => {
                let mut values = vec![false; self.variables];
                model.iter().for_each(|lit| values[lit.index()] = lit.is_positive());
                Answer::Model(values)
            }
            None => {
                let failed = self.solver.failed_core().unwrap_or_default();
                Answer::Core(failed.iter().map(|lit| lit.to_dimacs() as Literal).collect())
            }
        })
    }
}
