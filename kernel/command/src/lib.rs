//! The `jacobian` command, over a [`System`], so that the native binary and the wasm launcher share it.

mod claims;
mod clients;
mod commands;
mod doctor;
mod files;
mod folders;
mod options;
mod payload;
mod policy;
mod prover;
mod remote;
mod render;
mod session;
mod setup;
mod store;
mod system;
mod terminal;
mod workspace;

pub use commands::{Exit, run};
pub use options::Http;
pub use remote::{Grant, Tokens, subject_folder};
pub use system::{Audience, Launch, Platform, Stream, System, Transcript};
pub use terminal::Terminal;
