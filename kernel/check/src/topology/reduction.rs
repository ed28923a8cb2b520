//! Replays sparse elimination in the boundary maps.

use jacobian_values::{Budget, Integer, Matrix};

use super::Pivots;
use super::chains::{Chains, sign};
use crate::{Checked, Refusal, require};

/// Nonzero entries by ascending column.
type Row = Vec<(u32, i64)>;

/// A boundary map has the invariant factors of the matrix with these two blocks on its diagonal.
pub struct Reduced {
    /// Positive.
    pub diagonal: Vec<Integer>,
    /// With no zero row or column, and transposed if it would be wider than high.
    pub core: Matrix<Integer>,
}

/// For each dimension from 1.
///
/// A pivot divides its row and its column, so unimodular operations clear both, and leave it as a block of its own.
///
/// Those on columns make its column an integer combination c of the first matrix's columns, and the next boundary map
/// sends c to zero. Now c is zero at the faces of earlier pivots, and the pivot divides it. So the next map's column for
/// the pivot's face is an integer combination of its other columns, those of earlier pivots aside, and can be left out.
pub fn reduce(chains: &Chains, pivots: &[Pivots], budget: &Budget) -> Checked<Vec<Reduced>> {
    require(pivots.len() == chains.0.len().saturating_sub(1), "the pivots are not one list for each boundary map")?;
    let (mut all, mut earlier) = (Vec::new(), &[][..]);
    for (levels, Pivots { rows, columns }) in chains.0.windows(2).zip(pivots) {
        let mut is_kept = vec![true; levels[0].len()];
        earlier.iter().for_each(|face: &u32| is_kept[*face as usize] = false);
        let mut matrix = Sparse { rows: Vec::new(), holders: vec![Vec::new(); levels[0].len()] };
        for (number, face) in (0..).zip(&levels[1]) {
            let mut row = Row::with_capacity(face.len());
            // A face without a later vertex comes earlier.
            for (at, column) in chains.boundary(face, budget)?.into_iter().enumerate().rev() {
                if is_kept[column as usize] {
                    row.push((column, sign(at)));
                    matrix.holders[column as usize].push(number);
                }
            }
            matrix.rows.push(row);
        }
        require(rows.len() == columns.len(), "the pivots have not as many rows as columns")?;
        let mut diagonal = Vec::new();
        for (row, column) in rows.iter().zip(columns) {
            diagonal.push(matrix.pivot(*row as usize, *column, budget)?.abs().into());
        }
        all.push(Reduced { diagonal, core: matrix.core(budget)? });
        earlier = rows;
    }
    Ok(all)
}

struct Sparse {
    rows: Vec<Row>,
    /// For each column, every row that has ever had an entry there.
    holders: Vec<Vec<u32>>,
}

fn entry(row: &Row, column: u32) -> i64 {
    row.binary_search_by_key(&column, |(at, _)| *at).map_or(0, |at| row[at].1)
}

impl Sparse {
    /// Clears the pivot's column by its row, removes that row, and gives the pivot.
    fn pivot(&mut self, row: usize, column: u32, budget: &Budget) -> Checked<i64> {
        let source = self.rows.get_mut(row).map(std::mem::take).unwrap_or_default();
        let pivot = entry(&source, column);
        require(pivot != 0, "a pivot is zero")?;
        require(source.iter().all(|(_, value)| value % pivot == 0), "a pivot does not divide its row")?;
        for target in std::mem::take(&mut self.holders[column as usize]) {
            budget.work(50)?;
            let above = entry(&self.rows[target as usize], column);
            if above != 0 {
                require(above % pivot == 0, "a pivot does not divide its column")?;
                self.subtract(target, above / pivot, &source, budget)?;
            }
        }
        Ok(pivot)
    }

    /// Entries stay within 32 bits, so nothing overflows.
    fn subtract(&mut self, target: u32, factor: i64, source: &Row, budget: &Budget) -> Checked {
        let old = std::mem::take(&mut self.rows[target as usize]);
        budget.work(5 * (old.len() + source.len()))?;
        let (mut new, mut rest) = (Row::with_capacity(old.len() + source.len()), &old[..]);
        for &(column, value) in source {
            let mut own = 0;
            while let [(at, kept), later @ ..] = rest
                && *at <= column
            {
                if *at == column {
                    own = *kept
                } else {
                    new.push((*at, *kept))
                }
                rest = later;
            }
            if own == 0 {
                self.holders[column as usize].push(target);
            }
            let sum = own - factor * value;
            if i32::try_from(sum).is_err() {
                return Err(Refusal::wrong("an entry passes 32 bits"));
            }
            if sum != 0 {
                new.push((column, sum));
            }
        }
        new.extend_from_slice(rest);
        self.rows[target as usize] = new;
        Ok(())
    }

    fn core(mut self, budget: &Budget) -> Checked<Matrix<Integer>> {
        self.rows.retain(|row| !row.is_empty());
        let mut is_used = vec![false; self.holders.len()];
        self.rows.iter().flatten().for_each(|(column, _)| is_used[*column as usize] = true);
        let columns: Vec<u32> = (0..is_used.len() as u32).filter(|column| is_used[*column as usize]).collect();
        let value = |row: usize, at: usize| Integer::from(entry(&self.rows[row], columns[at]));
        let core = Matrix::from_fn(self.rows.len(), columns.len(), budget, value)?;
        Ok(if core.width() > core.height() { core.transposed(budget)? } else { core })
    }
}
