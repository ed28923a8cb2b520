//! Mends models into solutions. The cycles and separations that forests and trees must avoid are found on the way.

use jacobian_values::cnf::Literal;
use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::NONE;
use super::cores::Refine;
use super::subsets::{Problem, cost};
use crate::sets::Sets;

pub struct Separation {
    pub from: Vertex,
    pub to: Vertex,
    pub separator: Vec<Vertex>,
}

pub(super) struct Lazy<'a> {
    pub graph: &'a Graph,
    pub problem: Problem,
    pub cycles: Vec<Vec<Vertex>>,
    pub separations: Vec<Separation>,
}

impl Refine for Lazy<'_> {
    fn refine(&mut self, is_out: &mut [bool], budget: &Budget) -> Result<Vec<Vec<Literal>>, Stop> {
        if self.problem == Problem::MaximalMatching {
            self.settle_spare_vertex(is_out);
        }
        if !matches!(self.problem, Problem::Forest | Problem::Tree) {
            return Ok(Vec::new());
        }
        let (cycles, separations) = (self.cycles.len(), self.separations.len());
        self.break_cycles(is_out, budget)?;
        if self.problem == Problem::Tree {
            self.keep_largest_component(is_out, self.cycles.len() == cycles, budget)?;
        }
        let meets = |Separation { from, to, separator }: &Separation| {
            separator.iter().map(|vertex| -cost(vertex)).chain([cost(from), cost(to)]).collect()
        };
        let broken = self.cycles[cycles..].iter().map(|cycle| cycle.iter().map(cost).collect());
        Ok(broken.chain(self.separations[separations..].iter().map(meets)).collect())
    }
}

impl Lazy<'_> {
    /// The vertex that only passes as matched gets a partner, if one is free.
    fn settle_spare_vertex(&self, model: &mut [bool]) {
        let (graph, (is_matched, is_chosen)) = (self.graph, model.split_at_mut(self.graph.order()));
        let has_edge = |vertex: Vertex| graph.incident(vertex).iter().any(|edge| is_chosen[*edge as usize]);
        let Some(spare) = graph.vertices().find(|v| is_matched[*v as usize] && !has_edge(*v)) else { return };
        match graph.neighbours(spare).iter().zip(graph.incident(spare)).find(|(v, _)| !is_matched[**v as usize]) {
            Some((free, edge)) => (is_matched[*free as usize], is_chosen[*edge as usize]) = (true, true),
            None => is_matched[spare as usize] = false,
        }
    }

    /// Short cycles first, since they make strong clauses.
    fn break_cycles(&mut self, is_out: &mut [bool], budget: &Budget) -> Result<(), Stop> {
        let graph = self.graph;
        let (mut parents, mut longest) = (vec![(NONE, 0); graph.order()], 3);
        loop {
            budget.work(20 * (graph.order() + graph.size()))?;
            let mut sets = Sets::new(graph.order());
            let kept = graph.edges().iter().filter(|(u, v)| !is_out[*u as usize] && !is_out[*v as usize]);
            let closing: Vec<_> = kept.filter(|(u, v)| !sets.join(*u, *v)).collect();
            if closing.is_empty() {
                return Ok(());
            }
            for (from, to) in closing {
                if let Some(cycle) = self.path_around(*from, *to, longest, is_out, &mut parents, budget)? {
                    let busiest = cycle.iter().max_by_key(|vertex| graph.neighbours(**vertex).len());
                    is_out[*busiest.unwrap_or(from) as usize] = true;
                    self.cycles.push(cycle);
                }
            }
            longest += longest / 3;
        }
    }

    /// A shortest other path between two neighbours, of at most `longest` vertices. `parents` is scratch, with lengths.
    fn path_around(
        &self,
        from: Vertex,
        to: Vertex,
        longest: u32,
        is_out: &[bool],
        parents: &mut [(Vertex, u32)],
        budget: &Budget,
    ) -> Result<Option<Vec<Vertex>>, Stop> {
        let (mut reached, mut next) = (vec![from], 0);
        parents[from as usize] = (NONE, 1);
        while let Some(&vertex) = reached.get(next).filter(|_| parents[to as usize].1 == 0 && !is_out[from as usize]) {
            next += 1;
            budget.work(5 * self.graph.neighbours(vertex).len())?;
            let length = parents[vertex as usize].1 + 1;
            for other in self.graph.neighbours(vertex).iter().filter(|other| !is_out[**other as usize]) {
                if parents[*other as usize].1 == 0 && length <= longest && (vertex, *other) != (from, to) {
                    parents[*other as usize] = (vertex, length);
                    reached.push(*other);
                }
            }
        }
        let back = |vertex: &Vertex| Some(parents[*vertex as usize].0).filter(|parent| *parent != NONE);
        let path = (parents[to as usize].1 > 0).then(|| std::iter::successors(Some(to), back).collect());
        reached.iter().for_each(|vertex| parents[*vertex as usize].1 = 0);
        Ok(path)
    }

    fn keep_largest_component(&mut self, is_out: &mut [bool], is_model: bool, budget: &Budget) -> Result<(), Stop> {
        let graph = self.graph;
        let mut parts = components(graph, is_out).groups(graph.vertices().filter(|vertex| !is_out[*vertex as usize]));
        let Some(largest) = (0..parts.len()).max_by_key(|part| parts[*part].len()) else { return Ok(()) };
        let largest = parts.swap_remove(largest);
        for part in parts {
            part.iter().for_each(|vertex| is_out[*vertex as usize] = true);
            if is_model {
                budget.work(40 * (graph.order() + graph.size()))?;
                let separator = self.separator(&part, largest[0]);
                let to = largest[self.separations.len() % largest.len()];
                self.separations.extend(part.iter().take(4).map(|from| Separation {
                    from: *from,
                    to,
                    separator: separator.clone(),
                }));
            }
        }
        Ok(())
    }

    /// The neighbours of `part` that `to` reaches first.
    fn separator(&self, part: &[Vertex], to: Vertex) -> Vec<Vertex> {
        let graph = self.graph;
        let mut is_near = vec![false; graph.order()];
        part.iter().flat_map(|vertex| graph.neighbours(*vertex)).for_each(|other| is_near[*other as usize] = true);
        let mut sets = components(graph, &is_near);
        let mut touches = |other: &Vertex| !is_near[*other as usize] && sets.root(*other) == sets.root(to);
        graph.vertices().filter(|v| is_near[*v as usize] && graph.neighbours(*v).iter().any(&mut touches)).collect()
    }
}

fn components(graph: &Graph, is_out: &[bool]) -> Sets {
    let mut sets = Sets::new(graph.order());
    graph
        .edges()
        .iter()
        .filter(|(u, v)| !is_out[*u as usize] && !is_out[*v as usize])
        .for_each(|(u, v)| _ = sets.join(*u, *v));
    sets
}
