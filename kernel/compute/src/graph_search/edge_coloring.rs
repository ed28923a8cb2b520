//! Edge colouring. By Vizing's theorem the largest degree is enough colours, or one more is.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Error, Stop};
use rustc_hash::FxHashMap;

use super::coloring::{Colorer, Obstacle};
use super::{NONE, Progress, largest_degree};
use crate::sat::Solver;

pub enum EdgeObstacle {
    Degree,
    Overfull(Vec<Vertex>),
    Line(Obstacle),
}

/// Leaves the colour of each edge in `progress`.
pub fn fewest_colors(
    graph: &Graph,
    solver: &dyn Solver,
    certify: bool,
    progress: &mut Progress<Vec<u32>>,
    budget: &Budget,
) -> Result<EdgeObstacle, Error> {
    let degree = largest_degree(graph);
    progress.bound = degree;
    let overfull = overfull(graph, degree, budget)?;
    if overfull.is_none() {
        progress.best = by_swapping(graph, degree, 50, budget)?;
        if progress.best.is_some() {
            return Ok(EdgeObstacle::Degree);
        }
    }
    progress.best = by_swapping(graph, degree + 1, u64::MAX, budget)?;
    if let Some(vertices) = overfull {
        return Ok(EdgeObstacle::Overfull(vertices));
    }
    let mut meeting = Vec::new();
    for star in graph.vertices().map(|vertex| graph.incident(vertex)) {
        budget.allocate((star.len() as u64).pow(2), 8)?;
        (0..star.len()).for_each(|index| meeting.extend(star[..index].iter().map(|other| (*other, star[index]))));
    }
    let line = Graph::new(graph.size(), meeting, false, budget)?;
    Ok(match Colorer::new(&line, solver, certify, budget)?.with_colors(degree)? {
        Ok(coloring) => {
            progress.best = Some(coloring);
            EdgeObstacle::Degree
        }
        Err(obstacle) => EdgeObstacle::Line(obstacle),
    })
}

/// Tries each subtree of a depth-first search, what is left of its component, and each component less one vertex. These
/// include both sides of every bridge.
fn overfull(graph: &Graph, colors: usize, budget: &Budget) -> Result<Option<Vec<Vertex>>, Stop> {
    budget.work(50 * graph.order() + 20 * graph.size())?;
    let is_overfull = |vertices: usize, edges: usize| edges as u64 > colors as u64 * (vertices / 2) as u64;
    let (mut visited, mut is_visited) = (Vec::new(), vec![false; graph.order()]);
    let mut places = vec![0; graph.order()];
    for root in graph.vertices() {
        let (start, mut subtrees) = (visited.len(), Vec::new());
        // A vertex, how many of its neighbours it has tried, and its subtree's edges and degrees so far.
        let mut open = Vec::from_iter((!is_visited[root as usize]).then_some((root, 0, 0, 0)));
        while let Some((vertex, tried, edges, degrees)) = open.pop() {
            let around = graph.neighbours(vertex);
            if !std::mem::replace(&mut is_visited[vertex as usize], true) {
                places[vertex as usize] = visited.len();
                visited.push(vertex);
            }
            if let Some(skipped) = around[tried..].iter().position(|other| !is_visited[*other as usize]) {
                open.extend([(vertex, tried + skipped + 1, edges, degrees), (around[tried + skipped], 0, 0, 0)]);
                continue;
            }
            let below = around.iter().filter(|other| places[**other as usize] > places[vertex as usize]).count();
            let (edges, degrees) = (edges + below, degrees + around.len());
            subtrees.push((places[vertex as usize]..visited.len(), edges, degrees - edges));
            open.last_mut()
                .into_iter()
                .for_each(|parent| (parent.2, parent.3) = (parent.2 + edges, parent.3 + degrees));
        }
        let (order, size) = (visited.len() - start, subtrees.last().map_or(0, |whole| whole.1));
        for (range, inside, touching) in subtrees {
            let top = range.start..range.start + 1;
            if is_overfull(range.len(), inside) {
                return Ok(Some(visited[range].to_vec()));
            }
            for (range, touching) in [(top, graph.neighbours(visited[range.start]).len()), (range, touching)] {
                if is_overfull(order - range.len(), size - touching) {
                    return Ok(Some([&visited[start..range.start], &visited[range.end..]].concat()));
                }
            }
        }
    }
    Ok(None)
}

/// Colours an edge after swapping two colours along a path. Where that path closes a cycle, the edge takes its colour
/// from a neighbour, which waits in its turn. It gives up after `patience` such turns for each edge of the graph.
fn by_swapping(graph: &Graph, colors: usize, patience: u64, budget: &Budget) -> Result<Option<Vec<u32>>, Stop> {
    budget.allocate(graph.size() as u64, 80)?;
    let mut state = State { graph, coloring: vec![NONE; graph.size()], edge_at: FxHashMap::default() };
    let (mut random, mut path) = (fastrand::Rng::with_seed(1), Vec::new());
    let mut turns = patience.saturating_mul(graph.size() as u64 + 10);
    for mut edge in 0..graph.size() as u32 {
        loop {
            let (u, v) = graph.edges()[edge as usize];
            let (u, v) = if random.bool() { (u, v) } else { (v, u) };
            let (start, mut tried) = (random.u32(..colors as u32) as usize, 0);
            let mut free_at = |ends: &[Vertex], most: usize| {
                let mut all =
                    (start..colors).chain(0..start).take(most).inspect(|_| tried += 1).map(|color| color as u32);
                all.find(|color| ends.iter().all(|end| !state.edge_at.contains_key(&(*end, *color))))
            };
            let wanted = free_at(&[u, v], 32).or_else(|| free_at(&[u], colors)).expect("an uncoloured edge leaves one");
            let pair = [wanted, free_at(&[v], colors).expect("an uncoloured edge leaves one")];
            let is_open = state.follow(v, pair, &mut path) != u;
            budget.work(20 * tried + 200 * path.len())?;
            if is_open {
                state.swap(&path, pair);
                state.paint(edge, wanted);
                break;
            }
            let Some(left) = turns.checked_sub(1 + path.len() as u64 / 16) else { return Ok(None) };
            turns = left;
            if random.bool() {
                state.clear(path[0]);
                state.paint(std::mem::replace(&mut edge, path[0]), wanted);
            } else {
                // A third colour comes into play, or the turns would stay on one odd cycle.
                let pair = [random.u32(..colors as u32), wanted];
                state.follow(u, pair, &mut path);
                state.swap(&path, pair);
            }
        }
    }
    Ok(Some(state.coloring))
}

struct State<'a> {
    graph: &'a Graph,
    coloring: Vec<u32>,
    edge_at: FxHashMap<(Vertex, u32), u32>,
}

impl State<'_> {
    /// The path of these colours in turn, from a vertex that lacks the second. Gives its other end.
    fn follow(&self, mut end: Vertex, mut pair: [u32; 2], path: &mut Vec<u32>) -> Vertex {
        path.clear();
        while let Some(edge) = self.edge_at.get(&(end, pair[0])) {
            let (u, v) = self.graph.edges()[*edge as usize];
            path.push(*edge);
            end ^= u ^ v;
            pair.reverse();
        }
        end
    }

    fn swap(&mut self, path: &[u32], pair: [u32; 2]) {
        path.iter().for_each(|edge| self.clear(*edge));
        path.iter().enumerate().for_each(|(index, edge)| self.paint(*edge, pair[1 - index % 2]));
    }

    fn paint(&mut self, edge: u32, color: u32) {
        let (u, v) = self.graph.edges()[edge as usize];
        self.coloring[edge as usize] = color;
        self.edge_at.extend([((u, color), edge), ((v, color), edge)]);
    }

    fn clear(&mut self, edge: u32) {
        let ((u, v), color) =
            (self.graph.edges()[edge as usize], std::mem::replace(&mut self.coloring[edge as usize], NONE));
        self.edge_at.remove(&(u, color));
        self.edge_at.remove(&(v, color));
    }
}
