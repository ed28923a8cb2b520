//! Shorter ways to say two things that the compiler says often.

use crate::module::{Function, I32_ADD, Step};

const I32_EQZ: Step = Step::Plain(&[0x45]);

/// The comparisons of `i32`: `eq` and `ne`, then `lt` and `ge`, then `gt` and `le`, signed and unsigned.
const OPPOSITES: [(&[u8], &[u8]); 5] =
    [(&[0x46], &[0x47]), (&[0x48], &[0x4e]), (&[0x49], &[0x4f]), (&[0x4a], &[0x4c]), (&[0x4b], &[0x4d])];

pub fn shorten(function: &mut Function) {
    for step in std::mem::take(&mut function.steps) {
        let steps = &mut function.steps;
        match (&mut steps[..], &step) {
            ([.., Step::Constant(first), I32_ADD, Step::Constant(second)], &I32_ADD) => {
                *first = first.wrapping_add(*second);
                steps.pop();
            }
            // A block that is left by its first branch is an `if`. Leaving it would drop a waiting operand, though.
            (before, Step::BranchIf(0)) if !function.holds_operands => {
                let start = before.iter().rposition(|step| !step.is_straight() && !matches!(step, Step::Call(_)));
                if let Some(start) = start.filter(|start| before[*start] == Step::Block) {
                    steps.remove(start);
                    negate(steps);
                    steps.push(Step::If);
                } else {
                    steps.push(step);
                }
            }
            _ => steps.push(step),
        }
    }
}

fn negate(steps: &mut Vec<Step>) {
    if steps.pop_if(|last| *last == I32_EQZ).is_some() {
        return;
    }
    let mut pairs = OPPOSITES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    match pairs.find(|(comparison, _)| steps.last() == Some(&Step::Plain(comparison))) {
        Some((_, opposite)) => *steps.last_mut().expect("it is a comparison") = Step::Plain(opposite),
        None => steps.push(I32_EQZ),
    }
}
