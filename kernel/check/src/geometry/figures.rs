//! Points, lines, segments and circles, each checked against its definition.

use jacobian_values::geometry::Point;
use jacobian_values::{Budget, Integer, Rational, Stop};
use num_traits::Zero;

use super::plane::{Meeting, Plane, Sum, are_collinear, join, minor, side};
use super::{
    Circle, Concyclic, Foot, LineMeeting, Lines, PointAndLine, Scattered, SegmentMeeting, Segments, Triangle, Two,
};
use crate::matrix::lemmas::dot;
use crate::{Checked, Only, require};

const WRONG: &str = "the value is wrong";

pub(super) fn orientation(
    Triangle { points }: &Triangle,
    Only { value }: &Only<Integer>,
    (): &(),
    budget: &Budget,
) -> Checked {
    require(*value == side(&join(&points[0], &points[1], budget)?, &points[2], budget)?.into(), WRONG)
}

pub(super) fn collinear(input: &Scattered, Only { value }: &Only<bool>, (): &(), budget: &Budget) -> Checked {
    require(*value == are_collinear(&input.points, budget)?, WRONG)
}

fn distance(from: &Point, to: &Point, budget: &Budget) -> Result<Rational, Stop> {
    let square = |at: usize| from.0[at].plus(&-to.0[at].clone(), budget)?.power(2, budget);
    square(0)?.plus(&square(1)?, budget)
}

pub(super) fn squared_distance(
    Two { left, right }: &Two<Point>,
    Only { value }: &Only<Rational>,
    (): &(),
    budget: &Budget,
) -> Checked {
    require(*value == distance(left, right, budget)?, WRONG)
}

fn holds_all(Circle { center, squared_radius }: &Circle, points: &[Point], budget: &Budget) -> Result<bool, Stop> {
    for point in points {
        if distance(center, point, budget)? != *squared_radius {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Just one circle goes through three points that are not collinear.
fn require_circle(corners: &[Point], circle: &Option<Circle>, budget: &Budget) -> Checked {
    require(circle.is_none() == are_collinear(corners, budget)?, "just the collinear points have no circle")?;
    let Some(circle) = circle else { return Ok(()) };
    require(holds_all(circle, corners, budget)?, "the circle misses a point")
}

pub(super) fn circumcircle(input: &Triangle, answer: &Only<Option<Circle>>, (): &(), budget: &Budget) -> Checked {
    require_circle(&input.points, &answer.value, budget)
}

/// Two points are always on a circle. Three distinct ones are on none if they are collinear, and otherwise on one.
pub(super) fn concyclic(
    Scattered { points }: &Scattered,
    Concyclic { value, circle }: &Concyclic,
    (): &(),
    budget: &Budget,
) -> Checked {
    let mut corners = Vec::new();
    for point in points.iter() {
        if corners.len() < 3 && !corners.contains(point) {
            corners.push(point.clone());
        }
    }
    require_circle(&corners, circle, budget)?;
    let holds = circle.as_ref().map_or(Ok(corners.len() < 3), |circle| holds_all(circle, points, budget))?;
    require(*value == holds, WRONG)
}

pub(super) fn centroid(Scattered { points }: &Scattered, answer: &Only<Point>, (): &(), budget: &Budget) -> Checked {
    require(!points.is_empty(), "there are no points")?;
    for (axis, mean) in answer.value.0.iter().enumerate() {
        let mut sum = Sum::new();
        for Point(numbers) in points.iter() {
            sum.add(numbers[axis].numerator(), numbers[axis].denominator(), budget)?;
        }
        require(*mean == sum.over(points.len(), budget)?, WRONG)?;
    }
    Ok(())
}

fn are_parallel(Lines { left, right }: &Lines, budget: &Budget) -> Result<bool, Stop> {
    Ok(minor(left.coefficients(), right.coefficients(), 2, budget)?.is_zero())
}

pub(super) fn parallel(lines: &Lines, Only { value }: &Only<bool>, (): &(), budget: &Budget) -> Checked {
    require(*value == are_parallel(lines, budget)?, WRONG)
}

pub(super) fn perpendicular(Lines { left, right }: &Lines, answer: &Only<bool>, (): &(), budget: &Budget) -> Checked {
    require(answer.value == dot(&left.coefficients()[..2], &right.coefficients()[..2], budget)?.is_zero(), WRONG)
}

/// Lines are read in a normal form, so they coincide when they are equal.
pub(super) fn line_intersection(
    lines: &Lines,
    LineMeeting { value, status }: &LineMeeting,
    (): &(),
    budget: &Budget,
) -> Checked {
    let is_parallel = are_parallel(lines, budget)?;
    let expected = match (is_parallel, lines.left == lines.right) {
        (false, _) => "crossing",
        (true, false) => "parallel",
        (true, true) => "coincident",
    };
    require(status == expected, "the status is wrong")?;
    require(value.is_none() == is_parallel, "just the lines that cross have a point")?;
    let Some(point) = value else { return Ok(()) };
    for line in [&lines.left, &lines.right] {
        require(side(line.coefficients(), point, budget)? == 0, "the point is not on both lines")?;
    }
    Ok(())
}

pub(super) fn segment_intersection(
    Segments { left, right }: &Segments,
    SegmentMeeting { value, status }: &SegmentMeeting,
    (): &(),
    budget: &Budget,
) -> Checked {
    let plane = Plane::new(left, right, budget)?;
    let expected = match (plane.meeting([0, 1], [2, 3])?, &value[..]) {
        (Meeting::Apart, []) => "disjoint",
        (Meeting::Across { at_an_end }, [point]) => {
            for ends in [left, right] {
                let line = join(&ends[0], &ends[1], budget)?;
                require(side(&line, point, budget)? == 0, "the point is not on both lines")?;
            }
            if at_an_end { "touching" } else { "crossing" }
        }
        (Meeting::Along([start, end]), _) => {
            let mut ends = vec![plane.point(start).clone(), plane.point(end).clone()];
            ends.dedup();
            require(*value == ends, "these are not the ends of the overlap")?;
            if ends.len() == 1 { "touching" } else { "overlapping" }
        }
        _ => return require(false, "the number of points is wrong"),
    };
    require(status == expected, "the status is wrong")
}

/// The foot is on the line, and is the point itself or is joined to it by a perpendicular.
pub(super) fn projection(
    PointAndLine { point, line }: &PointAndLine,
    Foot { value, squared_distance }: &Foot,
    (): &(),
    budget: &Budget,
) -> Checked {
    require(side(line.coefficients(), value, budget)? == 0, "the foot is not on the line")?;
    let way = join(point, value, budget)?;
    require(dot(&way[..2], &line.coefficients()[..2], budget)?.is_zero(), "the way to the foot is not perpendicular")?;
    require(*squared_distance == distance(point, value, budget)?, "the distance is wrong")
}
