//! Polyhedra as they are given and described.
//!
//! One in d dimensions is handled as a cone in d + 1. A point p is the vector (1, p), a direction r is (0, r), and
//! b + a*x >= 0 is (b, a), so that a generator meets an inequality when their dot product is not negative.

use jacobian_values::optimization::{Constraint, Constraints, Row, usual_variables};
use jacobian_values::polytope::Measure;
use jacobian_values::{Budget, Error, Integer, Matrix, Rational, Variables, fields, merge_names, shortened};

use crate::matrix::lemmas::cleared;

macro_rules! polyhedron {
    ($name:ident, $($(#[doc = $doc:literal])* $field:ident: $type:ty)?) => {
        fields! {
            pub struct $name {
                /// Points, one to a row, whose convex hull is meant.
                generators: Option<Matrix>,
                /// In place of `generators`: linear constraints such as ["x + y <= 1", "x, y >= 0"].
                inequalities: Option<Constraints>,
                $($(#[doc = $doc])* $field: $type,)?
                /// Directions, beside `generators`, in which the set goes on without end.
                ray_generators: Option<Matrix>,
                /// Directions in which it goes on both ways.
                line_generators: Option<Matrix>,
                /// The coordinates in order. By default those that occur, alphabetically; for points x, y, z or x1, x2, ….
                variables: Variables,
            } => $name::settle;
        }

        impl $name {
            pub fn given(&self) -> Given<'_> {
                let parts = [&self.generators, &self.ray_generators, &self.line_generators].map(Option::as_ref);
                Given { parts, inequalities: self.inequalities.as_ref(), variables: &self.variables }
            }

            fn settle(&mut self) -> Result<(), Error> {
                let length = None$(.or(Some(self.$field.len())))?;
                self.variables = self.given().coordinates(length)?;
                Ok(())
            }
        }
    };
}

polyhedron!(Polyhedron,);
polyhedron!(
    Query,
    /// The point to test.
    point: Vec<Rational>
);

fields! {
    pub struct Membership {
        value: bool,
        /// For the generators, then any rays and lines. Those of the generators add up to 1.
        weights: Option<Vec<Rational>>,
        /// An inequality that the whole set meets and the point breaks.
        separator: Option<Constraint>,
    }

    pub struct Facets {
        /// One inequality for each facet.
        value: Vec<Constraint>,
        /// Independent equations of the affine hull, if that is not the whole space. For the empty set, 0 = 1.
        equations: Option<Vec<Constraint>>,
        /// -1 for the empty set.
        dimension: Integer,
    }

    pub struct Vertices {
        /// In lexicographic order. If there are lines, one point of each minimal face.
        value: Vec<Vec<Rational>>,
        /// The extreme directions, if the set is unbounded.
        rays: Option<Vec<Vec<Rational>>>,
        /// A basis of the directions of the whole lines that the set contains, if it contains any.
        lines: Option<Vec<Vec<Rational>>>,
        /// -1 for the empty set.
        dimension: Integer,
        /// For a polygon in the plane, the vertices anticlockwise.
        polygon: Option<Vec<Vec<Rational>>>,
    }

    pub struct Volume {
        /// In the whole space, so 0 if the dimension is lower. It may be "infinity".
        value: Measure,
        /// -1 for the empty set.
        dimension: Integer,
        /// If the dimension is lower: the volume in the affine hull, where a cell of the integer lattice has volume 1.
        relative_volume: Option<Measure>,
    }

    /// The vectors that meet all given ones are the span of `lines` plus the cone of `rays`, with those of the answer.
    pub struct Conversion {
        lines: Vec<Vec<Integer>>,
        rays: Vec<Vec<Integer>>,
        /// Places of given vectors that suffice for this, in a good order for elimination.
        needed: Vec<u32>,
        /// Whether to check it edge by edge, or by one elimination.
        by_edges: bool,
    }
}

#[derive(Clone, Copy)]
pub struct Given<'a> {
    /// Points, rays and lines.
    parts: [Option<&'a Matrix>; 3],
    inequalities: Option<&'a Constraints>,
    pub variables: &'a Variables,
}

pub fn homogeneous(first: u8, rest: &[Rational]) -> Vec<Rational> {
    [&[first.into()], rest].concat()
}

/// The vector of a constraint, and whether it is an equation.
pub(super) fn vector_of(constraint: &Constraint, variables: &Variables) -> Result<(Vec<Rational>, bool), Error> {
    let Row { terms, bound, is_equation } = constraint.row(variables)?;
    let mut vector = vec![Rational::default(); variables.len() + 1];
    vector[0] = bound;
    terms.into_iter().for_each(|(at, coefficient)| vector[at + 1] = -coefficient);
    Ok((vector, is_equation))
}

impl Given<'_> {
    pub fn has_generators(self) -> bool {
        self.inequalities.is_none()
    }

    fn coordinates(self, point: Option<usize>) -> Result<Variables, Error> {
        let filled = || self.parts.into_iter().flatten().filter(|part| part.height() > 0);
        let variables = match (self.parts, self.inequalities) {
            ([Some(points), ..], None) if points.height() == 0 && filled().count() > 0 => {
                return Err(Error::invalid(
                    "there are directions but no point",
                    "For a cone, add its apex to `generators`.",
                ));
            }
            ([Some(_), ..], None) | ([None, None, None], Some(_)) if !self.variables.is_empty() => {
                self.variables.clone()
            }
            ([Some(_), ..], None) => usual_variables(filled().map(Matrix::width).chain(point).next().unwrap_or(0)),
            ([None, None, None], Some(inequalities)) => {
                let variables = merge_names(inequalities.names()).into();
                inequalities.refuse_names_beside_columns(&variables)?;
                variables
            }
            _ => {
                let fix = "Send `generators`, with any rays and lines, or else `inequalities`.";
                return Err(Error::invalid("the set needs exactly one description", fix));
            }
        };
        let written = self.inequalities.map(Constraints::names).unwrap_or_default();
        if let Some(name) = written.into_iter().find(|name| variables.position(name).is_none()) {
            let message = format!("`{}` is not among `variables`", shortened(name, 40));
            return Err(Error::invalid(message, "List every coordinate, in order."));
        }
        if let Some(length) = filled().map(Matrix::width).chain(point).find(|length| *length != variables.len()) {
            let names = shortened(&variables.join(", "), 60);
            let message = format!("a vector has {length} coordinates, and the space has {}: {names}", variables.len());
            return Err(Error::invalid(message, "Give one point to a row. `variables` can name the coordinates."));
        }
        Ok(variables)
    }

    /// Each with whether its negative belongs too. Inequalities begin with 1 >= 0, which keeps out the mirror image.
    pub fn vectors(self, budget: &Budget) -> Result<Vec<(Vec<Rational>, bool)>, Error> {
        let mut vectors = Vec::new();
        let mut push = |vector| budget.work(100 * self.variables.len()).map(|()| vectors.push(vector));
        if let Some(Constraints(inequalities)) = self.inequalities {
            budget.allocate(inequalities.len() as u64, 100 * self.variables.len() as u64)?;
            push((homogeneous(1, &vec![Rational::default(); self.variables.len()]), false))?;
            for constraint in inequalities {
                push(vector_of(constraint, self.variables)?)?;
            }
        }
        for (kind, part) in self.parts.into_iter().enumerate() {
            for row in part.into_iter().flat_map(Matrix::rows) {
                push((homogeneous((kind == 0).into(), row), kind == 2))?;
            }
        }
        Ok(vectors)
    }

    /// Positive multiples of the vectors, with the negative after each line or equation.
    pub fn whole_vectors(self, budget: &Budget) -> Result<Vec<Vec<Integer>>, Error> {
        let mut whole = Vec::new();
        for (vector, both_ways) in self.vectors(budget)? {
            let vector = cleared(&vector, budget)?.0;
            let negative = both_ways.then(|| vector.iter().map(|entry| -entry).collect());
            whole.extend([vector].into_iter().chain(negative));
        }
        Ok(whole)
    }
}
