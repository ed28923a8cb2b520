//! Division in the lexicographic order.

use std::collections::{BTreeMap, BinaryHeap};

use dashu_int::IBig;
use dashu_int::ops::DivRem;
use jacobian_values::{Budget, Modulus, Monomial, Stop, map_of};
use rustc_hash::FxHashMap;

use super::packing::Packing;
use super::ring::{Ring, inverse, residue};
use super::sparse::{Sparse, Term, quotient};
use crate::integer::big::{self, bits, from_big};
use crate::integer::euclid::gcd;
use crate::integer::lists::content;
use crate::univariate::finite::Finite;
use crate::univariate::quotient::exact_quotient as dense_quotient;

/// The quotient, and a remainder with no term that the lead of the nonzero divisor divides.
pub fn divide(dividend: &Sparse, divisor: &Sparse, ring: &Ring) -> Result<[Sparse; 2], Stop> {
    let budget = ring.budget;
    if let Some(quotient) = quick_quotient(dividend, divisor, ring)? {
        let exact = ring.modulus.is_none();
        let remainder =
            if exact { Sparse::default() } else { ring.minus(dividend.clone(), quotient.times(divisor, budget)?)? };
        return Ok([quotient, remainder]);
    }
    let (unit, divisor) = ring.primitive(divisor.clone())?;
    let ((lead, lead_coefficient), tail) = divisor.terms.split_first().expect("the divisor is not zero");
    // A term of the dividend joins the rest only when it is needed, so that rescaling the rest stays cheap.
    let (mut waiting, mut rest) = (map_of(dividend.terms.iter().cloned()), BTreeMap::new());
    // Each term found stands over the scale that the rest had then.
    let (mut scale, mut found) = (IBig::ONE, [Vec::new(), Vec::new()]);
    loop {
        if waiting.keys().next_back() > rest.keys().next_back()
            && let Some((monomial, coefficient)) = waiting.pop_last()
        {
            rest.insert(monomial, big::product(&coefficient, &scale, budget)?);
        }
        let Some((monomial, mut coefficient)) = rest.pop_last() else { break };
        budget.work(100)?;
        if let Some(modulus) = &ring.modulus {
            coefficient = residue(&coefficient, modulus, budget)?;
        }
        if coefficient.is_zero() {
            continue;
        }
        let Some(monomial) = quotient(&monomial, lead) else {
            found[1].push((monomial, coefficient, scale.clone()));
            continue;
        };
        if !lead_coefficient.is_one() {
            let common = gcd(&coefficient, lead_coefficient, budget)?;
            let missing = lead_coefficient / &common;
            coefficient /= common;
            for value in rest.values_mut().chain([&mut scale]).filter(|_| !missing.is_one()) {
                *value = big::product(value, &missing, budget)?;
            }
        }
        for (other, value) in tail {
            budget.work(100)?;
            let joining = |monomial: &Monomial| waiting.remove(monomial).map_or(IBig::ZERO, |own| own * &scale);
            *rest.entry(monomial.times(other)?).or_insert_with_key(joining) -=
                big::product(&coefficient, value, budget)?;
        }
        found[0].push((monomial, coefficient, scale.clone()));
    }
    let [quotient, remainder] = found.map(|terms| {
        let term = |(monomial, value, own): (Monomial, IBig, IBig)| {
            Ok((monomial, big::product(&value, &(&scale / own), budget)?))
        };
        Sparse::reduced(terms.into_iter().map(term).collect::<Result<_, _>>()?, &scale * &dividend.denominator, budget)
    });
    let reciprocal = match &ring.modulus {
        Some(modulus) => Sparse::integer(inverse(&unit.terms[0].1, modulus, budget)?),
        None => Sparse::integer(IBig::ONE).divided_by(&unit, budget)?,
    };
    Ok([ring.times(&quotient?, &reciprocal)?, remainder?])
}

/// The quotient where there is a fast way to it: over Q if it is exact, and modulo a prime in one dense variable.
fn quick_quotient(dividend: &Sparse, divisor: &Sparse, ring: &Ring) -> Result<Option<Sparse>, Stop> {
    let budget = ring.budget;
    match ring.modulus.as_ref().map(from_big).and_then(Modulus::new) {
        None => rational_quotient(dividend, divisor, budget),
        Some(modulus) if are_dense(&dividend.terms, &divisor.terms) => {
            let quotient = Finite::new(&modulus).quotient(&dividend.dense(budget)?, &divisor.dense(budget)?, budget)?;
            Ok(Some(Sparse { terms: spread(quotient), ..Sparse::default() }))
        }
        Some(_) => Ok(None),
    }
}

/// Whether both are in the first variable alone, and long enough for lists of all their coefficients to pay.
fn are_dense(dividend: &[Term], divisor: &[Term]) -> bool {
    let alone = |terms: &[Term]| terms.iter().all(|(monomial, _)| monomial.powers().iter().all(|power| power.0 == 0));
    let full = |terms: &[Term]| terms.len() > 8 && terms[0].0.degree() < 16 * (dividend.len() + divisor.len()) as u64;
    full(dividend) && full(divisor) && alone(dividend) && alone(divisor)
}

fn spread(coefficients: Vec<IBig>) -> Vec<Term> {
    let nonzero = coefficients.into_iter().enumerate().rev().filter(|(_, value)| !value.is_zero());
    nonzero.map(|(exponent, value)| (Monomial::new([(0, exponent as u32)]), value)).collect()
}

/// The quotient by a polynomial that is known to divide.
pub fn known_quotient(dividend: &Sparse, divisor: &Sparse, ring: &Ring) -> Result<Sparse, Stop> {
    Ok(exact_quotient(dividend, divisor, ring)?.expect("the division is exact"))
}

/// The quotient by a nonzero polynomial, if there is no remainder.
pub fn exact_quotient(dividend: &Sparse, divisor: &Sparse, ring: &Ring) -> Result<Option<Sparse>, Stop> {
    if ring.modulus.is_none() {
        return rational_quotient(dividend, divisor, ring.budget);
    }
    let [quotient, remainder] = divide(dividend, divisor, ring)?;
    Ok(remainder.is_zero().then_some(quotient))
}

pub fn rational_quotient(dividend: &Sparse, divisor: &Sparse, budget: &Budget) -> Result<Option<Sparse>, Stop> {
    // By Gauss's lemma the quotient by the primitive part has integer coefficients.
    let content = content(divisor.terms.iter().map(|(_, value)| value), budget)?;
    let primitive: Vec<_> =
        divisor.terms.iter().map(|(monomial, value)| (monomial.clone(), value / &content)).collect();
    let Some(mut terms) = integer_quotient(&dividend.terms, &primitive, budget)? else { return Ok(None) };
    for (_, value) in terms.iter_mut().filter(|_| !divisor.denominator.is_one()) {
        *value = big::product(value, &divisor.denominator, budget)?;
    }
    Sparse::reduced(terms, content * &dividend.denominator, budget).map(Some)
}

fn integer_quotient(dividend: &[Term], divisor: &[Term], budget: &Budget) -> Result<Option<Vec<Term>>, Stop> {
    if are_dense(dividend, divisor) {
        let [dividend, divisor] =
            [dividend, divisor].map(|terms| Sparse { terms: terms.to_vec(), ..Sparse::default() }.dense(budget));
        return Ok(dense_quotient(&dividend?, &divisor?, budget)?.map(spread));
    }
    let corner = Packing::corner(dividend);
    let Some(room) = quotient(&corner, &Packing::corner(divisor)) else {
        return Ok(dividend.is_empty().then(Vec::new));
    };
    // An exact quotient stays within `room`, so that its products stay within the corner.
    let fitting =
        |monomial: &Monomial| quotient(monomial, &divisor[0].0).filter(|shift| quotient(&room, shift).is_some());
    match Packing::up_to(&corner, 1).filter(|_| divisor.len() > 1) {
        Some(packing) => {
            let key = |monomial: &Monomial| packing.key(monomial);
            long_division(
                dividend,
                divisor,
                key,
                |key| fitting(&packing.monomial(*key)),
                |left, right| Ok(left + right),
                budget,
            )
        }
        None => long_division(dividend, divisor, Monomial::clone, fitting, Monomial::times, budget),
    }
}

/// Monomials are held as keys, which `shift` turns into terms of the quotient and `times` multiplies.
fn long_division<K: Ord + Clone + std::hash::Hash>(
    dividend: &[Term],
    divisor: &[Term],
    key: impl Fn(&Monomial) -> K,
    shift: impl Fn(&K) -> Option<Monomial>,
    times: impl Fn(&K, &K) -> Result<K, Stop>,
    budget: &Budget,
) -> Result<Option<Vec<Term>>, Stop> {
    let tail: Vec<_> = divisor[1..].iter().map(|(monomial, value)| (key(monomial), value)).collect();
    let widest = divisor.iter().map(|(_, value)| bits(value)).max().unwrap_or(0);
    let mut rest: FxHashMap<_, _> = dividend.iter().map(|(monomial, value)| (key(monomial), value.clone())).collect();
    let (mut queue, mut terms): (BinaryHeap<_>, _) = (rest.keys().cloned().collect(), Vec::new());
    while let Some(highest) = queue.pop() {
        let coefficient = rest.remove(&highest).expect("the queue holds the keys");
        budget.number(bits(&coefficient))?;
        if coefficient.is_zero() {
            continue;
        }
        let (factor, left_over) = coefficient.div_rem(&divisor[0].1);
        let Some(monomial) = shift(&highest).filter(|_| left_over.is_zero()) else { return Ok(None) };
        let shift = key(&monomial);
        budget.number(bits(&factor) + widest)?;
        let cost = 20 + (bits(&factor) / 64 * (widest / 64)).min(1 << 24) as usize;
        for (other, value) in &tail {
            budget.work(cost)?;
            let sum = rest.entry(times(&shift, other)?).or_insert_with_key(|key| {
                queue.push(key.clone());
                IBig::ZERO
            });
            *sum -= &factor * *value;
        }
        terms.push((monomial, factor));
    }
    Ok(Some(terms))
}
