//! Determinants of matrices of polynomials, by fraction-free elimination.

use dashu_int::IBig;
use jacobian_values::{Budget, Stop};

use super::sparse::Sparse;

/// Every entry after k steps is a minor of order k + 1, so Bareiss's division by the last pivot is exact.
pub fn determinant(mut rows: Vec<Vec<Sparse>>, budget: &Budget) -> Result<Sparse, Stop> {
    let (mut previous, mut negative) = (Sparse::integer(IBig::ONE), false);
    while !rows.is_empty() {
        let Some((row, column)) = cheapest_pivot(&rows) else { return Ok(Sparse::default()) };
        negative ^= (row + column) % 2 == 1;
        let mut pivot_row = rows.remove(row);
        let pivot = pivot_row.remove(column);
        for other in &mut rows {
            let below = other.remove(column);
            budget.work(20 * other.len())?;
            for (entry, above) in other.iter_mut().zip(&pivot_row) {
                let unchanged = entry.is_zero() || pivot == previous;
                if !unchanged || !(below.is_zero() || above.is_zero()) {
                    let minor = entry.times(&pivot, budget)?.minus(below.times(above, budget)?, budget)?;
                    *entry = minor.divided_by(&previous, budget)?;
                }
            }
        }
        previous = pivot;
    }
    Ok(if negative { previous.negated() } else { previous })
}

/// A short pivot keeps the products and the next divisions small.
fn cheapest_pivot(rows: &[Vec<Sparse>]) -> Option<(usize, usize)> {
    let places = (0..rows.len()).flat_map(|row| (0..rows.len()).map(move |column| (row, column)));
    let nonzero = places.filter(|&(row, column)| !rows[row][column].is_zero());
    nonzero.min_by_key(|&(row, column)| (rows[row][column].terms.len(), !rows[row][column].is_constant()))
}
