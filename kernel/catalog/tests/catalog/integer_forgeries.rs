//! For each condition of the checkers on integers, evidence that this condition refuses.

use jacobian_check::Refusal;
use jacobian_values::Json;
use serde_json::json;

use crate::support::{gate, refuses};

/// Each line is a relation, then its input, answer and certificate as a JSON list, then the reason.
pub fn refuses_each(domain: &str, table: &str) {
    for line in table.trim().lines() {
        let (name, rest) = line.trim().split_once(' ').unwrap();
        let (evidence, reason) = rest.rsplit_once("] ").unwrap();
        let [input, answer, certificate]: [Json; 3] = serde_json::from_str(&format!("{evidence}]")).expect(line);
        let answer = if answer.is_object() { answer } else { json!({"value": answer}) };
        let input = if input.is_object() { input } else { json!({"n": input}) };
        refuses(&format!("{domain}.{name}"), input, answer, certificate, reason);
    }
}

#[test]
fn euclid() {
    refuses_each(
        "integer",
        r#"
        gcd [{"left": 84, "right": 30}, -6, {"s": 1, "t": -3}] negative
        gcd [{"left": 84, "right": 30}, 12, {"s": -2, "t": 6}] not a common divisor
        gcd [{"left": 84, "right": 30}, 0, {"s": 0, "t": 0}] not a common divisor
        gcd [{"left": 84, "right": 30}, 3, {"s": -1, "t": 3}] not s*left + t*right
        gcd [{"left": 0, "right": 0}, 5, {"s": 1, "t": 1}] not s*left + t*right
        extended_gcd [{"left": 84, "right": 30}, {"value": 6, "s": 1, "t": 3}, {}] not s*left + t*right
        lcm [{"left": 84, "right": 30}, 840, {"value": 3, "s": -1, "t": 3}] not s*left + t*right
        lcm [{"left": 84, "right": 30}, 840, {"value": 6, "s": -1, "t": 3}] over the gcd
    "#,
    );
    refuses_each(
        "rational",
        r#"
        continued_fraction [{"value": "3/2"}, [2, -2], {}] not positive
        continued_fraction [{"value": "3/2"}, [1, 1, 1], {}] last term is 1
        continued_fraction [{"value": "3/2"}, [], {}] another number
    "#,
    );
}

#[test]
fn steps_of_a_prime_certificate() {
    let neighbour =
        |n: u32, side: &str, base: u32, primes: &[u32]| json!({"n": n, side: {"base": base, "primes": primes}});
    let curve = |a: u32, y: u32, order: u32| json!({"n": 101, "curve": {"a": a, "x": 1, "y": y, "order": order}});
    for (step, reason) in [
        (neighbour(4, "minus_one", 3, &[3]), "odd number above 3"),
        (json!({"n": 9}), "exactly one proof"),
        (neighbour(9, "minus_one", 2, &[]), "no primes"),
        (neighbour(9, "minus_one", 8, &[8]), "not proved prime"),
        (neighbour(7, "minus_one", 3, &[2, 2]), "repeated"),
        (neighbour(15, "minus_one", 2, &[7]), "Fermat's test"),
        (neighbour(561, "minus_one", 2, &[2, 5, 7]), "order of the base"),
        (neighbour(15, "minus_one", 14, &[2]), "factored part is too small"),
        (neighbour(17 * 97, "minus_one", 105, &[2]), "splits"),
        (neighbour(15, "plus_one", 2, &[2]), "double root"),
        (neighbour(25, "plus_one", 1, &[13]), "Lucas's test"),
        (neighbour(15, "plus_one", 0, &[2]), "order of the base"),
        (neighbour(35, "plus_one", 0, &[2]), "factored part is too small"),
        (curve(1, 1, 35), "not proved prime"),
        (curve(102, 1, 29), "not reduced"),
        (curve(0, 1, 29), "singular"),
        (curve(1, 1, 3), "order of the point is too small"),
        (curve(1, 0, 29), "undefined"),
        (curve(1, 1, 127), "stated order"),
    ] {
        let certificate = json!({"primes": [step], "witnesses": []});
        refuses("integer.prime", json!({"n": step["n"]}), json!({"value": true}), certificate, reason);
    }
}

#[test]
fn primes() {
    refuses_each(
        "integer",
        r#"
        prime ["3825123056546413051", true, {"witnesses": []}] not proved prime
        prime ["2^64+1", true, {"primes": [{"n": 5, "minus_one": {"base": 2, "primes": [2]}}], "witnesses": []}] not proved
        prime [-7, true, {"witnesses": []}] not proved prime
        prime [7, false, {"witnesses": [2]}] not shown to be composite
        prime ["2^89-1", false, {"witnesses": []}] not shown to be composite
        prime ["2^89-1", false, {"witnesses": [3]}] not shown to be composite
        prime ["2^89-1", false, {"witnesses": [1]}] not between
        prime ["2^89-1", false, {"witnesses": ["2^89-1"]}] not between
        next_prime [7, 7, {"witnesses": []}] not above
        next_prime [7, 9, {"witnesses": []}] not proved prime
        next_prime [7, 13, {"witnesses": []}] not shown to be composite
        previous_prime [3, null, {"witnesses": []}] 2 is a prime
        previous_prime [7, 7, {"witnesses": []}] not below
        previous_prime [7, 6, {"witnesses": []}] not proved prime
        previous_prime [7, 3, {"witnesses": []}] not shown to be composite
        prime_count [10, 5, {}] count of primes is wrong
        nth_prime [4, 8, {}] not a prime
        nth_prime [4, 11, {}] count of primes is wrong
        primorial [10, 2310, {}] another product
        primorial ["2^64", 1, {}] too small
    "#,
    );
    let beyond = gate("integer.prime_count", &json!({"n": "2^64"}), &json!({"value": 0}), &json!({}));
    assert!(matches!(beyond, Err(Refusal::Open(_))));
}

#[test]
fn factors() {
    refuses_each(
        "integer",
        r#"
        factorization [-4, {"value": [[2, 2]], "unit": 1}, {}] not the sign
        factorization [4, {"value": [[2, 1], [2, 1]], "unit": 1}, {}] do not increase
        factorization [4, {"value": [[2, 2], [3, 0]], "unit": 1}, {}] exponent is zero
        factorization [4, {"value": [[2, 1]], "unit": 1}, {}] another product
        factorization [0, {"value": [[2, 1]], "unit": 0}, {}] another product
        factorization [4, {"value": [[4, 1]], "unit": 1}, {}] not proved prime
        factorization [4, {"value": [[-2, 2]], "unit": 1}, {}] not proved prime
        euler_totient [4, 3, {"factors": [[4, 1]]}] not proved prime
        squarefree [0, true, {"factors": []}] another answer
        perfect [-6, true, {"factors": [[2, 1], [3, 1]]}] another answer
        divisors [4, [1, 4], {"factors": [[2, 2]]}] number of divisors
        divisors [4, null, {"factors": [[2, 2]]}] number of divisors
        divisors [4, [1, 2, 2], {"factors": [[2, 2]]}] increasing
        divisors [4, [-1, 2, 4], {"factors": [[2, 2]]}] positive
        divisors [4, [1, 3, 4], {"factors": [[2, 2]]}] not a divisor
    "#,
    );
}

#[test]
fn powers() {
    refuses_each(
        "integer",
        r#"
        root [4, {"value": null, "exact": false}, {}] even roots are null
        root [-4, {"value": -2, "exact": true}, {}] even roots are null
        root [-4, {"value": null, "exact": true}, {}] missing root
        root [4, {"value": -2, "exact": true}, {}] wrong sign
        root [4, {"value": 1, "exact": false}, {}] bracket
        root [8, {"value": 3, "exact": false}, {}] bracket
        root [5, {"value": 2, "exact": true}, {}] `exact` is wrong
        square [4, false, {"root": 2}] otherwise
        square [4, false, {"root": -3}] bracket
        perfect_power [9, {"value": true, "base": 2, "exponent": 3}, {"moduli": []}] not n
        perfect_power [16, {"value": true, "base": -4, "exponent": 2}, {"moduli": []}] not n
        perfect_power [2, {"value": true, "base": 2, "exponent": 1}, {"moduli": []}] do not fit
        perfect_power [1, false, {"moduli": []}] do not fit
        perfect_power [4, false, {"moduli": []}] do not match
        perfect_power [4, false, {"moduli": [15]}] no prime jk + 1
        perfect_power [8, false, {"moduli": [3, 11]}] no prime jk + 1
        perfect_power [16, {"value": true, "base": 4, "exponent": 2}, {"moduli": [3]}] may be a power
        perfect_power [9, false, {"moduli": [3, 7]}] may be a power
        valuation [{"n": 8, "base": 2}, null, {}] just for zero
        valuation [{"n": 8, "base": 2}, -1, {}] out of range
        valuation [{"n": 12, "base": 2}, 3, {}] does not divide
        valuation [{"n": 12, "base": 2}, 1, {}] higher power
        digits [12, [12], {}] out of range
        digits [12, [0, 1, 2], {}] leading digit
        digits [0, [], {}] leading digit
        digits [12, [2, 1], {}] another number
    "#,
    );
}
