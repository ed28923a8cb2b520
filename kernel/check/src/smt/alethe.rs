//! Walks an Alethe proof: its assumptions, steps and subproofs.
//!
//! Each clause in scope holds in every model of the script, under all values of the parameters that make the open
//! assumptions true. So the empty clause, outside every subproof, shows that there is no model.

use jacobian_values::smt::{Op, Parser, Scope, Script, Sort, Term, Token};
use jacobian_values::{Budget, shortened};

use super::rules::{self, Step};
use crate::{Checked, Refusal, require};

struct Subproof<'a> {
    /// Of the step that will close it.
    id: &'a str,
    /// Places in `Walk::clauses`.
    assumptions: Vec<usize>,
    first_clause: usize,
    id_mark: usize,
    name_mark: usize,
    was_general: bool,
}

struct Walk<'a> {
    parser: Parser<'a>,
    is_asserted: Vec<bool>,
    /// Those in scope.
    clauses: Vec<Vec<Term>>,
    ids: Scope,
    open: Vec<Subproof<'a>>,
    /// Whether no open assumption holds a parameter.
    is_general: bool,
    marks: Vec<u8>,
    budget: &'a Budget,
}

pub(super) fn refutes(proof: &str, script: &Script, budget: &Budget) -> Checked {
    let mut is_asserted = vec![false; script.terms.count()];
    script.assertions.iter().for_each(|assertion| is_asserted[*assertion as usize] = true);
    let (parser, ids) = (script.proof_parser(proof, budget), Scope::default());
    let mut walk =
        Walk { parser, is_asserted, clauses: vec![], ids, open: vec![], is_general: true, marks: vec![], budget };
    // A solver prints its verdict first, and may put the commands in one list.
    walk.parser.lexer.takes_word("unsat");
    let mut ahead = walk.parser.lexer.clone();
    let is_listed = ahead.takes('(') && ahead.takes('(') && walk.parser.lexer.takes('(');
    while walk.parser.lexer.takes('(') {
        match walk.parser.lexer.token()? {
            Token::Word("step") => walk.step()?,
            Token::Word("assume") => walk.assume()?,
            Token::Word("anchor") => walk.anchor()?,
            other => return Err(walk.parser.lexer.unexpected("assume, step or anchor", other).into()),
        }
    }
    if is_listed {
        walk.parser.lexer.expect(')')?;
    }
    let after = walk.parser.lexer.token()?;
    if after != Token::End {
        return Err(walk.parser.lexer.unexpected("assume, step or anchor", after).into());
    }
    require(walk.open.is_empty(), "a subproof is never closed")?;
    require(walk.clauses.iter().any(Vec::is_empty), "the proof does not reach the empty clause")
}

fn about(id: &str, refusal: Box<Refusal>) -> Box<Refusal> {
    let placed = |why| format!("step {}: {why}", shortened(id, 40));
    match *refusal {
        Refusal::Wrong(why) => Refusal::wrong(&placed(why)),
        Refusal::Unavailable(why) => Refusal::unavailable(&placed(why)),
        _ => refusal,
    }
}

impl<'a> Walk<'a> {
    fn record(&mut self, id: &str, clause: Vec<Term>) -> Checked {
        require(self.ids.get(id).is_none(), "its id is taken").map_err(|refusal| about(id, refusal))?;
        if self.open.is_empty() {
            self.ids.define(id, self.clauses.len());
        } else {
            self.ids.bind(id, self.clauses.len());
        }
        self.clauses.push(clause);
        Ok(())
    }

    fn assume(&mut self) -> Checked {
        let (id, formula) = (self.parser.lexer.name()?, self.parser.term_of(Sort::Bool)?);
        self.parser.lexer.leave()?;
        let terms = &self.parser.terms;
        if let Some(subproof) = self.open.last_mut() {
            subproof.assumptions.push(self.clauses.len());
            self.is_general &= !terms.has_parameter(formula);
        } else {
            // cvc5 assumes each definition, which once expanded says that a term equals itself.
            let is_definition = matches!(terms.parts(Op::Equal, formula), Some([name, body]) if name == body);
            let is_given = is_definition || self.is_asserted.get(formula as usize) == Some(&true);
            require(is_given, "it assumes what the problem does not assert").map_err(|refusal| about(id, refusal))?;
        }
        self.record(id, vec![formula])
    }

    fn anchor(&mut self) -> Checked {
        require(self.parser.lexer.takes_word(":step"), "an anchor does not name its step")?;
        let (id, name_mark) = (self.parser.lexer.name()?, self.parser.mark());
        if self.parser.lexer.takes_word(":args") {
            self.bind_variables()?;
        }
        self.parser.lexer.expect(')')?;
        let (first_clause, id_mark, was_general) = (self.clauses.len(), self.ids.mark(), self.is_general);
        self.open.push(Subproof { id, assumptions: Vec::new(), first_clause, id_mark, name_mark, was_general });
        Ok(())
    }

    /// `(x S)` names the next parameter, and `(:= (x S) t)` a term. Naming assumes nothing.
    fn bind_variables(&mut self) -> Checked {
        let (parser, mut position) = (&mut self.parser, 0);
        parser.lexer.expect('(')?;
        while parser.lexer.takes('(') {
            let is_assigned = parser.lexer.takes_word(":=") && parser.lexer.takes('(');
            let (name, sort) = (parser.lexer.name()?, parser.sort()?);
            let value = if is_assigned {
                parser.lexer.expect(')')?;
                parser.term_of(sort)?
            } else {
                position += 1;
                parser.parameter(position - 1, sort)?
            };
            parser.bind_all(&[name], &[value])?;
            parser.lexer.expect(')')?;
        }
        Ok(parser.lexer.expect(')')?)
    }

    /// The places of the clauses that a list of ids names, if this keyword comes next.
    fn references(&mut self, keyword: &str) -> Checked<Option<Vec<usize>>> {
        let (lexer, mut places) = (&mut self.parser.lexer, Vec::new());
        if !lexer.takes_word(keyword) {
            return Ok(None);
        }
        lexer.expect('(')?;
        while !lexer.takes(')') {
            let id = lexer.name()?;
            places.push(self.ids.get(id).ok_or_else(|| lexer.error_about(id, "no step {} is in scope", ""))?);
        }
        Ok(Some(places))
    }

    /// The terms up to the next `)`.
    fn terms(&mut self) -> Checked<Vec<Term>> {
        let mut terms = Vec::new();
        while !self.parser.lexer.takes(')') {
            terms.push(self.parser.term()?);
        }
        Ok(terms)
    }

    /// A rewrite's name if there is one, then each term or `rare-list` of terms.
    fn arguments(&mut self) -> Checked<(&'a str, Vec<Vec<Term>>)> {
        let (mut name, mut arguments) = ("", Vec::new());
        if self.parser.lexer.takes_word(":args") {
            self.parser.lexer.expect('(')?;
            if self.parser.lexer.rest().starts_with('"')
                && let Token::Text(text) = self.parser.lexer.token()?
            {
                name = text;
            }
            while !self.parser.lexer.takes(')') {
                let mut ahead = self.parser.lexer.clone();
                let is_open = ahead.takes('(');
                arguments.push(if ahead.takes_word("rare-list") {
                    self.parser.lexer = ahead;
                    if is_open { self.terms()? } else { Vec::new() }
                } else {
                    vec![self.parser.term()?]
                });
            }
        }
        Ok((name, arguments))
    }

    fn step(&mut self) -> Checked {
        let id = self.parser.lexer.name()?;
        let clause = self.justified_clause(id).map_err(|refusal| about(id, refusal))?;
        self.record(id, clause)
    }

    fn justified_clause(&mut self, id: &str) -> Checked<Vec<Term>> {
        let closed = self.open.pop_if(|subproof| subproof.id == id);
        closed.iter().for_each(|subproof| self.parser.unwind(subproof.name_mark));
        require(self.parser.lexer.takes('(') && self.parser.lexer.takes_word("cl"), "it has no clause `(cl …)`")?;
        let clause = self.terms()?;
        require(
            clause.iter().all(|literal| self.parser.terms.sort(*literal) == Sort::Bool),
            "a literal is no formula",
        )?;
        require(self.parser.lexer.takes_word(":rule"), "it names no rule")?;
        let name = self.parser.lexer.name()?;
        match (name, closed) {
            ("subproof" | "bind", Some(subproof)) => self.close(subproof, &clause)?,
            ("subproof" | "bind", None) => require(false, "it closes no subproof")?,
            ("hole", _) => {
                self.references(":premises")?;
                let lexer = &mut self.parser.lexer;
                let has_arguments = lexer.takes_word(":args") && lexer.takes('(');
                let reason = match lexer.token()? {
                    Token::Text(reason) if has_arguments => format!(" ({})", shortened(reason, 60)),
                    _ => String::new(),
                };
                return Err(Refusal::unavailable(&format!("it is a hole{reason}, which proves nothing")));
            }
            (_, closed) => {
                let rule = rules::named(name)?;
                require(closed.is_none(), "its rule cannot close a subproof")?;
                let places = self.references(":premises")?.unwrap_or_default();
                let (rewrite, arguments) = self.arguments()?;
                let premises: Vec<_> = places.iter().map(|place| &self.clauses[*place][..]).collect();
                let size = premises.iter().fold(clause.len(), |size, premise| size.saturating_add(premise.len()));
                self.budget.work(size.saturating_mul(20))?;
                let Walk { parser: Parser { terms, .. }, marks, is_general, budget, .. } = self;
                let (premises, arguments, is_general) = (&premises, &arguments, *is_general);
                let mut step = Step { clause: &clause, premises, rewrite, arguments, is_general, terms, marks, budget };
                if !rule(&mut step)? {
                    return Err(Refusal::wrong(format!("it does not follow by {name} {rewrite}").trim_end()));
                }
            }
        }
        self.parser.lexer.expect(')')?;
        Ok(clause)
    }

    /// The clause must deny each assumption of the subproof, and then repeat its last clause. `bind` is the case of
    /// no assumption, since a `lambda` stands for its body.
    fn close(&mut self, subproof: Subproof, clause: &[Term]) -> Checked {
        let is_complete = self.references(":discharge")?.is_none_or(|places| places == subproof.assumptions);
        require(is_complete, "it does not discharge just the subproof's assumptions")?;
        let terms = &self.parser.terms;
        let denies = |(literal, place): (&Term, &usize)| terms.parts(Op::Not, *literal) == Some(&self.clauses[*place]);
        let split = clause.split_at_checked(subproof.assumptions.len());
        let Some((_, rest)) = split.filter(|(start, _)| start.iter().zip(&subproof.assumptions).all(denies)) else {
            return require(false, "it does not deny each assumption of its subproof");
        };
        let is_last = self.clauses[subproof.first_clause..].last().is_some_and(|last| {
            last == rest || (last.is_empty() && matches!(rest, [only] if terms.op(*only) == Op::False))
        });
        // cvc5 prints no step where the conclusion is one of the assumptions.
        let is_assumed = subproof.assumptions.iter().any(|place| self.clauses[*place] == rest);
        require(is_last || is_assumed, "it does not end with the last clause of its subproof")?;
        self.clauses.truncate(subproof.first_clause);
        self.ids.unwind(subproof.id_mark);
        self.is_general = subproof.was_general;
        Ok(())
    }
}
