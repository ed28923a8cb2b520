//! Algorithms on integers.

pub(crate) mod big;
pub(crate) mod euclid;
mod prime;
mod quadratic;
pub(crate) mod ring;
pub(crate) mod sieve;

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::{Budget, Integer, Stop};

use big::{from_big, to_big};
pub use prime::{PrimeProof, PrimeSteps, certify_prime, is_probable_prime};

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
