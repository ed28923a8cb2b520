//! Finite simplicial complexes, given by faces that generate them.

use serde_json::json;

use crate::graph::Label;
use crate::notation::characters::is_blank;
use crate::notation::table::{self, Table};
use crate::value::expected;
use crate::{Arrange, Budget, Error, Json, Reader, Stop, Value, shortened};

/// Each subset of a facet is a face, so one facet of more vertices would not fit in memory.
const LARGEST_FACET: usize = 22;

/// The vertices are numbered in the order of their labels: numbers first, then names by their bytes.
pub struct Complex {
    labels: Vec<Label>,
    facets: Vec<Vec<u32>>,
}

impl Complex {
    /// Distinct, in order, and each with ascending vertices, from 1 to 22 of them. One may lie in another.
    pub fn facets(&self) -> &[Vec<u32>] {
        &self.facets
    }

    pub fn labels_of(&self, face: &[u32]) -> Vec<Label> {
        face.iter().map(|vertex| self.labels[*vertex as usize].clone()).collect()
    }

    fn new(rows: &[Vec<Label>], budget: &Budget) -> Result<Self, Error> {
        let mut listed = crate::graph::Listed::default();
        for label in rows.iter().flatten() {
            budget.work(30)?;
            listed.enter(label.clone(), budget)?;
        }
        let mut labels = listed.labels;
        labels.arrange();
        let mut facets = Vec::new();
        for (at, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
            budget.work(100 * row.len())?;
            if row.len() > LARGEST_FACET {
                let message = "this facet has more vertices than the limit of 22, and each subset of it is a face";
                return Err(Error::new("limit", message, "").at(at));
            }
            let mut facet: Vec<_> = row.iter().map(|own| labels.partition_point(|label| label < own) as u32).collect();
            facet.arrange();
            if let Some(pair) = facet.windows(2).find(|pair| pair[0] == pair[1]) {
                let message = format!("the vertex {} stands twice in this facet", labels[pair[0] as usize].quoted());
                return Err(Error::invalid(message, "The vertices of a simplex are distinct.").at(at));
            }
            facets.push(facet);
        }
        facets.arrange();
        facets.dedup();
        Ok(Complex { labels, facets })
    }
}

fn ambiguous(cause: &str) -> Error {
    Error::new("ambiguous", cause, "Write the facets alone, as JSON lists: [[1, 2, 3], [3, 4], [5]]")
}

/// A spreadsheet fills a short row with empty cells, and other programs with a word for a missing value.
fn typed_facet(mut cells: Vec<&str>) -> Result<Vec<Label>, Error> {
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    let label = |cell: &&str| {
        if ["nan", "na", "none", "null"].iter().any(|missing| cell.eq_ignore_ascii_case(missing)) {
            return Err(ambiguous(&format!("`{cell}` could be a vertex or a missing value")));
        }
        let label = Label::from(*cell);
        let is_name = cell.contains(char::is_alphabetic) && cell.chars().all(|c| c.is_alphanumeric() || c == '_');
        if is_name || label.number().is_some() {
            return Ok(label);
        }
        Err(ambiguous(&format!("`{}` is not a plain number or name", shortened(cell, 40).escape_debug())))
    };
    cells.iter().map(label).collect()
}

/// Without the brackets of a list of lists, `123, 134` could be two triangles, and a first line a count or a heading.
fn refuse_guesses(rows: &[Vec<Label>]) -> Result<(), Error> {
    if rows.len() < 2 || rows.iter().any(|row| row.len() < 2) {
        return Err(ambiguous("a row that stands alone, or has one entry, could be read as other facets"));
    }
    let is_heading = |label: &Label| label.number().is_none() && !rows[1..].iter().flatten().any(|used| used == label);
    if rows[0].iter().take(LARGEST_FACET).all(is_heading) {
        return Err(ambiguous("the first row could be a facet or a heading"));
    }
    Ok(())
}

impl Value for Complex {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let refusal = |found| expected("facets, each a list of vertices", "[[1, 2, 3], [3, 4]]", found);
        let (mut rows, mut is_bare) = (Vec::new(), false);
        match json {
            Json::Array(items) => {
                for (at, item) in items.iter().enumerate() {
                    is_bare |= item.is_string();
                    let row = match item {
                        Json::Array(_) => Vec::read(item, reader),
                        Json::String(text) => typed_facet(table::row(text)),
                        other => Err(refusal(other)),
                    };
                    rows.push(row.map_err(|error| error.at(at))?);
                }
            }
            Json::String(text) => {
                if let Ok(list @ Json::Array(_)) = crate::json::parse(text, reader.budget) {
                    return Complex::read(&list, reader);
                }
                let Table::Rows { rows: lines, layout } = table::read(text, reader)? else {
                    return Err(refusal(json));
                };
                let opening = text.chars().filter(|c| !is_blank(*c)).take(2);
                is_bare = !lines.is_empty() && opening.filter(|c| "[{(".contains(*c)).count() < 2;
                for (at, line) in lines.iter().enumerate() {
                    reader.budget.work(50 + 10 * line.len())?;
                    rows.push(typed_facet(layout.names(line)).map_err(|error| error.at(at))?);
                }
            }
            _ => return Err(refusal(json)),
        }
        if is_bare {
            refuse_guesses(&rows)?;
        }
        let is_joined =
            |row: &Vec<Label>| row.len() < 2 && row.iter().all(|only| only.to_string().contains([' ', ',']));
        if rows.iter().any(|row| !row.is_empty()) && rows.iter().all(is_joined) {
            return Err(ambiguous("each facet holds one text, which could be one vertex or several"));
        }
        Complex::new(&rows, reader.budget)
    }

    /// JSON in one text. That is quick to hash, and a claim then shows each name in quotes.
    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let names: Vec<_> = self.labels.iter().map(|label| label.to_json().to_string()).collect();
        let mut text = String::from("[");
        for facet in &self.facets {
            text.push_str(if text.len() == 1 { "[" } else { ", [" });
            for (at, vertex) in facet.iter().enumerate() {
                budget.work(20 + names[*vertex as usize].len())?;
                text.push_str(if at == 0 { "" } else { ", " });
                text.push_str(&names[*vertex as usize]);
            }
            text.push(']');
        }
        Ok((text + "]").into())
    }

    fn schema() -> Json {
        json!({"type": ["array", "string"], "items": Vec::<Label>::schema(), "x-kind": "complex"})
    }
}
