//! The least degree of a relation among the partial derivatives of a form in three variables.

use jacobian_values::{Budget, Error, Integer, Matrix, Modulus, Polynomial, Variables, fields, merge_names};
use num_traits::ToPrimitive;

use super::about;
use super::ring::Ring;
use super::types::settle_variables;
use crate::matrix::field::Span;
use crate::modulo::in_field;
use crate::prime::{PrimeCertificate, require_prime};
use crate::{Checked, Checker, Method, Refusal, Relation, Truth, require};

fields! {
    pub struct Form {
        /// Homogeneous in three variables.
        polynomial: Polynomial,
        /// The three variables. By default those that occur, alphabetically.
        variables: Variables,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    } => settle;

    pub struct Syzygy {
        value: Integer,
        /// The multipliers of the three partial derivatives.
        relation: Vec<Polynomial>,
    }

    /// Over Q, there is no lower relation even modulo `independent_modulo`, a prime below 2^64.
    pub struct SyzygyCertificate { independent_modulo: Option<Modulus>, prime: PrimeCertificate }
}

fn settle(Form { polynomial, variables, .. }: &mut Form) -> Result<(), Error> {
    if variables.is_empty() {
        let (mut names, spare): (Vec<_>, _) = (polynomial.variables().collect(), ["x", "y", "z"].map(String::from));
        for name in &spare {
            if names.len() < 3 && !names.contains(&name) {
                names.push(name);
            }
        }
        *variables = merge_names(names).into();
    }
    settle_variables(polynomial.variables(), variables)?;
    let example = "For example: x^3 + y^3 + x*y*z";
    if variables.len() != 3 {
        return Err(Error::invalid(format!("there are {} variables, not three", variables.len()), example));
    }
    if !polynomial.terms().windows(2).all(|pair| pair[0].0.degree() == pair[1].0.degree()) {
        return Err(Error::invalid("the polynomial is not homogeneous", example).at("polynomial"));
    }
    Ok(())
}

pub static SYZYGY_DEGREE: Relation<Form, Syzygy, SyzygyCertificate> = Relation {
    statement: about(
        "polynomial.syzygy_degree",
        "The least degree of a relation among the partial derivatives of {polynomial} in ({variables,}) is {value}{, modulo ?modulus}.",
        Truth::Confirms(Method::Certificate),
    ),
    checker: Checker::Plain(syzygy_degree),
};

/// The partials are forms of one degree, so the homogeneous parts of a relation are relations, and one of a lower
/// degree times a power of a variable would have degree r - 1. There is none if the partials times the monomials of
/// that degree are independent, which over Q follows from their being so modulo a prime.
fn syzygy_degree(
    Form { polynomial, variables, modulus }: &Form,
    Syzygy { value, relation }: &Syzygy,
    SyzygyCertificate { independent_modulo, prime }: &SyzygyCertificate,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, prime, budget)?;
    let form = ring.reduce(polynomial.clone())?;
    let partials = variables.iter().map(|name| ring.derivative(&form, name)).collect::<Checked<Vec<_>>>()?;
    ring.require_reduced(relation)?;
    require(
        relation.len() == 3 && relation.iter().any(|multiplier| !multiplier.is_zero()),
        "the relation is not a nonzero triple",
    )?;
    require(
        relation.iter().flat_map(Polynomial::variables).all(|name| variables.position(name).is_some()),
        "a variable is not listed",
    )?;
    let mut degrees = relation.iter().flat_map(Polynomial::terms).map(|(monomial, _)| Integer::from(monomial.degree()));
    require(degrees.all(|degree| degree == *value), "the relation has another degree")?;
    require(ring.combination(relation.iter().zip(&partials))?.is_zero(), "the relation does not hold")?;

    let Some(lower) = value.to_u64().and_then(|degree| degree.checked_sub(1)) else { return Ok(()) };
    let field =
        modulus.as_ref().or(independent_modulo.as_ref()).ok_or_else(|| Refusal::wrong("no prime is given"))?.get();
    require_prime(field, prime, budget)?;
    let rows = products(&partials, variables, lower, budget)?;
    require(
        in_field!(field, |field| Span::of(&rows, field, budget)?.rank()) == rows.height(),
        "a lower relation is not ruled out",
    )
}

/// A row for each partial, without its denominators, times each monomial of this degree. The exponents of the last
/// two variables determine a monomial of a given degree.
fn products(partials: &[Polynomial], variables: &Variables, degree: u64, budget: &Budget) -> Checked<Matrix<Integer>> {
    let place = |second: u64, third: u64| (second + third).saturating_mul(second + third + 1) / 2 + third;
    let own = partials.iter().flat_map(Polynomial::terms).map(|(monomial, _)| monomial.degree()).max().unwrap_or(0);
    let (count, width) = (place(degree + 1, 0), place(degree + own + 1, 0));
    budget.allocate(count.saturating_mul(width), 3 * size_of::<Integer>() as u64)?;
    let mut rows = Matrix::from_fn(3 * count as usize, width as usize, budget, |_, _| Integer::ZERO)?;
    for (first_row, partial) in (0..).step_by(count as usize).zip(partials) {
        for ((monomial, _), numerator) in partial.terms().iter().zip(partial.cleared(budget)?.0) {
            let mut exponents = [0; 3];
            for &(variable, exponent) in monomial.powers() {
                exponents[variables.position(&partial.names()[variable as usize]).expect("it occurs in the form")] =
                    exponent.into();
            }
            for (second, third) in
                (0..=degree).flat_map(|second| (0..=degree - second).map(move |third| (second, third)))
            {
                budget.work(50 + numerator.bits() as usize / 64)?;
                let column = place(second + exponents[1], third + exponents[2]);
                rows[first_row + place(second, third) as usize][column as usize] = numerator.clone();
            }
        }
    }
    Ok(rows)
}
