//! A likely basis, found in floating point.

use dashu_int::IBig;
use jacobian_values::{Arrange, Budget, Stop};

use super::Programme;
use super::tableau::{End, TINY, Tableau};
use crate::integer::big::bits;

#[derive(Default)]
pub struct Guess {
    /// Rows that hold with equality, and as many variables for them to fix. The other variables are 0.
    pub rows: Vec<usize>,
    pub variables: Vec<usize>,
    /// A row that seems impossible to meet, or a row of the basis that seems to give way without end.
    pub witness: Option<usize>,
}

pub fn guess(programme: &Programme, budget: &Budget) -> Result<Guess, Stop> {
    let (mut tableau, variables) = first_basis(programme, budget)?;
    let mut guess = Guess { variables, ..Guess::default() };
    // Equations stay in the basis and free variables out of it, so the simplex method sees neither.
    let is_inequality = |label: usize| programme.rows.get(label).is_some_and(|row| !row.is_equation);
    let kept = |labels: &[usize]| (0..labels.len()).filter(|at| is_inequality(labels[*at])).collect::<Vec<_>>();
    guess.rows.extend(tableau.columns.iter().filter(|label| **label < programme.rows.len() && !is_inequality(**label)));
    tableau = tableau.part(&kept(&tableau.rows), &kept(&tableau.columns), budget)?;
    let mut random = fastrand::Rng::with_seed(1);
    // Each method perturbs what the other one then mends.
    for _ in 0..4 {
        match tableau.make_feasible(&mut random, budget)? {
            End::Feasible => {}
            End::Blocked(row) => guess.witness = Some(tableau.rows[row]),
            End::OutOfPatience => break,
        }
        if guess.witness.is_some() {
            break;
        }
        let mut dual = tableau.dual(budget)?;
        if dual.is_feasible() {
            break;
        }
        let end = dual.make_feasible(&mut random, budget)?;
        tableau = dual.dual(budget)?;
        if let (End::Blocked(column), true) = (end, tableau.is_feasible()) {
            guess.witness = Some(tableau.columns[column]);
            break;
        }
    }
    guess.rows.extend(tableau.columns);
    Ok(guess)
}

/// Exchanges as many variables for slacks as it can, and says which. Equations come first, and then bounds, which
/// cost nothing. Variable j has the label `rows + j`.
fn first_basis(programme: &Programme, budget: &Budget) -> Result<(Tableau, Vec<usize>), Stop> {
    let (height, width) = (programme.rows.len(), programme.width);
    let (mut tableau, mut variables) = (scaled(programme, budget)?, Vec::new());
    let mut order: Vec<_> = (0..height).collect();
    order.arrange_by_key(|row| (!programme.rows[*row].is_equation, programme.rows[*row].terms.len() != 1));
    let is_early = |row: &usize| programme.rows[*row].is_equation || programme.rows[*row].terms.len() == 1;
    let largest = |sizes: &mut dyn Iterator<Item = (usize, f64)>, least: f64| {
        sizes.fold((None, least), |best, (at, size)| if size > best.1 { (Some(at), size) } else { best }).0
    };
    for row in order.into_iter().take_while(is_early) {
        budget.work(width)?;
        let least = if programme.rows[row].is_equation { TINY } else { 1e-3 };
        let free = (0..width).filter(|column| tableau.columns[*column] >= height);
        if let Some(column) = largest(&mut free.map(|column| (column, tableau.row(row)[column].abs())), least) {
            variables.push(column);
            tableau.pivot(row, column, budget)?;
            tableau.row_mut(row).fill(0.0);
        }
    }
    for column in 0..width {
        budget.work(4 * height)?;
        if tableau.columns[column] >= height
            && let Some(row) = largest(&mut (0..height).map(|row| (row, tableau.row(row)[column].abs())), TINY)
        {
            variables.push(column);
            tableau.pivot(row, column, budget)?;
            tableau.row_mut(row).fill(0.0);
        }
    }
    Ok((tableau, variables))
}

/// The first tableau, with rows and columns scaled by powers of two so that their entries are near 1. Only the
/// lengths of the numbers decide the scales, so they may lie far beyond the range of doubles.
fn scaled(Programme { width, rows, cost }: &Programme, budget: &Budget) -> Result<Tableau, Stop> {
    let length = |number: &IBig| bits(number) as i64;
    let (mut row_shifts, mut column_shifts) = (vec![0; rows.len()], vec![0; *width]);
    for _ in 0..6 {
        let mut columns = vec![(0, 0); *width];
        for (row, shift) in rows.iter().zip(&mut row_shifts).filter(|(row, _)| row.terms.len() > 1) {
            budget.work(10 * row.terms.len())?;
            let total: i64 = row.terms.iter().map(|(at, value)| length(value) + column_shifts[*at]).sum();
            *shift = -total / row.terms.len() as i64;
            for (at, value) in &row.terms {
                columns[*at] = (columns[*at].0 + length(value) + *shift, columns[*at].1 + 1);
            }
        }
        column_shifts = columns.into_iter().map(|(total, count)| -total / i64::max(count, 1)).collect();
    }
    let top = |terms: &[(usize, IBig)]| terms.iter().map(|(at, value)| length(value) + column_shifts[*at]).max();
    let row_shifts: Vec<_> = rows.iter().map(|row| -top(&row.terms).unwrap_or(length(&row.bound))).collect();
    let median = |mut lengths: Vec<i64>| {
        lengths.arrange();
        lengths.get(lengths.len().saturating_sub(1) / 2).copied().unwrap_or(0)
    };
    let bounds = rows.iter().zip(&row_shifts).filter(|(row, _)| !row.bound.is_zero());
    let bound_shift = -median(bounds.map(|(row, shift)| length(&row.bound) + shift).collect());
    let cost_shift = -median(cost.terms.iter().map(|(at, value)| length(value) + column_shifts[*at]).collect());
    let mut tableau = Tableau::zero((0..rows.len()).collect(), (rows.len()..rows.len() + width).collect(), budget)?;
    for (index, (row, shift)) in rows.iter().zip(row_shifts).enumerate() {
        budget.work(20 * row.terms.len())?;
        let entries = tableau.row_mut(index);
        row.terms.iter().for_each(|(at, value)| entries[*at] = -shifted(value, shift + column_shifts[*at]));
        entries[width + 1] = shifted(&row.bound, shift + bound_shift);
    }
    for (at, value) in &cost.terms {
        tableau.row_mut(rows.len() + 1)[*at] = shifted(value, cost_shift + column_shifts[*at]);
    }
    Ok(tableau)
}

/// About `number * 2^shift`, kept well inside the range of doubles.
pub(crate) fn shifted(number: &IBig, shift: i64) -> f64 {
    let dropped = bits(number).saturating_sub(60);
    let leading = i64::try_from(number >> dropped as usize).expect("at most 61 bits");
    leading as f64 * f64::from_bits(((shift + dropped as i64).clamp(-900, 200) + 1023).cast_unsigned() << 52)
}
