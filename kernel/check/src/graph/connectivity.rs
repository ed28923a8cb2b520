//! The fewest vertices or edges whose removal leaves a graph not strongly connected.
//!
//! A cut bounds the number from above. From below it is bounded by disjoint paths from each vertex to those before it
//! in an ordering, as in Even's test. In a random ordering these paths are short.

use jacobian_values::graph::{Graph, Label, Vertex};
use jacobian_values::{Budget, Integer, fields};

use super::lemmas::{Way, flood, labelled_members, leaving, places, small, wrong};
use super::{AnyGraph, Ends, Packed};
use crate::{Checked, require};

fields! {
    pub struct VertexCut {
        value: Integer,
        /// Vertices whose removal disconnects the rest. A complete graph has none.
        cut: Option<Vec<Label>>,
    }

    pub struct EdgeCut {
        value: Integer,
        /// The edges that leave `side`. A graph with fewer than two vertices has none.
        cut: Option<Vec<Ends>>,
        side: Option<Vec<Label>>,
    }

    /// All the paths, one after another. A step is a place in a vertex's sorted neighbours, and a path ends at the
    /// first of its goals that it meets.
    pub struct Fans { ordering: Packed, steps: Packed }
}

#[derive(Clone, Copy)]
enum Disjoint {
    Vertices,
    Edges,
}

struct Walker<'a> {
    graph: &'a Graph,
    steps: std::slice::Iter<'a, u32>,
    disjoint: Disjoint,
    paths: usize,
    /// The last fan that took each vertex or edge.
    taken_by: Vec<u64>,
    fans: u64,
    budget: &'a Budget,
}

impl<'a> Walker<'a> {
    fn new(graph: &'a Graph, steps: &'a Packed, disjoint: Disjoint, paths: usize, budget: &'a Budget) -> Self {
        let taken_by = vec![0; graph.order().max(graph.size())];
        Walker { graph, steps: steps.0.iter(), disjoint, paths, taken_by, fans: 0, budget }
    }

    /// The next paths lead from `start` to goals, and are disjoint apart from their start.
    fn fan(&mut self, start: Vertex, way: Way, is_goal: &dyn Fn(Vertex) -> bool) -> Checked {
        self.fans += 1;
        for _ in 0..self.paths {
            let mut at = start;
            loop {
                self.budget.work(20)?;
                let (ends, edges) = way.edges(self.graph, at);
                let step = self.steps.next().map(|step| *step as usize).filter(|step| *step < ends.len());
                let step = step.ok_or_else(|| wrong("a path breaks off"))?;
                at = ends[step];
                let taken = match self.disjoint {
                    Disjoint::Vertices => at,
                    Disjoint::Edges => edges[step],
                };
                let last_taker = std::mem::replace(&mut self.taken_by[taken as usize], self.fans);
                require(last_taker != self.fans, "two paths are not disjoint")?;
                if is_goal(at) {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// Suppose that fewer than k vertices leave two sides with no edge from the one to the other. Let v be the first vertex
/// by which the ordering has met both sides. If v is among the first k, then it and an earlier vertex of the other side
/// lack an edge in the closed direction, but k disjoint paths lead from the one to the other's neighbours. If v comes
/// later, k disjoint paths lead from it, and k to it, whose far ends are earlier and so not on its side. Either way
/// one path in the closed direction misses the removed vertices.
pub(super) fn vertex_connectivity(
    AnyGraph { graph }: &AnyGraph,
    VertexCut { value, cut }: &VertexCut,
    Fans { ordering, steps }: &Fans,
    budget: &Budget,
) -> Checked {
    let k = small(value)?;
    match cut {
        None => require(k == graph.order().saturating_sub(1), "the cut is missing")?,
        Some(cut) => {
            require(cut.len() == k, "the cut has another size")?;
            let is_cut = labelled_members(graph, cut)?;
            let mut separates = false;
            for way in Way::each(graph) {
                if let Some(start) = graph.vertices().find(|vertex| !is_cut[*vertex as usize]) {
                    separates |= flood(graph, start, *way, &mut is_cut.clone(), budget)? < graph.order() - k;
                }
            }
            require(separates, "the rest stays connected")?;
        }
    }
    if k == 0 {
        return Ok(());
    }
    let (places, mut walker) = (places(graph, ordering)?, Walker::new(graph, steps, Disjoint::Vertices, k, budget));
    let mut is_goal = vec![false; graph.order()];
    for (place, &vertex) in ordering.0.iter().enumerate() {
        if place >= k {
            for way in Way::each(graph) {
                walker.fan(vertex, *way, &|other| places[other as usize] < place)?;
            }
            continue;
        }
        graph.in_neighbours(vertex).iter().for_each(|goal| is_goal[*goal as usize] = true);
        for &other in &ordering.0[..if graph.is_directed() { k } else { place }] {
            budget.work(5)?;
            if other != vertex && !is_goal[other as usize] {
                walker.fan(other, Way::Forward, &|end| is_goal[end as usize])?;
            }
        }
        graph.in_neighbours(vertex).iter().for_each(|goal| is_goal[*goal as usize] = false);
    }
    Ok(())
}

/// Split the vertices in two. The first vertex that is not on the side of the very first has k paths to the other side,
/// and k from it, that share no edge.
pub(super) fn edge_connectivity(
    AnyGraph { graph }: &AnyGraph,
    EdgeCut { value, cut, side }: &EdgeCut,
    Fans { ordering, steps }: &Fans,
    budget: &Budget,
) -> Checked {
    let k = small(value)?;
    let (Some(cut), Some(side)) = (cut, side) else {
        return require(graph.order() < 2 && k == 0 && cut.is_none() && side.is_none(), "the cut is missing");
    };
    require((1..graph.order()).contains(&side.len()), "a side is empty")?;
    require(*cut == leaving(graph, &labelled_members(graph, side)?).0, "other edges leave the side")?;
    require(cut.len() == k, "the cut has another size")?;
    if k == 0 {
        return Ok(());
    }
    let (places, mut walker) = (places(graph, ordering)?, Walker::new(graph, steps, Disjoint::Edges, k, budget));
    for (place, &vertex) in ordering.0.iter().enumerate().skip(1) {
        for way in Way::each(graph) {
            walker.fan(vertex, *way, &|other| places[other as usize] < place)?;
        }
    }
    Ok(())
}
