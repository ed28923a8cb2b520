//! Results stay in memory. Workspaces, and what they link to, go to the store that the command uses.

use jacobian_runtime::store::{
    ArtifactVisitor, Changes, MemoryStore, RowVisitor, Snapshot, Store, SummaryVisitor, Work, linked, state_folder,
};
use jacobian_store::SqliteStore;
use jacobian_values::{Budget, Digest, Error, Problem};

#[derive(Default)]
pub struct Layered(MemoryStore);

/// Opened for each use, since a connection must not cross a fork.
fn disk() -> SqliteStore {
    let folder = state_folder(std::env::consts::OS, std::env::home_dir(), &|name| std::env::var(name).ok());
    SqliteStore::new(&folder.unwrap_or(".jacobian".into()))
}

fn existing() -> Option<SqliteStore> {
    Some(disk()).filter(SqliteStore::exists)
}

impl Store for Layered {
    fn put(&self, artifacts: &[(Digest, &[u8])]) -> Result<(), Problem> {
        self.0.put(artifacts)
    }

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        match self.0.get(digest)? {
            None => existing().map_or(Ok(None), |disk| disk.get(digest)),
            held => Ok(held),
        }
    }

    fn read(&self, work: Work<()>) -> Result<(), Error> {
        match existing() {
            Some(disk) => disk.read(&mut |disk| work(&Both { memory: &self.0, disk })),
            None => self.0.read(work),
        }
    }

    fn change(&self, work: Work<Changes>) -> Result<(), Error> {
        let (disk, mut in_memory) = (disk(), Vec::new());
        disk.change(&mut |disk| {
            let changes = work(&Both { memory: &self.0, disk })?;
            for digest in changes.keys().filter_map(|key| linked(key)) {
                in_memory.extend(self.0.get(digest)?.map(|content| (digest, content)));
            }
            Ok(if in_memory.is_empty() { changes } else { Changes::new() })
        })?;
        if in_memory.is_empty() {
            return Ok(());
        }
        // The evidence goes to the disk first, and the work is done again on the disk alone.
        disk.put(&in_memory.iter().map(|(digest, content)| (*digest, content.as_slice())).collect::<Vec<_>>())?;
        disk.change(work)
    }

    fn prepare_search(&self, budget: &Budget) -> Result<(), Error> {
        existing().map_or(Ok(()), |disk| disk.prepare_search(budget))
    }
}

struct Both<'a> {
    memory: &'a MemoryStore,
    disk: &'a dyn Snapshot,
}

impl Snapshot for Both<'_> {
    fn artifact(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        self.memory.get(digest)?.map_or_else(|| self.disk.artifact(digest), |content| Ok(Some(content)))
    }

    fn artifacts(&self, visit: ArtifactVisitor) -> Result<(), Error> {
        self.disk.artifacts(visit)?;
        self.memory.read(&mut |memory| memory.artifacts(visit))
    }

    fn summaries(&self, visit: SummaryVisitor) -> Result<(), Error> {
        self.disk.summaries(visit)?;
        self.memory.read(&mut |memory| memory.summaries(visit))
    }

    fn row(&self, key: &str) -> Result<Option<String>, Problem> {
        self.disk.row(key)
    }

    fn rows(&self, from: &str, below: &str, visit: RowVisitor) -> Result<(), Error> {
        self.disk.rows(from, below, visit)
    }
}
