//! Quick ways to a tour of a digraph, or towards one.

use jacobian_values::graph::Vertex;
use jacobian_values::{Budget, Stop};

use super::{Adjacency, NONE};
use crate::sets::Sets;

/// A different successor for each vertex, or vertices that have too few between them.
pub(super) fn cycle_cover(arcs: &Adjacency, budget: &Budget) -> Result<Result<Vec<Vertex>, Vec<Vertex>>, Stop> {
    let (mut next, mut previous) = (vec![NONE; arcs.len()], vec![NONE; arcs.len()]);
    // For each end of an arc: the search that last reached it, and from where.
    let mut reached = vec![(NONE, NONE); arcs.len()];
    for root in 0..arcs.len() as Vertex {
        let (mut starts, mut tried) = (vec![root], 0);
        let mut end = loop {
            let Some(&from) = starts.get(tried) else { return Ok(Err(starts)) };
            budget.work(20 + 5 * arcs[from as usize].len())?;
            tried += 1;
            if let Some(free) = arcs[from as usize].iter().find(|to| previous[**to as usize] == NONE) {
                reached[*free as usize] = (root, from);
                break *free;
            }
            for to in &arcs[from as usize] {
                if reached[*to as usize].0 != root {
                    reached[*to as usize] = (root, from);
                    starts.push(previous[*to as usize]);
                }
            }
        };
        while end != NONE {
            let from = reached[end as usize].1;
            previous[end as usize] = from;
            end = std::mem::replace(&mut next[from as usize], end);
        }
    }
    Ok(Ok(next))
}

/// The cycles of a cover, each in order.
pub(super) fn cycles(next: &[Vertex]) -> Vec<Vec<Vertex>> {
    let mut is_listed = vec![false; next.len()];
    let mut from = |start| {
        let around = std::iter::successors(Some(start), |vertex| Some(next[*vertex as usize]));
        around.take_while(|vertex| !std::mem::replace(&mut is_listed[*vertex as usize], true)).collect::<Vec<_>>()
    };
    (0..next.len() as Vertex).map(&mut from).filter(|cycle| !cycle.is_empty()).collect()
}

/// Joins cycles for as long as two arcs can be exchanged for two between them.
pub(super) fn patch(arcs: &Adjacency, is_symmetric: bool, next: &mut [Vertex], budget: &Budget) -> Result<(), Stop> {
    let (mut sets, mut previous) = (Sets::new(next.len()), vec![0; next.len()]);
    for (from, to) in (0..).zip(&*next) {
        sets.join(from, *to);
        previous[*to as usize] = from;
    }
    let has_arc = |from: Vertex, to: Vertex| arcs[from as usize].binary_search(&to).is_ok();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (u, v) in (0..).zip(arcs).flat_map(|(u, ends)| ends.iter().map(move |v| (u, *v))) {
            budget.work(20)?;
            if sets.root(u) == sets.root(v) {
                continue;
            }
            let after = next[u as usize];
            // The cycle with the later root is the one to turn round, so that a long one seldom is.
            if is_symmetric && sets.root(v) > sets.root(u) && has_arc(next[v as usize], after) {
                let mut vertex = v;
                loop {
                    budget.work(3)?;
                    std::mem::swap(&mut next[vertex as usize], &mut previous[vertex as usize]);
                    vertex = next[vertex as usize];
                    if vertex == v {
                        break;
                    }
                }
            }
            let before = previous[v as usize];
            if has_arc(before, after) {
                (next[u as usize], previous[v as usize]) = (v, u);
                (next[before as usize], previous[after as usize]) = (after, before);
                has_changed = sets.join(u, v);
            }
        }
    }
    Ok(())
}

/// Pósa's rotations, for symmetric arcs: a path that cannot grow turns its tail round and tries its new end.
pub(super) fn by_rotation(arcs: &Adjacency, budget: &Budget) -> Result<Option<Vec<Vertex>>, Stop> {
    let order = arcs.len();
    let (mut path, mut places, mut random) = (Vec::new(), vec![NONE; order], fastrand::Rng::with_seed(1));
    let mut ways_on: Vec<_> = arcs.iter().map(Vec::len).collect();
    let (mut fresh, mut patience) = (Some(order as Vertex - 1), (order as u64).saturating_pow(3).min(1 << 29) as i64);
    while patience > 0 {
        if let Some(vertex) = fresh {
            places[vertex as usize] = path.len() as u32;
            path.push(vertex);
            arcs[vertex as usize].iter().for_each(|other| ways_on[*other as usize] -= 1);
        }
        let around = &arcs[path[path.len() - 1] as usize];
        if path.len() == order && around.binary_search(&path[0]).is_ok() {
            return Ok(Some(path));
        }
        fresh = around.iter().copied().filter(|v| places[*v as usize] == NONE).min_by_key(|v| ways_on[*v as usize]);
        let mut work = 10 + around.len();
        if fresh.is_none() {
            let tail = if random.u8(..32) == 0 {
                0
            } else {
                places[around[random.u32(..around.len() as u32) as usize] as usize] + 1
            };
            path[tail as usize..].reverse();
            (tail..).zip(&path[tail as usize..]).for_each(|(place, vertex)| places[*vertex as usize] = place);
            work += path.len() - tail as usize;
            patience -= work as i64;
        }
        budget.work(work)?;
    }
    Ok(None)
}
