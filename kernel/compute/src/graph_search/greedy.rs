//! First solutions, as models of the formulas in `subsets`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jacobian_values::graph::{Edge, Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop};

use super::subsets::Problem;
use crate::sets::Sets;

/// The cheapest of some randomised greedy runs.
pub(super) fn solution(problem: Problem, graph: &Graph, budget: &Budget) -> Result<Vec<bool>, Stop> {
    let mut random = fastrand::Rng::with_seed(1);
    let work = 1 + graph.order() + graph.size();
    let mut best = (usize::MAX, Vec::new());
    for run in 0..(500_000 / work).min(graph.order() * graph.order() / 8).max(1) {
        // Low degrees first, more and more loosely.
        let noise = 2 + run as u32 % 4 * 8;
        let mut order: Vec<_> =
            graph.vertices().map(|v| (2 * graph.neighbours(v).len() as u32 + random.u32(..noise), v)).collect();
        crate::shuffle::shuffle(&mut order, &mut random);
        order.arrange_by_key(|(key, _)| *key);
        let order: Vec<_> = order.into_iter().map(|(_, vertex)| vertex).collect();
        budget.work(60 * work)?;
        let model = match problem {
            Problem::Dominating => dominating(graph, &order, budget)?,
            Problem::MaximalMatching => matching(graph, &order),
            Problem::Independent if run == 0 => least_degree_first(graph, budget)?.0,
            Problem::Tree => tree(graph, &order),
            _ => hereditary(problem, graph, &order, budget)?,
        };
        let cost = model[..graph.order()].iter().filter(|is_true| **is_true).count();
        if cost < best.0 {
            best = (cost, model);
        }
    }
    Ok(best.1)
}

/// An independent set, which in a forest is a largest one, and the disjoint edges that were pendant in their turn.
pub(super) fn least_degree_first(graph: &Graph, budget: &Budget) -> Result<(Vec<bool>, Vec<Edge>), Stop> {
    let mut degrees: Vec<_> = graph.vertices().map(|vertex| graph.neighbours(vertex).len()).collect();
    let mut waiting: BinaryHeap<_> = graph.vertices().map(|v| Reverse((degrees[v as usize], v))).collect();
    let (mut is_out, mut is_gone, mut pendant) = (vec![true; graph.order()], vec![false; graph.order()], Vec::new());
    while let Some(Reverse((degree, vertex))) = waiting.pop() {
        budget.work(100)?;
        if std::mem::replace(&mut is_gone[vertex as usize], true) {
            continue;
        }
        is_out[vertex as usize] = false;
        for near in graph.neighbours(vertex) {
            if !std::mem::replace(&mut is_gone[*near as usize], true) {
                pendant.extend((degree == 1).then_some((vertex, *near)));
                for far in graph.neighbours(*near).iter().filter(|far| !is_gone[**far as usize]) {
                    degrees[*far as usize] -= 1;
                    waiting.push(Reverse((degrees[*far as usize], *far)));
                }
            }
        }
    }
    Ok((is_out, pendant))
}

fn hereditary(problem: Problem, graph: &Graph, order: &[Vertex], budget: &Budget) -> Result<Vec<bool>, Stop> {
    let (mut is_out, mut side, mut trees) = (vec![true; order.len()], vec![false; order.len()], Sets::new(order.len()));
    for vertex in order {
        budget.work(50)?;
        let kept: Vec<_> = graph.neighbours(*vertex).iter().copied().filter(|other| !is_out[*other as usize]).collect();
        let fits = match problem {
            Problem::Bipartite => {
                side[*vertex as usize] = kept.first().is_some_and(|other| !side[*other as usize]);
                kept.iter().all(|other| side[*other as usize] != side[*vertex as usize])
            }
            Problem::Forest => {
                let mut roots: Vec<_> = kept.iter().map(|other| trees.root(*other)).collect();
                roots.sort_unstable();
                roots.windows(2).all(|pair| pair[0] != pair[1]) && roots.iter().all(|root| trees.join(*root, *vertex))
            }
            _ => kept.is_empty(),
        };
        is_out[*vertex as usize] = !fits;
    }
    Ok(is_out)
}

fn ranks(order: &[Vertex]) -> Vec<usize> {
    let mut ranks = vec![0; order.len()];
    order.iter().enumerate().for_each(|(rank, vertex)| ranks[*vertex as usize] = rank);
    ranks
}

fn tree(graph: &Graph, order: &[Vertex]) -> Vec<bool> {
    let (ranks, mut is_out, mut links) = (ranks(order), vec![true; order.len()], vec![0; order.len()]);
    let mut waiting = BinaryHeap::from_iter(order.last().map(|root| (0, *root)));
    while let Some((_, vertex)) = waiting.pop() {
        if links[vertex as usize] <= 1 && std::mem::take(&mut is_out[vertex as usize]) {
            for other in graph.neighbours(vertex) {
                links[*other as usize] += 1;
                waiting.push((order.len() - ranks[*other as usize], *other));
            }
        }
    }
    is_out
}

fn dominating(graph: &Graph, order: &[Vertex], budget: &Budget) -> Result<Vec<bool>, Stop> {
    let reach = |vertex: Vertex| graph.neighbours(vertex).iter().copied().filter(move |v| *v != vertex).chain([vertex]);
    let (mut covers, mut chosen) = (vec![0; order.len()], Vec::new());
    let mut waiting: BinaryHeap<_> = order.iter().enumerate().map(|(rank, v)| (reach(*v).count(), rank, *v)).collect();
    while let Some((promised, rank, vertex)) = waiting.pop() {
        budget.work(100)?;
        match reach(vertex).filter(|other| covers[*other as usize] == 0).count() {
            0 => {}
            gain if gain < promised => waiting.push((gain, rank, vertex)),
            _ => {
                reach(vertex).for_each(|other| covers[other as usize] += 1);
                chosen.push(vertex);
            }
        }
    }
    let mut is_chosen = vec![false; order.len()];
    for vertex in chosen {
        is_chosen[vertex as usize] = reach(vertex).any(|other| covers[other as usize] == 1);
        reach(vertex).for_each(|other| covers[other as usize] -= u32::from(!is_chosen[vertex as usize]));
    }
    Ok(is_chosen)
}

/// Whether each vertex is matched, and then each edge.
fn matching(graph: &Graph, order: &[Vertex]) -> Vec<bool> {
    let (ranks, mut model) = (ranks(order), vec![false; order.len() + graph.size()]);
    for vertex in order.iter().rev() {
        let free = graph.neighbours(*vertex).iter().zip(graph.incident(*vertex)).filter(|(v, _)| !model[**v as usize]);
        if let Some((other, edge)) =
            free.max_by_key(|(other, _)| ranks[**other as usize]).filter(|_| !model[*vertex as usize])
        {
            [*vertex as usize, *other as usize, order.len() + *edge as usize]
                .into_iter()
                .for_each(|index| model[index] = true);
        }
    }
    model
}
