//! Integers as signed digits held in doubles, whose base is a small prime.

use dashu_int::IBig;
use dashu_int::ops::DivRemAssign;
use jacobian_values::{Budget, Stop};

use super::bounds::short;
use super::float::Small;
use super::grid::{Grid, padded};
use crate::integer::big::product;

/// The digits that a number of this many bits may need.
pub fn digit_count(bits: u64, base: Small) -> usize {
    ((bits + 1) as f64 / base.bits() + 0.001).ceil() as usize
}

/// Writes the digits, lowest first, to every `step`th place. Each is at most about half the base.
pub fn write_digits(number: &IBig, base: Small, places: &mut [f64], step: usize, budget: &Budget) -> Result<(), Stop> {
    let (mut carry, mut at) = (0.0, 0);
    let mut put = |part: f64| {
        let digit;
        (carry, digit) = base.divide(carry + part);
        places[at] = digit;
        at += step;
        carry
    };
    let mut left = match short(number) {
        Some(short) => put(short),
        None => {
            let mut rest = number.clone();
            loop {
                budget.work(30 + 4 * rest.as_sign_words().1.len())?;
                let pair = rest.div_rem_assign((base.field.0 * base.field.0) as i64);
                let left = put(pair as f64);
                if rest.is_zero() {
                    break left;
                }
                put(0.0);
            }
        }
    };
    while left != 0.0 {
        left = put(0.0);
    }
    Ok(())
}

/// Row i holds the lowest digit of each entry of row i, then the next digit of each, and so on, each run padded.
pub fn digit_grid<'a>(
    [height, width, count]: [usize; 3],
    base: Small,
    budget: &Budget,
    entry: impl Fn(usize, usize) -> &'a IBig,
) -> Result<Grid<f64>, Stop> {
    let run = padded(width);
    let mut grid = Grid::zero(height, run.checked_mul(count).ok_or(Stop::MEMORY)?, budget)?;
    for row in 0..height {
        budget.work(10 * width)?;
        let places = &mut grid[row];
        for column in 0..width {
            match short(entry(row, column)) {
                Some(digit) if 2.0 * digit.abs() < base.prime => places[column] = digit,
                _ => write_digits(entry(row, column), base, &mut places[column..], run, budget)?,
            }
        }
    }
    Ok(grid)
}

/// Adds up digits, which may be as large as 2^53.
pub struct Horner {
    base: i64,
    /// In two's complement, without the highest word.
    words: Vec<u64>,
    bytes: Vec<u8>,
}

impl Horner {
    /// Past so many digits, joining parts beats the quadratic loop.
    const LONGEST: usize = 2048;

    pub fn new(base: Small) -> Self {
        Horner { base: base.field.0 as i64, words: Vec::new(), bytes: Vec::new() }
    }

    pub fn number(&mut self, count: usize, digit: impl Fn(usize) -> i64, budget: &Budget) -> Result<IBig, Stop> {
        if count <= Self::LONGEST {
            return self.short(count, digit, budget);
        }
        let mut parts = Vec::new();
        for start in (0..count).step_by(Self::LONGEST) {
            parts.push(self.short(Self::LONGEST.min(count - start), |at| digit(start + at), budget)?);
        }
        let mut weight = IBig::from(self.base).pow(Self::LONGEST / 2);
        while parts.len() > 1 {
            weight = product(&weight, &weight, budget)?;
            let join = |pair: &[IBig]| Ok(&pair[0] + product(pair.get(1).unwrap_or(&IBig::ZERO), &weight, budget)?);
            parts = parts.chunks(2).map(join).collect::<Result<_, Stop>>()?;
        }
        Ok(parts.swap_remove(0))
    }

    fn short(&mut self, count: usize, digit: impl Fn(usize) -> i64, budget: &Budget) -> Result<IBig, Stop> {
        budget.work(20 + count.saturating_mul(count) / 16)?;
        let (square, mut top) = ((self.base * self.base) as u64, 0i64);
        self.words.clear();
        for pair in (0..count.div_ceil(2)).rev() {
            let high = if 2 * pair + 1 < count { digit(2 * pair + 1) } else { 0 };
            let mut carry = i128::from(high) * i128::from(self.base) + i128::from(digit(2 * pair));
            for word in &mut self.words {
                carry += (u128::from(*word) * u128::from(square)) as i128;
                *word = carry as u64;
                carry >>= 64;
            }
            carry += i128::from(top) * i128::from(square);
            top = i64::try_from(carry).unwrap_or_else(|_| {
                self.words.push(carry as u64);
                (carry >> 64) as i64
            });
        }
        if self.words.is_empty() {
            return Ok(top.into());
        }
        self.bytes.clear();
        self.words.iter().chain([&(top as u64)]).for_each(|word| self.bytes.extend(word.to_le_bytes()));
        Ok(IBig::from_le_bytes(&self.bytes))
    }
}

#[test]
fn a_long_number_is_joined_from_its_parts() {
    let (base, digit) = (Small::new(crate::modular::Field(1009)), |place: usize| (place * place % 5003) as i64 - 2500);
    for count in [2049, 4096, 10_000] {
        let expected = (0..count).rev().fold(IBig::ZERO, |number, place| number * 1009 + digit(place));
        assert!(Horner::new(base).number(count, digit, &Budget::unlimited()).unwrap() == expected, "{count}");
    }
}
