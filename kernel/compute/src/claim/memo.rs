//! The results of one function at small natural numbers, shared by the threads of a search.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use jacobian_values::claim::Datum;
use jacobian_values::{Budget, Error};

const PAGE: usize = 1 << 12;
const PAGES: usize = 1 << 10;

/// An entry holds the result in its upper half, then the work that it took, and then whether it is a truth.
#[derive(Default)]
pub struct Memo(OnceLock<Vec<OnceLock<Vec<AtomicU64>>>>);

fn blank<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

impl Memo {
    /// A known result is charged what it first cost, so the count of work does not depend on which thread came first.
    #[inline]
    pub fn get(
        &self,
        argument: i64,
        budget: &Budget,
        compute: &mut dyn FnMut() -> Result<Datum, Error>,
    ) -> Result<Datum, Error> {
        let Some(place) = usize::try_from(argument).ok().filter(|place| *place < PAGE * PAGES) else {
            return compute();
        };
        let entry = &self.0.get_or_init(|| blank(PAGES))[place / PAGE].get_or_init(|| blank(PAGE))[place % PAGE];
        let known = entry.load(Relaxed);
        if known != 0 {
            budget.work(known as u32 as usize >> 1)?;
            return Ok(if known & 1 == 1 { Datum::Truth(known >> 32 == 1) } else { Datum::Word(known as i64 >> 32) });
        }
        let before = budget.spent();
        let result = compute()?;
        let (value, is_truth) = match result {
            Datum::Truth(truth) => (truth.into(), 1),
            Datum::Word(word) if i32::try_from(word).is_ok() => (word, 0),
            _ => return Ok(result),
        };
        if let work @ ..0x8000_0000 = budget.spent() - before {
            entry.store((value as u64) << 32 | work << 1 | is_truth, Relaxed);
        }
        Ok(result)
    }
}
