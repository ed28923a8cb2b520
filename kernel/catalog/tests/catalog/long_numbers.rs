//! The algorithms that take over where integers are long.

use serde_json::json;

use crate::support::{random_integer, rounds, verified};

#[test]
fn continued_fractions_hold_where_the_leading_bits_mislead() {
    let expand = |value: String| verified("rational.compute.continued_fraction", json!({"value": value}));
    for mut random in rounds(12) {
        let digits = random.usize(30..900);
        let [above, below] = [digits, digits].map(|digits| random_integer(&mut random, digits));
        expand(format!("({above})/({below})"));
        // Short quotients, then a huge one, then short ones again.
        expand(format!("({above})/({below}) + 1/(7^{} + 1)", 3 * digits));
        expand(format!("({above})/({below}) - 1/2^{}", 9 * digits));
    }
    assert_eq!(expand("(2^4000 - 1)/2^4000".to_owned())["value"].as_array().unwrap().len(), 3);
}

#[test]
fn a_perfect_power_is_found_whatever_its_small_primes() {
    for (base, exponent) in [("2", 210), ("12", 49), ("-18", 21), ("4099", 77), ("4099*4111", 3), ("9*4099", 1)] {
        let found = verified("integer.decide.perfect_power", json!({"n": format!("({base})^{exponent}")}));
        assert_eq!(found["value"], exponent > 1, "{base}");
        assert!(exponent == 1 || found["exponent"].to_string().trim_matches('"') == exponent.to_string(), "{found}");
    }
}
