//! Finite graphs, directed or not, under the user's own labels.

mod dimacs;
mod dot;
mod draft;
mod families;
mod label;
mod maker;
mod poset;
mod read;
mod six;
mod stray;
mod table;
mod text;

use std::ops::{Deref, Range};

use serde_json::json;

use crate::{Arrange, Budget, Error, Json, Kind, Object, Rational, Reader, Stop, Value};
pub use families::is_named;
pub use label::Label;
use label::Labels;
pub(crate) use label::Listed;
pub use poset::Poset;

/// A vertex's place in its graph, from 0.
pub type Vertex = u32;

pub type Edge = (Vertex, Vertex);

/// A graph that may have loops.
///
/// One that was read as a `Graph`, or made by [`Graph::new`] or [`Graph::labelled`], has no parallel edges and no
/// weights. Only code that asks for a [`Network`] meets those.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    labels: Labels,
    is_directed: bool,
    edges: Vec<Edge>,
    /// One for each edge, or none.
    weights: Vec<Rational>,
    outward: Adjacency,
    /// Empty when undirected.
    inward: Adjacency,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Adjacency {
    starts: Vec<u32>,
    ends: Vec<Vertex>,
    edges: Vec<u32>,
}

impl Adjacency {
    /// Sorted edges give sorted rows, since a row is filled first from smaller vertices and then from its own edges.
    fn new(order: usize, edges: &[Edge], forward: bool, backward: bool, budget: &Budget) -> Result<Self, Stop> {
        let each_arc = |visit: &mut dyn FnMut(Vertex, Vertex, u32)| {
            for (index, &(u, v)) in (0..).zip(edges) {
                budget.work(10)?;
                if forward {
                    visit(u, v, index);
                }
                if backward && !(forward && u == v) {
                    visit(v, u, index);
                }
            }
            Ok::<_, Stop>(())
        };
        let mut starts = vec![0u32; order + 2];
        each_arc(&mut |from, _, _| starts[from as usize + 2] += 1)?;
        for vertex in 2..order + 2 {
            starts[vertex] += starts[vertex - 1];
        }
        let count = starts[order + 1] as usize;
        let (mut ends, mut indices) = (vec![0; count], vec![0; count]);
        each_arc(&mut |from, to, index| {
            let next = &mut starts[from as usize + 1];
            (ends[*next as usize], indices[*next as usize]) = (to, index);
            *next += 1;
        })?;
        Ok(Adjacency { starts, ends, edges: indices })
    }

    #[inline]
    fn row(&self, vertex: Vertex) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }
}

/// Asks for a graph of this size, with room for what any algorithm keeps for each vertex, and for its JSON.
pub fn allocate(order: u64, size: u64, budget: &Budget) -> Result<(), Stop> {
    budget.allocate(order.saturating_add(size.saturating_mul(2)), 128)
}

fn collected(edges: &mut dyn Iterator<Item = Edge>, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let mut list = Vec::new();
    for edge in edges {
        budget.work(10)?;
        if list.len().is_power_of_two() {
            allocate(0, list.len() as u64, budget)?;
        }
        list.push(edge);
    }
    Ok(list)
}

impl Graph {
    /// The vertices are labelled from 0. An edge that is given twice counts once.
    pub fn new(
        order: usize,
        edges: impl IntoIterator<Item = Edge>,
        is_directed: bool,
        budget: &Budget,
    ) -> Result<Graph, Error> {
        let edges = collected(&mut edges.into_iter(), budget)?;
        Graph::assemble(Labels::from_zero(order), edges, Vec::new(), is_directed, true, budget)
    }

    /// As [`Graph::new`], where vertex `v` has the label `labels[v]`.
    pub fn labelled(
        labels: Vec<Label>,
        edges: impl IntoIterator<Item = Edge>,
        is_directed: bool,
        budget: &Budget,
    ) -> Result<Graph, Error> {
        let edges = collected(&mut edges.into_iter(), budget)?;
        Graph::assemble(Labels::new(labels, budget)?, edges, Vec::new(), is_directed, true, budget)
    }

    /// `merges` drops each edge that equals another in its ends and its weight.
    fn assemble(
        labels: Labels,
        mut edges: Vec<Edge>,
        mut weights: Vec<Rational>,
        is_directed: bool,
        merges: bool,
        budget: &Budget,
    ) -> Result<Graph, Error> {
        let order = labels.len();
        allocate(order as u64, edges.len() as u64, budget)?;
        for (u, v) in &mut edges {
            if (*u).max(*v) as usize >= order {
                return Err(Error::invalid("an edge ends outside the graph", ""));
            }
            if !is_directed && u > v {
                std::mem::swap(u, v);
            }
        }
        budget.work(order + edges.len() * 30)?;
        if weights.is_empty() {
            edges.arrange();
            if merges {
                edges.dedup();
            }
        } else {
            let mut both: Vec<_> = edges.into_iter().zip(weights).collect();
            both.arrange();
            if merges {
                both.dedup();
            }
            (edges, weights) = both.into_iter().unzip();
        }
        let outward = Adjacency::new(order, &edges, true, !is_directed, budget)?;
        let inward = is_directed.then(|| Adjacency::new(order, &edges, false, true, budget)).transpose()?;
        Ok(Graph { labels, is_directed, edges, weights, outward, inward: inward.unwrap_or_default() })
    }

    pub fn order(&self) -> usize {
        self.labels.len()
    }

    pub fn size(&self) -> usize {
        self.edges.len()
    }

    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    pub fn vertices(&self) -> Range<Vertex> {
        0..self.order() as Vertex
    }

    /// Sorted, with `u <= v` when undirected.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Where the vertex's edges lead, sorted. A loop shows once.
    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.outward.ends[self.outward.row(vertex)]
    }

    /// The places in [`Graph::edges`] of the edges that lead to [`Graph::neighbours`].
    #[inline]
    pub fn incident(&self, vertex: Vertex) -> &[u32] {
        &self.outward.edges[self.outward.row(vertex)]
    }

    /// Sorted. The same as [`Graph::neighbours`] when undirected.
    #[inline]
    pub fn in_neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.backward().ends[self.backward().row(vertex)]
    }

    /// The places in [`Graph::edges`] of the edges that come from [`Graph::in_neighbours`].
    #[inline]
    pub fn in_incident(&self, vertex: Vertex) -> &[u32] {
        &self.backward().edges[self.backward().row(vertex)]
    }

    #[inline]
    fn backward(&self) -> &Adjacency {
        if self.is_directed { &self.inward } else { &self.outward }
    }

    #[inline]
    pub fn has_edge(&self, from: Vertex, to: Vertex) -> bool {
        self.neighbours(from).binary_search(&to).is_ok()
    }

    /// The places in [`Graph::edges`] of all edges from `from` to `to`.
    pub fn edges_between(&self, from: Vertex, to: Vertex) -> &[u32] {
        let row = self.neighbours(from);
        &self.incident(from)[row.partition_point(|end| *end < to)..row.partition_point(|end| *end <= to)]
    }

    /// In the order of [`Graph::edges`].
    pub fn weights(&self) -> Option<&[Rational]> {
        (!self.weights.is_empty()).then_some(&self.weights)
    }

    pub fn label(&self, vertex: Vertex) -> Label {
        self.labels.label(vertex)
    }

    pub fn labels_of(&self, vertices: impl IntoIterator<Item = Vertex>) -> Vec<Label> {
        vertices.into_iter().map(|vertex| self.label(vertex)).collect()
    }

    pub fn vertex(&self, label: &Label) -> Option<Vertex> {
        self.labels.vertex(label)
    }

    pub fn vertices_of(&self, labels: &[Label]) -> Option<Vec<Vertex>> {
        labels.iter().map(|label| self.vertex(label)).collect()
    }

    /// As [`Graph::vertex`], for a label that the user typed.
    pub fn require_vertex(&self, label: &Label) -> Result<Vertex, Error> {
        self.vertex(label).ok_or_else(|| {
            let shown: Vec<_> = self.vertices().take(4).map(|vertex| self.label(vertex).quoted()).collect();
            let fix = format!("Its vertices are [{}{}].", shown.join(", "), if self.order() > 4 { ", …" } else { "" });
            Error::invalid(format!("the graph has no vertex {}", label.quoted()), fix)
        })
    }

    pub fn require_undirected(&self) -> Result<(), Error> {
        if !self.is_directed {
            return Ok(());
        }
        let fix = "To ignore the directions, give the graph with \"directed\": false and \"multigraph\": false.";
        Err(Error::invalid("this takes an undirected graph", fix))
    }

    /// No loop, and no parallel edges.
    pub fn require_simple(&self) -> Result<(), Error> {
        if let Some(vertex) = self.first_loop() {
            let message = format!("this takes a graph without loops, but {} has one", self.label(vertex).quoted());
            return Err(Error::invalid(message, "Remove the loop."));
        }
        self.require_single_edges()
    }

    pub fn require_single_edges(&self) -> Result<(), Error> {
        let Some(edge) = self.first_parallel() else { return Ok(()) };
        let message = format!("this takes no parallel edges, but {} is repeated", self.edge_in_words(edge));
        Err(Error::invalid(message, "To merge them, give the graph with \"multigraph\": false."))
    }

    pub fn require_unweighted(&self) -> Result<(), Error> {
        if self.weights.is_empty() {
            return Ok(());
        }
        Err(Error::invalid("this takes no edge weights", "To ignore them, give the graph with \"weighted\": false."))
    }

    pub fn first_loop(&self) -> Option<Vertex> {
        self.edges.iter().find(|(u, v)| u == v).map(|edge| edge.0)
    }

    pub fn first_parallel(&self) -> Option<Edge> {
        self.edges.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
    }

    fn edge_in_words(&self, (u, v): Edge) -> String {
        format!("the edge from {} to {}", self.label(u).quoted(), self.label(v).quoted())
    }
}

impl Value for Graph {
    const KIND: Kind = Kind::Graph;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let Network { graph, .. } = Network::read(json, reader)?;
        graph.require_single_edges()?;
        graph.require_unweighted()?;
        Ok(graph)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let cells = 3 * self.size() + self.weights.len();
        budget.allocate(cells as u64, size_of::<Json>() as u64)?;
        let vertices = match self.labels {
            Labels::Consecutive { first: 0, count } => count.into(),
            _ => self.labels_of(self.vertices()).write(budget)?,
        };
        let mut edges = Vec::with_capacity(self.size());
        for (index, &(u, v)) in self.edges.iter().enumerate() {
            budget.work(60)?;
            let (u, v) = (self.label(u).write(budget)?, self.label(v).write(budget)?);
            edges.push(Json::Array(match self.weights.get(index) {
                Some(weight) => vec![u, v, weight.write(budget)?],
                None => vec![u, v],
            }));
        }
        let mut object = Object::new();
        object.insert("vertices".to_owned(), vertices);
        object.insert("edges".to_owned(), Json::Array(edges));
        for (name, holds) in [("directed", self.is_directed), ("multigraph", self.first_parallel().is_some())] {
            if holds {
                object.insert(name.to_owned(), true.into());
            }
        }
        Ok(Json::Object(object))
    }

    fn schema() -> Json {
        json!({"type": ["object", "array", "string"], "items": {"type": "array", "items": {}}, "x-kind": "graph"})
    }
}

/// A graph that may also have parallel edges and weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub graph: Graph,
    /// The source and the sink that a DIMACS file named. They are defaults for a payload, and are not written.
    pub terminals: [Option<Label>; 2],
}

impl Network {
    /// Keeps every edge. `weights` has one item for each edge, or none.
    pub fn new(
        labels: Vec<Label>,
        edges: Vec<Edge>,
        weights: Vec<Rational>,
        is_directed: bool,
        budget: &Budget,
    ) -> Result<Network, Error> {
        assert!(weights.is_empty() || weights.len() == edges.len());
        Graph::assemble(Labels::new(labels, budget)?, edges, weights, is_directed, false, budget).map(Network::from)
    }

    pub fn drop_weights(&mut self) {
        self.graph.weights = Vec::new();
    }
}

impl From<Graph> for Network {
    fn from(graph: Graph) -> Self {
        Network { graph, terminals: [None, None] }
    }
}

impl Deref for Network {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl Value for Network {
    const KIND: Kind = Kind::Graph;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        read::network(json, reader)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.graph.write(budget)
    }

    fn schema() -> Json {
        Graph::schema()
    }
}
