//! Searches for forgeries: evidence that the checker refuses and a mutant accepts.
//!
//! Usage: forge SEEDS SECONDS MUTANT...   It prints each find after the numbers of the mutants that accept it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use fastrand::Rng;
use jacobian_check::switch::{ACCEPTED, infected, short_budget, trial};
use jacobian_check::{Checked, Evidence, Gate, Refusal};
use jacobian_values::{Budget, Json};
use serde_json::json;

const PARTS: [&str; 3] = ["/input", "/answer", "/certificate"];

fn check(parts: &Json, budget: &Budget) -> Checked {
    let relation = parts["relation"].as_str().unwrap();
    let version = jacobian_check::relation(relation).map_or(0, |known| known.statement().version);
    let [input, answer, certificate] = PARTS.map(|part| &parts[&part[1..]]);
    Ok(Gate::default().check(&Evidence { relation, version, input, answer, certificate }, budget).map(drop)?)
}

fn pointers(json: &Json, at: String, all: &mut Vec<String>) {
    match json {
        Json::Array(items) => items.iter().zip(0..).for_each(|(item, n)| pointers(item, format!("{at}/{n}"), all)),
        Json::Object(fields) => fields.iter().for_each(|(name, field)| pointers(field, format!("{at}/{name}"), all)),
        _ => {}
    }
    all.push(at);
}

fn some_pointer(parts: &Json, random: &mut Rng) -> String {
    let (part, mut all) = (random.choice(PARTS).unwrap(), Vec::new());
    pointers(&parts[&part[1..]], part.to_owned(), &mut all);
    all.retain(|pointer| parts.pointer(pointer).is_some());
    random.choice(all).unwrap_or_else(|| "/answer".to_owned())
}

fn for_each_leaf(json: &mut Json, change: &mut dyn FnMut(&mut Json)) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| for_each_leaf(item, change)),
        Json::Object(fields) => fields.values_mut().for_each(|field| for_each_leaf(field, change)),
        leaf => change(leaf),
    }
}

fn number(json: &Json) -> Option<i64> {
    json.as_i64().or_else(|| json.as_str()?.parse().ok()).filter(|n| n.abs() < 1 << 40)
}

fn nearby(n: i64, random: &mut Rng) -> i64 {
    let other = random.i64(0..12);
    random.choice([n + 1, n - 1, n + 1, n - 1, n + 2, -n, 2 * n, 3 * n, n / 2, 0, 1, 2, -1, n + other, other]).unwrap()
}

fn set_number(json: &mut Json, n: i64) {
    *json = if json.is_string() { n.to_string().into() } else { n.into() };
}

fn change_list<T: Clone>(items: &mut Vec<T>, random: &mut Rng) {
    let (at, other) = (random.usize(..items.len()), random.usize(..items.len()));
    match random.u8(..9) {
        0 | 1 => drop(items.remove(at)),
        2 => items.insert(other, items[at].clone()),
        3 => items.push(items[at].clone()),
        4 => items.swap(at, other),
        5 => items[other] = items[at].clone(),
        6 => items.truncate(at),
        7 => drop(items.pop()),
        _ => items.reverse(),
    }
}

fn changed_text(text: &str, random: &mut Rng) -> String {
    let mut pieces: Vec<String> = match text.contains('\n') && random.bool() {
        true => text.split_inclusive('\n').map(String::from).collect(),
        false => {
            let letters: Vec<char> = text.chars().collect();
            letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric()).map(String::from_iter).collect()
        }
    };
    let numbers = Vec::from_iter((0..pieces.len()).filter(|at| pieces[*at].parse::<i32>().is_ok()));
    match (random.u8(..8), random.choice(numbers)) {
        (0..3, Some(at)) => pieces[at] = nearby(pieces[at].parse().unwrap(), random).to_string(),
        (0..6, _) if !pieces.is_empty() => change_list(&mut pieces, random),
        _ => {
            let forms = ["0", "1", "-(@)", "2*(@)", "(@)/2", "@ + 1", "@ - 1", "x*(@)", "(@)^2", "x"];
            return random.choice(forms).unwrap().replace('@', text);
        }
    }
    pieces.concat()
}

/// One change, which may borrow from other evidence for the same relation.
fn change(parts: &mut Json, other: &Json, random: &mut Rng) {
    let pointer = some_pointer(parts, random);
    let own = parts.pointer(&some_pointer(parts, random)).cloned().unwrap_or_default();
    let Some(old) = parts.pointer(&pointer).cloned() else { return };
    let mut new = old.clone();
    match (random.u8(..16), &mut new) {
        (0 | 1, new) => *new = other.pointer(&pointer).cloned().unwrap_or_default(),
        (2, new) if std::mem::discriminant(new) == std::mem::discriminant(&own) => *new = own,
        (3, new) => {
            let (factor, shift) = random.choice([(-1, 0), (2, 0), (0, 0), (1, 1), (1, -1), (3, 0)]).unwrap();
            for_each_leaf(new, &mut |leaf| number(leaf).map_or((), |n| set_number(leaf, factor * n + shift)));
        }
        (4 | 5, Json::Array(items)) => {
            let borrowed = other.pointer(&pointer).and_then(|list| random.choice(list.as_array()?)).cloned();
            let mut item = borrowed.filter(|_| random.bool()).unwrap_or(own);
            for_each_leaf(&mut item, &mut |leaf| number(leaf).map_or((), |n| set_number(leaf, n * random.i64(0..2))));
            items.insert(if random.bool() { items.len() } else { random.usize(..=items.len()) }, item);
        }
        (_, Json::Array(items)) if !items.is_empty() => change_list(items, random),
        (6..10, Json::Object(fields)) => drop(random.choice(fields.clone().keys()).map(|name| fields.remove(name))),
        (_, Json::Object(fields)) => {
            let lent = other.pointer(&pointer).and_then(|other| random.choice(other.as_object()?));
            fields.extend(lent.map(|(name, field)| (name.clone(), field.clone())));
        }
        (_, Json::Bool(truth)) => *truth ^= true,
        (_, new) => match (number(new), new.as_str()) {
            (Some(n), _) => set_number(new, nearby(n, random)),
            (_, Some(text)) => *new = changed_text(text, random).into(),
            _ => *new = other.pointer(&pointer).cloned().unwrap_or(own),
        },
    }
    // A forger keeps the copies of a value in step.
    for part in PARTS.iter().filter(|_| random.u8(..5) == 0) {
        for_each_leaf(&mut parts[&part[1..]], &mut |leaf| {
            if *leaf == old {
                *leaf = new.clone()
            } else {
            }
        });
    }
    if let Some(place) = parts.pointer_mut(&pointer) {
        *place = new;
    }
}

#[derive(Default)]
struct Search {
    /// The mutants that have no forgery yet, with the number of their trials.
    open: BTreeMap<u32, u32>,
    /// By mutant, evidence that it lets through to a further refusal, one for each such refusal.
    near: BTreeMap<u32, BTreeMap<u8, Json>>,
}

impl Search {
    /// Says whether the evidence is sound.
    fn examine(&mut self, parts: &Json, random: &mut Rng) -> bool {
        let (result, mut mutants) = infected(|| check(parts, &short_budget()));
        let refusal = match result.map_err(|refusal| *refusal) {
            Ok(()) => return true,
            Err(Refusal::Wrong(why) | Refusal::Explained(why, _) | Refusal::Open(why)) => why,
            Err(_) => return false,
        };
        mutants.retain(|mutant| {
            // Trials thin out, or equivalent mutants would take all the time.
            let Some(trials) = self.open.get_mut(mutant).filter(|trials| random.u32(..=**trials) < 60) else {
                return false;
            };
            *trials += 1;
            let outcome = trial(*mutant, &|budget| check(parts, budget));
            self.near.entry(*mutant).or_default().entry(outcome).or_insert_with(|| parts.clone());
            outcome == ACCEPTED
        });
        for mutant in &mutants {
            self.open.remove(mutant);
            self.near.remove(mutant);
        }
        if !mutants.is_empty() {
            let mut forgery = parts.clone();
            forgery["refusal"] = refusal.into();
            println!("{}\t{forgery}", json!(mutants));
        }
        false
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let open = BTreeSet::from_iter(arguments[3..].iter().map(|mutant| mutant.parse::<u32>().unwrap()));
    let mut search = Search { open: open.into_iter().map(|mutant| (mutant, 0)).collect(), ..Search::default() };
    let (mut random, mut pools) = (Rng::with_seed(std::process::id().into()), BTreeMap::<String, Vec<Json>>::new());
    std::panic::set_hook(Box::new(|_| {}));
    for line in std::fs::read_to_string(&arguments[1]).unwrap().lines() {
        let parts: Json = serde_json::from_str(line).unwrap();
        search.examine(&parts, &mut random);
        pools.entry(parts["relation"].to_string()).or_default().push(parts);
    }
    let end = Instant::now() + Duration::from_secs(arguments[2].parse().unwrap());
    while Instant::now() < end {
        let near = random.choice(search.near.values()).and_then(|near| random.choice(near.values()));
        let mut parts = match near.filter(|_| random.bool()) {
            Some(parts) => parts.clone(),
            None => {
                // Seeds come shortest first, and short forgeries read best.
                let pool = random.choice(pools.values()).unwrap();
                let bound = random.usize(..pool.len());
                pool[random.usize(..=bound)].clone()
            }
        };
        let pool = pools.get_mut(&parts["relation"].to_string()).unwrap();
        for _ in 0..random.choice([1, 1, 1, 2, 2, 3]).unwrap() {
            change(&mut parts, random.choice(&*pool).unwrap(), &mut random);
        }
        if search.examine(&parts, &mut random) && pool.len() < 150 && !pool.contains(&parts) {
            pool.push(parts);
        }
    }
}
