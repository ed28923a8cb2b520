//! The search for a case that settles a claim: small cases first, and then random ones.
//!
//! It is cut into pieces, whose tallies are added up in order. A piece that runs beside others is run again alone if
//! it went past what was left for it. So the outcome depends on neither the threads nor the clock.

use std::ops::Range;

use jacobian_values::claim::{Prefix, Program};
use jacobian_values::{Budget, Error, Json, Stop};

use super::space::MANY;
use super::walk::{Piece, Walker};
use super::{Calls, Classes, Machine};
use crate::parallel;

/// Units of work, about two seconds on one core.
pub const USUAL_WORK: u64 = 1 << 31;

/// A thread's own memory is not counted, so it takes only cases too brief to fill much.
const WORK_BESIDE_OTHERS: u64 = 1 << 25;

const PIECES: u64 = 16;

/// The levels of small cases are one piece each until they have taken this much work.
const WORK_BEFORE_THREADS: u64 = 1 << 21;

#[derive(Clone, Copy)]
pub struct Extent {
    pub work: u64,
    /// Cases, with those that a `where` turns away.
    pub visits: u64,
    pub work_for_one: u64,
}

impl Extent {
    pub const ALL: Extent = Extent { work: u64::MAX, visits: u64::MAX, work_for_one: u64::MAX };

    pub fn of_work(work: u64) -> Extent {
        Extent { work, visits: u64::MAX, work_for_one: work / 4 }
    }

    fn quarters(self, count: u64) -> Extent {
        let share = |amount: u64| if amount == u64::MAX { amount } else { amount - amount / 4 * (4 - count) };
        Extent { work: share(self.work), visits: share(self.visits), ..self }
    }

    fn after(self, tally: &Tally) -> Extent {
        Extent { work: self.work.saturating_sub(tally.work), visits: self.visits.saturating_sub(tally.visits), ..self }
    }
}

#[derive(Default)]
pub struct Tally {
    pub witness: Option<Json>,
    /// Those that were decided, and how many of them were random.
    pub cases: u64,
    pub random_cases: u64,
    pub undecided: u64,
    /// The first undecided case, and why.
    pub doubt: Option<(Json, Error)>,
    /// Every case was visited.
    pub is_complete: bool,
    /// Every case in which each variable is among this many first members of its domain was visited.
    pub depth: u64,
    pub stopped: Option<Stop>,
    pub work: u64,
    pub(super) visits: u64,
    /// A piece ran out of its extent.
    pub(super) is_cut: bool,
    /// The first variable, and any later one, has members beyond this level.
    pub(super) goes_on: [bool; 2],
    pub(super) is_endless: bool,
    pub(super) met_a_long_case: bool,
}

impl Tally {
    /// Says whether to go on.
    fn add(&mut self, piece: Tally) -> bool {
        self.cases += piece.cases;
        self.random_cases += piece.random_cases;
        self.undecided += piece.undecided;
        self.work += piece.work;
        self.visits += piece.visits;
        self.goes_on = [0, 1].map(|variable| self.goes_on[variable] || piece.goes_on[variable]);
        self.is_endless |= piece.is_endless;
        self.doubt = self.doubt.take().or(piece.doubt);
        (self.witness, self.stopped) = (piece.witness, piece.stopped);
        self.witness.is_none() && self.stopped.is_none() && !piece.is_cut
    }
}

pub struct Search<'a> {
    pub program: &'a Program,
    pub prefix: &'a Prefix<'a>,
    pub calls: &'a (dyn Fn() -> Box<dyn Calls + 'a> + Sync),
    pub seed: u64,
    /// This one's place from 0, and their number. A shard has every so manyth member of the first domain.
    pub shard: (u64, u64),
    pub budget: &'a Budget,
}

impl Search<'_> {
    /// A quarter of the extent is for random cases. A finite domain gets them on top, so that its size is extent enough.
    pub fn run(&self, extent: Extent) -> Tally {
        let (classes, mut tally) = (Classes::new(self.budget), Tally::default());
        self.small_cases(extent.quarters(if self.prefix.is_endless() { 3 } else { 4 }), &classes, &mut tally);
        if tally.witness.is_none()
            && tally.stopped.is_none()
            && !tally.is_complete
            && extent.work.min(extent.visits) < u64::MAX
        {
            let each = Extent {
                work: extent.work / 4 / PIECES,
                visits: (extent.visits / 4).div_ceil(PIECES),
                work_for_one: WORK_BESIDE_OTHERS / 4,
            };
            let (bits, visits) = (tally.depth.max(4).ilog2(), tally.visits + extent.visits / 4);
            let seed = |place: u64| self.seed ^ (self.shard.0 * PIECES + place).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let pieces = Vec::from_iter((0..PIECES).map(|place| Piece::Random { seed: seed(place), bits, each }));
            self.in_order(&pieces, Extent { work: u64::MAX, visits, ..extent }, &classes, &mut tally);
        }
        tally
    }

    /// Each level lets every variable reach further into its domain: by a quarter, or by a half where cases are cheap.
    fn small_cases(&self, extent: Extent, classes: &Classes, tally: &mut Tally) {
        let mut has_gaps = false;
        while tally.depth < MANY / 2 {
            let is_cheap = tally.depth > 64 && tally.work < 100 * tally.visits;
            let level = tally.depth..tally.depth + (tally.depth / if is_cheap { 2 } else { 4 }).max(1);
            let start = if has_gaps { 0 } else { level.start };
            let pieces = if tally.work < WORK_BEFORE_THREADS { 1 } else { PIECES.min(level.end - start) };
            let cut = |place: u64| start + ((level.end - start) as u128 * place as u128 / pieces as u128) as u64;
            let piece =
                |place| Piece::Small { firsts: Range { start: cut(place), end: cut(place + 1) }, level: level.clone() };
            tally.goes_on = [false; 2];
            if !self.in_order(&Vec::from_iter((0..pieces).map(piece)), extent, classes, tally) {
                return;
            }
            (tally.depth, has_gaps) = (level.end, tally.goes_on[1]);
            if tally.goes_on == [false; 2] {
                tally.is_complete = !tally.is_endless;
                return;
            }
        }
    }

    /// Says whether all ran to their end, and found nothing.
    fn in_order(&self, pieces: &[Piece], extent: Extent, classes: &Classes, tally: &mut Tally) -> bool {
        let width = if pieces.len() > 1 { parallel::width().min(PIECES as usize) } else { 1 };
        for round in pieces.chunks(if width > 1 { 2 * width } else { 1 }) {
            let beside = Extent { work_for_one: extent.work_for_one.min(WORK_BESIDE_OTHERS), ..extent.after(tally) };
            let early = match round.len() > 1 && !tally.met_a_long_case {
                true => parallel::map(round.iter().collect(), |piece| Ok(self.walk(piece, beside, true, classes)))
                    .unwrap_or_default(),
                false => Vec::new(),
            };
            let mut early = early.into_iter();
            for piece in round {
                let (left, found) = (extent.after(tally), early.next());
                tally.met_a_long_case |= found.as_ref().is_some_and(|found| found.met_a_long_case);
                let is_first = (left.work, left.visits) == (beside.work, beside.visits);
                let fits = |found: &Tally| {
                    !found.met_a_long_case && (is_first || (found.work < left.work && found.visits < left.visits))
                };
                if !tally.add(found.filter(fits).unwrap_or_else(|| self.walk(piece, left, false, classes))) {
                    return false;
                }
            }
        }
        true
    }

    fn walk(&self, piece: &Piece, extent: Extent, is_beside_others: bool, classes: &Classes) -> Tally {
        let (budget, mut calls) = (self.budget.fork(), (self.calls)());
        let machine = Machine::new(self.program, &mut *calls, classes, &budget);
        parallel::alone(|| Walker::new(machine, self.prefix, self.shard, extent, is_beside_others).run(piece))
    }
}
