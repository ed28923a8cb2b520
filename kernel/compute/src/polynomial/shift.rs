//! The Taylor shift p(x + 1), which is where the search for real roots spends its time.
//!
//! Coefficients are cut into digits with room to spare, so that many additions in a row need no carries and each is
//! a plain sum of two arrays.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::digits;
use crate::integer::big::bits;
use crate::modular::vector::{self, Simd, WithSimd};

const DIGIT_BITS: u32 = 40;

/// A round at most doubles a digit.
const ROUNDS_BETWEEN_CARRIES: usize = 62 - DIGIT_BITS as usize;

const LANES: usize = 8;

/// Neighbouring digits of one coefficient.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Digits([i64; LANES]);

pub fn by_one(coefficients: &mut [IBig], budget: &Budget) -> Result<(), Stop> {
    let length = coefficients.len();
    let widest = coefficients.iter().map(bits).max().unwrap_or(0);
    budget.number(widest + length as u64)?;
    let rows_after = |rounds: usize| (widest as usize + rounds) / (LANES * DIGIT_BITS as usize) + 1;
    budget.allocate(rows_after(length) as u64, 64 * length as u64)?;
    // A row holds the same digits of every coefficient.
    let mut table = vec![Digits::default(); rows_after(length) * length];
    for (exponent, coefficient) in coefficients.iter().enumerate() {
        for (place, digit) in digits::split(coefficient, DIGIT_BITS).enumerate() {
            table[place / LANES * length + exponent].0[place % LANES] = digit;
        }
    }
    for first in (1..length).step_by(ROUNDS_BETWEEN_CARRIES) {
        let last = (first + ROUNDS_BETWEEN_CARRIES).min(length);
        let mut carries = vec![0; last];
        for (index, row) in table.chunks_exact_mut(length).take(rows_after(last)).enumerate() {
            budget.work(20 * last)?;
            let (row, highest) = (&mut row[length - last..], index + 1 == rows_after(last));
            vector::run(Rounds { row, first, carries: &mut carries, highest });
        }
    }
    let places = rows_after(length) * LANES;
    for (exponent, coefficient) in coefficients.iter_mut().enumerate() {
        budget.work(50 + 5 * places)?;
        let digits = (0..places).map(|place| i128::from(table[place / LANES * length + exponent].0[place % LANES]));
        *coefficient = digits::join(digits, DIGIT_BITS);
    }
    Ok(())
}

/// The rounds from `first` on that reach no further down than the row, and then the carries.
struct Rounds<'a> {
    row: &'a mut [Digits],
    first: usize,
    carries: &'a mut [i64],
    highest: bool,
}

impl WithSimd for Rounds<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        for start in (0..self.row.len() - self.first).rev() {
            add_neighbours(&mut self.row[start..]);
        }
        for (digits, carry) in self.row.iter_mut().zip(self.carries) {
            *carry = carry_once(digits, *carry, self.highest);
        }
    }
}

/// One step of Horner's rule: the coefficients above the first are multiplied by x + 1.
#[inline(always)]
fn add_neighbours(row: &mut [Digits]) {
    let mut above = Digits::default();
    for digits in row.iter_mut().rev() {
        let own = *digits;
        for lane in 0..LANES {
            digits.0[lane] = own.0[lane].wrapping_add(above.0[lane]);
        }
        above = own;
    }
}

/// Passes each digit's excess to the next, which need not pass it on. The highest digit keeps its own.
#[inline(always)]
fn carry_once(digits: &mut Digits, carry: i64, highest: bool) -> i64 {
    let mut excess = digits.0;
    for digit in &mut excess {
        *digit >>= DIGIT_BITS;
    }
    if highest {
        excess[LANES - 1] = 0;
    }
    for lane in 0..LANES {
        digits.0[lane] += if lane == 0 { carry } else { excess[lane - 1] } - (excess[lane] << DIGIT_BITS);
    }
    excess[LANES - 1]
}
