//! Schoolbook arithmetic on lists of residues, from the constant up and with no leading zero.

use jacobian_values::{Budget, Integer, Polynomial, Stop};
use num_integer::Integer as _;
use num_traits::ToPrimitive;

use crate::word::Prime;
use crate::{Checked, Refusal};

/// The integers modulo something. The default residue is zero, and each residue has one form.
pub trait Residues {
    type Residue: Clone + Default + PartialEq;

    fn modulus(&self) -> Integer;

    /// The budget's units for a product.
    fn cost(&self) -> usize;

    fn of(&self, number: &Integer) -> Self::Residue;

    fn negative(&self, residue: &Self::Residue) -> Self::Residue;

    fn times(&self, left: &Self::Residue, right: &Self::Residue) -> Self::Residue;

    fn inverse(&self, residue: &Self::Residue) -> Option<Self::Residue>;

    /// `target += factor * source`, as far as both go.
    fn add_multiple(&self, target: &mut [Self::Residue], factor: &Self::Residue, source: &[Self::Residue]);
}

impl Residues for Prime {
    type Residue = u64;

    fn modulus(&self) -> Integer {
        self.get().into()
    }

    fn cost(&self) -> usize {
        2
    }

    fn of(&self, number: &Integer) -> u64 {
        self.residue(number)
    }

    fn negative(&self, residue: &u64) -> u64 {
        self.minus(0, *residue)
    }

    fn times(&self, left: &u64, right: &u64) -> u64 {
        Prime::times(*self, *left, *right)
    }

    fn inverse(&self, residue: &u64) -> Option<u64> {
        Prime::inverse(*self, *residue)
    }

    fn add_multiple(&self, target: &mut [u64], factor: &u64, source: &[u64]) {
        Prime::add_multiple(*self, target, *factor, source);
    }
}

/// Any modulus above 1.
pub struct Wide<'a>(pub &'a Integer);

impl Residues for Wide<'_> {
    type Residue = Integer;

    fn modulus(&self) -> Integer {
        self.0.clone()
    }

    fn cost(&self) -> usize {
        let words = self.0.bits() as usize / 64;
        150 + 3 * words * words.min(256)
    }

    fn of(&self, number: &Integer) -> Integer {
        number.mod_floor(self.0)
    }

    fn negative(&self, residue: &Integer) -> Integer {
        self.of(&-residue)
    }

    fn times(&self, left: &Integer, right: &Integer) -> Integer {
        left * right % self.0
    }

    fn inverse(&self, residue: &Integer) -> Option<Integer> {
        residue.modinv(self.0)
    }

    fn add_multiple(&self, target: &mut [Integer], factor: &Integer, source: &[Integer]) {
        target.iter_mut().zip(source).for_each(|(target, source)| *target = (factor * source + &*target) % self.0);
    }
}

pub fn word_prime(number: &Integer) -> Option<Prime> {
    number.to_u64().and_then(Prime::new)
}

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

fn trimmed<R: Default + PartialEq>(mut list: Vec<R>) -> Vec<R> {
    while list.pop_if(|lead| *lead == R::default()).is_some() {}
    list
}

type List<F> = Vec<<F as Residues>::Residue>;

pub struct Dense<'a, F> {
    pub residues: F,
    pub budget: &'a Budget,
}

impl<F: Residues> Dense<'_, F> {
    pub fn read(&self, coefficients: &[Integer]) -> Checked<List<F>> {
        let residue = |number: &Integer| {
            self.budget.work(self.residues.cost().saturating_add(number.bits() as usize / 8))?;
            Ok(self.residues.of(number))
        };
        coefficients.iter().map(residue).collect::<Checked<_>>().map(trimmed)
    }

    fn one(&self) -> F::Residue {
        self.residues.of(&1.into())
    }

    fn add_multiple(&self, target: &mut [F::Residue], factor: &F::Residue, source: &[F::Residue]) -> Checked {
        self.budget.work(10)?;
        if *factor != F::Residue::default() {
            for (target, source) in target.chunks_mut(256).zip(source.chunks(256)) {
                self.budget.work(source.len().saturating_mul(self.residues.cost()))?;
                self.residues.add_multiple(target, factor, source);
            }
        }
        Ok(())
    }

    pub fn product(&self, left: &[F::Residue], right: &[F::Residue]) -> Checked<List<F>> {
        let mut sums = vec![F::Residue::default(); left.len() + right.len()];
        for (shift, factor) in left.iter().enumerate() {
            self.add_multiple(&mut sums[shift..], factor, right)?;
        }
        Ok(trimmed(sums))
    }

    /// The quotient and the remainder.
    pub fn divide(&self, mut dividend: List<F>, divisor: &[F::Residue]) -> Checked<[List<F>; 2]> {
        self.budget.work(self.residues.cost().saturating_mul(100))?;
        let inverse = divisor.last().and_then(|lead| self.residues.inverse(lead));
        let inverse = inverse.ok_or_else(|| Refusal::wrong("a leading coefficient has no inverse"))?;
        let mut quotient = vec![F::Residue::default(); (dividend.len() + 1).saturating_sub(divisor.len())];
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
        Ok(F::Residue::default())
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
        let (x, mut frobenius) = (vec![F::Residue::default(), self.one()], vec![self.one()]);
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
            let mut next = vec![F::Residue::default(); degree];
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
