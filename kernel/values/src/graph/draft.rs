//! A graph while it is read, and the policy for directions, repeated edges and weights that every notation shares.

use super::label::{Labels, Listed};
use super::{Edge, Graph, Label, Network, Vertex, allocate};
use crate::{Arrange, Error, Rational, Reader};

pub(super) fn ambiguous(message: impl Into<String>, fix: &str) -> Error {
    Error::new("ambiguous", message, fix)
}

pub(super) struct Draft<'a> {
    pub reader: &'a Reader<'a>,
    /// These three are what the user said, or else what the notation says.
    pub directed: Option<bool>,
    pub multigraph: Option<bool>,
    pub weighted: Option<bool>,
    pub terminals: [Option<Label>; 2],
    /// Whether the edges so far were marked as directed, in notations that mark each one.
    pub arrows: Option<bool>,
    /// Without these, the vertices are those that `met` has met.
    declared: Option<Labels>,
    met: Listed,
    edges: Vec<Edge>,
    weights: Vec<Rational>,
}

impl<'a> Draft<'a> {
    pub fn new(reader: &'a Reader<'a>) -> Self {
        Draft {
            reader,
            directed: None,
            multigraph: None,
            weighted: None,
            terminals: [None, None],
            arrows: None,
            declared: None,
            met: Listed::default(),
            edges: Vec::new(),
            weights: Vec::new(),
        }
    }

    pub fn declare(&mut self, labels: Labels) -> Result<(), Error> {
        if self.declared.as_ref().is_some_and(|outer| *outer != labels) {
            return Err(ambiguous("the graph has two `vertices` that differ", "Give one of them."));
        }
        self.declared = Some(labels);
        Ok(())
    }

    pub fn declared_label(&self, vertex: Vertex) -> Option<Label> {
        self.declared.as_ref().map(|labels| labels.label(vertex))
    }

    /// For notations that count their vertices. The user's own `vertices` then rename them.
    pub fn count(&mut self, first: i64, count: u64) -> Result<(), Error> {
        allocate(count, 0, self.reader.budget)?;
        let stated = self.declared.get_or_insert(Labels::Consecutive { first, count: count as usize }).len();
        if stated as u64 == count {
            return Ok(());
        }
        Err(Error::invalid(format!("`vertices` has {stated}, but the graph has {count}"), "Leave `vertices` out."))
    }

    /// For notations whose edges have no first end.
    pub fn undirected(&mut self) -> Result<(), Error> {
        if self.directed.replace(false) != Some(true) {
            return Ok(());
        }
        Err(Error::invalid("this notation gives the edges no direction", "List the edges, or leave `directed` out."))
    }

    pub fn vertex(&mut self, label: Label) -> Result<Vertex, Error> {
        self.reader.budget.work(30 + label.bytes())?;
        let Some(declared) = &self.declared else { return Ok(self.met.enter(label, self.reader.budget)?) };
        declared.vertex(&label).ok_or_else(|| {
            let fix = match declared {
                Labels::Consecutive { first: 0, count } => {
                    format!("A count of {count} means labels from 0. For others, list them: \"vertices\": [1, 2, 3]")
                }
                _ => "Add it to `vertices`, or leave that field out.".to_owned(),
            };
            Error::invalid(format!("{} is not one of the vertices", label.quoted()), fix)
        })
    }

    pub fn join(&mut self, from: Label, to: Label, weight: Option<Rational>) -> Result<(), Error> {
        let (from, to) = (self.vertex(from)?, self.vertex(to)?);
        self.push(from, to, weight)
    }

    pub fn push(&mut self, from: Vertex, to: Vertex, weight: Option<Rational>) -> Result<(), Error> {
        self.reader.budget.work(10)?;
        if self.edges.len().is_power_of_two() {
            allocate(0, self.edges.len() as u64, self.reader.budget)?;
        }
        self.edges.push((from, to));
        self.weights.extend(weight.filter(|_| self.weighted != Some(false)));
        if self.weights.is_empty() || self.weights.len() == self.edges.len() {
            return Ok(());
        }
        Err(ambiguous("some edges have a weight and some have none", "Give each one, or say \"weighted\": false."))
    }

    /// Whether each edge is listed as often forwards as backwards with each weight, and whether that is always once.
    fn symmetry(&self) -> (bool, bool) {
        let sorted = |turn: fn(Edge) -> Edge| {
            let weight = |index| self.weights.get(index).cloned().unwrap_or_default();
            let mut arcs: Vec<_> = self.edges.iter().enumerate().map(|(at, edge)| (turn(*edge), weight(at))).collect();
            arcs.arrange();
            arcs
        };
        let forward = sorted(|edge| edge);
        (forward == sorted(|(u, v)| (v, u)), forward.windows(2).all(|pair| pair[0].0 != pair[1].0))
    }

    /// For adjacency lists and matrices, which show an undirected edge at both of its ends.
    pub fn pair_arcs(&mut self) -> Result<(), Error> {
        if self.directed == Some(true) {
            return Ok(());
        }
        if self.symmetry().0 {
            let mut is_kept = self.edges.iter().map(|(u, v)| u <= v);
            self.weights.retain(|_| is_kept.next() == Some(true));
            self.edges.retain(|(u, v)| u <= v);
        } else if self.directed.is_none() {
            let fix = "Say \"directed\": true or \"directed\": false.";
            return Err(ambiguous("some edges are shown at only one of their ends", fix));
        } else {
            self.multigraph.get_or_insert(false);
        }
        Ok(())
    }

    /// Numbers go in their natural order, and other labels in the order in which they came.
    fn labels(&mut self) -> Result<Labels, Error> {
        if let Some(declared) = self.declared.take() {
            return Ok(declared);
        }
        self.met.refuse_respelt()?;
        let mut met = std::mem::take(&mut self.met).labels;
        let numbers: Option<Vec<_>> = met.iter().zip(0..).map(|(label, at)| Some((label.number()?, at))).collect();
        if let Some(mut numbers) = numbers {
            numbers.arrange();
            let mut places: Vec<Vertex> = vec![0; met.len()];
            (0..).zip(&numbers).for_each(|(place, (_, old))| places[*old] = place);
            self.edges.iter_mut().for_each(|edge| *edge = (places[edge.0 as usize], places[edge.1 as usize]));
            met = numbers.iter().map(|(_, old): &(i64, usize)| met[*old].clone()).collect();
        }
        Labels::new(met, self.reader.budget)
    }

    pub fn finish(mut self) -> Result<Network, Error> {
        if self.weighted == Some(true) && self.weights.len() < self.edges.len() {
            return Err(Error::invalid("the edges have no weights", "Write each as [from, to, weight]."));
        }
        let (labels, is_directed) = (self.labels()?, self.directed == Some(true));
        let assemble = |merges| {
            let (edges, weights) = (self.edges.clone(), self.weights.clone());
            Graph::assemble(labels.clone(), edges, weights, is_directed, merges, self.reader.budget)
        };
        let mut graph = assemble(self.multigraph == Some(false))?;
        if let Some(edge) = graph.first_parallel().filter(|_| self.multigraph != Some(true)) {
            let edge = graph.edge_in_words(edge);
            if self.multigraph.is_some() {
                let fix = "Keep one, or say \"multigraph\": true or \"weighted\": false.";
                return Err(ambiguous(format!("{edge} is listed with two weights"), fix));
            }
            // Many files list every edge of an undirected graph once from each end.
            if is_directed || self.symmetry() != (true, true) {
                let fix = "Beside `edges`, say \"multigraph\": true to keep parallel edges, \"multigraph\": false to \
                           merge them, or \"directed\": true if the order of the ends matters.";
                return Err(ambiguous(format!("{edge} is listed more than once"), fix));
            }
            graph = assemble(true)?;
        }
        Ok(Network { graph, terminals: self.terminals })
    }
}
