//! The ways to write a number as a sum of positive parts.

use jacobian_values::{Budget, Error, Integer, fields};
use num_traits::One;

use super::partition_number::partition_number;
use super::within_reach;
use crate::integer::relation;
use crate::{Checked, Method, Relation, Truth, require};

fields! {
    pub struct Parts {
        n: u32,
        /// Exactly this many parts.
        k: Option<u32>,
        /// No part above this.
        max_part: Option<u32>,
        /// How many to pass over. Send `next_offset` here to go on.
        offset: Option<u32>,
        /// The most to list. By default all.
        limit: Option<u32>,
    } => Parts::settle;

    pub struct Page {
        /// In falling lexicographic order.
        value: Vec<Vec<Integer>>,
        /// Of them all, listed or not.
        count: Integer,
        next_offset: Option<Integer>,
    }
}

impl Parts {
    fn settle(&mut self) -> Result<(), Error> {
        self.offset.take_if(|offset| *offset == 0);
        Ok(())
    }
}

pub static PARTITIONS: Relation<Parts, Page, ()> = relation(
    "combinatorics.partitions",
    "The partitions of {n}{ with number of parts ?k}{ with no part above ?max_part} number {count}, and \
        {#value} of them in order{ from offset ?offset} are {value}.",
    Truth::Confirms(Method::Exhaustion),
    |parts, page, (), budget| sums(parts, true, page, budget),
);

pub static COMPOSITIONS: Relation<Parts, Page, ()> = relation(
    "combinatorics.compositions",
    "The compositions of {n}{ with number of parts ?k}{ with no part above ?max_part} number {count}, and \
        {#value} of them in order{ from offset ?offset} are {value}.",
    Truth::Confirms(Method::Exhaustion),
    |parts, page, (), budget| sums(parts, false, page, budget),
);

fn sums(parts: &Parts, is_sorted: bool, Page { value, count, next_offset }: &Page, budget: &Budget) -> Checked {
    let first = u64::from(parts.offset.unwrap_or(0));
    let end = parts.limit.map_or(count.clone(), |limit| (first + u64::from(limit)).into()).min(count.clone());
    require((&end - first).max(Integer::ZERO) == value.len().into(), "the page has the wrong length")?;
    require(*next_offset == (end < *count).then_some(end), "the next offset is wrong")?;
    if !value.is_empty() {
        walk(parts, is_sorted, first, value, budget)?;
    }
    require(*count == counted(parts, is_sorted, budget)?, "the count is wrong")
}

/// Backtracking, with the larger part tried first. A part is dropped, with all smaller ones, only when the parts that
/// remain could not make up the sum.
fn walk(parts: &Parts, is_sorted: bool, mut to_skip: u64, mut page: &[Vec<Integer>], budget: &Budget) -> Checked {
    let largest = u64::from(parts.max_part.unwrap_or(parts.n));
    let (mut chosen, mut rest, mut part) = (Vec::<u64>::new(), u64::from(parts.n), largest);
    loop {
        budget.work(10)?;
        let slots = parts.k.map(|k| u64::from(k) - chosen.len() as u64);
        if rest == 0 && slots.unwrap_or(0) == 0 {
            if to_skip == 0 {
                let same = |(listed, part): (&Integer, &u64)| *listed == (*part).into();
                let agrees = page[0].len() == chosen.len() && page[0].iter().zip(&chosen).all(same);
                require(agrees, "a listed sum is not the next in order")?;
                page = &page[1..];
            }
            if page.is_empty() {
                return Ok(());
            }
            to_skip = to_skip.saturating_sub(1);
        }
        part = part.min((rest + 1).saturating_sub(slots.unwrap_or(1))).min(rest);
        let later = if is_sorted { part } else { largest };
        if part > 0 && slots.is_none_or(|slots| slots > 0 && part + (slots - 1) * later >= rest) {
            chosen.push(part);
            (rest, part) = (rest - part, later);
        } else {
            let last = chosen.pop().unwrap_or(0);
            require(last > 0, "more sums are listed than exist")?;
            (rest, part) = (rest + last, last - 1);
        }
    }
}

/// A coefficient of the generating function, where no part is above m. Take 1 from each of k parts. What is left of a
/// partition fits in a box of k by m - 1, and a Gaussian binomial counts those. What is left of a composition is
/// counted by ((1 - x^m)/(1 - x))^k. Any number of parts gives a box of n by m, or (1 - x)/(1 - 2x + x^(m+1)).
fn counted(&Parts { n, k, max_part, .. }: &Parts, is_sorted: bool, budget: &Budget) -> Checked<Integer> {
    let largest = max_part.unwrap_or(n).min(n);
    if n == 0 || largest == 0 || k > Some(n) {
        return Ok(u32::from(n == 0 && k.unwrap_or(0) == 0).into());
    } else if is_sorted && k.is_none() && largest == n {
        return partition_number(&n.into(), budget);
    }
    let (degree, rows, columns) = k.map_or((n, n, largest), |k| (n - k, k, largest - 1));
    if degree == 0 {
        return Ok(Integer::one());
    }
    let passes = if is_sorted { rows.min(columns).min(degree) } else { k.unwrap_or(1) };
    within_reach(f64::from(degree) * f64::from(passes) * 60.0, "expanding the generating function of the count")?;
    budget.allocate(degree.into(), 64)?;
    let mut series = vec![Integer::ZERO; degree as usize + 1];
    series[0] = Integer::one();
    if !is_sorted && k.is_none() {
        // The sum of the last m counts.
        let mut window = Integer::ZERO;
        for at in 1..series.len() {
            budget.work(60 + at / 32)?;
            window += &series[at - 1];
            if at > largest as usize {
                window -= &series[at - 1 - largest as usize];
            }
            series[at] = window.clone();
        }
        return Ok(window);
    }
    for pass in 1..=passes {
        let (above, below) = if is_sorted { (rows.max(columns).saturating_add(pass), pass) } else { (largest, 1) };
        for at in below as usize..series.len() {
            let (low, high) = series.split_at_mut(at);
            budget.work(30 + high[0].bits() as usize / 32)?;
            high[0] += &low[at - below as usize];
        }
        for at in (above as usize..series.len()).rev() {
            let (low, high) = series.split_at_mut(at);
            high[0] -= &low[at - above as usize];
        }
    }
    Ok(series.pop().unwrap_or_default())
}
