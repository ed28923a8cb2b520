//! Long integers in decimal. Reading and printing them is most of the time of an answer such as an inverse matrix.

use std::fmt::Write;

use num_bigint::BigUint;
use num_traits::Signed;

use crate::Integer;

const BASE: u64 = 10u64.pow(19);
const RECIPROCAL: u64 = (u128::MAX / BASE as u128 - (1 << 64)) as u64;

/// Above this, num-bigint's halving beats repeated division.
const LONGEST_BITS: u64 = 1 << 16;

/// At most 19 ASCII digits.
pub(crate) fn read_word(digits: &[u8]) -> u64 {
    digits.iter().fold(0, |number: u64, digit| number.wrapping_mul(10).wrapping_add((digit & 15).into()))
}

/// ASCII digits, in quadratic time.
pub(crate) fn read(digits: &[u8]) -> Integer {
    let mut words = Vec::<u64>::with_capacity(digits.len() / 19 + 1);
    for group in digits.rchunks(19).rev() {
        let mut carry = read_word(group);
        for word in &mut words {
            (*word, carry) = word.carrying_mul(BASE, carry);
        }
        words.push(carry);
    }
    BigUint::new(words.iter().flat_map(|word| [*word as u32, (word >> 32) as u32]).collect()).into()
}

/// The number is not zero.
pub(crate) fn append(number: &Integer, text: &mut String) {
    if number.bits() > LONGEST_BITS {
        return write!(text, "{number}").expect("a string accepts text");
    }
    let mut words: Vec<u64> = number.iter_u64_digits().collect();
    let mut groups = Vec::with_capacity(words.len() + words.len() / 32 + 4);
    while !words.is_empty() {
        // Four divisions in one pass, so that each runs while the others wait for their products.
        let mut remainders = [0; 4];
        for word in words.iter_mut().rev() {
            for remainder in &mut remainders {
                (*word, *remainder) = divide(*remainder, *word);
            }
        }
        groups.extend(remainders);
        while words.pop_if(|word| *word == 0).is_some() {}
    }
    text.reserve(number.bits() as usize * 31 / 100 + 2);
    text.push_str(if number.is_negative() { "-" } else { "" });
    for (index, group) in groups.into_iter().rev().skip_while(|group| *group == 0).enumerate() {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(group);
        text.extend((digits.len()..if index == 0 { 0 } else { 19 }).map(|_| '0'));
        text.push_str(digits);
    }
}

/// The quotient and remainder of `high * 2^64 + low` by the base, where `high` is below it (Möller and Granlund,
/// "Improved division by invariant integers", 2011, algorithm 4).
#[inline]
fn divide(high: u64, low: u64) -> (u64, u64) {
    let estimate = (u128::from(RECIPROCAL) * u128::from(high)).wrapping_add(u128::from(high) << 64 | u128::from(low));
    let quotient = ((estimate >> 64) as u64).wrapping_add(1);
    let remainder = low.wrapping_sub(quotient.wrapping_mul(BASE));
    let over = remainder > estimate as u64;
    let quotient = quotient.wrapping_sub(over.into());
    let remainder = std::hint::select_unpredictable(over, remainder.wrapping_add(BASE), remainder);
    if remainder >= BASE { (quotient + 1, remainder - BASE) } else { (quotient, remainder) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_agree_with_num_bigint() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (1..300).chain([2000, 9000]) {
            let bytes: Vec<_> = (0..length).map(|_| random.u8(1..)).collect();
            let (ten, two) = (Integer::from(10).pow(length), Integer::from(2).pow(8 * length));
            for number in [Integer::from_signed_bytes_le(&bytes), &ten - 1, &ten + 1, -ten, &two - 1, two] {
                let mut text = String::new();
                append(&number, &mut text);
                assert_eq!(text, number.to_string());
                assert_eq!(read(text.trim_start_matches('-').as_bytes()), number.abs());
            }
        }
    }
}
