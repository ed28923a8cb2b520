//! Closed formulas in homogeneous coordinates.

use dashu_int::IBig;
use jacobian_values::geometry::{Line, Point};
use jacobian_values::{Budget, Rational, Stop};

use super::sites::Sites;
use crate::integer::big::{product, to_big, to_rational};
use crate::integer::lists::{dot, sum_of_fractions};

pub(super) type Triple = [IBig; 3];

/// A positive multiple of (x, y, 1).
pub(super) fn lifted(Point([x, y]): &Point, budget: &Budget) -> Result<Triple, Stop> {
    let (above, beside) = (to_big(x.numerator()), to_big(y.numerator()));
    if x.denominator() == y.denominator() {
        budget.work(30)?;
        return Ok([above, beside, to_big(x.denominator())]);
    }
    let (own, other) = (to_big(x.denominator()), to_big(y.denominator()));
    Ok([product(&above, &other, budget)?, product(&beside, &own, budget)?, product(&own, &other, budget)?])
}

fn lowered([x, y, scale]: &Triple, budget: &Budget) -> Result<Point, Stop> {
    Ok(Point([to_rational(x, scale, budget)?, to_rational(y, scale, budget)?]))
}

pub(super) fn coefficients(line: &Line) -> Triple {
    line.coefficients().each_ref().map(to_big)
}

/// a*d - b*c
pub(super) fn determinant([a, b]: [&IBig; 2], [c, d]: [&IBig; 2], budget: &Budget) -> Result<IBig, Stop> {
    Ok(product(a, d, budget)? - product(b, c, budget)?)
}

pub(super) fn cross([a, b, c]: &Triple, [x, y, z]: &Triple, budget: &Budget) -> Result<Triple, Stop> {
    Ok([
        determinant([b, c], [y, z], budget)?,
        determinant([c, a], [z, x], budget)?,
        determinant([a, b], [x, y], budget)?,
    ])
}

fn join(from: &Point, to: &Point, budget: &Budget) -> Result<Triple, Stop> {
    cross(&lifted(from, budget)?, &lifted(to, budget)?, budget)
}

/// 1 if the way through the points turns left, -1 if it turns right, and otherwise 0.
pub fn orientation(a: &Point, b: &Point, c: &Point, budget: &Budget) -> Result<i8, Stop> {
    Ok(dot(&join(a, b, budget)?, &lifted(c, budget)?, budget)?.cmp(&IBig::ZERO) as i8)
}

pub fn are_collinear(points: &[Point], budget: &Budget) -> Result<bool, Stop> {
    let Some(second) = points.iter().position(|point| *point != points[0]) else { return Ok(true) };
    let line = join(&points[0], &points[second], budget)?;
    for point in &points[second + 1..] {
        if !dot(&line, &lifted(point, budget)?, budget)?.is_zero() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The numerator and the denominator, not reduced.
fn squared_gap([x, y, w]: &Triple, [u, v, t]: &Triple, budget: &Budget) -> Result<[IBig; 2], Stop> {
    let way = [determinant([x, w], [u, t], budget)?, determinant([y, w], [v, t], budget)?];
    let scale = product(w, t, budget)?;
    Ok([dot(&way, &way, budget)?, product(&scale, &scale, budget)?])
}

pub fn squared_distance(from: &Point, to: &Point, budget: &Budget) -> Result<Rational, Stop> {
    let [above, below] = squared_gap(&lifted(from, budget)?, &lifted(to, budget)?, budget)?;
    to_rational(&above, &below, budget)
}

/// The line through the point that is perpendicular to this one.
fn normal([a, b, _]: &Triple, point: &Triple, budget: &Budget) -> Result<Triple, Stop> {
    cross(point, &[a.clone(), b.clone(), IBig::ZERO], budget)
}

/// Unless the lines are parallel.
fn meet(left: &Triple, right: &Triple, budget: &Budget) -> Result<Option<Point>, Stop> {
    let point = cross(left, right, budget)?;
    (!point[2].is_zero()).then(|| lowered(&point, budget)).transpose()
}

pub fn line_intersection(left: &Line, right: &Line, budget: &Budget) -> Result<Option<Point>, Stop> {
    meet(&coefficients(left), &coefficients(right), budget)
}

pub fn are_perpendicular(left: &Line, right: &Line, budget: &Budget) -> Result<bool, Stop> {
    Ok(dot(&coefficients(left)[..2], &coefficients(right)[..2], budget)?.is_zero())
}

pub fn projection(point: &Point, line: &Line, budget: &Budget) -> Result<Point, Stop> {
    let line = coefficients(line);
    lowered(&cross(&line, &normal(&line, &lifted(point, budget)?, budget)?, budget)?, budget)
}

/// The centre and the squared radius, unless the points are collinear.
pub fn circumcircle([a, b, c]: [&Point; 3], budget: &Budget) -> Result<Option<(Point, Rational)>, Stop> {
    let bisector = |other: &Point| {
        let middle = centroid(&[a.clone(), other.clone()], budget)?;
        normal(&join(a, other, budget)?, &lifted(&middle, budget)?, budget)
    };
    let Some(center) = meet(&bisector(b)?, &bisector(c)?, budget)? else { return Ok(None) };
    let squared_radius = squared_distance(&center, a, budget)?;
    Ok(Some((center, squared_radius)))
}

/// Whether one circle holds all the points, and the circle through the first three distinct ones.
pub fn concyclic(points: &[Point], budget: &Budget) -> Result<(bool, Option<(Point, Rational)>), Stop> {
    let second = points.iter().find(|point| **point != points[0]);
    let third = points.iter().find(|point| **point != points[0] && Some(*point) != second);
    let (Some(second), Some(third)) = (second, third) else { return Ok((true, None)) };
    let circle = circumcircle([&points[0], second, third], budget)?;
    let Some((center, radius)) = &circle else { return Ok((false, None)) };
    let (center, radius) = (lifted(center, budget)?, [radius.numerator(), radius.denominator()].map(to_big));
    for point in points {
        let gap = squared_gap(&center, &lifted(point, budget)?, budget)?;
        if !determinant(gap.each_ref(), radius.each_ref(), budget)?.is_zero() {
            return Ok((false, circle));
        }
    }
    Ok((true, circle))
}

/// Of one point or more.
pub fn centroid(points: &[Point], budget: &Budget) -> Result<Point, Stop> {
    let mean = |axis: usize| {
        let term = |at: usize| Ok([points[at].0[axis].numerator(), points[at].0[axis].denominator()].map(to_big));
        let [above, below] = sum_of_fractions(0..points.len(), &term, budget)?;
        to_rational(&above, &(below * points.len()), budget)
    };
    Ok(Point([mean(0)?, mean(1)?]))
}

pub enum Contact {
    Disjoint,
    Crossing(Point),
    Touching(Point),
    Overlapping([Point; 2]),
}

/// Of closed segments, each given by its two ends.
pub fn segment_intersection(left: &[Point], right: &[Point], budget: &Budget) -> Result<Contact, Stop> {
    let ends = [left, right].concat();
    let (sites, all) = Sites::new(&ends, budget)?;
    let mut shared = Vec::new();
    for (at, end) in all.iter().enumerate() {
        if sites.is_on(end, [&all[at ^ 2], &all[at ^ 3]])? && !shared.contains(&&ends[at]) {
            shared.push(&ends[at]);
        }
    }
    Ok(match shared[..] {
        [only] => Contact::Touching(only.clone()),
        [one, other] => Contact::Overlapping([one.min(other).clone(), one.max(other).clone()]),
        _ if sites.cross([&all[0], &all[1]], [&all[2], &all[3]])? => {
            let lines = [join(&left[0], &left[1], budget)?, join(&right[0], &right[1], budget)?];
            Contact::Crossing(lowered(&cross(&lines[0], &lines[1], budget)?, budget)?)
        }
        _ => Contact::Disjoint,
    })
}
