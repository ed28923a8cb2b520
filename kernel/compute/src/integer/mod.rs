//! Algorithms on integers.

mod arithmetic;
pub(crate) mod big;
mod counting;
pub(crate) mod decimal;
pub(crate) mod euclid;
pub(crate) mod factor;
pub(crate) mod float;
pub(crate) mod lists;
pub(crate) mod power;
pub(crate) mod prime;
pub(crate) mod quadratic;
pub(crate) mod ring;
pub(crate) mod sieve;
#[cfg(target_pointer_width = "64")]
pub(crate) mod transform;

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::{Budget, Integer, Rational, Stop};

pub use arithmetic::{Factors, Interrupted};
use big::{from_big, to_big};
pub use counting::{nth_prime, prime_count, primorial};
pub use power::{PerfectPower, digits, perfect_power, root, valuation};
pub use prime::{
    Direction, PrimeProof, PrimeSteps, certify_prime, composite_witness, is_probable_prime, nearest_prime, prove_prime,
};

pub fn gcd(left: &Integer, right: &Integer, budget: &Budget) -> Result<Integer, Stop> {
    Ok(from_big(&euclid::gcd(&to_big(left), &to_big(right), budget)?))
}

/// `[g, s, t]` with g = gcd(left, right) = s*left + t*right.
pub fn extended_gcd(left: &Integer, right: &Integer, budget: &Budget) -> Result<[Integer; 3], Stop> {
    let (left, right) = (to_big(left), to_big(right));
    let signs = [left.sign(), right.sign()].map(|sign| IBig::ONE * sign);
    let [gcd, s, t] = euclid::extended_gcd(left.abs(), right.abs(), budget)?;
    Ok([gcd, s * &signs[0], t * &signs[1]].each_ref().map(from_big))
}

pub fn lcm(left: &Integer, right: &Integer, budget: &Budget) -> Result<Integer, Stop> {
    let (left, right) = (to_big(left).abs(), to_big(right).abs());
    Ok(from_big(&if right.is_zero() { right } else { big::lcm(&left, &right, budget)? }))
}

pub fn continued_fraction(number: &Rational, budget: &Budget) -> Result<Vec<Integer>, Stop> {
    let quotients = euclid::quotients(to_big(number.numerator()), to_big(number.denominator()), budget)?;
    Ok(quotients.iter().map(from_big).collect())
}
