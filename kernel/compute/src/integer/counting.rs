//! Counting primes, by the method of Lagarias, Miller and Odlyzko.

use std::ops::ControlFlow;

use jacobian_values::{Budget, Integer, MAX_NUMBER_BITS, Stop};
use num_traits::{Signed, ToPrimitive};

use super::big::from_natural;
use super::sieve::{for_each_prime, primes_up_to, product_of};
use crate::modular::vector::{self, Simd, WithSimd};

const LARGEST_BOUND: u64 = 100_000_000_000_000_000;

/// Words of one segment of the sieve, with a bit for each odd number.
const WORDS: usize = 1 << 12;

/// Zero for a negative number.
fn clamped(n: &Integer) -> u64 {
    if n.is_negative() { 0 } else { n.to_u64().unwrap_or(u64::MAX) }
}

pub fn primorial(n: &Integer, budget: &Budget) -> Result<Integer, Stop> {
    // The product has more than n bits, for any n near the limit.
    budget.number(clamped(n).min(MAX_NUMBER_BITS + 1))?;
    Ok(from_natural(&product_of(&primes_up_to(clamped(n), budget)?, budget)?))
}

pub fn prime_count(n: &Integer, budget: &Budget) -> Result<Integer, Stop> {
    count(clamped(n), budget).map(Integer::from)
}

/// For a positive n. It counts up to an estimate, and sieves from there.
pub fn nth_prime(n: &Integer, budget: &Budget) -> Result<Integer, Stop> {
    let n = clamped(n);
    let mut estimate = n as f64 * (n as f64).ln() + 4.0;
    for _ in 0..8 {
        let expected = logarithmic_integral(estimate) - logarithmic_integral(estimate.sqrt()) / 2.0;
        estimate = (estimate + (n as f64 - expected) * estimate.ln()).max(4.0);
    }
    let mut start = (estimate - 4.0 * estimate.sqrt()) as u64;
    let mut passed = count(start, budget)?;
    while passed >= n {
        start -= start.isqrt();
        passed = count(start, budget)?;
    }
    let mut last = 0;
    for_each_prime(start + 1, start + start / 8 + 100, budget, &mut |prime| {
        (passed, last) = (passed + 1, prime);
        if passed == n { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(last.into())
}

fn logarithmic_integral(x: f64) -> f64 {
    let (logarithm, mut term) = (x.ln(), 1.0);
    let series = (1..200).map(f64::from).map(|k| {
        term *= logarithm / k;
        term / k
    });
    0.577_215_664_9 + logarithm.ln() + series.sum::<f64>()
}

fn count(x: u64, budget: &Budget) -> Result<u64, Stop> {
    if x > LARGEST_BOUND {
        return Err(Stop::Limit("primes are counted only up to the limit of 10^17"));
    } else if x < 10_000 {
        return Ok(primes_up_to(x, budget)?.len() as u64);
    }
    budget.begin("counting primes")?;
    let stretch = ((x as f64).log10() - 6.0).max(1.1);
    vector::run(Count { x, y: ((x as f64).cbrt() * stretch) as usize, budget })
}

/// With y above the cube root of x and a primes up to y, the count is φ(x, a) + a - 1, less the products of two primes
/// above y. φ(v, b) counts the numbers up to v with none of the first b primes as a factor. Unfolding it leaves terms
/// φ(x/m, 1) with m <= y, and terms φ(x/(p*m), b) with m <= y < p*m, where p is prime b + 1 and below m's primes.
struct Count<'a> {
    x: u64,
    y: usize,
    budget: &'a Budget,
}

/// Counts the numbers left in a segment, up to bounds that only rise.
struct Tally<'a> {
    segment: &'a [u64],
    low: u64,
    words: usize,
    count: i64,
}

impl Tally<'_> {
    #[inline(always)]
    fn through(&mut self, bound: u64) -> i64 {
        let last = ((bound - 1 - self.low) / 2) as usize;
        self.count += self.segment[self.words..last / 64].iter().map(|word| i64::from(word.count_ones())).sum::<i64>();
        self.words = last / 64;
        self.count + i64::from((self.segment[last / 64] << (63 - last % 64)).count_ones())
    }
}

impl WithSimd for Count<'_> {
    type Output = Result<u64, Stop>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let Count { x, y, budget } = self;
        let (primes, z) = (primes_up_to(x.isqrt().max(y as u64), budget)?, x / y as u64);
        let up_to = |bound: u64| primes.partition_point(|&prime| u64::from(prime) <= bound);
        let (a, sievers) = (up_to(y as u64), up_to(z.isqrt()));
        // The Möbius function times the least prime factor, and the count of primes, up to y.
        let (mut signed_least, mut counts) = (vec![i32::MAX; y + 1], vec![0u32; y + 1]);
        for prime in primes[..a].iter().rev().map(|&prime| prime as usize) {
            budget.work(2 * y / prime)?;
            signed_least.iter_mut().step_by(prime).for_each(|cell| *cell = -cell.signum() * prime as i32);
            signed_least.iter_mut().step_by(prime.saturating_mul(prime)).for_each(|cell| *cell = 0);
            counts[prime] = 1;
        }
        (1..=y).for_each(|v| counts[v] += counts[v - 1]);
        let ordinary =
            (1..=y).step_by(2).map(|m| i64::from(signed_least[m].signum()) * (x / m as u64).div_ceil(2) as i64);
        let mut sum = ordinary.sum::<i64>() + a as i64 - 1;

        // For each sieving prime, the largest m that is left to the sieve. Once m must be prime, it is a place.
        let (mut largest, composite_limit) = (vec![y; sievers], up_to(y.isqrt() as u64));
        for b in composite_limit.max(1)..a {
            let (p, quotient) = (u64::from(primes[b]), x / u64::from(primes[b]));
            // Here v = x/(p*m) is at most y, and so below p^2: φ counts 1 and the primes from p to v.
            let (easy, trivial) =
                (up_to(quotient / (y as u64 + 1)).clamp(b + 1, a), up_to(quotient / p).clamp(b + 1, a));
            budget.work(100 + 2 * (trivial - easy))?;
            let phi = |&m: &u32| i64::from(counts[(quotient / u64::from(m)) as usize]) - b as i64 + 1;
            sum += primes[easy..trivial].iter().map(phi).sum::<i64>() + (a - trivial) as i64;
            largest.iter_mut().skip(b).take(1).for_each(|place| *place = easy - 1);
        }

        let mut next: Vec<_> = primes[..sievers].iter().map(|&prime| prime as usize / 2).collect();
        let (mut before, mut pending) = (vec![0i64; sievers + 1], primes.len());
        let mut segment = vec![0u64; WORDS.min(z as usize / 128 + 1)];
        let span = 128 * segment.len() as u64;
        for low in (0..=z).step_by(span as usize) {
            // The segment holds the odd numbers of low + 1..=high.
            let high = low + span;
            segment.fill(u64::MAX);
            for b in 1..sievers {
                let (p, quotient) = (primes[b] as usize, x / u64::from(primes[b]));
                // Once v = x/p^2 is passed, this prime has no more terms.
                if quotient / p as u64 > low {
                    budget.work(segment.len() + largest[b] / 4)?;
                    let mut tally = Tally { segment: &segment, low, words: 0, count: before[b] };
                    let floor = (quotient / (high + 1)).min(y as u64) as usize;
                    if b < composite_limit {
                        for m in (floor.max(y / p) + 1..=largest[b]).rev() {
                            if signed_least[m].unsigned_abs() as usize > p {
                                sum -= i64::from(signed_least[m].signum()) * tally.through(quotient / m as u64);
                            }
                        }
                        largest[b] = largest[b].min(floor);
                    } else {
                        while largest[b] > b && primes[largest[b]] as usize > floor {
                            sum += tally.through(quotient / u64::from(primes[largest[b]]));
                            largest[b] -= 1;
                        }
                    }
                    before[b] = tally.through(high);
                }
                budget.work(5 + 64 * segment.len() / p)?;
                let mut bit = next[b];
                while let Some(word) = segment.get_mut(bit / 64) {
                    (*word, bit) = (*word & !(1 << (bit % 64)), bit + p);
                }
                next[b] = bit - 64 * segment.len();
            }
            // Up to z the sieve now holds 1 and the primes above the sievers.
            let mut tally = Tally { segment: &segment, low, words: 0, count: before[sievers] };
            while pending > a && x / u64::from(primes[pending - 1]) <= high {
                pending -= 1;
                sum -= tally.through(x / u64::from(primes[pending])) + sievers as i64 - 1 - pending as i64;
            }
            before[sievers] = tally.through(high);
        }
        Ok(sum as u64)
    }
}
