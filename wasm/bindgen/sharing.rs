//! Says once what the compiler says in many places, in ways that gzip cannot match.

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use wasm_encoder::{FuncType, ValType};

use crate::module::{Function, I32_ADD, Module, Step};

const V128_LOAD: &[u8] = &[0xfd, 0];

/// A struct is copied in pieces, each with two offsets. Such a run becomes a call with two addresses, of a function
/// that does the same loads and stores in the same order. Only an address past 2^32, which no pointer of Rust's has,
/// would now wrap where it trapped.
pub fn share_copies(module: &mut Module) -> Result<()> {
    let wanted = FuncType::new([ValType::I32; 2], []);
    let signature = module.signatures.iter().position(|known| *known == wanted).context("no signature for a copy")?;
    let (mut copiers, mut added) = (FxHashMap::default(), Vec::new());
    let first = module.functions.len();
    for function in &mut module.functions {
        let steps = std::mem::take(&mut function.steps);
        let mut rest = &steps[..];
        while let Some(step) = rest.first() {
            let Some((arguments, pieces)) = copy_at(rest) else {
                function.steps.push(step.clone());
                rest = &rest[1..];
                continue;
            };
            rest = &rest[pieces.len()..];
            let copier = *copiers.entry(pieces).or_insert_with_key(|pieces: &Vec<Step>| {
                let (parameters, steps) = (wanted.params().to_vec(), [pieces, &[Step::End][..]].concat());
                added.push(Function { signature: signature as u32, parameters, steps, ..Function::default() });
                first + added.len() - 1
            });
            function.steps.extend(arguments.into_iter().chain([Step::Call(copier as u32)]));
        }
    }
    module.functions.append(&mut added);
    Ok(())
}

/// If a copy in several pieces comes first: the steps that give its two addresses, and the copy between parameters.
fn copy_at<'a>(steps: &[Step<'a>]) -> Option<(Vec<Step<'a>>, Vec<Step<'a>>)> {
    let [Step::Get(to), Step::Get(from), ..] = *steps else { return None };
    let piece = |piece: &[Step<'a>]| match *piece {
        [_, _, Step::Load(load, source), Step::Store(store, target)] if piece[..2] == steps[..2] => {
            Some((load, source, store, target))
        }
        _ => None,
    };
    let pieces: Vec<_> = steps.chunks(4).map_while(piece).collect();
    pieces.get(1)?;
    let least_source = pieces.iter().map(|(_, source, ..)| *source).min()?;
    let least_target = pieces.iter().map(|(.., target)| *target).min()?;
    let address = |local, offset| match offset {
        0 => vec![Step::Get(local)],
        _ => vec![Step::Get(local), Step::Constant(offset as i32), I32_ADD],
    };
    let moved = |(load, source, store, target)| {
        [Step::Get(0), Step::Get(1), Step::Load(load, source - least_source), Step::Store(store, target - least_target)]
    };
    Some((
        [address(to, least_target), address(from, least_source)].concat(),
        pieces.into_iter().flat_map(moved).collect(),
    ))
}

/// Loads a vector without zeros, such as a type's id, from the read-only data if it stands there too.
pub fn share_vectors(module: &mut Module) {
    let places = module.read_only.array_windows::<16>().enumerate().step_by(4);
    let places: FxHashMap<_, _> =
        places.filter(|(_, bytes)| !bytes.contains(&0)).map(|(at, bytes)| (bytes, at)).collect();
    for function in &mut module.functions {
        for step in std::mem::take(&mut function.steps) {
            if let Step::Vector(bytes) = &step
                && let Some(place) = places.get(bytes)
            {
                function.steps.extend([Step::Constant(0), Step::Load(V128_LOAD, (module.read_only_at + place) as u32)]);
            } else {
                function.steps.push(step);
            }
        }
    }
}
