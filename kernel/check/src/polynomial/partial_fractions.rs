//! Partial fractions in one variable.

use jacobian_values::{Budget, Error, Json, Kind, Modulus, Polynomial, Reader, Stop, Value, fields};

use super::about;
use super::ring::Ring;
use super::types::only_variable;
use crate::univariate::{Factored, Factors, Irreducibles, Power, factorization};
use crate::{Checked, Checker, Method, Relation, Truth, require};

/// `numerator/factor^power`, written as a triple.
pub struct Fraction {
    pub numerator: Polynomial,
    pub factor: Polynomial,
    pub power: u32,
}

impl Value for Fraction {
    const KIND: Kind = Vec::<Polynomial>::KIND;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let Some([numerator, factor, power]) = json.as_array().map(Vec::as_slice) else {
            return Err(Error::invalid(
                "expected a numerator, a factor and its power",
                "For example: [3, \"x + 1\", 2]",
            ));
        };
        Ok(Fraction {
            numerator: Value::read(numerator, reader)?,
            factor: Value::read(factor, reader)?,
            power: Value::read(power, reader)?,
        })
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        Ok(vec![self.numerator.write(budget)?, self.factor.write(budget)?, self.power.to_string().into()].into())
    }

    fn schema() -> Json {
        Vec::<Polynomial>::schema()
    }
}

fields! {
    pub struct Ratio {
        /// The numerator.
        left: Polynomial,
        /// The denominator.
        right: Polynomial,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    } => settle;

    pub struct PartialFractions {
        /// Each [a, q, k] stands for a/q^k.
        value: Vec<Fraction>,
        /// The polynomial part.
        quotient: Polynomial,
    }

    pub struct Denominator { factors: Factors, irreducible: Irreducibles }
}

fn settle(Ratio { left, right, .. }: &mut Ratio) -> Result<(), Error> {
    only_variable(&[left, right], "This takes one variable.").map(drop)
}

pub static PARTIAL_FRACTIONS: Relation<Ratio, PartialFractions, Denominator> = Relation {
    statement: about(
        "polynomial.partial_fractions",
        "In partial fractions, ({left})/({right}) is {quotient} plus a/q^k for each [a, q, k] in {value}{, modulo ?modulus}.",
        Truth::Confirms(Method::Certificate),
    ),
    checker: Checker::Plain(partial_fractions),
};

/// With irreducible factors and numerators of lower degree than theirs, the decomposition is the only one.
fn partial_fractions(
    Ratio { left, right, modulus }: &Ratio,
    PartialFractions { value, quotient }: &PartialFractions,
    Denominator { factors, irreducible }: &Denominator,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, &irreducible.prime, budget)?;
    ring.require_reduced(value.iter().map(|fraction| &fraction.numerator).chain([quotient]))?;
    require(!factors.unit.is_zero(), "the denominator is zero")?;
    let parts: Vec<_> = value.iter().map(|fraction| &fraction.numerator).chain([quotient, left, right]).collect();
    only_variable(&parts, "")?;
    let degree = |polynomial: &Polynomial| polynomial.terms().first().map(|(lead, _)| lead.degree());

    // The sum so far is above/below.
    let (mut above, mut below, mut fractions) = (quotient.clone(), Polynomial::constant(1), value.iter().peekable());
    for Power { factor, multiplicity } in &factors.value {
        let (mut own, mut reached) = (Polynomial::default(), 0);
        while let Some(Fraction { numerator, power, .. }) = fractions.next_if(|fraction| fraction.factor == *factor) {
            require(reached < *power && power <= multiplicity, "the powers do not rise to at most the multiplicity")?;
            require(!numerator.is_zero() && degree(numerator) < degree(factor), "a numerator is zero or too long")?;
            own = ring.sum(vec![ring.times(&own, &ring.power(factor, power - reached)?)?, numerator.clone()])?;
            reached = *power;
        }
        let (own, whole) =
            (ring.times(&own, &ring.power(factor, multiplicity - reached)?)?, ring.power(factor, *multiplicity)?);
        (above, below) = (ring.combination([(&above, &whole), (&own, &below)])?, ring.times(&below, &whole)?);
    }
    require(fractions.next().is_none(), "a fraction's factor is not the denominator's, or is out of order")?;
    let scaled = ring.times(&above, &Polynomial::constant(factors.unit.clone()))?;
    require(scaled == ring.reduce(left.clone())?, "the fractions add up to something else")?;
    // This makes `below` times the unit the denominator. It is last because it may leave an obligation open.
    factorization(&Factored { polynomial: right.clone(), modulus: modulus.clone() }, factors, irreducible, budget)
}
