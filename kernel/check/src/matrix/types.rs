//! The inputs, answers and certificates of linear algebra.

use jacobian_values::{Error, Integer, Matrix, Modulus, Rational, fields};
use num_integer::Integer as _;

use super::operand::{Compact, Operand, Vector};
use crate::prime::PrimeCertificate;

fields! {
    pub struct Rectangle {
        /// Rows of rational numbers, the same as text, `hilbert(n)` or `identity(n)`.
        matrix: Compact,
        /// A prime to work modulo, in place of Q.
        modulus: Option<Modulus>,
    } => settle_rectangle;

    pub struct Square {
        /// Rows of rational numbers, the same as text, `hilbert(n)` or `identity(n)`.
        matrix: Compact,
        /// A prime to work modulo, in place of Q.
        modulus: Option<Modulus>,
    } => settle_square;

    pub struct SymbolicSquare {
        /// Rows of numbers or polynomials, the same as text, `hilbert(n)` or `identity(n)`.
        matrix: Operand,
        /// A prime to work modulo, in place of Q.
        modulus: Option<Modulus>,
    } => settle_symbolic_square;

    pub struct Factors {
        /// Rows of numbers or polynomials.
        left: Operand,
        /// With as many rows as `left` has columns.
        right: Operand,
        /// A prime to work modulo, in place of Q.
        modulus: Option<Modulus>,
    } => settle_factors;

    pub struct Power {
        /// A square matrix of rational numbers.
        matrix: Compact,
        /// Negative only if the matrix is invertible.
        exponent: Integer,
        /// A prime to work modulo, in place of Q.
        modulus: Option<Modulus>,
    } => settle_power;

    pub struct Equations {
        /// The coefficients, one row for each equation.
        matrix: Compact,
        /// The right-hand side of each equation.
        rhs: Vector,
        /// A prime to work modulo, in place of Q.
        modulus: Option<Modulus>,
    } => settle_equations;

    pub struct Integers {
        /// Rows of integers, or the same as text.
        matrix: Compact<Integer>,
    }

    pub struct Echelon {
        value: Matrix,
        /// The column of each pivot, counted from 0.
        pivots: Vec<u32>,
    }

    pub struct HermiteForm {
        value: Matrix<Integer>,
        /// On request: a unimodular U such that U * matrix = value.
        transform: Option<Matrix<Integer>>,
    }

    pub struct SmithForm {
        value: Vec<Integer>,
        /// On request: a unimodular U such that U * matrix * V has the value on its diagonal, and zeros elsewhere.
        left: Option<Matrix<Integer>>,
        /// On request: that unimodular V.
        right: Option<Matrix<Integer>>,
    }

    pub struct FieldProof { primality: PrimeCertificate }

    /// The matrix, with each row cleared of denominators, sends `vector` to multiples of `divisor`.
    pub struct Divisor { divisor: Integer, vector: Vec<Integer> }

    pub struct DeterminantProof { divisor: Option<Divisor>, primality: PrimeCertificate }

    /// Over Q, the rank is reached modulo `prime`.
    pub struct RankProof { prime: Option<u32>, kernel: Option<Compact<Integer>>, primality: PrimeCertificate }

    pub struct SolutionProof { contradiction: Option<Vec<Rational>>, primality: PrimeCertificate }

    pub struct InverseProof { kernel: Option<Compact<Integer>>, primality: PrimeCertificate }

    /// A nonzero `determinant`, two `kernel` vectors, or neither. `divisor` is for the matrix or for one minor.
    pub struct AdjugateProof {
        determinant: Option<Rational>,
        kernel: Option<Compact<Integer>>,
        divisor: Option<Divisor>,
        primality: PrimeCertificate,
    }

    /// The row `vector` times the powers below the degree gives independent rows: over Q, modulo `prime`.
    pub struct MinimalProof { vector: Vec<Integer>, prime: Option<u32>, primality: PrimeCertificate }

    /// The determinant of `weights` times the pivots' columns of the matrix. No weights stand for the identity.
    pub struct Minor { weights: Option<Compact<Integer>>, determinant: Integer, divisor: Option<Divisor> }

    pub struct HermiteProof { minors: Vec<Minor> }

    pub struct HermiteStep { form: Compact<Integer>, minors: Vec<Minor> }

    /// The inverses of the answer's transforms if it has them, and otherwise `steps`.
    pub struct SmithProof {
        steps: Option<Vec<HermiteStep>>,
        left_inverse: Option<Compact<Integer>>,
        right_inverse: Option<Compact<Integer>>,
    }
}

fn defined<'a>(
    numbers: impl IntoIterator<Item = &'a Rational>,
    modulus: &Option<Modulus>,
    field: &str,
) -> Result<(), Error> {
    let Some(modulus) = modulus else { return Ok(()) };
    if numbers.into_iter().any(|number| !number.is_integer() && number.denominator().is_multiple_of(modulus.get())) {
        return Err(Error::invalid("a denominator is a multiple of the modulus", "").at(field));
    }
    Ok(())
}

fn square([height, width]: [usize; 2]) -> Result<(), Error> {
    if height != width {
        return Err(Error::invalid(format!("the matrix is {height} by {width}, not square"), "").at("matrix"));
    }
    Ok(())
}

fn settle_rectangle(Rectangle { matrix, modulus }: &mut Rectangle) -> Result<(), Error> {
    defined(matrix.entries(), modulus, "matrix")
}

fn settle_square(Square { matrix, modulus }: &mut Square) -> Result<(), Error> {
    square([matrix.height(), matrix.width()]).and(defined(matrix.entries(), modulus, "matrix"))
}

fn settle_symbolic_square(SymbolicSquare { matrix, modulus }: &mut SymbolicSquare) -> Result<(), Error> {
    square(matrix.0.shape()).and(defined(matrix.0.coefficients(), modulus, "matrix"))
}

fn settle_factors(Factors { left, right, modulus }: &mut Factors) -> Result<(), Error> {
    let ([_, columns], [rows, _]) = (left.0.shape(), right.0.shape());
    if columns != rows {
        let message = format!("the number of its rows is {rows}, but the number of columns of `left` is {columns}");
        return Err(Error::invalid(message, "A column vector is written [[1], [2]].").at("right"));
    }
    defined(left.0.coefficients(), modulus, "left").and(defined(right.0.coefficients(), modulus, "right"))
}

fn settle_power(Power { matrix, modulus, .. }: &mut Power) -> Result<(), Error> {
    square([matrix.height(), matrix.width()]).and(defined(matrix.entries(), modulus, "matrix"))
}

fn settle_equations(Equations { matrix, rhs, modulus }: &mut Equations) -> Result<(), Error> {
    if rhs.0.len() != matrix.height() {
        let message = format!("its length is {}, but the number of rows is {}", rhs.0.len(), matrix.height());
        return Err(Error::invalid(message, "Give one number for each row of the matrix.").at("rhs"));
    }
    defined(matrix.entries(), modulus, "matrix").and(defined(&rhs.0, modulus, "rhs"))
}
