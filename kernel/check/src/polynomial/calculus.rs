//! Derivatives and antiderivatives.

use jacobian_values::{Budget, Error, Modulus, Polynomial, fields};
use num_traits::Zero;

use super::ring::{PrimeModulus, Ring};
use super::types::Variable;
use super::{RECOMPUTED, about};
use crate::{Checked, Checker, Method, Only, Relation, Truth, require};

fields! {
    pub struct InVariable {
        polynomial: Polynomial,
        /// Needed if there are several.
        variable: Variable,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    } => settle;
}

fn settle(InVariable { polynomial, variable, .. }: &mut InVariable) -> Result<(), Error> {
    variable.settle(&[polynomial])
}

pub static DERIVATIVE: Relation<InVariable, Only<Polynomial>, PrimeModulus> = Relation {
    statement: about(
        "polynomial.derivative",
        "The derivative of {polynomial} in {variable} is {value}{, modulo ?modulus}.",
        RECOMPUTED,
    ),
    checker: Checker::Plain(|InVariable { polynomial, variable, modulus }, Only { value }, certificate, budget| {
        let ring = Ring::new(modulus, &certificate.prime, budget)?;
        let derivative = ring.derivative(&ring.reduce(polynomial.clone())?, &variable.0)?;
        require(derivative == *value, "the answer is not the derivative")
    }),
};

pub static ANTIDERIVATIVE: Relation<InVariable, Only<Option<Polynomial>>, PrimeModulus> = Relation {
    statement: about(
        "polynomial.antiderivative",
        "The antiderivative of {polynomial} in {variable} is {value}{, modulo ?modulus}.",
        Truth::Confirms(Method::Witness),
    ),
    checker: Checker::Plain(antiderivative),
};

/// Differentiating keeps terms apart, so the answer has no term with derivative zero if it has no more terms than
/// its derivative. Modulo p no derivative holds x^k where p divides k + 1.
fn antiderivative(
    InVariable { polynomial, variable, modulus }: &InVariable,
    Only { value }: &Only<Option<Polynomial>>,
    certificate: &PrimeModulus,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, &certificate.prime, budget)?;
    let polynomial = ring.reduce(polynomial.clone())?;
    let Some(value) = value else {
        let position = polynomial.names().iter().position(|name| *name == variable.0);
        for (monomial, _) in polynomial.terms() {
            let exponent = position.map_or(0, |position| monomial.exponent(position as u32));
            if ring.integer((u64::from(exponent) + 1).into())?.is_zero() {
                return Ok(());
            }
        }
        return require(false, "there is an antiderivative");
    };
    ring.require_reduced([value])?;
    require(ring.derivative(value, &variable.0)? == polynomial, "the answer has another derivative")?;
    require(value.terms().len() == polynomial.terms().len(), "the answer has a constant of integration")
}
