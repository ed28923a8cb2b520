//! What is done to whole lists of integers or fractions.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use dashu_int::IBig;
use jacobian_values::{Budget, Rational, Stop};

use super::big::{bits, lcm, product, to_big};
use super::euclid::gcd;

/// The numerators over the least common denominator, and that denominator.
pub fn cleared<'a>(
    numbers: impl IntoIterator<Item = &'a Rational>,
    budget: &Budget,
) -> Result<(Vec<IBig>, IBig), Stop> {
    over_one_denominator(&Vec::from_iter(numbers), budget)
}

fn over_one_denominator(numbers: &[&Rational], budget: &Budget) -> Result<(Vec<IBig>, IBig), Stop> {
    let (mut common, mut numerators) = (IBig::ONE, Vec::with_capacity(numbers.len()));
    for own in numbers.iter().filter(|number| !number.is_integer()).map(|number| to_big(number.denominator())) {
        budget.work(100 + bits(&common) as usize / 16)?;
        if !(&common % &own).is_zero() {
            common = lcm(&common, &own, budget)?;
        }
    }
    if !common.is_one() {
        let filled = numbers.iter().filter(|number| !number.is_zero()).count();
        budget.allocate(filled as u64, bits(&common) / 8)?;
    }
    for number in numbers {
        budget.work(20 + number.numerator().bits() as usize / 8)?;
        numerators.push(match to_big(number.numerator()) {
            own if common.is_one() || own.is_zero() => own,
            own => product(&own, &(&common / to_big(number.denominator())), budget)?,
        });
    }
    Ok((numerators, common))
}

/// The nonnegative gcd of them all.
pub fn content<'a>(numbers: impl IntoIterator<Item = &'a IBig>, budget: &Budget) -> Result<IBig, Stop> {
    let mut content = IBig::ZERO;
    for number in numbers.into_iter().filter(|number| !number.is_zero()) {
        budget.number(bits(number))?;
        if content.is_zero() || !(number % &content).is_zero() {
            content = gcd(&content, number, budget)?;
        }
        if content.is_one() {
            break;
        }
    }
    Ok(content)
}

/// By a number that divides them all.
pub fn divide_all<'a>(
    numbers: impl IntoIterator<Item = &'a mut IBig>,
    divisor: &IBig,
    budget: &Budget,
) -> Result<(), Stop> {
    if !divisor.is_one() {
        for number in numbers.into_iter().filter(|number| !number.is_zero()) {
            budget.number(bits(number))?;
            *number /= divisor;
        }
    }
    Ok(())
}

pub fn make_primitive(vector: &mut [IBig], budget: &Budget) -> Result<(), Stop> {
    let content = content(&*vector, budget)?;
    divide_all(vector, &content, budget)
}

pub fn dot<'a>(left: impl IntoIterator<Item = &'a IBig>, right: &[IBig], budget: &Budget) -> Result<IBig, Stop> {
    let mut sum = IBig::ZERO;
    budget.work(right.len())?;
    for (left, right) in left.into_iter().zip(right).filter(|(left, right)| !left.is_zero() && !right.is_zero()) {
        sum += product(left, right, budget)?;
    }
    Ok(sum)
}

/// The sum of the fractions `term` over a range that is not empty, as a numerator and a denominator. Halving keeps
/// unlike denominators balanced.
pub fn sum_of_fractions<E: From<Stop>>(
    range: Range<usize>,
    term: &dyn Fn(usize) -> Result<[IBig; 2], E>,
    budget: &Budget,
) -> Result<[IBig; 2], E> {
    if range.len() == 1 {
        budget.work(50)?;
        return term(range.start);
    }
    let middle = range.start + range.len() / 2;
    let [a, b] = sum_of_fractions(range.start..middle, term, budget)?;
    let [c, d] = sum_of_fractions(middle..range.end, term, budget)?;
    if b == d {
        return Ok([a + c, b]);
    }
    let common = gcd(&b, &d, budget)?;
    let (own, other) = (&b / &common, d / common);
    Ok([product(&a, &other, budget)? + product(&c, &own, budget)?, product(&b, &other, budget)?])
}

/// For a random test that an answer rests on. No input can be built around a choice that depends on that input.
pub fn seed_of<'a>(numbers: impl IntoIterator<Item = &'a IBig>) -> u64 {
    let mut hasher = DefaultHasher::new();
    numbers.into_iter().for_each(|number| hasher.write(&number.to_le_bytes()));
    hasher.finish()
}
