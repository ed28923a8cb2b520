//! Matrices laid out for vector instructions.

use std::ops::{Index, IndexMut};

use jacobian_values::{Budget, Stop};

/// The items in the widest vector. Rows are padded with zeros to a multiple of it.
pub const LANES: usize = 8;

pub fn padded(width: usize) -> usize {
    width.next_multiple_of(LANES)
}

/// The start of the vector that holds a column.
pub fn aligned(column: usize) -> usize {
    column / LANES * LANES
}

/// `grid[i]` is row i with its padding.
pub struct Grid<E> {
    pub height: usize,
    pub width: usize,
    pub stride: usize,
    /// Where the first row starts, so that no vector straddles two cache lines.
    offset: usize,
    items: Vec<E>,
}

impl<E: Clone + Default> Grid<E> {
    pub fn zero(height: usize, width: usize, budget: &Budget) -> Result<Self, Stop> {
        // Rows a large power of two apart would compete for the same places in the cache.
        let stride = padded(width) + if padded(width).is_multiple_of(128) { LANES } else { 0 };
        budget.allocate((height as u64).saturating_mul(stride as u64), size_of::<E>() as u64)?;
        budget.work(height * stride / 4)?;
        let items = vec![E::default(); height * stride + 2 * LANES];
        let offset = items.as_ptr().align_offset(64).min(2 * LANES);
        Ok(Grid { height, width, stride, offset, items })
    }

    pub fn from_fn(
        height: usize,
        width: usize,
        budget: &Budget,
        mut item: impl FnMut(usize, usize) -> E,
    ) -> Result<Self, Stop> {
        let mut grid = Grid::zero(height, width, budget)?;
        for row in 0..height {
            budget.work(10 * width)?;
            grid[row][..width].iter_mut().enumerate().for_each(|(column, place)| *place = item(row, column));
        }
        Ok(grid)
    }
}

impl<E> Grid<E> {
    pub fn items(&self) -> &[E] {
        &self.items[self.offset..][..self.height * self.stride]
    }

    pub fn items_mut(&mut self) -> &mut [E] {
        &mut self.items[self.offset..][..self.height * self.stride]
    }

    /// The block whose corner is here.
    pub fn at(&self, row: usize, column: usize) -> Block<&[E]> {
        Block { items: self.items().get(row * self.stride + column..).unwrap_or_default(), stride: self.stride }
    }

    pub fn at_mut(&mut self, row: usize, column: usize) -> Block<&mut [E]> {
        let stride = self.stride;
        Block { items: self.items_mut().get_mut(row * stride + column..).unwrap_or_default(), stride }
    }

    /// The blocks at two different rows, the first to be changed. Neither reaches past the other's start.
    pub fn pair(&mut self, target: usize, source: usize, column: usize) -> (Block<&mut [E]>, Block<&[E]>) {
        let stride = self.stride;
        let (above, below) = self.items_mut().split_at_mut(target.max(source) * stride);
        let (above, below) = (&mut above[target.min(source) * stride + column..], &mut below[column..]);
        let (target, source) = if target < source { (above, below) } else { (below, above) };
        (Block { items: target, stride }, Block { items: source, stride })
    }

    pub fn swap_rows(&mut self, upper: usize, lower: usize) {
        let stride = self.stride;
        let (above, below) = self.items_mut().split_at_mut(lower * stride);
        above[upper * stride..][..stride].swap_with_slice(&mut below[..stride]);
    }

    pub fn swap_columns(&mut self, left: usize, right: usize) {
        (0..self.height).for_each(|row| self[row].swap(left, right));
    }
}

impl<E> Index<usize> for Grid<E> {
    type Output = [E];

    #[inline(always)]
    fn index(&self, row: usize) -> &[E] {
        &self.items[self.offset + row * self.stride..][..self.width.next_multiple_of(LANES)]
    }
}

impl<E> IndexMut<usize> for Grid<E> {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut [E] {
        &mut self.items[self.offset + row * self.stride..][..self.width.next_multiple_of(LANES)]
    }
}

/// Rows that start `stride` items apart.
#[derive(Clone, Copy)]
pub struct Block<T> {
    pub items: T,
    pub stride: usize,
}

impl<T> Block<T> {
    pub fn row(items: T) -> Self {
        Block { items, stride: 0 }
    }
}

/// `target += left * right`, where `right` has `depth` rows. `width` is a multiple of [`LANES`].
pub struct Product<'a, E> {
    pub target: Block<&'a mut [E]>,
    pub left: Block<&'a [E]>,
    pub right: Block<&'a [E]>,
    pub height: usize,
    pub depth: usize,
    pub width: usize,
}

impl<'a, E> Product<'a, E> {
    /// Adds to one row a combination of the rows of `right`.
    pub fn combination(target: &'a mut [E], factors: &'a [E], right: Block<&'a [E]>) -> Self {
        let (depth, width) = (factors.len(), target.len());
        Product { target: Block::row(target), left: Block::row(factors), right, height: 1, depth, width }
    }
}
