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

/// Disjoint sets.
struct Sets(Vec<u32>);

impl Sets {
    fn new(count: usize) -> Self {
        Sets((0..count as u32).collect())
    }

    fn root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    /// Whether they were apart.
    fn join(&mut self, first: u32, second: u32) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        self.0[first.max(second) as usize] = first.min(second);
        first != second
    }

    fn groups(&mut self, items: impl Iterator<Item = u32>) -> Vec<Vec<u32>> {
        let mut groups = vec![Vec::new(); self.0.len()];
        items.for_each(|item| groups[self.root(item) as usize].push(item));
        groups.retain(|group| !group.is_empty());
        groups
    }
}
