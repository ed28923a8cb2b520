//! Positive numbers to a stated count of bits, for formulas whose integer value is found by rounding.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig, Word, high};
use jacobian_values::{Budget, Stop};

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
            charge(result.mantissa.bit_len(), budget)?;
            result = result.times(&result, precision);
            if exponent >> bit & 1 == 1 {
                result = result.times(self, precision);
            }
        }
        Ok(result)
    }
}

/// For a product of this length, which may pass the limit on a number by a few bits.
pub fn charge(bits: usize, budget: &Budget) -> Result<(), Stop> {
    budget.work(50 + bits / 64 * (bits / 64).min(256))
}
