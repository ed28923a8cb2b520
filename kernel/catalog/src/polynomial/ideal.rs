use jacobian_check::Only;
use jacobian_check::polynomial::{
    self as check, BasisCertificate, Candidate, Derivation, Form, Ideal, Membership, MembershipCertificate, Point,
    PrimeModulus, Step, System, Syzygy, SyzygyCertificate,
};
use jacobian_compute::polynomial as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Error, Polynomial, Rational, fields};

use super::ring;

fields! {
    pub struct Height {
        /// The largest numerator and denominator to guess. By default, as large as takes about a second.
        height: Option<u32>,
    }

    pub struct Solution {
        /// One number for each variable: [1, "1/2"] or {"x": 1, "y": "1/2"}.
        point: Point,
    }
}

fn derivation((steps, results): compute::Steps) -> Derivation {
    let steps =
        steps.into_iter().map(|step| Step { lines: step.lines, multipliers: step.multipliers, scale: step.scale });
    Derivation { steps: steps.collect(), results }
}

pub static GROEBNER_BASIS: Entry<Ideal, (), Only<Vec<Polynomial>>, BasisCertificate> = Entry {
    listing: Listing {
        id: "polynomial.compute.groebner_basis",
        title: "Gröbner basis of an ideal",
        description: "The reduced monic basis, by falling leading monomial. It is [] for the zero ideal, and [1] if \
            the equations have no common zero in any field. Terms print in alphabetical order, whatever `order` is.",
        tags: "Groebner, Grobner, Buchberger, polynomial system, solve equations, elimination, variety, \
            Nullstellensatz, nonlinear system, standard basis, implicitization",
        paraphrases: "canonical generators for a polynomial ideal; eliminate variables from nonlinear equations; \
            triangularize a system in lex order; do the polynomials have no common complex zero; GB",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"generators": ["x^2 - y", "x*y - 1"], "order": "lex"}"#,
                value: r#"["x - y^2", "y^3 - 1"]"#,
            },
            Example {
                payload: r#"{"generators": ["x^2 + y^2 - 1", "2*x*y - 1"], "modulus": 7}"#,
                value: r#"["4*x + y^3 + 6*y", "x^2 + y^2 + 6", "x*y + 3"]"#,
            },
        ],
    },
    relation: &check::GROEBNER_BASIS,
    source: Source::Producer,
    produce: |Ideal { generators, order, variables, modulus }, (), job| {
        let (ring, PrimeModulus { prime }) = ring([], variables, modulus, job)?;
        let (value, steps) = compute::groebner_basis(generators, *order, job.certify, &ring)?;
        Ok(Finding::Answer(
            Only { value },
            steps.map(|steps| BasisCertificate { derivation: derivation(steps), prime }),
        ))
    },
};

pub static IDEAL_MEMBER: Entry<Candidate, (), Membership, MembershipCertificate> = Entry {
    listing: Listing {
        id: "polynomial.decide.ideal_member",
        title: "Is a polynomial in an ideal?",
        description: "Whether the polynomial is a sum of multiples of the generators. If so, `cofactors` gives the \
            multipliers, unless they are very long.",
        tags: "membership, follows from equations, consequence, linear combination, Groebner, Nullstellensatz",
        paraphrases: "can f be written as a combination of given polynomials with polynomial multipliers; does it \
            belong to the ideal they generate; does it reduce to zero modulo the relations",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"generators": ["x^2 - y", "x*y - 1"], "polynomial": "y^3 - 1"}"#, value: "true" },
            Example { payload: r#"{"generators": ["x^2", "y"], "polynomial": "x + y"}"#, value: "false" },
        ],
    },
    relation: &check::IDEAL_MEMBER,
    source: Source::Producer,
    produce: |Candidate { generators, polynomial, variables, modulus }, (), job| {
        let (ring, PrimeModulus { prime }) = ring([], variables, modulus, job)?;
        let (cofactors, derivation, basis) = match compute::ideal_member(generators, polynomial, &ring)? {
            compute::Membership::Cofactors(cofactors) => (Some(cofactors), None, None),
            compute::Membership::Derived(steps) => (None, Some(derivation(steps)), None),
            compute::Membership::Outside(basis) => (None, None, Some(basis)),
        };
        Ok(Finding::certified(
            Membership { value: basis.is_none(), cofactors },
            MembershipCertificate { derivation, basis, prime },
        ))
    },
};

pub static SYZYGY_DEGREE: Entry<Form, (), Syzygy, SyzygyCertificate> = Entry {
    listing: Listing {
        id: "polynomial.compute.syzygy_degree",
        title: "Least degree of a Jacobian syzygy",
        description: "For a form f in three variables, the least degree of a nonzero triple (a, b, c) of forms with \
            a*f_x + b*f_y + c*f_z = 0, and such a `relation`. It is 0 if a variable does not occur.",
        tags: "mdr, minimal degree, partial derivatives, plane curve, line arrangement, free divisor, logarithmic derivation",
        paraphrases: "lowest degree relation among the three partials of a homogeneous polynomial; mdr(f); minimal \
            degree of a Jacobian relation; smallest polynomial vector field that kills a ternary form",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polynomial": "x*y*z*(x - y)*(y - z)*(x - z)"}"#, value: r#""2""# },
            Example { payload: r#"{"polynomial": "x^3 + y^3 + z^3 + x*y*z", "modulus": 3}"#, value: r#""1""# },
        ],
    },
    relation: &check::SYZYGY_DEGREE,
    source: Source::Producer,
    produce: |Form { polynomial, variables, modulus }, (), job| {
        let (ring, PrimeModulus { prime }) = ring([], variables, modulus, job)?;
        let found = compute::syzygy(polynomial, &ring)?;
        let certificate = SyzygyCertificate { independent_modulo: modulus.is_none().then_some(found.prime), prime };
        Ok(Finding::certified(Syzygy { value: found.degree.into(), relation: found.relation }, certificate))
    },
};

pub static SEARCH_SOLUTION: Entry<System, Height, Only<Vec<Rational>>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.search.rational_solution",
        title: "Find a rational solution of polynomial equations",
        description: "Searches for one rational point, given in the order of the variables. Coordinates that the \
            equations fix are solved for, whatever their size, and the others are guessed, small ones first. \
            Finding none leaves the question UNKNOWN.",
        tags: "solve, system, Diophantine, rational points, common zero, curve",
        paraphrases: "look for fractions that satisfy nonlinear equations; find a point with rational coordinates on \
            a conic, elliptic curve or variety; is there a solution over Q; Q-point",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"equations": ["x*y = 1", "2*x + 2*y = 5", "x = 4*y"]}"#, value: r#"["2", "1/2"]"# },
            Example { payload: r#"{"equations": ["y^2 = x^3 + 17"], "height": 5}"#, value: r#"["-1", "4"]"# },
        ],
    },
    relation: &check::SOLUTION,
    source: Source::Producer,
    produce: |System { equations, variables, modulus }, Height { height }, job| {
        let ((ring, certificate), mut reached) = (ring([], variables, modulus, job)?, 0);
        let equations: Vec<_> = equations.iter().map(|equation| equation.0.clone()).collect();
        let stopped = match compute::find_solution(&equations, *height, &mut reached, &ring) {
            Ok(Some(value)) => return Ok(Finding::certified(Only { value }, certificate)),
            Ok(None) => None,
            Err(Error::Stopped(stop)) => Some(stop),
            Err(invalid) => return Err(invalid),
        };
        let searched = format!("No solution was found with guesses of numerators and denominators up to {reached}.");
        Ok(Finding::Nothing { searched, stopped })
    },
};

pub static VERIFY_SOLUTION: Entry<System, Solution, Only<Vec<Rational>>, PrimeModulus> = Entry {
    listing: Listing {
        id: "polynomial.solution.verify",
        title: "Check a solution of polynomial equations",
        description: "Checks that your own rational point satisfies every equation.",
        tags: "root, zero, system, Diophantine, witness, plug in",
        paraphrases: "confirm that my values satisfy the nonlinear equations; validate a proposed root by \
            substituting it back; does this point lie on the curve or variety; do all polynomials vanish at my \
            point",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"equations": ["x^2 + y^2 = 1", "4*x = 3*y"], "point": ["3/5", "4/5"]}"#,
            value: r#"["3/5", "4/5"]"#,
        }],
    },
    relation: &check::SOLUTION,
    source: Source::Caller,
    produce: |System { variables, modulus, .. }, Solution { point }, job| {
        let (ring, certificate) = ring([], variables, modulus, job)?;
        let point =
            point.listed(variables).and_then(|point| ring.residues(&point)).map_err(|error| error.at("point"))?;
        Ok(Finding::certified(Only { value: point }, certificate))
    },
};
