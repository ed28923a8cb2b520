//! Factorisation into probable primes.

mod elliptic;
mod quadratic_sieve;
mod rho;
mod smooth_order;
mod special;

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Arrange, Budget, Stop};

use super::euclid::natural_gcd;
use super::power::{highest_root, remove};
use super::prime::probable;
use super::ring::with_ring;
use super::sieve::{small_primes, small_primorial};

/// Each prime with its exponent.
pub type Primes = BTreeMap<UBig, u32>;

/// What was known when the budget ended.
pub struct Unfinished {
    pub primes: Primes,
    /// The parts that are not known to be prime, with their exponents.
    pub rest: Vec<(UBig, u32)>,
    pub stop: Stop,
}

/// Trial division always takes out the primes below 2 to this power.
const TRIAL_BITS: u32 = 12;

struct Part {
    n: UBig,
    exponent: u32,
    /// The elliptic curves that have failed on it already.
    curves: usize,
}

/// Zero has no primes.
pub fn factor(n: &UBig, budget: &Budget) -> Result<Primes, Stop> {
    factor_or_progress(n, budget).map_err(|unfinished| unfinished.stop)
}

pub fn factor_or_progress(n: &UBig, budget: &Budget) -> Result<Primes, Unfinished> {
    let (mut primes, mut parts) = (Primes::new(), vec![Part { n: n.clone().max(UBig::ONE), exponent: 1, curves: 0 }]);
    match exhaust(n, &mut parts, &mut primes, budget) {
        Ok(()) => Ok(primes),
        Err(stop) => {
            Err(Unfinished { primes, rest: parts.into_iter().map(|part| (part.n, part.exponent)).collect(), stop })
        }
    }
}

/// The primes and the parts multiply to n at every point where this can stop.
fn exhaust(n: &UBig, parts: &mut Vec<Part>, primes: &mut Primes, budget: &Budget) -> Result<(), Stop> {
    divide_by_small_primes(&mut parts[0].n, primes, budget)?;
    if parts[0].n.bit_len() > 128 {
        let pieces = special::algebraic_pieces(n, parts[0].n.clone(), budget)?;
        *parts = pieces.into_iter().map(|n| Part { n, exponent: 1, curves: 0 }).collect();
    }
    loop {
        // The smallest first, so that an interrupted call has found the most.
        parts.arrange_by(|left, right| right.n.cmp(&left.n));
        let Some(part) = parts.last_mut() else { return Ok(()) };
        let (root, exponent) = highest_root(&part.n, TRIAL_BITS as usize, budget)?;
        (part.n, part.exponent) = (root, part.exponent * exponent);
        if part.n.is_one() {
            parts.pop();
        } else if part.n.bit_len() <= 2 * TRIAL_BITS as usize || probable::is_rough_prime(&part.n, budget)? {
            *primes.entry(part.n.clone()).or_default() += part.exponent;
            parts.pop();
        } else {
            let divisor = proper_divisor(&part.n, &mut part.curves, budget)?;
            let exponent = part.exponent * remove(&mut part.n, &divisor, budget)?;
            parts.push(Part { n: divisor, exponent, curves: 0 });
        }
    }
}

fn divide_by_small_primes(n: &mut UBig, primes: &mut Primes, budget: &Budget) -> Result<(), Stop> {
    if let Ok(mut word @ 1..) = u32::try_from(&*n) {
        for &prime in small_primes(TRIAL_BITS) {
            if prime * prime > word {
                break;
            }
            while word.is_multiple_of(prime) {
                word /= prime;
                *primes.entry(prime.into()).or_default() += 1;
            }
        }
        *n = word.into();
        // What is left has no smaller factor than the last prime tried, so a small one is prime.
        if (2..1 << TRIAL_BITS).contains(&word) {
            *primes.entry(std::mem::replace(n, UBig::ONE)).or_default() += 1;
        }
        return budget.work(600);
    }
    for bits in [TRIAL_BITS, 16, 20] {
        // The primorial is worth building only for a number that is long beside it.
        if bits > TRIAL_BITS && n.bit_len() < 1 << (bits - 8) {
            break;
        }
        budget.number(n.bit_len() as u64)?;
        let mut common = natural_gcd(small_primorial(bits), n, budget)?;
        for &prime in small_primes(bits) {
            if common.is_one() {
                break;
            }
            budget.work(5 + common.bit_len() / 32)?;
            if &common % prime == 0 {
                common /= prime;
                primes.insert(prime.into(), remove(n, &prime.into(), budget)?);
            }
        }
    }
    Ok(())
}

/// Of a composite that is no power and has no small factor.
fn proper_divisor(n: &UBig, curves: &mut usize, budget: &Budget) -> Result<UBig, Stop> {
    if *curves == 0
        && let Some(divisor) = special::close_divisor(n, budget)?
    {
        return Ok(divisor);
    }
    // The sieve's time does not depend on the factors, so a share of it goes to methods that find small ones.
    let allowance = quadratic_sieve::expected_nanoseconds(n).map_or(f64::INFINITY, |time| time / 10.0);
    if allowance > 1e7 {
        budget.begin("looking for small factors")?;
    }
    let found = with_ring!(n, |ring| match rho::divisor(ring, 1, 1 << 9, budget)? {
        None => elliptic::divisor(ring, curves, allowance, budget)?,
        found => found,
    });
    found.map_or_else(|| quadratic_sieve::divisor(n, budget), Ok)
}
