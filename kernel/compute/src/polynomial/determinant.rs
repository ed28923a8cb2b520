//! Determinants of matrices of polynomials.

use dashu_int::IBig;
use jacobian_values::{Arrange, Budget, Stop};

use super::sparse::Sparse;

/// Expansion keeps up to 2^order minors.
const EXPANDED_ORDERS: std::ops::RangeInclusive<usize> = 4..=14;

pub fn determinant(rows: Vec<Vec<Sparse>>, budget: &Budget) -> Result<Sparse, Stop> {
    if EXPANDED_ORDERS.contains(&rows.len()) {
        let terms = rows.iter().flatten().flat_map(|entry| &entry.terms);
        let mut variables: Vec<_> = terms.flat_map(|(monomial, _)| monomial.powers()).map(|power| power.0).collect();
        variables.arrange();
        variables.dedup();
        // In so many variables, the products that elimination divides are far longer than any minor.
        if variables.len() > rows.len() {
            return by_minors(&rows, budget);
        }
    }
    by_elimination(rows, budget)
}

/// For each set of columns, the minor on as many of the first rows, by expansion along the last of those.
fn by_minors(rows: &[Vec<Sparse>], budget: &Budget) -> Result<Sparse, Stop> {
    let mut minors = vec![Sparse::integer(IBig::ONE)];
    for set in 1..1usize << rows.len() {
        let (row, mut summands) = (&rows[set.count_ones() as usize - 1], Vec::new());
        for (place, column) in (0..rows.len()).rev().filter(|column| set >> column & 1 == 1).enumerate() {
            let minor = &minors[set ^ 1 << column];
            if !minor.is_zero() && !row[column].is_zero() {
                let term = minor.times(&row[column], budget)?;
                summands.push(if place % 2 == 1 { term.negated() } else { term });
            }
        }
        minors.push(Sparse::sum(summands, budget)?);
    }
    Ok(minors.pop().unwrap_or_default())
}

/// Every entry after k steps is a minor of order k + 1, so Bareiss's division by the last pivot is exact.
fn by_elimination(mut rows: Vec<Vec<Sparse>>, budget: &Budget) -> Result<Sparse, Stop> {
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
