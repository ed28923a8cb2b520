//! Exact division in Z[x].

use dashu_int::IBig;
use dashu_int::ops::DivRem;
use jacobian_values::{Budget, Stop};

use super::dense::{Dense, height};
use super::digits::{Limbs, MixedRadix};
use crate::integer::big::{self, bits};
use crate::modular::polynomial::{Small, divide};

/// The quotient, if there is no remainder. The divisor is primitive.
pub fn exact_quotient(dividend: &[IBig], divisor: &[IBig], budget: &Budget) -> Result<Option<Dense>, Stop> {
    let Some(length @ 1..) = (dividend.len() + 1).checked_sub(divisor.len()) else { return Ok(None) };
    if !divisor[0].is_zero() && !(&dividend[0] % &divisor[0]).is_zero() {
        return Ok(None);
    }
    let terms = divisor.iter().filter(|coefficient| !coefficient.is_zero()).count();
    if (terms.min(length) as u64) < 6 + height(dividend) / 256 {
        return long_division(dividend, divisor, budget);
    }
    let (above, below) = (Limbs::of(dividend, budget)?, Limbs::of(divisor, budget)?);
    let (least_bits, spread) = (height(dividend) + 2, height(divisor) + u64::from(divisor.len().ilog2()) + 3);
    let (mut quotient, mut quotient_bits) = (MixedRadix::new(length), 0);
    for field in Small::descending() {
        let image = below.residues(field, budget)?;
        if image.len() < divisor.len() {
            continue;
        }
        let [residues, remainder] = divide(&field, above.residues(field, budget)?, &image, budget)?;
        if !remainder.is_empty() {
            return Ok(None);
        }
        let lower_bits = bits(&quotient.modulus);
        if let Some(digit_bits) = (quotient.push(field, residues, budget)? as u32).checked_ilog2() {
            quotient_bits = lower_bits + u64::from(digit_bits) + 1;
        }
        // Congruent numbers below half the modulus are equal.
        if bits(&quotient.modulus) > least_bits.max(quotient_bits + spread) {
            break;
        }
    }
    quotient.integers(budget).map(Some)
}

fn long_division(dividend: &[IBig], divisor: &[IBig], budget: &Budget) -> Result<Option<Vec<IBig>>, Stop> {
    let Some((lead, lower)) = divisor.split_last() else { return Ok(None) };
    let lower: Vec<_> = lower.iter().enumerate().filter(|(_, coefficient)| !coefficient.is_zero()).collect();
    let mut remainder = dividend.to_vec();
    let mut quotient = Vec::new();
    while let Some(shift) = remainder.len().checked_sub(divisor.len()) {
        budget.work(20)?;
        let (factor, left_over) = remainder.pop().unwrap_or_default().div_rem(lead);
        if !left_over.is_zero() {
            return Ok(None);
        }
        for (exponent, coefficient) in lower.iter().filter(|_| !factor.is_zero()) {
            remainder[shift + exponent] -= big::product(&factor, coefficient, budget)?;
        }
        quotient.push(factor);
    }
    quotient.reverse();
    Ok(remainder.iter().all(IBig::is_zero).then_some(quotient))
}
