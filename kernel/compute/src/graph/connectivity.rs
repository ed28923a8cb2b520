//! Vertex and edge connectivity, from fans of paths between each vertex and those before it in a random order.
//!
//! The k-th vertex has about n/k others nearer than the first goal, so in a sparse graph the searches visit about
//! n log n vertices for each path of a fan.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::components::spanning_edges;
use super::fans::{EdgeFans, Fan, VertexFans};
use super::search::Direction;

#[derive(Default)]
pub struct Connectivity {
    pub value: usize,
    /// The vertices of a smallest cut or, for edges, of the side that its edges leave.
    pub vertices: Option<Vec<Vertex>>,
    pub ordering: Vec<Vertex>,
    /// The fans, in the order in which the checker walks them.
    pub steps: Vec<u32>,
}

impl Connectivity {
    /// Runs `pass` once, and again if a proof is wanted and the value fell on the way.
    fn settled(
        mut self,
        graph: &Graph,
        certify: bool,
        mut pass: impl FnMut(&mut Connectivity, &[Vertex], bool) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let mut ordering = Vec::from_iter(graph.vertices());
        crate::shuffle::shuffle(&mut ordering, &mut fastrand::Rng::with_seed(1));
        let bound = self.value;
        pass(&mut self, &ordering, certify)?;
        if certify && self.value < bound {
            self.steps.clear();
            pass(&mut self, &ordering, true)?;
        }
        self.vertices.iter_mut().for_each(|vertices| vertices.sort_unstable());
        Ok(Connectivity { ordering, ..self })
    }
}

fn poll_steps(steps: &[u32], budget: &Budget) -> Result<(), Stop> {
    if steps.len() > 1 << 20 { budget.allocate(steps.len() as u64, 8) } else { Ok(()) }
}

pub fn vertex_connectivity(graph: &Graph, certify: bool, budget: &Budget) -> Result<Connectivity, Stop> {
    let mut best = Connectivity { value: graph.order().saturating_sub(1), ..Connectivity::default() };
    if graph.order() < 2 || spanning_edges(graph, graph.is_directed(), budget)?.is_err() {
        return Ok(Connectivity { vertices: (graph.order() > 1).then(Vec::new), ..Connectivity::default() });
    }
    for (vertex, direction) in
        graph.vertices().flat_map(|vertex| Direction::all(graph).iter().map(move |d| (vertex, d)))
    {
        let others =
            || direction.row(graph, vertex).chunk_by(|a, b| a == b).map(|run| run[0]).filter(|end| *end != vertex);
        if others().count() < best.value {
            (best.value, best.vertices) = (others().count(), Some(others().collect()));
        }
    }
    let mut fans = VertexFans::new(graph);
    best.settled(graph, certify, |best, ordering, records| {
        let mut test = |best: &mut Connectivity, start, direction, is_goal: &[bool]| {
            let fan = Fan { start, direction, is_goal, wanted: best.value };
            if let Some(cut) = fans.find(&fan, records.then_some(&mut best.steps), budget)? {
                (best.value, best.vertices) = (cut.len(), Some(cut));
            }
            poll_steps(&best.steps, budget)
        };
        let [mut is_earlier, mut is_adjacent] = [(); 2].map(|()| vec![false; graph.order()]);
        for (place, &vertex) in ordering.iter().enumerate() {
            if best.value == 1 && !records {
                break;
            } else if place >= best.value {
                Direction::all(graph).iter().try_for_each(|direction| test(best, vertex, *direction, &is_earlier))?;
            } else {
                graph.in_neighbours(vertex).iter().for_each(|other| is_adjacent[*other as usize] = true);
                for &other in &ordering[..if graph.is_directed() { best.value } else { place }] {
                    if other != vertex && !is_adjacent[other as usize] {
                        test(best, other, Direction::Out, &is_adjacent)?;
                    }
                }
                graph.in_neighbours(vertex).iter().for_each(|other| is_adjacent[*other as usize] = false);
            }
            is_earlier[vertex as usize] = true;
        }
        Ok(())
    })
}

pub fn edge_connectivity(graph: &Graph, certify: bool, budget: &Budget) -> Result<Connectivity, Stop> {
    if graph.order() < 2 {
        return Ok(Connectivity::default());
    }
    if let Err(side) = spanning_edges(graph, graph.is_directed(), budget)? {
        return Ok(Connectivity { vertices: Some(side), ..Connectivity::default() });
    }
    // Arcs that enter a set are those that leave the rest.
    let side = |mut reached: Vec<Vertex>, direction: Direction| {
        reached.sort_unstable();
        let is_left = |vertex: &Vertex| reached.binary_search(vertex).is_ok() == (direction == Direction::Out);
        Some(graph.vertices().filter(is_left).collect())
    };
    let degree =
        |vertex, direction: Direction| direction.row(graph, vertex).iter().filter(|end| **end != vertex).count();
    let corners =
        graph.vertices().flat_map(|vertex| Direction::all(graph).iter().map(move |direction| (vertex, *direction)));
    let (vertex, direction) =
        corners.min_by_key(|(vertex, direction)| degree(*vertex, *direction)).expect("there is a vertex");
    let best = Connectivity {
        value: degree(vertex, direction),
        vertices: side(vec![vertex], direction),
        ..Connectivity::default()
    };
    let mut fans = EdgeFans::new(graph);
    best.settled(graph, certify, |best, ordering, records| {
        let mut is_goal = vec![false; graph.order()];
        for pair in ordering.windows(2) {
            if best.value == 1 && !records {
                break;
            }
            is_goal[pair[0] as usize] = true;
            for &direction in Direction::all(graph) {
                let fan = Fan { start: pair[1], direction, is_goal: &is_goal, wanted: best.value };
                if let Some((value, reached)) = fans.find(&fan, records.then_some(&mut best.steps), budget)? {
                    (best.value, best.vertices) = (value, side(reached, direction));
                }
                poll_steps(&best.steps, budget)?;
            }
        }
        Ok(())
    })
}
