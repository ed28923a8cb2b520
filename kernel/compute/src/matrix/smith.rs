//! The Smith form, by Hermite forms of rows and of columns in turn, as Kannan and Bachem do.

use dashu_int::IBig;
use jacobian_values::{Arrange, Budget, Integer, Matrix, Rational, Stop};

use super::fractions::integers;
use super::hermite::{self, Hermite};
use super::linear::inverse;
use super::product::multiply;
use super::triangle::add_multiple;
use crate::integer::big::{from_big, product, to_big};
use crate::integer::euclid::{extended_gcd, gcd};

fn is_diagonal(matrix: &Matrix<IBig>) -> bool {
    matrix
        .rows()
        .enumerate()
        .all(|(row, entries)| entries.iter().enumerate().all(|(at, entry)| at == row || entry.is_zero()))
}

fn nonzero_diagonal(matrix: &Matrix<IBig>) -> Vec<IBig> {
    matrix.rows().enumerate().filter_map(|(at, row)| row.get(at).filter(|entry| !entry.is_zero()).cloned()).collect()
}

/// The nonzero invariant factors, and if `certify` the forms that lead to them.
///
/// The first form is of the matrix, transposed if it is wider than high. Each next one is of the transpose of what is
/// left of the last without its zero rows, and without the row and the column of each pivot 1.
pub fn invariant_factors(
    matrix: &Matrix<Integer>,
    certify: bool,
    budget: &Budget,
) -> Result<(Vec<Integer>, Vec<Hermite>), Stop> {
    let (mut rest, mut factors, mut steps) = (matrix.map(to_big), Vec::new(), Vec::new());
    if rest.width() > rest.height() {
        rest = rest.transposed(budget)?;
    }
    loop {
        let Hermite { form, minors, .. } = hermite::form(&rest, certify, budget)?;
        let (mut rows, mut columns) = (Vec::new(), Vec::from_iter(0..form.width()));
        for (at, row) in form.rows().enumerate() {
            match row.iter().position(|entry| !entry.is_zero()) {
                Some(pivot) if row[pivot].is_one() => {
                    factors.push(IBig::ONE);
                    columns.retain(|column| *column != pivot);
                }
                Some(_) => rows.push(at),
                None => {}
            }
        }
        rest = form.part(&rows, &columns, budget)?.transposed(budget)?;
        steps.extend(certify.then(|| Hermite { form: form.map(from_big), transform: None, minors }));
        if is_diagonal(&rest) {
            break;
        }
    }
    let mut diagonal = nonzero_diagonal(&rest);
    for_each_misfit(&mut diagonal, budget, |_, _, _| Ok(()))?;
    factors.extend(diagonal);
    Ok((integers(&factors), steps))
}

/// The invariant factors above 1 of a diagonal matrix with these positive entries.
pub fn diagonal_factors(entries: &[Integer], budget: &Budget) -> Result<Vec<Integer>, Stop> {
    let mut diagonal: Vec<_> = entries.iter().map(to_big).filter(|entry| !entry.is_one()).collect();
    diagonal.arrange();
    if !diagonal.windows(2).all(|pair| (&pair[1] % &pair[0]).is_zero()) {
        for_each_misfit(&mut diagonal, budget, |_, _, _| Ok(()))?;
        diagonal.retain(|entry| !entry.is_one());
    }
    Ok(integers(&diagonal))
}

/// Replaces two entries by their gcd and lcm until each divides the next. `mend` sees each such pair beforehand.
fn for_each_misfit(
    diagonal: &mut [IBig],
    budget: &Budget,
    mut mend: impl FnMut(usize, usize, &[IBig]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    for first in 0..diagonal.len() {
        for second in first + 1..diagonal.len() {
            let common = gcd(&diagonal[first], &diagonal[second], budget)?;
            if common != diagonal[first] {
                mend(first, second, diagonal)?;
                diagonal[second] = product(&diagonal[second], &(&diagonal[first] / &common), budget)?;
                diagonal[first] = common;
            }
        }
    }
    Ok(())
}

/// The nonzero invariant factors, and unimodular `[left, right]` such that left * matrix * right has them on its
/// diagonal and nothing else.
pub fn smith_transforms(
    matrix: &Matrix<Integer>,
    budget: &Budget,
) -> Result<(Vec<Integer>, [Matrix<Integer>; 2]), Stop> {
    // The right transform is kept transposed, so that both take row operations.
    let mut transforms = [Matrix::identity(matrix.height(), budget)?, Matrix::identity(matrix.width(), budget)?];
    let (mut rest, mut side) = (matrix.map(to_big), 0);
    if rest.width() > rest.height() {
        (rest, side) = (rest.transposed(budget)?, 1);
    }
    loop {
        let Hermite { form, transform, .. } = hermite::with_transform(&rest, false, budget)?;
        transforms[side] =
            multiply(&transform.expect("it was asked for"), &transforms[side].transposed(budget)?, budget)?;
        (rest, side) = (form.transposed(budget)?, 1 - side);
        if is_diagonal(&rest) {
            break;
        }
    }
    let mut diagonal = nonzero_diagonal(&rest);
    for_each_misfit(&mut diagonal, budget, |first, second, diagonal| {
        let [common, s, t] = extended_gcd(diagonal[first].clone(), diagonal[second].clone(), budget)?;
        let (a, b) = (&diagonal[first] / &common, &diagonal[second] / &common);
        let operations = [[[s.clone(), t.clone()], [-&b, a.clone()]], [[IBig::ONE, IBig::ONE], [-t * b, s * a]]];
        for (transform, operation) in transforms.iter_mut().zip(operations) {
            let old = [first, second].map(|row| transform[row].iter_mut().map(std::mem::take).collect::<Vec<_>>());
            for (row, weights) in [first, second].into_iter().zip(&operation) {
                (0..2).try_for_each(|at| add_multiple(&mut transform[row], &weights[at], &old[at], budget))?;
            }
        }
        Ok(())
    })?;
    let [left, right] = transforms;
    Ok((integers(&diagonal), [left.map(from_big), right.transposed(budget)?.map(from_big)]))
}

/// Of a matrix whose determinant is 1 or -1.
pub fn unimodular_inverse(matrix: &Matrix<Integer>, budget: &Budget) -> Result<Matrix<Integer>, Stop> {
    let inverse = inverse(&matrix.map(|entry| Rational::from(entry.clone())), &None, budget)?;
    Ok(inverse.expect("it is invertible").map(|entry| entry.numerator().clone()))
}
