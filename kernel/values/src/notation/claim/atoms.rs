//! Numbers, names, calls and lists.

use num_traits::ToPrimitive;

use super::{LONGEST_NAME, MAX_NAMES, Parsed, Parser, Role, Token, lexer};
use crate::claim::{Domain, Op, Operator, Site, Term};
use crate::notation::{Node, ambiguity, parser};
use crate::{Error, graph, shortened};

/// A decimal is a quotient of two integers.
fn literal(node: Node) -> Term {
    match node {
        Node::Number(number) => Term::leaf(number.to_i64().map_or(Op::Integer(number), Op::Word)),
        Node::Product(nodes) => Term::new(Op::Chain(vec![Operator::Over]), nodes.into_iter().map(literal).collect()),
        Node::Reciprocal(node) => literal(*node),
        _ => unreachable!("no other node stands for a written number"),
    }
}

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Parsed {
        self.reader.budget.work(500)?;
        let (place, token) = (self.at, self.peek(0).clone());
        self.at += 1;
        Ok(match token {
            Token::Plain(lexer::Token::Number { whole, fraction, exponent }) => {
                let span = self.lexemes[place].span.clone();
                let is_variable = |name: &str| self.meaning(name).is_some();
                if !exponent.is_empty()
                    && ambiguity::could_hold_a_variable(&self.source.0[span.clone()], true, is_variable)
                {
                    let message = "this could hold a power of ten or a variable";
                    return Err(self.source.error("ambiguous", span.start, message, "Write 2*10^3, or 2*e - 3."));
                }
                literal(parser::decimal(whole, fraction, exponent, self.reader.budget)?)
            }
            Token::Plain(lexer::Token::Name(name)) => self.named(&name)?,
            Token::Text(text) => {
                let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
                let mut names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
                self.reader.budget.work(text.len() * self.scope.len())?;
                if let Some(name) = names.find(|name| matches!(self.meaning(name), Some(Op::Variable(_)))) {
                    let message = format!("a quoted text cannot use the variable `{name}`");
                    let fix = "Leave out the quotes, or rename the variable.";
                    return Err(self.source.error("ambiguous", self.lexemes[place].span.start, &message, fix));
                }
                Term::leaf(Op::Text(text.to_owned()))
            }
            Token::Sign(truth @ ("true" | "false")) => Term::leaf(Op::Truth(truth == "true")),
            Token::Sign("none") => Term::leaf(Op::None),
            Token::Sign("infinity") => Term::leaf(Op::Infinity),
            Token::Sign("(") => self.closed(")")?,
            Token::Sign("[") => self.items("]")?,
            Token::Sign("{") => Term::new(Op::Set, vec![self.items("}")?]),
            Token::Sign("forall") => self.quantified(Op::ForAll)?,
            Token::Sign("for") if self.name_ahead(0) == Some("all") => {
                self.at += 1;
                self.quantified(Op::ForAll)?
            }
            Token::Sign("exists") => self.quantified(Op::Exists)?,
            Token::Sign("let") => self.definitions()?,
            Token::Sign("if") => {
                let condition = self.nested(Self::iff)?;
                self.expect("then", "Write: if c then a else b")?;
                let value = self.nested(Self::iff)?;
                self.expect("else", "Write: if c then a else b. Between truths, write implies.")?;
                Term::new(Op::If, vec![condition, value, self.term()?])
            }
            _ => {
                self.at = place;
                return Err(self.unexpected());
            }
        })
    }

    pub(super) fn meaning(&self, name: &str) -> Option<&Op> {
        self.scope.iter().find(|(known, _)| known == name).map(|(_, op)| op)
    }

    fn domain(&self, name: &str) -> Option<(usize, Domain)> {
        let found = Domain::NAMED.iter().find(|(known, ..)| *known == name && self.meaning(name).is_none());
        found.map(|(_, arguments, domain)| (*arguments, *domain))
    }

    pub(super) fn family(&self, name: &str) -> Option<Domain> {
        self.domain(name).map(|(_, domain)| domain).filter(|domain| !domain.has_numbers())
    }

    fn site(&mut self, name: &str, keywords: Vec<String>, start: usize) -> usize {
        self.program.sites.push(Site { name: name.to_owned(), keywords, part: None, start });
        self.program.sites.len() - 1
    }

    fn is_indeterminate(&self, name: &str) -> bool {
        let (stem, is_called) = (name.trim_end_matches(|c: char| c.is_ascii_digit()), self.sign(0) == "(");
        let is_letter = stem.len() == 1 && !"eEiI".contains(stem);
        self.program.indeterminates.iter().any(|known| known == name)
            || ["x", "y", "z"].contains(&stem)
            || (self.role == Role::Expression && is_letter && !is_called)
    }

    fn named(&mut self, name: &str) -> Parsed {
        self.reader.budget.work(10 * (self.scope.len() + self.program.indeterminates.len()))?;
        let start = self.lexemes[self.at - 1].span.start;
        let refusal = |parser: &Self, what: &str, fix: &str| {
            Err(parser.source.error("notation", start, &format!("`{}` {what}", shortened(name, 40)), fix))
        };
        let (op, wanted) = match (self.meaning(name).cloned(), self.domain(name)) {
            (Some(Op::Apply(function)), _) => (Op::Apply(function), self.program.functions[function].parameters.len()),
            (Some(variable), _) => return Ok(Term::leaf(variable)),
            (_, Some((_, Domain::Primes(_)))) => {
                (Op::Domain(Domain::Primes(self.site("is_prime", Vec::new(), start))), 0)
            }
            // Without its size, a family has every size from 1.
            (_, Some((1, domain))) if domain != Domain::Subsets && self.sign(0) != "(" => {
                let sizes = Term::new(Op::Domain(Domain::Range), vec![Term::leaf(Op::Word(1))]);
                return Ok(Term::new(Op::Domain(domain), vec![sizes]));
            }
            (_, Some((arguments, domain))) => (Op::Domain(domain), arguments),
            // An indeterminate is printed with its declaration, which must read back.
            _ if name.len() > LONGEST_NAME => return refusal(self, "is longer than the limit of 100 bytes", ""),
            _ if self.is_indeterminate(name) && self.program.indeterminates.len() < MAX_NAMES => {
                if !self.program.indeterminates.iter().any(|known| known == name) {
                    self.program.indeterminates.push(name.to_owned());
                }
                return Ok(Term::leaf(Op::Indeterminate(name.to_owned())));
            }
            _ if self.sign(0) == "(" || graph::is_named(name) => {
                let (arguments, keywords) = self.arguments()?;
                if arguments.is_empty() && !graph::is_named(name) {
                    return refusal(self, "has no arguments", "");
                }
                return Ok(Term::new(Op::Call(self.site(name, keywords, start)), arguments));
            }
            _ if ambiguity::is_constant(name) || name == "e" => {
                return refusal(
                    self,
                    "is not a rational number",
                    "analysis.decide.inequality compares real constants.",
                );
            }
            _ => {
                let fix =
                    format!("Bind it, as in `forall {name} in integers: …`, or begin with `indeterminates {name};`.");
                return refusal(self, "is not defined", if name.len() < 40 { &fix } else { "" });
            }
        };
        match self.arguments()? {
            (arguments, keywords) if arguments.len() == wanted && keywords.is_empty() => Ok(Term::new(op, arguments)),
            _ => refusal(self, &format!("takes {wanted} argument{}", if wanted == 1 { "" } else { "s" }), ""),
        }
    }

    /// Those in the brackets that follow, if any do, and the names of the last ones.
    fn arguments(&mut self) -> Result<(Vec<Term>, Vec<String>), Error> {
        let (mut arguments, mut keywords) = (Vec::new(), Vec::new());
        if !self.take("(") {
            return Ok((arguments, keywords));
        }
        if let Some(list) = self.comprehension(")")? {
            return Ok((vec![list], keywords));
        }
        while !self.take(")") {
            if self.name_ahead(0).is_some() && self.sign(1) == "=" {
                keywords.push(self.name()?);
                self.at += 1;
            } else if !keywords.is_empty() {
                return Err(self.error("an argument without a name follows one with a name", ""));
            }
            arguments.push(self.term()?);
            if !self.take(",") && self.sign(0) != ")" {
                return Err(self.unexpected());
            }
        }
        Ok((arguments, keywords))
    }

    fn items(&mut self, close: &str) -> Parsed {
        if let Some(list) = self.comprehension(close)? {
            return Ok(list);
        }
        let mut items = Vec::new();
        while !self.take(close) {
            let is_bracketed = matches!(self.sign(0), "(" | "[")
                && matches!(self.lexemes[self.lexemes[self.at].end + 1].token, Token::Sign("," | "]" | "}"));
            let item = self.term()?;
            if item.domain() == Some(Domain::Range) && !is_bracketed {
                return match items.is_empty() && self.take(close) {
                    true => Ok(item),
                    false => {
                        Err(self.error("this range could be one item or many", "Write (1..3) for one, or use concat."))
                    }
                };
            }
            items.push(item);
            if !self.take(",") && self.sign(0) != close {
                return Err(self.unexpected());
            }
        }
        if let ("}", [Term { op: Op::Compare(_) | Op::In, .. }]) = (close, &items[..]) {
            return Err(self.error("this reads as a set of one truth value", "Write {n for n in 1..9 where n > 3}."));
        }
        Ok(Term::new(Op::List, items))
    }
}
