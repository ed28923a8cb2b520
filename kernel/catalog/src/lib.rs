//! One declaration per capability: its docs, its examples, and the glue to its algorithm.
//!
//! Untrusted. An entry only proposes evidence, so a slip here cannot verify the wrong thing.

mod integer;
mod polynomial;
mod polynomial_map;
mod sat;
mod stored;

use jacobian_check::Only;
use jacobian_runtime::{Capability, Finding};
use jacobian_values::Error;

/// In the order of browsing and of the reference.
pub static CAPABILITIES: &[&dyn Capability] = &[
    &integer::GCD,
    &polynomial::IDENTITY,
    &polynomial::NORMAL_FORM,
    &polynomial::GCD,
    &polynomial_map::IMAGE,
    &polynomial_map::JACOBIAN,
    &polynomial_map::COMPOSITION,
    &polynomial_map::KELLER,
    &polynomial_map::SEARCH_COLLISION,
    &polynomial_map::VERIFY_COLLISION,
    &polynomial_map::SEARCH_INVERSE,
    &polynomial_map::VERIFY_INVERSE,
    &sat::SATISFIABLE,
    &sat::VERIFY_MODEL,
    &sat::VERIFY_PROOF,
    &stored::VerifyResult,
    &stored::PutArtifact,
];

/// An answer that is one value and needs no certificate.
fn plainly<T>(value: T) -> Result<Finding<Only<T>, ()>, Error> {
    Ok(Finding::certified(Only { value }, ()))
}
