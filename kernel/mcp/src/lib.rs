//! The one MCP handler, without transports. It serves the native build and wasm alike.

mod call;
mod connection;
mod handler;
mod surface;
pub mod wire;
mod work;

pub use call::{Call, Invoker};
pub use handler::Handler;
pub use surface::INSTRUCTIONS;
pub use work::Work;
