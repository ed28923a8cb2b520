//! One piece of a search.

use std::ops::Range;

use fastrand::Rng;
use jacobian_values::claim::{Op, Prefix, Term};
use jacobian_values::{Error, Json, Object, Stop};

use super::machine::{BLOCK, LEAST_BLOCK};
use super::space::{Order, Space};
use super::{Extent, Machine, Tally, columns};

pub(super) enum Piece {
    /// The cases whose largest index is in `level`, and whose first is in `firsts`.
    Small {
        firsts: Range<u64>,
        level: Range<u64>,
    },
    Random {
        seed: u64,
        bits: u32,
        each: Extent,
    },
}

pub(super) struct Walker<'a> {
    machine: Machine<'a>,
    prefix: &'a Prefix<'a>,
    shard: (u64, u64),
    extent: Extent,
    is_beside_others: bool,
    tally: Tally,
    /// The cases that passed a limit.
    too_large: u32,
}

/// The piece is over, and its tally says why.
struct Ended;

/// Later cases are larger still, so even a search of every case gives up.
const MOST_TOO_LARGE: u32 = 100;

/// An undecided case counts as this much work at least, so that a claim with nothing else ends soon.
const WORK_OF_A_DOUBT: u64 = 2000;

impl<'a> Walker<'a> {
    pub fn new(
        machine: Machine<'a>,
        prefix: &'a Prefix<'a>,
        shard: (u64, u64),
        extent: Extent,
        is_beside_others: bool,
    ) -> Self {
        Walker { machine, prefix, shard, extent, is_beside_others, tally: Tally::default(), too_large: 0 }
    }

    pub fn run(mut self, piece: &Piece) -> Tally {
        _ = match piece {
            Piece::Small { firsts, level } => self.small(0, Some(firsts), level, level.start == 0 && self.shard.0 == 0),
            Piece::Random { seed, bits, each } => self.random(&mut Rng::with_seed(*seed), *bits, *each),
        };
        self.tally
    }

    /// The leading variables before this step.
    fn case(&self, step: usize) -> Json {
        let (machine, budget) = (&self.machine, jacobian_values::Budget::unlimited());
        let binding = |step: &&Term| match step.op {
            Op::Bind(variable) => {
                Some((machine.program.variables[variable].clone(), machine.values[variable].to_json(&budget).ok()?))
            }
            _ => None,
        };
        self.prefix.steps[..step].iter().filter_map(binding).collect::<Object>().into()
    }

    /// Does one case's worth of work. The inner error leaves the case undecided.
    #[inline]
    fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Machine<'a>) -> Result<T, Error>,
    ) -> Result<Result<T, Error>, Ended> {
        let (budget, most) = (self.machine.budget, self.extent.work_for_one);
        if self.too_large >= MOST_TOO_LARGE
            || self.tally.work >= self.extent.work
            || self.tally.visits >= self.extent.visits
        {
            self.tally.is_cut = true;
            return Err(Ended);
        }
        let before = budget.spent();
        budget.allow(most);
        let result = work(&mut self.machine);
        let result = self.machine.charge().and(result);
        let spent = budget.spent().saturating_sub(before);
        self.tally.work += spent.min(most);
        match result {
            Err(Error::Stopped(stop @ (Stop::Timeout | Stop::Cancelled))) => {
                self.tally.stopped = Some(stop);
                Err(Ended)
            }
            _ if spent > most && self.is_beside_others => {
                self.tally.met_a_long_case = true;
                Err(Ended)
            }
            _ if spent > most => Ok(Err(Stop::ALLOWANCE.into())),
            result => Ok(result),
        }
    }

    #[cold]
    fn doubt(&mut self, step: usize, error: Error) {
        self.tally.undecided += 1;
        self.too_large += u32::from(matches!(error, Error::Stopped(_)));
        self.tally.work += if matches!(error, Error::Stopped(_)) { 1000 * WORK_OF_A_DOUBT } else { WORK_OF_A_DOUBT };
        if self.tally.doubt.is_none() {
            self.tally.doubt = Some((self.case(step), error));
        }
    }

    /// Takes the body's value in one case, or nothing if a `where` turned the case away.
    #[inline]
    fn record(&mut self, step: usize, outcome: Result<Option<bool>, Error>) -> Result<(), Ended> {
        self.tally.visits += 1;
        match outcome {
            Ok(None) => {}
            Ok(Some(truth)) if truth != self.prefix.decisive => self.tally.cases += 1,
            Ok(Some(_)) => {
                self.tally.witness = Some(self.case(step));
                return Err(Ended);
            }
            Err(error) => self.doubt(step, error),
        }
        Ok(())
    }

    /// `firsts` is there until the first variable is bound. `is_new` is whether no earlier level came this way.
    fn small(
        &mut self,
        step: usize,
        firsts: Option<&Range<u64>>,
        level: &Range<u64>,
        is_new: bool,
    ) -> Result<(), Ended> {
        let (steps, body) = (&self.prefix.steps, self.prefix.body);
        let Some(&term) = steps.get(step) else {
            let outcome = if is_new { self.attempt(|machine| machine.truth(body).map(Some))? } else { return Ok(()) };
            return self.record(step, outcome);
        };
        let opened = self.attempt(|machine| {
            let Op::Bind(variable) = term.op else { return machine.value(term).map(|_| None) };
            let mut space = Space::new(machine, &term.parts[0], Some(variable), Order::SmallFirst)?;
            Ok(Some((space.len_up_to(level.end + 1)?, space, variable)))
        })?;
        let (length, space, variable) = match opened {
            Ok(Some(opened)) => opened,
            Ok(None) => return self.small(step + 1, firsts, level, is_new),
            Err(error) => return if is_new { self.record(step, Err(error)) } else { Ok(()) },
        };
        self.tally.goes_on[usize::from(firsts.is_none())] |= length > level.end;
        self.tally.is_endless |= space.is_endless;
        let (is_new, is_last) = (is_new && firsts.is_none(), step + 1 == steps.len());
        let ((place, stride), Range { start, end }) =
            firsts.map_or(((0, 1), 0..level.end), |firsts| (self.shard, firsts.clone()));
        let (start, end) = (if is_last && !is_new { start.max(level.start) } else { start }, end.min(length));
        let mut start = start + (place + stride - start % stride) % stride;
        let in_columns = is_last && start + LEAST_BLOCK <= end && columns::may_hold(self.machine.program, term, body);
        while start < end {
            let block = start..end.min(start + BLOCK * stride);
            start += BLOCK * stride;
            if in_columns && self.sweep(&space, (block.clone(), stride), term)? {
                continue;
            }
            for index in block.step_by(stride as usize) {
                let outcome = self.attempt(|machine| {
                    let Some(member) = machine.member(&space, index)? else { return Ok(None) };
                    machine.values[variable] = member;
                    Ok(if machine.admits(term)? { Some(!is_last || machine.truth(body)?) } else { None })
                })?;
                match (outcome, is_new || index >= level.start) {
                    (Ok(Some(_)), is_new) if !is_last => self.small(step + 1, None, level, is_new)?,
                    (outcome, true) => self.record(step + 1, outcome)?,
                    (_, false) => {}
                }
            }
        }
        Ok(())
    }

    /// Says whether the whole block was decided, with no witness in it.
    fn sweep(&mut self, space: &Space, (block, stride): (Range<u64>, u64), binder: &Term) -> Result<bool, Ended> {
        let (Prefix { body, decisive, .. }, visits) = (self.prefix, (block.end - block.start).div_ceil(stride));
        let swept = self.attempt(|machine| machine.sweep(space, (block, stride), binder, body))?;
        let Some((cases, 0)) = swept.ok().flatten().and_then(|swept| swept.count(*decisive)) else { return Ok(false) };
        let fits = visits <= self.extent.visits - self.tally.visits;
        if fits {
            self.tally.cases += cases;
            self.tally.visits += visits;
        }
        Ok(fits)
    }

    /// The numbers grow while their cases stay within reach. One that does not is passed over.
    fn random(&mut self, random: &mut Rng, least_bits: u32, each: Extent) -> Result<(), Ended> {
        let (prefix, mut most_bits, mut bits) = (self.prefix, 62, least_bits);
        (self.extent.work_for_one, self.is_beside_others) = (each.work_for_one, false);
        while self.tally.work < each.work && self.tally.visits < each.visits {
            let (size, mut reached) = (random.u32(least_bits.min(bits)..=bits), 0);
            let outcome = self.attempt(|machine| {
                for term in &prefix.steps {
                    if let Op::Bind(variable) = term.op {
                        let mut space = Space::new(machine, &term.parts[0], Some(variable), Order::SmallFirst)?;
                        let size =
                            if prefix.steps.len() > 1 && random.u8(..4) == 0 { random.u32(1..=size) } else { size };
                        let Some(member) = machine.draw(&mut space, size, random)? else { return Ok(None) };
                        machine.values[variable] = member;
                    }
                    reached += 1;
                    let goes_on = if let Op::Bind(_) = term.op {
                        machine.admits(term)?
                    } else {
                        machine.value(term).map(|_| true)?
                    };
                    if !goes_on {
                        return Ok(None);
                    }
                }
                machine.truth(prefix.body).map(Some)
            })?;
            if let Err(Error::Stopped(_)) = outcome {
                most_bits = (size - 1).max(1);
                self.tally.work += 100 * WORK_OF_A_DOUBT;
                self.record(reached, Ok(None))?;
            } else {
                self.record(reached, outcome)?;
            }
            bits = (bits + 1).min(most_bits);
            self.tally.random_cases = self.tally.cases;
        }
        Ok(())
    }
}
