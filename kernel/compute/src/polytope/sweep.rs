//! The double description method, with the cone's graph kept up to date so that a cut looks only at what it touches.

use dashu_int::IBig;
use jacobian_values::{Arrange, Budget, Stop};
use rustc_hash::FxHashMap;

use super::signs::Shadows;
use super::subspace::{Subspace, Vector, dot, moved};
use crate::modular::vector;

#[derive(Default)]
pub struct Ray {
    /// Empty in a free slot.
    pub vector: Vector,
    /// The cuts that are 0 on it, rising.
    pub tight: Vec<u32>,
    pub neighbours: Vec<u32>,
}

pub struct Sweep<'a> {
    rows: &'a [Vector],
    /// Rows still to come, the next one last.
    waiting: Vec<usize>,
    /// The rows that have cut something off.
    pub cuts: Vec<usize>,
    pub lines: Subspace,
    pub rays: Vec<Ray>,
    free: Vec<usize>,
    shadows: Shadows,
    /// Of the cuts. A ray on one cut fewer is simple.
    rank: usize,
    /// For each slot, whether the present row is known not to be positive on it.
    is_touched: Vec<bool>,
    /// For each cut, its bit in the present facet's sets.
    bits: Vec<u32>,
    /// Roughly nanoseconds so far.
    pub work: u64,
    budget: &'a Budget,
}

/// A set of cuts is known by the sum of these.
fn code(cut: u32) -> u64 {
    fastrand::Rng::with_seed(cut.into()).u64(..)
}

fn common(left: &[u32], right: &[u32]) -> Vec<u32> {
    let (mut both, mut others) = (Vec::with_capacity(left.len().min(right.len()) + 1), right.iter().peekable());
    for own in left {
        while others.next_if(|other| *other < own).is_some() {}
        both.extend(others.next_if_eq(&own));
    }
    both
}

impl<'a> Sweep<'a> {
    /// Starts from the simplex of the first independent rows.
    pub fn new(
        rows: &'a [Vector],
        order: Vec<usize>,
        mut lines: Subspace,
        length: usize,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (mut vectors, mut cuts, mut waiting) = (Vec::<Vector>::new(), Vec::new(), Vec::new());
        for row in order {
            let Some((line, rate)) = lines.restrict(&rows[row], budget)? else {
                waiting.push(row);
                continue;
            };
            for vector in &mut vectors {
                *vector = moved(vector, &dot(&rows[row], vector, budget)?, &line, &rate, budget)?;
            }
            vectors.push(if rate < IBig::ZERO { line.into_iter().map(|entry| -entry).collect() } else { line });
            cuts.push(row);
        }
        waiting.reverse();
        let (rank, shadows) = (cuts.len(), Shadows::new(length));
        let (rays, free, is_touched, bits) = Default::default();
        let mut sweep =
            Sweep { rows, waiting, cuts, lines, rays, free, shadows, rank, is_touched, bits, work: 0, budget };
        for (own, vector) in (0..).zip(vectors) {
            let others: Vec<_> = (0..rank as u32).filter(|other| *other != own).collect();
            sweep.add(Ray { vector, tight: others.clone(), neighbours: others });
        }
        Ok(sweep)
    }

    fn add(&mut self, ray: Ray) -> usize {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.rays.push(Ray::default());
            self.is_touched.push(false);
            self.rays.len() - 1
        });
        self.shadows.set(slot, &ray.vector);
        self.rays[slot] = ray;
        slot
    }

    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work as u64;
        self.budget.work(work)
    }

    /// Takes in the next row. False if there is none.
    pub fn step(&mut self) -> Result<bool, Stop> {
        let Some(index) = self.waiting.pop() else { return Ok(false) };
        let (row, budget, cut) = (&self.rows[index], self.budget, self.cuts.len() as u32);
        let [outside, mut facet] = self.shadows.not_positive(row, |slot| &self.rays[slot].vector, budget)?;
        self.spend(100 + self.rays.len() * row.len() / 4 + 10 * facet.len())?;
        if outside.is_empty() {
            return Ok(true);
        }
        self.cuts.push(index);
        outside.iter().chain(&facet).for_each(|slot| self.is_touched[*slot] = true);
        for slot in &facet {
            let Ray { tight, neighbours, .. } = &mut self.rays[*slot];
            tight.push(cut);
            neighbours.retain(|other| !self.is_touched[*other as usize]);
        }
        for slot in &outside {
            let ray = std::mem::take(&mut self.rays[*slot]);
            let value = dot(row, &ray.vector, budget)?;
            for inside in ray.neighbours.iter().map(|inside| *inside as usize) {
                if self.is_touched[inside] {
                    continue;
                }
                self.spend(300 + 50 * row.len() + 2 * (ray.tight.len() + self.rays[inside].tight.len()))?;
                let other = &self.rays[inside];
                let vector = moved(&ray.vector, &value, &other.vector, &dot(row, &other.vector, budget)?, budget)?;
                let (mut tight, mut neighbours) = (common(&ray.tight, &other.tight), Vec::with_capacity(self.rank));
                tight.push(cut);
                neighbours.push(inside as u32);
                let crossing = self.add(Ray { vector, tight, neighbours });
                let link = self.rays[inside].neighbours.iter_mut().find(|other| **other as usize == *slot);
                *link.expect("edges are listed at both ends") = crossing as u32;
                facet.push(crossing);
            }
            self.shadows.clear(*slot);
        }
        outside.iter().chain(&facet).for_each(|slot| self.is_touched[*slot] = false);
        self.free.extend(outside);
        let (simple, degenerate): (Vec<_>, Vec<_>) =
            facet.iter().partition(|slot| self.rays[**slot].tight.len() < self.rank);
        self.join_simple(&simple)?;
        if !degenerate.is_empty() {
            self.join_degenerate(&[degenerate, simple.clone()].concat(), facet.len() - simple.len())?;
        }
        Ok(true)
    }

    /// Simple rays are neighbours when they differ in one cut.
    fn join_simple(&mut self, slots: &[usize]) -> Result<(), Stop> {
        let mut open = FxHashMap::<u64, u32>::with_capacity_and_hasher(slots.len() * self.rank / 4, Default::default());
        for slot in slots {
            self.spend(30 * self.rank)?;
            let tight = std::mem::take(&mut self.rays[*slot].tight);
            let whole = tight.iter().fold(0, |sum: u64, cut| sum.wrapping_add(code(*cut)));
            for edge in tight[..tight.len() - 1].iter().map(|cut| whole.wrapping_sub(code(*cut))) {
                if let Some(other) = open.remove(&edge) {
                    self.rays[other as usize].neighbours.push(*slot as u32);
                    self.rays[*slot].neighbours.push(other);
                } else {
                    open.insert(edge, *slot as u32);
                }
            }
            self.rays[*slot].tight = tight;
        }
        Ok(())
    }

    /// The first `count` rays of the facet are degenerate. The neighbours of one share the largest sets of cuts with it.
    fn join_degenerate(&mut self, facet: &[usize], count: usize) -> Result<(), Stop> {
        self.bits.resize(self.cuts.len(), u32::MAX);
        self.spend(facet.iter().map(|slot| 3 * self.rays[*slot].tight.len()).sum())?;
        let mut used = Vec::new();
        for cut in facet[..count].iter().flat_map(|slot| &self.rays[*slot].tight) {
            if self.bits[*cut as usize] == u32::MAX {
                self.bits[*cut as usize] = used.len() as u32;
                used.push(*cut);
            }
        }
        let (words, size) = (used.len().div_ceil(64), facet.len());
        self.budget.allocate(size as u64 * words as u64, 8)?;
        // Word by word, so that one pass over the facet runs on vectors.
        let mut sets = vec![0u64; size * words];
        for (at, slot) in facet.iter().enumerate() {
            for bit in self.rays[*slot].tight.iter().map(|cut| self.bits[*cut as usize]).filter(|bit| *bit != u32::MAX)
            {
                sets[bit as usize / 64 * size + at] |= 1 << (bit % 64);
            }
        }
        used.iter().for_each(|cut| self.bits[*cut as usize] = u32::MAX);
        let (mut shared, mut near, mut edges, mut both) = (vec![0u32; size], Vec::new(), Vec::new(), vec![0; words]);
        for own in 0..count {
            let least = self.rank.saturating_sub(2).max(1) as u32;
            near.clear();
            vector::loops(
                #[inline(always)]
                || {
                    shared.fill(0);
                    for word in sets.chunks_exact(size).filter(|word| word[own] != 0) {
                        let mask = word[own];
                        shared.iter_mut().zip(word).for_each(|(sum, other)| *sum += (other & mask).count_ones());
                    }
                    shared[own] = 0;
                    for (first, block) in (0..).step_by(32).zip(shared.chunks(32)) {
                        if block.iter().fold(false, |any, shared| any | (*shared >= least)) {
                            near.extend(
                                (first..).zip(block).filter(|pair| *pair.1 >= least).map(|(at, shared)| (!shared, at)),
                            );
                        }
                    }
                },
            );
            near.arrange();
            edges.clear();
            let (mut larger, mut last) = (0, 0);
            for &(key, other) in &near {
                if std::mem::replace(&mut last, key) != key {
                    larger = edges.len();
                }
                (0..words).for_each(|word| both[word] = sets[word * size + own] & sets[word * size + other]);
                let covers = |edge: &[u64]| edge.iter().zip(&both).all(|(edge, both)| both & !edge == 0);
                if other >= count || !edges[..larger].chunks_exact(words).any(covers) {
                    edges.extend_from_slice(&both);
                    self.rays[facet[own]].neighbours.push(facet[other] as u32);
                    self.rays[facet[other]].neighbours.extend((other >= count).then_some(facet[own] as u32));
                }
            }
            self.spend(50 + size * words / 2 + near.len() * (20 + edges.len() / 4))?;
        }
        Ok(())
    }
}
