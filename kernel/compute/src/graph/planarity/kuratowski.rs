//! Shrinks a graph that is not planar to a Kuratowski subdivision.
//!
//! Few edges outside a spanning tree are needed, so most groups of them can go at once. Smoothing what is left then
//! makes each round's tests cheaper than the last one's.

use std::cmp::Reverse;

use jacobian_values::graph::{Edge, Vertex};
use jacobian_values::{Budget, Stop};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LeftRight, Rows};
use crate::graph::NONE;

/// A simple graph whose edges stand for paths in the original one.
struct Core {
    order: usize,
    edges: Vec<Edge>,
    /// An original edge's place or, counting on from those, a place in `joins`.
    paths: Vec<u32>,
    originals: u32,
    joins: Vec<[u32; 2]>,
}

pub(super) fn subdivision(order: usize, edges: Vec<Edge>, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let originals = edges.len() as u32;
    let mut core = Core { order, edges: edges.clone(), paths: (0..originals).collect(), originals, joins: Vec::new() };
    core.localise(budget)?;
    let (mut random, mut groups, mut has_stalled) = (fastrand::Rng::with_seed(1), 6, false);
    loop {
        core.smooth(budget)?;
        if matches!((core.order, core.edges.len()), (5, 10) | (6, 9)) {
            break;
        }
        let (growing, mut spare) = core.search(random.u32(..core.order as u32));
        if has_stalled {
            spare = core.off_long_faces(&growing, budget)?;
        }
        if groups > spare.len() {
            spare = (0..core.edges.len() as u32).collect();
            groups = spare.len();
        }
        crate::shuffle::shuffle(&mut spare, &mut random);
        let (mut is_kept, mut dropped) = (vec![true; core.edges.len()], 0);
        for group in spare.chunks(spare.len().div_ceil(groups)) {
            group.iter().for_each(|edge| is_kept[*edge as usize] = false);
            let is_needed = core.is_planar(&is_kept, budget)?;
            group.iter().for_each(|edge| is_kept[*edge as usize] = is_needed);
            dropped += if is_needed { 0 } else { group.len() };
        }
        has_stalled = 4 * dropped < spare.len();
        groups *= if has_stalled { 2 } else { 1 };
        core.keep(&is_kept);
    }
    let mut found = Vec::new();
    while let Some(path) = core.paths.pop() {
        match path.checked_sub(originals) {
            Some(join) => core.paths.extend(core.joins[join as usize]),
            None => found.push(edges[path as usize]),
        }
    }
    Ok(found)
}

impl Core {
    fn is_planar(&self, is_kept: &[bool], budget: &Budget) -> Result<bool, Stop> {
        let kept = self.edges.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(edge, _)| *edge);
        let (order, edges) = renumbered(self.order, kept);
        Ok(LeftRight::passed(order, &edges, budget)?.is_some())
    }

    fn keep(&mut self, is_kept: &[bool]) {
        let kept = || (0..is_kept.len()).filter(|edge| is_kept[*edge]);
        (self.order, self.edges) = renumbered(self.order, kept().map(|edge| self.edges[edge]));
        self.paths = kept().map(|edge| self.paths[edge]).collect();
    }

    /// The edges as growing balls around `root` take them in, and those of them that are outside the search's forest.
    fn search(&self, root: Vertex) -> (Vec<u32>, Vec<u32>) {
        let rows = Rows::new(self.order, &self.edges, true);
        let (mut arrivals, mut is_seen, mut is_done) =
            (vec![NONE; self.order], vec![false; self.order], vec![false; self.order]);
        let (mut queue, mut done, mut all, mut spare) = (Vec::new(), 0, Vec::new(), Vec::new());
        for root in (root..self.order as Vertex).chain(0..root) {
            queue.extend((!std::mem::replace(&mut is_seen[root as usize], true)).then_some(root));
            while let Some(&vertex) = queue.get(done) {
                (done, is_done[vertex as usize]) = (done + 1, true);
                for &edge in rows.of(vertex) {
                    let other = self.edges[edge as usize].0 ^ self.edges[edge as usize].1 ^ vertex;
                    if is_done[other as usize] {
                        all.push(edge);
                        spare.extend((arrivals[vertex as usize] != edge).then_some(edge));
                    } else if !std::mem::replace(&mut is_seen[other as usize], true) {
                        arrivals[other as usize] = edge;
                        queue.push(other);
                    }
                }
            }
        }
        (all, spare)
    }

    /// The edges outside a forest that follows the longest faces of the largest planar ball. A twisted band needs all
    /// of its rim, which a breadth-first tree would cross and recross.
    fn off_long_faces(&self, growing: &[u32], budget: &Budget) -> Result<Vec<u32>, Stop> {
        let edges: Vec<_> = growing.iter().map(|edge| self.edges[*edge as usize]).collect();
        let (mut planar, mut too_many, mut best) = (0, edges.len(), None);
        while planar + 1 < too_many {
            let count = planar.midpoint(too_many);
            match LeftRight::passed(self.order, &edges[..count], budget)? {
                None => too_many = count,
                passed => (planar, best) = (count, passed),
            }
        }
        let mut following = FxHashMap::default();
        for (vertex, around) in (0..).zip(best.map(|test| test.embedding(budget)).transpose()?.unwrap_or_default()) {
            following.extend(around.iter().zip(around.iter().cycle().skip(1)).map(|(from, to)| ((*from, vertex), *to)));
        }
        let mut face_lengths = FxHashMap::default();
        for mut dart in edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]) {
            budget.work(200)?;
            let mut face = Vec::new();
            while let Some(next) = following.remove(&dart) {
                face.push(dart);
                dart = (dart.1, next);
            }
            face_lengths.extend(face.iter().map(|dart| (*dart, face.len() as Vertex)));
        }
        let mut spare = growing.to_vec();
        spare.sort_by_cached_key(|edge| {
            let (u, v) = self.edges[*edge as usize];
            Reverse(face_lengths.get(&(u, v)).max(face_lengths.get(&(v, u))).copied())
        });
        let mut leaders = Vec::from_iter(0..self.order);
        spare.retain(|edge| {
            let [u, v] = <[_; 2]>::from(self.edges[*edge as usize]).map(|end| leader(&mut leaders, end as usize));
            leaders[u] = v;
            u == v
        });
        Ok(spare)
    }

    /// Keeps a small ball that is not planar, if there is one.
    fn localise(&mut self, budget: &Budget) -> Result<(), Stop> {
        let ((edges, _), mut is_kept, mut count) = (self.search(0), vec![false; self.edges.len()], 16);
        while count < edges.len() / 2 {
            edges[..count].iter().for_each(|edge| is_kept[*edge as usize] = true);
            if !self.is_planar(&is_kept, budget)? {
                self.keep(&is_kept);
                break;
            }
            count *= 4;
        }
        Ok(())
    }

    /// Removes the vertices that have fewer than three edges, joining the two edges of any that has two.
    fn smooth(&mut self, budget: &Budget) -> Result<(), Stop> {
        let rows = Rows::new(self.order, &self.edges, true);
        let mut degrees: Vec<_> = (0..self.order as Vertex).map(|vertex| rows.of(vertex).len()).collect();
        let sorted = |(u, v): Edge| (u.min(v), u.max(v));
        let mut present: FxHashSet<_> = self.edges.iter().copied().map(sorted).collect();
        // A joined edge takes the first one's place, and the second one's place then points to it.
        let mut moved: Vec<_> = (0..self.edges.len()).collect();
        let mut is_kept = vec![true; self.edges.len()];
        let mut pending: Vec<_> = (0..self.order as Vertex).filter(|vertex| degrees[*vertex as usize] < 3).collect();
        while let Some(vertex) = pending.pop() {
            let mut own = Vec::new();
            for edge in rows.of(vertex) {
                budget.work(100)?;
                let edge = leader(&mut moved, *edge as usize);
                if is_kept[edge] {
                    present.remove(&sorted(self.edges[edge]));
                    own.push((edge, self.edges[edge].0 ^ self.edges[edge].1 ^ vertex));
                }
            }
            if let [(first, u), (second, v)] = own[..]
                && present.insert(sorted((u, v)))
            {
                self.joins.push([self.paths[first], self.paths[second]]);
                (self.edges[first], self.paths[first]) = ((u, v), self.originals + self.joins.len() as u32 - 1);
                (moved[second], is_kept[second]) = (first, false);
                continue;
            }
            for (edge, other) in own {
                is_kept[edge] = false;
                degrees[other as usize] -= 1;
                pending.extend((degrees[other as usize] == 2).then_some(other));
            }
        }
        self.keep(&is_kept);
        Ok(())
    }
}

/// The root of a union-find tree.
fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}

/// Without the vertices that have no edge.
fn renumbered(order: usize, edges: impl Iterator<Item = Edge>) -> (usize, Vec<Edge>) {
    let (mut names, mut count) = (vec![NONE; order], 0);
    let mut name = |vertex: Vertex| {
        if names[vertex as usize] == NONE {
            (names[vertex as usize], count) = (count, count + 1);
        }
        names[vertex as usize]
    };
    let edges = edges.map(|(u, v)| (name(u), name(v))).collect();
    (count as usize, edges)
}
