//! Sums of independent draws, by the fast products and powers of polynomials.

use dashu_int::IBig;
use jacobian_values::probability::Distribution;
use jacobian_values::{Arrange, Budget, Monomial, Rational, Stop};

use super::normalised;
use crate::integer::big::{bits, product, to_rational};
use crate::integer::euclid::gcd;
use crate::integer::lists::cleared;
use crate::polynomial::sparse::Sparse;

/// Each distribution's outcomes are its least one plus multiples of `step`, all over `denominator`. A multiple is
/// written in digits of `digit_bits`, each the exponent of its own variable, so that exponents stay small.
struct Lattice {
    least_sum: IBig,
    step: IBig,
    denominator: IBig,
    digit_bits: usize,
    generating: Vec<Sparse>,
}

impl Lattice {
    /// For a sum of this many draws in all.
    fn new(laws: &[&Distribution], draws: u32, budget: &Budget) -> Result<Self, Stop> {
        let outcomes: Vec<_> = laws.iter().flat_map(|law| law.outcomes.iter().cloned()).collect();
        let (mut rises, denominator) = cleared(&outcomes, budget)?;
        let (mut least_sum, mut step, mut start) = (IBig::ZERO, IBig::ZERO, 0);
        for law in laws {
            let least = rises[start].clone();
            for rise in &mut rises[start..][..law.outcomes.len()] {
                *rise -= &least;
                if !step.is_one() {
                    step = gcd(&step, rise, budget)?;
                }
            }
            (least_sum, start) = (least_sum + least, start + law.outcomes.len());
        }
        let (step, digit_bits) = (step.max(IBig::ONE), draws.leading_zeros().clamp(1, 30) as usize);
        let (mut rises, mut generating) = (rises.into_iter(), Vec::new());
        for law in laws {
            let mut terms = Vec::new();
            for (weight, rise) in cleared(&law.masses, budget)?.0.into_iter().zip(&mut rises) {
                let (mut rest, mut digits) = (rise / &step, Vec::new());
                while !rest.is_zero() {
                    budget.work(100 + bits(&rest) as usize / 64)?;
                    digits.push(&rest & ((1u32 << digit_bits) - 1));
                    rest >>= digit_bits;
                }
                terms.push((Monomial::new((0..).zip(digits)), weight));
            }
            terms.arrange_by(|left, right| right.0.cmp(&left.0));
            generating.push(Sparse { terms, denominator: IBig::ONE });
        }
        Ok(Lattice { least_sum, step, denominator, digit_bits, generating })
    }

    fn weights(&self, generating: Sparse, least: &IBig, budget: &Budget) -> Result<Vec<(Rational, IBig)>, Stop> {
        let mut weights = Vec::with_capacity(generating.terms.len());
        for (monomial, weight) in generating.terms.into_iter().rev() {
            let mut multiple = IBig::ZERO;
            for &(place, digit) in monomial.powers() {
                budget.work(50 + place as usize)?;
                multiple += IBig::from(digit) << (place as usize * self.digit_bits);
            }
            let outcome = least + product(&multiple, &self.step, budget)?;
            weights.push((to_rational(&outcome, &self.denominator, budget)?, weight));
        }
        Ok(weights)
    }
}

pub fn convolution(left: &Distribution, right: &Distribution, budget: &Budget) -> Result<Distribution, Stop> {
    let lattice = Lattice::new(&[left, right], 2, budget)?;
    let sums = lattice.generating[0].times(&lattice.generating[1], budget)?;
    normalised(lattice.weights(sums, &lattice.least_sum, budget)?, None, budget)
}

pub fn convolution_power(law: &Distribution, n: u32, budget: &Budget) -> Result<Distribution, Stop> {
    let lattice = Lattice::new(&[law], n, budget)?;
    let base = lattice.generating[0].terms.iter().map(|(_, weight)| weight).sum();
    let sums = lattice.generating[0].power(n, budget)?;
    normalised(lattice.weights(sums, &(&lattice.least_sum * n), budget)?, Some((&base, n)), budget)
}
