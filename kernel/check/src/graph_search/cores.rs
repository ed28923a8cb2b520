//! Lower bounds on how many of a formula's costly variables are true.
//!
//! The terms start as the costly variables. A core is a set of terms of which at least one is true in every solution.
//! It is replaced by the terms "at least 2 of them", "at least 3" and so on, which lowers the number of true terms by at
//! least 1. That number cannot fall below 0, so every solution costs at least as much as there are cores. One
//! refutation covers them all: its formula says that some core has no true term.

use jacobian_values::cnf::{Cnf, Literal};
use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, fields};

use super::membership;
use crate::sat::{Encoder, Proof, refutes};
use crate::{Checked, Refusal, require};

fields! {
    pub struct Core {
        /// Terms are numbered from 0 as they are made.
        terms: Vec<u32>,
        /// How many new terms take its place.
        successors: u32,
    }

    /// A connected set that holds `from` and `to` meets the `separator`.
    pub struct Separation { from: u32, to: u32, separator: Vec<u32> }

    pub struct Cores {
        cores: Vec<Core>,
        /// The cycles and separations that the formula forbids, of the exponentially many that it could.
        cycles: Vec<Vec<u32>>,
        separations: Vec<Separation>,
        proof: Option<Proof>,
    }
}

/// Each has one costly variable for each vertex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    /// In these four a vertex costs when it is left out.
    Independent,
    Forest,
    Tree,
    Bipartite,
    /// A vertex costs when it is chosen.
    Dominating,
    /// A vertex costs when it is matched.
    MaximalMatching,
}

impl Cores {
    /// Every solution costs at least `least`.
    pub(super) fn bound(&self, problem: Problem, graph: &Graph, least: usize, budget: &Budget) -> Checked {
        if least == 0 || (matches!(problem, Problem::Forest | Problem::Tree) && leaves_a_cycle(graph, least - 1)) {
            return Ok(());
        }
        require(self.cores.len() >= least, "there are too few cores to rule out a better solution")?;
        let proof = self.proof.as_ref().ok_or_else(|| Refusal::wrong("the cores have no proof"))?;
        refutes(proof, &self.formula(problem, graph, budget)?, budget)
    }

    pub fn formula(&self, problem: Problem, graph: &Graph, budget: &Budget) -> Checked<Cnf> {
        let mut encoder = Encoder::new(budget);
        let costs = encoder.fresh(graph.order())?;
        self.state(problem, graph, &costs, &mut encoder, budget)?;
        let mut terms: Vec<_> = costs.into_iter().map(Some).collect();
        let is_empty = encoder.fresh(self.cores.len())?;
        for (core, is_empty) in self.cores.iter().zip(&is_empty) {
            let taken: Option<Vec<_>> = core.terms.iter().map(|term| terms.get_mut(*term as usize)?.take()).collect();
            let taken = taken.ok_or_else(|| Refusal::wrong("a core has a term that is spent or not made"))?;
            taken.iter().try_for_each(|term| encoder.clause(&[-is_empty, -term]))?;
            if core.successors > 0 {
                let counts = encoder.counter(&taken, (core.successors as usize).saturating_add(1), false)?;
                terms.extend(counts.into_iter().skip(1).map(Some));
            }
        }
        encoder.clause(&is_empty)?;
        Ok(encoder.cnf)
    }

    /// Clauses that every solution satisfies.
    fn state(
        &self,
        problem: Problem,
        graph: &Graph,
        costs: &[Literal],
        encoder: &mut Encoder,
        budget: &Budget,
    ) -> Checked {
        let cost = |vertex: &Vertex| costs[*vertex as usize];
        match problem {
            Problem::Independent => graph.edges().iter().try_for_each(|(u, v)| encoder.clause(&[cost(u), cost(v)]))?,
            Problem::Bipartite => {
                let sides = encoder.fresh(graph.order())?;
                for (u, v) in graph.edges() {
                    let (first, second) = (sides[*u as usize], sides[*v as usize]);
                    encoder.clause(&[cost(u), cost(v), first, second])?;
                    encoder.clause(&[cost(u), cost(v), -first, -second])?;
                }
            }
            Problem::Dominating => {
                for vertex in graph.vertices() {
                    encoder.clause(&Vec::from_iter(graph.in_neighbours(vertex).iter().chain([&vertex]).map(cost)))?;
                }
            }
            Problem::MaximalMatching => {
                let is_chosen = encoder.fresh(graph.size())?;
                // Letting one vertex pass as matched only adds models. It spares the proof an argument by parity.
                let passes = encoder.fresh(graph.order())?;
                encoder.at_most_one(&passes)?;
                for vertex in graph.vertices() {
                    let mut around =
                        Vec::from_iter(graph.incident(vertex).iter().map(|edge| is_chosen[*edge as usize]));
                    around.push(passes[vertex as usize]);
                    encoder.at_most_one(&around)?;
                    around.iter().try_for_each(|edge| encoder.clause(&[-edge, cost(&vertex)]))?;
                    around.push(-cost(&vertex));
                    encoder.clause(&around)?;
                }
                graph.edges().iter().try_for_each(|(u, v)| encoder.clause(&[cost(u), cost(v)]))?;
            }
            Problem::Forest | Problem::Tree => {
                for cycle in &self.cycles {
                    budget.work(graph.order() / 16 + 30 * cycle.len())?;
                    membership(graph.order(), cycle)?;
                    let is_joined = |i: usize| graph.has_edge(cycle[i], cycle[(i + 1) % cycle.len()]);
                    require(cycle.len() >= 3 && (0..cycle.len()).all(is_joined), "a forbidden cycle is no cycle")?;
                    encoder.clause(&Vec::from_iter(cycle.iter().map(cost)))?;
                }
                require(problem == Problem::Tree || self.separations.is_empty(), "a forest need not be connected")?;
                for Separation { from, to, separator } in &self.separations {
                    budget.work(graph.order() + 5 * graph.size())?;
                    let mut is_closed = membership(graph.order(), &[&[*from, *to], &separator[..]].concat())?;
                    is_closed[*to as usize] = false;
                    flood(graph, *from, &mut is_closed);
                    require(!is_closed[*to as usize], "a separator does not separate")?;
                    let kept = separator.iter().map(|vertex| -cost(vertex));
                    encoder.clause(&Vec::from_iter(kept.chain([cost(from), cost(to)])))?;
                }
            }
        }
        Ok(())
    }
}

/// Whether removing at most this many vertices, and not all, always leaves as many edges as vertices.
fn leaves_a_cycle(graph: &Graph, removed: usize) -> bool {
    let mut gains = Vec::from_iter(graph.vertices().map(|v| (graph.neighbours(v).len() as u32).saturating_sub(1)));
    gains.arrange();
    graph.size() >= graph.order() + gains.iter().rev().take(removed).map(|gain| *gain as usize).sum::<usize>()
}

/// Closes what `start` reaches through open vertices, and gives each of them with its distance.
pub(super) fn flood(graph: &Graph, start: Vertex, is_closed: &mut [bool]) -> Vec<(Vertex, u32)> {
    let (mut reached, mut next) = (vec![(start, 0)], 0);
    is_closed[start as usize] = true;
    while let Some(&(vertex, distance)) = reached.get(next) {
        let open = graph.neighbours(vertex).iter().filter(|to| !std::mem::replace(&mut is_closed[**to as usize], true));
        reached.extend(open.map(|to| (*to, distance + 1)));
        next += 1;
    }
    reached
}
