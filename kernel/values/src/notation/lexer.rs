//! Text to tokens, with the spellings that people paste.

use std::borrow::Cow;
use std::ops::Range;

use super::characters::{is_blank, is_letter, subscript_digit, superscript};

/// The symbol for LaTeX's `\frac`.
pub(super) const FRACTION: char = '⅟';

const SPELLINGS: [(&str, char); 8] = [
    ("**", '^'),
    ("\\cdot", '*'),
    ("\\times", '*'),
    ("\\left(", '('),
    ("\\right)", ')'),
    ("\\frac", FRACTION),
    ("\\dfrac", FRACTION),
    ("\\tfrac", FRACTION),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// The digits before and after the point, and the exponent of ten with its sign. Each may be empty.
    Number {
        whole: &'a str,
        fraction: &'a str,
        exponent: &'a str,
    },
    Name(Cow<'a, str>),
    /// A raised exponent, in ASCII.
    Superscript(String),
    /// Any other character, with operators in their ASCII spelling.
    Symbol(char),
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Lexeme<'a> {
    pub token: Token<'a>,
    pub span: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Lexer { text, position: 0 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.position += taken.len();
        taken
    }

    fn take(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.position += if found { prefix.len() } else { 0 };
        found
    }

    fn digits(&mut self) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        self.position += length;
        &rest[..length]
    }

    /// The digits of LaTeX's `a_{12}`.
    fn braced_index(&mut self) -> &'a str {
        let mut ahead = self.clone();
        let digits = if ahead.take("{") { ahead.digits() } else { "" };
        if digits.is_empty() || !ahead.take("}") {
            return "";
        }
        *self = ahead;
        digits
    }

    pub fn next(&mut self) -> Lexeme<'a> {
        self.take_while(is_blank);
        let start = self.position;
        let token = self.token();
        Lexeme { token, span: start..self.position }
    }

    fn token(&mut self) -> Token<'a> {
        let Some(first) = self.rest().chars().next() else { return Token::End };
        if matches!(self.rest().as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
            return self.number();
        }
        if is_letter(first) {
            let name = self.take_while(|c| is_letter(c) || c.is_ascii_digit() || matches!(c, '_' | '₀'..='₉'));
            let index = if name.ends_with('_') { self.braced_index() } else { "" };
            return Token::Name(match name.is_ascii() && index.is_empty() {
                true => name.into(),
                false => name.chars().map(|c| subscript_digit(c).unwrap_or(c)).chain(index.chars()).collect(),
            });
        }
        if !first.is_ascii() && superscript(first).is_some() {
            let raised = self.take_while(|c| superscript(c).is_some());
            return Token::Superscript(raised.chars().filter_map(superscript).collect());
        }
        if matches!(first, '*' | '\\')
            && !self.rest().starts_with("\\cdots")
            && let Some((_, symbol)) = SPELLINGS.iter().find(|(spelling, _)| self.take(spelling))
        {
            return Token::Symbol(*symbol);
        }
        self.position += first.len_utf8();
        Token::Symbol(match first {
            '−' | '–' | '‐' | '‑' => '-',
            '×' | '·' | '⋅' | '∗' => '*',
            '÷' | '∕' | '⁄' => '/',
            other => other,
        })
    }

    fn number(&mut self) -> Token<'a> {
        let whole = self.digits();
        let fraction = if !self.rest().starts_with("..") && self.take(".") { self.digits() } else { "" };
        let mut exponent = "";
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = self.rest().as_bytes() {
            let start = self.position + 1;
            self.position += 2;
            self.digits();
            exponent = &self.text[start..self.position];
        }
        Token::Number { whole, fraction, exponent }
    }
}
