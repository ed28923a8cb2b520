//! The two products of a step of lifting.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::digits::{digit_count, digit_grid};
use super::float::{Combination, Small, add_product};
use super::grid::{Grid, Product, padded};
use crate::integer::big::bits;
use crate::modular::vector;

/// A matrix that rows are multiplied by.
pub struct Operator {
    narrow: Grid<f32>,
    /// Kept only for several right-hand sides.
    wide: Option<Grid<f64>>,
}

impl Operator {
    pub fn new(wide: Grid<f64>, several: bool, budget: &Budget) -> Result<Self, Stop> {
        let mut narrow = Grid::zero(wide.height, wide.width, budget)?;
        narrow.items_mut().iter_mut().zip(wide.items()).for_each(|(place, item)| *place = *item as f32);
        Ok(Operator { narrow, wide: several.then_some(wide) })
    }

    /// `target += factors * self`
    pub fn apply(&self, target: &mut Grid<f64>, factors: &Grid<f64>, budget: &Budget) -> Result<(), Stop> {
        let (height, depth, width) = (factors.height, self.narrow.height, padded(self.narrow.width));
        if let Some(wide) = self.wide.as_ref().filter(|_| height > 1) {
            let (target, left, right) = (target.at_mut(0, 0), factors.at(0, 0), wide.at(0, 0));
            return add_product(Product { target, left, right, height, depth, width }, None, budget);
        }
        for row in 0..height {
            budget.work(depth * width / 8)?;
            let (target, factors) = (&mut target[row][..width], &factors[row][..depth]);
            vector::run(Combination { target, factors, rows: &self.narrow, first: 0 });
        }
        Ok(())
    }
}

/// A matrix of integers, laid out as by [`digit_grid`]. A few long entries do not lengthen the rest.
pub struct Digits {
    short: Operator,
    long: Option<Long>,
    /// The places of one digit of each entry of a row.
    run: usize,
    /// The places of all digits of a row.
    pub width: usize,
}

/// The entries that are far longer than most, in the rows and columns that have any.
struct Long {
    rows: Vec<usize>,
    columns: Vec<usize>,
    digits: Operator,
}

impl Digits {
    pub fn new<'a>(
        [height, width]: [usize; 2],
        base: Small,
        several: bool,
        budget: &Budget,
        entry: impl Fn(usize, usize) -> &'a IBig,
    ) -> Result<Self, Stop> {
        static ZERO: IBig = IBig::ZERO;
        let size = |row: usize, column: usize| bits(entry(row, column));
        let (mut longest, mut total) = (0, 0);
        for row in 0..height {
            budget.work(5 * width)?;
            for bits in (0..width).map(|column| size(row, column)) {
                (longest, total) = (longest.max(bits), total + bits);
            }
        }
        let (count, mut usual, mut long) = (digit_count(longest, base), longest, None);
        let threshold = 2 * total / (height as u64 * width as u64) + 64;
        if longest > 2 * threshold {
            let rows: Vec<_> = (0..height).filter(|row| (0..width).any(|at| size(*row, at) > threshold)).collect();
            let columns: Vec<_> = (0..width).filter(|at| rows.iter().any(|row| size(*row, *at) > threshold)).collect();
            if 2 * rows.len() * columns.len() < height * width {
                let own = |row: usize, at: usize| {
                    Some(entry(rows[row], columns[at])).filter(|entry| bits(entry) > threshold).unwrap_or(&ZERO)
                };
                let digits =
                    Operator::new(digit_grid([rows.len(), columns.len(), count], base, budget, own)?, several, budget)?;
                (usual, long) = (threshold, Some(Long { rows, columns, digits }));
            }
        }
        let own = |row, column| if usual < longest && size(row, column) > usual { &ZERO } else { entry(row, column) };
        let short =
            Operator::new(digit_grid([height, width, digit_count(usual, base)], base, budget, own)?, several, budget)?;
        Ok(Digits { short, long, run: padded(width), width: padded(width).checked_mul(count).ok_or(Stop::MEMORY)? })
    }

    /// Minus the lowest digits in the first columns, as many as there are rows.
    pub fn negated_block(&self, budget: &Budget) -> Result<Grid<f64>, Stop> {
        let (short, order) = (&self.short.narrow, self.short.narrow.height);
        let mut block = Grid::zero(order, order, budget)?;
        for row in 0..order {
            block[row].iter_mut().zip(&short[row][..order]).for_each(|(place, digit)| *place = -f64::from(*digit));
        }
        if let Some(Long { rows, columns, digits }) = &self.long {
            for (at, row) in rows.iter().enumerate() {
                for (column, digit) in columns.iter().zip(&digits.narrow[at]).filter(|(column, _)| **column < order) {
                    block[*row][*column] -= f64::from(*digit);
                }
            }
        }
        Ok(block)
    }

    /// `target += factors * self`
    pub fn apply(&self, target: &mut Grid<f64>, factors: &Grid<f64>, budget: &Budget) -> Result<(), Stop> {
        if let Some(Long { rows, columns, digits }) = &self.long {
            let factors = Grid::from_fn(factors.height, rows.len(), budget, |side, at| factors[side][rows[at]])?;
            let mut sums = Grid::zero(factors.height, digits.narrow.width, budget)?;
            digits.apply(&mut sums, &factors, budget)?;
            for side in 0..sums.height {
                for (places, sums) in target[side].chunks_mut(self.run).zip(sums[side].chunks(padded(columns.len()))) {
                    columns.iter().zip(sums).for_each(|(column, sum)| places[*column] += sum);
                }
            }
        }
        self.short.apply(target, factors, budget)
    }
}
