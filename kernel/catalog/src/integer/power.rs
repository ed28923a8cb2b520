//! Roots, powers and digits.

use jacobian_check::Only;
use jacobian_check::integer::{
    self as check, Bracket, Divisible, Number, Numeral, Obstructions, PerfectPower, Radicand, Root,
};
use jacobian_compute::integer as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::Integer;

use super::answer;
use crate::plainly;

pub static ROOT: Entry<Radicand, (), Root, ()> = Entry {
    listing: Listing {
        id: "integer.compute.root",
        title: "Integer root",
        description: "The kth root of n rounded towards zero, and whether it is `exact`. Null for an even root of \
                      a negative number.",
        tags: "isqrt, floor of the square root, cube root, nth root",
        paraphrases: "largest whole number whose square or kth power does not exceed n; square root rounded down; \
            iroot; integer part of a cube root; truncated kth root of a big number",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 1000, "k": 3}"#, value: r#""10""# },
            Example { payload: r#"{"n": 99}"#, value: r#""9""# },
        ],
    },
    relation: &check::ROOT,
    source: Source::Producer,
    produce: |Radicand { n, k }, (), job| {
        let (value, exact) = compute::root(n, k.unwrap_or(2), job.budget)?.unzip();
        Ok(Finding::certified(Root { value, exact: exact == Some(true) }, ()))
    },
};

pub static VALUATION: Entry<Divisible, (), Only<Option<Integer>>, ()> = Entry {
    listing: Listing {
        id: "integer.compute.valuation",
        title: "Valuation of an integer at a prime",
        description: "The exponent of the highest power of `base` that divides n. The base need not be prime. Null \
                      for 0, which every power divides.",
        tags: "p-adic order, multiplicity, trailing zeros, highest power dividing, exponent of a prime, Legendre's \
            formula",
        paraphrases: "how many times a prime divides a number; how often can n be divided by p evenly; v_p(n) or \
            ord_p; 2-adic valuation; number of factors of two in an integer",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"n": "100!", "base": 5}"#, value: r#""24""# }],
    },
    relation: &check::VALUATION,
    source: Source::Producer,
    produce: |Divisible { n, base }, (), job| plainly(compute::valuation(n, base, job.budget)?.map(Integer::from)),
};

pub static DIGITS: Entry<Numeral, (), Only<Vec<Integer>>, ()> = Entry {
    listing: Listing {
        id: "integer.compute.digits",
        title: "Digits of an integer in a base",
        description: "The digits of |n|, the leading one first. 0 has the one digit 0.",
        tags: "radix, base conversion, binary, hexadecimal, decimal expansion, octal, ternary, bits, convert, \
            representation",
        paraphrases: "write a number in base 2, 8 or 16; change from decimal to another numeral system; positional \
            notation; hex or binary form; split a whole number into its digits",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 255, "base": 16}"#, value: r#"["15", "15"]"# },
            Example { payload: r#"{"n": 2024}"#, value: r#"["2", "0", "2", "4"]"# },
        ],
    },
    relation: &check::DIGITS,
    source: Source::Producer,
    produce: |Numeral { n, base }, (), job| {
        plainly(compute::digits(n, &base.clone().unwrap_or(10.into()), job.budget)?)
    },
};

pub static SQUARE: Entry<Number, (), Only<bool>, Bracket> = Entry {
    listing: Listing {
        id: "integer.decide.square",
        title: "Whether an integer is a perfect square",
        description: "Whether n is the square of an integer. 0 is, and no negative number is.",
        tags: "is square, issquare, square number",
        paraphrases: "is a number some integer times itself; is the square root a whole number; can n be written as \
            k^2 or k squared; test squareness, as of 144 or 1369",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 144}"#, value: "true" },
            Example { payload: r#"{"n": "10^40+1"}"#, value: "false" },
        ],
    },
    relation: &check::SQUARE,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        let (root, value) = compute::root(n, 2, job.budget)?.unwrap_or_default();
        Ok(Finding::certified(Only { value }, Bracket { root }))
    },
};

pub static PERFECT_POWER: Entry<Number, (), PerfectPower, Obstructions> = Entry {
    listing: Listing {
        id: "integer.decide.perfect_power",
        title: "Whether an integer is a perfect power",
        description: "Whether n is `base` to an `exponent` above 1, and the largest such exponent. 0, 1 and -1 are \
                      powers, with no largest exponent.",
        tags: "is power, ispower, cube, prime power",
        paraphrases: "can a number be written as a^b with b at least 2; is it a whole number raised to some higher \
            exponent; perfect cube or fifth power; recover the base and exponent",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"n": 1728}"#, value: "true" },
            Example { payload: r#"{"n": 72}"#, value: "false" },
        ],
    },
    relation: &check::PERFECT_POWER,
    source: Source::Producer,
    produce: |Number { n }, (), job| {
        let power = compute::perfect_power(n, job.budget)?;
        let (base, exponent) = (power.exponent > 1).then(|| (power.base.clone(), power.exponent.into())).unzip();
        let found = PerfectPower { value: base.is_some() || n.bits() <= 1, base, exponent };
        answer(found, job, || Ok(Obstructions { moduli: power.obstructions(job.budget)? }))
    },
};
