//! Recursive descent over the tokens.
//!
//! ```text
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/") signed | power)*     side by side is a product
//! signed  = ("+" | "-")* power
//! power   = atom "!"? ("^" signed | superscript)?
//! atom    = number | name | "(" sum ")" | "\frac{" sum "}{" sum "}"
//! ```

mod refusals;

use std::borrow::Cow;
use std::ops::Range;

use num_traits::{Signed, ToPrimitive};
use rustc_hash::FxHashMap;

use super::expression::{Expression, Node};
use super::lexer::{FRACTION, Lexeme, Lexer, Token};
use crate::json::MAX_DEPTH;
use crate::monomial::EXPONENT_LIMIT;
use crate::{Budget, Error, Integer, Reader, integer, shortened};

/// Where variables may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Number,
    Polynomial,
    RationalFunction,
}

pub(super) fn parse(grammar: Grammar, text: &str, reader: &Reader) -> Result<Expression, Error> {
    let mut lexer = Lexer::new(text);
    let mut parser = Parser {
        grammar,
        text,
        reader,
        next: lexer.next(),
        lexer,
        end_of_last: 0,
        depth: 0,
        names: Vec::new(),
        positions: FxHashMap::default(),
        variables_read: 0,
        scientific: Vec::new(),
    };
    let root = parser.sum()?;
    if parser.next.token != Token::End {
        return Err(parser.unexpected());
    }
    if !reader.canonical {
        parser.refuse_ambiguous_names()?;
    }
    Ok(Expression::new(parser.names.into_iter().map(|(name, _)| name.into_owned()).collect(), root))
}

pub(super) fn decimal(whole: &str, fraction: &str, exponent: &str, budget: &Budget) -> Result<Node, Error> {
    if fraction.is_empty() && exponent.is_empty() {
        return Ok(Node::Number(integer::from_digits(whole.as_bytes(), budget)?));
    }
    let digits = integer::from_digits([whole, fraction].concat().as_bytes(), budget)?;
    let written: i32 = if exponent.is_empty() { 0 } else { exponent.parse().map_err(|_| EXPONENT_LIMIT)? };
    let shift = i64::from(written) - fraction.len() as i64;
    let scale = integer::power(&10.into(), u32::try_from(shift.abs()).map_err(|_| EXPONENT_LIMIT)?, budget)?;
    Ok(match shift {
        0.. => Node::Number(integer::product(&digits, &scale, budget)?),
        _ => Node::Product(vec![Node::Number(digits), Node::Reciprocal(Box::new(Node::Number(scale)))]),
    })
}

struct Parser<'a> {
    grammar: Grammar,
    text: &'a str,
    reader: &'a Reader<'a>,
    lexer: Lexer<'a>,
    next: Lexeme<'a>,
    end_of_last: usize,
    depth: usize,
    /// Each variable, with where it first stands.
    names: Vec<(Cow<'a, str>, Range<usize>)>,
    positions: FxHashMap<Cow<'a, str>, u32>,
    /// Unchanged across a part exactly when that part is constant.
    variables_read: usize,
    /// Where numbers such as `2e-3` stand.
    scientific: Vec<Range<usize>>,
}

/// A part of the text, and whether it is free of variables.
struct Part {
    node: Node,
    span: Range<usize>,
    constant: bool,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Lexeme<'a> {
        self.end_of_last = self.next.span.end;
        std::mem::replace(&mut self.next, self.lexer.next())
    }

    fn take(&mut self, symbol: char) -> bool {
        let found = matches!(self.next.token, Token::Symbol(next) if next == symbol);
        if found {
            self.advance();
        }
        found
    }

    fn part(&mut self, rule: fn(&mut Self) -> Result<Node, Error>) -> Result<Part, Error> {
        let (start, variables_before) = (self.next.span.start, self.variables_read);
        let node = rule(self)?;
        Ok(Part { node, span: start..self.end_of_last, constant: self.variables_read == variables_before })
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Result<Node, Error>) -> Result<Part, Error> {
        // Printing may add a level of brackets, and what is printed must read back.
        if self.depth >= MAX_DEPTH + 2 * usize::from(self.reader.canonical) {
            let message = format!("the expression is nested deeper than the limit of {MAX_DEPTH} levels");
            return Err(Error::new("limit", message, "Multiply out some of the brackets."));
        }
        self.depth += 1;
        let part = self.part(rule);
        self.depth -= 1;
        part
    }

    fn sum(&mut self) -> Result<Node, Error> {
        let mut terms = vec![self.product()?];
        loop {
            if self.take('+') {
                terms.push(self.product()?);
            } else if self.take('-') {
                terms.push(self.product()?.negated());
            } else {
                return Ok(Node::joined(terms, Node::Sum));
            }
        }
    }

    fn product(&mut self) -> Result<Node, Error> {
        let negative = self.signs();
        let mut factors = vec![self.power()?];
        let mut last_divisor = None;
        loop {
            if self.take('*') {
                last_divisor = None;
                factors.push(self.signed()?);
            } else if self.take('/') {
                let divisor = self.part(Self::signed)?;
                self.check_divisor(&divisor)?;
                last_divisor = Some(divisor.span);
                factors.push(Node::Reciprocal(Box::new(divisor.node)));
            } else if matches!(self.next.token, Token::Name(_) | Token::Symbol('(')) {
                let gap = self.end_of_last..self.next.span.start;
                if self.text[gap.clone()].contains(['\n', '\r']) {
                    let fix = "Put an operator between the lines, or a comma between the items of a list.";
                    return Err(self.error("ambiguous", self.next.span.start, "no operator joins this line", fix));
                }
                let factor = self.part(Self::power)?;
                if let Some(divisor) = last_divisor {
                    return Err(self.ambiguous_divisor(divisor, factor.span));
                }
                factors.push(factor.node);
            } else {
                let product = Node::joined(factors, Node::Product);
                return Ok(if negative { product.negated() } else { product });
            }
        }
    }

    fn signs(&mut self) -> bool {
        let mut negative = false;
        loop {
            if self.take('-') {
                negative = !negative;
            } else if !self.take('+') {
                return negative;
            }
        }
    }

    fn signed(&mut self) -> Result<Node, Error> {
        let negative = self.signs();
        self.power().map(|power| if negative { power.negated() } else { power })
    }

    fn power(&mut self) -> Result<Node, Error> {
        let mut base = self.part(Self::atom)?;
        if self.take('!') {
            base.node = self.factorial(&base)?;
        }
        let exponent = if let Token::Superscript(raised) = &self.next.token {
            let exponent = raised.parse::<i64>().map_err(|_| self.unexpected())?;
            self.advance();
            exponent.into()
        } else if self.take('^') {
            let exponent = self.nested(Self::exponent)?;
            self.whole_number(&exponent, "an exponent", "x^3 or 2^-5")?
        } else {
            return Ok(base.node);
        };
        let magnitude = exponent.magnitude().to_u32().ok_or(EXPONENT_LIMIT)?;
        if exponent.is_negative() {
            self.check_divisor(&base)?;
            base.node = Node::Reciprocal(Box::new(base.node));
        }
        Ok(Node::Power(Box::new(base.node), magnitude))
    }

    fn exponent(&mut self) -> Result<Node, Error> {
        if self.next.token == Token::Symbol('{') { self.braced() } else { self.signed() }
    }

    fn factorial(&mut self, operand: &Part) -> Result<Node, Error> {
        if self.next.token == Token::Symbol('!') {
            let fix = "Write (n!)! for a factorial taken twice, or the product n*(n-2)*… for the double factorial.";
            return Err(self.error("ambiguous", self.next.span.start, "`!!` has two meanings", fix));
        }
        let n = self.whole_number(operand, "what stands before `!`", "20!")?;
        if n.is_negative() {
            return Err(self.error("notation", operand.span.start, "a negative number has no factorial", ""));
        }
        Ok(Node::Number(integer::factorial(n.to_u32().unwrap_or(u32::MAX), self.reader.budget)?))
    }

    fn atom(&mut self) -> Result<Node, Error> {
        self.reader.budget.work(150)?;
        let span = self.next.span.clone();
        match &self.next.token {
            &Token::Number { whole, fraction, exponent } => {
                if whole == "0" && self.text[span.start + 1..].starts_with(['x', 'X']) {
                    self.refuse_hexadecimal(span.start)?;
                }
                if self.text[span.end..].starts_with('(') {
                    self.refuse_repeating_decimal(&span)?;
                }
                if !exponent.is_empty() {
                    self.scientific.push(span);
                }
                self.advance();
                decimal(whole, fraction, exponent, self.reader.budget)
            }
            Token::Name(name) => {
                let name = name.clone();
                self.advance();
                self.variable(name, span)
            }
            Token::Symbol('(') => {
                self.advance();
                self.bracketed(span.start, ')')
            }
            // It is printed in two levels of brackets.
            Token::Symbol(FRACTION) => self.nested(Self::fraction).map(|part| part.node),
            _ => Err(self.unexpected()),
        }
    }

    fn fraction(&mut self) -> Result<Node, Error> {
        self.advance();
        let (numerator, divisor) = (self.braced()?, self.part(Self::braced)?);
        self.check_divisor(&divisor)?;
        Ok(Node::Product(vec![numerator, Node::Reciprocal(Box::new(divisor.node))]))
    }

    fn braced(&mut self) -> Result<Node, Error> {
        let open = self.next.span.start;
        match self.take('{') {
            true => self.bracketed(open, '}'),
            false => Err(self.error("notation", open, "a part of this fraction has no braces", "Write \\frac{1}{2}.")),
        }
    }

    fn bracketed(&mut self, open: usize, close: char) -> Result<Node, Error> {
        let inner = self.nested(Self::sum)?;
        if self.next.token == Token::End {
            let end = self.end_of_last;
            let fix = format!("Close it: {}", self.corrected(end..end, &close.to_string()));
            return Err(self.error("notation", open, "this bracket is never closed", &fix));
        }
        if self.take(close) { Ok(inner.node) } else { Err(self.unexpected()) }
    }

    fn variable(&mut self, name: Cow<'a, str>, span: Range<usize>) -> Result<Node, Error> {
        if self.next.token == Token::Symbol('(') {
            self.refuse_function_call(&name, &span)?;
        }
        if self.grammar == Grammar::Number {
            let message = format!("expected a number, but `{}` is a name", shortened(&name, 40));
            return Err(self.error("notation", span.start, &message, "For example: 97, -3/4 or 2^127-1"));
        }
        self.variables_read += 1;
        let fresh = self.names.len() as u32;
        let position = *self.positions.entry(name.clone()).or_insert(fresh);
        if position == fresh {
            self.names.push((name, span));
        }
        Ok(Node::Variable(position))
    }

    fn whole_number(&self, part: &Part, role: &str, example: &str) -> Result<Integer, Error> {
        let value = if part.constant { part.node.evaluate(&[], self.reader.budget)?.into_integer() } else { None };
        value.ok_or_else(|| {
            let message = format!("{role} must be a whole number");
            self.error("notation", part.span.start, &message, &format!("For example: {example}"))
        })
    }

    fn check_divisor(&self, divisor: &Part) -> Result<(), Error> {
        if divisor.constant && divisor.node.evaluate(&[], self.reader.budget)?.is_zero() {
            return Err(self.error("division_by_zero", divisor.span.start, "this divides by zero", ""));
        }
        if !divisor.constant && self.grammar == Grammar::Polynomial {
            let fix = "A polynomial divides by numbers only, as in x^2/3 - 1/2.";
            return Err(self.error("notation", divisor.span.start, "this divides by a variable", fix));
        }
        Ok(())
    }
}
