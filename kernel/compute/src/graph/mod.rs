//! Graph algorithms that take polynomial time, and the listing of paths. None of them recurses.

mod components;
mod connectivity;
pub mod constructions;
mod cores;
mod counting;
mod cycles;
mod degrees;
mod eccentricity;
mod fans;
mod flow;
mod lengths;
mod matching;
mod paths;
mod planarity;
mod search;

pub use components::{Parts, components, spanning_edges};
pub use connectivity::{Connectivity, edge_connectivity, vertex_connectivity};
pub use cores::{core_numbers, degrees};
pub use counting::{spanning_tree_count, triangle_count};
pub use cycles::{NoCircuit, euler_circuit, shortest_cycle, two_colouring};
pub use degrees::{Unrealisable, realise};
pub use eccentricity::{Extreme, diameter, radius};
pub use flow::{MaxFlow, max_flow};
pub use lengths::{ShortestPaths, shortest_paths};
pub use matching::maximum_matching;
pub use paths::{PathList, list_paths};
pub use planarity::{Kuratowski, embedding};
pub use search::edges_leaving;

/// No vertex, edge or distance.
const NONE: u32 = u32::MAX;
