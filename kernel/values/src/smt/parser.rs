//! Reads terms. `let`, `:named` and defined functions are expanded as they are met.

use super::{Lexer, Op, Scope, Sort, Term, Terms, Token};
use crate::integer::{from_digits, power};
use crate::notation::characters::are_digits;
use crate::{Budget, Error, Rational, Stop};

/// What a name stands for: a term, in which a function's parameters stand by position.
#[derive(Clone)]
pub struct Meaning {
    pub parameters: Vec<Sort>,
    pub body: Term,
}

#[derive(Clone, Default)]
pub(super) struct Vocabulary {
    pub names: Scope,
    pub meanings: Vec<Meaning>,
    pub sort_names: Scope,
    pub sorts: Vec<Sort>,
}

pub struct Parser<'a> {
    pub lexer: Lexer<'a>,
    pub terms: Terms,
    pub(super) vocabulary: Vocabulary,
    pub(super) budget: &'a Budget,
    /// A proof may use a function as a term, by its name or as a `lambda`. It then stands for its body.
    pub(super) in_proof: bool,
}

#[derive(Clone, Copy)]
enum Head<'a> {
    Operator(Op),
    Defined(&'a str, usize),
}

/// An open parenthesis. `base` is where its finished terms start on the stack, and `mark` where its bindings do.
enum Frame<'a> {
    Application { head: Head<'a>, base: usize },
    Bindings { names: Vec<&'a str>, base: usize },
    Body { mark: usize },
    AppliedLambda { mark: usize, parameters: Vec<Sort> },
    Annotated,
}

pub(super) const SUPPORTED: &str = "The logics are QF_UF, QF_LRA and QF_LIA, alone or together.";

/// `12`, `0.5`, and as cvc5 writes them `-3` and `1/2`.
fn number(word: &str, budget: &Budget) -> Result<Option<Rational>, Stop> {
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let read = |digits: &str| from_digits(digits.as_bytes(), budget);
    let (whole, rest) = unsigned.split_at(unsigned.find(['.', '/']).unwrap_or(unsigned.len()));
    let after = rest.get(1..).unwrap_or("0");
    if !are_digits(whole) || !are_digits(after) {
        return Ok(None);
    }
    let (above, below) = match rest.as_bytes().first() {
        None => (read(whole)?, 1.into()),
        Some(b'.') => (read(&[whole, after].concat())?, power(&10.into(), after.len() as u32, budget)?),
        Some(_) if after.bytes().all(|digit| digit == b'0') => return Ok(None),
        Some(_) => (read(whole)?, read(after)?),
    };
    Rational::new(if unsigned.len() < word.len() { -above } else { above }, &below, budget).map(Some)
}

impl<'a> Parser<'a> {
    pub fn term(&mut self) -> Result<Term, Error> {
        let (mut frames, mut stack) = (Vec::new(), Vec::new());
        loop {
            let term = match (self.lexer.token()?, frames.last()) {
                (Token::Open, _) => {
                    frames.push(self.open(stack.len())?);
                    continue;
                }
                (Token::Close, Some(&Frame::Application { head, base })) => {
                    let term = self.apply(head, &stack[base..]).map_err(|error| self.lexer.locate(error))?;
                    stack.truncate(base);
                    frames.pop();
                    term
                }
                (Token::Word(word), _) => self.atom(word, true)?,
                (Token::Quoted(name), _) => self.atom(name, false)?,
                (Token::End, Some(_)) => return Err(self.lexer.unexpected("`)`", Token::End)),
                (other, _) => return Err(self.lexer.unexpected("a term", other)),
            };
            if self.hand_over(term, &mut frames, &mut stack)? {
                return Ok(term);
            }
        }
    }

    /// Gives a finished term to the frames that wait for it, and says whether none is left.
    fn hand_over(&mut self, term: Term, frames: &mut Vec<Frame<'a>>, stack: &mut Vec<Term>) -> Result<bool, Error> {
        while let Some(frame) = frames.last_mut() {
            match frame {
                Frame::Application { .. } => {
                    stack.push(term);
                    return Ok(false);
                }
                Frame::Bindings { names, base } => {
                    stack.push(term);
                    self.lexer.expect(')')?;
                    if self.lexer.takes('(') {
                        names.push(self.lexer.name()?);
                        return Ok(false);
                    }
                    self.lexer.expect(')')?;
                    // No binding of a `let` sees another.
                    let mark = self.mark();
                    self.bind_all(names, &stack.split_off(*base))?;
                    *frame = Frame::Body { mark };
                    return Ok(false);
                }
                Frame::AppliedLambda { mark, parameters } => {
                    self.lexer.expect(')')?;
                    self.unwind(*mark);
                    let head = Head::Defined("lambda", self.remember(std::mem::take(parameters), term));
                    *frame = Frame::Application { head, base: stack.len() };
                    return Ok(false);
                }
                Frame::Body { mark } => {
                    self.lexer.expect(')')?;
                    self.unwind(*mark);
                }
                Frame::Annotated => self.attributes(term)?,
            }
            frames.pop();
        }
        Ok(true)
    }

    fn open(&mut self, base: usize) -> Result<Frame<'a>, Error> {
        let (token, mark) = (self.lexer.token()?, self.mark());
        Ok(match token {
            Token::Word("!") => Frame::Annotated,
            Token::Word("let") => {
                self.lexer.expect('(')?;
                self.lexer.expect('(')?;
                Frame::Bindings { names: vec![self.lexer.name()?], base }
            }
            Token::Word("lambda") if self.in_proof => self.parameters().map(|_| Frame::Body { mark })?,
            Token::Open if self.in_proof && self.lexer.takes_word("lambda") => {
                Frame::AppliedLambda { mark, parameters: self.parameters()? }
            }
            Token::Word("forall" | "exists") => {
                return Err(self.lexer.error("quantifiers are not supported", SUPPORTED));
            }
            Token::Open if self.lexer.takes_word("_") => {
                return Err(self.lexer.error("indexed operators are not supported", SUPPORTED));
            }
            Token::Word(word @ ("_" | "as" | "match" | "lambda")) => {
                return Err(self.lexer.error_about(word, "{} is not supported", SUPPORTED));
            }
            Token::Word(name) | Token::Quoted(name) => Frame::Application { head: self.head(name)?, base },
            other => return Err(self.lexer.unexpected("a function", other)),
        })
    }

    fn head(&self, name: &'a str) -> Result<Head<'a>, Error> {
        let built_in = Op::named(name);
        let defined = built_in.is_none_or(Op::may_be_redefined).then(|| self.vocabulary.names.get(name)).flatten();
        let function = defined.filter(|index| !self.vocabulary.meanings[*index].parameters.is_empty());
        let head = |index: usize| match self.terms.op(self.vocabulary.meanings[index].body) {
            op @ Op::Symbol(symbol) if self.terms.symbols[symbol as usize].name == name => Head::Operator(op),
            _ => Head::Defined(name, index),
        };
        function.map(head).or(built_in.map(Head::Operator)).ok_or_else(|| {
            let fix = "The operator comes first, as in (+ x (- 3)), and a function is declared before its use.";
            self.lexer.error_about(name, "there is no function {}", fix)
        })
    }

    fn atom(&mut self, name: &str, may_be_number: bool) -> Result<Term, Error> {
        // To SMT-LIB `-3` is a name, which a script may declare. cvc5 means a number by it.
        let digits = name.strip_prefix('-').filter(|_| self.in_proof).unwrap_or(name);
        let is_numeral = may_be_number && digits.starts_with(|first: char| first.is_ascii_digit());
        if !is_numeral && let Some(index) = self.vocabulary.names.get(name) {
            let Meaning { parameters, body } = &self.vocabulary.meanings[index];
            if !parameters.is_empty() && !self.in_proof {
                return Err(self.lexer.error_about(name, "the function {} has no arguments here", "Write (f x)."));
            }
            return Ok(*body);
        }
        if may_be_number && let Some(number) = number(name, self.budget)? {
            return self.terms.number(number, self.budget);
        }
        match Op::named(name) {
            Some(op @ (Op::True | Op::False)) => self.terms.make(op, &[], self.budget),
            Some(_) => Err(self.lexer.error_about(name, "{} must follow a parenthesis", "Write (+ x 1).")),
            None if is_numeral => Err(self.lexer.error_about(name, "{} is no number", "Write 12, 0.5 or (* 2 x).")),
            None => Err(self.lexer.error_about(name, "{} is not declared", "Declare it as in (declare-const x Int).")),
        }
    }

    /// Spells out chains and associativity as SMT-LIB defines them.
    fn apply(&mut self, head: Head, arguments: &[Term]) -> Result<Term, Error> {
        let (terms, budget) = (&mut self.terms, self.budget);
        let op = match head {
            Head::Operator(op) => op,
            Head::Defined(name, index) => {
                let Meaning { parameters, body } = &self.vocabulary.meanings[index];
                terms.require_fit(name, parameters, arguments)?;
                return terms.substitute(*body, arguments, budget);
            }
        };
        match (op, arguments) {
            (Op::And, []) => terms.make(Op::True, &[], budget),
            (Op::Or, []) => terms.make(Op::False, &[], budget),
            (Op::And | Op::Or, [only]) if terms.sort(*only) == Sort::Bool => Ok(*only),
            (Op::Plus | Op::Times | Op::ToReal, [only]) if terms.sort(*only).fits(Sort::Real) => Ok(*only),
            (Op::Implies, [before @ .., last]) if before.len() > 1 => {
                before.iter().rev().try_fold(*last, |right, left| terms.make(op, &[*left, right], budget))
            }
            (Op::Xor | Op::Minus | Op::Quotient | Op::Div, [first, after @ ..]) if after.len() > 1 => {
                after.iter().try_fold(*first, |left, right| terms.make(op, &[left, *right], budget))
            }
            (_, [_, _, _, ..]) if op.is_comparison() => {
                let links: Result<Vec<_>, _> = arguments.windows(2).map(|pair| terms.make(op, pair, budget)).collect();
                terms.make(Op::And, &links?, budget)
            }
            _ => terms.make(op, arguments, budget),
        }
    }

    fn attributes(&mut self, term: Term) -> Result<(), Error> {
        while !self.lexer.takes(')') {
            match self.lexer.token()? {
                Token::Word(":named") => {
                    let name = self.lexer.name()?;
                    if self.terms.has_parameter(term) && !self.in_proof {
                        return Err(self.lexer.error_about(name, "{} names a term that holds a parameter", ""));
                    }
                    // cvc5 may give a term the same name twice.
                    let Vocabulary { names, meanings, .. } = &self.vocabulary;
                    if !self.in_proof || names.get(name).is_none_or(|index| meanings[index].body != term) {
                        self.define(name, Vec::new(), term)?;
                    }
                }
                Token::Word(keyword) if keyword.starts_with(':') => {
                    if !self.lexer.rest().starts_with([':', ')']) && self.lexer.token()? == Token::Open {
                        self.lexer.leave()?;
                    }
                }
                other => return Err(self.lexer.unexpected("an attribute such as :named", other)),
            }
        }
        Ok(())
    }

    pub fn sort(&mut self) -> Result<Sort, Error> {
        if self.lexer.takes('(') {
            return Err(self.lexer.error("arrays, bit-vectors and other compound sorts are not supported", SUPPORTED));
        }
        let name = self.lexer.name()?;
        let fix = "The sorts are Bool, Int, Real, and those made as in (declare-sort U 0).";
        let index = self.vocabulary.sort_names.get(name);
        Ok(self.vocabulary.sorts[index.ok_or_else(|| self.lexer.error_about(name, "there is no sort {}", fix))?])
    }

    pub fn parameter(&mut self, position: usize, sort: Sort) -> Result<Term, Error> {
        self.terms.make(Op::Parameter(position as u32, sort), &[], self.budget)
    }

    /// Reads and binds `((x Int) (y Int))`.
    pub(super) fn parameters(&mut self) -> Result<Vec<Sort>, Error> {
        let (mut names, mut sorts, mut values) = (Vec::new(), Vec::new(), Vec::new());
        self.lexer.expect('(')?;
        while !self.lexer.takes(')') {
            self.lexer.expect('(')?;
            names.push(self.lexer.name()?);
            let sort = self.sort()?;
            values.push(self.parameter(sorts.len(), sort)?);
            sorts.push(sort);
            self.lexer.expect(')')?;
        }
        self.bind_all(&names, &values).map(|()| sorts)
    }

    fn remember(&mut self, parameters: Vec<Sort>, body: Term) -> usize {
        self.vocabulary.meanings.push(Meaning { parameters, body });
        self.vocabulary.meanings.len() - 1
    }

    /// A name may hide those whose meanings come before `oldest_peer`.
    fn require_free(&self, name: &str, oldest_peer: usize) -> Result<(), Error> {
        if Op::named(name).is_some_and(|op| !op.may_be_redefined()) {
            return Err(self.lexer.error_about(name, "{} is built in", "Choose another name."));
        }
        if self.vocabulary.names.get(name).is_some_and(|index| index >= oldest_peer) {
            return Err(self.lexer.error_about(name, "the name {} is given twice", "Choose another name."));
        }
        Ok(())
    }

    pub(super) fn define(&mut self, name: &str, parameters: Vec<Sort>, body: Term) -> Result<(), Error> {
        self.require_free(name, 0)?;
        let index = self.remember(parameters, body);
        self.vocabulary.names.define(name, index);
        Ok(())
    }

    pub fn bind_all(&mut self, names: &[&str], values: &[Term]) -> Result<(), Error> {
        let first = self.vocabulary.meanings.len();
        for (name, value) in names.iter().zip(values) {
            self.require_free(name, first)?;
            let index = self.remember(Vec::new(), *value);
            self.vocabulary.names.bind(name, index);
        }
        Ok(())
    }

    pub fn mark(&self) -> usize {
        self.vocabulary.names.mark()
    }

    pub fn unwind(&mut self, mark: usize) {
        self.vocabulary.names.unwind(mark);
    }
}
