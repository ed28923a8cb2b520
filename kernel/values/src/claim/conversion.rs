//! Between the values of claims and the JSON of payloads and answers.

use std::rc::Rc;

use super::Datum;
use crate::graph::Graph;
use crate::json::MAX_EXACT_NUMBER;
use crate::notation::characters::are_digits;
use crate::{Budget, Error, Json, Kind, Polynomial, Rational, Reader, Stop, Value};

fn is_plain_number(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (above, below) = unsigned.split_once('/').unwrap_or((unsigned, "1"));
    // A label such as 007 is no number.
    are_digits(above) && are_digits(below) && !below.starts_with('0') && (text == "0" || !above.starts_with('0'))
}

impl Datum {
    /// Canonical. A set is its ascending list.
    pub fn to_json(&self, budget: &Budget) -> Result<Json, Stop> {
        self.json(false, budget)
    }

    /// As a payload holds it, where a small integer is a JSON number.
    pub fn to_argument(&self, budget: &Budget) -> Result<Json, Stop> {
        self.json(true, budget)
    }

    fn json(&self, is_argument: bool, budget: &Budget) -> Result<Json, Stop> {
        Ok(match self {
            Datum::None => Json::Null,
            Datum::Truth(truth) => (*truth).into(),
            Datum::Word(word) if is_argument && word.unsigned_abs() <= MAX_EXACT_NUMBER => (*word).into(),
            Datum::Word(word) => itoa::Buffer::new().format(*word).into(),
            Datum::Number(number) => number.write(budget)?,
            Datum::Infinity => "infinity".into(),
            Datum::Polynomial(polynomial) => polynomial.write(budget)?,
            Datum::Text(text) => text.as_str().into(),
            Datum::Graph(graph) => graph.write(budget)?,
            Datum::Record(record) => record.0.clone(),
            Datum::List(items) | Datum::Set(items) => {
                crate::value::write_each(items, budget, |item| item.json(is_argument, budget))?
            }
        })
    }

    /// From canonical JSON. Where the kind is not known, a string is a number if it is written as one.
    pub fn from_json(json: &Json, kind: Kind, budget: &Budget) -> Result<Datum, Error> {
        let reader = &Reader::canonical(budget);
        Ok(match (json, kind) {
            (Json::Null, _) => Datum::None,
            (Json::Bool(truth), _) => Datum::Truth(*truth),
            (_, Kind::Graph) => Datum::Graph(Rc::new(Graph::read(json, reader)?)),
            (Json::String(text), Kind::Text) => Datum::Text(Rc::new(text.clone())),
            (Json::String(text), _) if !is_plain_number(text) => match kind {
                Kind::Number | Kind::Other if text == "infinity" => Datum::Infinity,
                Kind::Polynomial => Datum::Polynomial(Rc::new(Polynomial::read(json, reader)?)),
                _ => Datum::Text(Rc::new(text.clone())),
            },
            (Json::String(text), _) if text.len() < 19 && !text.contains('/') => Datum::Word(text.parse().unwrap_or(0)),
            (Json::String(_) | Json::Number(_), _) => Rational::read(json, reader)?.into(),
            (Json::Array(items), _) => {
                let mut list = Vec::with_capacity(items.len());
                for item in items {
                    budget.work(50)?;
                    list.push(Datum::from_json(
                        item,
                        if let Kind::List(kind) = kind { *kind } else { Kind::Other },
                        budget,
                    )?);
                }
                Datum::list(list, budget)?
            }
            (Json::Object(_), _) => Datum::Record(Rc::new((json.clone(), kind))),
        })
    }
}
