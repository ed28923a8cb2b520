//! Relations of linear algebra, over Q, over Z and modulo a prime.

mod determinant;
pub(crate) mod field;
mod kernel;
pub(crate) mod lemmas;
mod normal_form;
mod operand;
mod product;
mod spectrum;
mod types;

pub use determinant::require_determinant;
use jacobian_values::{Integer, Matrix, Polynomial, Rational};
pub(crate) use kernel::certified_rank;
pub(crate) use normal_form::require_invariant_factors;
pub use operand::{Compact, Entries, Operand, Vector};
pub use types::*;

use crate::{Checker, Method, Only, Relation, Statement, Truth};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[
    &DETERMINANT,
    &RANK,
    &KERNEL,
    &RREF,
    &INVERSE,
    &ADJUGATE,
    &PRODUCT,
    &POWER,
    &TRACE,
    &CHARACTERISTIC_POLYNOMIAL,
    &MINIMAL_POLYNOMIAL,
    &HERMITE_FORM,
    &SMITH_FORM,
    &SOLUTION,
];

const fn stating(id: &'static str, claim: &'static str, method: Method) -> Statement {
    Statement { id, version: 1, claim, scope: "This input only.", truth: Truth::Confirms(method) }
}

pub static DETERMINANT: Relation<SymbolicSquare, Only<Polynomial>, DeterminantProof> = Relation {
    statement: stating(
        "matrix.determinant",
        "The determinant of {matrix}{ modulo ?modulus} is {value}.",
        Method::Certificate,
    ),
    checker: Checker::Plain(determinant::determinant),
};

pub static RANK: Relation<Rectangle, Only<Integer>, RankProof> = Relation {
    statement: stating("matrix.rank", "The rank of {matrix}{ modulo ?modulus} is {value}.", Method::Certificate),
    checker: Checker::Plain(kernel::rank),
};

pub static KERNEL: Relation<Rectangle, Only<Matrix<Integer>>, RankProof> = Relation {
    statement: stating(
        "matrix.kernel",
        "The kernel of {matrix}{ modulo ?modulus} has the basis {value}.",
        Method::Certificate,
    ),
    checker: Checker::Plain(kernel::kernel),
};

pub static RREF: Relation<Rectangle, Echelon, RankProof> = Relation {
    statement: stating(
        "matrix.rref",
        "The reduced row echelon form of {matrix}{ modulo ?modulus} is {value}.",
        Method::Certificate,
    ),
    checker: Checker::Plain(kernel::rref),
};

pub static INVERSE: Relation<Square, Only<Option<Matrix>>, InverseProof> = Relation {
    statement: stating(
        "matrix.inverse",
        "The inverse of {matrix}{ modulo ?modulus} is {value} (null means that it is singular).",
        Method::Witness,
    ),
    checker: Checker::Plain(product::inverse),
};

pub static ADJUGATE: Relation<Square, Only<Matrix>, AdjugateProof> = Relation {
    statement: stating(
        "matrix.adjugate",
        "The adjugate of {matrix}{ modulo ?modulus} is {value}.",
        Method::Certificate,
    ),
    checker: Checker::Plain(determinant::adjugate),
};

pub static PRODUCT: Relation<Factors, Only<Entries>, FieldProof> = Relation {
    statement: stating("matrix.product", "{left} times {right}{ modulo ?modulus} is {value}.", Method::Recomputation),
    checker: Checker::Plain(product::product),
};

pub static POWER: Relation<Power, Only<Matrix>, FieldProof> = Relation {
    statement: stating(
        "matrix.power",
        "{matrix} to the power {exponent}{ modulo ?modulus} is {value}.",
        Method::Recomputation,
    ),
    checker: Checker::Plain(product::power),
};

pub static TRACE: Relation<SymbolicSquare, Only<Polynomial>, FieldProof> = Relation {
    statement: stating("matrix.trace", "The trace of {matrix}{ modulo ?modulus} is {value}.", Method::Recomputation),
    checker: Checker::Plain(product::trace),
};

pub static CHARACTERISTIC_POLYNOMIAL: Relation<Square, Only<Polynomial>, FieldProof> = Relation {
    statement: stating(
        "matrix.characteristic_polynomial",
        "The characteristic polynomial of {matrix}{ modulo ?modulus} is {value}.",
        Method::Recomputation,
    ),
    checker: Checker::Plain(spectrum::characteristic),
};

pub static MINIMAL_POLYNOMIAL: Relation<Square, Only<Polynomial>, MinimalProof> = Relation {
    statement: stating(
        "matrix.minimal_polynomial",
        "The minimal polynomial of {matrix}{ modulo ?modulus} is {value}.",
        Method::Certificate,
    ),
    checker: Checker::Plain(spectrum::minimal),
};

pub static HERMITE_FORM: Relation<Integers, HermiteForm, HermiteProof> = Relation {
    statement: stating("matrix.hermite_form", "The row Hermite form of {matrix} is {value}.", Method::Certificate),
    checker: Checker::Plain(normal_form::hermite),
};

pub static SMITH_FORM: Relation<Integers, SmithForm, SmithProof> = Relation {
    statement: stating(
        "matrix.smith_form",
        "The nonzero invariant factors of {matrix} are {value}.",
        Method::Certificate,
    ),
    checker: Checker::Plain(normal_form::smith),
};

pub static SOLUTION: Relation<Equations, Only<Option<Vec<Rational>>>, SolutionProof> = Relation {
    statement: stating(
        "linear.solution",
        "A solution of {matrix} x = {rhs}{ modulo ?modulus} is {value} (null means that there is none).",
        Method::Witness,
    ),
    checker: Checker::Plain(product::solution),
};
