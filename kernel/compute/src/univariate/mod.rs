//! Algorithms on polynomials in one variable, over Q and modulo a prime.

mod dense;
mod digits;
mod factor;
pub(crate) mod finite;
mod gcd;
pub(crate) mod kronecker;
pub(crate) mod quotient;
mod resultant;

use dashu_int::IBig;
pub use factor::cyclotomic::polynomial as cyclotomic;
pub use factor::{Irreducibility, Lifted};
use jacobian_values::{Arrange, Budget, Error, Integer, Modulus, Polynomial, Rational, Stop};

use crate::integer::big::{self, to_rational};
use dense::{Layout, Scaled};
use finite::Finite;

/// A constant times powers of polynomials, each primitive with a positive lead, or monic modulo a prime.
pub struct Factored {
    pub unit: Rational,
    pub factors: Vec<(Polynomial, u32)>,
}

/// Over Q: monic, or zero.
pub fn gcd(left: &Polynomial, right: &Polynomial, budget: &Budget) -> Result<Polynomial, Stop> {
    let layout = Layout::deflating(&[left, right]);
    let (common, _) =
        gcd::with_quotients(layout.read(left, budget)?.primitive, layout.read(right, budget)?.primitive, budget)?;
    layout.write(&Scaled::monic(common), budget)
}

/// Monic, or zero.
pub fn gcd_modulo(sides: [&Polynomial; 2], modulus: &Modulus, budget: &Budget) -> Result<Polynomial, Error> {
    let (layout, field) = (Layout::deflating(&sides), Finite::new(modulus));
    let [left, right] = sides.map(|side| field.residues(layout.read(side, budget)?, budget));
    Ok(layout.write(&Scaled::whole(field.gcd(&left?, &right?, budget)?), budget)?)
}

/// The gcd, and the quotients by it.
pub fn gcd_with_cofactors(
    sides: [&Polynomial; 2],
    modulus: Option<&Modulus>,
    budget: &Budget,
) -> Result<(Polynomial, [Polynomial; 2]), Error> {
    let layout = Layout::deflating(&sides);
    let [left, right] = [layout.read(sides[0], budget)?, layout.read(sides[1], budget)?];
    let (common, [left, right]) = if let Some(field) = modulus.map(Finite::new) {
        let [left, right] = [field.residues(left, budget)?, field.residues(right, budget)?];
        let common = field.gcd(&left, &right, budget)?;
        let quotients = [field.quotient(&left, &common, budget)?, field.quotient(&right, &common, budget)?];
        (common, quotients.map(Scaled::whole))
    } else {
        let (common, [first, second]) = gcd::with_quotients(left.primitive, right.primitive, budget)?;
        let lead = common.last().cloned().unwrap_or_default();
        let left = Scaled { primitive: first, numerator: left.numerator * &lead, ..left };
        (common, [left, Scaled { primitive: second, numerator: right.numerator * lead, ..right }])
    };
    Ok((layout.write(&Scaled::monic(common), budget)?, [layout.write(&left, budget)?, layout.write(&right, budget)?]))
}

/// For two polynomials that are coprime over Q, a prime that keeps them so and keeps their degrees, once their
/// denominators are cleared.
pub fn coprime_modulo(sides: [&Polynomial; 2], budget: &Budget) -> Result<Integer, Stop> {
    let layout = Layout::deflating(&sides);
    Ok(gcd::coprime_modulo([&layout.read(sides[0], budget)?, &layout.read(sides[1], budget)?], budget)?.into())
}

/// For coprime square-free factors over Q, a prime that keeps their product square-free and keeps its degree.
pub fn square_free_modulo(factors: &[(Polynomial, u32)], budget: &Budget) -> Result<Integer, Stop> {
    let mut radical = vec![IBig::ONE];
    for (factor, _) in factors {
        radical = kronecker::product(&radical, &Layout::of(&[factor]).read(factor, budget)?.primitive, budget)?;
    }
    let derivative = Scaled::whole(dense::derivative(&radical));
    Ok(gcd::coprime_modulo([&Scaled::whole(radical), &derivative], budget)?.into())
}

/// The determinant of Sylvester's matrix, or 0 if either is zero.
pub fn resultant(sides: [&Polynomial; 2], modulus: Option<&Modulus>, budget: &Budget) -> Result<Rational, Error> {
    let layout = Layout::of(&sides);
    let [left, right] = [layout.read(sides[0], budget)?, layout.read(sides[1], budget)?];
    if let Some(field) = modulus.map(Finite::new) {
        let value = field.resultant(&field.residues(left, budget)?, &field.residues(right, budget)?, budget)?;
        return Ok(big::from_big(&value).into());
    }
    let (Some(m), Some(n)) = (left.degree(), right.degree()) else { return Ok(Rational::default()) };
    let scale = left.unit(budget)?.power(n, budget)?.times(&right.unit(budget)?.power(m, budget)?, budget)?;
    let value = resultant::resultant(&left.primitive, &right.primitive, budget)?;
    Ok(scale.times(&big::from_big(&value).into(), budget)?)
}

/// 0 for a constant.
pub fn discriminant(polynomial: &Polynomial, modulus: Option<&Modulus>, budget: &Budget) -> Result<Rational, Error> {
    let whole = Layout::of(&[polynomial]).read(polynomial, budget)?;
    if let Some(field) = modulus.map(Finite::new) {
        return Ok(big::from_big(&field.discriminant(&field.residues(whole, budget)?, budget)?).into());
    }
    let Some(degree @ 1..) = whole.degree() else { return Ok(Rational::default()) };
    let value = resultant::resultant(&whole.primitive, &dense::derivative(&whole.primitive), budget)?
        / &whole.primitive[degree as usize];
    let value = to_rational(&if degree % 4 < 2 { value } else { -value }, &IBig::ONE, budget)?;
    Ok(whole.unit(budget)?.power(degree - 1, budget)?.power(2, budget)?.times(&value, budget)?)
}

/// One factor for each multiplicity, by rising multiplicity.
pub fn square_free(polynomial: &Polynomial, modulus: Option<&Modulus>, budget: &Budget) -> Result<Factored, Error> {
    split(polynomial, modulus, false, budget)
}

/// Irreducible factors by rising degree, then by their coefficients from the lead down.
pub fn factorization(polynomial: &Polynomial, modulus: Option<&Modulus>, budget: &Budget) -> Result<Factored, Error> {
    split(polynomial, modulus, true, budget)
}

fn split(polynomial: &Polynomial, modulus: Option<&Modulus>, fully: bool, budget: &Budget) -> Result<Factored, Error> {
    let layout = Layout::of(&[polynomial]);
    let whole = layout.read(polynomial, budget)?;
    let (unit, mut factors) = if let Some(field) = modulus.map(Finite::new) {
        let residues = field.residues(whole, budget)?;
        (residues.last().map(big::from_big).unwrap_or_default().into(), field.split(&residues, fully, budget)?)
    } else if fully {
        (whole.unit(budget)?, factor::factor(whole.primitive, budget)?)
    } else {
        (whole.unit(budget)?, gcd::square_free(whole.primitive, budget)?)
    };
    if fully {
        factors.arrange_by(|(left, _), (right, _)| {
            left.len().cmp(&right.len()).then_with(|| left.iter().rev().cmp(right.iter().rev()))
        });
    }
    let written = |(factor, multiplicity)| Ok((layout.write(&Scaled::whole(factor), budget)?, multiplicity));
    Ok(Factored { unit, factors: factors.into_iter().map(written).collect::<Result<_, Stop>>()? })
}

/// Why a factor over Q is irreducible.
pub fn irreducibility(factor: &Polynomial, budget: &Budget) -> Result<Irreducibility, Stop> {
    factor::irreducibility(&Layout::of(&[factor]).read(factor, budget)?.primitive, budget)
}
