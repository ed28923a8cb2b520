//! The convex hull.

use jacobian_values::Budget;

use super::plane::Plane;
use super::{Hull, Places, Scattered};
use crate::{Checked, require};

/// The certificate gives each vertex's place among the points. The vertices run to the right and then back, and turn
/// left throughout. So they form a convex lower chain and a concave upper one with the same two ends, and are the
/// corners of a convex polygon. It is the hull if each point is between the chains.
pub(super) fn convex_hull(
    Scattered { points }: &Scattered,
    Hull { value }: &Hull,
    Places { places }: &Places,
    budget: &Budget,
) -> Checked {
    let mut cycle: Vec<_> = places.iter().map(|place| *place as usize).collect();
    let are_given = value.iter().zip(&cycle).all(|(vertex, place)| points.get(*place) == Some(vertex));
    require(are_given && cycle.len() == value.len(), "a vertex is not the point at its place")?;
    let Some(&least) = cycle.first() else { return require(points.is_empty(), "the hull is empty") };
    let (plane, count) = (Plane::new(points, &[], budget)?, cycle.len());
    cycle.push(least);
    let rising = cycle.windows(2).take_while(|pair| plane.order(pair[0], pair[1]).is_lt()).count();
    let (lower, upper) = (&cycle[..=rising], &cycle[rising..]);
    let returns = count == 1 || upper.windows(2).all(|pair| plane.order(pair[0], pair[1]).is_gt());
    require(returns, "the vertices do not run to the right and then back")?;
    for at in (0..count).filter(|_| count > 2) {
        let turn = plane.turn(cycle[at], cycle[at + 1], cycle[(at + 2) % count])?;
        require(turn > 0, "the vertices do not turn left")?;
    }
    for point in 0..points.len() {
        let is_within = plane.order(least, point).is_le() && plane.order(point, cycle[rising]).is_le();
        require(is_within, "a point is beyond the ends of the hull")?;
        if count > 1 {
            let under = lower[1..].partition_point(|vertex| plane.order(*vertex, point).is_lt());
            let over = upper[1..].partition_point(|vertex| plane.order(*vertex, point).is_gt());
            for edge in [&lower[under..], &upper[over..]] {
                require(plane.turn(edge[0], edge[1], point)? >= 0, "a point is outside an edge")?;
            }
        }
    }
    Ok(())
}
