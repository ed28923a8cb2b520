//! Lines and segments.

use jacobian_check::Only;
use jacobian_check::geometry::{
    self as check, Flats, Foot, LineMeeting, Lines, PointAndLine, Projective, SegmentMeeting, Segments,
};
use jacobian_compute::geometry::{self as compute, Contact};
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::Arrange;

use crate::plainly;

pub static PARALLEL: Entry<Lines, (), Only<bool>, ()> = Entry {
    listing: Listing {
        id: "geometry.decide.parallel",
        title: "Whether two lines are parallel",
        description: "Whether two lines of the plane have the same direction. A line is parallel to itself.",
        tags: "same slope, gradient",
        paraphrases: "do two lines point in the same direction; lines in the plane that never meet; are the slopes \
            equal; is AB parallel to CD; parallelism of two straight lines",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"left": "y = 2*x + 1", "right": [[0, 0], [1, 2]]}"#, value: "true" }],
    },
    relation: &check::PARALLEL,
    source: Source::Producer,
    produce: |Lines { left, right }, (), job| plainly(compute::line_intersection(left, right, job.budget)?.is_none()),
};

pub static PERPENDICULAR: Entry<Lines, (), Only<bool>, ()> = Entry {
    listing: Listing {
        id: "geometry.decide.perpendicular",
        title: "Whether two lines are perpendicular",
        description: "Whether two lines of the plane meet at a right angle.",
        tags: "orthogonal, normal, right angle",
        paraphrases: "do two lines cross at 90 degrees; are the slopes negative reciprocals with product -1; is AB at \
            right angles to CD; perpendicularity; directions with zero dot product",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"left": "y = 2*x + 1", "right": "x + 2*y = 7"}"#, value: "true" }],
    },
    relation: &check::PERPENDICULAR,
    source: Source::Producer,
    produce: |Lines { left, right }, (), job| plainly(compute::are_perpendicular(left, right, job.budget)?),
};

pub static LINE_INTERSECTION: Entry<Lines, (), LineMeeting, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.line_intersection",
        title: "Intersection of two lines",
        description: "The point where two lines of the plane cross. If they are parallel or coincident the value is \
            null, and `status` says which.",
        tags: "meet, crossing point, intersect",
        paraphrases: "where do two straight lines cross; common point of two infinite lines; coordinates at which \
            line AB meets line CD; point lying on both lines in the plane",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"left": "y = 2*x + 1", "right": [[0, 2], [2, 0]]}"#, value: r#"["1/3", "5/3"]"# },
            Example { payload: r#"{"left": "x + y = 1", "right": "x + y = 2"}"#, value: "null" },
        ],
    },
    relation: &check::LINE_INTERSECTION,
    source: Source::Producer,
    produce: |Lines { left, right }, (), job| {
        let value = compute::line_intersection(left, right, job.budget)?;
        let status = match value {
            Some(_) => "crossing",
            None if left == right => "coincident",
            None => "parallel",
        };
        Ok(Finding::certified(LineMeeting { value, status: status.to_owned() }, ()))
    },
};

pub static SEGMENT_INTERSECTION: Entry<Segments, (), SegmentMeeting, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.segment_intersection",
        title: "Intersection of two segments",
        description: "What two closed segments of the plane have in common, as a list: empty, one point, or the two \
            ends of their overlap.",
        tags: "line segments, cross, touch, overlap, intersect, point on a segment",
        paraphrases: "do two finite segments cross each other, and where; shared point or shared stretch of two line \
            pieces given by endpoints; does segment AB hit segment CD; collision of two sticks",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"left": [[0, 0], [3, 3]], "right": [[0, 1], [1, 0]]}"#,
                value: r#"[["1/2", "1/2"]]"#,
            },
            Example {
                payload: r#"{"left": [[0, 0], [4, 2]], "right": [[6, 3], [2, 1]]}"#,
                value: r#"[["2", "1"], ["4", "2"]]"#,
            },
        ],
    },
    relation: &check::SEGMENT_INTERSECTION,
    source: Source::Producer,
    produce: |Segments { left, right }, (), job| {
        let (value, status) = match compute::segment_intersection(left, right, job.budget)? {
            Contact::Disjoint => (Vec::new(), "disjoint"),
            Contact::Crossing(point) => (vec![point], "crossing"),
            Contact::Touching(point) => (vec![point], "touching"),
            Contact::Overlapping(ends) => (ends.into(), "overlapping"),
        };
        Ok(Finding::certified(SegmentMeeting { value, status: status.to_owned() }, ()))
    },
};

pub static PROJECTION: Entry<PointAndLine, (), Foot, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.projection",
        title: "Projection of a point onto a line",
        description: "The foot of the perpendicular from a point to a line of the plane, and its squared distance.",
        tags: "orthogonal projection, nearest point, closest point, distance to a line, altitude, foot, drop a \
            perpendicular",
        paraphrases: "point on a line closest to a given point; how far is a point from a line; where the \
            perpendicular from P lands; base of the altitude of a triangle; point-line distance squared",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"point": [3, 0], "line": "y = 2*x"}"#, value: r#"["3/5", "6/5"]"# }],
    },
    relation: &check::PROJECTION,
    source: Source::Producer,
    produce: |PointAndLine { point, line }, (), job| {
        let value = compute::projection(point, line, job.budget)?;
        let squared_distance = compute::squared_distance(point, &value, job.budget)?;
        Ok(Finding::certified(Foot { value, squared_distance }, ()))
    },
};

pub static FLATS: Entry<Projective, (), Flats, ()> = Entry {
    listing: Listing {
        id: "geometry.compute.flats",
        title: "Flats of a projective line arrangement",
        description: "Every point where two or more lines of the rational projective plane meet, with all the lines \
            through it, and the number of points of each multiplicity. A constant in an equation stands for that \
            multiple of z, so parallel lines meet where z is 0.",
        tags: "intersection lattice, incidence, concurrent, double points, triple points, hyperplane arrangement",
        paraphrases: "all crossing points of a family of lines and how many lines pass through each; where three or \
            more lines concur; multiple points of a line configuration; t_k counts, weak combinatorics",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"lines": ["x", "y", "x - y", "x + y - z"]}"#,
                value: "[[0, 1, 2], [0, 3], [1, 3], [2, 3]]",
            },
            Example { payload: r#"{"lines": [[1, 0, 0], [1, 0, -1], [0, 0, 1]]}"#, value: "[[0, 1, 2]]" },
        ],
    },
    relation: &check::FLATS,
    source: Source::Producer,
    produce: |Projective { lines }, (), job| {
        let (value, points) = compute::flats(lines.lines(), job.budget)?;
        let mut sizes: Vec<_> = value.iter().map(|flat| flat.len() as u32).collect();
        sizes.arrange();
        let multiplicities = sizes.chunk_by(u32::eq).map(|equal| vec![equal[0], equal.len() as u32]).collect();
        Ok(Finding::certified(Flats { value, points, multiplicities }, ()))
    },
};
