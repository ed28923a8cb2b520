//! Division with a remainder, and by the content.

use jacobian_values::{
    Budget, Error, Integer, Modulus, Names, Order, Polynomial, Rational, Variables, fields, integer,
};
use num_traits::{One, Signed};

use super::about;
use super::reduction::Ordered;
use super::ring::{PrimeModulus, Ring};
use super::types::{Variable, settle_variables};
use crate::{Checked, Checker, Method, Relation, Truth, require};

fields! {
    pub struct Division {
        /// The dividend.
        left: Polynomial,
        /// The divisor.
        right: Polynomial,
        /// The variable that ranks highest.
        variable: Option<Variable>,
        /// Their rank in the lexicographic order, the highest first. By default alphabetical.
        variables: Variables,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    } => settle;

    pub struct Quotient { value: Polynomial, remainder: Polynomial }

    pub struct Single {
        polynomial: Polynomial,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    }

    pub struct PrimitivePart {
        value: Polynomial,
        /// The polynomial is this number times the value.
        content: Rational,
    }
}

fn settle(Division { left, right, variable, variables, .. }: &mut Division) -> Result<(), Error> {
    settle_variables(left.variables().chain(right.variables()), variables)?;
    if let Some(Variable(first)) = variable.take() {
        let others = variables.iter().filter(|name| **name != first).cloned();
        *variables = Names::from_iter([first.clone()].into_iter().chain(others)).into();
    }
    Ok(())
}

pub static DIVISION: Relation<Division, Quotient, PrimeModulus> = Relation {
    statement: about(
        "polynomial.division",
        "Dividing {left} by {right} in ({variables,}) gives {value}, with remainder {remainder}{, modulo ?modulus}.",
        Truth::Confirms(Method::Witness),
    ),
    checker: Checker::Plain(division),
};

pub static PRIMITIVE_PART: Relation<Single, PrimitivePart, PrimeModulus> = Relation {
    statement: about(
        "polynomial.primitive_part",
        "{polynomial} has the content {content} and the primitive part {value}{, modulo ?modulus}.",
        Truth::Confirms(Method::Witness),
    ),
    checker: Checker::Plain(primitive_part),
};

/// The difference of two such remainders is a multiple of the divisor with no term that its lead divides, so zero.
fn division(
    Division { left, right, variables, modulus, .. }: &Division,
    Quotient { value, remainder }: &Quotient,
    certificate: &PrimeModulus,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, &certificate.prime, budget)?;
    let (left, right) = (ring.reduce(left.clone())?, ring.reduce(right.clone())?);
    require(!right.is_zero(), "the divisor is zero")?;
    ring.require_reduced([value, remainder])?;
    require(ring.sum(vec![ring.times(value, &right)?, remainder.clone()])? == left, "the parts do not add up")?;
    let ordered = Ordered { order: Order::Lex, variables, ring };
    let (divisor, remainder) = (ordered.terms(&right)?, ordered.terms(remainder)?);
    require(!remainder.iter().any(|(term, _)| divisor[0].0.divides(term)), "the remainder can be divided further")
}

fn primitive_part(
    Single { polynomial, modulus }: &Single,
    PrimitivePart { value, content }: &PrimitivePart,
    certificate: &PrimeModulus,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, &certificate.prime, budget)?;
    let (polynomial, content) = (ring.reduce(polynomial.clone())?, Polynomial::constant(content.clone()));
    if polynomial.is_zero() {
        return require(value.is_zero() && content.is_zero(), "zero has the content and primitive part 0");
    }
    ring.require_reduced([value, &content])?;
    require(ring.times(value, &content)? == polynomial, "the product is not the polynomial")?;
    require_primitive(value, ring)
}

/// Coprime integer coefficients and a positive lead, or monic modulo a prime.
pub(crate) fn require_primitive(polynomial: &Polynomial, ring: Ring) -> Checked {
    let lead = polynomial.leading_coefficient();
    if ring.modulus.is_some() {
        return require(lead.is_some_and(Rational::is_one), "the answer is not monic");
    }
    require(lead.is_some_and(|lead| lead.numerator().is_positive()), "the leading coefficient is not positive")?;
    let mut common = Integer::ZERO;
    for (_, coefficient) in polynomial.terms() {
        require(coefficient.is_integer(), "a coefficient is not an integer")?;
        common = integer::gcd(&common, coefficient.numerator(), ring.budget)?;
    }
    require(common.is_one(), "the coefficients have a common factor")
}
