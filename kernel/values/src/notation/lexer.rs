//! Text to tokens, with the spellings that people paste.

use std::borrow::Cow;
use std::ops::Range;

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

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

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Scripts whose letters are plain letters. Elsewhere Unicode counts signs such as ⁿ and ½ as alphanumeric.
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'Α'..='Ρ' | 'Σ'..='Ω' | 'α'..='ω')
}

fn subscript_digit(c: char) -> Option<char> {
    ('₀'..='₉').contains(&c).then(|| char::from(b'0' + (c as u32 - '₀' as u32) as u8))
}

fn superscript(c: char) -> Option<char> {
    let digit = SUPERSCRIPTS.iter().position(|raised| *raised == c).map(|digit| char::from(b'0' + digit as u8));
    digit.or((c == '⁻').then_some('-'))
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
            return Token::Name(match name.is_ascii() {
                true => name.into(),
                false => name.chars().map(|c| subscript_digit(c).unwrap_or(c)).collect(),
            });
        }
        if !first.is_ascii() && superscript(first).is_some() {
            let raised = self.take_while(|c| superscript(c).is_some());
            return Token::Superscript(raised.chars().filter_map(superscript).collect());
        }
        for (spelling, symbol) in [("**", '^'), ("\\cdot", '*'), ("\\times", '*')] {
            if !self.rest().starts_with("\\cdots") && self.take(spelling) {
                return Token::Symbol(symbol);
            }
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
