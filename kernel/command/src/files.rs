//! Reading a user's files.

use std::path::Path;

use jacobian_values::{Json, Object, Problem};
use toml_edit::{Item, TableLike, Value};

use crate::System;

pub(crate) fn unreadable(path: &Path, why: impl std::fmt::Display) -> Problem {
    Problem::new("unreadable_file", format!("cannot read {}: {why}", path.display()), "")
}

/// Up to one byte more than `limit`, which shows that the file is too large.
pub(crate) fn read_file(system: &dyn System, path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    system.read(path, limit + 1).map_err(|error| unreadable(path, error))
}

/// UTF-16 without its mark is valid UTF-8, full of zero bytes.
pub(crate) fn utf8(content: Vec<u8>) -> Option<String> {
    String::from_utf8(content).ok().filter(|text| !text.contains('\0'))
}

/// `source` is the file's path, or the same after `@`.
pub(crate) fn text(content: Vec<u8>, source: &str) -> Result<String, Problem> {
    utf8(content).ok_or_else(|| {
        let message = format!("{} is not UTF-8 text", source.trim_start_matches('@'));
        Problem::new("unreadable_file", message, "Save it as UTF-8, uncompressed.")
    })
}

pub(crate) fn toml_fields(table: &dyn TableLike) -> Object {
    let field = |item: &Item| item.clone().into_value().map_or(Json::Null, |value| toml_value(&value));
    table.iter().map(|(name, item)| (name.to_owned(), field(item))).collect()
}

fn toml_value(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Boolean(truth) => (*truth.value()).into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Datetime(time) => time.value().to_string().into(),
        Value::Array(items) => items.iter().map(toml_value).collect(),
        Value::InlineTable(fields) => toml_fields(fields).into(),
    }
}
