//! Vertex colouring: greedy, then tabu search, then SAT, on what is left after vertices of low degree are set aside.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jacobian_values::cnf::{Cnf, Literal};
use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Error, Stop};

use super::clique::{Search, Tree};
use super::{Adjacency, NONE, Progress, peel, tabu};
use crate::sat::{Refutation, Solution, Solver};

/// The nodes that a search for a helpful clique or independence bound may take.
const PATIENCE: u64 = 300_000;

/// Why there is no colouring.
pub enum Obstacle {
    Clique(Vec<Vertex>),
    Crowded { independence: usize, tree: Tree },
    Refuted { order: Vec<Vertex>, refutation: Option<Refutation> },
}

pub struct Colorer<'a> {
    graph: &'a Graph,
    solver: &'a dyn Solver,
    certify: bool,
    budget: &'a Budget,
    peeled: Vec<Vertex>,
    cores: Vec<u32>,
    clique: Vec<Vertex>,
}

pub fn colors_in(coloring: &[u32]) -> usize {
    coloring.iter().max().map_or(0, |highest| *highest as usize + 1)
}

fn in_order_of_use(mut coloring: Vec<u32>) -> Vec<u32> {
    let (mut renamed, mut used) = (vec![NONE; colors_in(&coloring)], 0);
    for color in &mut coloring {
        if renamed[*color as usize] == NONE {
            renamed[*color as usize] = used;
            used += 1;
        }
        *color = renamed[*color as usize];
    }
    coloring
}

impl<'a> Colorer<'a> {
    pub fn new(graph: &'a Graph, solver: &'a dyn Solver, certify: bool, budget: &'a Budget) -> Result<Self, Stop> {
        let mut found = Progress::default();
        Search { certify: false, patience: PATIENCE, budget }.clique(graph, &mut found)?;
        let (peeled, cores) = peel(graph);
        Ok(Colorer { graph, solver, certify, budget, peeled, cores, clique: found.best.unwrap_or_default() })
    }

    /// Leaves a best colouring in `progress`.
    pub fn fewest_colors(&self, progress: &mut Progress<Vec<u32>>) -> Result<Obstacle, Error> {
        progress.bound = self.clique.len();
        let best = progress.best.insert(self.greedy()?);
        while colors_in(best) > self.clique.len() {
            match self.reduce(best, colors_in(best) - 1)? {
                Ok(better) => *best = better,
                Err(obstacle) => return Ok(obstacle),
            }
        }
        Ok(Obstacle::Clique(self.clique.clone()))
    }

    pub fn with_colors(&self, colors: usize) -> Result<Result<Vec<u32>, Obstacle>, Error> {
        if self.clique.len() > colors {
            return Ok(Err(Obstacle::Clique(self.clique.clone())));
        }
        self.reduce(&self.greedy()?, colors)
    }

    /// Brélaz's rule: next comes the vertex that sees the most colours.
    fn greedy(&self) -> Result<Vec<u32>, Stop> {
        let graph = self.graph;
        let (mut coloring, mut seen) = (vec![NONE; graph.order()], vec![Vec::<u32>::new(); graph.order()]);
        let entry = |vertex: Vertex, seen: usize| (seen as u32, graph.neighbours(vertex).len() as u32, Reverse(vertex));
        let mut waiting: BinaryHeap<_> = graph.vertices().map(|vertex| entry(vertex, 0)).collect();
        while let Some((_, degree, Reverse(vertex))) = waiting.pop() {
            if coloring[vertex as usize] != NONE {
                continue;
            }
            self.budget.work(100 + 100 * degree as usize)?;
            let taken = std::mem::take(&mut seen[vertex as usize]);
            let color = (0..).zip(&taken).take_while(|(color, taken)| color == *taken).count() as u32;
            coloring[vertex as usize] = color;
            for other in graph.neighbours(vertex).iter().filter(|other| coloring[**other as usize] == NONE) {
                if let Err(place) = seen[*other as usize].binary_search(&color) {
                    seen[*other as usize].insert(place, color);
                    waiting.push(entry(*other, seen[*other as usize].len()));
                }
            }
        }
        Ok(in_order_of_use(coloring))
    }

    /// A colouring with at most `colors`, starting from one with more.
    fn reduce(&self, start: &[u32], colors: usize) -> Result<Result<Vec<u32>, Obstacle>, Error> {
        if colors_in(start) <= colors {
            return Ok(Ok(start.to_vec()));
        }
        let graph = self.graph;
        let is_hard = |vertex: Vertex| self.cores[vertex as usize] as usize >= colors;
        let (mut coloring, mut places) = (vec![NONE; graph.order()], vec![NONE; graph.order()]);
        let mut links = vec![0; graph.order()];
        for first in self.clique.iter().chain(self.peeled.iter().rev()).filter(|vertex| is_hard(**vertex)) {
            if places[*first as usize] == NONE {
                let order = self.component(*first, &is_hard, &mut places, &mut links)?;
                let local = |vertex: &Vertex| {
                    let around = graph.neighbours(*vertex).iter().filter(|other| is_hard(**other));
                    let mut around: Vec<_> = around.map(|other| places[*other as usize]).collect();
                    around.sort_unstable();
                    around
                };
                let mut part: Vec<_> = order.iter().map(|vertex| start[*vertex as usize]).collect();
                if let Some(obstacle) = self.settle(&order, &order.iter().map(local).collect(), &mut part, colors)? {
                    return Ok(Err(obstacle));
                }
                order.iter().zip(part).for_each(|(vertex, color)| coloring[*vertex as usize] = color);
            }
        }
        // Each of the others had fewer neighbours than colours when it was peeled.
        let mut taken_near = vec![NONE; colors];
        for vertex in self.peeled.iter().rev().filter(|vertex| !is_hard(**vertex)) {
            self.budget.work(20 + 5 * graph.neighbours(*vertex).len())?;
            let taken = graph.neighbours(*vertex).iter().map(|other| coloring[*other as usize]);
            taken.filter(|color| *color != NONE).for_each(|color| taken_near[color as usize] = *vertex);
            coloring[*vertex as usize] = taken_near.iter().take_while(|near| *near == vertex).count() as u32;
        }
        Ok(Ok(in_order_of_use(coloring)))
    }

    /// The clique first, and then always a vertex with the most neighbours before it. Colours then propagate early.
    fn component(
        &self,
        first: Vertex,
        is_hard: &dyn Fn(Vertex) -> bool,
        places: &mut [u32],
        links: &mut [u32],
    ) -> Result<Vec<Vertex>, Stop> {
        let (mut order, mut waiting) = (Vec::new(), BinaryHeap::from([(0, 0, Reverse(first))]));
        while let Some((_, _, Reverse(vertex))) = waiting.pop() {
            if places[vertex as usize] == NONE {
                places[vertex as usize] = order.len() as u32;
                order.push(vertex);
                self.budget.work(100 * self.graph.neighbours(vertex).len())?;
                for other in
                    self.graph.neighbours(vertex).iter().filter(|v| is_hard(**v) && places[**v as usize] == NONE)
                {
                    links[*other as usize] += 1;
                    let is_first = order.len() < self.clique.len() && self.clique.contains(other);
                    let degree = if is_first { NONE } else { self.graph.neighbours(*other).len() as u32 };
                    waiting.push((links[*other as usize], degree, Reverse(*other)));
                }
            }
        }
        Ok(order)
    }

    fn settle(
        &self,
        order: &[Vertex],
        around: &Adjacency,
        coloring: &mut [u32],
        colors: usize,
    ) -> Result<Option<Obstacle>, Error> {
        if colors_in(coloring) <= colors {
            return Ok(None);
        }
        if let Some(obstacle) = self.crowded(order, coloring, colors)? {
            return Ok(Some(obstacle));
        }
        self.budget.begin("recolouring")?;
        // The greedy rule never wastes a third colour.
        if colors > 2 && tabu::recolor(around, coloring, colors, self.budget)? {
            return Ok(None);
        }
        match self.solver.solve(&formula(around, colors, self.budget)?, self.certify, self.budget)? {
            Solution::Unsatisfiable(refutation) => Ok(Some(Obstacle::Refuted { order: order.to_vec(), refutation })),
            Solution::Satisfiable(model) => {
                let indices = model.literals().iter().filter_map(|literal| usize::try_from(literal - 1).ok());
                for index in indices.filter(|index| *index < order.len() * colors) {
                    coloring[index / colors] = (index % colors) as u32;
                }
                Ok(None)
            }
        }
    }

    /// A counting argument, which resolution is bad at.
    fn crowded(&self, order: &[Vertex], coloring: &[u32], colors: usize) -> Result<Option<Obstacle>, Stop> {
        let mut sizes = vec![0; colors_in(coloring)];
        coloring.iter().for_each(|color| sizes[*color as usize] += 1);
        if order.len() > 2000 || sizes.iter().any(|size| size * colors >= order.len()) {
            return Ok(None);
        }
        let (search, mut found) =
            (Search { certify: self.certify, patience: PATIENCE, budget: self.budget }, Progress::default());
        let tree = search.independent_set(self.graph, order, &mut found)?;
        let independence = found.best.map_or(0, |set| set.len());
        Ok(tree.filter(|_| independence * colors < order.len()).map(|tree| Obstacle::Crowded { independence, tree }))
    }
}

/// Clause for clause the formula that the checker builds, which `check::graph_search::coloring` explains.
fn formula(around: &Adjacency, colors: usize, budget: &Budget) -> Result<Cnf, Stop> {
    let cells: u64 = around.iter().map(|others| others.len() as u64 + 6).sum();
    budget.allocate(cells * colors as u64, 16)?;
    let has = |vertex: usize, color: usize| (vertex * colors + color + 1) as Literal;
    let seen = |vertex: usize, color: usize| has(around.len() + vertex, color);
    let mut cnf = Cnf::default();
    for (vertex, others) in around.iter().enumerate() {
        budget.work(10 * colors * (others.len() + 4))?;
        cnf.push((0..colors).map(|color| has(vertex, color)));
        for color in 0..colors {
            let before = |color| (vertex > 0).then(|| seen(vertex - 1, color));
            cnf.push([-seen(vertex, color), has(vertex, color)].into_iter().chain(before(color)));
            if color > 0 {
                cnf.push([-has(vertex, color)].into_iter().chain(before(color - 1)));
            }
        }
        for other in others.iter().map(|other| *other as usize).take_while(|other| *other < vertex) {
            (0..colors).for_each(|color| cnf.push([-has(other, color), -has(vertex, color)]));
        }
    }
    Ok(cnf)
}
