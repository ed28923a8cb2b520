//! One case on machine words. Nothing comes of it where a number is larger, or anything else is met, and the general
//! evaluator then takes the same term.

use std::sync::OnceLock;

use jacobian_values::claim::{Comparator, Datum, Op, Operator, Term};

use super::Machine;
use crate::integer::prime::probable;
use crate::integer::sieve::small_primes;

/// The calls that are so cheap on words that a payload would cost more than they do.
#[derive(Clone, Copy, PartialEq)]
pub enum Shortcut {
    IsPrime,
    Gcd,
    Abs,
    Min,
    Max,
}

/// Work is charged only between attempts.
const MOST_STEPS: usize = 10_000;

const PAGE: usize = 1 << 13;
const PAGES: usize = 1 << 11;

fn is_small_prime(number: usize) -> bool {
    static SIEVED: [OnceLock<Vec<bool>>; PAGES] = [const { OnceLock::new() }; PAGES];
    let start = number / PAGE * PAGE;
    let sieve = || {
        let mut page = Vec::from_iter((start..start + PAGE).map(|number| number > 1));
        for prime in small_primes(12).iter().map(|prime| *prime as usize) {
            (start.next_multiple_of(prime).max(prime * prime)..start + PAGE)
                .step_by(prime)
                .for_each(|at| page[at - start] = false);
        }
        page
    };
    SIEVED[number / PAGE].get_or_init(sieve)[number % PAGE]
}

fn gcd(mut left: u64, mut right: u64) -> u64 {
    if left == 0 || right == 0 {
        return left | right;
    }
    let twos = (left | right).trailing_zeros();
    right >>= right.trailing_zeros();
    while left != 0 {
        left >>= left.trailing_zeros();
        (left, right) = (left.abs_diff(right), left.min(right));
    }
    right << twos
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn word(&mut self, term: &Term) -> Option<i64> {
        match term.op {
            Op::Word(word) => Some(word),
            Op::Variable(variable) => {
                if let Datum::Word(word) = self.values[variable] {
                    Some(word)
                } else {
                    None
                }
            }
            _ => self.compound_word(term),
        }
    }

    fn compound_word(&mut self, term: &Term) -> Option<i64> {
        self.steps += 1;
        match (&term.op, &term.parts[..]) {
            (Op::Chain(operators), [first, rest @ ..]) => {
                let mut left = self.word(first)?;
                for (operator, part) in operators.iter().zip(rest) {
                    let right = self.word(part)?;
                    left = match operator {
                        Operator::Plus => left.checked_add(right)?,
                        Operator::Minus => left.checked_sub(right)?,
                        Operator::Times => left.checked_mul(right)?,
                        Operator::Remainder => left.checked_rem_euclid(right)?,
                        _ if left.checked_rem(right)? == 0 => left / right,
                        Operator::FloorOver if right > 0 => left.div_euclid(right),
                        _ => return None,
                    };
                }
                self.steps += rest.len() / 2;
                Some(left)
            }
            (Op::Power, [base, exponent]) => self.word(base)?.checked_pow(self.word(exponent)?.try_into().ok()?),
            (Op::Negative, [part]) => self.word(part)?.checked_neg(),
            (Op::If, [condition, yes, no]) => {
                if self.word_truth(condition)? {
                    self.word(yes)
                } else {
                    self.word(no)
                }
            }
            (Op::Call(site), [only]) if self.shortcuts[*site] == Some(Shortcut::Abs) => self.word(only)?.checked_abs(),
            (Op::Call(site), [left, right]) => match (self.shortcuts[*site]?, self.word(left)?, self.word(right)?) {
                (Shortcut::Min, left, right) => Some(left.min(right)),
                (Shortcut::Max, left, right) => Some(left.max(right)),
                (Shortcut::Gcd, left, right) => {
                    self.steps += 6;
                    gcd(left.unsigned_abs(), right.unsigned_abs()).try_into().ok()
                }
                _ => None,
            },
            (Op::Apply(function), arguments) => self.enter(*function, arguments).and_then(|body| self.word(body)),
            _ => None,
        }
    }

    pub(super) fn word_truth(&mut self, term: &Term) -> Option<bool> {
        self.steps += 1;
        match (&term.op, &term.parts[..]) {
            (Op::Compare(comparators), [first, rest @ ..]) => {
                let mut left = self.word(first)?;
                for (comparator, part) in comparators.iter().zip(rest) {
                    let right = self.word(part)?;
                    let holds = match comparator {
                        Comparator::Equal => left == right,
                        Comparator::Unequal => left != right,
                        Comparator::Less => left < right,
                        Comparator::AtMost => left <= right,
                        Comparator::Greater => left > right,
                        Comparator::AtLeast => left >= right,
                        Comparator::Divides => right.checked_rem(left)? == 0,
                    };
                    if !holds {
                        return Some(false);
                    }
                    left = right;
                }
                Some(true)
            }
            (Op::Call(site), [only]) if self.shortcuts[*site] == Some(Shortcut::IsPrime) => {
                match self.word(only)?.max(0) as u64 {
                    small if small < (PAGE * PAGES) as u64 => Some(is_small_prime(small as usize)),
                    large => {
                        self.steps += 10;
                        let has_factor = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47]
                            .iter()
                            .any(|prime| large.is_multiple_of(*prime));
                        Some(!has_factor && probable::is_rough_prime(&large.into(), self.budget).ok()?)
                    }
                }
            }
            (Op::And | Op::Or, parts) => {
                let decisive = matches!(term.op, Op::Or);
                for part in parts {
                    if self.word_truth(part)? == decisive {
                        return Some(decisive);
                    }
                }
                Some(!decisive)
            }
            (Op::Not, [part]) => Some(!self.word_truth(part)?),
            (Op::Implies, [premise, consequence]) => Some(!self.word_truth(premise)? || self.word_truth(consequence)?),
            (Op::Apply(function), arguments) => self.enter(*function, arguments).and_then(|body| self.word_truth(body)),
            _ => None,
        }
    }

    /// Whether one case meets the condition and gives the body the value `wanted`.
    #[inline(always)]
    pub(super) fn word_case(&mut self, binder: &Term, body: &Term, wanted: bool) -> Option<bool> {
        let admits = binder.parts.get(1).map_or(Some(true), |condition| self.word_truth(condition))?;
        Some(admits && self.word_truth(body)? == wanted)
    }
}

impl<'a> Machine<'a> {
    /// Binds the parameters, and gives the body.
    fn enter(&mut self, function: usize, arguments: &[Term]) -> Option<&'a Term> {
        let (function, mut words) = (&self.program.functions[function], [0; 4]);
        for (word, argument) in words.get_mut(..arguments.len())?.iter_mut().zip(arguments) {
            *word = self.word(argument)?;
        }
        function.parameters.iter().zip(words).for_each(|(parameter, word)| self.values[*parameter] = Datum::Word(word));
        (self.steps < MOST_STEPS).then_some(&function.body)
    }
}
