//! Girth, triangles, odd cycles and Euler circuits.

use jacobian_values::graph::{Graph, Label, Network, Vertex};
use jacobian_values::{Arrange, Budget, Error, Integer, Stop, fields};

use super::Length;
use super::lemmas::{Way, all_known, degrees, hubs_first, known, labelled_members, members, wrong};
use crate::{Checked, require};

fields! {
    pub struct Girth {
        value: Length,
        /// The vertices of a shortest cycle.
        cycle: Option<Vec<Label>>,
    }

    pub struct SingleEdges {
        /// Edges such as [[0, 1], [1, 2]], {"vertices", "edges", "directed"}, graph6, DIMACS, "petersen" or "cycle(5)".
        graph: Network,
    } => SingleEdges::settle;

    pub struct Bipartite {
        value: bool,
        /// If bipartite: two sets of vertices, such that every edge has an end in each.
        parts: Option<Vec<Vec<Label>>>,
        /// If not.
        odd_cycle: Option<Vec<Label>>,
    }

    pub struct Eulerian {
        value: bool,
        /// If Eulerian: the vertices along a closed walk that takes each edge once. The first is also the last.
        circuit: Option<Vec<Label>>,
        /// A vertex of odd degree, or one with unequal numbers of arcs in and out.
        unbalanced_vertex: Option<Label>,
        /// Vertices that have some of the edges but not all, and none to the rest.
        side: Option<Vec<Label>>,
    }
}

impl SingleEdges {
    fn settle(&mut self) -> Result<(), Error> {
        self.graph.drop_weights();
        self.graph.require_single_edges().map_err(|error| error.at("graph"))
    }
}

/// The steps around a cycle, whose vertices must be distinct.
fn steps_around(graph: &Graph, cycle: &[Label]) -> Checked<Vec<(Vertex, Vertex)>> {
    let cycle = all_known(graph, cycle)?;
    members(graph, &cycle)?;
    Ok(cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1)).collect())
}

/// The vertices that may still lie on a cycle.
struct Remaining<'a> {
    graph: &'a Graph,
    is_gone: Vec<bool>,
    /// The edges that come from remaining vertices. An undirected loop counts twice.
    entering: Vec<u32>,
}

impl Remaining<'_> {
    /// A vertex on a cycle is entered by one arc, or meets two ends of undirected edges.
    fn is_dead_end(&self, vertex: Vertex) -> bool {
        self.entering[vertex as usize] < if self.graph.is_directed() { 1 } else { 2 }
    }

    fn remove(&mut self, vertex: Vertex, budget: &Budget) -> Result<(), Stop> {
        let mut pending = vec![vertex];
        while let Some(vertex) = pending.pop() {
            if !std::mem::replace(&mut self.is_gone[vertex as usize], true) {
                for next in self.graph.neighbours(vertex) {
                    budget.work(10)?;
                    self.entering[*next as usize] -= 1;
                    pending.extend(self.is_dead_end(*next).then_some(next));
                }
            }
        }
        Ok(())
    }
}

/// A cycle through the root has an edge outside the breadth-first tree, which closes a walk that is no longer than the
/// cycle. After the search the root lies on no shorter cycle, so it can go.
pub(super) fn girth(graph: &Graph, Girth { value, cycle }: &Girth, budget: &Budget) -> Checked {
    require(value.0 == cycle.as_ref().map(|cycle| cycle.len().into()), "the cycle has another length")?;
    if let Some(cycle) = cycle {
        let needed = if cycle.len() == 2 && !graph.is_directed() { 2 } else { 1 };
        let is_joined = |(u, v): &(Vertex, Vertex)| graph.edges_between(*u, *v).len() >= needed;
        require(
            !cycle.is_empty() && steps_around(graph, cycle)?.iter().all(is_joined),
            "the cycle is not in the graph",
        )?;
    }
    let (girth, is_directed) = (cycle.as_ref().map_or(usize::MAX, Vec::len), graph.is_directed());
    let arcs_in = || graph.vertices().map(|vertex| graph.in_neighbours(vertex).len() as u32).collect();
    let entering = if is_directed { arcs_in() } else { degrees(graph) };
    let mut remaining = Remaining { graph, is_gone: vec![false; graph.order()], entering };
    for vertex in graph.vertices() {
        if remaining.is_dead_end(vertex) {
            remaining.remove(vertex, budget)?;
        }
    }
    let (mut depths, mut queue) = (vec![usize::MAX; graph.order()], Vec::new());
    for root in hubs_first(graph) {
        if remaining.is_gone[root as usize] {
            continue;
        }
        depths[root as usize] = 0;
        queue.push((root, None));
        let mut done = 0;
        while let Some(&(vertex, arrival)) = queue.get(done) {
            let depth = depths[vertex as usize];
            if depth + 1 + if is_directed { 0 } else { depth } >= girth {
                break;
            }
            done += 1;
            for (&next, &edge) in graph.neighbours(vertex).iter().zip(graph.incident(vertex)) {
                budget.work(10)?;
                match depths[next as usize] {
                    _ if remaining.is_gone[next as usize] || !is_directed && arrival == Some(edge) => {}
                    usize::MAX => {
                        depths[next as usize] = depth + 1;
                        queue.push((next, Some(edge)));
                    }
                    _ if is_directed && next != root => {}
                    other => require(depth + 1 + other >= girth, "there is a shorter cycle")?,
                }
            }
        }
        queue.drain(..).for_each(|(vertex, _)| depths[vertex as usize] = usize::MAX);
        remaining.remove(root, budget)?;
    }
    Ok(())
}

/// Each is counted at the first of its vertices to be visited: in both directions if the graph has none.
pub(super) fn triangles(graph: &Graph, value: &Integer, budget: &Budget) -> Checked {
    let (mut is_gone, mut closes, mut count) = (vec![false; graph.order()], vec![false; graph.order()], 0u64);
    for first in hubs_first(graph) {
        is_gone[first as usize] = true;
        graph.in_neighbours(first).iter().for_each(|third| closes[*third as usize] = !is_gone[*third as usize]);
        for second in graph.neighbours(first).iter().filter(|second| !is_gone[**second as usize]) {
            let thirds = graph.neighbours(*second);
            budget.work(10 + thirds.len())?;
            count += thirds.iter().filter(|third| closes[**third as usize] & (*third != second)).count() as u64;
        }
        graph.in_neighbours(first).iter().for_each(|third| closes[*third as usize] = false);
    }
    require(*value == (count / if graph.is_directed() { 1 } else { 2 }).into(), "the count is wrong")
}

/// Directions play no part.
pub(super) fn bipartite(graph: &Graph, answer: &Bipartite) -> Checked {
    match answer {
        Bipartite { value: true, parts: Some(parts), odd_cycle: None } if parts.len() == 2 => {
            let (is_left, is_right) = (labelled_members(graph, &parts[0])?, labelled_members(graph, &parts[1])?);
            require(is_left.iter().zip(is_right).all(|(left, right)| *left != right), "the parts are no partition")?;
            let crosses = |&(u, v): &(Vertex, Vertex)| is_left[u as usize] != is_left[v as usize];
            require(graph.edges().iter().all(crosses), "an edge lies within a part")
        }
        Bipartite { value: false, parts: None, odd_cycle: Some(cycle) } => {
            require(cycle.len() % 2 == 1, "the cycle is even")?;
            let is_joined = |&(u, v): &(Vertex, Vertex)| graph.has_edge(u, v) || graph.has_edge(v, u);
            require(steps_around(graph, cycle)?.iter().all(is_joined), "the cycle is not in the graph")
        }
        _ => Err(wrong("the answer lacks its witness")),
    }
}

/// A closed walk leaves each vertex as often as it enters, and stays on one side.
pub(super) fn eulerian(graph: &Graph, answer: &Eulerian, budget: &Budget) -> Checked {
    budget.work(graph.size() * 30)?;
    match answer {
        Eulerian { value: true, circuit: Some(circuit), unbalanced_vertex: None, side: None } => {
            let circuit = all_known(graph, circuit)?;
            require(circuit.first() == circuit.last(), "the walk is not closed")?;
            let step = |pair: &[Vertex]| match graph.is_directed() || pair[0] < pair[1] {
                true => (pair[0], pair[1]),
                false => (pair[1], pair[0]),
            };
            let mut taken: Vec<_> = circuit.windows(2).map(step).collect();
            taken.arrange();
            require(taken == graph.edges(), "the walk does not take each edge once")
        }
        Eulerian { value: false, circuit: None, unbalanced_vertex: Some(vertex), side: None } => {
            let vertex = known(graph, vertex)?;
            let others = |way: Way| way.neighbours(graph, vertex).filter(|other| *other != vertex).count();
            let (out, into) = (others(Way::Forward), others(Way::Backward));
            require(if graph.is_directed() { out != into } else { out % 2 == 1 }, "the vertex is balanced")
        }
        Eulerian { value: false, circuit: None, unbalanced_vertex: None, side: Some(side) } => {
            let is_inside = labelled_members(graph, side)?;
            let sides = || graph.edges().iter().map(|&(u, v)| (is_inside[u as usize], is_inside[v as usize]));
            require(sides().all(|(from, to)| from == to), "an edge leaves the side")?;
            require(sides().any(|(from, _)| from) && sides().any(|(from, _)| !from), "a side has no edge")
        }
        _ => Err(wrong("the answer lacks its witness")),
    }
}
