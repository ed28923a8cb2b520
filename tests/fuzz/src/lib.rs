//! What must hold of each reader on any bytes. A target panics where it does not, and says whether it accepted them.

// Private to the catalog, whose algorithms the fuzzer's build leaves out.
#[allow(dead_code)]
#[path = "../../../kernel/catalog/src/spec/file.rs"]
mod claims_file;
mod mutation;
mod proofs;
mod texts;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use jacobian_values::{Budget, Monitor, Stop};
pub use mutation::mutate;
pub use proofs::SEPARATOR;
pub use texts::{AS_JSON, READERS};

pub type Target = fn(&[u8]) -> bool;

pub const TARGETS: [(&str, Target); 9] = [
    ("notation", texts::notation),
    ("claims", texts::claims),
    ("evidence", proofs::evidence),
    ("dimacs", texts::dimacs),
    ("graph6", texts::graph6),
    ("smtlib", texts::smtlib),
    ("lrat", |bytes| proofs::clausal(bytes, "lrat")),
    ("drat", |bytes| proofs::clausal(bytes, "drat")),
    ("alethe", proofs::alethe),
];

/// Counts polls in place of time, so that every run of an input is the same.
struct Polls(AtomicU32);

impl Monitor for Polls {
    fn poll(&self, _: &'static str) -> Result<(), Stop> {
        if self.0.fetch_add(1, Relaxed) < 200 { Ok(()) } else { Err(Stop::Timeout) }
    }

    /// Leaves 64 MiB to ask for.
    fn memory_in_use(&self) -> u64 {
        (1536 - 64) << 20
    }
}

/// About ten milliseconds, so an input that takes seconds has found work that nothing charges.
fn budget() -> Budget {
    let budget = Budget::new(Polls(AtomicU32::new(0)));
    budget.allow(10_000_000);
    budget
}
