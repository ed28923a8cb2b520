//! Counts linear extensions by taking extreme elements off, and splitting what is left into its connected parts.

use dashu_int::IBig;
use jacobian_values::graph::Poset;
use jacobian_values::{Budget, Integer, Stop};
use rustc_hash::FxHashMap;

use super::closure::{Closure, members, size};
use crate::integer::big::{bits, from_big, product};

/// A set whose count waits for those of its parts, which stand one after another.
struct Task {
    set: Box<[u64]>,
    parts: Vec<u64>,
    is_product: bool,
    count: IBig,
}

struct Counter<'a> {
    /// What is below each element, and what is above it.
    beyond: [Closure; 2],
    from_top: bool,
    scratch: Vec<u64>,
    budget: &'a Budget,
}

/// The count, and whether it took maximal elements off.
pub fn linear_extension_count(poset: &Poset, budget: &Budget) -> Result<(Integer, bool), Stop> {
    let order = poset.order();
    if order == 0 {
        return Ok((1.into(), false));
    }
    let beyond = [Closure::new(poset, false, budget)?, Closure::new(poset, true, budget)?];
    // A poset falls apart sooner at the end where a few elements are related to many, as a tree does at its root.
    let spread = |closure: &Closure| (0..order).map(|place| size(closure.row(place)).pow(2)).sum::<u64>();
    let (from_top, words) = (spread(&beyond[0]) > spread(&beyond[1]), beyond[0].words);
    let mut counter = Counter { beyond, from_top, scratch: vec![0; words], budget };
    let mut whole = vec![u64::MAX; words];
    whole[words - 1] >>= words * 64 - order;
    let mut counts = FxHashMap::<Box<[u64]>, IBig>::default();
    counts.insert(vec![0; words].into(), IBig::ONE);
    let (mut task, mut waiting) = (counter.task(&whole)?, Vec::new());
    loop {
        let count = match task.parts.len().checked_sub(words).map(|start| &task.parts[start..]) {
            Some(part) => match counts.get(part) {
                Some(count) => count,
                None => {
                    let smaller = counter.task(part)?;
                    waiting.push(std::mem::replace(&mut task, smaller));
                    continue;
                }
            },
            None => {
                let Some(larger) = waiting.pop() else { return Ok((from_big(&task.count), from_top)) };
                let Task { set, count, .. } = std::mem::replace(&mut task, larger);
                if counts.len() == counts.capacity() {
                    budget.allocate(counts.len() as u64, 100)?;
                }
                counts.entry(set).or_insert(count)
            }
        };
        budget.work(50 + words + bits(count) as usize / 64)?;
        match task.is_product {
            true => task.count = product(&task.count, count, budget)?,
            false => task.count += count,
        }
        task.parts.truncate(task.parts.len() - words);
    }
}

fn remove(set: &mut [u64], place: usize) {
    set[place / 64] &= !(1 << (place % 64));
}

impl Counter<'_> {
    /// The set is not empty.
    fn task(&mut self, set: &[u64]) -> Result<Task, Stop> {
        let mut parts = Vec::with_capacity(set.len() * 8);
        if self.split(set, &mut parts)? {
            let sizes = [size(&parts[..set.len()]), size(&parts[set.len()..])];
            let mut count = IBig::ONE;
            for taken in 1..=sizes[0].min(sizes[1]) {
                count = product(&count, &(sizes[0].max(sizes[1]) + taken).into(), self.budget)? / taken;
            }
            return Ok(Task { set: set.into(), parts, is_product: true, count });
        }
        // A single extreme element at the other end comes off at no cost.
        if !self.take_ends(set, !self.from_top, 1, &mut parts)? {
            self.take_ends(set, self.from_top, usize::MAX, &mut parts)?;
        }
        Ok(Task { set: set.into(), parts, is_product: false, count: IBig::ZERO })
    }

    /// Lists the part that is connected to the first member, and the rest, and says whether there is a rest.
    fn split(&mut self, set: &[u64], parts: &mut Vec<u64>) -> Result<bool, Stop> {
        parts.extend(set);
        let (apart, unvisited) = (&mut parts[..], &mut self.scratch[..]);
        unvisited.fill(0);
        let mut next = members(set).next();
        while let Some(place) = next {
            self.budget.work(10 + 3 * set.len())?;
            remove(apart, place);
            remove(unvisited, place);
            let (below, above, mut left) = (self.beyond[0].row(place), self.beyond[1].row(place), 0);
            for index in 0..set.len() {
                let joined = apart[index] & (below[index] | above[index]);
                (apart[index], unvisited[index]) = (apart[index] ^ joined, unvisited[index] | joined);
                left |= apart[index];
            }
            if left == 0 {
                return Ok(false);
            }
            next = members(unvisited).next();
        }
        (0..set.len()).for_each(|index| parts.push(set[index] ^ parts[index]));
        Ok(true)
    }

    /// Lists the set without each of its maximal or minimal elements, and says whether those are at most `most`.
    fn take_ends(&mut self, set: &[u64], from_top: bool, most: usize, parts: &mut Vec<u64>) -> Result<bool, Stop> {
        parts.clear();
        let rest = &mut self.scratch[..];
        rest.copy_from_slice(set);
        for taken in 0.. {
            let end = match from_top {
                true => rest.iter().rposition(|word| *word != 0).map(|at| at * 64 + rest[at].ilog2() as usize),
                false => members(rest).next(),
            };
            let Some(end) = end else { break };
            if taken == most {
                return Ok(false);
            }
            self.budget.work(10 + 3 * set.len())?;
            remove(rest, end);
            let covered = self.beyond[usize::from(!from_top)].row(end);
            rest.iter_mut().zip(covered).for_each(|(word, covered)| *word &= !covered);
            parts.extend(set);
            remove(&mut parts[taken * set.len()..], end);
        }
        Ok(true)
    }
}
