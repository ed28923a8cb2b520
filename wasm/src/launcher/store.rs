//! A store of plain files, shared by every process that uses one state folder.
//!
//! Node has no file lock that ends with its process, so nothing here takes one. An artifact is a file named by its
//! digest. Workspaces are a journal of numbered changes, and a writer wins by being the one to make the next file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use jacobian_runtime::store::{ArtifactVisitor, Changes, Held, RowVisitor, Rows, Snapshot, Store, Work};
use jacobian_values::{Digest, Error, Problem};

use super::host;

const WHOLE: usize = isize::MAX as usize;

/// Each folder's name ends in its format's version: a later layout takes another folder.
const ARTIFACTS: &str = "artifacts-1";
const JOURNAL: &str = "notes-1";
const PRUNINGS: &str = "prunings-1";

pub struct FolderStore {
    state: PathBuf,
    journal: Mutex<Journal>,
}

/// As far as this process has read it.
#[derive(Default)]
struct Journal {
    length: u64,
    rows: Rows,
}

impl FolderStore {
    pub fn new(state: &Path) -> Self {
        FolderStore { state: state.to_owned(), journal: Mutex::default() }
    }

    pub fn create(&self) -> Result<PathBuf, Problem> {
        self.checked(host::make_private_folder(&self.path(ARTIFACTS))).map(|()| self.state.join(ARTIFACTS))
    }

    fn path(&self, inside: &str) -> String {
        self.state.join(inside).to_string_lossy().into_owned()
    }

    fn artifact_path(&self, digest: Digest) -> String {
        let digits = digest.hex();
        self.path(&format!("{ARTIFACTS}/{}/{}", &digits[..2], &digits[2..]))
    }

    fn next_change(&self, journal: &Journal) -> String {
        self.path(&format!("{JOURNAL}/{}", journal.length + 1))
    }

    fn checked<T>(&self, outcome: Result<T, impl Into<io::Error>>) -> Result<T, Problem> {
        let folder = self.state.display();
        outcome.map_err(Into::into).map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull => Problem::new(
                "store",
                format!("the disk that holds {folder} is full, so nothing was stored"),
                "What was stored before is safe. Free some space, as `jacobian store prune` does, and call again.",
            ),
            _ => Problem::new(
                "store",
                format!("cannot use the store at {folder}: {error}"),
                "Choose another folder with --state-dir or JACOBIAN_STATE_DIR.",
            ),
        })
    }

    fn file(&self, path: &str, limit: usize) -> Result<Option<Vec<u8>>, Problem> {
        match host::read(path, limit).map_err(io::Error::from) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => self.checked(read).map(Some),
        }
    }

    fn prunings(&self) -> Result<String, Problem> {
        self.checked(host::prunings(&self.path(PRUNINGS)))
    }

    /// Runs the work on all that is written so far, and gives the path of the change that would come next.
    fn on_latest<T>(&self, work: Work<T>) -> Result<(T, String), Error> {
        let mut journal = self.journal.lock().expect("a panic ends the instance");
        while let Some(content) = self.file(&self.next_change(&journal), WHOLE)? {
            let damaged = |error| io::Error::other(format!("{} is damaged: {error}", self.next_change(&journal)));
            let changes = self.checked(serde_json::from_slice(&content).map_err(damaged))?;
            journal.rows.apply(changes);
            journal.length += 1;
        }
        Ok((work(&Files { store: self, rows: &journal.rows })?, self.next_change(&journal)))
    }

    /// False if another writer came first.
    fn claim(&self, path: &str, changes: &Changes) -> Result<bool, Problem> {
        self.checked(host::claim(path, &serde_json::to_vec(changes).expect("keys are text")))
    }

    fn remove_alone(&self, work: Work<Vec<Digest>>) -> Result<(), Error> {
        // An empty change makes each writer that has looked at the artifacts look again, once the pruning is over.
        while !self.claim(&self.on_latest(&mut |_| Ok(()))?.1, &Changes::new())? {}
        let (digests, _) = self.on_latest(work)?;
        Ok(digests.into_iter().try_for_each(|digest| self.checked(host::discard(&self.artifact_path(digest))))?)
    }
}

impl Store for FolderStore {
    /// Each file appears whole, and an artifact comes after those that it names. So a kill between two of them
    /// leaves only parts that nothing names. A pruning meanwhile may take those, and then all are written again.
    fn put(&self, artifacts: &[(Digest, &[u8])]) -> Result<(), Problem> {
        loop {
            let before = self.prunings()?;
            let keep = |(digest, content): &(Digest, &[u8])| host::keep(&self.artifact_path(*digest), content);
            self.checked(artifacts.iter().try_for_each(keep))?;
            if self.prunings()? == before {
                return Ok(());
            }
        }
    }

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        self.file(&self.artifact_path(digest), WHOLE)
    }

    fn read(&self, work: Work<()>) -> Result<(), Error> {
        self.on_latest(work).map(drop)
    }

    fn change(&self, work: Work<Changes>) -> Result<(), Error> {
        loop {
            // A pruning that starts after this wait adds its empty change later than the rows that the work sees.
            let (changes, path) = self.on_latest(&mut |files| {
                self.prunings()?;
                work(files)
            })?;
            if changes.is_empty() || self.claim(&path, &changes)? {
                return Ok(());
            }
        }
    }

    fn remove(&self, work: Work<Vec<Digest>>) -> Result<(), Error> {
        let marker = self.checked(host::begin_pruning(&self.path(PRUNINGS)))?;
        let outcome = self.remove_alone(work);
        self.checked(host::end_pruning(&marker))?;
        outcome
    }
}

struct Files<'a> {
    store: &'a FolderStore,
    rows: &'a Rows,
}

impl Snapshot for Files<'_> {
    fn artifact(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        self.store.get(digest)
    }

    fn artifacts(&self, visit: ArtifactVisitor) -> Result<(), Error> {
        let read = |line: &String| {
            let (digits, bytes) = line.split_once(' ')?;
            Some((Digest::parse(&format!("sha256:{digits}"))?, bytes.parse().ok()?))
        };
        let store = self.store;
        for (digest, bytes) in store.checked(host::list_artifacts(&store.path(ARTIFACTS)))?.iter().filter_map(read) {
            let content = match store.file(&store.artifact_path(digest), Held::START)? {
                Some(start) if !Held::is_part(&start) => store.get(digest)?,
                start => start,
            };
            content.map_or(Ok(()), |content| visit(Held { digest, bytes, content: &content }))?;
        }
        Ok(())
    }

    fn row(&self, key: &str) -> Result<Option<String>, Problem> {
        Ok(self.rows.get(key))
    }

    fn rows(&self, from: &str, below: &str, visit: RowVisitor) -> Result<(), Error> {
        self.rows.visit(from, below, visit)
    }
}
