//! The factor base, and the sizes that go with it.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use jacobian_values::{Budget, Stop};

use crate::integer::quadratic::{word_jacobi, word_square_root};
use crate::integer::ring::word_inverse;
use crate::integer::sieve::{primes_up_to, small_primes};

/// Bytes of the sieve that are worked on at once, which fit the first-level cache.
pub const BLOCK: usize = 1 << 15;

/// Primes are tested this many at a time.
pub const GROUP: usize = 16;

/// For each size of number in bits: the primes in the base, and the length of the interval.
const SIZES: [(usize, usize, usize); 12] = [
    (64, 48, 1 << 12),
    (80, 80, 1 << 13),
    (100, 144, 1 << 14),
    (116, 260, 1 << 14),
    (133, 480, BLOCK),
    (150, 900, BLOCK),
    (166, 1500, BLOCK),
    (200, 4500, 2 * BLOCK),
    (233, 12_000, 4 * BLOCK),
    (266, 30_000, 8 * BLOCK),
    (300, 56_000, 12 * BLOCK),
    (333, 80_000, 16 * BLOCK),
];

pub struct Base {
    /// The number to factor, times a small multiplier.
    pub n: UBig,
    /// 2 if n is 1 modulo 8, when a polynomial's values can be halved. Otherwise 1.
    pub scale: u32,
    /// 1 for the sign, 2, and then the odd primes modulo which n is a square.
    pub primes: Vec<u32>,
    pub square_roots: Vec<u32>,
    pub logarithms: Vec<u8>,
    /// The prime divides x just when x * inverse, modulo 2^32, is below the limit.
    pub inverses: Vec<u32>,
    pub limits: Vec<u32>,
    /// How often a root of the prime is sure to fall in a block, or for a prime above a block, in the interval.
    pub hits: Vec<u16>,
    pub interval: usize,
    /// This many of the first primes cost more to sieve with than they tell.
    pub unsieved: usize,
    pub large_limit: u64,
    /// The bits that the unsieved primes may be hoped to supply.
    pub unsieved_bits: f64,
}

impl Base {
    /// Or a prime that divides n, if it meets one.
    pub fn new(n: &UBig, budget: &Budget) -> Result<Result<Self, u32>, Stop> {
        let bits = n.bit_len();
        let above = SIZES.iter().position(|size| size.0 > bits).unwrap_or(SIZES.len() - 1).max(1);
        let (low, high) = (SIZES[above - 1], SIZES[above]);
        let share = (bits - low.0) as f64 / (high.0 - low.0) as f64;
        let count = (low.1 as f64 * (high.1 as f64 / low.1 as f64).powf(share)) as usize;
        let (count, interval) = (count.next_multiple_of(GROUP), if share < 0.5 { low.2 } else { high.2 });

        let multiplier = multiplier(n, count);
        let n = n * multiplier;
        let (mut primes, mut square_roots) = (vec![1, 2], vec![0, 0]);
        for prime in primes_up_to(count as u64 * 2 * u64::from(count.ilog2() + 4), budget)?.into_iter().skip(1) {
            budget.work(300)?;
            let residue = &n % prime;
            if residue == 0 && !multiplier.is_multiple_of(prime) {
                return Ok(Err(prime));
            } else if word_jacobi(residue.into(), prime.into()) >= 0 {
                primes.push(prime);
                square_roots.push(word_square_root(residue, prime));
                if primes.len() == count {
                    break;
                }
            }
        }
        primes.truncate(primes.len() / GROUP * GROUP);
        let largest = u64::from(primes[primes.len() - 1]);
        let span = |prime: u32| if (prime as usize) < BLOCK { interval.min(BLOCK) } else { interval };
        Ok(Ok(Base {
            scale: if &n % 8u8 == 1 { 2 } else { 1 },
            logarithms: primes.iter().map(|&prime| f64::from(prime).log2().round() as u8).collect(),
            inverses: primes.iter().map(|&prime| word_inverse(prime.into()) as u32).collect(),
            limits: primes.iter().map(|&prime| if prime > 2 { u32::MAX / prime + 1 } else { 0 }).collect(),
            hits: primes.iter().map(|&prime| (span(prime) / prime as usize) as u16).collect(),
            unsieved: if bits < 125 { GROUP } else { 2 * GROUP },
            large_limit: largest * (largest / 4).min(100),
            unsieved_bits: if bits < 125 { 12.0 } else { 18.0 },
            n,
            primes,
            square_roots,
            interval,
        }))
    }
}

/// Knuth and Schroeppel's choice: the multiple of n whose values small primes divide the most.
fn multiplier(n: &UBig, base_size: usize) -> u32 {
    let is_squarefree = |k: &u32| [4, 9, 25, 49].iter().all(|square| !k.is_multiple_of(*square));
    let score_of_two = |k: u32| [0.5, 3.0, 0.5, 0.5, 0.5, 1.0, 0.5, 0.5][(n % 8u32 * k % 8) as usize];
    let mut scores: Vec<_> = (1..(base_size as u32 / 4).min(100))
        .filter(is_squarefree)
        .map(|k| (k, score_of_two(k) - f64::from(k).log2() / 2.0))
        .collect();
    for &prime in small_primes(9).iter().skip(1).take(base_size / 4) {
        let (symbol, gain) = (word_jacobi((n % prime).into(), prime.into()), f64::from(prime).log2());
        for (k, score) in &mut scores {
            *score += match symbol * word_jacobi((*k).into(), prime.into()) {
                0 => gain / f64::from(prime),
                1 => 2.0 * gain / f64::from(prime - 1),
                _ => 0.0,
            };
        }
    }
    scores.into_iter().max_by(|left, right| left.1.total_cmp(&right.1)).map_or(1, |(k, _)| k)
}
