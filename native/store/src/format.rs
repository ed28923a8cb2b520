//! Opening the database, and bringing its format up to date.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

/// Step n takes a store from format version n to n + 1. A released step never changes.
const MIGRATIONS: &[&str] = &[
    "CREATE TABLE artifacts (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, content BLOB NOT NULL)",
    "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID; \
     CREATE TABLE summaries (id INTEGER PRIMARY KEY, digest BLOB NOT NULL, line TEXT NOT NULL)",
];

/// How long to wait while another process writes.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sharing {
    Shared,
    /// Needs no file beside the database to be filled, and so works on a full disk.
    Alone,
}

pub(crate) fn open(path: &Path, sharing: Sharing) -> Fallible<Connection> {
    let (path, mut folder) = (std::path::absolute(path)?, std::fs::DirBuilder::new());
    // Results may hold unpublished work.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    path.parent().map(|parent| folder.recursive(true).create(parent)).transpose()?;
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    if sharing == Sharing::Alone {
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    }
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
