//! That a count of models is complete, from a tree of cases.
//!
//! A case gives each cell a set of values, and the first allows all. Cases are split into disjoint ones, lose values
//! that break a law, and end when they hold no model, no least model, or exactly one. Each isomorphism class has one
//! least member, so the last kind counts the classes.

use jacobian_values::universal_algebra::{Cell, Clause, Laws, Theory, cells};
use jacobian_values::{Budget, Integer};

use super::least::index;
use super::{Cases, Models, Tables, Variety, is_false};
use crate::{Checked, Refusal, require};

const OPEN: &str = "The listed tables are models, and no two are isomorphic. That the count is right and none is \
    missing is unchecked, since the search was too long to record.";

/// The values that each cell may have, as bits, for the tables one after another.
type Case = Vec<u64>;

struct Census<'a> {
    theory: &'a Theory,
    order: usize,
    cells: &'a [Cell],
    /// Where each table begins in a case, and where the last one ends.
    starts: Vec<usize>,
    steps: std::slice::Iter<'a, u8>,
    slots: Vec<usize>,
    budget: &'a Budget,
}

pub(super) fn check(
    variety: &Variety,
    Models { value, count }: &Models,
    Cases { cases }: &Cases,
    budget: &Budget,
) -> Checked {
    let (theory, order) =
        (&Theory::new(&variety.laws, &Laws::default(), &variety.variables, budget)?, variety.order as usize);
    let cells = &cells(&theory.operations, order, budget)?;
    let listed = value.iter().map(|algebra| Tables::of(algebra, theory)).collect::<Checked<Vec<_>>>()?;
    require(listed.iter().all(|tables| tables.order == order), "an algebra has another order")?;
    let limit = Integer::from(variety.limit.expect("settled"));
    require(Integer::from(listed.len()) == *count.min(&limit), "the list is not as long as the count or the limit")?;
    let require_least_model = |tables: &Tables| {
        tables.require_laws(&theory.laws, budget)?;
        require(tables.is_least(cells, budget)?, "an algebra is not the least of its class")
    };
    let Some(cases) = cases else {
        listed.iter().try_for_each(require_least_model)?;
        let entries = |at: usize| cells.iter().map(|cell| listed[at].at(cell, |same| same)).collect::<Vec<_>>();
        require((1..listed.len()).all(|at| entries(at - 1) < entries(at)), "the list does not rise")?;
        return Err(Refusal::open(OPEN));
    };
    let mut starts = vec![0];
    for operation in &theory.operations {
        starts.push(starts[starts.len() - 1] + order.pow(operation.arity as u32));
    }
    let mut census = Census { theory, order, cells, starts, steps: cases.0.iter(), slots: Vec::new(), budget };
    let (mut open, mut found) = (vec![vec![u64::MAX >> (64 - order); cells.len()]], 0);
    while let Some(case) = open.pop() {
        if let Some(entries) = census.close(case, &mut open)? {
            let tables =
                Tables { order, entries: census.starts.windows(2).map(|ends| &entries[ends[0]..ends[1]]).collect() };
            require_least_model(&tables)?;
            require(listed.get(found).is_none_or(|own| *own == tables), "a listed algebra is not the one found")?;
            found += 1;
        }
    }
    require(Integer::from(found) == *count, "the cases give another count")
}

fn only(values: u64) -> Option<usize> {
    values.is_power_of_two().then(|| values.trailing_zeros() as usize)
}

impl<'a> Census<'a> {
    /// Seven bits to a byte, lowest first.
    fn number(&mut self, bound: usize) -> Checked<usize> {
        let mut number = 0;
        for (shift, byte) in [0, 7, 14, 21].into_iter().zip(&mut self.steps) {
            number |= usize::from(byte & 127) << shift;
            if *byte < 128 && number < bound {
                return Ok(number);
            }
        }
        Err(Refusal::wrong("the cases end early, or hold a number out of range"))
    }

    /// A law, with values for its variables in the slots.
    fn instance(&mut self) -> Checked<&'a Clause> {
        let law = &self.theory.laws[self.number(self.theory.laws.len())?];
        self.budget.work(30 * (law.steps.len() + law.literals.len()))?;
        self.slots.clear();
        for _ in &law.variables {
            let value = self.number(self.order)?;
            self.slots.push(value);
        }
        Ok(law)
    }

    fn breaks(&mut self, law: &Clause, case: &Case) -> bool {
        is_false(law, &mut self.slots, self.order, |operation, index| only(case[self.starts[operation] + index]))
    }

    /// Follows the steps until the case is split or ends, and gives the tables if it ends in them.
    fn close(&mut self, mut case: Case, open: &mut Vec<Case>) -> Checked<Option<Vec<u32>>> {
        self.budget.work(50 + case.len())?;
        loop {
            match self.number(5)? {
                0 => {
                    let cell = self.number(case.len())?;
                    self.budget.allocate(case.len() as u64, 8 * self.order as u64)?;
                    for value in (0..self.order).rev().filter(|value| case[cell] >> value & 1 == 1) {
                        let mut part = case.clone();
                        part[cell] = 1 << value;
                        open.push(part);
                    }
                    return Ok(None);
                }
                1 => {
                    let (cell, law) = (self.number(case.len())?, self.instance()?);
                    let mut values = case[cell];
                    for value in 0..self.order {
                        case[cell] = values & 1 << value;
                        if case[cell] != 0 && self.breaks(law, &case) {
                            values ^= 1 << value;
                        }
                    }
                    case[cell] = values;
                    if values == 0 {
                        return Ok(None);
                    }
                }
                2 => {
                    let law = self.instance()?;
                    return require(self.breaks(law, &case), "a law that should end a case does not fail")
                        .map(|()| None);
                }
                3 => return self.require_smaller(&case).map(|()| None),
                _ => {
                    let entries: Option<_> =
                        case.iter().map(|values| only(*values).map(|value| value as u32)).collect();
                    return require(entries.is_some(), "a case ends with a cell undecided").map(|()| entries);
                }
            }
        }
    }

    /// A renumbering, given by the elements in their new order, makes every algebra of the case smaller.
    fn require_smaller(&mut self, case: &Case) -> Checked {
        let named = (0..self.order).map(|_| self.number(self.order)).collect::<Checked<Vec<_>>>()?;
        let numbers: Vec<_> = (0..self.order).filter_map(|old| named.iter().position(|own| *own == old)).collect();
        require(numbers.len() == self.order, "a renumbering is not a permutation")?;
        self.budget.work(10 * self.cells.len())?;
        let mut pairs = self.cells.iter().map(|cell| {
            let table = &case[self.starts[cell.operation]..];
            let image = only(table[index(cell, self.order, |argument| named[argument])])?;
            Some(numbers[image].cmp(&only(table[index(cell, self.order, |same| same)])?))
        });
        let first = pairs.find(|order| order.is_none_or(|order| order.is_ne())).flatten();
        require(first.is_some_and(|order| order.is_lt()), "a renumbering does not make the tables smaller")
    }
}
