//! Matrices typed as text: `[[1, 2], [3, 4]]`, `[1 2; 3 4]`, lines of cells, or `hilbert(12)`.

use super::lexer::is_blank;
use super::list::unquoted;
use crate::{Error, Json, Reader, Value};

pub(crate) enum Table<'a> {
    /// `separator` stands between the cells of a row. A row without one is split at blanks.
    Rows {
        rows: Vec<&'a str>,
        separator: u8,
    },
    Named {
        order: usize,
        entry: fn(usize, usize) -> Json,
    },
}

pub(crate) fn read<'a>(text: &'a str, reader: &Reader) -> Result<Table<'a>, Error> {
    reader.budget.allocate(text.len() as u64, size_of::<&str>() as u64)?;
    let mut text = text.trim_matches(is_blank);
    if let Some((name, argument)) = call(text) {
        let order = || u32::read(&argument.into(), reader).map(|order| order as usize);
        match name.to_ascii_lowercase().as_str() {
            "identity" | "eye" => return Ok(Table::Named { order: order()?, entry: |i, j| u8::from(i == j).into() }),
            "hilbert" => return Ok(Table::Named { order: order()?, entry: |i, j| format!("1/{}", i + j + 1).into() }),
            "matrix" | "array" | "np.array" => text = argument,
            _ if name.len() > 1 => {
                let fix = "Give the rows, such as [[1, 2], [3, 4]], or hilbert(12) or identity(3).";
                return Err(Error::invalid(format!("there is no matrix named `{}`", crate::shortened(name, 40)), fix));
            }
            _ => {}
        }
    }
    let rows = match groups(text) {
        None if text.is_empty() => return Err(Error::invalid("the text is empty", "A matrix with no rows is [].")),
        None => return lines(text),
        Some(outer) if outer.len() > 1 => outer,
        Some(outer) => match groups(outer[0]) {
            Some(inner) => inner,
            None => return lines(outer[0]),
        },
    };
    Ok(Table::Rows { rows, separator: b',' })
}

/// The name and the argument of `name(argument)`.
fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '.')?);
    let rest = rest.trim_start_matches(' ');
    let whole = !name.is_empty() && rest.starts_with('(') && closing(rest)? == rest.len() - 1;
    whole.then(|| (name, rest[1..rest.len() - 1].trim_matches(is_blank)))
}

/// Where the bracket that `text` begins with is closed.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let end = text.bytes().position(|byte| {
        depth = nested(depth, byte);
        depth == 0
    })?;
    matches!([text.as_bytes()[0], text.as_bytes()[end]], [b'(', b')'] | [b'[', b']'] | [b'{', b'}']).then_some(end)
}

fn nested(depth: usize, byte: u8) -> usize {
    match byte {
        b'(' | b'[' | b'{' => depth + 1,
        b')' | b']' | b'}' => depth.saturating_sub(1),
        _ => depth,
    }
}

/// What the brackets hold, if the text is bracketed lists and nothing else. `(x + 1)` is a cell, not a list.
fn groups(text: &str) -> Option<Vec<&str>> {
    let (mut rest, mut found) = (text.trim_matches(is_blank), Vec::new());
    while !rest.is_empty() {
        let inner = &rest[1..closing(rest)?];
        if rest.starts_with('(') && !inner.contains([',', ';']) {
            return None;
        }
        found.push(inner);
        rest = rest[inner.len() + 2..].trim_start_matches(|c| is_blank(c) || c == ',' || c == ';');
    }
    (!found.is_empty()).then_some(found)
}

/// Semicolons end rows, unless line ends already do: then they stand between cells, as in many spreadsheets.
fn lines(text: &str) -> Result<Table<'_>, Error> {
    let filled = |row: &&str| !row.chars().all(|c| is_blank(c) || c == ',' || c == ';');
    let lines: Vec<_> = text.split(['\n', '\r']).filter(filled).collect();
    let within = |line: &&str| line.trim_end_matches(|c| is_blank(c) || c == ';').contains(';');
    if lines.len() < 2 || !lines.iter().any(within) {
        return Ok(Table::Rows { rows: text.split(['\n', '\r', ';']).filter(filled).collect(), separator: b',' });
    }
    if text.contains(',') {
        let fix = "Use one row a line with commas between the entries, and a point for decimals.";
        return Err(Error::new("ambiguous", "the rows mix commas, semicolons and line ends", fix));
    }
    Ok(Table::Rows { rows: lines, separator: b';' })
}

/// A spreadsheet may write -5 as (5).
pub(crate) fn refuse_accounting(cell: &str) -> Result<(), Error> {
    let inner = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if inner.is_some_and(|inner| !inner.is_empty() && inner.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')) {
        return Err(Error::new("ambiguous", "a number in brackets may be meant as negative", "Write 5 or -5."));
    }
    Ok(())
}

/// The cells of one row, with or without its brackets.
pub(crate) fn row(text: &str) -> Vec<&str> {
    match groups(text).as_deref() {
        Some([inner]) => cells(inner, b','),
        _ => cells(text, b','),
    }
}

pub(crate) fn cells(row: &str, separator: u8) -> Vec<&str> {
    let (mut depth, mut quoted) = (0, false);
    let mut outside = |c: char| {
        depth = if c.is_ascii() { nested(depth, c as u8) } else { depth };
        quoted ^= c == '"';
        depth == 0 && !quoted
    };
    if !row.as_bytes().contains(&separator) {
        return row.split(|c| outside(c) && is_blank(c)).filter(|cell| !cell.is_empty()).map(unquoted).collect();
    }
    let mut cells: Vec<_> = row.split(|c| outside(c) && c == char::from(separator)).map(unquoted).collect();
    cells.pop_if(|last| last.is_empty());
    cells
}
