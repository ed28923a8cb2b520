//! Reads a real constant into steps for a stack, and writes its text again as it goes.
//!
//! ```text
//! chain   = sum (comparison sum)*
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/") signed | power)*     side by side is a product
//! signed  = ("+" | "-")* power
//! power   = atom "!"? ("^" signed | superscript)?
//! atom    = number | "pi" | "e" | function "(" sum ")" | "√" atom | "(" sum ")" | "|" sum "|"
//! ```

mod names;

use std::cmp::Ordering::{Equal, Greater, Less};

use super::ambiguity::{could_hold_a_variable, could_repeat};
use super::lexer::{Lexeme, Lexer, Token};
use super::place::Source;
use crate::constant::Function::*;
use crate::constant::{Comparison, Constant, Inequality, Step};
use crate::json::MAX_DEPTH;
use crate::{Error, Reader};

/// The spellings of each comparison, with the usual one first. A sign comes before those that it begins with.
const COMPARISONS: [(&[&str], Comparison); 6] = [
    (&["<=", "≤", "⩽"], &[Less, Equal]),
    (&[">=", "≥", "⩾"], &[Greater, Equal]),
    (&["!=", "≠"], &[Less, Greater]),
    (&["==", "="], &[Equal]),
    (&["<"], &[Less]),
    (&[">"], &[Greater]),
];

type Parsed<T = ()> = Result<T, Error>;

pub(crate) fn parse(text: &str, is_chain: bool, reader: &Reader) -> Parsed<Inequality> {
    let mut lexer = Lexer::new(text);
    let mut parser = Parser { text, reader, next: lexer.next(), lexer, end: 0, depth: 0, read: Constant::default() };
    let mut comparisons = Vec::new();
    parser.sum()?;
    while is_chain && let Some(comparison) = parser.comparison() {
        comparisons.push(comparison);
        parser.sum()?;
    }
    if parser.next.token != Token::End {
        return Err(parser.unexpected());
    }
    if is_chain && comparisons.is_empty() {
        return Err(parser.error("notation", "a comparison is missing", "Use <, <=, >, >=, != or ==: pi < 22/7"));
    }
    if comparisons.len() > 1 && comparisons.contains(&COMPARISONS[2].1) {
        return Err(Error::new("ambiguous", "a chain with != has two meanings", "Send each comparison alone."));
    }
    Ok(Inequality { sides: parser.read, comparisons })
}

struct Parser<'a> {
    text: &'a str,
    reader: &'a Reader<'a>,
    lexer: Lexer<'a>,
    next: Lexeme<'a>,
    /// Where the last token ended.
    end: usize,
    depth: usize,
    read: Constant,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) {
        self.end = self.next.span.end;
        self.next = self.lexer.next();
    }

    fn sees(&self, symbol: char) -> bool {
        matches!(self.next.token, Token::Symbol(next) if next == symbol)
    }

    /// Writes `written` for the symbol, if that is next.
    fn take(&mut self, symbol: char, written: &str) -> bool {
        let found = self.sees(symbol);
        if found {
            self.advance();
            self.write(written);
        }
        found
    }

    fn write(&mut self, text: &str) {
        self.read.text.push_str(text);
    }

    fn push(&mut self, step: Step) {
        self.read.steps.push(step);
    }

    fn rest(&self) -> &'a str {
        &self.text[self.next.span.start..]
    }

    fn sees_factor(&self) -> bool {
        matches!(self.next.token, Token::Name(_) | Token::Symbol('(' | '√'))
    }

    fn sees_exponent(&self) -> bool {
        matches!(self.next.token, Token::Superscript(_) | Token::Symbol('^'))
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Parsed) -> Parsed {
        // Writing may add a pair of brackets to each level, and what is written must read back.
        if self.depth >= MAX_DEPTH << usize::from(self.reader.canonical) {
            return Err(self.error("limit", "the expression is nested deeper than the limit of 200 levels", ""));
        }
        self.depth += 1;
        rule(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn comparison(&mut self) -> Option<Comparison> {
        for (spellings, comparison) in COMPARISONS {
            if let Some(found) = spellings.iter().find(|spelling| self.rest().starts_with(**spelling)) {
                found.chars().for_each(|_| self.advance());
                self.read.text.extend([" ", spellings[0], " "]);
                return Some(comparison);
            }
        }
        None
    }

    fn sum(&mut self) -> Parsed {
        self.product()?;
        loop {
            let subtracts = self.take('-', " - ");
            if !subtracts && !self.take('+', " + ") {
                return Ok(());
            }
            self.product()?;
            if subtracts {
                self.push(Step::Call(Negative));
            }
            self.push(Step::Add);
        }
    }

    fn product(&mut self) -> Parsed {
        self.signed()?;
        let mut divides = false;
        loop {
            if self.sees_factor() {
                let fix = "Write 1/2*pi or 1/(2*pi).";
                self.refuse(divides, "this factor could be inside or outside the divisor", fix)?;
                let is_new_line = self.text[self.end..self.next.span.start].contains(['\n', '\r']);
                self.refuse(is_new_line, "no operator joins this line", "Put one between the lines.")?;
                self.write("*");
            } else {
                divides = self.take('/', "/");
                if !divides && !self.take('*', "*") {
                    return Ok(());
                }
            }
            self.signed()?;
            if divides {
                self.push(Step::Call(Reciprocal));
            }
            self.push(Step::Multiply);
        }
    }

    fn signed(&mut self) -> Parsed {
        let mut negative = false;
        while self.sees('-') || self.sees('+') {
            negative ^= self.sees('-');
            self.advance();
        }
        self.write(if negative { "-" } else { "" });
        let (start, is_number) = (self.read.text.len(), matches!(self.next.token, Token::Number { .. }));
        // Spreadsheets take -2^2 for 4, so the claim shows that it is -(2^2).
        if self.power()? && negative && is_number {
            self.read.text.insert(start, '(');
            self.write(")");
        }
        if negative {
            self.push(Step::Call(Negative));
        }
        Ok(())
    }

    /// Says whether there was an exponent.
    fn power(&mut self) -> Parsed<bool> {
        let start = self.read.text.len();
        self.atom()?;
        if self.rest().starts_with("!=") {
            let touches = self.end == self.next.span.start
                && self.text[..self.end].ends_with(|c: char| c.is_numeric() || matches!(c, ')' | '|'));
            self.refuse(touches, "this could be a factorial or `!=`", "Write 5! == 120 or 5 != 120.")?;
        } else if self.take('!', "!") {
            self.refuse(
                self.text[self.end..].starts_with('!'),
                "`!!` has two meanings",
                "Write (n!)!, or the product n*(n-2)*…",
            )?;
            self.push(Step::Call(Factorial));
        }
        if !self.sees_exponent() {
            return Ok(false);
        }
        let is_e = &self.read.text[start..] == "e";
        if is_e {
            self.read.steps.truncate(self.read.steps.len() - 2);
        }
        self.write("^");
        self.nested(Self::exponent)?;
        self.push(if is_e { Step::Call(Exp) } else { Step::Power });
        Ok(true)
    }

    fn exponent(&mut self) -> Parsed {
        if let Token::Superscript(raised) = &self.next.token {
            let raised = raised.parse::<i64>().map_err(|_| self.unexpected())?;
            self.advance();
            self.refuse(raised.unsigned_abs() == 1 && self.sees('/'), FRACTION.0, FRACTION.1)?;
            self.refuse(
                self.sees('√'),
                "this could be an exponent or the index of a root",
                "Write 2^3*sqrt(8) or 2*root(8, 3).",
            )?;
            self.write(itoa::Buffer::new().format(raised));
            self.push(Step::Number(raised.into()));
            return Ok(());
        }
        self.advance();
        if self.take('{', "(") {
            return self.closed_by('}');
        }
        let start = self.read.text.len();
        self.signed()?;
        let written = &self.read.text[start..];
        self.refuse(matches!(written, "1" | "-1") && self.sees('/'), FRACTION.0, FRACTION.1)?;
        let is_open = !written.starts_with('(') && self.sees_factor();
        self.refuse(is_open, "this factor could be inside or outside the exponent", "Write e^2*pi or e^(2*pi).")
    }

    fn atom(&mut self) -> Parsed {
        self.reader.budget.work(300)?;
        self.reader.budget.allocate(self.read.steps.len() as u64, size_of::<Step>() as u64)?;
        let typed = &self.text[self.next.span.clone()];
        match &self.next.token {
            Token::Number { .. } => self.number(typed),
            Token::Name(name) => self.named(&name.to_ascii_lowercase()),
            Token::Symbol('√') => {
                self.take('√', "sqrt(");
                if self.take('(', "") {
                    self.closed_by(')')?;
                } else {
                    self.nested(Self::atom)?;
                    let goes_on =
                        self.sees_factor() || self.sees_exponent() || self.sees('!') && !self.rest().starts_with("!=");
                    self.refuse(
                        goes_on,
                        "this could be inside or outside the root",
                        "Write sqrt(2)*pi or sqrt(2*pi).",
                    )?;
                    self.write(")");
                }
                self.push(Step::Call(Sqrt));
                Ok(())
            }
            Token::Symbol('|') => {
                self.take('|', "abs(");
                self.closed_by('|').map(|()| self.push(Step::Call(Abs)))
            }
            Token::Symbol('(') => {
                self.take('(', "(");
                self.closed_by(')')
            }
            _ => Err(self.unexpected()),
        }
    }

    fn closed_by(&mut self, close: char) -> Parsed {
        self.nested(Self::sum)?;
        if self.take(close, ")") { Ok(()) } else { Err(self.unexpected()) }
    }

    fn number(&mut self, typed: &str) -> Parsed {
        let could_hold_e =
            (typed.contains("e-") || typed.contains("e+")) && could_hold_a_variable(typed, true, |_| false);
        self.refuse(could_hold_e, "this could hold a power of ten or the constant e", "Write 2*10^-3 or 2*e - 3.")?;
        self.push(Step::Number(super::number(typed, self.reader)?));
        self.write(typed);
        self.advance();
        self.refuse(
            could_repeat(typed, &self.text[self.end..]),
            "this could be a repeating decimal or a product",
            "Write a fraction, or use *.",
        )
    }
}

const FRACTION: (&str, &str) = ("this divisor could be inside or outside the exponent", "Write 2^(1/2) or 2^(1)/2.");

/// Refusals, each with its place.
impl Parser<'_> {
    fn refuse(&self, is_ambiguous: bool, message: &str, fix: &str) -> Parsed {
        if is_ambiguous { Err(self.error("ambiguous", message, fix)) } else { Ok(()) }
    }

    fn unexpected(&self) -> Error {
        let (message, fix) = match self.next.token {
            Token::End => ("a number or a closing bracket is missing", ""),
            Token::Number { .. } => ("no operator stands before this number", "Write one, or join the digits."),
            Token::Symbol(',') => {
                ("a comma stands in one value", "Write 1000 and 0.5, and a logarithm to base 3 as log_3(x).")
            }
            Token::Symbol('°') => ("angles are in radians", "Write 30° as 30*pi/180."),
            _ => ("this is not expected", "Use + - * / ^ ! and round brackets, as in exp(pi*sqrt(163))/2"),
        };
        self.error("notation", message, fix)
    }

    fn error(&self, code: &'static str, message: &str, fix: &str) -> Error {
        Source(self.text).error(code, self.next.span.start, message, fix)
    }
}
