//! Numbers every function's locals alike, so that more of its code repeats another's.

use std::cmp::Reverse;

use wasm_encoder::ValType;

use crate::module::{Function, Step};

/// The index of the most used local, which is nearly always the stack frame's address. Few functions have more
/// parameters.
const FIRST_LOCAL: usize = 6;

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
}

fn mentions<'a>(steps: &'a mut [Step]) -> impl Iterator<Item = &'a mut u32> {
    steps.iter_mut().filter_map(|step| match step {
        Step::Get(local) | Step::Set(local) | Step::Tee(local) => Some(local),
        _ => None,
    })
}
