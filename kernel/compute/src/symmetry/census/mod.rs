//! One graph of each isomorphism class in a family.

mod augment;
mod family;
mod labelling;
mod small;

use std::cmp::Reverse;
use std::ops::Range;

use jacobian_values::{Budget, Stop};

use crate::modular::vector;
use crate::parallel;
use augment::Augmenter;
pub use family::Family;
use family::Plan;
use labelling::{Labeller, Neighbours};
pub use small::{Generated, MAX_ORDER, Set};
use small::{below, members, twins};

/// Threads share out the graphs with this many vertices fewer than the family's.
const SHARED_STEPS: usize = 3;

/// Up to this many vertices, threads cost more than they save.
const MAX_ORDER_ALONE: usize = 8;

impl Family {
    /// Visits each class once, in no stated order. The family must have from 1 to 32 vertices.
    pub fn for_each(&self, budget: &Budget, mut visit: impl FnMut(Generated) -> Result<(), Stop>) -> Result<(), Stop> {
        Plan::new(*self).map_or(Ok(()), |plan| extend(&plan, &[], 0, self.order, budget, &mut visit))
    }

    /// How many classes have each number of edges, up to the most that one has.
    pub fn counts(&self, budget: &Budget) -> Result<Vec<u64>, Stop> {
        if self.order == 0 {
            return Ok(Vec::from_iter((!self.connected && self.min_edges == 0).then_some(1)));
        }
        let Some(plan) = Plan::new(*self) else { return Ok(Vec::new()) };
        let mut seeds = vec![(Vec::new(), 0)];
        if self.order > MAX_ORDER_ALONE && parallel::width() > 1 {
            for order in 1..=self.order - SHARED_STEPS {
                if seeds.len() >= 64 * parallel::width() {
                    break;
                }
                for (rows, edges) in std::mem::take(&mut seeds) {
                    extend(&plan, &rows, edges, order, budget, &mut |graph| {
                        seeds.push((graph.rows()[..order].to_vec(), graph.edges));
                        Ok(())
                    })?;
                }
            }
        }
        let mut counts = vec![0; plan.family.max_edges + 1];
        let shares = parallel::map(seeds, |(rows, edges)| {
            let mut share = counts.clone();
            extend(&plan, &rows, edges, self.order, budget, &mut |graph| {
                share[graph.edges] += 1;
                Ok(())
            })?;
            Ok(share)
        })?;
        for share in shares {
            counts.iter_mut().zip(share).for_each(|(count, more)| *count += more);
        }
        while counts.pop_if(|count| *count == 0).is_some() {}
        Ok(counts)
    }

    /// The classes at these `places` when they are sorted by edges and then by decreasing greatest matrix, of the
    /// complement if the lower bounds make the family dense. Each is numbered as in that matrix, and given as the
    /// neighbours of each vertex. Only graphs with as many edges as these are generated again.
    pub fn page(&self, counts: &[u64], places: Range<u64>, budget: &Budget) -> Result<Vec<Vec<Set>>, Stop> {
        let (mut page, mut start, order) = (Vec::new(), 0, self.order);
        let mut labeller = Labeller::<MAX_ORDER>::new(Neighbours::FirstInEachCell);
        let is_dense = self.min_degree > order / 2 || self.min_edges > order * order / 4;
        let flip = if is_dense { below(order) } else { 0 };
        let flipped = |rows: [Set; MAX_ORDER]| std::array::from_fn(|vertex| rows[vertex] ^ flip & !(1 << vertex));
        for (edges, &count) in counts.iter().enumerate() {
            let wanted = places.start.saturating_sub(start)..places.end.saturating_sub(start).min(count);
            start += count;
            if wanted.is_empty() {
                continue;
            }
            if order == 0 {
                return Ok(vec![Vec::new()]);
            }
            // Twice the room that is needed lets the surplus be dropped in linear time.
            let room = count.min(2 * wanted.end);
            budget.allocate(room, size_of::<Code>() as u64)?;
            let (mut codes, end) = (Vec::with_capacity(room as usize), wanted.end as usize);
            Family { min_edges: edges, max_edges: edges, ..*self }.for_each(budget, |graph| {
                let rows: [Set; MAX_ORDER] = flipped(graph.rows());
                vector::loops(
                    #[inline(always)]
                    || labeller.search(&rows[..order], &twins(&rows, order), &[below(order)], budget),
                )?;
                if codes.len() == room as usize {
                    keep_greatest(&mut codes, end);
                }
                codes.push(Reverse(labeller.code));
                Ok(())
            })?;
            keep_greatest(&mut codes, end);
            let skipped = wanted.start as usize;
            codes.select_nth_unstable(skipped);
            codes[skipped..].sort_unstable();
            page.extend(codes[skipped..].iter().map(|code| flipped(decoded(&code.0[..order]))[..order].to_vec()));
        }
        Ok(page)
    }
}

fn extend(
    plan: &Plan,
    rows: &[Set],
    edges: usize,
    order: usize,
    budget: &Budget,
    visit: &mut impl FnMut(Generated) -> Result<(), Stop>,
) -> Result<(), Stop> {
    if order <= 16 {
        Augmenter::<16>::new(plan, budget).extend(rows, edges, order, visit)
    } else {
        Augmenter::<MAX_ORDER>::new(plan, budget).extend(rows, edges, order, visit)
    }
}

type Code = Reverse<[Set; MAX_ORDER]>;

fn keep_greatest(codes: &mut Vec<Code>, count: usize) {
    codes.select_nth_unstable(count - 1);
    codes.truncate(count);
}

fn decoded(code: &[Set]) -> [Set; MAX_ORDER] {
    let mut rows = [0; MAX_ORDER];
    for (from, &row) in code.iter().enumerate() {
        for to in members(row).map(|bit| code.len() - 1 - bit) {
            rows[from] |= 1 << to;
            rows[to] |= 1 << from;
        }
    }
    rows
}
