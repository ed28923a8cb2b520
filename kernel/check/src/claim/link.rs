//! A program with its calls looked up.

use std::ops::Deref;

use jacobian_values::claim::{self, Datum, ELEMENTARY, Op, Program, Role, Site, Term};
use jacobian_values::{Arrange, Budget, Error, Json, Reader, Stop, Value, closest, shortened};
use serde_json::json;

use super::functions::{Function, function_name};
use super::labels;
use crate::relations;

pub struct Linked {
    pub program: Program,
    /// For each site, the relations that it may call.
    pub functions: Vec<Vec<Function>>,
    /// For each site, whether an elementary operation has the first try.
    pub is_elementary: Vec<bool>,
    pub text: String,
}

fn unknown(site @ Site { name, part, .. }: &Site, source: &str) -> Error {
    let form = |relation| {
        let field = |slot: &&jacobian_values::Slot| [slot.name, if slot.is_required() { "" } else { "?" }].concat();
        format!("{name}({})", Function::fields_of(relation).iter().map(field).collect::<Vec<_>>().join(", "))
    };
    let forms: Vec<_> = relations().filter(|known| function_name(*known).as_ref() == Some(name)).map(form).collect();
    let shown = shortened(name, 40);
    if !forms.is_empty() || claim::is_elementary(name) {
        let field = part.as_ref().map(|part| format!(", or has no field `{part}`")).unwrap_or_default();
        let fix = if forms.is_empty() { String::new() } else { format!("It is {}.", forms.join(" or ")) };
        return site.refusal(
            source,
            "wrong_arguments",
            &format!("`{shown}` does not take these arguments{field}"),
            &fix,
        );
    }
    let names: Vec<_> = relations().filter_map(function_name).collect();
    let meant = closest(name, names.iter().map(String::as_str).chain(ELEMENTARY.split(' ')));
    let fix = meant.map(|meant| format!("Did you mean `{meant}`? ")).unwrap_or_default()
        + "A capability is called by the last part of its id, with is_ before it for a decide.";
    site.refusal(source, "unknown_function", &format!("there is no function `{shown}`"), &fix)
}

impl Linked {
    pub fn read(source: &str, role: Role, reader: &Reader) -> Result<Linked, Error> {
        let (program, budget) = (claim::parse(source, role, reader)?, reader.budget);
        let (text, sites) = (program.print(budget)?, program.sites.len());
        let functions = std::iter::repeat_with(Vec::new).take(sites).collect();
        let mut linked = Linked { program, functions, is_elementary: vec![false; sites], text };
        let (mut pending, mut unlabelled, mut scopes) = (vec![&linked.program.root], Vec::new(), Vec::new());
        pending.extend(linked.program.functions.iter().map(|function| &function.body));
        let mut has_permutations = false;
        while let Some(term) = pending.pop() {
            pending.extend(&term.parts);
            has_permutations |= term.domain() == Some(claim::Domain::Permutations);
            scopes.extend(term.parts.iter().filter_map(|part| Some((graph_variable(part)?, term))));
            let (place, arguments) = match term.op {
                Op::Call(place) => (place, term.parts.len()),
                Op::Domain(claim::Domain::Primes(place)) => (place, 1),
                _ => continue,
            };
            budget.work(5000)?;
            let site = &linked.program.sites[place];
            linked.functions[place] = Function::all_for(site, arguments);
            linked.is_elementary[place] =
                claim::is_elementary(&site.name) && site.keywords.is_empty() && site.part.is_none();
            if linked.functions[place].is_empty() && !linked.is_elementary[place] {
                return Err(unknown(site, source));
            }
        }
        linked.program.require_truths(&|site| linked.gives_no_truth(site), reader)?;
        linked.functions.iter_mut().flatten().for_each(|function| function.takes_images = has_permutations);
        for (variable, scope) in scopes {
            if labels::is_blind(&linked, variable, scope, budget)? {
                unlabelled.push(variable);
            } else if scope.op == Op::Comprehension {
                let message = "this list has one graph of each class, so it can use only invariants of them";
                return Err(Error::invalid(message, "To look at vertices and edges, use forall or exists."));
            }
        }
        linked.program.unlabelled = unlabelled;
        Ok(linked)
    }

    /// The place of the site's function that takes these arguments, or else an elementary operation's result.
    pub fn resolve(&self, site: usize, arguments: &[Datum], budget: &Budget) -> Result<Result<usize, Datum>, Error> {
        let name = &self.program.sites[site].name;
        match if self.is_elementary[site] { claim::elementary(name, arguments, budget)? } else { None } {
            Some(result) => Ok(Err(result)),
            None => Function::choose(&self.functions[site], name, arguments, budget).map(Ok),
        }
    }

    fn gives_no_truth(&self, site: usize) -> bool {
        let Site { name, part, .. } = &self.program.sites[site];
        let may_be_truth = self.is_elementary[site] && claim::may_give_truth(name);
        !may_be_truth && part.is_none() && self.functions[site].iter().all(Function::gives_no_truth)
    }

    /// The functions whose results the evidence may choose.
    pub fn chosen(&self) -> Option<Vec<String>> {
        let sites = self.program.sites.iter().zip(&self.functions);
        let chosen = sites.filter(|(_, functions)| functions.iter().any(Function::has_choice));
        let mut names: Vec<_> = chosen.map(|(site, _)| site.name.clone()).collect();
        names.arrange();
        names.dedup();
        Some(names).filter(|names| !names.is_empty())
    }
}

fn graph_variable(binder: &Term) -> Option<usize> {
    let Op::Bind(variable) = binder.op else { return None };
    binder.parts[0].domain()?.has_graphs().then_some(variable)
}

macro_rules! written {
    ($(#[$doc:meta])* $name:ident, $role:expr, $kind:literal, $types:expr) => {
        $(#[$doc])*
        pub struct $name(pub Linked);

        impl Deref for $name {
            type Target = Linked;

            fn deref(&self) -> &Linked {
                &self.0
            }
        }

        impl Value for $name {
            fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
                match json {
                    Json::String(text) => Linked::read(text, $role, reader),
                    // A list or a number in JSON is also one in the notation.
                    other => Linked::read(&other.to_string(), $role, reader),
                }
                .map($name)
            }

            fn write(&self, budget: &Budget) -> Result<Json, Stop> {
                self.text.write(budget)
            }

            fn schema() -> Json {
                json!({"type": $types, "x-kind": $kind})
            }
        }
    };
}

written!(Claim, Role::Claim, "claim", "string");
written!(Formula, Role::Expression, "expression", ["string", "array"]);
