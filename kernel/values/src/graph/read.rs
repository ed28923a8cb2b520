//! Graphs in JSON: an object, an edge list, adjacency lists or an adjacency matrix.

use num_traits::ToPrimitive;

use super::draft::{Draft, ambiguous};
use super::label::Labels;
use super::{Graph, Label, Network, Vertex, dimacs, families, six, table, text};
use crate::claim::Datum;
use crate::value::expected;
use crate::{Error, Json, Object, Rational, Reader, Value, read_field, refuse_unknown_fields};

pub(super) const EXAMPLES: &str =
    "[[0, 1], [1, 2]], {\"vertices\": 3, \"edges\": [[0, 1]]}, \"petersen\" or \"cycle(5)\"";

/// The fields that say how to read the edges, and then those that may hold them.
const FIELDS: [&str; 12] = [
    "vertices",
    "directed",
    "multigraph",
    "weighted",
    "edges",
    "adjacency",
    "matrix",
    "graph6",
    "sparse6",
    "digraph6",
    "dimacs",
    "name",
];

pub(super) fn network(json: &Json, reader: &Reader) -> Result<Network, Error> {
    if let Some(Datum::Graph(graph)) = json.as_u64().and_then(|place| reader.lent.get(place as usize)) {
        return Ok(Graph::clone(graph).into());
    }
    let mut draft = Draft::new(reader);
    any(json, &mut draft)?;
    draft.finish()
}

pub(super) fn any(json: &Json, draft: &mut Draft) -> Result<(), Error> {
    match json {
        Json::String(text) => text::read(text, false, draft),
        Json::Array(rows) if is_matrix(rows, draft)? => matrix(rows, draft),
        Json::Array(edges) => edge_list(edges, draft),
        Json::Object(object) if object.keys().any(|key| FIELDS.contains(&key.as_str())) => fields(object, draft),
        // Named fields that are lists of lists are more likely a misspelt `edges`.
        Json::Object(object) if object.values().any(|row| row[0].is_array()) => fields(object, draft),
        Json::Object(object) if !object.is_empty() && object.values().all(|row| row.is_array() || row.is_object()) => {
            refuse_columns(object)?;
            adjacency(json, draft)
        }
        Json::Object(object) => fields(object, draft),
        _ => Err(expected("a graph", EXAMPLES, json)),
    }
}

/// A data frame's columns are equally long and have headings for keys, which no cell repeats.
fn refuse_columns(object: &Object) -> Result<(), Error> {
    let keys: Vec<_> = object.keys().map(String::as_str).collect();
    let length = |row: &Json| row.as_array().map(Vec::len).or(row.as_object().map(Object::len));
    let has_key = |row: &Json| match row {
        Json::Array(ends) => ends.iter().any(|end| end.as_str().is_some_and(|end| object.contains_key(end))),
        _ => row.as_object().is_some_and(|ends| ends.keys().any(|end| object.contains_key(end))),
    };
    let first = object.values().next().and_then(length);
    if object.values().all(|row| length(row) == first && !has_key(row)) && table::are_headings(&keys) {
        let fix = "Write each edge as [from, to], or say {\"adjacency\": …}.";
        return Err(ambiguous("the keys could be vertices, or the columns of a table", fix));
    }
    Ok(())
}

fn fields(object: &Object, draft: &mut Draft) -> Result<(), Error> {
    refuse_unknown_fields(object, &FIELDS)?;
    let reader = draft.reader;
    draft.directed = draft.directed.or(read_field(object, "directed", reader)?);
    draft.multigraph = draft.multigraph.or(read_field(object, "multigraph", reader)?);
    draft.weighted = draft.weighted.or(read_field(object, "weighted", reader)?);
    let given = |name: &'static str| Some((name, object.get(name).filter(|json| !json.is_null())?));
    if let Some((name, json)) = given("vertices") {
        draft.declare(vertices(json, reader).map_err(|error| error.at(name))?)?;
    }
    let mut sources = FIELDS[4..].iter().copied().filter_map(given);
    let (name, json) = match (sources.next(), sources.next()) {
        (Some(only), None) => only,
        (None, _) => return Err(Error::new("missing_field", "the graph has no `edges`", "For none, write [].")),
        (Some((one, _)), Some((other, _))) => {
            return Err(ambiguous(format!("the graph has both `{one}` and `{other}`"), "Give one of them."));
        }
    };
    let read = match (name, json) {
        ("edges", Json::Array(edges)) => edge_list(edges, draft),
        ("edges", Json::String(text)) => text::read(text, true, draft),
        // So that any graph can be wrapped, to say how it is read.
        ("edges", Json::Object(_)) => any(json, draft),
        ("edges", _) => Err(expected("a list of edges", "[[0, 1], [1, 2]]", json)),
        ("adjacency", _) => adjacency(json, draft),
        ("matrix", Json::Array(rows)) => matrix(rows, draft),
        (_, Json::String(text)) => match name {
            "matrix" => text::matrix(text, draft),
            "dimacs" => dimacs::read(text, draft),
            "name" => families::read(text, draft).unwrap_or_else(|| Err(families::unknown(text))),
            _ => six::read(text, draft),
        },
        _ => Err(expected("text", "{\"graph6\": \"Ch\"}", json)),
    };
    read.map_err(|error| error.at(name))
}

pub(super) fn vertices(json: &Json, reader: &Reader) -> Result<Labels, Error> {
    match json {
        Json::Array(_) => Labels::new(Vec::read(json, reader)?, reader.budget),
        Json::String(text) if text.trim().parse::<u64>().is_err() => {
            Labels::new(Vec::read(json, reader)?, reader.budget)
        }
        _ => Ok(Labels::from_zero(u32::read(json, reader)? as usize)),
    }
}

pub(super) fn edge_list(edges: &[Json], draft: &mut Draft) -> Result<(), Error> {
    let reader = draft.reader;
    let mut edge = |json: &Json| {
        let (from, to, weight) = match json.as_array().map(Vec::as_slice) {
            Some([from, to]) => (from, to, None),
            Some([from, to, weight]) => (from, to, Some(Rational::read(weight, reader).map_err(|error| error.at(2))?)),
            _ => return Err(expected("an edge", "[0, 1], or [\"a\", \"b\", 5] with a weight", json)),
        };
        draft.join(Label::read(from, reader)?, Label::read(to, reader)?, weight)
    };
    edges.iter().enumerate().try_for_each(|(index, json)| edge(json).map_err(|error| error.at(index)))
}

/// Each vertex's neighbours as a list, or as an object that gives each a weight.
fn adjacency(json: &Json, draft: &mut Draft) -> Result<(), Error> {
    let reader = draft.reader;
    let rows: Vec<(Label, &Json)> = match json {
        Json::String(text) => return text::adjacency(text, draft),
        Json::Object(rows) => rows.iter().map(|(name, row)| (name.as_str().into(), row)).collect(),
        Json::Array(rows) => {
            draft.count(0, rows.len() as u64)?;
            (0..).map(Label::from).zip(rows).collect()
        }
        _ => return Err(expected("adjacency lists", "{\"a\": [\"b\"], \"b\": [\"a\"]}", json)),
    };
    rows.iter().try_for_each(|(label, _)| draft.vertex(label.clone()).map(drop))?;
    for (from, row) in rows {
        let mut join = |to, weight| draft.join(from.clone(), to, weight);
        let read = match row {
            Json::Array(ends) => ends.iter().try_for_each(|to| join(Label::read(to, reader)?, None)),
            Json::Object(ends) => {
                ends.iter().try_for_each(|(to, weight)| join(to.as_str().into(), Some(Rational::read(weight, reader)?)))
            }
            _ => Err(expected("a list of neighbours", "[1, 2]", row)),
        };
        read.map_err(|error| error.at(&from))?;
    }
    draft.pair_arcs()
}

/// NumPy writes 1 as `1.` and as `1.000e+00`. Other texts stay as they are.
fn whole_part(text: &str) -> &str {
    let is_zero = |rest: &str| rest.trim_end_matches("e+00").bytes().all(|digit| digit == b'0');
    text.split_once('.').filter(|(_, rest)| is_zero(rest)).map_or(text, |(whole, _)| whole)
}

/// Whether these rows are an adjacency matrix and not edges. Only two or three rows can be either.
pub(super) fn is_matrix(rows: &[Json], draft: &Draft) -> Result<bool, Error> {
    let order = rows.len();
    if order == 0 || !rows.iter().all(|row| row.as_array().is_some_and(|row| row.len() == order)) {
        return Ok(false);
    }
    let is = |cell: &Json, digit: u8| {
        let text = cell.as_str().map(|text| if draft.reader.quoted { text } else { whole_part(text) });
        *cell == digit || text.is_some_and(|text| text.parse() == Ok(digit))
    };
    let is_binary = || rows.iter().all(|row| (0..order).all(|at| is(&row[at], 0) || is(&row[at], 1)));
    let is_hollow = || (0..order).all(|at| is(&rows[at][at], 0));
    match order {
        2 if !is_binary() || is_hollow() && is(&rows[0][1], 1) && is(&rows[1][0], 1) => Ok(false),
        3 if is_binary() == is_hollow() => Ok(is_hollow()),
        2 | 3 => Err(ambiguous(
            "these rows could be edges or an adjacency matrix",
            "Write {\"edges\": …} or {\"matrix\": …}.",
        )),
        _ => Ok(true),
    }
}

pub(super) fn matrix(rows: &[Json], draft: &mut Draft) -> Result<(), Error> {
    draft.count(0, rows.len() as u64)?;
    for (from, row) in (0..).zip(rows) {
        let cells = row.as_array().filter(|cells| cells.len() == rows.len());
        let cells = cells.ok_or_else(|| Error::invalid("an adjacency matrix must be square", "").at(from))?;
        draft.reader.budget.work(cells.len() * 10)?;
        for (to, cell) in (0..).zip(cells).filter(|(_, cell)| **cell != 0 && **cell != false) {
            matrix_entry(from, to, cell, draft).map_err(|error| error.at(to).at(from))?;
        }
    }
    draft.pair_arcs()
}

fn matrix_entry(from: Vertex, to: Vertex, cell: &Json, draft: &mut Draft) -> Result<(), Error> {
    let entry = if *cell == true { 1.into() } else { Rational::read(cell, draft.reader)? };
    let copies = entry.numerator().to_u32().filter(|_| entry.is_integer());
    match (copies, draft.weighted, draft.multigraph) {
        (Some(0), ..) => Ok(()),
        (_, Some(true), _) => draft.push(from, to, Some(entry)),
        (Some(copies), _, Some(true)) => (0..copies).try_for_each(|_| draft.push(from, to, None)),
        (Some(1), ..) | (_, Some(false), _) => draft.push(from, to, None),
        _ => {
            let fix = "Beside `matrix`, say \"weighted\": true or \"multigraph\": true.";
            Err(ambiguous("an entry other than 0 and 1 could be a weight or a number of edges", fix))
        }
    }
}
