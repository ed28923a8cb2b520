//! The grammar of claims, which extends that of polynomials.
//!
//! ```text
//! term       = iff ("if" iff "else" term)?
//! iff        = implies ("iff" implies)?
//! implies    = or ("implies" implies)?
//! or         = and ("or" and)*            and = not ("and" not)*            not = "not" not | comparison
//! comparison = range (("==" | "!=" | "<" | "<=" | ">" | ">=" | "|") range)* | range "not"? "in" range
//! range      = sum (".." sum?)?
//! sum        = product (("+" | "-") product)*
//! product    = signed (("*" | "/" | "//" | "%") signed | power)*            signed = ("+" | "-") signed | power
//! power      = atom ("[" term "]" | "." name)* "!"? ("^" signed | superscript)?
//! atom       = number | text | name | name "(" arguments ")" | "(" term ")" | "[" items "]" | "{" items "}"
//!            | ("forall" | "exists") binders ":" term | ("let" name parameters? "=" term ";")+ term
//!            | "if" term "then" term "else" term
//! ```

mod atoms;
mod binders;
mod identities;
mod operators;
mod tokens;

use super::lexer;
use super::place::Source;
use crate::claim::{Op, Program, Term};
use crate::{Arrange, Error, Reader, shortened};
use tokens::{Lexeme, Token};

const MAX_LENGTH: usize = 1 << 20;
const MAX_NAMES: usize = 1000;
const LONGEST_NAME: usize = 100;

/// Levels of the tree, with those of the functions that it applies.
const MAX_HEIGHT: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Only x, y and z are indeterminates without being declared, so that a missing quantifier is noticed.
    Claim,
    Expression,
}

/// The names of capabilities are left for the checker to look up.
pub fn parse(text: &str, role: Role, reader: &Reader) -> Result<Program, Error> {
    // Printing adds spaces and brackets, and what is printed must read back.
    if text.len() > MAX_LENGTH << (2 * u8::from(reader.canonical)) {
        return Err(Error::new("limit", "the text is longer than the limit of 1 MiB", ""));
    }
    let (source, program) = (Source(text), Program::default());
    let lexemes = tokens::read(source, reader.budget)?;
    let mut parser =
        Parser { source, reader, role, lexemes, at: 0, depth: 0, scope: Vec::new(), heights: Vec::new(), program };
    if parser.take("indeterminates") {
        parser.program.indeterminates = parser.names()?;
        parser.expect(";", "Write: indeterminates s, t; …")?;
    }
    let declared = parser.program.indeterminates.len();
    let root = parser.term()?;
    if *parser.peek(0) != Token::Plain(lexer::Token::End) {
        return Err(parser.unexpected());
    }
    parser.height(&root)?;
    let mut program = Program { root, ..parser.program };
    if let Some(name) = program
        .indeterminates
        .get(declared)
        .filter(|name| !program.variables.contains(name) && identities::has_two_readings(&program))
    {
        let fix = format!(
            "For numbers, write `forall {name} in rationals: …`. For polynomials, begin with `indeterminates {name};`."
        );
        return Err(Error::new("ambiguous", format!("`{name}` could be any number or an indeterminate"), fix));
    }
    program.indeterminates.arrange();
    program.indeterminates.dedup();
    let is_bound =
        |name: &&String| program.variables.contains(name) || program.functions.iter().any(|f| f.name == **name);
    match program.indeterminates.iter().find(is_bound) {
        Some(name) => Err(Error::new(
            "notation",
            format!("`{name}` is also used where it is not bound"),
            "Move a bracket, or rename it.",
        )),
        None => Ok(program),
    }
}

struct Parser<'a> {
    source: Source<'a>,
    reader: &'a Reader<'a>,
    role: Role,
    lexemes: Vec<Lexeme<'a>>,
    at: usize,
    depth: usize,
    /// Each name that may be used here, as a `Variable` or an `Apply`.
    scope: Vec<(String, Op)>,
    /// Of each function's body.
    heights: Vec<usize>,
    program: Program,
}

type Parsed = Result<Term, Error>;

fn too_deep() -> Error {
    Error::new("limit", "the text is nested deeper than the limit of 120 levels", "Name some parts with let.")
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &Token<'a> {
        &self.lexemes[(self.at + ahead).min(self.lexemes.len() - 1)].token
    }

    /// The sign so far ahead, or the empty text.
    fn sign(&self, ahead: usize) -> &'static str {
        if let Token::Sign(sign) = self.peek(ahead) { sign } else { "" }
    }

    fn name_ahead(&self, ahead: usize) -> Option<&str> {
        if let Token::Plain(lexer::Token::Name(name)) = self.peek(ahead) { Some(name) } else { None }
    }

    fn take(&mut self, sign: &str) -> bool {
        let found = self.sign(0) == sign;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, sign: &str, fix: &str) -> Result<(), Error> {
        if self.take(sign) { Ok(()) } else { Err(self.error(&format!("`{sign}` is missing"), fix)) }
    }

    fn name(&mut self) -> Result<String, Error> {
        let name = self.name_ahead(0).filter(|name| name.len() <= LONGEST_NAME).map(str::to_owned);
        let name = name.ok_or_else(|| self.error("a name is missing", "A keyword cannot be a name."))?;
        self.at += 1;
        Ok(name)
    }

    fn names(&mut self) -> Result<Vec<String>, Error> {
        let mut names = vec![self.name()?];
        while names.len() < MAX_NAMES && self.take(",") {
            names.push(self.name()?);
        }
        Ok(names)
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth >= MAX_HEIGHT << u8::from(self.reader.canonical) {
            return Err(too_deep());
        }
        self.depth += 1;
        let term = rule(self);
        self.depth -= 1;
        term
    }

    /// Evaluation goes this deep. Each binder is a level, since it loops around those after it.
    fn height(&self, term: &Term) -> Result<usize, Error> {
        self.reader.budget.work(10)?;
        let mut height = if let Op::Apply(function) = term.op { self.heights[function] } else { 0 };
        for part in &term.parts {
            height = height.max(self.height(part)?) + usize::from(matches!(part.op, Op::Bind(_)));
        }
        if height < MAX_HEIGHT { Ok(height + 1) } else { Err(too_deep()) }
    }

    fn error(&self, message: &str, fix: &str) -> Error {
        self.source.error("notation", self.lexemes[self.at].span.start, message, fix)
    }

    fn unexpected(&self) -> Error {
        let found = &self.source.0[self.lexemes[self.at].span.clone()];
        let fix = match found {
            "" => {
                return self.error("the text ends too soon", "For example: forall n in 0..100: is_prime(n^2 + n + 41)");
            }
            "|" => "Write abs(a) for |a|, len(s) for |s|, and {n for n in 1..9 where n > 3} for a set.",
            "!" | "~" | "&" => "The connectives are not, and, or, implies and iff.",
            "for" => "Write: forall n in 1..9: …, or [n^2 for n in 1..9]",
            "," => "Lists have square brackets, and a thousand is 1000.",
            _ => "",
        };
        self.error(&format!("`{}` is not expected", shortened(found, 20).escape_debug()), fix)
    }
}
