//! Values at points: substitution, interpolation and solutions of equations.

use std::collections::BTreeMap;

use jacobian_values::{Budget, Error, Modulus, Monomial, Names, Polynomial, Rational, Variables, fields, map_of};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ring::{PrimeModulus, Ring};
use super::types::{Equation, Images, Point, Variable, settle_variables};
use super::{RECOMPUTED, about};
use crate::{Checked, Checker, Method, Only, Relation, Truth, require};

fields! {
    pub struct AtPoint {
        polynomial: Polynomial,
        /// One number for each variable: [1, "1/2"] or {"x": 1, "y": "1/2"}.
        point: Point,
        /// The order of the coordinates. By default alphabetical.
        variables: Variables,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    } => settle_point;

    pub struct Substitution {
        polynomial: Polynomial,
        /// What replaces each variable, all at once: {"x": "y + 1"}.
        substitutions: Images,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    }

    pub struct Samples {
        /// Pairs [x, y].
        points: Vec<Vec<Rational>>,
        /// The answer's variable. By default x.
        variable: Variable,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    } => settle_samples;

    pub struct System {
        /// Such as "x^2 + y^2 = 1". A polynomial alone is set to zero.
        equations: Vec<Equation>,
        /// The order of the coordinates. By default alphabetical.
        variables: Variables,
        /// A prime, to solve modulo it.
        modulus: Option<Modulus>,
    } => settle_system;
}

fn settle_point(AtPoint { polynomial, point, variables, .. }: &mut AtPoint) -> Result<(), Error> {
    settle_variables(polynomial.variables().chain(&point.names), variables)?;
    if variables.is_empty() && point.coordinates.len() == 1 {
        *variables = Names::from(["x".to_owned()]).into();
    }
    *point = Point { coordinates: point.listed(variables).map_err(|error| error.at("point"))?, names: Vec::new() };
    Ok(())
}

fn settle_samples(Samples { points, variable, .. }: &mut Samples) -> Result<(), Error> {
    if let Some(index) = points.iter().position(|point| point.len() != 2) {
        return Err(Error::invalid("a point is a pair [x, y]", "For example: [[0, 1], [1, 3]]").at(index).at("points"));
    }
    variable.settle(&[])
}

fn settle_system(System { equations, variables, .. }: &mut System) -> Result<(), Error> {
    settle_variables(equations.iter().flat_map(|equation| equation.0.variables()), variables)
}

pub static VALUE: Relation<AtPoint, Only<Rational>, PrimeModulus> = Relation {
    statement: about(
        "polynomial.value",
        "At ({variables,}) = ({point,}), {polynomial} is {value}{, modulo ?modulus}.",
        RECOMPUTED,
    ),
    checker: Checker::Plain(
        |AtPoint { polynomial, point, variables, modulus }, Only { value }, certificate, budget| {
            let ring = Ring::new(modulus, &certificate.prime, budget)?;
            let images = assignment(variables, &point.coordinates);
            require(
                substitute(polynomial, &images, ring)?.as_constant().as_ref() == Some(value),
                "the answer is not the value",
            )
        },
    ),
};

pub static SUBSTITUTION: Relation<Substitution, Only<Polynomial>, PrimeModulus> = Relation {
    statement: about(
        "polynomial.substitution",
        "Substituting {substitutions} in {polynomial} gives {value}{, modulo ?modulus}.",
        RECOMPUTED,
    ),
    checker: Checker::Plain(
        |Substitution { polynomial, substitutions, modulus }, Only { value }, certificate, budget| {
            let ring = Ring::new(modulus, &certificate.prime, budget)?;
            require(substitute(polynomial, &substitutions.0, ring)? == *value, "the answer is not the substitution")
        },
    ),
};

pub static INTERPOLATION: Relation<Samples, Only<Polynomial>, PrimeModulus> = Relation {
    statement: about(
        "polynomial.interpolation",
        "The polynomial of least degree through {points,} is {value}{, modulo ?modulus}.",
        Truth::Confirms(Method::Witness),
    ),
    checker: Checker::Plain(interpolation),
};

pub static SOLUTION: Relation<System, Only<Vec<Rational>>, PrimeModulus> = Relation {
    statement: about(
        "polynomial.solution",
        "({variables,}) = ({value,}) is a common zero of {equations,}{, modulo ?modulus}.",
        Truth::Confirms(Method::Witness),
    ),
    checker: Checker::Plain(solution),
};

fn assignment(variables: &Variables, point: &[Rational]) -> BTreeMap<String, Polynomial> {
    map_of(variables.iter().cloned().zip(point.iter().cloned().map(Polynomial::constant)))
}

/// Variables without an image stay.
pub(super) fn substitute(
    polynomial: &Polynomial,
    images: &BTreeMap<String, Polynomial>,
    ring: Ring,
) -> Checked<Polynomial> {
    let mut powers = FxHashMap::<(u32, u32), Polynomial>::default();
    let mut terms = Vec::new();
    // Rising order meets each power soon after the one below it.
    for (monomial, coefficient) in polynomial.terms().iter().rev() {
        let image = |variable: u32| images.get(&polynomial.names()[variable as usize]);
        let kept = Monomial::new(monomial.powers().iter().copied().filter(|(variable, _)| image(*variable).is_none()));
        let mut term = Polynomial::term(polynomial.names().clone(), kept, ring.number(coefficient)?);
        for &(variable, exponent) in monomial.powers() {
            let Some(image) = image(variable) else { continue };
            if !powers.contains_key(&(variable, exponent)) {
                let image = ring.reduce(image.clone())?;
                let power = match powers.get(&(variable, exponent - 1)) {
                    Some(below) => ring.times(below, &image)?,
                    None => ring.power(&image, exponent)?,
                };
                powers.insert((variable, exponent), power);
            }
            term = ring.times(&term, &powers[&(variable, exponent)])?;
        }
        terms.push(term);
    }
    ring.sum(terms)
}

/// Two polynomials of degree below n that agree at n places are equal, so no other has a degree as low.
fn interpolation(
    Samples { points, variable, modulus }: &Samples,
    Only { value }: &Only<Polynomial>,
    certificate: &PrimeModulus,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, &certificate.prime, budget)?;
    ring.require_reduced([value])?;
    require(value.variables().all(|name| *name == variable.0), "the answer has another variable")?;
    let places = points.iter().map(|point| ring.number(&point[0])).collect::<Checked<Vec<_>>>()?;
    let distinct = places.iter().collect::<FxHashSet<_>>().len() as u64;
    require(value.terms().iter().all(|(monomial, _)| monomial.degree() < distinct), "the degree is not the least")?;
    let (coefficients, denominator) = super::lemmas::dense(value, budget)?;
    for (place, point) in places.iter().zip(points) {
        let (above, below) = super::lemmas::horner(&coefficients, place, ring)?;
        let wanted = ring.number(&point[1])?;
        budget.number(
            above.bits() + below.bits() + denominator.bits() + wanted.numerator().bits() + wanted.denominator().bits(),
        )?;
        require(
            above * wanted.denominator() == below * &denominator * wanted.numerator(),
            "the answer misses a point",
        )?;
    }
    Ok(())
}

fn solution(
    System { equations, variables, modulus }: &System,
    Only { value }: &Only<Vec<Rational>>,
    certificate: &PrimeModulus,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, &certificate.prime, budget)?;
    require(value.len() == variables.len(), "the point has the wrong number of coordinates")?;
    let images = assignment(variables, value);
    ring.require_reduced(images.values())?;
    for (number, equation) in (1..).zip(equations) {
        require(substitute(&equation.0, &images, ring)?.is_zero(), &format!("equation {number} fails at the point"))?;
    }
    Ok(())
}
