//! Graph invariants that need a search: a witness shows one bound, and a branch tree or a refutation the other.

mod branches;
pub mod coloring;
pub mod cores;
pub mod subsets;
pub mod tours;

pub use branches::Branches;
use jacobian_values::Integer;
use jacobian_values::graph::{Graph, Label, Vertex};

use crate::graph::membership;
use crate::{AnyRelation, Checked, Refusal, require};

pub(crate) static RELATIONS: &[&dyn AnyRelation] = &[
    &coloring::CHROMATIC_NUMBER,
    &coloring::CHROMATIC_INDEX,
    &coloring::COLORABLE,
    &subsets::CLIQUE_NUMBER,
    &subsets::INDEPENDENCE_NUMBER,
    &subsets::DOMINATION_NUMBER,
    &subsets::INDUCED_FOREST,
    &subsets::INDUCED_TREE,
    &subsets::INDUCED_BIPARTITE,
    &subsets::MAXIMAL_MATCHING,
    &tours::HAMILTONIAN,
    &tours::TRACEABLE,
];

/// The distinct vertices that these labels name.
fn named(graph: &Graph, labels: &[Label]) -> Checked<(Vec<Vertex>, Vec<bool>)> {
    let unknown = || Refusal::wrong("a listed vertex is not in the graph");
    let vertices = graph.vertices_of(labels).ok_or_else(unknown)?;
    membership(graph.order(), &vertices).map(|is_listed| (vertices, is_listed))
}

fn has_size(value: &Integer, size: usize) -> Checked {
    require(*value == size.into(), "the value is not the size of its witness")
}
