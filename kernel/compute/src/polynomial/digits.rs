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
    let mut digits = digits.fuse();
    let mut words = Vec::with_capacity((digits.size_hint().0 * width as usize + 256) / Word::BITS as usize);
    let (mut carry, mut held, mut count) = (0i128, 0u128, 0);
    // Past the last digit the carry is written out, until only its sign is left.
    while let Some(digit) = digits.next().or((carry != 0 && carry != -1).then_some(0)) {
        carry += digit;
        held |= (carry as u128 & ((1 << width) - 1)) << count;
        (carry, count) = (carry >> width, count + width);
        while count >= Word::BITS {
            words.push(held as Word);
            (held, count) = (held >> Word::BITS, count - Word::BITS);
        }
    }
    words.push((held | (carry as u128) << count) as Word);
    if carry == 0 {
        return UBig::from_words(&words).into();
    }
    words.iter_mut().for_each(|word| *word = !*word);
    -IBig::from(UBig::from_words(&words) + 1u8)
}
