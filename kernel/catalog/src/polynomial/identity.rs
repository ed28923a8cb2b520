use jacobian_check::Only;
use jacobian_check::polynomial::{self as check, PrimeModulus, Sides, Verdict, Written};
use jacobian_compute::polynomial::{self as compute, Comparison};
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::Polynomial;

use super::{Naming, ring};

pub static IDENTITY: Entry<Sides, Naming, Verdict, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.identity.verify",
        title: "Check an algebraic identity",
        description: "Whether two polynomials or rational functions are equal. Send both sides as written. \
            A false identity comes with a point where both sides are defined and differ. Modulo a prime p the \
            coefficients are compared, so x^p is not x, though no point shows it.",
        tags: "equal, equality, equation, equivalent, same, expressions, rational functions, fractions, prove, \
            algebra, both sides, cube or square of a sum",
        paraphrases: "confirm that the left side equals the right side for all values; do two formulas always agree; \
            validate my expansion or factoring; LHS = RHS; polynomial identity testing, PIT",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": "(x+y)^2", "right": "x^2 + 2*x*y + y^2"}"#, value: "true" },
            Example { payload: r#"{"left": "1/(x-1) - 1/(x+1)", "right": "2/(x^2-1)"}"#, value: "true" },
            Example { payload: r#"{"left": "(x+y)^2", "right": "x^2 + y^2"}"#, value: "false" },
        ],
    },
    relation: &check::IDENTITY,
    source: Source::Producer,
    produce: |Sides { left, right, modulus }, _, job| {
        let (ring, certificate) = ring([], &[], modulus, job)?;
        let verdict = match compute::compare(&left.0, &right.0, &ring)? {
            Comparison::Equal => Verdict { value: true, point: None },
            Comparison::Different(point) => Verdict { value: false, point },
        };
        Ok(Finding::certified(verdict, certificate))
    },
};

pub static NORMAL_FORM: Entry<Written, Naming, Only<Polynomial>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.normal_form",
        title: "Expand a polynomial",
        description: "Multiplies out and collects terms, in lexicographic order with the variables \
            alphabetical. 0^0 is 1.",
        tags: "simplify, multiply, product, power, sum, expansion, collect, canonical, expression, cube or square of a \
            sum, binomial theorem, brackets, parentheses, distribute, like terms",
        paraphrases: "multiply out the brackets and combine terms; FOIL; write a product such as (x + y)^5 as a sum \
            of monomials; put in standard form; remove parentheses and tidy up the algebra",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "(x+y)^3"}"#, value: r#""x^3 + 3*x^2*y + 3*x*y^2 + y^3""# },
            Example { payload: r#"{"polynomial": "(x - 1/2)(x + 0.5)"}"#, value: r#""x^2 - 1/4""# },
            Example { payload: r#"{"polynomial": "(x - 1)^5", "modulus": 5}"#, value: r#""x^5 + 4""# },
        ],
    },
    relation: &check::NORMAL_FORM,
    source: Source::Producer,
    produce: |Written { polynomial, modulus }, _, job| {
        let (ring, certificate) = ring([], polynomial.0.names(), modulus, job)?;
        Ok(Finding::certified(Only { value: compute::expand(&polynomial.0, &ring)? }, certificate))
    },
};
