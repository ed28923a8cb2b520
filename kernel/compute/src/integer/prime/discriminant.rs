//! Negative fundamental discriminants, the cheapest for complex multiplication first.

use std::sync::OnceLock;

use crate::integer::sieve::small_primes;
use jacobian_values::Arrange;

pub struct Discriminant {
    pub magnitude: u32,
    pub class_number: u32,
    /// The prime discriminants whose product it is.
    pub factors: Vec<i32>,
}

/// The largest magnitude and class number in each tier. Most proofs never need the later ones.
const TIERS: [(u32, u32); 5] = [(1600, 4), (8000, 8), (40_000, 16), (200_000, 32), (600_000, 96)];

pub const TIER_COUNT: usize = TIERS.len();

/// The discriminants that are new in this tier.
pub fn tier(index: usize) -> &'static [Discriminant] {
    static KEPT: [OnceLock<Vec<Discriminant>>; TIER_COUNT] = [const { OnceLock::new() }; TIER_COUNT];
    KEPT[index].get_or_init(|| {
        let fits = |tier: usize, magnitude, classes| magnitude <= TIERS[tier].0 && classes <= TIERS[tier].1;
        let mut found: Vec<_> = (0..)
            .zip(form_counts(TIERS[index].0 as usize))
            .filter(|&(magnitude, classes)| {
                classes > 0 && fits(index, magnitude, classes) && (index == 0 || !fits(index - 1, magnitude, classes))
            })
            .filter_map(|(magnitude, class_number)| {
                Some(Discriminant { magnitude, class_number, factors: prime_discriminants(magnitude)? })
            })
            .collect();
        // A large factor costs a square root that few others share.
        let largest = |found: &Discriminant| found.factors.iter().map(|factor| factor.unsigned_abs()).max();
        found.arrange_by_key(|found| found.class_number.pow(2) * 8 + largest(found).unwrap_or(0) / 4);
        found
    })
}

/// The number of reduced forms a*x^2 + b*x*y + c*y^2 for each 4ac - b^2 up to the limit.
fn form_counts(limit: usize) -> Vec<u32> {
    let mut counts = vec![0u16; limit + 1];
    for a in 1..=(limit / 3).isqrt() {
        for b in 0..=a {
            let first = 4 * a * a - b * b;
            for magnitude in (first..=limit).step_by(4 * a) {
                counts[magnitude] += if b == 0 || b == a || magnitude == first { 1 } else { 2 };
            }
        }
    }
    counts.into_iter().map(u32::from).collect()
}

/// `None` unless -magnitude is fundamental.
fn prime_discriminants(magnitude: u32) -> Option<Vec<i32>> {
    let (mut rest, mut factors) = (magnitude >> magnitude.trailing_zeros(), Vec::new());
    let signed = |prime: u32| if prime % 4 == 1 { prime as i32 } else { -(prime as i32) };
    for &prime in &small_primes(10)[1..] {
        if prime * prime > rest {
            break;
        } else if rest.is_multiple_of(prime * prime) {
            return None;
        } else if rest.is_multiple_of(prime) {
            factors.push(signed(prime));
            rest /= prime;
        }
    }
    factors.extend((rest > 1).then(|| signed(rest)));
    match -(magnitude as i32) / factors.iter().product::<i32>() {
        1 => {}
        even @ (-4 | 8 | -8) => factors.push(even),
        _ => return None,
    }
    Some(factors)
}
