//! The order of a small graph's vertices that makes its adjacency matrix greatest, among those that keep given cells.

use jacobian_values::{Budget, Stop};

use super::small::{Set, below, len, members};

/// Where a vertex's neighbours go, once it is placed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Neighbours {
    /// This makes the matrix itself greatest.
    FirstInEachCell,
    /// The matrix is as canonical, and each branch of a sparse graph is settled before the next, so few orders tie.
    FirstOfAll,
}

/// Room for searches on up to `W` vertices.
pub(super) struct Labeller<const W: usize> {
    neighbours: Neighbours,
    levels: [Level<W>; W],
    /// The best rows so far, right of the diagonal and read as binary numbers, and how many are known.
    pub code: [Set; W],
    known: usize,
    current: [u8; W],
    pub best: [u8; W],
    /// With the swaps of twins, these generate all automorphisms that keep the cells. They keep twins in order.
    pub generators: Vec<[u8; W]>,
}

#[derive(Clone, Copy)]
struct Level<const W: usize> {
    cells: [Set; W],
    count: usize,
    untried: Set,
}

impl<const W: usize> Labeller<W> {
    pub fn new(neighbours: Neighbours) -> Self {
        let levels = [Level { cells: [0; W], count: 0, untried: 0 }; W];
        Labeller { neighbours, levels, code: [0; W], known: 0, current: [0; W], best: [0; W], generators: Vec::new() }
    }

    /// Twins must share a cell, unless one of them is alone in the first.
    #[inline(always)]
    pub fn search(&mut self, rows: &[Set], twins: &[Set; W], cells: &[Set], budget: &Budget) -> Result<(), Stop> {
        self.known = 0;
        self.generators.clear();
        self.walk(rows, twins, cells, false, budget).map(drop)
    }

    /// Whether other cells, of the same sizes, allow a greater matrix than the last search found.
    #[inline(always)]
    pub fn is_beaten(&mut self, rows: &[Set], twins: &[Set; W], cells: &[Set], budget: &Budget) -> Result<bool, Stop> {
        self.walk(rows, twins, cells, true, budget)
    }

    #[inline(always)]
    fn walk(
        &mut self,
        rows: &[Set],
        twins: &[Set; W],
        cells: &[Set],
        stops_if_better: bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (order, mut at, mut is_better) = (rows.len(), 0, false);
        self.levels[0].count = 0;
        for &cell in cells {
            self.levels[0].push(cell);
        }
        loop {
            budget.work(30)?;
            let row = self.levels[at].choose(rows, twins);
            if at == self.known || row > self.code[at] {
                if stops_if_better {
                    return Ok(true);
                }
                (self.code[at], self.known, is_better) = (row, at + 1, true);
            } else if row < self.code[at] {
                self.levels[at].untried = 0;
            }
            if at + 1 == order {
                self.current[at] = std::mem::take(&mut self.levels[at].untried).trailing_zeros() as u8;
                if std::mem::take(&mut is_better) {
                    self.best = self.current;
                } else if stops_if_better {
                    return Ok(false);
                } else {
                    let mut images = [0; W];
                    (0..order).for_each(|place| images[usize::from(self.best[place])] = self.current[place]);
                    self.generators.push(images);
                    // What is left below the fork is an image of what has been seen.
                    at = (0..order).take_while(|&place| self.best[place] == self.current[place]).count();
                }
            }
            while self.levels[at].untried == 0 {
                let Some(above) = at.checked_sub(1) else { return Ok(false) };
                at = above;
            }
            let [level, next] = self.levels.get_disjoint_mut([at, at + 1]).expect("a leaf has no vertex left to try");
            let vertex = level.untried.trailing_zeros() as usize;
            level.untried &= level.untried - 1;
            self.current[at] = vertex as u8;
            next.count = 0;
            let (cells, near, far) = (&level.cells[..level.count], rows[vertex], !(rows[vertex] | 1 << vertex));
            if self.neighbours == Neighbours::FirstOfAll {
                cells.iter().for_each(|cell| next.push(cell & near));
                cells.iter().for_each(|cell| next.push(cell & far));
            } else {
                for cell in cells {
                    next.push(cell & near);
                    next.push(cell & far);
                }
            }
            at += 1;
        }
    }
}

impl<const W: usize> Level<W> {
    #[inline(always)]
    fn push(&mut self, cell: Set) {
        if self.count < W {
            self.cells[self.count] = cell;
            self.count += usize::from(cell != 0);
        }
    }

    /// The greatest row that a vertex of the first cell can have. Those that have it are left to try.
    #[inline(always)]
    fn choose(&mut self, rows: &[Set], twins: &[Set; W]) -> Set {
        let (first, mut greatest) = (self.cells[0], 0);
        self.untried = 0;
        for vertex in members(first) {
            if twins[vertex] & first & below(vertex) != 0 {
                continue;
            }
            let mut row = 0;
            for &cell in &self.cells[..self.count] {
                let (size, near) = (len(cell & !(1 << vertex)), len(cell & rows[vertex]));
                row = (row << near | below(near)) << (size - near);
            }
            self.untried = if row > greatest { 0 } else { self.untried } | Set::from(row >= greatest) << vertex;
            greatest = greatest.max(row);
        }
        greatest
    }
}
