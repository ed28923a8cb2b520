//! Graphs in text: which notation it is, and edges and adjacency lists as people type them.

use super::draft::{Draft, ambiguous};
use super::{Label, dimacs, families, read, six, stray, table};
use crate::notation::characters::trimmed;
use crate::notation::table::{self as printed, Table};
use crate::notation::unquoted;
use crate::{Error, Json, json, shortened};

pub(super) type Line<'a> = (usize, &'a str);

/// The lines that are not blank, with their numbers.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    // Files that were joined keep their byte order marks.
    let trimmed = lines.map(|(number, line)| (number, line.trim_start_matches('\u{feff}').trim()));
    trimmed.filter(|(_, line)| !line.is_empty())
}

/// With the fences of Markdown, and the line by which Excel names its separator.
pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%']) || ["//", "```", "sep="].iter().any(|mark| line.starts_with(mark))
}

pub(super) fn content(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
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
    let text = trimmed(text);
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
    if is_one_line && !printed::is_printed(first) && families::looks_like_a_name(first) {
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
        if rows[0][0].as_str().is_some_and(is_number) && read::is_matrix(&rows, draft)? {
            return read::matrix(&rows, draft);
        }
    }
    table::read(text, draft)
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

/// JSON, a printed matrix, or what Python prints for a list of edges: `[(0, 1), ('a', 'b')]`.
fn bracketed(text: &str, draft: &Draft) -> Result<Option<Json>, Error> {
    if !draft.reader.quoted
        && printed::is_printed(text)
        && let Table::Rows { rows, layout } = printed::read(text, draft.reader)?
        && rows
            .iter()
            .all(|row| matches!(&layout.cells(row)[..], cells @ [_, _, ..] if cells.iter().all(|cell| is_number(cell))))
    {
        draft.reader.budget.allocate(text.len() as u64, size_of::<Json>() as u64)?;
        return Ok(Some(rows.iter().map(|row| Json::from_iter(layout.cells(row))).collect()));
    }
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
            '"' | '\'' if start.is_some() => quote = Some(character),
            '[' | '(' | '{' if depth < 2 && start.is_none_or(|start| text[start..at].trim().is_empty()) => {
                (start, depth) = (Some(at + 1), depth + 1);
            }
            ']' | ')' | '}' if depth > 0 => {
                edges.extend(start.take().map(|start| text[start..at].trim()));
                depth -= 1;
            }
            _ if start.is_some() && !opens.contains(&character) => {}
            _ if character == ',' || character == ';' || character.is_whitespace() => {}
            _ => return parsed.map(Some),
        }
    }
    if depth > 0 {
        return parsed.map(Some);
    }
    stray::refuse_column_of_edges(&mut edges.iter().map(|edge| (*edge, cells(edge))))?;
    let mut rows = Vec::new();
    for edge in edges {
        let cells = cells(edge);
        stray::refuse_link(edge, &cells)?;
        rows.push(Json::from_iter(cells));
    }
    Ok(Some(Json::Array(rows)))
}

/// Splits a line by itself, at tabs, or else at semicolons, commas or blanks.
fn cells(line: &str) -> Vec<&str> {
    split(line, separator(line, true))
}

pub(super) fn separator(line: &str, allows_tab: bool) -> char {
    let marks = &['\t', ';', ','][usize::from(!allows_tab)..];
    marks.iter().copied().find(|mark| split(line, *mark).len() > 1).unwrap_or(' ')
}

/// Quotes and brackets hold a cell together, and a blank stands for any white space.
pub(super) fn split(line: &str, separator: char) -> Vec<&str> {
    let comment = line
        .match_indices('#')
        .map(|(at, _)| line.split_at(at))
        .find(|(before, after)| before.ends_with([' ', '\t']) && (*after == "#" || after.starts_with("# ")));
    let comment = comment.filter(|(before, _)| !before.contains('"'));
    let line = comment.map_or(line, |(before, _)| before).trim_end_matches([' ', '\t', ';', ',']);
    let (mut depth, mut is_quoted) = (0usize, false);
    let splits = |character: char| {
        match character {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && !is_quoted && (character == separator || separator == ' ' && character.is_whitespace())
    };
    line.split(splits).filter(|cell| !(cell.is_empty() && separator == ' ')).map(unquoted).collect()
}

pub(super) fn label(cell: &str) -> Result<Label, Error> {
    match cell {
        "" => Err(Error::invalid("a vertex has no name", "Fill the empty cell.")),
        // CSV doubles the quotes within a cell, and a no-break space looks like any other.
        _ if cell.contains(['"', '\u{a0}']) => Ok(cell.replace("\"\"", "\"").replace('\u{a0}', " ").as_str().into()),
        _ if cell.contains(char::is_control) => Err(Error::invalid("a name holds a control character", "Remove it.")),
        _ => Ok(cell.into()),
    }
}

/// A decimal of a float's size, such as `-1.5e3`. The standard parser would cost the wasm builds 13 KB.
pub(super) fn is_number(cell: &str) -> bool {
    let unsigned = cell.strip_prefix(['+', '-']).unwrap_or(cell);
    let (digits, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let most = f64::MAX_10_EXP as i64 + 1 - whole.trim_start_matches('0').len() as i64;
    whole.len() + fraction.len() > 0
        && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        && exponent.parse().is_ok_and(|exponent: i64| exponent <= most)
}

fn rows(text: &str, draft: &Draft) -> Result<Vec<Json>, Error> {
    draft.reader.budget.allocate(text.len() as u64, size_of::<Json>() as u64)?;
    let row = |(_, line): Line| draft.reader.budget.work(line.len() * 30).map(|()| Json::from_iter(cells(line)));
    Ok(content(text).map(row).collect::<Result<_, _>>()?)
}

pub(super) fn matrix(text: &str, draft: &mut Draft) -> Result<(), Error> {
    match bracketed(trimmed(text), draft)? {
        Some(Json::Array(rows)) => read::matrix(&rows, draft),
        _ => read::matrix(&rows(text, draft)?, draft),
    }
}

/// `a: b c`. A colon within a label, as in `12:30`, has no blank after it.
fn adjacency_row(line: &str) -> Option<(&str, &str)> {
    let (vertex, rest) = line.split_once(':')?;
    let is_row = (rest.is_empty() || rest.starts_with([' ', '\t'])) && !vertex.trim().contains([' ', '\t', ',', ';']);
    let rest = rest.trim_end_matches([',', ';']).trim();
    let between = |open: char, close: char| rest.strip_prefix(open)?.strip_suffix(close);
    is_row.then(|| (unquoted(vertex), between('[', ']').or_else(|| between('{', '}')).unwrap_or(rest)))
}

pub(super) fn adjacency(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let mut row = |line: &str| {
        let cells: Vec<_> = match adjacency_row(line) {
            Some((vertex, rest)) => [vertex].into_iter().chain(cells(rest)).collect(),
            None => cells(line),
        };
        cells.iter().try_for_each(|cell| stray::refuse_punctuation(line, cell))?;
        let mut cells = cells.into_iter();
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
        ends.iter().try_for_each(|end| stray::refuse_punctuation(item, end))?;
        ends.windows(2).try_for_each(|pair| draft.join(label(pair[0])?, label(pair[1])?, None))?;
    }
    Ok(())
}

#[test]
fn numbers_are_what_the_standard_parser_takes() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut drawn =
        |_| (0..random.usize(..5)).map(|_| random.choice(b"019.eE+- x").map(|c| *c as char).unwrap()).collect();
    let listed = ["inf", "NaN", "1.7e308", "1e309", "12e456", "-1.5E-3", "1e-999", "٣", "1_000"].map(String::from);
    for cell in (0..5000).map(&mut drawn).chain(listed) {
        assert_eq!(is_number(&cell), cell.parse().is_ok_and(f64::is_finite), "{cell}");
    }
}
