//! Graphs made from graphs. An answer is right if it has the right vertices, only edges that the definition allows, and
//! as many as it allows.

use jacobian_values::graph::{Graph, Label, Network, Vertex};
use jacobian_values::{Budget, Error, Rational, Stop, fields};

use super::OneGraph;
use super::inputs::{choice, named};
use super::lemmas::{all_known, degrees};
use crate::{Checked, Only, require};

fields! {
    pub struct Spelling {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
        /// "graph6", "sparse6" or "dot". By default graph6, up to 1,000 vertices.
        format: Option<String>,
    } => Spelling::settle;

    pub struct Spelt {
        value: Network,
        /// digraph6 if directed, and sparse6 where graph6 cannot hold the graph. Labels and weights are left out.
        graph6: Option<String>,
        sparse6: Option<String>,
        /// For Graphviz.
        dot: Option<String>,
    }

    pub struct Loopless {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Graph,
    } => Loopless::settle;

    pub struct Factors {
        left: Graph,
        right: Graph,
        /// "cartesian", the default, "tensor", "strong" or "lexicographic".
        kind: Option<String>,
    } => Factors::settle;

    pub struct Summands {
        left: Graph,
        right: Graph,
        /// "disjoint", the default, or "overlapping", in which equal labels are one vertex.
        kind: Option<String>,
    } => Summands::settle;

    pub struct TwoGraphs { left: Graph, right: Graph } => TwoGraphs::settle;

    pub struct Selection {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
        /// Those to keep.
        vertices: Vec<Label>,
    } => Selection::settle;
}

impl Spelling {
    fn settle(&mut self) -> Result<(), Error> {
        if self.format.is_some() {
            choice(&mut self.format, &["graph6", "sparse6", "dot"], "format")?;
        }
        match self.format.as_deref() {
            Some("sparse6") => self.graph.require_undirected().map_err(|error| error.at("graph")),
            _ => Ok(()),
        }
    }

    /// Writing is notation, not an algorithm, so the producer and the checker share it.
    pub fn spelt(&self, budget: &Budget) -> Result<Spelt, Stop> {
        let graph = &self.graph;
        let mut spelt = Spelt { value: graph.graph.clone().into(), graph6: None, sparse6: None, dot: None };
        match self.format.as_deref() {
            Some("dot") => spelt.dot = Some(graph.to_dot(budget)?),
            Some("sparse6") => spelt.sparse6 = Some(graph.to_sparse6()),
            Some(_) => spelt.graph6 = Some(graph.graph6()?),
            None => spelt.graph6 = short_graph6(graph),
        }
        Ok(spelt)
    }
}

/// For answers that give it unasked.
pub fn short_graph6(graph: &Graph) -> Option<String> {
    (graph.order() <= 1000).then(|| graph.graph6().ok()).flatten()
}

impl Loopless {
    fn settle(&mut self) -> Result<(), Error> {
        self.graph.require_simple().map_err(|error| error.at("graph"))
    }
}

fn require_alike(left: &Graph, right: &Graph) -> Result<(), Error> {
    if left.is_directed() == right.is_directed() {
        return Ok(());
    }
    Err(Error::invalid("one graph is directed and the other is not", "Give both the same `directed`."))
}

impl Factors {
    fn settle(&mut self) -> Result<(), Error> {
        self.left.require_simple().map_err(|error| error.at("left"))?;
        self.right.require_simple().map_err(|error| error.at("right"))?;
        require_alike(&self.left, &self.right)?;
        choice(&mut self.kind, &["cartesian", "tensor", "strong", "lexicographic"], "kind")
    }
}

impl Summands {
    fn settle(&mut self) -> Result<(), Error> {
        require_alike(&self.left, &self.right)?;
        choice(&mut self.kind, &["disjoint", "overlapping"], "kind")
    }
}

impl TwoGraphs {
    fn settle(&mut self) -> Result<(), Error> {
        require_alike(&self.left, &self.right)
    }
}

impl Selection {
    /// A set: in the graph's order, with no repeats.
    fn settle(&mut self) -> Result<(), Error> {
        let mut is_kept = vec![false; self.graph.order()];
        for label in &self.vertices {
            is_kept[named(&self.graph, label, "vertices")? as usize] = true;
        }
        self.vertices = self.graph.labels_of(self.graph.vertices().filter(|vertex| is_kept[*vertex as usize]));
        Ok(())
    }
}

/// The label of a vertex that stands for two.
pub fn pair_label(first: &Label, second: &Label) -> Label {
    format!("({first}, {second})").as_str().into()
}

/// The labels of two graphs side by side. If they share one, numbers are counted afresh and names get a 0 or a 1.
pub fn disjoint_labels(left: &Graph, right: &Graph) -> Vec<Label> {
    let labels = [left, right].map(|graph| graph.labels_of(graph.vertices())).concat();
    if labels[left.order()..].iter().all(|label| left.vertex(label).is_none()) {
        return labels;
    }
    let are_numbers = labels.iter().all(|label| label.number().is_some());
    let renamed = |(place, label): (u32, &Label)| match are_numbers {
        true => place.into(),
        false => pair_label(&u32::from(place as usize >= left.order()).into(), label),
    };
    (0..).zip(&labels).map(renamed).collect()
}

struct Definition<'a> {
    is_directed: bool,
    order: u64,
    label: &'a dyn Fn(Vertex) -> Label,
    size: u64,
    is_edge: &'a dyn Fn(Vertex, Vertex) -> bool,
}

impl Definition<'_> {
    fn require_of(&self, graph: &Graph, budget: &Budget) -> Checked {
        require(graph.is_directed() == self.is_directed, "the graph is of another kind")?;
        require(graph.order() as u64 == self.order, "the number of vertices is wrong")?;
        for vertex in graph.vertices() {
            budget.work(100)?;
            require(graph.label(vertex) == (self.label)(vertex), "a vertex has the wrong label")?;
        }
        for &(u, v) in graph.edges() {
            budget.work(50)?;
            require((self.is_edge)(u, v), "an edge does not belong")?;
        }
        require(graph.size() as u64 == self.size, "an edge is missing")
    }
}

/// From a count of ordered pairs.
fn edges_of(arcs: u64, is_directed: bool) -> u64 {
    if is_directed { arcs } else { arcs / 2 }
}

pub(super) fn explicit(input: &Spelling, answer: &Spelt, (): &(), budget: &Budget) -> Checked {
    let Spelt { value, graph6, sparse6, dot } = input.spelt(budget)?;
    require(answer.value.graph == value.graph, "the graph is another")?;
    require([&answer.graph6, &answer.sparse6, &answer.dot] == [&graph6, &sparse6, &dot], "the text is wrong")
}

pub(super) fn complement(
    Loopless { graph }: &Loopless,
    Only { value }: &Only<Graph>,
    (): &(),
    budget: &Budget,
) -> Checked {
    let (is_directed, order) = (graph.is_directed(), graph.order() as u64);
    let size = edges_of(order * order.saturating_sub(1), is_directed) - graph.size() as u64;
    let is_edge = &|u, v| u != v && !graph.has_edge(u, v);
    Definition { is_directed, order, label: &|vertex| graph.label(vertex), size, is_edge }.require_of(value, budget)
}

/// An arc leads to each arc that starts where it ends. Undirected edges are joined if they share a vertex, and two
/// distinct ones share at most one.
pub(super) fn line_graph(
    OneGraph { graph }: &OneGraph,
    Only { value }: &Only<Graph>,
    (): &(),
    budget: &Budget,
) -> Checked {
    let (is_directed, edges) = (graph.is_directed(), graph.edges());
    let meetings = |vertex| {
        let [out, into] = [graph.neighbours(vertex), graph.in_neighbours(vertex)].map(|ends| ends.len() as u64);
        if is_directed { out * into } else { out * out.saturating_sub(1) / 2 }
    };
    let label = &|edge: Vertex| pair_label(&graph.label(edges[edge as usize].0), &graph.label(edges[edge as usize].1));
    let is_edge = &|first: Vertex, second: Vertex| {
        let ((a, b), (c, d)) = (edges[first as usize], edges[second as usize]);
        if is_directed { b == c } else { first != second && (a == c || a == d || b == c || b == d) }
    };
    let size = graph.vertices().map(meetings).sum();
    Definition { is_directed, order: edges.len() as u64, label, size, is_edge }.require_of(value, budget)
}

pub(super) fn product(
    Factors { left, right, kind }: &Factors,
    Only { value }: &Only<Graph>,
    (): &(),
    budget: &Budget,
) -> Checked {
    // Whether an edge may move only on the left, on both sides, or on the left while the right jumps.
    let (alone, together, jumping) = match kind.as_deref() {
        Some("tensor") => (false, true, false),
        Some("strong") => (true, true, false),
        Some("lexicographic") => (true, true, true),
        _ => (true, false, false),
    };
    let (is_directed, width) = (left.is_directed(), right.order() as Vertex);
    let order = left.order() as u64 * right.order() as u64;
    require(value.order() as u64 == order, "the number of vertices is wrong")?;
    let arcs = |graph: &Graph| degrees(graph).into_iter().map(u64::from).sum::<u64>() / if is_directed { 2 } else { 1 };
    let right_moves = match (jumping, u64::from(width)) {
        (true, width) => width * width,
        (false, width) => u64::from(alone) * width + u64::from(together) * arcs(right),
    };
    let size = edges_of(arcs(left) * right_moves + u64::from(alone) * left.order() as u64 * arcs(right), is_directed);
    let label = &|vertex| pair_label(&left.label(vertex / width), &right.label(vertex % width));
    let is_edge = &|u: Vertex, v: Vertex| {
        let (steps_right, stays_right) = (right.has_edge(u % width, v % width), u % width == v % width);
        alone && u / width == v / width && steps_right
            || left.has_edge(u / width, v / width) && (jumping || alone && stays_right || together && steps_right)
    };
    Definition { is_directed, order, label, size, is_edge }.require_of(value, budget)
}

fn side_by_side(left: &Graph, right: &Graph, is_joined: bool, value: &Graph, budget: &Budget) -> Checked {
    let (is_directed, labels, split) = (left.is_directed(), disjoint_labels(left, right), left.order() as Vertex);
    let across = edges_of(2 * u64::from(is_joined) * u64::from(split) * right.order() as u64, is_directed);
    let is_edge = &|u: Vertex, v: Vertex| match (u.checked_sub(split), v.checked_sub(split)) {
        (None, None) => left.has_edge(u, v),
        (Some(u), Some(v)) => right.has_edge(u, v),
        _ => is_joined,
    };
    let (order, size) = (labels.len() as u64, (left.size() + right.size()) as u64 + across);
    Definition { is_directed, order, label: &|vertex| labels[vertex as usize].clone(), size, is_edge }
        .require_of(value, budget)
}

pub(super) fn join(
    TwoGraphs { left, right }: &TwoGraphs,
    Only { value }: &Only<Graph>,
    (): &(),
    budget: &Budget,
) -> Checked {
    side_by_side(left, right, true, value, budget)
}

pub(super) fn union(
    Summands { left, right, kind }: &Summands,
    Only { value }: &Only<Graph>,
    (): &(),
    budget: &Budget,
) -> Checked {
    if kind.as_deref() == Some("disjoint") {
        return side_by_side(left, right, false, value, budget);
    }
    let mut labels = left.labels_of(left.vertices());
    labels.extend(right.labels_of(right.vertices()).into_iter().filter(|label| left.vertex(label).is_none()));
    let joins = |graph: &Graph, from: &Label, to: &Label| {
        graph.vertex(from).zip(graph.vertex(to)).is_some_and(|(from, to)| graph.has_edge(from, to))
    };
    budget.work(right.size() * 50)?;
    let added = right.edges().iter().filter(|(u, v)| !joins(left, &right.label(*u), &right.label(*v))).count();
    let label = &|vertex: Vertex| labels[vertex as usize].clone();
    let is_edge = &|u, v| [left, right].iter().any(|graph| joins(graph, &label(u), &label(v)));
    let (order, size) = (labels.len() as u64, (left.size() + added) as u64);
    Definition { is_directed: left.is_directed(), order, label, size, is_edge }.require_of(value, budget)
}

/// The vertices keep their order, so the edges do.
pub(super) fn subgraph(
    Selection { graph, vertices }: &Selection,
    Only { value }: &Only<Network>,
    (): &(),
    budget: &Budget,
) -> Checked {
    budget.work(graph.size() * 50)?;
    require(value.is_directed() == graph.is_directed(), "the graph is of another kind")?;
    require(value.labels_of(value.vertices()) == *vertices, "the vertices are others")?;
    let kept = all_known(graph, vertices)?;
    let is_kept = |vertex: &Vertex| kept.binary_search(vertex).is_ok();
    let expected = weighed(graph).filter(|((u, v), _)| is_kept(u) && is_kept(v));
    let found = weighed(value).map(|((u, v), weight)| ((kept[u as usize], kept[v as usize]), weight));
    require(found.eq(expected), "the edges are others")
}

fn weighed(graph: &Graph) -> impl Iterator<Item = ((Vertex, Vertex), Option<&Rational>)> {
    graph.edges().iter().enumerate().map(|(place, edge)| (*edge, graph.weights().map(|weights| &weights[place])))
}
