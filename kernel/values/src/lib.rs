//! Exact values, their notation and canonical form, and the budget.
//!
//! Trusted. Producers and checkers both use this crate, so it holds no algorithm beyond ring arithmetic: a fault
//! shared by both sides could cancel out.

mod budget;
mod bytes;
pub mod claim;
pub mod cnf;
mod complex;
pub mod constant;
pub mod constraints;
mod decimal;
mod digest;
pub mod erased;
mod error;
mod fields;
pub mod geometry;
pub mod graph;
pub mod integer;
pub mod json;
mod kind;
mod long;
mod matrix;
mod modulus;
mod monomial;
pub mod notation;
pub mod optimization;
mod order;
pub mod permutation;
mod polynomial;
pub mod polytope;
pub mod probability;
mod product;
mod rational;
mod real_interval;
pub mod smt;
mod sorting;
pub mod universal_algebra;
mod value;
mod variables;

pub use budget::{Budget, MAX_NUMBER_BITS, MEMORY_LIMIT, Monitor, Stop};
pub use bytes::Bytes;
pub use complex::Complex;
pub use digest::Digest;
pub use error::{Error, Problem, closest, shortened};
pub use fields::{Field, Fields, object_schema, read_each, read_field, refuse_unknown_fields, write_all, write_field};
pub use integer::Integer;
pub use json::{Json, Object};
pub use kind::{Kind, Slot};
pub use long::Long;
pub use matrix::Matrix;
pub use modulus::Modulus;
pub use monomial::{Monomial, charge_power};
pub use order::Order;
pub use polynomial::Polynomial;
pub use rational::Rational;
pub use real_interval::{End, RealInterval};
pub use sorting::{Arrange, map_of};
pub use value::{Reader, Value};
pub use variables::{Names, Variables, compare_names, merge_names};
