//! Matrix products modulo a prime of one word, with one reduction for each sum.

use jacobian_values::{Budget, Stop};

use super::grid::{Block, LANES, Product};
use crate::modular::Field;
use crate::modular::vector::{self, Simd, WithSimd};

pub fn add_product(field: Field, product: Product<u64>, budget: &Budget) -> Result<(), Stop> {
    let Product { target, left, right, height, depth, width } = product;
    for row in 0..height {
        budget.work(depth * width / 2)?;
        let target = &mut target.items[row * target.stride..][..width];
        let factors = &left.items[row * left.stride..][..depth];
        if field.0 < 1 << 32 {
            vector::run(Halves { prime: field.0, target, factors, right });
        } else if depth > 8 {
            add_words(field, target, factors, right);
        } else {
            for (step, factor) in factors.iter().enumerate().filter(|(_, factor)| **factor != 0) {
                field.subtract_multiple(target, field.0 - factor, &right.items[step * right.stride..][..width]);
            }
        }
    }
    Ok(())
}

/// Adds a combination of rows modulo a prime below 2^32.
struct Halves<'a> {
    prime: u64,
    target: &'a mut [u64],
    factors: &'a [u64],
    right: Block<&'a [u64]>,
}

impl WithSimd for Halves<'_> {
    type Output = ();

    /// The upper halves of the products give nearly the quotient by the prime, so what that leaves is small, and the
    /// low word of the sum gives it exactly. A second quotient is right to within one.
    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        const RUN: usize = 16 * LANES;
        let Halves { prime, target, factors, right } = self;
        let reciprocal = 1.0 / prime as f64;
        for (run, sums) in target.chunks_mut(RUN).enumerate() {
            let mut uppers = [0u64; RUN];
            let strips = sums.as_chunks_mut::<LANES>().0.iter_mut().zip(uppers.as_chunks_mut::<LANES>().0);
            for (strip, (sums, uppers)) in strips.enumerate() {
                let (mut low, mut high) = (*sums, [0; LANES]);
                for (step, factor) in factors.iter().enumerate() {
                    let source = &right.items[step * right.stride + run * RUN + strip * LANES..][..LANES];
                    let (mut products, mut halves) = ([0; LANES], [0; LANES]);
                    for lane in 0..LANES {
                        products[lane] = (factor & 0xffff_ffff) * (source[lane] & 0xffff_ffff);
                        halves[lane] = products[lane] >> 32;
                    }
                    add_lanes(simd, &mut low, &products);
                    add_lanes(simd, &mut high, &halves);
                }
                (*sums, *uppers) = (low, high);
            }
            for (sum, upper) in sums.iter_mut().zip(&uppers) {
                let quotient = vector::to_i64(*upper as i64 as f64 * (1u64 << 32) as f64 * reciprocal);
                let near = sum.wrapping_sub((quotient as u64).wrapping_mul(prime));
                let quotient = vector::to_i64(near as i64 as f64 * reciprocal);
                let least = near.wrapping_sub((quotient as u64).wrapping_mul(prime));
                *sum = least.min(least.wrapping_add(prime));
            }
        }
    }
}

#[inline(always)]
fn add_lanes<S: Simd>(simd: S, sums: &mut [u64; LANES], terms: &[u64; LANES]) {
    let (sums, terms) = (S::as_mut_simd_u64s(sums).0, S::as_simd_u64s(terms).0);
    for at in 0..LANES / S::U64_LANES {
        sums[at] = simd.add_u64s(sums[at], terms[at]);
    }
}

fn add_words(Field(prime): Field, target: &mut [u64], factors: &[u64], right: Block<&[u64]>) {
    // So many products of 62 bits fit in 128, beside a residue.
    const TERMS: usize = 15;
    for (strip, places) in target.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let (mut lows, mut highs) = (places.map(u128::from), [0u128; 2]);
        for (group, factors) in factors.chunks(TERMS).enumerate() {
            let mut sums = [0u128; 2];
            for (step, factor) in (group * TERMS..).zip(factors) {
                let source = &right.items[step * right.stride + 2 * strip..][..2];
                (0..2).for_each(|lane| sums[lane] += u128::from(*factor) * u128::from(source[lane]));
            }
            for lane in 0..2 {
                lows[lane] += u128::from(sums[lane] as u64);
                highs[lane] += sums[lane] >> 64;
            }
        }
        for lane in 0..2 {
            let high = (highs[lane] + (lows[lane] >> 64)) % u128::from(prime);
            places[lane] = ((high << 64 | u128::from(lows[lane] as u64)) % u128::from(prime)) as u64;
        }
    }
}
