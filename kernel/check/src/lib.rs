//! Relations, their checkers, the gate, records and evidence files.
//!
//! Trusted. Nothing here depends on a producer or a solver, and only [`Gate`] makes a [`Verified`].

pub mod analysis;
pub mod claim;
pub mod combinatorics;
mod evidence;
mod gate;
pub mod geometry;
pub mod graph;
pub mod graph_search;
pub mod group;
pub mod havel_hakimi;
pub mod integer;
pub mod lattice;
pub mod lean;
pub mod matrix;
mod modulo;
pub mod optimization;
pub mod polynomial;
pub mod polynomial_map;
pub mod polytope;
pub mod poset;
pub mod prime;
pub mod probability;
mod record;
mod relation;
pub mod residue;
pub mod sat;
pub mod sequence;
pub mod smt;
pub mod symmetry;
mod table;
pub mod topology;
pub mod univariate;
pub mod universal_algebra;
pub mod word;
mod wording;

pub use evidence::{EVIDENCE_LIMIT, Replay, export, replay};
pub use gate::{Evidence, Gate, KernelRun, ProofKernel, Verified};
pub use record::{Part, Record, claim_digest};
pub use relation::{
    AnyRelation, Checked, Checker, Conclusion, Method, Only, Refusal, Relation, Signature, Statement, Truth, require,
};
pub use table::{relation, relations};
