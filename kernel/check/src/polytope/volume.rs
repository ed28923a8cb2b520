//! The volume of a polytope whose points and facets are known.
//!
//! A face is the union of the pyramids from one of its points over its facets. Each face is measured by its projection
//! onto the places where the echelon basis of its directions ends, times the factorial of its dimension.

use jacobian_values::integer::{factorial, product};
use jacobian_values::{Budget, Integer, Rational, Stop};
use num_integer::Integer as _;
use num_traits::{Signed, Zero};
use rustc_hash::FxHashMap;

use super::pair::{Set, maximal};
use super::vector::{Subspace, Vector};
use crate::matrix::lemmas::dot;

pub struct Polytope<'a> {
    pub points: &'a [Vector],
    pub inequalities: &'a [Vector],
    pub equations: &'a [Vector],
    /// For each point, the inequalities that it lies on.
    pub tight: &'a [Set],
    pub budget: &'a Budget,
}

struct Memory {
    measures: FxHashMap<Set, Rational>,
    /// For each inequality, the points of the face in hand that lie on it. Empty between faces.
    buckets: Vec<Set>,
}

/// Each level of faces is a call, and so many fit on any stack.
const MAX_DEPTH: usize = 200;

impl Polytope<'_> {
    /// In the affine hull, where a cell of the integer lattice has volume 1.
    pub fn relative_volume(&self) -> Result<Rational, Stop> {
        let (budget, length) = (self.budget, self.points[0].length());
        let mut directions = Subspace::whole(length, budget)?;
        for equation in [&Vector::unit(0, length)].into_iter().chain(self.equations) {
            directions.restrict(equation, budget)?;
        }
        let places: Vec<_> = directions.0.iter().filter_map(Vector::last).collect();
        let mut memory = Memory { measures: FxHashMap::default(), buckets: vec![Set::new(); self.inequalities.len()] };
        let all = Set::from_iter(0..self.points.len() as u32);
        let measure = match all.len() == places.len() + 1 {
            true => self.simplex(&all, &places)?,
            false => self.pyramids(&all, &directions, &mut memory, 0)?,
        };
        let cell = if self.equations.is_empty() { 1.into() } else { self.lattice_cell(length, &places)? };
        measure.times(&Rational::new(1.into(), &(cell * factorial(places.len() as u32, budget)?), budget)?, budget)
    }

    fn simplex(&self, corners: &Set, places: &[usize]) -> Result<Rational, Stop> {
        let corners = || corners.iter().map(|at| &self.points[*at as usize]);
        let rows = corners().map(|point| [0].iter().chain(places).map(|place| point.entry(*place)).collect());
        let scale = corners().try_fold(1.into(), |scale, point| product(&scale, &point.entry(0), self.budget))?;
        Rational::new(absolute_determinant(rows.collect(), self.budget)?, &scale, self.budget)
    }

    /// A facet's projection lacks one place of the face's, and its pyramid's height is measured along that place.
    fn pyramids(&self, face: &Set, directions: &Subspace, memory: &mut Memory, depth: usize) -> Result<Rational, Stop> {
        // A vertex that was given twice is no simplex by its count.
        if directions.0.is_empty() {
            return Ok(1.into());
        }
        if depth > MAX_DEPTH {
            return Err(Stop::Limit("the volume needs faces past the limit of 200 levels"));
        }
        let (budget, apex) = (self.budget, face[face.len() - 1]);
        let (rows, mut sets) = self.proper_faces(face, &mut memory.buckets)?;
        let mut sum = Rational::default();
        for at in maximal(&sets, budget)? {
            let (facet, row) = (std::mem::take(&mut sets[at]), &self.inequalities[rows[at]]);
            if facet.last() == Some(&apex) {
                continue;
            }
            let line = &directions.0[directions.crossing(row, budget)?.expect("the row is not constant on the face")];
            let (place, apex) = (line.last().expect("a basis vector"), &self.points[apex as usize]);
            let above = product(&row.dot(apex, budget)?, &line.entry(place).abs(), budget)?;
            let height =
                Rational::new(above, &product(&row.dot(line, budget)?.abs(), &apex.entry(0), budget)?, budget)?;
            if !memory.measures.contains_key(&facet) {
                let measure = if facet.len() == directions.0.len() {
                    let places = directions.0.iter().filter_map(Vector::last).filter(|other| *other != place);
                    self.simplex(&facet, &places.collect::<Vec<_>>())?
                } else {
                    let mut inner = directions.clone();
                    inner.restrict(row, budget)?;
                    self.pyramids(&facet, &inner, memory, depth + 1)?
                };
                memory.measures.insert(facet.clone(), measure);
            }
            sum = sum.plus(&height.times(&memory.measures[&facet], budget)?, budget)?;
        }
        Ok(sum)
    }

    /// The inequalities that cut a smaller face from this one, with the points of each.
    fn proper_faces(&self, face: &Set, buckets: &mut [Set]) -> Result<(Vec<usize>, Vec<Set>), Stop> {
        let mut rows = Vec::new();
        for point in face {
            self.budget.work(10 * self.tight[*point as usize].len())?;
            for row in self.tight[*point as usize].iter().map(|row| *row as usize) {
                rows.extend(buckets[row].is_empty().then_some(row));
                buckets[row].push(*point);
            }
        }
        let sets = rows.into_iter().map(|row| (row, std::mem::take(&mut buckets[row])));
        Ok(sets.filter(|(_, set)| set.len() < face.len()).unzip())
    }

    /// The projected volume of a cell of the integer directions. Euclid's algorithm changes a lattice basis until an
    /// equation is 0 on all of it but one vector, and the rest is then a basis of the lattice within the equation.
    fn lattice_cell(&self, length: usize, places: &[usize]) -> Result<Integer, Stop> {
        let budget = self.budget;
        let mut basis: Vec<_> = (1..length).map(|place| Vector::unit(place, length).entries().into_owned()).collect();
        for equation in self.equations.iter().map(Vector::entries) {
            let mut values =
                basis.iter().map(|vector| dot(&equation, vector, budget)).collect::<Result<Vec<_>, _>>()?;
            while let Some(least) =
                (0..values.len()).filter(|at| !values[*at].is_zero()).min_by_key(|at| values[*at].magnitude())
            {
                let (divisor, pivot) = (values.remove(least), basis.remove(least));
                for (value, vector) in values.iter_mut().zip(&mut basis).filter(|(value, _)| !value.is_zero()) {
                    let (quotient, rest) = value.div_rem(&divisor);
                    *value = rest;
                    for (entry, other) in vector.iter_mut().zip(&pivot) {
                        *entry -= product(&quotient, other, budget)?;
                    }
                }
                if values.iter().any(|value| !value.is_zero()) {
                    values.push(divisor);
                    basis.push(pivot);
                }
            }
        }
        absolute_determinant(
            basis.iter().map(|vector| places.iter().map(|place| vector[*place].clone()).collect()).collect(),
            budget,
        )
    }
}

/// By Bareiss's elimination, in which every division is exact.
fn absolute_determinant(mut rows: Vec<Vec<Integer>>, budget: &Budget) -> Result<Integer, Stop> {
    let mut previous = Integer::from(1);
    for column in 0..rows.len() {
        let Some(chosen) = rows.iter().position(|row| !row[column].is_zero()) else { return Ok(Integer::ZERO) };
        let mut pivot = rows.swap_remove(chosen);
        for row in &mut rows {
            for at in column + 1..row.len() {
                row[at] = (product(&row[at], &pivot[column], budget)? - product(&row[column], &pivot[at], budget)?)
                    / &previous;
            }
        }
        previous = std::mem::take(&mut pivot[column]);
    }
    Ok(previous.abs())
}
