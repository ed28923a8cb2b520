//! Points and circles.

use jacobian_check::Only;
use jacobian_check::geometry::{self as check, Circle, Concyclic, Scattered, Triangle, Two};
use jacobian_compute::geometry as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::geometry::Point;
use jacobian_values::{Error, Integer, Rational};

use crate::plainly;

fn circle((center, squared_radius): (Point, Rational)) -> Circle {
    Circle { center, squared_radius }
}

pub static ORIENTATION: Entry<Triangle, (), Only<Integer>, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.orientation",
        title: "Orientation of three points",
        description: "1 if three points of the plane run anticlockwise, -1 if clockwise, and 0 if they are collinear.",
        tags: "counterclockwise, ccw, left turn, right turn, side of a line, triangle",
        paraphrases: "is a point to the left or right of a directed line; which way does the path from A through B to \
            C turn; clockwise or counter-clockwise order; sign of the 2D cross product; orient2d",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"points": [[0, 0], [4, 0], [1, "1/3"]]}"#, value: r#""1""# },
            Example { payload: r#"{"points": "(0, 0), (0.1, 0.2), (0.3, 0.6)"}"#, value: r#""0""# },
        ],
    },
    relation: &check::ORIENTATION,
    source: Source::Producer,
    produce: |Triangle { points }, (), job| {
        plainly(compute::orientation(&points[0], &points[1], &points[2], job.budget)?.into())
    },
};

pub static COLLINEAR: Entry<Scattered, (), Only<bool>, ()> = Entry {
    listing: Listing {
        id: "geometry.decide.collinear",
        title: "Whether points are collinear",
        description: "Whether one line holds all these points of the plane. Two points or fewer are collinear.",
        tags: "collinearity, colinear, aligned, straight line, lie on a line",
        paraphrases: "are these points all on the same straight line; do three points line up; can one line be drawn \
            through every point; does C fall on the line through A and B",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"points": [[0, 1], [2, 4], ["1/3", "3/2"]]}"#, value: "true" },
            Example { payload: r#"{"points": [[0, 0], [1, 1], [2, 2], [3, 4]]}"#, value: "false" },
        ],
    },
    relation: &check::COLLINEAR,
    source: Source::Producer,
    produce: |Scattered { points }, (), job| plainly(compute::are_collinear(points, job.budget)?),
};

pub static CONCYCLIC: Entry<Scattered, (), Concyclic, ()> = Entry {
    listing: Listing {
        id: "geometry.decide.concyclic",
        title: "Whether points are concyclic",
        description: "Whether one circle holds all these points of the plane. A line is no circle, and two distinct \
            points or fewer are concyclic.",
        tags: "cocircular, cyclic quadrilateral, inscribed, same circle, lie on a circle, Ptolemy",
        paraphrases: "do four points lie on a common circle; does one circle pass through all the points; can the \
            quadrilateral be inscribed in a circle; is a polygon cyclic; concyclicity test",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"points": [[1, 0], [0, 1], [-1, 0], ["3/5", "4/5"]]}"#, value: "true" },
            Example { payload: r#"{"points": [[0, 0], [2, 0], [0, 2], [3, 3]]}"#, value: "false" },
        ],
    },
    relation: &check::CONCYCLIC,
    source: Source::Producer,
    produce: |Scattered { points }, (), job| {
        let (value, found) = compute::concyclic(points, job.budget)?;
        Ok(Finding::certified(Concyclic { value, circle: found.map(circle) }, ()))
    },
};

pub static CIRCUMCIRCLE: Entry<Triangle, (), Only<Option<Circle>>, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.circumcircle",
        title: "Circumcircle of a triangle",
        description: "The `center` and `squared_radius` of the circle through three points. Collinear or repeated \
            points give null.",
        tags: "circumcenter, circumcentre, circumradius, circumscribed circle, circle through three points",
        paraphrases: "circle passing through the corners of a triangle; point equidistant from three given points; \
            where the perpendicular bisectors meet; centre and radius from three points on the rim",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"points": [[0, 0], [4, 0], [0, 3]]}"#,
                value: r#"{"center": ["2", "3/2"], "squared_radius": "25/4"}"#,
            },
            Example { payload: r#"{"points": [[0, 0], [1, 1], [2, 2]]}"#, value: "null" },
        ],
    },
    relation: &check::CIRCUMCIRCLE,
    source: Source::Producer,
    produce: |Triangle { points }, (), job| {
        plainly(compute::circumcircle([&points[0], &points[1], &points[2]], job.budget)?.map(circle))
    },
};

pub static SQUARED_DISTANCE: Entry<Two<Point>, (), Only<Rational>, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.squared_distance",
        title: "Squared distance between two points",
        description: "The square of the Euclidean distance between two points of the plane.",
        tags: "length of a segment, Pythagoras, quadrance",
        paraphrases: "how far apart are two points in the plane, squared; distance formula from coordinates; dx^2 + \
            dy^2; square of the straight-line length AB; squared L2 norm of a difference",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"left": [1, 2], "right": [4, "5/2"]}"#, value: r#""37/4""# }],
    },
    relation: &check::SQUARED_DISTANCE,
    source: Source::Producer,
    produce: |Two { left, right }, (), job| plainly(compute::squared_distance(left, right, job.budget)?),
};

pub static CENTROID: Entry<Scattered, (), Only<Point>, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.centroid",
        title: "Centroid or midpoint of points",
        description: "The mean of points of the plane: the midpoint of two, or the centroid of a triangle. For more \
            it is not the centre of mass of the polygon between them.",
        tags: "midpoint of a segment, barycenter, barycentre, average point, medians, centre of gravity, center of \
            mass, mean",
        paraphrases: "point halfway between two points; middle of a line segment; average of the x and y coordinates; \
            where the medians of a triangle meet; balance point of equal masses",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"points": [[0, 0], [4, 0], [0, 3]]}"#, value: r#"["4/3", "1"]"# },
            Example { payload: r#"{"points": [[1, 2], [4, 6]]}"#, value: r#"["5/2", "4"]"# },
        ],
    },
    relation: &check::CENTROID,
    source: Source::Producer,
    produce: |Scattered { points }, (), job| {
        if points.is_empty() {
            return Err(Error::invalid("there are no points to take the mean of", "").at("points"));
        }
        plainly(compute::centroid(points, job.budget)?)
    },
};
