//! Maximum flow, by Dinic's method.

use jacobian_values::graph::{Edge, Graph, Vertex};
use jacobian_values::{Budget, Rational, Stop};

use super::NONE;
use super::lengths::{Amount, Scaled, with_weights};

pub struct MaxFlow {
    pub value: Rational,
    /// Positive amounts, one for each set of parallel edges.
    pub flow: Vec<(Edge, Rational)>,
    /// What the source can still reach.
    pub side: Vec<Vertex>,
}

/// Arcs in rows by their tails, each with a twin that runs back.
struct Residual<T> {
    starts: Vec<usize>,
    heads: Vec<Vertex>,
    twins: Vec<u32>,
    room: Vec<T>,
}

pub fn max_flow(graph: &Graph, source: Vertex, target: Vertex, budget: &Budget) -> Result<MaxFlow, Stop> {
    with_weights!(graph, budget, |scaled| solve(graph, &scaled, source, target, budget))
}

fn solve<T: Amount>(
    graph: &Graph,
    scaled: &Scaled<T>,
    source: Vertex,
    target: Vertex,
    budget: &Budget,
) -> Result<MaxFlow, Stop> {
    let mut links: Vec<(Edge, T)> = Vec::new();
    for (index, &edge) in (0..).zip(graph.edges()).filter(|(_, (u, v))| u != v) {
        let merged = links.pop_if(|last| last.0 == edge).map_or_else(T::zero, |last| last.1);
        links.push((edge, merged + scaled.weight(index)));
    }
    let (mut residual, forward_arcs) = Residual::new(graph, &links);
    let mut value = T::zero();
    loop {
        let levels = residual.levels(source, target, budget)?;
        if levels[target as usize] == NONE {
            let side = graph.vertices().filter(|vertex| levels[*vertex as usize] != NONE).collect();
            let mut flow = Vec::new();
            for (((u, v), capacity), arc) in links.into_iter().zip(forward_arcs) {
                let amount = capacity - residual.room[arc].clone();
                if !amount.is_zero() {
                    flow.push((
                        if amount.is_positive() { (u, v) } else { (v, u) },
                        scaled.unscaled(amount.abs(), budget)?,
                    ));
                }
            }
            return Ok(MaxFlow { value: scaled.unscaled(value, budget)?, flow, side });
        }
        value = value + residual.block(source, target, &levels, scaled.cost, budget)?;
    }
}

impl<T: Amount> Residual<T> {
    /// With the arc of each link.
    fn new(graph: &Graph, links: &[(Edge, T)]) -> (Self, Vec<usize>) {
        let mut starts = vec![0; graph.order() + 1];
        links.iter().flat_map(|((u, v), _)| [u, v]).for_each(|end| starts[*end as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let count = 2 * links.len();
        let (mut heads, mut twins, mut room) = (vec![0; count], vec![0; count], vec![T::zero(); count]);
        let place = |((u, v), capacity): &(Edge, T)| {
            let [forward, backward] = [u, v].map(|end| {
                starts[*end as usize] -= 1;
                starts[*end as usize]
            });
            (heads[forward], twins[forward], room[forward]) = (*v, backward as u32, capacity.clone());
            (heads[backward], twins[backward]) = (*u, forward as u32);
            if !graph.is_directed() {
                room[backward] = capacity.clone();
            }
            forward
        };
        let forward_arcs = links.iter().map(place).collect();
        (Residual { starts, heads, twins, room }, forward_arcs)
    }

    /// Distances from the source along arcs with room, as far as the target.
    fn levels(&self, source: Vertex, target: Vertex, budget: &Budget) -> Result<Vec<u32>, Stop> {
        let (mut levels, mut queue, mut done) = (vec![NONE; self.starts.len() - 1], vec![source as usize], 0);
        budget.work(levels.len())?;
        levels[source as usize] = 0;
        while let Some(&vertex) = queue.get(done).filter(|_| levels[target as usize] == NONE) {
            done += 1;
            let row = self.starts[vertex]..self.starts[vertex + 1];
            budget.work(5 + 4 * row.len())?;
            for arc in row {
                let head = self.heads[arc] as usize;
                if levels[head] == NONE && !self.room[arc].is_zero() {
                    levels[head] = levels[vertex] + 1;
                    queue.push(head);
                }
            }
        }
        Ok(levels)
    }

    /// Fills an arc of every shortest path. Going back from the target meets no vertex that the source cannot reach.
    fn block(
        &mut self,
        source: Vertex,
        target: Vertex,
        levels: &[u32],
        cost: usize,
        budget: &Budget,
    ) -> Result<T, Stop> {
        let (mut tried, mut path, mut total) = (self.starts.clone(), Vec::<usize>::new(), T::zero());
        loop {
            let vertex = path.last().map_or(target, |arc| self.heads[self.twins[*arc] as usize]) as usize;
            if vertex == source as usize {
                budget.work(cost.saturating_mul(path.len()))?;
                let narrowest = (0..path.len()).min_by_key(|at| &self.room[path[*at]]).expect("the ends differ");
                let amount = self.room[path[narrowest]].clone();
                for &arc in &path {
                    let twin = self.twins[arc] as usize;
                    self.room[arc] = self.room[arc].clone() - amount.clone();
                    self.room[twin] = self.room[twin].clone() + amount.clone();
                }
                total = total + amount;
                path.truncate(narrowest);
                continue;
            }
            budget.work(5)?;
            let back = tried[vertex];
            if back == self.starts[vertex + 1] {
                let Some(arc) = path.pop() else { return Ok(total) };
                tried[self.heads[arc] as usize] += 1;
            } else if levels[self.heads[back] as usize] == levels[vertex] - 1
                && !self.room[self.twins[back] as usize].is_zero()
            {
                path.push(self.twins[back] as usize);
            } else {
                tried[vertex] += 1;
            }
        }
    }
}
