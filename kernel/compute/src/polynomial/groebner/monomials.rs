//! Monomials by number, so that polynomials are lists of numbers and sums are arrays.

use std::rc::Rc;

use jacobian_values::{Budget, Monomial, Order, Stop};
use rustc_hash::FxHashMap;

pub type Id = u32;

/// Sorts as its monomial does.
pub type Key = Rc<[u64]>;

struct Entry {
    exponents: Rc<[u32]>,
    key: Key,
    degree: u64,
    /// A divisor's bits are among these.
    mask: u64,
}

pub struct Monomials<'a> {
    order: Order,
    entries: Vec<Entry>,
    ids: FxHashMap<Rc<[u32]>, Id>,
    scratch: Vec<u32>,
    pub budget: &'a Budget,
}

impl<'a> Monomials<'a> {
    pub const ONE: Id = 0;

    pub fn new(dimension: usize, order: Order, budget: &'a Budget) -> Result<Self, Stop> {
        let mut table =
            Monomials { order, entries: Vec::new(), ids: FxHashMap::default(), scratch: vec![0; dimension], budget };
        table.number_scratch()?;
        Ok(table)
    }

    fn number_scratch(&mut self) -> Result<Id, Stop> {
        self.budget.work(20 + 2 * self.scratch.len())?;
        if let Some(id) = self.ids.get(&*self.scratch) {
            return Ok(*id);
        }
        self.budget.work(200 + 10 * self.scratch.len())?;
        let exponents: Rc<[u32]> = self.scratch.as_slice().into();
        let wide = exponents.iter().map(|exponent| u64::from(*exponent));
        let degree = wide.clone().sum();
        let key = match self.order {
            Order::Lex => wide.collect(),
            Order::Grlex => [degree].into_iter().chain(wide).collect(),
            Order::Grevlex => [degree].into_iter().chain(wide.rev().map(|exponent| !exponent)).collect(),
        };
        let levels = (64 / exponents.len().max(1)).max(1);
        let bits = |(variable, exponent): (usize, &u32)| {
            (0..levels.min(*exponent as usize)).map(move |level| 1 << ((variable * levels + level) % 64))
        };
        let mask = exponents.iter().enumerate().flat_map(bits).fold(0, |mask, bit: u64| mask | bit);
        let id = self.entries.len() as Id;
        self.ids.insert(exponents.clone(), id);
        self.entries.push(Entry { exponents, key, degree, mask });
        Ok(id)
    }

    fn combine(&mut self, left: Id, right: Id, each: impl Fn(u32, u32) -> Option<u32>) -> Result<Id, Stop> {
        let pairs = self.entries[left as usize].exponents.iter().zip(&*self.entries[right as usize].exponents);
        for (exponent, (left, right)) in self.scratch.iter_mut().zip(pairs) {
            *exponent = each(*left, *right).ok_or(Stop::Limit("an exponent would pass the limit of 2^32 - 1"))?;
        }
        self.number_scratch()
    }

    pub fn id(&mut self, monomial: &Monomial) -> Result<Id, Stop> {
        self.scratch.fill(0);
        monomial.powers().iter().for_each(|&(variable, exponent)| self.scratch[variable as usize] = exponent);
        self.number_scratch()
    }

    pub fn monomial(&self, id: Id) -> Monomial {
        Monomial::new((0..).zip(self.exponents(id).iter().copied()))
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn exponents(&self, id: Id) -> &[u32] {
        &self.entries[id as usize].exponents
    }

    pub fn key(&self, id: Id) -> &Key {
        &self.entries[id as usize].key
    }

    pub fn degree(&self, id: Id) -> u64 {
        self.entries[id as usize].degree
    }

    pub fn product(&mut self, left: Id, right: Id) -> Result<Id, Stop> {
        if right == Self::ONE { Ok(left) } else { self.combine(left, right, u32::checked_add) }
    }

    /// `divisor` divides `whole`.
    pub fn quotient(&mut self, whole: Id, divisor: Id) -> Result<Id, Stop> {
        self.combine(whole, divisor, u32::checked_sub)
    }

    pub fn lcm(&mut self, left: Id, right: Id) -> Result<Id, Stop> {
        self.combine(left, right, |left, right| Some(left.max(right)))
    }

    pub fn divides(&self, divisor: Id, whole: Id) -> bool {
        let (divisor, whole) = (&self.entries[divisor as usize], &self.entries[whole as usize]);
        divisor.mask & !whole.mask == 0
            && divisor.exponents.iter().zip(&*whole.exponents).all(|(low, high)| low <= high)
    }

    pub fn lcm_degree(&self, left: Id, right: Id) -> u64 {
        self.exponents(left).iter().zip(self.exponents(right)).map(|(left, right)| u64::from(*left.max(right))).sum()
    }

    pub fn divides_lcm(&self, divisor: Id, left: Id, right: Id) -> bool {
        let [divisor, left, right] = [divisor, left, right].map(|id| &self.entries[id as usize]);
        let highest = left.exponents.iter().zip(&*right.exponents).map(|(left, right)| left.max(right));
        divisor.mask & !(left.mask | right.mask) == 0
            && divisor.exponents.iter().zip(highest).all(|(low, high)| low <= high)
    }

    pub fn coprime(&self, left: Id, right: Id) -> bool {
        self.exponents(left).iter().zip(self.exponents(right)).all(|(left, right)| *left == 0 || *right == 0)
    }
}
