//! Shortest cycles, odd cycles and Euler circuits.

use std::cmp::Reverse;

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop};

use super::NONE;
use super::cores::degrees;
use super::search::{Direction, Forest};

/// Vertices that lie on no cycle of what remains, found as others are deleted.
struct Peeler<'a> {
    graph: &'a Graph,
    is_deleted: Vec<bool>,
    /// In each direction, how many more neighbours a vertex has than the fewest that a cycle needs.
    spare: Vec<[i32; 2]>,
    pending: Vec<Vertex>,
}

impl<'a> Peeler<'a> {
    fn new(graph: &'a Graph) -> Self {
        let needed = if graph.is_directed() { 1 } else { 2 };
        let spare =
            |vertex| [graph.in_neighbours(vertex), graph.neighbours(vertex)].map(|row| row.len() as i32 - needed);
        let spare: Vec<_> = graph.vertices().map(spare).collect();
        let pending =
            graph.vertices().filter(|vertex| spare[*vertex as usize].iter().any(|spare| *spare < 0)).collect();
        Peeler { graph, is_deleted: vec![false; graph.order()], spare, pending }
    }

    fn peel(&mut self, budget: &Budget) -> Result<(), Stop> {
        while let Some(vertex) = self.pending.pop() {
            if std::mem::replace(&mut self.is_deleted[vertex as usize], true) {
                continue;
            }
            for (index, direction) in Direction::all(self.graph).iter().enumerate() {
                for &other in direction.row(self.graph, vertex) {
                    budget.work(5)?;
                    self.spare[other as usize][index] -= 1;
                    if self.spare[other as usize][index] == -1 {
                        self.pending.push(other);
                    }
                }
            }
        }
        Ok(())
    }
}

/// A search from each vertex in turn, no deeper than the best cycle so far allows.
pub fn shortest_cycle(graph: &Graph, budget: &Budget) -> Result<Option<Vec<Vertex>>, Stop> {
    let is_directed = graph.is_directed();
    if let Some(vertex) = graph.first_loop() {
        return Ok(Some(vec![vertex]));
    }
    if let Some((u, v)) = graph.first_parallel().filter(|_| !is_directed) {
        return Ok(Some(vec![u, v]));
    }
    let (degrees, mut roots) = (degrees(graph), Vec::from_iter(graph.vertices()));
    roots.arrange_by_key(|vertex| Reverse(degrees[*vertex as usize]));
    let (mut peeler, mut tree, mut best) = (Peeler::new(graph), Forest::new(graph), None::<Vec<Vertex>>);
    let (mut bound, least) = (NONE, if is_directed { 2 } else { 3 });
    for root in roots {
        peeler.peel(budget)?;
        if peeler.is_deleted[root as usize] || bound == least {
            continue;
        }
        (tree.depths[root as usize], tree.parents[root as usize]) = (0, NONE);
        tree.reached.push(root);
        let mut done = 0;
        while let Some(&vertex) = tree.reached.get(done) {
            let depth = tree.depths[vertex as usize];
            if 1 + if is_directed { depth } else { 2 * depth } >= bound {
                break;
            }
            done += 1;
            budget.work(10 + 5 * graph.neighbours(vertex).len())?;
            for &next in graph.neighbours(vertex).iter().filter(|next| !peeler.is_deleted[**next as usize]) {
                if !tree.has(next) {
                    (tree.depths[next as usize], tree.parents[next as usize]) = (depth + 1, vertex);
                    tree.reached.push(next);
                    continue;
                }
                let closes = if is_directed { next == root } else { next != tree.parents[vertex as usize] };
                if closes && depth + 1 + tree.depths[next as usize] < bound {
                    bound = best.insert(tree.cycle(vertex, next)).len() as u32;
                }
            }
        }
        tree.reached.drain(..).for_each(|vertex| tree.depths[vertex as usize] = NONE);
        peeler.pending.push(root);
    }
    Ok(best)
}

/// The two parts, or else an odd cycle.
pub fn two_colouring(graph: &Graph, budget: &Budget) -> Result<Result<[Vec<Vertex>; 2], Vec<Vertex>>, Stop> {
    let mut forest = Forest::new(graph);
    graph.vertices().try_for_each(|root| forest.grow(graph, root, Direction::Any, budget).map(drop))?;
    let depth = |vertex: Vertex| forest.depths[vertex as usize];
    let level_edges = graph.edges().iter().filter(|(u, v)| depth(*u) == depth(*v));
    Ok(match level_edges.min_by_key(|(u, _)| depth(*u)) {
        Some((u, v)) => Err(forest.cycle(*u, *v)),
        None => Ok([0, 1].map(|parity| graph.vertices().filter(|vertex| depth(*vertex) % 2 == parity).collect())),
    })
}

pub enum NoCircuit {
    Unbalanced(Vertex),
    /// A component that has only some of the edges.
    Apart(Vec<Vertex>),
}

/// By Hierholzer's method.
pub fn euler_circuit(graph: &Graph, budget: &Budget) -> Result<Result<Vec<Vertex>, NoCircuit>, Stop> {
    let is_unbalanced = |(vertex, degree): &(Vertex, u32)| match graph.is_directed() {
        true => *degree as usize != 2 * graph.neighbours(*vertex).len(),
        false => degree % 2 == 1,
    };
    if let Some((vertex, _)) = (0..).zip(degrees(graph)).find(is_unbalanced) {
        return Ok(Err(NoCircuit::Unbalanced(vertex)));
    }
    let (mut tried, mut is_taken) = (vec![0; graph.order()], vec![false; graph.size()]);
    let (mut trail, mut circuit) = (Vec::from_iter(graph.edges().first().map(|edge| edge.0)), Vec::new());
    while let Some(&vertex) = trail.last() {
        budget.work(20)?;
        let next = &mut tried[vertex as usize];
        match graph.incident(vertex).get(*next) {
            None => circuit.extend(trail.pop()),
            Some(edge) if std::mem::replace(&mut is_taken[*edge as usize], true) => {}
            Some(_) => trail.push(graph.neighbours(vertex)[*next]),
        }
        *next += 1;
    }
    if is_taken.contains(&false) {
        return Ok(Err(NoCircuit::Apart(graph.vertices().filter(|vertex| tried[*vertex as usize] > 0).collect())));
    }
    circuit.reverse();
    Ok(Ok(circuit))
}
