//! Sieving one family of polynomials, and factoring the values that look smooth.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use jacobian_values::{Budget, Stop};

use super::Relation;
use super::base::{BLOCK, Base, GROUP};
use super::family::Family;
use crate::integer::ring::word_inverse;
use crate::modular::vector::{self, Simd, WithSimd};

/// A hit that may fall past the end goes to one of this many spare bytes, which saves a branch.
const SPARE: usize = 256;

pub fn family(base: &Base, lead: &[usize], budget: &Budget) -> Result<Vec<Relation>, Stop> {
    vector::run(Sieving { base, lead, budget })
}

struct Sieving<'a> {
    base: &'a Base,
    lead: &'a [usize],
    budget: &'a Budget,
}

/// The coefficients, from the constant up: roughly, and exactly modulo 2^128.
struct Polynomial {
    rough: [f64; 3],
    low: [u128; 3],
}

impl Polynomial {
    fn of(base: &Base, Family { a, b, .. }: &Family) -> Self {
        let constant = (b * b - &base.n) / (a * (base.scale * base.scale));
        let coefficients = [constant, b * (2 / base.scale), IBig::from(a.clone())];
        let low = |coefficient: &IBig| u128::try_from(coefficient & IBig::from(u128::MAX)).unwrap_or(0);
        Polynomial {
            rough: coefficients.each_ref().map(|coefficient| coefficient.to_f64().value()),
            low: coefficients.each_ref().map(low),
        }
    }
}

impl WithSimd for Sieving<'_> {
    type Output = Result<Vec<Relation>, Stop>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let Sieving { base, lead, budget } = self;
        let mut family = Family::new(base, lead);
        let (mut logarithms, mut limits) = (base.logarithms.clone(), base.limits.clone());
        lead.iter().for_each(|&place| (logarithms[place], limits[place]) = (0, 0));
        let medium = base.unsieved..base.primes.partition_point(|&prime| (prime as usize) < BLOCK);
        let block = base.interval.min(BLOCK);
        let (mut cells, mut next) = (vec![0u8; base.interval + 2 * BLOCK], family.roots.clone());
        let (mut relations, mut places) = (Vec::new(), Vec::new());
        let leftover = (base.large_limit as f64).log2() + 2.0;
        for index in 0..1 << (lead.len() - 1) {
            budget.work(base.interval + 4 * base.primes.len())?;
            if index > 0 {
                family.advance(index, &base.primes);
            }
            let polynomial = Polynomial::of(base, &family);
            let threshold = (polynomial.rough[0].abs().log2() - leftover - base.unsieved_bits).clamp(8.0, 127.0) as u8;
            for (next, roots) in next.iter_mut().zip(&family.roots) {
                next[medium.clone()].copy_from_slice(&roots[medium.clone()]);
            }
            for start in (0..base.interval).step_by(block) {
                let window = cells[start..].first_chunk_mut().expect("room for two blocks");
                window[..block].fill(128 - threshold);
                sieve_block(window, block, base, &logarithms, &mut next, medium.clone());
            }
            sieve_interval(&mut cells[..base.interval + SPARE], base, &logarithms, &family.roots, medium.end);

            let trial = Trial { base, lead, limits: &limits, family: &family, polynomial, leftover: leftover.exp2() };
            for (chunk, bytes) in cells[..base.interval].as_chunks::<64>().0.iter().enumerate() {
                let words = bytes.as_chunks::<8>().0;
                if words.iter().fold(0, |any, word| any | u64::from_le_bytes(*word)) & 0x8080_8080_8080_8080 == 0 {
                    continue;
                }
                let mut marks =
                    bytes.iter().enumerate().fold(0u64, |marks, (at, byte)| marks | u64::from(byte >> 7) << at);
                while marks != 0 {
                    let at = marks.trailing_zeros() as usize;
                    marks &= marks - 1;
                    relations.extend(trial.relation(
                        (64 * chunk + at) as u32,
                        bytes[at] - 128 + threshold,
                        &mut places,
                    ));
                }
            }
        }
        Ok(relations)
    }
}

/// Indices of 16 bits need no bounds checks. The number of sure hits changes slowly, so the loop is well predicted.
#[inline(never)]
fn sieve_block(
    cells: &mut [u8; 2 * BLOCK],
    length: usize,
    base: &Base,
    logarithms: &[u8],
    [first, second]: &mut [Vec<u32>; 2],
    range: std::ops::Range<usize>,
) {
    let (length, primes, hits) = (length as u32, &base.primes[range.clone()], &base.hits[range.clone()]);
    let (first, second, logarithms) = (&mut first[range.clone()], &mut second[range.clone()], &logarithms[range]);
    for index in 0..primes.len() {
        let (prime, logarithm, mut roots) = (primes[index], logarithms[index], [first[index], second[index]]);
        let mut add = |at: u32| cells[usize::from(at as u16)] = cells[usize::from(at as u16)].wrapping_add(logarithm);
        for _ in 0..hits[index] {
            roots.into_iter().for_each(&mut add);
            roots = roots.map(|root| root + prime);
        }
        let spare = length + (index % SPARE) as u32;
        roots.into_iter().for_each(|root| add(root.min(spare)));
        [first[index], second[index]] =
            roots.map(|root| root.wrapping_sub(length).min((root + prime).wrapping_sub(length)));
    }
}

/// For the primes above a block, from this place on.
#[inline(never)]
fn sieve_interval(cells: &mut [u8], base: &Base, logarithms: &[u8], [first, second]: &[Vec<u32>; 2], start: usize) {
    let (primes, hits) = (&base.primes[start..], &base.hits[start..]);
    let roots = first[start..].iter().zip(&second[start..]);
    for (index, (((&prime, &hits), &logarithm), (&first, &second))) in
        primes.iter().zip(hits).zip(&logarithms[start..]).zip(roots).enumerate()
    {
        let (spare, mut roots) = (base.interval + index % SPARE, [first as usize, second as usize]);
        for _ in 0..=hits {
            for root in &mut roots {
                let cell = &mut cells[spare.min(*root)];
                (*cell, *root) = (cell.wrapping_add(logarithm), *root + prime as usize);
            }
        }
    }
}

struct Trial<'a> {
    base: &'a Base,
    lead: &'a [usize],
    limits: &'a [u32],
    family: &'a Family,
    polynomial: Polynomial,
    /// The most that may be left of a value after the primes of the base.
    leftover: f64,
}

impl Trial<'_> {
    /// Appends the places in these groups of the primes that have a root at this position.
    #[inline(always)]
    fn divisors(&self, position: u32, groups: std::ops::Range<usize>, places: &mut Vec<u32>) {
        let [primes, inverses, limits, first, second] =
            [&self.base.primes[..], &self.base.inverses, self.limits, &self.family.roots[0], &self.family.roots[1]]
                .map(|column| &column.as_chunks::<GROUP>().0[groups.clone()]);
        for group in 0..groups.len() {
            let mut marks = 0u16;
            for lane in 0..GROUP {
                let scaled = |root: u32| (position + primes[group][lane] - root).wrapping_mul(inverses[group][lane]);
                marks |= u16::from(scaled(first[group][lane]).min(scaled(second[group][lane])) < limits[group][lane])
                    << lane;
            }
            while marks != 0 {
                places.push(((groups.start + group) * GROUP) as u32 + marks.trailing_zeros());
                marks &= marks - 1;
            }
        }
    }

    /// The value is never formed. Once the primes with a root here are divided out, a useful one leaves less than a
    /// word, and an exact quotient that small is known from the low bits alone.
    #[inline(always)]
    fn relation(&self, position: u32, sieved_bits: u8, places: &mut Vec<u32>) -> Option<Relation> {
        let (base, Polynomial { rough, low }) = (self.base, &self.polynomial);
        let x = i64::from(position) - (base.interval / 2) as i64;
        let value = low[2].wrapping_mul(x as u128).wrapping_add(low[1]).wrapping_mul(x as u128).wrapping_add(low[0]);
        let twos = value.trailing_zeros().min(63);
        let size = ((rough[2] * x as f64 + rough[1]) * x as f64 + rough[0]).abs() / (1u64 << twos) as f64;
        let product =
            |places: &[u32]| places.iter().map(|&place| f64::from(base.primes[place as usize])).product::<f64>();

        places.clear();
        self.divisors(position, 0..base.unsieved / GROUP, places);
        if size > self.leftover * product(places) * f64::from_bits((1023 + u64::from(sieved_bits)) << 52) {
            return None;
        }
        self.divisors(position, base.unsieved / GROUP..base.primes.len() / GROUP, places);
        if size > self.leftover * 1024.0 * product(places) {
            return None;
        }
        let divisor =
            places.iter().fold(1u64, |divisor, &place| divisor.wrapping_mul(base.primes[place as usize].into()));
        let signed = ((value >> twos) as u64).wrapping_mul(word_inverse(divisor)) as i64;
        let mut large = signed.unsigned_abs();
        places.extend(self.lead.iter().map(|&place| place as u32));
        for index in 0..places.len() {
            let prime = u64::from(base.primes[places[index] as usize]);
            while large >= prime && large.is_multiple_of(prime) {
                large /= prime;
                places.push(places[index]);
            }
        }
        if large > base.large_limit {
            return None;
        }
        places.extend(std::iter::repeat_n(1, (twos + 2 * (base.scale - 1)) as usize));
        places.extend((signed < 0).then_some(0));
        let root = (IBig::from(x * i64::from(base.scale)) * &self.family.a + &self.family.b).unsigned_abs();
        Some(Relation { root, places: places.clone(), large })
    }
}
