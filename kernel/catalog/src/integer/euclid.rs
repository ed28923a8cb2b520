//! Common divisors and multiples, and continued fractions.

use jacobian_check::Only;
use jacobian_check::integer::{self as check, Bezout, Combination, Pair};
use jacobian_compute::integer as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Integer, Rational};

use super::answer;
use crate::plainly;

pub static GCD: Entry<Pair, (), Only<Integer>, Bezout> = Entry {
    listing: Listing {
        id: "integer.compute.gcd",
        title: "Greatest common divisor of two integers",
        description: "The nonnegative gcd, checked by a Bézout identity. gcd(0, 0) is 0.",
        tags: "highest common factor, hcf, coprime, numbers, Euclid, relatively prime, greatest common factor",
        paraphrases: "largest number that divides both; biggest whole number going evenly into two numbers; GCD or \
            GCF; greatest common measure; do two numbers share a factor",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": 84, "right": 30}"#, value: r#""6""# },
            Example { payload: r#"{"left": "2^120-1", "right": "2^84-1"}"#, value: r#""4095""# },
        ],
    },
    relation: &check::GCD,
    source: Source::Producer,
    produce: |Pair { left, right }, (), job| {
        if !job.certify {
            return Ok(Finding::Answer(Only { value: compute::gcd(left, right, job.budget)? }, None));
        }
        let [value, s, t] = compute::extended_gcd(left, right, job.budget)?;
        Ok(Finding::certified(Only { value }, Bezout { s, t }))
    },
};

pub static LCM: Entry<Pair, (), Only<Integer>, Combination> = Entry {
    listing: Listing {
        id: "integer.compute.lcm",
        title: "Least common multiple of two integers",
        description: "The nonnegative lcm. It is 0 if either number is.",
        tags: "lowest common multiple, common denominator, smallest common multiple",
        paraphrases: "smallest number divisible by both; first positive integer that two numbers both go into; LCM or \
            LCD; lowest common denominator; when two repeating periods line up again",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"left": 84, "right": 30}"#, value: r#""420""# }],
    },
    relation: &check::LCM,
    source: Source::Producer,
    produce: |Pair { left, right }, (), job| {
        answer(Only { value: compute::lcm(left, right, job.budget)? }, job, || {
            let [value, s, t] = compute::extended_gcd(left, right, job.budget)?;
            Ok(Combination { value, s, t })
        })
    },
};

pub static EXTENDED_GCD: Entry<Pair, (), Combination, ()> = Entry {
    listing: Listing {
        id: "integer.compute.extended_gcd",
        title: "Extended gcd with Bézout coefficients",
        description: "The nonnegative gcd, and integers `s` and `t` with s*left + t*right equal to it.",
        tags: "Bezout identity, extended Euclidean algorithm, xgcd, linear Diophantine equation",
        paraphrases: "write the gcd as an integer combination of two numbers; find integers x and y with ax + by = \
            gcd(a, b); egcd or gcdext; Bezout's lemma multipliers; Euclid with back substitution",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"left": 84, "right": 30}"#, value: r#""6""# }],
    },
    relation: &check::EXTENDED_GCD,
    source: Source::Producer,
    produce: |Pair { left, right }, (), job| {
        let [value, s, t] = compute::extended_gcd(left, right, job.budget)?;
        Ok(Finding::certified(Combination { value, s, t }, ()))
    },
};

pub static CONTINUED_FRACTION: Entry<Only<Rational>, (), Only<Vec<Integer>>, ()> = Entry {
    listing: Listing {
        id: "rational.compute.continued_fraction",
        title: "Continued fraction of a rational number",
        description: "The terms of the simple continued fraction. The first is the floor, the rest are positive, \
                      and the last of those is not 1.",
        tags: "partial quotients, expansion, convergents",
        paraphrases: "write a fraction as nested reciprocals a0 + 1/(a1 + 1/...); successive quotients in Euclid's \
            algorithm for p/q; contfrac or CF terms; regular continued fraction of 355/113",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"value": "355/113"}"#, value: r#"["3", "7", "16"]"# },
            Example { payload: r#"{"value": "-0.3"}"#, value: r#"["-1", "1", "2", "3"]"# },
        ],
    },
    relation: &check::CONTINUED_FRACTION,
    source: Source::Producer,
    produce: |Only { value }, (), job| plainly(compute::continued_fraction(value, job.budget)?),
};
