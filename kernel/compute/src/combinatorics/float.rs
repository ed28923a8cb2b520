//! Positive numbers to a stated count of bits, for formulas whose integer value is found by rounding.

use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig, Word, high};
use jacobian_values::{Budget, Stop};

use super::sums::split;
use crate::integer::big::{has_transform, natural_times, times};

/// From this many bits on, Newton's method on the transform's products beats dashu's division.
const NEWTON_BITS: usize = 1 << 16;

/// mantissa * 2^exponent.
#[derive(Clone)]
pub struct Float {
    pub mantissa: UBig,
    pub exponent: i64,
}

impl Float {
    pub fn whole(mantissa: impl Into<UBig>) -> Self {
        Float { mantissa: mantissa.into(), exponent: 0 }
    }

    /// The bits before the point.
    pub fn magnitude(&self) -> i64 {
        self.mantissa.bit_len() as i64 + self.exponent
    }

    /// As a multiple of 2^exponent, rounded down.
    pub fn in_units(&self, exponent: i64) -> UBig {
        let shift = self.exponent.abs_diff(exponent) as usize;
        if self.exponent >= exponent { &self.mantissa << shift } else { &self.mantissa >> shift }
    }

    pub fn cut(mut self, precision: usize) -> Self {
        let dropped = self.mantissa.bit_len().saturating_sub(precision);
        self.mantissa >>= dropped;
        self.exponent += dropped as i64;
        self
    }

    /// The quotient as a multiple of 2^exponent, within a few units.
    pub fn over(&self, divisor: &Float, exponent: i64, budget: &Budget) -> Result<UBig, Stop> {
        let precision = (self.magnitude() - divisor.magnitude() - exponent).max(0) as usize + 4;
        charge(precision, budget)?;
        let divisor = divisor.clone().cut(precision);
        if has_transform() && divisor.mantissa.bit_len() > NEWTON_BITS {
            return Ok(self.clone().cut(precision).times(&divisor.reciprocal(precision), precision).in_units(exponent));
        }
        if has_transform() && precision > 4000 && 2 * divisor.mantissa.bit_len() > precision {
            // dashu's short division wants a quotient of whole words. Its error stays in the spare one.
            let words = precision / Word::BITS as usize + 2;
            let unit = self.magnitude() - divisor.magnitude() - words as i64 * i64::from(Word::BITS);
            if let Some(mantissa) = high::div_high(&self.in_units(unit + divisor.exponent), &divisor.mantissa, words) {
                return Ok(Float { mantissa, exponent: unit }.in_units(exponent));
            }
        }
        Ok(self.in_units(exponent + divisor.exponent) / divisor.mantissa)
    }

    pub fn reciprocal(&self, precision: usize) -> Float {
        let short = self.clone().cut(precision + 8);
        let length = short.mantissa.bit_len();
        let exponent = -short.magnitude() - precision as i64 - 4;
        if precision < NEWTON_BITS / 4 {
            return Float { mantissa: (UBig::ONE << (length + precision + 4)) / short.mantissa, exponent };
        }
        let half = precision / 2 + 8;
        let rough = self.reciprocal(half);
        let error = (IBig::ONE << (length + half + 4)) - natural_times(&short.mantissa, &rough.mantissa);
        let dropped = (length + half).saturating_sub(precision + 4);
        let correction =
            times(rough.mantissa.as_ibig(), &(error >> dropped)) >> (length + 2 * half + 4 - precision - dropped);
        Float { mantissa: (correction + rough.in_units(exponent)).unsigned_abs(), exponent }
    }

    pub fn times(&self, other: &Float, precision: usize) -> Float {
        let mantissa = natural_times(&self.mantissa, &other.mantissa);
        Float { mantissa, exponent: self.exponent + other.exponent }.cut(precision)
    }

    /// The exponent is positive. Its bits are lost from the precision.
    pub fn power(&self, exponent: u32, precision: usize, budget: &Budget) -> Result<Float, Stop> {
        let mut result = self.clone();
        for bit in (0..exponent.ilog2()).rev() {
            result = result.squared(precision, budget)?;
            if exponent >> bit & 1 == 1 {
                result = result.times(self, precision);
            }
        }
        Ok(result)
    }

    fn squared(&self, precision: usize, budget: &Budget) -> Result<Float, Stop> {
        charge(self.mantissa.bit_len(), budget)?;
        Ok(self.times(self, precision))
    }

    /// The square root as a multiple of 2^exponent.
    pub fn root(&self, exponent: i64) -> UBig {
        self.in_units(2 * exponent).sqrt()
    }

    /// By the Chudnovskys' series, whose one square root the square removes.
    pub fn pi_squared(precision: usize, budget: &Budget) -> Result<Float, Stop> {
        let single = |j: i64| {
            let j = i128::from(j);
            let ratio = IBig::from(-(6 * j - 5) * (2 * j - 1) * (6 * j - 1));
            let term = &ratio * (13_591_409 + 545_140_134 * j);
            [ratio, (j * j * j * 10_939_058_860_032_000).into(), term]
        };
        let [_, below, rest] = split(1..precision as u32 / 47 + 2, &single, budget)?;
        let sum = Float::whole((rest + &below * 13_591_409u32).unsigned_abs());
        let exponent = -(precision as i64) - 30;
        let mantissa = Float::whole(below.unsigned_abs()).over(&sum, exponent, budget)?;
        let mut square = Float { mantissa, exponent }.squared(precision + 4, budget)?;
        square.mantissa *= 426_880u64 * 426_880 * 10_005;
        Ok(square.cut(precision))
    }

    /// Halves the argument, sums Taylor's series in blocks that each take one long product, and squares back.
    pub fn exp(&self, precision: usize, budget: &Budget) -> Result<Float, Stop> {
        let smallness = 4 + precision.isqrt().isqrt() * 2;
        let halvings = self.magnitude().max(0) as usize + smallness;
        let point = precision + halvings + 16;
        let (mut terms, mut gained) = (1usize, 0);
        while gained < point {
            gained += smallness + terms.ilog2() as usize;
            terms += 1;
        }
        let block = (terms / 2).isqrt() + 1;
        let mut powers = vec![UBig::ONE << point, self.in_units(halvings as i64 - point as i64)];
        for index in 2..=block {
            charge(point, budget)?;
            powers.push(natural_times(&powers[index / 2], &powers[index - index / 2]) >> point);
        }
        // Horner's rule on `sum / divisor`. A late block is multiplied by a tiny power, so it drops its low bits.
        let (mut sum, mut divisor) = (UBig::ZERO, 1u64);
        for first in (0..terms).step_by(block).rev() {
            let dropped = (first * smallness).min(point);
            charge(point, budget)?;
            let spared = dropped.saturating_sub(8);
            let earlier = ((first + block) * smallness).min(point);
            sum = natural_times(&sum, &(&powers[block] >> spared)) >> (point + dropped - earlier - spared);
            for index in (0..block).rev() {
                budget.work(point / 16)?;
                let factor = (first + index + 1) as u64;
                if divisor.checked_mul(factor).is_none() {
                    (sum, divisor) = (sum / divisor, 1);
                }
                divisor *= factor;
                sum += (&powers[index] >> dropped) * divisor;
            }
        }
        let mut result = Float { mantissa: sum / divisor, exponent: -(point as i64) };
        for _ in 0..halvings {
            result = result.squared(point, budget)?;
        }
        Ok(result)
    }
}

/// For a product of this length, which may pass the limit on a number by a few bits.
pub fn charge(bits: usize, budget: &Budget) -> Result<(), Stop> {
    budget.work(50 + bits / 64 * (bits / 64).min(256))
}
