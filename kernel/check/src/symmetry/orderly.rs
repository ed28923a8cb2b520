//! One graph of each isomorphism class in a family, by Read's orderly algorithm.
//!
//! Read the upper triangle of the adjacency matrix row by row as a binary number, the graph's code. Each class has one
//! greatest code. Clearing the last 1 of a greatest code leaves a greatest code, so a walk that adds edges only after
//! the last one, and leaves any code that is not greatest, meets each class once.

use std::cmp::Ordering;

use jacobian_values::{Budget, Stop};

/// A set of vertices, one bit each.
type Set = u32;

/// Takes each vertex's set of neighbours, and the number of edges.
type Visit<'a, E> = &'a mut dyn FnMut(&[Set], usize) -> Result<(), E>;

pub const MAX_ORDER: usize = Set::BITS as usize;

/// The simple graphs on `order` vertices that meet every condition.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub order: usize,
    pub connected: bool,
    pub bipartite: bool,
    pub triangle_free: bool,
    pub min_edges: usize,
    pub max_edges: usize,
    pub min_degree: usize,
    pub max_degree: usize,
}

impl Family {
    pub fn graphs(order: usize) -> Self {
        Family {
            order,
            connected: false,
            bipartite: false,
            triangle_free: false,
            min_edges: 0,
            max_edges: usize::MAX,
            min_degree: 0,
            max_degree: usize::MAX,
        }
    }

    /// The graph with no vertices is not connected.
    pub fn connected_graphs(order: usize) -> Self {
        Family { connected: true, ..Family::graphs(order) }
    }

    pub fn trees(order: usize) -> Self {
        Family { max_edges: order.saturating_sub(1), ..Family::connected_graphs(order) }
    }

    /// Whether the family is walked through its complements. A clique's vertices tie in every order, so the greatest
    /// code of a dense graph is slow to confirm.
    fn is_dense(&self) -> bool {
        self.order > 0 && (self.min_degree > self.order / 2 || self.min_edges > self.order * self.order / 4)
    }

    /// Visits the greatest code of each class, as each vertex's set of neighbours, with its number of edges. Graphs
    /// with equally many edges come in decreasing order of code. For a dense family it is the least code, in increasing
    /// order. An error from `visit` ends the walk.
    pub fn for_each<E: From<Stop>>(&self, budget: &Budget, visit: Visit<E>) -> Result<(), E> {
        if self.order > MAX_ORDER {
            return Err(Stop::Limit("graphs are enumerated on at most 32 vertices").into());
        }
        let rows = &mut vec![0; self.order];
        if !self.is_dense() {
            return Walk { family: self, budget, rows }.extend(0, 1, 0, visit);
        }
        let (order, pairs) = (self.order, self.order * (self.order - 1) / 2);
        // By Mantel's theorem a graph with so many edges has a triangle.
        if self.bipartite || self.triangle_free || self.min_edges > pairs || self.min_degree >= order {
            return Ok(());
        }
        let complements = Family {
            min_edges: pairs.saturating_sub(self.max_edges),
            max_edges: pairs - self.min_edges,
            min_degree: (order - 1).saturating_sub(self.max_degree),
            max_degree: order - 1 - self.min_degree,
            ..Family::graphs(order)
        };
        Walk { family: &complements, budget, rows }.extend(0, 1, 0, &mut |rows, edges| {
            let rows: Vec<_> = (0..order).map(|vertex| first(order) ^ rows[vertex] ^ 1 << vertex).collect();
            let spread = |reached: Set| vertices(reached).fold(reached, |reached, vertex| reached | rows[vertex]);
            if self.connected && (1..order).fold(1, |reached, _| spread(reached)) != first(order) {
                return Ok(());
            }
            visit(&rows, pairs - edges)
        })
    }
}

struct Walk<'a> {
    family: &'a Family,
    budget: &'a Budget,
    rows: &'a mut [Set],
}

/// The vertices below `count`.
fn first(count: usize) -> Set {
    ((1u64 << count) - 1) as Set
}

fn vertices(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let vertex = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(vertex)
    })
}

impl Walk<'_> {
    fn degree(&self, vertex: usize) -> usize {
        self.rows[vertex].count_ones() as usize
    }

    /// In a greatest code each component is a run of vertices, and all but its first have an earlier neighbour.
    fn starts_component(&self, vertex: usize) -> bool {
        self.rows[vertex] & first(vertex) == 0
    }

    fn components(&self) -> usize {
        (0..self.rows.len()).filter(|&vertex| self.starts_component(vertex)).count()
    }

    /// Visits this graph, whose code is greatest, and those with more edges from (`row`, `column`) on.
    fn extend<E: From<Stop>>(&mut self, row: usize, column: usize, edges: usize, visit: Visit<E>) -> Result<(), E> {
        let Family { order, connected, min_edges, max_edges, min_degree, .. } = *self.family;
        if edges >= min_edges
            && (min_degree == 0 || (0..order).all(|vertex| self.degree(vertex) >= min_degree))
            && (!connected || self.components() == 1)
        {
            visit(self.rows, edges)?;
        }
        let mut columns = column..order;
        for from in row..order {
            for to in columns {
                self.budget.work(100)?;
                let later_places = order - to + (order - from - 1) * (order - from - 2) / 2;
                if edges == max_edges || edges + later_places < min_edges || self.degree(from) + order - to < min_degree
                {
                    return Ok(());
                }
                if self.may_join(from, to) {
                    self.toggle(from, to);
                    // Each further component would take one more edge.
                    if (!connected || edges + self.components() <= max_edges) && self.is_greatest()? {
                        self.extend(from, to + 1, edges + 1, visit)?;
                    }
                    self.toggle(from, to);
                }
            }
            // No edge still to come touches `from`, or joins the next vertex to an earlier one.
            if self.degree(from) < min_degree || connected && from + 1 < order && self.starts_component(from + 1) {
                break;
            }
            columns = from + 2..order;
        }
        Ok(())
    }

    fn toggle(&mut self, from: usize, to: usize) {
        self.rows[from] ^= 1 << to;
        self.rows[to] ^= 1 << from;
    }

    /// More edges cannot mend a triangle, an odd cycle or a degree that is too high.
    fn may_join(&self, from: usize, to: usize) -> bool {
        let Family { bipartite, triangle_free, max_degree, .. } = *self.family;
        // In a greatest code vertex 0 has the highest degree, and of two vertices that are alike the first is joined.
        let max_degree = if from == 0 { max_degree } else { max_degree.min(self.degree(0)) };
        !(to - 1 > from && self.rows[to - 1] == self.rows[to])
            && self.degree(from).max(self.degree(to)) < max_degree
            && !(triangle_free && self.rows[from] & self.rows[to] != 0)
            && !(bipartite && self.ends_of_even_walks(from) >> to & 1 == 1)
    }

    fn ends_of_even_walks(&self, start: usize) -> Set {
        let step = |set: Set| vertices(set).fold(0, |ends, vertex| ends | self.rows[vertex]);
        let (mut ends, mut new) = (0, 1 << start);
        while new != 0 {
            ends |= new;
            new = step(step(new)) & !ends;
        }
        ends
    }

    fn is_greatest(&self) -> Result<bool, Stop> {
        let order = self.rows.len();
        Ok(self.renumber(0, &[(first(order), order)], true)?.is_le())
    }

    /// Compares with this code the numberings that have given the same rows before `place`. They fill the remaining
    /// places from the `cells` in turn, each a set and its size. The greatest next row has neighbours first in each.
    ///
    /// Away from the identity, an equal code is an automorphism. It carries the identity's numberings, which are tried
    /// first and hold nothing greater, onto those that are left since the two parted.
    fn renumber(&self, place: usize, cells: &[(Set, usize)], is_identity: bool) -> Result<Ordering, Stop> {
        if place + 1 == self.rows.len() {
            return Ok(Ordering::Equal);
        }
        self.budget.work(20 * cells[0].1)?;
        let mut finer = [(0, 0); MAX_ORDER];
        for vertex in vertices(cells[0].0) {
            // Swapping twins changes nothing.
            let is_twin = |other: usize| (self.rows[other] ^ self.rows[vertex]) & !(1 << other | 1 << vertex) == 0;
            if vertices(cells[0].0 & first(vertex)).any(is_twin) {
                continue;
            }
            let (mut own_row, mut count, mut outcome) = (self.rows[place] >> (place + 1), 0, Ordering::Equal);
            for (index, &(cell, size)) in cells.iter().enumerate() {
                let (cell, size) = (cell & !(1 << vertex), size - usize::from(index == 0));
                let near = cell & self.rows[vertex];
                let near_size = near.count_ones() as usize;
                let difference = (own_row ^ first(near_size)) & first(size);
                if difference != 0 {
                    outcome = if difference & first(near_size) != 0 { Ordering::Greater } else { Ordering::Less };
                    break;
                }
                for part in [(near, near_size), (cell & !near, size - near_size)] {
                    finer[count] = part;
                    count += usize::from(part.1 > 0);
                }
                own_row >>= size;
            }
            if outcome.is_eq() {
                outcome = self.renumber(place + 1, &finer[..count], is_identity && vertex == place)?;
            }
            if outcome.is_gt() || outcome.is_eq() && !is_identity {
                return Ok(outcome);
            }
        }
        Ok(Ordering::Less)
    }
}
