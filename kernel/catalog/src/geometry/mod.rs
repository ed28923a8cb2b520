mod lines;
mod points;
mod polygons;

use jacobian_runtime::Capability;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &points::ORIENTATION,
    &points::COLLINEAR,
    &points::CONCYCLIC,
    &points::CIRCUMCIRCLE,
    &points::SQUARED_DISTANCE,
    &points::CENTROID,
    &lines::PARALLEL,
    &lines::PERPENDICULAR,
    &lines::LINE_INTERSECTION,
    &lines::SEGMENT_INTERSECTION,
    &lines::PROJECTION,
    &polygons::CONVEX_HULL,
    &polygons::POLYGON_AREA,
    &polygons::SIGNED_AREA,
    &polygons::SIMPLE_POLYGON,
    &polygons::POINT_LOCATION,
    &lines::FLATS,
];
