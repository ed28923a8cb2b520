//! Matrices typed as text: `[[1, 2], [3, 4]]`, `[1 2; 3 4]`, lines of cells, LaTeX, or `hilbert(12)`.

mod latex;
mod sheet;

pub(crate) use sheet::{refuse_unclear_cell, without_remarks};

use super::characters::is_blank;
use super::list::unquoted;
use crate::{Error, Json, Reader, Value};

pub(crate) enum Table<'a> {
    Rows { rows: Vec<&'a str>, layout: Layout },
    Named { order: usize, entry: fn(usize, usize) -> Json },
}

/// What parts the cells of a row.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// This separator, which may also end the row, or else blanks, as in a program's brackets.
    Plain(u8),
    /// This separator, or else blanks, on lines that a spreadsheet may have saved.
    Sheet(u8),
    Latex,
}

pub(crate) fn read<'a>(text: &'a str, reader: &Reader) -> Result<Table<'a>, Error> {
    reader.budget.allocate(text.len() as u64, size_of::<&str>() as u64)?;
    let (whole, mut text) = (unassigned(text), unassigned(text).trim_matches(is_blank));
    if let Some(rows) = latex::rows(text)? {
        return Ok(Table::Rows { rows, layout: Layout::Latex });
    }
    let call = call(text.trim_end_matches(';'));
    if let Some((name, argument)) = call {
        let order = || u32::read(&argument.into(), reader).map(|order| order as usize);
        match name.to_ascii_lowercase().as_str() {
            "identity" | "eye" => return Ok(Table::Named { order: order()?, entry: |i, j| u8::from(i == j).into() }),
            "hilbert" => return Ok(Table::Named { order: order()?, entry: |i, j| format!("1/{}", i + j + 1).into() }),
            "matrix" | "array" => text = argument.split("dtype=").next().unwrap_or(argument),
            _ if name.len() > 1 => {
                let fix = "Give the rows, such as [[1, 2], [3, 4]], or hilbert(12) or identity(3).";
                return Err(Error::invalid(format!("there is no matrix named `{}`", crate::shortened(name, 40)), fix));
            }
            _ => {}
        }
    }
    let rows = match groups(text) {
        None if text.is_empty() => return Err(Error::invalid("the text is empty", "A matrix with no rows is [].")),
        None => return sheet::read(if call.is_some() { text } else { whole }, reader),
        Some(outer) if outer.len() > 1 => outer,
        Some(outer) => match groups(outer[0]) {
            Some(inner) => inner,
            None if reader.quoted => return sheet::read(outer[0], reader),
            None if call.is_some_and(|(name, _)| name == "Matrix") && outer[0].contains(',') => {
                return Err(ambiguous("one list could be a row or a column", "Write [[1, 2]] or [[1], [2]]."));
            }
            None if has_semicolons_within_lines(outer[0]) => {
                return Err(ambiguous("semicolons could end rows or cells", "Put each row on a line of its own."));
            }
            None => outer[0].split(['\n', '\r', ';']).filter(is_filled).collect(),
        },
    };
    Ok(Table::Rows { rows, layout: Layout::Plain(b',') })
}

/// Whether the text is a matrix as NumPy, SymPy, MATLAB or LaTeX has it, in a form that no list has.
pub(crate) fn is_printed(text: &str) -> bool {
    text.contains("\\begin{")
        || call(text).is_some_and(|(name, _)| matches!(name, "array" | "matrix" | "Matrix"))
        || text.starts_with('[') && text.contains(';') && !text[1..].contains(['[', '(', '{', '"', '\''])
}

fn ambiguous(message: &str, fix: &str) -> Error {
    Error::new("ambiguous", message, fix)
}

/// Without an `A =` before it.
fn unassigned(text: &str) -> &str {
    let rest = text.trim_start_matches(is_blank);
    match rest
        .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_')
        .trim_start_matches(' ')
        .strip_prefix('=')
    {
        Some(value) if rest.starts_with(char::is_alphabetic) && !rest.starts_with("sep=") => value,
        _ => text,
    }
}

/// The name and the argument of `module.name(argument)`.
fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic() && c != '.')?);
    let rest = rest.trim_start_matches(' ');
    let whole = !name.is_empty() && rest.starts_with('(') && closing(rest)? == rest.len() - 1;
    whole.then(|| (name.rsplit('.').next().unwrap_or(name), rest[1..rest.len() - 1].trim_matches(is_blank)))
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

fn is_filled(row: &&str) -> bool {
    !row.chars().all(|c| is_blank(c) || c == ',' || c == ';')
}

fn has_semicolons_within_lines(text: &str) -> bool {
    let lines = || text.split(['\n', '\r']).filter(is_filled);
    lines().nth(1).is_some() && lines().any(|line| line.trim_end_matches(|c| is_blank(c) || c == ';').contains(';'))
}

/// The cells of one row, with or without its brackets.
pub(crate) fn row(text: &str) -> Vec<&str> {
    match groups(text).as_deref() {
        Some([inner]) => Layout::Plain(b',').cells(inner),
        _ => Layout::Plain(b',').cells(text),
    }
}

impl Layout {
    pub fn cells(self, row: &str) -> Vec<&str> {
        let separator = match self {
            Layout::Plain(separator) | Layout::Sheet(separator) => separator,
            Layout::Latex => return row.split('&').map(unquoted).collect(),
        };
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
        cells.pop_if(|last| last.is_empty() && self == Layout::Plain(separator));
        cells
    }

    /// The cells of a row of numbers or polynomials, each of which must be there and mean one thing.
    pub fn entries(self, row: &str) -> Result<Vec<&str>, Error> {
        let cells = self.cells(row);
        if let Layout::Sheet(separator) = self {
            sheet::refuse_split_or_joined(row, &cells, separator)?;
        }
        Ok(cells)
    }

    /// The cells of a row of names, in which no blank can stand.
    pub fn names(self, row: &str) -> Vec<&str> {
        if self == Layout::Sheet(b'\t') { Layout::Plain(b',').cells(row) } else { self.cells(row) }
    }
}
