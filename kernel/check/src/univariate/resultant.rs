//! Resultants and discriminants.

use jacobian_values::{Budget, Error, Integer, Modulus, Polynomial, Rational, fields};

use super::dense::{Dense, cleared};
use crate::matrix::lemmas::dot;
use crate::modulo::{Residues, in_field};
use crate::polynomial::ring::Ring;
use crate::polynomial::{PrimeModulus, Variable, about, elimination, in_several_variables};
use crate::word::Prime;
use crate::{Checked, Checker, Method, Only, Refusal, Relation, Truth, require};

fields! {
    pub struct Resultant {
        left: Polynomial,
        right: Polynomial,
        /// The variable to eliminate.
        variable: Variable,
        /// A prime, to work modulo.
        modulus: Option<Modulus>,
    } => settle_resultant;

    pub struct Discriminant {
        polynomial: Polynomial,
        /// The variable to eliminate.
        variable: Variable,
        /// A prime, to work modulo.
        modulus: Option<Modulus>,
    } => settle_discriminant;
}

fn settle_resultant(Resultant { left, right, variable, .. }: &mut Resultant) -> Result<(), Error> {
    variable.settle(&[left, right])
}

fn settle_discriminant(Discriminant { polynomial, variable, .. }: &mut Discriminant) -> Result<(), Error> {
    variable.settle(&[polynomial])
}

pub static RESULTANT: Relation<Resultant, Only<Polynomial>, PrimeModulus> = Relation {
    statement: about(
        "polynomial.resultant",
        "The resultant of {left} and {right} in {variable} is {value}{ modulo ?modulus}.",
        Truth::Confirms(Method::Recomputation),
    ),
    checker: Checker::Plain(resultant),
};

pub static DISCRIMINANT: Relation<Discriminant, Only<Polynomial>, PrimeModulus> = Relation {
    statement: about(
        "polynomial.discriminant",
        "The discriminant of {polynomial} in {variable} is {value}{ modulo ?modulus}.",
        Truth::Confirms(Method::Recomputation),
    ),
    checker: Checker::Plain(discriminant),
};

fn resultant(input: &Resultant, Only { value }: &Only<Polynomial>, proof: &PrimeModulus, budget: &Budget) -> Checked {
    let ring = Ring::new(&input.modulus, &proof.prime, budget)?;
    ring.require_reduced([value])?;
    let sides = [ring.reduce(input.left.clone())?, ring.reduce(input.right.clone())?];
    let name = &input.variable.0;
    if in_several_variables(&[&sides[0], &sides[1], &Polynomial::variable(name)]) {
        return require(
            elimination::resultant(&sides[0], &sides[1], name, ring)? == *value,
            "the answer is not the resultant",
        );
    }
    require(is_resultant(&number(value)?, [&sides[0], &sides[1]], ring)?, "the answer is not the resultant")
}

/// For f of degree n > 0 with lead c, and f' of degree k, c^(n - 1 - k) res(f, f') = (-1)^(n(n - 1)/2) c disc(f).
/// If f' is zero, then f is a constant or a pth power, and both sides are 0.
fn discriminant(
    input: &Discriminant,
    Only { value }: &Only<Polynomial>,
    proof: &PrimeModulus,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(&input.modulus, &proof.prime, budget)?;
    ring.require_reduced([value])?;
    let whole = ring.reduce(input.polynomial.clone())?;
    if in_several_variables(&[&whole, &Polynomial::variable(&input.variable.0)]) {
        return require(
            elimination::discriminant(&whole, &input.variable.0, ring)? == *value,
            "the answer is not the discriminant",
        );
    }
    let slope = ring.derivative(&whole, &input.variable.0)?;
    let ([(top, lead), ..], [(lower, _), ..]) = (whole.terms(), slope.terms()) else {
        return require(value.is_zero(), "the answer is not the discriminant");
    };
    let signed = Polynomial::constant(if top.degree() % 4 < 2 { lead.clone() } else { -lead.clone() });
    let inverse = ring.reduce(Polynomial::constant(lead.reciprocal().expect("a term is not zero")))?;
    let scale = ring.times(&signed, &ring.power(&inverse, (top.degree() - 1 - lower.degree()) as u32)?)?;
    let claimed = number(&ring.times(value, &scale)?)?;
    require(is_resultant(&claimed, [&whole, &slope], ring)?, "the answer is not the discriminant")
}

fn number(value: &Polynomial) -> Checked<Rational> {
    value.as_constant().ok_or_else(|| Refusal::wrong("the answer is not a number"))
}

/// For reduced polynomials in one variable between them.
///
/// Over Q, with the denominators cleared, the resultant is an integer determinant, and Hadamard's inequality bounds
/// it. Modulo a prime that spares both leads it is the resultant of the residues. Integers that agree modulo primes
/// whose product is above their difference are equal.
pub(crate) fn is_resultant(value: &Rational, sides: [&Polynomial; 2], ring: Ring) -> Checked<bool> {
    let budget = ring.budget;
    let [(left, left_scale), (right, right_scale)] = [cleared(sides[0], 1, budget)?, cleared(sides[1], 1, budget)?];
    let (Some(m), Some(n)) = (left.len().checked_sub(1), right.len().checked_sub(1)) else {
        return Ok(value.is_zero());
    };
    let scale = Rational::from(left_scale)
        .power(n as u32, budget)?
        .times(&Rational::from(right_scale).power(m as u32, budget)?, budget)?;
    let Some(value) = value.times(&scale, budget)?.into_integer() else { return Ok(false) };
    if let Some(modulus) = ring.modulus {
        return in_field!(modulus, |residues| agrees(Dense { residues, budget }, &value, &left, &right));
    }
    let square_bits = |side: &[Integer]| dot(side, side, budget).map(|square| square.bits());
    let bound = (square_bits(&left)? * n as u64 + square_bits(&right)? * m as u64).div_ceil(2);
    budget.number(bound)?;
    let (mut primes, mut covered) = (Prime::large(), 0);
    while covered <= bound.max(value.bits()) {
        budget.work(10_000 + (value.bits() + left[m].bits() + right[n].bits()) as usize / 8)?;
        let residues = &primes.next().expect("more than a budget can use");
        if [&left[m], &right[n]].iter().all(|lead| residues.residue(lead) != 0) {
            if !agrees(Dense { residues, budget }, &value, &left, &right)? {
                return Ok(false);
            }
            covered += u64::from(residues.get().ilog2());
        }
    }
    Ok(true)
}

fn agrees<F: Residues>(dense: Dense<F>, value: &Integer, left: &[Integer], right: &[Integer]) -> Checked<bool> {
    Ok(dense.resultant(dense.read(left)?, dense.read(right)?)? == dense.residues.residue(value))
}
