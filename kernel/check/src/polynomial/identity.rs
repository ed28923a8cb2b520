//! Identities between expressions, by multiplying out.

use std::collections::BTreeMap;

use jacobian_values::notation::{Expression, Node, RationalFunction, Unexpanded};
use jacobian_values::{Budget, Monomial, Names, Polynomial, Rational, fields, merge_names};

use crate::{Checked, Checker, Method, Only, Refusal, Relation, Statement, Truth, require};

fields! {
    pub struct Written { polynomial: Unexpanded }

    pub struct Sides {
        /// A polynomial or a rational function, in any form.
        left: RationalFunction,
        /// The other side.
        right: RationalFunction,
    }

    pub struct Verdict {
        value: bool,
        /// Where both sides are defined, and differ.
        point: Option<BTreeMap<String, Rational>>,
    }
}

pub static NORMAL_FORM: Relation<Written, Only<Polynomial>, ()> = Relation {
    statement: Statement {
        id: "polynomial.normal_form",
        version: 1,
        claim: "{polynomial} expands to {value}.",
        scope: "An identity of polynomials over Q.",
        truth: Truth::Confirms(Method::Recomputation),
    },
    checker: Checker::Plain(|Written { polynomial }, Only { value }, (), budget| {
        require(polynomial.0.expand(budget)? == *value, "the answer is not the expansion")
    }),
};

pub static IDENTITY: Relation<Sides, Verdict, ()> = Relation {
    statement: Statement {
        id: "polynomial.identity",
        version: 1,
        claim: "{left} = {right}, identically.",
        scope: "Over Q, at every point where both sides are defined.",
        truth: Truth::Decides { if_true: Method::Recomputation, if_false: Method::Witness },
    },
    checker: Checker::Plain(identity),
};

/// a/b = c/d exactly when ad = cb. One point where both sides are defined and differ refutes it.
fn identity(Sides { left, right }: &Sides, Verdict { value, point }: &Verdict, (): &(), budget: &Budget) -> Checked {
    let (left, right) = (&left.0, &right.0);
    if let Some(point) = point {
        require(!value, "a true identity has no point of difference")?;
        let names = merge_names(left.names().iter().chain(right.names().iter()));
        require(merge_names(point.keys()) == names, "the point does not give exactly the variables")?;
        let at_point = |side: &Expression| {
            let coordinates: Vec<_> = side.names().iter().map(|name| point[name].clone()).collect();
            side.root().evaluate(&coordinates, budget)
        };
        return require(at_point(left)? != at_point(right)?, "the sides agree at the point");
    }
    let (a, b) = fraction(left.root(), left.names(), budget)?;
    let (c, d) = fraction(right.root(), right.names(), budget)?;
    let equal = if b == d { a == c } else { a.times(&d, budget)? == c.times(&b, budget)? };
    require(equal == *value, if *value { "the sides differ" } else { "the sides are equal" })
}

/// A numerator and a nonzero denominator, which may share factors.
fn fraction(node: &Node, names: &Names, budget: &Budget) -> Checked<(Polynomial, Polynomial)> {
    budget.work(100)?;
    let one = || Polynomial::constant(1);
    Ok(match node {
        Node::Number(number) => (Polynomial::constant(number.clone()), one()),
        Node::Variable(position) => (Polynomial::term(names.clone(), Monomial::new([(*position, 1)]), 1.into()), one()),
        Node::Negative(node) => fraction(node, names, budget).map(|(above, below)| (-above, below))?,
        Node::Reciprocal(node) => {
            let (above, below) = fraction(node, names, budget)?;
            match above.as_constant().map(|constant| constant.reciprocal()) {
                Some(None) => return Err(Refusal::Wrong("a side divides by zero everywhere".to_owned())),
                Some(Some(inverse)) => (below.times(&Polynomial::constant(inverse), budget)?, one()),
                None => (below, above),
            }
        }
        Node::Sum(nodes) => {
            let (mut summands, mut common) = (Vec::new(), one());
            for node in nodes {
                let (above, below) = fraction(node, names, budget)?;
                if below == common {
                    summands.push(above);
                } else {
                    let earlier = Polynomial::sum(summands, budget)?.times(&below, budget)?;
                    summands = vec![earlier, above.times(&common, budget)?];
                    common = common.times(&below, budget)?;
                }
            }
            (Polynomial::sum(summands, budget)?, common)
        }
        Node::Product(nodes) => nodes.iter().try_fold((one(), one()), |(a, b), node| {
            let (c, d) = fraction(node, names, budget)?;
            Checked::Ok((a.times(&c, budget)?, b.times(&d, budget)?))
        })?,
        Node::Power(node, exponent) => {
            let (above, below) = fraction(node, names, budget)?;
            (above.power(*exponent, budget)?, below.power(*exponent, budget)?)
        }
    })
}
