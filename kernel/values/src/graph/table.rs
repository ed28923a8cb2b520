//! Edge lists as programs and spreadsheets save them: one edge on each line, perhaps under a header.

use super::draft::{Draft, ambiguous};
use super::stray;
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

const WEIGHT_NAMES: [&str; 5] = ["weight", "capacity", "length", "distance", "cost"];

fn is_weight(name: &str) -> bool {
    WEIGHT_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub(super) fn are_headings(names: &[&str]) -> bool {
    header(names).is_some() || matches!(names, ["u", "v"] | ["i", "j"])
}

fn header(cells: &[&str]) -> Option<Columns> {
    let names: Vec<_> = cells.iter().map(|cell| cell.to_ascii_lowercase().replace(['_', ' ', '-'], "")).collect();
    let bare = |name: &String| ["node", "vertex", "id"].iter().fold(name.clone(), |name, word| name.replace(word, ""));
    let column = |wanted: &str| names.iter().position(|name| name == wanted);
    let weight = names.iter().position(|name| is_weight(name));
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

/// What `node1`, `node2` and `node_c` share.
fn stem(name: &str) -> &str {
    name.split(|c: char| c == '_' || c.is_ascii_digit()).next().unwrap_or(name)
}

fn edge_or_header() -> Error {
    ambiguous("this could be an edge or a header", FIRST_LINE_FIX)
}

const FIRST_LINE_FIX: &str = "Remove the line or, if it is an edge, put a header such as source,target before it.";

/// A known header may still be an edge, if it is alone or if later vertices are named like it.
fn refuse_doubtful_header(text: &str, first: &[&str], separator: char, columns: &Columns) -> Result<(), Error> {
    let ends = [columns.from, columns.to];
    let stems = ends.map(|at| stem(first[at]));
    let is_alike = |cell: &&str| stems.iter().any(|name| name.eq_ignore_ascii_case(stem(cell)));
    let mut rest = content(text).map(|(_, line)| split(line, separator)).filter(|row| row != first).peekable();
    if columns.weight.is_none()
        && (rest.peek().is_none() || rest.any(|row| ends.iter().any(|at| row.get(*at).is_some_and(is_alike))))
    {
        return Err(edge_or_header());
    }
    Ok(())
}

/// A first line that is no known header may still be one.
fn refuse_doubtful_start(text: &str, first: &[&str], separator: char) -> Result<(), Error> {
    let (count, mut rest) =
        (content(text).count() as u64 - 1, content(text).skip(1).map(|(_, line)| split(line, separator)));
    let ends = |row: &[&str]| Some([row.first()?.parse::<u64>().ok()?, row.get(1)?.parse().ok()?]);
    let names = &first[..first.len().min(2)];
    if let Some([order, size]) = ends(first) {
        if size > 0 && count == size && rest.all(|row| ends(&row).is_some_and(|[u, v]| u.max(v) <= order)) {
            return Err(ambiguous("this could be an edge, or the numbers of vertices and edges", FIRST_LINE_FIX));
        }
    } else if count > 0 && !names.iter().any(|name| is_number(name)) {
        // Headings are words that no later line repeats.
        let are_words = count > 1 && names.iter().all(|name| name.len() > 2);
        // Short ones, such as R's `V1,V2` or `u,v`, look unlike the vertices.
        let is_numbered =
            matches!(names, [u, v] if u.strip_suffix('1').is_some_and(|u| v.strip_suffix('2') == Some(u)));
        let first_stem = stem(names.first().unwrap_or(&""));
        let are_letters = names.iter().all(|name| name.len() == 1);
        let is_unlike =
            |cell: &&str| is_numbered && stem(cell) != first_stem || are_letters && cell.len() > 1 && count > 1;
        let is_foreign = |row: &[&str]| {
            (are_words || row.iter().take(2).all(is_unlike)) && !row.iter().any(|cell| names.contains(cell))
        };
        if rest.all(|row| ends(&row).is_some() || is_foreign(&row)) {
            return Err(edge_or_header());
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
        (split(line, separator), content(text).map(|(number, line)| (number, line, split(line, separator))));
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
        Some(columns) => refuse_doubtful_header(text, &first, separator, columns).and_then(|()| {
            let cells = rows.clone().nth(1).unwrap_or_default().2;
            let others = (0..first.len()).filter(|at| ![columns.from, columns.to].contains(at));
            let mut named = others.map(|at| (first[at], cells.get(at).copied().unwrap_or_default()));
            weight_among(&mut named, draft).map(drop)
        }),
        None => refuse_doubtful_start(text, &first, separator),
    }
    .map_err(|error| on_line(number, error))?;
    if header.is_none() {
        stray::refuse_column_of_edges(&mut rows.clone().map(|(_, line, cells)| (line, cells)))?;
    }
    let (has_header, count) = (header.is_some(), first.len().clamp(2, 3));
    let columns = header.unwrap_or(Columns { from: 0, to: 1, weight: (count == 3).then_some(2), kind: None, count });
    let mut attribute = None;
    rows.try_for_each(|(number, line, cells)| {
        match has_header {
            // Files that were joined repeat their header.
            true if cells == first => return Ok(()),
            true => Ok(()),
            false => stray::refuse_link(line, &cells),
        }
        .and_then(|()| row(&cells, &columns, &mut attribute, draft))
        .map_err(|error| on_line(number, error))
    })
}

fn two_weights(one: &str, other: &str) -> Error {
    ambiguous(format!("the weights could be `{one}` or `{other}`"), "Keep one, or say \"weighted\": false.")
}

type Named<'a> = (&'a str, &'a str);

/// The one column or attribute that is a weight. Numbers under another name are neither used nor dropped unasked.
fn weight_among<'a>(named: &mut dyn Iterator<Item = Named<'a>>, draft: &Draft) -> Result<Option<Named<'a>>, Error> {
    let (mut weight, mut unknown) = (None, None);
    for (name, cell) in named.filter(|_| draft.weighted != Some(false)) {
        if is_weight(name.trim_matches(['_', '-'])) {
            if let Some((other, _)) = weight.replace((name, cell)) {
                return Err(two_weights(other, name));
            }
        } else if (is_number(cell) || cell.starts_with('{') && cell.contains(':'))
            && !["", "id", "label"].contains(&name.to_ascii_lowercase().as_str())
        {
            unknown = unknown.or(Some(name));
        }
    }
    match unknown.filter(|_| weight.is_none()) {
        None => Ok(weight),
        Some(name) => Err(ambiguous(
            format!("`{}` may hold weights", shortened(name, 40)),
            "Name it `weight`, or say \"weighted\": false.",
        )),
    }
}

/// `attribute` is the one that has held the weights so far.
fn row<'a>(
    cells: &[&'a str],
    columns: &Columns,
    attribute: &mut Option<&'a str>,
    draft: &mut Draft,
) -> Result<(), Error> {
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
    let mut cell = cell.copied();
    // NetworkX writes an edge's attributes as `{}` or `{'weight': 3}`.
    if let Some(attributes) = cell.and_then(|cell| cell.strip_prefix('{')?.strip_suffix('}')) {
        let bare = |text: &'a str| text.trim_matches([' ', '"', '\'']);
        let pairs = split(attributes, ',').into_iter().map(|pair| pair.split_once(':').unwrap_or(("?", pair)));
        let found = weight_among(&mut pairs.map(|(name, value)| (bare(name), bare(value))), draft)?;
        if let Some((name, _)) = found
            && let Some(other) = attribute.replace(name).filter(|other| *other != name)
        {
            return Err(two_weights(other, name));
        }
        cell = found.map(|(_, value)| value);
    }
    let weight = cell.map(|cell| Rational::read(&cell.into(), draft.reader));
    draft.join(label(cells[columns.from])?, label(cells[columns.to])?, weight.transpose()?)
}
