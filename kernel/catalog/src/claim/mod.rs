//! Claims in one line, and expressions in the same language.

mod calls;
mod deciding;
mod reading;
mod shrinking;
mod witnesses;

use jacobian_runtime::Capability;
pub use witnesses::{Effort, Found, find};

pub static CAPABILITIES: &[&dyn Capability] = &[
    &deciding::EVALUATE,
    &witnesses::FIND,
    &witnesses::VERIFY,
    &witnesses::SHRINK,
    &witnesses::BATCH,
    &deciding::VERIFY,
    &deciding::PROOF,
    &reading::VALIDATE,
    &reading::SPLIT,
    &deciding::COVERAGE,
];
