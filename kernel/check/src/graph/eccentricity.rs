//! Diameter and radius. A vertex's eccentricity is its greatest distance to a vertex.

use jacobian_values::graph::{Graph, Label, Network, Vertex};
use jacobian_values::{Budget, Error, Stop, fields};
use num_traits::ToPrimitive;

use super::distances::settle_weights;
use super::inputs::has_negative_weight;
use super::lemmas::{Way, flood, known, members, reaches_all, wrong};
use super::metric::{Metric, Whole, measured};
use super::{Ends, Length, Packed};
use crate::{Checked, require};

fields! {
    pub struct Lengths {
        /// Edges such as [[0, 1], [1, 2]] or [["a", "b", 5]], {"vertices", "edges", "directed"}, graph6 or "petersen".
        graph: Network,
        /// false counts edges, whatever their weights.
        weighted: Option<bool>,
    } => Lengths::settle;

    pub struct Diameter {
        value: Length,
        /// Two vertices that far apart.
        ends: Option<Ends>,
    }

    pub struct Radius {
        value: Length,
        /// A vertex within that distance of all.
        center: Option<Label>,
    }

    /// Vertices whose distances settle the eccentricities of many others. They only save time.
    pub struct Pivots { pivots: Packed }
}

impl Lengths {
    fn settle(&mut self) -> Result<(), Error> {
        settle_weights(&mut self.graph, &mut self.weighted)?;
        if has_negative_weight(&self.graph) {
            let fix = "To count edges instead, say \"weighted\": false.";
            return Err(Error::invalid("an edge has a negative length", fix).at("graph"));
        }
        Ok(())
    }
}

pub(super) fn diameter(
    graph: &Graph,
    Diameter { value, ends }: &Diameter,
    pivots: &Pivots,
    budget: &Budget,
) -> Checked {
    let Some(ends) = ends else { return of_no_vertices(graph, value) };
    let (from, to) = ends.vertices(graph)?;
    measured!(graph, budget, |metric| {
        let distance = metric.scaled(value, budget)?;
        require(
            metric.distances(from, Way::Forward, budget)?[to as usize] == distance,
            "the ends are not that far apart",
        )?;
        if value.0.is_none() { Ok(()) } else { bound(&metric, Side::AtMost, value, pivots, budget) }
    })
}

pub(super) fn radius(graph: &Graph, Radius { value, center }: &Radius, pivots: &Pivots, budget: &Budget) -> Checked {
    match (center, &value.0) {
        (Some(center), Some(_)) => measured!(graph, budget, |metric| {
            let greatest = metric.distances(known(graph, center)?, Way::Forward, budget)?.into_iter().max();
            require(greatest == Some(metric.scaled(value, budget)?), "the center has another eccentricity")?;
            bound(&metric, Side::AtLeast, value, pivots, budget)
        }),
        (None, None) => {
            // Once a vertex that reaches all is flooded, nothing is left. So the last flood's start reaches it too.
            let (mut is_closed, mut last) = (vec![false; graph.order()], None);
            for start in graph.vertices() {
                if flood(graph, start, Way::Forward, &mut is_closed, budget)? > 0 {
                    last = Some(start);
                }
            }
            let last = last.ok_or_else(|| wrong("the graph has no vertex"))?;
            require(!reaches_all(graph, last, Way::Forward, budget)?, "a vertex reaches all")
        }
        (None, Some(_)) => of_no_vertices(graph, value),
        (Some(_), None) => Err(wrong("an infinite radius has no center")),
    }
}

fn of_no_vertices(graph: &Graph, Length(value): &Length) -> Checked {
    require(graph.order() == 0 && *value == Some(0.into()), "the answer lacks its witness")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    AtMost,
    AtLeast,
}

/// Every eccentricity is on this side of a finite `value`.
///
/// For a pivot p, the triangle inequality gives e(v) <= d(v, p) + e(p) and e(v) >= e(p) - d(p, v), and e(v) >= d(v, p).
/// Where `far` stands for an infinite term these tests pass only if they hold with infinity. Each vertex that they
/// leave open gets a search of its own.
fn bound<T: Whole>(metric: &Metric<T>, side: Side, value: &Length, pivots: &Pivots, budget: &Budget) -> Checked {
    let (graph, Packed(pivots), limit) = (metric.graph, &pivots.pivots, metric.scaled(value, budget)?);
    members(graph, pivots)?;
    let mut open = Vec::from_iter(graph.vertices());
    for pivot in pivots {
        let from = metric.distances(*pivot, Way::Forward, budget)?;
        let to = graph.is_directed().then(|| metric.distances(*pivot, Way::Backward, budget)).transpose()?;
        let (to, greatest) = (to.as_ref().unwrap_or(&from), from.iter().max().unwrap_or(&metric.far));
        let slack = limit.clone() - greatest.clone();
        open.retain(|&vertex| match side {
            Side::AtMost => to[vertex as usize] > slack,
            Side::AtLeast => {
                to[vertex as usize] < limit && (slack.clone() + from[vertex as usize].clone()).is_positive()
            }
        });
    }
    let fault = if side == Side::AtMost { "two vertices are further apart" } else { "a vertex is more central" };
    let steps = value.0.as_ref().and_then(|value| value.numerator().to_usize()).filter(|_| graph.weights().is_none());
    for sources in open.chunks(BATCH) {
        match (steps.filter(|steps| (1..sources.len()).contains(steps)), side) {
            (Some(steps), Side::AtMost) => require(covering(graph, sources, steps, budget)? == sources.len(), fault)?,
            (Some(steps), Side::AtLeast) => require(covering(graph, sources, steps - 1, budget)? == 0, fault)?,
            (None, _) => {
                for source in sources {
                    let is_beyond =
                        |distance: &T| if side == Side::AtMost { *distance > limit } else { *distance >= limit };
                    let reaches_beyond = metric.distances(*source, Way::Forward, budget)?.iter().any(is_beyond);
                    require(reaches_beyond == (side == Side::AtLeast), fault)?;
                }
            }
        }
    }
    Ok(())
}

const WORDS: usize = 4;
const BATCH: usize = 64 * WORDS;

/// How many of the sources reach every vertex within `steps`. Each vertex has a bit for each source.
fn covering(graph: &Graph, sources: &[Vertex], steps: usize, budget: &Budget) -> Result<usize, Stop> {
    let mut reached = vec![[0u64; WORDS]; graph.order()];
    for (bit, source) in sources.iter().enumerate() {
        reached[*source as usize][bit / 64] |= 1 << (bit % 64);
    }
    let mut before = reached.clone();
    for _ in 0..steps {
        before.copy_from_slice(&reached);
        for (vertex, bits) in (0..).zip(&mut reached) {
            let previous = graph.in_neighbours(vertex);
            budget.work(5 + previous.len() * 3)?;
            for previous in previous {
                bits.iter_mut().zip(before[*previous as usize]).for_each(|(word, more)| *word |= more);
            }
        }
    }
    let everywhere = |word: usize| reached.iter().fold(u64::MAX, |common, bits| common & bits[word]);
    Ok((0..WORDS).map(|word| everywhere(word).count_ones() as usize).sum())
}
