//! Graphs: constructions, and the invariants that take polynomial time.

mod inputs;

pub use inputs::{OneGraph, UndirectedGraph};
