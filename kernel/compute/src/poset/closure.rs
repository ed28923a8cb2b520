//! The whole order as a matrix of bits, and what is read from it.

use dashu_int::IBig;
use jacobian_values::graph::{self, Edge, Poset, Vertex};
use jacobian_values::{Arrange, Budget, Integer, Stop};

use crate::integer::big::{bits, from_big};

/// Rows and bits are numbered by the elements' places in `Poset::rising`.
pub(super) struct Closure {
    pub words: usize,
    rows: Vec<u64>,
    places: Vec<usize>,
    covers: Vec<Edge>,
}

pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|rest| *rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
    })
}

pub(super) fn size(set: &[u64]) -> u64 {
    set.iter().map(|word| u64::from(word.count_ones())).sum()
}

impl Closure {
    /// A row holds what is strictly above its element, or strictly below it. Nearer neighbours come first, so only
    /// covers bring anything new.
    pub fn new(poset: &Poset, is_up: bool, budget: &Budget) -> Result<Self, Stop> {
        let (order, words, rising) = (poset.order(), poset.order().div_ceil(64), poset.rising());
        budget.allocate(order as u64, 8 * words as u64)?;
        let mut places = vec![0; order];
        rising.iter().enumerate().for_each(|(place, element)| places[*element as usize] = place);
        let (mut rows, mut covers, mut nearest) = (vec![0u64; order * words], Vec::new(), Vec::new());
        let turned = |place: usize| if is_up { place } else { order - 1 - place };
        for place in (0..order).rev().map(turned) {
            let element = rising[place];
            let others = if is_up { poset.neighbours(element) } else { poset.in_neighbours(element) };
            budget.work(20 + 20 * others.len())?;
            nearest.clear();
            nearest.extend(others.iter().map(|other| turned(places[*other as usize])));
            nearest.arrange();
            for other in nearest.iter().copied().map(turned) {
                if rows[place * words + other / 64] >> (other % 64) & 1 == 1 {
                    continue;
                }
                budget.work(words)?;
                covers.push((element, rising[other]));
                let used = if is_up { other / 64..words } else { 0..other / 64 + 1 };
                let ranges = [place, other].map(|row| row * words + used.start..row * words + used.end);
                let [own, theirs] = rows.get_disjoint_mut(ranges).expect("no element is above itself");
                own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= *theirs);
                rows[place * words + other / 64] |= 1 << (other % 64);
            }
        }
        Ok(Closure { words, rows, places, covers })
    }

    pub fn row(&self, place: usize) -> &[u64] {
        &self.rows[place * self.words..][..self.words]
    }
}

pub fn covers(poset: &Poset, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    Ok(Closure::new(poset, true, budget)?.covers)
}

pub fn relations(poset: &Poset, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let (closure, rising) = (Closure::new(poset, true, budget)?, poset.rising());
    graph::allocate(0, size(&closure.rows), budget)?;
    let mut pairs = Vec::new();
    for lower in poset.vertices() {
        budget.work(5 * closure.words)?;
        pairs.extend(members(closure.row(closure.places[lower as usize])).map(|upper| (lower, rising[upper])));
    }
    Ok(pairs)
}

pub fn incomparable_pairs(poset: &Poset, budget: &Budget) -> Result<Vec<Edge>, Stop> {
    let (closure, rising, order) = (Closure::new(poset, true, budget)?, poset.rising(), poset.order());
    graph::allocate(0, order as u64 * order.saturating_sub(1) as u64 / 2 - size(&closure.rows), budget)?;
    let mut pairs = Vec::new();
    for place in 0..order {
        budget.work(5 * closure.words)?;
        let others: Vec<_> = closure.row(place)[place / 64..].iter().map(|word| !word).collect();
        let later = members(&others).map(|other| other + place / 64 * 64).filter(|other| *other > place);
        pairs.extend(later.take_while(|other| *other < order).map(|other| (rising[place], rising[other])));
    }
    Ok(pairs)
}

/// The nonzero values from these elements, sorted. Each value is taken off the sums of all that is above it, so the
/// zeros cost nothing.
pub fn mobius(poset: &Poset, lowers: &[Vertex], budget: &Budget) -> Result<Vec<(Edge, Integer)>, Stop> {
    let (closure, rising) = (Closure::new(poset, true, budget)?, poset.rising());
    let (mut values, mut sums) = (Vec::new(), vec![IBig::ZERO; poset.order()]);
    for &lower in lowers {
        let (start, place) = (values.len(), closure.places[lower as usize]);
        sums[place] = IBig::ONE;
        budget.allocate((values.len() + poset.order()) as u64, 256)?;
        for between in [place].into_iter().chain(members(closure.row(place))) {
            budget.work(5)?;
            let value = std::mem::take(&mut sums[between]);
            if !value.is_zero() {
                let uppers = closure.row(between);
                budget.work(closure.words + size(uppers) as usize * (5 + bits(&value) as usize / 64))?;
                members(uppers).for_each(|upper| sums[upper] -= &value);
                values.push(((lower, rising[between]), from_big(&value)));
            }
        }
        values[start..].arrange_by_key(|(ends, _)| *ends);
    }
    Ok(values)
}
