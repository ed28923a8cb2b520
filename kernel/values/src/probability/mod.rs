//! Finite distributions with exact probabilities, their events, and maps of their outcomes.

mod distribution;
mod event;

use num_traits::Zero;

use crate::integer::{gcd, product};
use crate::{Arrange, Budget, Error, Integer, Json, Rational, Reader, Stop, Value, shortened};
pub use distribution::Distribution;
pub use event::{Event, OutcomeMap};

/// The numbers times their least common denominator, and that denominator.
pub fn cleared(numbers: &[Rational], budget: &Budget) -> Result<(Vec<Integer>, Integer), Stop> {
    let mut common = Integer::from(1);
    for number in numbers.iter().filter(|number| !number.is_integer()) {
        budget.number(common.bits())?;
        let rest = &common % number.denominator();
        if !rest.is_zero() {
            common = product(&common, &(number.denominator() / gcd(&rest, number.denominator(), budget)?), budget)?;
        }
    }
    budget.allocate(numbers.len() as u64, 64 + common.bits() / 4)?;
    let mut numerators = Vec::with_capacity(numbers.len());
    for number in numbers {
        budget.number(common.bits())?;
        numerators.push(product(number.numerator(), &(&common / number.denominator()), budget)?);
    }
    Ok((numerators, common))
}

type Pairs = Vec<(Rational, Rational)>;

/// A list of pairs or an object, sorted by the first of each pair.
fn pairs(json: &Json, forms: &str, reader: &Reader) -> Result<Pairs, Error> {
    let mut pairs = Pairs::new();
    let mut enter = |first: &Json, second: &Json| {
        reader.budget.work(200)?;
        pairs.push((Rational::read(first, reader)?, Rational::read(second, reader)?));
        Ok::<_, Error>(())
    };
    for (key, second) in json.as_object().into_iter().flatten() {
        enter(&key.as_str().into(), second).map_err(|error| error.at(key))?;
    }
    for (index, item) in json.as_array().into_iter().flatten().enumerate() {
        let Some([first, second]) = item.as_array().map(Vec::as_slice) else {
            return Err(Error::invalid("expected a pair", forms).at(index));
        };
        enter(first, second).map_err(|error| error.at(index))?;
    }
    pairs.arrange();
    Ok(pairs)
}

fn write_pairs(firsts: &[Rational], seconds: &[Rational], budget: &Budget) -> Result<Json, Stop> {
    budget.allocate(firsts.len() as u64, 256)?;
    let mut pairs = Rational::write_list(seconds, budget)?;
    for (first, pair) in firsts.iter().zip(pairs.as_array_mut().into_iter().flatten()) {
        *pair = Json::Array(vec![first.write(budget)?, pair.take()]);
    }
    Ok(pairs)
}

/// For a message.
fn shown(number: &Rational, budget: &Budget) -> Result<String, Stop> {
    let mut text = String::new();
    number.print(&mut text, budget)?;
    Ok(shortened(&text, 40))
}
