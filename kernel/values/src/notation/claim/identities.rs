//! An unbound x is an indeterminate, but whoever typed it may have meant every number. The two readings agree on
//! an equation that is asserted. They part on `x^2 != 4` and on `x^2 == 4 implies x == 2`, so those are refused.

use crate::claim::{Comparator, Op, Program, Term};

/// Whether a polynomial is compared in any other way.
pub(super) fn has_two_readings(program: &Program) -> bool {
    let mut walk =
        Walk { program, symbolic: vec![false; program.variables.len() + program.functions.len()], is_unclear: false };
    walk.visit(&program.root, true);
    walk.is_unclear
}

struct Walk<'a> {
    program: &'a Program,
    /// For each variable, and then for each function.
    symbolic: Vec<bool>,
    is_unclear: bool,
}

impl Walk<'_> {
    /// Says whether the term is made of indeterminates by arithmetic. A function that takes them says what they are.
    fn visit(&mut self, term: &Term, is_asserted: bool) -> bool {
        let (program, mut is_symbolic) = (self.program, false);
        for (place, part) in term.parts.iter().enumerate() {
            let is_last = place + 1 == term.parts.len();
            let asserts = term.op == Op::And || (is_last && matches!(term.op, Op::ForAll | Op::Let | Op::Implies));
            is_symbolic |= self.visit(part, is_asserted && asserts);
        }
        match &term.op {
            Op::Indeterminate(_) => return true,
            Op::Variable(variable) => return self.symbolic[*variable],
            Op::Apply(function) => return is_symbolic || self.symbolic[program.variables.len() + function],
            Op::Call(site) => return is_symbolic && ["sum", "product"].contains(&program.sites[*site].name.as_str()),
            Op::Define(variable) => self.symbolic[*variable] = is_symbolic,
            Op::DefineFunction(function) => {
                self.symbolic[program.variables.len() + function] =
                    self.visit(&program.functions[*function].body, false);
            }
            Op::Compare(signs) if is_asserted && signs.iter().all(|sign| *sign == Comparator::Equal) => {}
            Op::Compare(_) | Op::In => self.is_unclear |= is_symbolic,
            _ => return is_symbolic,
        }
        false
    }
}
