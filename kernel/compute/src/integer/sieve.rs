//! The sieve of Eratosthenes.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use dashu_int::UBig;
use jacobian_values::{Budget, Stop};

/// Odd numbers in a segment, which then fits the first-level cache.
const SEGMENT: u64 = 1 << 15;

/// Visits the primes of `low..=high` in order.
pub fn for_each_prime(
    low: u64,
    high: u64,
    budget: &Budget,
    visit: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> Result<(), Stop> {
    if high < low.max(2) || (low <= 2 && visit(2).is_break()) {
        return Ok(());
    }
    // Index i stands for 2i + 1.
    let (first, end) = (low.max(2) / 2, high.div_ceil(2));
    let first_multiple = |prime: u64| {
        let least = prime * prime / 2;
        least + first.saturating_sub(least).next_multiple_of(prime)
    };
    let sievers = primes_up_to(high.isqrt(), budget)?;
    let mut sievers: Vec<_> =
        sievers.iter().skip(1).map(|&prime| (prime as usize, first_multiple(prime.into()))).collect();
    let mut segment = Vec::new();
    for start in (first..end).step_by(SEGMENT as usize) {
        let length = SEGMENT.min(end - start);
        budget.work(2 * length as usize + sievers.len())?;
        segment.clear();
        segment.resize(length as usize, 1u8);
        for (prime, next) in sievers.iter_mut().filter(|(_, next)| *next < start + length) {
            let mut index = (*next - start) as usize;
            while let Some(cell) = segment.get_mut(index) {
                (*cell, index) = (0, index + *prime);
            }
            *next = start + index as u64;
        }
        segment.resize(segment.len().next_multiple_of(64), 0);
        for (block, cells) in segment.as_chunks::<64>().0.iter().enumerate() {
            let gathered = |cells: &[u8; 8]| u64::from_le_bytes(*cells).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let mut bits = cells.as_chunks().0.iter().rev().fold(0, |bits, cells| bits << 8 | gathered(cells));
            while bits != 0 {
                if visit(2 * (start + 64 * block as u64 + u64::from(bits.trailing_zeros())) + 1).is_break() {
                    return Ok(());
                }
                bits &= bits - 1;
            }
        }
    }
    Ok(())
}

/// The limit is below 2^32.
pub fn primes_up_to(limit: u64, budget: &Budget) -> Result<Vec<u32>, Stop> {
    budget.allocate(limit / 8, 4)?;
    let mut primes = Vec::new();
    for_each_prime(2, limit, budget, &mut |prime| {
        primes.push(prime as u32);
        ControlFlow::Continue(())
    })?;
    Ok(primes)
}

/// The primes below 2^bits, kept between calls. `bits` is at most 20.
pub fn small_primes(bits: u32) -> &'static [u32] {
    static KEPT: [OnceLock<Vec<u32>>; 21] = [const { OnceLock::new() }; 21];
    KEPT[bits as usize].get_or_init(|| primes_up_to(1 << bits, &Budget::unlimited()).expect("a small sieve"))
}

/// The product of [`small_primes`].
pub fn small_primorial(bits: u32) -> &'static UBig {
    static KEPT: [OnceLock<UBig>; 21] = [const { OnceLock::new() }; 21];
    KEPT[bits as usize].get_or_init(|| product_of(small_primes(bits), &Budget::unlimited()).expect("a small product"))
}

pub fn product_of(numbers: &[u32], budget: &Budget) -> Result<UBig, Stop> {
    if numbers.len() <= 32 {
        return Ok(numbers.iter().fold(UBig::ONE, |product, &number| product * number));
    }
    let (low, high) = numbers.split_at(numbers.len() / 2);
    let (low, high) = (product_of(low, budget)?, product_of(high, budget)?);
    budget.number((dashu_int::ops::BitTest::bit_len(&high) * 2) as u64)?;
    Ok(super::big::natural_times(&low, &high))
}
