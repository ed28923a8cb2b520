//! The edges of graphs made from graphs. An undirected edge may come twice.

use jacobian_values::graph::{Edge, Graph, Vertex, allocate};
use jacobian_values::{Budget, Stop};

pub fn complement(graph: &Graph, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let pairs = (graph.order() as u64).pow(2) / if graph.is_directed() { 1 } else { 2 };
    allocate(0, pairs.saturating_sub(graph.size() as u64), budget)?;
    let mut edges = Vec::new();
    for u in graph.vertices() {
        budget.work(5 * graph.order())?;
        let mut taken = graph.neighbours(u).iter().peekable();
        let missing = graph.vertices().filter(|v| taken.next_if_eq(&v).is_none() && *v != u);
        edges.extend(missing.filter(|v| graph.is_directed() || u < *v).map(|v| (u, v)));
    }
    Ok(edges)
}

/// Its vertices are the places of the graph's edges.
pub fn line_graph(graph: &Graph, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let meetings =
        graph.vertices().map(|vertex| graph.incident(vertex).len() as u64 * graph.in_incident(vertex).len() as u64);
    allocate(graph.size() as u64, meetings.sum::<u64>() / if graph.is_directed() { 1 } else { 2 }, budget)?;
    let mut edges = Vec::new();
    for vertex in graph.vertices() {
        for &first in graph.in_incident(vertex) {
            budget.work(5 * graph.incident(vertex).len())?;
            let seconds = graph.incident(vertex).iter().filter(|second| graph.is_directed() || first < **second);
            edges.extend(seconds.map(|second| (first, *second)));
        }
    }
    Ok(edges)
}

/// What one coordinate may do along an edge of a product.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Stay,
    Step,
    Jump,
}

impl Move {
    fn count(self, graph: &Graph) -> u64 {
        match self {
            Move::Stay => graph.order() as u64,
            Move::Step => graph.size() as u64 * if graph.is_directed() { 1 } else { 2 },
            Move::Jump => (graph.order() as u64).pow(2),
        }
    }

    fn each(self, graph: &Graph) -> impl Iterator<Item = Edge> {
        graph.vertices().flat_map(move |u| {
            let (range, listed) = match self {
                Move::Stay => (u..u + 1, &[][..]),
                Move::Step => (0..0, graph.neighbours(u)),
                Move::Jump => (graph.vertices(), &[][..]),
            };
            range.chain(listed.iter().copied()).map(move |v| (u, v))
        })
    }
}

/// The pair (a, b) is the vertex `a * right.order() + b`.
pub fn product(left: &Graph, right: &Graph, moves: &[[Move; 2]], budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let arcs = moves.iter().fold(0u64, |sum, [a, b]| sum.saturating_add(a.count(left).saturating_mul(b.count(right))));
    allocate(left.order() as u64 * right.order() as u64, arcs / if left.is_directed() { 1 } else { 2 }, budget)?;
    let (width, mut edges) = (right.order() as Vertex, Vec::new());
    for [on_left, on_right] in moves {
        for (a, c) in on_left.each(left) {
            budget.work(5 * (right.order() + on_right.count(right) as usize))?;
            let arcs = on_right.each(right).map(|(b, d)| (a * width + b, c * width + d));
            edges.extend(arcs.filter(|(u, v)| left.is_directed() || u < v));
        }
    }
    Ok(edges)
}

/// The right graph's vertices follow the left one's.
pub fn side_by_side(left: &Graph, right: &Graph, is_joined: bool, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let shift = left.order() as Vertex;
    let mut edges = left.edges().to_vec();
    edges.extend(right.edges().iter().map(|(u, v)| (u + shift, v + shift)));
    if is_joined {
        allocate(0, u64::from(shift) * right.order() as u64, budget)?;
        for (u, v) in left.vertices().flat_map(|u| right.vertices().map(move |v| (u, v + shift))) {
            budget.work(5)?;
            edges.extend([(u, v)].into_iter().chain(left.is_directed().then_some((v, u))));
        }
    }
    Ok(edges)
}
