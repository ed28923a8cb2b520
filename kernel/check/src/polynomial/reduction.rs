//! Polynomials under a monomial order, the division algorithm, and Buchberger's criterion.

use std::collections::BTreeMap;

use jacobian_values::integer::{gcd, product};
use jacobian_values::{Arrange, Integer, Order, Polynomial, Variables, map_of};
use num_traits::{One, Zero};

use super::ring::Ring;
use crate::{Checked, Refusal, require};

/// A monomial that compares as the order says: its degree if the order is graded, and then its exponents, which for
/// grevlex are reversed and negated. Multiplying adds these.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(i64, Vec<i64>);

impl Weight {
    pub fn divides(&self, other: &Weight) -> bool {
        self.1.iter().zip(&other.1).all(|(own, others)| own.abs() <= others.abs())
    }

    fn is_coprime_to(&self, other: &Weight) -> bool {
        self.1.iter().zip(&other.1).all(|(own, others)| *own == 0 || *others == 0)
    }

    fn each(&self, other: &Weight, combine: fn(i64, i64) -> i64) -> Weight {
        let exponents = self.1.iter().zip(&other.1).map(|(own, others)| combine(*own, *others));
        Weight(combine(self.0, other.0), exponents.collect())
    }
}

/// A polynomial with its denominators cleared, in falling order.
pub type Terms = Vec<(Weight, Integer)>;

#[derive(Clone, Copy)]
pub struct Ordered<'a> {
    pub order: Order,
    /// The highest first.
    pub variables: &'a Variables,
    pub ring: Ring<'a>,
}

impl Ordered<'_> {
    fn graded(&self, exponents: Vec<i64>) -> Weight {
        Weight(if self.order == Order::Lex { 0 } else { exponents.iter().sum::<i64>().abs() }, exponents)
    }

    fn lcm(&self, left: &Weight, right: &Weight) -> Weight {
        self.graded(left.each(right, |own, others| if own.abs() < others.abs() { others } else { own }).1)
    }

    /// Of a reduced polynomial.
    pub fn terms(&self, polynomial: &Polynomial) -> Checked<Terms> {
        let (budget, dimension) = (self.ring.budget, self.variables.len());
        budget.allocate(polynomial.terms().len() as u64, 64 + 8 * dimension as u64)?;
        let mut terms = Terms::new();
        for ((monomial, _), numerator) in polynomial.terms().iter().zip(polynomial.cleared(budget)?.0) {
            budget.work(200 + dimension)?;
            let mut exponents = vec![0; dimension];
            for &(variable, exponent) in monomial.powers() {
                let position = self.variables.position(&polynomial.names()[variable as usize]);
                let position = position.ok_or_else(|| Refusal::wrong("a variable is not listed"))?;
                match self.order {
                    Order::Grevlex => exponents[dimension - 1 - position] = -i64::from(exponent),
                    Order::Lex | Order::Grlex => exponents[position] = i64::from(exponent),
                }
            }
            terms.push((self.graded(exponents), numerator));
        }
        terms.arrange_by(|left, right| right.0.cmp(&left.0));
        Ok(terms)
    }

    /// Of reduced polynomials, which must be monic. Cleared of denominators, a lead of 1 becomes their lcm.
    pub fn monic_terms(&self, polynomials: &[Polynomial]) -> Checked<Vec<Terms>> {
        let monic = |polynomial: &Polynomial| {
            let (terms, (_, denominator)) = (self.terms(polynomial)?, polynomial.cleared(self.ring.budget)?);
            require(terms.first().is_some_and(|(_, lead)| *lead == denominator), "an element is not monic")?;
            Ok(terms)
        };
        polynomials.iter().map(monic).collect()
    }

    /// Whether dividing by the monic `basis` leaves no remainder. Scaling what is left avoids fractions.
    pub fn reduces_to_zero(&self, polynomial: Terms, basis: &[Terms]) -> Checked<bool> {
        let mut rest = map_of(polynomial);
        while let Some((monomial, coefficient)) = rest.pop_last() {
            let coefficient = self.ring.integer(coefficient)?;
            if !coefficient.is_zero() {
                self.ring.budget.work(basis.len().saturating_mul(self.variables.len()))?;
                // A basis is given by falling lead, and low leads tend to have short tails.
                let Some(divisor) = basis.iter().rfind(|divisor| divisor[0].0.divides(&monomial)) else {
                    return Ok(false);
                };
                self.cancel(&mut rest, &monomial, &coefficient, divisor)?;
            }
        }
        Ok(true)
    }

    /// Takes a multiple of the divisor from a nonzero multiple of `coefficient*monomial + rest`, so that the first
    /// term cancels.
    fn cancel(
        &self,
        rest: &mut BTreeMap<Weight, Integer>,
        monomial: &Weight,
        coefficient: &Integer,
        divisor: &Terms,
    ) -> Checked {
        let (budget, (lead, lead_coefficient)) = (self.ring.budget, &divisor[0]);
        let common = gcd(coefficient, lead_coefficient, budget)?;
        let (scale, factor) = (lead_coefficient / &common, coefficient / &common);
        if !scale.is_one() {
            for value in rest.values_mut() {
                *value = product(value, &scale, budget)?;
            }
        }
        let shift = monomial.each(lead, |own, others| own - others);
        for (weight, value) in &divisor[1..] {
            budget.work(100 + 10 * self.variables.len())?;
            *rest.entry(weight.each(&shift, |own, others| own + others)).or_default() -=
                product(value, &factor, budget)?;
        }
        Ok(())
    }

    /// Buchberger's criterion, for monic polynomials: every S-polynomial reduces to zero. A pair with coprime leads
    /// does so by itself. Nor need a pair be tried if a third lead has, with each of the two, an lcm that properly
    /// divides theirs: its syzygy is made of those two, and proper divisors cannot descend for ever.
    pub fn require_groebner(&self, basis: &[Terms]) -> Checked {
        for (index, first) in basis.iter().enumerate() {
            for second in &basis[..index] {
                self.ring.budget.work(basis.len().saturating_mul(20 + self.variables.len()))?;
                let (leads, lcm) = ([&first[0].0, &second[0].0], self.lcm(&first[0].0, &second[0].0));
                let links = |third: &Terms| {
                    third[0].0.divides(&lcm) && leads.iter().all(|lead| self.lcm(lead, &third[0].0) != lcm)
                };
                if leads[0].is_coprime_to(leads[1]) || basis.iter().any(links) {
                    continue;
                }
                let shift = lcm.each(leads[0], |own, others| own - others);
                let raised = |(weight, value): &(Weight, Integer)| {
                    (weight.each(&shift, |own, others| own + others), value.clone())
                };
                let mut rest = map_of(first[1..].iter().map(raised));
                self.cancel(&mut rest, &lcm, &first[0].1, second)?;
                require(
                    self.reduces_to_zero(rest.into_iter().collect(), basis)?,
                    "an S-polynomial does not reduce to zero",
                )?;
            }
        }
        Ok(())
    }
}
