//! The number of graphs in a family up to isomorphism, and one page of their list.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Error, Integer, fields};

use super::orderly::{Family, MAX_ORDER};
use crate::{Checked, Checker, Method, Refusal, Relation, Statement, Truth, require};

const DEFAULT_LIMIT: u32 = 50;

fields! {
    pub struct Selection {
        /// The number of vertices.
        order: u32,
        /// True keeps only connected graphs. Here and below, false is no filter.
        connected: Option<bool>,
        /// True keeps only bipartite graphs.
        bipartite: Option<bool>,
        /// True keeps only graphs without a triangle.
        triangle_free: Option<bool>,
        /// True keeps only trees.
        trees: Option<bool>,
        /// Exactly this many edges.
        edges: Option<u32>,
        /// At least this many edges.
        min_edges: Option<u32>,
        /// At most this many edges.
        max_edges: Option<u32>,
        /// Every vertex has exactly this degree: 3 gives the cubic graphs.
        degree: Option<u32>,
        /// Every vertex has at least this degree.
        min_degree: Option<u32>,
        /// Every vertex has at most this degree.
        max_degree: Option<u32>,
        /// How many graphs of the list to skip. The default is 0.
        offset: Option<u32>,
        /// How many graphs to list. The default is 50, and 0 only counts.
        limit: Option<u32>,
    } => settle;

    pub struct Census {
        /// This page of the list, in graph6.
        value: Vec<String>,
        /// The length of the whole list.
        count: Integer,
        /// The offset of the next page, if there is one.
        next_offset: Option<Integer>,
    }

    /// How many graphs have 0 edges, 1 edge and so on, which says where each number of edges starts in the list.
    pub struct Counts { by_edges: Vec<Integer> }
}

/// An exact number becomes two bounds, so that one question has one claim.
fn settle(selection: &mut Selection) -> Result<(), Error> {
    if selection.order as usize > MAX_ORDER {
        return Err(Error::invalid("graphs are enumerated on at most 32 vertices", "").at("order"));
    }
    for filter in
        [&mut selection.connected, &mut selection.bipartite, &mut selection.triangle_free, &mut selection.trees]
    {
        filter.take_if(|is_on| !*is_on);
    }
    for (exact, min, max) in [
        (selection.edges.take(), &mut selection.min_edges, &mut selection.max_edges),
        (selection.degree.take(), &mut selection.min_degree, &mut selection.max_degree),
    ] {
        if let Some(exact) = exact {
            *min = Some(min.unwrap_or(exact).max(exact));
            *max = Some(max.unwrap_or(exact).min(exact));
        }
    }
    selection.offset.get_or_insert(0);
    selection.limit.get_or_insert(DEFAULT_LIMIT);
    Ok(())
}

impl Selection {
    pub fn family(&self) -> Family {
        let order = self.order as usize;
        let all = if self.trees == Some(true) { Family::trees(order) } else { Family::graphs(order) };
        let bound = |given: Option<u32>, otherwise: usize| given.map_or(otherwise, |given| given as usize);
        Family {
            order,
            connected: all.connected || self.connected == Some(true),
            bipartite: self.bipartite == Some(true),
            triangle_free: self.triangle_free == Some(true),
            min_edges: bound(self.min_edges, 0),
            max_edges: bound(self.max_edges, usize::MAX).min(all.max_edges),
            min_degree: bound(self.min_degree, 0),
            max_degree: bound(self.max_degree, usize::MAX),
        }
    }

    /// The places in the list that are asked for.
    pub fn places(&self) -> std::ops::Range<u64> {
        let start = u64::from(self.offset.unwrap_or(0));
        start..start + u64::from(self.limit.unwrap_or(DEFAULT_LIMIT))
    }
}

pub static CENSUS: Relation<Selection, Census, Counts> = Relation {
    statement: Statement {
        id: "graph.nonisomorphic",
        version: 1,
        claim: "Up to isomorphism, the number of simple graphs with order = {order}{, connected = ?connected}\
            {, bipartite = ?bipartite}{, triangle_free = ?triangle_free}{, trees = ?trees}{, edges >= ?min_edges}\
            {, edges <= ?max_edges}{, degrees >= ?min_degree}{, degrees <= ?max_degree} is {count}. \
            The page of their list at offset {offset} has {#value} of them.",
        scope: "This family only. The list has the greatest adjacency matrix of each class, by number of edges and then \
            greatest first. If min_degree > order/2 or min_edges > order^2/4, read least for greatest.",
        truth: Truth::Confirms(Method::Exhaustion),
    },
    checker: Checker::Plain(census),
};

/// The walk meets each class once, and those with equally many edges in the order of the list. So each graph's place
/// is known as it is met, if the certificate's counts are right, and the end of the walk shows whether they are.
fn census(selection: &Selection, answer: &Census, Counts { by_edges }: &Counts, budget: &Budget) -> Checked {
    let (places, mut starts) = (selection.places(), vec![0u64]);
    for count in by_edges {
        let end = u64::try_from(count).ok().and_then(|count| count.checked_add(starts[starts.len() - 1]));
        starts.push(end.ok_or_else(|| Refusal::wrong("a count is out of range"))?);
    }
    let total = starts[by_edges.len()];
    require(answer.count == total.into(), "the count is not the sum of the counts by edges")?;
    let length = places.end.min(total).saturating_sub(places.start);
    require(answer.value.len() as u64 == length, "the page has the wrong length")?;
    require(answer.next_offset == (places.end < total).then(|| places.end.into()), "the next offset is wrong")?;
    let mut next = starts[..by_edges.len()].to_vec();
    selection.family().for_each(budget, &mut |rows, edges| -> Checked {
        require(edges < next.len() && next[edges] < starts[edges + 1], "there are more graphs than were counted")?;
        if places.contains(&next[edges]) {
            let listed = &answer.value[(next[edges] - places.start) as usize];
            require(*listed == graph_from_rows(rows, budget)?.to_graph6(), "a graph of the page is not the list's")?;
        }
        next[edges] += 1;
        Ok(())
    })?;
    require(next == starts[1..], "there are fewer graphs than were counted")
}

/// The undirected graph in which bit `v` of `rows[u]` says whether `u` and `v` are joined.
pub fn graph_from_rows(rows: &[u32], budget: &Budget) -> Result<Graph, Error> {
    let pairs = (0..rows.len() as Vertex).flat_map(|to| (0..to).map(move |from| (from, to)));
    Graph::new(rows.len(), pairs.filter(|&(from, to)| rows[from as usize] >> to & 1 == 1), false, budget)
}
