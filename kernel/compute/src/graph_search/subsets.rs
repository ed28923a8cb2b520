//! Best sets of vertices or edges, as formulas with one costly variable for each vertex.

use jacobian_values::cnf::Literal;
use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Stop};

pub use super::cores::Core;
use super::cores::Minimizer;
use super::lazy::Lazy;
pub use super::lazy::Separation;
use super::{Progress, greedy};
use crate::sat::Solver;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    /// In these four a vertex costs when it is left out.
    Independent,
    Forest,
    Tree,
    Bipartite,
    /// A vertex costs when it is chosen.
    Dominating,
    /// A vertex costs when it is matched. The variables after the vertices' say which edges are chosen.
    MaximalMatching,
}

/// Why nothing is cheaper.
pub struct Bound {
    pub cores: Vec<Core>,
    pub cycles: Vec<Vec<Vertex>>,
    pub separations: Vec<Separation>,
}

pub(super) fn cost(vertex: &Vertex) -> Literal {
    *vertex as Literal + 1
}

/// A forest has fewer edges than vertices, and removing a vertex narrows the gap by its degree less one.
fn fewest_to_decycle(graph: &Graph) -> usize {
    let mut degrees: Vec<_> = graph.vertices().map(|vertex| graph.neighbours(vertex).len() as u32).collect();
    degrees.sort_unstable();
    let mut excess = graph.size() as i64 - graph.order() as i64;
    let is_needed = |degree: &&u32| {
        let has_cycle = excess >= 0;
        excess -= i64::from(**degree).max(1) - 1;
        has_cycle
    };
    degrees.iter().rev().take_while(is_needed).count()
}

/// Leaves the values of the variables in `progress`.
pub fn cheapest(
    problem: Problem,
    graph: &Graph,
    solver: &dyn Solver,
    progress: &mut Progress<Vec<bool>>,
    budget: &Budget,
) -> Result<Bound, Stop> {
    budget.allocate(graph.order() as u64, 400)?;
    progress.best = Some(greedy::solution(problem, graph, budget)?);
    budget.allocate(graph.size() as u64, 400)?;
    let mut minimizer = Minimizer::new(solver.incremental(budget), graph.order(), budget)?;
    let each_edge = || graph.edges().iter().map(|(u, v)| vec![cost(u), cost(v)]).collect();
    let formula = &mut minimizer.solver;
    match problem {
        Problem::Forest | Problem::Tree => progress.bound = fewest_to_decycle(graph),
        Problem::Independent => {
            let (_, pendant) = greedy::least_degree_first(graph, budget)?;
            minimizer.cover(pendant.iter().map(|(u, v)| vec![cost(u), cost(v)]).collect())?;
            minimizer.cover(each_edge())?;
        }
        Problem::Dominating => {
            let dominators =
                |v: Vertex| graph.in_neighbours(v).iter().filter(|u| **u != v).chain([&v]).map(cost).collect();
            minimizer.cover(graph.vertices().map(dominators).collect())?;
        }
        Problem::Bipartite => {
            let is_left = formula.fresh(graph.order())?;
            for (u, v) in graph.edges() {
                for sign in [1, -1] {
                    formula.add(&[cost(u), cost(v), sign * is_left[*u as usize], sign * is_left[*v as usize]])?;
                }
            }
        }
        Problem::MaximalMatching => {
            let edges = formula.fresh(graph.size())?;
            // One vertex may pass as matched, since resolution is slow to see that their number is even.
            let passes = formula.fresh(graph.order() + 1)?;
            formula.exactly_one(&passes)?;
            for vertex in graph.vertices() {
                let choices = graph
                    .incident(vertex)
                    .iter()
                    .map(|edge| edges[*edge as usize])
                    .chain([-cost(&vertex), passes[vertex as usize]]);
                formula.exactly_one(&choices.collect::<Vec<_>>())?;
            }
            minimizer.cover(each_edge())?;
        }
    }
    let mut lazy = Lazy { graph, problem, cycles: Vec::new(), separations: Vec::new() };
    let cores = minimizer.run(if problem == Problem::MaximalMatching { 2 } else { 1 }, &mut lazy, progress)?;
    Ok(Bound { cores, cycles: lazy.cycles, separations: lazy.separations })
}
