//! Operators, from the loosest to the tightest.

use super::{Parsed, Parser, Token, lexer};
use crate::claim::{Comparator, Domain, Op, Operator, Term};

impl Parser<'_> {
    pub(super) fn term(&mut self) -> Parsed {
        let value = self.nested(Self::iff)?;
        if !self.take("if") {
            return Ok(value);
        }
        let condition = self.nested(Self::iff)?;
        self.expect("else", "Write: if c then a else b")?;
        Ok(Term::new(Op::If, vec![condition, value, self.nested(Self::term)?]))
    }

    pub(super) fn iff(&mut self) -> Parsed {
        let left = self.implies()?;
        Ok(if self.take("iff") { Term::new(Op::Iff, vec![left, self.implies()?]) } else { left })
    }

    fn implies(&mut self) -> Parsed {
        let left = self.joined("or", Op::Or, |parser| parser.joined("and", Op::And, Self::not))?;
        Ok(if self.take("implies") { Term::new(Op::Implies, vec![left, self.nested(Self::implies)?]) } else { left })
    }

    fn joined(&mut self, sign: &str, op: Op, rule: fn(&mut Self) -> Parsed) -> Parsed {
        let mut parts = vec![rule(self)?];
        while self.take(sign) {
            parts.push(rule(self)?);
        }
        Ok(alone_or(op, parts))
    }

    fn not(&mut self) -> Parsed {
        if self.take("not") { Ok(Term::new(Op::Not, vec![self.nested(Self::not)?])) } else { self.comparison() }
    }

    fn comparison(&mut self) -> Parsed {
        let (mut parts, mut comparators) = (vec![self.range()?], Vec::new());
        let is_negated = self.sign(0) == "∉" || (self.sign(1) == "in" && self.take("not"));
        if self.take("in") || self.take("∉") {
            if self.name_ahead(0).is_some_and(|name| self.family(name).is_some()) {
                return Err(self.error("`in` takes a list, a set or a domain of numbers", "Test the property itself."));
            }
            parts.push(self.members()?);
            let member = Term::new(Op::In, parts);
            return Ok(if is_negated { Term::new(Op::Not, vec![member]) } else { member });
        }
        loop {
            let sign = if self.sign(0) == "=" { "==" } else { self.sign(0) };
            let Some(comparator) = Comparator::ALL.into_iter().find(|comparator| comparator.sign() == sign) else {
                return Ok(alone_or(Op::Compare(comparators), parts));
            };
            if comparator == Comparator::Unequal && comparators.contains(&comparator) {
                return Err(self.error("a chain of `!=` could mean that all differ", "Join the comparisons with and."));
            }
            if comparators
                .first()
                .is_some_and(|first| (*first == Comparator::Divides) != (comparator == Comparator::Divides))
            {
                return Err(self.error(
                    "`|` means divides, and stands here in a chain of comparisons",
                    "Join them with or, or with and.",
                ));
            }
            self.at += 1;
            comparators.push(comparator);
            parts.push(self.range()?);
        }
    }

    /// `[0, 1]` could be taken for an interval, so it is printed as the set that it is.
    pub(super) fn members(&mut self) -> Parsed {
        let term = self.range()?;
        let is_no_numeral =
            |part: &Term| !matches!(part.op, Op::Word(_) | Op::Integer(_) | Op::Negative | Op::Chain(_));
        let is_pair =
            term.op == Op::List && term.parts.len() == 2 && !term.parts.iter().any(|part| part.any(&is_no_numeral));
        Ok(if is_pair { Term::new(Op::Set, vec![term]) } else { term })
    }

    pub(super) fn range(&mut self) -> Parsed {
        let mut parts = vec![self.sum()?];
        if !self.take("..") {
            return Ok(parts.remove(0));
        }
        let has_end = match self.peek(0) {
            Token::Sign(sign) => ["(", "-", "+"].contains(sign),
            token => *token != Token::Plain(lexer::Token::End),
        };
        if has_end {
            parts.push(self.sum()?);
        } else {
            self.take("infinity");
        }
        Ok(Term::new(Op::Domain(Domain::Range), parts))
    }

    fn operator(&mut self, is_additive: bool) -> Option<Operator> {
        Operator::ALL.into_iter().find(|operator| operator.is_additive() == is_additive && self.take(operator.sign()))
    }

    fn sum(&mut self) -> Parsed {
        let (mut parts, mut operators) = (vec![self.product()?], Vec::new());
        while let Some(operator) = self.operator(true) {
            operators.push(operator);
            parts.push(self.product()?);
        }
        Ok(alone_or(Op::Chain(operators), parts))
    }

    fn product(&mut self) -> Parsed {
        let (mut parts, mut operators) = (vec![self.signed()?], Vec::new());
        loop {
            if let Some(operator) = self.operator(false) {
                operators.push(operator);
                parts.push(self.signed()?);
            } else if self.name_ahead(0).is_some() || self.sign(0) == "(" {
                self.refuse_unclear_product(operators.last())?;
                operators.push(Operator::Times);
                parts.push(self.power()?);
            } else {
                return Ok(alone_or(Op::Chain(operators), parts));
            }
        }
    }

    fn refuse_unclear_product(&self, last: Option<&Operator>) -> Result<(), crate::Error> {
        let (before, text) = (&self.lexemes[self.at - 1], self.source.0);
        let is_decimal =
            matches!(before.token, Token::Plain(lexer::Token::Number { fraction, .. }) if !fraction.is_empty());
        let (message, fix) = match last {
            _ if self.name_ahead(0) == Some("mod") || self.name_ahead(1) == Some("mod") => {
                ("`mod` has two meanings", "Write a % m for the remainder, and (a - b) % m == 0 for a congruence.")
            }
            _ if text[before.span.end..self.lexemes[self.at].span.start].contains(['\n', '\r']) => {
                ("no operator joins this line", "Put one between the lines.")
            }
            _ if is_decimal && self.sign(0) == "(" => ("this could be a repeating decimal or a product", "Write *."),
            None | Some(Operator::Times) => return Ok(()),
            _ => ("this factor could be inside or outside the divisor", "Write a/(2*n) or a/2*n."),
        };
        Err(self.error(message, fix))
    }

    fn signed(&mut self) -> Parsed {
        match self.operator(true) {
            Some(Operator::Minus) => Ok(Term::new(Op::Negative, vec![self.nested(Self::signed)?])),
            Some(_) => self.nested(Self::signed),
            None => self.power(),
        }
    }

    fn power(&mut self) -> Parsed {
        let mut base = self.selections()?;
        if self.take("!") {
            if self.sign(0) == "!" {
                return Err(self.error("`!!` has two meanings", "Write (n!)! or double_factorial(n)."));
            }
            base = Term::new(Op::Factorial, vec![base]);
        }
        let exponent = if let Token::Plain(lexer::Token::Superscript(raised)) = self.peek(0) {
            let exponent: i32 = raised.parse().map_err(|_| self.unexpected())?;
            self.at += 1;
            let magnitude = Term::leaf(Op::Word(i64::from(exponent).abs()));
            if exponent < 0 { Term::new(Op::Negative, vec![magnitude]) } else { magnitude }
        } else if !self.take("^") {
            return Ok(base);
        } else if self.take("{") {
            self.closed("}")?
        } else {
            self.nested(Self::signed)?
        };
        Ok(Term::new(Op::Power, vec![base, exponent]))
    }

    pub(super) fn closed(&mut self, close: &str) -> Parsed {
        let term = self.term()?;
        if self.take(close) { Ok(term) } else { Err(self.unexpected()) }
    }

    fn selections(&mut self) -> Parsed {
        let mut term = self.atom()?;
        loop {
            term = match (self.sign(0), &term.op) {
                ("[", _) => {
                    self.at += 1;
                    Term::new(Op::Index, vec![term, self.closed("]")?])
                }
                (".", op) => {
                    self.at += 1;
                    match (self.name()?, op) {
                        (name, Op::Call(site)) if self.program.sites[*site].part.is_none() => {
                            self.program.sites[*site].part = Some(name);
                            term
                        }
                        (name, _) => Term::new(Op::Field(name), vec![term]),
                    }
                }
                _ => return Ok(term),
            };
            self.height(&term)?;
        }
    }
}

fn alone_or(op: Op, mut parts: Vec<Term>) -> Term {
    if parts.len() == 1 { parts.remove(0) } else { Term::new(op, parts) }
}
