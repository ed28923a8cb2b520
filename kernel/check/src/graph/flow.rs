//! Maximum flows and matchings, each checked against the obstacle that it fills.

use jacobian_values::graph::{Label, Network};
use jacobian_values::{Budget, Error, Integer, Rational, Stop, fields};
use num_traits::Signed;

use super::inputs::{has_negative_weight, named};
use super::lemmas::{Way, flood, known, labelled_members, leaving, members, small};
use super::{AnyGraph, Carried, Ends};
use crate::{Checked, require};

fields! {
    pub struct FlowQuery {
        /// {"edges": [["s", "t", 5]], "directed": true} or DIMACS. An edge without a capacity has capacity 1.
        graph: Network,
        /// Needed unless a DIMACS file names it.
        source: Option<Label>,
        /// The sink. Needed unless a DIMACS file names it.
        target: Option<Label>,
    } => FlowQuery::settle;

    pub struct Flow {
        value: Rational,
        /// [from, to, amount] wherever something flows. Parallel edges are taken together.
        flow: Vec<Carried>,
        /// A minimum cut: the edges that leave `side`.
        cut: Vec<Ends>,
        /// The source's side.
        side: Vec<Label>,
    }

    pub struct Matching {
        value: Integer,
        matching: Vec<Ends>,
        /// Vertices whose removal leaves so many odd components that no matching is larger.
        barrier: Vec<Label>,
    }
}

impl FlowQuery {
    fn settle(&mut self) -> Result<(), Error> {
        let ends = [(&mut self.source, "source"), (&mut self.target, "target")];
        for ((end, field), default) in ends.into_iter().zip(self.graph.terminals.clone()) {
            *end = end.take().or(default);
            let missing = || Error::new("missing_field", format!("the field `{field}` is missing"), "");
            named(&self.graph, end.as_ref().ok_or_else(missing)?, field)?;
        }
        if self.source == self.target {
            return Err(Error::invalid("the source is also the target", "Name two vertices.").at("target"));
        }
        if has_negative_weight(&self.graph) {
            return Err(Error::invalid("an edge has a negative capacity", "").at("graph"));
        }
        Ok(())
    }
}

fn capacity(graph: &Network, edges: &mut dyn Iterator<Item = usize>, budget: &Budget) -> Result<Rational, Stop> {
    let Some(weights) = graph.weights() else { return Ok(edges.count().into()) };
    let mut sum = Rational::default();
    for edge in edges {
        sum = sum.plus(&weights[edge], budget)?;
    }
    Ok(sum)
}

/// All that any flow carries crosses the cut, and this flow fills it.
pub(super) fn max_flow(
    FlowQuery { graph, source, target }: &FlowQuery,
    Flow { value, flow, cut, side }: &Flow,
    (): &(),
    budget: &Budget,
) -> Checked {
    let (mut gains, mut is_used) = (vec![Rational::default(); graph.order()], vec![false; graph.size()]);
    let mut carry = |from: u32, to: u32, amount: &Rational| {
        gains[from as usize] = gains[from as usize].plus(&-amount.clone(), budget)?;
        gains[to as usize] = gains[to as usize].plus(amount, budget)?;
        budget.work(200)
    };
    for Carried(ends, amount) in flow {
        let (from, to) = ends.edge(graph)?;
        let edges = graph.edges_between(from, to);
        require(!std::mem::replace(&mut is_used[edges[0] as usize], true), "an edge is listed twice")?;
        require(amount.numerator().is_positive(), "an amount is not positive")?;
        let room = capacity(graph, &mut edges.iter().map(|edge| *edge as usize), budget)?;
        require(*amount <= room, "an amount is above the capacity")?;
        carry(from, to, amount)?;
    }
    let terminal = |end: &Option<Label>| end.as_ref().map_or(Ok(0), |end| known(graph, end));
    let (source, target) = (terminal(source)?, terminal(target)?);
    carry(target, source, value)?;
    require(gains.iter().all(Rational::is_zero), "the flow is not conserved")?;
    let is_inside = labelled_members(graph, side)?;
    require(is_inside[source as usize] && !is_inside[target as usize], "the cut does not part source from target")?;
    let (ends, edges) = leaving(graph, &is_inside);
    require(*cut == ends, "other edges leave the side")?;
    require(capacity(graph, &mut edges.into_iter(), budget)? == *value, "the flow does not fill the cut")
}

/// Tutte and Berge: each odd component leaves a vertex unmatched, or matched into the barrier.
pub(super) fn matching(
    AnyGraph { graph }: &AnyGraph,
    Matching { value, matching, barrier }: &Matching,
    (): &(),
    budget: &Budget,
) -> Checked {
    require(small(value)? == matching.len(), "the matching has another size")?;
    let mut matched = Vec::new();
    for ends in matching {
        budget.work(50)?;
        matched.extend(<[_; 2]>::from(ends.edge(graph)?));
    }
    members(graph, &matched)?;
    let (mut is_closed, mut odd) = (labelled_members(graph, barrier)?, 0);
    for start in graph.vertices() {
        odd += flood(graph, start, Way::Either, &mut is_closed, budget)? % 2;
    }
    require(matched.len() + odd == graph.order() + barrier.len(), "the barrier allows a larger matching")
}
