//! Schoolbook arithmetic on lists of residues, from the constant up and with no leading zero.

use jacobian_values::{Budget, Integer, Polynomial, Stop};
use num_traits::Zero;

use crate::modulo::Residues;
use crate::{Checked, Refusal};

/// The numerators over the least common denominator, of a polynomial in one variable whose exponents are all
/// multiples of `stride`. Then that denominator.
pub fn cleared(polynomial: &Polynomial, stride: u64, budget: &Budget) -> Result<(Vec<Integer>, Integer), Stop> {
    let length = polynomial.terms().first().map_or(0, |(lead, _)| lead.degree() / stride + 1);
    budget.allocate(length, 3 * size_of::<Integer>() as u64)?;
    let ((numerators, denominator), mut list) = (polynomial.cleared(budget)?, vec![Integer::ZERO; length as usize]);
    for ((monomial, _), numerator) in polynomial.terms().iter().zip(numerators) {
        list[(monomial.degree() / stride) as usize] = numerator;
    }
    Ok((list, denominator))
}

pub fn derivative(coefficients: &[Integer]) -> Vec<Integer> {
    coefficients.iter().enumerate().skip(1).map(|(exponent, coefficient)| coefficient * exponent).collect()
}

fn trimmed<R: Zero>(mut list: Vec<R>) -> Vec<R> {
    while list.pop_if(|lead| lead.is_zero()).is_some() {}
    list
}

type List<F> = Vec<<F as Residues>::Residue>;

pub struct Dense<'a, F> {
    pub residues: &'a F,
    pub budget: &'a Budget,
}

impl<F: Residues> Dense<'_, F> {
    pub fn read(&self, coefficients: &[Integer]) -> Checked<List<F>> {
        let residue = |number: &Integer| {
            self.budget.work(self.residues.cost().saturating_add(number.bits() as usize / 8))?;
            Ok(self.residues.residue(number))
        };
        coefficients.iter().map(residue).collect::<Checked<_>>().map(trimmed)
    }

    fn one(&self) -> F::Residue {
        self.residues.residue(&1.into())
    }

    fn add_multiple(&self, target: &mut [F::Residue], factor: &F::Residue, source: &[F::Residue]) -> Checked {
        self.budget.work(10)?;
        if !factor.is_zero() {
            for (target, source) in target.chunks_mut(256).zip(source.chunks(256)) {
                self.budget.work(source.len().saturating_mul(self.residues.cost()))?;
                self.residues.add_multiple(target, factor, source);
            }
        }
        Ok(())
    }

    pub fn product(&self, left: &[F::Residue], right: &[F::Residue]) -> Checked<List<F>> {
        let mut sums = vec![F::Residue::zero(); left.len() + right.len()];
        for (shift, factor) in left.iter().enumerate() {
            self.add_multiple(&mut sums[shift..], factor, right)?;
        }
        Ok(trimmed(sums))
    }

    /// The quotient and the remainder.
    pub fn divide(&self, mut dividend: List<F>, divisor: &[F::Residue]) -> Checked<[List<F>; 2]> {
        let inverse = divisor.last().map_or(Ok(None), |lead| self.residues.inverse(lead, self.budget))?;
        let inverse = inverse.ok_or_else(|| Refusal::wrong("a leading coefficient has no inverse"))?;
        let mut quotient = vec![F::Residue::zero(); (dividend.len() + 1).saturating_sub(divisor.len())];
        for (shift, term) in quotient.iter_mut().enumerate().rev() {
            *term = self.residues.times(&dividend[shift + divisor.len() - 1], &inverse);
            self.add_multiple(&mut dividend[shift..], &self.residues.negative(term), divisor)?;
        }
        Ok([quotient, trimmed(dividend)])
    }

    /// Modulo a prime.
    pub fn are_coprime(&self, mut left: List<F>, mut right: List<F>) -> Checked<bool> {
        while !right.is_empty() {
            let [_, remainder] = self.divide(left, &right)?;
            (left, right) = (right, remainder);
        }
        Ok(left.len() == 1)
    }

    /// Modulo a prime, and 0 if either is zero. For degrees m and n and a remainder r of degree k,
    /// res(a, b) = (-1)^(mn) lead(b)^(m - k) res(b, r), and res(a, c) = c^m for a constant c.
    pub fn resultant(&self, mut left: List<F>, mut right: List<F>) -> Checked<F::Residue> {
        let mut value = self.one();
        while let (Some(m), Some(n)) = (left.len().checked_sub(1), right.len().checked_sub(1)) {
            let [_, remainder] = self.divide(left, &right)?;
            for _ in remainder.len().saturating_sub(1)..m {
                self.budget.work(self.residues.cost())?;
                value = self.residues.times(&value, &right[n]);
            }
            if n == 0 {
                return Ok(value);
            } else if m % 2 == 1 && n % 2 == 1 {
                value = self.residues.negative(&value);
            }
            (left, right) = (right, remainder);
        }
        Ok(F::Residue::zero())
    }

    /// Modulo a prime p, by Rabin's test. x^(p^k) - x is the product of the irreducibles whose degrees divide k. So a
    /// polynomial of degree n that divides it for k = n, and is prime to it for each other divisor k of n, is one.
    pub fn is_irreducible(&self, whole: &[F::Residue]) -> Checked<bool> {
        let (degree, prime) = (whole.len().saturating_sub(1), self.residues.modulus());
        if degree < 2 {
            return Ok(degree == 1);
        }
        let times =
            |left: &List<F>, right: &List<F>| self.divide(self.product(left, right)?, whole).map(|[_, rest]| rest);
        let (x, mut frobenius) = (vec![F::Residue::zero(), self.one()], vec![self.one()]);
        for bit in (0..prime.bits()).rev() {
            frobenius = times(&frobenius, &frobenius)?;
            if prime.bit(bit) {
                frobenius = times(&x, &frobenius)?;
            }
        }
        // The pth power is linear, and takes x^i to row i.
        self.budget.allocate((degree as u64).pow(2), size_of::<F::Residue>() as u64)?;
        let mut rows = vec![vec![self.one()]];
        for i in 1..degree {
            rows.push(times(&frobenius, &rows[i - 1])?);
        }
        let mut power = x.clone();
        for k in 1..=degree {
            let mut next = vec![F::Residue::zero(); degree];
            power.iter().zip(&rows).try_for_each(|(factor, row)| self.add_multiple(&mut next, factor, row))?;
            power = next.clone();
            self.add_multiple(&mut next, &self.residues.negative(&self.one()), &x)?;
            if k < degree && degree % k == 0 && !self.are_coprime(whole.to_vec(), trimmed(next))? {
                return Ok(false);
            }
        }
        Ok(trimmed(power) == x)
    }
}
