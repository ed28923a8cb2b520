use jacobian_check::Only;
use jacobian_check::sequence::{self as check, Coprime, Differences, Recurrence, Series, Terms};
use jacobian_compute::sequence::{self as compute, Fit};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Error, Long, Rational};

use crate::integer::certificate::modulus_certificate;
use crate::plainly;
use crate::polynomial::Naming;
use crate::synonyms::Synonyms;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &Synonyms(&RECURRENCE_TERM, &[("initial_values", "initial"), ("initial_terms", "initial"), ("index", "n")]),
    &RECURRENCE,
    &Synonyms(&SERIES_COEFFICIENTS, &[("expression", "function")]),
    &DIFFERENCES,
];

static RECURRENCE_TERM: Entry<Recurrence, (), Only<Long<Rational>>, ()> = Entry {
    listing: Listing {
        id: "sequence.compute.recurrence_term",
        title: "Term of a linear recurrence",
        description: "a(n), where the sequence begins with `initial` from a(0) and goes on by a(n) = c1*a(n-1) + ... \
            + cd*a(n-d). With a `modulus`, which need not be prime, it gives the least residue, and n may be huge.",
        tags: "nth term, constant coefficients, Fibonacci modulo, tribonacci, Pell, C-finite, difference equation, \
            recursion",
        paraphrases: "far-off value of a recursively defined sequence; each term is a fixed combination of the \
            previous ones; compute a(n) mod m from a rule and starting values; Padovan, Perrin or Jacobsthal \
            numbers",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"coefficients": [2, 1], "initial": [0, 1], "n": 10}"#, value: r#""2378""# },
            Example {
                payload: r#"{"coefficients": [1, 1], "initial": [0, 1], "n": "10^18", "modulus": "10^9 + 7"}"#,
                value: r#""209783453""#,
            },
            Example { payload: r#"{"coefficients": ["1/2", "1/2"], "initial": [0, 1], "n": 5}"#, value: r#""11/16""# },
        ],
    },
    relation: &check::RECURRENCE_TERM,
    source: Source::Producer,
    produce: |Recurrence { coefficients, initial, n, modulus }, (), job| {
        plainly(compute::recurrence_term(coefficients, initial, n, modulus.as_ref(), job.budget)?)
    },
};

static RECURRENCE: Entry<Terms, (), Only<Vec<Rational>>, Coprime> = Entry {
    listing: Listing {
        id: "sequence.search.recurrence",
        title: "Guess a linear recurrence from terms",
        description: "The shortest c1, ..., cd with a(n) = c1*a(n-1) + ... + cd*a(n-d) for each given term from a(d) \
            on. It is a fit, and proves nothing of later terms. Almost any 2d terms have such a fit, so it takes at \
            least 2d + 1. Zeros at the end of the list pass over irregular first terms.",
        tags: "Berlekamp, Massey, find, pattern, minimal, shift register, LFSR, next term, extrapolate, continue, \
            identify",
        paraphrases: "what rule generates these numbers; discover how each term depends on the previous ones; infer a \
            recursion from the first few values; linear complexity; fit a recursive formula to a sequence",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"terms": [0, 1, 1, 2, 3, 5, 8, 13]}"#, value: r#"["1", "1"]"# },
            Example { payload: r#"{"terms": [0, 1, 4, 9, 16, 25, 36]}"#, value: r#"["3", "-3", "1"]"# },
            Example { payload: r#"{"terms": [1, 0, 0, 1, 0, 1, 1, 1], "modulus": 2}"#, value: r#"["0", "1", "1"]"# },
        ],
    },
    relation: &check::RECURRENCE,
    source: Source::Producer,
    produce: |Terms { terms, modulus }, (), job| {
        let word = modulus.as_ref().map(|modulus| modulus.word().unwrap_or(u64::MAX));
        if word >= Some(1 << 62) {
            return Err(Error::invalid("the modulus is not below 2^62", "").at("modulus"));
        }
        modulus_certificate(modulus, job)?;
        let Some(Fit { coefficients, prime }) = compute::shortest_recurrence(terms, word, job.budget)? else {
            let searched = "Recurrences with fewer than half as many coefficients as there are terms.".to_owned();
            return Ok(Finding::Nothing { searched, stopped: None });
        };
        Ok(Finding::certified(Only { value: coefficients }, Coprime { coprime_modulo: prime }))
    },
};

static SERIES_COEFFICIENTS: Entry<Series, Naming, Only<Vec<Rational>>, ()> = Entry {
    listing: Listing {
        id: "sequence.compute.series_coefficients",
        title: "Power series of a rational function",
        description: "The first `count` coefficients at 0, from the constant up. A factor that cancels is no pole.",
        tags: "generating function, Taylor, Maclaurin, expansion, making change",
        paraphrases: "expand a quotient of polynomials in powers of x; coefficient of x^n in 1/(1 - x - x^2); read \
            off the first terms of an ordinary generating function; OGF; formal power series, FPS",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"function": "x/(1 - x - x^2)", "count": 8}"#,
                value: r#"["0", "1", "1", "2", "3", "5", "8", "13"]"#,
            },
            Example { payload: r#"{"function": "t/(2*t - t^2)", "count": 3}"#, value: r#"["1/2", "1/4", "1/8"]"# },
        ],
    },
    relation: &check::SERIES_COEFFICIENTS,
    source: Source::Producer,
    produce: |Series { function, count }, _, job| {
        plainly(compute::series_coefficients(&function.0, *count, job.budget)?)
    },
};

static DIFFERENCES: Entry<Differences, (), Only<Vec<Rational>>, ()> = Entry {
    listing: Listing {
        id: "sequence.compute.differences",
        title: "Finite differences of a sequence",
        description: "a(n + 1) - a(n), taken `order` times. Each time leaves one term fewer, down to none.",
        tags: "forward differences, difference table, delta, successive",
        paraphrases: "subtract each term from the next; gaps between consecutive entries of a list; first, second or \
            higher differences; discrete derivative; increments of neighbouring values",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"terms": [1, 4, 9, 16, 25]}"#, value: r#"["3", "5", "7", "9"]"# },
            Example { payload: r#"{"terms": [0, 1, 8, 27, 64], "order": 3}"#, value: r#"["6", "6"]"# },
        ],
    },
    relation: &check::DIFFERENCES,
    source: Source::Producer,
    produce: |Differences { terms, order }, (), job| {
        plainly(compute::differences(terms, order.unwrap_or(1), job.budget)?)
    },
};
