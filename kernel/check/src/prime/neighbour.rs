//! Proofs from a factored part of n - 1 or n + 1.

use jacobian_values::{Integer, fields};
use num_integer::Integer as _;
use num_traits::{One, Signed};

use super::Primes;
use super::ring::Ring;
use crate::{Checked, require};

fields! {
    pub struct Neighbour { base: Integer, primes: Vec<Integer> }
}

/// The largest divisor of `order` that is made of these primes, each of which divides it.
fn factored_part(order: &Integer, listed: &[Integer], primes: &Primes, ring: &Ring) -> Checked<Integer> {
    require(!listed.is_empty(), "a step lists no primes")?;
    let mut rest = order.clone();
    for prime in listed {
        primes.require(prime, ring.budget)?;
        require(rest.is_multiple_of(prime), "a listed prime is repeated, or does not divide the neighbour")?;
        while rest.is_multiple_of(prime) {
            ring.budget.number(rest.bits())?;
            rest /= prime;
        }
    }
    Ok(order / rest)
}

/// Pocklington: modulo each prime p of n, the order of the base is a multiple of the factored part F, so p is 1
/// modulo F. That settles n <= F^2. Brillhart, Lehmer and Selfridge: if n <= F^3 is (aF + 1)(bF + 1), then a + b and
/// ab are its digits in base F, and (a + b)^2 - 4ab is a square.
pub(super) fn minus_one(ring: &Ring, Neighbour { base, primes: listed }: &Neighbour, primes: &Primes) -> Checked {
    let (n, order) = (ring.modulus, ring.modulus - 1);
    let part = factored_part(&order, listed, primes, ring)?;
    for prime in listed {
        let root = ring.power(base, &(&order / prime))?;
        require(ring.power(&root, prime)?.is_one(), "the base fails Fermat's test")?;
        require(ring.is_unit(&(root - 1))?, "the order of the base is too small")?;
    }
    require(*n <= part.pow(3), "the factored part is too small")?;
    let (high, low) = (order / &part).div_rem(&part);
    let discriminant: Integer = &low * &low - 4 * high;
    let splits = *n > part.pow(2) && !discriminant.is_negative() && discriminant.sqrt().pow(2) == discriminant;
    require(!splits, "the number splits into two factors")
}

/// Morrison: let z be a root of z^2 - base*z + 1 modulo a prime p of n. The roots z and 1/z are distinct, so the
/// order of z divides p - 1 or p + 1, and z^k = 1 just when z^k + z^-k = 2. That order is a multiple of the
/// factored part F, so p >= F - 1, which is above the square root of n.
pub(super) fn plus_one(ring: &Ring, Neighbour { base, primes: listed }: &Neighbour, primes: &Primes) -> Checked {
    let (order, base) = (ring.modulus + 1, ring.reduce(base)?);
    let part = factored_part(&order, listed, primes, ring)?;
    require(ring.is_unit(&(ring.times(&base, &base)? - 4))?, "the quadratic has a double root")?;
    for prime in listed {
        let root = lucas(ring, &base, &(&order / prime))?;
        require(lucas(ring, &root, prime)? == Integer::from(2), "the base fails Lucas's test")?;
        require(ring.is_unit(&(root - 2))?, "the order of the base is too small")?;
    }
    require((part - 1u8).pow(2) > *ring.modulus, "the factored part is too small")
}

/// z^k + z^-k, given z + 1/z and a positive k.
fn lucas(ring: &Ring, trace: &Integer, k: &Integer) -> Checked<Integer> {
    let double = |term: &Integer| ring.times(term, term).map(|square| square - 2);
    let twos = k.trailing_zeros().unwrap_or(0);
    let (mut term, mut next) = (Integer::from(2), trace.clone());
    for bit in (twos..k.bits()).rev() {
        let between = ring.times(&term, &next)? - trace;
        (term, next) = if k.bit(bit) { (between, double(&next)?) } else { (double(&term)?, between) };
    }
    ring.reduce(&(0..twos).try_fold(term, |term, _| double(&term))?)
}
