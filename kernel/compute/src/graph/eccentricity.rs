//! Diameter and radius: first bounds from a few searches, as Takes and Kosters do, and then a search from each vertex
//! that the bounds leave open. Without weights, 512 of those run at once, each in one bit.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Rational, Stop};

use super::NONE;
use super::components::{finishing_order, spanning_edges};
use super::lengths::{Amount, Scaled, with_weights};
use super::search::{Direction, Forest};
use crate::modular::vector::loops;
use crate::parallel;

#[derive(Default)]
pub struct Extreme {
    /// Nothing stands for infinity.
    pub value: Option<Rational>,
    /// A vertex with that eccentricity, and one that far from it.
    pub ends: Option<(Vertex, Vertex)>,
    /// The sources of the searches that gave bounds.
    pub pivots: Vec<Vertex>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Greatest,
    Least,
}

/// A search from every vertex of a tiny connected graph, with each set of vertices in one word.
fn in_words(graph: &Graph, goal: Goal) -> Option<Extreme> {
    let (mut rows, order) = ([0u16; 16], graph.order());
    if order > rows.len() || graph.is_directed() || graph.weights().is_some() {
        return None;
    }
    for &(u, v) in graph.edges() {
        rows[u as usize] |= 1 << v;
        rows[v as usize] |= 1 << u;
    }
    let mut best: Option<(u32, (Vertex, Vertex))> = None;
    for source in graph.vertices() {
        let (mut seen, mut frontier, mut steps) = (1u16 << source, 1u16 << source, 0);
        while seen.count_ones() < order as u32 {
            let around = |all: u16, (vertex, row): (usize, &u16)| all | (row * (frontier >> vertex & 1));
            frontier = Some(rows.iter().enumerate().fold(0, around) & !seen).filter(|new| *new != 0)?;
            (seen, steps) = (seen | frontier, steps + 1);
        }
        if best.is_none_or(|(known, _)| if goal == Goal::Greatest { steps > known } else { steps < known }) {
            best = Some((steps, (source, frontier.trailing_zeros())));
        }
    }
    best.map(|(steps, ends)| Extreme {
        value: Some(steps.into()),
        ends: Some(ends),
        pivots: graph.vertices().collect(),
    })
}

pub fn diameter(graph: &Graph, budget: &Budget) -> Result<Extreme, Stop> {
    if let Some(found) = in_words(graph, Goal::Greatest) {
        return Ok(found);
    }
    if graph.order() == 0 {
        return Ok(Extreme { value: Some(0.into()), ..Extreme::default() });
    }
    if let Err(side) = spanning_edges(graph, graph.is_directed(), budget)? {
        let outside = graph.vertices().find(|vertex| side.binary_search(vertex).is_err());
        return Ok(Extreme { ends: side.first().copied().zip(outside), ..Extreme::default() });
    }
    with_weights!(graph, budget, |scaled| extreme(graph, &scaled, graph.vertices().collect(), Goal::Greatest, budget))
}

pub fn radius(graph: &Graph, budget: &Budget) -> Result<Extreme, Stop> {
    if let Some(found) = in_words(graph, Goal::Least) {
        return Ok(found);
    }
    let root = if graph.is_directed() { finishing_order(graph, budget)?.pop() } else { graph.vertices().next() };
    let Some(root) = root else { return diameter(graph, budget) };
    if Forest::from(graph, root, Direction::Out, budget)?.reached.len() < graph.order() {
        return Ok(Extreme::default());
    }
    let ancestors = Forest::from(graph, root, Direction::In, budget)?;
    let reaching_all: Vec<_> = graph.vertices().filter(|vertex| ancestors.has(*vertex)).collect();
    let is_partial = reaching_all.len() < graph.order();
    let mut found = with_weights!(graph, budget, |scaled| extreme(graph, &scaled, reaching_all, Goal::Least, budget))?;
    // No other vertex can reach this one, which settles them all.
    found.pivots.extend((is_partial && !found.pivots.contains(&root)).then_some(root));
    Ok(found)
}

fn farthest<T: Amount>(distances: &[T]) -> (T, Vertex) {
    let (vertex, distance) =
        distances.iter().enumerate().rev().max_by_key(|(_, distance)| *distance).expect("there is a vertex");
    (distance.clone(), vertex as Vertex)
}

/// Among the `open` vertices, each of which reaches all.
fn extreme<T: Amount>(
    graph: &Graph,
    scaled: &Scaled<T>,
    mut open: Vec<Vertex>,
    goal: Goal,
    budget: &Budget,
) -> Result<Extreme, Stop> {
    let improves = |new: &T, old: &T| if goal == Goal::Greatest { new > old } else { new < old };
    let (mut lower, mut upper) = (vec![T::zero(); graph.order()], vec![scaled.infinity.clone(); graph.order()]);
    let mut pivot = open.iter().rev().copied().max_by_key(|vertex| graph.neighbours(*vertex).len()).unwrap_or(0);
    let (mut best, mut pivots, mut is_pivot) = (None::<(T, Vertex)>, Vec::new(), vec![false; graph.order()]);
    let (mut left_before, mut by_bits) = ([open.len(); 2], false);
    while !open.is_empty() {
        pivots.push(pivot);
        is_pivot[pivot as usize] = true;
        let (from, _) = scaled.search(graph, pivot, Direction::Out, budget)?;
        let to = graph.is_directed().then(|| scaled.search(graph, pivot, Direction::In, budget)).transpose()?;
        let (to, (eccentricity, opposite)) = (to.as_ref().map_or(&from, |to| &to.0), farthest(&from));
        budget.work(scaled.cost.saturating_mul(2 * graph.order()))?;
        for (vertex, (from, to)) in from.iter().zip(to).enumerate() {
            lower[vertex] = lower[vertex].clone().max(to.clone()).max(eccentricity.clone() - from.clone());
            upper[vertex] = upper[vertex].clone().min(to.clone() + eccentricity.clone());
        }
        // How many searches in bits cost as much as one alone.
        let speed_up = match eccentricity.clone().into().try_into() {
            Ok(steps @ 0..BATCH) if graph.weights().is_none() => BATCH / (steps + 1),
            _ => 1,
        };
        by_bits = speed_up > 1;
        best.take_if(|(old, _)| improves(&eccentricity, old));
        let (record, _) = best.get_or_insert((eccentricity, pivot));
        let hopes = if goal == Goal::Greatest { &upper } else { &lower };
        open.retain(|vertex| improves(&hopes[*vertex as usize], record));
        // Bounds often take hold late, so they get a sixteenth of the time that is left even while they do not.
        let is_paying = left_before[0] - open.len() > 4 * speed_up;
        if !is_paying && pivots.len() > 3 + open.len() / (16 * speed_up) {
            break;
        }
        left_before = [left_before[1], open.len()];
        // Central and outlying vertices take turns: each kind gives the bounds that settle the other.
        let fresh = |vertex: &Vertex| !is_pivot[*vertex as usize];
        let central = |among: &mut dyn Iterator<Item = Vertex>| {
            among.filter(fresh).min_by_key(|vertex| (&lower[*vertex as usize], &upper[*vertex as usize]))
        };
        let next = match (goal, pivots.len() % 2 == 1) {
            (Goal::Greatest, true) => open.iter().copied().max_by_key(|vertex| &upper[*vertex as usize]),
            (Goal::Greatest, false) if pivots.len() % 4 == 2 => central(&mut graph.vertices()),
            (Goal::Least, true) if fresh(&opposite) => Some(opposite),
            _ => central(&mut open.iter().copied()),
        };
        pivot = next.unwrap_or(pivot);
    }
    let batch = |sources: &[Vertex]| -> Result<Vec<T>, Stop> {
        if by_bits && sources.len() > 8 {
            return Ok(eccentricities(graph, sources, budget)?.into_iter().map(T::from).collect());
        }
        sources.iter().map(|source| Ok(farthest(&scaled.search(graph, *source, Direction::Out, budget)?.0).0)).collect()
    };
    budget.allocate(graph.order() as u64, (BATCH / 4 * parallel::width()) as u64)?;
    let found = parallel::map(open.chunks(if by_bits { BATCH } else { 64 }).collect(), batch)?;
    let (mut value, mut vertex) = best.expect("there was a pivot");
    for (eccentricity, source) in found.into_iter().flatten().zip(open) {
        if improves(&eccentricity, &value) {
            (value, vertex) = (eccentricity, source);
        }
    }
    let (_, opposite) = farthest(&scaled.search(graph, vertex, Direction::Out, budget)?.0);
    Ok(Extreme { value: scaled.length(value, budget)?, ends: Some((vertex, opposite)), pivots })
}

const WORDS: usize = 8;
const BATCH: usize = 64 * WORDS;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sources([u64; WORDS]);

/// Of sources that each reach all.
fn eccentricities(graph: &Graph, sources: &[Vertex], budget: &Budget) -> Result<Vec<u32>, Stop> {
    let mut reached = vec![Sources([0; WORDS]); graph.order()];
    for (index, source) in sources.iter().enumerate() {
        reached[*source as usize].0[index / 64] |= 1 << (index % 64);
    }
    let (mut next, mut found, mut steps) = (reached.clone(), vec![NONE; sources.len()], 0);
    while found.contains(&NONE) {
        steps += 1;
        let everywhere = loops(
            #[inline(always)]
            || {
                let mut everywhere = [u64::MAX; WORDS];
                for (vertex, next) in (0..).zip(&mut next) {
                    let (mut bits, row) = (reached[vertex as usize].0, graph.in_neighbours(vertex));
                    budget.work(3 + 2 * row.len())?;
                    for previous in row {
                        let more = &reached[*previous as usize].0;
                        bits = std::array::from_fn(|word| bits[word] | more[word]);
                    }
                    everywhere = std::array::from_fn(|word| everywhere[word] & bits[word]);
                    next.0 = bits;
                }
                Ok::<_, Stop>(everywhere)
            },
        )?;
        for (index, found) in found.iter_mut().enumerate() {
            if everywhere[index / 64] >> (index % 64) & 1 == 1 {
                *found = steps.min(*found);
            }
        }
        std::mem::swap(&mut reached, &mut next);
    }
    Ok(found)
}
