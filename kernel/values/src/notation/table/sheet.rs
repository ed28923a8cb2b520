//! Lines of cells, as a spreadsheet or a program saves them, and the spellings there that mean something else.

use super::{Layout, Table, ambiguous, has_semicolons_within_lines, is_blank, is_filled};
use crate::notation::characters::are_digits;
use crate::{Error, Reader};

/// NumPy puts `#` before a header, Excel may name its separator, and Markdown has fences.
pub(crate) fn without_remarks(mut text: &str) -> &str {
    while ["# ", "sep=", "```"].iter().any(|mark| text.trim_start_matches(is_blank).starts_with(mark)) {
        text = text.trim_start_matches(is_blank).trim_start_matches(|c| c != '\n' && c != '\r');
    }
    text.trim_end().strip_suffix("```").unwrap_or(text)
}

/// Semicolons end rows, unless line ends already do: then they stand between cells, as in many spreadsheets.
pub(super) fn read<'a>(text: &'a str, reader: &Reader) -> Result<Table<'a>, Error> {
    let text = without_remarks(text);
    let has_semicolons = has_semicolons_within_lines(text);
    if has_semicolons && text.contains(',') {
        let fix = "Use one row a line with commas between the entries, and a point for decimals.";
        return Err(ambiguous("the rows mix commas, semicolons and line ends", fix));
    }
    let ends = &['\n', '\r', ';'][..3 - usize::from(has_semicolons)];
    let mut rows: Vec<_> = text.trim_start_matches('\u{feff}').split(ends).filter(is_filled).collect();
    let separator = if has_semicolons {
        b';'
    } else if !reader.quoted && rows.iter().any(has_tab_between_cells) {
        b'\t'
    } else {
        b','
    };
    if reader.quoted {
        return Ok(Table::Rows { rows, layout: Layout::Plain(separator) });
    }
    if let [only] = &mut rows[..] {
        *only = only.trim_end().trim_end_matches(',');
    }
    // Tabs that every line begins with are its indent, and those that every line ends with are its margin.
    while separator == b'\t' && rows.iter().all(|row| row.starts_with('\t')) {
        rows.iter_mut().for_each(|row| *row = &row[1..]);
    }
    while separator == b'\t' && rows.iter().all(|row| row.trim_end_matches(' ').ends_with('\t')) {
        rows.iter_mut().for_each(|row| *row = row.rsplit_once('\t').unwrap_or_default().0);
    }
    Ok(Table::Rows { rows, layout: Layout::Sheet(separator) })
}

/// One after a comma only lines up the columns.
fn has_tab_between_cells(row: &&str) -> bool {
    let mut pieces = row.trim_matches(is_blank).split('\t').map(str::trim).filter(|piece| !piece.is_empty()).peekable();
    while let Some(piece) = pieces.next() {
        if !piece.ends_with(',') && pieces.peek().is_some_and(|next| !next.starts_with(',')) {
            return true;
        }
    }
    false
}

fn are_groups(lead: &str, group: &str) -> bool {
    let lead = lead.trim_start_matches('-');
    group.len() == 3 && lead.len() <= 3 && are_digits(lead) && are_digits(group) && !lead.starts_with('0')
}

/// `1 -2` could be two entries, but `1 - 2` is one.
fn could_be_several(cell: &&str) -> bool {
    let dangles = |piece: &&str| piece.starts_with(['*', '/', '^']) || piece.ends_with(['+', '-', '−', '*', '/', '^']);
    cell.contains(is_blank)
        && matches!(&Layout::Plain(b'\t').cells(cell)[..], all @ [_, _, ..] if !all.iter().any(dangles))
}

/// `1,000` and `1 000` are not two cells, and neither is `1 250` with the space that such numbers are set with.
pub(super) fn refuse_split_or_joined(row: &str, cells: &[&str], separator: u8) -> Result<(), Error> {
    let has_bound_digits =
        !row.is_ascii() && !row.as_bytes().contains(&separator) && row.contains(['\u{a0}', '\u{2009}', '\u{202f}']);
    let is_one_number = |pair: &[&str]| {
        (pair[1].starts_with('0') || has_bound_digits)
            && are_groups(pair[0], pair[1].split('.').next().unwrap_or_default())
    };
    let has_point = |cell: &&str| cell.split_once('.').is_some_and(|(lead, group)| are_groups(lead, group));
    let (place, message, fix) = match separator {
        b',' => (
            cells.windows(2).position(is_one_number),
            "this and the next cell could be one number",
            "Write a thousand as 1000.",
        ),
        // Semicolons come from places where a point parts thousands.
        b';' => (
            cells.iter().position(has_point),
            "this point could mark decimals or thousands",
            "Write a thousand as 1000, or put commas between the cells.",
        ),
        _ => (
            cells.iter().position(could_be_several),
            "this cell could be one entry or several",
            "Put a tab between every two entries, and no blank within one.",
        ),
    };
    place.map_or(Ok(()), |at| Err(ambiguous(message, fix).at(at)))
}

/// A spreadsheet may leave a zero out, write -5 as (5), and turn 1/2 into a date.
pub(crate) fn refuse_unclear_cell(cell: &str, reader: &Reader) -> Result<(), Error> {
    if cell.is_empty() {
        return Err(ambiguous("this cell is empty", "Write 0 in it, or remove the separator that is left over."));
    }
    let inner = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if inner.is_some_and(|inner| !inner.is_empty() && inner.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')) {
        return Err(ambiguous("a number in brackets may be meant as negative", "Write 5 or -5."));
    }
    if (5..=10).contains(&cell.len()) && !reader.quoted && is_date(cell) {
        return Err(ambiguous("this could be a date", "Have the spreadsheet keep fractions as text."));
    }
    Ok(())
}

fn is_date(cell: &str) -> bool {
    let is_month = |word: &str| {
        word.len() == 3
            && "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".contains(word)
            && word.starts_with(char::is_uppercase)
    };
    let mut parts = cell.split(['/', '-']);
    match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(first), Some(second), None, _] => {
            are_digits(first) && is_month(second) || is_month(first) && are_digits(second)
        }
        [Some(first), Some(second), Some(third), None] => {
            let has_year = first.len() == 4 || third.len() == 4;
            [first, third].into_iter().all(are_digits)
                && (is_month(second) || are_digits(second) && (!cell.contains('-') || has_year && !cell.contains('/')))
        }
        _ => false,
    }
}
