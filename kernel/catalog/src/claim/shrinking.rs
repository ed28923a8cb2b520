//! A smaller witness, one variable and one step at a time.

use jacobian_compute::claim::smaller;
use jacobian_values::claim::{Datum, Prefix, is_undecided};
use jacobian_values::{Budget, Error, Json, Kind, Stop};

use super::calls::Callable;
use super::witnesses::try_case;

/// Counted, not timed, so that the result is the same everywhere.
const WORK: u64 = 1 << 28;

pub(super) fn shrink(callable: &Callable, prefix: &Prefix, mut witness: Json, budget: &Budget) -> Result<Json, Error> {
    budget.begin("shrinking")?;
    let budget = &budget.fork();
    budget.allow(WORK);
    loop {
        match jacobian_compute::parallel::alone(|| step(callable, prefix, &witness, budget)) {
            Ok(Some(smaller)) => witness = smaller,
            Ok(None) | Err(Error::Stopped(Stop::Limit(_))) => return Ok(witness),
            Err(error) => return Err(error),
        }
    }
}

fn step(callable: &Callable, prefix: &Prefix, witness: &Json, budget: &Budget) -> Result<Option<Json>, Error> {
    let mut found = None;
    for (name, json) in witness.as_object().into_iter().flatten() {
        let kind = if json.get("edges").is_some() { Kind::Graph } else { Kind::Other };
        let offer = &mut |value: Datum| {
            budget.work(2000)?;
            let mut case = witness.clone();
            case[name] = value.to_json(budget)?;
            match try_case(callable, prefix, &case, budget).and_then(|(case, truth)| Ok((case, truth?))) {
                Ok((case, false)) if case != *witness => found = Some(case),
                Err(error) if !is_undecided(&error) => return Err(error),
                _ => {}
            }
            Ok(found.is_some())
        };
        if smaller(&Datum::from_json(json, kind, budget)?, budget, offer)? {
            break;
        }
    }
    Ok(found)
}
