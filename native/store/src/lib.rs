//! Artifacts and workspaces in SQLite, shared by every process that uses one state folder.

mod format;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jacobian_runtime::store::{Changes, Snapshot, Store, Work};
use jacobian_values::{Budget, Digest, Error, Problem};
use rusqlite::{Connection, ErrorCode, TransactionBehavior, ffi};

use crate::format::{Fallible, Sharing};
use crate::tables::Tables;

/// SQLite copies its log into the database, and waits for the disk, in the commit that takes the log past this.
const CHECKPOINT_PAGES: u32 = 1000;
const CHECKPOINT_BYTES: usize = 4096 * CHECKPOINT_PAGES as usize;

/// Other writers wait for a few milliseconds of summarising at a time.
const SUMMARIES_AT_ONCE: usize = 500;
const IDLE_READERS: usize = 4;

/// Its connections are opened on first use, so that starting and describing touch no file.
#[derive(Clone)]
pub struct SqliteStore {
    path: PathBuf,
    /// In bytes, for a store whose user is not the machine's operator.
    quota: Option<u64>,
    writer: Arc<Mutex<Option<Connection>>>,
    /// Apart from the writer, so that a long search holds up no call.
    readers: Arc<Mutex<Vec<Connection>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_out_of_space(error: &(dyn std::error::Error + 'static)) -> bool {
    let sqlite = error.downcast_ref().and_then(rusqlite::Error::sqlite_error);
    sqlite.is_some_and(|error| {
        error.code == ErrorCode::DiskFull || error.extended_code.get() == ffi::SQLITE_IOERR_SHMSIZE
    }) || error.downcast_ref().is_some_and(|error: &std::io::Error| error.kind() == std::io::ErrorKind::StorageFull)
}

impl SqliteStore {
    pub fn new(folder: &Path) -> Self {
        SqliteStore { path: folder.join("store.sqlite"), quota: None, writer: Arc::default(), readers: Arc::default() }
    }

    /// A store that cannot grow past `bytes`, and whose errors name no path.
    pub fn with_quota(self, bytes: u64) -> Self {
        SqliteStore { quota: Some(bytes), ..self }
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn create(&self) -> Result<PathBuf, Problem> {
        self.with_writer(|_| Ok(self.path.clone()))
    }

    fn problem(&self, error: &(dyn std::error::Error + 'static)) -> Problem {
        let path = self.path.display();
        let (message, fix) = match (self.quota, is_out_of_space(error)) {
            (None, true) => (
                format!("the disk that holds {path} is full, so nothing was stored"),
                "What was stored before is safe. Free some space, as `jacobian store prune` does, and call again.",
            ),
            (Some(quota), true) => (
                format!("your store has no room within its limit of {} MiB, or the disk is full", quota >> 20),
                "Nothing was stored, and what was stored before is safe. Ask the operator to prune it.",
            ),
            (None, false) => (
                format!("cannot use the store at {path}: {error}"),
                "Choose another folder with --state-dir or JACOBIAN_STATE_DIR.",
            ),
            (Some(_), false) => {
                let why = error.to_string().replace(&path.to_string(), "store.sqlite");
                (format!("cannot use your store: {why}"), "Tell the operator.")
            }
        };
        Problem::new("store", message, fix)
    }

    fn with_writer<T>(&self, work: impl FnOnce(&mut Connection) -> Fallible<T>) -> Result<T, Problem> {
        let open = || -> Fallible<_> {
            let connection = format::open(&self.path, Sharing::Shared)?;
            if let Some(quota) = self.quota {
                let page: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
                let pages = u32::try_from(quota / u64::from(page)).unwrap_or(u32::MAX).max(1);
                connection.pragma_update(None, "max_page_count", pages)?;
            }
            Ok(connection)
        };
        let mut slot = locked(&self.writer);
        let connection = slot.take().map_or_else(open, Ok);
        connection.and_then(|connection| work(slot.insert(connection))).map_err(|error| self.problem(&*error))
    }

    /// Commits unless the work fails or refuses.
    fn transact<T>(
        &self,
        connection: &mut Connection,
        work: impl FnOnce(&Tables) -> Fallible<Result<T, Error>>,
    ) -> Fallible<Result<T, Error>> {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let outcome = work(&Tables { store: self, connection: &transaction })?;
        if outcome.is_ok() {
            transaction.commit()?;
        }
        Ok(outcome)
    }

    fn with_reader<T>(&self, work: impl FnOnce(&Tables) -> T) -> Result<T, Problem> {
        let attempt = || -> Fallible<T> {
            let idle = locked(&self.readers).pop();
            let (mut connection, sharing) = match idle.map_or_else(|| format::open(&self.path, Sharing::Shared), Ok) {
                Err(error) if is_out_of_space(&*error) => (format::open(&self.path, Sharing::Alone)?, Sharing::Alone),
                shared => (shared?, Sharing::Shared),
            };
            let outcome = work(&Tables { store: self, connection: &*connection.transaction()? });
            let mut readers = locked(&self.readers);
            if sharing == Sharing::Shared && readers.len() < IDLE_READERS {
                readers.push(connection);
            }
            Ok(outcome)
        };
        attempt().map_err(|error| self.problem(&*error))
    }
}

fn checkpoint(connection: &Connection, mode: &str) -> rusqlite::Result<()> {
    connection.query_row(&format!("PRAGMA wal_checkpoint({mode})"), [], |_| Ok(()))
}

impl Store for SqliteStore {
    fn put(&self, artifacts: &[(Digest, &[u8])]) -> Result<(), Problem> {
        // A large result is safe once it is in the log, so its reply need not wait for the copy.
        let large = artifacts.iter().map(|(_, content)| content.len()).sum::<usize>() > CHECKPOINT_BYTES / 4;
        let stored = self.with_writer(|connection| {
            if large {
                connection.pragma_update(None, "wal_autocheckpoint", 0)?;
            }
            self.transact(connection, |tables| {
                artifacts.iter().try_for_each(|(digest, content)| tables.keep(*digest, content)).map(Ok)
            })
        });
        if large {
            let store = self.clone();
            // If this fails, the next checkpoint does its work.
            std::thread::spawn(move || {
                store.with_writer(|connection| {
                    connection.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
                    Ok(checkpoint(connection, "PASSIVE")?)
                })
            });
        }
        Ok(stored??)
    }

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        self.with_reader(|tables| tables.artifact(digest))?
    }

    fn read(&self, work: Work<()>) -> Result<(), Error> {
        self.with_reader(|tables| work(tables))?
    }

    fn change(&self, work: Work<Changes>) -> Result<(), Error> {
        self.with_writer(|connection| {
            // Unlike a result, a note cannot be computed again, so it waits for the disk.
            connection.pragma_update(None, "synchronous", "FULL")?;
            let outcome = self.transact(connection, |tables| match work(tables) {
                Ok(changes) => Ok(Ok(tables.apply(&changes)?)),
                Err(refusal) => Ok(Err(refusal)),
            });
            connection.pragma_update(None, "synchronous", "NORMAL")?;
            outcome
        })?
    }

    fn remove(&self, work: Work<Vec<Digest>>) -> Result<(), Error> {
        self.with_writer(|connection| {
            let outcome = self.transact(connection, |tables| match work(tables) {
                Ok(digests) => Ok(Ok(digests.into_iter().try_for_each(|digest| tables.remove(digest))?)),
                Err(refusal) => Ok(Err(refusal)),
            })?;
            // Shrinking the file needs room for a copy of it. Without that, later calls fill the freed pages.
            if connection.pragma_query_value(None, "freelist_count", |row| row.get::<_, u32>(0))? > 0 {
                _ = connection.execute_batch("VACUUM");
                _ = checkpoint(connection, "TRUNCATE");
            }
            Ok(outcome)
        })?
    }

    fn prepare_search(&self, budget: &Budget) -> Result<(), Error> {
        let step = |connection: &mut _| self.transact(connection, |tables| Ok(tables.summarise(SUMMARIES_AT_ONCE)));
        // If they cannot be stored, as on a full disk, the search makes its summaries as it goes.
        while let Ok(Ok(true)) = self.with_writer(step) {
            budget.poll()?;
        }
        Ok(())
    }
}
