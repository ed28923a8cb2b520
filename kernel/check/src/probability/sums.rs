//! Sums of independent draws, as products of generating functions.

use jacobian_values::integer::product;
use jacobian_values::probability::{Distribution, cleared};
use jacobian_values::{Arrange, Budget, Integer, Monomial, Names, Polynomial, Rational, Stop, fields};

use super::finite::require_proportional;
use crate::{Checked, Only, require};

fields! {
    pub struct TwoDistributions {
        /// Pairs [outcome, probability], {"0": "1/3", "5": "2/3"}, {"uniform": [1, 1, 5]}, "3d6" or "binomial(9, 1/2)".
        left: Distribution,
        right: Distribution,
    }

    pub struct Copies {
        /// Pairs [outcome, probability], {"0": "1/3", "5": "2/3"}, {"uniform": [1, 1, 5]}, "3d6" or "binomial(9, 1/2)".
        distribution: Distribution,
        /// The number of draws.
        n: u32,
    }
}

/// The sum of weight * x^exponent, by rising exponent.
#[derive(PartialEq)]
struct Series {
    exponents: Vec<Integer>,
    weights: Vec<Integer>,
}

/// Each distribution with its masses scaled to integers, and with one scale for the outcomes of all.
fn generating(laws: &[&Distribution], budget: &Budget) -> Result<Vec<Series>, Stop> {
    let outcomes: Vec<Rational> = laws.iter().flat_map(|law| law.outcomes.iter().cloned()).collect();
    let (mut scaled, mut all) = (cleared(&outcomes, budget)?.0.into_iter(), Vec::new());
    for law in laws {
        let exponents = scaled.by_ref().take(law.outcomes.len()).collect();
        all.push(Series { exponents, weights: cleared(&law.masses, budget)?.0 });
    }
    Ok(all)
}

impl Series {
    /// An exponent may be too large for a polynomial, so each 24 bits of its rise get a variable of their own.
    fn polynomial(&self, budget: &Budget) -> Result<Polynomial, Stop> {
        let mut terms = Vec::new();
        for (exponent, weight) in self.exponents.iter().zip(&self.weights) {
            budget.number(exponent.bits())?;
            let bytes = (exponent - &self.exponents[0]).magnitude().to_bytes_le();
            let digit = |bytes: &[u8]| bytes.iter().rev().fold(0, |high, byte| high << 8 | u32::from(*byte));
            terms.push((Monomial::new((0..).zip(bytes.chunks(3).map(digit))), weight.clone().into()));
        }
        Polynomial::new(Names::default(), terms, budget)
    }

    /// Without the terms that cancel.
    fn times(&self, other: &Series, budget: &Budget) -> Result<Series, Stop> {
        let (whole, mut terms) = (self.polynomial(budget)?.times(&other.polynomial(budget)?, budget)?, Vec::new());
        for (monomial, weight) in whole.terms().iter().rev() {
            let mut exponent = &self.exponents[0] + &other.exponents[0];
            for &(place, digit) in monomial.powers() {
                budget.work(200 + place as usize)?;
                exponent += Integer::from(digit) << (24 * place);
            }
            terms.push((exponent, weight.numerator()));
        }
        terms.arrange();
        let mut merged = Series { exponents: Vec::new(), weights: Vec::new() };
        for alike in terms.chunk_by(|left, right| left.0 == right.0) {
            let weight: Integer = alike.iter().map(|term| term.1).sum();
            if weight != Integer::ZERO {
                merged.exponents.push(alike[0].0.clone());
                merged.weights.push(weight);
            }
        }
        Ok(merged)
    }

    /// `factor` * x * d/dx.
    fn derived(&self, factor: u32, budget: &Budget) -> Result<Series, Stop> {
        let mut weights = Vec::new();
        for (exponent, weight) in self.exponents.iter().zip(&self.weights) {
            weights.push(product(exponent, weight, budget)? * factor);
        }
        Ok(Series { exponents: self.exponents.clone(), weights })
    }
}

pub(super) fn convolution(input: &TwoDistributions, answer: &Only<Distribution>, (): &(), budget: &Budget) -> Checked {
    let all = generating(&[&input.left, &input.right, &answer.value], budget)?;
    let sums = all[0].times(&all[1], budget)?;
    require(sums.exponents == all[2].exponents, "the outcomes are not the sums")?;
    require_proportional(&answer.value.masses, &sums.weights, budget)
}

/// f * g' = n * f' * g says that g / f^n is constant, and the masses of both g and f^n add up to 1.
pub(super) fn convolution_power(input: &Copies, answer: &Only<Distribution>, (): &(), budget: &Budget) -> Checked {
    let all = generating(&[&input.distribution, &answer.value], budget)?;
    let (f, g) = (&all[0], &all[1]);
    let is_power = f.times(&g.derived(1, budget)?, budget)? == f.derived(input.n, budget)?.times(g, budget)?;
    require(is_power, "the generating function is not the power")
}
