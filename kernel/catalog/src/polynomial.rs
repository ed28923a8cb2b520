use jacobian_check::Only;
use jacobian_check::polynomial::{self as check, Sides, Verdict, Written};
use jacobian_compute::polynomial::{self as compute, Comparison};
use jacobian_runtime::{Capability, Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Polynomial, Variables, fields};

use crate::plainly;

pub static CAPABILITIES: &[&dyn Capability] = &[&IDENTITY, &NORMAL_FORM];

fields! {
    /// Reading uses these. They are no part of the claim.
    pub struct Naming {
        /// Needed only for term lists, and for names such as `ab` that could be products.
        variables: Variables,
    }
}

static IDENTITY: Entry<Sides, Naming, Verdict, ()> = Entry {
    listing: Listing {
        id: "polynomial.identity.verify",
        title: "Check an algebraic identity",
        description: "Whether two polynomials or rational functions over Q are equal. Send both sides as written. \
            A false identity comes with a point where both sides are defined and differ.",
        tags: "equal, equality, equation, equivalent, same, expressions, rational functions, fractions, prove, algebra",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": "(x+y)^2", "right": "x^2 + 2*x*y + y^2"}"#, value: "true" },
            Example { payload: r#"{"left": "1/(x-1) - 1/(x+1)", "right": "2/(x^2-1)"}"#, value: "true" },
            Example { payload: r#"{"left": "(x+y)^2", "right": "x^2 + y^2"}"#, value: "false" },
        ],
    },
    relation: &check::IDENTITY,
    source: Source::Producer,
    produce: |Sides { left, right }, _, job| {
        let verdict = match compute::compare(&left.0, &right.0, job.budget)? {
            Comparison::Equal => Verdict { value: true, point: None },
            Comparison::Different(point) => Verdict { value: false, point },
        };
        Ok(Finding::certified(verdict, ()))
    },
};

static NORMAL_FORM: Entry<Written, Naming, Only<Polynomial>, ()> = Entry {
    listing: Listing {
        id: "polynomial.compute.normal_form",
        title: "Expand a polynomial",
        description: "Multiplies out and collects terms over Q, in lexicographic order with the variables \
            alphabetical. 0^0 is 1.",
        tags: "simplify, multiply, product, power, sum, expansion, collect, canonical, expression",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "(x+y)^3"}"#, value: r#""x^3 + 3*x^2*y + 3*x*y^2 + y^3""# },
            Example { payload: r#"{"polynomial": "(x - 1/2)(x + 0.5)"}"#, value: r#""x^2 - 1/4""# },
        ],
    },
    relation: &check::NORMAL_FORM,
    source: Source::Producer,
    produce: |Written { polynomial }, _, job| plainly(compute::expand(&polynomial.0, job.budget)?),
};
