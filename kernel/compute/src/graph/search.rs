//! Breadth-first search.

use jacobian_values::graph::{Edge, Graph, Vertex};
use jacobian_values::{Budget, Stop};

use super::NONE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Out,
    In,
    Any,
}

impl Direction {
    /// Both directions of a directed graph, or the one of an undirected graph.
    pub fn all(graph: &Graph) -> &'static [Direction] {
        &[Direction::Out, Direction::In][..1 + usize::from(graph.is_directed())]
    }

    pub fn reversed(self) -> Direction {
        match self {
            Direction::Out => Direction::In,
            Direction::In => Direction::Out,
            Direction::Any => Direction::Any,
        }
    }

    /// For `Out` and `In`.
    #[inline]
    pub fn row(self, graph: &Graph, vertex: Vertex) -> &[Vertex] {
        if self == Direction::In { graph.in_neighbours(vertex) } else { graph.neighbours(vertex) }
    }

    /// The edges of [`Direction::row`].
    #[inline]
    pub fn edges(self, graph: &Graph, vertex: Vertex) -> &[u32] {
        if self == Direction::In { graph.in_incident(vertex) } else { graph.incident(vertex) }
    }

    #[inline]
    pub fn rows(self, graph: &Graph, vertex: Vertex) -> [&[Vertex]; 2] {
        let is_both = self == Direction::Any && graph.is_directed();
        [self.row(graph, vertex), if is_both { graph.in_neighbours(vertex) } else { &[] }]
    }
}

pub(super) struct Forest {
    /// `NONE` until the vertex is reached.
    pub depths: Vec<u32>,
    pub parents: Vec<Vertex>,
    /// The vertices as they were reached.
    pub reached: Vec<Vertex>,
}

impl Forest {
    pub fn new(graph: &Graph) -> Forest {
        let order = graph.order();
        Forest { depths: vec![NONE; order], parents: vec![NONE; order], reached: Vec::with_capacity(order) }
    }

    pub fn from(graph: &Graph, root: Vertex, direction: Direction, budget: &Budget) -> Result<Forest, Stop> {
        let mut forest = Forest::new(graph);
        forest.grow(graph, root, direction, budget)?;
        Ok(forest)
    }

    pub fn has(&self, vertex: Vertex) -> bool {
        self.depths[vertex as usize] != NONE
    }

    /// Adds a tree, unless the root is in one already, and says whether it did.
    pub fn grow(&mut self, graph: &Graph, root: Vertex, direction: Direction, budget: &Budget) -> Result<bool, Stop> {
        if self.has(root) {
            return Ok(false);
        }
        let mut done = self.reached.len();
        self.depths[root as usize] = 0;
        self.reached.push(root);
        while let Some(&vertex) = self.reached.get(done) {
            done += 1;
            let (rows, depth) = (direction.rows(graph, vertex), self.depths[vertex as usize] + 1);
            budget.work(5 + 3 * (rows[0].len() + rows[1].len()))?;
            for row in rows {
                for &next in row {
                    if self.depths[next as usize] == NONE {
                        (self.depths[next as usize], self.parents[next as usize]) = (depth, vertex);
                        self.reached.push(next);
                    }
                }
            }
        }
        Ok(true)
    }

    /// The cycle that an edge between two vertices of one tree closes, from their common ancestor down to `from`.
    pub fn cycle(&self, mut from: Vertex, mut to: Vertex) -> Vec<Vertex> {
        let (mut down, mut up) = (Vec::new(), Vec::new());
        while from != to {
            let (end, side) = match self.depths[from as usize] >= self.depths[to as usize] {
                true => (&mut from, &mut down),
                false => (&mut to, &mut up),
            };
            side.push(*end);
            *end = self.parents[*end as usize];
        }
        [from].into_iter().chain(down.into_iter().rev()).chain(up).collect()
    }
}

/// In the graph's order, each with its inner end first.
pub fn edges_leaving(graph: &Graph, side: &[Vertex]) -> Vec<Edge> {
    let mut is_inside = vec![false; graph.order()];
    side.iter().for_each(|vertex| is_inside[*vertex as usize] = true);
    let crossing = graph.edges().iter().filter(|(u, v)| is_inside[*u as usize] != is_inside[*v as usize]);
    let outward =
        |&(u, v): &Edge| if is_inside[u as usize] { Some((u, v)) } else { (!graph.is_directed()).then_some((v, u)) };
    crossing.filter_map(outward).collect()
}
