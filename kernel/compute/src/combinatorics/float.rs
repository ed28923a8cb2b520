//! Positive numbers to a stated count of bits, for formulas whose integer value is found by rounding.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};
use jacobian_values::{Budget, Stop};

use super::sums::split;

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

    fn cut(mut self, precision: usize) -> Self {
        let dropped = self.mantissa.bit_len().saturating_sub(precision);
        self.mantissa >>= dropped;
        self.exponent += dropped as i64;
        self
    }

    /// The quotient as a multiple of 2^exponent, within two units.
    pub fn over(&self, divisor: &Float, exponent: i64, budget: &Budget) -> Result<UBig, Stop> {
        let precision = (self.magnitude() - divisor.magnitude() - exponent).max(0) as usize + 4;
        charge(precision, budget)?;
        let divisor = divisor.clone().cut(precision);
        Ok(self.in_units(exponent + divisor.exponent) / divisor.mantissa)
    }

    /// The exponent is positive. Its bits are lost from the precision.
    pub fn power(&self, exponent: u32, precision: usize, budget: &Budget) -> Result<Float, Stop> {
        let mut result = self.clone();
        for bit in (0..exponent.ilog2()).rev() {
            result = result.squared(precision, budget)?;
            if exponent >> bit & 1 == 1 {
                result.mantissa *= &self.mantissa;
                result.exponent += self.exponent;
                result = result.cut(precision);
            }
        }
        Ok(result)
    }

    fn squared(&self, precision: usize, budget: &Budget) -> Result<Float, Stop> {
        charge(self.mantissa.bit_len(), budget)?;
        Ok(Float { mantissa: self.mantissa.sqr(), exponent: 2 * self.exponent }.cut(precision))
    }

    /// The square root as a multiple of 2^exponent.
    pub fn root(&self, exponent: i64) -> UBig {
        self.in_units(2 * exponent).sqrt()
    }

    /// By the Chudnovskys' series, whose one square root the square removes.
    pub fn pi_squared(precision: usize, budget: &Budget) -> Result<Float, Stop> {
        let single = |j: i64| {
            let j = i128::from(j);
            let ratio = dashu_int::IBig::from(-(6 * j - 5) * (2 * j - 1) * (6 * j - 1));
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
            let product = if index % 2 == 0 { powers[index / 2].sqr() } else { &powers[index - 1] * &powers[1] };
            powers.push(product >> point);
        }
        // Horner's rule on `sum / divisor`. A late block is multiplied by a tiny power, so it drops its low bits.
        let (mut sum, mut divisor) = (UBig::ZERO, 1u64);
        for first in (0..terms).step_by(block).rev() {
            let dropped = (first * smallness).min(point);
            charge(point, budget)?;
            let spared = dropped.saturating_sub(8);
            let earlier = ((first + block) * smallness).min(point);
            sum = (sum * (&powers[block] >> spared)) >> (point + dropped - earlier - spared);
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
