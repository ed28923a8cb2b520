//! The cheap invariants together. Each is checked as it would be alone.

use jacobian_values::graph::Graph;
use jacobian_values::{Arrange, Budget, Integer, fields};

use super::Length;
use super::components::{Components, Core, Peeling, Ranks, components, core};
use super::constructions::short_graph6;
use super::cycles::{Bipartite, Eulerian, Girth, bipartite, eulerian, girth, triangles};
use super::eccentricity::{Diameter, Lengths, Pivots, Radius, diameter, radius};
use super::lemmas::degrees;
use super::planarity::{Planar, planar};
use crate::{Checked, require};

fields! {
    #[derive(PartialEq)]
    pub struct Invariants {
        order: Integer,
        size: Integer,
        directed: bool,
        /// No loops or parallel edges.
        simple: bool,
        min_degree: Integer,
        max_degree: Integer,
        /// Falling. Arcs in and out both count, and a loop counts twice.
        degree_sequence: Vec<Integer>,
        /// Strongly, if directed.
        connected: bool,
        component_count: Integer,
        acyclic: bool,
        bipartite: bool,
        eulerian: bool,
        planar: bool,
        girth: Length,
        degeneracy: Integer,
        /// Left out if there are parallel edges.
        triangle_count: Option<Integer>,
        /// Left out past 10,000 vertices, or 1,000 with weights.
        diameter: Option<Length>,
        radius: Option<Length>,
    }

    pub struct Properties {
        value: Invariants,
        /// Up to 1,000 vertices.
        graph6: Option<String>,
    }

    pub struct Extremes { diameter: Diameter, diameter_pivots: Pivots, radius: Radius, radius_pivots: Pivots }

    pub struct PropertyProofs {
        components: Components,
        ranks: Ranks,
        core: Core,
        peeling: Peeling,
        bipartite: Bipartite,
        eulerian: Eulerian,
        planar: Planar,
        girth: Girth,
        extremes: Option<Extremes>,
    }
}

/// Whether a search from every vertex is still cheap.
pub fn has_cheap_extremes(graph: &Graph) -> bool {
    graph.order() <= if graph.weights().is_some() { 1000 } else { 10_000 }
}

pub(super) fn properties(
    Lengths { graph, .. }: &Lengths,
    Properties { value, graph6 }: &Properties,
    proofs: &PropertyProofs,
    budget: &Budget,
) -> Checked {
    components(graph, graph.is_directed(), &proofs.components, &proofs.ranks, budget)?;
    core(graph, None, &proofs.core, &proofs.peeling, budget)?;
    bipartite(graph, &proofs.bipartite)?;
    eulerian(graph, &proofs.eulerian, budget)?;
    planar(graph, &proofs.planar, budget)?;
    girth(graph, &proofs.girth, budget)?;
    require(proofs.extremes.is_some() == has_cheap_extremes(graph), "the diameter is missing or out of place")?;
    if let Some(extremes) = &proofs.extremes {
        diameter(graph, &extremes.diameter, &extremes.diameter_pivots, budget)?;
        radius(graph, &extremes.radius, &extremes.radius_pivots, budget)?;
    }
    let has_parallel = graph.first_parallel().is_some();
    value.triangle_count.iter().try_for_each(|count| triangles(graph, count, budget))?;
    require(value.triangle_count.is_none() == has_parallel, "the triangles are missing or out of place")?;
    let mut degrees = degrees(graph);
    degrees.arrange();
    let expected = Invariants {
        order: graph.order().into(),
        size: graph.size().into(),
        directed: graph.is_directed(),
        simple: !has_parallel && graph.first_loop().is_none(),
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
        triangle_count: value.triangle_count.clone(),
        diameter: proofs.extremes.as_ref().map(|extremes| extremes.diameter.value.clone()),
        radius: proofs.extremes.as_ref().map(|extremes| extremes.radius.value.clone()),
    };
    require(*value == expected, "an invariant is not the one that was checked")?;
    require(*graph6 == short_graph6(graph), "the graph6 text is wrong")
}
