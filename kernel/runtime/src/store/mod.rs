//! What the runtime asks of a store: artifacts by their digest, and ordered rows of text for workspaces.

mod folder;
mod memory;
mod upkeep;

use std::collections::BTreeMap;

pub use folder::{prover_folder, state_folder};
use jacobian_values::{Budget, Digest, Error, Problem};
pub use memory::{MemoryStore, Rows};

pub use crate::knowledge::summary;

/// Rows to write, or to remove where the value is `None`.
pub type Changes = BTreeMap<String, Option<String>>;

pub type Work<'a, T> = &'a mut dyn FnMut(&dyn Snapshot) -> Result<T, Error>;

/// Takes a key and its value, and says whether to go on.
pub type RowVisitor<'a> = &'a mut dyn FnMut(&str, &str) -> Result<bool, Error>;
pub type ArtifactVisitor<'a> = &'a mut dyn FnMut(Held) -> Result<(), Error>;
pub type SummaryVisitor<'a> = &'a mut dyn FnMut(Digest, &str) -> Result<(), Error>;

/// The runtime checks the digest of each artifact that it reads. A store that has only `put` and `get` serves
/// for mathematics alone.
pub trait Store: Send + Sync {
    /// Keeps all of these or none. Once it returns, they outlive the process.
    fn put(&self, artifacts: &[(Digest, &[u8])]) -> Result<(), Problem>;

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem>;

    fn read(&self, _: Work<()>) -> Result<(), Error> {
        Err(only_artifacts())
    }

    /// Makes all the changes or none, as if no other writer ran meanwhile. The work may be run more than once.
    fn change(&self, _: Work<Changes>) -> Result<(), Error> {
        Err(only_artifacts())
    }

    /// Removes the artifacts that the work names, in that order, as if no other writer ran meanwhile.
    fn remove(&self, _: Work<Vec<Digest>>) -> Result<(), Error> {
        Err(only_artifacts())
    }

    /// Comes before each search, so that a store can keep summaries without slowing `put`.
    fn prepare_search(&self, _: &Budget) -> Result<(), Error> {
        Ok(())
    }
}

fn only_artifacts() -> Error {
    Error::new("store", "this store only keeps artifacts by their digest", "")
}

/// A store whose rows do not change while it is read.
pub trait Snapshot {
    fn artifact(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem>;

    /// Oldest first.
    fn artifacts(&self, visit: ArtifactVisitor) -> Result<(), Error>;

    /// The [`summary`] of each artifact that has one, oldest first.
    fn summaries(&self, visit: SummaryVisitor) -> Result<(), Error> {
        self.artifacts(&mut |held| summary(&held).map_or(Ok(()), |summary| visit(held.digest, &summary)))
    }

    fn row(&self, key: &str) -> Result<Option<String>, Problem>;

    /// The rows with `from <= key < below`, last first.
    fn rows(&self, from: &str, below: &str, visit: RowVisitor) -> Result<(), Error>;
}

impl dyn Snapshot + '_ {
    /// The rows whose keys start with `prefix`, last first, by the rest of their keys, which is ASCII.
    pub(crate) fn under(&self, prefix: &str, visit: RowVisitor) -> Result<(), Error> {
        self.rows(prefix, &format!("{prefix}\x7f"), &mut |key, value| visit(&key[prefix.len()..], value))
    }
}

pub struct Held<'a> {
    pub digest: Digest,
    pub bytes: u64,
    /// Of a part, which may be huge, the first [`Held::START`] bytes will do.
    pub content: &'a [u8],
}

impl Held<'_> {
    pub const START: usize = 16;

    /// Canonical JSON has its keys in order, so the first one tells.
    pub fn is_part(start: &[u8]) -> bool {
        start.starts_with(br#"{"content":"#)
    }
}

const LINKS: &str = "link/";

/// The key of the row which says that a workspace needs an artifact.
pub(crate) fn link(digest: Digest) -> String {
    format!("{LINKS}{digest}")
}

/// The artifact that a row keeps from being pruned, if it is such a row.
pub fn linked(key: &str) -> Option<Digest> {
    Digest::parse(key.strip_prefix(LINKS)?)
}

impl crate::Runtime {
    pub(crate) fn reading<T>(&self, mut work: impl FnMut(&dyn Snapshot) -> Result<T, Error>) -> Result<T, Error> {
        let mut outcome = None;
        self.store.read(&mut |snapshot| work(snapshot).map(|done| outcome = Some(done)))?;
        Ok(outcome.expect("a store runs the work or fails"))
    }

    pub(crate) fn changing<T>(
        &self,
        mut work: impl FnMut(&dyn Snapshot) -> Result<(T, Changes), Error>,
    ) -> Result<T, Error> {
        let mut outcome = None;
        self.store.change(&mut |snapshot| {
            let (done, changes) = work(snapshot)?;
            outcome = Some(done);
            Ok(changes)
        })?;
        Ok(outcome.expect("a store runs the work or fails"))
    }
}
