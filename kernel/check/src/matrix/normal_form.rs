//! The Hermite and Smith forms of integer matrices.

use jacobian_values::integer::{gcd, product};
use jacobian_values::{Budget, Integer, Matrix, Stop};
use num_integer::Integer as _;
use num_traits::{One, Signed, Zero};

use super::determinant::require_determinant;
use super::lemmas::{gcd_of, products, require_shape};
use super::{HermiteForm, HermiteProof, HermiteStep, Integers, Minor, SmithForm, SmithProof};
use crate::integer::multiplied;
use crate::{Checked, require};

/// If [H | U] is the form of [A | I], then it is V [A | I] for a unimodular V, so V is U and UA = H. The left part of a
/// Hermite form is one too.
pub(super) fn hermite(
    Integers { matrix }: &Integers,
    HermiteForm { value, transform }: &HermiteForm,
    HermiteProof { minors }: &HermiteProof,
    budget: &Budget,
) -> Checked {
    let Some(transform) = transform else { return require_hermite_form(matrix, value, minors, budget).map(drop) };
    require_shape(value, matrix.height(), matrix.width())?;
    require_shape(transform, matrix.height(), matrix.height())?;
    let both = matrix.beside(&Matrix::identity(matrix.height(), budget)?, budget)?;
    require_hermite_form(&both, &value.beside(transform, budget)?, minors, budget).map(drop)
}

/// Gives the pivots' columns.
///
/// Each row of the matrix is in the lattice of the form. In the pivots' columns, the determinant of any rows of the
/// matrix's lattice is then a multiple of the product of the pivots times the index of one lattice in the other. So if
/// the gcd of some such minors is that product, the lattices are equal.
fn require_hermite_form(
    matrix: &Matrix<Integer>,
    form: &Matrix<Integer>,
    minors: &[Minor],
    budget: &Budget,
) -> Checked<Vec<usize>> {
    require_shape(form, matrix.height(), matrix.width())?;
    let pivots = hermite_pivots(form)?;
    let nonzero = |row: &[Integer]| (0..row.len()).filter(|at| !row[*at].is_zero()).collect::<Vec<_>>();
    let places: Vec<_> = form.rows().map(nonzero).collect();
    for row in matrix.rows() {
        let mut rest = row.to_vec();
        for ((basis, places), pivot) in form.rows().zip(&places).zip(&pivots) {
            budget.number(rest[*pivot].bits())?;
            let quotient = &rest[*pivot] / &basis[*pivot];
            for at in places.iter().filter(|_| !quotient.is_zero()) {
                rest[*at] -= product(&quotient, &basis[*at], budget)?;
            }
        }
        require(rest.iter().all(Zero::is_zero), "a row of the matrix is not in the lattice of the form")?;
    }
    let tall = matrix.part(&Vec::from_iter(0..matrix.height()), &pivots, budget)?;
    for Minor { weights, determinant, divisor } in minors {
        let combined = weights.as_ref().map(|weights| {
            require_shape(weights, pivots.len(), matrix.height())?;
            Checked::Ok(products(weights, &tall.transposed(budget)?, budget)?)
        });
        let combined = combined.transpose()?;
        let square = combined.as_ref().unwrap_or(&tall);
        require(square.is_square(), "a minor is not square")?;
        require_determinant(square, determinant, divisor, budget)?;
    }
    let volume = multiplied(&Vec::from_iter(form.rows().zip(&pivots).map(|(row, at)| row[*at].clone())), budget)?;
    let common = gcd_of(minors.iter().map(|minor| &minor.determinant), budget)?;
    require(common == volume, "the lattice of the form may be larger than that of the matrix")?;
    Ok(pivots)
}

/// Zero rows come last. The others start ever further right, at a positive pivot that the entries above it are least
/// residues of.
fn hermite_pivots(form: &Matrix<Integer>) -> Checked<Vec<usize>> {
    let mut pivots = Vec::new();
    for (at, row) in form.rows().enumerate() {
        let Some(pivot) = row.iter().position(|entry| !entry.is_zero()) else { continue };
        require(pivots.len() == at && pivots.last() < Some(&pivot), "the form is not in echelon shape")?;
        require(row[pivot].is_positive(), "a pivot is negative")?;
        let reduced = form.rows().take(at).all(|above| !above[pivot].is_negative() && above[pivot] < row[pivot]);
        require(reduced, "an entry above a pivot is not reduced")?;
        pivots.push(pivot);
    }
    Ok(pivots)
}

pub(super) fn smith(
    Integers { matrix }: &Integers,
    answer: &SmithForm,
    proof: &SmithProof,
    budget: &Budget,
) -> Checked {
    let SmithForm { value, left, right } = answer;
    require(value.iter().all(Signed::is_positive), "a factor is not positive")?;
    for pair in value.windows(2) {
        budget.number(pair[1].bits())?;
        require(pair[1].is_multiple_of(&pair[0]), "a factor does not divide the next")?;
    }
    match (left, right, proof) {
        (None, None, SmithProof { steps: Some(steps), .. }) => require_invariant_factors(matrix, value, steps, budget),
        (
            Some(left),
            Some(right),
            SmithProof { left_inverse: Some(left_inverse), right_inverse: Some(right_inverse), .. },
        ) => {
            require_unimodular(left, left_inverse, matrix.height(), budget)?;
            require_unimodular(right, right_inverse, matrix.width(), budget)?;
            let diagonal = times(&times(left, matrix, budget)?, right, budget)?;
            require(nonzero_diagonal(&diagonal).as_ref() == Some(value), "the transforms do not give the factors")
        }
        _ => require(false, "the certificate is not of the kind that the answer needs"),
    }
}

fn times(left: &Matrix<Integer>, right: &Matrix<Integer>, budget: &Budget) -> Result<Matrix<Integer>, Stop> {
    products(left, &right.transposed(budget)?, budget)
}

fn require_unimodular(matrix: &Matrix<Integer>, inverse: &Matrix<Integer>, order: usize, budget: &Budget) -> Checked {
    require_shape(matrix, order, order).and(require_shape(inverse, order, order))?;
    require(times(matrix, inverse, budget)? == Matrix::identity(order, budget)?, "a transform is not unimodular")
}

/// The diagonal up to its first zero, if that is all that is not zero.
fn nonzero_diagonal(matrix: &Matrix<Integer>) -> Option<Vec<Integer>> {
    let diagonal = matrix.rows().enumerate().map_while(|(at, row)| row.get(at).filter(|entry| !entry.is_zero()));
    let diagonal: Vec<_> = diagonal.cloned().collect();
    (matrix.entries().iter().filter(|entry| !entry.is_zero()).count() == diagonal.len()).then_some(diagonal)
}

/// Transposing and taking the Hermite form keep the invariant factors. A pivot 1 is alone in its column, so column
/// operations clear its row, and both go, as a factor 1. The steps end at a diagonal matrix. There the product of the
/// first k factors is the gcd of all products of k entries.
///
/// The first step is about the matrix, transposed if it is wider than high, and each next about the transpose of what
/// the last one left.
pub(crate) fn require_invariant_factors(
    matrix: &Matrix<Integer>,
    factors: &[Integer],
    steps: &[HermiteStep],
    budget: &Budget,
) -> Checked {
    const WRONG: &str = "the factors are not those of the last step";
    let mut rest = if matrix.width() > matrix.height() { matrix.transposed(budget)? } else { matrix.clone() };
    let mut ones = 0;
    for HermiteStep { form, minors } in steps {
        let pivots = require_hermite_form(&rest, form, minors, budget)?;
        let (units, rows): (Vec<_>, Vec<_>) = (0..pivots.len()).partition(|row| form[*row][pivots[*row]].is_one());
        let kept = |column: &usize| units.binary_search_by_key(column, |row| pivots[*row]).is_err();
        rest = form.part(&rows, &Vec::from_iter((0..form.width()).filter(kept)), budget)?.transposed(budget)?;
        ones += units.len();
    }
    let Some(diagonal) = nonzero_diagonal(&rest) else {
        return require(false, "the steps do not end at a diagonal matrix");
    };
    require(factors.len() == ones + diagonal.len() && factors[..ones].iter().all(One::is_one), WRONG)?;
    let mut gcds = vec![Integer::one()];
    for entry in &diagonal {
        gcds.push(Integer::ZERO);
        for count in (1..gcds.len()).rev() {
            gcds[count] = gcd(&gcds[count], &product(&gcds[count - 1], entry, budget)?, budget)?;
        }
    }
    for (pair, factor) in gcds.windows(2).zip(&factors[ones..]) {
        require(product(&pair[0], factor, budget)? == pair[1], WRONG)?;
    }
    Ok(())
}
