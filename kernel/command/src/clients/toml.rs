//! Settings in TOML.

use jacobian_values::Object;
use toml_edit::{Array, DocumentMut, Item, RawString, Table, TableLike, Value};

use super::entry::Field;
use super::settings::{Document, NAME};
use crate::files::toml_fields;

/// Marks a header's line to be left out. No TOML file holds this character.
const DROPPED: &str = "\0";

pub(super) struct TomlDocument {
    document: DocumentMut,
    section: &'static str,
    /// The editor writes plain line feeds, whatever it read.
    has_windows_lines: bool,
}

impl TomlDocument {
    pub fn parse(text: &str, section: &'static str) -> Result<Self, String> {
        let document = text.parse().map_err(|error: toml_edit::TomlError| {
            let start = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(start).filter(|byte| *byte == b'\n').count();
            // The error's own text quotes the line, which may hold a secret.
            format!("it is not valid TOML: {} on line {line}", error.message().trim())
        })?;
        let windows_lines = text.matches("\r\n").count();
        let has_windows_lines = windows_lines > 0 && windows_lines == text.matches('\n').count();
        Ok(TomlDocument { document, section, has_windows_lines })
    }

    fn servers(&mut self) -> &mut dyn TableLike {
        let mut headless = Table::new();
        headless.set_implicit(true);
        self.document.entry(self.section).or_insert(headless.into()).as_table_like_mut().expect("checked by `entry`")
    }

    /// A table at the very end, below any last comments, which would otherwise come to stand inside it.
    fn append_entry(&mut self) {
        let mut table = Table::new();
        if !self.document.get(self.section).is_some_and(Item::is_inline_table) {
            let is_blank = self.document.to_string().is_empty();
            let comments = self.document.trailing().as_str().unwrap_or_default().to_owned();
            let line_end = if comments.is_empty() || comments.ends_with('\n') { "" } else { "\n" };
            table.decor_mut().set_prefix([comments.as_str(), line_end, if is_blank { "" } else { "\n" }].concat());
            table.set_position(Some(isize::MAX));
            self.document.set_trailing("");
        }
        self.servers().insert(NAME, table.into());
    }
}

impl Document for TomlDocument {
    fn entry(&self) -> Result<Option<Object>, String> {
        let mut table: &dyn TableLike = self.document.as_table();
        for name in [self.section, NAME] {
            let Some(item) = table.get(name) else { return Ok(None) };
            table = item.as_table_like().ok_or_else(|| format!("its `{name}` is not a table"))?;
        }
        Ok(Some(toml_fields(table)))
    }

    fn set(&mut self, name: &str, field: Field) {
        if !self.servers().contains_key(NAME) {
            self.append_entry();
        }
        let entry = self.servers().get_mut(NAME).and_then(Item::as_table_like_mut).expect("checked by `entry`");
        let mut value = match field {
            Field::Text(text) => Value::from(text),
            Field::List(items) => Array::from_iter(items).into(),
        };
        match entry.get_mut(name).and_then(Item::as_value_mut) {
            Some(old) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            None => _ = entry.insert(name, value.into()),
        }
    }

    /// The editor takes the comments above a header for part of its table, though they may be about anything.
    fn remove(&mut self) {
        match self.servers().get_mut(NAME).and_then(Item::as_table_mut) {
            Some(table) if !table.is_dotted() && !table.is_implicit() => {
                let above = table.decor().prefix().and_then(RawString::as_str).unwrap_or_default();
                let blank_line = |rest: &&str| rest.is_empty() || rest.ends_with('\n');
                let above = above.replace("\r\n", "\n");
                let above = above.strip_suffix('\n').filter(blank_line).unwrap_or(&above);
                *table.decor_mut() = toml_edit::Decor::new(above, DROPPED);
                table.clear();
            }
            _ => _ = self.servers().remove(NAME),
        }
    }

    fn text(&self) -> String {
        let text = self.document.to_string();
        let text: String = text.split_inclusive('\n').filter(|line| !line.contains(DROPPED)).collect();
        if self.has_windows_lines { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }
}
