//! Canonical forms, automorphisms, and the generation of graphs up to isomorphism.

pub mod census;
mod guess;
mod orbits;
mod partition;
mod search;

use dashu_int::IBig;
use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Error, Integer, Stop};

use crate::integer::big;
pub use search::Branch;
use search::{Solved, solve};

/// The components of a graph, or of its complement if that is sparser, each with its greatest leaf.
pub struct Symmetry {
    /// By least vertex.
    components: Vec<Component>,
    /// Their indices in canonical order.
    ranking: Vec<usize>,
}

struct Component {
    vertices: Vec<Vertex>,
    solved: Solved,
}

impl Component {
    fn key(&self) -> (usize, &[u64]) {
        (self.vertices.len(), &self.solved.form)
    }
}

impl Symmetry {
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self, Error> {
        budget.allocate(graph.order() as u64, 16)?;
        let complement = is_dense(graph).then(|| complement(graph, budget)).transpose()?;
        let graph = complement.as_ref().unwrap_or(graph);
        let (mut components, mut places) = (Vec::new(), vec![Vertex::MAX; graph.order()]);
        for start in graph.vertices() {
            if places[start as usize] == Vertex::MAX {
                let vertices = component(graph, start, &mut places, budget)?;
                let solved = if vertices.len() == graph.order() {
                    solve(graph, budget)?
                } else {
                    let ends = |&from: &Vertex| graph.neighbours(from).iter().map(move |&to| (from, to));
                    let edges = vertices.iter().flat_map(ends).filter(|(from, to)| graph.is_directed() || from <= to);
                    let edges: Vec<_> = edges.map(|(from, to)| (places[from as usize], places[to as usize])).collect();
                    solve(&Graph::new(vertices.len(), edges, graph.is_directed(), budget)?, budget)?
                };
                components.push(Component { vertices, solved });
            }
        }
        let mut ranking: Vec<_> = (0..components.len()).collect();
        ranking.arrange_by_key(|&index| components[index].key());
        Ok(Symmetry { components, ranking })
    }

    fn ranked(&self) -> impl Iterator<Item = &Component> {
        self.ranking.iter().map(|&index| &self.components[index])
    }

    fn runs_of_equals(&self) -> impl Iterator<Item = &[usize]> {
        self.ranking.chunk_by(|&one, &other| self.components[one].key() == self.components[other].key())
    }

    fn canonical_order(&self) -> impl Iterator<Item = Vertex> {
        self.ranked().flat_map(|Component { vertices, solved }| solved.leaf.iter().map(|&at| vertices[at as usize]))
    }

    /// Where each vertex goes, when the vertices in canonical order go to `targets`.
    fn sent_to(&self, targets: impl Iterator<Item = Vertex>) -> Vec<Vertex> {
        let mut images = vec![0; self.components.iter().map(|component| component.vertices.len()).sum()];
        self.canonical_order().zip(targets).for_each(|(vertex, image)| images[vertex as usize] = image);
        images
    }

    /// Each vertex's number in the canonical form.
    pub fn numbering(&self) -> Vec<Vertex> {
        self.sent_to(0..)
    }

    /// The two graphs must have equally many edges.
    pub fn isomorphism_to(&self, other: &Symmetry) -> Option<Vec<Vertex>> {
        let is_isomorphic = self.ranked().map(Component::key).eq(other.ranked().map(Component::key));
        is_isomorphic.then(|| self.sent_to(other.canonical_order()))
    }

    pub fn automorphism_count(&self, budget: &Budget) -> Result<Integer, Stop> {
        let own = self.components.iter().flat_map(|component| &component.solved.orbit_sizes).copied();
        let swaps = self.runs_of_equals().flat_map(|run| 1..=run.len() as u32);
        let mut factors: Vec<_> = own.chain(swaps).map(IBig::from).collect();
        while factors.len() > 1 {
            let product = |pair: &[IBig]| big::product(&pair[0], pair.get(1).unwrap_or(&IBig::ONE), budget);
            factors = factors.chunks(2).map(product).collect::<Result<_, _>>()?;
        }
        Ok(big::from_big(factors.first().unwrap_or(&IBig::ONE)))
    }

    /// Each in increasing order, and all by their least vertices.
    pub fn orbits(&mut self) -> Vec<Vec<Vertex>> {
        let mut orbits = Vec::new();
        for run in self.runs_of_equals().map(<[usize]>::to_vec).collect::<Vec<_>>() {
            let Solved { leaf, orbits: own, .. } = &mut self.components[run[0]].solved;
            let roots: Vec<_> = leaf.iter().map(|&vertex| own.find(vertex)).collect();
            let mut by_root = vec![Vec::new(); roots.len()];
            for Component { vertices, solved } in run.iter().map(|&index| &self.components[index]) {
                roots.iter().zip(&solved.leaf).for_each(|(&root, &at)| by_root[root].push(vertices[at as usize]));
            }
            orbits.extend(by_root.into_iter().filter(|orbit| !orbit.is_empty()));
        }
        orbits.iter_mut().for_each(|orbit| orbit.sort_unstable());
        orbits.arrange_by_key(|orbit| orbit[0]);
        orbits
    }

    /// For each component, its trunk and its other branches.
    pub fn into_branches(self) -> impl Iterator<Item = Vec<Branch>> {
        self.components.into_iter().map(|component| component.solved.branches)
    }
}

fn is_dense(graph: &Graph) -> bool {
    let pairs = graph.order() as u64 * graph.order().saturating_sub(1) as u64 / if graph.is_directed() { 1 } else { 2 };
    let passes_half = |count: usize| count as u64 > pairs / 2;
    passes_half(graph.size()) && passes_half(graph.size() - graph.vertices().filter(|&v| graph.has_edge(v, v)).count())
}

/// With the same loops.
fn complement(graph: &Graph, budget: &Budget) -> Result<Graph, Error> {
    let mut edges = Vec::new();
    for from in graph.vertices() {
        budget.work(2 * graph.order())?;
        let mut neighbours = graph.neighbours(from).iter().peekable();
        let ends = graph.vertices().filter(|to| neighbours.next_if_eq(&to).is_none() != (*to == from));
        edges.extend(ends.filter(|&to| graph.is_directed() || from <= to).map(|to| (from, to)));
    }
    Graph::new(graph.order(), edges, graph.is_directed(), budget)
}

/// The sorted vertices that are linked to `start` either way. Each gets its place among them.
fn component(graph: &Graph, start: Vertex, places: &mut [Vertex], budget: &Budget) -> Result<Vec<Vertex>, Stop> {
    let (mut vertices, mut done) = (vec![start], 0);
    places[start as usize] = 0;
    while let Some(&vertex) = vertices.get(done) {
        let inward = if graph.is_directed() { graph.in_neighbours(vertex) } else { &[] };
        budget.work(100 + 2 * (graph.neighbours(vertex).len() + inward.len()))?;
        for &neighbour in graph.neighbours(vertex).iter().chain(inward) {
            if std::mem::replace(&mut places[neighbour as usize], 0) == Vertex::MAX {
                vertices.push(neighbour);
            }
        }
        done += 1;
    }
    vertices.sort_unstable();
    (0..).zip(&vertices).for_each(|(place, &vertex)| places[vertex as usize] = place);
    Ok(vertices)
}

/// Whether the graphs have equally many vertices of each degree in and out.
pub fn have_equal_degrees(left: &Graph, right: &Graph) -> bool {
    let degrees = |graph: &Graph| {
        let mut degrees: Vec<_> = graph
            .vertices()
            .map(|vertex| (graph.neighbours(vertex).len(), graph.in_neighbours(vertex).len()))
            .collect();
        degrees.sort_unstable();
        degrees
    };
    degrees(left) == degrees(right)
}
