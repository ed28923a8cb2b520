//! Primality: a quick test, and proofs.

mod chain;
mod class_polynomial;
mod curve;
mod discriminant;
mod nearest;
mod neighbour;
pub(crate) mod probable;
mod root;

use dashu_int::UBig;
use jacobian_values::{Budget, Integer, Stop};

use super::big::{to_big, to_natural};
pub use nearest::{Direction, composite_witness, nearest_prime};

/// Why a number is prime, given that the primes named here are.
pub enum PrimeProof {
    MinusOne { base: Integer, primes: Vec<Integer> },
    PlusOne { base: Integer, primes: Vec<Integer> },
    Curve { a: Integer, x: Integer, y: Integer, order: Integer },
}

/// Each rests on earlier ones and on primes below 2^64.
pub type PrimeSteps = Vec<(Integer, PrimeProof)>;

/// The Baillie-PSW test. It is exact below 2^64, and no composite is known to pass.
pub fn is_probable_prime(n: &Integer, budget: &Budget) -> Result<bool, Stop> {
    UBig::try_from(to_big(n)).map_or(Ok(false), |n| probable::is_prime(&n, budget))
}

/// `None` if the number is not prime.
pub fn certify_prime(n: &Integer, budget: &Budget) -> Result<Option<PrimeSteps>, Stop> {
    match UBig::try_from(to_big(n)) {
        Ok(n) if probable::is_prime(&n, budget)? => prove(&n, budget).map(Some),
        _ => Ok(None),
    }
}

/// For a probable prime.
pub fn prove_prime(n: &Integer, budget: &Budget) -> Result<PrimeSteps, Stop> {
    prove(&to_natural(n), budget)
}

pub(crate) fn prove(n: &UBig, budget: &Budget) -> Result<PrimeSteps, Stop> {
    if u64::try_from(n).is_ok() {
        return Ok(Vec::new());
    }
    budget.begin("proving a prime")?;
    match neighbour::from_smooth_part(n, budget)? {
        Some(step) => Ok(vec![step]),
        None => chain::prove(n, budget),
    }
}
