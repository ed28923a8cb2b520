//! The simple paths between two vertices, in lexicographic order.

use std::ops::Range;

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Integer, Stop};
use num_traits::Zero;

use super::components::finishing_order;
use super::search::{Direction, Forest};

/// What has been found so far, so that an interrupted search has something to show.
#[derive(Default)]
pub struct PathList {
    pub page: Vec<Vec<Vertex>>,
    pub count: Integer,
}

struct Frame {
    vertex: Vertex,
    tried: usize,
    /// How many vertices were blocked before this one.
    blocked: usize,
    is_dead_end: bool,
}

pub fn list_paths(
    graph: &Graph,
    [source, target]: [Vertex; 2],
    max_length: Option<u32>,
    page: Range<u64>,
    list: &mut PathList,
    budget: &Budget,
) -> Result<(), Stop> {
    let to_target = Forest::from(graph, target, Direction::In, budget)?;
    let total =
        if max_length.is_none() { count_without_cycles(graph, [source, target], &to_target, budget)? } else { None };
    let mut count = 0;
    let walked = walk(graph, [source, target], max_length, &to_target, budget, |stack| {
        if page.contains(&count) {
            budget.allocate(stack.len() as u64, 200)?;
            list.page.push(stack.iter().map(|frame| frame.vertex).chain([target]).collect());
        }
        count += 1;
        Ok(total.is_none() || count < page.end)
    });
    list.count = total.unwrap_or(count.into());
    walked
}

/// As in Johnson's listing of cycles, a dead end stays blocked until a vertex that shut it in is left.
fn walk(
    graph: &Graph,
    [source, target]: [Vertex; 2],
    max_length: Option<u32>,
    to_target: &Forest,
    budget: &Budget,
    mut found: impl FnMut(&[Frame]) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    let longest = max_length.map_or(u64::MAX, u64::from);
    if source == target {
        return found(&[]).map(drop);
    }
    let mut is_blocked: Vec<_> = graph.vertices().map(|vertex| vertex == source || !to_target.has(vertex)).collect();
    let (mut stack, mut blocked) =
        (vec![Frame { vertex: source, tried: 0, blocked: 0, is_dead_end: true }], Vec::new());
    while let (length, Some(frame)) = (stack.len() as u64, stack.last_mut()) {
        let rest = &graph.neighbours(frame.vertex)[frame.tried..];
        budget.work(10 + rest.len())?;
        let Some(skipped) = rest.iter().position(|next| !is_blocked[*next as usize]) else {
            let left = stack.pop().filter(|frame| !frame.is_dead_end);
            if let Some((left, parent)) = left.zip(stack.last_mut()) {
                parent.is_dead_end = false;
                blocked.drain(left.blocked..).for_each(|vertex: Vertex| is_blocked[vertex as usize] = false);
            }
            continue;
        };
        let next = rest[skipped];
        frame.tried += skipped + 1;
        let is_near = length + u64::from(to_target.depths[next as usize]) <= longest;
        if is_near && next != target {
            stack.push(Frame { vertex: next, tried: 0, blocked: blocked.len(), is_dead_end: true });
            is_blocked[next as usize] = true;
            blocked.push(next);
            continue;
        }
        frame.is_dead_end = false;
        if is_near && !found(&stack)? {
            break;
        }
    }
    Ok(())
}

/// The number of paths, if no cycle leads to the target.
fn count_without_cycles(
    graph: &Graph,
    [source, target]: [Vertex; 2],
    to_target: &Forest,
    budget: &Budget,
) -> Result<Option<Integer>, Stop> {
    let mut counts = vec![None::<Integer>; graph.order()];
    for vertex in finishing_order(graph, budget)?.into_iter().filter(|vertex| to_target.has(*vertex)) {
        let mut sum = Integer::from(vertex == target);
        for next in graph.neighbours(vertex).iter().filter(|next| to_target.has(**next)) {
            let Some(count) = &counts[*next as usize] else { return Ok(None) };
            budget.work(30 + count.bits() as usize / 32)?;
            sum += count;
        }
        counts[vertex as usize] = Some(sum);
    }
    Ok(Some(counts.swap_remove(source as usize).unwrap_or_else(Integer::zero)))
}
