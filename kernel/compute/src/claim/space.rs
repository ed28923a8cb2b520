//! A domain whose members are numbered, so that a search can split it and go on where it stopped.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use jacobian_values::claim::{Datum, Domain, HORIZON, Items, Operator, Term, undefined};
use jacobian_values::graph::{Edge, Graph};
use jacobian_values::{Arrange, Budget, Error, Integer, Stop};
use num_traits::{Signed, ToPrimitive};

use super::classes::Listed;
use super::columns::Words;
use super::{Classes, Machine};
use crate::symmetry::census::MAX_ORDER;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// That of a list, and within the horizon.
    Natural,
    SmallFirst,
}

pub(super) struct Space<'a> {
    pub members: Members,
    pub is_endless: bool,
    /// The site that tests each number for being prime.
    pub sieve: Option<usize>,
    classes: &'a Classes<'a>,
}

pub(super) enum Members {
    /// From the centre outwards, to both sides in turn while both last.
    Integers {
        centre: Datum,
        above: u64,
        below: u64,
        count: u64,
    },
    Rationals {
        count: u64,
    },
    Items(Rc<Items>),
    Subsets(Rc<Items>),
    Family {
        domain: Domain,
        is_unlabelled: bool,
        shapes: Vec<Shape>,
        entries: Vec<Datum>,
    },
}

pub(super) struct Shape {
    pub size: usize,
    pub width: usize,
    /// As far as it is known.
    count: u64,
    listed: Option<Arc<Listed>>,
}

/// Counts stop here, and no search gets so far.
pub(super) const MANY: u64 = 1 << 62;

/// The sizes that stand for a range without an end.
const OPEN_SIZES: i64 = 48;

fn power(base: u64, exponent: u64) -> u64 {
    base.saturating_pow(exponent.min(64) as u32).min(MANY)
}

fn integers(low: Option<Integer>, high: Option<Integer>, order: Order) -> Members {
    let centre = match (&low, &high) {
        (Some(low), _) if order == Order::Natural || low.is_positive() => low.clone(),
        (_, Some(high)) if high.is_negative() => high.clone(),
        _ => Integer::ZERO,
    };
    let far = if order == Order::Natural { HORIZON as u64 } else { MANY };
    let reach = |end: &Option<Integer>| {
        end.as_ref().map_or(far, |end| (end - &centre).abs().to_u64().unwrap_or(MANY).min(MANY))
    };
    let (above, below, is_empty) = (reach(&high), reach(&low), low.is_some() && high.is_some() && low > high);
    Members::Integers {
        centre: centre.into(),
        above,
        below,
        count: if is_empty { 0 } else { (above + below + 1).min(MANY) },
    }
}

impl<'a> Space<'a> {
    pub fn new(machine: &mut Machine<'a>, term: &Term, variable: Option<usize>, order: Order) -> Result<Self, Error> {
        let (budget, mut is_endless) = (machine.budget, term.is_endless());
        budget.work(150)?;
        let members = match (term.domain(), &term.parts[..]) {
            (None, _) => Members::Items(machine.value(term)?.items()?.clone()),
            (Some(Domain::Range), [low, high @ ..]) => {
                let low = machine.value(low)?.integer()?;
                integers(Some(low), high.first().map(|high| machine.value(high)?.integer()).transpose()?, order)
            }
            (Some(Domain::Integers), _) => integers(None, None, order),
            (Some(Domain::Rationals), _) => {
                Members::Rationals { count: if order == Order::Natural { 2 * HORIZON as u64 + 1 } else { MANY } }
            }
            (Some(Domain::Subsets), [set]) => Members::Subsets(machine.value(set)?.set(budget)?.items()?.clone()),
            (Some(domain), [sizes, rest @ ..]) => {
                is_endless = order == Order::SmallFirst && term.parts.iter().take(2).any(Term::is_endless);
                let is_unlabelled = variable.is_some_and(|variable| machine.program.unlabelled.contains(&variable));
                let (shapes, entries) = shapes(machine, domain, sizes, rest, order)?;
                Members::Family { domain, is_unlabelled, shapes, entries }
            }
            (Some(_), []) => integers(Some(Integer::ZERO), None, order),
        };
        let sieve = if let Some(Domain::Primes(site)) = term.domain() { Some(site) } else { None };
        Ok(Space { members, is_endless, sieve, classes: machine.classes })
    }

    /// The number of indices, or `bound` if that is less. Only those below it may then be asked for.
    pub fn len_up_to(&mut self, bound: u64) -> Result<u64, Stop> {
        Ok(bound.min(match &mut self.members {
            Members::Integers { count, .. } | Members::Rationals { count } => *count,
            Members::Items(items) => items.len() as u64,
            Members::Subsets(items) => power(2, items.len() as u64),
            Members::Family { domain, is_unlabelled, shapes, entries } => {
                let mut total = 0;
                for shape in shapes {
                    if total >= bound {
                        break;
                    }
                    let (size, cells) = (shape.size as u64, shape.size as u64 * shape.width as u64);
                    shape.count = match domain {
                        Domain::Matrices => power(entries.len() as u64, cells),
                        Domain::Magmas => power(size, cells),
                        Domain::Permutations => (1..=size.min(21)).fold(1, u64::saturating_mul).min(MANY),
                        _ if *is_unlabelled && (1..=MAX_ORDER).contains(&shape.size) => {
                            shape.listed.insert(self.classes.first(bound - total, *domain, shape.size)?).len()
                        }
                        _ => power(2, size * size.saturating_sub(1) / 2),
                    };
                    total += shape.count;
                }
                total
            }
        }))
    }

    /// Nothing for an index that stands for no member, such as that of 2/4.
    #[inline]
    pub fn get(&self, index: u64, budget: &Budget) -> Result<Option<Datum>, Error> {
        match &self.members {
            Members::Integers { centre, above, below, .. } => {
                centre.combine(Operator::Plus, &Datum::Word(offset(index, *above, *below)), budget).map(Some)
            }
            Members::Items(items) => Ok(Some(items[index as usize].clone())),
            Members::Rationals { .. } => fraction(index, budget),
            Members::Subsets(items) => {
                subset(items, &mut |place| place < 64 && index >> place & 1 == 1, budget).map(Some)
            }
            Members::Family { domain, shapes, entries, .. } => {
                let mut index = index;
                for shape in shapes {
                    if index < shape.count {
                        return shape.get(*domain, entries, index, budget);
                    }
                    index -= shape.count;
                }
                Ok(None)
            }
        }
    }

    /// Every `stride`th of these members, if they are words. Those on both sides of the centre are not in order.
    pub fn words(&self, Range { start, end }: Range<u64>, stride: u64) -> Option<Words> {
        let (Members::Integers { centre: Datum::Word(centre), above, below, .. }, None) = (&self.members, self.sieve)
        else {
            return None;
        };
        let (count, turn) = ((end - start).div_ceil(stride) as usize, 2 * above.min(below));
        let run = |index: u64, step: u64, length: usize| {
            let first = offset(index, *above, *below);
            let step = offset(index + step, *above, *below) - first;
            Some((centre.checked_add(first)?, step, length))
        };
        let runs = match start > turn {
            true => [run(start, stride, count)?, (0, 0, 0)],
            false if start > 0 && end + 2 * stride <= turn => {
                [run(start, 2 * stride, count.div_ceil(2))?, run(start + stride, 2 * stride, count / 2)?]
            }
            false if turn == 0 => [run(start, stride, count)?, (0, 0, 0)],
            false => return None,
        };
        Some(Words { runs, count })
    }
}

/// 0, 1, -1, 2, -2 and so on.
#[inline]
fn offset(index: u64, above: u64, below: u64) -> i64 {
    let both = above.min(below);
    let (distance, is_above) =
        if index <= 2 * both { (index.div_ceil(2), index % 2 == 1) } else { (index - both, above > below) };
    if is_above { distance as i64 } else { -(distance as i64) }
}

/// By the larger of numerator and denominator.
fn fraction(index: u64, budget: &Budget) -> Result<Option<Datum>, Error> {
    let Some(place) = index.checked_sub(1).map(|place| place / 2) else { return Ok(Some(Datum::Word(0))) };
    let (height, rest) = (place.isqrt() + 1, place - place.isqrt().pow(2));
    let (above, below) = if rest % 2 == 0 { (height, rest / 2 + 1) } else { (rest / 2 + 1, height) };
    let above = Datum::Word(if index % 2 == 1 { above as i64 } else { -(above as i64) });
    let quotient = above.combine(Operator::Over, &Datum::Word(below as i64), budget)?;
    let is_reduced = *quotient.number()?.denominator() == below.into();
    Ok(is_reduced.then_some(quotient))
}

pub(super) fn subset(items: &[Datum], takes: &mut dyn FnMut(usize) -> bool, budget: &Budget) -> Result<Datum, Error> {
    budget.work(items.len())?;
    Datum::list((0..items.len()).filter(|place| takes(*place)).map(|place| items[place].clone()).collect(), budget)?
        .set(budget)
}

fn sizes(machine: &mut Machine, term: &Term, order: Order) -> Result<Vec<usize>, Error> {
    if order == Order::SmallFirst && term.is_endless() {
        let low = term.parts.first().map_or(Ok(0), |low| machine.value(low)?.natural())? as usize;
        return match term.domain() {
            Some(Domain::Range | Domain::Naturals) => Ok((low..low.saturating_add(OPEN_SIZES as usize)).collect()),
            _ => Err(undefined("a size is a number, a range or a list")),
        };
    }
    match machine.value(term)? {
        sizes @ (Datum::List(_) | Datum::Set(_)) => {
            sizes.set(machine.budget)?.items()?.iter().map(|size| Ok(size.natural()? as usize)).collect()
        }
        size => Ok(vec![size.natural()? as usize]),
    }
}

fn shapes(
    machine: &mut Machine,
    domain: Domain,
    heights: &Term,
    rest: &[Term],
    order: Order,
) -> Result<(Vec<Shape>, Vec<Datum>), Error> {
    let (heights, mut shapes, mut entries) = (sizes(machine, heights, order)?, Vec::new(), Vec::new());
    let widths = rest.first().map(|widths| sizes(machine, widths, order)).transpose()?;
    if let Some(term) = rest.get(1) {
        entries = machine.value(term)?.set(machine.budget)?.items()?.to_vec();
    }
    machine.budget.allocate(heights.len() as u64 * widths.as_ref().map_or(1, Vec::len) as u64, 64)?;
    for &size in &heights {
        for &width in widths.as_deref().unwrap_or(&[size]) {
            machine.budget.work(20)?;
            if size.min(width) == 0 && matches!(domain, Domain::Matrices | Domain::Magmas) {
                return Err(undefined("a table has at least one row and one column"));
            }
            shapes.push(Shape { size, width, count: 0, listed: None });
        }
    }
    if order == Order::SmallFirst {
        shapes.arrange_by_key(|shape| shape.size as u64 * shape.width as u64);
        entries.arrange_by_key(|entry| {
            if let Datum::Word(word) = entry { (word.unsigned_abs(), *word < 0) } else { (u64::MAX, true) }
        });
    }
    Ok((shapes, entries))
}

pub(super) fn pairs(order: usize) -> impl Iterator<Item = Edge> {
    (1..order as u32).flat_map(|high| (0..high).map(move |low| (low, high)))
}

impl Shape {
    fn get(&self, domain: Domain, entries: &[Datum], mut index: u64, budget: &Budget) -> Result<Option<Datum>, Error> {
        let size = self.size;
        budget.allocate(size as u64, 64)?;
        if let Some(listed) = &self.listed {
            let (rows, mut edges) = (listed.rows(index), Vec::with_capacity(4 * size));
            for low in 0..size as u32 {
                let mut later = rows[low as usize] >> low;
                while later != 0 {
                    edges.push((low, low + later.trailing_zeros()));
                    later &= later - 1;
                }
            }
            return Ok(Some(Datum::Graph(Graph::new(size, edges, false, budget)?.into())));
        }
        if domain == Domain::Trees && index.count_ones() as usize + 1 != size {
            return Ok(None);
        }
        let mut digit = |base: usize| {
            let last = index % base as u64;
            index /= base as u64;
            last as usize
        };
        if domain.has_graphs() {
            let graph = Graph::new(size, pairs(size.min(12)).filter(|_| digit(2) == 1), false, budget)?;
            let fits = domain == Domain::Graphs
                || (is_connected(&graph) && (domain != Domain::Trees || graph.size() + 1 == size));
            return Ok(fits.then(|| Datum::Graph(graph.into())));
        }
        if domain == Domain::Permutations {
            let mut items: Vec<_> = (0..size).map(Datum::count).collect();
            let ranks: Vec<_> = (1..=size.min(21)).map(&mut digit).collect();
            ranks
                .iter()
                .enumerate()
                .rev()
                .for_each(|(later, rank)| items[size - 1 - later..][..=*rank].rotate_right(1));
            return Datum::list(items, budget).map(Some);
        }
        let base = if domain == Domain::Magmas { size } else { entries.len() };
        let digits: Vec<_> = (0..64).map(|_| digit(base)).collect();
        let entry = |row: usize, column: usize| {
            let later = ((size - row) as u64 * self.width as u64 - column as u64 - 1).min(63);
            let digit = digits[later as usize];
            Ok(entries.get(digit).cloned().unwrap_or(Datum::count(digit)))
        };
        Datum::matrix((size, self.width), &entry, budget).map(Some)
    }
}

fn is_connected(graph: &Graph) -> bool {
    let mut reached = Vec::from_iter(graph.vertices().take(1));
    let mut next = 0;
    while let Some(&vertex) = reached.get(next) {
        for neighbour in graph.neighbours(vertex) {
            if !reached.contains(neighbour) {
                reached.push(*neighbour);
            }
        }
        next += 1;
    }
    reached.len() == graph.order().max(1)
}
