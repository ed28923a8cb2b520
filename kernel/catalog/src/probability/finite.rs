use jacobian_check::Only;
use jacobian_check::probability::{
    self as check, Copies, Expected, Mapped, Moment, OneDistribution, TwoDistributions, WithEvent,
};
use jacobian_compute::probability as compute;
use jacobian_runtime::{Entry, Example, Listing, Provider, Source};
use jacobian_values::Rational;
use jacobian_values::probability::Distribution;

use crate::plainly;

pub static EVENT_PROBABILITY: Entry<WithEvent, (), Only<Rational>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.event_probability",
        title: "Probability of an event",
        description: "The exact probability that one draw from a finite distribution lies in the event. Outcomes are \
            rational numbers. A distribution is listed, or named: a sum of dice such as 3d6, discrete_uniform(low, \
            high) on the integers between and at both ends, bernoulli(p), binomial(n, p) or \
            hypergeometric(population, successes, draws).",
        tags: "chance, odds, dice, coin, cards, tail, cumulative, CDF, PMF, discrete random variable, likelihood, how \
            likely, roll, toss, at least",
        paraphrases: "what are the chances of rolling a given total; odds of exactly k heads in n coin flips; P(X >= \
            k) or P(X = k); drawing balls from an urn without replacement; at most k successes",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"distribution": "2d6", "event": "x >= 10"}"#, value: r#""1/6""# },
            Example {
                payload: r#"{"distribution": [[0, "1/2"], [1, "1/3"], [5, "1/6"]], "event": [0, 5]}"#,
                value: r#""2/3""#,
            },
        ],
    },
    relation: &check::EVENT_PROBABILITY,
    source: Source::Producer,
    produce: |WithEvent { distribution, event }, (), job| {
        plainly(compute::event_probability(distribution, event, job.budget)?)
    },
};

pub static CONDITIONAL: Entry<WithEvent, (), Only<Option<Distribution>>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.conditional",
        title: "Conditional distribution given an event",
        description: "The outcomes in the event, with their probabilities scaled to add up to 1. Null if the event \
            has probability 0.",
        tags: "conditioning, Bayes, posterior, truncated, discrete random variable",
        paraphrases: "update the probabilities knowing that something happened; distribution of X given that it lies \
            in a set; P(X = x given A); restrict and renormalize; die roll given that it is even",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"distribution": "binomial(2, 1/2)", "event": "x > 0"}"#,
                value: r#"[["1", "2/3"], ["2", "1/3"]]"#,
            },
            Example { payload: r#"{"distribution": "d6", "event": [7]}"#, value: "null" },
        ],
    },
    relation: &check::CONDITIONAL,
    source: Source::Producer,
    produce: |WithEvent { distribution, event }, (), job| {
        plainly(compute::conditional(distribution, event, job.budget)?)
    },
};

pub static PUSHFORWARD: Entry<Mapped, (), Only<Distribution>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.pushforward",
        title: "Distribution of a function of a random variable",
        description: "The distribution of the image of one draw, as rising pairs [outcome, probability]. The map \
            must be defined at each outcome of positive probability. The map x lists a named distribution.",
        tags: "push-forward, image measure, transform, probability mass function, PMF table",
        paraphrases: "law of Y = f(X); probabilities after applying a formula to each outcome; distribution of the \
            square or remainder of a die roll; derived or induced distribution; tabulate a named distribution",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"distribution": "discrete_uniform(-1, 2)", "map": "x^2"}"#,
                value: r#"[["0", "1/4"], ["1", "1/2"], ["4", "1/4"]]"#,
            },
            Example {
                payload: r#"{"distribution": "d3", "map": [[1, 0], [2, 5], [3, 0]]}"#,
                value: r#"[["0", "2/3"], ["5", "1/3"]]"#,
            },
        ],
    },
    relation: &check::PUSHFORWARD,
    source: Source::Producer,
    produce: |Mapped { distribution, map }, (), job| plainly(compute::pushforward(distribution, map, job.budget)?),
};

pub static EXPECTATION: Entry<Expected, (), Only<Rational>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.expectation",
        title: "Expected value of a random variable",
        description: "The exact mean of a finite distribution, or of a function of its outcome.",
        tags: "expectation, average, payoff, dice, discrete probability, mean, first moment, distribution",
        paraphrases: "what do I get on average in the long run; E[X] or E[f(X)]; EV, expected winnings or fair price \
            of a bet; probability-weighted average of the outcomes; LOTUS",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"distribution": "d6"}"#, value: r#""7/2""# },
            Example { payload: r#"{"distribution": {"1": "1/4", "2": "3/4"}, "map": "1/x"}"#, value: r#""5/8""# },
        ],
    },
    relation: &check::EXPECTATION,
    source: Source::Producer,
    produce: |Expected { distribution, map }, (), job| {
        plainly(compute::expectation(distribution, map.as_ref(), job.budget)?)
    },
};

pub static VARIANCE: Entry<OneDistribution, (), Only<Rational>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.variance",
        title: "Variance of a random variable",
        description: "The exact mean squared distance from the mean of a finite distribution. For data, given as \
            `uniform`, this is the population variance.",
        tags: "standard deviation, spread, discrete probability, dispersion, second central moment, distribution",
        paraphrases: "how spread out are the outcomes; Var(X) or sigma squared; average squared deviation from the \
            mean; square of the SD or std dev; variability of a die roll or data set",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"distribution": "d6"}"#, value: r#""35/12""# },
            Example { payload: r#"{"distribution": {"uniform": [1, 1, 4]}}"#, value: r#""2""# },
        ],
    },
    relation: &check::VARIANCE,
    source: Source::Producer,
    produce: |OneDistribution { distribution }, (), job| plainly(compute::moment(distribution, 2, true, job.budget)?),
};

pub static MOMENT: Entry<Moment, (), Only<Rational>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.moment",
        title: "Moment of a finite distribution",
        description: "E[X^order], or with `central` E[(X - E[X])^order]. The moment of order 0 is 1.",
        tags: "raw or central moments, skewness, kurtosis, discrete random variable, probability",
        paraphrases: "expected value of X to the kth power; E[X^2] or E[X^3]; average cube or fourth power of the \
            deviation from the mean; third, fourth or higher moment about the origin or the mean",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"distribution": "d6", "order": 2}"#, value: r#""91/6""# },
            Example {
                payload: r#"{"distribution": "bernoulli(1/3)", "order": 3, "central": true}"#,
                value: r#""2/27""#,
            },
        ],
    },
    relation: &check::MOMENT,
    source: Source::Producer,
    produce: |Moment { distribution, order, central }, (), job| {
        plainly(compute::moment(distribution, *order, *central == Some(true), job.budget)?)
    },
};

pub static CONVOLUTION: Entry<TwoDistributions, (), Only<Distribution>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.convolution",
        title: "Sum of two independent random variables",
        description: "The distribution of the sum of one draw from each of two finite distributions. For a \
            difference, first push one forward by -x.",
        tags: "convolve, dice, discrete probability, distribution of a sum, total",
        paraphrases: "law of X + Y; add the results of two different dice; probabilities of each combined score from \
            two independent draws; combine two probability mass functions by adding outcomes",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"left": "d2", "right": [[0, "1/3"], [1, "2/3"]]}"#,
            value: r#"[["1", "1/6"], ["2", "1/2"], ["3", "1/3"]]"#,
        }],
    },
    relation: &check::CONVOLUTION,
    source: Source::Producer,
    produce: |TwoDistributions { left, right }, (), job| plainly(compute::convolution(left, right, job.budget)?),
};

pub static CONVOLUTION_POWER: Entry<Copies, (), Only<Distribution>, ()> = Entry {
    listing: Listing {
        id: "probability.compute.convolution_power",
        title: "Sum of n independent draws from one distribution",
        description: "The n-fold convolution of a finite distribution with itself. The sum of no draws is 0.",
        tags: "iid, random walk, repeated trials, dice, discrete probability, binomial distribution, total, rolls, \
            coin tosses",
        paraphrases: "distribution of the total after rolling the same die n times; add up n i.i.d. copies of a \
            variable; where a random walker is after n steps; law of X1 + ... + Xn; n-fold self-convolution",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"distribution": {"uniform": [-1, 1]}, "n": 2}"#,
            value: r#"[["-2", "1/4"], ["0", "1/2"], ["2", "1/4"]]"#,
        }],
    },
    relation: &check::CONVOLUTION_POWER,
    source: Source::Producer,
    produce: |Copies { distribution, n }, (), job| plainly(compute::convolution_power(distribution, *n, job.budget)?),
};
