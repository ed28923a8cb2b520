//! A distribution on finitely many rational numbers, listed or named.

use num_traits::{Signed, ToPrimitive};

use super::{Pairs, cleared, pairs, shown, write_pairs};
use crate::integer::{power, product};
use crate::notation::characters::trimmed;
use crate::{Arrange, Budget, Error, Integer, Json, Rational, Reader, Stop, Value, json, shortened};

const FORMS: &str = "Write pairs [outcome, probability], or {\"0\": \"1/3\", \"5\": \"2/3\"}, or {\"uniform\": [1, \
                     1, 5]}, or dice such as 3d6, or discrete_uniform(low, high), bernoulli(p), binomial(n, p) or \
                     hypergeometric(population, successes, draws).";

pub struct Distribution {
    /// Rising.
    pub outcomes: Vec<Rational>,
    /// One for each outcome. They are positive, and add up to 1.
    pub masses: Vec<Rational>,
}

impl Distribution {
    /// The pairs are sorted. The masses of a repeated outcome add up, and an outcome of mass 0 is dropped.
    fn new(pairs: Pairs, budget: &Budget) -> Result<Self, Error> {
        let (mut outcomes, mut masses) = (Vec::new(), Vec::<Rational>::new());
        for (outcome, mass) in pairs {
            if mass.numerator().is_negative() {
                let message = format!("the probability of {} is negative", shown(&outcome, budget)?);
                return Err(Error::invalid(message, FORMS));
            }
            match masses.last_mut() {
                Some(sum) if outcomes.last() == Some(&outcome) => *sum = sum.plus(&mass, budget)?,
                _ if mass.is_zero() => {}
                _ => {
                    outcomes.push(outcome);
                    masses.push(mass);
                }
            }
        }
        let (weights, total) = cleared(&masses, budget)?;
        let sum = Rational::new(weights.iter().sum(), &total, budget)?;
        if !sum.is_one() {
            return Err(Error::invalid(format!("the probabilities add up to {}, not 1", shown(&sum, budget)?), FORMS));
        }
        Ok(Distribution { outcomes, masses })
    }
}

impl Value for Distribution {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let pairs = match json {
            Json::String(text) => match json::parse(text, reader.budget) {
                Ok(parsed @ (Json::Array(_) | Json::Object(_))) => return Distribution::read(&parsed, reader),
                _ => return named(trimmed(text), reader),
            },
            Json::Object(object) if object.len() == 1 && json["uniform"].is_array() => {
                let outcomes = Vec::<Rational>::read(&json["uniform"], reader).map_err(|error| error.at("uniform"))?;
                let mass = Rational::from(outcomes.len()).reciprocal().unwrap_or_default();
                let mut pairs: Pairs = outcomes.into_iter().map(|outcome| (outcome, mass.clone())).collect();
                pairs.arrange();
                pairs
            }
            Json::Array(_) | Json::Object(_) => pairs(json, FORMS, reader)?,
            _ => return Err(Error::invalid("expected a distribution", FORMS)),
        };
        Distribution::new(pairs, reader.budget)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        write_pairs(&self.outcomes, &self.masses, budget)
    }

    fn schema() -> Json {
        serde_json::json!({"type": ["array", "object", "string"], "items": {}, "x-kind": "distribution"})
    }
}

fn named(text: &str, reader: &Reader) -> Result<Distribution, Error> {
    let unknown = || Error::invalid(format!("`{}` is not a distribution", shortened(text, 40)), FORMS);
    let (budget, lower) = (reader.budget, text.to_ascii_lowercase());
    if let Some((count, sides)) = lower.split_once('d')
        && let (Ok(count), Ok(sides @ 1..)) = (if count.is_empty() { Ok(1) } else { count.parse() }, sides.parse())
    {
        return Ok(dice(count, sides, budget)?);
    }
    let (name, arguments) = lower.strip_suffix(')').and_then(|call| call.split_once('(')).ok_or_else(unknown)?;
    let arguments = Vec::<Rational>::read(&arguments.into(), reader)?;
    let count = |number: &Rational| number.numerator().to_u32().filter(|_| number.is_integer()).ok_or_else(unknown);
    let is_chance = |p: &Rational| !p.numerator().is_negative() && p.numerator() <= p.denominator();
    Ok(match (name.trim(), &arguments[..]) {
        ("uniform", _) => {
            return Err(Error::new(
                "ambiguous",
                "this could be continuous, and only finite distributions are taken",
                FORMS,
            ));
        }
        ("discrete_uniform", [low, high]) if low.is_integer() && high.is_integer() && low <= high => {
            let steps = (high.numerator() - low.numerator()).to_u32().ok_or(Stop::MEMORY)?;
            let mass = Rational::from_coprime(1.into(), Integer::from(steps) + 1);
            by_ratios(low.numerator().clone(), mass, steps, &|_| [1.into(), 1.into()], budget)?
        }
        ("bernoulli", [p]) if is_chance(p) => binomial(1, p, budget)?,
        ("binomial", [n, p]) if is_chance(p) => binomial(count(n)?, p, budget)?,
        ("hypergeometric", [all, good, draws]) if good <= all && draws <= all => {
            hypergeometric(count(all)?.into(), count(good)?.into(), count(draws)?.into(), budget)?
        }
        _ => return Err(unknown()),
    })
}

/// On consecutive integers. `ratio(k)` is the fraction that leads from the mass at `first + k` to the next.
fn by_ratios(
    first: Integer,
    mut mass: Rational,
    steps: u32,
    ratio: &dyn Fn(u64) -> [Integer; 2],
    budget: &Budget,
) -> Result<Distribution, Stop> {
    budget.allocate(steps.into(), 512 + first.bits() + mass.denominator().bits())?;
    let (mut outcomes, mut masses) = (vec![first.clone().into()], vec![mass.clone()]);
    for step in 0..steps {
        budget.work(100)?;
        let [above, below] = ratio(step.into());
        if above != below {
            mass = mass.times(&Rational::new(above, &below, budget)?, budget)?;
        }
        outcomes.push((&first + step + 1u32).into());
        masses.push(mass.clone());
    }
    Ok(Distribution { outcomes, masses })
}

fn binomial(n: u32, p: &Rational, budget: &Budget) -> Result<Distribution, Stop> {
    if p.is_zero() || p.is_one() {
        return Ok(Distribution { outcomes: vec![(p.numerator() * n).into()], masses: vec![1.into()] });
    }
    let failures = p.denominator() - p.numerator();
    let none = Rational::from_coprime(failures.clone(), p.denominator().clone()).power(n, budget)?;
    by_ratios(0.into(), none, n, &|k| [p.numerator() * (u64::from(n) - k), &failures * (k + 1)], budget)
}

fn hypergeometric(all: u64, good: u64, draws: u64, budget: &Budget) -> Result<Distribution, Stop> {
    // The fewest successes come when the draws and the successes overlap least. The law is the same with these two
    // exchanged, or with both replaced by their complements, which then do not overlap.
    let fewest = (good + draws).saturating_sub(all);
    let (few, many) = (good.min(draws) - fewest, if fewest > 0 { all - good.min(draws) } else { good.max(draws) });
    let mut mass = Rational::from(1);
    for taken in 0..few {
        mass = mass.times(&Rational::new((all - many - taken).into(), &(all - taken).into(), budget)?, budget)?;
    }
    let ratio = |k: u64| [(few - k) * (many - k), (k + 1) * (all - few - many + k + 1)].map(Integer::from);
    by_ratios(fewest.into(), mass, few as u32, &ratio, budget)
}

/// The sum of fair dice with the faces 1 to `sides`.
fn dice(count: u32, sides: u32, budget: &Budget) -> Result<Distribution, Stop> {
    let (total, steps) = (power(&sides.into(), count, budget)?, u64::from(count) * u64::from(sides - 1));
    budget.allocate(steps, 512 + total.bits())?;
    // The ways are the coefficients of (1 - x^sides)^count / (1 - x)^count. Each division takes running sums.
    let (mut ways, mut term) = (vec![Integer::ZERO; steps as usize + 1], Integer::from(1));
    for (taken, way) in (0u32..).zip(ways.iter_mut().step_by(sides as usize)) {
        let next = -product(&term, &(count - taken).into(), budget)? / (taken + 1);
        *way = std::mem::replace(&mut term, next);
    }
    for _ in 0..if sides > 1 { count } else { 0 } {
        for sum in 1..ways.len() {
            budget.work(10 + total.bits() as usize / 64)?;
            let (earlier, later) = ways.split_at_mut(sum);
            later[0] += &earlier[sum - 1];
        }
    }
    let (mut outcomes, mut masses) = (Vec::new(), Vec::new());
    for (sum, way) in (u64::from(count)..).zip(ways) {
        outcomes.push(sum.into());
        masses.push(Rational::new(way, &total, budget)?);
    }
    Ok(Distribution { outcomes, masses })
}
