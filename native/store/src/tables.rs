//! Reading and writing the tables, within a transaction.

use std::io::Read;

use jacobian_runtime::store::{ArtifactVisitor, Changes, Held, RowVisitor, Snapshot, SummaryVisitor, summary};
use jacobian_values::{Digest, Error, Problem};
use rusqlite::blob::{Blob, ZeroBlob};
use rusqlite::{Connection, MAIN_DB, OptionalExtension, Params, Row};

use crate::SqliteStore;
use crate::format::Fallible;

/// A statement would copy its content twice, so content past this size goes straight to its pages.
const LARGE: usize = 256 << 10;

pub(crate) struct Tables<'a> {
    pub store: &'a SqliteStore,
    pub connection: &'a Connection,
}

fn text<'a>(row: &'a Row, column: usize) -> rusqlite::Result<&'a str> {
    Ok(row.get_ref(column)?.as_str()?)
}

impl Tables<'_> {
    fn run(&self, statement: &str, parameters: impl Params) -> rusqlite::Result<usize> {
        self.connection.prepare_cached(statement)?.execute(parameters)
    }

    /// Stops once `visit` gives false.
    fn select(
        &self,
        statement: &str,
        parameters: impl Params,
        mut visit: impl FnMut(&Row) -> Fallible<Result<bool, Error>>,
    ) -> Result<(), Error> {
        let attempt = || -> Fallible<Result<(), Error>> {
            let mut statement = self.connection.prepare_cached(statement)?;
            let mut rows = statement.query(parameters)?;
            while let Some(row) = rows.next()? {
                match visit(row)? {
                    Ok(true) => {}
                    ended => return Ok(ended.map(drop)),
                }
            }
            Ok(Ok(()))
        };
        attempt().map_err(|error| self.store.problem(&*error))?
    }

    fn blob(&self, id: i64, read_only: bool) -> rusqlite::Result<Blob<'_>> {
        self.connection.blob_open(MAIN_DB, c"artifacts", c"content", id, read_only)
    }

    fn id_of(&self, digest: Digest) -> rusqlite::Result<Option<i64>> {
        let mut select = self.connection.prepare_cached("SELECT id FROM artifacts WHERE digest = ?1")?;
        select.query_row([digest.0], |row| row.get(0)).optional()
    }

    fn has_content(&self, id: i64, content: &[u8]) -> rusqlite::Result<bool> {
        let (blob, mut buffer) = (self.blob(id, true)?, vec![0; content.len().min(LARGE)]);
        if blob.len() != content.len() {
            return Ok(false);
        }
        for (index, piece) in content.chunks(LARGE).enumerate() {
            blob.read_at_exact(&mut buffer[..piece.len()], index * LARGE)?;
            if buffer[..piece.len()] != *piece {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Storing again mends content that was damaged.
    pub fn keep(&self, digest: Digest, content: &[u8]) -> Fallible<()> {
        const INSERT: &str = "INSERT OR IGNORE INTO artifacts (digest, content) VALUES (?1, ?2)";
        if content.len() <= LARGE && self.run(INSERT, (digest.0, content))? == 1 {
            return Ok(());
        }
        match self.id_of(digest)? {
            Some(id) if self.has_content(id, content)? => return Ok(()),
            Some(_) => self.remove(digest)?,
            None => {}
        }
        self.run(INSERT, (digest.0, ZeroBlob(content.len().try_into()?)))?;
        let mut blob = self.blob(self.connection.last_insert_rowid(), false)?;
        blob.write_all_at(content, 0)?;
        Ok(blob.close()?)
    }

    pub fn remove(&self, digest: Digest) -> rusqlite::Result<()> {
        let id = self.id_of(digest)?;
        self.run("DELETE FROM summaries WHERE id = ?1", [id])?;
        self.run("DELETE FROM artifacts WHERE id = ?1", [id]).map(drop)
    }

    pub fn apply(&self, changes: &Changes) -> rusqlite::Result<()> {
        changes.iter().try_for_each(|(key, value)| {
            match value {
                Some(value) => self.run("INSERT OR REPLACE INTO notes (key, value) VALUES (?1, ?2)", [key, value]),
                None => self.run("DELETE FROM notes WHERE key = ?1", [key]),
            }
            .map(drop)
        })
    }

    /// With `unsummarised`, only the artifacts after the last one that has its summary stored.
    fn scan(&self, unsummarised: bool, mut visit: impl FnMut(i64, Held) -> Result<bool, Error>) -> Result<(), Error> {
        let statement = "SELECT id, digest, length(content), iif(length(content) <= ?1, CAST(content AS BLOB), NULL) \
             FROM artifacts WHERE id > iif(?2, (SELECT ifnull(max(id), 0) FROM summaries), 0) ORDER BY id";
        self.select(statement, (LARGE as u32, unsummarised), |row| {
            let (id, digest, bytes) = (row.get(0)?, Digest(row.get(1)?), row.get::<_, u32>(2)?.into());
            if let Some(content) = row.get_ref(3)?.as_blob_or_null()? {
                return Ok(visit(id, Held { digest, bytes, content }));
            }
            let (mut blob, mut content) = (self.blob(id, true)?, vec![0; Held::START]);
            blob.read_exact(&mut content)?;
            if !Held::is_part(&content) {
                blob.read_to_end(&mut content)?;
            }
            Ok(visit(id, Held { digest, bytes, content: &content }))
        })
    }

    /// Stores the summaries that are due, up to `most`, and says whether there may be more.
    pub fn summarise(&self, most: usize) -> Result<bool, Error> {
        let mut due = Vec::new();
        self.scan(true, |id, held| {
            due.extend(summary(&held).map(|line| (id, held.digest.0, line)));
            Ok(due.len() < most)
        })?;
        for (id, digest, line) in &due {
            let inserted = self.run("INSERT INTO summaries (id, digest, line) VALUES (?1, ?2, ?3)", (id, digest, line));
            inserted.map_err(|error| self.store.problem(&error))?;
        }
        Ok(due.len() == most)
    }
}

impl Snapshot for Tables<'_> {
    fn artifact(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        let read = |id| {
            let blob = self.blob(id, true)?;
            let mut content = vec![0; blob.len()];
            blob.read_at_exact(&mut content, 0).map(|()| content)
        };
        self.id_of(digest).and_then(|id| id.map(read).transpose()).map_err(|error| self.store.problem(&error))
    }

    fn artifacts(&self, visit: ArtifactVisitor) -> Result<(), Error> {
        self.scan(false, |_, held| visit(held).map(|()| true))
    }

    fn summaries(&self, visit: SummaryVisitor) -> Result<(), Error> {
        self.select("SELECT digest, line FROM summaries ORDER BY id", [], |row| {
            Ok(visit(Digest(row.get(0)?), text(row, 1)?).map(|()| true))
        })?;
        self.scan(true, |_, held| summary(&held).map_or(Ok(()), |line| visit(held.digest, &line)).map(|()| true))
    }

    fn row(&self, key: &str) -> Result<Option<String>, Problem> {
        let select = self.connection.prepare_cached("SELECT value FROM notes WHERE key = ?1");
        let value = select.and_then(|mut select| select.query_row([key], |row| row.get(0)).optional());
        value.map_err(|error| self.store.problem(&error))
    }

    fn rows(&self, from: &str, below: &str, visit: RowVisitor) -> Result<(), Error> {
        let statement = "SELECT key, value FROM notes WHERE key >= ?1 AND key < ?2 ORDER BY key DESC";
        self.select(statement, [from, below], |row| Ok(visit(text(row, 0)?, text(row, 1)?)))
    }
}
