//! Graphs: constructions, and the invariants that take polynomial time.

mod components;
mod connectivity;
mod constructions;
mod counting;
mod cycles;
mod degrees;
mod distances;
mod eccentricity;
mod flow;
mod inputs;
mod lemmas;
mod metric;
mod planarity;
mod properties;
mod relations;
mod types;

pub use components::*;
pub use connectivity::*;
pub use constructions::*;
pub use counting::*;
pub use cycles::*;
pub use degrees::*;
pub use distances::*;
pub use eccentricity::*;
pub use flow::*;
pub use inputs::*;
pub(crate) use lemmas::membership;
pub use planarity::*;
pub use properties::*;
pub use relations::*;
pub use types::*;
