//! The forms that bring names into scope: quantifiers, comprehensions and definitions.

use super::{MAX_NAMES, Parsed, Parser, Token, lexer};
use crate::Error;
use crate::claim::{Function, Op, Term};

impl Parser<'_> {
    /// No name hides another, so each name in a witness or a message means one thing.
    fn declare(&mut self, name: String, meaning: Op) -> Result<(), Error> {
        if self.meaning(&name).is_some() {
            return Err(self.error(&format!("`{name}` is already defined"), "Choose another name."));
        }
        if self.program.variables.len() + self.program.functions.len() > MAX_NAMES {
            return Err(Error::new("limit", "the text defines more than the limit of 1,000 names", ""));
        }
        self.scope.push((name, meaning));
        Ok(())
    }

    fn variable(&mut self, name: String) -> Result<usize, Error> {
        let variable = self.program.variables.len();
        self.program.variables.push(name.clone());
        self.declare(name, Op::Variable(variable)).map(|()| variable)
    }

    /// `a, b in 1..9, c in 1..a where a < b`, with `for` or `if` as Python has them.
    fn binders(&mut self, in_list: bool) -> Result<Vec<Term>, Error> {
        let mut binders = Vec::new();
        loop {
            let names = self.names()?;
            self.expect("in", "Give it a domain, as in: n in 1..100, or n in naturals")?;
            // Each name gets its own copy of the domain, with variables of its own.
            let (start, mut domains) = (self.at, Vec::new());
            for _ in &names {
                self.at = start;

                domains.push(self.nested(if in_list { Self::range } else { Self::members })?);
            }
            let is_taken = |at: usize| matches!(&self.lexemes[at].token, Token::Plain(lexer::Token::Name(name)) if names.iter().any(|own| own == name));
            if names.len() > 1 && (start..self.at).any(is_taken) {
                return Err(self.error("the domain uses the name of one of its variables", "Choose another name."));
            }
            for (name, domain) in names.into_iter().zip(domains) {
                binders.push(Term::new(Op::Bind(self.variable(name)?), vec![domain]));
            }
            if self.take("where") || (in_list && self.take("if")) {
                let condition = self.nested(Self::iff)?;
                binders.last_mut().expect("a binder").parts.push(condition);
            }
            if !(self.take(",") || (in_list && self.take("for"))) {
                return Ok(binders);
            }
        }
    }

    pub(super) fn quantified(&mut self, op: Op) -> Parsed {
        let outer = self.scope.len();
        const FORM: &str = "Write: forall n in 1..100 where n > 2: …";
        if !self.level().any(|at| self.lexemes[at].token == Token::Sign(":")) {
            return Err(self.error("this quantifier has no `:` before its body", FORM));
        }
        let mut parts = self.binders(false)?;
        self.expect(":", FORM)?;
        parts.push(self.term()?);
        self.scope.truncate(outer);
        Ok(Term::new(op, parts))
    }

    /// The places from here to the bracket that closes this level, without those inside other brackets.
    fn level(&self) -> impl Iterator<Item = usize> {
        let goes_on = |at: &usize| {
            !matches!(self.lexemes[*at].token, Token::Sign(")" | "]" | "}") | Token::Plain(lexer::Token::End))
        };
        std::iter::successors(Some(self.at).filter(goes_on), move |at| Some(self.lexemes[*at].end + 1).filter(goes_on))
    }

    /// Nothing if these brackets hold no `for`. The binders are read first, since the item uses their names.
    pub(super) fn comprehension(&mut self, close: &str) -> Result<Option<Term>, Error> {
        let Some(first) = self.level().find(|at| self.lexemes[*at].token == Token::Sign("for")) else {
            return Ok(None);
        };
        let (outer, start) = (self.scope.len(), std::mem::replace(&mut self.at, first + 1));
        let mut parts = self.binders(true)?;
        if !self.take(close) {
            return Err(self.unexpected());
        }
        let end = std::mem::replace(&mut self.at, start);
        parts.push(self.term()?);
        if self.at != first {
            return Err(self.unexpected());
        }
        self.at = end;
        self.scope.truncate(outer);
        Ok(Some(Term::new(Op::Comprehension, parts)))
    }

    /// A definition without `;` ends at its first `in` that belongs to no binder.
    fn mark_end_of_definition(&mut self) {
        let is =
            |at: usize, signs: &[&str]| matches!(self.lexemes[at].token, Token::Sign(sign) if signs.contains(&sign));
        let places: Vec<_> = self.level().take_while(|at| !is(*at, &["let"])).collect();
        let ends =
            |at: &&usize| is(**at, &["in"]) && !is(**at - 1, &["not"]) && !is(**at - 2, &["forall", "exists", ","]);
        if let Some(&end) = places.iter().find(ends).filter(|_| !places.iter().any(|at| is(*at, &[";"]))) {
            self.lexemes[end].token = Token::Sign(";");
        }
    }

    pub(super) fn definitions(&mut self) -> Parsed {
        const FORM: &str = "Write: let f(n) = n^2 + 1; f(3) == 10";
        let (outer, mut parts) = (self.scope.len(), Vec::new());
        while parts.is_empty() || self.take("let") {
            let (name, before, mut parameters) = (self.name()?, self.scope.len(), Vec::new());
            if self.take("(") {
                for parameter in self.names()? {
                    parameters.push(self.variable(parameter)?);
                }
                self.expect(")", FORM)?;
            }
            self.expect("=", FORM)?;
            self.mark_end_of_definition();
            let sites = self.program.sites.len();
            let body = self.term()?;
            if self.program.sites[sites..].iter().any(|site| site.name == name) && !parameters.is_empty() {
                return Err(
                    self.error(&format!("`{name}` calls itself"), "Nothing may recurse. Use a sum or a product.")
                );
            }
            self.scope.truncate(before);
            parts.push(if parameters.is_empty() {
                Term::new(Op::Define(self.variable(name)?), vec![body])
            } else {
                let function = self.program.functions.len();
                self.heights.push(self.height(&body)?);
                self.program.functions.push(Function { name: name.clone(), parameters, body });
                self.declare(name, Op::Apply(function))?;
                Term::leaf(Op::DefineFunction(function))
            });
            self.expect(";", FORM)?;
        }
        let body = self.term()?;
        if body.op == Op::Let {
            parts.extend(body.parts)
        } else {
            parts.push(body)
        }
        self.scope.truncate(outer);
        Ok(Term::new(Op::Let, parts))
    }
}
