//! The `jacobian` command, over a [`System`], so that the native binary and the wasm launcher share it.

mod commands;
mod options;
mod payload;
mod render;
mod system;

pub use commands::{Exit, run};
pub use system::{Stream, System};
