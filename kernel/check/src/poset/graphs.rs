//! The graphs of an order: all its relations, its covers, and its incomparable pairs.

use jacobian_values::graph::{Graph, Label, Poset, Vertex};
use jacobian_values::{Budget, fields};

use super::{OnePoset, next, part_numbers, reached};
use crate::{Checked, Only, require};

fields! {
    pub struct Diagram {
        /// An edge leads from each element to each that covers it.
        value: Graph,
        minimal: Vec<Label>,
        maximal: Vec<Label>,
        /// The elements of each rank from 0 up, exactly if the poset is graded: all maximal chains are equally long.
        ranks: Option<Vec<Vec<Label>>>,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Pairs {
    Related,
    Covering,
    Incomparable,
}

/// Compares the edges that end at 64 elements at a time.
fn require_pairs(poset: &Poset, graph: &Graph, pairs: Pairs, budget: &Budget) -> Checked {
    require(graph.is_directed() == (pairs != Pairs::Incomparable), "the graph is of another kind")?;
    let are_alike = graph.labels_of(graph.vertices()) == poset.labels_of(poset.vertices());
    require(are_alike, "the vertices are not the elements")?;
    for targets in Vec::from_iter(poset.vertices()).chunks(64) {
        let mut joined = vec![0u64; poset.order()];
        for (bit, target) in targets.iter().enumerate() {
            budget.work(graph.in_neighbours(*target).len())?;
            graph.in_neighbours(*target).iter().for_each(|source| joined[*source as usize] |= 1 << bit);
        }
        let own = |element: Vertex| 1u64.checked_shl(element.wrapping_sub(targets[0])).unwrap_or(0);
        let above = reached(poset, targets, true, budget)?;
        let strictly_above = |element: Vertex| above[element as usize] & !own(element);
        let below = if pairs == Pairs::Incomparable { reached(poset, targets, false, budget)? } else { Vec::new() };
        for element in poset.vertices() {
            let wanted = match pairs {
                Pairs::Related => strictly_above(element),
                // If anything lies between it and a target, so does an element that is directly above it.
                Pairs::Covering => (poset.neighbours(element).iter())
                    .fold(strictly_above(element), |covers, between| covers & !strictly_above(*between)),
                Pairs::Incomparable => {
                    !(above[element as usize] | below[element as usize]) & u64::MAX >> (64 - targets.len())
                }
            };
            require(joined[element as usize] == wanted, "the graph has other edges")?;
        }
    }
    Ok(())
}

pub(super) fn closure(OnePoset { poset }: &OnePoset, answer: &Only<Graph>, (): &(), budget: &Budget) -> Checked {
    require_pairs(poset, &answer.value, Pairs::Related, budget)
}

pub(super) fn incomparability(input: &OnePoset, answer: &Only<Graph>, (): &(), budget: &Budget) -> Checked {
    require_pairs(&input.poset, &answer.value, Pairs::Incomparable, budget)
}

/// A maximal chain climbs by covers from a minimal element to a maximal one. All are equally long exactly if every
/// climb to an element takes the same number of steps, its rank, and the maximal elements share one rank.
pub(super) fn diagram(OnePoset { poset }: &OnePoset, answer: &Diagram, (): &(), budget: &Budget) -> Checked {
    let Diagram { value: covers, minimal, maximal, ranks } = answer;
    require_pairs(poset, covers, Pairs::Covering, budget)?;
    let ends = |is_up| poset.vertices().filter(move |element| next(poset, *element, is_up).is_empty());
    require(*minimal == poset.labels_of(ends(false)), "the minimal elements are others")?;
    require(*maximal == poset.labels_of(ends(true)), "the maximal elements are others")?;
    let (mut steps, mut levels) = (vec![0; poset.order()], 0);
    for &element in poset.rising() {
        steps[element as usize] = covers.in_neighbours(element).first().map_or(0, |lower| steps[*lower as usize] + 1);
        levels = levels.max(steps[element as usize] + 1);
    }
    let is_graded = covers.edges().iter().all(|&(lower, upper)| steps[lower as usize] + 1 == steps[upper as usize])
        && ends(true).all(|element| steps[element as usize] + 1 == levels);
    require(ranks.is_some() == is_graded, "ranks are given exactly if the poset is graded")?;
    let Some(ranks) = ranks else { return Ok(()) };
    require(ranks.len() == levels && part_numbers(poset, ranks)? == steps, "the ranks are wrong")
}
