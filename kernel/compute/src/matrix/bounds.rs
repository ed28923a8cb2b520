//! Sizes of answers, in bits, from above.

use dashu_int::{IBig, Sign};
use jacobian_values::{Budget, Matrix, Stop};

use crate::integer::big::bits;

/// The entry, if it is one word and below 2^51 in magnitude.
#[inline(always)]
pub fn short(entry: &IBig) -> Option<f64> {
    let (sign, words) = entry.as_sign_words();
    let magnitude = match *words {
        [] => 0,
        [word] => Some(i128::from(word)).filter(|word| *word < 1 << 51)? as i64,
        _ => return None,
    };
    Some((magnitude * if sign == Sign::Negative { -1 } else { 1 }) as f64)
}

/// The bits of the largest entry.
pub fn longest(entries: &[IBig]) -> u64 {
    let (mut small, mut large) = (0, 0);
    for entry in entries {
        match entry.as_sign_words().1 {
            [word] => small |= word,
            _ => large = large.max(bits(entry)),
        }
    }
    large.max(small.checked_ilog2().map_or(0, |top| u64::from(top) + 1))
}

/// A sum of squares, as `sum * 4^shift`, which does not overflow.
#[derive(Clone, Copy, Default)]
pub struct Squares {
    sum: f64,
    shift: u64,
}

impl Squares {
    #[inline(always)]
    pub fn add(&mut self, entry: &IBig) {
        match short(entry) {
            Some(entry) if self.shift == 0 => self.sum += entry * entry,
            _ => *self = self.with_long(entry),
        }
    }

    #[cold]
    fn with_long(mut self, entry: &IBig) -> Self {
        let shift = bits(entry).saturating_sub(60).max(self.shift);
        let leading = i64::try_from(entry >> shift as usize).expect("at most 61 bits") as f64;
        self.sum = self.sum * (-2.0 * (shift - self.shift) as f64).exp2() + leading * leading;
        Squares { shift, ..self }
    }

    pub fn of(entries: &[IBig]) -> Self {
        let mut squares = Squares::default();
        entries.iter().for_each(|entry| squares.add(entry));
        squares
    }

    /// The logarithm of the length, or of 1 if that is more. Callers' spare bits cover the rounding.
    pub fn bits(self) -> f64 {
        self.sum.max(1.0).log2() / 2.0 + self.shift as f64
    }
}

/// Hadamard's bound on every minor within these rows and columns: the better of that by rows and that by columns.
pub fn hadamard(matrix: &Matrix<IBig>, rows: &[usize], columns: &[usize], budget: &Budget) -> Result<f64, Stop> {
    let (mut by_rows, mut down) = (0.0, vec![Squares::default(); columns.len()]);
    for row in rows {
        budget.work(10 * columns.len())?;
        let (entries, mut across) = (&matrix[*row], Squares::default());
        for (column, down) in columns.iter().zip(&mut down) {
            across.add(&entries[*column]);
            down.add(&entries[*column]);
        }
        by_rows += across.bits();
    }
    // Whole bits, so that machines whose logarithms differ in the last place choose the same primes.
    Ok(f64::min(by_rows, down.into_iter().map(Squares::bits).sum()).ceil() + 1.0)
}
