//! The operations modulo the caller's prime, each in the fastest arithmetic that holds it.

use std::ops::Deref;

use dashu_int::IBig;
use jacobian_values::{Budget, Error, Modulus, Stop};

use super::dense::{Dense, Scaled};
use crate::integer::big::to_big;
use crate::modular::polynomial::{self as modular, Coefficients, Large, Small, Word, lifted, monic, reduced};

pub struct Finite(Box<dyn Operations>);

impl Finite {
    pub fn new(modulus: &Modulus) -> Self {
        Finite(match modulus.word() {
            Some(prime @ ..Small::LIMIT) => Box::new(Small::new(prime)),
            Some(prime) => Box::new(Word::new(prime)),
            None => Box::new(Large(to_big(modulus.get()))),
        })
    }
}

impl Deref for Finite {
    type Target = dyn Operations;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// On coefficients from 0 up to the prime.
pub trait Operations {
    fn residues(&self, polynomial: Scaled, budget: &Budget) -> Result<Dense, Error>;

    fn gcd(&self, left: &[IBig], right: &[IBig], budget: &Budget) -> Result<Dense, Stop>;

    /// Zero if the divisor is.
    fn quotient(&self, dividend: &[IBig], divisor: &[IBig], budget: &Budget) -> Result<Dense, Stop>;

    fn resultant(&self, left: &[IBig], right: &[IBig], budget: &Budget) -> Result<IBig, Stop>;

    fn discriminant(&self, polynomial: &[IBig], budget: &Budget) -> Result<IBig, Stop>;

    /// Into irreducible factors if `fully`, else into square-free ones.
    fn split(&self, polynomial: &[IBig], fully: bool, budget: &Budget) -> Result<Vec<(Dense, u32)>, Stop>;
}

impl<F: Coefficients> Operations for F {
    fn residues(&self, polynomial: Scaled, budget: &Budget) -> Result<Dense, Error> {
        let denominator = self.reduce(&polynomial.denominator);
        if denominator == Default::default() {
            return Err(Error::new("division_by_zero", "a denominator is a multiple of the modulus", ""));
        }
        let mut residues = reduced(self, &polynomial.primitive, budget)?;
        self.mix(&mut residues, &self.times(&self.reduce(&polynomial.numerator), &self.inverse(&denominator)), []);
        Ok(lifted(self, &modular::trimmed(residues)))
    }

    fn gcd(&self, left: &[IBig], right: &[IBig], budget: &Budget) -> Result<Dense, Stop> {
        Ok(lifted(self, &modular::gcd(self, reduced(self, left, budget)?, reduced(self, right, budget)?, budget)?))
    }

    fn quotient(&self, dividend: &[IBig], divisor: &[IBig], budget: &Budget) -> Result<Dense, Stop> {
        if divisor.is_empty() {
            return Ok(Vec::new());
        }
        let divisor = reduced(self, divisor, budget)?;
        Ok(lifted(self, &modular::divide(self, reduced(self, dividend, budget)?, &divisor, budget)?[0]))
    }

    fn resultant(&self, left: &[IBig], right: &[IBig], budget: &Budget) -> Result<IBig, Stop> {
        Ok(self.lift(&modular::resultant(self, reduced(self, left, budget)?, reduced(self, right, budget)?, budget)?))
    }

    fn discriminant(&self, polynomial: &[IBig], budget: &Budget) -> Result<IBig, Stop> {
        let whole = reduced(self, polynomial, budget)?;
        let Some(degree @ 1..) = whole.len().checked_sub(1) else { return Ok(IBig::ZERO) };
        // The discriminant of a monic polynomial is the same whether or not its derivative loses degree.
        let (scale, whole) = (self.power(&whole[degree], 2 * degree - 2), monic(self, whole));
        let slope = modular::derivative(self, &whole);
        let value = self.times(&scale, &modular::resultant(self, whole, slope, budget)?);
        Ok(self.lift(&if degree % 4 < 2 { value } else { self.negative(&value) }))
    }

    fn split(&self, polynomial: &[IBig], fully: bool, budget: &Budget) -> Result<Vec<(Dense, u32)>, Stop> {
        let split = if fully { modular::factor } else { modular::square_free };
        let factors = split(self, monic(self, reduced(self, polynomial, budget)?), budget)?;
        Ok(factors.into_iter().map(|(factor, multiplicity)| (lifted(self, &factor), multiplicity)).collect())
    }
}
