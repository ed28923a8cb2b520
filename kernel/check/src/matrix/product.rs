//! Facts that multiplying out shows: products, powers, traces, inverses and solutions.

use jacobian_values::{Budget, Matrix, Polynomial, Rational};
use num_traits::Signed;

use super::kernel::require_kernel_vectors;
use super::lemmas::require_shape;
use super::{Entries, Equations, Factors, FieldProof, InverseProof, Power, SolutionProof, Square, SymbolicSquare};
use crate::polynomial::ring::Ring;
use crate::{Checked, Only, require};

pub(super) fn product(
    Factors { left, right, modulus }: &Factors,
    Only { value }: &Only<Entries>,
    FieldProof { primality }: &FieldProof,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, primality, budget)?;
    let expected = if let (Entries::Numbers(left), Entries::Numbers(right)) = (&left.0, &right.0) {
        Entries::Numbers(ring.product(left, right)?)
    } else {
        let (left, right) = (left.0.polynomials(budget)?, right.0.polynomials(budget)?);
        let places = Matrix::from_fn(left.height(), right.width(), budget, |row, column| (row, column))?;
        Entries::new(places.try_map(|&(row, column)| {
            budget.work(100 * left.width())?;
            let terms = (0..left.width()).map(|at| left[row][at].times(&right[at][column], budget));
            ring.reduce(Polynomial::sum(terms.collect::<Result<_, _>>()?, budget)?)
        })?)
    };
    require(expected == *value, "the answer is not the product")
}

pub(super) fn trace(
    SymbolicSquare { matrix, modulus }: &SymbolicSquare,
    Only { value }: &Only<Polynomial>,
    FieldProof { primality }: &FieldProof,
    budget: &Budget,
) -> Checked {
    let sum = Polynomial::sum(matrix.0.diagonal(), budget)?;
    require(Ring::new(modulus, primality, budget)?.reduce(sum)? == *value, "the answer is not the trace")
}

/// The product of the repeated squares that the exponent's bits pick.
pub(super) fn power(
    Power { matrix, exponent, modulus }: &Power,
    Only { value }: &Only<Matrix>,
    FieldProof { primality }: &FieldProof,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, primality, budget)?;
    let (mut power, mut square) = (Matrix::identity(matrix.height(), budget)?, matrix.0.clone());
    for bit in 0..exponent.bits() {
        budget.work(500)?;
        if bit > 0 {
            square = ring.product(&square, &square)?;
        }
        if exponent.magnitude().bit(bit) {
            power = ring.product(&power, &square)?;
        }
    }
    if exponent.is_negative() {
        require_inverse(&power, value, ring)
    } else {
        require(power == *value, "the answer is not the power")
    }
}

/// For square matrices a right inverse is the inverse.
fn require_inverse(matrix: &Matrix, inverse: &Matrix, ring: Ring) -> Checked {
    require_shape(inverse, matrix.height(), matrix.height())?;
    ring.require_residues(inverse.entries())?;
    let identity = Matrix::identity(matrix.height(), ring.budget)?;
    require(ring.product(matrix, inverse)? == identity, "the product is not the identity")
}

pub(super) fn inverse(
    Square { matrix, modulus }: &Square,
    Only { value }: &Only<Option<Matrix>>,
    InverseProof { kernel, primality }: &InverseProof,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, primality, budget)?;
    match (value, kernel) {
        (Some(inverse), _) => require_inverse(matrix, inverse, ring),
        (None, Some(kernel)) if kernel.height() > 0 => require_kernel_vectors(&ring.cleared(matrix)?.0, kernel, ring),
        (None, _) => require(false, "no kernel vector shows that the matrix is singular"),
    }
}

/// Ax = b. Or yA = 0 and yb ≠ 0, so that any solution would give 0 = yAx = yb.
pub(super) fn solution(
    Equations { matrix, rhs, modulus }: &Equations,
    Only { value }: &Only<Option<Vec<Rational>>>,
    SolutionProof { contradiction, primality }: &SolutionProof,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, primality, budget)?;
    let column = |entries: &[Rational]| Matrix::new(entries.len(), 1, entries.to_vec());
    if let Some(solution) = value {
        require(solution.len() == matrix.width(), "the solution does not have one entry for each column")?;
        for (at, (left, right)) in ring.product(matrix, &column(solution))?.entries().iter().zip(&rhs.0).enumerate() {
            require(*left == ring.number(right)?, &format!("equation {} does not hold", at + 1))?;
        }
        return Ok(());
    }
    let weights = contradiction.clone().unwrap_or_default();
    require(weights.len() == matrix.height(), "the contradiction does not have one weight for each equation")?;
    let weights = Matrix::new(1, weights.len(), weights);
    require(ring.product(&weights, matrix)?.entries().iter().all(Rational::is_zero), "the unknowns do not cancel")?;
    require(!ring.product(&weights, &column(&rhs.0))?[0][0].is_zero(), "the right-hand sides cancel too")
}
