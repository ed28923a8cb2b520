//! A model is checked by evaluating the assertions in it.

use jacobian_values::smt::{Op, Scope, Script, Sort, Symbol};
use jacobian_values::{Budget, Error, Integer, Json, Rational, Reader, Value, fields, shortened};
use rustc_hash::FxHashMap;

use crate::{Checked, Refusal, require};

fields! {
    struct Function { table: Json, otherwise: Json }
}

/// Each declared sort's elements are all strings. Without quantifiers, those that no table names do not matter.
struct Elements<'a> {
    places: Scope,
    count: usize,
    reader: Reader<'a>,
}

impl Elements<'_> {
    fn read(&mut self, json: &Json, sort: Sort) -> Result<Rational, Error> {
        Ok(match sort {
            Sort::Bool => u8::from(bool::read(json, &self.reader)?).into(),
            Sort::Int => Integer::read(json, &self.reader)?.into(),
            Sort::Real => Rational::read(json, &self.reader)?,
            Sort::Declared(_) => {
                let name = String::read(json, &self.reader)?;
                let place = self.places.get(&name).unwrap_or_else(|| {
                    self.count += 1;
                    self.places.define(&name, self.count);
                    self.count
                });
                place.into()
            }
        })
    }

    fn interpretation(&mut self, json: &Json, symbol: &Symbol) -> Result<Interpretation, Error> {
        let mut rows = FxHashMap::default();
        if symbol.parameters.is_empty() {
            return Ok(Interpretation { rows, otherwise: self.read(json, symbol.sort)? });
        }
        let Function { table, otherwise } = Function::read(json, &self.reader)?;
        let misshapen = || Error::invalid("a table is a list of rows, each of the arguments and then the value", "");
        for row in table.as_array().ok_or_else(misshapen)? {
            self.reader.budget.work(500)?;
            let row = row.as_array().filter(|row| row.len() == symbol.parameters.len() + 1).ok_or_else(misshapen)?;
            let mut arguments = Vec::new();
            for (item, sort) in row.iter().zip(&symbol.parameters) {
                arguments.push(self.read(item, *sort)?);
            }
            if rows.insert(arguments, self.read(&row[row.len() - 1], symbol.sort)?).is_some() {
                return Err(Error::invalid("two rows have the same arguments", ""));
            }
        }
        Ok(Interpretation { rows, otherwise: self.read(&otherwise, symbol.sort)? })
    }
}

struct Interpretation {
    rows: FxHashMap<Vec<Rational>, Rational>,
    otherwise: Rational,
}

pub(super) fn satisfies(model: &Json, Script { terms, assertions, .. }: &Script, budget: &Budget) -> Checked {
    let mut elements = Elements { places: Scope::default(), count: 0, reader: Reader::canonical(budget) };
    let mut interpretations = Vec::new();
    for symbol in &terms.symbols {
        budget.work(500)?;
        let missing = || Refusal::wrong(&format!("the model has no value for `{}`", shortened(&symbol.name, 40)));
        let given = model.get(&symbol.name).ok_or_else(missing)?;
        interpretations.push(elements.interpretation(given, symbol).map_err(|error| error.at(&symbol.name))?);
    }
    let is_exact = model.as_object().is_some_and(|model| model.len() == terms.symbols.len());
    require(is_exact, "the model holds more than the declared names")?;
    let mut meaning = |op, arguments: &[&Rational]| {
        let Op::Symbol(index) = op else { return Err(Error::invalid("an assertion holds a parameter", "")) };
        let Interpretation { rows, otherwise } = &interpretations[index as usize];
        Ok(rows.get(&arguments.iter().copied().cloned().collect::<Vec<_>>()).unwrap_or(otherwise).clone())
    };
    match terms.evaluate(assertions, &mut meaning, budget)?.iter().position(Rational::is_zero) {
        Some(index) => Err(Refusal::wrong(&format!("assertion {} is false in the model", index + 1))),
        None => Ok(()),
    }
}
