//! Products and powers.

use dashu_int::IBig;
use jacobian_values::{Budget, Integer, Matrix, Modulus, Rational, Stop};

use super::bounds::longest;
use super::digits::{Horner, digit_count, digit_grid};
use super::float::{Small, add_product};
use super::fractions::{Cleared, residue};
use super::grid::{Grid, Product, padded};
use super::prime_of;
use crate::integer::big::{self, bits, from_big, to_rational};
use crate::integer::lists::dot;
use crate::parallel;

/// Rows of the result that are worked on together.
const GROUP: usize = 64;

/// `left` times the transpose of `columns`.
pub fn multiply(left: &Matrix<IBig>, columns: &Matrix<IBig>, budget: &Budget) -> Result<Matrix<IBig>, Stop> {
    let (height, depth, width) = (left.height(), left.width(), columns.height());
    let sizes = [left, columns].map(|matrix| longest(matrix.entries()));
    budget.allocate(height as u64 * width as u64, size_of::<IBig>() as u64)?;
    // Digits cost the same for every entry, and their number squared, so they suit even entries of moderate size.
    let uneven = |(matrix, size): (&Matrix<IBig>, u64)| {
        size > 64 && matrix.entries().iter().map(bits).sum::<u64>() < size * matrix.entries().len() as u64 / 16
    };
    let least = height.min(depth).min(width) as u64;
    if least < 8 || sizes[0].max(sizes[1]) > 200 * least || [left, columns].into_iter().zip(sizes).any(uneven) {
        let entries = left.rows().flat_map(|row| columns.rows().map(move |column| dot(row, column, budget)));
        return Ok(Matrix::new(height, width, entries.collect::<Result<_, _>>()?));
    }
    let terms = depth * (sizes[0].min(sizes[1]) as usize / 12 + 1);
    let base = Small::primes(terms).next().filter(|base| base.bits() > 13.0).ok_or(Stop::MEMORY)?;
    let [left_count, right_count] = sizes.map(|size| digit_count(size, base));
    let right = digit_grid([depth, width, right_count], base, budget, |row, column| &columns[column][row])?;
    let (run, count) = (padded(width), left_count + right_count - 1);
    let rows = parallel::map((0..height).step_by(GROUP).collect(), |top| {
        let height = GROUP.min(height - top);
        let digits = digit_grid([height, depth, left_count], base, budget, |row, column| &left[top + row][column])?;
        let (mut sums, mut horner) = (Grid::zero(height, run * count, budget)?, Horner::new(base));
        for place in 0..left_count {
            let (target, left) = (sums.at_mut(0, place * run), digits.at(0, place * padded(depth)));
            let product = Product { target, left, right: right.at(0, 0), height, depth, width: right.width };
            add_product(product, None, budget)?;
        }
        let entry = |at| horner.number(count, |place| sums[at / width][place * run + at % width] as i64, budget);
        (0..height * width).map(entry).collect::<Result<Vec<_>, _>>()
    })?;
    Ok(Matrix::new(height, width, rows.into_iter().flatten().collect()))
}

/// `left` is as wide as `right` is high.
pub fn product(left: &Matrix, right: &Matrix, modulus: &Option<Modulus>, budget: &Budget) -> Result<Matrix, Stop> {
    let prime = prime_of(modulus);
    let rows = Cleared::new(left, prime.as_ref(), budget)?;
    let columns = Cleared::new(&right.transposed(budget)?, prime.as_ref(), budget)?;
    let numerators = multiply(&rows.numerators, &columns.numerators, budget)?;
    budget.allocate(numerators.entries().len() as u64, size_of::<Rational>() as u64)?;
    let mut entries = Vec::with_capacity(numerators.entries().len());
    for (row, above) in numerators.rows().zip(&rows.denominators) {
        for (numerator, beside) in row.iter().zip(&columns.denominators) {
            entries.push(match &prime {
                Some(prime) => from_big(&(numerator % prime)).into(),
                None => to_rational(numerator, &big::product(above, beside, budget)?, budget)?,
            });
        }
    }
    Ok(Matrix::new(left.height(), right.width(), entries))
}

/// A square matrix to the magnitude of the exponent.
pub fn power(base: &Matrix, exponent: &Integer, modulus: &Option<Modulus>, budget: &Budget) -> Result<Matrix, Stop> {
    let Some(top) = exponent.bits().checked_sub(1) else { return Matrix::identity(base.height(), budget) };
    let mut result = match prime_of(modulus) {
        Some(prime) => base.try_map(|entry| Ok::<_, Stop>(from_big(&residue(entry, &prime, budget)?).into()))?,
        None => base.clone(),
    };
    for bit in (0..top).rev() {
        budget.work(500)?;
        result = product(&result, &result, modulus, budget)?;
        if exponent.magnitude().bit(bit) {
            result = product(&result, base, modulus, budget)?;
        }
    }
    Ok(result)
}
