//! Power series of rational functions, and differences.

use jacobian_values::notation::RationalFunction;
use jacobian_values::{Budget, Error, Integer, Rational, fields};
use num_traits::One;

use crate::integer::{RECOMPUTED, relation};
use crate::polynomial::identity::expand;
use crate::polynomial::ring::Ring;
use crate::{Checked, Only, Relation, require};

fields! {
    pub struct Series {
        /// A rational function of one variable.
        function: RationalFunction,
        /// How many coefficients, from the constant up.
        count: u32,
    } => Series::settle;

    pub struct Differences {
        terms: Vec<Rational>,
        /// How many times to take differences. By default 1.
        order: Option<u32>,
    } => Differences::settle;
}

impl Series {
    fn settle(&mut self) -> Result<(), Error> {
        if self.function.0.names().len() > 1 {
            return Err(Error::invalid("there are several variables", "This takes one variable.").at("function"));
        }
        Ok(())
    }
}

impl Differences {
    fn settle(&mut self) -> Result<(), Error> {
        self.order.get_or_insert(1);
        Ok(())
    }
}

pub static SERIES_COEFFICIENTS: Relation<Series, Only<Vec<Rational>>, ()> = relation(
    "sequence.series_coefficients",
    "The first {count} coefficients of the power series of {function} at 0 are {value}.",
    RECOMPUTED,
    coefficients,
);

pub static DIFFERENCES: Relation<Differences, Only<Vec<Rational>>, ()> = relation(
    "sequence.differences",
    "The forward differences of order {order} of {terms} are {value}.",
    RECOMPUTED,
    differences,
);

/// Let x^v be the lowest power in Q. P/Q is a power series if x^v divides P, and it begins with S if QS and P agree
/// below x^(v + count).
fn coefficients(series: &Series, Only { value }: &Only<Vec<Rational>>, (): &(), budget: &Budget) -> Checked {
    require(value.len() == series.count as usize, "the list has the wrong length")?;
    let (above, below) = expand(&series.function.0, Ring { modulus: None, budget })?;
    let lowest = below.terms().last().map_or(0, |(monomial, _)| monomial.degree());
    let mut wanted = vec![Rational::default(); value.len()];
    for (monomial, coefficient) in above.terms() {
        require(monomial.degree() >= lowest, "the function has a pole at 0")?;
        if let Some(place) = wanted.get_mut((monomial.degree() - lowest) as usize) {
            *place = coefficient.clone();
        }
    }
    for (index, wanted) in wanted.iter().enumerate() {
        let mut sum = Rational::default();
        for (monomial, coefficient) in below.terms().iter().rev() {
            let Some(earlier) = index.checked_sub((monomial.degree() - lowest) as usize) else { break };
            sum = sum.plus(&coefficient.times(&value[earlier], budget)?, budget)?;
        }
        require(sum == *wanted, "the series times the denominator is not the numerator")?;
    }
    Ok(())
}

/// The difference of order k at i is the sum over j of (-1)^j C(k, j) a(i + k - j).
fn differences(input: &Differences, Only { value }: &Only<Vec<Rational>>, (): &(), budget: &Budget) -> Checked {
    let order = input.order.unwrap_or(1) as usize;
    require(value.len() == input.terms.len().saturating_sub(order), "the list has the wrong length")?;
    let (mut sums, mut weight) = (vec![Rational::default(); value.len()], Integer::one());
    for j in (0..=order).take_while(|_| !value.is_empty()) {
        let factor = Rational::from(weight.clone());
        for (sum, term) in sums.iter_mut().zip(&input.terms[order - j..]) {
            *sum = sum.plus(&factor.times(term, budget)?, budget)?;
        }
        weight = -weight * (order - j) / (j + 1);
    }
    require(sums == *value, "a difference is wrong")
}
