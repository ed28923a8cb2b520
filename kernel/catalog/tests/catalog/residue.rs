use jacobian_values::{Integer, Json};
use serde_json::json;

use crate::integer::random_prime;
use crate::integer_forgeries::refuses_each;
use crate::support::{error, invoke, is_verified, rounds, runtime, verified};

fn value(name: &str, payload: Json) -> Json {
    verified(&format!("modular.compute.{name}"), payload)["value"].take()
}

#[test]
fn small_moduli_agree_with_exhaustion() {
    let runtime = runtime();
    let expect = |name: &str, payload: Json, expected: Option<u32>| {
        let result = invoke(&runtime, &format!("modular.compute.{name}"), &payload, "VERIFY");
        assert!(is_verified(&result), "{name} {payload}\n{result}");
        assert_eq!(result["output"]["value"], json!(expected.map(|value| value.to_string())), "{name} {payload}");
    };
    for modulus in (1..=21).chain([24, 27, 32, 63]) {
        let powers = |base: u32| {
            (0..modulus + 1).scan(1 % modulus, move |power, _| Some(std::mem::replace(power, *power * base % modulus)))
        };
        let order = |n| (0..).zip(powers(n)).skip(1).find(|(_, power)| *power == 1 % modulus).map(|(k, _)| k);
        let units = (0..modulus).filter_map(order).count() as u32;
        expect("primitive_root", json!({"modulus": modulus}), (0..modulus).find(|&n| order(n) == Some(units)));
        for n in 0..modulus {
            let payload = json!({"n": n, "modulus": modulus});
            expect("order", payload.clone(), order(n));
            expect("inverse", payload.clone(), (0..modulus).find(|x| x * n % modulus == 1 % modulus));
            expect("square_root", payload, (0..modulus).find(|x| x * x % modulus == n));
            for target in 0..modulus {
                let least = powers(n).position(|power| power == target).map(|x| x as u32);
                expect("discrete_logarithm", json!({"base": n, "target": target, "modulus": modulus}), least);
            }
        }
    }
}

#[test]
fn planted_logarithms_are_recovered() {
    // Safe primes for the walk and for index calculus, a smooth order, and powers of a large and a small prime.
    let moduli = ["1000000007", "2^64-1469", "27!+1", "(2^31-1)^3", "2^200", "1000003*1000033*3^20"];
    for (mut random, modulus) in rounds(6).zip(moduli.into_iter().cycle()) {
        let order: Integer = value("order", json!({"n": 5, "modulus": modulus})).as_str().unwrap().parse().unwrap();
        let exponent = (Integer::from(random.u128(..)) % order).to_string();
        let target = value("power", json!({"base": 5, "exponent": exponent, "modulus": modulus}));
        assert_eq!(value("discrete_logarithm", json!({"base": 5, "target": target, "modulus": modulus})), exponent);
    }
}

#[test]
fn planted_square_roots_are_recovered() {
    for (mut random, digits) in rounds(8).zip([5, 19, 38, 57, 77, 110, 150, 250].into_iter().cycle()) {
        let (prime, root) = (random_prime(&mut random, digits), random.u16(1..5000));
        for modulus in [format!("{prime}^3"), "2^224-2^96+1".to_owned(), "2^300".to_owned()] {
            let n = format!("({modulus} - {root})^2");
            assert_eq!(value("square_root", json!({"n": n, "modulus": modulus})), root.to_string());
        }
        assert_eq!(value("jacobi_symbol", json!({"n": format!("{root}^200"), "modulus": prime.to_string()})), "1");
    }
}

#[test]
fn conventions_and_bad_moduli() {
    assert_eq!(value("power", json!({"n": 0, "exponent": 0, "modulus": 5})), "1");
    assert_eq!(value("power", json!({"base": 0, "exponent": 0, "modulus": 1})), "0");
    assert_eq!(value("power", json!({"base": 2, "exponent": -1, "modulus": 4})), Json::Null);
    assert_eq!(value("jacobi_symbol", json!({"n": 0, "modulus": 1})), "1");
    assert_eq!(value("chinese_remainder", json!({"residues": [], "moduli": []})), "0");
    assert!(error("modular.compute.inverse", json!({"n": 1, "modulus": 0})).contains("must be positive"));
    assert!(error("modular.compute.jacobi_symbol", json!({"n": 1, "modulus": 8})).contains("odd modulus"));
    assert!(
        error("modular.compute.chinese_remainder", json!({"residues": [1], "moduli": []}))
            .contains("one modulus for each")
    );
}

#[test]
fn forgeries() {
    refuses_each(
        "modular",
        r#"
        inverse [{"n": 3, "modulus": 7}, null, {}] has an inverse
        inverse [{"n": 3, "modulus": 7}, 12, {}] least residue
        inverse [{"n": 3, "modulus": 7}, 4, {}] not 1
        power [{"base": 3, "exponent": 2, "modulus": 7}, 9, {}] another residue
        power [{"base": 3, "exponent": -1, "modulus": 7}, 3, {}] not 1
        chinese_remainder [{"residues": [1, 3], "moduli": [4, 6]}, {"value": 9, "modulus": 24}, {}] not the lcm
        chinese_remainder [{"residues": [1, 3], "moduli": [4, 6]}, {"value": 21, "modulus": 12}, {}] least residue
        chinese_remainder [{"residues": [1, 3], "moduli": [4, 6]}, {"value": 5, "modulus": 12}, {}] congruence fails
        chinese_remainder [{"residues": [1, 3], "moduli": [4, 6]}, {"modulus": 12}, {"pair": [0, 1]}] does not clash
        chinese_remainder [{"residues": [1, 3], "moduli": [4, 6]}, {"modulus": 12}, {"pair": [0, 2]}] does not clash
        order [{"n": 2, "modulus": 7}, null, {"factors": []}] has an order
        order [{"n": 2, "modulus": 7}, 0, {"factors": []}] not positive
        order [{"n": 2, "modulus": 7}, 6, {"factors": [[2, 1], [3, 1]]}] order is wrong
        order [{"n": 2, "modulus": 7}, 2, {"factors": [[2, 1]]}] order is wrong
        order [{"n": 2, "modulus": 7}, 6, {"factors": [[3, 1]]}] another product
        primitive_root [{"modulus": 5}, null, {"modulus": {"factors": [[5, 1]]}, "totient": {"factors": []}}] there is a
        primitive_root [{"modulus": 5}, 1, {"modulus": {"factors": [[5, 1]]}, "totient": {"factors": [[2, 2]]}}] not a
        primitive_root [{"modulus": 5}, -2, {"modulus": {"factors": [[5, 1]]}, "totient": {"factors": [[2, 2]]}}] not a
        primitive_root [{"modulus": 5}, 3, {"modulus": {"factors": [[5, 1]]}, "totient": {"factors": [[2, 2]]}}] smaller
        jacobi_symbol [{"n": 2, "modulus": 15}, -1, {}] another symbol
        square_root [{"n": 4, "modulus": 7}, 9, {}] least residue
        square_root [{"n": 4, "modulus": 7}, 3, {}] another residue
        square_root [{"n": 4, "modulus": 7}, null, {}] may be a root
        square_root [{"n": 2, "modulus": 7}, null, {"prime": 3}] may be a root
        square_root [{"n": 3, "modulus": 6}, null, {"prime": 3}] may be a root
        square_root [{"n": 3, "modulus": 6}, null, {"prime": 2}] may be a root
        square_root [{"n": 9, "modulus": 27}, null, {"prime": 3}] may be a root
        square_root [{"n": 9, "modulus": 81}, null, {"prime": 9}] not proved prime
        quadratic_residues [{"modulus": 5}, [1, 4], {}] another list
        quadratic_residues [{"modulus": "2^32+1"}, [0], {}] too short
    "#,
    );
}

#[test]
fn logarithm_forgeries() {
    let forged = |[base, target, modulus]: [u32; 3], value: Option<i32>, period: Json, reason| {
        let input = json!({"base": base, "target": target, "modulus": modulus});
        crate::support::refuses(
            "modular.discrete_logarithm",
            input,
            json!({"value": value}),
            json!({"period": period}),
            reason,
        );
    };
    let period = |outsider: Option<[u32; 3]>| {
        let outsider = outsider.map(|[k, x, prime]| json!({"target_exponent": k, "base_exponent": x, "prime": prime}));
        json!({"order": 4, "factored": {"factors": [[2, 2]]}, "outsider": outsider})
    };
    forged([2, 2, 20], None, period(None), "early power");
    forged([2, 3, 20], Some(3), period(None), "shares the target's factors");
    forged([2, 3, 5], Some(3), Json::Null, "is missing");
    forged([4, 4, 5], Some(3), period(None), "order is wrong");
    forged([2, 3, 5], Some(2), period(None), "not the target");
    forged([2, 3, 5], Some(-1), period(None), "not the target");
    forged([2, 3, 5], Some(7), period(None), "smaller exponent");
    forged([2, 3, 5], None, period(None), "target may be a power");
    forged([2, 3, 5], None, period(Some([1, 0, 4])), "not one of the order's");
    forged([2, 3, 5], None, period(Some([1, 1, 2])), "another order");
    forged([2, 3, 5], None, period(Some([1, 0, 2])), "another order");
    forged([2, 3, 5], None, period(Some([2, 0, 2])), "outsider may be a power");
}
