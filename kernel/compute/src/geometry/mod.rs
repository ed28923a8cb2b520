//! Exact geometry in the rational plane.

mod figures;
mod flats;
mod hull;
mod polygon;
mod sites;
mod sweep;

pub use figures::{
    Contact, are_collinear, are_perpendicular, centroid, circumcircle, concyclic, line_intersection, orientation,
    projection, segment_intersection, squared_distance,
};
pub use flats::flats;
pub use hull::convex_hull;
pub use polygon::{signed_area, winding_number};
pub use sweep::{Sweep, sweep};
