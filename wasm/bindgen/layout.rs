//! Which functions are written, and in what order.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::likeness;
use crate::module::{Module, Step};

/// An index below this takes one byte.
const SHORT_INDICES: usize = 128;

/// The functions to write, and the new index of each old one.
pub fn arrange(module: &mut Module) -> (Vec<u32>, Vec<u32>) {
    let originals = merge_copies(module);
    let calls = count_calls(module, &originals);
    let mut used: Vec<u32> =
        (module.imports as u32..calls.len() as u32).filter(|old| calls[*old as usize] > 0).collect();
    used.sort_by_key(|function| Reverse(calls[*function as usize]));
    let rest = used.split_off(SHORT_INDICES.saturating_sub(module.imports).min(used.len()));
    let indices = numbered(module, &[&used[..], &rest].concat(), &originals);
    let bodies: Vec<_> = rest.iter().map(|function| module.functions[*function as usize].encoded(&indices)).collect();
    used.extend(likeness::order(&bodies).into_iter().map(|place| rest[place]));
    let indices = numbered(module, &used, &originals);
    (used, indices)
}

fn numbered(module: &Module, order: &[u32], originals: &[u32]) -> Vec<u32> {
    let mut indices = Vec::from_iter(0..module.imports as u32);
    indices.resize(originals.len(), u32::MAX);
    for (place, function) in order.iter().enumerate() {
        indices[*function as usize] = (module.imports + place) as u32;
    }
    originals.iter().map(|original| indices[*original as usize]).collect()
}

/// Sends each call to the first function with the same code, and gives that function for each.
fn merge_copies(module: &mut Module) -> Vec<u32> {
    let mut originals = Vec::from_iter(0..module.functions.len() as u32);
    loop {
        let mut first = FxHashMap::default();
        for (index, function) in module.functions.iter().enumerate().skip(module.imports) {
            originals[index] = *first.entry(function).or_insert(index as u32);
        }
        let mut changed = false;
        for step in module.functions.iter_mut().flat_map(|function| &mut function.steps) {
            if let Step::Call(callee) = step {
                changed |= std::mem::replace(callee, originals[*callee as usize]) != *callee;
            }
        }
        if !changed {
            return originals;
        }
    }
}

/// How often the code that can run names each function.
fn count_calls(module: &Module, originals: &[u32]) -> Vec<u32> {
    let mut calls = vec![0; originals.len()];
    let mut pending: Vec<u32> = module.roots.iter().map(|root| originals[*root as usize]).collect();
    while let Some(function) = pending.pop() {
        calls[function as usize] += 1;
        if calls[function as usize] == 1 {
            pending.extend(module.functions[function as usize].callees());
        }
    }
    calls
}
