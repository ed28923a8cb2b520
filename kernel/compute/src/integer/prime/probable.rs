//! Probable primes.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd, SquareRootRem};
use jacobian_values::{Budget, Stop};

use crate::integer::quadratic::small_jacobi;
use crate::integer::ring::{Ring, with_ring};
use crate::integer::sieve::{small_primes, small_primorial};

pub fn is_prime(n: &UBig, budget: &Budget) -> Result<bool, Stop> {
    match u64::try_from(n) {
        Ok(word) if word < 1 << 12 => return Ok(small_primes(12).binary_search(&(word as u32)).is_ok()),
        Ok(word) if small_primes(6).iter().any(|&prime| word.is_multiple_of(prime.into())) => return Ok(false),
        Ok(_) => {}
        Err(_) => {
            budget.number(n.bit_len() as u64)?;
            if !small_primorial((n.bit_len().ilog2() + 2).min(16)).gcd(n).is_one() {
                return Ok(false);
            }
        }
    }
    is_rough_prime(n, budget)
}

/// For an odd number above 2^12, where trial division is done already.
pub fn is_rough_prime(n: &UBig, budget: &Budget) -> Result<bool, Stop> {
    with_ring!(n, |ring| Ok(passes_strong_test(ring, 2, budget)? && passes_lucas_test(ring, budget)?))
}

/// The test of Miller and Rabin, for an odd modulus above the base.
pub fn passes_strong_test<R: Ring>(ring: &R, base: i64, budget: &Budget) -> Result<bool, Stop> {
    let order = ring.modulus() - 1u8;
    let twos = order.trailing_zeros().unwrap_or(0);
    let (one, minus_one, factor) = (ring.one(), ring.negative(&ring.one()), ring.small(base));
    let mut power = factor.clone();
    for bit in (twos..order.bit_len() - 1).rev() {
        budget.work(ring.cost())?;
        power = ring.square(&power);
        if order.bit(bit) {
            power = if base == 2 { ring.double(&power) } else { ring.times(&power, &factor) };
        }
    }
    Ok(power == one || reaches(power, &minus_one, twos, ring.cost(), |power| ring.square(power), budget)?)
}

/// Whether the target is among the first `count` terms.
fn reaches<T: PartialEq>(
    mut term: T,
    target: &T,
    count: usize,
    cost: usize,
    next: impl Fn(&T) -> T,
    budget: &Budget,
) -> Result<bool, Stop> {
    for _ in 0..count {
        if term == *target {
            return Ok(true);
        }
        budget.work(cost)?;
        term = next(&term);
    }
    Ok(false)
}

/// The extra strong Lucas test, with Baillie's parameter.
fn passes_lucas_test<R: Ring>(ring: &R, budget: &Budget) -> Result<bool, Stop> {
    let n = ring.modulus();
    let mut trace = 3;
    while small_jacobi(trace * trace - 4, n) != -1 {
        if trace == 20 && n.sqrt_rem().1.is_zero() {
            return Ok(false);
        }
        trace += 1;
    }
    let (order, two, trace) = (n + 1u8, ring.small(2), ring.small(trace));
    let twos = order.trailing_zeros().unwrap_or(0);
    let [term, next] = lucas_pair(ring, &trace, &(order >> twos), budget)?;
    let is_sign = (term == two || term == ring.negative(&two)) && ring.double(&next) == ring.times(&trace, &term);
    let double = |term: &R::Element| ring.minus(&ring.square(term), &two);
    Ok(is_sign || reaches(term, &ring.zero(), twos - 1, ring.cost(), double, budget)?)
}

/// z^k + z^-k for k and k + 1, given z + 1/z.
pub fn lucas_pair<R: Ring>(ring: &R, trace: &R::Element, k: &UBig, budget: &Budget) -> Result<[R::Element; 2], Stop> {
    let two = ring.double(&ring.one());
    let mut pair = [two.clone(), trace.clone()];
    for bit in (0..k.bit_len()).rev() {
        budget.work(2 * ring.cost())?;
        let doubled = usize::from(k.bit(bit));
        pair[1 - doubled] = ring.minus(&ring.times(&pair[0], &pair[1]), trace);
        pair[doubled] = ring.minus(&ring.square(&pair[doubled]), &two);
    }
    Ok(pair)
}
