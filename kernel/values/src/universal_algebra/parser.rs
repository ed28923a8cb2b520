//! Recursive descent over a law.
//!
//! ```text
//! law      = term ("=" term)+ | (equation ("and" equation)* "=>")? equation ("or" equation)*
//! equation = term ("=" | "!=") term
//! term     = operand (infix operand)*      one operation, but `*` may stand inside `+` or `-`
//! operand  = prefix* factor+               side by side is `*`
//! factor   = (name | name "(" term ("," term)* ")" | "(" term ")") ("'" | "^" digits)*
//! ```

use super::symbols::{self, is_letter, is_numeral};
use super::{Equation, Law, Term};
use crate::json::MAX_DEPTH;
use crate::notation::characters::{is_blank, subscript_digit, superscript};
use crate::{Error, Reader, shortened};

const MAX_SIZE: usize = 2000;
const EXAMPLE: &str = "For example: (x*y)*z = x*(y*z), or x*y = x*z => y = z";

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    reader: &'a Reader<'a>,
    depth: usize,
    unbracketed: Vec<String>,
}

pub(super) fn parse(text: &str, reader: &Reader, laws: &mut Vec<Law>) -> Result<(), Error> {
    let text = text.trim_matches(is_blank);
    let listed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let text = listed.filter(|inner| !inner.contains('[')).unwrap_or(text);
    let mut parser = Parser { text, rest: text, reader, depth: 0, unbracketed: Vec::new() };
    let mut follows_comma = false;
    loop {
        parser.laws(follows_comma, laws)?;
        follows_comma = parser.take(",");
        let is_separated = follows_comma || parser.take(". ; \n \r");
        parser.rest = parser.rest.trim_start_matches(is_blank);
        if parser.rest.is_empty() {
            return Ok(());
        } else if !is_separated {
            return Err(parser.unexpected());
        } else if follows_comma && laws.last().is_some_and(|law| !law.premises.is_empty()) {
            let fix = "Separate laws with `;`, and repeat the premise for each conclusion.";
            return Err(parser.error("ambiguous", "the comma before could end a law or a conclusion", fix));
        }
    }
}

/// Letters that may stand side by side for a product, as in `x(yz)`.
pub(super) fn is_run_of_letters(word: &str) -> bool {
    word.chars().all(|c| "uvwxyze".contains(c))
}

impl<'a> Parser<'a> {
    /// What follows, past blanks other than line ends.
    fn ahead(&self) -> &'a str {
        self.rest.trim_start_matches(|c| is_blank(c) && (self.depth > 0 || !matches!(c, '\n' | '\r')))
    }

    fn word(&self) -> &'a str {
        let ahead = self.ahead();
        let is_part = |c: char| is_letter(c) || c.is_ascii_digit() || c == '_' || subscript_digit(c).is_some();
        let end =
            if is_numeral(ahead) { ahead.find(|c: char| !c.is_ascii_digit()) } else { ahead.find(|c| !is_part(c)) };
        let word = &ahead[..end.unwrap_or(ahead.len())];
        if is_numeral(word) || word.starts_with(is_letter) { word } else { "" }
    }

    fn skip(&mut self, length: usize) {
        self.rest = &self.ahead()[length..];
    }

    fn take(&mut self, spellings: &'static str) -> bool {
        let is_whole = |found: &&str| !found.starts_with(is_letter) || self.word() == *found;
        symbols::leading(self.ahead(), spellings).filter(is_whole).map(|found| self.skip(found.len())).is_some()
    }

    /// Whether the sign that follows is "not equal", if one does.
    fn sign(&mut self) -> Option<bool> {
        if self.take("!= ≠ \\neq") {
            return Some(true);
        }
        (!self.ahead().starts_with("=>") && !self.ahead().starts_with("==>") && self.take("== = ≈")).then_some(false)
    }

    fn equation(&mut self) -> Result<Equation, Error> {
        let left = self.term()?;
        let is_negated = self.sign().ok_or_else(|| self.unexpected())?;
        Ok(Equation { sides: [left, self.term()?], is_negated })
    }

    /// One law, or those of a chain or of a list joined by `and`.
    fn laws(&mut self, follows_comma: bool, laws: &mut Vec<Law>) -> Result<(), Error> {
        let (mut equations, mut is_chain) = (vec![self.equation()?], false);
        while let Some(is_negated) = self.sign() {
            let last = equations.last().expect("there is one");
            let middle = last.sides[1].clone();
            if is_negated || last.is_negated || "-> → <- ← ↔ & | ∧ ∨".split(' ').any(|sign| sign == middle.head)
            {
                let fix = "Write x*y = x*z => y = z for an implication, and join equations with `and` or `or`.";
                return Err(self.error("ambiguous", "this could be a chain, or equations joined by logic", fix));
            }
            equations.push(Equation { sides: [middle, self.term()?], is_negated });
            is_chain = true;
        }
        while self.take("and") {
            equations.push(self.equation()?);
        }
        let mut premises = Vec::new();
        if self.take("==> => ⇒ ⟹ implies") {
            if follows_comma {
                let fix = "Join premises with `and`, and separate laws with `;`.";
                return Err(self.error("ambiguous", "the comma before could end a law or a premise", fix));
            }
            premises = std::mem::replace(&mut equations, vec![self.equation()?]);
        }
        let mut alternatives = Vec::new();
        while equations.len() == 1 && (!is_chain || !premises.is_empty()) && self.take("or") {
            alternatives.push(self.equation()?);
        }
        let unbracketed = std::mem::take(&mut self.unbracketed);
        for equation in equations {
            let conclusions = [equation].into_iter().chain(alternatives.drain(..)).collect();
            laws.push(Law { premises: premises.clone(), conclusions, unbracketed: unbracketed.clone() });
        }
        Ok(())
    }

    fn apply(&self, head: &str, arguments: Vec<Term>) -> Result<Term, Error> {
        let depth = arguments.iter().map(|argument| argument.depth + 1).max().unwrap_or(0);
        let size = arguments.iter().map(|argument| argument.size).sum::<usize>() + 1;
        self.reader.budget.work(200 + 50 * size)?;
        if depth > MAX_DEPTH || size > MAX_SIZE {
            return Err(self.too_large());
        }
        Ok(Term { head: head.to_owned(), arguments, depth, size })
    }

    fn joined(&mut self, head: &str, operands: Vec<Term>) -> Result<Term, Error> {
        if operands.len() > 2 && !self.unbracketed.iter().any(|known| known == head) {
            self.unbracketed.push(head.to_owned());
        }
        let mut operands = operands.into_iter();
        let first = operands.next().expect("there is an operand");
        operands.try_fold(first, |left, right| self.apply(head, vec![left, right]))
    }

    fn infix(&self) -> Option<(&'static str, usize)> {
        let ahead = self.ahead();
        // A full stop with a blank after it but none before ends the law.
        let ends_law = |after: &str| {
            (ahead.len() == self.rest.len() && after.starts_with(is_blank))
                || after.trim_start_matches(' ').chars().next().is_none_or(|c| "\r\n".contains(c))
        };
        if self.word() == "v" && ahead.len() < self.rest.len() {
            return Some(("v", 1));
        }
        symbols::infix(ahead).filter(|_| !ahead.starts_with("\\neq") && !ahead.strip_prefix('.').is_some_and(ends_law))
    }

    fn term(&mut self) -> Result<Term, Error> {
        let (mut products, mut outer) = (vec![vec![self.operand()?]], None);
        while let Some((sign, length)) = self.infix() {
            let has_product = sign == "*" || products.last().is_some_and(|factors| factors.len() > 1);
            let other = if sign == "*" { outer } else { outer.replace(sign).or(Some(sign)) };
            if other != outer || (has_product && outer.is_some_and(|outer| outer != "+" && outer != "-")) {
                let message = format!("no bracket says whether this `{sign}` or the operation before it comes first");
                return Err(self.error("ambiguous", &message, "Add brackets. Only `*` inside `+` or `-` needs none."));
            }
            self.skip(length);
            let operand = self.operand()?;
            match products.last_mut().filter(|_| sign == "*") {
                Some(factors) => factors.push(operand),
                None => products.push(vec![operand]),
            }
        }
        let operands = products.into_iter().map(|factors| self.joined("*", factors)).collect::<Result<_, _>>()?;
        self.joined(outer.unwrap_or_default(), operands)
    }

    fn operand(&mut self) -> Result<Term, Error> {
        let mut prefixes = Vec::new();
        while let Some((sign, length)) = symbols::prefix(self.ahead()) {
            prefixes.push(sign);
            self.skip(length);
        }
        let mut factors = vec![self.factor()?];
        while self.rest.starts_with(|c| is_letter(c) || c == '(') && !["and", "or"].contains(&self.word()) {
            factors.push(self.factor()?);
        }
        if !prefixes.is_empty() && (factors.len() > 1 || self.infix().is_some_and(|(sign, _)| sign == "*")) {
            let message = "the sign in front could belong to one factor or to the product";
            return Err(self.error("ambiguous", message, "Write (-x)*y or -(x*y)."));
        }
        let product = self.joined("*", factors)?;
        prefixes.into_iter().rev().try_fold(product, |term, sign| self.apply(sign, vec![term]))
    }

    fn factor(&mut self) -> Result<Term, Error> {
        let mut term = self.atom()?;
        loop {
            if let Some(length) = symbols::inverse(self.ahead()).filter(|length| !is_numeral(&self.ahead()[*length..]))
            {
                self.skip(length);
                term = self.apply("'", vec![term])?;
            } else if let Some(exponent) = self.exponent()? {
                self.reader.budget.allocate(exponent as u64, 100 * term.size as u64)?;
                term = self.joined("*", vec![term; exponent])?;
            } else {
                return Ok(term);
            }
        }
    }

    /// With a blank before 0 or 1, or with no digits at all, `^` is an operation such as a lattice's meet.
    fn exponent(&mut self) -> Result<Option<usize>, Error> {
        let ahead = self.ahead();
        let digit = |c: char| superscript(c).unwrap_or(c).to_digit(10).map(|digit| digit as usize);
        let digits = match ahead.strip_prefix('^') {
            Some(after) => after.trim_start_matches(' '),
            None if ahead.starts_with(|c| superscript(c).is_some_and(|plain| plain != '-')) => ahead,
            None => return Ok(None),
        };
        let unsigned = digits.trim_start_matches(['-', '−']);
        let after = unsigned.trim_start_matches(|c| digit(c).is_some());
        let exponent = unsigned.chars().map_while(digit).fold(0, |high, low| (10 * high + low).min(MAX_SIZE));
        if after.len() == unsigned.len() || (exponent < 2 && unsigned.len() == digits.len() && ahead.starts_with("^ "))
        {
            return Ok(None);
        }
        if exponent < 2 || unsigned.len() < digits.len() {
            let fix = "Write x^2 for x*x, x^-1 or x' for an inverse, and x ^ 1 with blanks for an operation `^`.";
            return Err(self.error("ambiguous", "this could be a power or an operation", fix));
        }
        self.rest = after;
        Ok(Some(exponent))
    }

    fn atom(&mut self) -> Result<Term, Error> {
        if self.take("( [") {
            return self.arguments(false).map(|mut only| only.remove(0));
        }
        let mut word = self.word();
        if word.is_empty() || ["forall", "for", "exists", "and", "or", "order"].contains(&word) {
            return Err(self.unexpected());
        }
        // Each letter of a run looks at all that follow it.
        self.reader.budget.work(word.len().saturating_mul(10))?;
        let is_known = self.reader.canonical || self.reader.declared.position(word).is_some();
        if is_run_of_letters(word) && !is_known {
            word = &word[..1];
        }
        self.skip(word.len());
        let name: String = word.chars().map(|c| subscript_digit(c).unwrap_or(c)).collect();
        if is_numeral(word) || !self.rest.starts_with('(') {
            return self.apply(&name, Vec::new());
        }
        if !is_run_of_letters(word) {
            self.skip(1);
            let arguments = self.arguments(true)?;
            return self.apply(&name, arguments);
        }
        let inside = self.rest[1..].trim_start_matches(is_letter);
        if inside.starts_with(',') || (inside.starts_with(')') && inside.len() + 2 == self.rest.len()) {
            let fix = "Write x*y for a product, and name a function with other letters than e and u to z.";
            return Err(self.error("ambiguous", "this could be a function or a product", fix));
        }
        self.apply(&name, Vec::new())
    }

    /// Up to the closing bracket.
    fn arguments(&mut self, several: bool) -> Result<Vec<Term>, Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH + 1 {
            return Err(self.too_large());
        }
        let mut arguments = vec![self.term()?];
        while several && self.take(",") {
            arguments.push(self.term()?);
        }
        if !self.take(") ]") {
            return Err(self.unexpected());
        }
        self.depth -= 1;
        Ok(arguments)
    }

    fn too_large(&self) -> Error {
        self.error("limit", "a term is past the limit of 200 levels or 2,000 symbols", "")
    }

    fn unexpected(&self) -> Error {
        let (ahead, word) = (self.ahead(), self.word());
        if symbols::leading(ahead, "∀ ∃ for exists").is_some() {
            let fix = "A law holds for all values of its variables. For \"there is\", use a function or a constant.";
            return self.error("notation", "laws have no quantifiers", fix);
        }
        let message = match ahead.chars().next().filter(|c| !"\r\n".contains(*c)) {
            None if self.depth > 0 => "a bracket is never closed".to_owned(),
            None => "a term or an `=` is missing".to_owned(),
            Some(first) if word.is_empty() => format!("`{}` is not expected", first.escape_debug()),
            Some(_) => format!("`{}` is not expected", shortened(word, 20)),
        };
        self.error("notation", &message, EXAMPLE)
    }

    fn error(&self, code: &'static str, message: &str, fix: &str) -> Error {
        let before = &self.text[..self.text.len() - self.ahead().len()];
        let before = &before[before.char_indices().rev().nth(30).map_or(0, |(at, _)| at)..];
        let place = format!("{before}▸{}", shortened(self.ahead(), 24)).replace(char::is_control, " ");
        Error::new(code, format!("{message}, at `{place}`"), fix)
    }
}
