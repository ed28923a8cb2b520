//! Proofs from the factors of n - 1 or n + 1.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Arrange, Budget, Integer, Stop};

use super::PrimeProof;
use super::probable::lucas_pair;
use crate::integer::big::from_natural;
use crate::integer::euclid::natural_gcd;
use crate::integer::quadratic::small_jacobi;
use crate::integer::ring::{Ring, with_ring};
use crate::integer::sieve::{small_primes, small_primorial};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Minus,
    Plus,
}

impl Side {
    pub fn of(self, n: &UBig) -> UBig {
        if self == Side::Minus { n - 1u8 } else { n + 1u8 }
    }
}

/// The number without its prime factors below 2^bits.
pub fn rough_part(number: &UBig, bits: u32, budget: &Budget) -> Result<UBig, Stop> {
    let mut rest = number >> number.trailing_zeros().unwrap_or(0);
    budget.work((number.bit_len() / 64 + 8) << (bits - 5))?;
    let mut common = natural_gcd(&(small_primorial(bits) % &rest), &rest, budget)?;
    while !common.is_one() {
        budget.number(rest.bit_len() as u64)?;
        rest /= &common;
        common = natural_gcd(&common.sqr(), &rest, budget)?;
    }
    Ok(rest)
}

/// One step, if the small factors of a neighbour suffice, as they do for Mersenne, Proth and factorial primes.
pub fn from_smooth_part(n: &UBig, budget: &Budget) -> Result<Option<(Integer, PrimeProof)>, Stop> {
    let bits = (n.bit_len().ilog2() + 4).min(18);
    for (side, root) in [(Side::Minus, 3), (Side::Plus, 2)] {
        let (order, needed) = (side.of(n), n.bit_len().div_ceil(root) + 1);
        let mut smooth = &order / rough_part(&order, bits, budget)?;
        if smooth.bit_len() <= needed {
            continue;
        }
        let mut shares = Vec::new();
        for &prime in small_primes(bits) {
            budget.work(smooth.bit_len() / 32)?;
            if &smooth % prime == 0 {
                let exponent = smooth.remove(&prime.into()).unwrap_or(0);
                shares.push((UBig::from(prime).pow(exponent), UBig::from(prime)));
            }
        }
        // Each prime costs a modular power, so take the fewest.
        shares.arrange();
        let (mut part, mut primes) = (UBig::ONE, Vec::new());
        while let Some((share, prime)) = shares.pop().filter(|_| part.bit_len() <= needed) {
            part *= share;
            primes.push(prime);
        }
        primes.arrange();
        return Ok(Some((from_natural(n), proof(n, side, &primes, budget)?)));
    }
    Ok(None)
}

/// Finds a base that is no q-th power, for each of these primes q.
pub fn proof(n: &UBig, side: Side, primes: &[UBig], budget: &Budget) -> Result<PrimeProof, Stop> {
    let order = side.of(n);
    'bases: for base in 3.. {
        budget.work(200)?;
        if side == Side::Plus && small_jacobi(base * base - 4, n) != -1 {
            continue;
        }
        for prime in primes {
            let is_power = match (side, *prime == UBig::from(2u8)) {
                (Side::Minus, true) => small_jacobi(base, n) != -1,
                (Side::Plus, true) => small_jacobi(base + 2, n) != -1,
                (_, false) => with_ring!(n, |ring| gives_identity(ring, side, base, &(&order / prime), budget)?),
            };
            if is_power {
                continue 'bases;
            }
        }
        let (base, primes) = (base.into(), primes.iter().map(from_natural).collect());
        return Ok(match side {
            Side::Minus => PrimeProof::MinusOne { base, primes },
            Side::Plus => PrimeProof::PlusOne { base, primes },
        });
    }
    unreachable!("the budget ends first")
}

fn gives_identity<R: Ring>(ring: &R, side: Side, base: i64, exponent: &UBig, budget: &Budget) -> Result<bool, Stop> {
    Ok(match side {
        Side::Minus => ring.power(&ring.small(base), exponent, budget)? == ring.one(),
        Side::Plus => lucas_pair(ring, &ring.small(base), exponent, budget)?[0] == ring.small(2),
    })
}
