//! A simplex tableau of doubles. No product is fused with a sum and each sum has one order, so machines agree.

use jacobian_values::{Budget, Stop};

use crate::modular::vector;

const LANES: usize = 8;
/// Below this an entry is taken for rounding error.
pub const TINY: f64 = 1e-9;
const INFEASIBLE: f64 = 1e-10;

/// Row i says that its slack is the sum of `entries[i][j]` times the slack of column j, plus its value. The last two
/// columns hold values and the last two rows costs: first a perturbed copy, then the true ones.
pub struct Tableau {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    stride: usize,
    entries: Vec<f64>,
    /// The squared length of each row, which prices it by the steepest edge.
    weights: Vec<f64>,
}

pub enum End {
    Feasible,
    /// This row's slack is negative, and no column can raise it.
    Blocked(usize),
    OutOfPatience,
}

impl Tableau {
    pub fn zero(rows: Vec<usize>, columns: Vec<usize>, budget: &Budget) -> Result<Self, Stop> {
        let (height, stride) = (rows.len() + 2, (columns.len() + 2).next_multiple_of(LANES));
        budget.allocate(height as u64 * stride as u64, 8)?;
        Ok(Tableau { rows, columns, stride, entries: vec![0.0; height * stride], weights: vec![1.0; height] })
    }

    pub fn row(&self, row: usize) -> &[f64] {
        &self.entries[row * self.stride..][..self.stride]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.entries[row * self.stride..][..self.stride]
    }

    /// These rows and columns, with the values and costs.
    pub fn part(&self, rows: &[usize], columns: &[usize], budget: &Budget) -> Result<Self, Stop> {
        let labels = |chosen: &[usize], all: &[usize]| chosen.iter().map(|at| all[*at]).collect();
        let mut part = Tableau::zero(labels(rows, &self.rows), labels(columns, &self.columns), budget)?;
        let (height, width) = (self.rows.len(), self.columns.len());
        for (at, row) in rows.iter().chain(&[height, height + 1]).enumerate() {
            budget.work(2 * columns.len())?;
            for (entry, column) in part.row_mut(at).iter_mut().zip(columns.iter().chain(&[width, width + 1])) {
                *entry = self.row(*row)[*column];
            }
        }
        Ok(part)
    }

    /// The tableau of the dual programme, where costs are values and values costs.
    pub fn dual(&self, budget: &Budget) -> Result<Self, Stop> {
        let mut dual = Tableau::zero(self.columns.clone(), self.rows.clone(), budget)?;
        let (height, width) = (self.rows.len(), self.columns.len());
        for row in 0..height + 2 {
            budget.work(4 * width)?;
            for (column, entry) in self.row(row)[..width + 2].iter().enumerate() {
                dual.row_mut(column)[row] = if row < height && column < width { -entry } else { *entry };
            }
        }
        Ok(dual)
    }

    /// Exchanges the slacks of a row and a column.
    pub fn pivot(&mut self, row: usize, column: usize, budget: &Budget) -> Result<(), Stop> {
        budget.work(100 + self.entries.len() / 4)?;
        let (width, inverse) = (self.columns.len(), 1.0 / self.row(row)[column]);
        let mut solved: Vec<_> = self.row(row).iter().map(|entry| -entry * inverse).collect();
        solved[column] = inverse;
        // Solving the pivot's row like any other, from a unit vector, leaves `solved` in it.
        self.row_mut(row).fill(0.0);
        self.row_mut(row)[column] = 1.0;
        vector::loops(
            #[inline(always)]
            || {
                for (entries, weight) in self.entries.chunks_exact_mut(self.stride).zip(&mut self.weights) {
                    let factor = std::mem::take(&mut entries[column]);
                    if factor.abs() > 1e-14 {
                        entries.iter_mut().zip(&solved).for_each(|(entry, solved)| *entry += factor * solved);
                        *weight = squared_length(&entries[..width]);
                    }
                }
            },
        );
        std::mem::swap(&mut self.rows[row], &mut self.columns[column]);
        Ok(())
    }

    pub fn is_feasible(&self) -> bool {
        (0..self.rows.len()).all(|row| self.row(row)[self.columns.len() + 1] >= -INFEASIBLE)
    }

    /// The dual simplex method, until the true values are feasible. It follows a copy of the costs that is positive
    /// and has no ties, so it needs no first phase and does not stall.
    pub fn make_feasible(&mut self, random: &mut fastrand::Rng, budget: &Budget) -> Result<End, Stop> {
        let (height, width) = (self.rows.len(), self.columns.len());
        let costs = self.row(height + 1)[..width].to_vec();
        for (copy, cost) in self.row_mut(height).iter_mut().zip(costs) {
            *copy = cost.abs() + (1e-8 + 1e-7 * cost.abs()) * (1.0 + f64::from(random.u16(..)) / 65536.0);
        }
        for row in 0..height {
            self.weights[row] = squared_length(&self.row(row)[..width]);
        }
        for _ in 0..100 + 20 * (height + width) {
            let (mut leaving, mut steepest) = (None, 0.0);
            for (row, (entries, weight)) in
                self.entries.chunks_exact(self.stride).zip(&self.weights[..height]).enumerate()
            {
                let value = entries[width + 1];
                if value < -INFEASIBLE && value * value > steepest * weight {
                    (leaving, steepest) = (Some(row), value * value / weight);
                }
            }
            let Some(row) = leaving else { return Ok(End::Feasible) };
            let Some(column) = self.entering(row) else { return Ok(End::Blocked(row)) };
            let cost = &mut self.row_mut(height)[column];
            *cost = cost.max(1e-13);
            self.pivot(row, column, budget)?;
        }
        Ok(End::OutOfPatience)
    }

    /// Harris's ratio test: the largest pivot among those that nearly tie.
    fn entering(&self, row: usize) -> Option<usize> {
        let pairs = self.row(row)[..self.columns.len()].iter().zip(self.row(self.rows.len()));
        let candidates = pairs.enumerate().filter(|(_, (entry, _))| **entry > TINY);
        let ratios = candidates.clone().map(|(_, (entry, cost))| (cost.max(0.0) + INFEASIBLE) / entry);
        let limit = ratios.fold(f64::INFINITY, f64::min);
        let tied = candidates.filter(|(_, (entry, cost))| **cost <= limit * **entry);
        tied.max_by(|left, right| left.1.0.total_cmp(right.1.0)).map(|(column, _)| column)
    }
}

#[inline(always)]
fn squared_length(entries: &[f64]) -> f64 {
    let (blocks, rest) = entries.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for block in blocks {
        sums.iter_mut().zip(block).for_each(|(sum, entry)| *sum += entry * entry);
    }
    let halves = (sums[0] + sums[4]) + (sums[2] + sums[6]) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
    rest.iter().fold(1.0 + halves, |sum, entry| sum + entry * entry)
}
