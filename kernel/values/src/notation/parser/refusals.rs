//! Refusals, each with its place and a corrected example.

use std::ops::Range;

use super::{Grammar, Parser};
use crate::notation::ambiguity;
use crate::notation::lexer::{FRACTION, Token};
use crate::notation::place::Source;
use crate::{Error, shortened};

impl Parser<'_> {
    pub(super) fn refuse_function_call(&self, name: &str, span: &Range<usize>) -> Result<(), Error> {
        let mut ahead = self.lexer.clone();
        let one_argument =
            matches!((ahead.next().token, ahead.next().token), (_, Token::Symbol(')' | ',')) | (Token::End, _));
        if self.reader.declared.position(name).is_some() || (!one_argument && ambiguity::is_never_a_function(name)) {
            return Ok(());
        }
        let message = format!("`{}(…)` reads as a function, and the notation has none", shortened(name, 40));
        let fix = format!("For a product, write: {}", self.corrected(span.end..self.next.span.start, "*"));
        Err(self.error("ambiguous", span.start, &message, &fix))
    }

    pub(super) fn refuse_hexadecimal(&self, start: usize) -> Result<(), Error> {
        if !self.text[start + 2..].starts_with(|c: char| c.is_ascii_hexdigit()) {
            return Ok(());
        }
        Err(self.error("ambiguous", start, "this looks hexadecimal", "Write numbers in decimal, and products with *."))
    }

    pub(super) fn refuse_repeating_decimal(&self, number: &Range<usize>) -> Result<(), Error> {
        if !ambiguity::could_repeat(&self.text[number.clone()], &self.text[number.end..]) {
            return Ok(());
        }
        let fix = "Write a fraction such as 1/3, or a product with *.";
        Err(self.error("ambiguous", number.start, "this could be a repeating decimal or a product", fix))
    }

    pub(super) fn refuse_ambiguous_names(&self) -> Result<(), Error> {
        let declared = |name: &str| self.reader.declared.position(name).is_some();
        let is_variable = |name: &str| declared(name) || self.positions.contains_key(name);
        for (name, span) in self.names.iter().filter(|(name, _)| !declared(name)) {
            self.reader.budget.work(200 + name.len().saturating_mul(20))?;
            let (shown, otherwise) = (shortened(name, 40), "If it is one variable, list it in `variables`.");
            if ambiguity::is_constant(name) || (ambiguity::is_printed_value(name) && !self.reader.quoted) {
                let message = format!("`{shown}` is not a rational number");
                return Err(self.error("ambiguous", span.start, &message, otherwise));
            }
            if ambiguity::is_operation(name) {
                let message = format!("`{shown}` reads as a function or an operator that the notation lacks");
                return Err(self.error("ambiguous", span.start, &message, otherwise));
            }
            // A true identity over Q holds at √-1 too, but a false one need not fail there.
            if self.grammar == Grammar::RationalFunction && ambiguity::is_imaginary_unit(name, is_variable) {
                let message = format!("`{shown}` could be the imaginary unit, which is not a rational number");
                return Err(self.error("ambiguous", span.start, &message, otherwise));
            }
            if let Some(product) = ambiguity::as_product(name, is_variable) {
                let message = format!("`{shown}` could be one variable or a product");
                let fix = format!("{otherwise} For the product, write: {}", self.corrected(span.clone(), &product));
                return Err(self.error("ambiguous", span.start, &message, &fix));
            }
        }
        let expected = self.grammar == Grammar::RationalFunction || !self.names.is_empty();
        let unclear =
            |span: &&Range<usize>| ambiguity::could_hold_a_variable(&self.text[(*span).clone()], expected, is_variable);
        if let Some(span) = self.scientific.iter().find(unclear) {
            let fix = "Write a power of ten as 2*10^-3, and a product as 2*e - 3.";
            return Err(self.error("ambiguous", span.start, "this could hold a power of ten or a variable", fix));
        }
        Ok(())
    }

    pub(super) fn ambiguous_divisor(&self, divisor: Range<usize>, factor: Range<usize>) -> Error {
        let both = divisor.start..factor.end;
        let (first, second) = (&self.text[divisor], &self.text[factor.clone()]);
        let outside = self.corrected(both.clone(), &format!("{first}*{second}"));
        let inside = self.corrected(both, &format!("({first}*{second})"));
        let message = "this factor could be inside or outside the divisor";
        self.error("ambiguous", factor.start, message, &format!("Write {outside} or {inside}"))
    }

    pub(super) fn unexpected(&self) -> Error {
        let span = self.next.span.clone();
        let found = shortened(&self.text[span.clone()], 20).escape_debug().to_string().replace("\\\\", "\\");
        let example = if self.grammar == Grammar::Number { "2^127 - 1" } else { "3*x^2*y - 1/2" };
        let general = format!("Use numbers, + - * / ^ ! and round brackets, as in {example}");
        let leaves_out = |dots: &&str| self.text[span.start..].starts_with(dots);
        let (message, fix) = match self.next.token {
            Token::End => ("a number or a name is missing".to_owned(), general),
            Token::Number { .. } => (
                format!("no operator stands before `{found}`"),
                format!("Write one, as in {}, or join the digits", self.corrected(self.end_of_last..span.start, "*")),
            ),
            Token::Symbol(')') if self.depth == 0 => {
                ("this `)` closes nothing".to_owned(), format!("Write: {}", self.corrected(span.clone(), "")))
            }
            Token::Symbol(',') => {
                ("a comma stands in one value".to_owned(), "Write 1000 for a thousand, and 0.5 for a half.".to_owned())
            }
            Token::Symbol('=') => {
                ("an equation is not a value".to_owned(), "Send one side, or the difference of the two.".to_owned())
            }
            Token::Symbol(FRACTION) => {
                ("no operator stands before this fraction".to_owned(), "Write + or * before it.".to_owned())
            }
            _ if ["...", "…", "⋯", "⋮", "\\dots", "\\ldots", "\\cdots", "\\vdots"].iter().any(leaves_out) => {
                ("dots stand for something that is left out".to_owned(), "Write it in full.".to_owned())
            }
            _ => (format!("`{found}` is not expected"), general),
        };
        self.error("notation", span.start, &message, &fix)
    }

    pub(super) fn corrected(&self, span: Range<usize>, replacement: &str) -> String {
        Source(self.text).corrected(span, replacement)
    }

    pub(super) fn error(&self, code: &'static str, at: usize, message: &str, fix: &str) -> Error {
        Source(self.text).error(code, at, message, fix)
    }
}
