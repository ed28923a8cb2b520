//! SMT-LIB scripts over uninterpreted functions and linear arithmetic, without quantifiers.
//!
//! Terms live in one arena, where equal terms are one. Nothing here recurses, so nesting has no limit.

mod lexer;
mod operator;
mod parser;
mod scope;
mod script;
mod terms;

pub use lexer::{Lexer, Token, spell_name};
pub use operator::{Op, Sort};
pub use parser::{Meaning, Parser};
pub use scope::Scope;
pub use script::Script;
pub use terms::{Symbol, Term, Terms};
