//! Numbers of triangles and of spanning trees.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Integer, Matrix, Rational, Stop};

use super::cores::degrees;
use super::search::{Direction, Forest};
use crate::matrix::{Divisor, determinant};
use crate::modular::vector::loops;

/// Cycles of length 3, in a graph without parallel edges.
pub fn triangle_count(graph: &Graph, budget: &Budget) -> Result<u64, Stop> {
    let (order, size) = (graph.order() as u64, graph.size() as u64);
    if order * order <= 256 * size { by_bits(graph, budget) } else { by_marks(graph, budget) }
}

/// Each triangle is counted at its edge from the first vertex: among the later ends that close it.
fn by_bits(graph: &Graph, budget: &Budget) -> Result<u64, Stop> {
    let words = graph.order().div_ceil(64);
    let rows = |direction: Direction| {
        budget.allocate(graph.order() as u64, 8 * words as u64)?;
        let mut bits = vec![0u64; graph.order() * words];
        for vertex in graph.vertices() {
            // Undirected, the third vertex comes last of all. Directed, it only comes after the first.
            let counts =
                |end: &&Vertex| **end > vertex || **end < vertex && graph.is_directed() && direction == Direction::Out;
            for end in direction.row(graph, vertex).iter().filter(counts) {
                bits[vertex as usize * words + *end as usize / 64] |= 1 << (end % 64);
            }
        }
        Ok::<_, Stop>(bits)
    };
    let (out, into) = (rows(Direction::Out)?, rows(Direction::In)?);
    let mut count = 0;
    for first in graph.vertices() {
        let later = graph.neighbours(first).iter().filter(|second| **second > first);
        budget.work(10 + graph.neighbours(first).len() * words)?;
        count += loops(
            #[inline(always)]
            || {
                let (mut count, skipped) = (0, first as usize / 64);
                let closing = &into[first as usize * words..][skipped..words];
                for second in later {
                    for (a, b) in out[*second as usize * words..][skipped..words].iter().zip(closing) {
                        count += u64::from((a & b).count_ones());
                    }
                }
                count
            },
        );
    }
    Ok(count)
}

/// With each edge kept only at its end of lower degree, no vertex keeps more than about sqrt(2m).
fn by_marks(graph: &Graph, budget: &Budget) -> Result<u64, Stop> {
    let degrees = degrees(graph);
    let rank = |vertex: Vertex| (degrees[vertex as usize], vertex);
    let higher = |direction: Direction| {
        let (mut starts, mut ends) = (vec![0], Vec::with_capacity(graph.size()));
        for vertex in graph.vertices() {
            ends.extend(direction.row(graph, vertex).iter().filter(|end| rank(**end) > rank(vertex)));
            starts.push(ends.len());
        }
        (starts, ends)
    };
    let lists: Vec<(Vec<usize>, Vec<Vertex>)> = Direction::all(graph).iter().copied().map(higher).collect();
    let row = |index: usize, vertex: Vertex| {
        let (starts, ends) = &lists[index];
        &ends[starts[vertex as usize]..starts[vertex as usize + 1]]
    };
    let (mut is_marked, mut count) = (vec![false; graph.order()], 0);
    // From the lowest vertex to the middle one, on to the highest, and back: with the arcs, and then against them.
    for forward in 0..lists.len() {
        for lowest in graph.vertices() {
            let closing = row(lists.len() - 1 - forward, lowest);
            closing.iter().for_each(|highest| is_marked[*highest as usize] = true);
            for middle in row(forward, lowest) {
                let onward = row(forward, *middle);
                budget.work(10 + onward.len())?;
                count += onward.iter().filter(|highest| is_marked[**highest as usize]).count() as u64;
            }
            closing.iter().for_each(|highest| is_marked[*highest as usize] = false);
        }
    }
    Ok(count)
}

/// By the matrix-tree theorem. A directed graph's trees lead away from `root`, or from any vertex.
pub fn spanning_tree_count(
    graph: &Graph,
    root: Option<Vertex>,
    certify: bool,
    budget: &Budget,
) -> Result<(Integer, Option<Divisor>), Stop> {
    let order = graph.order();
    if order == 0 || Forest::from(graph, 0, Direction::Any, budget)?.reached.len() < order {
        return Ok((0.into(), None));
    }
    budget.allocate(order as u64, 8 * order as u64)?;
    let mut laplacian = vec![0i64; order * order];
    for (vertex, row) in (0..).zip(laplacian.chunks_mut(order)) {
        for from in graph.in_neighbours(vertex) {
            row[*from as usize] -= 1;
            row[vertex as usize] += 1;
        }
        row[0] = i64::from(root.map_or(graph.is_directed() || vertex == 0, |root| root == vertex));
    }
    let matrix = Matrix::from_fn(order, order, budget, |row, column| Rational::from(laplacian[row * order + column]))?;
    let (count, divisor) = determinant(&matrix, &None, certify, budget)?;
    Ok((count.numerator().clone(), divisor))
}
