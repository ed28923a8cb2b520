//! Each relation as a function. Names, arguments and results all follow from the gate's own table.

use jacobian_values::claim::{Datum, Site, elementary, undefined};
use jacobian_values::{Arrange, Budget, Error, Json, Kind, Object, Polynomial, Reader, Slot};

use super::spelling;
use crate::{AnyRelation, Signature, Truth, relations};

/// Relations with more than one right `value` for an input.
pub const MANY_ANSWERS: &[&str] = &[
    "analysis.enclosure",
    "analysis.range",
    "claim.counterexample",
    "graph.colorable",
    "graph.from_degrees",
    "group.stabilizer",
    "lattice.reduced_basis",
    "linear.solution",
    "modular.square_root",
    "polynomial.real_roots",
    "polynomial.solution",
    "polynomial_map.collision",
    "universal_algebra.countermodel",
];

/// Relations whose checkers take the items of `value` in any order. A claim gets them sorted.
pub const UNORDERED: &[&str] = &[
    "polynomial.factorization",
    "polynomial.partial_fractions",
    "polynomial.square_free",
    "polytope.facets",
    "universal_algebra.models",
];

/// Any other field of an answer may be one witness among many.
const DETERMINED_FIELDS: &str = "value count remainder quotient unit content determinant modulus exact dimension \
    degeneracy pivots status";

/// Relations whose capabilities go by another name, and, with no name, those that only judge a caller's evidence.
const NAMES: [(&str, &str); 6] = [
    ("graph.colorable", "coloring"),
    ("polynomial.solution", "rational_solution"),
    ("polynomial_map.common_image", ""),
    ("sat.unsatisfiable", ""),
    ("smt.unsatisfiable", ""),
    ("lean.theorem", ""),
];

/// A claim cannot call the relations on claims, so nothing recurses.
pub fn function_name(relation: &dyn AnyRelation) -> Option<String> {
    let statement = relation.statement();
    let (domain, object) = statement.id.split_once('.')?;
    let name = NAMES.iter().find(|(id, _)| *id == statement.id).map_or(object, |(_, name)| name);
    let prefix = if matches!(statement.truth, Truth::Decides { .. }) { "is_" } else { "" };
    (domain != "claim" && !name.is_empty()).then(|| [prefix, name].concat())
}

fn holds_a_set(datum: &Datum) -> bool {
    matches!(datum, Datum::Set(_)) || datum.items().is_ok_and(|items| items.iter().any(holds_a_set))
}

/// A relation, as one site would call it.
pub struct Function {
    pub relation: &'static dyn AnyRelation,
    signature: Signature,
    /// The field for each argument.
    pub parameters: Vec<&'static Slot>,
    /// The field of the answer that is the result.
    pub(super) part: Option<String>,
    /// In a claim that ranges over `permutations`, a list of numbers is images and never a cycle.
    pub(super) takes_images: bool,
}

impl Function {
    /// Those of the site's name that take its arguments, in the table's order. Required fields come first.
    pub(super) fn all_for(site: &Site, arguments: usize) -> Vec<Function> {
        let object = site.name.strip_prefix("is_").unwrap_or(&site.name);
        let may_fit = |id: &str| id.ends_with(object) || NAMES.iter().any(|(known, _)| *known == id);
        let named = relations().filter(|relation| {
            may_fit(relation.statement().id) && function_name(*relation).as_ref() == Some(&site.name)
        });
        named.filter_map(|relation| Function::of(relation, site, arguments)).collect()
    }

    pub fn fields_of(relation: &dyn AnyRelation) -> Vec<&'static Slot> {
        let Kind::Record(slots) = relation.signature().input else { return Vec::new() };
        let mut slots: Vec<_> = slots.iter().collect();
        slots.arrange_by_key(|slot| !slot.is_required());
        slots
    }

    fn of(relation: &'static dyn AnyRelation, site: &Site, arguments: usize) -> Option<Function> {
        let mut unused = Function::fields_of(relation);
        let mut parameters = Vec::new();
        for place in 0..arguments {
            let keyword = (place + site.keywords.len()).checked_sub(arguments).map(|at| &site.keywords[at]);
            let found = unused.iter().position(|slot| keyword.is_none_or(|keyword| slot.name == keyword))?;
            parameters.push(unused.remove(found));
        }
        let function = Function {
            relation,
            signature: relation.signature(),
            parameters,
            part: site.part.clone(),
            takes_images: false,
        };
        let has_part = |part: &String| match function.signature.answer.of_field("value") {
            Some(value @ Kind::Record(_)) if value.of_field(part).is_some() => true,
            _ => function.signature.answer.of_field(part).is_some(),
        };
        (!unused.iter().any(|slot| slot.is_required()) && site.part.iter().all(has_part)).then_some(function)
    }

    /// Whether that is certain from the kind of its `value`.
    pub(super) fn gives_no_truth(&self) -> bool {
        matches!(
            self.signature.answer.of_field("value"),
            Some(Kind::Number | Kind::Polynomial | Kind::Graph | Kind::List(_))
        )
    }

    /// Whether the arguments are of the right sorts, and if so whether that alone shows that they can be read.
    fn fit(&self, arguments: &[Datum], is_alone: bool) -> Option<bool> {
        let mut is_certain = true;
        for (slot, argument) in self.parameters.iter().zip(arguments) {
            is_certain &= match (slot.kind, argument) {
                (Kind::Number | Kind::Polynomial, Datum::Word(_) | Datum::Number(_))
                | (Kind::Polynomial, Datum::Polynomial(_))
                | (Kind::Graph, Datum::Graph(_))
                | (Kind::Truth, Datum::Truth(_)) => true,
                (Kind::Number, Datum::Polynomial(_)) if is_alone => false,
                // None would pass for a field that was left out.
                (_, Datum::Graph(_) | Datum::None) => return None,
                (_, Datum::Text(_)) | (Kind::Other | Kind::Permutation, _) | (Kind::Text, Datum::Polynomial(_)) => {
                    false
                }
                (Kind::List(_) | Kind::Graph, Datum::List(_) | Datum::Set(_)) | (Kind::Record(_), Datum::Record(_)) => {
                    false
                }
                _ => return None,
            };
        }
        Some(is_certain)
    }

    /// The first that fits and can read the arguments. Of a text, such as "K2", only one may have a reading.
    pub fn choose(functions: &[Function], name: &str, arguments: &[Datum], budget: &Budget) -> Result<usize, Error> {
        let (mut chosen, mut first_refusal) = (None, None);
        for (place, function) in functions.iter().enumerate() {
            let Some(is_certain) = function.fit(arguments, functions.len() == 1) else { continue };
            if functions.len() == 1 || (is_certain && chosen.is_none()) {
                return Ok(place);
            }
            match (function.input(function.payload(arguments, budget)?, budget), chosen) {
                (Err(refusal @ Error::Invalid(_)), _) => first_refusal = first_refusal.or(Some(refusal)),
                (Err(stopped), _) => return Err(stopped),
                (Ok(_), None) if arguments.iter().any(|argument| matches!(argument, Datum::Text(_))) => {
                    chosen = Some(place)
                }
                (Ok(_), None) => return Ok(place),
                (Ok(_), Some(earlier)) => {
                    let [one, other] = [&functions[earlier], function].map(|function| function.relation.statement().id);
                    return Err(undefined(format!(
                        "{name} could be {one} or {other}. Leave out the quotes, or write graph(\"…\")"
                    )));
                }
            }
        }
        chosen.ok_or_else(|| {
            first_refusal.unwrap_or_else(|| {
                let sorts: Vec<_> = arguments.iter().map(Datum::sort).collect();
                undefined(format!("{name} does not take {}", sorts.join(" and ")))
            })
        })
    }

    /// An argument as its payload holds it.
    pub fn field(&self, place: usize, argument: &Datum, budget: &Budget) -> Result<Json, Error> {
        let (slot, mut json) = (self.parameters[place], argument.to_argument(budget)?);
        // A set is sorted, which would scramble a pair, a row or a polygon.
        let is_flat = || !argument.items().is_ok_and(|items| items.iter().any(holds_a_set));
        let takes_a_set = match slot.name {
            "vertices" | "event" | "terminals" => is_flat(),
            "points" => self.relation.statement().id == "geometry.convex_hull" && is_flat(),
            name => name == "facets",
        };
        if !takes_a_set && holds_a_set(argument) {
            return Err(undefined("the order of this argument matters. Write a list with [ ], or sorted(s)"));
        }
        let lists = match (slot.kind, &mut json) {
            (Kind::List(Kind::Permutation), Json::Array(lists)) if self.takes_images => &mut lists[..],
            (Kind::Permutation, list) if self.takes_images => std::slice::from_mut(list),
            _ => &mut [],
        };
        for list in lists.iter_mut().filter(|list| list[0].is_number()) {
            *list = serde_json::json!({"images": list.take()});
        }
        Ok(json)
    }

    pub fn payload(&self, arguments: &[Datum], budget: &Budget) -> Result<Object, Error> {
        let mut payload = Object::new();
        for (place, (slot, argument)) in self.parameters.iter().zip(arguments).enumerate() {
            payload.insert(slot.name.to_owned(), self.field(place, argument, budget)?);
        }
        Ok(payload)
    }

    /// Canonical. Quoted texts are read as a payload's are.
    pub fn input(&self, payload: Object, budget: &Budget) -> Result<Json, Error> {
        let reader = Reader::quoting(budget).within(&payload)?;
        Ok((self.signature.read)(&payload.into(), &reader)?.written(budget)?)
    }

    pub(super) fn result_kind(&self) -> Option<Kind> {
        self.signature.answer.of_field(self.part.as_deref().unwrap_or("value"))
    }

    pub fn result(&self, answer: &Json, budget: &Budget) -> Result<Datum, Error> {
        let part = self.part.as_deref().unwrap_or("value");
        let Some(kind) = self.result_kind() else {
            let kind = self.signature.answer.of_field("value").unwrap_or(Kind::Other);
            return Datum::from_json(&answer["value"], kind, budget)?.field(part, budget);
        };
        let result = Datum::from_json(&answer[part], kind, budget)?;
        if let (Datum::List(page), Some(count), "value") = (&result, answer.get("count"), part)
            && !Datum::from_json(count, Kind::Number, budget)?.equals(&Datum::count(page.len()), budget)?
        {
            return Err(undefined("the call gives only one page of its list. Raise its limit, or ask for .count"));
        }
        let id = self.relation.statement().id;
        if part == "value" && UNORDERED.contains(&id) {
            for item in answer[part].as_array().into_iter().flatten() {
                if !spelling::is_usual(id, item, budget)? {
                    return Err(undefined("the call's answer is not in its usual spelling"));
                }
            }
            return Ok(elementary("sorted", &[result], budget)?.unwrap_or_default());
        }
        // What is made of polynomials stays one when it is constant, unless a variable was eliminated.
        let takes_one = self.parameters.iter().any(|slot| matches!(slot.kind, Kind::Polynomial));
        match (kind, result.as_number()) {
            (Kind::Polynomial, Some(number))
                if takes_one && !["polynomial.resultant", "polynomial.discriminant"].contains(&id) =>
            {
                Ok(Datum::Polynomial(Polynomial::constant(number.into_owned()).into()))
            }
            _ => Ok(result),
        }
    }

    /// Whether other evidence could give the same call another result.
    pub fn has_choice(&self) -> bool {
        let part = self.part.as_deref().filter(|_| self.result_kind().is_some()).unwrap_or("value");
        MANY_ANSWERS.contains(&self.relation.statement().id) || !DETERMINED_FIELDS.split(' ').any(|field| field == part)
    }
}
