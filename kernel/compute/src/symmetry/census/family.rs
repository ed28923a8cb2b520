//! What a family's conditions demand of the smaller graphs on the way, when vertices of least degree are removed.

use std::ops::RangeInclusive;

use super::small::MAX_ORDER;

/// The simple graphs on `order` vertices that meet every condition.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub order: usize,
    pub connected: bool,
    pub bipartite: bool,
    pub triangle_free: bool,
    pub min_edges: usize,
    pub max_edges: usize,
    pub min_degree: usize,
    pub max_degree: usize,
}

pub(super) struct Plan {
    pub family: Family,
    /// By number of vertices.
    min_edges: [usize; MAX_ORDER + 1],
    max_edges: [usize; MAX_ORDER + 1],
}

impl Plan {
    /// There is none for some families that are plainly empty. The order must be positive.
    pub fn new(mut family: Family) -> Option<Self> {
        let order = family.order;
        family.max_degree = family.max_degree.min(order - 1);
        family.min_degree = family.min_degree.max(usize::from(family.connected && order > 1)).min(order);
        let least = (order * family.min_degree).div_ceil(2).max(if family.connected { order - 1 } else { 0 });
        family.min_edges = family.min_edges.max(least);
        family.max_edges = family.max_edges.min(order * family.max_degree / 2);
        if family.min_edges > family.max_edges {
            return None;
        }
        let (min_edges, max_edges) = ([family.min_edges; MAX_ORDER + 1], [family.max_edges; MAX_ORDER + 1]);
        let mut plan = Plan { family, min_edges, max_edges };
        for size in (1..=order).rev() {
            let (min, max) = (plan.min_edges[size], plan.max_edges[size]);
            // Each further edge allows at most one more to go with the vertex, from two vertices up.
            plan.min_edges[size - 1] = min.saturating_sub((2 * min / size).min(family.max_degree));
            plan.max_edges[size - 1] = max.checked_sub(plan.min_degree(size))?;
        }
        Some(plan)
    }

    fn min_degree(&self, size: usize) -> usize {
        let Family { order, connected, max_edges, min_degree, .. } = self.family;
        // A tree loses a leaf, and stays a tree.
        let is_tree = connected && max_edges < order && size > 1;
        min_degree.saturating_sub(order - size).max(usize::from(is_tree))
    }

    /// The degrees that a new vertex may have, beside vertices with these `degrees` and `components`.
    #[inline(always)]
    pub fn new_degrees(&self, degrees: &[u8], edges: usize, components: usize) -> Option<RangeInclusive<usize>> {
        let Family { order, connected, min_edges, max_edges, min_degree, max_degree, .. } = self.family;
        let (size, least) = (degrees.len(), degrees.iter().min().map_or(0, |least| usize::from(*least)));
        let high = (least + 1).min(size).min(max_degree).min(self.max_edges[size + 1].checked_sub(edges)?);
        let low = self.min_degree(size + 1).max(self.min_edges[size + 1].saturating_sub(edges));
        // The least degree grows by at most one with each vertex.
        let to_come: usize = (0..order - size).map(|step| (high + step).min(max_degree)).sum();
        let wanted: usize = degrees.iter().map(|&degree| min_degree.saturating_sub(degree.into())).sum();
        let is_hopeless = edges + to_come < min_edges
            || wanted > to_come.min(max_edges - edges)
            || connected && edges + components + (order - size) > max_edges + 1;
        (!is_hopeless).then_some(low..=high)
    }
}
