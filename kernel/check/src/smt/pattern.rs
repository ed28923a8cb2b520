//! Rules that are one shape.
//!
//! A pattern is its premises, each a single formula, then `⊢` and the literals of the clause. Commas separate
//! alternatives. A small letter is a term, and a capital is a list among the step's arguments. `i`, `j` and `k` have
//! sort Int. `d` is a nonzero constant, `m` a positive one and `n` a negative one.

use jacobian_values::Rational;
use jacobian_values::smt::{Op, Sort, Term};
use num_traits::Signed;

use super::rules::Step;
use crate::Checked;

struct Matcher<'a> {
    step: &'a Step<'a>,
    /// What is left of the pattern.
    text: &'static str,
    /// The letters that the step's arguments stand for.
    given: &'static str,
    bound: [Option<Term>; 26],
}

impl Step<'_> {
    pub fn fits(&self, pattern: &'static str) -> Checked<bool> {
        Ok(self.fits_given("", pattern))
    }

    pub fn fits_given(&self, given: &'static str, pattern: &'static str) -> bool {
        let premises: Vec<_> = self.premises.iter().filter(|premise| premise.len() == 1).map(|unit| unit[0]).collect();
        let fits = |text| {
            let mut matcher = Matcher { step: self, text, given, bound: [None; 26] };
            matcher.list(&premises).is_some() && matcher.list(self.clause).is_some()
        };
        premises.len() == self.premises.len() && given.len() == self.arguments.len() && pattern.split(',').any(fits)
    }
}

impl<'a> Matcher<'a> {
    fn word(&mut self) -> &'static str {
        let text = self.text.trim_ascii_start();
        let length = text.bytes().position(|byte| b" ()".contains(&byte)).map_or(text.len(), |length| length.max(1));
        self.text = &text[length..];
        &text[..length]
    }

    fn argument(&self, letter: u8) -> Option<&'a [Term]> {
        Some(&self.step.arguments[self.given.bytes().position(|given| given == letter)?])
    }

    fn list(&mut self, mut rest: &[Term]) -> Option<()> {
        let terms = &*self.step.terms;
        loop {
            let word = self.word();
            if matches!(word, ")" | "⊢" | "") {
                return rest.is_empty().then_some(());
            }
            if let [letter @ b'A'..=b'Z'] = word.as_bytes() {
                rest = rest.strip_prefix(self.argument(*letter)?)?;
                continue;
            }
            let term = *rest.split_off_first()?;
            let fits = match word.as_bytes() {
                b"(" => terms.op(term).name() == self.word() && self.list(terms.arguments(term)).is_some(),
                [letter @ b'a'..=b'z'] => self.binds(*letter, term),
                b"true" | b"false" => terms.op(term).name() == word,
                _ => {
                    let number = Rational::from(word.parse::<i64>().ok()?);
                    matches!(terms.op(term), Op::Number(_)) && terms.constant(term) == Some(&number)
                }
            };
            fits.then_some(())?;
        }
    }

    fn binds(&mut self, letter: u8, term: Term) -> bool {
        let constant = self.step.terms.constant(term);
        let is_of_kind = match letter {
            b'i' | b'j' | b'k' => self.step.terms.sort(term) == Sort::Int,
            b'd' => constant.is_some_and(|value| !value.is_zero()),
            b'm' => constant.is_some_and(|value| value.numerator().is_positive()),
            b'n' => constant.is_some_and(|value| value.numerator().is_negative()),
            _ => true,
        };
        is_of_kind
            && self.argument(letter).is_none_or(|argument| argument == [term])
            && *self.bound[usize::from(letter - b'a')].get_or_insert(term) == term
    }
}
