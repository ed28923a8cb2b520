//! Builds the formulas that checkers refute.
//!
//! Only one direction matters for soundness: whatever satisfies the problem must extend to a model, by giving each new
//! variable the meaning stated for it. Stored proofs cite clauses by position, so no encoding may change once released.

use jacobian_values::cnf::{Cnf, Literal};
use jacobian_values::{Budget, Stop};

pub(crate) struct Encoder<'a> {
    pub cnf: Cnf,
    variables: usize,
    pub budget: &'a Budget,
}

impl<'a> Encoder<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Encoder { cnf: Cnf::default(), variables: 0, budget }
    }

    pub fn fresh(&mut self, count: usize) -> Result<Vec<Literal>, Stop> {
        // This also keeps every variable far below 2^31.
        self.budget.allocate((self.variables as u64).saturating_add(count as u64), 16)?;
        self.variables += count;
        Ok((self.variables - count..self.variables).map(|index| index as Literal + 1).collect())
    }

    pub fn clause(&mut self, literals: &[Literal]) -> Result<(), Stop> {
        self.cnf.push(literals.iter().copied());
        self.budget.work(30 + 5 * literals.len())
    }

    pub fn at_most_one(&mut self, literals: &[Literal]) -> Result<(), Stop> {
        let mut group = Vec::new();
        for (index, literal) in literals.iter().enumerate() {
            // A new variable, which says that one of the group is true, takes the group's place.
            if group.len() == 4 && index + 2 < literals.len() {
                let any = self.fresh(1)?[0];
                group.iter().try_for_each(|member: &Literal| self.clause(&[-member, any]))?;
                group = vec![any];
            }
            group.iter().try_for_each(|member| self.clause(&[-member, -literal]))?;
            group.push(*literal);
        }
        Ok(())
    }

    /// Literals that say "at least 1 of these is true", "at least 2" and so on, up to `limit`. The count forces them
    /// true, and with `is_exact` also false.
    pub fn counter(&mut self, literals: &[Literal], limit: usize, is_exact: bool) -> Result<Vec<Literal>, Stop> {
        if literals.len() <= 1 {
            return Ok(literals[..limit.min(literals.len())].to_vec());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.counter(left, limit, is_exact)?, self.counter(right, limit, is_exact)?);
        let sums = self.fresh(limit.min(literals.len()))?;
        let mut clause = Vec::new();
        for i in 0..=left.len() {
            for j in (0..=right.len()).take_while(|j| i + j <= sums.len()) {
                if i + j > 0 {
                    clause.clear();
                    clause.extend(left[..i].last().into_iter().chain(right[..j].last()).map(|reached| -reached));
                    clause.push(sums[i + j - 1]);
                    self.clause(&clause)?;
                }
                // Here i and j are below the limit, so a half that has no such literal cannot pass that count.
                if let Some(more) = sums.get(i + j).filter(|_| is_exact) {
                    clause.clear();
                    clause.extend(left.get(i).into_iter().chain(right.get(j)));
                    clause.push(-more);
                    self.clause(&clause)?;
                }
            }
        }
        Ok(sums)
    }
}
