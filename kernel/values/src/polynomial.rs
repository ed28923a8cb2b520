//! Polynomials over the rationals in named variables, with plain ring arithmetic.

use std::borrow::Cow;
use std::ops::Neg;

use num_traits::{One, Signed};
use serde_json::json;

use crate::integer::product;
use crate::notation::{Expression, Grammar};
use crate::product::multiply;
use crate::{
    Arrange, Budget, Error, Integer, Json, Kind, Monomial, Names, Rational, Reader, Stop, Value, charge_power,
    compare_names, merge_names,
};

type Terms = Vec<(Monomial, Rational)>;

#[derive(Clone, Debug, Default)]
pub struct Polynomial {
    /// May hold names that do not occur.
    names: Names,
    /// In falling order, none zero.
    terms: Terms,
}

impl Polynomial {
    /// The sum of these terms, given in any order.
    pub fn new(names: Names, mut unsorted: Terms, budget: &Budget) -> Result<Self, Stop> {
        budget.work(unsorted.len().saturating_mul(50))?;
        unsorted.retain(|(_, coefficient)| !coefficient.is_zero());
        if unsorted.is_sorted_by(|left, right| left.0 > right.0) {
            return Ok(Polynomial { names, terms: unsorted });
        }
        unsorted.arrange_by(|left, right| right.0.cmp(&left.0));
        let mut terms = Terms::with_capacity(unsorted.len());
        for (monomial, coefficient) in unsorted {
            match terms.last_mut() {
                Some((last, sum)) if *last == monomial => *sum = sum.plus(&coefficient, budget)?,
                _ => terms.push((monomial, coefficient)),
            }
        }
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Ok(Polynomial { names, terms })
    }

    pub fn constant(value: impl Into<Rational>) -> Self {
        Polynomial::term(Names::default(), Monomial::default(), value.into())
    }

    pub fn variable(name: &str) -> Self {
        Polynomial::term([name.to_owned()].into(), Monomial::new([(0, 1)]), 1.into())
    }

    pub fn term(names: Names, monomial: Monomial, coefficient: Rational) -> Self {
        Polynomial { names, terms: if coefficient.is_zero() { Vec::new() } else { vec![(monomial, coefficient)] } }
    }

    /// The names that the monomials' positions refer to.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// In falling lexicographic order.
    pub fn terms(&self) -> &[(Monomial, Rational)] {
        &self.terms
    }

    /// The variables that occur, in order.
    pub fn variables(&self) -> impl Iterator<Item = &String> {
        let mut occurs = vec![false; self.names.len()];
        for (variable, _) in self.terms.iter().flat_map(|(monomial, _)| monomial.powers()) {
            occurs[*variable as usize] = true;
        }
        self.names.iter().zip(occurs).filter_map(|(name, occurs)| occurs.then_some(name))
    }

    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn as_constant(&self) -> Option<Rational> {
        match self.terms.as_slice() {
            [] => Some(Rational::default()),
            [(monomial, coefficient)] if monomial.is_one() => Some(coefficient.clone()),
            _ => None,
        }
    }

    pub fn leading_coefficient(&self) -> Option<&Rational> {
        self.terms.first().map(|(_, coefficient)| coefficient)
    }

    pub fn sum(mut summands: Vec<Polynomial>, budget: &Budget) -> Result<Self, Stop> {
        summands.retain(|summand| !summand.is_zero());
        let names = shared_names(&summands);
        let mut terms = Terms::with_capacity(summands.iter().map(|summand| summand.terms.len()).sum());
        for summand in summands {
            let renumbered = match summand.terms_over(&names) {
                Cow::Owned(renumbered) => renumbered,
                Cow::Borrowed(_) => summand.terms,
            };
            terms.extend(renumbered);
        }
        Polynomial::new(names, terms, budget)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self, Stop> {
        if self.is_zero() || other.is_zero() {
            return Ok(Polynomial::default());
        }
        let names = shared_names([self, other]);
        let (left, right) = (self.terms_over(&names), other.terms_over(&names));
        if let ([(monomial, factor)], terms) | (terms, [(monomial, factor)]) = (&*left, &*right) {
            // One term keeps the order, and cancels nothing.
            let scaled = |(own, value): &(Monomial, Rational)| Ok((own.times(monomial)?, value.times(factor, budget)?));
            return Ok(Polynomial { terms: terms.iter().map(scaled).collect::<Result<_, _>>()?, names });
        }
        let ((left_numerators, left_denominator), (right_numerators, right_denominator)) =
            (self.cleared(budget)?, other.cleared(budget)?);
        let left: Vec<_> = left.iter().map(|(monomial, _)| monomial).zip(left_numerators).collect();
        let right: Vec<_> = right.iter().map(|(monomial, _)| monomial).zip(right_numerators).collect();
        let sums = multiply(&left, &right, budget)?;
        let denominator = product(&left_denominator, &right_denominator, budget)?;
        let term = |(monomial, sum)| Ok((monomial, Rational::new(sum, &denominator, budget)?));
        Polynomial::new(names, sums.into_iter().map(term).collect::<Result<_, _>>()?, budget)
    }

    /// 0^0 is 1.
    pub fn power(&self, exponent: u32, budget: &Budget) -> Result<Self, Stop> {
        if let [(monomial, coefficient)] = self.terms.as_slice() {
            let (monomial, coefficient) = (monomial.power(exponent)?, coefficient.power(exponent, budget)?);
            return Ok(Polynomial::term(self.names.clone(), monomial, coefficient));
        }
        if self.is_zero() && exponent > 0 {
            return Ok(self.clone());
        }
        charge_power(self.terms.iter().rev().map(|(monomial, _)| monomial), exponent, budget)?;
        if let [first, second] = self.terms.as_slice() {
            return Polynomial::new(self.names.clone(), binomial_terms(first, second, exponent, budget)?, budget);
        }
        // Squaring multiplies two long polynomials, which costs more than many products with a short one.
        (0..exponent).try_fold(Polynomial::constant(1), |result, _| result.times(self, budget))
    }

    /// The coefficients times their least common denominator, and that denominator.
    pub fn cleared(&self, budget: &Budget) -> Result<(Vec<Integer>, Integer), Stop> {
        Rational::cleared(self.terms.iter().map(|(_, coefficient)| coefficient), budget)
    }

    /// The terms, renumbered for a list that holds every name that occurs.
    pub fn terms_over(&self, names: &Names) -> Cow<'_, [(Monomial, Rational)]> {
        if self.names.is_empty() || same_names(&self.names, names) {
            return Cow::Borrowed(&self.terms);
        }
        let position = |name: &String| names.binary_search_by(|other| compare_names(other, name));
        let positions: Vec<_> = self.names.iter().map(|name| position(name).map_or(u32::MAX, |at| at as u32)).collect();
        self.terms
            .iter()
            .map(|(monomial, coefficient)| (monomial.renumbered(&positions), coefficient.clone()))
            .collect()
    }

    pub fn print(&self, budget: &Budget) -> Result<String, Stop> {
        let mut text = String::new();
        for (monomial, coefficient) in &self.terms {
            text.push_str(match (text.is_empty(), coefficient.numerator().is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            });
            let mut separator = "";
            if monomial.is_one() || !coefficient.is_integer() || !coefficient.numerator().magnitude().is_one() {
                let start = text.len();
                coefficient.print(&mut text, budget)?;
                if coefficient.numerator().is_negative() {
                    text.remove(start);
                }
                separator = "*";
            }
            for &(variable, exponent) in monomial.powers() {
                budget.work(30 + self.names[variable as usize].len())?;
                text.push_str(std::mem::replace(&mut separator, "*"));
                text.push_str(&self.names[variable as usize]);
                if exponent > 1 {
                    text.push('^');
                    text.push_str(itoa::Buffer::new().format(exponent));
                }
            }
        }
        Ok(if text.is_empty() { "0".to_owned() } else { text })
    }
}

/// The terms of (first + second)^n, from row n of Pascal's triangle.
fn binomial_terms(
    first: &(Monomial, Rational),
    second: &(Monomial, Rational),
    n: u32,
    budget: &Budget,
) -> Result<Terms, Stop> {
    let mut row = Vec::<Integer>::new();
    for level in 0..=n as usize {
        budget.work(level.saturating_mul(10 + level / 64))?;
        // Each number adds the one after it, which has not changed yet.
        for index in 1..level {
            let (done, rest) = row.split_at_mut(index);
            done[index - 1] += &rest[0];
        }
        row.insert(0, Integer::one());
    }
    let term = |(k, choices): (u32, Integer)| {
        let powers = first.1.power(n - k, budget)?.times(&second.1.power(k, budget)?, budget)?;
        Ok((first.0.power(n - k)?.times(&second.0.power(k)?)?, powers.times(&choices.into(), budget)?))
    };
    (0..).zip(row).map(term).collect()
}

fn same_names(left: &Names, right: &Names) -> bool {
    Names::ptr_eq(left, right) || left == right
}

fn shared_names<'a>(polynomials: impl IntoIterator<Item = &'a Polynomial, IntoIter: Clone>) -> Names {
    let lists = polynomials.into_iter().map(|polynomial| &polynomial.names).filter(|names| !names.is_empty());
    match lists.clone().next() {
        None => Names::default(),
        Some(first) if lists.clone().all(|names| same_names(names, first)) => first.clone(),
        Some(_) => merge_names(lists.flat_map(|names| names.iter())),
    }
}

impl PartialEq for Polynomial {
    fn eq(&self, other: &Self) -> bool {
        let names = shared_names([self, other]);
        self.terms_over(&names) == other.terms_over(&names)
    }
}

impl Neg for Polynomial {
    type Output = Self;

    fn neg(self) -> Self {
        let terms = self.terms.into_iter().map(|(monomial, coefficient)| (monomial, -coefficient)).collect();
        Polynomial { terms, ..self }
    }
}

impl Value for Polynomial {
    const KIND: Kind = Kind::Polynomial;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        Expression::read_as(Grammar::Polynomial, json, reader)?.expand(reader.budget)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.print(budget).map(Json::String)
    }

    fn schema() -> Json {
        json!({"type": ["string", "integer", "object"], "x-kind": "polynomial"})
    }
}
