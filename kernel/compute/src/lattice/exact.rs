//! De Weger's LLL in integers, with dependent rows too. It is slow, so it is given rows that are nearly reduced.

use dashu_int::ops::{Abs, DivEuclid};
use dashu_int::{IBig, Sign};
use jacobian_values::{Budget, Stop};

use super::Row;
use crate::integer::big::product;

pub struct Exact {
    pub rows: Vec<Row>,
    width: usize,
    /// For the first rows: each Gram-Schmidt coefficient times the Gram determinant up to its column.
    scaled: Vec<Row>,
    /// The Gram determinants of no rows, of one, and so on.
    determinants: Row,
}

impl Exact {
    pub fn new(rows: Vec<Row>, width: usize) -> Self {
        Exact { rows, width, scaled: Vec::new(), determinants: vec![IBig::ONE] }
    }

    /// The inner product, less its parts along the first rows, times their Gram determinant.
    fn inner(&self, [left, right]: [&[IBig]; 2], scaled: [&[IBig]; 2], budget: &Budget) -> Result<IBig, Stop> {
        let terms = left[..self.width].iter().zip(right).map(|(left, right)| product(left, right, budget));
        let mut sum: IBig = terms.sum::<Result<_, _>>()?;
        for ((left, right), [lower, upper]) in scaled[0].iter().zip(scaled[1]).zip(self.determinants.array_windows()) {
            sum = (product(&sum, upper, budget)? - left * right) / lower;
        }
        Ok(sum)
    }

    fn project(&self, row: &[IBig], budget: &Budget) -> Result<Row, Stop> {
        let mut own = Vec::new();
        for (earlier, scaled) in self.rows.iter().zip(&self.scaled) {
            own.push(self.inner([row, earlier], [&own, scaled], budget)?);
        }
        Ok(own)
    }

    /// Babai's nearest planes: the multiple of each earlier row that is taken off.
    fn round(&self, scaled: &mut [IBig], budget: &Budget) -> Result<Row, Stop> {
        let mut multiples = vec![IBig::ZERO; scaled.len()];
        for column in (0..scaled.len()).rev() {
            budget.work(50)?;
            let (determinant, twice) = (&self.determinants[column + 1], &scaled[column] << 1);
            if (&twice).abs() > *determinant {
                multiples[column] = (twice + determinant).div_euclid(determinant << 1);
                for (own, pivot) in scaled.iter_mut().zip(self.scaled[column].iter().chain([determinant])) {
                    *own -= product(&multiples[column], pivot, budget)?;
                }
            }
        }
        Ok(multiples)
    }

    /// Of a vector of the lattice, once the rows are reduced.
    pub fn coordinates(&self, vector: &[IBig], budget: &Budget) -> Result<Row, Stop> {
        self.round(&mut self.project(vector, budget)?, budget)
    }

    /// Negates each row whose first nonzero entry is negative.
    pub fn lead_with_positives(&mut self) {
        let negate = |entry: &mut IBig| *entry *= Sign::Negative;
        for (index, row) in self.rows.iter_mut().enumerate() {
            if row.iter().find(|entry| !entry.is_zero()).is_some_and(|first| first.sign() == Sign::Negative) {
                row.iter_mut().chain(self.scaled.get_mut(index).into_iter().flatten()).for_each(negate);
                self.scaled.iter_mut().skip(index + 1).for_each(|later| negate(&mut later[index]));
            }
        }
    }

    fn forget_from(&mut self, index: usize) {
        self.scaled.truncate(index);
        self.determinants.truncate(index + 1);
    }

    pub fn reduce(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut index = 0;
        while index < self.rows.len() {
            if index == self.scaled.len() {
                let (row, scaled) = (&self.rows[index], self.project(&self.rows[index], budget)?);
                self.determinants.push(self.inner([row, row], [&scaled, &scaled], budget)?);
                self.scaled.push(scaled);
            }
            let mut scaled = std::mem::take(&mut self.scaled[index]);
            let multiples = self.round(&mut scaled, budget)?;
            self.scaled[index] = scaled;
            let (before, rest) = self.rows.split_at_mut(index);
            for (multiple, pivot) in multiples.iter().zip(before).filter(|(multiple, _)| !multiple.is_zero()) {
                for (entry, pivot) in rest[0].iter_mut().zip(pivot) {
                    *entry -= product(multiple, pivot, budget)?;
                }
            }
            if rest[0][..self.width].iter().all(IBig::is_zero) {
                self.rows.remove(index);
                self.forget_from(index);
            } else if self.determinants[index + 1].is_zero() {
                // A dependent row sinks, and at least halves each Gram-Schmidt vector that it replaces.
                self.rows.swap(index - 1, index);
                index -= 1;
                self.forget_from(index);
            } else if index > 0 && self.swap_if_shorter(index, budget)? {
                index -= 1;
            } else {
                index += 1;
            }
        }
        Ok(())
    }

    fn swap_if_shorter(&mut self, index: usize, budget: &Budget) -> Result<bool, Stop> {
        let ([lower, middle, upper], across) =
            ([0, 1, 2].map(|at| &self.determinants[index - 1 + at]), self.scaled[index][index - 1].clone());
        let sum = product(lower, upper, budget)? + &across * &across;
        if &sum * 100 >= middle * middle * 99 {
            return Ok(false);
        }
        let shrunk = sum / middle;
        for later in &mut self.scaled[index + 1..] {
            let second = (product(upper, &later[index - 1], budget)? - &across * &later[index]) / middle;
            later[index - 1] = (&shrunk * &later[index] + &across * &second) / upper;
            later[index] = second;
        }
        self.determinants[index] = shrunk;
        self.rows.swap(index - 1, index);
        self.scaled.swap(index - 1, index);
        self.scaled[index - 1].pop();
        self.scaled[index].push(across);
        Ok(true)
    }
}
