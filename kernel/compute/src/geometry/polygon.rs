//! Areas and winding numbers.

use jacobian_values::geometry::Point;
use jacobian_values::{Budget, Rational, Stop};

use super::figures::{determinant, lifted, orientation};
use super::sites::compare;
use crate::integer::big::{product, to_rational};
use crate::integer::lists::sum_of_fractions;

pub fn signed_area(vertices: &[Point], budget: &Budget) -> Result<Rational, Stop> {
    if vertices.is_empty() {
        return Ok(Rational::default());
    }
    let term = |at: usize| {
        let ([x, y, w], [u, v, t]) =
            (lifted(&vertices[at], budget)?, lifted(&vertices[(at + 1) % vertices.len()], budget)?);
        Ok([determinant([&x, &y], [&u, &v], budget)?, product(&w, &t, budget)?])
    };
    let [above, below] = sum_of_fractions(0..vertices.len(), &term, budget)?;
    to_rational(&above, &(below * 2), budget)
}

/// Unless the point is on the polygon. It counts the edges that cross the ray from the point to the right.
pub fn winding_number(point: &Point, vertices: &[Point], budget: &Budget) -> Result<Option<i64>, Stop> {
    let height = |vertex: &Point| {
        budget.number(vertex.0[1].numerator().bits().max(point.0[1].numerator().bits()))?;
        Ok(compare(&vertex.0[1], &point.0[1]).then_with(|| compare(&vertex.0[0], &point.0[0])))
    };
    let Some(mut from) = vertices.last() else { return Ok(Some(0)) };
    let (mut before, mut winding) = (height(from)?, 0);
    for to in vertices {
        let now = height(to)?;
        if now.is_eq() {
            return Ok(None);
        }
        if now != before {
            match orientation(from, to, point, budget)? {
                0 => return Ok(None),
                turn if turn == now as i8 => winding += i64::from(turn),
                _ => {}
            }
        }
        (from, before) = (to, now);
    }
    Ok(Some(winding))
}
