//! Exact integer arithmetic in doubles: the vector kernels.

use jacobian_values::{Budget, Stop};

use super::grid::{Block, Grid, LANES, Product, aligned};
use crate::modular::Field;
use crate::modular::vector::{self, Simd, WithSimd, rounded};

/// A prime below 2^24, so that a residue is exact in an `f32` too. Residues lie between about -p/2 and p/2.
#[derive(Clone, Copy)]
pub struct Small {
    pub field: Field,
    pub prime: f64,
    reciprocal: f64,
}

impl Small {
    pub fn new(field: Field) -> Self {
        Small { field, prime: field.0 as f64, reciprocal: 1.0 / field.0 as f64 }
    }

    /// Below this a sum of `terms` products of residues, and a few more, stays under 2^52 and so is exact.
    pub fn limit(terms: usize) -> u64 {
        ((1u64 << 54) / (terms as u64 + 8)).isqrt().min(1 << 24)
    }

    /// The primes that suit sums of `terms` products, from the largest down.
    pub fn primes(terms: usize) -> impl Iterator<Item = Small> {
        Field::below(Small::limit(terms)).map(Small::new)
    }

    pub fn bits(self) -> f64 {
        self.prime.log2()
    }

    /// The quotient and the residue. The quotient may be off by one at a tie, which leaves the residue about p/2.
    #[inline(always)]
    pub fn divide(self, number: f64) -> (f64, f64) {
        let quotient = rounded(number * self.reciprocal);
        (quotient, number - quotient * self.prime)
    }

    #[inline(always)]
    pub fn residue(self, number: f64) -> f64 {
        self.divide(number).1
    }

    /// From 0 to p - 1.
    pub fn word(self, residue: f64) -> u64 {
        (if residue < 0.0 { residue + self.prime } else { residue }) as u64
    }
}

/// Does the product, and takes residues if a prime is given. Otherwise the caller keeps the sums below 2^53.
pub fn add_product(product: Product<f64>, prime: Option<Small>, budget: &Budget) -> Result<(), Stop> {
    /// So many rows of a strip of `right` stay in the first cache.
    const DEPTH: usize = 128;
    const HEIGHT: usize = 256;
    let Product { target, left, right, height, depth, width } = product;
    if width == 0 {
        return Ok(());
    }
    for top in (0..height).step_by(HEIGHT) {
        for start in (0..depth).step_by(DEPTH) {
            let (height, depth) = (HEIGHT.min(height - top), DEPTH.min(depth - start));
            budget.work(20 + height * depth * (width / LANES) / 2)?;
            let target = Block { items: &mut target.items[top * target.stride..], stride: target.stride };
            let left = Block { items: &left.items[top * left.stride + start..], ..left };
            let right = Block { items: &right.items[start * right.stride..], ..right };
            vector::run(Tiles { product: Product { target, left, right, height, depth, width }, prime });
        }
    }
    Ok(())
}

struct Tiles<'a> {
    product: Product<'a, f64>,
    prime: Option<Small>,
}

impl WithSimd for Tiles<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let mut column = 0;
        while column < self.product.width {
            column += match (self.product.width - column) / S::F64_LANES {
                4.. if S::REGISTER_COUNT >= 32 => self.strip::<S, 4>(simd, column),
                3.. => self.strip::<S, 3>(simd, column),
                2 => self.strip::<S, 2>(simd, column),
                _ => self.strip::<S, 1>(simd, column),
            };
        }
    }
}

impl Tiles<'_> {
    /// Does the columns of `VECTORS` vectors, and says how many those are.
    #[inline(always)]
    fn strip<S: Simd, const VECTORS: usize>(&mut self, simd: S, column: usize) -> usize {
        let whole = self.product.height / 4 * 4;
        for row in (0..whole).step_by(4) {
            self.tile::<S, 4, VECTORS>(simd, row, column);
        }
        for row in whole..self.product.height {
            self.tile::<S, 1, VECTORS>(simd, row, column);
        }
        VECTORS * S::F64_LANES
    }

    /// The sums of one tile stay in registers throughout.
    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const VECTORS: usize>(&mut self, simd: S, top: usize, column: usize) {
        let Product { ref mut target, left, right, depth, .. } = self.product;
        let width = VECTORS * S::F64_LANES;
        let mut factors = [&left.items[..depth]; ROWS];
        for (row, factors) in factors.iter_mut().enumerate() {
            *factors = &left.items[(top + row) * left.stride..][..depth];
        }
        let mut sums = [[simd.splat_f64s(0.0); VECTORS]; ROWS];
        for step in 0..depth {
            let source = S::as_simd_f64s(&right.items[step * right.stride + column..][..width]).0;
            for (sums, factors) in sums.iter_mut().zip(&factors) {
                let factor = simd.splat_f64s(factors[step]);
                for (sum, source) in sums.iter_mut().zip(source) {
                    *sum = simd.mul_add_e_f64s(factor, *source, *sum);
                }
            }
        }
        for (row, sums) in sums.iter().enumerate() {
            let places = S::as_mut_simd_f64s(&mut target.items[(top + row) * target.stride + column..][..width]).0;
            for (place, sum) in places.iter_mut().zip(sums) {
                let total = simd.add_f64s(*place, *sum);
                *place = match self.prime {
                    Some(prime) => residues(simd, prime, total),
                    None => total,
                };
            }
        }
    }
}

#[inline(always)]
fn residues<S: Simd>(simd: S, prime: Small, numbers: S::f64s) -> S::f64s {
    let shift = simd.splat_f64s(vector::SHIFT);
    let quotients = simd.mul_f64s(numbers, simd.splat_f64s(prime.reciprocal));
    simd.mul_add_e_f64s(simd.sub_f64s(simd.add_f64s(quotients, shift), shift), simd.splat_f64s(-prime.prime), numbers)
}

/// Adds to `target` a combination of the rows from `first` on. Memory bounds this, so the rows are half-width.
pub struct Combination<'a> {
    pub target: &'a mut [f64],
    pub factors: &'a [f64],
    pub rows: &'a Grid<f32>,
    pub first: usize,
}

impl WithSimd for Combination<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (groups, rest) = self.factors.as_chunks::<8>();
        for (index, group) in groups.iter().enumerate() {
            add_rows::<S, 8>(simd, self.target, group, self.rows, self.first + 8 * index);
        }
        for (index, factor) in rest.iter().enumerate() {
            add_rows::<S, 1>(simd, self.target, &[*factor], self.rows, self.first + 8 * groups.len() + index);
        }
    }
}

#[inline(always)]
fn add_rows<S: Simd, const N: usize>(simd: S, target: &mut [f64], factors: &[f64; N], grid: &Grid<f32>, first: usize) {
    let target = target.as_chunks_mut::<LANES>().0;
    let mut rows = [&grid[first].as_chunks::<LANES>().0[..target.len()]; N];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = &grid[first + index].as_chunks::<LANES>().0[..target.len()];
    }
    let factors = *factors;
    for (at, place) in target.iter_mut().enumerate() {
        let mut sums = *place;
        for index in 0..N {
            let mut wide = [0.0; LANES];
            for (place, item) in wide.iter_mut().zip(&rows[index][at]) {
                *place = f64::from(*item);
            }
            add_scaled(simd, &mut sums, factors[index], &wide);
        }
        *place = sums;
    }
}

#[inline(always)]
fn add_scaled<S: Simd>(simd: S, sums: &mut [f64; LANES], factor: f64, source: &[f64; LANES]) {
    let (sums, source) = (S::as_mut_simd_f64s(sums).0, S::as_simd_f64s(source).0);
    for at in 0..LANES / S::F64_LANES {
        sums[at] = simd.mul_add_e_f64s(simd.splat_f64s(factor), source[at], sums[at]);
    }
}

/// The kernel of `Scalars::clear`.
pub struct Clearing<'a> {
    pub prime: Small,
    pub vector: &'a mut [f64],
    pub basis: &'a Grid<f64>,
    pub multiples: &'a mut [f64],
}

impl WithSimd for Clearing<'_> {
    type Output = ();

    /// Eight multiples are found from one corner of the basis, and then applied in one pass.
    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Clearing { prime, vector, basis, multiples } = self;
        for (group, multiples) in multiples.chunks_mut(LANES).enumerate() {
            let first = group * LANES;
            let mut head: [f64; LANES] = vector[first..][..LANES].try_into().expect("a whole vector");
            let mut factors = [simd.splat_f64s(0.0); LANES];
            let mut rows = [S::as_simd_f64s(&basis[first][first..]).0; LANES];
            for index in 0..LANES {
                if let Some(multiple) = multiples.get_mut(index) {
                    let row = &basis[first + index][first..];
                    *multiple = -prime.residue(head[index]);
                    add_scaled(simd, &mut head, *multiple, row.first_chunk().expect("a whole vector"));
                    (factors[index], rows[index]) = (simd.splat_f64s(*multiple), S::as_simd_f64s(row).0);
                }
            }
            let places = S::as_mut_simd_f64s(&mut vector[first..]).0;
            for row in &mut rows {
                *row = &row[..places.len()];
            }
            for (at, place) in places.iter_mut().enumerate() {
                let mut sum = *place;
                for (factor, row) in factors.iter().zip(&rows) {
                    sum = simd.mul_add_e_f64s(*factor, row[at], sum);
                }
                *place = sum;
            }
        }
        vector[..multiples.len()].fill(0.0);
        for place in S::as_mut_simd_f64s(&mut vector[aligned(multiples.len())..]).0 {
            *place = residues(simd, prime, *place);
        }
    }
}
