//! Relations of exact geometry in the rational plane.

mod figures;
mod flats;
mod hull;
mod plane;
mod polygon;
mod simplicity;
mod types;

use jacobian_values::geometry::Point;
use jacobian_values::{Integer, Rational};
pub use types::*;

use crate::{Checker, Method, Only, Relation, Statement, Truth};

pub(crate) static RELATIONS: &[&dyn crate::AnyRelation] = &[
    &ORIENTATION,
    &COLLINEAR,
    &CONCYCLIC,
    &CIRCUMCIRCLE,
    &SQUARED_DISTANCE,
    &CENTROID,
    &PARALLEL,
    &PERPENDICULAR,
    &LINE_INTERSECTION,
    &SEGMENT_INTERSECTION,
    &PROJECTION,
    &CONVEX_HULL,
    &SIGNED_AREA,
    &POLYGON_AREA,
    &SIMPLE_POLYGON,
    &POINT_LOCATION,
    &FLATS,
];

const RECOMPUTED: Truth = Truth::Confirms(Method::Recomputation);
const WITNESSED: Truth = Truth::Confirms(Method::Witness);
const CERTIFIED: Truth = Truth::Confirms(Method::Certificate);
const DECIDED: Truth = Truth::Decides { if_true: Method::Recomputation, if_false: Method::Recomputation };

const fn stating(id: &'static str, claim: &'static str, truth: Truth) -> Statement {
    Statement { id, version: 1, claim, scope: "This input only.", truth }
}

pub static ORIENTATION: Relation<Triangle, Only<Integer>, ()> = Relation {
    statement: stating(
        "geometry.orientation",
        "The orientation of {points} is {value} (1 is anticlockwise, 0 collinear, -1 clockwise).",
        RECOMPUTED,
    ),
    checker: Checker::Plain(figures::orientation),
};

pub static COLLINEAR: Relation<Scattered, Only<bool>, ()> = Relation {
    statement: stating("geometry.collinear", "The points {points} lie on one line.", DECIDED),
    checker: Checker::Plain(figures::collinear),
};

pub static CONCYCLIC: Relation<Scattered, Concyclic, ()> = Relation {
    statement: stating("geometry.concyclic", "The points {points} lie on one circle.", DECIDED),
    checker: Checker::Plain(figures::concyclic),
};

pub static CIRCUMCIRCLE: Relation<Triangle, Only<Option<Circle>>, ()> = Relation {
    statement: stating(
        "geometry.circumcircle",
        "The circle through {points} is {value} (null means that they are collinear).",
        WITNESSED,
    ),
    checker: Checker::Plain(figures::circumcircle),
};

pub static SQUARED_DISTANCE: Relation<Two<Point>, Only<Rational>, ()> = Relation {
    statement: stating(
        "geometry.squared_distance",
        "The squared distance from {left} to {right} is {value}.",
        RECOMPUTED,
    ),
    checker: Checker::Plain(figures::squared_distance),
};

pub static CENTROID: Relation<Scattered, Only<Point>, ()> = Relation {
    statement: stating("geometry.centroid", "The mean of the points {points} is {value}.", RECOMPUTED),
    checker: Checker::Plain(figures::centroid),
};

pub static PARALLEL: Relation<Lines, Only<bool>, ()> = Relation {
    statement: stating("geometry.parallel", "The lines {left} and {right} are parallel or the same.", DECIDED),
    checker: Checker::Plain(figures::parallel),
};

pub static PERPENDICULAR: Relation<Lines, Only<bool>, ()> = Relation {
    statement: stating("geometry.perpendicular", "The lines {left} and {right} are perpendicular.", DECIDED),
    checker: Checker::Plain(figures::perpendicular),
};

pub static LINE_INTERSECTION: Relation<Lines, LineMeeting, ()> = Relation {
    statement: stating(
        "geometry.line_intersection",
        "The lines {left} and {right} are {status}, and their point of crossing is {value}.",
        WITNESSED,
    ),
    checker: Checker::Plain(figures::line_intersection),
};

pub static SEGMENT_INTERSECTION: Relation<Segments, SegmentMeeting, ()> = Relation {
    statement: stating(
        "geometry.segment_intersection",
        "The closed segments {left} and {right} are {status}. Their common part has the ends {value}.",
        RECOMPUTED,
    ),
    checker: Checker::Plain(figures::segment_intersection),
};

pub static PROJECTION: Relation<PointAndLine, Foot, ()> = Relation {
    statement: stating("geometry.projection", "The point of the line {line} nearest to {point} is {value}.", WITNESSED),
    checker: Checker::Plain(figures::projection),
};

pub static CONVEX_HULL: Relation<Scattered, Hull, Places> = Relation {
    statement: stating(
        "geometry.convex_hull",
        "The convex hull of {points} has the vertices {value}, anticlockwise.",
        CERTIFIED,
    ),
    checker: Checker::Plain(hull::convex_hull),
};

pub static SIGNED_AREA: Relation<Outline, Only<Rational>, ()> = Relation {
    statement: stating("geometry.signed_area", "The polygon {polygon} has the signed area {value}.", RECOMPUTED),
    checker: Checker::Plain(polygon::signed_area),
};

pub static POLYGON_AREA: Relation<Outline, Only<Rational>, Places> = Relation {
    statement: stating("geometry.polygon_area", "The polygon {polygon} encloses the area {value}.", CERTIFIED),
    checker: Checker::Plain(polygon::area),
};

pub static SIMPLE_POLYGON: Relation<Outline, Simplicity, Places> = Relation {
    statement: stating(
        "geometry.simple_polygon",
        "The polygon {polygon} is simple.",
        Truth::Decides { if_true: Method::Certificate, if_false: Method::Witness },
    ),
    checker: Checker::Plain(simplicity::simple_polygon),
};

pub static POINT_LOCATION: Relation<PointAndPolygon, Location, ()> = Relation {
    statement: stating(
        "geometry.point_location",
        "The place of {point} in the polygon {polygon} is: {value}{, with winding number ?winding_number}.",
        RECOMPUTED,
    ),
    checker: Checker::Plain(polygon::point_location),
};

pub static FLATS: Relation<Projective, Flats, ()> = Relation {
    statement: stating(
        "geometry.flats",
        "The projective lines {lines}, counted from 0, meet in {#value} points. Those through each are {value}.",
        WITNESSED,
    ),
    checker: Checker::Plain(flats::flats),
};
