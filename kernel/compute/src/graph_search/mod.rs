//! Searches for graph invariants that are NP-hard.

pub mod clique;
pub mod coloring;
mod cores;
pub mod edge_coloring;
mod greedy;
mod lazy;
pub mod subsets;
mod tabu;
pub mod tour;
mod tour_building;

use jacobian_values::graph::{Graph, Vertex};

/// What a search has so far. It is kept up to date, so that an interrupted search still has it.
#[derive(Default)]
pub struct Progress<W> {
    pub best: Option<W>,
    /// Nothing is better than this.
    pub bound: usize,
}

/// Each vertex's neighbours, sorted.
type Adjacency = Vec<Vec<Vertex>>;

const NONE: u32 = u32::MAX;

fn largest_degree(graph: &Graph) -> usize {
    graph.vertices().map(|vertex| graph.neighbours(vertex).len()).max().unwrap_or(0)
}

/// The order in which vertices of least degree are taken away, and the degree of each when it goes, never falling.
fn peel(graph: &Graph) -> (Vec<Vertex>, Vec<u32>) {
    let mut degrees: Vec<_> = graph.vertices().map(|vertex| graph.neighbours(vertex).len() as u32).collect();
    let mut buckets = vec![Vec::new(); largest_degree(graph) + 1];
    graph.vertices().for_each(|vertex| buckets[degrees[vertex as usize] as usize].push(vertex));
    let (mut order, mut cores, mut least, mut core) = (Vec::new(), vec![NONE; graph.order()], 0, 0);
    while order.len() < graph.order() {
        let Some(vertex) = buckets[least].pop() else {
            least += 1;
            continue;
        };
        if cores[vertex as usize] == NONE {
            core = core.max(least as u32);
            cores[vertex as usize] = core;
            order.push(vertex);
            for other in graph.neighbours(vertex).iter().filter(|other| cores[**other as usize] == NONE) {
                degrees[*other as usize] -= 1;
                buckets[degrees[*other as usize] as usize].push(*other);
            }
            least = least.saturating_sub(1);
        }
    }
    (order, cores)
}
