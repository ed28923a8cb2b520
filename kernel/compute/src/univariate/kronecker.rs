//! Polynomials in one variable as single integers, so that one fast product does the work.

use dashu_int::{IBig, Sign, UBig, Word};
use jacobian_values::{Budget, Stop};

use super::dense::height;
use crate::integer::big::{bits, times};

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
    let coefficients = unpack(&times(&packed(short), &packed(long)), slot);
    Ok(Some((short[0].0 + long[0].0..).zip(coefficients).filter(|(_, sum)| !sum.is_zero()).collect()))
}

/// Coefficients run from the constant up, and neither list is empty.
pub fn product(left: &[IBig], right: &[IBig], budget: &Budget) -> Result<Vec<IBig>, Stop> {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    let slot = slot_for(height(short) + height(long) + u64::from(short.len().ilog2()) + 1);
    let length = short.len() + long.len() - 1;
    let size = length as u64 * slot as u64 * u64::from(Word::BITS);
    budget.allocate(size, 1)?;
    let mut whole;
    if size > LARGEST_BITS / 4 && long.len() > 1 {
        let (low, high) = long.split_at(long.len() / 2);
        whole = product(short, low, budget)?;
        whole.resize(length, IBig::ZERO);
        whole[low.len()..].iter_mut().zip(product(short, high, budget)?).for_each(|(sum, part)| *sum += part);
    } else {
        budget.work(size as usize)?;
        whole = unpack(&times(&pack_all(short, slot), &pack_all(long, slot)), slot);
        whole.resize(length, IBig::ZERO);
    }
    Ok(whole)
}

fn pack_all(coefficients: &[IBig], slot: usize) -> IBig {
    pack(coefficients.iter().enumerate(), coefficients.len(), slot)
}
