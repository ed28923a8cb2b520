//! Graphs: constructions, and the invariants that take polynomial time.

mod connection;
mod constructions;
mod cuts;
mod cycles;
mod distances;
mod properties;

use jacobian_runtime::{Capability, Finding};
use jacobian_values::graph::{Graph, Label, Vertex};
use jacobian_values::{Error, Stop};

use crate::synonyms::Synonyms;

const ENDS: &[(&str, &str)] = &[("sink", "target"), ("from", "source"), ("to", "target")];

pub static CAPABILITIES: &[&dyn Capability] = &[
    &constructions::EXPLICIT,
    &constructions::FROM_DEGREES,
    &constructions::COMPLEMENT,
    &constructions::LINE_GRAPH,
    &constructions::PRODUCT,
    &constructions::UNION,
    &constructions::JOIN,
    &constructions::SUBGRAPH,
    &properties::PROPERTIES,
    &Synonyms(&distances::DISTANCES, ENDS),
    &distances::DIAMETER,
    &distances::RADIUS,
    &cycles::GIRTH,
    &connection::COMPONENTS,
    &connection::K_CORE,
    &cycles::TRIANGLE_COUNT,
    &connection::SPANNING_TREE_COUNT,
    &cuts::MATCHING_NUMBER,
    &cuts::VERTEX_CONNECTIVITY,
    &cuts::EDGE_CONNECTIVITY,
    &Synonyms(&cuts::MAX_FLOW, ENDS),
    &connection::CONNECTED,
    &cycles::BIPARTITE,
    &cycles::EULERIAN,
    &cycles::PLANAR,
    &Synonyms(&distances::PATHS, ENDS),
];

fn vertex(graph: &Graph, label: &Label) -> Vertex {
    graph.vertex(label).expect("reading the input found each vertex that it names")
}

fn certified<A, C>(found: Result<(A, C), Stop>) -> Result<Finding<A, C>, Error> {
    let (answer, certificate) = found?;
    Ok(Finding::certified(answer, certificate))
}
