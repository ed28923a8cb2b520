//! The inputs, answers and certificates of plane geometry.

use jacobian_values::geometry::{Arrangement, Line, Point, Points, Polygon};
use jacobian_values::{Error, Integer, Matrix, Rational, fields};

fields! {
    pub struct Scattered {
        /// Pairs of rational numbers, or the same as text with a point on each line.
        points: Points,
    }

    pub struct Triangle {
        /// Three points, such as [[0, 0], [1, 0], [0, "1/2"]].
        points: Points,
    } => settle_triangle;

    pub struct Two<T> { left: T, right: T }

    pub struct Lines {
        /// An equation such as "y = 2*x + 1", or two points.
        left: Line,
        right: Line,
    }

    pub struct Segments {
        /// The two ends, which may be the same.
        left: Points,
        right: Points,
    } => settle_segments;

    pub struct PointAndLine {
        point: Point,
        /// An equation such as "y = 2*x + 1", or two points.
        line: Line,
    }

    pub struct Outline {
        /// The vertices in order. One that is repeated at once, or the first at the end, counts once.
        polygon: Polygon,
    }

    pub struct PointAndPolygon {
        point: Point,
        /// The vertices in order.
        polygon: Polygon,
    }

    pub struct Projective {
        /// Distinct lines: forms such as "x + y - z", equations such as "y = 1", or [a, b, c] for a*x + b*y + c*z = 0.
        lines: Arrangement,
    }

    pub struct Circle { center: Point, squared_radius: Rational }

    pub struct Concyclic {
        value: bool,
        /// The circle through the first three distinct points, if there is one.
        circle: Option<Circle>,
    }

    pub struct LineMeeting {
        value: Option<Point>,
        /// crossing, parallel or coincident.
        status: String,
    }

    pub struct SegmentMeeting {
        /// No point, the one common point, or the two ends of the overlap in lexicographic order.
        value: Vec<Point>,
        /// disjoint, crossing (inside both), touching (at an end of one) or overlapping.
        status: String,
    }

    pub struct Foot { value: Point, squared_distance: Rational }

    pub struct Hull {
        /// Anticlockwise from the lexicographically least.
        value: Vec<Point>,
    }

    pub struct Simplicity {
        value: bool,
        /// Two edges that meet where they should not.
        edges: Option<Vec<Vec<Point>>>,
    }

    pub struct Location {
        /// inside, boundary or outside.
        value: String,
        /// The anticlockwise turns of the polygon around a point that is not on it.
        winding_number: Option<Integer>,
    }

    pub struct Flats {
        /// For each point where lines meet, all the lines through it, counted from 0. In lexicographic order.
        value: Vec<Vec<u32>>,
        /// Those points [x, y, z], in coprime integers of which the last that is not 0 is positive.
        points: Matrix<Integer>,
        /// Pairs [m, count]: so many points lie on exactly m lines.
        multiplicities: Vec<Vec<u32>>,
    }

    /// Numbers of points or of edges, counted from 0. The checker says which.
    pub struct Places { places: Vec<u32> }
}

fn exactly(count: usize, points: &Points, field: &str) -> Result<(), Error> {
    if points.len() != count {
        return Err(Error::invalid(format!("expected {count} points, found {}", points.len()), "").at(field));
    }
    Ok(())
}

fn settle_triangle(Triangle { points }: &mut Triangle) -> Result<(), Error> {
    exactly(3, points, "points")
}

fn settle_segments(Segments { left, right }: &mut Segments) -> Result<(), Error> {
    exactly(2, left, "left").and(exactly(2, right, "right"))
}
