//! What polynomial arithmetic asks of a prime field, and the fields that have no vector form.

use std::ops::Range;

use dashu_int::IBig;
use dashu_int::ops::{ExtendedGcd, RemEuclid};
use jacobian_values::{Budget, Stop};

pub trait Coefficients {
    /// The default is zero. Other residues may have more than one form.
    type Residue: Clone + Default + PartialEq;

    /// From this length on, a product is faster as one of integers.
    const SCHOOLBOOK_LIMIT: usize;

    fn prime(&self) -> IBig;

    /// The budget's units for one product of residues.
    fn cost(&self) -> usize;

    fn one(&self) -> Self::Residue;

    fn reduce(&self, number: &IBig) -> Self::Residue;

    /// From 0 up to the prime.
    fn lift(&self, residue: &Self::Residue) -> IBig;

    fn minus(&self, left: &Self::Residue, right: &Self::Residue) -> Self::Residue;

    /// The sum of the products.
    fn dot<'a>(&self, pairs: impl IntoIterator<Item = (&'a Self::Residue, &'a Self::Residue)>) -> Self::Residue
    where
        Self::Residue: 'a;

    fn times(&self, left: &Self::Residue, right: &Self::Residue) -> Self::Residue {
        self.dot([(left, right)])
    }

    fn negative(&self, residue: &Self::Residue) -> Self::Residue {
        self.minus(&Default::default(), residue)
    }

    /// Of a nonzero residue.
    fn inverse(&self, residue: &Self::Residue) -> Self::Residue {
        self.reduce(&self.lift(residue).gcd_ext(self.prime()).1)
    }

    fn power(&self, base: &Self::Residue, exponent: usize) -> Self::Residue {
        (0..usize::BITS - exponent.leading_zeros()).rev().fold(self.one(), |power, bit| {
            let square = self.times(&power, &power);
            if exponent >> bit & 1 == 1 { self.times(&square, base) } else { square }
        })
    }

    fn subtract(&self, target: &mut [Self::Residue], source: &[Self::Residue]) {
        target.iter_mut().zip(source).for_each(|(target, source)| *target = self.minus(target, source));
    }

    /// Scales the target and adds up to two weighted rows, each at least as long.
    fn mix<const N: usize>(
        &self,
        target: &mut [Self::Residue],
        scale: &Self::Residue,
        rows: [(&Self::Residue, &[Self::Residue]); N],
    ) {
        for (at, target) in target.iter_mut().enumerate() {
            *target = self.dot(rows.iter().map(|(weight, row)| (*weight, &row[at])).chain([(scale, &*target)]));
        }
    }

    /// The weighted sum of the first rows of a table.
    fn combine(&self, weights: &[Self::Residue], table: &[Self::Residue], width: usize) -> Vec<Self::Residue> {
        (0..width).map(|column| self.dot(weights.iter().zip(table[column..].iter().step_by(width)))).collect()
    }

    /// The coefficients of the product at these exponents, by the schoolbook.
    fn convolve(
        &self,
        short: &[Self::Residue],
        long: &[Self::Residue],
        exponents: Range<usize>,
        budget: &Budget,
    ) -> Result<Vec<Self::Residue>, Stop> {
        let mut sums = Vec::with_capacity(exponents.len());
        for exponent in exponents {
            budget.work(short.len() * self.cost())?;
            let first = (exponent + 1).saturating_sub(long.len());
            let pairs = short[first.min(short.len())..].iter().zip(long[..exponent + 1 - first].iter().rev());
            sums.push(self.dot(pairs));
        }
        Ok(sums)
    }
}

/// An odd prime below 2^64. Residues are in Montgomery's form: times 2^64.
pub struct Word {
    prime: u64,
    /// Of the prime, modulo 2^64.
    inverse: u64,
    /// 2^128 modulo the prime.
    square: u64,
}

impl Word {
    pub fn new(prime: u64) -> Self {
        assert!(prime % 2 == 1, "Montgomery's form needs an odd modulus");
        let inverse = (0..5).fold(prime, |x, _| x.wrapping_mul(2u64.wrapping_sub(prime.wrapping_mul(x))));
        Word { prime, inverse, square: ((u128::MAX % u128::from(prime) + 1) % u128::from(prime)) as u64 }
    }
}

impl Coefficients for Word {
    type Residue = u64;

    const SCHOOLBOOK_LIMIT: usize = 2000;

    fn prime(&self) -> IBig {
        self.prime.into()
    }

    fn cost(&self) -> usize {
        1
    }

    fn one(&self) -> u64 {
        self.times(&1, &self.square)
    }

    fn reduce(&self, number: &IBig) -> u64 {
        let remainder = u64::try_from(number.rem_euclid(self.prime())).expect("below the prime");
        self.times(&remainder, &self.square)
    }

    fn lift(&self, residue: &u64) -> IBig {
        self.times(residue, &1).into()
    }

    #[inline]
    fn minus(&self, left: &u64, right: &u64) -> u64 {
        let (difference, borrowed) = left.overflowing_sub(*right);
        difference.wrapping_add(std::hint::select_unpredictable(borrowed, self.prime, 0))
    }

    #[inline]
    fn dot<'a>(&self, pairs: impl IntoIterator<Item = (&'a u64, &'a u64)>) -> u64 {
        let (sum, carries) = pairs.into_iter().fold((0u128, 0u64), |(sum, carries), (left, right)| {
            let (sum, carried) = sum.overflowing_add(u128::from(*left) * u128::from(*right));
            (sum, carries + u64::from(carried))
        });
        let mut high = (sum >> 64) as u64;
        if carries > 0 || high >= self.prime {
            high = ((u128::from(carries) << 64 | u128::from(high)) % u128::from(self.prime)) as u64;
        }
        let multiple = u128::from((sum as u64).wrapping_mul(self.inverse)) * u128::from(self.prime);
        self.minus(&high, &((multiple >> 64) as u64))
    }
}

/// A prime of any size.
pub struct Large(pub IBig);

impl Coefficients for Large {
    type Residue = IBig;

    const SCHOOLBOOK_LIMIT: usize = 12;

    fn prime(&self) -> IBig {
        self.0.clone()
    }

    fn cost(&self) -> usize {
        50 + 2 * self.0.as_sign_words().1.len().pow(2)
    }

    fn one(&self) -> IBig {
        IBig::ONE
    }

    fn reduce(&self, number: &IBig) -> IBig {
        number.rem_euclid(&self.0).into()
    }

    fn lift(&self, residue: &IBig) -> IBig {
        residue.clone()
    }

    fn minus(&self, left: &IBig, right: &IBig) -> IBig {
        if left < right { left - right + &self.0 } else { left - right }
    }

    fn dot<'a>(&self, pairs: impl IntoIterator<Item = (&'a IBig, &'a IBig)>) -> IBig {
        pairs.into_iter().fold(IBig::ZERO, |sum, (left, right)| sum + left * right) % &self.0
    }
}
