//! Division with remainder, by the inverse of the divisor as a power series.

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Stop};

use super::{Coefficients, Poly, product, product_part, trimmed};

/// Quotients up to this long are found term by term.
const SHORT: usize = 8;

/// The quotient and the remainder. The divisor is not zero.
pub fn divide<F: Coefficients>(
    field: &F,
    mut dividend: Poly<F>,
    divisor: &[F::Residue],
    budget: &Budget,
) -> Result<[Poly<F>; 2], Stop> {
    let length = (dividend.len() + 1).saturating_sub(divisor.len());
    if length > SHORT {
        let step = length.div_ceil(2).min(divisor.len().max(64));
        return Divisor::with_step(field, divisor.to_vec(), step, budget)?.divide(dividend, budget);
    }
    budget.work(length * divisor.len() * field.cost())?;
    let (lead, lower) = divisor.split_last().expect("not zero");
    let (inverse, one) = (field.inverse(lead), field.one());
    let mut quotient = vec![F::Residue::default(); length];
    for shift in (0..length).rev() {
        quotient[shift] = field.times(&dividend.pop().unwrap_or_default(), &inverse);
        field.mix(&mut dividend[shift..], &one, [(&field.negative(&quotient[shift]), lower)]);
    }
    Ok([quotient, trimmed(dividend)])
}

/// A polynomial that is ready to divide by, again and again.
pub struct Divisor<'a, F: Coefficients> {
    pub field: &'a F,
    pub polynomial: Poly<F>,
    /// The quotient of a power of x by it. Its length is how many terms of a quotient one step finds.
    reciprocal: Poly<F>,
}

impl<'a, F: Coefficients> Divisor<'a, F> {
    /// For products of remainders.
    pub fn new(field: &'a F, polynomial: Poly<F>, budget: &Budget) -> Result<Self, Stop> {
        let step = polynomial.len();
        Divisor::with_step(field, polynomial, step, budget)
    }

    pub fn with_step(field: &'a F, polynomial: Poly<F>, step: usize, budget: &Budget) -> Result<Self, Stop> {
        let reversed: Poly<F> = polynomial.iter().rev().take(step).cloned().collect();
        let mut series = vec![field.inverse(&reversed[0])];
        while series.len() < step.min(SHORT) {
            let sum = field.dot(reversed[1..].iter().zip(series.iter().rev()));
            series.push(field.negative(&field.times(&sum, &series[0])));
        }
        while series.len() < step {
            let (known, wanted) = (series.len(), step.min(2 * series.len()));
            let error = product_part(field, &series, &reversed[..wanted.min(reversed.len())], known..wanted, budget)?;
            let more = product_part(field, &series, &error, 0..wanted - known, budget)?;
            series.extend(more.iter().map(|term| field.negative(term)));
        }
        series.reverse();
        Ok(Divisor { field, polynomial, reciprocal: series })
    }

    pub fn degree(&self) -> usize {
        self.polynomial.len() - 1
    }

    /// The quotient and the remainder.
    pub fn divide(&self, mut dividend: Poly<F>, budget: &Budget) -> Result<[Poly<F>; 2], Stop> {
        let mut quotient = vec![F::Residue::default(); dividend.len().saturating_sub(self.degree())];
        while dividend.len() > self.degree() {
            let part = self.step(&mut dividend, budget)?;
            quotient[dividend.len() - self.degree()..][..part.len()].clone_from_slice(&part);
        }
        Ok([quotient, trimmed(dividend)])
    }

    pub fn remainder(&self, mut dividend: Poly<F>, budget: &Budget) -> Result<Poly<F>, Stop> {
        while dividend.len() > self.degree() {
            self.step(&mut dividend, budget)?;
        }
        Ok(trimmed(dividend))
    }

    /// Clears the leading terms of the dividend, and returns their part of the quotient.
    fn step(&self, dividend: &mut Poly<F>, budget: &Budget) -> Result<Poly<F>, Stop> {
        let (field, degree) = (self.field, self.degree());
        let count = self.reciprocal.len().min(dividend.len() - degree);
        let (rest, reciprocal) = (dividend.len() - count, &self.reciprocal[self.reciprocal.len() - count..]);
        let part = product_part(field, &dividend[rest..], reciprocal, count - 1..2 * count - 1, budget)?;
        dividend.truncate(rest);
        let multiple = product_part(field, &part, &self.polynomial[..degree], 0..degree, budget)?;
        field.subtract(&mut dividend[rest - degree..], &multiple);
        Ok(part)
    }

    pub fn times(&self, left: &[F::Residue], right: &[F::Residue], budget: &Budget) -> Result<Poly<F>, Stop> {
        self.remainder(product(self.field, left, right, budget)?, budget)
    }

    /// For a positive exponent.
    pub fn power(&self, base: &[F::Residue], exponent: &IBig, budget: &Budget) -> Result<Poly<F>, Stop> {
        let mut power = self.remainder(base.to_vec(), budget)?;
        for bit in (0..exponent.bit_len() - 1).rev() {
            power = self.times(&power, &power, budget)?;
            if exponent.bit(bit) {
                power = self.times(&power, base, budget)?;
            }
        }
        Ok(power)
    }
}
