//! Sets of outcomes and maps of outcomes, each listed or given by a formula in one variable.

use super::{pairs, shown, write_pairs};
use crate::notation::RationalFunction;
use crate::notation::characters::trimmed;
use crate::{Arrange, Budget, Error, Json, Rational, Reader, Stop, Value, shortened};

const EVENTS: &str = "List the outcomes, as in [2, 4, 6], or write a condition such as \"2 < x <= 5 or x = 12\".";
const MAPS: &str = "Write a formula such as \"x^2 - 1\", or pairs [outcome, image].";

/// Each sign, longest first, with whether it allows the left side to be less, equal and greater.
const SIGNS: [(&str, [bool; 3]); 10] = [
    ("<=", [true, true, false]),
    (">=", [false, true, true]),
    ("!=", [true, false, true]),
    ("==", [false, true, false]),
    ("<", [true, false, false]),
    (">", [false, false, true]),
    ("=", [false, true, false]),
    ("≤", [true, true, false]),
    ("≥", [false, true, true]),
    ("≠", [true, false, true]),
];

pub struct Comparison {
    left: RationalFunction,
    allowed: [bool; 3],
    right: RationalFunction,
}

pub enum Event {
    /// Rising.
    Listed(Vec<Rational>),
    /// Holds where all the comparisons of one list do.
    Condition(Vec<Vec<Comparison>>),
}

impl Event {
    pub fn holds(&self, outcome: &Rational, budget: &Budget) -> Result<bool, Error> {
        budget.work(200)?;
        let alternatives = match self {
            Event::Listed(outcomes) => return Ok(outcomes.binary_search(outcome).is_ok()),
            Event::Condition(alternatives) => alternatives,
        };
        'alternatives: for comparisons in alternatives {
            for Comparison { left, allowed, right } in comparisons {
                budget.work(200)?;
                if !allowed[(at(left, outcome, budget)?.cmp(&at(right, outcome, budget)?) as i8 + 1) as usize] {
                    continue 'alternatives;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}

fn at(RationalFunction(formula): &RationalFunction, outcome: &Rational, budget: &Budget) -> Result<Rational, Error> {
    match formula.root().evaluate(std::slice::from_ref(outcome), budget) {
        Err(Error::Invalid(problem)) => {
            Err(Error::new(problem.code, format!("{} at the outcome {}", problem.message, shown(outcome, budget)?), ""))
        }
        other => other,
    }
}

/// `variable` is the name that stands for the outcome, once a formula has shown one.
fn formula(json: &Json, variable: &mut Option<String>, reader: &Reader) -> Result<RationalFunction, Error> {
    let formula = RationalFunction::read(json, reader)?;
    for name in formula.0.names().iter() {
        if name.chars().nth(1).is_some() {
            let message = format!("`{}` is no function that is known here", shortened(name, 40));
            return Err(Error::invalid(message, "Write a formula in one letter, or list the outcomes."));
        }
        let known = variable.get_or_insert_with(|| name.clone());
        if known != name {
            let message = format!("`{}` and `{}` are two variables", shortened(known, 40), shortened(name, 40));
            return Err(Error::invalid(message, "Use one variable, which stands for the outcome."));
        }
    }
    Ok(formula)
}

fn first_sign(text: &str) -> Option<(&str, [bool; 3], &str)> {
    let (before, rest) = text.split_at(text.find(['<', '>', '=', '≤', '≥', '≠'])?);
    let start = before.len() - usize::from(before.ends_with('!') && rest.starts_with('='));
    let (sign, allowed) = SIGNS.iter().find(|(sign, _)| text[start..].starts_with(sign))?;
    Some((&text[..start], *allowed, &text[start + sign.len()..]))
}

fn condition(text: &str, reader: &Reader) -> Result<Event, Error> {
    let (mut alternatives, mut variable) = (Vec::new(), None);
    for alternative in text.split(" or ") {
        let mut comparisons = Vec::new();
        for chain in alternative.split(" and ") {
            let unread = || Error::invalid(format!("`{}` is not a comparison", shortened(chain, 40)), EVENTS);
            let (first, mut allowed, mut rest) = first_sign(chain).ok_or_else(unread)?;
            let mut left = formula(&first.into(), &mut variable, reader)?;
            loop {
                reader.budget.work(500)?;
                let more = first_sign(rest);
                let right = formula(&more.map_or(rest, |(side, ..)| side).into(), &mut variable, reader)?;
                comparisons.push(Comparison { left, allowed, right: right.clone() });
                let Some((_, sign, after)) = more else { break };
                (left, allowed, rest) = (right, sign, after);
            }
        }
        alternatives.push(comparisons);
    }
    Ok(Event::Condition(alternatives))
}

/// `1-3` is rarely meant as -2, nor `1,000` as two outcomes.
fn is_range_or_group(item: &str) -> bool {
    let unsigned = item.trim_start_matches([' ', '{', '[', '"', '-', '−']);
    let is_padded = item.strip_prefix('0').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_padded || unsigned.contains(['-', '−', '–', '—'])
}

impl Value for Event {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let mut outcomes = match json.as_str().map(trimmed) {
            Some(text) if first_sign(text).is_some() => return condition(text, reader),
            Some(text) if text.starts_with('(') && text.contains(',') || text.split(',').any(is_range_or_group) => {
                return Err(Error::new("ambiguous", "this could be a list, an interval or one number", EVENTS));
            }
            Some(text) => {
                let items = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
                Vec::read(&items.into(), reader).map_err(|error| match error {
                    Error::Invalid(_) => Error::invalid(format!("`{}` is not an event", shortened(text, 40)), EVENTS),
                    stopped => stopped,
                })?
            }
            None if json
                .as_array()
                .is_some_and(|items| items.iter().filter_map(Json::as_str).any(is_range_or_group)) =>
            {
                return Err(Error::new("ambiguous", "an item could be an interval or one number", EVENTS));
            }
            None if json.is_array() => Vec::read(json, reader)?,
            None => vec![Rational::read(json, reader)?],
        };
        outcomes.arrange();
        outcomes.dedup();
        Ok(Event::Listed(outcomes))
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let alternatives = match self {
            Event::Listed(outcomes) => return outcomes.write(budget),
            Event::Condition(alternatives) => alternatives,
        };
        let (mut text, mut joint) = (String::new(), "");
        for comparisons in alternatives {
            for Comparison { left, allowed, right } in comparisons {
                let sign = SIGNS.iter().find(|(_, own)| own == allowed).map_or("", |(sign, _)| sign);
                let (left, right) = (left.write(budget)?, right.write(budget)?);
                text.extend([joint, left.as_str().unwrap_or(""), " ", sign, " ", right.as_str().unwrap_or("")]);
                joint = " and ";
            }
            joint = " or ";
        }
        Ok(text.into())
    }

    fn schema() -> Json {
        serde_json::json!({"type": ["array", "string", "integer"], "items": Rational::schema(), "x-kind": "event"})
    }
}

pub enum OutcomeMap {
    Formula(RationalFunction),
    Table { rising: Vec<Rational>, images: Vec<Rational> },
}

impl OutcomeMap {
    pub fn image(&self, outcome: &Rational, budget: &Budget) -> Result<Rational, Error> {
        budget.work(200)?;
        match self {
            OutcomeMap::Formula(formula) => at(formula, outcome, budget),
            OutcomeMap::Table { rising, images } => match rising.binary_search(outcome) {
                Ok(place) => Ok(images[place].clone()),
                Err(_) => Err(Error::invalid(format!("the outcome {} has no image", shown(outcome, budget)?), MAPS)),
            },
        }
    }
}

impl Value for OutcomeMap {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        if !json.is_array() && !json.is_object() {
            return formula(json, &mut None, reader).map(OutcomeMap::Formula);
        }
        let mut pairs = pairs(json, MAPS, reader)?;
        pairs.dedup();
        if let Some(twice) = pairs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let message = format!("the outcome {} has two images", shown(&twice[0].0, reader.budget)?);
            return Err(Error::invalid(message, "Keep one."));
        }
        let (rising, images) = pairs.into_iter().unzip();
        Ok(OutcomeMap::Table { rising, images })
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        match self {
            OutcomeMap::Formula(formula) => formula.write(budget),
            OutcomeMap::Table { rising, images } => write_pairs(rising, images, budget),
        }
    }

    fn schema() -> Json {
        serde_json::json!({"type": ["string", "array", "object"], "items": {}, "x-kind": "outcome_map"})
    }
}
