//! Exact probability: finite distributions, Gaussian moments and the reliability of networks.

mod finite;
mod gaussian;
mod reliability;

use jacobian_runtime::Capability;

use crate::synonyms::Synonyms;

const MAP: &[(&str, &str)] = &[("function", "map"), ("mapping", "map")];
const ORDER: &[(&str, &str)] = &[("k", "order"), ("n", "order")];

pub static CAPABILITIES: &[&dyn Capability] = &[
    &finite::EVENT_PROBABILITY,
    &Synonyms(&finite::CONDITIONAL, &[("given", "event")]),
    &Synonyms(&finite::PUSHFORWARD, MAP),
    &Synonyms(&finite::EXPECTATION, MAP),
    &finite::VARIANCE,
    &Synonyms(&finite::MOMENT, ORDER),
    &finite::CONVOLUTION,
    &finite::CONVOLUTION_POWER,
    &Synonyms(&gaussian::GAUSSIAN_MOMENT, ORDER),
    &Synonyms(&reliability::RELIABILITY, &[("p", "probability")]),
    &reliability::RELIABILITY_POLYNOMIAL,
];
