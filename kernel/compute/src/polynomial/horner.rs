//! Substitution by Horner's rule, one variable after another.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::ring::{power, reduce};
use super::sparse::{Sparse, Term};
use crate::integer::big;

pub struct Horner<'a> {
    /// What replaces each variable.
    pub images: &'a [Sparse],
    /// Terms above this are dropped on the way.
    pub degree: Option<u64>,
    pub modulus: Option<&'a IBig>,
    pub budget: &'a Budget,
}

impl Horner<'_> {
    /// Recursion goes one level for each variable of a monomial, so longer ones are multiplied out in a loop.
    const DEEPEST: usize = 32;

    pub fn substitute(&self, polynomial: &Sparse) -> Result<Sparse, Stop> {
        let (whole, budget) = (self.evaluate(&polynomial.terms, 0)?, self.budget);
        let denominator = big::product(&whole.denominator, &polynomial.denominator, budget)?;
        reduce(Sparse::reduced(whole.terms, denominator, budget)?, self.modulus, budget)
    }

    /// The terms share their first `done` powers, which the caller accounts for.
    fn evaluate(&self, terms: &[Term], done: usize) -> Result<Sparse, Stop> {
        let variable = |term: &Term| term.0.powers().get(done).map(|(variable, _)| *variable);
        let mut summands = Vec::new();
        for run in terms.chunk_by(|left, right| done < Self::DEEPEST && variable(left) == variable(right)) {
            if let [(monomial, coefficient)] = run {
                let mut powers = monomial.powers()[done..].iter();
                let start = Sparse::integer(coefficient.clone());
                summands.push(powers.try_fold(start, |product, &(at, exponent)| self.raise(product, at, exponent))?);
                continue;
            }
            let (at, lowest) = run[run.len() - 1].0.powers()[done];
            summands.push(self.raise(self.above_lowest(run, done)?, at, lowest)?);
        }
        Sparse::sum(summands, self.budget)
    }

    /// Of terms whose next variable is the same, without the lowest power of it among them.
    fn above_lowest(&self, run: &[Term], done: usize) -> Result<Sparse, Stop> {
        let exponent = |term: &Term| term.0.powers()[done].1;
        let (at, mut pending) = run[0].0.powers()[done];
        // At a number, halving keeps the long products and gcds few.
        let middle = run.partition_point(|term| exponent(term) >= exponent(&run[run.len() / 2]));
        if (32..run.len()).contains(&middle) && self.degree.is_none() && self.images[at as usize].is_constant() {
            let (high, low) = run.split_at(middle);
            let gap = exponent(&run[middle - 1]) - exponent(&run[run.len() - 1]);
            let raised = self.raise(self.above_lowest(high, done)?, at, gap)?;
            return Sparse::sum(vec![raised, self.above_lowest(low, done)?], self.budget);
        }
        let mut sum = Sparse::default();
        for level in run.chunk_by(|left, right| exponent(left) == exponent(right)) {
            let own = exponent(&level[0]);
            let raised = self.raise(sum, at, std::mem::replace(&mut pending, own) - own)?;
            sum = Sparse::sum(vec![raised, self.evaluate(level, done + 1)?], self.budget)?;
        }
        Ok(sum)
    }

    fn raise(&self, factor: Sparse, variable: u32, exponent: u32) -> Result<Sparse, Stop> {
        let (image, budget) = (&self.images[variable as usize], self.budget);
        match self.degree {
            _ if factor.is_zero() => Ok(factor),
            None if exponent == 1 => reduce(factor.times(image, budget)?, self.modulus, budget),
            None => reduce(factor.times(&power(image, exponent, self.modulus, budget)?, budget)?, self.modulus, budget),
            Some(degree) => (0..exponent).try_fold(factor, |product, _| {
                product.times(image, budget)?.only(|monomial| monomial.degree() <= degree, budget)
            }),
        }
    }
}
