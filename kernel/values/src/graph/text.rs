//! Graphs in text: which notation it is, and edge lists as people type and save them.

use super::draft::{Draft, ambiguous};
use super::{Label, dimacs, families, read, six};
use crate::{Error, Json, Rational, Value, json, shortened};

type Line<'a> = (usize, &'a str);

/// The lines that are not blank, with their numbers.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    // Files that were joined keep their byte order marks.
    let trimmed = lines.map(|(number, line)| (number, line.trim_start_matches('\u{feff}').trim()));
    trimmed.filter(|(_, line)| !line.is_empty())
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

fn content(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).filter(|(_, line)| !is_comment(line) && !line.bytes().all(|byte| b",;".contains(&byte)))
}

pub(super) fn on_line(number: usize, mut error: Error) -> Error {
    if let Error::Invalid(problem) = &mut error {
        problem.message.insert_str(0, &format!("line {number}: "));
    }
    error
}

/// `is_edges` says that rows of numbers are no matrix.
pub(super) fn read(text: &str, is_edges: bool, draft: &mut Draft) -> Result<(), Error> {
    draft.reader.budget.work(text.len())?;
    let text = text.trim_start_matches('\u{feff}').trim();
    refuse_other_formats(text)?;
    let Some((_, first)) = content(text).next() else {
        return Err(Error::invalid("the text holds no graph", format!("For example: {}", read::EXAMPLES)));
    };
    let is_one_line = content(text).nth(1).is_none();
    if let Some(named) = is_one_line.then(|| families::read(first, draft)).flatten() {
        return named;
    }
    if six::is_written_in(first) {
        return six::read(text, draft);
    }
    if dimacs::is_written_in(text) {
        return dimacs::read(text, draft);
    }
    if is_one_line && families::looks_like_a_name(first) {
        return Err(families::unknown(first));
    }
    if let Some(json) = bracketed(text, draft)? {
        return match json {
            Json::Array(edges) if is_edges => read::edge_list(&edges, draft),
            json => read::any(&json, draft),
        };
    }
    if content(text).all(|(_, line)| adjacency_row(line).is_some()) {
        return adjacency(text, draft);
    }
    if is_linked(first) {
        return content(text).try_for_each(|(number, line)| links(line, draft).map_err(|error| on_line(number, error)));
    }
    let width = cells(first).len();
    if !is_edges && content(text).take(width + 1).count() == width {
        let rows = rows(text, draft)?;
        if rows[0][0].as_str().is_some_and(is_number) && read::is_matrix(&rows)? {
            return read::matrix(&rows, draft);
        }
    }
    table(text, draft)
}

/// Read as edge lists, these would give a wrong graph or a puzzling message.
fn refuse_other_formats(text: &str) -> Result<(), Error> {
    let start = shortened(text, 200).to_ascii_lowercase();
    let opens = |word: &str, bracket: char| start.starts_with(word) && start.contains(bracket);
    let format = match () {
        () if start.starts_with("%%matrixmarket") => "Matrix Market",
        () if start.starts_with("<?xml") || start.starts_with("<graphml") => "XML",
        () if start.starts_with("*vertices") || start.starts_with("*network") => "Pajek",
        () if ["graph ", "graph{", "digraph", "strict "].iter().any(|word| opens(word, '{')) => "DOT",
        () if opens("graph", '[') && start.contains("node") => "GML",
        () => return Ok(()),
    };
    Err(Error::invalid(format!("{format} files are not read"), "Save the graph as an edge list, graph6 or DIMACS."))
}

/// JSON, or what Python prints for a list of edges: `[(0, 1), ('a', 'b')]`.
fn bracketed(text: &str, draft: &Draft) -> Result<Option<Json>, Error> {
    let opens = ['[', '(', '{'];
    if !text.starts_with(opens) {
        return Ok(None);
    }
    let parsed = json::parse(text, draft.reader.budget);
    if parsed.is_ok() || text[1..].trim_start().starts_with('"') && text.starts_with('{') {
        return parsed.map(Some);
    }
    draft.reader.budget.allocate(text.len() as u64, 32)?;
    let (mut edges, mut start, mut quote, mut depth) = (Vec::new(), None, None, 0usize);
    for (at, character) in text.char_indices() {
        draft.reader.budget.work(20)?;
        match character {
            _ if quote.is_some() => quote = quote.filter(|quote| *quote != character),
            '"' | '\'' => quote = Some(character),
            '[' | '(' | '{' if depth < 2 => (start, depth) = (Some(at + 1), depth + 1),
            ']' | ')' | '}' if depth > 0 => {
                edges.extend(start.take().map(|start| Json::from_iter(cells(text[start..at].trim()))));
                depth -= 1;
            }
            _ if start.is_some() && !opens.contains(&character) => {}
            _ if character == ',' || character == ';' || character.is_whitespace() => {}
            _ => return parsed.map(Some),
        }
    }
    if depth > 0 { parsed.map(Some) } else { Ok(Some(Json::Array(edges))) }
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let between = |quote: char| cell.strip_prefix(quote)?.strip_suffix(quote);
    between('"').or_else(|| between('\'')).unwrap_or(cell)
}

/// Splits at tabs, or else at semicolons, commas or blanks, but not within quotes or brackets.
fn cells(line: &str) -> Vec<&str> {
    let line = [" #", "\t#"].iter().fold(line, |line, mark| match line.split_once(mark) {
        Some((before, after)) if !before.contains('"') && (after.is_empty() || after.starts_with(' ')) => before,
        _ => line,
    });
    if line.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
        return line.split_ascii_whitespace().collect();
    }
    let mut cells = Vec::new();
    for separator in ['\t', ';', ',', ' '] {
        let (mut depth, mut is_quoted) = (0usize, false);
        let splits = |character: char| {
            is_quoted ^= character == '"';
            match character {
                '(' | '[' | '{' if !is_quoted => depth += 1,
                ')' | ']' | '}' if !is_quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0 && !is_quoted && (character == separator || separator == ' ' && character.is_whitespace())
        };
        let is_padding = |cell: &&str| cell.is_empty() && separator.is_whitespace();
        cells = line.split(splits).filter(|cell| !is_padding(cell)).collect();
        while cells.pop_if(|last| last.trim().is_empty()).is_some() {}
        if cells.len() > 1 {
            break;
        }
        // A line such as `1 2;` has only ended with the separator.
        if let Some(only) = cells.first().filter(|only| only.len() < line.len() && separator != ' ') {
            return self::cells(only.trim());
        }
    }
    cells.into_iter().map(unquoted).collect()
}

fn label(cell: &str) -> Result<Label, Error> {
    match cell {
        "" => Err(Error::invalid("a vertex has no name", "Fill the empty cell.")),
        // CSV doubles the quotes within a cell.
        _ if cell.contains("\"\"") => Ok(cell.replace("\"\"", "\"").as_str().into()),
        _ => Ok(cell.into()),
    }
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok_and(f64::is_finite)
}

fn rows(text: &str, draft: &Draft) -> Result<Vec<Json>, Error> {
    draft.reader.budget.allocate(text.len() as u64, size_of::<Json>() as u64)?;
    let row = |(_, line): Line| draft.reader.budget.work(line.len() * 30).map(|()| Json::from_iter(cells(line)));
    Ok(content(text).map(row).collect::<Result<_, _>>()?)
}

pub(super) fn matrix(text: &str, draft: &mut Draft) -> Result<(), Error> {
    match bracketed(text.trim_start_matches('\u{feff}').trim(), draft)? {
        Some(Json::Array(rows)) => read::matrix(&rows, draft),
        _ => read::matrix(&rows(text, draft)?, draft),
    }
}

/// `a: b c`. A colon within a label, as in `12:30`, has no blank after it.
fn adjacency_row(line: &str) -> Option<(&str, &str)> {
    let (vertex, rest) = line.split_once(':')?;
    let is_row = (rest.is_empty() || rest.starts_with([' ', '\t'])) && !vertex.trim().contains([' ', '\t', ',', ';']);
    is_row.then(|| (unquoted(vertex), rest.trim().trim_matches(['[', ']'])))
}

pub(super) fn adjacency(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let mut row = |line: &str| {
        let mut cells = match adjacency_row(line) {
            Some((vertex, rest)) => [vertex].into_iter().chain(cells(rest)).collect(),
            None => cells(line),
        }
        .into_iter();
        let from = label(cells.next().unwrap_or_default())?;
        draft.vertex(from.clone())?;
        cells.try_for_each(|to| draft.join(from.clone(), label(to)?, None))
    };
    content(text).try_for_each(|(number, line)| row(line).map_err(|error| on_line(number, error)))?;
    draft.pair_arcs()
}

/// Longest first, so that `->` is not taken for `-`.
const LINKS: [&str; 7] = ["-->", "->", "→", "--", "—", "–", "-"];

/// `a-b, b-c` has links, but `Saint-Denis,Paris` and `x-1 x-2` are rows of a table.
fn is_linked(line: &str) -> bool {
    let mut items = line.split([',', ';']).map(str::trim).filter(|item| !item.is_empty());
    let has_link = |item: &str| {
        let is_plain = !item.starts_with('-') && !item.contains([' ', '\t']);
        LINKS[..4].iter().any(|link| item.contains(link))
            || LINKS[4..].iter().any(|link| item.contains(&format!(" {link} ")) || is_plain && item.contains(link))
    };
    !line.contains('"') && items.all(has_link)
}

fn links(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let items: Vec<_> = line.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()).collect();
    let is_hyphenated = |item: &&str| !item.contains([' ', '>', '→']) && !item.contains("--");
    let has_long_names = || items.iter().any(|item| item.split('-').any(|end| end.len() > 2 && !is_number(end)));
    if items.len() == 2 && !line.contains(' ') && items.iter().all(is_hyphenated) && has_long_names() {
        let fix = "Write links as a -- b, or begin a table with the line source,target.";
        return Err(ambiguous("this could be two edges, or one edge between names with hyphens", fix));
    }
    for item in items {
        let unread = || Error::invalid(format!("`{}` is not an edge", shortened(item, 40)), "Write a-b or a->b.");
        let link = LINKS.iter().find(|link| item.contains(**link)).ok_or_else(unread)?;
        let link = if *link == "-" && item.contains(" - ") { " - " } else { link };
        let is_arrow = link.contains(['>', '→']);
        match draft.arrows.replace(is_arrow) {
            Some(before) if before != is_arrow => {
                return Err(ambiguous("some edges have arrows and some have none", "Write both a->b and b->a."));
            }
            _ if is_arrow => _ = draft.directed.get_or_insert(true),
            _ => {}
        }
        let ends: Vec<_> = item.split(link).map(unquoted).collect();
        if ends.iter().any(|end| end.contains(['<', '>', ':', '[', '(', '=', ' ', '\t']) || end.contains("--")) {
            let fix = "Write a-b or a->b. Weights, and names with blanks, need a table: a,b,5 on each line.";
            return Err(Error::invalid(format!("`{}` is not an edge", shortened(item, 40)), fix));
        }
        ends.windows(2).try_for_each(|pair| draft.join(label(pair[0])?, label(pair[1])?, None))?;
    }
    Ok(())
}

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
fn refuse_doubtful_start(text: &str, first: &[&str]) -> Result<(), Error> {
    let mut rest = content(text).skip(1).map(|(_, line)| cells(line)).peekable();
    if rest.peek().is_none() {
        return Ok(());
    }
    let fix = "Remove the line or, if it is an edge, put the line `source target` before it.";
    let ends = |row: &[&str]| Some([row.first()?.parse::<u64>().ok()?, row.get(1)?.parse().ok()?]);
    if let Some([order, size]) = ends(first) {
        let is_counted = size > 0 && content(text).count() as u64 - 1 == size;
        if is_counted && rest.all(|row| ends(&row).is_some_and(|[u, v]| u.max(v) <= order)) {
            return Err(ambiguous("this could be an edge, or the numbers of vertices and edges", fix));
        }
    } else if !first.iter().take(2).any(|cell| is_number(cell)) && rest.all(|row| ends(&row).is_some()) {
        return Err(ambiguous("this could be an edge or a header", fix));
    }
    Ok(())
}

fn table(text: &str, draft: &mut Draft) -> Result<(), Error> {
    // The SNAP and KONECT collections state the direction in a comment.
    let mut comments = lines(text).take_while(|(_, line)| is_comment(line));
    if comments.any(|(_, line)| line.starts_with("# Directed graph") || line.starts_with("% asym")) {
        draft.directed.get_or_insert(true);
    }
    let mut lines = content(text).peekable();
    let (number, first) = lines.peek().map(|(number, line)| (*number, cells(line))).unwrap_or_default();
    let columns = match header(&first) {
        Some(columns) => {
            lines.next();
            refuse_unnamed_weights(&columns, &first, lines.peek(), draft).map_err(|error| on_line(number, error))?;
            columns
        }
        None => {
            refuse_doubtful_start(text, &first).map_err(|error| on_line(number, error))?;
            let count = first.len().clamp(2, 3);
            Columns { from: 0, to: 1, weight: (count == 3).then_some(2), kind: None, count }
        }
    };
    lines.try_for_each(|(number, line)| row(&cells(line), &columns, draft).map_err(|error| on_line(number, error)))
}

/// Numbers under a heading that is not known to mean a weight are neither used nor dropped unasked.
fn refuse_unnamed_weights(columns: &Columns, names: &[&str], row: Option<&Line>, draft: &Draft) -> Result<(), Error> {
    let (Some((_, row)), None, None) = (row, columns.weight, draft.weighted) else { return Ok(()) };
    let is_other = |at: &usize| ![columns.from, columns.to].contains(at);
    let cells = cells(row);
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
