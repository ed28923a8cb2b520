//! Edge lists as programs and spreadsheets save them: one edge on each line, perhaps under a header.

use super::draft::{Draft, ambiguous};
use super::text::{content, is_comment, is_number, label, lines, on_line, separator, split};
use crate::{Error, Rational, Value, shortened};

/// Where a table keeps each thing.
struct Columns {
    from: usize,
    to: usize,
    weight: Option<usize>,
    /// Gephi's column that says `Directed` or `Undirected`.
    kind: Option<usize>,
    count: usize,
}

const END_NAMES: [[&str; 2]; 18] = [
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["source", "sink"],
    ["origin", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["from", "to"],
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["left", "right"],
    ["first", "second"],
    ["1", "2"],
    ["a", "b"],
    ["u", "v"],
    ["i", "j"],
];

fn header(cells: &[&str]) -> Option<Columns> {
    let names: Vec<_> = cells.iter().map(|cell| cell.to_ascii_lowercase().replace(['_', ' ', '-'], "")).collect();
    let bare = |name: &String| ["node", "vertex", "id"].iter().fold(name.clone(), |name, word| name.replace(word, ""));
    let column = |wanted: &str| names.iter().position(|name| name == wanted);
    let weight = ["weight", "capacity", "length", "distance", "cost"].into_iter().find_map(column);
    // `a b` and `1 2` are edges, while `node_a node_b` and `u v weight` are headers.
    let end = |wanted: &str| {
        let is_telling = |name: &String| name.len() > 1 || weight.is_some();
        names.iter().position(|name| bare(name) == wanted && is_telling(name))
    };
    let (from, to) = END_NAMES
        .iter()
        .find_map(|[from, to]| Some((end(from)?, end(to)?)))
        .or_else(|| (weight == Some(2) && cells.len() == 3).then_some((0, 1)))?;
    Some(Columns { from, to, weight, kind: column("type"), count: cells.len() })
}

/// A first line that is no known header may still be one.
fn refuse_doubtful_start(text: &str, first: &[&str], separator: char) -> Result<(), Error> {
    let (count, mut rest) =
        (content(text).count() as u64 - 1, content(text).skip(1).map(|(_, line)| split(line, separator)));
    let fix = "Remove the line or, if it is an edge, put a header such as source,target before it.";
    let ends = |row: &[&str]| Some([row.first()?.parse::<u64>().ok()?, row.get(1)?.parse().ok()?]);
    let names = &first[..first.len().min(2)];
    if let Some([order, size]) = ends(first) {
        if size > 0 && count == size && rest.all(|row| ends(&row).is_some_and(|[u, v]| u.max(v) <= order)) {
            return Err(ambiguous("this could be an edge, or the numbers of vertices and edges", fix));
        }
    } else if count > 0 && !names.iter().any(|name| is_number(name)) {
        // Headings are words that no later line repeats.
        let are_words = count > 1 && names.iter().all(|name| name.len() > 2);
        if rest.all(|row| ends(&row).is_some() || are_words && !row.iter().any(|cell| names.contains(cell))) {
            return Err(ambiguous("this could be an edge or a header", fix));
        }
    }
    let has_decimal_comma = |[before, after]: [&str; 2]| {
        let words: Vec<_> = before.split_whitespace().collect();
        words.len() == 3 && is_number(words[2]) && is_number(after)
    };
    if separator == ',' && first.try_into().is_ok_and(has_decimal_comma) {
        return Err(ambiguous(
            "the comma could part two vertices, or stand in a weight",
            "Write decimals with a point.",
        ));
    }
    Ok(())
}

/// The first line settles the separator, so that a later name with a blank or a semicolon stays one name.
pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    // The SNAP and KONECT collections state the direction in a comment.
    let mut comments = lines(text).take_while(|(_, line)| is_comment(line));
    if comments.any(|(_, line)| line.starts_with("# Directed graph") || line.starts_with("% asym")) {
        draft.directed.get_or_insert(true);
    }
    let (number, line) = content(text).next().unwrap_or_default();
    let separator = separator(line, content(text).all(|(_, line)| line.contains('\t')));
    let (first, mut rows) =
        (split(line, separator), content(text).map(|(number, line)| (number, split(line, separator))));
    let has_tag = |line: &str| {
        line.contains('#') && !line.contains('"') && split(line, separator).iter().any(|cell| cell.starts_with('#'))
    };
    if let Some((number, _)) = lines(text).find(|(_, line)| line.starts_with('#') && !line.starts_with("# "))
        && content(text).any(|(_, line)| has_tag(line))
    {
        return Err(on_line(
            number,
            ambiguous("this could be a comment or an edge", "Put quotes around names with #."),
        ));
    }
    let header = header(&first);
    match &header {
        Some(columns) => refuse_unnamed_weights(columns, &first, &rows.clone().nth(1).unwrap_or_default().1, draft),
        None => refuse_doubtful_start(text, &first, separator),
    }
    .map_err(|error| on_line(number, error))?;
    let (has_header, count) = (header.is_some(), first.len().clamp(2, 3));
    let columns = header.unwrap_or(Columns { from: 0, to: 1, weight: (count == 3).then_some(2), kind: None, count });
    // Files that were joined repeat their header.
    rows.try_for_each(|(number, cells)| match has_header && cells == first {
        true => Ok(()),
        false => row(&cells, &columns, draft).map_err(|error| on_line(number, error)),
    })
}

/// Numbers under a heading that is not known to mean a weight are neither used nor dropped unasked.
fn refuse_unnamed_weights(columns: &Columns, names: &[&str], cells: &[&str], draft: &Draft) -> Result<(), Error> {
    if columns.weight.is_some() || draft.weighted.is_some() {
        return Ok(());
    }
    let is_other = |at: &usize| ![columns.from, columns.to].contains(at);
    let is_named = |at: &usize| !["", "id", "label"].contains(&names[*at].to_ascii_lowercase().as_str());
    match (0..names.len().min(cells.len())).filter(is_other).filter(is_named).find(|at| is_number(cells[*at])) {
        None => Ok(()),
        Some(at) => Err(ambiguous(
            format!("the column `{}` may hold weights", shortened(names[at], 40)),
            "Name it `weight`, or say \"weighted\": false.",
        )),
    }
}

fn row(cells: &[&str], columns: &Columns, draft: &mut Draft) -> Result<(), Error> {
    if cells.len() <= columns.from.max(columns.to) || cells.len() > columns.count {
        let fix = "Write two vertices on each line, and a weight on all lines or none.";
        return Err(Error::invalid(format!("expected {} columns, found {}", columns.count, cells.len()), fix));
    }
    let kind = columns.kind.and_then(|at| cells.get(at)).map(|kind| kind.to_ascii_lowercase());
    if let Some(kind) = kind.filter(|kind| kind == "directed" || kind == "undirected") {
        if draft.arrows.replace(kind == "directed") == Some(kind != "directed") {
            return Err(ambiguous("some edges are directed and some are not", "List an undirected edge both ways."));
        }
        draft.directed.get_or_insert(kind == "directed");
    }
    let cell = columns.weight.and_then(|at| cells.get(at)).filter(|_| draft.weighted != Some(false));
    let weight = cell.and_then(|cell| weight_in(cell)).map(|cell| Rational::read(&cell.into(), draft.reader));
    draft.join(label(cells[columns.from])?, label(cells[columns.to])?, weight.transpose()?)
}

/// NetworkX writes an edge's attributes as `{}` or `{'weight': 3}`.
fn weight_in(cell: &str) -> Option<&str> {
    let Some(attributes) = cell.strip_prefix('{') else { return Some(cell) };
    let (_, rest) = attributes.split_once("'capacity':").or_else(|| attributes.split_once("'weight':"))?;
    rest.split([',', '}']).next()
}
