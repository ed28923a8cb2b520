//! Arithmetic of matrices, and their determinants and polynomials.

use jacobian_check::Only;
use jacobian_check::matrix::{
    self as check, AdjugateProof, Compact, DeterminantProof, Entries, Factors, FieldProof, InverseProof, MinimalProof,
    Power, Square, SymbolicSquare,
};
use jacobian_compute::matrix as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Error, Integer, Matrix, Polynomial};

use super::divisor;
use crate::integer::certificate::modulus_certificate;
use crate::polynomial::Naming;

pub static DETERMINANT: Entry<SymbolicSquare, Naming, Only<Polynomial>, DeterminantProof> = Entry {
    listing: Listing {
        id: "matrix.compute.determinant",
        title: "Determinant of a matrix",
        description: "The exact determinant of a square matrix of rational numbers or polynomials, over Q or modulo \
            a prime. That of a matrix with no rows is 1.",
        tags: "det, singular, volume, symbolic, Vandermonde, linear algebra, Hilbert, Hankel, Toeplitz, circulant, \
            Cramer",
        paraphrases: "det(A) of a square array; signed volume of the parallelepiped spanned by the rows; Laplace or \
            cofactor expansion; product of the eigenvalues; ad - bc; rule of Sarrus",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[1, 2], [3, 4]]}"#, value: r#""-2""# },
            Example { payload: r#"{"matrix": [["a", "b"], ["c", "d"]]}"#, value: r#""a*d - b*c""# },
            Example { payload: r#"{"matrix": "hilbert(5)"}"#, value: r#""1/266716800000""# },
            Example { payload: r#"{"matrix": "1 2; 3 4", "modulus": 7}"#, value: r#""5""# },
        ],
    },
    relation: &check::DETERMINANT,
    source: Source::Producer,
    produce: |SymbolicSquare { matrix, modulus }, _, job| {
        let primality = modulus_certificate(modulus, job)?;
        let (value, found) = match &matrix.0 {
            Entries::Polynomials(matrix) => (compute::polynomial_determinant(matrix, modulus, job.budget)?, None),
            Entries::Numbers(matrix) => {
                let (value, found) = compute::determinant(matrix, modulus, job.certify, job.budget)?;
                (Polynomial::constant(value), found)
            }
        };
        Ok(Finding::Answer(
            Only { value },
            job.certify.then(|| DeterminantProof { divisor: found.map(divisor), primality }),
        ))
    },
};

pub static INVERSE: Entry<Square, (), Only<Option<Matrix>>, InverseProof> = Entry {
    listing: Listing {
        id: "matrix.compute.inverse",
        title: "Inverse of a matrix",
        description: "The exact inverse of a square matrix, over Q or modulo a prime. A singular matrix gives null, \
            shown by a kernel vector.",
        tags: "invert, invertible, singular, nonsingular, linear algebra",
        paraphrases: "matrix that multiplies A to give the identity; A^-1 or inv(A); undo a linear transformation; \
            reciprocal of a square matrix; find B with AB = I",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[1, 2], [3, 4]]}"#, value: r#"[["-2", "1"], ["3/2", "-1/2"]]"# },
            Example { payload: r#"{"matrix": [[1, 2], [2, 4]]}"#, value: "null" },
            Example { payload: r#"{"matrix": [[1, 2], [3, 4]], "modulus": 5}"#, value: r#"[["3", "1"], ["4", "2"]]"# },
        ],
    },
    relation: &check::INVERSE,
    source: Source::Producer,
    produce: |Square { matrix, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        Ok(match compute::inverse(matrix, modulus, job.budget)? {
            Ok(inverse) => Finding::certified(Only { value: Some(inverse) }, InverseProof { kernel: None, primality }),
            Err(kernel) => {
                Finding::certified(Only { value: None }, InverseProof { kernel: Some(Compact(kernel)), primality })
            }
        })
    },
};

pub static ADJUGATE: Entry<Square, (), Only<Matrix>, AdjugateProof> = Entry {
    listing: Listing {
        id: "matrix.compute.adjugate",
        title: "Adjugate of a matrix",
        description: "The transposed matrix of cofactors of a square matrix, singular or not, over Q or modulo a \
            prime. That of a 1 by 1 matrix is [[1]].",
        tags: "classical adjoint, cofactor, minors, linear algebra",
        paraphrases: "transpose of the cofactor matrix; adj(A); adjunct matrix or transposed comatrix; determinant \
            times the inverse; table of signed minors, transposed",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[1, 2], [3, 4]]}"#, value: r#"[["4", "-2"], ["-3", "1"]]"# },
            Example { payload: r#"{"matrix": [[1, 2], [3, 6]]}"#, value: r#"[["6", "-2"], ["-3", "1"]]"# },
        ],
    },
    relation: &check::ADJUGATE,
    source: Source::Producer,
    produce: |Square { matrix, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let (value, determinant, kernel, found) = match compute::adjugate(matrix, modulus, job.certify, job.budget)? {
            compute::Adjugate::Invertible(value, determinant, found) => (value, Some(determinant), None, found),
            compute::Adjugate::RankOne(value, found) => (value, None, None, found),
            compute::Adjugate::Zero(kernel) => (matrix.map(|_| Default::default()), None, Some(Compact(kernel)), None),
        };
        let proof = AdjugateProof { determinant, kernel, divisor: found.map(divisor), primality };
        Ok(Finding::Answer(Only { value }, job.certify.then_some(proof)))
    },
};

pub static PRODUCT: Entry<Factors, Naming, Only<Entries>, FieldProof> = Entry {
    listing: Listing {
        id: "matrix.compute.product",
        title: "Product of two matrices",
        description: "Multiplies matrices of rational numbers or polynomials, over Q or modulo a prime.",
        tags: "multiply, multiplication, times, matmul, vector, linear algebra",
        paraphrases: "A times B, rows by columns; apply a matrix to a vector; compose two linear transformations; dot \
            each row with each column; matrix-vector multiplication, AB",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"left": [[1, 2], [3, 4]], "right": [[0, 1], [1, "1/2"]]}"#,
                value: r#"[["2", "2"], ["4", "5"]]"#,
            },
            Example { payload: r#"{"left": [["x", 1]], "right": [["x"], ["y"]]}"#, value: r#"[["x^2 + y"]]"# },
        ],
    },
    relation: &check::PRODUCT,
    source: Source::Producer,
    produce: |Factors { left, right, modulus }, _, job| {
        let (primality, budget) = (modulus_certificate(modulus, job)?, job.budget);
        let value = match (&left.0, &right.0) {
            (Entries::Numbers(left), Entries::Numbers(right)) => {
                Entries::Numbers(compute::product(left, right, modulus, budget)?)
            }
            (left, right) => {
                let (left, right) = (left.polynomials(budget)?, right.polynomials(budget)?);
                Entries::new(compute::polynomial_product(&left, &right, modulus, budget)?)
            }
        };
        Ok(Finding::certified(Only { value }, FieldProof { primality }))
    },
};

pub static POWER: Entry<Power, (), Only<Matrix>, FieldProof> = Entry {
    listing: Listing {
        id: "matrix.compute.power",
        title: "Power of a matrix",
        description: "A square matrix to an integer power, over Q or modulo a prime. The power 0 is the identity, \
            and a negative power is one of the inverse.",
        tags: "exponent, exponentiation, square, cube, walks, transition, linear algebra, Markov chain",
        paraphrases: "multiply a matrix by itself n times; raise A to the kth power, A^n; n-step transition \
            probabilities; count walks of length k from an adjacency matrix; iterate a linear map",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"matrix": [[1, 1], [1, 0]], "exponent": 10}"#,
                value: r#"[["89", "55"], ["55", "34"]]"#,
            },
            Example {
                payload: r#"{"matrix": [[1, 1], [0, 1]], "exponent": "-10^20", "modulus": 7}"#,
                value: r#"[["1", "5"], ["0", "1"]]"#,
            },
        ],
    },
    relation: &check::POWER,
    source: Source::Producer,
    produce: |Power { matrix, exponent, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let singular = |_| Error::invalid("a singular matrix has no negative power", "").at("exponent");
        let value = match *exponent < Integer::ZERO {
            true => compute::power(
                &compute::inverse(matrix, modulus, job.budget)?.map_err(singular)?,
                exponent,
                modulus,
                job.budget,
            )?,
            false => compute::power(matrix, exponent, modulus, job.budget)?,
        };
        Ok(Finding::certified(Only { value }, FieldProof { primality }))
    },
};

pub static TRACE: Entry<SymbolicSquare, Naming, Only<Polynomial>, FieldProof> = Entry {
    listing: Listing {
        id: "matrix.compute.trace",
        title: "Trace of a matrix",
        description: "The sum of the diagonal of a square matrix of rational numbers or polynomials, over Q or \
            modulo a prime. That of a matrix with no rows is 0.",
        tags: "sum of the diagonal, linear algebra",
        paraphrases: "add up the entries on the main diagonal; tr(A); spur of a square matrix; sum of the \
            eigenvalues; total of the diagonal elements from top left to bottom right",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[1, 2], [3, "1/2"]]}"#, value: r#""3/2""# },
            Example { payload: r#"{"matrix": [["x", 2], [3, "y - x"]]}"#, value: r#""y""# },
        ],
    },
    relation: &check::TRACE,
    source: Source::Producer,
    produce: |SymbolicSquare { matrix, modulus }, _, job| {
        let primality = modulus_certificate(modulus, job)?;
        let value = compute::sum(&matrix.0.diagonal(), modulus, job.budget)?;
        Ok(Finding::certified(Only { value }, FieldProof { primality }))
    },
};

pub static CHARACTERISTIC_POLYNOMIAL: Entry<Square, (), Only<Polynomial>, FieldProof> = Entry {
    listing: Listing {
        id: "matrix.compute.characteristic_polynomial",
        title: "Characteristic polynomial of a matrix",
        description: "det(xI - A), which is monic, over Q or modulo a prime. Its roots are the eigenvalues. That of \
            a matrix with no rows is 1.",
        tags: "charpoly, eigenvalues, spectrum, Cayley-Hamilton, linear algebra, spectral, secular equation",
        paraphrases: "polynomial whose roots are the eigenvalues; determinant of lambda I minus A; characteristic \
            equation; char poly; equation for the latent roots or proper values",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[1, 2], [3, 4]]}"#, value: r#""x^2 - 5*x - 2""# },
            Example { payload: r#"{"matrix": [[1, 2], [3, 4]], "modulus": 5}"#, value: r#""x^2 + 3""# },
        ],
    },
    relation: &check::CHARACTERISTIC_POLYNOMIAL,
    source: Source::Producer,
    produce: |Square { matrix, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let value = compute::characteristic_polynomial(matrix, modulus, job.budget)?;
        Ok(Finding::certified(Only { value }, FieldProof { primality }))
    },
};

pub static MINIMAL_POLYNOMIAL: Entry<Square, (), Only<Polynomial>, MinimalProof> = Entry {
    listing: Listing {
        id: "matrix.compute.minimal_polynomial",
        title: "Minimal polynomial of a matrix",
        description: "The monic polynomial in x of least degree that vanishes at a square matrix, over Q or modulo a \
            prime. That of a matrix with no rows is 1.",
        tags: "minpoly, annihilator, diagonalizable, nilpotent, Jordan, linear algebra",
        paraphrases: "lowest degree monic polynomial that a matrix satisfies; smallest p with p(A) = 0; min poly or \
            minimum polynomial; least annihilating polynomial that kills a linear operator",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[2, 1, 0], [0, 2, 0], [0, 0, 2]]}"#, value: r#""x^2 - 4*x + 4""# },
            Example { payload: r#"{"matrix": "identity(3)", "modulus": 2}"#, value: r#""x + 1""# },
        ],
    },
    relation: &check::MINIMAL_POLYNOMIAL,
    source: Source::Producer,
    produce: |Square { matrix, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let compute::Minimal { polynomial, vector, prime } = compute::minimal_polynomial(matrix, modulus, job.budget)?;
        Ok(Finding::certified(Only { value: polynomial }, MinimalProof { vector, prime, primality }))
    },
};
