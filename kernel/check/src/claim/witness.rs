//! One case of a claim: a value for each leading variable, in its domain and meeting its condition.

use jacobian_values::claim::{Datum, Domain, Op, Prefix, Term};
use jacobian_values::graph::Graph;
use jacobian_values::{Error, Json, Kind, Object, Rational, Reader, Value, refuse_unknown_fields};

use super::Evaluator;
use super::domains::{below, is_in_family};

impl Evaluator<'_> {
    /// Binds the variables, and gives their values as they are written canonically.
    pub fn enter(&mut self, prefix: &Prefix, witness: &Json) -> Result<Json, Error> {
        let names: Vec<_> =
            prefix.variables().iter().map(|variable| self.claim.program.variables[*variable].as_str()).collect();
        let misfit = |message: String| {
            Error::new("witness_shape", message, format!("The leading variables are: {}.", names.join(", ")))
        };
        let given = witness.as_object().ok_or_else(|| misfit("a case is an object, such as {\"n\": 40}".to_owned()))?;
        refuse_unknown_fields(given, &names).map_err(|error| misfit(jacobian_values::Problem::from(error).message))?;
        let mut written = Object::new();
        for step in &prefix.steps {
            let Op::Bind(variable) = step.op else {
                self.value(step)?;
                continue;
            };
            let name = &self.claim.program.variables[variable];
            let json = given.get(name).ok_or_else(|| misfit(format!("`{name}` has no value")))?;
            let outside = |what: &str| Error::new("outside_domain", format!("`{name}` {what}"), "");
            let member = self.member(&step.parts[0], json).map_err(|error| error.at(name))?;
            self.values[variable] = member.ok_or_else(|| outside("is outside its domain"))?;
            if !self.admits(step)? {
                return Err(outside("does not meet its `where`"));
            }
            written.insert(name.clone(), self.values[variable].to_json(self.budget)?);
        }
        Ok(written.into())
    }

    /// The value, if it is in the domain.
    fn member(&mut self, term: &Term, json: &Json) -> Result<Option<Datum>, Error> {
        let (budget, reader) = (self.budget, &Reader::new(self.budget));
        let (member, is_inside) = match term.domain() {
            None => return self.item(term, json),
            Some(domain) if domain.has_numbers() => {
                let number = Rational::read(json, reader)?.into();
                let is_inside = self.contains(term, &number)?;
                (number, is_inside)
            }
            Some(domain) if domain.has_graphs() => {
                let given = Graph::read(json, reader)?;
                let graph = Graph::new(given.order(), given.edges().iter().copied(), false, budget)?;
                let is_simple = !given.is_directed() && graph.first_loop().is_none();
                let is_inside =
                    is_simple && is_in_family(domain, &graph) && self.is_size(&term.parts[0], graph.order())?;
                (Datum::Graph(graph.into()), is_inside)
            }
            Some(Domain::Permutations) => {
                let list =
                    self.items(json, &|json| Ok(Some(Rational::read(json, reader)?.into())))?.unwrap_or_default();
                let size = list.items()?.len();
                let is_complete =
                    list.set(budget)?.equals(&Datum::list(below(size, budget)?, budget)?.set(budget)?, budget)?;
                (list, is_complete && self.is_size(&term.parts[0], size)?)
            }
            Some(Domain::Subsets) => {
                let whole = self.value(&term.parts[0])?.set(budget)?;
                return self.items(json, &|json| find(&whole, json, reader))?.map(|list| list.set(budget)).transpose();
            }
            Some(domain) => {
                let height = Vec::<Json>::read(json, reader)?.len();
                let entries = match domain {
                    Domain::Magmas => Datum::list(below(height, budget)?, budget)?,
                    _ => self.value(&term.parts[2])?,
                };
                let entries = entries.set(budget)?;
                let table = self.items(json, &|row| self.items(row, &|json| find(&entries, json, reader)))?;
                let Some((table, (_, width @ 1..))) = table.and_then(|table| table.shape().map(|shape| (table, shape)))
                else {
                    return Ok(None);
                };
                let fits =
                    if domain == Domain::Magmas { width == height } else { self.is_size(&term.parts[1], width)? };
                (table, fits && self.is_size(&term.parts[0], height)?)
            }
        };
        Ok(is_inside.then_some(member))
    }

    fn item(&mut self, collection: &Term, json: &Json) -> Result<Option<Datum>, Error> {
        find(&self.value(collection)?, json, &Reader::new(self.budget))
    }

    fn items(&self, json: &Json, read: &dyn Fn(&Json) -> Result<Option<Datum>, Error>) -> Result<Option<Datum>, Error> {
        let mut items = Vec::new();
        for json in Vec::<Json>::read(json, &Reader::new(self.budget))? {
            let Some(item) = read(&json)? else { return Ok(None) };
            items.push(item);
        }
        Datum::list(items, self.budget).map(Some)
    }

    fn is_size(&mut self, sizes: &Term, size: usize) -> Result<bool, Error> {
        let size = Datum::count(size);
        if sizes.domain().is_some() {
            return self.contains(sizes, &size);
        }
        let sizes = self.value(sizes)?;
        if sizes.items().is_ok() { sizes.contains(&size, self.budget) } else { sizes.equals(&size, self.budget) }
    }
}

/// The item that is written so. JSON does not tell a set from a list, nor a text from a polynomial, but the item does.
fn find(collection: &Datum, json: &Json, reader: &Reader) -> Result<Option<Datum>, Error> {
    let budget = reader.budget;
    let read_as = |read: Result<Datum, Error>| Ok::<_, Error>(read?.to_json(budget)?);
    let spellings = [
        read_as(Datum::from_json(json, Kind::Other, budget)).ok(),
        json.as_str().and_then(|_| jacobian_values::Polynomial::read(json, reader).ok()?.write(budget).ok()),
        Graph::read(json, reader).ok().and_then(|graph| graph.write(budget).ok()),
    ];
    for spelling in spellings.iter().flatten() {
        for item in collection.items()?.iter() {
            budget.work(50)?;
            if item.to_json(budget)? == *spelling {
                return Ok(Some(item.clone()));
            }
        }
    }
    Ok(None)
}
