//! Planarity: an embedding, or a subdivision of K5 or K3,3.

mod kuratowski;
mod left_right;

use jacobian_values::graph::{Edge, Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop};

use left_right::LeftRight;

pub struct Kuratowski {
    pub edges: Vec<Edge>,
    /// Five or six.
    pub branch_vertices: Vec<Vertex>,
}

/// Each vertex's neighbours in cyclic order, or the obstacle.
pub fn embedding(graph: &Graph, budget: &Budget) -> Result<Result<Vec<Vec<Vertex>>, Kuratowski>, Stop> {
    let mut edges: Vec<_> = graph.edges().iter().filter(|(u, v)| u != v).map(|&(u, v)| (u.min(v), u.max(v))).collect();
    edges.arrange();
    edges.dedup();
    if let Some(test) = LeftRight::passed(graph.order(), &edges, budget)? {
        return test.embedding(budget).map(Ok);
    }
    let (mut edges, mut degrees) = (kuratowski::subdivision(graph.order(), edges, budget)?, vec![0; graph.order()]);
    for edge in &mut edges {
        degrees[edge.0 as usize] += 1;
        degrees[edge.1 as usize] += 1;
        if !graph.has_edge(edge.0, edge.1) {
            *edge = (edge.1, edge.0);
        }
    }
    edges.arrange();
    Ok(Err(Kuratowski {
        edges,
        branch_vertices: graph.vertices().filter(|vertex| degrees[*vertex as usize] > 2).collect(),
    }))
}

/// For each vertex, some of the edges at it, by their places.
struct Rows {
    starts: Vec<u32>,
    edges: Vec<u32>,
}

impl Rows {
    /// `has_both` keeps each edge at its second end too.
    fn new(order: usize, edges: &[Edge], has_both: bool) -> Rows {
        let ends = |&(u, v): &Edge| [u, v].into_iter().take(1 + usize::from(has_both)).map(|end| end as usize);
        let mut starts = vec![0; order + 1];
        edges.iter().flat_map(ends).for_each(|end| starts[end] += 1);
        (1..=order).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut places = vec![0; starts[order] as usize];
        for (place, edge) in edges.iter().enumerate().rev() {
            for end in ends(edge) {
                starts[end] -= 1;
                places[starts[end] as usize] = place as u32;
            }
        }
        Rows { starts, edges: places }
    }

    fn of(&self, vertex: Vertex) -> &[u32] {
        &self.edges[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    fn sort_by(&mut self, keys: &[i64]) {
        for bounds in self.starts.windows(2) {
            self.edges[bounds[0] as usize..bounds[1] as usize].arrange_by_key(|edge| keys[*edge as usize]);
        }
    }
}
