//! Makes a panic trap at once. In a browser nothing prints its message, so all that prepares one can go.
//!
//! A call that returned before returns the same after, and a call that trapped still traps. One that
//! threw or hung on its way to a trap may now trap.

use wasm_encoder::ValType;

use crate::module::{Function, Module, Step};

pub fn trap_at_once(module: &mut Module) {
    let throws = reaching_javascript(module);
    for function in &mut module.functions {
        drop_work_before_traps(function, &throws);
        dissolve_blocks_before_traps(function);
    }
    while clear_unread_arguments(module) {}
    erase_locations(&mut module.read_only, module.read_only_at);
}

/// Which functions call an import, directly or through others. One of them may be there to throw an exception.
/// Calls through the table are not followed, since every panic makes one.
fn reaching_javascript(module: &Module) -> Vec<bool> {
    let mut callers = vec![Vec::new(); module.functions.len()];
    for (caller, function) in module.functions.iter().enumerate() {
        function.callees().for_each(|callee| callers[callee as usize].push(caller));
    }
    let mut reaches = vec![false; callers.len()];
    let mut pending = Vec::from_iter(0..module.imports);
    while let Some(function) = pending.pop() {
        reaches[function] = true;
        pending.append(&mut callers[function]);
    }
    reaches
}

fn drop_work_before_traps(function: &mut Function, throws: &[bool]) {
    let is_unseen = |step: &mut Step| match step {
        Step::Call(callee) => !throws[*callee as usize],
        _ => step.is_straight() || *step == Step::Trap,
    };
    for step in std::mem::take(&mut function.steps) {
        while step == Step::Trap && function.steps.pop_if(is_unseen).is_some() {}
        function.steps.push(step);
    }
}

/// Leaving a block that a trap follows is a trap too. Said in place, it is the same few bytes everywhere.
fn dissolve_blocks_before_traps(function: &mut Function) {
    let steps = std::mem::take(&mut function.steps);
    let dissolves = dissolving_blocks(&steps);
    // Whether each open block dissolves. The body is the first.
    let mut open = vec![false];
    for (step, dissolves) in steps.into_iter().zip(dissolves) {
        let kept = &mut function.steps;
        let traps = |depth: u32| open[open.len() - 1 - depth as usize];
        let nearer = |depth: u32| open.iter().rev().take(depth as usize).filter(|gone| !**gone).count() as u32;
        match step {
            Step::Block | Step::If | Step::Open(_) => {
                open.push(dissolves);
                kept.extend((!dissolves).then_some(step));
            }
            Step::End => kept.extend((open.pop() == Some(false)).then_some(step)),
            Step::Branch(depth) if traps(depth) => kept.push(Step::Trap),
            Step::Branch(depth) => kept.push(Step::Branch(nearer(depth))),
            Step::BranchIf(depth) if traps(depth) => kept.extend([Step::If, Step::Trap, Step::End]),
            Step::BranchIf(depth) => kept.push(Step::BranchIf(nearer(depth))),
            Step::BranchTable(depths) => kept.push(Step::BranchTable(depths.into_iter().map(nearer).collect())),
            Step::Trap if matches!(kept.last(), Some(Step::Trap | Step::Return | Step::Branch(_))) => {}
            _ => kept.push(step),
        }
    }
}

/// For each step, whether it opens a block that a trap follows and that no table of branches leaves.
fn dissolving_blocks(steps: &[Step]) -> Vec<bool> {
    let mut dissolves: Vec<bool> = steps.iter().map(|step| *step == Step::Block).collect();
    let mut open = Vec::new();
    for (place, step) in steps.iter().enumerate() {
        match step {
            Step::Block | Step::If | Step::Open(_) => open.push(place),
            Step::End => open.pop().into_iter().for_each(|start| dissolves[start] &= steps[place + 1] == Step::Trap),
            Step::BranchTable(depths) => {
                let left = depths.iter().filter_map(|depth| open.iter().nth_back(*depth as usize));
                left.for_each(|start| dissolves[*start] = false);
            }
            _ => {}
        }
    }
    dissolves
}

/// A caller's place in the source is passed as a last argument. Says whether that left more of them unread.
fn clear_unread_arguments(module: &mut Module) -> bool {
    let ignores_last = |function: &Function| {
        function.parameters.last() == Some(&ValType::I32)
            && !function.steps.contains(&Step::Get(function.parameters.len() as u32 - 1))
    };
    let ignoring: Vec<bool> = module.functions.iter().map(ignores_last).collect();
    let mut reads_fewer = false;
    for Function { steps, .. } in &mut module.functions {
        for place in 1..steps.len() {
            if let [Step::Constant(_) | Step::Get(_), Step::Call(callee)] = steps[place - 1..=place]
                && ignoring[callee as usize]
            {
                reads_fewer |= matches!(steps[place - 1], Step::Get(_));
                steps[place - 1] = Step::Constant(0);
            }
        }
    }
    reads_fewer
}

/// Zeroes each `core::panic::Location` of the data at `address`: the address and length of a file's name, which ends
/// in a zero byte, then a line and a column.
fn erase_locations(data: &mut [u8], address: usize) {
    let mut names = Vec::new();
    for place in (0..data.len().saturating_sub(15)).step_by(4) {
        let [start, length, line, column] =
            [0, 4, 8, 12].map(|at| u32::from_le_bytes(*data[place + at..].first_chunk().unwrap()) as usize);
        let Some(name) = start.checked_sub(address).map(|start| start..start + length + 1) else { continue };
        let is_name =
            |name: &[u8]| name.strip_suffix(b".rs\0").is_some_and(|stem| stem.iter().all(|byte| *byte >= b' '));
        if data.get(name.clone()).is_some_and(is_name) && (1..1 << 16).contains(&line) && (1..1 << 10).contains(&column)
        {
            data[place..place + 16].fill(0);
            names.push(name);
        }
    }
    names.into_iter().for_each(|name| data[name].fill(0));
}
