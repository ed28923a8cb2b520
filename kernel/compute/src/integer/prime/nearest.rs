//! The prime next to a number, and why the numbers between are composite.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Integer, Stop};

use super::probable::{is_prime, is_rough_prime, passes_strong_test};
use crate::integer::big::{from_natural, to_big, to_natural};
use crate::integer::ring::with_ring;
use crate::integer::sieve::small_primes;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Down,
}

/// Primes to try as factors before a modular power, whose cost grows with the cube of the length.
fn trial_primes(n: &UBig) -> &'static [u32] {
    small_primes((2 * n.bit_len().ilog2()).saturating_sub(4).clamp(6, 20))
}

/// The first probable prime beyond n.
pub fn nearest_prime(n: &Integer, direction: Direction, budget: &Budget) -> Result<Option<Integer>, Stop> {
    let mut n = UBig::try_from(to_big(n)).unwrap_or_default();
    let moved = |n: &UBig, steps: usize| if direction == Direction::Up { n + steps } else { n - steps };
    while n.bit_len() <= 64 {
        if direction == Direction::Down && n <= UBig::from(2u8) {
            return Ok(None);
        }
        n = moved(&n, 1);
        if is_prime(&n, budget)? {
            return Ok(Some(from_natural(&n)));
        }
    }
    loop {
        let mut has_factor = vec![false; 4 * n.bit_len()];
        for &prime in trial_primes(&n) {
            budget.work(10 + n.bit_len() / 32)?;
            let first = if direction == Direction::Up { prime - &n % prime } else { &n % prime };
            has_factor.iter_mut().skip(first as usize).step_by(prime as usize).for_each(|cell| *cell = true);
        }
        for candidate in (1..has_factor.len()).filter(|&steps| !has_factor[steps]).map(|steps| moved(&n, steps)) {
            if is_rough_prime(&candidate, budget)? {
                return Ok(Some(from_natural(&candidate)));
            }
        }
        n = moved(&n, has_factor.len() - 1);
    }
}

/// For a number that is not prime: a factor, or a base to which it fails the strong test. None is needed below 2^64.
pub fn composite_witness(n: &Integer, budget: &Budget) -> Result<Option<Integer>, Stop> {
    if *n <= Integer::from(u64::MAX) {
        return Ok(None);
    }
    let n = to_natural(n);
    for &prime in trial_primes(&n) {
        budget.work(10 + n.bit_len() / 32)?;
        if &n % prime == 0 {
            return Ok(Some(prime.into()));
        }
    }
    let mut base = 2;
    while with_ring!(&n, |ring| passes_strong_test(ring, base, budget)?) {
        base += 1;
    }
    Ok(Some(base.into()))
}
