//! Partial tables, and what the laws force in them.
//!
//! A law at given values of its variables waits on the undecided cells that its evaluation reaches.

use jacobian_values::universal_algebra::{Clause, Theory};
use jacobian_values::{Budget, Stop};

use super::advance;

pub const UNDECIDED: u8 = u8::MAX;
/// A longer record of cases is given up.
const RECORD_LIMIT: usize = 40 << 20;

/// The kinds of step in a record of cases.
pub enum Tag {
    Split,
    Exclude,
    Fail,
    Renumber,
    Model,
}

pub struct Tables<'a> {
    laws: &'a [Clause],
    pub order: usize,
    /// Where each table begins among the cells.
    pub starts: Vec<usize>,
    pub values: Vec<u8>,
    /// The values that each cell may still have, as bits.
    pub domains: Vec<u64>,
    /// Each instance is its law and the place of its variables' values.
    instances: Vec<(u32, u32)>,
    assignments: Vec<u8>,
    waiting: Vec<Vec<u32>>,
    domain_trail: Vec<(u32, u64)>,
    waiting_trail: Vec<u32>,
    decided: Vec<usize>,
    slots: Vec<u8>,
    /// Whether a slot's value came by way of the cell that was just decided.
    is_new: Vec<bool>,
    blocked: Vec<(usize, bool)>,
    pub record: Option<Vec<u8>>,
    budget: &'a Budget,
}

/// A state to come back to.
pub type Mark = [usize; 2];

impl<'a> Tables<'a> {
    pub fn new(theory: &'a Theory, order: usize, records: bool, budget: &'a Budget) -> Result<Self, Stop> {
        let mut starts = vec![0];
        for operation in &theory.operations {
            starts.push(starts[starts.len() - 1] + order.pow(operation.arity as u32));
        }
        let (size, mut instances, mut assignments) = (starts[starts.len() - 1], Vec::new(), Vec::new());
        for (at, law) in theory.laws.iter().enumerate() {
            let mut tuple = vec![0; law.variables.len()];
            budget.allocate((order as u64).saturating_pow(tuple.len() as u32), 40 + tuple.len() as u64)?;
            loop {
                budget.work(20)?;
                instances.push((at as u32, assignments.len() as u32));
                assignments.extend(tuple.iter().map(|value| *value as u8));
                if advance(&mut tuple, order).is_none() {
                    break;
                }
            }
        }
        let slots = theory.laws.iter().map(|law| law.variables.len() + law.steps.len()).max().unwrap_or(0);
        Ok(Tables {
            laws: &theory.laws,
            order,
            starts,
            values: vec![if order == 1 { 0 } else { UNDECIDED }; size],
            domains: vec![u64::MAX >> (64 - order); size],
            instances,
            assignments,
            waiting: vec![Vec::new(); size],
            domain_trail: Vec::new(),
            waiting_trail: Vec::new(),
            decided: Vec::new(),
            slots: vec![0; slots],
            is_new: vec![false; slots],
            blocked: Vec::new(),
            record: records.then(Vec::new),
            budget,
        })
    }

    pub fn note(&mut self, tag: Tag, numbers: impl IntoIterator<Item = usize>) {
        self.record.take_if(|record| record.len() > RECORD_LIMIT);
        let Some(record) = &mut self.record else { return };
        record.push(tag as u8);
        for mut number in numbers {
            while number > 127 {
                record.push(number as u8 | 128);
                number >>= 7;
            }
            record.push(number as u8);
        }
    }

    fn note_instance(&mut self, tag: Tag, cell: Option<usize>, instance: u32) {
        let (law, start) = self.instances[instance as usize];
        self.note(tag, cell.into_iter().chain([law as usize]));
        if let Some(record) = &mut self.record {
            record.extend(&self.assignments[start as usize..][..self.laws[law as usize].variables.len()]);
        }
    }

    pub fn mark(&self) -> Mark {
        [self.domain_trail.len(), self.waiting_trail.len()]
    }

    pub fn undo(&mut self, [domains, waiting]: Mark) {
        for (cell, domain) in self.domain_trail.drain(domains..).rev() {
            (self.domains[cell as usize], self.values[cell as usize]) = (domain, UNDECIDED);
        }
        for cell in self.waiting_trail.drain(waiting..) {
            self.waiting[cell as usize].pop();
        }
        self.decided.clear();
    }

    /// The cell is undecided, and the domain is not empty.
    pub fn narrow(&mut self, cell: usize, domain: u64) {
        self.domain_trail.push((cell as u32, std::mem::replace(&mut self.domains[cell], domain)));
        if domain.is_power_of_two() {
            self.values[cell] = domain.trailing_zeros() as u8;
            self.decided.push(cell);
        }
    }

    /// Looks at every instance once. False if the laws already fail.
    pub fn start(&mut self) -> Result<bool, Stop> {
        for instance in 0..self.instances.len() as u32 {
            self.budget.work(100)?;
            if !self.examine(instance, None) {
                return Ok(false);
            }
        }
        self.propagate()
    }

    /// False if a law fails.
    pub fn propagate(&mut self) -> Result<bool, Stop> {
        let mut next = 0;
        while let Some(&cell) = self.decided.get(next) {
            next += 1;
            self.budget.work(20 + 60 * self.waiting[cell].len())?;
            for at in 0..self.waiting[cell].len() {
                if !self.examine(self.waiting[cell][at], Some(cell)) {
                    return Ok(false);
                }
            }
        }
        self.decided.clear();
        Ok(true)
    }

    fn examine(&mut self, instance: u32, trigger: Option<usize>) -> bool {
        let (law, start) = self.instances[instance as usize];
        let law = &self.laws[law as usize];
        for (slot, value) in self.assignments[start as usize..][..law.variables.len()].iter().enumerate() {
            (self.slots[slot], self.is_new[slot]) = (*value, false);
        }
        self.blocked.clear();
        for (slot, step) in (law.variables.len()..).zip(&law.steps) {
            let (mut index, mut is_new, mut is_open) = (0usize, false, false);
            for argument in &step.arguments {
                index = index.wrapping_mul(self.order).wrapping_add(self.slots[*argument].into());
                is_new |= self.is_new[*argument];
                is_open |= self.slots[*argument] == UNDECIDED;
            }
            if is_open {
                self.slots[slot] = UNDECIDED;
                continue;
            }
            let cell = self.starts[step.operation] + index;
            (self.slots[slot], self.is_new[slot]) = (self.values[cell], is_new || trigger == Some(cell));
            if self.values[cell] == UNDECIDED {
                self.blocked.push((cell, is_new || trigger.is_none()));
            }
        }
        if self.has_true_literal(law) {
            return true;
        }
        let Some(&(cell, _)) = self.blocked.first() else {
            self.note_instance(Tag::Fail, None, instance);
            return false;
        };
        for (cell, _) in self.blocked.iter().filter(|(_, is_new)| *is_new) {
            self.waiting[*cell].push(instance);
            self.waiting_trail.push(*cell as u32);
        }
        if self.blocked.iter().any(|(other, _)| *other != cell) {
            return true;
        }
        let domain = self.allowed(law, cell);
        if domain != self.domains[cell] {
            self.note_instance(Tag::Exclude, Some(cell), instance);
            if domain == 0 {
                return false;
            }
            self.narrow(cell, domain);
        }
        true
    }

    fn has_true_literal(&self, law: &Clause) -> bool {
        law.literals.iter().any(|literal| {
            let [left, right] = literal.slots.map(|slot| self.slots[slot]);
            left != UNDECIDED && right != UNDECIDED && (left == right) == literal.are_equal
        })
    }

    /// The values of the one cell in the way that do not make the instance false.
    fn allowed(&mut self, law: &Clause, cell: usize) -> u64 {
        let (count, mut domain) = (law.variables.len(), self.domains[cell]);
        let first = self.slots[count..].iter().position(|value| *value == UNDECIDED).expect("a step is blocked");
        let mut untried = domain;
        'values: while untried != 0 {
            let value = untried.trailing_zeros();
            untried &= untried - 1;
            for (slot, step) in (count + first..).zip(&law.steps[first..]) {
                let index =
                    step.arguments.iter().fold(0, |index, slot| index * self.order + usize::from(self.slots[*slot]));
                let reached = self.starts[step.operation] + index;
                self.slots[slot] = if reached == cell { value as u8 } else { self.values[reached] };
                if self.slots[slot] == UNDECIDED {
                    continue 'values;
                }
            }
            if !self.has_true_literal(law) {
                domain ^= 1 << value;
            }
        }
        domain
    }
}
