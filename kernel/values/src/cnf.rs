//! Boolean formulas in conjunctive normal form, and assignments to them.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use serde_json::json;

use crate::notation::characters::trimmed;
use crate::value::expected;
use crate::{Arrange, Budget, Error, Integer, Json, Reader, Stop, Value, shortened};

/// A variable's number, negative for its negation. Never 0 or `i32::MIN`.
pub type Literal = i32;

/// Clauses in the caller's order, which a proof refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    literals: Vec<Literal>,
    ends: Vec<usize>,
}

impl Cnf {
    pub fn push(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
    }

    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Literal]> {
        let start = |index: usize| index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        self.ends.iter().enumerate().map(move |(index, end)| &self.literals[start(index)..*end])
    }

    /// Every clause's literals, one clause after another.
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    fn has_open_clause(&self) -> bool {
        self.literals.len() > self.ends.last().copied().unwrap_or(0)
    }

    fn from_dimacs(text: &str, budget: &Budget) -> Result<Self, Error> {
        let mut cnf = Cnf::default();
        let mut header = None;
        for (number, line) in content_lines(text) {
            budget.work(20 + line.len().saturating_mul(5))?;
            let refuse = |message: &str, fix: &str| Error::invalid(format!("line {number}: {message}"), fix);
            // The SATLIB files end with a line `%` and a stray `0`.
            if line == "%" {
                let mut rest = content_lines(text).filter(|(later, line)| *later > number && *line != "0");
                if rest.next().is_some() {
                    return Err(refuse("`%` ends the formula, but more follows", "Remove it, or what follows."));
                }
                break;
            }
            if line.starts_with(['p', 'P']) {
                if header.is_some() || !cnf.literals.is_empty() || !cnf.ends.is_empty() {
                    return Err(refuse("a header stands after the formula began", "Send one formula at a time."));
                }
                let unread = || refuse("this is not a CNF header", "Write: p cnf VARIABLES CLAUSES");
                header = Some(dimacs_header(line).ok_or_else(unread)?);
                continue;
            }
            for word in line.split_whitespace().take_while(|word| *word != "c") {
                match (word_literal(word).ok_or_else(|| not_a_literal(number, word))?, header) {
                    (0, _) => cnf.push([]),
                    (literal, Some((variables, _))) if u64::from(literal.unsigned_abs()) > variables => {
                        let message = format!("{literal} is beyond the header's {variables} variables");
                        return Err(refuse(&message, "Correct the header, or remove it."));
                    }
                    (literal, _) => cnf.literals.push(literal),
                }
            }
            // Without a header's count, clauses that lack their zeros would pass for one long clause.
            if header.is_none() && cnf.has_open_clause() {
                return Err(refuse("the clause does not end with 0", "Add it, or a header if clauses span lines."));
            }
        }
        if cnf.has_open_clause() {
            cnf.push([]);
        }
        match header {
            Some((_, stated)) if stated != cnf.ends.len() as u64 => Err(Error::invalid(
                format!("the header states {stated} clauses, but there are {}", cnf.ends.len()),
                "If the file is whole and each clause ends with 0, correct the header or remove it.",
            )),
            None if cnf.ends.is_empty() => Err(Error::invalid("the text holds no formula", DIMACS_EXAMPLE)),
            _ => Ok(cnf),
        }
    }
}

const DIMACS_EXAMPLE: &str = "For example: \"p cnf 2 2\\n1 -2 0\\n2 0\", or [[1, -2], [2]]";

/// The lines that are neither blank nor comments, with their numbers.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with(['c', 'C', '#']))
}

fn dimacs_header(line: &str) -> Option<(u64, u64)> {
    match line.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["p", "cnf", variables, clauses] => Some((variables.parse().ok()?, clauses.parse().ok()?)),
        _ => None,
    }
}

/// A literal, or 0.
fn word_literal(word: &str) -> Option<Literal> {
    let literal = match word.strip_prefix('−') {
        Some(variable) => variable.parse::<Literal>().ok().filter(|variable| *variable > 0).map(|variable| -variable),
        None => word.parse().ok(),
    };
    literal.filter(|literal| *literal != Literal::MIN)
}

fn not_a_literal(line: usize, word: &str) -> Error {
    let message = format!("line {line}: `{}` is not a literal", shortened(word, 30));
    Error::invalid(message, "Write whole numbers below 2^31, with spaces between them: 1 -2 0")
}

fn json_literal(json: &Json, reader: &Reader) -> Result<Literal, Error> {
    let number = match json.as_i64() {
        Some(number) => Some(number),
        None => Integer::read(json, reader)?.to_i64(),
    };
    let literal = number.and_then(|number| Literal::try_from(number).ok());
    let refusal = || expected("a literal: a nonzero whole number below 2^31", "3, or -3 for its negation", json);
    literal.filter(|literal| ![0, Literal::MIN].contains(literal)).ok_or_else(refusal)
}

fn json_literals(items: &[Json], reader: &Reader) -> Result<Vec<Literal>, Error> {
    reader.budget.work(50 + items.len().saturating_mul(10))?;
    items.iter().enumerate().map(|(index, item)| json_literal(item, reader).map_err(|error| error.at(index))).collect()
}

impl Value for Cnf {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json {
            Json::String(text) if trimmed(text).starts_with('[') => {
                Cnf::read(&crate::json::parse(text, reader.budget)?, reader)
            }
            Json::String(text) => Cnf::from_dimacs(text, reader.budget),
            Json::Array(clauses) => {
                let mut cnf = Cnf::default();
                for (index, clause) in clauses.iter().enumerate() {
                    let items = clause.as_array().ok_or_else(|| expected("a clause", "[1, -2]", clause));
                    cnf.push(items.and_then(|items| json_literals(items, reader)).map_err(|error| error.at(index))?);
                }
                Ok(cnf)
            }
            _ => Err(expected("a list of clauses or DIMACS text", "[[1, -2], [2]]", json)),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        budget.allocate((self.literals.len() + self.ends.len()) as u64, size_of::<Json>() as u64)?;
        self.clauses().map(|clause| budget.work(50 + clause.len() * 10).map(|()| Json::from(clause))).collect()
    }

    fn schema() -> Json {
        json!({"type": ["array", "string"], "items": {"type": "array", "items": {"type": "integer"}}, "x-kind": "cnf"})
    }
}

/// The literals that are true, by variable. Whether they are consistent is for a checker to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model(Vec<Literal>);

impl Model {
    pub fn new(mut literals: Vec<Literal>) -> Self {
        literals.arrange_by_key(|literal| (literal.unsigned_abs(), *literal));
        literals.dedup();
        Model(literals)
    }

    pub fn literals(&self) -> &[Literal] {
        &self.0
    }

    /// What solvers print: `s SATISFIABLE` or `SAT`, then literals, with or without `v` before and 0 after.
    fn from_solver_output(text: &str, budget: &Budget) -> Result<Vec<Literal>, Error> {
        let mut literals = Vec::new();
        for (number, line) in content_lines(text).filter(|(_, line)| !["s SATISFIABLE", "SAT"].contains(line)) {
            budget.work(20 + line.len().saturating_mul(5))?;
            let words = line.trim_start_matches('v').split(|c: char| c.is_whitespace() || ",[]()".contains(c));
            for word in words.filter(|word| !word.is_empty()) {
                literals.push(word_literal(word).ok_or_else(|| not_a_literal(number, word))?);
            }
        }
        literals.pop_if(|last| *last == 0);
        if literals.contains(&0) {
            return Err(Error::invalid("0 is not a literal", "List the true literals: 1 -2 3"));
        }
        Ok(literals)
    }
}

impl Value for Model {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let signed = |variable: Literal, truth: bool| if truth { variable } else { -variable };
        Ok(Model::new(match json {
            Json::String(text) => Model::from_solver_output(text, reader.budget)?,
            Json::Array(items) if items.iter().all(Json::is_boolean) => {
                (1..).zip(items).map(|(variable, truth)| signed(variable, *truth == true)).collect()
            }
            Json::Array(items) => json_literals(items, reader)?,
            Json::Object(_) => {
                let entry =
                    |(variable, truth): (String, bool)| Ok(signed(json_literal(&variable.into(), reader)?, truth));
                BTreeMap::read(json, reader)?.into_iter().map(entry).collect::<Result<_, Error>>()?
            }
            _ => return Err(expected("the true literals", "[1, -2, 3]", json)),
        }))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        budget.allocate(self.0.len() as u64, size_of::<Json>() as u64)?;
        Ok(self.0.as_slice().into())
    }

    fn schema() -> Json {
        json!({"type": ["array", "string", "object"], "items": {"type": ["integer", "boolean"]}, "x-kind": "model"})
    }
}
