//! Lean: two checks, and questions that help to find a proof.

mod checks;
mod questions;

use jacobian_runtime::Capability;

pub static CAPABILITIES: &[&dyn Capability] = &[
    &checks::CHECK,
    &checks::EDIT,
    &questions::STATEMENT,
    &questions::SAME_STATEMENT,
    &questions::PROOF_STATE,
    &questions::PREMISES,
    &questions::DECLARATIONS,
    &questions::DECLARATION,
    &questions::DEPENDENCIES,
];
