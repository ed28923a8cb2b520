//! Reachability, and the reading of vertex lists.

use jacobian_values::graph::{Graph, Label, Vertex};
use jacobian_values::{Arrange, Budget, Integer, Stop};
use num_traits::ToPrimitive;

use super::{Ends, Packed};
use crate::{Checked, Refusal, require};

pub(super) fn wrong(why: &str) -> Box<Refusal> {
    Refusal::wrong(why)
}

pub(super) fn known(graph: &Graph, label: &Label) -> Checked<Vertex> {
    graph.vertex(label).ok_or_else(|| wrong("a listed vertex is not in the graph"))
}

pub(super) fn all_known(graph: &Graph, labels: &[Label]) -> Checked<Vec<Vertex>> {
    labels.iter().map(|label| known(graph, label)).collect()
}

/// For each vertex, whether it is listed. None may be listed twice.
pub(crate) fn membership(order: usize, listed: &[Vertex]) -> Checked<Vec<bool>> {
    let mut is_listed = vec![false; order];
    for vertex in listed {
        require((*vertex as usize) < order, "a listed vertex is not in the graph")?;
        require(!std::mem::replace(&mut is_listed[*vertex as usize], true), "a vertex is listed twice")?;
    }
    Ok(is_listed)
}

pub(super) fn members(graph: &Graph, vertices: &[Vertex]) -> Checked<Vec<bool>> {
    membership(graph.order(), vertices)
}

pub(super) fn labelled_members(graph: &Graph, labels: &[Label]) -> Checked<Vec<bool>> {
    members(graph, &all_known(graph, labels)?)
}

/// Each vertex's place in an ordering of all of them.
pub(super) fn places(graph: &Graph, Packed(ordering): &Packed) -> Checked<Vec<usize>> {
    members(graph, ordering)?;
    require(ordering.len() == graph.order(), "the ordering leaves a vertex out")?;
    let mut places = vec![0; graph.order()];
    ordering.iter().enumerate().for_each(|(place, vertex)| places[*vertex as usize] = place);
    Ok(places)
}

pub(super) fn small(number: &Integer) -> Checked<usize> {
    number.to_u32().map(|number| number as usize).ok_or_else(|| wrong("the answer is out of range"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Backward,
    Either,
}

impl Way {
    /// The ways in which a strongly connected graph can be crossed.
    pub fn each(graph: &Graph) -> &'static [Way] {
        if graph.is_directed() { &[Way::Forward, Way::Backward] } else { &[Way::Forward] }
    }

    /// The far ends of a vertex's edges, and the edges' places. For `Either`, only the forward ones.
    pub fn edges(self, graph: &Graph, vertex: Vertex) -> (&[Vertex], &[u32]) {
        match self {
            Way::Backward => (graph.in_neighbours(vertex), graph.in_incident(vertex)),
            _ => (graph.neighbours(vertex), graph.incident(vertex)),
        }
    }

    pub fn neighbours(self, graph: &Graph, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let more = if self == Way::Either && graph.is_directed() { graph.in_neighbours(vertex) } else { &[] };
        self.edges(graph, vertex).0.iter().chain(more).copied()
    }
}

/// Closes the vertices that `start` reaches through open ones, itself too, and counts them.
pub(super) fn flood(
    graph: &Graph,
    start: Vertex,
    way: Way,
    is_closed: &mut [bool],
    budget: &Budget,
) -> Result<usize, Stop> {
    if std::mem::replace(&mut is_closed[start as usize], true) {
        return Ok(0);
    }
    let (mut pending, mut count) = (vec![start], 0);
    while let Some(vertex) = pending.pop() {
        count += 1;
        for next in way.neighbours(graph, vertex) {
            budget.work(5)?;
            if !std::mem::replace(&mut is_closed[next as usize], true) {
                pending.push(next);
            }
        }
    }
    Ok(count)
}

pub(super) fn reaches_all(graph: &Graph, start: Vertex, way: Way, budget: &Budget) -> Result<bool, Stop> {
    Ok(flood(graph, start, way, &mut vec![false; graph.order()], budget)? == graph.order())
}

/// The edges that lead out of a set, each with its inner end first, and their places.
pub(super) fn leaving(graph: &Graph, is_inside: &[bool]) -> (Vec<Ends>, Vec<usize>) {
    let outward = |(place, &(u, v)): (usize, &(Vertex, Vertex))| match (is_inside[u as usize], is_inside[v as usize]) {
        (true, false) => Some((Ends(graph.label(u), graph.label(v)), place)),
        (false, true) if !graph.is_directed() => Some((Ends(graph.label(v), graph.label(u)), place)),
        _ => None,
    };
    graph.edges().iter().enumerate().filter_map(outward).unzip()
}

/// For each vertex, the ends of edges at it, whatever their direction. A loop has two.
pub(super) fn degrees(graph: &Graph) -> Vec<u32> {
    let mut degrees = vec![0; graph.order()];
    for &(u, v) in graph.edges() {
        degrees[u as usize] += 1;
        degrees[v as usize] += 1;
    }
    degrees
}

/// A search that deletes each vertex after visiting it does least work if it takes the hubs first.
pub(super) fn hubs_first(graph: &Graph) -> Vec<Vertex> {
    let mut ranked: Vec<(u32, Vertex)> = degrees(graph).into_iter().zip(0..).collect();
    ranked.arrange();
    ranked.into_iter().rev().map(|(_, vertex)| vertex).collect()
}

/// The graph without directions, loops or repeated edges.
pub(super) fn underlying(graph: &Graph, budget: &Budget) -> Checked<Graph> {
    let edges: Vec<_> = graph.edges().iter().copied().filter(|(u, v)| u != v).collect();
    Ok(Graph::new(graph.order(), edges, false, budget)?)
}
