//! Havel and Hakimi's reduction of a graph's degrees.

use jacobian_values::graph::Graph;
use jacobian_values::{Arrange, Budget, Stop};

/// The number of zeros at the end. `visit` sees the falling degrees at the start and after each step.
pub fn residue(graph: &Graph, visit: &mut dyn FnMut(&[u32]), budget: &Budget) -> Result<usize, Stop> {
    let mut degrees = crate::graph::degrees(graph);
    degrees.arrange();
    degrees.reverse();
    let mut rest = &mut degrees[..];
    visit(rest);
    while let Some(largest) = rest.first().map(|degree| *degree as usize).filter(|degree| *degree > 0) {
        budget.work(50 + largest)?;
        rest = &mut rest[1..];
        // Lowering the last of those that tie keeps the list falling.
        let tied = rest[largest - 1];
        let (start, end) = (rest.partition_point(|own| *own > tied), rest.partition_point(|own| *own >= tied));
        (0..start).chain(end - (largest - start)..end).for_each(|place| rest[place] -= 1);
        visit(rest);
    }
    Ok(rest.len())
}
