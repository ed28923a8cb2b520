//! Gröbner bases, and membership of ideals.

use jacobian_values::{Budget, Error, Modulus, Order, Polynomial, Rational, Variables, fields};

use super::about;
use super::reduction::{Ordered, Terms};
use super::ring::Ring;
use super::types::settle_variables;
use crate::prime::PrimeCertificate;
use crate::{Checked, Checker, Method, Only, Refusal, Relation, Truth, require};

fields! {
    pub struct Ideal {
        generators: Vec<Polynomial>,
        /// By default grevlex.
        order: Order,
        /// Their rank, the highest first. By default alphabetical.
        variables: Variables,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    } => settle_ideal;

    pub struct Candidate {
        generators: Vec<Polynomial>,
        polynomial: Polynomial,
        /// By default those that occur.
        variables: Variables,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    } => settle_candidate;

    pub struct Membership {
        value: bool,
        /// One multiplier for each generator, so that the products add up to the polynomial. Left out if long.
        cofactors: Option<Vec<Polynomial>>,
    }

    /// The generators are the first lines, numbered from 0, and each step adds one. `results` are line numbers.
    pub struct Derivation { steps: Vec<Step>, results: Vec<u32> }

    /// `scale` times the sum of these earlier lines, each times its multiplier.
    pub struct Step { lines: Vec<u32>, multipliers: Vec<Polynomial>, scale: Rational }

    pub struct BasisCertificate { derivation: Derivation, prime: PrimeCertificate }

    /// A derivation of a member that has no cofactors, or a grevlex basis that shows a polynomial to be none.
    pub struct MembershipCertificate { derivation: Option<Derivation>, basis: Option<Vec<Polynomial>>, prime: PrimeCertificate }
}

fn settle_ideal(Ideal { generators, variables, .. }: &mut Ideal) -> Result<(), Error> {
    settle_variables(generators.iter().flat_map(Polynomial::variables), variables)
}

fn settle_candidate(Candidate { generators, polynomial, variables, .. }: &mut Candidate) -> Result<(), Error> {
    settle_variables(generators.iter().chain([&*polynomial]).flat_map(Polynomial::variables), variables)
}

pub static GROEBNER_BASIS: Relation<Ideal, Only<Vec<Polynomial>>, BasisCertificate> = Relation {
    statement: about(
        "polynomial.groebner_basis",
        "The reduced Gröbner basis of ({generators,}) in {order} order on ({variables,}) is {value}{, modulo ?modulus}.",
        Truth::Confirms(Method::Certificate),
    ),
    checker: Checker::Plain(groebner_basis),
};

pub static IDEAL_MEMBER: Relation<Candidate, Membership, MembershipCertificate> = Relation {
    statement: about(
        "polynomial.ideal_member",
        "{polynomial} lies in the ideal ({generators,}){, modulo ?modulus}.",
        Truth::Decides { if_true: Method::Certificate, if_false: Method::Certificate },
    ),
    checker: Checker::Plain(ideal_member),
};

/// The answer is a Gröbner basis of an ideal that holds the generators, and is derived from them, so the ideals are
/// equal. Monic and reduced, it is the only one.
fn groebner_basis(
    Ideal { generators, order, variables, modulus }: &Ideal,
    Only { value }: &Only<Vec<Polynomial>>,
    BasisCertificate { derivation, prime }: &BasisCertificate,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, prime, budget)?;
    let generators = ring.reduce_all(generators)?;
    require(derive(generators.clone(), derivation, ring)? == *value, "the answer is not derived from the generators")?;
    let basis = basis_above(value, &generators, Ordered { order: *order, variables, ring })?;
    require(basis.is_sorted_by(|left, right| left[0].0 > right[0].0), "the leads do not fall")?;
    // A lead can divide only terms at least as high, which are the others of its own element or in earlier ones.
    for (index, element) in basis.iter().enumerate() {
        budget.work((element.len() * (1 + variables.len())).saturating_mul(basis.len()))?;
        let divisible = |(term, _): &_| basis[index + 1..].iter().any(|later| later[0].0.divides(term));
        require(!element.iter().any(divisible), "the basis is not reduced")?;
    }
    Ok(())
}

/// A polynomial outside an ideal that holds the generators is outside theirs.
fn ideal_member(
    Candidate { generators, polynomial, variables, modulus }: &Candidate,
    Membership { value, cofactors }: &Membership,
    MembershipCertificate { derivation, basis, prime }: &MembershipCertificate,
    budget: &Budget,
) -> Checked {
    let ring = Ring::new(modulus, prime, budget)?;
    let (generators, polynomial) = (ring.reduce_all(generators)?, ring.reduce(polynomial.clone())?);
    match (value, cofactors, derivation, basis) {
        (true, Some(cofactors), None, None) => {
            require(cofactors.len() == generators.len(), "there is not one cofactor for each generator")?;
            ring.require_reduced(cofactors)?;
            require(
                ring.combination(cofactors.iter().zip(&generators))? == polynomial,
                "the cofactors give another polynomial",
            )
        }
        (true, None, Some(derivation), None) => {
            require(derive(generators, derivation, ring)? == [polynomial], "another polynomial is derived")
        }
        (false, None, None, Some(basis)) => {
            let ordered = Ordered { order: Order::Grevlex, variables, ring };
            let basis = basis_above(basis, &generators, ordered)?;
            require(!ordered.reduces_to_zero(ordered.terms(&polynomial)?, &basis)?, "the polynomial reduces to zero")
        }
        _ => require(false, "the evidence does not fit the verdict"),
    }
}

/// Establishes that `basis` is a Gröbner basis whose ideal holds the generators.
fn basis_above(basis: &[Polynomial], generators: &[Polynomial], ordered: Ordered) -> Checked<Vec<Terms>> {
    ordered.ring.require_reduced(basis)?;
    let basis = ordered.monic_terms(basis)?;
    for generator in generators {
        require(ordered.reduces_to_zero(ordered.terms(generator)?, &basis)?, "a generator does not reduce to zero")?;
    }
    ordered.require_groebner(&basis)?;
    Ok(basis)
}

/// The results, each of which lies in the ideal of the first `lines`.
fn derive(
    mut lines: Vec<Polynomial>,
    Derivation { steps, results }: &Derivation,
    ring: Ring,
) -> Checked<Vec<Polynomial>> {
    fn line<'a>(lines: &'a [Polynomial], number: &u32) -> Checked<&'a Polynomial> {
        lines.get(*number as usize).ok_or_else(|| Refusal::wrong("a line is used before it is derived"))
    }
    for step in steps {
        require(step.lines.len() == step.multipliers.len(), "a step has not one multiplier for each line")?;
        let used = step.lines.iter().map(|number| line(&lines, number)).collect::<Checked<Vec<_>>>()?;
        let sum = ring.combination(used.into_iter().zip(&step.multipliers))?;
        lines.push(ring.times(&sum, &Polynomial::constant(ring.number(&step.scale)?))?);
    }
    let copy = |number| {
        let result = line(&lines, number)?;
        ring.budget.work(100 * result.terms().len())?;
        Ok(result.clone())
    };
    results.iter().map(copy).collect()
}
