use jacobian_check::polytope::{
    self as check, Conversion, Facets, Given, Membership, Polyhedron, Query, Vertices, Volume, homogeneous,
};
use jacobian_compute::optimization::{Outcome, minimize};
use jacobian_compute::polytope::{Cone, Pair};
use jacobian_runtime::{Capability, Entry, Example, Finding, Job, Listing, Provider, Source};
use jacobian_values::optimization::{Constraint, Coordinates, Row, Sense, Terms};
use jacobian_values::polytope::Measure;
use jacobian_values::{Arrange, Budget, Error, Integer, Rational, Stop};

use crate::synonyms::Synonyms;

const SYNONYMS: &[(&str, &str)] = &[
    ("points", "generators"),
    ("vertices", "generators"),
    ("constraints", "inequalities"),
    ("facets", "inequalities"),
    ("rays", "ray_generators"),
    ("lines", "line_generators"),
];

pub static CAPABILITIES: &[&dyn Capability] = &[
    &Synonyms(&MEMBER, SYNONYMS),
    &Synonyms(&FACETS, SYNONYMS),
    &Synonyms(&VERTICES, SYNONYMS),
    &Synonyms(&VOLUME, SYNONYMS),
];

static MEMBER: Entry<Query, (), Membership, ()> = Entry {
    listing: Listing {
        id: "polytope.decide.member",
        title: "Test whether a point lies in a polytope",
        description: "True with the `weights` of a convex combination of the generators, or false with a `separator`: \
            an inequality that the set meets and the point breaks. The boundary belongs to the set. It needs no facets, \
            so it works in high dimensions.",
        tags: "convex hull, convex combination, contains, inside, separating hyperplane, polyhedron, cone",
        paraphrases: "is a point a weighted average of given points; does a vector belong to the convex hull in n \
            dimensions; find a plane separating a point from a convex set; convex hull membership",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"generators": [[0, 0], [2, 0], [0, 2]], "point": ["1/2", 1]}"#, value: "true" },
            Example { payload: r#"{"generators": [[0, 0], [2, 0], [0, 2]], "point": [2, 1]}"#, value: "false" },
            Example { payload: r#"{"inequalities": ["0 <= x <= y <= 1"], "point": [1, 0]}"#, value: "false" },
        ],
    },
    relation: &check::MEMBER,
    source: Source::Producer,
    produce: |query, (), job| Ok(Finding::certified(member(query, job.budget)?, ())),
};

fn member(query: &Query, budget: &Budget) -> Result<Membership, Error> {
    let (given, point) = (query.given(), homogeneous(1, &query.point));
    let outside = |vector: &[Rational]| {
        let separator = Constraint::from_vector(vector, Sense::AtLeast, &Coordinates::new(given.variables));
        Ok(Membership { value: false, weights: None, separator: Some(separator) })
    };
    if !given.has_generators() {
        for row in given.whole_vectors(budget)?.into_iter().map(fractions) {
            let add = |sum: Rational, (entry, own): (&Rational, _)| sum.plus(&entry.times(own, budget)?, budget);
            if row.iter().zip(&point).try_fold(Rational::default(), add)? < Rational::default() {
                return outside(&row);
            }
        }
        return Ok(Membership { value: true, weights: None, separator: None });
    }
    // Among the inequalities that the generators meet, one is negative at the point, or else multipliers give it.
    let terms = |vector: Vec<Rational>| vector.into_iter().enumerate().filter(|(_, entry)| !entry.is_zero());
    let row = |(vector, is_equation)| Row {
        terms: terms(vector).map(|(at, entry)| (at, -entry)).collect(),
        bound: Rational::default(),
        is_equation,
    };
    let rows: Vec<_> = given.vectors(budget)?.into_iter().map(row).collect();
    match minimize(point.len(), &rows, &terms(point).collect::<Terms>(), budget)? {
        Outcome::Optimal { multipliers, .. } => {
            Ok(Membership { value: true, weights: Some(multipliers), separator: None })
        }
        Outcome::Unbounded { ray, .. } => outside(&ray),
        Outcome::Infeasible { .. } => unreachable!("0 >= 0 holds everywhere"),
    }
}

fn fractions(vector: Vec<Integer>) -> Vec<Rational> {
    vector.into_iter().map(Rational::from).collect()
}

fn unless_empty<T>(items: Vec<T>) -> Option<Vec<T>> {
    (!items.is_empty()).then_some(items)
}

/// A polyhedron in both descriptions.
struct Converted<'a> {
    given: Given<'a>,
    pair: Pair,
    certify: bool,
}

impl<'a> Converted<'a> {
    fn new(polyhedron: &'a Polyhedron, job: &Job) -> Result<Self, Error> {
        let given = polyhedron.given();
        let pair = Pair::new(&given.whole_vectors(job.budget)?, given.variables.len() + 1, job.budget)?;
        Ok(Converted { given, pair, certify: job.certify })
    }

    fn generators(&self) -> &Cone {
        if self.given.has_generators() { &self.pair.dual } else { &self.pair.cone }
    }

    fn constraints(&self) -> &Cone {
        if self.given.has_generators() { &self.pair.cone } else { &self.pair.dual }
    }

    fn dimension(&self) -> Integer {
        match self.generators().has_point() {
            true => (self.given.variables.len() - self.constraints().line_count()).into(),
            false => (-1).into(),
        }
    }

    /// `beside` holds the rays that the answer leaves out, if it holds the rest of the converted description.
    fn finding<A>(&self, answer: A, beside: Option<Vec<Vec<Integer>>>) -> Result<Finding<A, Conversion>, Error> {
        let Pair { cone, needed, by_edges, .. } = &self.pair;
        let certificate = self.certify.then(|| {
            let (lines, rays) = beside.map_or_else(|| (cone.lines(), cone.rays()), |rays| (Vec::new(), rays));
            Conversion { lines, rays, needed: needed.clone(), by_edges: *by_edges }
        });
        Ok(Finding::Answer(answer, certificate))
    }
}

static FACETS: Entry<Polyhedron, (), Facets, Conversion> = Entry {
    listing: Listing {
        id: "polytope.compute.facets",
        title: "Facets of a polytope",
        description: "One inequality for each facet, with coprime integer coefficients, and the `dimension`. A set of \
            lower dimension also gets `equations`, and its facets leave out the last variable of each. A point has no \
            facet. The empty set has dimension -1 and the equation 0 = 1. Redundant input is dropped.",
        tags: "convex hull, H-representation, halfspaces, facet enumeration, polyhedron, cone, affine hull, redundant \
            inequalities, cdd, lrs, qhull, faces, bounding hyperplanes",
        paraphrases: "describe the hull of points by linear inequalities; V to H conversion, H-rep; half-space \
            description of a convex body; planes that bound a 3D solid; irredundant constraints",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"generators": [[0, 0], [3, 0], [0, 2], [1, 1]]}"#,
                value: r#"["x >= 0", "y >= 0", "2*x + 3*y <= 6"]"#,
            },
            Example {
                payload: r#"{"inequalities": ["x + y + z = 1", "x, y, z >= 0", "x <= 2"]}"#,
                value: r#"["x >= 0", "y >= 0", "x + y <= 1"]"#,
            },
        ],
    },
    relation: &check::FACETS,
    source: Source::Producer,
    produce: facets,
};

fn facets(polyhedron: &Polyhedron, (): &(), job: &Job) -> Result<Finding<Facets, Conversion>, Error> {
    let (converted, coordinates) = (Converted::new(polyhedron, job)?, Coordinates::new(&polyhedron.variables));
    let written = |vectors: Vec<Vec<Integer>>, sense| {
        let one = |vector: Vec<Integer>| {
            job.budget
                .work(100 * vector.len())
                .map(|()| Constraint::from_vector(&fractions(vector), sense, &coordinates))
        };
        vectors.into_iter().map(one).collect::<Result<Vec<_>, Stop>>()
    };
    let dimension = converted.dimension();
    if !converted.generators().has_point() {
        let never = [vec![(-1).into()], vec![Integer::ZERO; polyhedron.variables.len()]].concat();
        let equations = Some(written(vec![never], Sense::Equal)?);
        return converted.finding(Facets { value: Vec::new(), equations, dimension }, None);
    }
    let is_constant = |ray: &Vec<Integer>| ray[1..].iter().all(|entry| *entry == Integer::ZERO);
    let (constant, facets) = converted.constraints().rays().into_iter().partition(is_constant);
    let equations = unless_empty(written(converted.constraints().lines(), Sense::Equal)?);
    let answer = Facets { value: written(facets, Sense::AtLeast)?, equations, dimension };
    converted.finding(answer, converted.given.has_generators().then_some(constant))
}

static VERTICES: Entry<Polyhedron, (), Vertices, Conversion> = Entry {
    listing: Listing {
        id: "polytope.compute.vertices",
        title: "Vertices of a polytope",
        description: "The vertices in lexicographic order, and the `dimension`. An unbounded set also gets its extreme \
            `rays`. One that contains whole lines has no true vertex: it gets a basis of `lines` and one point of each \
            minimal face. The empty set has no vertex and dimension -1. Repeated and inner points are dropped.",
        tags: "vertex enumeration, extreme points, corners, V-representation, extreme rays, polyhedron, cone, \
            feasible region, bounded, cdd, lrs",
        paraphrases: "corner points of a region cut out by linear inequalities; H to V conversion, V-rep; all basic \
            feasible solutions; generators of a polyhedral cone; corners of an intersection of half-spaces",
        provider: Provider::JACOBIAN,
        examples: &[
            Example {
                payload: r#"{"inequalities": ["x, y >= 0", "x + 2y <= 4", "3x + y <= 6"]}"#,
                value: r#"[["0", "0"], ["0", "2"], ["8/5", "6/5"], ["2", "0"]]"#,
            },
            Example { payload: r#"{"inequalities": ["y >= x", "y >= 1 - x"]}"#, value: r#"[["1/2", "1/2"]]"# },
            Example {
                payload: r#"{"generators": [[0, 0, 0], [1, 1, 1], [3, 3, 3]]}"#,
                value: r#"[["0", "0", "0"], ["3", "3", "3"]]"#,
            },
        ],
    },
    relation: &check::VERTICES,
    source: Source::Producer,
    produce: vertices,
};

fn vertices(polyhedron: &Polyhedron, (): &(), job: &Job) -> Result<Finding<Vertices, Conversion>, Error> {
    let converted = Converted::new(polyhedron, job)?;
    let (generators, dimension) = (converted.generators(), converted.dimension());
    if !generators.has_point() {
        return converted
            .finding(Vertices { value: Vec::new(), rays: None, lines: None, dimension, polygon: None }, None);
    }
    let [value, rays] = generators.points_and_directions(job.budget)?;
    let lines = generators.lines().into_iter().map(|line| fractions(line).split_off(1)).collect();
    let is_polygon = generators.is_bounded() && polyhedron.variables.len() == 2 && value.len() > 2;
    let polygon = is_polygon.then(|| outline(&value, job.budget)).transpose()?;
    let answer = Vertices { value, rays: unless_empty(rays), lines: unless_empty(lines), dimension, polygon };
    converted.finding(answer, (!converted.given.has_generators()).then(Vec::new))
}

/// The sorted corners of a convex polygon, by their slope from the first. Only the last can be straight above it.
fn outline(corners: &[Vec<Rational>], budget: &Budget) -> Result<Vec<Vec<Rational>>, Stop> {
    let mut sloped = Vec::new();
    for corner in &corners[1..] {
        let [run, rise] = [0, 1].map(|axis| corner[axis].plus(&-corners[0][axis].clone(), budget));
        let (rise, inverse) = (rise?, run?.reciprocal());
        let slope = inverse.map(|inverse| rise.times(&inverse, budget)).transpose()?;
        sloped.push((slope.is_none(), slope, corner));
    }
    sloped.arrange();
    Ok([&corners[0]].into_iter().chain(sloped.into_iter().map(|(_, _, corner)| corner)).cloned().collect())
}

static VOLUME: Entry<Polyhedron, (), Volume, Conversion> = Entry {
    listing: Listing {
        id: "polytope.compute.volume",
        title: "Exact volume of a polytope",
        description: "The volume in the whole space, or \"infinity\". A set of lower `dimension` has volume 0, and gets \
            a `relative_volume` in its affine hull, where a cell of the integer lattice has volume 1: the leading \
            coefficient of its Ehrhart polynomial. Multiply by the factorial of the dimension to normalise.",
        tags: "convex hull, polyhedron, area, measure, normalized volume, simplex, region, probability, Ehrhart",
        paraphrases: "how much space a convex solid takes up; size of a region bounded by linear inequalities; volume \
            of a tetrahedron or pyramid from its corners; hypervolume in n dimensions",
        provider: Provider::JACOBIAN,
        examples: &[
            Example { payload: r#"{"inequalities": ["0 <= x, y, z <= 1", "x + y + z <= 2"]}"#, value: r#""5/6""# },
            Example { payload: r#"{"generators": [[0, 0], [3, 0], [2, 2], [0, 1]]}"#, value: r#""4""# },
            Example { payload: r#"{"generators": [[2, 0, 0], [0, 2, 0], [0, 0, 2]]}"#, value: r#""0""# },
        ],
    },
    relation: &check::VOLUME,
    source: Source::Producer,
    produce: |polyhedron, (), job| {
        let converted = Converted::new(polyhedron, job)?;
        let (generators, zero) = (converted.generators(), Measure::Finite(Rational::default()));
        let measure = || match generators.is_bounded() {
            true => converted.pair.relative_volume(converted.given.has_generators(), job.budget).map(Measure::Finite),
            false => Ok(Measure::Infinite),
        };
        let (value, relative_volume) = match (generators.has_point(), converted.constraints().line_count()) {
            (false, _) => (zero, None),
            (true, 0) => (measure()?, None),
            (true, _) => (zero, Some(measure()?)),
        };
        converted.finding(Volume { value, dimension: converted.dimension(), relative_volume }, None)
    },
};
