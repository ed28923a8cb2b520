//! Polynomials over Q or modulo a proved prime. A residue is written as the least nonnegative integer.

use jacobian_values::{Budget, Integer, Modulus, Polynomial, Rational, fields};
use num_integer::Integer as _;

use crate::prime::{PrimeCertificate, require_prime_modulus};
use crate::{Checked, Refusal, require};

fields! {
    /// The whole certificate, where the rest is recomputed.
    pub struct PrimeModulus { prime: PrimeCertificate }
}

/// Reduction respects sums and products, so each operation is done over Q and then reduced.
#[derive(Clone, Copy)]
pub struct Ring<'a> {
    pub modulus: Option<&'a Integer>,
    pub budget: &'a Budget,
}

impl<'a> Ring<'a> {
    pub fn new(modulus: &'a Option<Modulus>, prime: &PrimeCertificate, budget: &'a Budget) -> Checked<Self> {
        require_prime_modulus(modulus, prime, budget)?;
        Ok(Ring { modulus: modulus.as_ref().map(Modulus::get), budget })
    }

    pub fn integer(&self, number: Integer) -> Checked<Integer> {
        let Some(modulus) = self.modulus else { return Ok(number) };
        self.budget.number(number.bits())?;
        Ok(number.mod_floor(modulus))
    }

    pub fn number(&self, number: &Rational) -> Checked<Rational> {
        let Some(modulus) = self.modulus else { return Ok(number.clone()) };
        let mut numerator = self.integer(number.numerator().clone())?;
        if !number.is_integer() {
            self.budget.work(200 * modulus.bits() as usize)?;
            let inverse = self.integer(number.denominator().clone())?.modinv(modulus);
            numerator *= inverse.ok_or_else(|| Refusal::wrong("a denominator is a multiple of the modulus"))?;
        }
        Ok(self.integer(numerator)?.into())
    }

    pub fn reduce(&self, polynomial: Polynomial) -> Checked<Polynomial> {
        if self.modulus.is_none() {
            return Ok(polynomial);
        }
        let terms = polynomial.terms().iter().map(|(monomial, value)| Ok((monomial.clone(), self.number(value)?)));
        Ok(Polynomial::new(polynomial.names().clone(), terms.collect::<Checked<_>>()?, self.budget)?)
    }

    pub fn reduce_all(&self, polynomials: &[Polynomial]) -> Checked<Vec<Polynomial>> {
        polynomials.iter().map(|polynomial| self.reduce(polynomial.clone())).collect()
    }

    /// An answer's degrees and leads can be read off only once it is reduced.
    pub fn require_reduced<'p>(&self, answers: impl IntoIterator<Item = &'p Polynomial>) -> Checked {
        for (_, coefficient) in answers.into_iter().filter(|_| self.modulus.is_some()).flat_map(Polynomial::terms) {
            require(self.number(coefficient)? == *coefficient, "a coefficient is not a least residue")?;
        }
        Ok(())
    }

    pub fn sum(&self, summands: Vec<Polynomial>) -> Checked<Polynomial> {
        self.reduce(Polynomial::sum(summands, self.budget)?)
    }

    pub fn times(&self, left: &Polynomial, right: &Polynomial) -> Checked<Polynomial> {
        self.reduce(left.times(right, self.budget)?)
    }

    /// The sum of the products of these pairs.
    pub fn combination<'p>(
        &self,
        pairs: impl IntoIterator<Item = (&'p Polynomial, &'p Polynomial)>,
    ) -> Checked<Polynomial> {
        self.sum(pairs.into_iter().map(|(left, right)| self.times(left, right)).collect::<Checked<_>>()?)
    }

    /// 0^0 is 1.
    pub fn power(&self, base: &Polynomial, exponent: u32) -> Checked<Polynomial> {
        if self.modulus.is_none() {
            return Ok(base.power(exponent, self.budget)?);
        }
        (0..u32::BITS - exponent.leading_zeros()).rev().try_fold(Polynomial::constant(1), |result, bit| {
            let square = self.times(&result, &result)?;
            if exponent >> bit & 1 == 1 { self.times(&square, base) } else { Ok(square) }
        })
    }

    pub fn derivative(&self, polynomial: &Polynomial, name: &str) -> Checked<Polynomial> {
        self.reduce(super::lemmas::derivative(polynomial, name, self.budget)?)
    }
}
