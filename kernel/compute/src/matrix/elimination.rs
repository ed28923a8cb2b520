//! Gauss-Jordan elimination in a prime field, by halves, so that nearly all of it is matrix products.

use std::ops::Range;

use jacobian_values::{Budget, Stop};

use super::grid::{Block, Grid, Product, aligned, padded};
use super::scalars::Scalars;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// The pivots and their product.
    Pivots,
    /// Also the reduced rows, in the columns that have no pivot.
    Reduced,
    /// Also, where the pivots' rows and columns meet, the inverse of what stood there.
    Inverse,
}

/// Rows and columns are moved so that pivot k stands at (k, k). The pivots' rows are the first independent ones, and
/// so are their columns, though those need not be in order.
pub struct Elimination<'a, F: Scalars> {
    pub grid: Grid<F::Element>,
    /// Where each row came from.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub rank: usize,
    /// The product of the pivots, with the sign of the column moves.
    product: [F::Element; 1],
    columns_moved: bool,
    factors: Vec<F::Element>,
    goal: Goal,
    field: &'a F,
    budget: &'a Budget,
}

impl<'a, F: Scalars> Elimination<'a, F> {
    pub fn of(grid: Grid<F::Element>, goal: Goal, field: &'a F, budget: &'a Budget) -> Result<Self, Stop> {
        let (rows, columns) = ((0..grid.height).collect(), (0..grid.width).collect());
        let (product, factors, all) = ([field.one()], Vec::new(), 0..grid.height);
        let mut elimination =
            Elimination { grid, rows, columns, rank: 0, product, columns_moved: false, factors, goal, field, budget };
        elimination.reduce(all, goal != Goal::Pivots)?;
        Ok(elimination)
    }

    /// Of a square matrix.
    pub fn determinant(&self) -> F::Element {
        if self.rank == self.grid.height { self.product[0].clone() } else { Default::default() }
    }

    /// Finds the pivots of rows that earlier pivots have been applied to. If `fully`, they clear each other's columns.
    fn reduce(&mut self, rows: Range<usize>, fully: bool) -> Result<(), Stop> {
        if rows.is_empty() || self.rank == self.grid.width {
            return Ok(());
        }
        if rows.len() == 1 {
            return self.pivot(rows.start);
        }
        let half = rows.len() / 2;
        let (first, middle) = (self.rank, rows.start + if half > 4 { half.next_multiple_of(4) } else { half });
        self.reduce(rows.start..middle, true)?;
        let second = self.rank;
        self.apply(first..second, middle..rows.end)?;
        self.reduce(middle..rows.end, fully)?;
        if fully { self.apply(second..self.rank, first..second) } else { Ok(()) }
    }

    fn pivot(&mut self, row: usize) -> Result<(), Stop> {
        let (rank, zero) = (self.rank, F::Element::default());
        self.budget.work(self.grid.width + self.grid.height)?;
        let entries = &self.grid[row];
        let mut nonzero = (rank..self.grid.width).filter(|column| entries[*column] != zero);
        let leftmost = if self.columns_moved { nonzero.min_by_key(|at| self.columns[*at]) } else { nonzero.next() };
        let Some(column) = leftmost else { return Ok(()) };
        if row != rank {
            self.grid.swap_rows(rank, row);
            self.rows.swap(rank, row);
        }
        if column != rank {
            self.grid.swap_columns(rank, column);
            self.columns.swap(rank, column);
            (self.product, self.columns_moved) = ([self.field.negative(&self.product[0])], true);
        }
        let pivot = std::mem::replace(&mut self.grid[rank][rank], self.field.one());
        self.field.scale(&mut self.product, &pivot, self.budget)?;
        self.rank += 1;
        let from = self.first_needed(rank);
        self.field.scale(&mut self.grid[rank][from..], &self.field.inverse(&pivot, self.budget)?, self.budget)
    }

    fn first_needed(&self, column: usize) -> usize {
        if self.goal == Goal::Inverse { 0 } else { aligned(column) }
    }

    /// Clears the columns of these pivots in other rows. The inverse grows in the places that this frees.
    fn apply(&mut self, pivots: Range<usize>, rows: Range<usize>) -> Result<(), Stop> {
        let from = self.first_needed(pivots.end);
        if pivots.is_empty() || rows.is_empty() || from == padded(self.grid.width) {
            return Ok(());
        }
        self.factors.clear();
        for row in rows.clone() {
            let freed = self.grid[row][pivots.clone()].iter_mut();
            self.factors.extend(freed.map(|entry| self.field.negative(&std::mem::take(entry))));
        }
        let (height, depth, width) = (rows.len(), pivots.len(), padded(self.grid.width) - from);
        let (target, right) = self.grid.pair(rows.start, pivots.start, from);
        let left = Block { items: &self.factors[..], stride: depth };
        self.field.add_product(Product { target, left, right, height, depth, width }, self.budget)
    }
}
