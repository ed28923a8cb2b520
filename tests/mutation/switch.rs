//! Turns one mutant on, and tells what each would do. Only the mutated copy of `check` has this module.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};

use jacobian_values::{Budget, Integer, Rational, Stop};
use serde_json::json;

use crate::{Checked, Evidence};

/// Zero for none.
static ACTIVE: LazyLock<AtomicU32> = LazyLock::new(|| std::env::var("MUTANT").map_or(0, |n| n.parse().unwrap()).into());
static LOG: LazyLock<Option<std::fs::File>> =
    LazyLock::new(|| Some(std::fs::File::create(std::env::var_os("MUTATION_LOG")?).unwrap()));

thread_local! {
    /// During a check, the mutants that would have changed a value.
    static INFECTED: RefCell<Option<BTreeSet<u32>>> = const { RefCell::new(None) };
}

/// Logs how a mutant could show in this test.
fn note(mutant: u32, effect: &'static str) {
    static NOTED: Mutex<BTreeSet<(u32, &str)>> = Mutex::new(BTreeSet::new());
    let is_new = NOTED.lock().unwrap().insert((mutant, effect));
    if is_new && let Some(mut log) = LOG.as_ref() {
        log.write_all(format!("{effect} {mutant}\n").as_bytes()).unwrap();
    }
}

/// Called only where the mutant would change a value.
fn fires(mutant: u32) -> bool {
    if INFECTED.with_borrow_mut(|infected| infected.as_mut().map(|set| set.insert(mutant))).is_none() {
        note(mutant, "differs");
    }
    ACTIVE.load(Relaxed) == mutant
}

pub fn forced(mutant: u32, to: bool, value: bool) -> bool {
    if value != to && fires(mutant) { to } else { value }
}

pub fn dropped<E>(mutant: u32, result: Result<(), E>) -> Result<(), E> {
    if result.is_err() && fires(mutant) { Ok(()) } else { result }
}

/// What has an order that a slip could put in the place of equality.
pub trait Number {}
impl<T: Number> Number for &T {}
macro_rules! numbers {
    ($($name:ty),*) => { $(impl Number for $name {})* };
}
numbers!(u8, u16, u32, u64, u128, usize, i8, i32, i64, i128, isize, Integer, Rational);

pub fn equal<A: Number + PartialOrd<B>, B>(mutant: u32, left: &A, right: &B) -> bool {
    left == right || fires(mutant + u32::from(left > right))
}

pub fn less<A: PartialOrd<B>, B>(mutant: u32, left: &A, right: &B) -> bool {
    left < right || (left.partial_cmp(right) == Some(Ordering::Equal) && fires(mutant))
}

pub fn greater<A: PartialOrd<B>, B>(mutant: u32, left: &A, right: &B) -> bool {
    left > right || (left.partial_cmp(right) == Some(Ordering::Equal) && fires(mutant))
}

pub trait Quantifiers: Iterator + Sized {
    /// The mutant is `any`, except that it still holds of nothing, so that it only weakens.
    fn weak_all(mut self, mutant: u32, mut test: impl FnMut(Self::Item) -> bool) -> bool {
        let mut has_passed = false;
        let holds = self.all(|item| test(item).then(|| has_passed = true).is_some());
        holds || (fires(mutant) && (has_passed || self.any(test)))
    }

    fn weak_any(self, mutant: u32, mut test: impl FnMut(Self::Item) -> bool) -> bool {
        !self.weak_all(mutant, |item| !test(item))
    }
}
impl<I: Iterator> Quantifiers for I {}

/// The result of a check, and the mutants that could change it.
pub fn infected<T>(check: impl FnOnce() -> T) -> (T, BTreeSet<u32>) {
    let outer = INFECTED.replace(Some(BTreeSet::new()));
    let result = check();
    (result, INFECTED.replace(outer).unwrap())
}

/// Runs out after a little work.
pub fn short_budget() -> Budget {
    let polls = AtomicU32::new(0);
    Budget::new(move || if polls.fetch_add(1, Relaxed) < 100 { Ok(()) } else { Err(Stop::Timeout) })
}

pub const ACCEPTED: u8 = 0;
const CRASHED: u8 = 255;

/// A result in one byte, so that a process can exit with it.
fn outcome<T>(result: &Checked<T>) -> u8 {
    let Err(refusal) = result else { return ACCEPTED };
    let mut hasher = DefaultHasher::new();
    format!("{refusal:?}").hash(&mut hasher);
    1 + (hasher.finish() % 254) as u8
}

unsafe extern "C" {
    fn fork() -> i32;
    fn alarm(seconds: u32) -> u32;
    fn waitpid(process: i32, status: *mut i32, options: i32) -> i32;
    safe fn _exit(status: i32) -> !;
}

/// The outcome with a mutant on. It runs in a child process, since without its guards a checker may hang or abort.
pub fn trial<T>(mutant: u32, check: &dyn Fn(&Budget) -> Checked<T>) -> u8 {
    let child = unsafe { fork() };
    assert!(child >= 0, "no process for a trial");
    if child == 0 {
        unsafe { alarm(2) };
        std::panic::set_hook(Box::new(|_| _exit(CRASHED.into())));
        ACTIVE.store(mutant, Relaxed);
        _exit(outcome(&infected(|| check(&short_budget())).0).into());
    }
    let mut status = 0;
    unsafe { waitpid(child, &mut status, 0) };
    if status & 0x7f == 0 { (status >> 8) as u8 } else { CRASHED }
}

fn has_trials_left(mutant: u32) -> bool {
    static COUNTS: Mutex<BTreeMap<u32, u32>> = Mutex::new(BTreeMap::new());
    let most = std::env::var("MUTATION_TRIALS").unwrap().parse().unwrap();
    *COUNTS.lock().unwrap().entry(mutant).and_modify(|count| *count += 1).or_insert(1) <= most
}

/// Stands around the gate's call of a checker. It logs the evidence, and the mutants that change a refusal.
pub fn observed<T>(evidence: &Evidence, budget: &Budget, check: &dyn Fn(&Budget) -> Checked<T>) -> Checked<T> {
    let Some(mut log) = LOG.as_ref() else { return check(budget) };
    let (result, mutants) = infected(|| catch_unwind(AssertUnwindSafe(|| check(budget))));
    let result = result.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let Evidence { relation, input, answer, certificate, .. } = evidence;
    let parts = json!({"relation": relation, "input": input, "answer": answer, "certificate": certificate});
    log.write_all(format!("evidence {parts}\n").as_bytes()).unwrap();
    if matches!(&result, Err(refusal) if !matches!(**refusal, crate::Refusal::Stopped(_))) {
        let usual = outcome(&result);
        for mutant in mutants.into_iter().filter(|mutant| has_trials_left(*mutant)) {
            match trial(mutant, check) {
                same if same == usual => {}
                ACCEPTED => note(mutant, "accepts"),
                _ => note(mutant, "differs"),
            }
        }
    }
    result
}
