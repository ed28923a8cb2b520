//! An order of a graph's edges in which few vertices at a time are open: met, but not done with.

use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Arrange, Budget, Stop};

/// The best of several sweeps over the vertices. It tries no more once they would cost more than they could save.
pub fn edge_order(graph: &Graph, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let mut best: Vec<_> = (0..graph.size() as u32).collect();
    let (mut least, mut starts) = (cost(graph, &best), Vec::from_iter(graph.vertices()));
    starts.arrange_by_key(|vertex| graph.neighbours(*vertex).len());
    let sweep = 20 * (graph.order() + graph.size());
    for attempt in 0..starts.len().min(64) * 4 {
        // A graph that every kind of sweep leaves this wide is out of reach from any start.
        if least < ((attempt + 1) * sweep) as u64 || (attempt == 4 && least == u64::MAX) {
            break;
        }
        budget.work(10 * sweep)?;
        let start = starts[attempt / 4];
        let vertices = match attempt % 4 {
            0 => breadth_first(graph, start).0,
            3 => small_branches_first(graph, start),
            kind => greedy(graph, start, kind == 2, budget)?,
        };
        for looks_ahead in [false, true] {
            let edges = edges_of(graph, &vertices, looks_ahead);
            let own = cost(graph, &edges);
            if own < least {
                (best, least) = (edges, own);
            }
        }
    }
    Ok(best)
}

/// Each vertex brings its edges to the earlier vertices, or to the later ones. Those that close a vertex come first,
/// and those that open one last.
fn edges_of(graph: &Graph, vertices: &[Vertex], looks_ahead: bool) -> Vec<u32> {
    let mut left: Vec<_> = graph.vertices().map(|vertex| graph.neighbours(vertex).len()).collect();
    let (mut is_placed, mut edges) = (vec![false; graph.order()], Vec::new());
    for &vertex in vertices {
        is_placed[vertex as usize] = true;
        let arcs = graph.neighbours(vertex).iter().copied().zip(graph.incident(vertex));
        let mut own: Vec<_> =
            arcs.filter(|(other, _)| *other == vertex || is_placed[*other as usize] != looks_ahead).collect();
        own.arrange_by_key(|&(other, _)| (left[other as usize] == graph.neighbours(other).len(), left[other as usize]));
        for (other, &edge) in own {
            left[vertex as usize] -= 1;
            left[other as usize] -= usize::from(other != vertex);
            edges.push(edge);
        }
    }
    edges
}

/// Estimates the patterns that all steps hold together.
fn cost(graph: &Graph, edges: &[u32]) -> u64 {
    let mut left: Vec<_> = graph.vertices().map(|vertex| graph.neighbours(vertex).len()).collect();
    let (mut open, mut cost) = (0, 0u64);
    for &edge in edges {
        let (u, v) = graph.edges()[edge as usize];
        for end in [u, v].into_iter().take(if u == v { 1 } else { 2 }) {
            open += u32::from(left[end as usize] == graph.neighbours(end).len());
            left[end as usize] -= 1;
            open -= u32::from(left[end as usize] == 0);
        }
        cost = cost.saturating_add(3u64.saturating_pow(open));
    }
    cost
}

/// Takes the neighbour that leaves the fewest vertices open, and among those the one met first, or last.
fn greedy(graph: &Graph, start: Vertex, prefers_late: bool, budget: &Budget) -> Result<Vec<Vertex>, Stop> {
    let mut unplaced: Vec<_> = graph.vertices().map(|vertex| graph.neighbours(vertex).len()).collect();
    let (mut is_placed, mut is_met) = (vec![false; graph.order()], vec![false; graph.order()]);
    let (mut vertices, mut candidates) = (Vec::new(), Vec::new());
    for root in [start].into_iter().chain(graph.vertices()) {
        candidates.extend((!std::mem::replace(&mut is_met[root as usize], true)).then_some(root));
        while !candidates.is_empty() {
            let (mut chosen, mut least) = (0, (isize::MAX, 0));
            for (place, &vertex) in candidates.iter().enumerate() {
                let others = graph.neighbours(vertex);
                budget.work(5 + 2 * others.len())?;
                let closes = |other: &&Vertex| is_placed[**other as usize] && unplaced[**other as usize] == 1;
                let growth = isize::from(unplaced[vertex as usize] > 0) - others.iter().filter(closes).count() as isize;
                let key = (growth, unplaced[vertex as usize] as isize - others.len() as isize);
                if key < least || prefers_late && key == least {
                    (chosen, least) = (place, key);
                }
            }
            let vertex = candidates.remove(chosen);
            is_placed[vertex as usize] = true;
            vertices.push(vertex);
            for &other in graph.neighbours(vertex) {
                unplaced[other as usize] -= 1;
                candidates.extend((!std::mem::replace(&mut is_met[other as usize], true)).then_some(other));
            }
        }
    }
    Ok(vertices)
}

/// The vertices, and the parent of each. A root is its own.
fn breadth_first(graph: &Graph, start: Vertex) -> (Vec<Vertex>, Vec<Option<Vertex>>) {
    let (mut parents, mut reached, mut done) = (vec![None; graph.order()], Vec::new(), 0);
    for root in [start].into_iter().chain(graph.vertices()) {
        if parents[root as usize].is_none() {
            parents[root as usize] = Some(root);
            reached.push(root);
        }
        while let Some(&vertex) = reached.get(done) {
            done += 1;
            for &other in graph.neighbours(vertex) {
                if parents[other as usize].is_none() {
                    parents[other as usize] = Some(vertex);
                    reached.push(other);
                }
            }
        }
    }
    (reached, parents)
}

/// Walks a breadth-first tree in depth, which keeps only a logarithm of a tree's vertices open.
fn small_branches_first(graph: &Graph, start: Vertex) -> Vec<Vertex> {
    let (mut reached, parents) = breadth_first(graph, start);
    let (mut sizes, mut children) = (vec![1u32; graph.order()], vec![Vec::new(); graph.order()]);
    let mut pending = Vec::new();
    for &vertex in reached.iter().rev() {
        match parents[vertex as usize].filter(|parent| *parent != vertex) {
            Some(parent) => {
                sizes[parent as usize] += sizes[vertex as usize];
                children[parent as usize].push(vertex);
            }
            None => pending.push(vertex),
        }
    }
    reached.clear();
    while let Some(vertex) = pending.pop() {
        reached.push(vertex);
        children[vertex as usize].arrange_by_key(|child| u32::MAX - sizes[*child as usize]);
        pending.append(&mut children[vertex as usize]);
    }
    reached
}
