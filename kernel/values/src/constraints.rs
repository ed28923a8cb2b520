//! Boolean constraints on named variables.
//!
//! ```text
//! formula = any (("->" | "<->") any)?
//! any     = all ("|" all)* | all ("xor" all)*
//! all     = count ("&" count)*
//! count   = term ("+" term)* COMPARISON number | unary
//! term    = (number "*")? unary
//! unary   = "!" unary | name | "true" | "false" | "(" formula ")" | COUNTER "(" number ("," formula)* ")"
//! ```

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::json::MAX_DEPTH;
use crate::value::expected;
use crate::{Budget, Error, Json, Reader, Stop, Value, closest, shortened};

pub enum Constraint {
    /// A position among the names.
    Variable(usize),
    Not(Box<Constraint>),
    /// The weights of the true terms add up to a number in this range. Conjunctions and disjunctions are such counts.
    Count {
        terms: Vec<(u32, Constraint)>,
        least: u64,
        most: u64,
    },
    /// An odd number of these are true.
    Odd(Vec<Constraint>),
}

pub struct Constraints {
    /// In order of first use.
    pub names: Vec<String>,
    pub each: Vec<Constraint>,
    texts: Vec<String>,
}

/// Each token's standard spelling, then its others.
const SPELLINGS: &[&[&str]] = &[
    &["<->", "<=>", "↔", "⇔", "iff"],
    &["->", "=>", "→", "⇒", "implies"],
    &["<=", "≤"],
    &[">=", "≥"],
    &["!=", "≠"],
    &["=", "=="],
    &["&", "&&", "∧", "/\\", "and"],
    &["|", "||", "∨", "\\/", "or"],
    &["xor", "⊕", "⊻"],
    &["!", "~", "¬", "-", "−"],
    &["not"],
    &["true", "⊤"],
    &["false", "⊥"],
    &["at_most", "atmost"],
    &["at_least", "atleast"],
    &["exactly"],
];
const COUNTERS: [&str; 3] = ["at_most", "at_least", "exactly"];
const COMPARISONS: [&str; 6] = ["<", "<=", "=", "!=", ">=", ">"];
const EXAMPLE: &str = "[\"a | !b\", \"a & b -> c\", \"exactly(1, a, b, c)\", \"a + b + c <= 2\"]";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Name,
    Number,
    Sign,
}

/// The first token of a text that starts with one: its kind, its standard spelling and the length that it takes.
fn token(text: &str) -> (Kind, &str, usize) {
    let spellings = || SPELLINGS.iter().flat_map(|all| all.iter().map(|spelling| (all[0], *spelling)));
    let run =
        |from: usize, wanted: fn(char) -> bool| text[from..].find(|c| !wanted(c)).map_or(text.len(), |at| from + at);
    if let digits @ 1.. = run(0, |c| c.is_ascii_digit()) {
        return (Kind::Number, &text[..digits], digits);
    }
    if let mut end @ 1.. = run(0, |c| c.is_alphanumeric() || c == '_') {
        if let Some((standard, _)) = spellings().find(|(_, word)| word.eq_ignore_ascii_case(&text[..end])) {
            return (Kind::Sign, standard, end);
        }
        while text[end..].starts_with('[') {
            let close = run(end + 1, |c| c.is_alphanumeric() || "_, ".contains(c));
            if !text[close..].starts_with(']')
                || text[end + 1..close].split(',').any(|index| index.trim().contains(' '))
            {
                break;
            }
            end = close + 1;
        }
        return (Kind::Name, &text[..end], end);
    }
    let sign = spellings().filter(|(_, sign)| text.starts_with(sign)).max_by_key(|(_, sign)| sign.len());
    let (standard, sign) = sign.unwrap_or_else(|| [&text[..text.ceil_char_boundary(1)]; 2].into());
    (Kind::Sign, standard, sign.len())
}

struct Parser<'a> {
    whole: &'a str,
    rest: &'a str,
    depth: usize,
    /// What has been read, in standard spelling.
    written: String,
    end_of_comparison: usize,
    names: &'a mut Vec<String>,
    positions: &'a mut FxHashMap<String, usize>,
    budget: &'a Budget,
}

fn not(constraint: Constraint) -> Constraint {
    Constraint::Not(Box::new(constraint))
}

fn count(parts: Vec<Constraint>, least: u64, most: u64) -> Constraint {
    Constraint::Count { terms: parts.into_iter().map(|part| (1, part)).collect(), least, most }
}

impl<'a> Parser<'a> {
    fn peek(&self) -> (Kind, &'a str) {
        let (kind, spelling, _) = token(self.rest);
        (kind, spelling)
    }

    fn advance(&mut self) {
        let (_, spelling, length) = token(self.rest);
        let is_tight = self.written.is_empty()
            || self.written.ends_with(['(', '[', '!', '*'])
            || [")", "]", ",", "*"].contains(&spelling)
            || (spelling == "(" && COUNTERS.iter().any(|counter| self.written.ends_with(counter)));
        self.written.extend((!is_tight).then_some(' '));
        self.written.extend(spelling.chars().filter(|c| *c != ' '));
        self.rest = self.rest[length..].trim_start();
    }

    fn take(&mut self, sign: &str) -> bool {
        let found = self.peek() == (Kind::Sign, sign);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, sign: &str) -> Result<(), Error> {
        if self.take(sign) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    fn formula(&mut self) -> Result<Constraint, Error> {
        let left = self.any()?;
        let joined = match () {
            () if self.take("->") => count(vec![not(left), self.any()?], 1, u64::MAX),
            () if self.take("<->") => not(Constraint::Odd(vec![left, self.any()?])),
            () => left,
        };
        match self.peek().1 {
            "->" | "<->" | "|" | "xor" => {
                Err(self.error("ambiguous", "this can be grouped in two ways", "Add brackets."))
            }
            _ => Ok(joined),
        }
    }

    fn any(&mut self) -> Result<Constraint, Error> {
        let mut parts = vec![self.all()?];
        let sign = if self.peek().1 == "xor" { "xor" } else { "|" };
        while self.take(sign) {
            parts.push(self.all()?);
        }
        Ok(match (parts.len(), sign) {
            (1, _) => parts.swap_remove(0),
            (_, "xor") => Constraint::Odd(parts),
            _ => count(parts, 1, u64::MAX),
        })
    }

    fn all(&mut self) -> Result<Constraint, Error> {
        let mut parts = vec![self.comparison()?];
        while self.take("&") {
            parts.push(self.comparison()?);
        }
        let each = parts.len() as u64;
        Ok(if each == 1 { parts.swap_remove(0) } else { count(parts, each, u64::MAX) })
    }

    fn comparison(&mut self) -> Result<Constraint, Error> {
        let (kind, first) = self.peek();
        // `a & b = 0` has two readings, and `a = 1 & b = 0` has one.
        let follows_connective = ["&", "|", " xor"].iter().any(|sign| self.written.ends_with(sign))
            && self.end_of_comparison != self.written.trim_end_matches(|c| c != ' ').trim_end().len();
        let mut terms = vec![self.term()?];
        while self.take("+") {
            terms.push(self.term()?);
        }
        let sign = self.peek().1;
        if !COMPARISONS.contains(&sign) {
            if terms.len() > 1 || kind == Kind::Number {
                return Err(self.error("notation", "a sum needs a comparison", "Write a + b <= 1, or a | b for `or`."));
            }
            return Ok(terms.swap_remove(0).1);
        }
        if first == "not" {
            return Err(self.error("ambiguous", "`not` could negate one term or the comparison", "Add brackets."));
        }
        if follows_connective && terms.len() == 1 && kind != Kind::Number {
            return Err(self.error(
                "ambiguous",
                "this could compare one operand or the whole formula",
                "Add brackets.",
            ));
        }
        self.advance();
        let bound = u64::from(self.number()?);
        self.end_of_comparison = self.written.len();
        Ok(match sign {
            "<" => not(Constraint::Count { terms, least: bound, most: u64::MAX }),
            "<=" => Constraint::Count { terms, least: 0, most: bound },
            "=" => Constraint::Count { terms, least: bound, most: bound },
            "!=" => not(Constraint::Count { terms, least: bound, most: bound }),
            ">=" => Constraint::Count { terms, least: bound, most: u64::MAX },
            _ => Constraint::Count { terms, least: bound + 1, most: u64::MAX },
        })
    }

    fn term(&mut self) -> Result<(u32, Constraint), Error> {
        let mut weight = 1;
        if self.peek().0 == Kind::Number {
            weight = self.number()?;
            self.expect("*")?;
        }
        // `-a + b` would otherwise count the negation of `a`, where arithmetic subtracts it.
        if self.rest.starts_with(['-', '−']) && self.peek().1 == "!" {
            return Err(self.error("ambiguous", "a minus could negate or subtract", "Write !a for the negation."));
        }
        Ok((weight, self.unary()?))
    }

    fn number(&mut self) -> Result<u32, Error> {
        let unread = || self.unexpected("a whole number below 2^32 (between two formulas, write <-> or xor)");
        let number = self.peek().1.parse().map_err(|_| unread())?;
        self.advance();
        Ok(number)
    }

    fn unary(&mut self) -> Result<Constraint, Error> {
        self.budget.work(3000)?;
        if self.depth == MAX_DEPTH {
            return Err(Error::new("limit", format!("this is nested deeper than the limit of {MAX_DEPTH} levels"), ""));
        }
        self.depth += 1;
        let read = match self.peek() {
            (Kind::Name, name) => self.variable(name)?,
            (_, counter) if COUNTERS.contains(&counter) => self.counter(counter)?,
            _ if self.take("!") || self.take("not") => not(self.unary()?),
            _ if self.take("true") => count(Vec::new(), 0, 0),
            _ if self.take("false") => count(Vec::new(), 1, 1),
            _ if self.take("(") => self.formula().and_then(|inner| self.expect(")").map(|()| inner))?,
            _ => return Err(self.unexpected("a variable")),
        };
        self.depth -= 1;
        Ok(read)
    }

    fn variable(&mut self, name: &str) -> Result<Constraint, Error> {
        self.advance();
        if self.peek().1 == "(" {
            let meant = closest(name, COUNTERS).map(|counter| format!("Did you mean `{counter}`?"));
            let fix =
                meant.unwrap_or_else(|| "The functions are at_most, at_least and exactly. Index as x[1,2].".into());
            return Err(self.error("notation", &format!("there is no function `{}`", shortened(name, 40)), &fix));
        }
        let (name, fresh) = (name.replace(' ', ""), self.names.len());
        let position = *self.positions.entry(name.clone()).or_insert(fresh);
        self.names.extend((position == fresh).then_some(name));
        Ok(Constraint::Variable(position))
    }

    fn counter(&mut self, counter: &str) -> Result<Constraint, Error> {
        self.advance();
        self.expect("(")?;
        let (bound, mut parts, mut is_listed) = (self.number()?.into(), Vec::new(), false);
        while self.take(",") {
            is_listed |= parts.is_empty() && self.take("[");
            if !(is_listed && self.peek().1 == "]") {
                parts.push(self.formula()?);
            }
        }
        if is_listed {
            self.expect("]")?;
        }
        self.expect(")")?;
        Ok(count(
            parts,
            if counter == "at_most" { 0 } else { bound },
            if counter == "at_least" { u64::MAX } else { bound },
        ))
    }

    fn unexpected(&self, wanted: &str) -> Error {
        match self.peek().1 {
            "^" => self.error("ambiguous", "`^` could be `and` or `xor`", "Write & or xor."),
            _ => self.error("notation", &format!("expected {wanted}"), &format!("For example: {EXAMPLE}")),
        }
    }

    fn error(&self, code: &'static str, message: &str, fix: &str) -> Error {
        let before = &self.whole[..self.whole.len() - self.rest.len()];
        let shown = &before[before.floor_char_boundary(before.len().saturating_sub(30))..];
        Error::new(code, format!("{message}, at `{shown}▸{}`", shortened(self.rest, 30)), fix)
    }
}

impl Constraints {
    fn push(&mut self, whole: &str, positions: &mut FxHashMap<String, usize>, budget: &Budget) -> Result<(), Error> {
        let (whole, names) = (whole.trim(), &mut self.names);
        let mut parser = Parser {
            whole,
            rest: whole,
            depth: 0,
            written: String::new(),
            end_of_comparison: 0,
            names,
            positions,
            budget,
        };
        self.each.push(parser.formula()?);
        if !parser.rest.is_empty() {
            return Err(parser.unexpected("an operator"));
        }
        self.texts.push(parser.written);
        Ok(())
    }
}

impl Value for Constraints {
    /// A list of formulas, or a text with one on each line or between semicolons, and `#` before a comment.
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let mut read = Constraints { names: Vec::new(), each: Vec::new(), texts: Vec::new() };
        let (positions, budget) = (&mut FxHashMap::default(), reader.budget);
        match json {
            Json::String(text) => {
                let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
                let parts = lines.flat_map(|line| line.split('#').next().unwrap_or_default().split(';'));
                parts.filter(|part| !part.trim().is_empty()).try_for_each(|part| read.push(part, positions, budget))?;
                if read.each.is_empty() {
                    return Err(expected("constraints", EXAMPLE, json));
                }
            }
            Json::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    let text = item.as_str().ok_or_else(|| expected("a formula as text", "\"a | !b\"", item));
                    text.and_then(|text| read.push(text, positions, budget)).map_err(|error| error.at(index))?;
                }
            }
            _ => return Err(expected("a list of constraints", EXAMPLE, json)),
        }
        Ok(read)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.texts.write(budget)
    }

    fn schema() -> Json {
        json!({"type": ["array", "string"], "items": {"type": "string"}, "x-kind": "constraints"})
    }
}
