//! The Taylor shift p(x + 1), which is where the search for real roots spends its time.
//!
//! Coefficients are cut into digits with room to spare, so that many additions in a row need no carries and each is
//! a plain sum of two arrays.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::digits;
use crate::integer::big::bits;
use crate::modular::vector;

const DIGIT_BITS: u32 = 40;

/// A round at most doubles a digit.
const ROUNDS_BETWEEN_CARRIES: usize = 62 - DIGIT_BITS as usize;

pub fn by_one(coefficients: &mut [IBig], budget: &Budget) -> Result<(), Stop> {
    let length = coefficients.len();
    let widest = coefficients.iter().map(bits).max().unwrap_or(0);
    budget.number(widest + length as u64)?;
    let places_after = |rounds: usize| (widest as usize + rounds) / DIGIT_BITS as usize + 1;
    budget.allocate(places_after(length) as u64, 8 * length as u64)?;
    // Row k holds digit k of every coefficient.
    let mut table = vec![0i64; places_after(length) * length];
    for (exponent, coefficient) in coefficients.iter().enumerate() {
        for (place, digit) in digits::split(coefficient, DIGIT_BITS).enumerate() {
            table[place * length + exponent] = digit;
        }
    }
    // Round r adds to each coefficient from the rth highest up the one above it, as Pascal's triangle does.
    for first in (1..length).step_by(ROUNDS_BETWEEN_CARRIES) {
        let last = (first + ROUNDS_BETWEEN_CARRIES).min(length);
        let (places, lowest) = (places_after(last), length - last);
        let mut carries = vec![0; last];
        for (place, row) in table.chunks_exact_mut(length).take(places).enumerate() {
            budget.work(4 * last)?;
            let (row, keep) = (&mut row[lowest..], if place + 1 < places { (1 << DIGIT_BITS) - 1 } else { -1 });
            vector::run(
                #[inline(always)]
                || {
                    for round in first..last {
                        let part = &mut row[last - 1 - round..];
                        for index in 1..part.len() {
                            part[index - 1] = part[index - 1].wrapping_add(part[index]);
                        }
                    }
                    for (digit, carry) in row.iter_mut().zip(&mut carries) {
                        let total = *digit + *carry;
                        (*digit, *carry) = (total & keep, total >> DIGIT_BITS);
                    }
                },
            );
        }
    }
    for (exponent, coefficient) in coefficients.iter_mut().enumerate() {
        budget.work(50 + 5 * places_after(length))?;
        *coefficient =
            digits::join(table[exponent..].iter().step_by(length).map(|digit| i128::from(*digit)), DIGIT_BITS);
    }
    Ok(())
}
