//! A solver's tables grow with the highest variable, so it gets the variables numbered without gaps.

use jacobian_values::cnf::{Cnf, Literal, Model};
use jacobian_values::{Budget, Stop};

/// The variables that the clauses hold, in order.
pub(super) struct Numbering(Vec<Literal>);

impl Numbering {
    pub fn of(cnf: &Cnf, budget: &Budget) -> Result<Self, Stop> {
        let literals = cnf.literals();
        budget.work(10 * literals.len())?;
        let highest = literals.iter().map(|literal| literal.abs()).max().unwrap_or(0);
        if highest as usize <= literals.len() {
            let mut is_used = vec![false; highest as usize + 1];
            literals.iter().for_each(|literal| is_used[literal.unsigned_abs() as usize] = true);
            return Ok(Numbering((1..=highest).filter(|variable| is_used[*variable as usize]).collect()));
        }
        let mut variables: Vec<Literal> = literals.iter().map(|literal| literal.abs()).collect();
        variables.sort_unstable();
        variables.dedup();
        Ok(Numbering(variables))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn highest(&self) -> Literal {
        self.0.last().copied().unwrap_or(0)
    }

    pub fn for_solver(&self, literal: Literal) -> Literal {
        if self.highest() as usize == self.count() {
            return literal;
        }
        self.0.partition_point(|variable| *variable <= literal.abs()) as Literal * literal.signum()
    }

    /// Variables that the solver has added come after all of the formula's.
    pub fn original(&self, literal: i64) -> i64 {
        let added = || i64::from(self.highest()) + literal.abs() - self.count() as i64;
        let known = usize::try_from(literal.abs() - 1).ok().and_then(|index| self.0.get(index));
        known.map_or_else(added, |variable| i64::from(*variable)) * literal.signum()
    }

    /// Variables that no clause holds are shown as false, unless the numbering is mostly gaps.
    pub fn model(&self, found: impl Iterator<Item = Literal>) -> Model {
        let own = found.filter(|literal| (1..=self.count()).contains(&(literal.unsigned_abs() as usize)));
        let mut literals: Vec<_> = own.map(|literal| self.original(literal.into()) as Literal).collect();
        if self.highest() as usize <= 2 * self.count() + 64 {
            let unused = (1..=self.highest()).filter(|variable| self.0.binary_search(variable).is_err());
            literals.extend(unused.map(|variable| -variable));
        }
        Model::new(literals)
    }
}
