//! Polynomials as lists of integers, from the constant up and with no leading zero.

use dashu_int::ops::Gcd;
use dashu_int::{IBig, Sign};
use jacobian_values::{Budget, Monomial, Names, Polynomial, Rational, Stop};

use crate::integer::big::{self, bits, to_rational};
use crate::integer::lists::{cleared, content, divide_all};

pub type Dense = Vec<IBig>;

/// A fraction times a list.
pub struct Scaled {
    pub numerator: IBig,
    pub denominator: IBig,
    pub primitive: Dense,
}

impl Scaled {
    pub fn whole(primitive: Dense) -> Self {
        Scaled { numerator: IBig::ONE, denominator: IBig::ONE, primitive }
    }

    pub fn monic(primitive: Dense) -> Self {
        Scaled { numerator: IBig::ONE, denominator: primitive.last().cloned().unwrap_or(IBig::ONE), primitive }
    }

    pub fn degree(&self) -> Option<u32> {
        self.primitive.len().checked_sub(1).map(|degree| degree as u32)
    }

    pub fn unit(&self, budget: &Budget) -> Result<Rational, Stop> {
        to_rational(&self.numerator, &self.denominator, budget)
    }
}

/// The variable of some polynomials, and the power of it that one place in a list stands for.
pub struct Layout {
    names: Names,
    stride: u32,
}

impl Layout {
    pub fn of(polynomials: &[&Polynomial]) -> Self {
        let name = polynomials.iter().find_map(|polynomial| {
            let (variable, _) = polynomial.terms().first()?.0.powers().first()?;
            Some(polynomial.names()[*variable as usize].clone())
        });
        Layout { names: name.into_iter().collect(), stride: 1 }
    }

    /// With the largest stride that all their exponents allow.
    pub fn deflating(polynomials: &[&Polynomial]) -> Self {
        let terms = polynomials.iter().flat_map(|polynomial| polynomial.terms().iter().rev());
        let exponents = terms.map(|(monomial, _)| monomial.degree() as u32).filter(|exponent| *exponent > 0);
        let stride = exponents.reduce(|stride, exponent| if stride == 1 { 1 } else { stride.gcd(exponent) });
        Layout { stride: stride.unwrap_or(1), ..Layout::of(polynomials) }
    }

    /// The list has no common factor and a positive lead.
    pub fn read(&self, polynomial: &Polynomial, budget: &Budget) -> Result<Scaled, Stop> {
        let place = |monomial: &Monomial| monomial.degree() / u64::from(self.stride);
        let length = polynomial.terms().first().map_or(0, |(lead, _)| place(lead) + 1);
        // Residues, copies and quotients follow.
        budget.allocate(length, 8 * size_of::<IBig>() as u64)?;
        let (numerators, denominator) = cleared(polynomial.terms().iter().map(|(_, value)| value), budget)?;
        let mut primitive = vec![IBig::ZERO; length as usize];
        for ((monomial, _), numerator) in polynomial.terms().iter().zip(numerators) {
            primitive[place(monomial) as usize] = numerator;
        }
        Ok(Scaled { numerator: remove_content(&mut primitive, budget)?, denominator, primitive })
    }

    pub fn write(
        &self,
        Scaled { numerator, denominator, primitive }: &Scaled,
        budget: &Budget,
    ) -> Result<Polynomial, Stop> {
        let nonzero = primitive.iter().enumerate().rev().filter(|(_, coefficient)| !coefficient.is_zero());
        let term = |(place, coefficient): (usize, &IBig)| {
            let value = to_rational(&big::product(coefficient, numerator, budget)?, denominator, budget)?;
            Ok((Monomial::new([(0, place as u32 * self.stride)]), value))
        };
        Polynomial::new(self.names.clone(), nonzero.map(term).collect::<Result<_, _>>()?, budget)
    }
}

/// Divides by the gcd of the coefficients, signed as the lead is, and returns it.
pub fn remove_content(coefficients: &mut [IBig], budget: &Budget) -> Result<IBig, Stop> {
    let content = content(coefficients.iter().rev(), budget)? * coefficients.last().map_or(Sign::Positive, IBig::sign);
    divide_all(coefficients, &content, budget)?;
    Ok(content)
}

pub fn derivative(polynomial: &[IBig]) -> Dense {
    polynomial.iter().enumerate().skip(1).map(|(exponent, coefficient)| coefficient * exponent).collect()
}

/// The bits of the largest coefficient.
pub fn height(polynomial: &[IBig]) -> u64 {
    polynomial.iter().map(bits).max().unwrap_or(0)
}
