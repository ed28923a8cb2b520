//! McKay's canonical augmentation: a graph is made only from the one that it leaves when its chosen vertex is removed.
//!
//! The chosen vertex has the least degree, then the least weight of neighbours, then the least second key, and then
//! the greatest matrix. The first two are linear in the new vertex's set of neighbours, so one vector addition gives
//! them for all vertices, and most sets are settled by that alone.

use jacobian_values::{Budget, Stop};

use super::family::Plan;
use super::labelling::{Labeller, Neighbours};
use super::small::{Generated, MAX_ORDER, Set, below, len, members, sides, twins};
use crate::modular::vector;

/// One more degree outweighs any neighbours.
const DEGREE: i16 = 1 << 13;

/// The weight of a neighbour of each degree. Few small sums of them agree.
const WEIGHTS: [i16; MAX_ORDER + 1] = [
    0, 1, 7, 31, 113, 251, 173, 67, 211, 19, 149, 233, 43, 197, 89, 241, 13, 131, 223, 53, 163, 101, 3, 191, 79, 229,
    37, 139, 255, 61, 181, 107, 23,
];

/// For each vertex, by how much its key passes the new vertex's.
type Margins<const W: usize> = [i16; W];

#[inline(always)]
fn sum<const W: usize>(one: &Margins<W>, other: &Margins<W>) -> Margins<W> {
    std::array::from_fn(|lane| one[lane].wrapping_add(other[lane]))
}

#[inline(always)]
fn stir(word: u32) -> u32 {
    let word = word.wrapping_mul(0x9e37_79b1);
    word ^ word >> 15
}

/// Generates graphs on up to `W` vertices.
pub(super) struct Augmenter<'a, const W: usize> {
    plan: &'a Plan,
    budget: &'a Budget,
    labeller: Labeller<W>,
    generators: Vec<[u8; W]>,
    orbit: Vec<Set>,
    /// The accepted sets of each graph on the way here.
    accepted: Vec<Set>,
    /// Sets with no negative margin, and those margins.
    passed: Vec<(Set, Margins<W>)>,
}

struct Parent<const W: usize> {
    order: usize,
    rows: [Set; W],
    degrees: [u8; W],
    twins: [Set; W],
    /// Those that cannot be neighbours of the new vertex together with each vertex.
    conflicts: [Set; W],
    /// What taking each vertex as a neighbour adds to the margins.
    steps: [Margins<W>; W],
}

impl<'a, const W: usize> Augmenter<'a, W> {
    pub fn new(plan: &'a Plan, budget: &'a Budget) -> Self {
        let (generators, orbit, accepted, passed) = Default::default();
        Augmenter { plan, budget, labeller: Labeller::new(Neighbours::FirstOfAll), generators, orbit, accepted, passed }
    }

    /// Visits the descendants of this graph that have `order` vertices.
    pub fn extend(
        &mut self,
        rows: &[Set],
        edges: usize,
        order: usize,
        visit: &mut impl FnMut(Generated) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let start = self.accepted.len();
        let is_last = rows.len() + 1 == order;
        vector::loops(
            #[inline(always)]
            || {
                self.find_children(rows, edges)?;
                for &neighbours in self.accepted[start..].iter().filter(|_| is_last) {
                    visit(Generated { parent: rows, neighbours, edges: edges + len(neighbours) })?;
                }
                Ok(())
            },
        )?;
        for index in (start..self.accepted.len()).filter(|_| !is_last) {
            let neighbours = self.accepted[index];
            let child = Generated { parent: rows, neighbours, edges: edges + len(neighbours) };
            self.extend(&child.rows()[..=rows.len()], child.edges, order, visit)?;
        }
        self.accepted.truncate(start);
        Ok(())
    }

    #[inline(always)]
    fn find_children(&mut self, given: &[Set], edges: usize) -> Result<(), Stop> {
        self.budget.work(500)?;
        let (family, order) = (&self.plan.family, given.len());
        let mut rows = [0; W];
        rows[..order].copy_from_slice(given);
        let degrees = rows.map(|row| len(row) as u8);
        let (mut components, mut count, mut conflicts) = ([0; W], 0, if family.triangle_free { rows } else { [0; W] });
        let mut left = if family.connected || family.bipartite { below(order) } else { 0 };
        while left != 0 {
            let sides = sides(given, left.trailing_zeros() as usize);
            for vertex in members(sides[0] | sides[1]).filter(|_| family.bipartite) {
                conflicts[vertex] = sides[(sides[0] >> vertex & 1) as usize];
            }
            components[count] = sides[0] | sides[1];
            left &= !components[count];
            count += 1;
        }
        let Some(new_degrees) = self.plan.new_degrees(&degrees[..order], edges, count) else { return Ok(()) };
        let must_meet = &components[..if family.connected && order + 1 == family.order { count } else { 0 }];
        let mut parent = Parent { order, rows, degrees, twins: twins(&rows, order), conflicts, steps: [[0; W]; W] };
        let mut weights = [0; W];
        for vertex in 0..order {
            let [old, new] = [0, 1].map(|more| WEIGHTS[usize::from(degrees[vertex]) + more]);
            for (lane, weight) in weights.iter_mut().enumerate() {
                let is_near = -((rows[vertex] >> lane & 1) as i16);
                *weight += is_near & old;
                parent.steps[vertex][lane] = (is_near & (new - old)) - new;
            }
        }
        let mut has_group = false;
        for degree in new_degrees {
            self.find_sets(&mut parent, &weights, degree)?;
            if !self.passed.is_empty() && !std::mem::replace(&mut has_group, true) {
                self.find_group(&parent, &weights)?;
            }
            for index in 0..self.passed.len() {
                let (set, margins) = self.passed[index];
                if must_meet.iter().all(|component| component & set != 0)
                    && self.is_least_in_orbit(set)?
                    && self.is_chosen(&parent, set, &margins)?
                {
                    self.accepted.push(set);
                }
            }
        }
        Ok(())
    }

    /// Fills `passed` with the sets of `degree` neighbours. Of twins they take the first ones.
    #[inline(always)]
    fn find_sets(&mut self, parent: &mut Parent<W>, weights: &Margins<W>, degree: usize) -> Result<(), Stop> {
        let (mut margins, mut forced, mut pool) = ([2 * DEGREE; W], 0, 0);
        for vertex in 0..parent.order {
            let own = usize::from(parent.degrees[vertex]);
            margins[vertex] = weights[vertex] + DEGREE * (own as i16 - degree as i16).min(1);
            parent.steps[vertex][vertex] = DEGREE + WEIGHTS[degree] - WEIGHTS[own + 1];
            forced |= Set::from(own < degree) << vertex;
            pool |= Set::from(own < self.plan.family.max_degree) << vertex;
        }
        for vertex in members(forced) {
            margins = sum(&margins, &parent.steps[vertex]);
            pool &= !parent.conflicts[vertex];
        }
        self.passed.clear();
        let Some(wanted) = degree.checked_sub(len(forced)).filter(|_| forced & !pool == 0) else { return Ok(()) };
        let mut record = |set: Set, margins: Margins<W>, is_allowed: bool| {
            let passes = is_allowed & (margins.iter().fold(0, |all, margin| all | margin) >= 0);
            self.passed.push((set, margins));
            self.passed.truncate(self.passed.len() - usize::from(!passes));
        };
        if wanted == 0 {
            record(forced, margins, true);
            return Ok(());
        }
        let (mut stack, mut depth) = ([(0, 0); W], 0);
        let (mut set, mut pool) = (forced, pool & !forced);
        loop {
            if depth + 1 == wanted {
                self.budget.work(100)?;
                for vertex in members(std::mem::take(&mut pool)) {
                    let is_allowed = parent.twins[vertex] & below(vertex) & !set == 0;
                    record(set | 1 << vertex, sum(&margins, &parent.steps[vertex]), is_allowed);
                }
            }
            if len(pool) + depth >= wanted {
                let vertex = pool.trailing_zeros() as usize;
                stack[depth] = (vertex, pool & !(1 << vertex | parent.twins[vertex]));
                (set, pool, depth) = (set | 1 << vertex, pool & !(1 << vertex | parent.conflicts[vertex]), depth + 1);
                margins = sum(&margins, &parent.steps[vertex]);
            } else if depth > 0 {
                depth -= 1;
                let vertex = stack[depth].0;
                (set, pool) = (set & !(1 << vertex), stack[depth].1);
                margins = std::array::from_fn(|lane| margins[lane].wrapping_sub(parent.steps[vertex][lane]));
            } else {
                return Ok(());
            }
        }
    }

    /// Finds what generates the parent's automorphisms, beside the swaps of twins.
    #[inline(always)]
    fn find_group(&mut self, parent: &Parent<W>, weights: &Margins<W>) -> Result<(), Stop> {
        self.generators.clear();
        let (mut keys, mut cells, mut count) = (weights.map(|weight| stir(weight as u32)), [0; W], 0);
        let stirred = keys.map(|key| stir(key + 1));
        for (row, key) in parent.rows[..parent.order].iter().zip(stirred) {
            for (lane, sum) in keys.iter_mut().enumerate() {
                *sum = sum.wrapping_add(key & (row >> lane & 1).wrapping_neg());
            }
        }
        let (mut left, mut open) = (below(parent.order), 0);
        while left != 0 {
            let vertex = left.trailing_zeros() as usize;
            let cell = left & (0..W).fold(0, |cell, lane| cell | Set::from(keys[lane] == keys[vertex]) << lane);
            left &= !cell;
            cells[count] = cell;
            // Cells of twins go first, since they split the others without any choice.
            if cell == parent.twins[vertex] | 1 << vertex {
                cells.swap(count, count - open);
            } else {
                open += 1;
            }
            count += 1;
        }
        if open > 0 {
            self.labeller.search(&parent.rows[..parent.order], &parent.twins, &cells[..count], self.budget)?;
            std::mem::swap(&mut self.generators, &mut self.labeller.generators);
        }
        Ok(())
    }

    #[inline(always)]
    fn is_least_in_orbit(&mut self, set: Set) -> Result<bool, Stop> {
        if self.generators.is_empty() {
            return Ok(true);
        }
        self.orbit.clear();
        self.orbit.push(set);
        let mut done = 0;
        while let Some(&member) = self.orbit.get(done) {
            self.budget.work(self.generators.len() * (10 + self.orbit.len()))?;
            for generator in &self.generators {
                let image = members(member).fold(0, |image, vertex| image | 1 << generator[vertex]);
                if image < set {
                    return Ok(false);
                }
                if !self.orbit.contains(&image) {
                    self.orbit.push(image);
                }
            }
            done += 1;
        }
        Ok(true)
    }

    /// Whether the new vertex, which no other beats on the first two keys, is the chosen one up to automorphism.
    #[inline(always)]
    fn is_chosen(&mut self, parent: &Parent<W>, set: Set, margins: &Margins<W>) -> Result<bool, Stop> {
        let (mut tied, mut own_twins) = (0, 0);
        for (lane, (margin, row)) in margins.iter().zip(parent.rows).enumerate() {
            tied |= Set::from(*margin == 0) << lane;
            own_twins |= Set::from(row == set & !(1 << lane)) << lane;
        }
        if tied & !own_twins == 0 {
            return Ok(true);
        }
        let new = parent.order;
        let mut rows: [Set; W] = std::array::from_fn(|lane| parent.rows[lane] | (set >> lane & 1) << new);
        rows[new] = set;
        // A margin's degree is capped, but the rest of it belongs to the graph whichever tied vertex is the new one.
        let mut weights = margins.map(|margin| (margin & (DEGREE - 1)) as u32);
        weights[new] = 0;
        let second_key = |vertex: usize| {
            let term = |lane: usize| {
                let place = 2 * (rows[lane] & rows[vertex]).count_ones() + (rows[vertex] >> lane & 1);
                if lane <= new { stir(stir(weights[lane] << 7 | place)) } else { 0 }
            };
            (0..W).fold(0u32, |key, lane| key.wrapping_add(term(lane)))
        };
        let (own, mut rivals) = (second_key(new), 0);
        for vertex in members(tied & !own_twins) {
            let key = second_key(vertex);
            if key < own {
                return Ok(false);
            }
            rivals |= Set::from(key == own) << vertex;
        }
        if rivals == 0 {
            return Ok(true);
        }
        let (twins, rows) = (twins(&rows, new + 1), &rows[..=new]);
        let finalists = rivals | tied & own_twins | 1 << new;
        let cells = |first: usize| [1 << first, finalists & !(1 << first), below(new + 1) & !finalists];
        self.labeller.search(rows, &twins, &cells(new), self.budget)?;
        for rival in members(rivals).filter(|&rival| twins[rival] & below(rival) == 0) {
            if self.labeller.is_beaten(rows, &twins, &cells(rival), self.budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
