//! Gröbner bases and membership of ideals, with a derivation of each polynomial from the generators.

mod buchberger;
mod conversion;
mod derivation;
mod monomials;
mod reduction;
mod scalars;

use buchberger::Basis;
use dashu_int::IBig;
use derivation::{Derivation, Line, Step};
use jacobian_values::{Error, Order, Polynomial, Stop};
use monomials::Monomials;
use reduction::{Reach, Recipe};
use scalars::{Bigs, Scalars, Words};

use super::ring::Ring;
use super::sparse::Sparse;
use crate::integer::lists::seed_of;
use crate::modular::Field;

/// Steps that follow the generators, and the lines that hold the answer.
pub type Steps = (Vec<Step>, Vec<u32>);

/// The reduced basis, by falling lead.
pub fn groebner_basis(
    generators: &[Polynomial],
    order: Order,
    certify: bool,
    ring: &Ring,
) -> Result<(Vec<Polynomial>, Option<Steps>), Error> {
    let mut derivation = Derivation::new(generators.len(), certify);
    let (lines, basis): (Vec<_>, Vec<_>) =
        lines(ring.read_all(generators)?, order, &mut derivation, ring)?.into_iter().unzip();
    Ok((ring.write_all(basis)?, certify.then(|| derivation.steps(&lines, ring)).transpose()?))
}

pub(super) fn lex_basis(generators: Vec<Sparse>, ring: &Ring) -> Result<Vec<Sparse>, Stop> {
    let mut derivation = Derivation::new(generators.len(), false);
    lines(generators, Order::Lex, &mut derivation, ring)?.into_iter().map(|(_, element)| ring.reduce(element)).collect()
}

fn lines(generators: Vec<Sparse>, order: Order, derivation: &mut Derivation, ring: &Ring) -> Result<Vec<Line>, Stop> {
    let generators: Vec<_> = (0..).zip(generators).collect();
    match word_field(ring) {
        Some(field) => reduced_basis(generators, order, || Words::new(field), derivation, ring),
        None => reduced_basis(generators, order, || Bigs { modulus: ring.modulus.clone() }, derivation, ring),
    }
}

pub enum Membership {
    /// With the multiples of the generators that add up to it, if they are short.
    Cofactors(Vec<Polynomial>),
    Derived(Steps),
    /// With a basis in the graded reverse lexicographic order.
    Outside(Vec<Polynomial>),
}

pub fn ideal_member(generators: &[Polynomial], polynomial: &Polynomial, ring: &Ring) -> Result<Membership, Error> {
    let (generators, polynomial): (Vec<_>, _) =
        ((0..).zip(ring.read_all(generators)?).collect(), ring.read(polynomial)?);
    Ok(match word_field(ring) {
        Some(field) => membership(&generators, &polynomial, Words::new(field), ring)?,
        None => membership(&generators, &polynomial, Bigs { modulus: ring.modulus.clone() }, ring)?,
    })
}

fn word_field(ring: &Ring) -> Option<Field> {
    u64::try_from(ring.modulus.as_ref()?).ok().filter(|prime| *prime < 1 << 62).map(Field)
}

fn start<'a, S: Scalars>(
    generators: &[Line],
    order: Order,
    scalars: S,
    derivation: &'a mut Derivation,
    ring: &Ring<'a>,
) -> Result<Basis<'a, S>, Stop> {
    let shadow = ring.modulus.is_none().then(|| {
        let seed = seed_of(generators.iter().flat_map(|(_, generator)| &generator.terms).map(|(_, value)| value));
        Words::new(Field::below(1 << 61 | seed >> 3).next().expect("there is a prime"))
    });
    Basis::new(generators, Monomials::new(ring.dimension(), order, ring.budget)?, scalars, shadow, derivation)
}

/// A lexicographic basis is reached through a graded one, whose degrees and coefficients stay far smaller.
fn reduced_basis<S: Scalars>(
    mut generators: Vec<Line>,
    order: Order,
    scalars: impl Fn() -> S,
    derivation: &mut Derivation,
    ring: &Ring,
) -> Result<Vec<Line>, Stop> {
    if order == Order::Lex && !start(&generators, order, scalars(), derivation, ring)?.has_coprime_leads()? {
        let mut graded = start(&generators, Order::Grevlex, scalars(), derivation, ring)?;
        graded.complete()?;
        if let Some(lines) = conversion::to_lex(&mut graded, ring)? {
            return Ok(lines);
        }
        generators = graded.lines();
    }
    let mut basis = start(&generators, order, scalars(), derivation, ring)?;
    basis.complete()?;
    Ok(basis.lines())
}

/// A member often reduces to zero long before the basis is complete.
fn membership<S: Scalars>(
    generators: &[Line],
    polynomial: &Sparse,
    scalars: S,
    ring: &Ring,
) -> Result<Membership, Stop> {
    let mut derivation = Derivation::new(generators.len(), true);
    let mut basis = start(generators, Order::Grevlex, scalars, &mut derivation, ring)?;
    let row = basis.row(polynomial, 0)?;
    let mut parts = loop {
        let unfinished = basis.advance()?;
        basis.reducer.add(basis.one()?, Monomials::ONE, &row, &mut basis.monomials)?;
        match basis.reducer.finish(Reach::Whole, &mut basis.monomials)? {
            (remainder, recipe) if remainder.monomials.is_empty() => break recipe.parts,
            _ if unfinished => {}
            _ => {
                return Ok(Membership::Outside(ring.write_all(basis.lines().into_iter().map(|(_, element)| element))?));
            }
        }
    };
    // The first part is a multiple of the polynomial itself, and the others cancel it.
    let (_, _, divisor) = parts.remove(0);
    let negative = basis.record(Recipe { parts, divisor });
    let line = derivation.scaled(negative, IBig::NEG_ONE, polynomial.denominator.clone());
    Ok(match derivation.cofactors(line, ring)? {
        Some(cofactors) => Membership::Cofactors(ring.write_all(cofactors)?),
        None => Membership::Derived(derivation.steps(&[line], ring)?),
    })
}
