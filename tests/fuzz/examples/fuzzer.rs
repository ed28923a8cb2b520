//! libFuzzer on the target that FUZZ_TARGET names. It goes on past a panic, and keeps the input in FUZZ_FINDINGS.

#![no_main]

use std::sync::{LazyLock, Mutex};
use std::{env, fs, panic};

use jacobian_fuzz::{TARGETS, Target, mutate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static NAME: LazyLock<String> = LazyLock::new(|| env::var("FUZZ_TARGET").expect("FUZZ_TARGET"));
static TARGET: LazyLock<Target> = LazyLock::new(|| TARGETS.iter().find(|(name, _)| *name == *NAME).expect("a name").1);
/// Where the present input first panicked, and with what words.
static PANIC: Mutex<Option<(String, String)>> = Mutex::new(None);

fn note(panic: &panic::PanicHookInfo) {
    let place = panic.location().map(ToString::to_string).unwrap_or_default().replace('/', "-");
    PANIC.lock().unwrap().get_or_insert((place, panic.to_string()));
}

fuzz_target!(init: panic::set_hook(Box::new(note)), |bytes: &[u8]| {
    let target = *TARGET;
    let _ = panic::catch_unwind(|| target(bytes));
    if let Some((place, words)) = PANIC.lock().unwrap().take() {
        // One file for each place and each pair of leading bytes, which tell readers apart, holds the shortest input.
        let lead = bytes.iter().take(if *NAME == "evidence" { 24 } else { 1 }).map(|byte| usize::from(*byte));
        let path = format!("{}/{}-{place}-{}", env::var("FUZZ_FINDINGS").unwrap(), *NAME, lead.sum::<usize>());
        if fs::metadata(&path).map_or(true, |kept| kept.len() > bytes.len() as u64) {
            fs::write(&path, bytes).and(fs::write(path + ".txt", words)).unwrap();
        }
    }
});

fuzz_mutator!(|bytes: &mut [u8], size: usize, room: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let is_ours = random.u8(..4) < if *NAME == "evidence" { 3 } else { 1 };
    match is_ours.then(|| mutate(&bytes[..size], &mut random)) {
        Some(mutant) if mutant.len() <= room => {
            bytes[..mutant.len()].copy_from_slice(&mutant);
            mutant.len()
        }
        _ => fuzzer_mutate(bytes, size, room),
    }
});
