//! A script that asks one question: whether all its assertions can hold together.

use super::parser::{SUPPORTED, Vocabulary};
use super::{Lexer, Meaning, Op, Parser, Sort, Symbol, Term, Terms, Token, spell_name};
use crate::value::expected;
use crate::{Budget, Error, Json, Reader, Stop, Value};

pub struct Script {
    pub terms: Terms,
    /// Each is linear and divides only by nonzero constants, so a model gives it a value.
    pub assertions: Vec<Term>,
    vocabulary: Vocabulary,
    /// The commands that bear on the question, evenly spaced and without comments.
    canonical: String,
}

const EXAMPLE: &str = "(declare-const x Int) (assert (> x 0))";
const ONE_QUESTION: &str = "Send each question as a script of its own, with just the assertions that are in force.";

impl Script {
    pub fn parse(text: &str, budget: &Budget) -> Result<Self, Error> {
        let (lexer, terms, vocabulary) = (Lexer::new(text, budget), Terms::default(), Vocabulary::default());
        let mut parser = Parser { lexer, terms, vocabulary, budget, in_proof: false };
        for (name, sort) in [("Bool", Sort::Bool), ("Int", Sort::Int), ("Real", Sort::Real)] {
            parser.name_sort(name, sort)?;
        }
        if !parser.lexer.rest().starts_with('(') {
            return Err(expected("an SMT-LIB script", EXAMPLE, &parser.lexer.rest().into()));
        }
        let (mut assertions, mut canonical, mut has_asked) = (Vec::new(), String::new(), false);
        while !parser.lexer.rest().is_empty() {
            let start = parser.lexer.clone();
            parser.lexer.expect('(')?;
            let command = parser.lexer.name()?;
            let refusal = |message, fix| Err(parser.lexer.error_about(command, message, fix));
            match command {
                "exit" => break,
                "push" | "pop" | "reset" | "reset-assertions" => {
                    return refusal("{} would change which assertions hold, and is not supported", ONE_QUESTION);
                }
                "check-sat" | "check-sat-assuming" if has_asked => {
                    return refusal("there is a second {}", ONE_QUESTION);
                }
                "assert" if has_asked => return refusal("an {} comes after `check-sat`", ONE_QUESTION),
                // The assertions mean the same in any logic that has their symbols.
                "set-logic" | "set-info" | "set-option" | "echo" => parser.lexer.leave()?,
                _ if command.starts_with("get-") => parser.lexer.leave()?,
                "check-sat" => parser.lexer.expect(')')?,
                _ => {
                    parser.command(command, &mut assertions)?;
                    parser.lexer.expect(')')?;
                    respace(start, &mut canonical)?;
                }
            }
            has_asked |= command.starts_with("check-sat");
        }
        if canonical.is_empty() {
            canonical.push_str("(check-sat)");
        }
        Ok(Script { terms: parser.terms, assertions, vocabulary: parser.vocabulary, canonical })
    }

    /// For text that speaks of this script's names.
    pub fn proof_parser<'a>(&self, text: &'a str, budget: &'a Budget) -> Parser<'a> {
        let (terms, vocabulary) = (self.terms.clone(), self.vocabulary.clone());
        Parser { lexer: Lexer::new(text, budget), terms, vocabulary, budget, in_proof: true }
    }

    pub fn meaning(&self, name: &str) -> Option<&Meaning> {
        Some(&self.vocabulary.meanings[self.vocabulary.names.get(name)?])
    }
}

/// Appends the list that comes next.
fn respace(mut lexer: Lexer, text: &mut String) -> Result<(), Error> {
    let (mut depth, mut previous) = (0_usize, if text.is_empty() { Token::Open } else { Token::Close });
    loop {
        let token = lexer.token()?;
        if previous != Token::Open && token != Token::Close {
            text.push(' ');
        }
        match token {
            Token::Open => text.push('('),
            Token::Close | Token::End => text.push(')'),
            Token::Word(word) => text.push_str(word),
            Token::Quoted(name) => spell_name(name, text),
            Token::Text(inside) => text.extend(["\"", inside, "\""]),
        }
        depth = depth + usize::from(token == Token::Open) - usize::from(matches!(token, Token::Close | Token::End));
        if depth == 0 {
            return Ok(());
        }
        previous = token;
    }
}

impl Parser<'_> {
    fn command(&mut self, command: &str, assertions: &mut Vec<Term>) -> Result<(), Error> {
        match command {
            "assert" => assertions.push(self.assertion()?),
            "check-sat-assuming" => {
                self.lexer.expect('(')?;
                while !self.lexer.takes(')') {
                    assertions.push(self.assertion()?);
                }
            }
            "declare-const" | "declare-fun" => self.declaration(command == "declare-fun")?,
            "define-const" | "define-fun" => self.definition(command == "define-fun")?,
            "declare-sort" => {
                let name = self.lexer.name()?;
                if !self.lexer.takes_word("0") && !self.lexer.rest().starts_with(')') {
                    return Err(self.lexer.error("sorts with parameters are not supported", SUPPORTED));
                }
                self.name_sort(name, Sort::Declared(self.terms.sort_names.len() as u32))?;
                self.terms.sort_names.push(name.to_owned());
            }
            "define-sort" => {
                let name = self.lexer.name()?;
                if !self.lexer.takes('(') || !self.lexer.takes(')') {
                    return Err(self.lexer.error("sorts with parameters are not supported", SUPPORTED));
                }
                let sort = self.sort()?;
                self.name_sort(name, sort)?;
            }
            _ => return Err(self.lexer.error_about(command, "the command {} is not supported", SUPPORTED)),
        }
        Ok(())
    }

    fn name_sort(&mut self, name: &str, sort: Sort) -> Result<(), Error> {
        if self.vocabulary.sort_names.get(name).is_some() {
            return Err(self.lexer.error_about(name, "there is a sort {} already", "Choose another name."));
        }
        self.vocabulary.sort_names.define(name, self.vocabulary.sorts.len());
        self.vocabulary.sorts.push(sort);
        Ok(())
    }

    pub fn term_of(&mut self, sort: Sort) -> Result<Term, Error> {
        let term = self.term()?;
        if self.terms.sort(term).fits(sort) {
            return Ok(term);
        }
        let [wanted, found] = [sort, self.terms.sort(term)].map(|sort| self.terms.sort_name(sort));
        Err(self.lexer.unexpected(&format!("a term of sort `{}`", crate::shortened(wanted, 40)), Token::Word(found)))
    }

    fn assertion(&mut self) -> Result<Term, Error> {
        let term = self.term_of(Sort::Bool)?;
        if self.terms.divides_by_zero(term) {
            let fix = "Declare a constant or a function to stand for that value.";
            return Err(self.lexer.error("this divides by zero, whose value SMT-LIB leaves unspecified", fix));
        }
        if self.terms.is_nonlinear(term) {
            let fix = "All factors but one, and every divisor, must be constants.";
            return Err(self.lexer.error("this assertion is not linear", fix));
        }
        Ok(term)
    }

    fn declaration(&mut self, has_parameters: bool) -> Result<(), Error> {
        let (name, mut parameters, mut arguments) = (self.lexer.name()?, Vec::new(), Vec::new());
        if has_parameters {
            self.lexer.expect('(')?;
            while !self.lexer.takes(')') {
                let sort = self.sort()?;
                arguments.push(self.parameter(parameters.len(), sort)?);
                parameters.push(sort);
            }
        }
        let (op, sort) = (Op::Symbol(self.terms.symbols.len() as u32), self.sort()?);
        self.terms.symbols.push(Symbol { name: name.to_owned(), parameters: parameters.clone(), sort });
        let body = self.terms.make(op, &arguments, self.budget)?;
        self.define(name, parameters, body)
    }

    fn definition(&mut self, has_parameters: bool) -> Result<(), Error> {
        let (name, mark) = (self.lexer.name()?, self.mark());
        let parameters = if has_parameters { self.parameters()? } else { Vec::new() };
        let sort = self.sort()?;
        let body = self.term_of(sort)?;
        self.unwind(mark);
        self.define(name, parameters, body)
    }
}

impl Value for Script {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        Script::parse(json.as_str().ok_or_else(|| expected("an SMT-LIB script", EXAMPLE, json))?, reader.budget)
    }

    fn write(&self, _: &Budget) -> Result<Json, Stop> {
        Ok(self.canonical.as_str().into())
    }

    fn schema() -> Json {
        String::schema()
    }
}
