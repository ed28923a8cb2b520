//! The Hermite form. No entry on the way is much longer than a minor of the matrix.

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::{Budget, Integer, Matrix, Stop};

use super::determinant::{Divisor, of_integers};
use super::product::multiply;
use super::system::{System, until_lucky};
use super::triangle::{self, Triangle, add_multiple, large_pivots, reduce_row};
use crate::integer::big::{from_big, product, to_big};
use crate::integer::euclid::gcd;
use crate::integer::lists::dot;

/// The determinant of some rows of the lattice, in the pivots' columns.
pub struct Minor {
    /// The combinations of the matrix's rows. Without them, its rows as they are.
    pub weights: Option<Matrix<Integer>>,
    pub determinant: Integer,
    pub divisor: Option<Divisor>,
}

pub struct Hermite<T = Integer> {
    pub form: Matrix<T>,
    pub transform: Option<Matrix<T>>,
    /// Their gcd is the product of the pivots. With a transform, they are those of the matrix beside the identity.
    pub minors: Vec<Minor>,
}

pub fn hermite_form(
    matrix: &Matrix<Integer>,
    transform: bool,
    certify: bool,
    budget: &Budget,
) -> Result<Hermite, Stop> {
    let matrix = matrix.map(to_big);
    let found = if transform { with_transform(&matrix, certify, budget)? } else { form(&matrix, certify, budget)? };
    let transform = found.transform.map(|transform| transform.map(from_big));
    Ok(Hermite { form: found.form.map(from_big), transform, minors: found.minors })
}

/// The form of the matrix beside the identity is its form beside a transform, the one that is most reduced.
pub(super) fn with_transform(matrix: &Matrix<IBig>, certify: bool, budget: &Budget) -> Result<Hermite<IBig>, Stop> {
    let (height, width) = (matrix.height(), matrix.width());
    let Hermite { form: mut both, minors, .. } =
        form(&matrix.beside(&Matrix::identity(height, budget)?, budget)?, certify, budget)?;
    let form = Matrix::from_fn(height, width, budget, |row, column| std::mem::take(&mut both[row][column]))?;
    let transform = Matrix::from_fn(height, height, budget, |row, at| std::mem::take(&mut both[row][width + at]))?;
    Ok(Hermite { form, transform: Some(transform), minors })
}

pub(super) fn form(matrix: &Matrix<IBig>, certify: bool, budget: &Budget) -> Result<Hermite<IBig>, Stop> {
    let (height, width) = (matrix.height(), matrix.width());
    let (profile, free, dependence) = until_lucky(matrix, None, |over| {
        let system = System::new(matrix, over, budget)?;
        let free = system.profile.free_columns(width);
        Ok(system.express(&free)?.map(|dependence| (system.profile, free, dependence)))
    })?;
    let square = matrix.part(&profile.rows, &profile.pivots, budget)?;
    let (determinant, divisor) = of_integers(&square, true, budget)?;
    let divisor = divisor.expect("it was asked for");
    let mut basis = of_square(&square, &determinant, &divisor, budget)?;
    let others: Vec<_> = profile.other_rows(height).collect();
    include(&mut basis, matrix.part(&others, &profile.pivots, budget)?, budget)?;
    let mut minors = Vec::new();
    if certify {
        let chosen = |row: usize, at: usize| Integer::from(profile.rows[row] == at);
        let weights =
            (!others.is_empty()).then(|| Matrix::from_fn(profile.rank(), height, budget, chosen)).transpose()?;
        minors.push(Minor { weights, determinant: from_big(&determinant), divisor: Some(divisor.exported()) });
        add_minors(&mut minors, matrix, &profile.pivots, &basis, determinant.abs(), budget)?;
    }
    let mut form = Matrix::from_fn(height, width, budget, |_, _| IBig::ZERO)?;
    for (at, row) in basis.into_iter().enumerate() {
        for (column, (weights, denominator)) in free.iter().zip(dependence.rows()) {
            form[at][*column] = dot(&row, weights, budget)? / denominator;
        }
        row.into_iter().zip(&profile.pivots).for_each(|(entry, column)| form[at][*column] = entry);
    }
    Ok(Hermite { form, transform: None, minors })
}

/// The rows lie in the lattice T that the divisor's vector defines, which nearly always holds almost the whole
/// determinant. So the matrix is BT, where B has a small determinant, and B's form is found modulo that.
fn of_square(
    square: &Matrix<IBig>,
    determinant: &IBig,
    divisor: &Divisor<IBig>,
    budget: &Budget,
) -> Result<Triangle, Stop> {
    let (outer, rest) = (triangle::annihilator(divisor, budget)?, determinant.abs() / &divisor.divisor);
    if rest.is_one() {
        return Ok(outer);
    }
    let mut coordinates = square.clone();
    for column in large_pivots(&outer) {
        let above: Vec<_> = outer[..column].iter().map(|row| row[column].clone()).collect();
        for row in 0..square.height() {
            let row = &mut coordinates[row];
            row[column] = (&row[column] - dot(&*row, &above, budget)?) / &outer[column][column];
        }
    }
    let mut inner = triangle::modulo(coordinates, &rest, budget)?;
    triangle::reduce(&mut inner, budget)?;
    for row in &mut inner {
        let weights = std::mem::replace(row, vec![IBig::ZERO; outer.len()]);
        for (weight, source) in weights.iter().zip(&outer).filter(|(weight, _)| !weight.is_zero()) {
            add_multiple(row, weight, source, budget)?;
        }
    }
    triangle::reduce(&mut inner, budget)?;
    Ok(inner)
}

fn volume(basis: &Triangle, budget: &Budget) -> Result<IBig, Stop> {
    basis.iter().enumerate().try_fold(IBig::ONE, |volume, (at, row)| product(&volume, &row[at], budget))
}

/// Adds rows to the lattice. Once reduced they are zero outside the few columns with a large pivot. The first rows
/// mostly shrink those to nothing, so they go in ever larger groups.
fn include(basis: &mut Triangle, rows: Matrix<IBig>, budget: &Budget) -> Result<(), Stop> {
    let (mut rows, mut count) = (rows.into_rows(), 2);
    while !rows.is_empty() {
        let (large, mut group) = (large_pivots(basis), rows.split_off(rows.len().saturating_sub(count)));
        count *= 2;
        group.iter_mut().try_for_each(|row| reduce_row(row, basis, budget))?;
        group.retain(|row| !row.iter().all(IBig::is_zero));
        if group.is_empty() {
            continue;
        }
        let sources: Vec<_> = large.iter().map(|row| &basis[*row]).chain(&group).collect();
        let corner = Matrix::from_fn(sources.len(), large.len(), budget, |row, at| sources[row][large[at]].clone())?;
        for (row, entries) in large.iter().zip(triangle::modulo(corner, &volume(basis, budget)?, budget)?) {
            entries.into_iter().zip(&large).for_each(|(entry, column)| basis[*row][*column] = entry);
        }
        triangle::reduce(basis, budget)?;
    }
    Ok(())
}

/// Takes random combinations of the rows until the gcd of the minors, now `common`, is the volume of the lattice.
fn add_minors(
    minors: &mut Vec<Minor>,
    matrix: &Matrix<IBig>,
    pivots: &[usize],
    basis: &Triangle,
    mut common: IBig,
    budget: &Budget,
) -> Result<(), Stop> {
    let (volume, mut random) = (volume(basis, budget)?, fastrand::Rng::with_seed(4));
    while common != volume {
        let columns =
            Matrix::from_fn(pivots.len(), matrix.height(), budget, |at, row| matrix[row][pivots[at]].clone())?;
        let weights = Matrix::from_fn(pivots.len(), matrix.height(), budget, |_, _| IBig::from(random.i8(-1..=1)))?;
        let (determinant, divisor) = of_integers(&multiply(&weights, &columns, budget)?, pivots.len() > 4, budget)?;
        let smaller = gcd(&common, &determinant, budget)?;
        if smaller != common {
            let (weights, divisor) = (Some(weights.map(from_big)), divisor.as_ref().map(Divisor::exported));
            minors.push(Minor { weights, determinant: from_big(&determinant), divisor });
            common = smaller;
        }
    }
    Ok(())
}
