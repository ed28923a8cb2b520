//! The calls that the checker answers itself on machine words, where reading their evidence would cost far more.

use jacobian_values::Integer;
use jacobian_values::claim::Datum;
use num_integer::Integer as _;

use super::Function;
use crate::prime::is_prime_word;

/// The relations that a certificate may name as `computed`.
pub const ON_WORDS: &[&str] = &["integer.gcd", "integer.lcm", "integer.prime"];

impl Function {
    /// The result, if this is one of [`ON_WORDS`] and every argument is a word.
    pub fn on_words(&self, arguments: &[Datum]) -> Option<Datum> {
        let natural = |number: u128| i64::try_from(number).map_or_else(|_| Integer::from(number).into(), Datum::Word);
        Some(match (self.relation.statement().id, arguments) {
            _ if self.part.is_some() => return None,
            ("integer.prime", [Datum::Word(n)]) => Datum::Truth(u64::try_from(*n).is_ok_and(is_prime_word)),
            (id @ ("integer.gcd" | "integer.lcm"), [Datum::Word(left), Datum::Word(right)]) => {
                let (left, right) = (left.unsigned_abs(), right.unsigned_abs());
                match left.gcd(&right) {
                    common if id == "integer.gcd" || common == 0 => natural(common.into()),
                    common => natural(u128::from(left / common) * u128::from(right)),
                }
            }
            _ => return None,
        })
    }
}
