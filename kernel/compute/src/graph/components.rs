//! Connected and strongly connected components.

use jacobian_values::graph::{Edge, Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop};

use super::NONE;
use super::search::{Direction, Forest};

pub struct Parts {
    /// Sorted, as is each.
    pub parts: Vec<Vec<Vertex>>,
    /// Each part's place in a topological order.
    pub ranks: Vec<u32>,
}

pub fn components(graph: &Graph, is_strong: bool, budget: &Budget) -> Result<Parts, Stop> {
    let ranks = component_ranks(graph, is_strong, budget)?;
    let (mut found, mut places) = (Parts { parts: Vec::new(), ranks: Vec::new() }, vec![NONE; graph.order()]);
    for (vertex, rank) in (0..).zip(ranks) {
        budget.work(20)?;
        let place = &mut places[rank as usize];
        if *place == NONE {
            *place = found.parts.len() as u32;
            found.parts.push(Vec::new());
            found.ranks.push(rank);
        }
        found.parts[*place as usize].push(vertex);
    }
    Ok(found)
}

/// Kosaraju's method: the vertex that a depth-first search leaves last is in a component that no arc enters.
pub(super) fn component_ranks(graph: &Graph, is_strong: bool, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (roots, direction) = match is_strong {
        true => (finishing_order(graph, budget)?, Direction::In),
        false => (graph.vertices().collect(), Direction::Any),
    };
    let (mut forest, mut ranks, mut rank) = (Forest::new(graph), vec![0; graph.order()], 0);
    for root in roots.into_iter().rev() {
        let before = forest.reached.len();
        if forest.grow(graph, root, direction, budget)? {
            forest.reached[before..].iter().for_each(|vertex| ranks[*vertex as usize] = rank);
            rank += 1;
        }
    }
    Ok(ranks)
}

pub(super) fn finishing_order(graph: &Graph, budget: &Budget) -> Result<Vec<Vertex>, Stop> {
    let (mut is_seen, mut finished, mut stack) = (vec![false; graph.order()], Vec::new(), Vec::new());
    for root in graph.vertices() {
        if !std::mem::replace(&mut is_seen[root as usize], true) {
            stack.push((root, graph.neighbours(root).iter()));
        }
        while let Some((vertex, rest)) = stack.last_mut() {
            budget.work(10)?;
            match rest.next() {
                Some(next) if std::mem::replace(&mut is_seen[*next as usize], true) => {}
                Some(next) => stack.push((*next, graph.neighbours(*next).iter())),
                None => {
                    finished.push(*vertex);
                    stack.pop();
                }
            }
        }
    }
    Ok(finished)
}

/// Edges that connect the graph, or else vertices that no edge leaves.
pub fn spanning_edges(graph: &Graph, is_strong: bool, budget: &Budget) -> Result<Result<Vec<Edge>, Vec<Vertex>>, Stop> {
    if graph.order() == 0 {
        return Ok(Err(Vec::new()));
    }
    let mut edges = Vec::new();
    for &direction in if is_strong { Direction::all(graph) } else { &[Direction::Any] } {
        let forest = Forest::from(graph, 0, direction, budget)?;
        if forest.reached.len() < graph.order() {
            return Ok(Err(graph
                .vertices()
                .filter(|vertex| forest.has(*vertex) != (direction == Direction::In))
                .collect()));
        }
        edges.extend((1..).zip(&forest.parents[1..]).map(|(vertex, &parent)| match direction {
            Direction::In => (vertex, parent),
            Direction::Any if graph.is_directed() && !graph.has_edge(parent, vertex) => (vertex, parent),
            _ => (parent, vertex),
        }));
    }
    edges.arrange();
    edges.dedup();
    Ok(Ok(edges))
}
