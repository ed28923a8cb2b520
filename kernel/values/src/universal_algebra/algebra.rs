//! Finite algebras on 0, …, n - 1.

use serde_json::json;

use super::{Operation, symbols};
use crate::{Budget, Error, Json, Matrix, Object, Reader, Stop, Value, shortened};

const EXAMPLE: &str = "Give rows for one binary operation, or {\"*\": [[0, 1], [1, 0]], \"'\": [0, 1], \"e\": 0}.";

/// Each table has an entry below the order for each tuple of arguments, the last argument changing fastest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algebra {
    order: usize,
    /// A lone binary operation may have the empty name, and is then written as its rows.
    tables: Vec<(Operation, Vec<u32>)>,
}

/// One entry of a table.
pub struct Cell {
    pub operation: usize,
    pub arguments: Vec<usize>,
    /// One more than the largest argument, and 0 for a constant.
    pub level: usize,
}

/// Every entry of the tables by level, then operation, then arguments. Tables are compared in this order.
pub fn cells(operations: &[Operation], order: usize, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    let mut levels: Vec<_> = (0..=order).map(|_| Vec::new()).collect();
    for (operation, Operation { arity, .. }) in operations.iter().enumerate() {
        let count = (order as u64).saturating_pow(*arity as u32);
        budget.allocate(count, 200 + 8 * *arity as u64)?;
        for index in 0..count as usize {
            budget.work(100)?;
            let arguments: Vec<_> = (0..*arity as u32).rev().map(|place| index / order.pow(place) % order).collect();
            let level = arguments.iter().max().map_or(0, |largest| largest + 1);
            levels[level].push(Cell { operation, arguments, level });
        }
    }
    Ok(levels.into_iter().flatten().collect())
}

impl Algebra {
    /// From a whole table for each operation.
    pub fn new(order: usize, operations: &[Operation], tables: Vec<Vec<u32>>) -> Self {
        let mut tables: Vec<_> = operations.iter().cloned().zip(tables).collect();
        if let [(Operation { name, arity: 2 }, _)] = &mut tables[..] {
            name.clear();
        }
        Algebra { order, tables }
    }

    pub fn order(&self) -> usize {
        self.order
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.tables.iter().map(|(operation, _)| &operation.name)
    }

    pub fn operation_count(&self) -> usize {
        self.tables.len()
    }

    /// The table of each of these operations.
    pub fn tables(&self, operations: &[Operation]) -> Result<Vec<&[u32]>, Error> {
        let table = |wanted: &Operation| {
            let fits =
                |given: &Operation| given.name == wanted.name || (given.name.is_empty() && operations.len() == 1);
            let found = self.tables.iter().find(|(given, _)| fits(given) && given.arity == wanted.arity);
            found.map(|(_, entries)| &entries[..]).ok_or_else(|| {
                let (name, arity) = (shortened(&wanted.name, 40), wanted.arity);
                Error::invalid(
                    format!("the laws use `{name}` with {arity} arguments, and it has no such table"),
                    EXAMPLE,
                )
            })
        };
        operations.iter().map(table).collect()
    }
}

/// Appends the entries of nested lists, or of rows as text, and gives the length of each level.
fn flatten(json: &Json, reader: &Reader, entries: &mut Vec<u32>) -> Result<Vec<usize>, Error> {
    reader.budget.work(30)?;
    match json {
        Json::Array(items) => {
            let mut shape = None;
            for (at, item) in items.iter().enumerate() {
                let inner = flatten(item, reader, entries).map_err(|error| error.at(at))?;
                if *shape.get_or_insert_with(|| inner.clone()) != inner {
                    return Err(Error::invalid("the rows differ in length", "").at(at));
                }
            }
            Ok([vec![items.len()], shape.unwrap_or_default()].concat())
        }
        Json::String(text) if text.trim().contains([' ', ',', ';', '\t', '\n', '[']) => {
            let rows = Matrix::<u32>::read(json, reader)?;
            entries.extend(rows.entries());
            Ok(if rows.height() == 1 { vec![rows.width()] } else { vec![rows.height(), rows.width()] })
        }
        Json::String(text) if text.contains(char::is_alphabetic) => {
            Err(Error::invalid("the elements are labelled", "Number them 0, 1, 2, …, and leave out any headings."))
        }
        _ => u32::read(json, reader).map(|entry| entries.push(entry)).map(|()| Vec::new()),
    }
}

fn nested(entries: &[u32], arity: usize, order: usize) -> Json {
    match arity {
        0 => entries[0].into(),
        _ => entries.chunks(entries.len() / order).map(|part| nested(part, arity - 1, order)).collect(),
    }
}

impl Value for Algebra {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let given: Vec<_> = match json {
            Json::Object(fields) => fields.iter().map(|(name, table)| (symbols::canonical(name), table)).collect(),
            rows => vec![("", rows)],
        };
        let (mut order, mut tables) = (None, Vec::<(Operation, Vec<u32>)>::new());
        for (name, table) in given {
            reader.budget.work(10 * tables.len())?;
            let place = |error: Error| if name.is_empty() { error } else { error.at(name) };
            let mut entries = Vec::new();
            let mut shape = flatten(table, reader, &mut entries).map_err(place)?;
            if name == "order" && shape.is_empty() {
                shape.push(entries[0] as usize);
            } else if tables.iter().any(|(known, _)| known.name == name) || (name.is_empty() && json.is_object()) {
                return Err(place(Error::invalid("each operation needs one table under its own name", EXAMPLE)));
            } else {
                let arity = if name.is_empty() && entries.len() == 1 { 2 } else { shape.len() };
                shape.extend((arity > shape.len()).then_some(1));
                tables.push((Operation { name: name.to_owned(), arity }, entries));
            }
            if shape.iter().any(|length| length != order.get_or_insert(*length)) {
                return Err(place(Error::invalid("the tables are not square, or not all of one order", EXAMPLE)));
            }
        }
        let unknown = || Error::invalid("the algebra has no elements, or only constants and no `order`", EXAMPLE);
        let order = order.filter(|order| *order > 0).ok_or_else(unknown)?;
        if let Some(entry) = tables.iter().flat_map(|(_, entries)| entries).find(|entry| **entry as usize >= order) {
            let message = format!("{entry} is not an element, since those are 0 to {}", order - 1);
            return Err(Error::invalid(message, "Count from 0, and leave out any headings."));
        }
        if !json.is_object() && tables[0].0.arity != 2 {
            return Err(Error::invalid("this is not the table of a binary operation", EXAMPLE));
        }
        Ok(Algebra { order, tables })
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let mut fields = Object::new();
        for (Operation { name, arity }, entries) in &self.tables {
            budget.work(20 * entries.len())?;
            let table = nested(entries, *arity, self.order);
            if name.is_empty() {
                return Ok(table);
            }
            fields.insert(name.clone(), table);
        }
        if self.tables.iter().all(|(operation, _)| operation.arity == 0) {
            fields.insert("order".to_owned(), self.order.into());
        }
        Ok(fields.into())
    }

    fn schema() -> Json {
        let kind = json!({"x-kind": "operation"});
        json!({"type": ["array", "object", "string"], "additionalProperties": kind, "x-kind": "table"})
    }
}
