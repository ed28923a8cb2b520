//! Volumes by descent through the faces, each measured once.
//!
//! A face's weight is the factorial of its dimension times the volume of its projection onto its free coordinates.

use dashu_int::IBig;
use dashu_int::ops::Abs;
use jacobian_values::{Budget, Matrix, Rational, Stop};
use rustc_hash::FxHashMap;

use super::subspace::{Subspace, Vector, dot, end};
use super::{Cone, largest};
use crate::integer::big::{from_big, product, to_big, to_rational};
use crate::integer::euclid::gcd;
use crate::integer::lists::sum_of_fractions;
use crate::matrix::{invariant_factors, triangulate};

const MAX_DEPTH: usize = 200;

/// A numerator and a positive denominator, which need not be coprime.
type Fraction = (IBig, IBig);

struct Descent<'a> {
    vertices: &'a [Vector],
    facets: &'a [Vector],
    /// For each vertex, its facets.
    tight: &'a [Vec<u32>],
    weights: FxHashMap<Vec<u32>, Fraction>,
    /// For each facet, how many vertices of the face in hand it has, and then the place of their list.
    tally: Vec<u32>,
    budget: &'a Budget,
}

pub fn relative(generators: &Cone, constraints: &Cone, tight: &[Vec<u32>], budget: &Budget) -> Result<Rational, Stop> {
    let (vertices, facets) = (&generators.rays, &constraints.rays);
    let mut directions = Subspace::whole(vertices[0].len(), budget)?;
    directions.0.remove(0);
    constraints.lines.0.iter().try_for_each(|equation| directions.restrict(equation, budget).map(drop))?;
    let mut descent =
        Descent { vertices, facets, tight, weights: FxHashMap::default(), tally: vec![0; facets.len()], budget };
    let (all, places) = (Vec::from_iter(0..vertices.len() as u32), ends(&directions));
    let (mut above, mut below) = match all.len() == places.len() + 1 {
        true => descent.simplex(&all, &places)?,
        false => descent.weight(&all, &directions, 0)?,
    };
    for (count, (line, place)) in (1usize..).zip(directions.0.iter().zip(&places)) {
        below = product(&below, &(&line[*place] * count), budget)?;
    }
    // The basis spans a sublattice of the integer directions, whose index is the product of its invariant factors.
    if directions.0.iter().zip(&places).any(|(line, place)| !line[*place].is_one()) {
        let basis = Matrix::from_rows(vertices[0].len(), directions.0).map(from_big);
        for factor in invariant_factors(&basis, false, budget)?.0 {
            above = product(&above, &to_big(&factor), budget)?;
        }
    }
    to_rational(&above, &below, budget)
}

fn ends(directions: &Subspace) -> Vec<usize> {
    directions.0.iter().map(|line| end(line)).collect()
}

fn lowest((above, below): Fraction, budget: &Budget) -> Result<Fraction, Stop> {
    let common = gcd(&above, &below, budget)?;
    Ok(if common.is_one() { (above, below) } else { (above / &common, below / common) })
}

impl Descent<'_> {
    fn simplex(&self, corners: &[u32], places: &[usize]) -> Result<Fraction, Stop> {
        let corners = || corners.iter().map(|at| &self.vertices[*at as usize]);
        let mut rows: Vec<Vector> =
            corners().map(|vertex| [0].iter().chain(places).map(|at| vertex[*at].clone()).collect()).collect();
        let scale = corners().try_fold(IBig::ONE, |scale, vertex| product(&scale, &vertex[0], self.budget))?;
        Ok((triangulate(&mut rows, self.budget)?.abs(), scale))
    }

    /// The facets of the polytope that may cut a facet from this face, and the face's vertices on each.
    fn sides(&mut self, face: &[u32], dimension: usize) -> Result<(Vec<u32>, Vec<Vec<u32>>), Stop> {
        let (mut met, mut rows, mut sets) = (Vec::new(), Vec::new(), Vec::new());
        for vertex in face {
            self.budget.work(5 * self.tight[*vertex as usize].len())?;
            for facet in &self.tight[*vertex as usize] {
                met.extend((self.tally[*facet as usize] == 0).then_some(*facet));
                self.tally[*facet as usize] += 1;
            }
        }
        for facet in &met {
            let count = std::mem::replace(&mut self.tally[*facet as usize], u32::MAX) as usize;
            if (dimension..face.len()).contains(&count) {
                self.tally[*facet as usize] = sets.len() as u32;
                sets.push(Vec::with_capacity(count));
                rows.push(*facet);
            }
        }
        for vertex in face {
            for facet in &self.tight[*vertex as usize] {
                sets.get_mut(self.tally[*facet as usize] as usize).into_iter().for_each(|set| set.push(*vertex));
            }
        }
        met.iter().for_each(|facet| self.tally[*facet as usize] = 0);
        Ok((rows, sets))
    }

    /// The sum of the pyramids from the first vertex over the facets that miss it.
    fn weight(&mut self, face: &[u32], directions: &Subspace, depth: usize) -> Result<Fraction, Stop> {
        if depth > MAX_DEPTH {
            return Err(Stop::Limit("the volume needs faces past the limit of 200 levels"));
        }
        let (budget, apex, places) = (self.budget, &self.vertices[face[0] as usize], ends(directions));
        let (rows, sets) = self.sides(face, places.len())?;
        let mut pyramids = Vec::new();
        for at in largest(&sets, budget)?.into_iter().filter(|at| sets[*at][0] != face[0]) {
            let (base, row) = (&sets[at], &self.facets[rows[at] as usize]);
            let (lost, rate) = directions.crossing(row, budget)?.expect("the row is not constant on the face");
            let (above, below) = match self.weights.get(base) {
                Some(known) => known.clone(),
                None => {
                    let weight = if base.len() == places.len() {
                        self.simplex(base, &[&places[..lost], &places[lost + 1..]].concat())?
                    } else {
                        let mut inner = directions.clone();
                        inner.restrict(row, budget)?;
                        self.weight(base, &inner, depth + 1)?
                    };
                    self.weights.insert(base.clone(), weight.clone());
                    weight
                }
            };
            let above = product(&above, &(dot(row, apex, budget)? * &directions.0[lost][places[lost]]), budget)?;
            pyramids.push(lowest((above, product(&below, &rate.abs(), budget)?), budget)?);
        }
        let pyramid = |at: usize| Ok::<_, Stop>(pyramids[at].clone().into());
        let [above, below] = sum_of_fractions(0..pyramids.len(), &pyramid, budget)?;
        lowest((above, product(&below, &apex[0], budget)?), budget)
    }
}
