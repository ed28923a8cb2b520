//! Whether an algebra is the least of its isomorphism class, with tables compared cell by cell.

use jacobian_values::universal_algebra::Cell;
use jacobian_values::{Budget, Stop};

use super::Tables;

impl Tables<'_> {
    /// The entry at the cell's arguments, each replaced by its image.
    pub(super) fn at(&self, cell: &Cell, image: impl Fn(usize) -> usize) -> usize {
        self.entries[cell.operation][index(cell, self.order, image)] as usize
    }

    pub(super) fn is_least(&self, cells: &[Cell], budget: &Budget) -> Result<bool, Stop> {
        let mut twins = vec![Vec::new(); self.order];
        for (high, low) in (0..self.order).flat_map(|high| (0..high).map(move |low| (high, low))) {
            budget.work(cells.len())?;
            let swap = |element| {
                if element == low {
                    high
                } else if element == high {
                    low
                } else {
                    element
                }
            };
            if cells.iter().all(|cell| swap(self.at(cell, swap)) == self.at(cell, |same| same)) {
                twins[high].push(low);
            }
        }
        self.has_smaller(cells, &mut Vec::new(), &twins, budget).map(|found| !found)
    }

    /// Whether a renumbering that begins with the elements `named` gives smaller tables, when it ties before `cells`.
    ///
    /// A value that has no number yet can do no better than the next one. If swapping two elements is an automorphism,
    /// they lead to the same tables, so only the lower is tried.
    fn has_smaller(
        &self,
        cells: &[Cell],
        named: &mut Vec<usize>,
        twins: &[Vec<usize>],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        for (position, cell) in cells.iter().enumerate() {
            budget.work(20)?;
            let count = named.len();
            if cell.level > count {
                for element in 0..self.order {
                    named.truncate(count);
                    if !named.contains(&element) && twins[element].iter().all(|twin| named.contains(twin)) {
                        named.push(element);
                        if self.has_smaller(&cells[position..], named, twins, budget)? {
                            return Ok(true);
                        }
                    }
                }
                return Ok(false);
            }
            let value = self.at(cell, |argument| named[argument]);
            let number = named.iter().position(|element| *element == value).unwrap_or(count);
            named.extend((number == count).then_some(value));
            let own = self.at(cell, |same| same);
            if number != own {
                return Ok(number < own);
            }
        }
        Ok(false)
    }
}

/// The place in its table of the cell whose arguments are the images of this one's.
pub(super) fn index(cell: &Cell, order: usize, image: impl Fn(usize) -> usize) -> usize {
    cell.arguments.iter().fold(0, |index, argument| index * order + image(*argument))
}
