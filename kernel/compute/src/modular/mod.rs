//! Arithmetic modulo primes that fit in a word.

mod fraction;
pub mod polynomial;
mod remainders;
pub mod vector;

use dashu_int::IBig;
pub use fraction::smallest_fraction;
pub use remainders::Remainders;

/// A prime below 2^62. Residues are `u64`s below it.
#[derive(Clone, Copy, Debug)]
pub struct Field(pub u64);

impl Field {
    /// The primes below 2^62, from the largest down.
    pub fn descending() -> impl Iterator<Item = Field> {
        const LARGEST: u64 = (1 << 62) - 57;
        let rest = (3..LARGEST - 1).rev().step_by(2).map(Field).filter(|field| field.is_prime());
        [Field(LARGEST)].into_iter().chain(rest)
    }

    /// The primes from 41 up to `limit`, which is at most 2^62, from the largest down.
    pub fn below(limit: u64) -> impl Iterator<Item = Field> {
        (20..limit / 2).rev().map(|half| Field(2 * half + 1)).filter(|field| field.is_prime())
    }

    /// For an odd number above 37. The first twelve primes decide a word, and the first four decide 31 bits.
    fn is_prime(self) -> bool {
        const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
        let twos = (self.0 - 1).trailing_zeros();
        let passes = |base: &u64| {
            let start = self.power(*base, (self.0 - 1) >> twos);
            let squares = std::iter::successors(Some(start), |x| Some(self.times(*x, *x)));
            start == 1 || squares.take(twos as usize).any(|x| x == self.0 - 1)
        };
        let needed = if self.0 < 1 << 31 { 4 } else { 12 };
        BASES.iter().all(|base| !self.0.is_multiple_of(*base)) && BASES[..needed].iter().all(passes)
    }

    pub fn reduce(self, number: &IBig) -> u64 {
        let remainder = i64::try_from(number).unwrap_or_else(|_| number % self.0 as i64);
        remainder.rem_euclid(self.0 as i64) as u64
    }

    #[inline]
    pub fn plus(self, left: u64, right: u64) -> u64 {
        let sum = left + right;
        sum.min(sum.wrapping_sub(self.0))
    }

    #[inline]
    pub fn minus(self, left: u64, right: u64) -> u64 {
        let difference = left.wrapping_sub(right);
        difference.min(difference.wrapping_add(self.0))
    }

    #[inline]
    pub fn times(self, left: u64, right: u64) -> u64 {
        (u128::from(left) * u128::from(right) % u128::from(self.0)) as u64
    }

    pub fn power(self, mut base: u64, mut exponent: u64) -> u64 {
        let mut result = 1;
        while exponent > 0 {
            if exponent & 1 == 1 {
                result = self.times(result, base);
            }
            (base, exponent) = (self.times(base, base), exponent >> 1);
        }
        result
    }

    /// Of a nonzero residue.
    pub fn inverse(self, residue: u64) -> u64 {
        let (mut remainders, mut multipliers) = ((self.0, residue), (0i64, 1i64));
        while remainders.1 != 0 {
            let quotient = remainders.0 / remainders.1;
            remainders = (remainders.1, remainders.0 - quotient * remainders.1);
            multipliers = (multipliers.1, multipliers.0 - quotient as i64 * multipliers.1);
        }
        multipliers.0.rem_euclid(self.0 as i64) as u64
    }

    /// `target -= factor * source`, with Shoup's precomputed quotient in place of a division for each item.
    pub fn subtract_multiple(self, target: &mut [u64], factor: u64, source: &[u64]) {
        let ratio = (u128::from(factor) << 64) / u128::from(self.0);
        for (target, &source) in target.iter_mut().zip(source) {
            let quotient = ((u128::from(ratio as u64) * u128::from(source)) >> 64) as u64;
            let product = factor.wrapping_mul(source).wrapping_sub(quotient.wrapping_mul(self.0));
            *target = self.minus(*target, product.min(product.wrapping_sub(self.0)));
        }
    }
}
