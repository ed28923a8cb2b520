//! Integers as short signed digits, for kernels that work in machine words.

use dashu_int::{IBig, Sign, UBig, Word};

use crate::integer::big::bits;

/// From the lowest, each with the number's sign. `width` is below 63.
pub fn split(number: &IBig, width: u32) -> impl Iterator<Item = i64> {
    let (sign, words) = number.as_sign_words();
    let (mut words, mut held, mut count) = (words.iter(), 0u128, 0);
    (0..(bits(number) + 1).div_ceil(width.into())).map(move |_| {
        while count < width {
            held |= u128::from(words.next().copied().unwrap_or(0)) << count;
            count += Word::BITS;
        }
        let digit = held as i64 & ((1 << width) - 1);
        (held, count) = (held >> width, count - width);
        if sign == Sign::Negative { -digit } else { digit }
    })
}

/// The sum of digit k times 2^(k * width). Digits may have either sign, and up to 126 bits.
pub fn join(digits: impl Iterator<Item = i128>, width: u32) -> IBig {
    let mut words = Vec::with_capacity(digits.size_hint().0 * width as usize / Word::BITS as usize + 1);
    let (mut carry, mut held, mut count) = (0i128, 0u128, 0);
    for digit in digits {
        carry += digit;
        held |= (carry as u128 & ((1 << width) - 1)) << count;
        (carry, count) = (carry >> width, count + width);
        while count >= Word::BITS {
            words.push(held as Word);
            (held, count) = (held >> Word::BITS, count - Word::BITS);
        }
    }
    let top = (IBig::from(carry) << count as usize) + held;
    (top << (words.len() * Word::BITS as usize)) + UBig::from_words(&words)
}
