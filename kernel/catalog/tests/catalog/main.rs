//! Tests through the runtime, in one binary so that it is linked once.

mod integer;
mod laws;
mod polynomial;
mod polynomial_map;
mod reference;
mod sat;
mod support;
mod univariate;
