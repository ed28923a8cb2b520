//! Identities between expressions, by multiplying out.

use std::collections::BTreeMap;

use jacobian_values::notation::{Expression, Node, RationalFunction, Unexpanded};
use jacobian_values::{Budget, Modulus, Monomial, Polynomial, Rational, fields, merge_names};

use super::ring::{PrimeModulus, Ring};
use super::{RECOMPUTED, about};
use crate::{Checked, Checker, Method, Only, Refusal, Relation, Statement, Truth, require};

fields! {
    pub struct Written {
        polynomial: Unexpanded,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    }

    pub struct Sides {
        /// A polynomial or a rational function, in any form.
        left: RationalFunction,
        /// The other side.
        right: RationalFunction,
        /// A prime, to work modulo it.
        modulus: Option<Modulus>,
    }

    pub struct Verdict {
        value: bool,
        /// Where both sides are defined, and differ.
        point: Option<BTreeMap<String, Rational>>,
    }
}

pub static NORMAL_FORM: Relation<Written, Only<Polynomial>, PrimeModulus> = Relation {
    statement: about("polynomial.normal_form", "{polynomial} expands to {value}{, modulo ?modulus}.", RECOMPUTED),
    checker: Checker::Plain(|Written { polynomial, modulus }, Only { value }, certificate, budget| {
        let ring = Ring::new(modulus, &certificate.prime, budget)?;
        // The notation of a polynomial divides by constants only, and those go into the numerator.
        let (expansion, _) = expand(&polynomial.0, ring)?;
        require(expansion == *value, "the answer is not the expansion")
    }),
};

pub static IDENTITY: Relation<Sides, Verdict, PrimeModulus> = Relation {
    statement: Statement {
        id: "polynomial.identity",
        version: 1,
        claim: "{left} = {right}, identically{, modulo ?modulus}.",
        scope: "As rational functions, so wherever both sides are defined. Over Q unless a modulus is named.",
        truth: Truth::Decides { if_true: Method::Recomputation, if_false: Method::Witness },
    },
    checker: Checker::Plain(identity),
};

/// a/b = c/d exactly when ad = cb. One point where both sides are defined and differ refutes it.
fn identity(
    Sides { left, right, modulus }: &Sides,
    Verdict { value, point }: &Verdict,
    certificate: &PrimeModulus,
    budget: &Budget,
) -> Checked {
    let (left, right, ring) = (&left.0, &right.0, Ring::new(modulus, &certificate.prime, budget)?);
    if let Some(point) = point {
        require(!value, "a true identity has no point of difference")?;
        let names = merge_names(left.names().iter().chain(right.names().iter()));
        require(merge_names(point.keys()) == names, "the point does not give exactly the variables")?;
        let at_point = |side: &Expression| {
            let coordinates: Vec<_> =
                side.names().iter().map(|name| Polynomial::constant(point[name].clone())).collect();
            ring.require_reduced(&coordinates)?;
            fraction(side.root(), &coordinates, ring).map(|(value, _)| value)
        };
        return require(at_point(left)? != at_point(right)?, "the sides agree at the point");
    }
    let ((a, b), (c, d)) = (expand(left, ring)?, expand(right, ring)?);
    let equal = if b == d { a == c } else { ring.times(&a, &d)? == ring.times(&c, &b)? };
    require(equal == *value, if *value { "the sides differ" } else { "the sides are equal" })
}

pub(crate) fn expand(expression: &Expression, ring: Ring) -> Checked<(Polynomial, Polynomial)> {
    let names = expression.names();
    let variable = |position| Polynomial::term(names.clone(), Monomial::new([(position, 1)]), 1.into());
    fraction(expression.root(), &(0..names.len() as u32).map(variable).collect::<Vec<_>>(), ring)
}

/// With variable `i` standing for `images[i]`: a numerator and a nonzero denominator, which may share factors. The
/// denominator is 1 if every divisor is constant.
fn fraction(node: &Node, images: &[Polynomial], ring: Ring) -> Checked<(Polynomial, Polynomial)> {
    ring.budget.work(100)?;
    let one = || Polynomial::constant(1);
    Ok(match node {
        Node::Number(number) => (Polynomial::constant(ring.integer(number.clone())?), one()),
        Node::Variable(position) => (images[*position as usize].clone(), one()),
        Node::Negative(node) => {
            let (above, below) = fraction(node, images, ring)?;
            (ring.reduce(-above)?, below)
        }
        Node::Reciprocal(node) => {
            let (above, below) = fraction(node, images, ring)?;
            match above.as_constant().map(|constant| constant.reciprocal()) {
                Some(None) => return Err(Refusal::wrong("a side divides by zero")),
                Some(Some(inverse)) => (ring.times(&below, &Polynomial::constant(inverse))?, one()),
                None => (below, above),
            }
        }
        Node::Sum(nodes) => {
            let (mut summands, mut common) = (Vec::new(), one());
            for node in nodes {
                let (above, below) = fraction(node, images, ring)?;
                if below == common {
                    summands.push(above);
                } else {
                    summands = vec![ring.times(&ring.sum(summands)?, &below)?, ring.times(&above, &common)?];
                    common = ring.times(&common, &below)?;
                }
            }
            (ring.sum(summands)?, common)
        }
        Node::Product(nodes) => nodes[1..].iter().try_fold(fraction(&nodes[0], images, ring)?, |(a, b), node| {
            let (c, d) = fraction(node, images, ring)?;
            Checked::Ok((ring.times(&a, &c)?, ring.times(&b, &d)?))
        })?,
        Node::Power(node, exponent) => {
            let (above, below) = fraction(node, images, ring)?;
            (ring.power(&above, *exponent)?, ring.power(&below, *exponent)?)
        }
    })
}
