//! Laws in any finite signature, and finite algebras given by their tables.

mod algebra;
mod parser;
mod symbols;
mod theory;

pub use algebra::{Algebra, Cell, cells};
use serde_json::json;
pub use theory::{Clause, Literal, Operation, Step, Theory, settle_names};

use crate::value::expected;
use crate::{Budget, Error, Json, Reader, Stop, Value};

/// With no arguments, a variable or a constant.
#[derive(Clone, Debug, PartialEq)]
struct Term {
    head: String,
    arguments: Vec<Term>,
    depth: usize,
    size: usize,
}

#[derive(Clone, Debug)]
struct Equation {
    sides: [Term; 2],
    is_negated: bool,
}

/// For all values of its variables, if every premise holds then some conclusion does.
#[derive(Clone, Debug)]
struct Law {
    premises: Vec<Equation>,
    conclusions: Vec<Equation>,
    /// Operations that were written twice in a row without brackets, and read from the left.
    unbracketed: Vec<String>,
}

/// In the caller's order, one for each sign of a chain.
#[derive(Clone, Debug, Default)]
pub struct Laws(Vec<Law>);

impl Term {
    fn print(&self, text: &mut String) {
        let head = self.head.as_str();
        let operand = |term: &Term, bracketed: bool, text: &mut String| {
            text.push_str(if bracketed { "(" } else { "" });
            term.print(text);
            text.push_str(if bracketed { ")" } else { "" });
        };
        let is_open = |term: &Term| term.is_operator() && term.head != "'";
        match &self.arguments[..] {
            [] => text.push_str(head),
            [left, right] if self.is_operator() => {
                let gap = if ["*", "/", "\\"].contains(&head) { "" } else { " " };
                operand(left, is_open(left), text);
                text.extend([gap, head, gap]);
                let start = text.len();
                operand(right, is_open(right), text);
                if symbols::would_fuse(head, &text[start..]) {
                    text.insert(start, '(');
                    text.push(')');
                }
            }
            [only] if head == "'" => {
                operand(only, is_open(only), text);
                text.push('\'');
            }
            [only] if self.is_operator() => {
                text.push_str(head);
                operand(only, only.is_operator(), text);
            }
            arguments => {
                text.push_str(head);
                for (at, argument) in arguments.iter().enumerate() {
                    text.push_str(if at == 0 { "(" } else { ", " });
                    argument.print(text);
                }
                text.push(')');
            }
        }
    }

    fn is_operator(&self) -> bool {
        !self.arguments.is_empty() && (self.head == "v" || !self.head.starts_with(symbols::is_letter))
    }

    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Term)) {
        visitor(self);
        self.arguments.iter().for_each(|argument| argument.visit(visitor));
    }
}

impl Law {
    fn text(&self) -> String {
        let mut text = String::new();
        for (equations, first, later) in [(&self.premises, "", " and "), (&self.conclusions, " => ", " or ")] {
            for (at, Equation { sides: [left, right], is_negated }) in equations.iter().enumerate() {
                text.push_str(if text.is_empty() { "" } else { [first, later][at.min(1)] });
                left.print(&mut text);
                text.push_str(if *is_negated { " != " } else { " = " });
                right.print(&mut text);
            }
        }
        text
    }

    /// Every term, each before its arguments.
    fn terms(&self) -> Vec<&Term> {
        let mut terms = Vec::new();
        for side in self.premises.iter().chain(&self.conclusions).flat_map(|equation| &equation.sides) {
            side.visit(&mut |term| terms.push(term));
        }
        terms
    }
}

impl Laws {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, json: &Json, reader: &Reader) -> Result<(), Error> {
        match json {
            Json::String(text) => parser::parse(text, reader, &mut self.0),
            Json::Array(items) => {
                items.iter().enumerate().try_for_each(|(at, item)| self.add(item, reader).map_err(|error| error.at(at)))
            }
            _ => Err(expected("a law", "\"(x*y)*z = x*(y*z)\"", json)),
        }
    }
}

impl Value for Laws {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let mut laws = Laws::default();
        laws.add(json, reader).map(|()| laws)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.iter().map(|law| budget.work(1000).map(|()| law.text())).collect()
    }

    fn schema() -> Json {
        json!({"type": ["array", "string"], "items": {"type": "string", "x-kind": "law"}})
    }
}
