//! A store in memory.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::Bound::{Excluded, Included};
use std::sync::{Mutex, MutexGuard, PoisonError};

use jacobian_values::{Arrange, Digest, Error, Problem};

use super::{ArtifactVisitor, Changes, Held, RowVisitor, Snapshot, Store, Work, link};

#[derive(Default)]
pub struct Rows(BTreeMap<String, String>);

impl Rows {
    pub fn get(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    /// As [`Snapshot::rows`].
    pub fn visit(&self, from: &str, below: &str, visit: RowVisitor) -> Result<(), Error> {
        for (key, value) in self.0.range::<str, _>((Included(from), Excluded(below))).rev() {
            if !visit(key, value)? {
                break;
            }
        }
        Ok(())
    }

    pub fn apply(&mut self, changes: Changes) {
        for (key, value) in changes {
            match value {
                Some(value) => self.0.insert(key, value),
                None => self.0.remove(&key),
            };
        }
    }
}

/// For a library or a page. Past 256 MiB the least recent calls are forgotten, except what a workspace links to.
#[derive(Default)]
pub struct MemoryStore(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    artifacts: HashMap<Digest, Artifact>,
    calls: VecDeque<Vec<Digest>>,
    /// Of what `calls` mention.
    bytes: usize,
    arrivals: u64,
    rows: Rows,
}

struct Artifact {
    content: Vec<u8>,
    /// The number of `calls` that stored it.
    uses: usize,
    arrival: u64,
}

impl MemoryStore {
    const CAPACITY: usize = 256 << 20;
    /// What keeping a mention of an artifact costs, beside its content.
    const OVERHEAD: usize = 128;

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn put(&self, new: &[(Digest, &[u8])]) -> Result<(), Problem> {
        let Kept { artifacts, calls, bytes, arrivals, rows } = &mut *self.kept();
        for (digest, content) in new {
            *arrivals += 1;
            let arrived = || Artifact { content: content.to_vec(), uses: 0, arrival: *arrivals };
            let artifact = artifacts.entry(*digest).or_insert_with(arrived);
            *bytes += Self::OVERHEAD + if artifact.uses == 0 { content.len() } else { 0 };
            artifact.uses += 1;
        }
        calls.push_back(new.iter().map(|(digest, _)| *digest).collect());
        while *bytes > Self::CAPACITY && calls.len() > 1 {
            for digest in calls.pop_front().unwrap_or_default() {
                let artifact = artifacts.get_mut(&digest).expect("counted when stored");
                artifact.uses -= 1;
                *bytes -= Self::OVERHEAD;
                if artifact.uses == 0 {
                    *bytes -= artifact.content.len();
                    if rows.get(&link(digest)).is_none() {
                        artifacts.remove(&digest);
                    }
                }
            }
        }
        Ok(())
    }

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        self.kept().artifact(digest)
    }

    fn read(&self, work: Work<()>) -> Result<(), Error> {
        work(&*self.kept())
    }

    fn change(&self, work: Work<Changes>) -> Result<(), Error> {
        let mut kept = self.kept();
        work(&*kept).map(|changes| kept.rows.apply(changes))
    }
}

impl Snapshot for Kept {
    fn artifact(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        Ok(self.artifacts.get(&digest).map(|artifact| artifact.content.clone()))
    }

    fn artifacts(&self, visit: ArtifactVisitor) -> Result<(), Error> {
        let mut artifacts: Vec<_> = self.artifacts.iter().collect();
        artifacts.arrange_by_key(|(_, artifact)| artifact.arrival);
        artifacts.into_iter().try_for_each(|(digest, Artifact { content, .. })| {
            visit(Held { digest: *digest, bytes: content.len() as u64, content })
        })
    }

    fn row(&self, key: &str) -> Result<Option<String>, Problem> {
        Ok(self.rows.get(key))
    }

    fn rows(&self, from: &str, below: &str, visit: RowVisitor) -> Result<(), Error> {
        self.rows.visit(from, below, visit)
    }
}
