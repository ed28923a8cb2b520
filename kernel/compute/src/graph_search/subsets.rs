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

/// Leaves the values of the variables in `progress`.
pub fn cheapest(
    problem: Problem,
    graph: &Graph,
    solver: &dyn Solver,
    progress: &mut Progress<Vec<bool>>,
    budget: &Budget,
) -> Result<Bound, Stop> {
    progress.best = Some(greedy::solution(problem, graph, budget)?);
    budget.allocate(graph.size() as u64, 400)?;
    let mut minimizer = Minimizer::new(solver.incremental(budget), graph.order(), budget)?;
    let each_edge = || graph.edges().iter().map(|(u, v)| vec![cost(u), cost(v)]).collect();
    let formula = &mut minimizer.solver;
    match problem {
        Problem::Forest | Problem::Tree => {}
        Problem::Independent => minimizer.cover(each_edge())?,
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
            for vertex in graph.vertices() {
                let choices = graph.incident(vertex).iter().map(|edge| edges[*edge as usize]).chain([-cost(&vertex)]);
                formula.exactly_one(&choices.collect::<Vec<_>>())?;
            }
            minimizer.cover(each_edge())?;
        }
    }
    let mut lazy = Lazy { graph, problem, cycles: Vec::new(), separations: Vec::new() };
    let cores = minimizer.run(if problem == Problem::MaximalMatching { 2 } else { 1 }, &mut lazy, progress)?;
    Ok(Bound { cores, cycles: lazy.cycles, separations: lazy.separations })
}
