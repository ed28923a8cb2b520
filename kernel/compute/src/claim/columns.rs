//! Integer arithmetic and logic on hundreds of cases at once.
//!
//! Each column carries a bound on its entries, so its loops need no test for overflow and run on vector instructions.
//! Every branch is evaluated in every case. If anything might overflow or be undefined there is no result, and the
//! cases go one by one.

use std::ops::{Add, Mul, Sub};

use jacobian_values::claim::{Comparator, Datum, Domain, Op, Operator, Program, Term};
use jacobian_values::{Budget, Stop};

pub(super) trait Lane:
    Copy + From<i32> + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// Arithmetic below this is exact.
    const LIMIT: f64;
    /// Quarters of a unit of work, for one operation in one case.
    const COST: usize;

    fn of(word: i64) -> Self;

    fn whole(self) -> i128;

    /// Nonnegative.
    fn remainder(self, divisor: Self) -> Self;

    /// Where it is exact.
    fn quotient(self, divisor: Self) -> Self;

    #[inline(always)]
    fn vectorised<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn bit(truth: bool) -> Self {
        if truth { Self::of(1) } else { Self::of(0) }
    }
}

impl Lane for f64 {
    const LIMIT: f64 = (1u64 << 50) as f64;
    const COST: usize = 1;

    #[inline(always)]
    fn of(word: i64) -> f64 {
        word as f64
    }

    fn whole(self) -> i128 {
        (self as i64).into()
    }

    #[cfg(not(target_arch = "wasm32"))]
    #[inline(always)]
    fn vectorised<T>(work: impl FnOnce() -> T) -> T {
        pulp::Arch::new().dispatch(work)
    }

    /// Adding this constant rounds to an integer. The quotient is then off by less than 1, and the rest is exact.
    #[inline(always)]
    fn remainder(self, divisor: f64) -> f64 {
        const ROUNDER: f64 = (3u64 << 51) as f64;
        let rest = self - (self / divisor + ROUNDER - ROUNDER) * divisor;
        rest + if rest < 0.0 { divisor.abs() } else { 0.0 }
    }

    #[inline(always)]
    fn quotient(self, divisor: f64) -> f64 {
        self / divisor
    }
}

impl Lane for i128 {
    const LIMIT: f64 = (1u128 << 125) as f64;
    const COST: usize = 6;

    fn of(word: i64) -> i128 {
        word.into()
    }

    fn whole(self) -> i128 {
        self
    }

    fn remainder(self, divisor: i128) -> i128 {
        self.rem_euclid(divisor)
    }

    fn quotient(self, divisor: i128) -> i128 {
        self / divisor
    }
}

#[derive(Clone)]
struct Column<L> {
    lanes: Vec<L>,
    /// On the entries' magnitudes. A column of truths has none, and holds 0 and 1.
    bound: Option<f64>,
}

/// The cases of one block: 1 where the condition holds, and the body's value.
pub(super) enum Swept {
    Doubles(Block<f64>),
    Wide(Block<i128>),
}

pub(super) struct Block<L> {
    admitted: Option<Vec<L>>,
    body: Column<L>,
}

impl Swept {
    /// The cases that meet the condition, and those of them where the body is `wanted`, if it is a truth.
    pub fn count(&self, wanted: bool) -> Option<(u64, u64)> {
        match self {
            Swept::Doubles(block) => count(block, wanted),
            Swept::Wide(block) => count(block, wanted),
        }
    }

    pub fn append_to(&self, items: &mut Vec<Datum>) {
        match self {
            Swept::Doubles(block) => append(block, items),
            Swept::Wide(block) => append(block, items),
        }
    }
}

fn count<L: Lane>(Block { admitted, body }: &Block<L>, wanted: bool) -> Option<(u64, u64)> {
    let (one, wanted) = (L::of(1), L::bit(wanted));
    let (cases, found) = L::vectorised(
        #[inline(always)]
        || match admitted {
            None => (body.lanes.len(), body.lanes.iter().filter(|lane| **lane == wanted).count()),
            Some(admitted) => (
                admitted.iter().filter(|lane| **lane == one).count(),
                admitted
                    .iter()
                    .zip(&body.lanes)
                    .filter(|(admitted, lane)| (**admitted == one) & (**lane == wanted))
                    .count(),
            ),
        },
    );
    body.bound.is_none().then_some((cases as u64, found as u64))
}

fn append<L: Lane>(Block { admitted, body }: &Block<L>, items: &mut Vec<Datum>) {
    for (index, lane) in body.lanes.iter().map(|lane| lane.whole()).enumerate() {
        if admitted.as_ref().is_none_or(|admitted| admitted[index] == L::of(1)) {
            items.push(match i64::try_from(lane) {
                _ if body.bound.is_none() => Datum::Truth(lane == 1),
                Ok(word) => Datum::Word(word),
                Err(_) => jacobian_values::Integer::from(lane).into(),
            });
        }
    }
}

/// Whether columns know every operation here. They may still fail on the values.
pub(super) fn may_hold(program: &Program, binder: &Term, body: &Term) -> bool {
    let is_foreign = |term: &Term| match &term.op {
        Op::Call(site) => !["abs", "min", "max"].contains(&program.sites[*site].name.as_str()),
        Op::Domain(domain) => *domain != Domain::Range,
        op => matches!(op, Op::ForAll | Op::Exists | Op::Comprehension | Op::List | Op::Index | Op::Factorial),
    };
    !body.any(&is_foreign) && !binder.parts[1..].iter().any(|condition| condition.any(&is_foreign))
}

pub(super) fn sweep(
    program: &Program,
    values: &[Datum],
    binder: &Term,
    body: &Term,
    words: &Words,
    budget: &Budget,
) -> Result<Option<Swept>, Stop> {
    let mut narrow = Columns::new(program, values, words.count);
    let block = narrow.block(binder, body, words);
    budget.work(narrow.work)?;
    if block.is_some() || !narrow.has_overflowed {
        return Ok(block.map(Swept::Doubles));
    }
    let mut wide = Columns::new(program, values, words.count);
    let block = wide.block(binder, body, words);
    budget.work(wide.work).map(|()| block.map(Swept::Wide))
}

/// Up to two arithmetic progressions, each a first term, a step and a length.
pub(super) struct Words {
    pub runs: [(i64, i64, usize); 2],
    pub count: usize,
}

struct Columns<'a, L> {
    program: &'a Program,
    values: &'a [Datum],
    /// The variables that differ between the cases.
    varying: Vec<(usize, Column<L>)>,
    width: usize,
    work: usize,
    has_overflowed: bool,
}

/// Definitions can multiply a term's size, and a block cannot be interrupted.
const MOST_WORK: usize = 1 << 22;

#[inline(always)]
fn merge<L: Lane>(mut left: Vec<L>, right: &[L], operation: impl Fn(L, L) -> L) -> Vec<L> {
    L::vectorised(
        #[inline(always)]
        || {
            for (left, right) in left.iter_mut().zip(right) {
                *left = operation(*left, *right);
            }
        },
    );
    left
}

impl<'a, L: Lane> Columns<'a, L> {
    fn new(program: &'a Program, values: &'a [Datum], width: usize) -> Self {
        Columns { program, values, varying: Vec::new(), width, work: 0, has_overflowed: false }
    }

    fn block(&mut self, binder: &Term, body: &Term, words: &Words) -> Option<Block<L>> {
        let Op::Bind(variable) = binder.op else { return None };
        let (mut lanes, mut bound) = (Vec::with_capacity(self.width), 0f64);
        for (first, step, length) in words.runs {
            bound = bound.max((first as f64).abs() + (step as f64).abs() * length as f64);
            let (first, step) = (L::of(first), L::of(step));
            lanes.extend((0..length as i32).map(|place| first + step * L::from(place)));
        }
        let column = self.numbers(lanes, bound)?;
        self.varying.push((variable, column));
        let admitted = if let Some(condition) = binder.parts.get(1) { Some(self.truths(condition)?) } else { None };
        Some(Block { admitted, body: self.column(body)? })
    }

    fn fits(&mut self, bound: f64) -> Option<f64> {
        self.has_overflowed |= bound >= L::LIMIT;
        (bound < L::LIMIT).then_some(bound)
    }

    fn numbers(&mut self, lanes: Vec<L>, bound: f64) -> Option<Column<L>> {
        Some(Column { lanes, bound: Some(self.fits(bound)?) })
    }

    fn constant(&mut self, word: i64) -> Option<Column<L>> {
        self.numbers(vec![L::of(word); self.width], (word as f64).abs())
    }

    fn truths(&mut self, term: &Term) -> Option<Vec<L>> {
        self.column(term).filter(|column| column.bound.is_none()).map(|column| column.lanes)
    }

    fn define(&mut self, variable: usize, column: Column<L>) {
        self.varying.retain(|(known, _)| *known != variable);
        self.varying.push((variable, column));
    }

    fn column(&mut self, term: &Term) -> Option<Column<L>> {
        self.work += 40 + L::COST * self.width / 4;
        let (one, truths) = (L::of(1), |lanes| Some(Column { lanes, bound: None }));
        match (&term.op, &term.parts[..]) {
            _ if self.work > MOST_WORK => None,
            (Op::Word(word), _) => self.constant(*word),
            (Op::Truth(truth), _) => truths(vec![L::bit(*truth); self.width]),
            (Op::Variable(variable), _) => {
                match (self.varying.iter().find(|(known, _)| known == variable), &self.values[*variable]) {
                    (Some((_, column)), _) => Some(column.clone()),
                    (None, Datum::Word(word)) => self.constant(*word),
                    _ => None,
                }
            }
            (Op::Negative | Op::Chain(_) | Op::Power, _) => self.ring(term, None),
            (Op::Compare(signs), [Term { op: Op::Word(modulus), .. }, multiple]) if signs[0] == Comparator::Divides => {
                let (divisor, multiple) = (self.constant(*modulus)?, self.ring(multiple, Some(*modulus))?);
                truths(self.compare(divisor, Comparator::Divides, &multiple)?)
            }
            (Op::Compare(comparators), [first, rest @ ..]) => {
                let (mut left, mut all) = (self.column(first)?, None);
                for (comparator, part) in comparators.iter().zip(rest) {
                    let right = self.column(part)?;
                    let holds = self.compare(left, *comparator, &right)?;
                    (left, all) = (right, Some(if let Some(all) = all { merge(all, &holds, L::mul) } else { holds }));
                }
                truths(all?)
            }
            (Op::In, [item, Term { op: Op::Domain(Domain::Range), parts: ends }]) if ends.len() == 2 => {
                let (item, low, high) = (self.column(item)?, self.column(&ends[0])?, self.column(&ends[1])?);
                let above = self.compare(low, Comparator::AtMost, &item)?;
                truths(merge(above, &self.compare(item, Comparator::AtMost, &high)?, L::mul))
            }
            (Op::Not, [part]) => truths(self.truths(part)?.into_iter().map(|lane| one - lane).collect()),
            (Op::And | Op::Or | Op::Implies | Op::Iff, [first, rest @ ..]) => {
                let mut left = self.truths(first)?;
                for part in rest {
                    let right = self.truths(part)?;
                    left = match term.op {
                        Op::And => merge(left, &right, L::mul),
                        Op::Or => merge(left, &right, |a, b| a + b - a * b),
                        Op::Implies => merge(left, &right, |a, b| L::bit(a <= b)),
                        _ => merge(left, &right, |a, b| L::bit(a == b)),
                    };
                }
                truths(left)
            }
            (Op::If, [condition, yes, no]) => {
                let (condition, yes, no) = (self.truths(condition)?, self.column(yes)?, self.column(no)?);
                select(condition, yes, &no)
            }
            (Op::Let, [definitions @ .., body]) => {
                for definition in definitions {
                    if let Op::Define(variable) = definition.op {
                        let column = self.column(&definition.parts[0])?;
                        self.define(variable, column);
                    }
                }
                self.column(body)
            }
            (Op::Apply(function), arguments) => {
                let function = &self.program.functions[*function];
                let columns = arguments.iter().map(|argument| self.column(argument)).collect::<Option<Vec<_>>>()?;
                function.parameters.iter().zip(columns).for_each(|(parameter, column)| self.define(*parameter, column));
                self.column(&function.body)
            }
            (Op::Call(site), arguments) => self.call(&self.program.sites[*site].name, arguments),
            _ => None,
        }
    }

    /// With a `modulus`, the result need only be congruent, so a polynomial of any degree stays small.
    fn ring(&mut self, term: &Term, modulus: Option<i64>) -> Option<Column<L>> {
        let is_ring = |operators: &[Operator]| {
            operators.iter().all(|operator| operator.is_additive() || *operator == Operator::Times)
        };
        match (&term.op, &term.parts[..]) {
            (Op::Negative, [part]) => {
                let (zero, operand) = (self.constant(0)?, self.ring(part, modulus)?);
                self.arithmetic(zero, Operator::Minus, &operand)
            }
            (Op::Chain(operators), [first, rest @ ..]) => {
                let modulus = match (&operators[..], &rest[rest.len() - 1].op) {
                    ([before @ .., Operator::Remainder], Op::Word(own)) if is_ring(before) => Some(*own),
                    _ => modulus.filter(|_| is_ring(operators)),
                };
                let mut result = self.ring(first, modulus)?;
                for (operator, part) in operators.iter().zip(rest) {
                    let right = self.ring(part, modulus)?;
                    result = self.congruent(result, *operator, right, modulus)?;
                }
                Some(result)
            }
            (Op::Power, [base, Term { op: Op::Word(exponent @ 1..), .. }]) => {
                let base = self.ring(base, modulus).filter(|base| base.bound.is_some())?;
                let mut power = base.clone();
                for bit in (0..exponent.ilog2()).rev() {
                    power = self.congruent(power.clone(), Operator::Times, power, modulus)?;
                    if exponent >> bit & 1 == 1 {
                        power = self.congruent(power, Operator::Times, base.clone(), modulus)?;
                    }
                }
                Some(power)
            }
            (Op::Power, _) => None,
            _ => self.column(term),
        }
    }

    fn congruent(
        &mut self,
        left: Column<L>,
        operator: Operator,
        right: Column<L>,
        modulus: Option<i64>,
    ) -> Option<Column<L>> {
        let mut sides = [left, right];
        for _ in 0..2 {
            let (own, other) = (sides[0].bound?, sides[1].bound?);
            let is_large = operator != Operator::Remainder
                && if operator == Operator::Times { own * other } else { own + other } >= L::LIMIT;
            if let Some(modulus) = modulus.filter(|_| is_large) {
                let (larger, divisor) = (&mut sides[usize::from(other > own)], self.constant(modulus)?);
                *larger = self.arithmetic(
                    Column { lanes: std::mem::take(&mut larger.lanes), ..*larger },
                    Operator::Remainder,
                    &divisor,
                )?;
            }
        }
        let [left, right] = sides;
        self.arithmetic(left, operator, &right)
    }

    fn call(&mut self, name: &str, arguments: &[Term]) -> Option<Column<L>> {
        let (left, right) = match (name, arguments) {
            ("min" | "max", [left, right]) => (self.column(left)?, self.column(right)?),
            ("abs", [operand]) => {
                let (zero, operand) = (self.constant(0)?, self.column(operand)?);
                (self.arithmetic(zero, Operator::Minus, &operand)?, operand)
            }
            _ => return None,
        };
        let comparator = if name == "min" { Comparator::Less } else { Comparator::Greater };
        select(self.compare(left.clone(), comparator, &right)?, left, &right)
    }

    fn arithmetic(&mut self, left: Column<L>, operator: Operator, right: &Column<L>) -> Option<Column<L>> {
        let (own, other, zero) = (left.bound?, right.bound?, L::of(0));
        self.work += L::COST * self.width / 4;
        let bound = self.fits(match operator {
            Operator::Plus | Operator::Minus => own + other,
            Operator::Times => own * other,
            Operator::Remainder => other,
            Operator::Over | Operator::FloorOver => own,
        })?;
        let lanes = match operator {
            Operator::Plus => merge(left.lanes, &right.lanes, L::add),
            Operator::Minus => merge(left.lanes, &right.lanes, L::sub),
            Operator::Times => merge(left.lanes, &right.lanes, L::mul),
            _ if !all(&right.lanes, |lane| lane != zero) => return None,
            _ => {
                self.work += L::COST * self.width;
                if operator == Operator::Remainder {
                    return self.numbers(merge(left.lanes, &right.lanes, L::remainder), bound);
                }
                let rests = merge(left.lanes.clone(), &right.lanes, L::remainder);
                let rounds_down = operator == Operator::FloorOver && all(&right.lanes, |lane| lane > zero);
                if !rounds_down && !all(&rests, |rest| rest == zero) {
                    return None;
                }
                merge(merge(left.lanes, &rests, L::sub), &right.lanes, L::quotient)
            }
        };
        self.numbers(lanes, bound)
    }

    fn compare(&mut self, left: Column<L>, comparator: Comparator, right: &Column<L>) -> Option<Vec<L>> {
        let takes_truths = matches!(comparator, Comparator::Equal | Comparator::Unequal);
        if left.bound.is_some() != right.bound.is_some() || (left.bound.is_none() && !takes_truths) {
            return None;
        }
        Some(match comparator {
            Comparator::Equal => merge(left.lanes, &right.lanes, |a, b| L::bit(a == b)),
            Comparator::Unequal => merge(left.lanes, &right.lanes, |a, b| L::bit(a != b)),
            Comparator::Less => merge(left.lanes, &right.lanes, |a, b| L::bit(a < b)),
            Comparator::AtMost => merge(left.lanes, &right.lanes, |a, b| L::bit(a <= b)),
            Comparator::Greater => merge(left.lanes, &right.lanes, |a, b| L::bit(a > b)),
            Comparator::AtLeast => merge(left.lanes, &right.lanes, |a, b| L::bit(a >= b)),
            Comparator::Divides => {
                let rests = self.arithmetic(right.clone(), Operator::Remainder, &left)?.lanes;
                merge(left.lanes, &rests, |_, rest| L::bit(rest == L::of(0)))
            }
        })
    }
}

/// Without an early exit, the loop runs on vector instructions.
#[inline(always)]
fn all<L: Lane>(lanes: &[L], holds: impl Fn(L) -> bool) -> bool {
    L::vectorised(
        #[inline(always)]
        || lanes.iter().filter(|lane| !holds(**lane)).count() == 0,
    )
}

fn select<L: Lane>(condition: Vec<L>, yes: Column<L>, no: &Column<L>) -> Option<Column<L>> {
    let bound = yes.bound.zip(no.bound).map(|(yes, no)| yes.max(no));
    let changes = merge(condition, &merge(yes.lanes, &no.lanes, L::sub), L::mul);
    (yes.bound.is_some() == no.bound.is_some()).then(|| Column { lanes: merge(changes, &no.lanes, L::add), bound })
}
