//! Tests through the runtime, in one binary so that it is linked once.

mod factors;
mod graph;
mod graph_forgeries;
mod graph_search;
mod graph_search_forgeries;
mod integer;
mod integer_forgeries;
mod lattice;
mod laws;
mod lean;
mod matrix;
mod matrix_forgeries;
mod optimization;
mod policy;
mod polynomial;
mod polynomial_map;
mod reference;
mod residue;
mod sat;
mod sat_constraints;
mod sat_drat;
mod support;
mod symmetry;
mod univariate;
mod universal_algebra;
mod workspace;
