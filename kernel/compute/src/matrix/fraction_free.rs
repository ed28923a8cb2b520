//! Bareiss's elimination, for matrices whose order is small or whose entries are huge beside it.

use dashu_int::IBig;
use jacobian_values::{Budget, Matrix, Stop};

use super::bounds::longest;
use super::fractions::Cleared;
use crate::integer::big::product;
use crate::integer::lists::dot;

pub fn suits(order: usize, matrix: &Matrix<IBig>) -> bool {
    order < 8 || 700 * (order as u64).pow(2) < longest(matrix.entries())
}

/// Makes the leading square triangular, and gives its determinant. Each entry is a minor, so each division is exact.
pub fn triangulate(rows: &mut [Vec<IBig>], budget: &Budget) -> Result<IBig, Stop> {
    let mut previous = IBig::ONE;
    for step in 0..rows.len() {
        let Some(chosen) = (step..rows.len()).find(|row| !rows[*row][step].is_zero()) else { return Ok(IBig::ZERO) };
        if chosen != step {
            rows.swap(step, chosen);
            rows[chosen].iter_mut().for_each(|entry| *entry = -std::mem::take(entry));
        }
        let (pivot_row, below) = rows[step..].split_first_mut().expect("this row exists");
        for row in below {
            let lead = std::mem::take(&mut row[step]);
            for (entry, above) in row.iter_mut().zip(&*pivot_row).skip(step + 1) {
                *entry = (product(entry, &pivot_row[step], budget)? - product(&lead, above, budget)?) / &previous;
            }
        }
        previous = pivot_row[step].clone();
    }
    Ok(previous)
}

/// Solves for each side. The rows are those of an invertible matrix, with the sides as further columns.
pub fn solve(augmented: Matrix<IBig>, budget: &Budget) -> Result<Cleared, Stop> {
    let (order, width, mut rows) = (augmented.height(), augmented.width(), augmented.into_rows());
    let denominator = dashu_int::ops::Abs::abs(triangulate(&mut rows, budget)?);
    let mut numerators = Matrix::from_fn(width - order, order, budget, |_, _| IBig::ZERO)?;
    for side in 0..width - order {
        for (at, row) in rows.iter().enumerate().rev() {
            let known = dot(&row[at + 1..order], &numerators[side][at + 1..], budget)?;
            numerators[side][at] = (product(&denominator, &row[order + side], budget)? - known) / &row[at];
        }
    }
    Ok(Cleared { numerators, denominators: vec![denominator; width - order] })
}
