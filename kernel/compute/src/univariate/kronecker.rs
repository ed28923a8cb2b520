//! Polynomials in one variable as single integers, so that dashu's fast product and division do the work.

use dashu_int::ops::DivRem;
use dashu_int::{IBig, Sign, UBig, Word};
use jacobian_values::{Budget, Stop};

use crate::integer::big::bits;

/// One operation of this size takes well under a second, and cannot be interrupted.
const LARGEST_BITS: u64 = 1 << 26;

/// The value at 2^(`slot` words) of the polynomial with these exponents and coefficients.
fn pack<'a>(terms: impl Iterator<Item = (usize, &'a IBig)>, length: usize, slot: usize) -> IBig {
    let mut halves = [vec![0 as Word; length * slot], vec![0 as Word; length * slot]];
    for (exponent, coefficient) in terms {
        let (sign, words) = coefficient.as_sign_words();
        halves[usize::from(sign == Sign::Negative)][exponent * slot..][..words.len()].copy_from_slice(words);
    }
    let [positive, negative] = halves.map(|words| IBig::from(UBig::from_words(&words)));
    positive - negative
}

/// The coefficients of least magnitude that pack to `packed`.
fn unpack(packed: &IBig, slot: usize) -> Vec<IBig> {
    let (sign, words) = packed.as_sign_words();
    let width = slot * Word::BITS as usize;
    let (base, mut carry) = (IBig::ONE << width, 0u8);
    let mut coefficients = Vec::with_capacity(words.len() / slot + 2);
    for chunk in words.chunks(slot) {
        let digit = IBig::from(UBig::from_words(chunk)) + carry;
        carry = u8::from(bits(&digit) >= width as u64);
        coefficients.push(if carry == 1 { digit - &base } else { digit } * sign);
    }
    coefficients.extend((carry == 1).then(|| IBig::ONE * sign));
    coefficients
}

fn slot_for(bits: u64) -> usize {
    (bits + 1).div_ceil(Word::BITS.into()) as usize
}

/// The product of terms given by rising exponent, if they are dense enough for this to be the faster way.
pub fn product_if_dense(
    short: &[(u64, IBig)],
    long: &[(u64, IBig)],
    sum_bits: u64,
    budget: &Budget,
) -> Result<Option<Vec<(u64, IBig)>>, Stop> {
    let span = |terms: &[(u64, IBig)]| terms[terms.len() - 1].0 - terms[0].0 + 1;
    let (length, slot) = (span(short).saturating_add(span(long)), slot_for(sum_bits));
    let size = length.saturating_mul(slot as u64 * u64::from(Word::BITS));
    if length > short.len() as u64 * long.len() as u64 / 16 || size > LARGEST_BITS {
        return Ok(None);
    }
    budget.work(size as usize)?;
    let packed = |terms: &[(u64, IBig)]| {
        let shifted = terms.iter().map(|(exponent, coefficient)| ((exponent - terms[0].0) as usize, coefficient));
        pack(shifted, span(terms) as usize, slot)
    };
    let coefficients = unpack(&(packed(short) * packed(long)), slot);
    Ok(Some((short[0].0 + long[0].0..).zip(coefficients).filter(|(_, sum)| !sum.is_zero()).collect()))
}

/// The quotient in Z[x], if there is no remainder. Coefficients run from the constant up, and neither is zero.
pub fn exact_quotient(dividend: &[IBig], divisor: &[IBig], budget: &Budget) -> Result<Option<Vec<IBig>>, Stop> {
    let widest = |coefficients: &[IBig]| coefficients.iter().map(bits).max().unwrap_or(0);
    let slack = u64::from(dividend.len().ilog2()) + 2;
    let slot = slot_for(widest(dividend).max(widest(divisor)) + 2 * slack);
    let width = slot as u64 * u64::from(Word::BITS);
    if dividend.len() >= divisor.len() && divisor.len() > 8 && width * (dividend.len() as u64) < LARGEST_BITS / 8 {
        budget.work(width as usize * dividend.len())?;
        let packed = |coefficients: &[IBig]| pack(coefficients.iter().enumerate(), coefficients.len(), slot);
        let (quotient, remainder) = packed(dividend).div_rem(packed(divisor));
        if !remainder.is_zero() {
            return Ok(None);
        }
        // If no coefficient of the product can overflow its slot, the integers' identity is the polynomials' too.
        let quotient = unpack(&quotient, slot);
        if widest(&quotient) + widest(divisor) + slack < width {
            return Ok(Some(quotient));
        }
    }
    long_division(dividend, divisor, budget)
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
            remainder[shift + exponent] -= crate::integer::big::product(&factor, coefficient, budget)?;
        }
        quotient.push(factor);
    }
    quotient.reverse();
    Ok(remainder.iter().all(IBig::is_zero).then_some(quotient))
}
