//! The resultant in Z[x]: Euclid's algorithm with a different prime in each lane of a vector, up to Hadamard's bound.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};
use pulp::bytemuck::{cast_slice, cast_slice_mut};

use super::digits::Limbs;
use crate::integer::big::{self, bits};
use crate::modular::polynomial::small::Lanes;
use crate::modular::polynomial::{Coefficients, Small};
use crate::modular::vector::{Simd, WithSimd, run};
use crate::modular::{Field, Remainders};
use crate::parallel;

/// Neither is zero.
pub fn resultant(left: &[IBig], right: &[IBig], budget: &Budget) -> Result<IBig, Stop> {
    let bound = (norm_bits(left, right.len() - 1, budget)? + norm_bits(right, left.len() - 1, budget)?) + 2;
    budget.number(bound)?;
    let sides = [Limbs::of(left, budget)?, Limbs::of(right, budget)?];
    let (mut primes, mut images) = (Small::descending(), Vec::<(Field, u64)>::new());
    // Every prime that a bound within the budget reaches has more than 25.8 bits.
    let needed = (bound * 10 / 258 + 1) as usize;
    while images.len() < needed {
        let fields: Vec<_> = primes.by_ref().take(needed - images.len()).collect();
        let share = ((1 << 22) / left.len().saturating_mul(right.len()).max(64)).max(1).next_multiple_of(8);
        let shares =
            parallel::map(fields.chunks(share).collect(), |fields| run(Images { sides: &sides, fields, budget }))?;
        images.extend(shares.into_iter().flatten());
    }
    let (fields, residues): (Vec<_>, Vec<_>) = images.into_iter().unzip();
    Remainders::new(&fields, budget)?.combine(&residues, budget)
}

/// At least the bits of a power of the Euclidean norm.
fn norm_bits(polynomial: &[IBig], exponent: usize, budget: &Budget) -> Result<u64, Stop> {
    let squares = polynomial.iter().map(|coefficient| big::product(coefficient, coefficient, budget));
    Ok((bits(&squares.sum::<Result<IBig, _>>()?) * exponent as u64).div_ceil(2))
}

/// The resultant modulo each prime, but for the rare ones that divide a lead on the way.
struct Images<'a> {
    sides: &'a [Limbs; 2],
    fields: &'a [Small],
    budget: &'a Budget,
}

impl WithSimd for Images<'_> {
    type Output = Result<Vec<(Field, u64)>, Stop>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let mut images = Vec::with_capacity(self.fields.len());
        for fields in self.fields.chunks(S::F64_LANES) {
            // Spare lanes repeat primes, so that they keep the same degrees.
            let mut primes = [simd.splat_f64s(0.0)];
            cast_slice_mut(&mut primes)
                .iter_mut()
                .zip(fields.iter().cycle())
                .for_each(|(lane, field)| *lane = field.prime);
            let euclid = Euclid { simd, lanes: Lanes::new(simd, primes[0]), fields, budget: self.budget };
            let fraction = euclid.resultant(euclid.residues(&self.sides[0])?, euclid.residues(&self.sides[1])?)?;
            let (numerators, denominators) = cast_slice::<_, f64>(&fraction).split_at(S::F64_LANES);
            for ((field, numerator), denominator) in fields.iter().zip(numerators).zip(denominators) {
                if *denominator != 0.0 {
                    images.push((field.word(), field.unsigned(field.times(numerator, &field.inverse(denominator)))));
                }
            }
        }
        Ok(images)
    }
}

struct Euclid<'a, S: Simd> {
    simd: S,
    lanes: Lanes<S>,
    fields: &'a [Small],
    budget: &'a Budget,
}

impl<S: Simd> Euclid<'_, S> {
    #[inline(always)]
    fn residues(&self, limbs: &Limbs) -> Result<Vec<S::f64s>, Stop> {
        let Euclid { simd, lanes, .. } = *self;
        let (base, mut sums) = (lanes.reduce(simd.splat_f64s(Limbs::BASE)), vec![simd.splat_f64s(0.0); limbs.width]);
        self.budget.work(limbs.rows().len() * (5 + limbs.width))?;
        for row in limbs.rows() {
            for (sum, limb) in sums.iter_mut().zip(row) {
                *sum = lanes.reduce(simd.mul_add_e_f64s(base, *sum, simd.splat_f64s(*limb)));
            }
        }
        Ok(sums)
    }

    /// As a numerator and a denominator. Degrees are those of the lanes together, and a lane whose divisor has lost
    /// its lead gets the denominator 0.
    #[inline(always)]
    fn resultant(&self, mut left: Vec<S::f64s>, mut right: Vec<S::f64s>) -> Result<[S::f64s; 2], Stop> {
        let Euclid { simd, lanes, .. } = *self;
        let one = simd.splat_f64s(1.0);
        // A scale divides the resultant once for each degree that is left, so their product is charged at each fall.
        let (mut numerator, mut denominator, mut scales) = (one, one, one);
        while let [.., second, lead] = right[..] {
            let (m, n) = (left.len() - 1, right.len() - 1);
            if m == n + 1 {
                self.budget.work(20 + n)?;
                let (scale, linear) = (lanes.times(lead, lead), simd.neg_f64s(lanes.times(left[m], lead)));
                let constant =
                    lanes.reduce(simd.sub_f64s(simd.mul_f64s(left[m], second), simd.mul_f64s(left[n], lead)));
                left.truncate(n);
                let mut lower = simd.splat_f64s(0.0);
                for (target, source) in left.iter_mut().zip(&right) {
                    let sum = simd.mul_add_e_f64s(constant, *source, simd.mul_f64s(scale, *target));
                    (*target, lower) = (lanes.reduce(simd.mul_add_e_f64s(linear, lower, sum)), *source);
                }
                scales = lanes.times(scales, scale);
            } else {
                self.reduce(&mut left, &right)?;
                (numerator, denominator) = (lanes.times(numerator, lead), lanes.times(denominator, lead));
            }
            while m >= n && left.pop_if(|top| cast_slice::<_, f64>(&[*top]).iter().all(|lane| *lane == 0.0)).is_some() {
            }
            if left.is_empty() {
                return Ok([simd.splat_f64s(0.0), lanes.times(denominator, scales)]);
            }
            numerator = self.times_power(
                if m & n & 1 == 1 { simd.neg_f64s(numerator) } else { numerator },
                lead,
                m + 1 - left.len(),
            );
            denominator = self.times_power(denominator, scales, right.len() - left.len());
            std::mem::swap(&mut left, &mut right);
        }
        Ok([self.times_power(numerator, right[0], left.len() - 1), denominator])
    }

    /// Long division, which leaves the remainder.
    #[inline(always)]
    fn reduce(&self, dividend: &mut Vec<S::f64s>, divisor: &[S::f64s]) -> Result<(), Stop> {
        let (Euclid { simd, lanes, .. }, degree) = (self, divisor.len() - 1);
        let mut inverse = [divisor[degree]];
        for (lane, field) in cast_slice_mut(&mut inverse).iter_mut().zip(self.fields.iter().cycle()) {
            *lane = -field.inverse(lane);
        }
        for shift in (0..dividend.len().saturating_sub(degree)).rev() {
            self.budget.work(10 + degree)?;
            let factor = lanes.times(dividend[shift + degree], inverse[0]);
            dividend.truncate(shift + degree);
            for (target, source) in dividend[shift..].iter_mut().zip(divisor) {
                *target = lanes.reduce(simd.mul_add_e_f64s(factor, *source, *target));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn times_power(&self, mut product: S::f64s, mut base: S::f64s, mut exponent: usize) -> S::f64s {
        while exponent > 0 {
            if exponent & 1 == 1 {
                product = self.lanes.times(product, base);
            }
            (base, exponent) = (self.lanes.times(base, base), exponent >> 1);
        }
        product
    }
}
