//! Linear systems.

use jacobian_check::Only;
use jacobian_check::matrix::{self as check, Compact, Echelon, Equations, RankProof, Rectangle, SolutionProof, Vector};
use jacobian_compute::matrix as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Integer, Matrix, Rational, fields};

use crate::integer::certificate::modulus_certificate;

fields! {
    pub struct Proposal {
        /// One number for each column of the matrix.
        solution: Vector,
    }
}

pub static RANK: Entry<Rectangle, (), Only<Integer>, RankProof> = Entry {
    listing: Listing {
        id: "matrix.compute.rank",
        title: "Rank of a matrix",
        description: "The exact rank, over Q or modulo a prime.",
        tags: "linearly independent, dependent, dimension, span, nullity, linear algebra, column space, image",
        paraphrases: "how many rows or columns are independent; dimension of the space spanned by some vectors; \
            number of pivots; is the matrix full rank or rank deficient; rk(A)",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}"#, value: r#""2""# },
            Example { payload: r#"{"matrix": [[1, 1], [1, -1]], "modulus": 2}"#, value: r#""1""# },
        ],
    },
    relation: &check::RANK,
    source: Source::Producer,
    produce: |Rectangle { matrix, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let ((rank, kernel), prime) = compute::rank(matrix, modulus, job.budget)?;
        let proof = RankProof { prime, kernel: kernel.map(Compact), primality };
        Ok(Finding::Answer(Only { value: rank.into() }, job.certify.then_some(proof)))
    },
};

pub static KERNEL: Entry<Rectangle, (), Only<Matrix<Integer>>, RankProof> = Entry {
    listing: Listing {
        id: "matrix.compute.kernel",
        title: "Kernel of a matrix",
        description: "A basis of the vectors x with Ax = 0, over Q or modulo a prime: one for each column without a \
            pivot, where it ends and the others are 0. Over Q each is scaled to coprime integers and ends in a \
            positive one. Modulo a prime it ends in 1. A trivial kernel gives [].",
        tags: "null space, nullspace, nullity, homogeneous system, linear dependence, relations, linear algebra, \
            eigenvectors, eigenspace",
        paraphrases: "all vectors that a matrix sends to zero; solutions of Ax = 0; ker(A) or Nul(A); which \
            combinations of the columns vanish; vectors orthogonal to every row, orthogonal complement",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}"#, value: r#"[["1", "-2", "1"]]"# },
            Example { payload: r#"{"matrix": [[1, 1, 0], [0, 1, 1]], "modulus": 2}"#, value: r#"[["1", "1", "1"]]"# },
        ],
    },
    relation: &check::KERNEL,
    source: Source::Producer,
    produce: |Rectangle { matrix, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let (value, prime) = compute::kernel(matrix, modulus, job.budget)?;
        Ok(Finding::certified(Only { value }, RankProof { prime, kernel: None, primality }))
    },
};

pub static RREF: Entry<Rectangle, (), Echelon, RankProof> = Entry {
    listing: Listing {
        id: "matrix.compute.rref",
        title: "Reduced row echelon form",
        description: "The reduced row echelon form, with zero rows last, and its pivots' columns, over Q or modulo a \
            prime.",
        tags: "rref, row reduce, Gaussian elimination, Gauss-Jordan, pivots, row space, matrix, linear algebra",
        paraphrases: "simplify a matrix by elementary row operations; row canonical form; staircase shape with \
            leading ones; row reduction of an augmented matrix; find the pivot and free columns",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"matrix": [[1, 2, 3], [4, 5, 6]]}"#,
                value: r#"[["1", "0", "-1"], ["0", "1", "2"]]"#,
            },
            Example { payload: r#"{"matrix": [[2, 1], [1, 2]], "modulus": 3}"#, value: r#"[["1", "2"], ["0", "0"]]"# },
        ],
    },
    relation: &check::RREF,
    source: Source::Producer,
    produce: |Rectangle { matrix, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let ((value, pivots), prime) = compute::rref(matrix, modulus, job.budget)?;
        let pivots = pivots.into_iter().map(|pivot| pivot as u32).collect();
        Ok(Finding::certified(Echelon { value, pivots }, RankProof { prime, kernel: None, primality }))
    },
};

pub static SOLUTION: Entry<Equations, (), Only<Option<Vec<Rational>>>, SolutionProof> = Entry {
    listing: Listing {
        id: "linear.compute.solution",
        title: "Solve a linear system",
        description: "One exact solution of Ax = b, of any shape, over Q or modulo a prime. If there are many, free \
            unknowns are 0, and matrix.compute.kernel gives the rest. If there is none the value is null, shown by a \
            combination of the equations that reads 0 = 1.",
        tags: "simultaneous linear equations, inconsistent, unknowns, matrix, Gaussian elimination, linear algebra, Ax \
            = b, Cramer's rule, consistent",
        paraphrases: "find x, y and z satisfying several first-degree equations; three equations in three unknowns; \
            linsolve; express a vector as a combination of given columns; solve for a right-hand side",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"matrix": [[2, 1], [1, 3]], "rhs": [1, 2]}"#, value: r#"["1/5", "3/5"]"# },
            Example { payload: r#"{"matrix": [[1, 2], [2, 4]], "rhs": [1, 3]}"#, value: "null" },
            Example { payload: r#"{"matrix": [[2, 1], [1, 3]], "rhs": [1, 2], "modulus": 7}"#, value: r#"["3", "2"]"# },
        ],
    },
    relation: &check::SOLUTION,
    source: Source::Producer,
    produce: |Equations { matrix, rhs, modulus }, (), job| {
        let primality = modulus_certificate(modulus, job)?;
        let (value, contradiction) = match compute::solve(matrix, &rhs.0, modulus, job.budget)? {
            compute::Solved::Solution(solution) => (Some(solution), None),
            compute::Solved::Contradiction(weights) => (None, Some(weights)),
        };
        Ok(Finding::certified(Only { value }, SolutionProof { contradiction, primality }))
    },
};

pub static GIVEN_SOLUTION: Entry<Equations, Proposal, Only<Option<Vec<Rational>>>, SolutionProof> = Entry {
    listing: Listing {
        id: "linear.solution.verify",
        title: "Check a solution of a linear system",
        description: "Checks that your vector x satisfies Ax = b exactly, over Q or modulo a prime. A wrong one is \
            refused, with the first equation that fails.",
        tags: "substitute, simultaneous linear equations, matrix, linear algebra",
        paraphrases: "confirm that my vector solves the linear equations; plug my answer back into Ax = b; validate \
            proposed values of the unknowns; is the residual exactly zero",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"matrix": [[2, 1], [1, 3]], "rhs": [1, 2], "solution": ["1/5", "3/5"]}"#,
            value: r#"["1/5", "3/5"]"#,
        }],
    },
    relation: &check::SOLUTION,
    source: Source::Caller,
    produce: |Equations { modulus, .. }, Proposal { solution }, job| {
        let primality = modulus_certificate(modulus, job)?;
        Ok(Finding::certified(
            Only { value: Some(solution.0.clone()) },
            SolutionProof { contradiction: None, primality },
        ))
    },
};
