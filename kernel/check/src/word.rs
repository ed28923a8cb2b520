//! Plain arithmetic modulo a prime that fits in a word.

use jacobian_values::{Integer, Rational};
use num_traits::Signed;

use crate::prime::is_prime_word;

/// A prime below 2^63. Residues are `u64`s below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prime(u64);

impl Prime {
    /// If the number is a prime below 2^63.
    pub fn new(number: u64) -> Option<Prime> {
        (number < 1 << 63 && is_prime_word(number)).then_some(Prime(number))
    }

    /// Distinct primes above 2^62, more than any budget can use.
    pub fn large() -> impl Iterator<Item = Prime> {
        ((1 << 62) + 1..1 << 63).step_by(2).filter_map(Prime::new)
    }

    pub fn get(self) -> u64 {
        self.0
    }

    pub fn residue(self, number: &Integer) -> u64 {
        let append = |high: u64, digit: u64| ((u128::from(high) << 64 | u128::from(digit)) % u128::from(self.0)) as u64;
        let magnitude = number.iter_u64_digits().rev().fold(0, append);
        if number.is_negative() { self.minus(0, magnitude) } else { magnitude }
    }

    /// Unless the prime divides the denominator.
    pub fn fraction(self, number: &Rational) -> Option<u64> {
        let above = self.residue(number.numerator());
        if number.is_integer() {
            return Some(above);
        }
        Some(self.times(above, self.inverse(self.residue(number.denominator()))?))
    }

    #[inline]
    pub fn plus(self, left: u64, right: u64) -> u64 {
        self.lowered(left + right)
    }

    #[inline]
    pub fn minus(self, left: u64, right: u64) -> u64 {
        self.lowered(left + (self.0 - right))
    }

    /// The residue of a number below twice the prime. If it is below the prime, the difference wraps and is larger.
    #[inline]
    fn lowered(self, number: u64) -> u64 {
        number.min(number.wrapping_sub(self.0))
    }

    #[inline]
    pub fn times(self, left: u64, right: u64) -> u64 {
        (u128::from(left) * u128::from(right) % u128::from(self.0)) as u64
    }

    /// 0^0 is 1.
    pub fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |result, bit| {
            let square = self.times(result, result);
            if exponent >> bit & 1 == 1 { self.times(square, base) } else { square }
        })
    }

    /// By Fermat's little theorem. Zero has none.
    pub fn inverse(self, residue: u64) -> Option<u64> {
        (residue != 0).then(|| self.power(residue, self.0 - 2))
    }

    /// `target += factor * source`, as far as both go.
    ///
    /// With r = floor(factor * 2^64 / p), the quotient floor(r * x / 2^64) is short of floor(factor * x / p) by at
    /// most 1. So what it leaves is below 2p, and the low words give it exactly.
    pub fn add_multiple(self, target: &mut [u64], factor: u64, source: &[u64]) {
        let ratio = ((u128::from(factor) << 64) / u128::from(self.0)) as u64;
        for (target, &x) in target.iter_mut().zip(source) {
            let quotient = ((u128::from(ratio) * u128::from(x)) >> 64) as u64;
            let left = factor.wrapping_mul(x).wrapping_sub(quotient.wrapping_mul(self.0));
            *target = self.plus(*target, self.lowered(left));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_primes_are_accepted() {
        for number in 0..2000u64 {
            assert_eq!(Prime::new(number).is_some(), number > 1 && (2..number).all(|factor| number % factor != 0));
        }
        for pseudoprime in [3_215_031_751, 341_550_071_728_321, 3_825_123_056_546_413_051] {
            assert_eq!(Prime::new(pseudoprime), None);
        }
    }

    #[test]
    fn arithmetic_agrees_with_big_integers() {
        let mut random = fastrand::Rng::with_seed(1);
        for prime in [2, 3, 65_537, (1 << 63) - 25].map(|number| Prime::new(number).unwrap()) {
            for _ in 0..500 {
                let mut draw = || if random.bool() { prime.0 - 1 } else { random.u64(..prime.0) };
                let [a, b, c] = [draw(), draw(), draw()];
                let mut target = [a];
                prime.add_multiple(&mut target, b, &[c]);
                assert_eq!(Integer::from(target[0]), (Integer::from(b) * c + a) % prime.0);
                assert_eq!(prime.residue(&-(Integer::from(b) * c + a)), prime.minus(0, target[0]));
                assert_eq!(prime.inverse(a).map(|inverse| prime.times(a, inverse)), (a != 0).then_some(1));
            }
        }
    }
}
