//! Values that answers and certificates about graphs are made of.

use jacobian_values::graph::{Graph, Label, Vertex};
use jacobian_values::{Budget, Bytes, Error, Json, Kind, Object, Rational, Reader, Stop, Value};
use serde_json::json;

use super::lemmas::{known, wrong};
use crate::{Checked, require};

/// A number, or `"infinity"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Length(pub Option<Rational>);

impl Value for Length {
    const KIND: Kind = Kind::Number;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if json == "infinity" { Ok(Length(None)) } else { Ok(Length(Some(Rational::read(json, reader)?))) }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.0.as_ref().map_or(Ok("infinity".into()), |length| length.write(budget))
    }

    fn schema() -> Json {
        json!({"type": "string", "x-kind": "rational_or_infinity"})
    }
}

/// An object with a field for each vertex.
pub struct PerVertex<T>(pub Vec<(Label, T)>);

impl<T> PerVertex<T> {
    pub fn new(graph: &Graph, items: impl IntoIterator<Item = T>) -> Self {
        PerVertex(graph.vertices().map(|vertex| graph.label(vertex)).zip(items).collect())
    }

    /// The items in the order of the graph's vertices.
    pub(super) fn in_order(&self, graph: &Graph) -> Checked<Vec<&T>> {
        require(self.0.len() == graph.order(), "there is not one entry for each vertex")?;
        let mut items = vec![None; graph.order()];
        for (label, item) in &self.0 {
            items[known(graph, label)? as usize] = Some(item);
        }
        items.into_iter().collect::<Option<_>>().ok_or_else(|| wrong("a vertex has no entry"))
    }
}

impl<T: Value> Value for PerVertex<T> {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let object = json.as_object().ok_or_else(|| Error::invalid("expected an object keyed by vertex", ""))?;
        let entry = |(name, json): (&String, &Json)| {
            reader.budget.work(100)?;
            Ok((name.as_str().into(), T::read(json, reader).map_err(|error| error.at(name))?))
        };
        object.iter().map(entry).collect::<Result<_, _>>().map(PerVertex)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        budget.allocate(self.0.len() as u64, 160)?;
        let mut object = Object::with_capacity(self.0.len());
        for (label, item) in &self.0 {
            budget.work(200)?;
            object.insert(label.to_string(), item.write(budget)?);
        }
        Ok(Json::Object(object))
    }

    fn schema() -> Json {
        json!({"type": "object", "additionalProperties": T::schema()})
    }
}

/// `[from, to]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ends(pub Label, pub Label);

impl Ends {
    pub fn list(graph: &Graph, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Vec<Ends> {
        edges.into_iter().map(|(from, to)| Ends(graph.label(from), graph.label(to))).collect()
    }

    pub(super) fn vertices(&self, graph: &Graph) -> Checked<(Vertex, Vertex)> {
        Ok((known(graph, &self.0)?, known(graph, &self.1)?))
    }

    /// They must be joined, in this direction if the graph has directions.
    pub(super) fn edge(&self, graph: &Graph) -> Checked<(Vertex, Vertex)> {
        let (from, to) = self.vertices(graph)?;
        require(graph.has_edge(from, to), "a listed edge is not in the graph")?;
        Ok((from, to))
    }
}

impl Value for Ends {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        match json.as_array().map(Vec::as_slice) {
            Some([from, to]) => Ok(Ends(Label::read(from, reader)?, Label::read(to, reader)?)),
            _ => Err(Error::invalid("expected two vertices", "")),
        }
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        Ok(Json::Array(vec![self.0.write(budget)?, self.1.write(budget)?]))
    }

    fn schema() -> Json {
        Vec::<Label>::schema()
    }
}

/// `[from, to, amount]`.
pub struct Carried(pub Ends, pub Rational);

impl Value for Carried {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let Some([from, to, amount]) = json.as_array().map(Vec::as_slice) else {
            return Err(Error::invalid("expected two vertices and an amount", ""));
        };
        Ok(Carried(Ends(Label::read(from, reader)?, Label::read(to, reader)?), Rational::read(amount, reader)?))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let Carried(Ends(from, to), amount) = self;
        Ok(Json::Array(vec![from.write(budget)?, to.write(budget)?, amount.write(budget)?]))
    }

    fn schema() -> Json {
        json!({"type": "array", "items": {"type": ["integer", "string"]}})
    }
}

/// Small numbers in a certificate. A long list is written as bytes, seven bits to each from the lowest up, with the
/// high bit set on a number's last byte.
#[derive(Default)]
pub struct Packed(pub Vec<u32>);

impl Value for Packed {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if json.is_array() {
            return Vec::read(json, reader).map(Packed);
        }
        let Bytes(bytes) = Bytes::read(json, reader)?;
        reader.budget.allocate(bytes.len() as u64, 8)?;
        let number = |digits: &[u8]| {
            reader.budget.work(5)?;
            let number =
                digits.iter().rev().try_fold(0u32, |high, digit| Some(high.checked_mul(128)? | u32::from(digit & 127)));
            number.ok_or_else(|| Error::invalid("a packed number is too large", ""))
        };
        bytes.split_inclusive(|byte| *byte >= 128).map(number).collect::<Result<_, _>>().map(Packed)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        if self.0.len() <= 100 {
            return self.0.write(budget);
        }
        budget.allocate(self.0.len() as u64, 10)?;
        let mut bytes = Vec::with_capacity(self.0.len());
        for mut number in self.0.iter().copied() {
            budget.work(5)?;
            while number >= 128 {
                bytes.push(number as u8 & 127);
                number >>= 7;
            }
            bytes.push(number as u8 | 128);
        }
        Bytes(bytes).write(budget)
    }

    fn schema() -> Json {
        json!({"type": ["array", "object"], "items": {"type": "integer"}})
    }
}
