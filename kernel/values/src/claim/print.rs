//! The canonical text of a program, which reads back as the same tree.

use super::{Domain, Op, Operator, Program, Term};
use crate::{Budget, Stop, integer};

/// How tightly a printed part binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Open,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Compare,
    Range,
    Sum,
    Product,
    Negative,
    Power,
    Factorial,
    Atom,
}

fn binding(term: &Term) -> Binding {
    match &term.op {
        Op::ForAll | Op::Exists | Op::Let | Op::If => Binding::Open,
        Op::Iff => Binding::Iff,
        Op::Implies => Binding::Implies,
        Op::Or => Binding::Or,
        Op::And => Binding::And,
        Op::Not => Binding::Not,
        Op::Compare(_) | Op::In => Binding::Compare,
        Op::Domain(Domain::Range) => Binding::Range,
        Op::Chain(operators) if operators[0].is_additive() => Binding::Sum,
        Op::Chain(_) => Binding::Product,
        Op::Negative => Binding::Negative,
        Op::Power => Binding::Power,
        Op::Factorial => Binding::Factorial,
        _ => Binding::Atom,
    }
}

impl Program {
    pub fn print(&self, budget: &Budget) -> Result<String, Stop> {
        self.print_part(&self.root, budget)
    }

    /// With the declaration of any indeterminates, so that a reader sees that they are not numbers.
    pub fn print_part(&self, term: &Term, budget: &Budget) -> Result<String, Stop> {
        let mut printer = Printer { program: self, text: String::new(), budget };
        if !self.indeterminates.is_empty() {
            printer.text = format!("indeterminates {}; ", self.indeterminates.join(", "));
        }
        printer.put("", term, Binding::Open)?;
        Ok(printer.text)
    }
}

struct Printer<'a> {
    program: &'a Program,
    text: String,
    budget: &'a Budget,
}

impl Printer<'_> {
    fn say(&mut self, words: &str) {
        self.text.push_str(words);
    }

    /// Appends `before`, and the term, in brackets if it binds less tightly than `least`.
    fn put(&mut self, before: &str, term: &Term, least: Binding) -> Result<(), Stop> {
        self.budget.work(30)?;
        let (open, close) = if binding(term) < least { ("(", ")") } else { ("", "") };
        self.say(before);
        self.say(open);
        self.bare(term)?;
        self.say(close);
        Ok(())
    }

    fn joined(&mut self, before: &str, terms: &[Term], between: &str, least: Binding) -> Result<(), Stop> {
        self.say(before);
        for (index, term) in terms.iter().enumerate() {
            self.put(if index > 0 { between } else { "" }, term, least)?;
        }
        Ok(())
    }

    fn arguments(&mut self, name: &str, terms: &[Term], keywords: &[String]) -> Result<(), Stop> {
        self.say(name);
        for (index, term) in terms.iter().enumerate() {
            self.say(if index > 0 { ", " } else { "(" });
            let keyword = (index + keywords.len()).checked_sub(terms.len()).map(|at| &keywords[at]);
            self.say(keyword.map_or("", |keyword| keyword));
            self.put(if keyword.is_some() { " = " } else { "" }, term, Binding::Open)?;
        }
        self.say(if terms.is_empty() { "" } else { ")" });
        Ok(())
    }

    fn items(&mut self, [open, close]: [&str; 2], list: &Term) -> Result<(), Stop> {
        match list.op {
            Op::Comprehension => {
                let (binders, element) = list.heads_and_body();
                self.put(open, element, Binding::Iff)?;
                self.joined(" for ", binders, ", ", Binding::Open)?;
            }
            // A range stands in brackets, since `[1..3]` is the range itself.
            Op::List => {
                self.say(open);
                for (index, item) in list.parts.iter().enumerate() {
                    let least = if binding(item) == Binding::Range { Binding::Sum } else { Binding::Iff };
                    self.put(if index > 0 { ", " } else { "" }, item, least)?;
                }
            }
            _ => self.put(open, list, Binding::Open)?,
        }
        self.say(close);
        Ok(())
    }

    fn bare(&mut self, term: &Term) -> Result<(), Stop> {
        let (program, parts) = (self.program, &term.parts[..]);
        match &term.op {
            Op::None => self.say("none"),
            Op::Infinity => self.say("infinity"),
            Op::Truth(truth) => self.say(if *truth { "true" } else { "false" }),
            Op::Word(word) => self.say(itoa::Buffer::new().format(*word)),
            Op::Integer(number) => integer::print(number, &mut self.text, self.budget)?,
            Op::Text(text) => {
                let quote = if text.contains('"') { "'" } else { "\"" };
                [quote, text, quote].iter().for_each(|piece| self.say(piece));
            }
            Op::Indeterminate(name) => self.say(name),
            Op::Variable(variable) => self.say(&program.variables[*variable]),
            Op::Negative => self.put("-", &parts[0], Binding::Power)?,
            Op::Factorial => self.put("", &parts[0], Binding::Atom).map(|()| self.say("!"))?,
            Op::Power => self.joined("", parts, "^", Binding::Atom)?,
            Op::Chain(operators) => {
                let least = if operators[0].is_additive() { Binding::Product } else { Binding::Negative };
                self.put("", &parts[0], least)?;
                for (operator, part) in operators.iter().zip(&parts[1..]) {
                    let gap = if matches!(operator, Operator::Times | Operator::Over) { "" } else { " " };
                    self.put(&[gap, operator.sign(), gap].concat(), part, least)?;
                }
            }
            Op::Compare(comparators) => {
                self.put("", &parts[0], Binding::Range)?;
                for (comparator, part) in comparators.iter().zip(&parts[1..]) {
                    self.put(&[" ", comparator.sign(), " "].concat(), part, Binding::Range)?;
                }
            }
            Op::In => self.joined("", parts, " in ", Binding::Range)?,
            Op::Not => self.put("not ", &parts[0], Binding::Not)?,
            Op::And => self.joined("", parts, " and ", Binding::Not)?,
            Op::Or => self.joined("", parts, " or ", Binding::And)?,
            Op::Implies => self.joined("", parts, " implies ", Binding::Or)?,
            Op::Iff => self.joined("", parts, " iff ", Binding::Implies)?,
            Op::If => {
                self.put("if ", &parts[0], Binding::Iff)?;
                self.put(" then ", &parts[1], Binding::Iff)?;
                self.put(" else ", &parts[2], Binding::Open)?;
            }
            Op::ForAll | Op::Exists => {
                let (binders, body) = term.heads_and_body();
                self.joined(if term.op == Op::ForAll { "forall " } else { "exists " }, binders, ", ", Binding::Open)?;
                self.put(": ", body, Binding::Open)?;
            }
            Op::Let => self.joined("", parts, "; ", Binding::Open)?,
            Op::Bind(variable) => {
                self.say(&program.variables[*variable]);
                self.put(" in ", &parts[0], Binding::Range)?;
                parts.get(1).map_or(Ok(()), |condition| self.put(" where ", condition, Binding::Iff))?;
            }
            Op::Define(variable) => {
                self.put(&["let ", &program.variables[*variable], " = "].concat(), &parts[0], Binding::Iff)?
            }
            Op::DefineFunction(function) => {
                let function = &program.functions[*function];
                let parameters: Vec<_> = function.parameters.iter().map(|at| Term::leaf(Op::Variable(*at))).collect();
                self.say("let ");
                self.arguments(&function.name, &parameters, &[])?;
                self.put(" = ", &function.body, Binding::Iff)?;
            }
            Op::Domain(Domain::Range) => {
                self.joined("", parts, "..", Binding::Sum)?;
                self.say(if parts.len() < 2 { ".." } else { "" });
            }
            Op::Domain(domain) => self.arguments(domain.name(), parts, &[])?,
            Op::List | Op::Comprehension => self.items(["[", "]"], term)?,
            Op::Set => self.items(["{", "}"], &parts[0])?,
            Op::Index => {
                self.put("", &parts[0], Binding::Atom)?;
                self.put("[", &parts[1], Binding::Open).map(|()| self.say("]"))?;
            }
            Op::Field(name) => {
                // Without the blank, the point would belong to the number.
                let point = if matches!(parts[0].op, Op::Word(_) | Op::Integer(_)) { " ." } else { "." };
                self.put("", &parts[0], Binding::Atom).map(|()| self.say(&[point, name].concat()))?
            }
            Op::Apply(function) => self.arguments(&program.functions[*function].name, parts, &[])?,
            Op::Call(site) => {
                let site = &program.sites[*site];
                self.arguments(&site.name, parts, &site.keywords)?;
                site.part.iter().for_each(|part| self.say(&[".", part].concat()));
            }
        }
        Ok(())
    }
}
