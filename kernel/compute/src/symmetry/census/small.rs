//! Graphs whose vertex sets fit in a word.

/// One bit for each vertex.
pub type Set = u32;

pub const MAX_ORDER: usize = Set::BITS as usize;

#[inline(always)]
pub(super) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

#[inline(always)]
pub(super) fn below(count: usize) -> Set {
    ((1u64 << count) - 1) as Set
}

#[inline(always)]
pub(super) fn len(set: Set) -> usize {
    set.count_ones() as usize
}

/// A graph as it is generated: a smaller one, and the neighbours of one more vertex.
#[derive(Clone, Copy)]
pub struct Generated<'a> {
    pub(super) parent: &'a [Set],
    pub(super) neighbours: Set,
    pub edges: usize,
}

impl Generated<'_> {
    /// Each vertex's neighbours, and then zeros.
    #[inline(always)]
    pub fn rows(&self) -> [Set; MAX_ORDER] {
        let (mut rows, new) = ([0; MAX_ORDER], self.parent.len());
        rows[..new].copy_from_slice(self.parent);
        members(self.neighbours).for_each(|vertex| rows[vertex] |= 1 << new);
        rows[new] = self.neighbours;
        rows
    }
}

/// The two colour classes of the component of `start`. They overlap unless it is bipartite.
#[inline(always)]
pub(super) fn sides(rows: &[Set], start: usize) -> [Set; 2] {
    let (mut sides, mut frontier, mut side) = ([0; 2], 1 << start, 0);
    while frontier != 0 {
        sides[side] |= frontier;
        side ^= 1;
        frontier = members(frontier).fold(0, |next, vertex| next | rows[vertex]) & !sides[side];
    }
    sides
}

/// For each vertex, the other vertices that have the same neighbours apart from the two.
#[inline(always)]
pub(super) fn twins<const W: usize>(rows: &[Set; W], order: usize) -> [Set; W] {
    let mut twins = [0; W];
    for (vertex, &row) in rows[..order].iter().enumerate() {
        let mut alike = 0;
        for (other, &other_row) in rows.iter().enumerate() {
            alike |= Set::from((row ^ other_row) & !(1 << vertex | 1 << other) == 0) << other;
        }
        twins[vertex] = alike & below(order) & !(1 << vertex);
    }
    twins
}
