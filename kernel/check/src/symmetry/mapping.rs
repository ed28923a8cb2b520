//! Maps of vertices that keep edges.

use jacobian_values::Budget;
use jacobian_values::graph::{Graph, Label, Vertex};

use crate::{Checked, Refusal, require};

/// Pairs of a vertex and its image.
pub type Mapping = Vec<Vec<Label>>;

/// The image in `right` of each vertex of `left`.
pub(super) fn images(left: &Graph, right: &Graph, mapping: &Mapping) -> Checked<Vec<Vertex>> {
    let mut images = vec![None; left.order()];
    for pair in mapping {
        require(pair.len() == 2, "an item of the mapping is not a pair")?;
        if images[left.require_vertex(&pair[0])? as usize].replace(right.require_vertex(&pair[1])?).is_some() {
            return Err(Refusal::wrong(&format!("the vertex {} is mapped twice", pair[0].quoted())));
        }
    }
    let missing = |vertex| Refusal::wrong(&format!("the vertex {} is not mapped", left.label(vertex).quoted()));
    left.vertices().map(|vertex| images[vertex as usize].ok_or_else(|| missing(vertex))).collect()
}

/// `images` is a bijection that takes the edges of `left` to edges of `right`, which has no more of them.
pub(super) fn require_isomorphism(left: &Graph, right: &Graph, images: &[Vertex], budget: &Budget) -> Checked {
    require(left.order() == right.order(), "the graphs have different numbers of vertices")?;
    require(left.size() == right.size(), "the graphs have different numbers of edges")?;
    let mut is_taken = vec![false; right.order()];
    for &image in images {
        if std::mem::replace(&mut is_taken[image as usize], true) {
            return Err(Refusal::wrong(&format!("two vertices are mapped to {}", right.label(image).quoted())));
        }
    }
    for from in left.vertices() {
        budget.work(10 + 20 * left.neighbours(from).len())?;
        for &to in left.neighbours(from) {
            let [new_from, new_to] = [from, to].map(|vertex| images[vertex as usize]);
            if !right.has_edge(new_from, new_to) {
                let [from, to, new_from, new_to] =
                    [left.label(from), left.label(to), right.label(new_from), right.label(new_to)]
                        .map(|end| end.quoted());
                let why = format!("the edge ({from}, {to}) goes to ({new_from}, {new_to}), which is not an edge");
                return Err(Refusal::wrong(&why));
            }
        }
    }
    Ok(())
}

/// Room for one permutation, so that checking it takes time by the vertices that it moves.
pub(super) struct Permutation(Vec<Vertex>);

impl Permutation {
    pub fn identity(order: usize) -> Self {
        Permutation((0..order as Vertex).collect())
    }

    /// The cycles are disjoint, and take each edge that they move to an edge.
    pub fn require_automorphism(&mut self, cycles: &[Vec<Vertex>], graph: &Graph, budget: &Budget) -> Checked {
        let images = &mut self.0;
        for cycle in cycles {
            for (index, &vertex) in cycle.iter().enumerate() {
                let image = cycle[(index + 1) % cycle.len()];
                let is_free = images.get(vertex as usize) == Some(&vertex);
                require(is_free && image != vertex, "the cycles are not a permutation of the vertices")?;
                images[vertex as usize] = image;
            }
        }
        let is_kept = |from: Vertex, to: Vertex| graph.has_edge(images[from as usize], images[to as usize]);
        for &vertex in cycles.iter().flatten() {
            let inward = if graph.is_directed() { graph.in_neighbours(vertex) } else { &[] };
            budget.work(10 + 20 * (graph.neighbours(vertex).len() + inward.len()))?;
            let keeps_edges = graph.neighbours(vertex).iter().all(|&to| is_kept(vertex, to))
                && inward.iter().all(|&from| is_kept(from, vertex));
            require(keeps_edges, "a permutation is not an automorphism")?;
        }
        cycles.iter().flatten().for_each(|&vertex| images[vertex as usize] = vertex);
        Ok(())
    }
}
