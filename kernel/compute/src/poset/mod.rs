//! Algorithms on finite partial orders.

mod closure;
mod extensions;
mod width;

use jacobian_values::graph::{Poset, Vertex};

pub use closure::{covers, incomparable_pairs, mobius, relations};
pub use extensions::linear_extension_count;
pub use width::{Dilworth, width};

/// For each element, the steps of a longest chain up to it.
pub fn depths(poset: &Poset) -> Vec<usize> {
    let mut depths = vec![0; poset.order()];
    for &lower in poset.rising() {
        for &upper in poset.neighbours(lower) {
            depths[upper as usize] = depths[upper as usize].max(depths[lower as usize] + 1);
        }
    }
    depths
}

/// The elements of each depth.
pub fn levels(depths: &[usize]) -> Vec<Vec<Vertex>> {
    let mut levels = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    (0..).zip(depths).for_each(|(element, depth)| levels[*depth].push(element));
    levels
}

/// From the bottom up.
pub fn longest_chain(poset: &Poset, depths: &[usize]) -> Vec<Vertex> {
    let depth = |element: &Vertex| depths[*element as usize];
    let below = |upper: &Vertex| poset.in_neighbours(*upper).iter().copied().rev().max_by_key(depth);
    let mut chain: Vec<_> = std::iter::successors(poset.vertices().rev().max_by_key(depth), below).collect();
    chain.reverse();
    chain
}
