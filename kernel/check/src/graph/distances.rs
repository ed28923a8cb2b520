//! Distances between vertices, checked as labels.

use jacobian_values::graph::{Label, Network, Vertex};
use jacobian_values::{Budget, Error, Json, Reader, Stop, Value, fields};
use serde_json::json;

use super::inputs::{has_negative_weight, named};
use super::lemmas::{all_known, known, members, wrong};
use super::metric::{Metric, Whole, measured};
use super::{Length, PerVertex};
use crate::{Checked, require};

fields! {
    pub struct DistanceQuery {
        /// Edges such as [[0, 1], [1, 2]] or [["a", "b", 5]], {"vertices", "edges", "directed"}, DIMACS or "petersen".
        graph: Network,
        /// Without it, the distances between all pairs.
        source: Option<Label>,
        /// Without it, the distances to every vertex.
        target: Option<Label>,
        /// false counts edges, whatever their weights.
        weighted: Option<bool>,
    } => DistanceQuery::settle;

    pub struct Distances {
        /// One distance, an object keyed by vertex, or a row for each source.
        value: Measured,
        /// A shortest path from the source to the target.
        path: Option<Vec<Label>>,
        /// The order of the rows and the columns.
        vertices: Option<Vec<Label>>,
    }

    /// From the source to each vertex, where the answer has only one of them.
    pub struct AllFromSource { distances: Vec<Length> }
}

/// Applies a payload's `weighted`, which then needs no place in the claim.
pub(super) fn settle_weights(graph: &mut Network, weighted: &mut Option<bool>) -> Result<(), Error> {
    match weighted.take() {
        Some(false) => graph.drop_weights(),
        Some(true) if graph.weights().is_none() && graph.size() > 0 => {
            return Err(Error::invalid("the edges have no weights", "Write each as [from, to, weight].").at("graph"));
        }
        _ => {}
    }
    Ok(())
}

impl DistanceQuery {
    fn settle(&mut self) -> Result<(), Error> {
        settle_weights(&mut self.graph, &mut self.weighted)?;
        if !self.graph.is_directed() && has_negative_weight(&self.graph) {
            let message = "an undirected edge has a negative length, so going back and forth has no shortest length";
            return Err(Error::invalid(message, "Negative lengths need \"directed\": true.").at("graph"));
        }
        if self.source.is_none() && self.target.is_some() {
            return Err(Error::new("missing_field", "the field `source` is missing", "A `target` needs one."));
        }
        let ends = [(&self.source, "source"), (&self.target, "target")];
        ends.iter().try_for_each(|(end, field)| end.iter().try_for_each(|end| named(&self.graph, end, field).map(drop)))
    }
}

pub enum Measured {
    One(Length),
    Row(PerVertex<Length>),
    Table(Vec<Vec<Length>>),
}

impl Value for Measured {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json {
            Json::Object(_) => Value::read(json, reader).map(Measured::Row),
            Json::Array(_) => Value::read(json, reader).map(Measured::Table),
            _ => Value::read(json, reader).map(Measured::One),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        match self {
            Measured::One(length) => length.write(budget),
            Measured::Row(row) => row.write(budget),
            Measured::Table(rows) => rows.write(budget),
        }
    }

    fn schema() -> Json {
        json!({"type": ["string", "object", "array"], "items": Vec::<Length>::schema(), "x-kind": "rational_or_infinity"})
    }
}

pub(super) fn distances(input: &DistanceQuery, answer: &Distances, all: &AllFromSource, budget: &Budget) -> Checked {
    measured!(&input.graph, budget, |metric| distances_in(&metric, input, answer, all, budget))
}

fn distances_in<T: Whole>(
    metric: &Metric<T>,
    DistanceQuery { graph, source, target, .. }: &DistanceQuery,
    answer: &Distances,
    AllFromSource { distances }: &AllFromSource,
    budget: &Budget,
) -> Checked {
    match (source, target, answer) {
        (None, None, Distances { value: Measured::Table(rows), path: None, vertices: Some(vertices) }) => {
            require(*vertices == graph.labels_of(graph.vertices()), "the vertices are not the graph's")?;
            require(rows.len() == graph.order(), "there is not one row for each vertex")?;
            (0..).zip(rows).try_for_each(|(source, row)| from_source(metric, source, &mut row.iter(), budget).map(drop))
        }
        (Some(source), None, Distances { value: Measured::Row(row), path: None, vertices: None }) => {
            from_source(metric, known(graph, source)?, &mut row.in_order(graph)?.into_iter(), budget).map(drop)
        }
        (Some(source), Some(target), Distances { value: Measured::One(length), path, vertices: None }) => {
            let (source, target) = (known(graph, source)?, known(graph, target)?);
            let labels = from_source(metric, source, &mut distances.iter(), budget)?;
            require(*length == distances[target as usize], "the distance is not the target's label")?;
            let Some(path) = path else { return require(length.0.is_none(), "the path is missing") };
            let path = all_known(graph, path)?;
            members(graph, &path)?;
            require(path.first() == Some(&source) && path.last() == Some(&target), "the path has other ends")?;
            let is_tight = |step: &[Vertex]| {
                let gain = labels[step[1] as usize].clone() - labels[step[0] as usize].clone();
                graph.edges_between(step[0], step[1]).iter().any(|edge| metric.length(*edge) == gain)
            };
            require(path.windows(2).all(is_tight), "the path is not a shortest one")
        }
        _ => Err(wrong("the answer has the wrong shape")),
    }
}

/// No edge gains more than its length, so no walk is shorter than its end's label. Edges that gain just their length
/// reach every finite label, so each is attained. Lengths may be negative.
fn from_source<T: Whole>(
    metric: &Metric<T>,
    source: Vertex,
    claimed: &mut dyn Iterator<Item = &Length>,
    budget: &Budget,
) -> Checked<Vec<T>> {
    let graph = metric.graph;
    let labels: Vec<T> = claimed.map(|length| metric.scaled(length, budget)).collect::<Checked<_>>()?;
    require(labels.len() == graph.order(), "there is not one distance for each vertex")?;
    require(labels[source as usize].is_zero(), "the source is not at distance 0")?;
    let (mut is_attained, mut pending) = (vec![false; graph.order()], vec![source]);
    is_attained[source as usize] = true;
    budget.work(graph.order() * 20)?;
    while let Some(vertex) = pending.pop() {
        for (&next, edge) in graph.neighbours(vertex).iter().zip(graph.incident(vertex)) {
            budget.work(metric.effort)?;
            let (label, further) = (&labels[next as usize], labels[vertex as usize].clone() + metric.length(*edge));
            require(*label <= further && *label != metric.far, "an edge gives a shorter way")?;
            if *label == further && !std::mem::replace(&mut is_attained[next as usize], true) {
                pending.push(next);
            }
        }
    }
    let is_fair = |(label, is_attained): (&T, bool)| is_attained || *label == metric.far;
    require(labels.iter().zip(is_attained).all(is_fair), "no path attains a distance")?;
    Ok(labels)
}
