//! Weights as whole numbers, and shortest paths.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Error, Integer, Rational, Stop, integer};
use num_traits::{One, Signed, ToPrimitive};

use super::NONE;
use super::search::{Direction, Forest};

pub(super) trait Amount: Clone + Ord + Signed + From<u32> + Into<Integer> + Send + Sync {}

impl Amount for i128 {}
impl Amount for Integer {}

/// The weights times a common denominator.
pub(super) struct Scaled<T> {
    /// Empty if every edge has weight 1.
    weights: Vec<T>,
    denominator: Integer,
    /// More than any path's length.
    pub infinity: T,
    /// The work of one sum and comparison.
    pub cost: usize,
}

/// Evaluates a generic expression with the narrowest numbers that hold the graph's weights.
macro_rules! with_weights {
    ($graph:expr, $budget:expr, |$scaled:ident| $body:expr) => {{
        let $scaled = Scaled::of($graph, $budget)?;
        if let Some($scaled) = $scaled.in_words() { $body } else { $body }
    }};
}
pub(super) use with_weights;

impl Scaled<Integer> {
    pub fn of(graph: &Graph, budget: &Budget) -> Result<Self, Stop> {
        let (given, mut denominator) = (graph.weights().unwrap_or_default(), Integer::one());
        for weight in given.iter().filter(|weight| !weight.is_integer()) {
            let missing = weight.denominator() / integer::gcd(weight.denominator(), &denominator, budget)?;
            denominator = integer::product(&denominator, &missing, budget)?;
        }
        budget.allocate(4 * given.len() as u64, 32 + denominator.bits() / 8)?;
        let (mut weights, mut infinity) =
            (Vec::with_capacity(given.len()), Integer::from(graph.order() + graph.size() + 1));
        for weight in given {
            weights.push(match denominator.is_one() {
                true => weight.numerator().clone(),
                false => integer::product(&(&denominator / weight.denominator()), weight.numerator(), budget)?,
            });
            infinity += weights[weights.len() - 1].abs();
        }
        budget.allocate(4 * graph.order() as u64, 32 + infinity.bits() / 8)?;
        Ok(Scaled { weights, denominator, cost: 100 + infinity.bits() as usize / 16, infinity })
    }

    pub fn in_words(&self) -> Option<Scaled<i128>> {
        let infinity = self.infinity.to_i128().filter(|_| self.infinity.bits() < 124)?;
        let weights = self.weights.iter().filter_map(Integer::to_i128).collect();
        Some(Scaled { weights, denominator: self.denominator.clone(), infinity, cost: 8 })
    }
}

impl<T: Amount> Scaled<T> {
    #[inline]
    pub fn weight(&self, edge: u32) -> T {
        self.weights.get(edge as usize).map_or_else(T::one, T::clone)
    }

    pub fn unscaled(&self, amount: T, budget: &Budget) -> Result<Rational, Stop> {
        if self.denominator.is_one() {
            Ok(Rational::from(amount))
        } else {
            Rational::new(amount.into(), &self.denominator, budget)
        }
    }

    pub fn length(&self, amount: T, budget: &Budget) -> Result<Option<Rational>, Stop> {
        (amount < self.infinity).then(|| self.unscaled(amount, budget)).transpose()
    }

    /// The distances and each vertex's parent, where no weight is negative.
    pub fn search(
        &self,
        graph: &Graph,
        source: Vertex,
        direction: Direction,
        budget: &Budget,
    ) -> Result<(Vec<T>, Vec<Vertex>), Stop> {
        budget.work(graph.order())?;
        if self.weights.is_empty() {
            let Forest { depths, parents, .. } = Forest::from(graph, source, direction, budget)?;
            let distance = |depth| if depth == NONE { self.infinity.clone() } else { T::from(depth) };
            return Ok((depths.into_iter().map(distance).collect(), parents));
        }
        let (mut distances, mut parents) = (vec![self.infinity.clone(); graph.order()], vec![NONE; graph.order()]);
        distances[source as usize] = T::zero();
        let mut heap = BinaryHeap::from([Reverse((T::zero(), source))]);
        while let Some(Reverse((distance, vertex))) = heap.pop() {
            if distance == distances[vertex as usize] {
                let row = direction.row(graph, vertex);
                budget.work(self.cost.saturating_mul(row.len() + 8))?;
                for (&next, edge) in row.iter().zip(direction.edges(graph, vertex)) {
                    let offer = self.weight(*edge) + distance.clone();
                    if offer < distances[next as usize] {
                        (distances[next as usize], parents[next as usize]) = (offer.clone(), vertex);
                        heap.push(Reverse((offer, next)));
                    }
                }
            }
        }
        Ok((distances, parents))
    }

    /// Bellman and Ford, with a queue. A negative cycle soon shows as a cycle of parents.
    fn search_with_negatives(
        &self,
        graph: &Graph,
        source: Vertex,
        budget: &Budget,
    ) -> Result<(Vec<T>, Vec<Vertex>), Error> {
        let (mut distances, mut parents) = (vec![self.infinity.clone(); graph.order()], vec![NONE; graph.order()]);
        distances[source as usize] = T::zero();
        let (mut queue, mut is_queued, mut scans) = (VecDeque::from([source]), vec![false; graph.order()], 0u64);
        while let Some(vertex) = queue.pop_front() {
            is_queued[vertex as usize] = false;
            budget.work(self.cost.saturating_mul(graph.neighbours(vertex).len() + 2))?;
            let mut is_too_low = false;
            for (&next, edge) in graph.neighbours(vertex).iter().zip(graph.incident(vertex)) {
                let offer = self.weight(*edge) + distances[vertex as usize].clone();
                if offer < distances[next as usize] && !is_too_low {
                    is_too_low = offer < -self.infinity.clone();
                    (distances[next as usize], parents[next as usize]) = (offer, vertex);
                    queue.extend((!std::mem::replace(&mut is_queued[next as usize], true)).then_some(next));
                }
            }
            scans += 1;
            if (is_too_low || scans.is_multiple_of(graph.order() as u64))
                && let Some(vertex) = on_a_cycle(&parents)
            {
                let message = format!("a cycle through {} has a negative length", graph.label(vertex).quoted());
                return Err(Error::invalid(message, "No walk that can reach it is shortest.").at("graph"));
            }
        }
        Ok((distances, parents))
    }
}

fn on_a_cycle(parents: &[Vertex]) -> Option<Vertex> {
    let mut climbed_from = vec![NONE; parents.len()];
    (0..parents.len() as Vertex).find_map(|start| {
        let mut at = start;
        while at != NONE && climbed_from[at as usize] == NONE {
            climbed_from[at as usize] = start;
            at = parents[at as usize];
        }
        (at != NONE && climbed_from[at as usize] == start).then_some(at)
    })
}

pub struct ShortestPaths {
    /// Nothing stands for infinity.
    pub distances: Vec<Option<Rational>>,
    /// To the target, if there is one and it can be reached.
    pub path: Option<Vec<Vertex>>,
}

pub fn shortest_paths(
    graph: &Graph,
    sources: &[Vertex],
    target: Option<Vertex>,
    budget: &Budget,
) -> Result<Vec<ShortestPaths>, Error> {
    budget.allocate(sources.len() as u64 * graph.order() as u64, 200)?;
    with_weights!(graph, budget, |scaled| {
        let has_negative = scaled.weights.iter().any(Signed::is_negative);
        let from = |&source: &Vertex| {
            let (distances, parents) = match has_negative {
                true => scaled.search_with_negatives(graph, source, budget)?,
                false => scaled.search(graph, source, Direction::Out, budget)?,
            };
            budget.work(30 * graph.order())?;
            let distances: Vec<_> =
                distances.into_iter().map(|amount| scaled.length(amount, budget)).collect::<Result<_, _>>()?;
            let path = target.filter(|target| distances[*target as usize].is_some()).map(|target| {
                let parent = |at: &Vertex| (*at != source).then(|| parents[*at as usize]);
                Vec::from_iter(std::iter::successors(Some(target), parent)).into_iter().rev().collect()
            });
            Ok(ShortestPaths { distances, path })
        };
        sources.iter().map(from).collect()
    })
}
