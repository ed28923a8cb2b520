//! Determinants and adjugates.

use jacobian_values::integer::product;
use jacobian_values::{Budget, Integer, Matrix, Polynomial, Rational, Stop};
use num_integer::Integer as _;
use num_traits::{One, Zero};

use super::field;
use super::kernel::require_kernel_vectors;
use super::lemmas::{dot, gcd_of, require_shape};
use super::{AdjugateProof, DeterminantProof, Divisor, Entries, Square, SymbolicSquare};
use crate::integer::multiplied;
use crate::modulo::in_field;
use crate::polynomial::ring::Ring;
use crate::word::Prime;
use crate::{Checked, Only, Refusal, polynomial, require};

const WRONG: &str = "the determinant is wrong";

pub(super) fn determinant(
    SymbolicSquare { matrix, modulus }: &SymbolicSquare,
    Only { value }: &Only<Polynomial>,
    DeterminantProof { divisor, primality }: &DeterminantProof,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, primality, budget)?;
    match (&matrix.0, value.as_constant()) {
        (Entries::Numbers(matrix), Some(value)) => of_numbers(matrix, &value, divisor, ring),
        (Entries::Numbers(_), None) => require(false, WRONG),
        (Entries::Polynomials(matrix), _) => {
            let expected = polynomial::lemmas::determinant(&matrix.clone().into_rows(), budget)?;
            require(ring.reduce(expected)? == *value, WRONG)
        }
    }
}

fn of_numbers(matrix: &Matrix, value: &Rational, divisor: &Option<Divisor>, ring: Ring) -> Checked {
    let ((rows, multiples), budget) = (ring.cleared(matrix)?, ring.budget);
    if let Some(prime) = ring.modulus {
        return require(
            in_field!(prime, |field| Rational::from(field::determinant(&rows, field, budget)?)) == *value,
            WRONG,
        );
    }
    let (scale, rest) = multiplied(&multiples, budget)?.div_rem(value.denominator());
    require(rest.is_zero(), WRONG)?;
    require_determinant(&rows, &product(value.numerator(), &scale, budget)?, divisor, budget)
}

/// `value` is the determinant of a square matrix of integers.
///
/// If Ay ≡ 0 modulo d, then det(A) y = adj(A) A y ≡ 0. So if y shares no factor with d, d divides det(A), also when d is
/// 0. The value then agrees with det(A) modulo d and modulo further primes, whose product with d is more than the two
/// can differ by under Hadamard's bound.
pub fn require_determinant(
    matrix: &Matrix<Integer>,
    value: &Integer,
    divisor: &Option<Divisor>,
    budget: &Budget,
) -> Checked {
    let mut known = Integer::one();
    if let Some(Divisor { divisor, vector }) = divisor {
        require(vector.len() == matrix.width(), "the divisor's vector has the wrong length")?;
        require(
            gcd_of([divisor].into_iter().chain(vector), budget)?.is_one(),
            "the vector shares a factor with the divisor",
        )?;
        for row in matrix.rows() {
            require(
                dot(row, vector, budget)?.is_multiple_of(divisor),
                "the vector's image is not a multiple of the divisor",
            )?;
        }
        require(value.is_multiple_of(divisor), "the determinant is not a multiple of the divisor")?;
        known = divisor.clone();
    }
    if known.is_zero() {
        return Ok(());
    }
    if matrix.height() <= 4 {
        return require(by_cofactors(matrix, &Vec::from_iter(0..matrix.width()), budget)? == *value, WRONG);
    }
    let bound_bits = hadamard_bits(matrix, budget)?.min(hadamard_bits(&matrix.transposed(budget)?, budget)?);
    let mut missing = (bound_bits.max(value.bits()) + 2).saturating_sub(known.bits());
    for prime in Prime::large().filter(|prime| prime.residue(&known) != 0) {
        if missing == 0 {
            break;
        }
        budget.work(10_000 + (known.bits() + value.bits()) as usize / 8)?;
        require(field::determinant(matrix, &prime, budget)? == prime.residue(value), WRONG)?;
        missing = missing.saturating_sub(62);
    }
    Ok(())
}

/// 2 to this power is above the product of the rows' lengths.
fn hadamard_bits(matrix: &Matrix<Integer>, budget: &Budget) -> Result<u64, Stop> {
    // Each square is rounded up to its leading bits, times a power of two.
    let (mut leading, mut shifts) = (Integer::one(), 0);
    for row in matrix.rows() {
        leading *= dot(row, row, budget)?;
        let shift = leading.bits().saturating_sub(64);
        (leading, shifts) = ((leading >> shift) + u8::from(shift > 0), shifts + shift);
    }
    Ok((leading.bits() + shifts).div_ceil(2))
}

/// The minor in these columns and as many of the last rows.
fn by_cofactors(matrix: &Matrix<Integer>, columns: &[usize], budget: &Budget) -> Result<Integer, Stop> {
    let mut sum = Integer::from(columns.is_empty());
    for (at, column) in columns.iter().enumerate() {
        let minor = by_cofactors(matrix, &[&columns[..at], &columns[at + 1..]].concat(), budget)?;
        let term = product(&matrix[matrix.height() - columns.len()][*column], &minor, budget)?;
        sum += if at % 2 == 0 { term } else { -term };
    }
    Ok(sum)
}

/// An invertible A has just one X with AX = det(A) I. With two independent kernel vectors every cofactor is 0.
/// Otherwise a nonzero X with AX = XA = 0 shows that A is singular, and a nonzero cofactor that its kernel is a line.
/// Then such X are the multiples of the adjugate, and one entry tells which.
pub(super) fn adjugate(
    Square { matrix, modulus }: &Square,
    Only { value }: &Only<Matrix>,
    AdjugateProof { determinant, kernel, divisor, primality }: &AdjugateProof,
    budget: &Budget,
) -> Checked {
    let (ring, order) = (Ring::new(modulus, primality, budget)?, matrix.height());
    require_shape(value, order, order)?;
    ring.require_residues(value.entries())?;
    let is_zero = |matrix: &Matrix| matrix.entries().iter().all(Rational::is_zero);
    if let Some(determinant) = determinant {
        require(!determinant.is_zero(), "the determinant is zero")?;
        of_numbers(matrix, determinant, divisor, ring)?;
        let multiple = |row, column| if row == column { determinant.clone() } else { Rational::default() };
        let expected = Matrix::from_fn(order, order, budget, multiple)?;
        return require(
            ring.product(matrix, value)? == expected,
            "the product is not the determinant times the identity",
        );
    }
    if let Some(kernel) = kernel {
        require_kernel_vectors(&ring.cleared(matrix)?.0, kernel, ring)?;
        return require(
            kernel.height() >= 2 && is_zero(value),
            "it takes two kernel vectors to show that the adjugate is zero",
        );
    }
    let first = value.entries().iter().position(|entry| !entry.is_zero());
    let first = first.ok_or_else(|| Refusal::wrong("a zero adjugate comes without kernel vectors"))?;
    require(is_zero(&ring.product(matrix, value)?), "the matrix times the answer is not zero")?;
    require(is_zero(&ring.product(value, matrix)?), "the answer times the matrix is not zero")?;
    let (row, column, entry) = (first / order, first % order, value.entries()[first].clone());
    let without = |gone: usize| (0..order).filter(|at| *at != gone).collect::<Vec<_>>();
    let minor = ring.number(&if (row + column) % 2 == 0 { entry } else { -entry })?;
    of_numbers(&matrix.part(&without(column), &without(row), budget)?, &minor, divisor, ring)
}
