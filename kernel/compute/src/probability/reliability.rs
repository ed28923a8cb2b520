//! Network reliability, by a table of the ways in which the edges so far can join the open vertices.

use dashu_int::{DoubleWord, IBig, UBig, Word};
use jacobian_values::graph::{Graph, Vertex};
use jacobian_values::{Budget, Monomial, Polynomial, Rational, Stop};
use rustc_hash::FxHashMap;

use crate::integer::big::{from_big, product, to_big, to_rational};

const SLOTS: usize = 24;
const TOO_WIDE: Stop =
    Stop::Limit("the graph is too wide: no order of its edges was found that keeps at most 24 vertices half done");

/// Each open vertex has a slot. That holds 0 while it is free, and otherwise 1 more than the first slot of its
/// component, with `MARK` if the component has a terminal.
type Pattern = [u8; SLOTS];

const MARK: u8 = 128;

/// What one edge does to the slots.
struct Step {
    ends: [usize; 2],
    /// For each end, its label if this is its first edge.
    entering: [Option<u8>; 2],
    leaving: [bool; 2],
    are_all_met: bool,
}

fn plan(graph: &Graph, is_terminal: &[bool], order: &[u32]) -> Result<Vec<Step>, Stop> {
    let mut left: Vec<_> = graph.vertices().map(|vertex| graph.neighbours(vertex).len()).collect();
    let (mut holders, mut unmet) = ([None::<Vertex>; SLOTS], is_terminal.iter().filter(|is| **is).count());
    let mut steps = Vec::with_capacity(order.len());
    for &edge in order {
        let (u, v) = graph.edges()[edge as usize];
        let mut step = Step { ends: [0; 2], entering: [None; 2], leaving: [false; 2], are_all_met: false };
        for (side, end) in [u, v].into_iter().enumerate() {
            let slot = |holder| holders.iter().position(|own| *own == holder);
            let slot = slot(Some(end)).or_else(|| slot(None)).ok_or(TOO_WIDE)?;
            if holders[slot].replace(end).is_none() {
                step.entering[side] = Some((slot as u8 + 1) | if is_terminal[end as usize] { MARK } else { 0 });
                unmet -= usize::from(is_terminal[end as usize]);
            }
            if side == 0 || u != v {
                left[end as usize] -= 1;
                step.leaving[side] = left[end as usize] == 0;
            }
            step.ends[side] = slot;
        }
        (0..2).filter(|side| step.leaving[*side]).for_each(|side| holders[step.ends[side]] = None);
        steps.push(Step { are_all_met: unmet == 0, ..step });
    }
    Ok(steps)
}

fn relabel(pattern: &mut Pattern, old: u8, new: u8) {
    pattern.iter_mut().for_each(|label| *label = if *label == old { new } else { *label });
}

fn has_one_mark(pattern: &Pattern) -> bool {
    let marked = pattern.iter().fold(0, |most, label| most.max(*label));
    pattern.iter().all(|own| *own < MARK || *own == marked)
}

impl Step {
    /// Frees the slots of the ends that are done, unless that shuts a terminal off.
    fn closed(&self, mut pattern: Pattern) -> Option<Pattern> {
        for side in (0..2).filter(|side| self.leaving[*side]) {
            let label = std::mem::take(&mut pattern[self.ends[side]]);
            if usize::from(label & !MARK) == self.ends[side] + 1 {
                match pattern.iter().position(|own| *own == label) {
                    Some(first) => relabel(&mut pattern, label, (first as u8 + 1) | (label & MARK)),
                    None if label & MARK != 0 => return None,
                    None => {}
                }
            }
        }
        Some(pattern)
    }
}

/// The weights of the patterns, side by side in words.
#[derive(Default)]
struct Table {
    places: FxHashMap<Pattern, u32>,
    patterns: Vec<Pattern>,
    words: Vec<Word>,
    stride: usize,
}

impl Table {
    fn clear(&mut self, stride: usize) {
        self.places.clear();
        self.patterns.clear();
        self.words.clear();
        self.stride = stride;
    }

    /// Zero for a new pattern.
    fn weight(&mut self, pattern: Pattern) -> &mut [Word] {
        let place = *self.places.entry(pattern).or_insert_with(|| {
            self.patterns.push(pattern);
            self.words.resize(self.words.len() + self.stride, 0);
            self.patterns.len() as u32 - 1
        });
        &mut self.words[place as usize * self.stride..][..self.stride]
    }
}

/// The sum has room for the result.
fn add_product(sum: &mut [Word], weight: &[Word], factor: &[Word]) {
    for (shift, &digit) in factor.iter().enumerate().filter(|(_, digit)| **digit != 0) {
        let (low, high) = sum[shift..].split_at_mut(weight.len());
        let mut carry = 0;
        for (word, own) in low.iter_mut().zip(weight) {
            carry += DoubleWord::from(*own) * DoubleWord::from(digit) + DoubleWord::from(*word);
            (*word, carry) = (carry as Word, carry >> Word::BITS);
        }
        for word in high {
            carry += DoubleWord::from(*word);
            (*word, carry) = (carry as Word, carry >> Word::BITS);
        }
    }
}

fn words(number: &IBig) -> &[Word] {
    number.as_sign_words().1
}

/// The total weight of the states that connect the terminals, and of all states. Each edge has a weight for failing
/// and one for working. There are two terminals or more.
fn connecting(
    graph: &Graph,
    terminals: Option<&[Vertex]>,
    order: &[u32],
    weights: &dyn Fn(usize) -> [IBig; 2],
    budget: &Budget,
) -> Result<[IBig; 2], Stop> {
    let mut is_terminal = vec![terminals.is_none(); graph.order()];
    terminals.into_iter().flatten().for_each(|vertex| is_terminal[*vertex as usize] = true);
    let (mut success, mut total) = (IBig::ZERO, IBig::ONE);
    let (mut states, mut next) = (Table { stride: 1, ..Table::default() }, Table::default());
    states.weight([0; SLOTS])[0] = 1;
    for (step, &edge) in plan(graph, &is_terminal, order)?.iter().zip(order) {
        let [failing, working] = weights(edge as usize);
        let either = &failing + &working;
        // No weight is above the total, so none is longer.
        total = product(&total, &either, budget)?;
        next.clear(words(&total).len());
        let (mut connected, cost) = (vec![0; next.stride], 50 + next.stride * words(&either).len());
        budget.allocate(2 * states.patterns.len() as u64, 64 + size_of_val(&connected[..]) as u64)?;
        for (mut apart, weight) in states.patterns.iter().copied().zip(states.words.chunks_exact(states.stride)) {
            budget.work(cost)?;
            for side in 0..2 {
                if let Some(label) = step.entering[side] {
                    apart[step.ends[side]] = label;
                }
            }
            let mut add = |pattern: Pattern, factor: &IBig| {
                if step.are_all_met && has_one_mark(&pattern) {
                    add_product(&mut connected, weight, words(factor));
                } else if let Some(pattern) = step.closed(pattern).filter(|_| !factor.is_zero()) {
                    add_product(next.weight(pattern), weight, words(factor));
                }
            };
            let [a, b] = step.ends.map(|slot| apart[slot]);
            if a == b {
                add(apart, &either);
                continue;
            }
            let (mut joined, label) = (apart, (a & !MARK).min(b & !MARK) | (a | b) & MARK);
            relabel(&mut joined, a, label);
            relabel(&mut joined, b, label);
            add(apart, &failing);
            add(joined, &working);
        }
        success = product(&success, &either, budget)? + UBig::from_words(&connected);
        std::mem::swap(&mut states, &mut next);
    }
    Ok([success, total])
}

/// `chance` gives the probability that the edge at a place works.
pub fn reliability<'a>(
    graph: &Graph,
    terminals: Option<&[Vertex]>,
    order: &[u32],
    chance: &dyn Fn(usize) -> &'a Rational,
    budget: &Budget,
) -> Result<Rational, Stop> {
    if terminals.map_or(graph.order(), <[_]>::len) < 2 {
        return Ok(1.into());
    }
    let weights = |edge| {
        let working = to_big(chance(edge).numerator());
        [to_big(chance(edge).denominator()) - &working, working]
    };
    let [success, total] = connecting(graph, terminals, order, &weights, budget)?;
    to_rational(&success, &total, budget)
}

/// With a power of 2 for a working edge, the digits of the sum count the connecting sets of each size.
pub fn reliability_polynomial(
    graph: &Graph,
    terminals: Option<&[Vertex]>,
    order: &[u32],
    budget: &Budget,
) -> Result<Polynomial, Stop> {
    if terminals.map_or(graph.order(), <[_]>::len) < 2 {
        return Ok(Polynomial::constant(1));
    }
    let digit_bits = graph.size() + 1;
    budget.number(digit_bits as u64 * digit_bits as u64)?;
    let [mut counts, _] = connecting(graph, terminals, order, &|_| [IBig::ONE, IBig::ONE << digit_bits], budget)?;
    // Horner's rule for the sum of count(i) * p^i * (1 - p)^(m - i).
    let (mut coefficients, mask) = (Vec::<IBig>::new(), (IBig::ONE << digit_bits) - 1);
    for size in 0..digit_bits {
        budget.work(digit_bits * (20 + digit_bits / 32))?;
        coefficients.push(&counts & &mask);
        counts >>= digit_bits;
        for degree in (1..=size).rev() {
            coefficients[degree] = &coefficients[degree] - &coefficients[degree - 1];
        }
    }
    let terms = (0..).zip(&coefficients).map(|(degree, own)| (Monomial::new([(0, degree)]), from_big(own).into()));
    Polynomial::new(["p".to_owned()].into(), terms.collect(), budget)
}
