//! Degrees and core numbers.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop};

use super::search::Direction;

/// Arcs in and out both count, and a loop counts twice.
pub fn degrees(graph: &Graph) -> Vec<u32> {
    let degree = |vertex| {
        let more = if graph.is_directed() { graph.in_neighbours(vertex) } else { graph.edges_between(vertex, vertex) };
        (graph.neighbours(vertex).len() + more.len()) as u32
    };
    graph.vertices().map(degree).collect()
}

/// The core numbers, and the order in which vertices of least degree were taken away (Batagelj and Zaveršnik).
pub fn core_numbers(graph: &Graph, budget: &Budget) -> Result<(Vec<u32>, Vec<Vertex>), Stop> {
    let mut degrees = degrees(graph);
    let mut ordering = Vec::from_iter(graph.vertices());
    ordering.arrange_by_key(|vertex| degrees[*vertex as usize]);
    let mut places = vec![0; graph.order()];
    // Where the vertices of each degree begin.
    let mut starts = Vec::new();
    for (place, vertex) in ordering.iter().enumerate() {
        places[*vertex as usize] = place;
        starts.resize(degrees[*vertex as usize] as usize + 1, place);
    }
    for place in 0..graph.order() {
        let vertex = ordering[place];
        for &other in Direction::Any.rows(graph, vertex).into_iter().flatten() {
            budget.work(10)?;
            let degree = degrees[other as usize];
            if degree > degrees[vertex as usize] {
                let front = starts[degree as usize];
                ordering.swap(front, places[other as usize]);
                let displaced = ordering[places[other as usize]];
                places.swap(other as usize, displaced as usize);
                starts[degree as usize] += 1;
                degrees[other as usize] -= 1;
            }
        }
    }
    Ok((degrees, ordering))
}
