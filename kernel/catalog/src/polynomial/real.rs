use jacobian_check::Only;
use jacobian_check::polynomial::{self as check, Census, OnInterval, Positivity, Repeated, RootSearch};
use jacobian_compute::polynomial as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::Rational;

use super::Naming;

fn census(compute::Census { cuts, repeated }: compute::Census) -> Census {
    Census { cuts, repeated: repeated.map(|[common, simple, slope]| Repeated { common, simple, slope }) }
}

pub static REAL_ROOTS: Entry<RootSearch, Naming, Only<Vec<Vec<Rational>>>, Census> = Entry {
    listing: Listing {
        id: "polynomial.compute.real_roots",
        title: "Isolate the real roots of a polynomial",
        description: "One closed interval [low, high] for each distinct real root, disjoint and in rising order. \
            Equal ends give a root exactly. A repeated root counts once, and the zero polynomial is refused.",
        tags: "zeros, solve a quadratic or cubic equation, count roots, root isolation, approximate, Sturm, Descartes, \
            univariate, quartic, quintic, sign changes",
        paraphrases: "where does a polynomial cross the x-axis; how many real solutions does p(x) = 0 have; \
            x-intercepts; bracket or locate each real zero; real numbers at which it vanishes",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "x^3 - 2*x"}"#, value: r#"[["-2", "-1"], ["0", "0"], ["1", "2"]]"# },
            Example {
                payload: r#"{"polynomial": "x^2 - 2", "interval": [0, "infinity"], "width": "1/100"}"#,
                value: r#"[["181/128", "91/64"]]"#,
            },
        ],
    },
    relation: &check::REAL_ROOTS,
    source: Source::Producer,
    produce: |RootSearch { polynomial, interval, width }, _, job| {
        let (roots, found) = compute::real_roots(polynomial, interval, width.as_ref(), job.budget)?;
        Ok(Finding::certified(Only { value: roots.into_iter().map(Vec::from).collect() }, census(found)))
    },
};

pub static POSITIVE: Entry<OnInterval, Naming, Positivity, Census> = Entry {
    listing: Listing {
        id: "polynomial.decide.positive",
        title: "Is a polynomial positive on an interval?",
        description: "Whether a polynomial in one variable is strictly positive at every real point of the interval, \
            or of the whole line. If not, `point` is a rational point where it is negative or zero.",
        tags: "inequality, sign, positivity, greater than zero, definite, no real root, nonnegative, negative",
        paraphrases: "does p(x) stay above zero for all real x; is the curve always above the x-axis between a and b; \
            prove a strict one-variable polynomial inequality; never zero or negative",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "x^4 - x + 1"}"#, value: "true" },
            Example { payload: r#"{"polynomial": "x - x^2", "interval": "(0, 1)"}"#, value: "true" },
            Example { payload: r#"{"polynomial": "x^2 - 3*x + 2", "interval": [0, 4]}"#, value: "false" },
        ],
    },
    relation: &check::POSITIVE,
    source: Source::Producer,
    produce: |OnInterval { polynomial, interval }, _, job| {
        let (value, point, found) = match compute::positivity(polynomial, interval, job.budget)? {
            compute::Positivity::Positive(found) => (true, None, found),
            compute::Positivity::NotAt(point) => (false, Some(point), Default::default()),
            compute::Positivity::Vanishes(found) => (false, None, found),
        };
        Ok(Finding::certified(Positivity { value, point }, census(found)))
    },
};
