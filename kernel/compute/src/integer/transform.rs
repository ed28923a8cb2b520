//! Long products by a number-theoretic transform, with one prime in each of eight lanes of doubles.
//!
//! dashu has such a transform only where the compiler is told of fused multiply-add. This one is chosen at run time.

use std::sync::OnceLock;

use dashu_int::UBig;
use pulp::{Arch, Simd, WithSimd};

use super::big::natural_times;
use crate::modular::Field;

/// Each prime is 2^50 + 1 less one of these times 2^ORDER.
const OFFSETS: [u64; 8] = [39, 43, 58, 69, 72, 81, 84, 102];
const ORDER: u32 = 20;

/// The words of the shorter factor. Coefficients have three words, and the primes hold a sum of 2^15 products.
const SHORTER: std::ops::RangeInclusive<usize> = 256..=3 << 15;

/// Points that fit in the first-level cache.
const CACHED: usize = 256;

/// Adding this rounds a double below 2^51 to an integer.
const ROUNDER: f64 = (3u64 << 51) as f64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f64; 8]);

/// The lanes that an expression in `lane` gives. A closure would not be compiled with the vector instructions.
macro_rules! lanes {
    (|$lane:ident| $value:expr) => {{
        let mut result = Lanes([0.0; 8]);
        for $lane in 0..8 {
            result.0[$lane] = $value;
        }
        result
    }};
}

#[derive(Clone, Copy)]
struct Primes {
    primes: Lanes,
    reciprocals: Lanes,
}

impl Primes {
    /// To within half the prime.
    #[inline(always)]
    fn reduced(&self, number: Lanes) -> Lanes {
        // Every hot loop passes here. This keeps the compiler from vectorising across its turns, with slow gathers.
        std::hint::black_box(());
        lanes!(
            |i| (ROUNDER - number.0[i].mul_add(self.reciprocals.0[i], ROUNDER)).mul_add(self.primes.0[i], number.0[i])
        )
    }

    /// Within the prime, for factors within four times and half of it. The two halves of the product are exact.
    #[inline(always)]
    fn times(&self, left: Lanes, right: Lanes) -> Lanes {
        let high = lanes!(|i| left.0[i] * right.0[i]);
        let rest = self.reduced(high);
        lanes!(|i| rest.0[i] + left.0[i].mul_add(right.0[i], -high.0[i]))
    }
}

struct Constants {
    primes: Primes,
    /// Of order 2^ORDER.
    root: Lanes,
    /// 2^48, 2^96 and 2^144.
    places: [Lanes; 3],
    /// With M the product of the primes: the inverse of M/p modulo p.
    inverses: Lanes,
    /// Word by word, each M/p and then -M.
    cofactors: [[u64; 9]; 7],
}

impl Constants {
    fn new() -> Self {
        let fields = OFFSETS.map(|offset| Field((1 << 50) + 1 - (offset << ORDER)));
        let whole: UBig = fields.iter().map(|field| UBig::from(field.0)).product();
        let each = |residue: &dyn Fn(Field) -> u64| {
            Lanes(fields.map(|field| ((residue(field) + field.0 / 2) % field.0) as f64 - (field.0 / 2) as f64))
        };
        let nonresidue = |field: Field| (2..).find(|base| field.power(*base, field.0 / 2) != 1).unwrap_or(0);
        let mut cofactors = [[0; 9]; 7];
        let numbers = fields.iter().map(|field| &whole / field.0).chain([(UBig::ONE << 448) - &whole]);
        for (lane, number) in numbers.enumerate() {
            cofactors.iter_mut().zip(number.as_words()).for_each(|(row, word)| row[lane] = *word);
        }
        let primes = Lanes(fields.map(|field| field.0 as f64));
        Constants {
            primes: Primes { primes, reciprocals: Lanes(primes.0.map(f64::recip)) },
            root: each(&|field| field.power(nonresidue(field), field.0 >> ORDER)),
            places: [48, 96, 144].map(|exponent| each(&|field| field.power(2, exponent))),
            inverses: each(&|field| field.inverse(&whole / field.0 % field.0)),
            cofactors,
        }
    }
}

/// Whether this beats dashu here. Unoptimised it never does.
pub fn is_fast() -> bool {
    !cfg!(debug_assertions) && !matches!(Arch::new(), Arch::Scalar)
}

/// `None` where dashu is faster.
#[inline]
pub fn product(left: &[u64], right: &[u64]) -> Option<UBig> {
    let fits = SHORTER.contains(&left.len().min(right.len())) && left.len() + right.len() < 3 << ORDER;
    (fits && is_fast()).then(|| transformed(left, right))
}

/// A product just longer than a power of two is taken modulo x^length - 1, and its low words tell how often it wrapped.
fn transformed(left: &[u64], right: &[u64]) -> UBig {
    let (longer, count) = (left.len().max(right.len()).div_ceil(3), left.len().div_ceil(3) + right.len().div_ceil(3));
    let length = count.next_power_of_two() / 2;
    if length < CACHED.max(longer) || count + 2 > length + length / 4 {
        return Arch::new().dispatch(Cyclic(left, right, 2 * length));
    }
    let (wrapped, words) = (Arch::new().dispatch(Cyclic(left, right, length)), 3 * (count - length) + 1);
    let low = |number: &[u64]| UBig::from_words(&number[..words.min(number.len())]);
    let ending = low(natural_times(&low(left), &low(right)).as_words());
    let wraps = low(((UBig::ONE << (64 * words)) + low(wrapped.as_words()) - ending).as_words());
    (&wraps << (192 * length)) + wrapped - wraps
}

/// The product modulo x^length - 1, where x is three words.
struct Cyclic<'a>(&'a [u64], &'a [u64], usize);

impl WithSimd for Cyclic<'_> {
    type Output = UBig;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> UBig {
        static CONSTANTS: OnceLock<Constants> = OnceLock::new();
        let (Cyclic(left, right, length), constants) = (self, CONSTANTS.get_or_init(Constants::new));
        let (count, primes) = (left.len().div_ceil(3) + right.len().div_ceil(3) - 1, constants.primes);
        // The allocator keeps one block for the next product, where it would hand three back to the system.
        let mut space = vec![Lanes([0.0; 8]); 5 * length / 2];
        let (values, rest) = space.split_at_mut(length);
        let (others, roots) = rest.split_at_mut(length);
        fill_roots(roots, constants);
        evaluate(values, left, roots, constants);
        if std::ptr::eq(left, right) {
            for value in values.iter_mut() {
                *value = primes.times(*value, primes.reduced(*value));
            }
        } else {
            evaluate(others, right, roots, constants);
            for (value, other) in values.iter_mut().zip(others) {
                *value = primes.times(*value, primes.reduced(*other));
            }
        }
        interpolate(values, roots, primes);
        joined(&values[..count.min(length)], length, constants)
    }
}

/// Block j of any layer holds a remainder by x^m - roots[j]^2, and splits into those by x^(m/2) ∓ roots[j].
#[inline(always)]
fn fill_roots(roots: &mut [Lanes], &Constants { primes, root, .. }: &Constants) {
    let mut by_order = [root; ORDER as usize + 1];
    for order in (0..ORDER as usize).rev() {
        by_order[order] = primes.reduced(primes.times(by_order[order + 1], by_order[order + 1]));
    }
    roots[0] = by_order[0];
    for index in 1..roots.len() {
        let level = index.ilog2() as usize;
        roots[index] = primes.reduced(primes.times(roots[index - (1 << level)], by_order[level + 2]));
    }
}

#[inline(always)]
fn evaluate(values: &mut [Lanes], words: &[u64], roots: &[Lanes], constants: &Constants) {
    let (primes, length) = (constants.primes, values.len());
    for (value, chunk) in values.iter_mut().zip(words.chunks(3)) {
        let [a, b, c] = [chunk[0], chunk.get(1).map_or(0, |word| *word), chunk.get(2).map_or(0, |word| *word)];
        let mut sum = Lanes([(a << 16 >> 16) as i64 as f64; 8]);
        for (piece, place) in [a >> 48 | b << 16, b >> 32 | c << 32, c >> 16].into_iter().zip(&constants.places) {
            let part = primes.times(Lanes([(piece << 16 >> 16) as i64 as f64; 8]), *place);
            sum = lanes!(|i| sum.0[i] + part.0[i]);
        }
        *value = sum;
    }
    // Depth first, so that each block is finished while it is in the cache.
    for start in (0..length).step_by(CACHED) {
        for level in (1..=(start | length).trailing_zeros()).rev() {
            let blocks = values[start..start + CACHED.max(1 << level)].chunks_exact_mut(1 << level);
            for (block, &root) in blocks.zip(&roots[start >> level..]) {
                let (low, high) = block.split_at_mut(1 << (level - 1));
                for (low, high) in low.iter_mut().zip(high) {
                    let (kept, turned) = (primes.reduced(*low), primes.times(*high, root));
                    (*low, *high) = (lanes!(|i| kept.0[i] + turned.0[i]), lanes!(|i| kept.0[i] - turned.0[i]));
                }
            }
        }
    }
}

/// Undoes the layers, which doubles the values at each. The inverse of a root is minus its mirror image in its level.
#[inline(always)]
fn interpolate(values: &mut [Lanes], roots: &[Lanes], primes: Primes) {
    for end in (CACHED..=values.len()).step_by(CACHED) {
        for level in 1..=end.trailing_zeros() {
            let start = end - CACHED.max(1 << level);
            for (block, index) in values[start..end].chunks_exact_mut(1 << level).zip(start >> level..) {
                let root = if index == 0 { Lanes([-1.0; 8]) } else { roots[index ^ ((1 << index.ilog2()) - 1)] };
                let (low, high) = block.split_at_mut(1 << (level - 1));
                for (low, high) in low.iter_mut().zip(high) {
                    let (sum, difference) = (lanes!(|i| high.0[i] + low.0[i]), lanes!(|i| high.0[i] - low.0[i]));
                    (*low, *high) = (primes.reduced(sum), primes.times(difference, root));
                }
            }
        }
    }
}

/// By the Chinese remainder theorem a coefficient is the sum of y M/p, less M times the floor of the sum of y/p.
#[inline(always)]
fn joined(values: &[Lanes], length: usize, constants: &Constants) -> UBig {
    let primes = constants.primes;
    // The length divides p - 1, so its inverse is -(p - 1)/length.
    let halved = lanes!(|i| (1.0 - primes.primes.0[i]) / length as f64);
    let scale = primes.reduced(primes.times(constants.inverses, halved));
    let mut words = vec![0u64; 3 * values.len() + 4];
    for (index, value) in values.iter().enumerate() {
        let signed = primes.times(*value, scale);
        let weights = lanes!(|i| signed.0[i] + primes.primes.0[i]);
        let (mut factors, mut quotient) = ([0; 9], 0.01);
        for (factor, (weight, reciprocal)) in factors.iter_mut().zip(weights.0.iter().zip(&primes.reciprocals.0)) {
            *factor = (weight + ROUNDER).to_bits() - ROUNDER.to_bits();
            quotient += weight * reciprocal;
        }
        factors[8] = quotient as u32 as u64;
        let mut carry = 0;
        for (word, row) in words[3 * index..][..7].iter_mut().zip(&constants.cofactors) {
            carry += u128::from(*word);
            for lane in 0..9 {
                carry += u128::from(factors[lane]) * u128::from(row[lane]);
            }
            (*word, carry) = (carry as u64, carry >> 64);
        }
    }
    UBig::from_words(&words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_agree_with_dashu() {
        let mut random = fastrand::Rng::with_seed(1);
        for lengths in [[256, 256], [451, 1088], [770, 770], [950, 949], [3001, 452]] {
            for draw in [&mut || random.u64(..), &mut || u64::MAX] as [&mut dyn FnMut() -> u64; 2] {
                let [left, right] = lengths.map(|length| Vec::from_iter((0..length).map(|_| draw())));
                for right in [&left, &right] {
                    let expected = UBig::from_words(&left) * UBig::from_words(right);
                    assert!(transformed(&left, right) == expected, "{lengths:?}");
                }
            }
        }
    }
}
