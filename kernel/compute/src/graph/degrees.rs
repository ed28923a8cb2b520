//! A simple graph with given degrees, or the reason that there is none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jacobian_values::graph::{Edge, Vertex, allocate};
use jacobian_values::{Arrange, Budget, Stop};

pub enum Unrealisable {
    /// One odd sum, or two unequal ones.
    Sums(Vec<u64>),
    Inequality {
        vertices: Vec<Vertex>,
        needed: u64,
        possible: u64,
    },
}

pub fn realise(out: &[u32], into: Option<&[u32]>, budget: &Budget) -> Result<Result<Vec<Edge>, Unrealisable>, Stop> {
    let sum = |degrees: &[u32]| degrees.iter().copied().map(u64::from).sum::<u64>();
    if into.map_or(sum(out) % 2 == 1, |into| sum(into) != sum(out)) {
        return Ok(Err(Unrealisable::Sums([out].into_iter().chain(into).map(sum).collect())));
    }
    if let Some(violated) = violated_inequality(out, into, budget)? {
        return Ok(Err(violated));
    }
    allocate(out.len() as u64, sum(out) / 2, budget)?;
    lay_off(out, into, budget).map(Ok)
}

/// It suffices to try each leading part of the vertices in falling order: Erdős and Gallai, and Fulkerson, Chen and
/// Anstee.
fn violated_inequality(out: &[u32], into: Option<&[u32]>, budget: &Budget) -> Result<Option<Unrealisable>, Stop> {
    let (order, taken) = (out.len(), into.unwrap_or(out));
    let mut falling = Vec::from_iter(0..order as Vertex);
    falling.arrange_by_key(|vertex| Reverse((out[*vertex as usize], taken[*vertex as usize])));
    // For the vertices outside and inside the part: how many have each degree, and the sum of min(degree, cap).
    let mut outside = Capped::new(order);
    taken.iter().for_each(|degree| outside.add(*degree, 1));
    let (mut inside, mut needed) = (Capped::new(order), 0);
    for (before, vertex) in falling.iter().enumerate() {
        budget.work(20)?;
        needed += u64::from(out[*vertex as usize]);
        outside.add(taken[*vertex as usize], -1);
        outside.raise_cap();
        inside.add(if into.is_some() { taken[*vertex as usize] } else { u32::MAX }, 1);
        let possible = (outside.sum + inside.sum) as u64;
        if needed > possible {
            falling.truncate(before + 1);
            falling.arrange();
            return Ok(Some(Unrealisable::Inequality { vertices: falling, needed, possible }));
        }
        inside.raise_cap();
    }
    Ok(None)
}

/// The sum of min(number, cap) over some numbers, as the cap rises from 0 to a limit.
struct Capped {
    counts: Vec<i64>,
    cap: usize,
    above_cap: i64,
    sum: i64,
}

impl Capped {
    fn new(limit: usize) -> Self {
        Capped { counts: vec![0; limit + 1], cap: 0, above_cap: 0, sum: 0 }
    }

    fn add(&mut self, number: u32, times: i64) {
        let number = (number as usize).min(self.counts.len() - 1);
        self.counts[number] += times;
        self.above_cap += times * i64::from(number > self.cap);
        self.sum += times * number.min(self.cap) as i64;
    }

    fn raise_cap(&mut self) {
        self.sum += self.above_cap;
        self.cap += 1;
        self.above_cap -= self.counts[self.cap];
    }
}

/// Havel and Hakimi, and Kleitman and Wang: any vertex may be joined to those that lack the most.
fn lay_off(out: &[u32], into: Option<&[u32]>, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let (mut to_take, mut to_give) = (into.unwrap_or(out).to_vec(), out.to_vec());
    let entry = |vertex: usize, to_take: &[u32], to_give: &[u32]| (to_take[vertex], to_give[vertex], Reverse(vertex));
    // An entry is stale once its vertex's numbers have changed.
    let mut neediest: BinaryHeap<_> = (0..out.len()).map(|vertex| entry(vertex, &to_take, &to_give)).collect();
    let (mut edges, mut changed) = (Vec::new(), Vec::new());
    for vertex in 0..out.len() {
        let mut lacking = std::mem::take(&mut to_give[vertex]);
        if lacking == 0 {
            continue;
        }
        if into.is_none() {
            to_take[vertex] = 0;
        }
        while lacking > 0
            && let Some(top @ (_, _, Reverse(other))) = neediest.pop()
        {
            budget.work(100)?;
            if other != vertex && top == entry(other, &to_take, &to_give) {
                edges.push((vertex as Vertex, other as Vertex));
                to_take[other] -= 1;
                to_give[other] -= u32::from(into.is_none());
                changed.push(other);
                lacking -= 1;
            }
        }
        neediest.extend(changed.drain(..).chain([vertex]).map(|vertex| entry(vertex, &to_take, &to_give)));
    }
    Ok(edges)
}
