//! Whether a polygon is simple. Edge i goes from vertex i to the next.

use jacobian_values::geometry::Point;
use jacobian_values::{Arrange, Budget};

use super::plane::{Meeting, Plane};
use super::{Outline, Places, Simplicity};
use crate::{Checked, require};

/// A polygon that is not simple has fewer than three vertices, or the certificate names two edges that show it.
pub(super) fn simple_polygon(
    Outline { polygon }: &Outline,
    Simplicity { value, edges }: &Simplicity,
    Places { places }: &Places,
    budget: &Budget,
) -> Checked {
    let count = polygon.len();
    require(edges.is_some() == (!value && count > 2), "two edges belong with just the answer false")?;
    let Some(edges) = edges else { return if *value { require_simple(polygon, places, budget) } else { Ok(()) } };
    let (first, second) = match places[..] {
        [first, second] if first < second && (second as usize) < count => (first as usize, second as usize),
        _ => return require(false, "the certificate does not name two edges"),
    };
    let ends = |edge: usize| vec![polygon[edge].clone(), polygon[(edge + 1) % count].clone()];
    require(*edges == [ends(first), ends(second)], "the edges are not those that the certificate names")?;
    let plane = Plane::new(&edges[0], &edges[1], budget)?;
    let are_neighbours = second == first + 1 || second == first + count - 1;
    let clash = match plane.meeting([0, 1], [2, 3])? {
        Meeting::Apart => false,
        Meeting::Across { .. } => !are_neighbours,
        Meeting::Along([start, end]) => !are_neighbours || plane.order(start, end).is_ne(),
    };
    require(clash, "the edges meet at most in the vertex between them")
}

/// Sweeps from left to right with a list of the edges in hand, from the lowest up. Where two edges start, the
/// certificate names the edge under them, or the number of edges for none.
///
/// Each vertex is strictly between the neighbours of its edges in the list. So when two edges become neighbours, and
/// again when they cease to be, the lower is strictly below the other, or else they start or end together there. They
/// cannot do both, and are straight, so the lower is strictly below in between. The whole list is then in strict order
/// throughout, but for the two edges at a vertex, and so no others meet.
pub(super) fn require_simple(vertices: &[Point], unders: &[u32], budget: &Budget) -> Checked {
    const ABSENT: usize = usize::MAX;
    let (plane, count) = (Plane::new(vertices, &[], budget)?, vertices.len());
    require(count > 2, "there are fewer than three vertices")?;
    let mut order = Vec::from_iter(0..count);
    order.arrange_by(|left, right| plane.order(*left, *right));
    require(order.windows(2).all(|pair| plane.order(pair[0], pair[1]).is_lt()), "two vertices are the same")?;
    // The list is a ring, closed by the number `count`.
    let (mut above, mut below) = (vec![ABSENT; count + 1], vec![count; count + 1]);
    above[count] = count;
    let mut unders = unders.iter();
    for vertex in order {
        let (before, after) = ((vertex + count - 1) % count, (vertex + 1) % count);
        let is_in_hand = |edge: usize| above.get(edge).is_some_and(|next| *next != ABSENT);
        let (under, over, started): (_, _, &[usize]) = match (is_in_hand(before), is_in_hand(vertex)) {
            (false, false) => {
                let under = unders.next().map_or(ABSENT, |under| *under as usize);
                require(is_in_hand(under), "the edge under a vertex is not in hand")?;
                let is_upward = plane.turn(vertex, before, after)? > 0;
                (under, above[under], &if is_upward { [before, vertex] } else { [vertex, before] })
            }
            (true, false) => (below[before], above[before], &[vertex]),
            (false, true) => (below[vertex], above[vertex], &[before]),
            (true, true) => {
                let (lower, upper) = if above[before] == vertex { (before, vertex) } else { (vertex, before) };
                require(above[lower] == upper, "an edge runs between two that end together")?;
                (below[lower], above[upper], &[])
            }
        };
        for (edge, side) in [(under, 1), (over, -1)].into_iter().filter(|(edge, _)| *edge != count) {
            let [left, right] = plane.ends([edge, (edge + 1) % count]);
            require(plane.turn(left, right, vertex)? == side, "a vertex is not strictly between its neighbours")?;
        }
        (above[before], above[vertex]) = (ABSENT, ABSENT);
        let mut last = under;
        for &edge in started.iter().chain([&over]) {
            (above[last], below[edge]) = (edge, last);
            last = edge;
        }
    }
    Ok(())
}
