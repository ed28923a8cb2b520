//! The one grammar for numbers, polynomials and rational functions. It evaluates no code.

mod ambiguity;
pub(crate) mod characters;
pub(crate) mod claim;
pub(crate) mod constant;
mod expression;
mod lexer;
mod list;
mod parser;
pub(crate) mod place;
pub(crate) mod table;

pub use expression::{Expression, Node, RationalFunction, Unexpanded};
pub(crate) use list::{list_items, unquoted};
pub use parser::Grammar;

use crate::{Error, Rational, Reader, integer};
use lexer::{Lexer, Token};

pub(crate) fn number(text: &str, reader: &Reader) -> Result<Rational, Error> {
    // Large inputs are mostly plain integers, and those need no tree.
    let digits = text.strip_prefix('-').unwrap_or(text);
    if characters::are_digits(digits) {
        let magnitude = integer::from_digits(digits.as_bytes(), reader.budget)?;
        return Ok(Rational::from(if digits.len() < text.len() { -magnitude } else { magnitude }));
    }
    parser::parse(Grammar::Number, text, reader)?.root().evaluate(&[], reader.budget)
}

/// The variable that `text` names, if it is one name and no more.
pub(crate) fn name(text: &str) -> Option<String> {
    let mut lexer = Lexer::new(text);
    match (lexer.next().token, lexer.next().token) {
        (Token::Name(name), Token::End) => Some(name.into_owned()),
        _ => None,
    }
}
