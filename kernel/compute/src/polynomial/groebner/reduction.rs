//! Reduction by a changing set of polynomials. Sums are kept in an array, and each multiple of a divisor is worked
//! out once, so that a step is one pass over two lists.

use std::collections::BinaryHeap;

use jacobian_values::Stop;

use super::monomials::{Id, Key, Monomials};
use super::scalars::{Cancel, Scalars};

/// A polynomial, in falling order.
#[derive(Clone, Default)]
pub struct Row<T> {
    pub monomials: Vec<Id>,
    pub coefficients: Vec<T>,
    /// Its line in the derivation.
    pub line: u32,
}

impl<T> Row<T> {
    pub fn lead(&self) -> Id {
        self.monomials[0]
    }
}

/// The sum of these multiples of lines, divided by `divisor`.
pub struct Recipe<T> {
    pub parts: Vec<(u32, Id, T)>,
    pub divisor: T,
}

type Reduced<T> = (Row<T>, Recipe<T>);

/// How much of a sum is reduced.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Whole,
    Tail,
    Nothing,
}

/// The multiple of a divisor that has a given lead.
struct Multiple {
    divisor: usize,
    line: u32,
    multiplier: Id,
    tail: Vec<Id>,
}

pub struct Reducer<S: Scalars> {
    pub scalars: S,
    /// Normalised.
    pub rows: Vec<Row<S::Value>>,
    /// The rows whose leads no later lead divides.
    pub active: Vec<usize>,
    multiples: Vec<Option<Multiple>>,
    sums: Vec<S::Sum>,
    queued: Vec<bool>,
    queue: BinaryHeap<(Key, Id)>,
    parts: Vec<(u32, Id, S::Value)>,
}

impl<S: Scalars> Reducer<S> {
    pub fn new(scalars: S) -> Self {
        let (multiples, sums, queued, queue, parts) = Default::default();
        Reducer { scalars, rows: Vec::new(), active: Vec::new(), multiples, sums, queued, queue, parts }
    }

    pub fn insert(&mut self, row: Row<S::Value>, monomials: &Monomials) {
        let before = self.active.len();
        self.active.retain(|other| !monomials.divides(row.lead(), self.rows[*other].lead()));
        if self.active.len() < before {
            self.multiples.iter_mut().for_each(|multiple| {
                multiple.take_if(|multiple| self.active.binary_search(&multiple.divisor).is_err());
            });
        }
        self.active.push(self.rows.len());
        self.rows.push(row);
    }

    /// The shortest active row whose lead divides the monomial.
    pub fn divisor(&self, monomial: Id, monomials: &Monomials) -> Option<usize> {
        let dividing = self.active.iter().filter(|index| monomials.divides(self.rows[**index].lead(), monomial));
        dividing.min_by_key(|index| self.rows[**index].monomials.len()).copied()
    }

    /// Adds factor * multiplier * row to the sum in hand.
    pub fn add(
        &mut self,
        factor: S::Value,
        multiplier: Id,
        row: &Row<S::Value>,
        monomials: &mut Monomials,
    ) -> Result<(), Stop> {
        let ids = products(&row.monomials, multiplier, monomials)?;
        self.enqueue(&ids, monomials);
        for (id, coefficient) in ids.iter().zip(&row.coefficients) {
            self.scalars.add_product(&mut self.sums[*id as usize], &factor, coefficient, monomials.budget)?;
        }
        self.parts.push((row.line, multiplier, factor));
        Ok(())
    }

    /// Adds the multiple of the row at `index` that has the lead `lead`.
    pub fn add_own(&mut self, factor: S::Value, index: usize, lead: Id, monomials: &mut Monomials) -> Result<(), Stop> {
        let row = std::mem::take(&mut self.rows[index]);
        self.add(factor, monomials.quotient(lead, row.lead())?, &row, monomials)?;
        self.rows[index] = row;
        Ok(())
    }

    fn enqueue(&mut self, ids: &[Id], monomials: &Monomials) {
        if self.sums.len() < monomials.count() {
            self.sums.resize(monomials.count(), Default::default());
            self.queued.resize(monomials.count(), false);
            self.multiples.resize_with(monomials.count(), || None);
        }
        for &id in ids {
            if !self.queued[id as usize] {
                self.queued[id as usize] = true;
                self.queue.push((monomials.key(id).clone(), id));
            }
        }
    }

    fn multiple(&mut self, lead: Id, monomials: &mut Monomials) -> Result<Option<Multiple>, Stop> {
        if let Some(known) =
            self.multiples[lead as usize].take().filter(|known| known.line == self.rows[known.divisor].line)
        {
            return Ok(Some(known));
        }
        monomials.budget.work(2 * self.active.len())?;
        let Some(divisor) = self.divisor(lead, monomials) else { return Ok(None) };
        let row = &self.rows[divisor];
        let multiplier = monomials.quotient(lead, row.lead())?;
        Ok(Some(Multiple {
            divisor,
            line: row.line,
            multiplier,
            tail: products(&row.monomials[1..], multiplier, monomials)?,
        }))
    }

    /// Reduces and normalises the sum in hand. The recipe of a sum that reduces to zero has the divisor zero.
    pub fn finish(&mut self, reach: Reach, monomials: &mut Monomials) -> Result<Reduced<S::Value>, Stop> {
        let budget = monomials.budget;
        let mut row = Row::<S::Value>::default();
        // Each scaling of the sum, with how many terms and parts came before it.
        let mut scalings = Vec::new();
        while let Some((_, id)) = self.queue.pop() {
            budget.work(100)?;
            self.queued[id as usize] = false;
            let value = self.scalars.settle(std::mem::take(&mut self.sums[id as usize]), budget)?;
            if value == S::Value::default() {
                continue;
            }
            let reducible = reach == Reach::Whole || (reach == Reach::Tail && !row.monomials.is_empty());
            let Some(multiple) = (if reducible { self.multiple(id, monomials)? } else { None }) else {
                row.monomials.push(id);
                row.coefficients.push(value);
                continue;
            };
            let Cancel { scale, factor } =
                self.scalars.cancel(&value, &self.rows[multiple.divisor].coefficients[0], budget)?;
            if let Some(scale) = scale {
                for (_, live) in &self.queue {
                    self.scalars.scale(&mut self.sums[*live as usize], &scale, budget)?;
                }
                scalings.push((row.monomials.len(), self.parts.len(), scale));
            }
            budget.work(2 * multiple.tail.len())?;
            self.enqueue(&multiple.tail, monomials);
            for (id, coefficient) in multiple.tail.iter().zip(&self.rows[multiple.divisor].coefficients[1..]) {
                self.scalars.add_product(&mut self.sums[*id as usize], &factor, coefficient, budget)?;
            }
            self.parts.push((multiple.line, multiple.multiplier, factor));
            self.multiples[id as usize] = Some(multiple);
        }
        let mut parts = std::mem::take(&mut self.parts);
        while let Some((terms_end, parts_end, scale)) = scalings.pop() {
            let (terms_start, parts_start) = scalings.last().map_or((0, 0), |earlier| (earlier.0, earlier.1));
            let factors = parts[parts_start..parts_end].iter_mut().map(|(_, _, factor)| factor);
            let earlier_scale = scalings.last_mut().map(|(_, _, scale)| scale);
            for value in row.coefficients[terms_start..terms_end].iter_mut().chain(factors).chain(earlier_scale) {
                *value = self.scalars.times(value, &scale, budget)?;
            }
        }
        let divisor = match row.monomials.is_empty() {
            true => S::Value::default(),
            false => self.scalars.normalise(&mut row.coefficients, 0, budget)?,
        };
        Ok((row, Recipe { parts, divisor }))
    }
}

fn products(ids: &[Id], multiplier: Id, monomials: &mut Monomials) -> Result<Vec<Id>, Stop> {
    ids.iter().map(|id| monomials.product(*id, multiplier)).collect()
}
