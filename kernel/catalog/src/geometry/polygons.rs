//! Hulls and polygons.

use jacobian_check::Only;
use jacobian_check::geometry::{
    self as check, Hull, Location, Outline, Places, PointAndPolygon, Scattered, Simplicity,
};
use jacobian_compute::geometry::{self as compute, Sweep};
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::{Error, Rational};

use crate::plainly;

pub static CONVEX_HULL: Entry<Scattered, (), Hull, Places> = Entry {
    listing: Listing {
        id: "geometry.compute.convex_hull",
        title: "Convex hull of points in the plane",
        description: "The corners of the convex hull, anticlockwise from the one with the least x, and then the least \
            y. Points inside an edge are left out, so collinear points give their two ends.",
        tags: "extreme points, convex polygon, envelope, convex position, 2D, gift wrapping, Graham scan, monotone \
            chain, quickhull",
        paraphrases: "smallest convex polygon containing all the points; rubber band stretched around a planar point \
            set; outermost points; tightest enclosing convex fence or outline; Jarvis march",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"points": [[0, 0], [4, 0], [2, 0], [5, 3], [2, 1], [1, 4]]}"#,
                value: r#"[["0", "0"], ["4", "0"], ["5", "3"], ["1", "4"]]"#,
            },
            Example {
                payload: r#"{"points": "(1, 1), (0.5, 0.5), (3, 3)"}"#,
                value: r#"[["1/2", "1/2"], ["3", "3"]]"#,
            },
        ],
    },
    relation: &check::CONVEX_HULL,
    source: Source::Producer,
    produce: |Scattered { points }, (), job| {
        let places = compute::convex_hull(points, job.budget)?;
        let value = places.iter().map(|place| points[*place as usize].clone()).collect();
        Ok(Finding::Answer(Hull { value }, job.certify.then_some(Places { places })))
    },
};

pub static POLYGON_AREA: Entry<Outline, (), Only<Rational>, Places> = Entry {
    listing: Listing {
        id: "geometry.compute.polygon_area",
        title: "Area of a polygon",
        description: "The area inside a simple polygon, whichever way it runs. Collinear vertices give 0. Any other \
            polygon that meets itself is refused.",
        tags: "triangle area, quadrilateral, shoelace, surveyor's formula",
        paraphrases: "how much surface a shape with given corners encloses; area of a triangle, pentagon or plot of \
            land from vertex coordinates; Gauss's area formula; size of a flat region with straight sides",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"polygon": [[0, 0], [0, 3], [2, 1], [5, 4], [4, 0]]}"#,
            value: r#""19/2""#,
        }],
    },
    relation: &check::POLYGON_AREA,
    source: Source::Producer,
    produce: |Outline { polygon }, (), job| {
        let is_flat = compute::are_collinear(polygon, job.budget)?;
        let places = match if is_flat { Sweep::Simple(Vec::new()) } else { compute::sweep(polygon, job.budget)? } {
            Sweep::Simple(places) => places,
            Sweep::Clash([first, second]) => {
                let message = format!("the polygon is not simple: its edges {first} and {second}, from 0, meet");
                let fix = "List the vertices in their order around it. geometry.compute.signed_area takes any polygon.";
                return Err(Error::invalid(message, fix).at("polygon"));
            }
        };
        let signed = compute::signed_area(polygon, job.budget)?;
        let value = signed.clone().max(-signed);
        Ok(Finding::Answer(Only { value }, job.certify.then_some(Places { places })))
    },
};

pub static SIGNED_AREA: Entry<Outline, (), Only<Rational>, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.signed_area",
        title: "Signed area of a closed polygon",
        description: "The shoelace sum: positive if the polygon runs anticlockwise, and negative if clockwise. If it \
            meets itself, each region counts as often as it is wound around.",
        tags: "oriented area, shoelace formula, self-intersecting",
        paraphrases: "area with a plus or minus sign for the direction of travel; are the vertices of a polygon \
            listed clockwise or counterclockwise; algebraic area of a closed polyline; area weighted by winding",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"polygon": [[0, 0], [0, 3], [4, 0]]}"#, value: r#""-6""# }],
    },
    relation: &check::SIGNED_AREA,
    source: Source::Producer,
    produce: |Outline { polygon }, (), job| plainly(compute::signed_area(polygon, job.budget)?),
};

pub static SIMPLE_POLYGON: Entry<Outline, (), Simplicity, Places> = Entry {
    listing: Listing {
        id: "geometry.decide.simple_polygon",
        title: "Whether a polygon is simple",
        description: "Whether a polygon has three vertices or more, and its edges meet only where one follows \
            another. A straight angle is allowed. If not, `edges` gives two that cross, touch or overlap.",
        tags: "simplicity, self-intersection, self-intersecting, valid polygon, Jordan curve",
        paraphrases: "does a polygon cross itself; do any two nonadjacent sides intersect or touch; detect a bowtie \
            or figure-eight outline; is a closed polyline free of self-crossings",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"polygon": [[0, 0], [4, 0], [4, 4], [0, 4], [2, 2]]}"#, value: "true" },
            Example { payload: r#"{"polygon": [[0, 0], [2, 2], [2, 0], [0, 2]]}"#, value: "false" },
        ],
    },
    relation: &check::SIMPLE_POLYGON,
    source: Source::Producer,
    produce: |Outline { polygon }, (), job| {
        let ends = |edge: u32| [edge, edge + 1].map(|at| polygon[at as usize % polygon.len()].clone()).into();
        let (value, edges, places) =
            match (polygon.len() > 2).then(|| compute::sweep(polygon, job.budget)).transpose()? {
                None => (false, None, Vec::new()),
                Some(Sweep::Simple(places)) => (true, None, places),
                Some(Sweep::Clash(pair)) => (false, Some(pair.map(ends).into()), pair.into()),
            };
        Ok(Finding::Answer(Simplicity { value, edges }, job.certify.then_some(Places { places })))
    },
};

pub static POINT_LOCATION: Entry<PointAndPolygon, (), Location, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.point_location",
        title: "Locate a point in a polygon",
        description: "Whether a point is `inside` a polygon, on its `boundary` or `outside`. Inside means a winding \
            number other than 0. For the even-odd rule on a polygon that meets itself, take that number's parity.",
        tags: "point in polygon, contains, encloses, interior, winding number, point in triangle, inside, outside, \
            boundary, ray casting",
        paraphrases: "does a point fall within a shape given by its corners; is it in, out or on the edge of a \
            triangle or polygon; PIP or hit test; how many times a closed outline winds around a point",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"point": [1, 1], "polygon": [[0, 0], [4, 0], [0, 3]]}"#, value: r#""inside""# },
            Example {
                payload: r#"{"point": [2, "3/2"], "polygon": [[0, 0], [4, 0], [0, 3]]}"#,
                value: r#""boundary""#,
            },
        ],
    },
    relation: &check::POINT_LOCATION,
    source: Source::Producer,
    produce: |PointAndPolygon { point, polygon }, (), job| {
        let winding = compute::winding_number(point, polygon, job.budget)?;
        let value = winding.map_or("boundary", |turns| if turns == 0 { "outside" } else { "inside" }).to_owned();
        Ok(Finding::certified(Location { value, winding_number: winding.map(Into::into) }, ()))
    },
};
