//! Finite partial orders, given by their covers or by any relations that generate them.

use std::ops::Deref;

use super::draft::{Draft, ambiguous};
use super::{Graph, Label, Vertex, allocate, read, stray, text};
use crate::notation::characters::trimmed;
use crate::{Budget, Error, Json, Kind, Object, Reader, Stop, Value, json, refuse_unknown_fields, shortened};

const FORMS: &str = "Write pairs [lower, upper], or \"a < b < d, a < c\", or {\"elements\": …, \"relations\": …}, or \
                     chain(n), antichain(n), boolean(n), divisors(n) or grid(a, b, …).";

/// A directed graph with no cycle or loop. One element is below another if a path leads from it to the other.
pub struct Poset {
    graph: Graph,
    rising: Vec<Vertex>,
}

impl Poset {
    /// Every element, each after all that are below it.
    pub fn rising(&self) -> &[Vertex] {
        &self.rising
    }

    fn new(mut graph: Graph, budget: &Budget) -> Result<Self, Error> {
        if graph.first_loop().is_some() {
            graph.edges.retain(|(lower, upper)| lower != upper);
            graph = Graph::assemble(graph.labels, graph.edges, Vec::new(), true, true, budget)?;
        }
        let mut waiting: Vec<_> = graph.vertices().map(|element| graph.in_neighbours(element).len()).collect();
        let mut rising: Vec<_> = graph.vertices().filter(|element| waiting[*element as usize] == 0).collect();
        let mut done = 0;
        while let Some(&lower) = rising.get(done) {
            done += 1;
            for &upper in graph.neighbours(lower) {
                budget.work(5)?;
                waiting[upper as usize] -= 1;
                if waiting[upper as usize] == 0 {
                    rising.push(upper);
                }
            }
        }
        let Some(mut upper) = graph.vertices().find(|element| waiting[*element as usize] > 0) else {
            return Ok(Poset { graph, rising });
        };
        // Each element that still waits does so for another, so a walk down through them closes a cycle.
        let mut is_passed = vec![false; graph.order()];
        loop {
            is_passed[upper as usize] = true;
            let lower = graph.in_neighbours(upper).iter().find(|lower| waiting[**lower as usize] > 0);
            let lower = *lower.expect("it waits for one");
            if is_passed[lower as usize] {
                let [lower, upper] = [lower, upper].map(|element| graph.label(element).quoted());
                let message = format!("this is no partial order: {lower} is both below and above {upper}");
                return Err(Error::invalid(message, "List each relation once, with its lower element first."));
            }
            upper = lower;
        }
    }
}

impl Deref for Poset {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl Value for Poset {
    const KIND: Kind = Kind::Graph;

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if json.is_number() && !reader.lent.is_empty() {
            return Poset::read(&read::network(json, reader)?.write(reader.budget)?, reader);
        }
        let mut draft = Draft::new(reader);
        (draft.directed, draft.multigraph) = (Some(true), Some(false));
        relations(json, &mut draft)?;
        if draft.arrows == Some(false) {
            return Err(undirected());
        }
        let graph = draft.finish()?.graph;
        if graph.weights().is_some() {
            return Err(Error::invalid("a relation has more than two elements", FORMS));
        }
        Poset::new(graph, reader.budget)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.graph.write(budget)
    }

    fn schema() -> Json {
        serde_json::json!({"type": ["object", "array", "string"], "items": {}, "x-kind": "poset"})
    }
}

fn undirected() -> Error {
    ambiguous("edges without a direction do not say which end is lower", FORMS)
}

fn relations(json: &Json, draft: &mut Draft) -> Result<(), Error> {
    match json {
        Json::Object(object) if FIELDS.iter().any(|name| object.contains_key(*name)) => fields(object, draft),
        Json::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            let read = match (item.as_str(), item.as_array().map(Vec::as_slice)) {
                (Some(text), _) => chains(text, draft),
                (_, Some([lower, upper])) => {
                    draft.join(Label::read(lower, draft.reader)?, Label::read(upper, draft.reader)?, None)
                }
                _ => Err(Error::invalid("a relation is not a pair", FORMS)),
            };
            read.map_err(|error| error.at(index))
        }),
        Json::String(text) => {
            let text = trimmed(text);
            let is_compared = |(_, line): text::Line| line.replace("->", "").contains(SIGNS);
            if let Ok(parsed @ (Json::Array(_) | Json::Object(_))) = json::parse(text, draft.reader.budget) {
                relations(&parsed, draft)
            } else if text::content(text).any(is_compared) {
                chains(text, draft)
            } else if text::content(text).nth(1).is_some() || text.contains(['>', '→', '-', '[']) {
                text::read(&with_graph_headings(text), true, draft)
            } else {
                family(text, draft)
            }
        }
        Json::Object(object) if object.contains_key("edges") && json["directed"] != true => Err(undirected()),
        Json::Object(_) if json["directed"] == false => Err(undirected()),
        Json::Object(_) => read::any(json, draft),
        _ => Err(Error::invalid("expected a poset", FORMS)),
    }
}

/// The table under a graph's headings, since a poset's own would pass for elements.
fn with_graph_headings(text: &str) -> String {
    let (first, rest) = text.split_at(text.find(['\n', '\r']).unwrap_or(0));
    let headings = first.to_ascii_lowercase();
    for [lower, upper] in [["lower", "upper"], ["smaller", "larger"], ["before", "after"]] {
        let has = |name| headings.split(['"', ',', ';', ' ', '\t']).any(|cell| cell == name);
        if has(lower) && has(upper) {
            return headings.replace(lower, "source").replace(upper, "target") + rest;
        }
    }
    text.to_owned()
}

const FIELDS: [&str; 3] = ["elements", "relations", "covers"];

fn fields(object: &Object, draft: &mut Draft) -> Result<(), Error> {
    refuse_unknown_fields(object, &FIELDS)?;
    let given = |name: &'static str| Some((name, object.get(name).filter(|json| !json.is_null())?));
    if let Some((name, json)) = given("elements") {
        draft.declare(read::vertices(json, draft.reader).map_err(|error| error.at(name))?)?;
    }
    if given("relations").or(given("covers")).is_none() {
        return Err(Error::new("missing_field", "the poset has no `relations`", "For none, write []."));
    }
    for (name, json) in [given("relations"), given("covers")].into_iter().flatten() {
        relations(json, draft).map_err(|mut error| {
            if let Error::Invalid(problem) = &mut error {
                problem.message = problem.message.replace("vertices", "elements");
                problem.fix = problem.fix.replace("vertices", "elements");
            }
            error.at(name)
        })?;
    }
    Ok(())
}

const SIGNS: [char; 5] = ['<', '≤', '⋖', '>', '≥'];

/// `0 < a, b < 1` may mean that both a and b lie between 0 and 1. A longer text shows its style.
fn refuse_diamond(text: &str) -> Result<(), Error> {
    let is_alone = |name: Option<&str>| {
        let names = text.split(|c: char| SIGNS.contains(&c) || ",;=\n".contains(c));
        names.filter(|other| Some(other.trim()) == name.map(|name| name.trim_start_matches('=').trim())).count() == 1
    };
    let items: Vec<_> = text.split(',').take(20).collect();
    let is_unclear = |pair: &[&str]| {
        pair.iter().all(|item| item.contains(SIGNS))
            && is_alone(pair[0].rsplit(SIGNS).next())
            && is_alone(pair[1].split(SIGNS).next())
    };
    if items.len() < 20 && items.len() > 1 && items.windows(2).all(is_unclear) {
        return Err(ambiguous(
            "a comma could part two chains, or two elements of one level".to_owned(),
            "Put `;` between chains, or write each relation in full.",
        ));
    }
    Ok(())
}

/// `a < b < d, d > c`. A name alone is refused, since `a < b, c` may mean that both b and c are above a.
fn chains(text: &str, draft: &mut Draft) -> Result<(), Error> {
    refuse_diamond(text)?;
    let items = text::content(text).flat_map(|(_, line)| line.split([',', ';'])).map(str::trim);
    for item in items.filter(|item| !item.is_empty()) {
        let unread = || {
            let fix = "Write each relation in full, as in a < b, a < c. Elements in no relation go in `elements`, and \
                       names with blanks or brackets need pairs: [[\"{1}\", \"{1, 2}\"]]";
            ambiguous(format!("`{}` is not a relation", shortened(item, 40)), fix)
        };
        let mut names = item.split(SIGNS).map(|name| name.strip_prefix('=').unwrap_or(name).trim());
        let mut next_label = || {
            let name = names.next().filter(|name| !name.is_empty() && !name.contains([' ', '\t', '=', '"']));
            let name = name.ok_or_else(unread)?;
            stray::refuse_punctuation(item, name).map_err(|_| unread()).and_then(|()| text::label(name))
        };
        if !item.contains(SIGNS) {
            return Err(unread());
        }
        let mut before = next_label()?;
        for sign in item.matches(SIGNS) {
            let after = next_label()?;
            let (lower, upper) = if [">", "≥"].contains(&sign) { (&after, &before) } else { (&before, &after) };
            draft.join(lower.clone(), upper.clone(), None)?;
            before = after;
        }
    }
    Ok(())
}

fn family(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let unknown = || Error::invalid(format!("`{}` is not a poset", shortened(text, 40)), FORMS);
    let (name, arguments) = text.strip_suffix(')').and_then(|call| call.split_once('(')).ok_or_else(unknown)?;
    let numbers = Vec::<u32>::read(&arguments.into(), draft.reader)?;
    let (mut lengths, mut primes) = (Vec::new(), Vec::new());
    match (name.trim().to_ascii_lowercase().as_str(), &numbers[..]) {
        ("antichain", &[count]) => return draft.count(0, count.into()),
        ("chain", [_]) | ("grid", [_, ..]) => lengths = numbers,
        // More are past the memory limit too.
        ("boolean", &[count]) => lengths = vec![2; count.min(64) as usize],
        ("divisors", &[mut rest @ 1..=u32::MAX]) => {
            let mut trial = 1;
            while rest > 1 {
                trial = if trial >= rest / trial { rest } else { trial + 1 };
                let mut length = 1;
                while rest % trial == 0 {
                    (rest, length) = (rest / trial, length + 1);
                }
                if length > 1 {
                    lengths.push(length);
                    primes.push(trial);
                }
            }
            primes.push(1);
        }
        _ => return Err(unknown()),
    }
    // Each is a product of chains. An element is numbered by its coordinates, the last lowest, or is a divisor.
    let count = lengths.iter().fold(1u64, |count, length| count.saturating_mul((*length).into()));
    allocate(count, count.saturating_mul(lengths.len() as u64) / 2, draft.reader.budget)?;
    for number in 0..count as u32 {
        let (mut divisor, mut stride, mut steps) = (1, 1, Vec::new());
        for (axis, length) in lengths.iter().enumerate().rev() {
            let (coordinate, prime) = (number / stride % length, primes.get(axis).copied().unwrap_or(1));
            divisor *= prime.pow(coordinate);
            if coordinate + 1 < *length {
                steps.push((stride, prime));
            }
            stride *= length;
        }
        let label = |number: u32, divisor: u32| Label::from(if primes.is_empty() { number } else { divisor });
        draft.vertex(label(number, divisor))?;
        for (stride, prime) in steps {
            draft.join(label(number, divisor), label(number + stride, divisor * prime), None)?;
        }
    }
    Ok(())
}
