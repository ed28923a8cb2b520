//! Real constants in ball arithmetic, at a precision that rises until the question is settled.

mod ball;
mod decimal;
mod elementary;
pub(crate) mod estimate;
mod evaluate;
mod pi;
mod product;
mod range;

use jacobian_values::constant::{Constant, Inequality};
use jacobian_values::{Budget, Error};

use ball::{Bounded, Context, Halt};
pub use decimal::Enclosed;
use evaluate::Number;
pub use range::{Extreme, range};

/// Zeros after the point do not count as digits, up to this many.
const MOST_LEADING_ZEROS: i64 = 10_000;

pub enum Outcome<T> {
    /// With the precision that settled it, in bits.
    Settled(T, u32),
    /// What stood in the way, in words.
    Unsettled(String),
}

fn bits_for(digits: i64) -> i64 {
    digits * 33_220 / 10_000 + 1
}

/// `attempt` gives its answer, or the precision that it wants next. While it is unsure, that grows up to `limit`.
fn refine<T>(
    limit: i64,
    budget: &Budget,
    attempt: &dyn Fn(Context) -> Bounded<Result<T, i64>>,
) -> Result<Outcome<T>, Error> {
    let mut precision = 128;
    loop {
        precision = match attempt(Context { precision, budget }) {
            Ok(Ok(answer)) => return Ok(Outcome::Settled(answer, precision as u32)),
            Ok(Err(wanted)) => budget.number(2 * wanted as u64).map(|()| wanted)?,
            Err(Halt::Unsure(_)) if precision < limit => (4 * precision).min(limit),
            Err(Halt::Unsure(what)) => {
                let digits = precision * 10_000 / 33_220;
                return Ok(Outcome::Unsettled(format!("With {digits} digits, {what}.")));
            }
            Err(Halt::Undefined(why)) => {
                return Err(Error::new("undefined", format!("the expression has no real value: {why}"), ""));
            }
            Err(Halt::Stopped(stop)) => return Err(stop.into()),
        };
    }
}

/// The constant rounded down and up. Where it cannot be told from a number with so few places, an interval around that.
pub fn enclosure(constant: &Constant, digits: u32, budget: &Budget) -> Result<Outcome<Enclosed>, Error> {
    let digits = i64::from(digits);
    refine(bits_for(digits + 20_000), budget, &|context| {
        let ball = match context.values(constant)?.swap_remove(0) {
            Number::Exact(number) => return Ok(Ok(decimal::of_fraction(number, digits, budget)?)),
            Number::Near(ball) => ball,
        };
        let places = digits + if ball.sign().is_ok() { decimal::zeros_at_most(ball.top()) } else { 0 };
        let spare = ball.accuracy() - bits_for(places);
        // At first, a wide ball says little about the precision that is missing.
        if spare < 16 {
            let is_vague = ball.sign().is_err() && ball.top() > context.precision && context.precision < 1 << 15;
            return Ok(Err(context.precision + if is_vague { 3 * context.precision } else { 48 - spare }));
        }
        Ok(decimal::of_ball(&ball, digits, places, spare >= 400, budget)?.ok_or(context.precision + 432 - spare))
    })
}

pub fn inequality(inequality: &Inequality, most_digits: u32, budget: &Budget) -> Result<Outcome<bool>, Error> {
    refine(bits_for(most_digits.into()), budget, &|context| {
        let mut verdict = Ok(Ok(true));
        for (pair, comparison) in context.values(&inequality.sides)?.windows(2).zip(&inequality.comparisons) {
            match context.compare(&pair[0], &pair[1]) {
                Ok(order) if comparison.contains(&order) => {}
                Ok(_) => return Ok(Ok(false)),
                Err(Halt::Unsure(_)) => verdict = Err(Halt::Unsure("two sides could not be told apart")),
                Err(halt) => return Err(halt),
            }
        }
        verdict
    })
}
