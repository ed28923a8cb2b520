//! One declaration per capability: its docs, its examples, and the glue to its algorithm.
//!
//! Untrusted. An entry only proposes evidence, so a slip here cannot verify the wrong thing.

mod analysis;
mod claim;
mod combinatorics;
mod geometry;
mod graph;
mod graph_search;
mod group;
mod havel_hakimi;
mod integer;
mod knowledge;
mod lattice;
mod lean;
mod matrix;
mod optimization;
mod polynomial;
mod polynomial_map;
mod polytope;
mod poset;
mod probability;
mod residue;
mod sat;
mod sequence;
mod smt;
mod spec;
mod stored;
mod symmetry;
mod synonyms;
mod tool;
mod topology;
mod univariate;
mod universal_algebra;

use jacobian_check::Only;
use jacobian_runtime::{Capability, Finding};
use jacobian_values::Error;

/// In the order of browsing and of the reference.
static DOMAINS: &[&[&dyn Capability]] = &[
    claim::CAPABILITIES,
    spec::CAPABILITIES,
    integer::CAPABILITIES,
    residue::CAPABILITIES,
    combinatorics::CAPABILITIES,
    sequence::CAPABILITIES,
    matrix::CAPABILITIES,
    polynomial::CAPABILITIES,
    univariate::CAPABILITIES,
    polynomial_map::CAPABILITIES,
    lattice::CAPABILITIES,
    polytope::CAPABILITIES,
    optimization::CAPABILITIES,
    geometry::CAPABILITIES,
    topology::CAPABILITIES,
    graph::CAPABILITIES,
    graph_search::CAPABILITIES,
    symmetry::CAPABILITIES,
    havel_hakimi::CAPABILITIES,
    poset::CAPABILITIES,
    probability::CAPABILITIES,
    sat::CAPABILITIES,
    smt::CAPABILITIES,
    lean::CAPABILITIES,
    universal_algebra::CAPABILITIES,
    group::CAPABILITIES,
    analysis::CAPABILITIES,
    stored::CAPABILITIES,
    knowledge::CAPABILITIES,
];

pub fn capabilities() -> Vec<&'static dyn Capability> {
    DOMAINS.concat()
}

/// An answer that is one value and needs no certificate.
fn plainly<T>(value: T) -> Result<Finding<Only<T>, ()>, Error> {
    Ok(Finding::certified(Only { value }, ()))
}
