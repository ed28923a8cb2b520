//! Areas and winding numbers.

use jacobian_values::geometry::Point;
use jacobian_values::integer::product;
use jacobian_values::{Budget, Rational, Stop};

use super::plane::{Plane, Sum, are_collinear, lifted, minor};
use super::simplicity::require_simple;
use super::{Location, Outline, Places, PointAndPolygon};
use crate::{Checked, Only, require};

/// Half the sum of the cross products of successive vertices.
fn shoelace(vertices: &[Point], budget: &Budget) -> Result<Rational, Stop> {
    let Some(last) = vertices.last() else { return Ok(Rational::default()) };
    let (mut from, mut sum) = (lifted(last, budget)?, Sum::new());
    for vertex in vertices {
        let to = lifted(vertex, budget)?;
        sum.add(&minor(&from, &to, 2, budget)?, &product(&from[2], &to[2], budget)?, budget)?;
        from = to;
    }
    sum.over(2, budget)
}

pub(super) fn signed_area(Outline { polygon }: &Outline, answer: &Only<Rational>, (): &(), budget: &Budget) -> Checked {
    require(answer.value == shoelace(polygon, budget)?, "the area is wrong")
}

/// A simple polygon winds once around its inside, one way or the other. A flat one encloses nothing.
pub(super) fn area(Outline { polygon }: &Outline, answer: &Only<Rational>, sweep: &Places, budget: &Budget) -> Checked {
    if !are_collinear(polygon, budget)? {
        require_simple(polygon, &sweep.places, budget)?;
    }
    let signed = shoelace(polygon, budget)?;
    require(answer.value == signed.clone().max(-signed), "the area is wrong")
}

/// The winding number counts the edges that pass under the point: those going right, less those going left.
pub(super) fn point_location(
    PointAndPolygon { point, polygon }: &PointAndPolygon,
    Location { value, winding_number }: &Location,
    (): &(),
    budget: &Budget,
) -> Checked {
    let (plane, point) = (Plane::new(polygon, std::slice::from_ref(point), budget)?, polygon.len());
    let mut winding = Some(0i64);
    for from in 0..polygon.len() {
        budget.work(20)?;
        let [left, right] = plane.ends([from, (from + 1) % polygon.len()]);
        if plane.order(left, point).is_le() && plane.order(point, right).is_le() {
            winding = match plane.turn(left, right, point)? {
                0 => None,
                1 => winding.map(|count| if left == from { count + 1 } else { count - 1 }),
                _ => winding,
            };
        }
    }
    require(*winding_number == winding.map(Into::into), "the winding number is wrong")?;
    let place = match winding {
        None => "boundary",
        Some(0) => "outside",
        Some(_) => "inside",
    };
    require(value == place, "the place is wrong")
}
