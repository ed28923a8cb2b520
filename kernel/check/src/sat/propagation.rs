//! Unit propagation for the DRAT checker, with two watched literals a clause.
//!
//! Soundness rests on two facts: a literal is implied only by a live clause whose other literals are all false, and
//! `justify` marks every clause behind a literal. The tiers decide only which clauses are tried first.

use jacobian_values::{Budget, Stop};

use super::codes::Code;

/// Where a clause starts in the arena: three words of header, then its literals, the two watched ones first.
pub(super) type Clause = u32;
pub(super) const NO_CLAUSE: Clause = u32::MAX;

const LENGTH: usize = 0;
const TIER: usize = 1;
/// 0 until the clause is needed, and then the time of its latest use.
const USED: usize = 2;
const HEADER: usize = 3;

/// Short or lately used.
const HOT: u32 = 0;
const NEEDED: u32 = 1;
const OTHER: u32 = 2;
const DEAD: u32 = 3;

#[derive(Clone, Copy)]
struct Watch {
    /// A literal of the clause. While it is true, the clause need not be read.
    blocker: Code,
    clause: Clause,
}

#[derive(Default)]
pub(super) struct Propagator {
    arena: Vec<u32>,
    /// For each tier and literal. A watch whose clause has left the tier is dropped when it is met.
    watches: [Vec<Vec<Watch>>; 3],
    /// The clauses that were live at the last `regroup`, and those that came alive since.
    attached: Vec<Clause>,
    /// 1 for a true literal, and -1 for a false one.
    values: Vec<i8>,
    reasons: Vec<Clause>,
    is_justified: Vec<bool>,
    trail: Vec<Code>,
    /// How much of the trail each tier has seen.
    heads: [usize; 3],
    pending: Vec<Code>,
    time: u32,
    next_regrouping: u32,
}

impl Propagator {
    pub fn make_room(&mut self, codes: usize, budget: &Budget) -> Result<(), Stop> {
        if let Some(more @ 1..) = codes.checked_sub(self.values.len()) {
            budget.allocate(more as u64, 80)?;
            self.watches.iter_mut().for_each(|tier| tier.resize_with(codes, Vec::new));
            self.values.resize(codes, 0);
            self.reasons.resize(codes / 2, NO_CLAUSE);
            self.is_justified.resize(codes / 2, false);
        }
        Ok(())
    }

    pub fn literals(&self, clause: Clause) -> &[Code] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize + LENGTH] as usize]
    }

    pub fn is_live(&self, clause: Clause) -> bool {
        self.arena[clause as usize + TIER] != DEAD
    }

    pub fn is_needed(&self, clause: Clause) -> bool {
        self.arena[clause as usize + USED] != 0
    }

    pub fn is_reason(&self, clause: Clause) -> bool {
        self.literals(clause).first().is_some_and(|first| self.reasons[*first as usize / 2] == clause)
    }

    pub fn live(&self) -> impl Iterator<Item = Clause> {
        self.attached.iter().copied().filter(|clause| self.is_live(*clause))
    }

    pub fn assigned(&self) -> usize {
        self.trail.len()
    }

    /// Adds a clause of distinct literals and propagates. Gives it, and a clause that is then false, if one is.
    pub fn add(&mut self, literals: &[Code], budget: &Budget) -> Result<(Clause, Option<Clause>), Stop> {
        if self.arena.capacity() - self.arena.len() < HEADER + literals.len() {
            // The memory limit also keeps every position below `NO_CLAUSE`.
            let more = HEADER + literals.len() + self.arena.len() / 8 + 1000;
            budget.allocate(more as u64, 4).and(Budget::unlimited().allocate((self.arena.len() + more) as u64, 4))?;
            self.arena.reserve_exact(more);
        }
        let clause = self.arena.len() as Clause;
        self.arena.extend([literals.len() as u32, DEAD, 0]);
        let is_open = |literal: &&Code| self.values[**literal as usize] >= 0;
        self.arena.extend(literals.iter().filter(is_open).chain(literals.iter().filter(|literal| !is_open(literal))));
        let open = literals.iter().filter(is_open).count();
        self.revive(clause);
        if open == 0 {
            return Ok((clause, Some(clause)));
        }
        if let (1, first) = (open, self.literals(clause)[0])
            && self.values[first as usize] == 0
        {
            self.assign(first, clause);
        }
        Ok((clause, self.propagate(budget)?))
    }

    pub fn delete(&mut self, clause: Clause) {
        self.arena[clause as usize + TIER] = DEAD;
    }

    /// The assignment must be the one under which the clause was deleted, and a `regroup` must have come between.
    pub fn revive(&mut self, clause: Clause) {
        self.attached.push(clause);
        self.watch(clause, OTHER);
    }

    fn watch(&mut self, clause: Clause, tier: u32) {
        self.arena[clause as usize + TIER] = tier;
        if let [first, second, ..] = *self.literals(clause) {
            self.watches[tier as usize][first as usize].push(Watch { blocker: second, clause });
            self.watches[tier as usize][second as usize].push(Watch { blocker: first, clause });
        }
    }

    /// Counts one check, and now and then sorts the live clauses into tiers again.
    pub fn tick(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.time += 1;
        if self.time < self.next_regrouping {
            return Ok(());
        }
        let live: Vec<_> = self.live().collect();
        budget.work(30 * self.attached.len() + self.values.len())?;
        self.watches.iter_mut().flatten().for_each(Vec::clear);
        let window = (50 + (live.len() + self.values.len()) / 50) as u32;
        for clause in &live {
            let tier = match self.arena[*clause as usize + USED] {
                0 => OTHER,
                used if self.time - used < window || self.literals(*clause).len() == 2 => HOT,
                _ => NEEDED,
            };
            self.watch(*clause, tier);
        }
        (self.attached, self.next_regrouping) = (live, self.time + window);
        Ok(())
    }

    #[inline]
    fn assign(&mut self, literal: Code, reason: Clause) {
        (self.values[literal as usize], self.values[literal as usize ^ 1]) = (1, -1);
        self.reasons[literal as usize / 2] = reason;
        self.trail.push(literal);
    }

    pub fn undo_to(&mut self, length: usize) {
        for literal in self.trail.drain(length..).map(|literal| literal as usize) {
            (self.values[literal], self.values[literal ^ 1]) = (0, 0);
            (self.reasons[literal / 2], self.is_justified[literal / 2]) = (NO_CLAUSE, false);
        }
        self.heads = self.heads.map(|head| head.min(length));
    }

    /// Assumes these literals false, and says whether that propagates to a conflict. If so, the clauses that led to it
    /// are marked as needed. The assumptions stay until they are undone.
    pub fn refutes(&mut self, literals: &[Code], budget: &Budget) -> Result<bool, Stop> {
        budget.work(10 * literals.len())?;
        for literal in literals {
            match self.values[*literal as usize] {
                0 => self.assign(literal ^ 1, NO_CLAUSE),
                1 => return self.justify(Some(*literal), None, budget).map(|()| true),
                _ => {}
            }
        }
        let Some(conflict) = self.propagate(budget)? else { return Ok(false) };
        self.justify(None, Some(conflict), budget).map(|()| true)
    }

    /// Marks a clause as needed, with the reasons behind its literals and behind `literal`, and theirs in turn.
    pub fn justify(&mut self, literal: Option<Code>, mut clause: Option<Clause>, budget: &Budget) -> Result<(), Stop> {
        self.pending.extend(literal);
        loop {
            if let Some(clause) = clause {
                budget.work(20 + self.literals(clause).len())?;
                self.arena[clause as usize + USED] = self.time.max(1);
                if self.arena[clause as usize + TIER] != HOT {
                    self.watch(clause, HOT);
                }
                let start = clause as usize + HEADER;
                for literal in &self.arena[start..][..self.arena[clause as usize + LENGTH] as usize] {
                    if !std::mem::replace(&mut self.is_justified[*literal as usize / 2], true) {
                        self.pending.push(*literal);
                    }
                }
            }
            let Some(next) = self.pending.pop() else { return Ok(()) };
            clause = Some(self.reasons[next as usize / 2]).filter(|reason| *reason != NO_CLAUSE);
        }
    }

    /// Gives a clause that has become false, if one has.
    fn propagate(&mut self, budget: &Budget) -> Result<Option<Clause>, Stop> {
        while let Some(tier) = (0..3).find(|tier| self.heads[*tier] < self.trail.len()) {
            let falsified = self.trail[self.heads[tier]] ^ 1;
            self.heads[tier] += 1;
            let mut watches = std::mem::take(&mut self.watches[tier][falsified as usize]);
            budget.work(10 + 5 * watches.len())?;
            let conflict = self.visit(&mut watches, tier, falsified);
            self.watches[tier][falsified as usize] = watches;
            if conflict.is_some() {
                return Ok(conflict);
            }
        }
        Ok(None)
    }

    #[inline]
    fn visit(&mut self, watches: &mut Vec<Watch>, tier: usize, falsified: Code) -> Option<Clause> {
        let mut index = 0;
        while let Some(&Watch { blocker, clause }) = watches.get(index) {
            if self.values[blocker as usize] > 0 {
                index += 1;
                continue;
            }
            let (header, rest) = self.arena[clause as usize..].split_at_mut(HEADER);
            let ([first, second, others @ ..], true) =
                (&mut rest[..header[LENGTH] as usize], header[TIER] == tier as u32)
            else {
                watches.swap_remove(index);
                continue;
            };
            if *first == falsified {
                std::mem::swap(first, second);
            }
            // The clause implies `first` only if all else is false, which is read here from the clause itself.
            assert!(*second == falsified, "a watch is on one of the first two literals");
            let first = *first;
            if self.values[first as usize] > 0 {
                watches[index].blocker = first;
            } else if let Some(open) = others.iter_mut().find(|literal| self.values[**literal as usize] >= 0) {
                if self.values[*open as usize] > 0 {
                    watches[index].blocker = *open;
                } else {
                    std::mem::swap(open, second);
                    self.watches[tier][*second as usize].push(Watch { blocker: first, clause });
                    watches.swap_remove(index);
                    continue;
                }
            } else if self.values[first as usize] < 0 {
                return Some(clause);
            } else {
                self.assign(first, clause);
            }
            index += 1;
        }
        None
    }
}
