//! An expression as it was written, and what it means.

use std::fmt::Write;

use num_traits::Signed;
use serde_json::json;

use super::parser::{Grammar, parse};
use crate::value::expected;
use crate::{
    Budget, Error, Integer, Json, Kind, Monomial, Names, Polynomial, Rational, Reader, Stop, Value, Variables,
    compare_names, fields, integer, merge_names,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// Not negative.
    Number(Integer),
    /// A position among the expression's names.
    Variable(u32),
    Negative(Box<Node>),
    Reciprocal(Box<Node>),
    Sum(Vec<Node>),
    Product(Vec<Node>),
    Power(Box<Node>, u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    names: Names,
    root: Node,
}

impl Node {
    pub(super) fn negated(self) -> Node {
        Node::Negative(Box::new(self))
    }

    pub(super) fn joined(mut nodes: Vec<Node>, join: fn(Vec<Node>) -> Node) -> Node {
        match nodes.len() {
            0 => Node::Number(Integer::ZERO),
            1 => nodes.swap_remove(0),
            _ => join(nodes),
        }
    }

    /// The value where variable `i` is `point[i]`.
    pub fn evaluate(&self, point: &[Rational], budget: &Budget) -> Result<Rational, Error> {
        Ok(match self {
            Node::Number(number) => number.clone().into(),
            Node::Variable(position) => point[*position as usize].clone(),
            Node::Negative(node) => -node.evaluate(point, budget)?,
            Node::Reciprocal(node) => node.evaluate(point, budget)?.reciprocal().ok_or_else(division_by_zero)?,
            Node::Sum(nodes) => nodes.iter().try_fold(Rational::default(), |sum, node| {
                Ok::<_, Error>(sum.plus(&node.evaluate(point, budget)?, budget)?)
            })?,
            Node::Product(nodes) => nodes.iter().try_fold(Rational::from(1), |product, node| {
                Ok::<_, Error>(product.times(&node.evaluate(point, budget)?, budget)?)
            })?,
            Node::Power(node, exponent) => node.evaluate(point, budget)?.power(*exponent, budget)?,
        })
    }

    /// The node as one term, if it is written as printing writes one: a fraction, then powers of rising variables.
    /// Long polynomials are mostly such terms, and they need no products.
    fn as_term(&self, budget: &Budget) -> Result<Option<(Monomial, Rational)>, Stop> {
        let (negative, unsigned) = match self {
            Node::Negative(node) => (true, &**node),
            node => (false, node),
        };
        let factors = match unsigned {
            Node::Product(nodes) => nodes,
            node => std::slice::from_ref(node),
        };
        budget.work(50 + 10 * factors.len())?;
        let (numerator, denominator, powers) = match factors {
            [Node::Number(numerator), Node::Reciprocal(divisor), powers @ ..] => match &**divisor {
                Node::Number(denominator) if denominator.is_positive() => (Some(numerator), Some(denominator), powers),
                _ => return Ok(None),
            },
            [Node::Number(numerator), powers @ ..] => (Some(numerator), None, powers),
            powers => (None, None, powers),
        };
        let variables = || powers.iter().map(|node| node.as_power().map(|(variable, _)| variable));
        if variables().any(|variable| variable.is_none()) || !variables().is_sorted_by(|left, right| left < right) {
            return Ok(None);
        }
        let numerator = numerator.map_or_else(|| 1.into(), Integer::clone);
        let magnitude = match denominator {
            Some(denominator) => Rational::new(numerator, denominator, budget)?,
            None => numerator.into(),
        };
        let monomial = Monomial::new(powers.iter().filter_map(Node::as_power));
        Ok(Some((monomial, if negative { -magnitude } else { magnitude })))
    }

    /// A variable and its exponent.
    fn as_power(&self) -> Option<(u32, u32)> {
        match self {
            Node::Variable(position) => Some((*position, 1)),
            Node::Power(base, exponent) => match **base {
                Node::Variable(position) => Some((position, *exponent)),
                _ => None,
            },
            _ => None,
        }
    }

    fn renumber(&mut self, positions: &[u32]) {
        match self {
            Node::Number(_) => {}
            Node::Variable(position) => *position = positions[*position as usize],
            Node::Negative(node) | Node::Reciprocal(node) | Node::Power(node, _) => node.renumber(positions),
            Node::Sum(nodes) | Node::Product(nodes) => nodes.iter_mut().for_each(|node| node.renumber(positions)),
        }
    }
}

fn division_by_zero() -> Error {
    Error::new("division_by_zero", "the expression divides by zero", "")
}

/// How tightly a printed part binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Negative,
    Product,
    Power,
    Atom,
}

impl Expression {
    /// `root` refers to `names` by position, and they may be in any order.
    pub(super) fn new(names: Vec<String>, mut root: Node) -> Self {
        let sorted = merge_names(&names);
        if *sorted != *names {
            let position = |name: &String| sorted.partition_point(|other| compare_names(other, name).is_lt()) as u32;
            root.renumber(&names.iter().map(position).collect::<Vec<_>>());
        }
        Expression { names: sorted, root }
    }

    /// The variables that are written, in order.
    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub(crate) fn read_as(grammar: Grammar, json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json {
            Json::String(text) => parse(grammar, text, reader),
            Json::Object(object) if object.contains_key("terms") => {
                let reader = reader.within(object)?;
                let text = TermList::read(json, &reader)?.polynomial(&reader)?.print(reader.budget)?;
                parse(grammar, &text, &Reader::canonical(reader.budget))
            }
            Json::Number(_) | Json::Object(_) => {
                Expression::read_as(grammar, &Rational::read(json, reader)?.write(reader.budget)?, reader)
            }
            _ => Err(expected("a polynomial", "\"3*x^2*y - 1/2\"", json)),
        }
    }

    /// Multiplies out an expression that divides by numbers only.
    pub fn expand(&self, budget: &Budget) -> Result<Polynomial, Error> {
        self.expand_node(&self.root, budget)
    }

    fn expand_node(&self, node: &Node, budget: &Budget) -> Result<Polynomial, Error> {
        budget.work(100)?;
        let term = |monomial, coefficient| Polynomial::term(self.names.clone(), monomial, coefficient);
        Ok(match node {
            Node::Number(number) => term(Monomial::default(), number.clone().into()),
            Node::Variable(position) => term(Monomial::new([(*position, 1)]), 1.into()),
            Node::Negative(node) => -self.expand_node(node, budget)?,
            Node::Reciprocal(node) => {
                let divisor = self.expand_node(node, budget)?.as_constant();
                let divisor = divisor.ok_or_else(|| Error::invalid("the expression divides by a variable", ""))?;
                term(Monomial::default(), divisor.reciprocal().ok_or_else(division_by_zero)?)
            }
            Node::Sum(nodes) => {
                let (mut terms, mut summands) = (Vec::with_capacity(nodes.len()), Vec::new());
                for node in nodes {
                    match node.as_term(budget)? {
                        Some(term) => terms.push(term),
                        None => summands.push(self.expand_node(node, budget)?),
                    }
                }
                let terms = Polynomial::new(self.names.clone(), terms, budget)?;
                if summands.is_empty() {
                    return Ok(terms);
                }
                summands.push(terms);
                Polynomial::sum(summands, budget)?
            }
            Node::Product(nodes) => {
                nodes[1..].iter().try_fold(self.expand_node(&nodes[0], budget)?, |product, node| {
                    Ok::<_, Error>(product.times(&self.expand_node(node, budget)?, budget)?)
                })?
            }
            Node::Power(node, exponent) => self.expand_node(node, budget)?.power(*exponent, budget)?,
        })
    }

    fn to_json(&self, budget: &Budget) -> Result<Json, Stop> {
        let mut text = String::new();
        self.print(&self.root, Binding::Sum, &mut text, budget)?;
        Ok(text.into())
    }

    /// Appends `node`, in brackets if it binds less tightly than `least`.
    fn print(&self, node: &Node, least: Binding, text: &mut String, budget: &Budget) -> Result<(), Stop> {
        budget.work(30)?;
        let binding = match node {
            Node::Sum(_) => Binding::Sum,
            Node::Negative(_) => Binding::Negative,
            Node::Product(_) | Node::Reciprocal(_) => Binding::Product,
            Node::Power(..) => Binding::Power,
            Node::Number(_) | Node::Variable(_) => Binding::Atom,
        };
        text.push_str(if binding < least { "(" } else { "" });
        let mut put = |prefix: &str, node: &Node, least: Binding| {
            text.push_str(prefix);
            self.print(node, least, text, budget)
        };
        match node {
            Node::Number(number) => integer::print(&number.abs(), text, budget)?,
            Node::Variable(position) => text.push_str(&self.names[*position as usize]),
            Node::Negative(node) => put("-", node, Binding::Product)?,
            Node::Reciprocal(node) => put("1/", node, Binding::Power)?,
            Node::Sum(nodes) => {
                put("", &nodes[0], Binding::Negative)?;
                for node in &nodes[1..] {
                    match node {
                        Node::Negative(node) => put(" - ", node, Binding::Product)?,
                        node => put(" + ", node, Binding::Product)?,
                    }
                }
            }
            Node::Product(nodes) => {
                put("", &nodes[0], Binding::Power)?;
                for node in &nodes[1..] {
                    match node {
                        Node::Reciprocal(node) => put("/", node, Binding::Power)?,
                        node => put("*", node, Binding::Power)?,
                    }
                }
            }
            Node::Power(base, exponent) => {
                let (base, sign) = match &**base {
                    Node::Reciprocal(base) => (&**base, "-"),
                    base => (base, ""),
                };
                put("", base, Binding::Atom)?;
                write!(text, "^{sign}{exponent}").expect("a string accepts text");
            }
        }
        text.push_str(if binding < least { ")" } else { "" });
        Ok(())
    }
}

fields! {
    struct TermList { terms: Vec<Term>, variables: Variables }

    struct Term { coefficient: Rational, exponents: Vec<u32> }
}

impl TermList {
    fn polynomial(self, reader: &Reader) -> Result<Polynomial, Error> {
        let variables = if self.variables.is_empty() { &reader.declared } else { &self.variables };
        let sorted = Variables::from(merge_names(variables.iter()));
        let positions: Vec<_> = variables.iter().filter_map(|name| sorted.position(name)).collect();
        let term = |(index, Term { coefficient, exponents }): (usize, Term)| {
            if exponents.len() != variables.len() {
                let message = format!("{} exponents stand for {} variables", exponents.len(), variables.len());
                let fix = "Name one variable for each exponent, as in \"variables\": [\"x\", \"y\"].";
                return Err(Error::invalid(message, fix).at(index).at("terms"));
            }
            Ok((Monomial::new(positions.iter().map(|position| *position as u32).zip(exponents)), coefficient))
        };
        let terms = self.terms.into_iter().enumerate().map(term).collect::<Result<_, _>>()?;
        Ok(Polynomial::new(sorted.iter().cloned().collect(), terms, reader.budget)?)
    }
}

macro_rules! written {
    ($(#[$doc:meta])* $name:ident, $grammar:expr, $kind:literal) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(pub Expression);

        impl Value for $name {
    const KIND: Kind = Kind::Polynomial;

            fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
                Expression::read_as($grammar, json, reader).map($name)
            }

            fn write(&self, budget: &Budget) -> Result<Json, Stop> {
                self.0.to_json(budget)
            }

            fn schema() -> Json {
                json!({"type": ["string", "integer", "object"], "x-kind": $kind})
            }
        }
    };
}

written! {
    /// A polynomial that reading does not multiply out, for claims about that very step.
    Unexpanded, Grammar::Polynomial, "polynomial"
}

written! {
    /// A quotient of polynomials, as it was written.
    RationalFunction, Grammar::RationalFunction, "rational_function"
}
