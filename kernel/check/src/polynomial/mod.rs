//! Relations between polynomials.

mod calculus;
pub(crate) mod division;
pub(crate) mod elimination;
mod evaluation;
mod ideal;
pub(crate) mod identity;
pub(crate) mod lemmas;
mod partial_fractions;
mod real;
mod reduction;
pub(crate) mod ring;
mod syzygy;
pub(crate) mod types;

pub use calculus::{ANTIDERIVATIVE, DERIVATIVE, InVariable};
pub use division::{DIVISION, Division, PRIMITIVE_PART, PrimitivePart, Quotient, Single};
pub use elimination::{Direction, Separation};
pub use evaluation::{AtPoint, INTERPOLATION, SOLUTION, SUBSTITUTION, Samples, Substitution, System, VALUE};
pub use ideal::{
    BasisCertificate, Candidate, Derivation, GROEBNER_BASIS, IDEAL_MEMBER, Ideal, Membership, MembershipCertificate,
    Step,
};
pub use identity::{IDENTITY, NORMAL_FORM, Sides, Verdict, Written};
pub use partial_fractions::{Denominator, Fraction, PARTIAL_FRACTIONS, PartialFractions, Ratio};
pub use real::{Census, OnInterval, POSITIVE, Positivity, REAL_ROOTS, Repeated, RootSearch};
pub use ring::PrimeModulus;
pub use syzygy::{Form, SYZYGY_DEGREE, Syzygy, SyzygyCertificate};
pub use types::{Equation, Images, Point, Variable, in_several_variables};

use crate::{Method, Statement, Truth};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[
    &IDENTITY,
    &NORMAL_FORM,
    &VALUE,
    &SUBSTITUTION,
    &INTERPOLATION,
    &SOLUTION,
    &DERIVATIVE,
    &ANTIDERIVATIVE,
    &DIVISION,
    &PRIMITIVE_PART,
    &PARTIAL_FRACTIONS,
    &REAL_ROOTS,
    &POSITIVE,
    &GROEBNER_BASIS,
    &IDEAL_MEMBER,
    &SYZYGY_DEGREE,
];

const RECOMPUTED: Truth = Truth::Confirms(Method::Recomputation);

pub(crate) const fn about(id: &'static str, claim: &'static str, truth: Truth) -> Statement {
    Statement { id, version: 1, claim, scope: "This input only, over Q unless a modulus is named.", truth }
}
