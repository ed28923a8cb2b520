//! Points, polygons and lines of the rational plane.

mod line;

use std::ops::Deref;

pub use line::{Arrangement, Line};
use serde_json::json;

use crate::notation::characters::trimmed;
use crate::notation::table::without_remarks;
use crate::value::expected;
use crate::{Budget, Error, Json, Matrix, Rational, Reader, Stop, Value, fields};

/// Ordered by x, and then by y.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(pub [Rational; 2]);

fields! {
    struct Named { x: Rational, y: Rational }
}

fn not_planar(count: usize) -> Error {
    let fix = "Write each point as [x, y], or one to a line. The polytope capabilities take other dimensions.";
    Error::invalid(format!("a point has 2 coordinates, not {count}"), fix)
}

impl Value for Point {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let numbers = match json {
            Json::Array(items) if items.len() == 2 => {
                let coordinate = |at: usize| Rational::read(&items[at], reader).map_err(|error| error.at(at));
                return Ok(Point([coordinate(0)?, coordinate(1)?]));
            }
            Json::Array(items) => return Err(not_planar(items.len())),
            Json::Object(_) => return Named::read(json, reader).map(|Named { x, y }| Point([x, y])),
            Json::String(_) => Matrix::read(json, reader)?.into_entries(),
            _ => return Err(expected("a point", "[1, \"2/3\"]", json)),
        };
        numbers.try_into().map(Point).map_err(|numbers: Vec<_>| not_planar(numbers.len()))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        Rational::write_list(&self.0, budget)
    }

    fn schema() -> Json {
        json!({"type": ["array", "string", "object"], "items": Rational::schema(), "x-kind": "point"})
    }
}

/// A list that is written as one text, `[[0, 1], [2, 3]]`. That is several times quicker to write, hash and store.
pub struct Points(pub Vec<Point>);

/// The points of a text just as [`Points`] writes it, which needs none of the care that a typed one does.
fn written_points(text: &str, reader: &Reader) -> Option<Vec<Point>> {
    let mut rest = text.strip_prefix("[[")?;
    let mut coordinate = |end: &str| {
        let length = rest.bytes().position(|byte| !matches!(byte, b'-' | b'/' | b'0'..=b'9'))?;
        let (number, after) = rest.split_at(length);
        let is_last = end.len() > 2 && after == "]]";
        rest = if is_last { "" } else { after.strip_prefix(end)? };
        let number = number.parse::<i64>().map(Rational::from).or_else(|_| Rational::read(&number.into(), reader));
        Some((number.ok()?, is_last))
    };
    let count = text.bytes().filter(|byte| *byte == b']').count();
    reader.budget.allocate(count as u64, size_of::<Point>() as u64).ok()?;
    let mut points = Vec::with_capacity(count);
    loop {
        reader.budget.work(50).ok()?;
        let ((x, _), (y, is_last)) = (coordinate(", ")?, coordinate("], [")?);
        points.push(Point([x, y]));
        if is_last {
            return Some(points);
        }
    }
}

/// Without the names of the columns, which a file may begin with, and without a comma that ends each line.
fn coordinates(text: &str) -> Result<String, Error> {
    let letters = |line: &str| line.replace([' ', '\t', ',', ';', '"', '#'], "").to_ascii_lowercase();
    let is_swapped = trimmed(text).split(['\n', '\r']).any(|line| line.starts_with('#') && letters(line) == "yx");
    let text = without_remarks(text);
    let (first, rest) = trimmed(text).split_once(['\n', '\r']).unwrap_or_default();
    let heading = letters(first);
    let rows = if heading == "xy" {
        rest
    } else if is_swapped || (!heading.is_empty() && heading.chars().all(char::is_alphabetic)) {
        return Err(Error::invalid(
            "the first line is a heading other than x,y",
            "Keep those two columns, in that order.",
        ));
    } else {
        text
    };
    if rows.contains(['[', '(', '{']) {
        return Ok(rows.to_owned());
    }
    Ok(rows.split(['\n', '\r']).flat_map(|line| [line.strip_suffix(',').unwrap_or(line), "\n"]).collect())
}

impl Value for Points {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let Json::String(text) = json else { return Vec::read(json, reader).map(Points) };
        if let Some(points) = written_points(text, reader) {
            return Ok(Points(points));
        }
        let rows = Matrix::<Rational>::read(&coordinates(text)?.into(), reader)?;
        if rows.width() != 2 && rows.height() > 0 {
            return Err(not_planar(rows.width()));
        }
        reader.budget.allocate(rows.height() as u64, size_of::<Point>() as u64)?;
        let (mut points, mut numbers) = (Vec::with_capacity(rows.height()), rows.into_entries().into_iter());
        while let (Some(x), Some(y)) = (numbers.next(), numbers.next()) {
            points.push(Point([x, y]));
        }
        Ok(Points(points))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let mut text = String::from("[");
        for Point([x, y]) in &self.0 {
            text.push_str(if text.len() == 1 { "[" } else { ", [" });
            x.print(&mut text, budget)?;
            text.push_str(", ");
            y.print(&mut text, budget)?;
            text.push(']');
        }
        Ok((text + "]").into())
    }

    fn schema() -> Json {
        Matrix::<Rational>::schema()
    }
}

/// Vertices in order. Each differs from the next, and the last from the first unless it is the only one.
pub struct Polygon(Points);

impl Value for Polygon {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let Points(mut vertices) = Points::read(json, reader)?;
        vertices.dedup();
        if vertices.len() > 1 && vertices.first() == vertices.last() {
            vertices.pop();
        }
        Ok(Polygon(Points(vertices)))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.write(budget)
    }

    fn schema() -> Json {
        Points::schema()
    }
}

impl Deref for Points {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.0
    }
}

impl Deref for Polygon {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.0
    }
}
