//! The counting functions, and lists of partitions and compositions.

mod bernoulli;
mod lists;
mod partition_number;
mod products;
mod recurrences;

use jacobian_values::{Error, Integer, Long, fields};
use num_traits::Signed;

use crate::analysis::interval::{Bounded, Halt};
use crate::integer::{Number, RECOMPUTED, relation};
use crate::{AnyRelation, Checked, Only, Refusal, Relation, require};
pub use bernoulli::BERNOULLI;
pub use lists::{COMPOSITIONS, PARTITIONS, Page, Parts};

pub(crate) static RELATIONS: &[&dyn AnyRelation] = &[
    &FACTORIAL,
    &DOUBLE_FACTORIAL,
    &BINOMIAL,
    &MULTINOMIAL,
    &CATALAN,
    &BELL,
    &STIRLING_FIRST,
    &STIRLING_SECOND,
    &BERNOULLI,
    &FIBONACCI,
    &LUCAS,
    &MOTZKIN,
    &DERANGEMENTS,
    &PARTITION_NUMBER,
    &PARTITIONS,
    &COMPOSITIONS,
];

fields! {
    pub struct Index { n: u32 }

    pub struct Indices { n: u32, k: u32 }

    pub struct Choice { n: Integer, k: Integer }

    pub struct Groups {
        /// The size of each group.
        k: Vec<Integer>,
        /// Their sum, which may be left out.
        n: Option<Integer>,
    } => Groups::settle;
}

impl Groups {
    fn settle(&mut self) -> Result<(), Error> {
        if self.k.iter().any(Signed::is_negative) {
            return Err(Error::invalid("a group has a negative size", "").at("k"));
        }
        if self.n.take().is_some_and(|n| n != self.k.iter().sum()) {
            return Err(Error::invalid("the sizes in `k` do not add up to `n`", "List every group.").at("n"));
        }
        Ok(())
    }
}

pub type Count = Only<Long<Integer>>;

pub static FACTORIAL: Relation<Index, Count, ()> =
    relation("combinatorics.factorial", "{n}! = {value}.", RECOMPUTED, |Index { n }, count, (), budget| {
        equals(count, jacobian_values::integer::factorial(*n, budget)?)
    });

pub static DOUBLE_FACTORIAL: Relation<Number, Count, ()> =
    relation("combinatorics.double_factorial", "({n})!! = {value}.", RECOMPUTED, |Number { n }, count, (), budget| {
        equals(count, products::double_factorial(n, budget)?)
    });

pub static BINOMIAL: Relation<Choice, Count, ()> = relation(
    "combinatorics.binomial",
    "{n} choose {k} is {value}, as n(n-1)…(n-k+1)/k!, or 0 for a negative k.",
    RECOMPUTED,
    |Choice { n, k }, count, (), budget| equals(count, products::binomial(n, k, budget)?),
);

pub static MULTINOMIAL: Relation<Groups, Count, ()> = relation(
    "combinatorics.multinomial",
    "The multinomial coefficient of {k} is {value}.",
    RECOMPUTED,
    |Groups { k, .. }, count, (), budget| equals(count, products::multinomial(k, budget)?),
);

pub static CATALAN: Relation<Index, Count, ()> = relation(
    "combinatorics.catalan",
    "Catalan number {n} is {value}.",
    RECOMPUTED,
    |Index { n }, count, (), budget| {
        let n = Integer::from(*n);
        equals(count, products::binomial(&(&n + &n), &n, budget)? / (n + 1u32))
    },
);

pub static BELL: Relation<Index, Count, ()> = relation(
    "combinatorics.bell",
    "A set of {n} elements has {value} partitions.",
    RECOMPUTED,
    |Index { n }, count, (), budget| equals(count, recurrences::bell(*n, budget)?),
);

pub static STIRLING_FIRST: Relation<Indices, Count, ()> = relation(
    "combinatorics.stirling_first",
    "The number of permutations of {n} elements with {k} cycles is {value}.",
    RECOMPUTED,
    |indices, count, (), budget| recurrences::stirling(indices, |n, _| n - 1, count, budget),
);

pub static STIRLING_SECOND: Relation<Indices, Count, ()> = relation(
    "combinatorics.stirling_second",
    "The number of partitions of a set of {n} elements into {k} blocks is {value}.",
    RECOMPUTED,
    |indices, count, (), budget| recurrences::stirling(indices, |_, k| k, count, budget),
);

pub static FIBONACCI: Relation<Number, Count, ()> = relation(
    "combinatorics.fibonacci",
    "Fibonacci number {n} is {value}.",
    RECOMPUTED,
    |Number { n }, count, (), budget| equals(count, recurrences::golden(n, 0, budget)?),
);

pub static LUCAS: Relation<Number, Count, ()> =
    relation("combinatorics.lucas", "Lucas number {n} is {value}.", RECOMPUTED, |Number { n }, count, (), budget| {
        equals(count, recurrences::golden(n, 2, budget)?)
    });

pub static MOTZKIN: Relation<Index, Count, ()> = relation(
    "combinatorics.motzkin",
    "Motzkin number {n} is {value}.",
    RECOMPUTED,
    |Index { n }, count, (), budget| recurrences::of_two_terms(*n, |n| [n + 2, 2 * n + 1, 3 * (n - 1)], count, budget),
);

pub static DERANGEMENTS: Relation<Index, Count, ()> = relation(
    "combinatorics.derangements",
    "The number of permutations of {n} elements with no fixed point is {value}.",
    RECOMPUTED,
    |Index { n }, count, (), budget| recurrences::of_two_terms(*n, |n| [1, n - 1, n - 1], count, budget),
);

pub static PARTITION_NUMBER: Relation<Number, Count, ()> = relation(
    "combinatorics.partition_number",
    "The number of partitions of {n} is {value}.",
    RECOMPUTED,
    |Number { n }, count, (), budget| equals(count, partition_number::partition_number(n, budget)?),
);

fn equals(count: &Count, recomputed: Integer) -> Checked {
    require(count.value.number == recomputed, "recomputing gives another number")
}

/// The integer that is within 1/2 of the whole interval.
fn nearest(enclosure: Bounded) -> Checked<Integer> {
    let scaled = match enclosure {
        Err(Halt::Refused(refusal)) => return Err(refusal),
        other => other.ok().map(|interval| interval.with_exponent(-16)),
    };
    let ends = scaled.map(|scaled| [&scaled.low + &scaled.width, scaled.low].map(|end| (end + 0x8000u32) >> 16u32));
    match ends {
        Some([high, low]) if high == low => Ok(low),
        _ => Err(Refusal::open("The value is unchecked: its enclosure is too wide.")),
    }
}

/// Leaves the value open, at once, if checking it would take most of the usual time limit.
pub(crate) fn within_reach(nanoseconds: f64, method: &str) -> Checked {
    if nanoseconds > 3e10 {
        return Err(Refusal::open(
            &["The value is unchecked: at this size ", method, " would take too long."].concat(),
        ));
    }
    Ok(())
}
