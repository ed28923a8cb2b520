//! What the runtime asks of a capability. A capability proposes; it cannot verify.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use jacobian_check::{Conclusion, Statement};
use jacobian_values::{Budget, Error, Field, Json, Object, Reader, Stop};
use serde::{Deserialize, Serialize};

use crate::Runtime;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Mode {
    Explore,
    Verify,
}

/// What search, help, forms and the reference are made from.
pub struct Listing {
    pub id: &'static str,
    pub title: &'static str,
    /// What it does, with its conventions for edge inputs.
    pub description: &'static str,
    /// Other words that someone might search by, separated by commas.
    pub tags: &'static str,
    /// How someone who lacks its name would ask for it. Only the search reads this.
    pub paraphrases: &'static str,
    pub provider: Provider,
    /// The first is the one that searches and errors show.
    pub examples: &'static [Example],
}

/// JSON text of a payload, and of the `output.value` that it gives.
pub struct Example {
    pub payload: &'static str,
    pub value: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Provider {
    pub name: &'static str,
    pub licence: &'static str,
}

impl Provider {
    pub const JACOBIAN: Provider = Provider { name: "jacobian", licence: "MIT" };
}

pub(crate) fn domain_of(capability_id: &str) -> &str {
    capability_id.split('.').next().unwrap_or_default()
}

impl Listing {
    pub fn domain(&self) -> &'static str {
        domain_of(self.id)
    }

    pub fn default_mode(&self) -> Mode {
        let checks = ["lean.check", "spec.check", "spec.report", "spec.goals", "spec.prove"];
        if self.id.ends_with(".verify") || checks.contains(&self.id) { Mode::Verify } else { Mode::Explore }
    }
}

pub trait Capability: Sync {
    fn listing(&self) -> &Listing;

    /// The relation that its answers are checked by, where that is always the same one.
    fn statement(&self) -> Option<&'static Statement>;

    fn modes(&self) -> &'static [Mode] {
        &[Mode::Explore, Mode::Verify]
    }

    fn payload_fields(&self) -> Vec<Field>;

    fn output_fields(&self) -> Vec<Field>;

    /// Reads the payload, sets `job.subject`, and looks for the answer.
    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error>;
}

pub struct Job<'a> {
    pub runtime: &'a Runtime,
    pub budget: &'a Budget,
    pub reader: Reader<'a>,
    pub mode: Mode,
    /// Whether a checker will run. If not, a certificate that costs extra can be left out.
    pub certify: bool,
    /// Set once the payload is read, so that a call which is then stopped can still say what it was about.
    pub subject: Option<Subject>,
    /// Those that have worked on this call.
    pub(crate) solvers: &'a Mutex<Vec<String>>,
    /// Another capability asked, so nothing needs the subject.
    pub(crate) is_nested: bool,
    pub(crate) lacks_certificate: AtomicBool,
}

impl Job<'_> {
    /// Whether a costly part of the certificate can be left out. If so, the rest of it is dropped too.
    pub fn forgoes_certificate(&self) -> bool {
        let is_unchecked = !self.certify && self.subject.iter().all(|subject| subject.source == Source::Producer);
        self.lacks_certificate.store(is_unchecked, Relaxed);
        is_unchecked
    }
}

pub struct Subject {
    pub statement: &'static Statement,
    /// Canonical.
    pub input: Json,
    pub source: Source,
    /// The capability that can find a missing certificate, and its payload beyond the input.
    pub producer: String,
    pub options: Object,
}

/// Whose fault it is if the checker refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Producer,
    Caller,
}

pub enum Finding<A = Json, C = Json> {
    /// With its certificate, unless none was asked for.
    Answer(A, Option<C>),
    /// A search that found nothing, which proves nothing.
    Nothing { searched: String, stopped: Option<Stop> },
    /// An interrupted search: the output fields that it has, such as its best witness and bounds, and what is left.
    Partial { best: Json, obligation: String, stopped: Stop },
    /// A conclusion that no checker has seen, so it stays `HEURISTIC`.
    Opinion(Box<Opinion>),
}

pub struct Opinion {
    pub claim: String,
    pub conclusion: Conclusion,
    pub scope: String,
    pub output: Json,
    pub stopped: Option<Stop>,
}

impl<A, C> Finding<A, C> {
    pub fn certified(answer: A, certificate: C) -> Self {
        Finding::Answer(answer, Some(certificate))
    }
}
