//! Power series of rational functions, and differences.

use dashu_int::IBig;
use jacobian_values::notation::Expression;
use jacobian_values::{Budget, Error, Rational, Stop};

use crate::integer::big::{bits, product, to_rational};
use crate::integer::euclid::gcd;
use crate::integer::lists::cleared;
use crate::polynomial::Ring;
use crate::polynomial::expand::fraction;

/// The first coefficients at 0 of a function of at most one variable.
pub fn series_coefficients(function: &Expression, count: u32, budget: &Budget) -> Result<Vec<Rational>, Error> {
    let [above, below] = fraction(function, &Ring::of([], function.names(), None, budget))?;
    let ((lowest, constant), others) = below.terms.split_last().expect("a denominator is not zero");
    if above.terms.last().is_some_and(|(monomial, _)| monomial.degree() < lowest.degree()) {
        let fix = "Multiply it by a power of the variable.";
        return Err(Error::invalid("the function has a pole at 0, so it has no power series", fix).at("function"));
    }
    let place = |monomial: &jacobian_values::Monomial| (monomial.degree() - lowest.degree()) as usize;
    let reach = others.iter().map(|(monomial, _)| place(monomial)).find(|lag| *lag < count as usize).unwrap_or(0);
    budget.allocate(count.into(), 200)?;
    // The last `reach` numerators are over `common`, which grows only as much as each new coefficient needs.
    let (mut numerators, mut common, mut coefficients) = (Vec::<IBig>::new(), IBig::ONE, Vec::new());
    let mut pending = above.terms.iter().rev().peekable();
    for index in 0..count as usize {
        let mut sum =
            pending.next_if(|(monomial, _)| place(monomial) == index).map_or(IBig::ZERO, |(_, own)| own * &common);
        for (monomial, weight) in others.iter().rev().take_while(|(monomial, _)| place(monomial) <= index) {
            sum -= product(weight, &numerators[index - place(monomial)], budget)?;
        }
        if !constant.is_one() {
            let shared = gcd(&sum, constant, budget)?;
            let missing = constant / &shared;
            for numerator in numerators[index.saturating_sub(reach)..].iter_mut().filter(|_| !missing.is_one()) {
                *numerator = product(numerator, &missing, budget)?;
            }
            (sum, common) = (sum / shared, common * missing);
        }
        budget.number(bits(&sum))?;
        coefficients.push(to_rational(&(&sum * &below.denominator), &(&common * &above.denominator), budget)?);
        numerators.push(sum);
    }
    Ok(coefficients)
}

pub fn differences(terms: &[Rational], order: u32, budget: &Budget) -> Result<Vec<Rational>, Stop> {
    if order as usize >= terms.len() {
        return Ok(Vec::new());
    }
    let (mut row, common) = cleared(terms, budget)?;
    for _ in 0..order {
        for at in 1..row.len() {
            budget.work(20 + bits(&row[at]) as usize / 64)?;
            row[at - 1] = &row[at] - &row[at - 1];
        }
        row.pop();
    }
    row.iter().map(|numerator| to_rational(numerator, &common, budget)).collect()
}
