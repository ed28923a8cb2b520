//! Cuts a binary LRAT proof down to the steps that its empty clause needs, and deletes each clause after its last use.

use jacobian_values::{Budget, Stop};

use super::numbering::Numbering;

/// A proof of fewer steps is written as text, which a person can read.
const TEXT_STEPS: usize = 2000;

#[inline]
pub(super) fn push_binary(proof: &mut Vec<u8>, number: i64) {
    let mut code = 2 * number.unsigned_abs() + u64::from(number < 0);
    while code >= 0x80 {
        proof.push(code as u8 | 0x80);
        code >>= 7;
    }
    proof.push(code as u8);
}

/// The numbers of a binary proof up to the next 0.
pub(super) struct Numbers<'a>(pub &'a [u8]);

impl Iterator for Numbers<'_> {
    type Item = i64;

    #[inline]
    fn next(&mut self) -> Option<i64> {
        let mut code = 0i64;
        for shift in [0, 7, 14, 21, 28, 35] {
            let byte = *self.0.split_off_first()?;
            code |= i64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return (code > 1).then_some(if code & 1 == 1 { -(code >> 1) } else { code >> 1 });
            }
        }
        None
    }
}

/// What follows the next 0. No other number holds a zero byte.
pub(super) fn past_zero(bytes: &[u8]) -> &[u8] {
    memchr::memchr(0, bytes).map_or(&[], |end| &bytes[end + 1..])
}

/// `None` if the proof is malformed or has no empty clause.
pub(super) fn trim(
    proof: &[u8],
    inputs: usize,
    numbering: &Numbering,
    budget: &Budget,
) -> Result<Option<Vec<u8>>, Stop> {
    let Some(steps) = additions(proof, inputs, budget)? else { return Ok(None) };
    let ids = steps.last().map_or(0, |(id, _)| id + 1);
    budget.allocate(ids as u64, 8)?;
    // Walking back from the empty clause, the first step met that cites a clause is its last use.
    let mut last_use = vec![0u32; ids];
    last_use[ids - 1] = u32::MAX;
    let (mut kept, mut size, mut has_rat) = (Vec::new(), 0, false);
    for &(id, step) in steps.iter().rev() {
        if last_use[id] == 0 {
            continue;
        }
        budget.work(5 * step.len())?;
        let mut hints = 0;
        for hint in Numbers(past_zero(step)) {
            let Some(last) = last_use[..id].get_mut(hint.unsigned_abs() as usize) else { return Ok(None) };
            *last = (*last).max(id as u32);
            (hints, has_rat) = (hints + 1, has_rat || hint < 0);
        }
        (size, has_rat) = (size + step.len() + 12, has_rat || hints == 0);
        kept.push((id, step));
    }
    budget.allocate(size as u64, 1)?;
    let mut writer = Writer { proof: Vec::with_capacity(size), is_text: kept.len() < TEXT_STEPS };
    // A RAT step answers for every live clause, so those that no step cites must go first.
    if has_rat {
        writer.delete(inputs as i64, (1..=inputs as i64).filter(|id| last_use[*id as usize] == 0));
    }
    let mut new_ids: Vec<u32> = (0..ids as u32).collect();
    let mut finished = Vec::new();
    for (new_id, &(id, step)) in (inputs as i64 + 1..).zip(kept.iter().rev()) {
        budget.work(10 * step.len())?;
        new_ids[id] = new_id as u32;
        writer.proof.extend((!writer.is_text).then_some(b'a'));
        writer.number(new_id);
        Numbers(step).for_each(|literal| writer.number(numbering.original(literal)));
        writer.number(0);
        for hint in Numbers(past_zero(step)) {
            let cited = hint.unsigned_abs() as usize;
            writer.number(i64::from(new_ids[cited]) * hint.signum());
            if last_use[cited] == id as u32 {
                finished.push(i64::from(new_ids[cited]));
                last_use[cited] = 0;
            }
        }
        writer.end_step();
        if !finished.is_empty() && id + 1 < ids {
            writer.delete(new_id, finished.drain(..));
        }
    }
    Ok(Some(writer.proof))
}

type Addition<'a> = (usize, &'a [u8]);

/// Each added clause's id, with its literals and hints, as far as the empty clause.
fn additions<'a>(mut proof: &'a [u8], inputs: usize, budget: &Budget) -> Result<Option<Vec<Addition<'a>>>, Stop> {
    let (mut steps, mut last_id) = (Vec::new(), inputs);
    while let Some(kind) = proof.split_off_first() {
        budget.work(60)?;
        if *kind == b'd' {
            proof = past_zero(proof);
            continue;
        }
        let mut numbers = Numbers(proof);
        match numbers.next().and_then(|id| i32::try_from(id).ok()) {
            Some(id) if *kind == b'a' && i64::from(id) > last_id as i64 => last_id = id as usize,
            _ => break,
        }
        let step = numbers.0;
        proof = past_zero(past_zero(step));
        steps.push((last_id, &step[..step.len() - proof.len()]));
        if step.first() == Some(&0) {
            return Ok(Some(steps));
        }
    }
    Ok(None)
}

struct Writer {
    proof: Vec<u8>,
    is_text: bool,
}

impl Writer {
    #[inline]
    fn number(&mut self, number: i64) {
        if self.is_text {
            self.proof.extend(itoa::Buffer::new().format(number).as_bytes());
            self.proof.push(b' ');
        } else {
            push_binary(&mut self.proof, number);
        }
    }

    fn end_step(&mut self) {
        self.proof.extend(if self.is_text { &b"0\n"[..] } else { &[0] });
    }

    fn delete(&mut self, after: i64, ids: impl Iterator<Item = i64>) {
        if self.is_text {
            self.number(after);
        }
        self.proof.extend(if self.is_text { &b"d "[..] } else { b"d" });
        ids.for_each(|id| self.number(id));
        self.end_step();
    }
}
