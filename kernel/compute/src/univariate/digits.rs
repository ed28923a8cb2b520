//! Lists of integers as rows of digits in doubles: on the way to small primes, and back.

use dashu_int::{IBig, Sign, Word};
use jacobian_values::{Budget, Stop};

use super::dense::{Dense, height};
use crate::modular::polynomial::{Coefficients, Small, trimmed};

const LIMB_BITS: u32 = 48;

/// Each number in base 2^48, with its sign on every limb.
pub struct Limbs {
    table: Vec<f64>,
    pub width: usize,
}

impl Limbs {
    pub const BASE: f64 = (1u64 << LIMB_BITS) as f64;

    /// Of one number or more.
    pub fn of(numbers: &[IBig], budget: &Budget) -> Result<Self, Stop> {
        let (width, depth) = (numbers.len(), height(numbers).div_ceil(LIMB_BITS.into()) + 2);
        budget.allocate(depth * width as u64, 8)?;
        budget.work(depth as usize * width)?;
        let mut table = vec![0.0; depth as usize * width];
        for (column, number) in numbers.iter().enumerate() {
            let (sign, words) = number.as_sign_words();
            let (sign, mut at) = (if sign == Sign::Negative { -1.0 } else { 1.0 }, column);
            let (mut pending, mut count) = (0u128, 0);
            for (index, word) in words.iter().enumerate() {
                (pending, count) = (pending | u128::from(*word) << count, count + Word::BITS);
                while if index + 1 < words.len() { count >= LIMB_BITS } else { pending != 0 } {
                    table[at] = sign * (pending as i64 & ((1 << LIMB_BITS) - 1)) as f64;
                    (pending, count, at) = (pending >> LIMB_BITS, count.saturating_sub(LIMB_BITS), at + width);
                }
            }
        }
        table.truncate((depth as usize - 2) * width);
        Ok(Limbs { table, width })
    }

    /// From the most significant limbs down.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        self.table.rchunks_exact(self.width)
    }

    /// As a polynomial.
    pub fn residues(&self, field: Small, budget: &Budget) -> Result<Vec<f64>, Stop> {
        budget.work(self.rows().len() * (5 + self.width / 8))?;
        let [_, base] = field.split(Limbs::BASE);
        Ok(trimmed(field.horner(self.rows().map(|row| (base, row)), self.width)))
    }
}

/// Garner's form of the numbers of least magnitude that have given residues.
pub struct MixedRadix {
    width: usize,
    digits: Vec<(f64, Vec<f64>)>,
    pub modulus: IBig,
}

impl MixedRadix {
    pub fn new(width: usize) -> Self {
        MixedRadix { width, digits: Vec::new(), modulus: IBig::ONE }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Takes in one more prime, and returns the largest magnitude among the new digits.
    pub fn push(&mut self, field: Small, mut residues: Vec<f64>, budget: &Budget) -> Result<f64, Stop> {
        budget.work((1 + self.digits.len()) * (8 + self.width / 8))?;
        let rows = self.digits.iter().rev().map(|(prime, digits)| (field.split(*prime)[1], &digits[..]));
        let (known, inverse) = (field.horner(rows, self.width), field.inverse(&field.reduce(&self.modulus)));
        residues.resize(self.width, 0.0);
        field.mix(&mut residues, &inverse, [(&-inverse, &known)]);
        let largest = residues.iter().fold(0.0, |largest, digit| digit.abs().max(largest));
        self.digits.push((field.prime, residues));
        self.modulus *= field.prime as u32;
        Ok(largest)
    }

    pub fn integers(&self, budget: &Budget) -> Result<Dense, Stop> {
        let digits: Vec<_> = self.digits.iter().map(|(prime, digits)| (*prime, &digits[..])).collect();
        integers(&digits, self.width, budget)
    }
}

/// From rows of digits, lowest first, each with its radix. A short row ends in zeros.
pub fn integers(rows: &[(f64, &[f64])], width: usize, budget: &Budget) -> Result<Dense, Stop> {
    if rows.len() <= 4 {
        budget.work(20 * width)?;
        let append = |column, high: i128, (radix, digits): &(f64, &[f64])| {
            high * i128::from(*radix as i64) + i128::from(digits.get(column).map_or(0, |digit: &f64| *digit as i64))
        };
        return Ok((0..width)
            .map(|column| rows.iter().rfold(0, |high, row| append(column, high, row)).into())
            .collect());
    }
    let (low, high) = rows.split_at(rows.len().div_ceil(8) * 4);
    let radix = product(low);
    let pairs = integers(low, width, budget)?.into_iter().zip(integers(high, width, budget)?);
    pairs.map(|(low, high)| Ok(crate::integer::big::product(&high, &radix, budget)? + low)).collect()
}

fn product(rows: &[(f64, &[f64])]) -> IBig {
    match rows.len() {
        ..=4 => rows.iter().map(|(radix, _)| u128::from(*radix as u64)).product::<u128>().into(),
        length => product(&rows[..length / 2]) * product(&rows[length / 2..]),
    }
}
