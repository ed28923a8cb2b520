//! Primes below 2^26, with residues as doubles in vector registers.
//!
//! A residue is an integer of magnitude at most p/2 + 2. Every sum stays below 2^53, so all of it is exact, with or
//! without a fused multiply-add.

use std::ops::Range;
use std::sync::LazyLock;

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::Coefficients;
use crate::modular::Field;
use crate::modular::vector::{Simd, WithSimd, rounded, run};

/// The vectors that one sweep over the terms sums, and the most residues that they hold.
const VECTORS: usize = 4;
const BLOCK: usize = 8 * VECTORS;

#[derive(Clone, Copy)]
pub struct Small {
    pub prime: f64,
    reciprocal: f64,
    /// How many products a sum can take before it must be reduced.
    depth: usize,
}

impl Small {
    pub const LIMIT: u64 = 1 << 26;

    pub fn new(prime: u64) -> Self {
        let depth = ((1 << 53) / (prime / 2 + 3).pow(2) - 1).min(1 << 20) as usize;
        Small { prime: prime as f64, reciprocal: 1.0 / prime as f64, depth }
    }

    /// From the largest down. Their product is far beyond the largest number that a budget allows.
    pub fn descending() -> impl Iterator<Item = Small> {
        const SIEVED: u64 = 1 << 16;
        static LARGEST: LazyLock<Vec<u64>> = LazyLock::new(|| {
            let start = Small::LIMIT - SIEVED;
            let mut composite = vec![false; SIEVED as usize];
            for factor in (3..=Small::LIMIT.isqrt()).step_by(2) {
                let first = (start.div_ceil(factor) | 1) * factor - start;
                (first..SIEVED).step_by(2 * factor as usize).for_each(|at| composite[at as usize] = true);
            }
            (1..SIEVED).rev().step_by(2).filter(|at| !composite[*at as usize]).map(|at| start + at).collect()
        });
        LARGEST.iter().copied().chain(Field::below(Small::LIMIT - SIEVED).map(|field| field.0)).map(Small::new)
    }

    pub fn word(self) -> Field {
        Field(self.prime as u64)
    }

    /// `[q, r]` with number = q*p + r.
    #[inline(always)]
    pub fn split(self, number: f64) -> [f64; 2] {
        let quotient = rounded(number * self.reciprocal);
        [quotient, number - quotient * self.prime]
    }

    pub fn unsigned(self, residue: f64) -> u64 {
        (residue as i64).rem_euclid(self.prime as i64) as u64
    }

    /// Horner's rule in each column: for each row in turn, scales the sums and adds the row, of up to 2^52.
    pub fn horner<'a>(self, rows: impl Iterator<Item = (f64, &'a [f64])>, width: usize) -> Vec<f64> {
        let mut sums = vec![0.0; width];
        run(Horner { field: self, sums: &mut sums, rows });
        sums
    }

    /// A sum of products of polynomials, as residues and what they carry: the exact sum is residue + p*carry.
    pub fn sum_of_products<'a>(
        self,
        pairs: impl Iterator<Item = (&'a [f64], &'a Padded)> + Clone,
        length: usize,
        budget: &Budget,
    ) -> Result<[Vec<f64>; 2], Stop> {
        run(Products::<_, true> { field: self, pairs, exponents: 0..length, budget })
    }
}

impl Coefficients for Small {
    type Residue = f64;

    const SCHOOLBOOK_LIMIT: usize = 10_000;

    fn prime(&self) -> IBig {
        self.word().0.into()
    }

    fn cost(&self) -> usize {
        1
    }

    fn one(&self) -> f64 {
        1.0
    }

    fn reduce(&self, number: &IBig) -> f64 {
        self.split(self.word().reduce(number) as f64)[1]
    }

    fn lift(&self, residue: &f64) -> IBig {
        self.unsigned(*residue).into()
    }

    #[inline]
    fn minus(&self, left: &f64, right: &f64) -> f64 {
        self.split(left - right)[1]
    }

    #[inline]
    fn dot<'a>(&self, pairs: impl IntoIterator<Item = (&'a f64, &'a f64)>) -> f64 {
        pairs.into_iter().fold(0.0, |sum, (left, right)| self.split(sum + left * right)[1])
    }

    fn inverse(&self, residue: &f64) -> f64 {
        self.split(self.word().inverse(self.unsigned(*residue)) as f64)[1]
    }

    fn subtract(&self, target: &mut [f64], source: &[f64]) {
        self.mix(target, &1.0, [(&-1.0, source)]);
    }

    fn mix<const N: usize>(&self, target: &mut [f64], scale: &f64, rows: [(&f64, &[f64]); N]) {
        run(Mix { field: *self, target, scale: *scale, rows });
    }

    fn combine(&self, weights: &[f64], table: &[f64], width: usize) -> Vec<f64> {
        run(Combine { field: *self, weights, table, width })
    }

    fn convolve(
        &self,
        short: &[f64],
        long: &[f64],
        exponents: Range<usize>,
        budget: &Budget,
    ) -> Result<Vec<f64>, Stop> {
        let long = Padded::new(long);
        let pairs = [(short, &long)].into_iter();
        run(Products::<_, false> { field: *self, pairs, exponents, budget }).map(|[residues, _]| residues)
    }
}

/// Coefficients between two blocks of zeros, so that a vector may be read across either end.
pub struct Padded(Vec<f64>);

impl Padded {
    pub fn new(coefficients: &[f64]) -> Self {
        Padded([&[0.0; BLOCK], coefficients, &[0.0; BLOCK]].concat())
    }

    pub fn coefficients(&self) -> &[f64] {
        &self.0[BLOCK..self.0.len() - BLOCK]
    }
}

/// A prime in each lane of a vector.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd> {
    simd: S,
    negated: S::f64s,
    reciprocals: S::f64s,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn new(simd: S, primes: S::f64s) -> Self {
        Lanes { simd, negated: simd.neg_f64s(primes), reciprocals: simd.div_f64s(simd.splat_f64s(1.0), primes) }
    }

    #[inline(always)]
    fn all(simd: S, field: Small) -> Self {
        Lanes { simd, negated: simd.splat_f64s(-field.prime), reciprocals: simd.splat_f64s(field.reciprocal) }
    }

    #[inline(always)]
    fn split(self, numbers: S::f64s) -> [S::f64s; 2] {
        let (simd, shift) = (self.simd, self.simd.splat_f64s((3u64 << 51) as f64));
        let quotients = simd.sub_f64s(simd.mul_add_e_f64s(numbers, self.reciprocals, shift), shift);
        [quotients, simd.mul_add_e_f64s(quotients, self.negated, numbers)]
    }

    #[inline(always)]
    pub fn reduce(self, numbers: S::f64s) -> S::f64s {
        self.split(numbers)[1]
    }

    #[inline(always)]
    pub fn times(self, left: S::f64s, right: S::f64s) -> S::f64s {
        self.reduce(self.simd.mul_f64s(left, right))
    }
}

/// A block of sums that stay in registers, reduced only when they must be.
struct Sums<S: Simd> {
    lanes: Lanes<S>,
    residues: [S::f64s; VECTORS],
    carries: [S::f64s; VECTORS],
    depth: usize,
    room: usize,
}

impl<S: Simd> Sums<S> {
    const WIDTH: usize = VECTORS * S::F64_LANES;

    #[inline(always)]
    fn new(simd: S, field: Small) -> Self {
        let zeros = [simd.splat_f64s(0.0); VECTORS];
        Sums { lanes: Lanes::all(simd, field), residues: zeros, carries: zeros, depth: field.depth, room: field.depth }
    }

    #[inline(always)]
    fn add(&mut self, weight: f64, row: &[f64]) {
        let (simd, row) = (self.lanes.simd, S::as_simd_f64s(&row[..Self::WIDTH]).0);
        for (sum, vector) in self.residues.iter_mut().zip(row) {
            *sum = simd.mul_add_e_f64s(simd.splat_f64s(weight), *vector, *sum);
        }
        self.room -= 1;
        if self.room == 0 {
            std::hint::cold_path();
            self.reduce();
        }
    }

    #[inline(always)]
    fn reduce(&mut self) {
        for (sum, carry) in self.residues.iter_mut().zip(&mut self.carries) {
            let [quotients, residues] = self.lanes.split(*sum);
            (*sum, *carry) = (residues, self.lanes.simd.add_f64s(*carry, quotients));
        }
        self.room = self.depth;
    }
}

struct Products<'a, I, const CARRY: bool> {
    field: Small,
    pairs: I,
    exponents: Range<usize>,
    budget: &'a Budget,
}

impl<'a, I: Iterator<Item = (&'a [f64], &'a Padded)> + Clone, const CARRY: bool> WithSimd for Products<'_, I, CARRY> {
    type Output = Result<[Vec<f64>; 2], Stop>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let (width, length) = (Sums::<S>::WIDTH, self.exponents.len());
        let mut residues = Vec::with_capacity(length + width);
        let mut carries = Vec::with_capacity(if CARRY { length + width } else { 0 });
        for start in self.exponents.step_by(width) {
            let (mut sums, mut terms) = (Sums::new(simd, self.field), 0);
            for (short, long) in self.pairs.clone() {
                let (first, end) =
                    ((start + 1).saturating_sub(long.coefficients().len()), short.len().min(start + width));
                if first < end {
                    let rows = long.0[BLOCK + start + 1 - end..BLOCK + start - first + width].windows(width).rev();
                    for (weight, row) in short[first..end].iter().zip(rows) {
                        sums.add(*weight, row);
                    }
                    terms += end - first;
                }
            }
            sums.reduce();
            residues.extend_from_slice(pulp::bytemuck::cast_slice(&{ sums.residues }));
            if CARRY {
                carries.extend_from_slice(pulp::bytemuck::cast_slice(&{ sums.carries }));
            }
            self.budget.work(10 + 2 * terms)?;
        }
        residues.truncate(length);
        carries.truncate(length);
        Ok([residues, carries])
    }
}

struct Combine<'a> {
    field: Small,
    weights: &'a [f64],
    table: &'a [f64],
    width: usize,
}

impl WithSimd for Combine<'_> {
    type Output = Vec<f64>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Vec<f64> {
        let Combine { field, weights, table, width } = self;
        let mut residues = Vec::with_capacity(width + BLOCK);
        for start in (0..width).step_by(Sums::<S>::WIDTH) {
            let mut sums = Sums::new(simd, field);
            for (row, weight) in weights.iter().enumerate() {
                // What a block reads beyond its row lands in sums that are dropped.
                let rest = &table[row * width + start..];
                if rest.len() >= BLOCK {
                    sums.add(*weight, rest);
                } else {
                    let mut padded = [0.0; BLOCK];
                    padded[..rest.len()].copy_from_slice(rest);
                    sums.add(*weight, &padded);
                }
            }
            sums.reduce();
            residues.extend_from_slice(pulp::bytemuck::cast_slice(&{ sums.residues }));
        }
        residues.truncate(width);
        residues
    }
}

struct Mix<'a, const N: usize> {
    field: Small,
    target: &'a mut [f64],
    scale: f64,
    rows: [(&'a f64, &'a [f64]); N],
}

impl<const N: usize> WithSimd for Mix<'_, N> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (lanes, scale, length) = (Lanes::all(simd, self.field), simd.splat_f64s(self.scale), self.target.len());
        let (vectors, tail) = S::as_mut_simd_f64s(self.target);
        let mut rows = [(scale, &[] as &[S::f64s], &[] as &[f64]); N];
        for (split, (weight, row)) in rows.iter_mut().zip(self.rows) {
            let (head, tail) = S::as_simd_f64s(&row[..length]);
            *split = (simd.splat_f64s(*weight), &head[..vectors.len()], tail);
        }
        for (at, vector) in vectors.iter_mut().enumerate() {
            let mut sum = simd.mul_f64s(scale, *vector);
            for (weight, row, _) in rows {
                sum = simd.mul_add_e_f64s(weight, row[at], sum);
            }
            *vector = lanes.reduce(sum);
        }
        let mut sum = simd.mul_f64s(scale, simd.partial_load_f64s(tail));
        for (weight, _, row) in rows {
            sum = simd.mul_add_e_f64s(weight, simd.partial_load_f64s(row), sum);
        }
        simd.partial_store_f64s(tail, lanes.reduce(sum));
    }
}

struct Horner<'a, I> {
    field: Small,
    sums: &'a mut [f64],
    rows: I,
}

impl<'a, I: Iterator<Item = (f64, &'a [f64])>> WithSimd for Horner<'_, I> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let lanes = Lanes::all(simd, self.field);
        let (vectors, tail) = S::as_mut_simd_f64s(self.sums);
        let mut last = simd.splat_f64s(0.0);
        for (scale, row) in self.rows {
            let (scale, (row, rest)) = (simd.splat_f64s(scale), S::as_simd_f64s(row));
            for (sum, vector) in vectors.iter_mut().zip(row) {
                *sum = lanes.reduce(simd.mul_add_e_f64s(scale, *sum, *vector));
            }
            last = lanes.reduce(simd.mul_add_e_f64s(scale, last, simd.partial_load_f64s(rest)));
        }
        simd.partial_store_f64s(tail, last);
    }
}
