//! Events, images and moments of one finite distribution, each from its definition.

use jacobian_values::integer::product;
use jacobian_values::probability::{Distribution, Event, OutcomeMap, cleared};
use jacobian_values::{Budget, Error, Integer, Rational, fields};

use crate::{Checked, Only, Refusal, require};

fields! {
    pub struct OneDistribution {
        /// Pairs [outcome, probability], {"0": "1/3", "5": "2/3"}, {"uniform": [1, 1, 5]}, "3d6" or "binomial(9, 1/2)".
        distribution: Distribution,
    }

    pub struct WithEvent {
        /// Pairs [outcome, probability], {"0": "1/3", "5": "2/3"}, {"uniform": [1, 1, 5]}, "3d6" or "binomial(9, 1/2)".
        distribution: Distribution,
        /// A list of outcomes, or a condition such as "2 < x <= 5 or x = 12".
        event: Event,
    }

    pub struct Mapped {
        /// Pairs [outcome, probability], {"0": "1/3", "5": "2/3"}, {"uniform": [1, 1, 5]}, "3d6" or "binomial(9, 1/2)".
        distribution: Distribution,
        /// A formula such as "x^2 - 1", or pairs [outcome, image].
        map: OutcomeMap,
    }

    pub struct Expected {
        /// Pairs [outcome, probability], {"0": "1/3", "5": "2/3"}, {"uniform": [1, 1, 5]}, "3d6" or "binomial(9, 1/2)".
        distribution: Distribution,
        /// What to average in place of the outcome: a formula such as "1/x", or pairs [outcome, image].
        map: Option<OutcomeMap>,
    }

    pub struct Moment {
        /// Pairs [outcome, probability], {"0": "1/3", "5": "2/3"}, {"uniform": [1, 1, 5]}, "3d6" or "binomial(9, 1/2)".
        distribution: Distribution,
        order: u32,
        /// True takes the moment about the mean, and not about 0.
        central: Option<bool>,
    }
}

type Observed<'a> = &'a dyn Fn(&Rational) -> Result<Rational, Error>;

fn average(distribution: &Distribution, observed: Observed, budget: &Budget) -> Checked<Rational> {
    let ((weights, total), mut sum) = (cleared(&distribution.masses, budget)?, Rational::default());
    for (outcome, weight) in distribution.outcomes.iter().zip(weights) {
        sum = sum.plus(&observed(outcome)?.times(&weight.into(), budget)?, budget)?;
    }
    Ok(sum.times(&Rational::from_coprime(1.into(), total), budget)?)
}

fn require_average(distribution: &Distribution, observed: Observed, value: &Rational, budget: &Budget) -> Checked {
    require(average(distribution, observed, budget)? == *value, "the sum over the outcomes is another")
}

pub(super) fn event_probability(input: &WithEvent, answer: &Only<Rational>, (): &(), budget: &Budget) -> Checked {
    let indicator = |outcome: &Rational| Ok(u8::from(input.event.holds(outcome, budget)?).into());
    require_average(&input.distribution, &indicator, &answer.value, budget)
}

pub(super) fn expectation(input: &Expected, answer: &Only<Rational>, (): &(), budget: &Budget) -> Checked {
    let image = |outcome: &Rational| input.map.as_ref().map_or(Ok(outcome.clone()), |map| map.image(outcome, budget));
    require_average(&input.distribution, &image, &answer.value, budget)
}

fn require_moment(law: &Distribution, order: u32, is_central: bool, value: &Rational, budget: &Budget) -> Checked {
    let shift = if is_central { -average(law, &|outcome| Ok(outcome.clone()), budget)? } else { 0.into() };
    require_average(law, &|outcome| Ok(outcome.plus(&shift, budget)?.power(order, budget)?), value, budget)
}

pub(super) fn moment(input: &Moment, answer: &Only<Rational>, (): &(), budget: &Budget) -> Checked {
    require_moment(&input.distribution, input.order, input.central == Some(true), &answer.value, budget)
}

pub(super) fn variance(input: &OneDistribution, answer: &Only<Rational>, (): &(), budget: &Budget) -> Checked {
    require_moment(&input.distribution, 2, true, &answer.value, budget)
}

/// The masses are these weights, each over the sum of all.
pub(super) fn require_proportional(masses: &[Rational], weights: &[Integer], budget: &Budget) -> Checked {
    let total = weights.iter().sum();
    for (mass, weight) in masses.iter().zip(weights) {
        let is_share = product(mass.numerator(), &total, budget)? == product(mass.denominator(), weight, budget)?;
        require(is_share, "a probability is another")?;
    }
    Ok(())
}

pub(super) fn conditional(input: &WithEvent, answer: &Only<Option<Distribution>>, (): &(), budget: &Budget) -> Checked {
    let WithEvent { distribution: Distribution { outcomes, masses }, event } = input;
    let (mut kept, mut weights) = (Vec::new(), Vec::new());
    for (outcome, weight) in outcomes.iter().zip(cleared(masses, budget)?.0) {
        if event.holds(outcome, budget)? {
            kept.push(outcome.clone());
            weights.push(weight);
        }
    }
    let Some(given) = &answer.value else { return require(kept.is_empty(), "the event has positive probability") };
    require(given.outcomes == kept, "the outcomes are not those of the event")?;
    require_proportional(&given.masses, &weights, budget)
}

pub(super) fn pushforward(input: &Mapped, Only { value }: &Only<Distribution>, (): &(), budget: &Budget) -> Checked {
    let Mapped { distribution: Distribution { outcomes, masses }, map } = input;
    let mut weights = vec![Integer::ZERO; value.outcomes.len()];
    for (outcome, weight) in outcomes.iter().zip(cleared(masses, budget)?.0) {
        let place = value.outcomes.binary_search(&map.image(outcome, budget)?);
        weights[place.map_err(|_| Refusal::wrong("an image is left out"))?] += weight;
    }
    require_proportional(&value.masses, &weights, budget)
}
