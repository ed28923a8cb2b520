//! The cheap invariants together.

use jacobian_check::graph::{self as check, *};
use jacobian_compute::graph as compute;
use jacobian_runtime::{Entry, Example, Finding, Listing, Provider, Source};
use jacobian_values::graph::Graph;
use jacobian_values::{Budget, Integer, Stop};

use super::{connection, cycles, distances};

pub static PROPERTIES: Entry<Lengths, (), Properties, PropertyProofs> = Entry {
    listing: Listing {
        id: "graph.compute.properties",
        title: "Basic properties and invariants of a graph",
        description: "Order, size, degrees, components, girth, diameter, radius, triangles and degeneracy, whether \
            it is connected, acyclic, bipartite, Eulerian or planar, and graph6. Each follows the conventions of its \
            own capability.",
        tags: "summary, describe, statistics, degree sequence, regular, tree, forest, minimum degree, maximum degree, \
            valency",
        paraphrases: "overview or profile of a network; how many nodes and edges does it have; number of neighbours \
            of each vertex; tell me about this graph; common parameters and stats at a glance",
        provider: Provider::JACOBIAN,
        examples: &[Example {
            payload: r#"{"graph": "path(3)"}"#,
            value: r#"{"order": "3", "size": "2", "directed": false, "simple": true, "min_degree": "1",
                    "max_degree": "2", "degree_sequence": ["2", "1", "1"], "connected": true, "component_count": "1",
                    "acyclic": true, "bipartite": true, "eulerian": false, "planar": true, "girth": "infinity",
                    "degeneracy": "1", "triangle_count": "0", "diameter": "2", "radius": "1"}"#,
        }],
    },
    relation: &check::PROPERTIES,
    source: Source::Producer,
    produce: |Lengths { graph, .. }, (), job| {
        let proofs = proofs(graph, job.budget)?;
        let answer = Properties { value: invariants(graph, &proofs, job.budget)?, graph6: short_graph6(graph) };
        Ok(Finding::Answer(answer, job.certify.then_some(proofs)))
    },
};

fn proofs(graph: &Graph, budget: &Budget) -> Result<PropertyProofs, Stop> {
    let (components, ranks) = connection::components(graph, graph.is_directed(), budget)?;
    let (core, peeling) = connection::core(graph, None, budget)?;
    let extremes = || {
        let (diameter, diameter_pivots) = distances::diameter(graph, budget)?;
        let (radius, radius_pivots) = distances::radius(graph, budget)?;
        Ok::<_, Stop>(Extremes { diameter, diameter_pivots, radius, radius_pivots })
    };
    Ok(PropertyProofs {
        components,
        ranks,
        core,
        peeling,
        bipartite: cycles::bipartite(graph, budget)?,
        eulerian: cycles::eulerian(graph, budget)?,
        planar: cycles::planar(graph, budget)?,
        girth: cycles::girth(graph, budget)?,
        extremes: has_cheap_extremes(graph).then(extremes).transpose()?,
    })
}

fn invariants(graph: &Graph, proofs: &PropertyProofs, budget: &Budget) -> Result<Invariants, Stop> {
    let (mut degrees, has_single_edges) = (compute::degrees(graph), graph.first_parallel().is_none());
    degrees.sort_unstable();
    let triangle_count = has_single_edges.then(|| compute::triangle_count(graph, budget)).transpose()?;
    Ok(Invariants {
        order: graph.order().into(),
        size: graph.size().into(),
        directed: graph.is_directed(),
        simple: graph.require_simple().is_ok(),
        min_degree: degrees.first().copied().unwrap_or(0).into(),
        max_degree: degrees.last().copied().unwrap_or(0).into(),
        degree_sequence: degrees.into_iter().rev().map(Integer::from).collect(),
        connected: proofs.components.value.len() == 1,
        component_count: proofs.components.count.clone(),
        acyclic: proofs.girth.cycle.is_none(),
        bipartite: proofs.bipartite.value,
        eulerian: proofs.eulerian.value,
        planar: proofs.planar.value,
        girth: proofs.girth.value.clone(),
        degeneracy: proofs.core.degeneracy.clone(),
        triangle_count: triangle_count.map(Integer::from),
        diameter: proofs.extremes.as_ref().map(|extremes| extremes.diameter.value.clone()),
        radius: proofs.extremes.as_ref().map(|extremes| extremes.radius.value.clone()),
    })
}
