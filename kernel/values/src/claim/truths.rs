//! Finds a number or a list that stands where a truth value must. A search would leave every case undecided.

use super::{Op, Program, Term};
use crate::{Error, Reader, shortened};

struct Survey<'a> {
    program: &'a Program,
    gives_no_truth: &'a dyn Fn(usize) -> bool,
    /// For each variable, whether it is known to hold no truth value.
    variables: Vec<bool>,
    /// The same for each function's result.
    functions: Vec<bool>,
}

impl<'a> Survey<'a> {
    /// Whether `term` is known to be no truth value, or else the first part of it that is out of place.
    fn is_other(&mut self, term: &'a Term) -> Result<bool, &'a Term> {
        let mut last = false;
        for (place, part) in term.parts.iter().enumerate() {
            last = self.is_other(part)?;
            let must_be_truth = match term.op {
                Op::Not | Op::And | Op::Or | Op::Implies | Op::Iff | Op::ForAll | Op::Exists => true,
                Op::If => place == 0,
                Op::Bind(variable) if place == 0 => {
                    self.variables[variable] = part.domain().is_some();
                    false
                }
                Op::Bind(_) => true,
                _ => false,
            };
            if last && must_be_truth {
                return Err(part);
            }
        }
        Ok(match term.op {
            Op::Word(_) | Op::Integer(_) | Op::Text(_) | Op::Indeterminate(_) | Op::Domain(_) => true,
            Op::Negative | Op::Factorial | Op::Power | Op::Chain(_) | Op::List | Op::Set | Op::Comprehension => true,
            Op::Variable(variable) => self.variables[variable],
            Op::Apply(function) => self.functions[function],
            Op::Call(site) => (self.gives_no_truth)(site),
            Op::Let => last,
            Op::Define(variable) => {
                self.variables[variable] = last;
                false
            }
            Op::DefineFunction(function) => {
                self.functions[function] = self.is_other(&self.program.functions[function].body)?;
                false
            }
            _ => false,
        })
    }
}

impl Program {
    /// `gives_no_truth` says that of a site, where it is certain. Evidence may hold such a part, if no case reaches it.
    pub fn require_truths(&self, gives_no_truth: &dyn Fn(usize) -> bool, reader: &Reader) -> Result<(), Error> {
        let (variables, functions) = (vec![false; self.variables.len()], vec![false; self.functions.len()]);
        match (Survey { program: self, gives_no_truth, variables, functions }).is_other(&self.root) {
            Err(part) if !reader.canonical => {
                let shown = self.print_part(part, reader.budget)?;
                let shown = shown
                    .split_once("; ")
                    .filter(|_| !self.indeterminates.is_empty())
                    .map_or(&*shown, |halves| halves.1);
                let message = format!("expected a truth value, found `{}`", shortened(shown, 60));
                Err(Error::new("notation", message, "Compare it with something, as in n != 0."))
            }
            _ => Ok(()),
        }
    }
}
