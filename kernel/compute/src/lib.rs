//! Fast algorithms and search.
//!
//! Untrusted: nothing here is believed until a checker has accepted it. It computes with dashu and word-size
//! residues, and shares with the checkers only the plain arithmetic of `values`.

pub mod analysis;
pub mod claim;
pub mod combinatorics;
pub mod geometry;
pub mod graph;
pub mod graph_search;
pub mod group;
pub mod havel_hakimi;
pub mod integer;
pub mod lattice;
pub mod matrix;
pub mod modular;
pub mod optimization;
pub mod parallel;
pub mod polynomial;
pub mod polynomial_map;
pub mod polytope;
pub mod poset;
pub mod probability;
pub mod residue;
pub mod sat;
pub mod sequence;
mod sets;
mod shuffle;
pub mod smt;
pub mod symmetry;
pub mod topology;
pub mod univariate;
pub mod universal_algebra;
