use std::slice::from_ref;

use jacobian_check::Only;
use jacobian_check::polynomial::{
    self as check, AtPoint, Division, InVariable, PrimeModulus, PrimitivePart, Quotient, Samples, Single, Substitution,
};
use jacobian_compute::polynomial as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Polynomial, Rational};

use super::{Naming, ring};

pub static VALUE: Entry<AtPoint, (), Only<Rational>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.value",
        title: "Evaluate a polynomial at a point",
        description: "The exact value where each variable is a rational number.",
        tags: "evaluation, plug in, Horner",
        paraphrases: "what is p(x) when x is a given number; put numbers in for the variables; compute f(3) for a \
            quadratic or cubic; polyval; numerical result of a polynomial at a fraction",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "x^2*y - 1", "point": {"x": "1/2", "y": 3}}"#, value: r#""-1/4""# },
            Example { payload: r#"{"polynomial": "x^100 + 1", "point": [2], "modulus": 7}"#, value: r#""3""# },
        ],
    },
    relation: &check::VALUE,
    source: Source::Producer,
    produce: |AtPoint { polynomial, point, variables, modulus }, (), job| {
        let (ring, certificate) = ring([], variables, modulus, job)?;
        Ok(Finding::certified(Only { value: compute::value(polynomial, &point.coordinates, &ring)? }, certificate))
    },
};

pub static SUBSTITUTION: Entry<Substitution, Naming, Only<Polynomial>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.substitution",
        title: "Substitute polynomials for variables",
        description: "Replaces the named variables, all at once, and expands. The other variables stay.",
        tags: "compose, composition, change of variables, shift, specialise, partial evaluation",
        paraphrases: "replace a variable by an expression; plug one polynomial into another; p(q(x)) or f(x + 1); \
            rewrite in terms of new variables; subs; Taylor shift of the argument",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"polynomial": "x^2 + y*z", "substitutions": {"x": "y + 1", "y": 2}}"#,
            value: r#""y^2 + 2*y + 2*z + 1""#,
        }],
    },
    relation: &check::SUBSTITUTION,
    source: Source::Producer,
    produce: |Substitution { polynomial, substitutions, modulus }, _, job| {
        let (ring, certificate) = ring(substitutions.0.values().chain([polynomial]), &[], modulus, job)?;
        Ok(Finding::certified(Only { value: compute::substitution(polynomial, &substitutions.0, &ring)? }, certificate))
    },
};

pub static DERIVATIVE: Entry<InVariable, Naming, Only<Polynomial>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.derivative",
        title: "Derivative of a polynomial",
        description: "The partial derivative in one variable.",
        tags: "differentiate, slope, calculus, partial derivative, rate of change",
        paraphrases: "d/dx of a polynomial; f prime of x, dy/dx; differentiation with respect to one variable; power \
            rule; formula for the slope of the tangent line; diff",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"polynomial": "x^3*y + y^2", "variable": "x"}"#, value: r#""3*x^2*y""# }],
    },
    relation: &check::DERIVATIVE,
    source: Source::Producer,
    produce: |InVariable { polynomial, variable, modulus }, _, job| {
        let (ring, certificate) = ring([polynomial], from_ref(&variable.0), modulus, job)?;
        Ok(Finding::certified(Only { value: compute::derivative(polynomial, &ring)? }, certificate))
    },
};

pub static ANTIDERIVATIVE: Entry<InVariable, Naming, Only<Option<Polynomial>>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.antiderivative",
        title: "Antiderivative of a polynomial",
        description: "The integral in one variable, with no constant term. Modulo a prime p it is null if p divides \
            an exponent plus one, since then there is none.",
        tags: "integrate, integration, indefinite integral, calculus, primitive, area under a curve",
        paraphrases: "function whose derivative is the given polynomial; undo differentiation; integral with respect \
            to x, dx; reverse power rule; anti-derivative term by term",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "x^2 + 1"}"#, value: r#""1/3*x^3 + x""# },
            Example { payload: r#"{"polynomial": "x^2 + 1", "modulus": 3}"#, value: "null" },
        ],
    },
    relation: &check::ANTIDERIVATIVE,
    source: Source::Producer,
    produce: |InVariable { polynomial, variable, modulus }, _, job| {
        let (ring, certificate) = ring([polynomial], from_ref(&variable.0), modulus, job)?;
        Ok(Finding::certified(Only { value: compute::antiderivative(polynomial, &ring)? }, certificate))
    },
};

pub static PRIMITIVE_PART: Entry<Single, Naming, PrimitivePart, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.primitive_part",
        title: "Content and primitive part",
        description: "The multiple with coprime integer coefficients and a positive lead, and the `content` that was \
            divided out, which carries the sign. Modulo a prime it is the monic multiple. Both are 0 for 0.",
        tags: "clear denominators, normalise, monic, common factor of coefficients",
        paraphrases: "pull out the gcd of the coefficients; scale a polynomial to whole coefficients with no shared \
            factor; get rid of fractions in a polynomial; normalize; primpart, as in Gauss's lemma",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"polynomial": "-4/3*x^2 + 2*y"}"#, value: r#""2*x^2 - 3*y""# }],
    },
    relation: &check::PRIMITIVE_PART,
    source: Source::Producer,
    produce: |Single { polynomial, modulus }, _, job| {
        let (ring, certificate) = ring([polynomial], &[], modulus, job)?;
        let (content, value) = compute::primitive_part(polynomial, &ring)?;
        Ok(Finding::certified(PrimitivePart { value, content }, certificate))
    },
};

pub static DIVISION: Entry<Division, (), Quotient, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.division",
        title: "Divide polynomials with a remainder",
        description: "The quotient of `left` by `right`, and the `remainder`. The divisor's lexicographic leading \
            term divides no term of the remainder, which in one variable means a lower degree.",
        tags: "long division, quotient, divisible, divides, synthetic, reduce",
        paraphrases: "what is left over when one polynomial is divided by another; does one polynomial go evenly into \
            another; Euclidean division, divmod; f mod g; Ruffini's rule",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": "x^3 + 2", "right": "2*x - 2"}"#, value: r#""1/2*x^2 + 1/2*x + 1/2""# },
            Example {
                payload: r#"{"left": "x^2*y - y^3", "right": "x + y", "modulus": 5}"#,
                value: r#""x*y + 4*y^2""#,
            },
        ],
    },
    relation: &check::DIVISION,
    source: Source::Producer,
    produce: |Division { left, right, variables, modulus, .. }, (), job| {
        let (ring, certificate) = ring([], variables, modulus, job)?;
        let [value, remainder] = compute::division(left, right, &ring)?;
        Ok(Finding::certified(Quotient { value, remainder }, certificate))
    },
};

pub static INTERPOLATION: Entry<Samples, (), Only<Polynomial>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.compute.interpolation",
        title: "Interpolate a polynomial through points",
        description: "The polynomial of least degree in one variable through the points. No points give 0.",
        tags: "Lagrange, Newton, fit, curve through, samples",
        paraphrases: "find the polynomial that takes given values; parabola or cubic passing exactly through data \
            points; recover a formula from a table of x and y values; divided differences; interpolant",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"points": [[1, 1], [2, 3], [3, 6]]}"#, value: r#""1/2*x^2 + 1/2*x""# }],
    },
    relation: &check::INTERPOLATION,
    source: Source::Producer,
    produce: |Samples { points, variable, modulus }, (), job| {
        let (ring, certificate) = ring([], from_ref(&variable.0), modulus, job)?;
        Ok(Finding::certified(Only { value: compute::interpolation(points, &ring)? }, certificate))
    },
};
