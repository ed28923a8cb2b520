//! Lengths of edges as whole numbers, and shortest paths under them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::integer::{gcd, product};
use jacobian_values::{Budget, Integer, Rational, Stop};
use num_integer::Integer as _;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Length;
use super::lemmas::{Way, wrong};
use crate::Checked;

/// `i128` where every sum fits, and otherwise `Integer`.
pub(super) trait Whole: Clone + Ord + Signed + From<u32> {
    fn narrowed(number: &Integer) -> Option<Self>;
}

impl Whole for i128 {
    fn narrowed(number: &Integer) -> Option<Self> {
        number.to_i128()
    }
}

impl Whole for Integer {
    fn narrowed(number: &Integer) -> Option<Self> {
        Some(number.clone())
    }
}

pub(super) struct Metric<'a, T> {
    pub graph: &'a Graph,
    /// Each weight times `scale`. Empty when every edge has length 1.
    lengths: Vec<T>,
    scale: Integer,
    /// Above the length of any path, so it can stand for infinity.
    pub far: T,
    /// What one addition costs.
    pub effort: usize,
}

/// Runs a generic expression on a graph's metric.
macro_rules! measured {
    ($graph:expr, $budget:expr, |$metric:ident| $body:expr) => {{
        let $metric = Metric::new($graph, $budget)?;
        if let Some($metric) = $metric.narrowed() { $body } else { $body }
    }};
}
pub(super) use measured;

impl<'a> Metric<'a, Integer> {
    pub fn new(graph: &'a Graph, budget: &Budget) -> Result<Self, Stop> {
        let (weights, mut scale) = (graph.weights().unwrap_or_default(), Integer::one());
        for below in weights.iter().filter(|weight| !weight.is_integer()).map(Rational::denominator) {
            scale = product(&scale, &(below / gcd(&scale, below, budget)?), budget)?;
        }
        budget.allocate(weights.len() as u64, 32 + scale.bits() / 8)?;
        let scaled = |weight: &Rational| product(weight.numerator(), &(&scale / weight.denominator()), budget);
        let lengths: Vec<_> = weights.iter().map(scaled).collect::<Result<_, _>>()?;
        let far = lengths.iter().fold(Integer::from(graph.order() + 1), |sum, length| sum + length.abs());
        budget.allocate(graph.order() as u64, 4 * (32 + far.bits() / 8))?;
        Ok(Metric { graph, lengths, scale, effort: 100 + far.bits() as usize / 16, far })
    }

    pub fn narrowed(&self) -> Option<Metric<'a, i128>> {
        let far = self.far.to_i128().filter(|far| *far < i128::MAX / 4)?;
        let lengths = self.lengths.iter().map(ToPrimitive::to_i128).collect::<Option<_>>()?;
        Some(Metric { graph: self.graph, lengths, scale: self.scale.clone(), far, effort: 10 })
    }
}

impl<T: Whole> Metric<'_, T> {
    pub fn length(&self, edge: u32) -> T {
        self.lengths.get(edge as usize).cloned().unwrap_or_else(T::one)
    }

    /// A claimed length in these units.
    pub fn scaled(&self, Length(length): &Length, budget: &Budget) -> Checked<T> {
        let Some(length) = length else { return Ok(self.far.clone()) };
        let scaled = if self.scale.is_one() && length.is_integer() {
            T::narrowed(length.numerator())
        } else {
            let (whole, rest) = product(length.numerator(), &self.scale, budget)?.div_rem(length.denominator());
            T::narrowed(&whole).filter(|_| rest.is_zero())
        };
        let is_possible = |scaled: &T| *scaled < self.far && *scaled > -self.far.clone();
        scaled.filter(is_possible).ok_or_else(|| wrong("no path has the stated length"))
    }

    /// From `source`, or to it if `way` is backward. No length may be negative.
    pub fn distances(&self, source: Vertex, way: Way, budget: &Budget) -> Result<Vec<T>, Stop> {
        budget.work(self.graph.order())?;
        if self.lengths.is_empty() {
            let steps = steps(self.graph, source, way, budget)?.into_iter();
            return Ok(steps.map(|steps| if steps == u32::MAX { self.far.clone() } else { steps.into() }).collect());
        }
        let mut distances = vec![self.far.clone(); self.graph.order()];
        distances[source as usize] = T::zero();
        let mut nearest = BinaryHeap::from([Reverse((T::zero(), source))]);
        while let Some(Reverse((distance, vertex))) = nearest.pop() {
            if distance > distances[vertex as usize] {
                continue;
            }
            let (ends, edges) = way.edges(self.graph, vertex);
            budget.work((ends.len() + 10).saturating_mul(self.effort))?;
            for (next, edge) in ends.iter().zip(edges) {
                let further = distance.clone() + self.length(*edge);
                if further < distances[*next as usize] {
                    distances[*next as usize] = further.clone();
                    nearest.push(Reverse((further, *next)));
                }
            }
        }
        Ok(distances)
    }
}

/// The fewest edges from or to `source`, with `u32::MAX` for infinity.
pub(super) fn steps(graph: &Graph, source: Vertex, way: Way, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (mut steps, mut queue, mut done) = (vec![u32::MAX; graph.order()], vec![source], 0);
    steps[source as usize] = 0;
    while let Some(&vertex) = queue.get(done) {
        done += 1;
        let ends = way.edges(graph, vertex).0;
        budget.work(5 + ends.len() * 3)?;
        for next in ends {
            if steps[*next as usize] == u32::MAX {
                steps[*next as usize] = steps[vertex as usize] + 1;
                queue.push(*next);
            }
        }
    }
    Ok(steps)
}
