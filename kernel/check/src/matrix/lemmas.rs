//! Sums, products and residues, each done as its definition says.

use jacobian_values::integer::{self, gcd};
use jacobian_values::{Budget, Integer, Matrix, Rational, Stop};
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::polynomial::ring::Ring;
use crate::{Checked, require};

/// The same numbers, as the entries of matrices.
impl Ring<'_> {
    /// An answer modulo a prime is written in residues.
    pub fn require_residues<'n>(self, numbers: impl IntoIterator<Item = &'n Rational>) -> Checked {
        let is_residue = |number: &Rational| number.is_integer() && self.is_residue(number.numerator());
        require(self.modulus.is_none() || numbers.into_iter().all(is_residue), "a number is not a least residue")
    }

    pub fn is_residue(self, number: &Integer) -> bool {
        self.modulus.is_some_and(|modulus| !number.is_negative() && number < modulus)
    }

    /// Each row times the least common multiple of its denominators, and those multiples. Modulo a prime, the residues
    /// and ones.
    pub fn cleared(self, matrix: &Matrix) -> Checked<(Matrix<Integer>, Vec<Integer>)> {
        if self.modulus.is_some() {
            let residues = matrix.try_map(|entry| self.number(entry).map(|residue| residue.numerator().clone()))?;
            return Ok((residues, vec![Integer::one(); matrix.height()]));
        }
        let rows = matrix.rows().map(|row| cleared(row, self.budget));
        let (rows, multiples) = rows.collect::<Result<(Vec<_>, Vec<_>), _>>()?;
        Ok((Matrix::from_rows(matrix.width(), rows), multiples))
    }

    /// `left` is as wide as `right` is high.
    pub fn product(self, left: &Matrix, right: &Matrix) -> Checked<Matrix> {
        let ((rows, above), (columns, beside)) = (self.cleared(left)?, self.cleared(&right.transposed(self.budget)?)?);
        let (numerators, mut entries) = (products(&rows, &columns, self.budget)?, Vec::new());
        for (row, above) in numerators.into_rows().into_iter().zip(&above) {
            for (numerator, beside) in row.into_iter().zip(&beside) {
                let denominator = integer::product(above, beside, self.budget)?;
                entries.push(Rational::new(self.integer(numerator)?, &denominator, self.budget)?);
            }
        }
        Ok(Matrix::new(left.height(), right.width(), entries))
    }
}

/// The numbers times the least common multiple of their denominators, and that multiple.
pub fn cleared(numbers: &[Rational], budget: &Budget) -> Result<(Vec<Integer>, Integer), Stop> {
    Rational::cleared(numbers.iter(), budget)
}

pub fn dot(left: &[Integer], right: &[Integer], budget: &Budget) -> Result<Integer, Stop> {
    // Two sums that only grow are quicker than one that changes sign.
    let (mut positive, mut negative) = (Integer::ZERO, Integer::ZERO);
    budget.work(left.len())?;
    for (left, right) in left.iter().zip(right).filter(|(left, right)| !left.is_zero() && !right.is_zero()) {
        let term = integer::product(left, right, budget)?;
        *(if term.is_negative() { &mut negative } else { &mut positive }) += term;
    }
    Ok(positive + negative)
}

/// Entry (i, j) is the dot product of row i of `left` and row j of `right`.
pub fn products(left: &Matrix<Integer>, right: &Matrix<Integer>, budget: &Budget) -> Result<Matrix<Integer>, Stop> {
    budget.allocate(left.height() as u64 * right.height() as u64, size_of::<Integer>() as u64)?;
    // Fewer than 2^32 products of 47 bits by 47 fit in 127.
    let words =
        [left, right].map(|matrix| matrix.try_map(|entry| entry.to_i64().filter(|_| entry.bits() < 48).ok_or(())));
    let entry = |at: usize| {
        let (row, column) = (at / right.height(), at % right.height());
        let [Ok(left), Ok(right)] = &words else { return dot(&left[row], &right[column], budget) };
        budget.work(20 + left.width())?;
        let terms = left[row].iter().zip(&right[column]).map(|(left, right)| i128::from(*left) * i128::from(*right));
        Ok(terms.sum::<i128>().into())
    };
    let entries = (0..left.height() * right.height()).map(entry).collect::<Result<_, _>>()?;
    Ok(Matrix::new(left.height(), right.height(), entries))
}

pub fn gcd_of<'a>(numbers: impl IntoIterator<Item = &'a Integer>, budget: &Budget) -> Result<Integer, Stop> {
    let mut common = Integer::ZERO;
    for number in numbers {
        common = gcd(&common, number, budget)?;
        if common.is_one() {
            break;
        }
    }
    Ok(common)
}

pub fn require_shape<T>(matrix: &Matrix<T>, height: usize, width: usize) -> Checked {
    // A matrix with no rows is read with no columns.
    require(matrix.height() == height && (height == 0 || matrix.width() == width), "a matrix has the wrong shape")
}
