//! Renumberings that make partial tables smaller.

use jacobian_values::universal_algebra::Cell;
use jacobian_values::{Budget, Stop};

use super::propagation::{Tables, UNDECIDED};

/// Cells that a search of partial tables may look at. Whole tables get as many as they need.
const PATIENCE: usize = 20_000;

pub struct Renumbering<'a> {
    tables: &'a Tables<'a>,
    /// In the order of comparison, each with its place in the tables.
    cells: &'a [(usize, Cell)],
    /// The element that has each number, and the number that each element has.
    elements: [u8; 64],
    numbers: [u8; 64],
    count: usize,
    /// For each element, the lower ones that it can be swapped with, as bits. Found only if the search is long.
    twins: Vec<u64>,
    patience: usize,
    looked_at: usize,
    budget: &'a Budget,
}

/// The elements in a new order that makes the tables smaller, however they are completed.
pub fn smaller(
    tables: &Tables,
    cells: &[(usize, Cell)],
    is_whole: bool,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let mut search = Renumbering {
        tables,
        cells,
        elements: [0; 64],
        numbers: [UNDECIDED; 64],
        count: 0,
        twins: Vec::new(),
        patience: if is_whole { usize::MAX } else { PATIENCE },
        looked_at: 0,
        budget,
    };
    if !search.extend(0)? {
        return Ok(None);
    }
    let rest = (0..tables.order).filter(|element| search.numbers[*element] == UNDECIDED);
    Ok(Some(search.elements[..search.count].iter().map(|element| usize::from(*element)).chain(rest).collect()))
}

impl Renumbering<'_> {
    #[inline]
    fn value(&self, cell: &Cell, image: impl Fn(usize) -> usize) -> u8 {
        let index = cell.arguments.iter().fold(0, |index, argument| index * self.tables.order + image(*argument));
        self.tables.values[self.tables.starts[cell.operation] + index]
    }

    fn name(&mut self, element: usize) {
        (self.elements[self.count], self.numbers[element]) = (element as u8, self.count as u8);
        self.count += 1;
    }

    fn find_twins(&mut self) {
        let are_twins = |low: usize, high: usize| {
            let swap = |element| if element == low || element == high { low + high - element } else { element };
            let keeps = |(place, cell): &(usize, Cell)| {
                swap(self.value(cell, swap).into()) == usize::from(self.tables.values[*place])
            };
            self.cells.iter().all(keeps)
        };
        let lower = |high: usize| (0..high).filter(|low| are_twins(*low, high)).map(|low| 1 << low).sum();
        self.twins = (0..self.tables.order).map(lower).collect();
    }

    /// The numbers so far tie on the cells before `first`.
    fn extend(&mut self, first: usize) -> Result<bool, Stop> {
        for (position, (place, cell)) in (first..).zip(&self.cells[first..]) {
            let own = self.tables.values[*place];
            self.looked_at = self.looked_at.wrapping_add(1);
            if own == UNDECIDED || self.looked_at > self.patience {
                return Ok(false);
            }
            if cell.level > self.count {
                return self.branch(position);
            }
            let value = usize::from(self.value(cell, |argument| self.elements[argument].into()));
            if value == usize::from(UNDECIDED) {
                return Ok(false);
            }
            if self.numbers[value] == UNDECIDED {
                self.name(value);
            }
            if self.numbers[value] != own {
                return Ok(self.numbers[value] < own);
            }
        }
        Ok(false)
    }

    fn branch(&mut self, position: usize) -> Result<bool, Stop> {
        self.budget.work(50 * self.tables.order)?;
        if self.twins.is_empty() && self.looked_at > 10 * self.cells.len() {
            self.find_twins();
        }
        let (count, mut tried) = (self.count, 0);
        for element in 0..self.tables.order {
            if self.numbers[element] != UNDECIDED || self.twins.get(element).is_some_and(|twins| twins & tried != 0) {
                continue;
            }
            tried |= 1 << element;
            self.name(element);
            if self.extend(position)? {
                return Ok(true);
            }
            self.elements[count..self.count].iter().for_each(|element| self.numbers[usize::from(*element)] = UNDECIDED);
            self.count = count;
        }
        Ok(false)
    }
}
