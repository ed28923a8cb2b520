//! Exact probability: finite distributions, Gaussian moments and the reliability of networks.

mod finite;
mod gaussian;
mod reliability;
mod sums;

use jacobian_values::probability::Distribution;
use jacobian_values::{Polynomial, Rational};

use crate::{AnyRelation, Checker, Method, Only, Relation, Statement, Truth};
pub use finite::{Expected, Mapped, Moment, OneDistribution, WithEvent};
pub use gaussian::Gaussian;
pub use reliability::{EdgeOrder, Terminals, Unreliable};
pub use sums::{Copies, TwoDistributions};

pub static RELATIONS: &[&dyn AnyRelation] = &[
    &EVENT_PROBABILITY,
    &CONDITIONAL,
    &PUSHFORWARD,
    &EXPECTATION,
    &VARIANCE,
    &MOMENT,
    &CONVOLUTION,
    &CONVOLUTION_POWER,
    &GAUSSIAN_MOMENT,
    &RELIABILITY,
    &RELIABILITY_POLYNOMIAL,
];

const fn about(id: &'static str, claim: &'static str) -> Statement {
    Statement {
        id,
        version: 1,
        claim,
        scope: "These probabilities only.",
        truth: Truth::Confirms(Method::Recomputation),
    }
}

pub static EVENT_PROBABILITY: Relation<WithEvent, Only<Rational>, ()> = Relation {
    statement: about(
        "probability.event_probability",
        "Under the distribution {distribution}, the event {event} has probability {value}.",
    ),
    checker: Checker::Plain(finite::event_probability),
};

pub static CONDITIONAL: Relation<WithEvent, Only<Option<Distribution>>, ()> = Relation {
    statement: about(
        "probability.conditional",
        "The distribution {distribution} given the event {event}, or null if that has probability 0: {value}.",
    ),
    checker: Checker::Plain(finite::conditional),
};

pub static PUSHFORWARD: Relation<Mapped, Only<Distribution>, ()> = Relation {
    statement: about("probability.pushforward", "The map {map} takes the distribution {distribution} to {value}."),
    checker: Checker::Plain(finite::pushforward),
};

pub static EXPECTATION: Relation<Expected, Only<Rational>, ()> = Relation {
    statement: about(
        "probability.expectation",
        "Under the distribution {distribution}, the expected value{ of ?map} is {value}.",
    ),
    checker: Checker::Plain(finite::expectation),
};

pub static VARIANCE: Relation<OneDistribution, Only<Rational>, ()> = Relation {
    statement: about("probability.variance", "The distribution {distribution} has variance {value}."),
    checker: Checker::Plain(finite::variance),
};

pub static MOMENT: Relation<Moment, Only<Rational>, ()> = Relation {
    statement: about(
        "probability.moment",
        "The moment of order {order}{ with central = ?central} of the distribution {distribution} is {value}.",
    ),
    checker: Checker::Plain(finite::moment),
};

pub static CONVOLUTION: Relation<TwoDistributions, Only<Distribution>, ()> = Relation {
    statement: about(
        "probability.convolution",
        "The sum of independent draws from {left} and from {right} has the distribution {value}.",
    ),
    checker: Checker::Plain(sums::convolution),
};

pub static CONVOLUTION_POWER: Relation<Copies, Only<Distribution>, ()> = Relation {
    statement: about(
        "probability.convolution_power",
        "The sum of {n} independent draws from {distribution} has the distribution {value}.",
    ),
    checker: Checker::Plain(sums::convolution_power),
};

pub static GAUSSIAN_MOMENT: Relation<Gaussian, Only<Rational>, ()> = Relation {
    statement: about(
        "probability.gaussian_moment",
        "E[({polynomial})^{order}] = {value} for normal variables {variables}, which are real, independent and \
         standard unless said here{; mean ?mean}{; covariance ?covariance}{; complex = ?complex}.",
    ),
    checker: Checker::Plain(gaussian::moment),
};

pub static RELIABILITY: Relation<Unreliable, Only<Rational>, EdgeOrder> = Relation {
    statement: about(
        "probability.reliability",
        "If each edge of {graph} works independently{ with probability ?probability}, the vertices{ ?terminals} are \
         all connected with probability {value}.",
    ),
    checker: Checker::Plain(reliability::reliability),
};

pub static RELIABILITY_POLYNOMIAL: Relation<Terminals, Only<Polynomial>, EdgeOrder> = Relation {
    statement: about(
        "probability.reliability_polynomial",
        "If each edge of {graph} works independently with probability p, the vertices{ ?terminals} are all connected \
         with probability {value}.",
    ),
    checker: Checker::Plain(reliability::polynomial),
};
