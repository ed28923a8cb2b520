//! Hamiltonian cycles and paths.
//!
//! "None" is shown for a digraph whose tours stand for them. An edge is two arcs, loops are left out, and a path becomes
//! a tour through one more vertex that is joined to every other.

use jacobian_values::cnf::Cnf;
use jacobian_values::graph::{Graph, Label, Vertex};
use jacobian_values::{Budget, fields};

use super::{membership, named};
use crate::graph::OneGraph;
use crate::sat::{Encoder, Proof, refutes};
use crate::{Checked, Checker, Method, Refusal, Relation, Statement, Truth, require};

fields! {
    pub struct Cycle {
        value: bool,
        /// Each vertex once. The last is joined to the first.
        cycle: Option<Vec<Label>>,
    }

    pub struct Path {
        value: bool,
        /// Each vertex once.
        path: Option<Vec<Label>>,
    }

    #[derive(Default)]
    pub struct NoTour {
        /// Vertices with fewer possible successors than there are of them.
        crowded: Option<Vec<u32>>,
        /// Sets that a tour must leave and enter, of the exponentially many.
        cuts: Option<Vec<Vec<u32>>>,
        proof: Option<Proof>,
    }
}

const fn statement(id: &'static str, claim: &'static str) -> Statement {
    let truth = Truth::Decides { if_true: Method::Witness, if_false: Method::Certificate };
    Statement { id, version: 1, claim, scope: "This graph only.", truth }
}

pub static HAMILTONIAN: Relation<OneGraph, Cycle, NoTour> = Relation {
    statement: statement("graph.hamiltonian", "There is a Hamiltonian cycle in {graph}."),
    checker: Checker::Plain(|OneGraph { graph }, Cycle { value, cycle }, none, budget| {
        let is_long_enough = graph.order() >= if graph.is_directed() { 2 } else { 3 };
        match (value, cycle) {
            (true, Some(cycle)) => {
                require(is_long_enough, "the graph is too small for a cycle")?;
                let cycle = spanning_path(graph, cycle, budget)?;
                require(graph.has_edge(cycle[cycle.len() - 1], cycle[0]), "the cycle does not close")
            }
            (false, None) if is_long_enough => none.shows(&arcs(graph, false), budget),
            (false, None) => Ok(()),
            _ => Err(Refusal::wrong("true needs a cycle, and false has none")),
        }
    }),
};

pub static TRACEABLE: Relation<OneGraph, Path, NoTour> = Relation {
    statement: statement("graph.traceable", "There is a Hamiltonian path in {graph}."),
    checker: Checker::Plain(|OneGraph { graph }, Path { value, path }, none, budget| match (value, path) {
        (true, Some(path)) if !path.is_empty() => spanning_path(graph, path, budget).map(drop),
        (false, None) => none.shows(&arcs(graph, true), budget),
        _ => Err(Refusal::wrong("true needs a path, and false has none")),
    }),
};

fn spanning_path(graph: &Graph, labels: &[Label], budget: &Budget) -> Checked<Vec<Vertex>> {
    budget.work(100 * labels.len())?;
    let (path, _) = named(graph, labels)?;
    require(path.len() == graph.order(), "a vertex is left out")?;
    require(path.windows(2).all(|step| graph.has_edge(step[0], step[1])), "a step follows no edge")?;
    Ok(path)
}

/// Where each vertex can go, sorted.
fn arcs(graph: &Graph, with_hub: bool) -> Vec<Vec<Vertex>> {
    let hub = with_hub.then_some(graph.order() as Vertex);
    let from = |u: Vertex| graph.neighbours(u).iter().copied().filter(|v| *v != u).chain(hub).collect();
    graph.vertices().map(from).chain(hub.map(|_| graph.vertices().collect())).collect()
}

impl NoTour {
    fn shows(&self, arcs: &[Vec<Vertex>], budget: &Budget) -> Checked {
        match self {
            NoTour { crowded: Some(crowded), .. } => {
                membership(arcs.len(), crowded)?;
                let mut is_successor = vec![false; arcs.len()];
                crowded.iter().flat_map(|u| &arcs[*u as usize]).for_each(|v| is_successor[*v as usize] = true);
                let successors = is_successor.iter().filter(|is_successor| **is_successor).count();
                require(successors < crowded.len(), "the crowded vertices have enough successors")
            }
            NoTour { cuts: Some(cuts), proof: Some(proof), .. } => refutes(proof, &encode(arcs, cuts, budget)?, budget),
            _ => Err(Refusal::wrong("nothing shows that there is none")),
        }
    }
}

pub fn formula(graph: &Graph, is_path: bool, cuts: &[Vec<Vertex>], budget: &Budget) -> Checked<Cnf> {
    encode(&arcs(graph, is_path), cuts, budget)
}

/// A tour leaves and enters each vertex once, never turns straight back, and crosses each cut both ways.
fn encode(arcs: &[Vec<Vertex>], cuts: &[Vec<Vertex>], budget: &Budget) -> Checked<Cnf> {
    let mut encoder = Encoder::new(budget);
    let leaving = arcs.iter().map(|ends| encoder.fresh(ends.len())).collect::<Result<Vec<_>, _>>()?;
    let each_arc =
        || (0..arcs.len()).flat_map(|u| arcs[u].iter().zip(&leaving[u]).map(move |(v, arc)| (u, *v as usize, *arc)));
    let mut entering = vec![Vec::new(); arcs.len()];
    for (u, v, arc) in each_arc() {
        entering[v].push(arc);
        if let (true, Ok(back)) = (u < v && arcs.len() > 2, arcs[v].binary_search(&(u as Vertex))) {
            encoder.clause(&[-arc, -leaving[v][back]])?;
        }
    }
    for choices in leaving.iter().chain(&entering) {
        encoder.clause(choices)?;
        encoder.at_most_one(choices)?;
    }
    for cut in cuts {
        let is_in = membership(arcs.len(), cut)?;
        require(!cut.is_empty() && cut.len() < arcs.len(), "a cut has an empty side")?;
        let mut crossing = [Vec::new(), Vec::new()];
        for (u, v, arc) in each_arc() {
            budget.work(3)?;
            crossing[usize::from(is_in[v])].extend((is_in[u] != is_in[v]).then_some(arc));
        }
        crossing.iter().try_for_each(|arcs| encoder.clause(arcs))?;
    }
    Ok(encoder.cnf)
}
