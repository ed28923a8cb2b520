//! Numbers every function's locals alike, so that more of its code repeats another's.

use std::cmp::Reverse;

use wasm_encoder::ValType;

use crate::module::{Function, I32_ADD, Step};

/// The index of the most used local, which is nearly always the stack frame's address. Few functions have more
/// parameters.
const FIRST_LOCAL: usize = 8;

const GET_STACK_POINTER: Step = Step::Plain(&[0x23, 0]);
const SET_STACK_POINTER: Step = Step::Plain(&[0x24, 0]);
const I32_SUB: Step = Step::Plain(&[0x6b]);

pub fn renumber(function: &mut Function) {
    let parameters = function.parameters.len();
    let mut uses = vec![0; parameters + function.locals.len()];
    mentions(&mut function.steps).for_each(|local| uses[*local as usize] += 1);
    let kind = |local: &usize| function.locals[local - parameters];
    let mut used: Vec<usize> = (parameters..uses.len()).filter(|local| uses[*local] > 0).collect();
    used.sort_by_key(|local| (kind(local), Reverse(uses[*local])));

    let padding = if used.is_empty() { 0 } else { FIRST_LOCAL.saturating_sub(parameters) };
    let mut indices = Vec::from_iter(0..uses.len());
    for (place, local) in used.iter().enumerate() {
        indices[*local] = parameters + padding + place;
    }
    function.locals = std::iter::repeat_n(ValType::I32, padding).chain(used.iter().map(kind)).collect();
    mentions(&mut function.steps).for_each(|local| *local = indices[*local as usize] as u32);
    if padding > 0 {
        keep_stack_pointer(&mut function.steps, FIRST_LOCAL as u32 - 1);
    }
}

/// Keeps the caller's stack pointer in a spare local, so that every function ends in the same bytes.
fn keep_stack_pointer(steps: &mut Vec<Step>, spare: u32) {
    let [GET_STACK_POINTER, Step::Constant(size), I32_SUB, Step::Tee(frame), ..] = steps[..] else { return };
    if steps[4..].iter().any(|step| matches!(step, Step::Set(local) | Step::Tee(local) if *local == frame)) {
        return;
    }
    steps.insert(1, Step::Tee(spare));
    let ending = [Step::Get(frame), Step::Constant(size), I32_ADD, SET_STACK_POINTER];
    while let Some(place) = steps.windows(4).position(|steps| steps == ending) {
        steps.splice(place..place + 3, [Step::Get(spare)]);
    }
}

fn mentions<'a>(steps: &'a mut [Step]) -> impl Iterator<Item = &'a mut u32> {
    steps.iter_mut().filter_map(|step| match step {
        Step::Get(local) | Step::Set(local) | Step::Tee(local) => Some(local),
        _ => None,
    })
}
