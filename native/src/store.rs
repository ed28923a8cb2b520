//! Artifacts in SQLite, shared by every process that uses one state folder.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use jacobian_runtime::Store;
use jacobian_values::{Digest, Problem};
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior};

/// Step n takes a store from format version n to n + 1. A released step never changes.
const MIGRATIONS: &[&str] =
    &["CREATE TABLE artifacts (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, content BLOB NOT NULL)"];

/// How long to wait while another process writes.
const PATIENCE: Duration = Duration::from_secs(30);

/// SQLite copies its log into the database, and waits for the disk, in the commit that takes the log past this.
const CHECKPOINT_PAGES: u32 = 1000;
const CHECKPOINT_BYTES: usize = 4096 * CHECKPOINT_PAGES as usize;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Clone)]
pub struct SqliteStore {
    folder: PathBuf,
    /// Opened on first use, so that starting and describing touch no file.
    connection: Arc<Mutex<Option<Connection>>>,
}

impl SqliteStore {
    pub fn new(folder: &Path) -> Self {
        SqliteStore { folder: folder.to_owned(), connection: Arc::default() }
    }

    fn path(&self) -> PathBuf {
        self.folder.join("store.sqlite")
    }

    pub fn create(&self) -> Result<PathBuf, Problem> {
        self.with(|_| Ok(self.path()))
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T, Problem> {
        let mut slot = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let attempt = || -> Fallible<T> {
            let connection = slot.take().map_or_else(|| self.open(), Ok)?;
            Ok(work(slot.insert(connection))?)
        };
        attempt().map_err(|error| {
            let message = format!("cannot use the store at {}: {error}", self.path().display());
            Problem::new("store", message, "Choose another folder with --state-dir or JACOBIAN_STATE_DIR.")
        })
    }

    fn open(&self) -> Fallible<Connection> {
        let mut folder = std::fs::DirBuilder::new();
        // Results may hold unpublished work.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder)?;
        let mut connection = Connection::open(std::path::absolute(self.path())?)?;
        connection.busy_timeout(PATIENCE)?;
        use_write_ahead_log(&connection)?;
        // A commit has reached the operating system when it returns, so it survives a kill. A power cut can lose
        // the last commits, but cannot damage the store.
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        connection.pragma_update(None, "journal_size_limit", 16 << 20)?;
        if format_version(&connection)? != MIGRATIONS.len() {
            migrate(&mut connection)?;
        }
        Ok(connection)
    }
}

/// SQLite does not wait when two processes make this switch at once.
fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && started.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(2));
            }
            outcome => return outcome,
        }
    }
}

fn format_version(connection: &Connection) -> rusqlite::Result<usize> {
    connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).map(|version| version as usize)
}

fn migrate(connection: &mut Connection) -> Fallible<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version = format_version(&transaction)?;
    let steps =
        MIGRATIONS.get(version..).ok_or_else(|| format!("it has format version {version}, from a newer Jacobian"))?;
    steps.iter().try_for_each(|step| transaction.execute_batch(step))?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    Ok(transaction.commit()?)
}

impl Store for SqliteStore {
    fn put(&self, artifacts: &[(Digest, &[u8])]) -> Result<(), Problem> {
        // A large result is safe once it is in the log, so its reply need not wait for the copy.
        let large = artifacts.iter().map(|(_, content)| content.len()).sum::<usize>() > CHECKPOINT_BYTES / 4;
        let stored = self.with(|connection| {
            if large {
                connection.pragma_update(None, "wal_autocheckpoint", 0)?;
            }
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // Storing again mends content that was damaged.
            let mut insert = transaction.prepare_cached(
                "INSERT INTO artifacts (digest, content) VALUES (?1, ?2) \
                 ON CONFLICT (digest) DO UPDATE SET content = excluded.content WHERE content IS NOT excluded.content",
            )?;
            artifacts.iter().try_for_each(|(digest, content)| insert.execute((digest.0, content)).map(drop))?;
            drop(insert);
            transaction.commit()
        });
        if large {
            let store = self.clone();
            // If this fails, the next checkpoint does its work.
            std::thread::spawn(move || {
                store.with(|connection| {
                    connection.pragma_update(None, "wal_autocheckpoint", CHECKPOINT_PAGES)?;
                    connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))
                })
            });
        }
        stored
    }

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        self.with(|connection| {
            let mut select =
                connection.prepare_cached("SELECT CAST(content AS BLOB) FROM artifacts WHERE digest = ?1")?;
            select.query_row([digest.0], |row| row.get(0)).optional()
        })
    }
}
