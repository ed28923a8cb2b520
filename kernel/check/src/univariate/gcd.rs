//! The greatest common divisor of two polynomials.

use jacobian_values::{Budget, Integer, Modulus, Polynomial, Rational, fields};
use num_integer::Integer as _;

use super::dense::{Dense, cleared};
use crate::modulo::{Residues, in_field, word_prime};
use crate::polynomial::elimination::require_coprime;
use crate::polynomial::ring::Ring;
use crate::polynomial::{Separation, about, in_several_variables};
use crate::prime::PrimeCertificate;
use crate::{Checked, Checker, Method, Only, Refusal, Relation, Truth, require};

fields! {
    pub struct Pair {
        left: Polynomial,
        right: Polynomial,
        /// A prime, to work modulo.
        modulus: Option<Modulus>,
    }

    /// The quotients by the gcd. Over Q they stay coprime modulo the prime `coprime_modulo`. In several
    /// variables `separation` shows them coprime.
    pub struct Cofactors { left: Polynomial, right: Polynomial, coprime_modulo: Option<Integer>, separation: Option<Separation>, prime: PrimeCertificate }
}

pub static GCD: Relation<Pair, Only<Polynomial>, Cofactors> = Relation {
    statement: about(
        "polynomial.gcd",
        "gcd({left}, {right}) = {value}{ modulo ?modulus}.",
        Truth::Confirms(Method::Certificate),
    ),
    checker: Checker::Plain(gcd),
};

/// A monic common divisor is the greatest when the quotients are coprime. gcd(0, 0) is 0.
fn gcd(pair: &Pair, Only { value }: &Only<Polynomial>, cofactors: &Cofactors, budget: &Budget) -> Checked {
    let ring = Ring::new(&pair.modulus, &cofactors.prime, budget)?;
    let [left, right] = [ring.reduce(pair.left.clone())?, ring.reduce(pair.right.clone())?];
    if left.is_zero() && right.is_zero() {
        return require(value.is_zero(), "the gcd of 0 and 0 is 0");
    }
    ring.require_reduced([value, &cofactors.left, &cofactors.right])?;
    require(value.leading_coefficient().is_some_and(Rational::is_one), "the answer is not monic")?;
    for (whole, cofactor) in [(left, &cofactors.left), (right, &cofactors.right)] {
        require(ring.times(value, cofactor)? == whole, "the answer is not a common divisor")?;
    }
    if let Some(separation) = &cofactors.separation {
        return require_coprime(&cofactors.left, &cofactors.right, separation, ring);
    }
    require(!in_several_variables(&[&cofactors.left, &cofactors.right]), "several variables need a separation")?;
    let coprime = are_coprime([&cofactors.left, &cofactors.right], &cofactors.coprime_modulo, ring)?;
    require(coprime, "the cofactors are not shown to be coprime")
}

/// For reduced polynomials in one variable between them. Over Q it takes a prime, and `false` means not shown.
///
/// Clear the denominators. By Gauss's lemma a common factor can be taken in Z[x] and divides both there, so its lead
/// divides theirs. Modulo a prime that spares one of those leads it keeps its degree, and is a common factor still.
/// A Bézout identity shows that polynomials which are coprime in x stay so in x^stride.
pub(crate) fn are_coprime(sides: [&Polynomial; 2], prime: &Option<Integer>, ring: Ring) -> Checked<bool> {
    fn modulo<F: Residues>(dense: Dense<F>, [left, right]: [Vec<Integer>; 2]) -> Checked<bool> {
        let images = [dense.read(&left)?, dense.read(&right)?];
        let kept =
            [left, right].iter().zip(&images).any(|(side, image)| !image.is_empty() && image.len() == side.len());
        let [left, right] = images;
        Ok(kept && dense.are_coprime(left, right)?)
    }
    let budget = ring.budget;
    let exponents = sides.iter().flat_map(|side| side.terms()).map(|(monomial, _)| monomial.degree());
    let stride = exponents.fold(0, |stride, exponent| exponent.gcd(&stride)).max(1);
    let lists = [cleared(sides[0], stride, budget)?.0, cleared(sides[1], stride, budget)?.0];
    let prime = ring.modulus.or(prime.as_ref().filter(|prime| word_prime(prime).is_some()));
    let prime = prime.ok_or_else(|| Refusal::wrong("`coprime_modulo` is not a prime below 2^63"))?;
    in_field!(prime, |residues| modulo(Dense { residues, budget }, lists))
}
