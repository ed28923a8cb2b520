use jacobian_check::Only;
use jacobian_check::analysis::{self as check, Compared, Enclosure, Halvings, OnBox, Precision, Range, ToDigits};
use jacobian_compute::analysis::{self as compute, Enclosed, Outcome};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::fields;

use crate::synonyms::Synonyms;

pub static CAPABILITIES: &[&dyn Capability] =
    &[&ENCLOSURE, &INEQUALITY, &Synonyms(&RANGE, &[("box", "intervals"), ("interval", "intervals")])];

fields! {
    struct Effort {
        /// The digits after which it gives up. By default 20,000.
        max_digits: Option<u32>,
    }
}

static ENCLOSURE: Entry<ToDigits, (), Enclosure, Precision> = Entry {
    listing: Listing {
        id: "analysis.compute.enclosure",
        title: "Digits of a real constant, with rigorous bounds",
        description: "Exact rationals below and above a constant, at most 10^-digits apart, and its decimal digits. It \
            takes pi, e, + - * / ^ !, sqrt, cbrt, root(x, n), exp, log (natural), log2, log10, abs, floor, ceil, the \
            trigonometric functions in radians, the hyperbolic ones, and asin, acos, atan, asinh, acosh and atanh. A \
            small number gets that many significant digits. An argument that cannot be shown to lie in its function's \
            domain gives UNKNOWN.",
        tags: "interval arithmetic, numerical value, approximate, decimal expansion, arbitrary precision, square root, \
            logarithm, exponential, sine, cosine, transcendental, decimal places, significant figures, pi, \
            numerically",
        paraphrases: "pi or e to 100 decimals; high precision value of an irrational number such as sqrt 2 or ln 2; \
            certified upper and lower estimates; evaluate sin, cos or tan with guaranteed error; ball arithmetic",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"expression": "sqrt(2)", "digits": 6}"#,
                value: r#"["1414213/1000000", "707107/500000"]"#,
            },
            Example {
                payload: r#"{"expression": "e^pi - 4*atan(1) + log(2)*sin(3)", "digits": 3}"#,
                value: r#"["2512/125", "20097/1000"]"#,
            },
        ],
    },
    relation: &check::ENCLOSURE,
    source: Source::Producer,
    produce: |ToDigits { expression, digits }, (), job| {
        let outcome = compute::enclosure(expression, digits.unwrap_or_default(), job.budget);
        Ok(match outcome.map_err(|error| error.at("expression"))? {
            Outcome::Settled(Enclosed { ends, decimal }, bits) => {
                Finding::certified(Enclosure { value: ends.into(), decimal }, Precision { bits })
            }
            Outcome::Unsettled(searched) => Finding::Nothing { searched, stopped: None },
        })
    },
};

static INEQUALITY: Entry<Compared, Effort, Only<bool>, Precision> = Entry {
    listing: Listing {
        id: "analysis.decide.inequality",
        title: "Inequality between real constants",
        description: "Whether <, <=, >, >=, != or == holds, or a chain of them, for constants as \
            analysis.compute.enclosure takes them. Fractions compare exactly. Other constants that cannot be told \
            apart give UNKNOWN, never equality.",
        tags: "compare, which is larger, greater or less than, bound, sign, pi, exp, log, interval arithmetic, bigger, \
            smaller, exceeds",
        paraphrases: "which of two real numbers is greater; is e^pi more than pi^e; rigorously confirm a numerical \
            estimate; compare expressions with roots and logarithms; is a constant positive or negative",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"inequality": "exp(pi*sqrt(163)) < 262537412640768744"}"#, value: "true" },
            Example { payload: r#"{"inequality": "pi^e > e^pi"}"#, value: "false" },
        ],
    },
    relation: &check::INEQUALITY,
    source: Source::Producer,
    produce: |Compared { inequality }, Effort { max_digits }, job| {
        let outcome = compute::inequality(inequality, max_digits.unwrap_or(20_000), job.budget);
        Ok(match outcome.map_err(|error| error.at("inequality"))? {
            Outcome::Settled(value, bits) => Finding::certified(Only { value }, Precision { bits }),
            Outcome::Unsettled(searched) => Finding::Nothing { searched, stopped: None },
        })
    },
};

static RANGE: Entry<OnBox, (), Range, Halvings> = Entry {
    listing: Listing {
        id: "analysis.compute.range",
        title: "Range of a polynomial on a box",
        description: "Bounds on all values of a polynomial for variables in closed intervals, each within 10^-digits of \
            the true minimum or maximum, with points that come so near. An end is exact if the polynomial takes it at \
            that point.",
        tags: "global minimum, maximum, interval enclosure, Bernstein, branch and bound, extreme values",
        paraphrases: "how large or small can a polynomial get when each variable lies between limits; highest and \
            lowest values over a rectangle or closed interval; absolute extrema; box-constrained optimization; upper \
            and lower bounds on the unit square",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"polynomial": "x^2 - x*y", "intervals": {"x": [0, 1], "y": [-1, 1]}}"#,
                value: r#"["-1/4", "2"]"#,
            },
            Example {
                payload: r#"{"polynomial": "x^3 - x", "intervals": [[0, 2]], "digits": 3}"#,
                value: r#"["-3851/10000", "6"]"#,
            },
        ],
    },
    relation: &check::RANGE,
    source: Source::Producer,
    produce: |OnBox { polynomial, intervals, digits, variables }, (), job| {
        let [low, high] =
            compute::range(polynomial, variables, &intervals.ends, digits.unwrap_or_default(), job.budget)?;
        Ok(Finding::certified(
            Range { value: vec![low.bound, high.bound], low_at: low.point, high_at: high.point },
            Halvings { low: low.halvings, high: high.halvings },
        ))
    },
};
