//! Links and punctuation that would otherwise pass for the names of vertices. Quotes make any text a name.

use super::draft::ambiguous;
use super::text::is_number;
use crate::{Error, shortened};

const FIX: &str = "Write links as a-b, b-c or a->b, and weights as a,b,5 on each line. If it is a name, put it in \
                   quotes, in a table.";

fn refuse(line: &str, cell: &str, is_stray: bool) -> Result<(), Error> {
    if !is_stray || is_quoted(line, cell) {
        return Ok(());
    }
    Err(ambiguous(format!("`{}` could be a name, or hold a link or punctuation", shortened(cell, 40)), FIX))
}

/// The cell is a part of the line.
fn is_quoted(line: &str, cell: &str) -> bool {
    let start = cell.as_ptr().addr().wrapping_sub(line.as_ptr().addr());
    line.get(..start).is_some_and(|before| before.ends_with(['"', '\'']))
}

/// `=>` and `a<-b`.
fn is_link(cell: &str) -> bool {
    let has_arrow = || cell.contains(['<', '>']) && ["->", "<-", "=>"].iter().any(|arrow| cell.contains(arrow));
    !cell.is_empty() && !cell.contains(char::is_alphanumeric) || has_arrow()
}

/// `1-2`, `a b` and `v1:v2`, but neither `x-1` nor `Saint-Denis`.
fn is_joined(cell: &str) -> bool {
    let is_joint = |c: char| !c.is_alphanumeric() && !"._/+*'()[]{}".contains(c);
    let (mut numbers, mut letters) = (0, 0);
    for part in cell.split(is_joint).filter(|part| !part.is_empty()) {
        match part.strip_prefix(char::is_alphabetic) {
            Some(index) if index.is_empty() || is_number(index) => letters += 1,
            _ if is_number(part) => numbers += 1,
            _ => return false,
        }
    }
    numbers.min(letters) == 0 && numbers + letters > 1
}

/// For an edge in brackets, or in a table that has no header.
pub(super) fn refuse_link(line: &str, cells: &[&str]) -> Result<(), Error> {
    let is_worded = |cell: &str| matches!(cells, [_, "to", _]) && cell == "to";
    cells.iter().take(2).try_for_each(|cell| refuse(line, cell, is_link(cell) || is_worded(cell)))
}

/// One name may look like an edge, but a whole column of them is more likely the edges themselves.
pub(super) fn refuse_column_of_edges(rows: &mut dyn Iterator<Item = (&str, Vec<&str>)>) -> Result<(), Error> {
    let (mut are_edges, mut last) = ([true; 2], ("", ""));
    for (line, cells) in rows {
        let is_weighted_link =
            matches!(cells[..], [link, weight] if link.contains('-') && !is_number(link) && is_number(weight));
        for at in [1, 0] {
            let cell = cells.get(at).copied().unwrap_or_default();
            are_edges[at] &= (is_joined(cell) || at == 0 && is_weighted_link) && !is_quoted(line, cell);
            if are_edges[at] {
                last = (line, cell);
            }
        }
        if are_edges == [false; 2] {
            return Ok(());
        }
    }
    refuse(last.0, last.1, !last.1.is_empty())
}

/// For typed links and adjacency lists, which stand in sentences and in code.
pub(super) fn refuse_punctuation(line: &str, cell: &str) -> Result<(), Error> {
    let is_marked = cell.contains(['(', ')', '[', ']', '{', '}', ':', '`', '$'])
        || cell.ends_with(['.', '!', '?', '-', '…'])
        || cell.starts_with(['-', '\'']) && !is_number(cell);
    refuse(line, cell, is_marked || is_link(cell) || is_joined(cell))
}
