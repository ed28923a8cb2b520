//! Evidence that two polynomials are coprime: for each variable, values of the others at which they stay so.

use std::collections::BTreeMap;

use dashu_int::IBig;
use jacobian_values::{Error, Integer, Polynomial, Stop};

use super::gcd;
use crate::integer::big::from_big;
use crate::modular::Field;
use crate::modular::polynomial::{self as dense, Coefficients, Large, Word};
use crate::polynomial::division::known_quotient;
use crate::polynomial::packing::Packing;
use crate::polynomial::ring::Ring;
use crate::polynomial::sparse::Sparse;

pub struct Separation {
    /// Over Q, the prime that the images are taken modulo.
    pub prime: Option<Integer>,
    /// A variable is missing if a small field has no such point for it.
    pub points: BTreeMap<String, BTreeMap<String, Integer>>,
}

/// The quotients by the gcd, and what shows them coprime.
type Evidence = ([Polynomial; 2], Separation);

/// Monic, or zero.
pub fn gcd_with_evidence(
    left: &Polynomial,
    right: &Polynomial,
    certify: bool,
    ring: &Ring,
) -> Result<(Polynomial, Option<Evidence>), Error> {
    let (left, right) = (ring.read(left)?, ring.read(right)?);
    let gcd = ring.monic(gcd(&left, &right, ring)?)?;
    let evidence = || {
        let cofactor =
            |side: &Sparse| if gcd.is_zero() { Ok(Sparse::default()) } else { known_quotient(side, &gcd, ring) };
        let (left, right) = (cofactor(&left)?, cofactor(&right)?);
        let separation = separate([&left, &right], ring)?;
        Ok::<_, Stop>(([ring.write(left)?, ring.write(right)?], separation))
    };
    let evidence = certify.then(evidence).transpose()?;
    Ok((ring.write(gcd)?, evidence))
}

/// For coprime polynomials.
pub fn separate(sides: [&Sparse; 2], ring: &Ring) -> Result<Separation, Stop> {
    if let Some(modulus) = &ring.modulus {
        return Ok(Separation { prime: None, points: points(sides, &Large(modulus.clone()), ring)?.0 });
    }
    for field in Field::descending().filter(|field| sides.iter().all(|side| field.reduce(&side.denominator) != 0)) {
        if let (points, true) = points(sides, &Word::new(field.0), ring)? {
            return Ok(Separation { prime: Some(field.0.into()), points });
        }
    }
    unreachable!("only finitely many primes are unlucky")
}

type Points = BTreeMap<String, BTreeMap<String, Integer>>;

/// With whether every shared variable has one.
fn points<F: Coefficients>(sides: [&Sparse; 2], field: &F, ring: &Ring) -> Result<(Points, bool), Stop> {
    let (names, corners) = (ring.variables(), sides.map(|side| Packing::corner(&side.terms)));
    let (mut random, mut points, mut complete) = (fastrand::Rng::with_seed(1), Points::new(), true);
    'variables: for &(variable, _) in
        corners[0].powers().iter().filter(|(variable, _)| corners[1].exponent(*variable) > 0)
    {
        for _ in 0..30 {
            let point: Vec<_> = names.iter().map(|_| field.reduce(&IBig::from(random.u32(..1 << 20)))).collect();
            let image = |side: usize| {
                let length = u64::from(corners[side].exponent(variable)) + 1;
                ring.budget.allocate(length, 4 * size_of::<F::Residue>() as u64)?;
                let mut negated = vec![F::Residue::default(); length as usize];
                for (monomial, coefficient) in &sides[side].terms {
                    ring.budget.work(50 * field.cost() * (1 + monomial.powers().len()))?;
                    let others = monomial.powers().iter().filter(|(other, _)| *other != variable);
                    let value = others.fold(field.reduce(coefficient), |product, &(other, exponent)| {
                        field.times(&product, &field.power(&point[other as usize], exponent as usize))
                    });
                    let sum = &mut negated[monomial.exponent(variable) as usize];
                    *sum = field.minus(sum, &value);
                }
                Ok::<_, Stop>((negated.last() != Some(&Default::default()), dense::trimmed(negated)))
            };
            let ((left_kept, left), (right_kept, right)) = (image(0)?, image(1)?);
            if (left_kept || right_kept) && dense::gcd(field, left, right, ring.budget)?.len() == 1 {
                let others = (0..).zip(names.iter().zip(&point)).filter(|(other, _)| *other != variable);
                let point = others.map(|(_, (name, value))| ((*name).clone(), from_big(&field.lift(value))));
                points.insert(names[variable as usize].clone(), point.collect());
                continue 'variables;
            }
        }
        complete = false;
    }
    Ok((points, complete))
}
