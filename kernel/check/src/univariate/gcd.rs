//! The greatest common divisor of two polynomials in one variable.

use jacobian_values::{Budget, Error, Integer, Polynomial, Rational, fields, integer, merge_names};
use num_integer::Integer as _;
use num_traits::One;

use crate::{Checked, Checker, Method, Only, Relation, Statement, Truth, require};

fields! {
    pub struct Pair { left: Polynomial, right: Polynomial } => in_one_variable;

    /// The quotients by the gcd, and a Bézout identity between them modulo `modulus`.
    pub struct Cofactors { left: Polynomial, right: Polynomial, s: Polynomial, t: Polynomial, modulus: Integer }
}

fn in_one_variable(Pair { left, right }: &mut Pair) -> Result<(), Error> {
    match merge_names(left.variables().chain(right.variables())).len() {
        0 | 1 => Ok(()),
        count => Err(Error::invalid(format!("the polynomials have {count} variables"), "The gcd takes one variable.")),
    }
}

pub static GCD: Relation<Pair, Only<Polynomial>, Cofactors> = Relation {
    statement: Statement {
        id: "polynomial.gcd",
        version: 1,
        claim: "gcd({left}, {right}) = {value}.",
        scope: "These two polynomials, over Q.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(gcd),
};

/// A monic common divisor is the greatest when the quotients are coprime. gcd(0, 0) is 0.
fn gcd(pair: &Pair, Only { value }: &Only<Polynomial>, cofactors: &Cofactors, budget: &Budget) -> Checked {
    if pair.left.is_zero() && pair.right.is_zero() {
        return require(value.is_zero(), "the gcd of 0 and 0 is 0");
    }
    require(value.leading_coefficient().is_some_and(Rational::is_one), "the answer is not monic")?;
    for (whole, cofactor) in [(&pair.left, &cofactors.left), (&pair.right, &cofactors.right)] {
        require(value.times(cofactor, budget)? == *whole, "the answer is not a common divisor")?;
    }
    coprime(cofactors, budget)
}

/// Let U and V be the cofactors with denominators cleared. By Gauss's lemma a common factor can be taken in Z[x]
/// and divides both there, so its lead divides theirs. Modulo a prime that divides the modulus but not one of those
/// leads it keeps its degree, and so could not divide sU + tV = 1.
fn coprime(Cofactors { left, right, s, t, modulus }: &Cofactors, budget: &Budget) -> Checked {
    require(*modulus > Integer::one(), "the modulus is not above 1")?;
    let mut keeps_degree = false;
    let mut combination = vec![Polynomial::constant(-1)];
    for (cofactor, multiplier) in [(left, s), (right, t)] {
        let integral = multiplier.terms().iter().all(|(_, coefficient)| coefficient.is_integer());
        require(integral, "a Bézout multiplier is not integral")?;
        let (numerators, _) = cofactor.cleared(budget)?;
        if let Some(lead) = numerators.first() {
            keeps_degree |= integer::gcd(lead, modulus, budget)?.is_one();
        }
        let reduced = cofactor.terms().iter().zip(numerators).map(|((monomial, _), numerator)| {
            budget.number(numerator.bits()).map(|()| (monomial.clone(), (numerator % modulus).into()))
        });
        let reduced = Polynomial::new(cofactor.names().clone(), reduced.collect::<Result<_, _>>()?, budget)?;
        combination.push(multiplier.times(&reduced, budget)?);
    }
    require(keeps_degree, "the modulus shares a factor with both leading coefficients")?;
    for (_, coefficient) in Polynomial::sum(combination, budget)?.terms() {
        budget.number(coefficient.numerator().bits())?;
        require(coefficient.numerator().is_multiple_of(modulus), "the cofactors are not shown to be coprime")?;
    }
    Ok(())
}
