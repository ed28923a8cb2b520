//! The left-right planarity test of de Fraysseix and Rosenstiehl, in the three passes that Brandes describes.
//!
//! A depth-first search orients the edges. The graph is planar if its back edges can be dealt to the two sides of the
//! tree so that none cross.

use jacobian_values::graph::{Edge, Vertex};
use jacobian_values::{Budget, Stop};

use super::Rows;
use crate::graph::NONE;

/// Back edges that must share a side, chained by `references` from the one that returns highest to the lowest.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Interval {
    low: u32,
    high: u32,
}

const EMPTY: Interval = Interval { low: NONE, high: NONE };

/// Two intervals that must lie on opposite sides: the left and the right.
type Conflict = [Interval; 2];

pub(super) struct LeftRight {
    /// As the search passed them.
    arcs: Vec<Edge>,
    heights: Vec<u32>,
    parent_arcs: Vec<u32>,
    /// The lowest height to which each arc, or a back edge beyond it, returns.
    lowpoints: Vec<u32>,
    nesting: Vec<i64>,
    outgoing: Rows,
    /// An arc's side is that of its reference, unless it is flipped.
    references: Vec<u32>,
    is_flipped: Vec<bool>,
    lowest_returns: Vec<u32>,
    conflicts: Vec<Conflict>,
}

enum Event {
    /// Before a tree arc's subtree, or at a back edge.
    Enter(u32),
    /// After the subtree, or at once for a back edge.
    Leave(u32),
}

impl LeftRight {
    /// Nothing if the simple graph is not planar.
    pub fn passed(order: usize, edges: &[Edge], budget: &Budget) -> Result<Option<LeftRight>, Stop> {
        if order > 2 && edges.len() > 3 * order - 6 {
            return Ok(None);
        }
        let mut test = LeftRight::oriented(order, edges, budget)?;
        Ok(test.deal_sides(budget)?.then_some(test))
    }

    fn oriented(order: usize, edges: &[Edge], budget: &Budget) -> Result<LeftRight, Stop> {
        budget.work(20 * (order + edges.len()))?;
        let (rows, size) = (Rows::new(order, edges, true), edges.len());
        let (mut arcs, mut heights, mut parent_arcs) = (edges.to_vec(), vec![NONE; order], vec![NONE; order]);
        // The two lowest heights that each arc returns to.
        let (mut lows, mut stack) = (vec![[NONE; 2]; size], Vec::new());
        for root in 0..order as Vertex {
            if heights[root as usize] == NONE {
                heights[root as usize] = 0;
                stack.push((root, rows.of(root).iter()));
            }
            while let Some((vertex, rest)) = stack.last_mut() {
                budget.work(15)?;
                let (vertex, height) = (*vertex, heights[*vertex as usize]);
                let finished = match rest.next().map(|arc| *arc as usize) {
                    Some(arc) if lows[arc][0] != NONE => continue,
                    Some(arc) => {
                        let next = arcs[arc].0 ^ arcs[arc].1 ^ vertex;
                        (arcs[arc], lows[arc]) = ((vertex, next), [heights[next as usize].min(height), height]);
                        if heights[next as usize] == NONE {
                            (heights[next as usize], parent_arcs[next as usize]) = (height + 1, arc as u32);
                            stack.push((next, rows.of(next).iter()));
                            continue;
                        }
                        arc
                    }
                    None => {
                        stack.pop();
                        parent_arcs[vertex as usize] as usize
                    }
                };
                let above = arcs.get(finished).map_or(NONE, |arc| parent_arcs[arc.0 as usize]);
                if above != NONE {
                    let ([a, b], [c, d]) = (lows[above as usize], lows[finished]);
                    let second = if a == c {
                        b.min(d)
                    } else if a < c {
                        b.min(c)
                    } else {
                        a.min(d)
                    };
                    lows[above as usize] = [a.min(c), second];
                }
            }
        }
        let depth =
            |(arc, low): (&Edge, &[u32; 2])| 2 * i64::from(low[0]) + i64::from(low[1] < heights[arc.0 as usize]);
        let nesting: Vec<_> = arcs.iter().zip(&lows).map(depth).collect();
        let mut outgoing = Rows::new(order, &arcs, false);
        outgoing.sort_by(&nesting);
        Ok(LeftRight {
            arcs,
            heights,
            parent_arcs,
            lowpoints: lows.into_iter().map(|low| low[0]).collect(),
            nesting,
            outgoing,
            references: vec![NONE; size],
            is_flipped: vec![false; size],
            lowest_returns: vec![NONE; size],
            conflicts: Vec::new(),
        })
    }

    fn is_tree_arc(&self, arc: u32) -> bool {
        self.parent_arcs[self.arcs[arc as usize].1 as usize] == arc
    }

    /// Goes through the forest in the order of `outgoing`, for as long as `visit` agrees.
    fn traverse(&mut self, budget: &Budget, mut visit: impl FnMut(&mut Self, Event) -> bool) -> Result<bool, Stop> {
        let mut stack = Vec::new();
        for root in 0..self.heights.len() as Vertex {
            stack.extend((self.heights[root as usize] == 0).then_some((root, 0)));
            while let Some((vertex, done)) = stack.pop() {
                budget.work(30)?;
                let left = match self.outgoing.of(vertex).get(done) {
                    None => self.parent_arcs[vertex as usize],
                    Some(&arc) => {
                        stack.push((vertex, done + 1));
                        visit(self, Event::Enter(arc));
                        if self.is_tree_arc(arc) {
                            stack.push((self.arcs[arc as usize].1, 0));
                            continue;
                        }
                        arc
                    }
                };
                if left != NONE && !visit(self, Event::Leave(left)) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn deal_sides(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let mut bottoms = Vec::new();
        self.traverse(budget, |test, event| match event {
            Event::Enter(arc) => {
                bottoms.push(test.conflicts.len());
                if !test.is_tree_arc(arc) {
                    test.lowest_returns[arc as usize] = arc;
                    test.conflicts.push([EMPTY, Interval { low: arc, high: arc }]);
                }
                true
            }
            Event::Leave(arc) => {
                let (vertex, bottom) = (test.arcs[arc as usize].0, bottoms.pop().unwrap_or(0));
                if test.is_tree_arc(arc) {
                    test.close_subtree(arc);
                }
                let above = test.parent_arcs[vertex as usize];
                if test.lowpoint(arc) >= test.heights[vertex as usize] {
                    return true;
                }
                if test.outgoing.of(vertex)[0] == arc {
                    test.lowest_returns[above as usize] = test.lowest_returns[arc as usize];
                    return true;
                }
                test.constrain(arc, above, bottom)
            }
        })
    }

    fn lowpoint(&self, arc: u32) -> u32 {
        self.lowpoints[arc as usize]
    }

    fn returns_above(&self, interval: Interval, arc: u32) -> bool {
        interval.high != NONE && self.lowpoint(interval.high) > self.lowpoint(arc)
    }

    /// Puts `lower` under `upper`.
    fn append(&mut self, upper: &mut Interval, lower: Interval) {
        if *upper == EMPTY {
            *upper = lower;
        } else if lower != EMPTY {
            self.references[upper.low as usize] = lower.high;
            upper.low = lower.low;
        }
    }

    /// The arc's back edges go on one side, and those of earlier arcs that return above it go on the other.
    fn constrain(&mut self, arc: u32, above: u32, bottom: usize) -> bool {
        let [mut left, mut right] = [EMPTY; 2];
        while self.conflicts.len() > bottom {
            let own = match self.conflicts.pop() {
                Some([EMPTY, own] | [own, EMPTY]) => own,
                _ => return false,
            };
            if self.lowpoint(own.low) > self.lowpoint(above) {
                self.append(&mut right, own);
            } else {
                self.references[own.low as usize] = self.lowest_returns[above as usize];
            }
        }
        while let Some(&[one, other]) = self.conflicts.last() {
            let (crossing, beneath) = match (self.returns_above(one, arc), self.returns_above(other, arc)) {
                (true, true) => return false,
                (true, false) => (one, other),
                (false, true) => (other, one),
                (false, false) => break,
            };
            self.conflicts.pop();
            self.append(&mut right, beneath);
            self.append(&mut left, crossing);
        }
        self.conflicts.extend(([left, right] != [EMPTY; 2]).then_some([left, right]));
        true
    }

    /// Drops the back edges that end where the tree arc starts, and gives it the side of the highest that remains.
    fn close_subtree(&mut self, arc: u32) {
        let vertex = self.arcs[arc as usize].0;
        let height = self.heights[vertex as usize];
        while let Some(mut conflict) = self.conflicts.pop() {
            if conflict.iter().all(|side| side.low == NONE || self.lowpoint(side.low) == height) {
                if conflict[0].low != NONE {
                    self.is_flipped[conflict[0].low as usize] = true;
                }
                continue;
            }
            for side in [0, 1] {
                let Interval { low, mut high } = conflict[side];
                while high != NONE && self.arcs[high as usize].1 == vertex {
                    high = self.references[high as usize];
                }
                if high == NONE && low != NONE {
                    (self.references[low as usize], self.is_flipped[low as usize]) = (conflict[1 - side].low, true);
                }
                conflict[side] = if high == NONE { EMPTY } else { Interval { low, high } };
            }
            self.conflicts.push(conflict);
            break;
        }
        if let Some(&[left, right]) = self.conflicts.last().filter(|_| self.lowpoint(arc) < height) {
            let is_left = right.high == NONE || self.returns_above(left, right.high);
            self.references[arc as usize] = if is_left { left.high } else { right.high };
        }
    }

    pub fn embedding(mut self, budget: &Budget) -> Result<Vec<Vec<Vertex>>, Stop> {
        let (order, mut chain) = (self.heights.len(), Vec::new());
        for mut arc in 0..self.arcs.len() {
            while self.references[arc] != NONE {
                chain.push(arc);
                arc = std::mem::replace(&mut self.references[arc], NONE) as usize;
            }
            while let Some(dependent) = chain.pop() {
                self.is_flipped[dependent] ^= self.is_flipped[arc];
                arc = dependent;
            }
        }
        self.nesting
            .iter_mut()
            .zip(&self.is_flipped)
            .filter(|(_, is_left)| **is_left)
            .for_each(|(depth, _)| *depth = -*depth);
        self.outgoing.sort_by(&self.nesting);
        // The back edges that arrive at a tree arc's start from its subtree, on its left and right, latest first.
        let (mut arriving, mut current) = (vec![[NONE; 2]; self.arcs.len()], vec![NONE; order]);
        let mut inner = vec![NONE; self.arcs.len()];
        self.traverse(budget, |test, event| {
            if let Event::Enter(arc) = event {
                let (from, to) = test.arcs[arc as usize];
                if test.is_tree_arc(arc) {
                    current[from as usize] = arc;
                } else {
                    let latest =
                        &mut arriving[current[to as usize] as usize][usize::from(!test.is_flipped[arc as usize])];
                    inner[arc as usize] = std::mem::replace(latest, arc);
                }
            }
            true
        })?;
        let starts = |latest: u32| {
            let earlier = |arc: &u32| Some(inner[*arc as usize]).filter(|arc| *arc != NONE);
            std::iter::successors(Some(latest).filter(|arc| *arc != NONE), earlier).map(|arc| self.arcs[arc as usize].0)
        };
        let around = |vertex: Vertex| {
            let mut around = Vec::from_iter(self.arcs.get(self.parent_arcs[vertex as usize] as usize).map(|arc| arc.0));
            for &arc in self.outgoing.of(vertex) {
                let [left, right] = arriving[arc as usize];
                around.extend(starts(left).chain([self.arcs[arc as usize].1]).chain(starts(right)));
            }
            budget.work(50 * around.len()).map(|()| around)
        };
        (0..order as Vertex).map(around).collect()
    }
}
