//! The number of linear extensions, by a recurrence over subsets.

use jacobian_values::graph::{Poset, Vertex};
use jacobian_values::integer::product;
use jacobian_values::{Budget, Integer, Stop, fields};
use rustc_hash::FxHashMap;

use super::{OnePoset, next};
use crate::{Checked, Only, require};

fields! {
    /// The end from which to take the poset apart. Either gives the same count, but one may be far quicker.
    pub struct Side { from_top: bool }
}

/// A bit for each element. It holds all that lies between two members, so the given relations generate its order.
type Set = Vec<u32>;

fn holds(set: &[u32], element: Vertex) -> bool {
    set[element as usize / 32] >> (element % 32) & 1 == 1
}

fn flip(set: &mut [u32], element: Vertex) {
    set[element as usize / 32] ^= 1 << (element % 32);
}

/// Smaller sets whose counts give a set's count: as their sum, or with `shuffles` as that times their product.
struct Recurrence {
    parts: Vec<Set>,
    shuffles: Option<Integer>,
}

pub(super) fn count(OnePoset { poset }: &OnePoset, answer: &Only<Integer>, side: &Side, budget: &Budget) -> Checked {
    let mut whole = vec![0; poset.order().div_ceil(32)];
    poset.vertices().for_each(|element| flip(&mut whole, element));
    let mut counts = FxHashMap::<Set, Integer>::default();
    let mut pending = vec![(whole.clone(), None)];
    while let Some((set, planned)) = pending.pop() {
        if let Some(Recurrence { parts, shuffles }) = planned {
            let is_product = shuffles.is_some();
            let mut count = shuffles.unwrap_or_default();
            for part in &parts {
                count = if is_product { product(&count, &counts[part], budget)? } else { count + &counts[part] };
            }
            if counts.len() == counts.capacity() {
                budget.allocate(counts.len() as u64, 160)?;
            }
            counts.insert(set, count);
        } else if !counts.contains_key(&set) {
            let planned = recurrence(poset, &set, side.from_top, budget)?;
            let unknown: Vec<_> = planned.parts.iter().filter(|part| !counts.contains_key(*part)).cloned().collect();
            pending.push((set, Some(planned)));
            pending.extend(unknown.into_iter().map(|part| (part, None)));
        }
    }
    require(counts[&whole] == answer.value, "the count is another")
}

/// Extensions of two unrelated parts are shuffled freely. Otherwise each starts with a minimal element, and ends
/// with a maximal one, and the rest is any extension of the rest.
fn recurrence(poset: &Poset, set: &Set, from_top: bool, budget: &Budget) -> Result<Recurrence, Stop> {
    budget.work(300 + 5 * (poset.order() + poset.size()))?;
    let Some(first) = poset.vertices().find(|element| holds(set, *element)) else {
        return Ok(Recurrence { parts: Vec::new(), shuffles: Some(1.into()) });
    };
    let (mut apart, mut joined, mut ends) = (set.clone(), vec![first], [Vec::new(), Vec::new()]);
    flip(&mut apart, first);
    let mut size = 0;
    while let Some(element) = joined.pop() {
        size += 1;
        for is_up in [false, true] {
            let mut is_end = true;
            for &other in next(poset, element, is_up) {
                is_end &= !holds(set, other);
                if holds(&apart, other) {
                    flip(&mut apart, other);
                    joined.push(other);
                }
            }
            ends[usize::from(is_up)].extend(is_end.then_some(element));
        }
    }
    let others: u32 = apart.iter().map(|word| word.count_ones()).sum();
    if others > 0 {
        let mut shuffles = Integer::from(1);
        for taken in 1..=others.min(size) {
            shuffles = product(&shuffles, &(others.max(size) + taken).into(), budget)? / taken;
        }
        let part = set.iter().zip(&apart).map(|(word, apart)| word ^ apart).collect();
        return Ok(Recurrence { parts: vec![part, apart], shuffles: Some(shuffles) });
    }
    let ends = &ends[usize::from(from_top != (ends[usize::from(!from_top)].len() == 1))];
    budget.allocate(ends.len() as u64, 8 * set.len() as u64)?;
    let without = |end: &Vertex| {
        let mut rest = set.clone();
        flip(&mut rest, *end);
        rest
    };
    Ok(Recurrence { parts: ends.iter().map(without).collect(), shuffles: None })
}
