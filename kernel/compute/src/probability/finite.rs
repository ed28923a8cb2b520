//! Events, images and moments of one finite distribution, with its masses over one denominator.

use dashu_int::IBig;
use jacobian_values::probability::{Distribution, Event, OutcomeMap};
use jacobian_values::{Budget, Error, Rational};

use super::normalised;
use crate::integer::big::{power, product, to_big, to_rational};
use crate::integer::lists::{cleared, sum_of_fractions};

/// A numerator and a denominator.
type Fraction = [IBig; 2];

fn fraction(number: &Rational) -> Fraction {
    [number.numerator(), number.denominator()].map(to_big)
}

fn mean_of(
    law: &Distribution,
    observed: &dyn Fn(&Rational) -> Result<Fraction, Error>,
    budget: &Budget,
) -> Result<Rational, Error> {
    let (weights, total) = cleared(&law.masses, budget)?;
    let weighted = |at: usize| {
        let [above, below] = observed(&law.outcomes[at])?;
        Ok::<_, Error>([product(&above, &weights[at], budget)?, below])
    };
    let [sum, common] = sum_of_fractions(0..weights.len(), &weighted, budget)?;
    Ok(to_rational(&sum, &product(&common, &total, budget)?, budget)?)
}

pub fn event_probability(law: &Distribution, event: &Event, budget: &Budget) -> Result<Rational, Error> {
    mean_of(law, &|outcome| Ok([event.holds(outcome, budget)?.into(), IBig::ONE]), budget)
}

pub fn expectation(law: &Distribution, map: Option<&OutcomeMap>, budget: &Budget) -> Result<Rational, Error> {
    match map {
        Some(map) => mean_of(law, &|outcome| Ok(fraction(&map.image(outcome, budget)?)), budget),
        None => mean_of(law, &|outcome| Ok(fraction(outcome)), budget),
    }
}

pub fn moment(law: &Distribution, order: u32, is_central: bool, budget: &Budget) -> Result<Rational, Error> {
    let [centre, scale] = fraction(&if is_central { expectation(law, None, budget)? } else { 0.into() });
    let raised = |outcome: &Rational| {
        let [above, below] = fraction(outcome);
        let distance = product(&above, &scale, budget)? - product(&centre, &below, budget)?;
        Ok([power(&distance, order, budget)?, power(&product(&below, &scale, budget)?, order, budget)?])
    };
    mean_of(law, &raised, budget)
}

/// `None` if the event has probability 0.
pub fn conditional(law: &Distribution, event: &Event, budget: &Budget) -> Result<Option<Distribution>, Error> {
    let mut kept = Vec::new();
    for (outcome, weight) in law.outcomes.iter().zip(cleared(&law.masses, budget)?.0) {
        if event.holds(outcome, budget)? {
            kept.push((outcome.clone(), weight));
        }
    }
    Ok(if kept.is_empty() { None } else { Some(normalised(kept, None, budget)?) })
}

pub fn pushforward(law: &Distribution, map: &OutcomeMap, budget: &Budget) -> Result<Distribution, Error> {
    let mut images = Vec::new();
    for (outcome, weight) in law.outcomes.iter().zip(cleared(&law.masses, budget)?.0) {
        images.push((map.image(outcome, budget)?, weight));
    }
    Ok(normalised(images, None, budget)?)
}
