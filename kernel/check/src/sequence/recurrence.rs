//! Linear recurrences with constant coefficients.

use jacobian_values::{Budget, Error, Integer, Long, Modulus, Monomial, Polynomial, Rational, fields};
use num_traits::{Signed, ToPrimitive};

use crate::combinatorics::within_reach;
use crate::integer::{RECOMPUTED, relation};
use crate::polynomial::ring::Ring;
use crate::prime::PrimeCertificate;
use crate::univariate::gcd::are_coprime;
use crate::{Checked, Checker, Method, Only, Relation, Statement, Truth, require};

fields! {
    pub struct Recurrence {
        /// c1, ..., cd in a(n) = c1*a(n-1) + ... + cd*a(n-d).
        coefficients: Vec<Rational>,
        /// a(0), a(1), ...: at least d terms. The recurrence takes over after the last.
        initial: Vec<Rational>,
        /// The index of the term, from 0.
        n: Integer,
        /// Any positive integer, to work modulo it.
        modulus: Option<Integer>,
    } => Recurrence::settle;

    pub struct Terms {
        terms: Vec<Rational>,
        /// A prime below 2^62, to work modulo it.
        modulus: Option<Modulus>,
    }

    /// Over Q, a prime modulo which the generating function stays in lowest terms.
    pub struct Coprime { coprime_modulo: Option<Integer> }
}

impl Recurrence {
    fn settle(&mut self) -> Result<(), Error> {
        let (field, problem) = if self.initial.len() < self.coefficients.len() {
            ("initial", "there are fewer initial terms than coefficients")
        } else if self.n.is_negative() {
            ("n", "the index is negative")
        } else if self.modulus.as_ref().is_some_and(|modulus| !modulus.is_positive()) {
            ("modulus", "the modulus is not positive")
        } else {
            return Ok(());
        };
        Err(Error::invalid(problem, "").at(field))
    }
}

pub static RECURRENCE_TERM: Relation<Recurrence, Only<Long<Rational>>, ()> = relation(
    "sequence.recurrence_term",
    "a({n}) = {value}{ modulo ?modulus}, where a(0), a(1), ... begin {initial} and go on by \
        a(n) = c1*a(n-1) + c2*a(n-2) + ... with c = {coefficients}.",
    RECOMPUTED,
    |Recurrence { coefficients, initial, n, modulus }, Only { value }, (), budget| {
        let (above, below) = (value.number.numerator().bits(), value.number.denominator().bits());
        let (order, words) = (coefficients.len() as f64, (above.max(below) / 64 + 1) as f64);
        // Sums of fractions take a quadratic gcd.
        let last_square = words * if below > 1 { 30.0 * words } else { 6.0 * words.sqrt() };
        let squares = n.bits() as f64 * if modulus.is_some() { 250.0 + 3.0 * last_square } else { 200.0 };
        within_reach(order * order * (squares + last_square), "raising x to that power")?;
        let term = nth_term(coefficients, initial, n, modulus.as_ref(), budget)?;
        require(value.number == term, "recomputing gives another number")
    },
);

/// The shift of a sequence is a root of x^d - c1 x^(d-1) - ... - cd. So the remainder of x^n by that polynomial has the
/// weights of d terms in the one that is n places after the first of them.
pub(crate) fn nth_term(
    coefficients: &[Rational],
    initial: &[Rational],
    n: &Integer,
    modulus: Option<&Integer>,
    budget: &Budget,
) -> Checked<Rational> {
    // The modulus need not be prime. Fractions become residues first, since a denominator with no inverse could
    // otherwise cancel against a weight that is already reduced.
    let ring = Ring { modulus, budget };
    let mut given = Vec::new();
    for number in coefficients.iter().chain(initial) {
        given.push(ring.number(number)?);
    }
    let (coefficients, initial) = given.split_at(coefficients.len());
    let (order, start) = (coefficients.len(), initial.len() - coefficients.len());
    if let Some(given) = n.to_usize().and_then(|n| initial.get(n)) {
        return Ok(given.clone());
    }
    let add_multiple = |sums: &mut [Rational], factor: &Rational, row: &mut dyn Iterator<Item = &Rational>| {
        for (sum, entry) in sums.iter_mut().zip(row).filter(|(_, entry)| !entry.is_zero() && !factor.is_zero()) {
            *sum = sum.plus(&factor.times(entry, budget)?, budget)?;
        }
        budget.work(sums.len())
    };
    let (exponent, mut weights) = (n - start, vec![Rational::from(1)]);
    for bit in (0..exponent.bits()).rev() {
        let shift = usize::from(exponent.bit(bit));
        let mut square = vec![Rational::default(); 2 * weights.len()];
        for (place, weight) in weights.iter().enumerate() {
            add_multiple(&mut square[place + shift..], weight, &mut weights.iter())?;
        }
        while let Some(place) = square.len().checked_sub(order + 1) {
            let lead = ring.number(&square.pop().unwrap_or_default())?;
            add_multiple(&mut square[place..], &lead, &mut coefficients.iter().rev())?;
        }
        for weight in &mut square {
            *weight = ring.number(weight)?;
        }
        weights = square;
    }
    let mut term = Rational::default();
    for (weight, given) in weights.iter().zip(&initial[start..]) {
        term = term.plus(&weight.times(given, budget)?, budget)?;
    }
    ring.number(&term)
}

pub static RECURRENCE: Relation<Terms, Only<Vec<Rational>>, Coprime> = Relation {
    statement: Statement {
        id: "sequence.recurrence",
        version: 1,
        claim: "The {#terms} terms {terms} fit a(n) = c1*a(n-1) + c2*a(n-2) + ... with c = {value}\
            { modulo ?modulus} from a({#value}) on, and no shorter such recurrence.",
        scope: "A fit to the given terms. It says nothing of any later term.",
        truth: Truth::Confirms(Method::Certificate),
    },
    checker: Checker::Plain(shortest),
};

/// Put the N terms on falling powers of x and multiply by C = x^d - c1 x^(d-1) - ... - cd. The coefficients of x^d to
/// x^(N-1) are the recurrence's errors. What is above them is R x^N, where R/C generates the endless sequence. If R
/// and C are coprime that sequence has no shorter recurrence. Nor have the N terms, since two sequences that have
/// recurrences of order d and agree on 2d terms agree for ever.
fn shortest(
    Terms { terms, modulus }: &Terms,
    Only { value }: &Only<Vec<Rational>>,
    Coprime { coprime_modulo }: &Coprime,
    budget: &Budget,
) -> Checked {
    require(2 * value.len() < terms.len(), "no term is left over to confirm the fit")?;
    let ring = Ring::new(modulus, &PrimeCertificate::default(), budget)?;
    let falling = |coefficients: &[Rational]| {
        let powers = (0..coefficients.len() as u32).rev().map(|exponent| Monomial::new([(0, exponent)]));
        Polynomial::new(["x".to_owned()].into(), powers.zip(coefficients.iter().cloned()).collect(), budget)
    };
    let negated = falling(&[&[Rational::from(-1)], &value[..]].concat())?;
    ring.require_reduced([&falling(value)?])?;
    let characteristic = ring.reduce(-negated)?;
    let mut numerator = vec![Rational::default(); value.len()];
    for (monomial, coefficient) in ring.times(&characteristic, &ring.reduce(falling(terms)?)?)?.terms() {
        let degree = monomial.degree() as usize;
        require(degree < value.len() || degree >= terms.len(), "the recurrence does not fit the terms")?;
        if degree >= terms.len() {
            numerator[terms.len() + value.len() - 1 - degree] = coefficient.clone();
        }
    }
    let coprime = are_coprime([&characteristic, &falling(&numerator)?], coprime_modulo, ring)?;
    require(coprime, "the recurrence is not shown to be the shortest")
}
