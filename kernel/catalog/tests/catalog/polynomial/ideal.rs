use serde_json::{Value as Json, json};

use crate::support::{error, random_polynomial, refuses, rounds, verified};

fn basis(payload: Json) -> Vec<String> {
    serde_json::from_value(verified("polynomial.compute.groebner_basis", payload)["value"].take()).unwrap()
}

fn cyclic(n: usize) -> Vec<String> {
    let run = |start: usize, length: usize| {
        (start..start + length).map(|k| format!("x{}", k % n)).collect::<Vec<_>>().join("*")
    };
    let sums = (1..n).map(|length| (0..n).map(|start| run(start, length)).collect::<Vec<_>>().join(" + "));
    sums.chain([format!("{} - 1", run(0, n))]).collect()
}

fn katsura(n: i32) -> Vec<String> {
    let u = |k: i32| if k.abs() > n { "0".to_owned() } else { format!("u{}", k.abs()) };
    let sum = |term: &dyn Fn(i32) -> String| (-n..=n).map(term).collect::<Vec<_>>().join(" + ");
    let quadrics = (0..n).map(|m| format!("{} - {}", sum(&|k| format!("{}*{}", u(k), u(m - k))), u(m)));
    quadrics.chain([format!("{} - 1", sum(&u))]).collect()
}

#[test]
fn cyclic_5_and_katsura_5_verify_in_every_order() {
    for (generators, sizes) in [(cyclic(5), [20, 30, 11]), (katsura(5), [22, 32, 6])] {
        for (order, size) in ["grevlex", "grlex", "lex"].into_iter().zip(sizes) {
            assert_eq!(basis(json!({"generators": generators, "order": order})).len(), size, "{order}");
        }
    }
}

#[test]
fn conventions() {
    assert!(
        basis(json!({"generators": []})).is_empty() && basis(json!({"generators": ["0"], "order": "lex"})).is_empty()
    );
    for order in ["lex", "grlex", "grevlex"] {
        assert_eq!(basis(json!({"generators": ["x*y - 1", "x^2"], "order": order})), ["1"]);
        assert_eq!(basis(json!({"generators": ["3/2", "x"], "order": order})), ["1"]);
    }
    let implicit = basis(json!({"generators": ["x - t^2", "y - t^3"], "order": "lex", "variables": ["t", "y", "x"]}));
    assert_eq!(implicit.last().unwrap(), "-x^3 + y^2");
    assert_eq!(basis(json!({"generators": ["x - y^(10^9)", "z^2"], "order": "lex"})), ["x - y^1000000000", "z^2"]);
    assert_eq!(basis(json!({"generators": ["2*x + y", "2"], "modulus": 2})), ["y"]);
}

#[test]
fn other_generators_of_an_ideal_give_the_same_basis() {
    for mut random in rounds(36) {
        let order = random.choice(["lex", "grlex", "grevlex"]);
        let modulus = random.choice([None, None, Some("7"), Some("2^61 - 1"), Some("2^89 - 1")]).unwrap();
        let variables = &["x", "y", "z"][..random.usize(2..=3)];
        let [f, g, h, k] = [(); 4].map(|()| random_polynomial(&mut random, variables, 3, 2, 1));
        let [plain, mixed] =
            [json!([f, g]), json!([format!("{f} + {h}*{g}"), format!("{k}*{f}"), format!("-{g}"), "0"])];
        let payload =
            |generators| json!({"generators": generators, "order": order, "variables": variables, "modulus": modulus});
        assert_eq!(basis(payload(&plain)), basis(payload(&mixed)));

        let decide = |polynomial| {
            verified(
                "polynomial.decide.ideal_member",
                json!({"generators": mixed, "polynomial": polynomial, "modulus": modulus}),
            )
        };
        assert_eq!(decide(format!("{k}*{g} + {f}/5"))["value"], true);
        assert_eq!(decide(format!("{k}*{g} + 1"))["value"], basis(payload(&plain)) == ["1"]);
    }
}

#[test]
fn a_member_has_cofactors_unless_they_are_long() {
    let decide = |generators: Json, polynomial: &str| {
        verified("polynomial.decide.ideal_member", json!({"generators": generators, "polynomial": polynomial}))
    };
    assert_eq!(decide(json!(["x/2", "0", "y"]), "x^2/3 - y")["cofactors"], json!(["2/3*x", "0", "-1"]));
    assert_eq!(decide(json!([]), "0"), json!({"value": true, "cofactors": []}));
    assert_eq!(decide(json!([]), "1"), json!({"value": false}));
    assert_eq!(decide(json!(["x - 1"]), "x^3000 - 1"), json!({"value": true}));
}

#[test]
fn basis_forgeries() {
    let forged = |generators: Json, value: Json, derivation, reason| {
        let input = json!({"generators": generators, "order": "lex"});
        refuses("polynomial.groebner_basis", input, json!({"value": value}), json!({"derivation": derivation}), reason);
    };
    let taken = |results: &[u32]| json!({"steps": [], "results": results});
    let step = |lines, multipliers| json!({"steps": [{"lines": lines, "multipliers": multipliers, "scale": 1}], "results": [1]});
    forged(json!(["x^2"]), json!(["x"]), taken(&[0]), "not derived");
    forged(json!(["x^2"]), json!(["x"]), step(json!([1]), json!([1])), "before it is derived");
    forged(json!(["x^2"]), json!(["x^2"]), step(json!([0]), json!([1, 1])), "one multiplier");
    forged(json!(["x"]), json!(["x*y"]), step(json!([0]), json!(["y"])), "not listed");
    forged(json!(["x", "y"]), json!(["x"]), taken(&[0]), "a generator does not reduce");
    forged(json!(["2*x"]), json!(["2*x"]), taken(&[0]), "not monic");
    forged(json!(["0"]), json!(["0"]), taken(&[0]), "not monic");
    forged(json!(["x^2 - y", "x*y - 1"]), json!(["x^2 - y", "x*y - 1"]), taken(&[0, 1]), "S-polynomial");
    // Each pair's lcm is divisible by the third lead, but not properly linked by it.
    let triangle = json!(["x*y - 1", "x*z - 1", "y*z - 1"]);
    forged(triangle.clone(), triangle, taken(&[0, 1, 2]), "S-polynomial");
    forged(json!(["x", "y"]), json!(["y", "x"]), taken(&[1, 0]), "do not fall");
    forged(json!(["x + y", "y"]), json!(["x + y", "y"]), taken(&[0, 1]), "not reduced");
}

#[test]
fn membership_forgeries() {
    let forged = |answer, certificate, reason| {
        refuses(
            "polynomial.ideal_member",
            json!({"generators": ["x^2 - y", "x*y"], "polynomial": "y^2"}),
            answer,
            certificate,
            reason,
        );
    };
    forged(json!({"value": true, "cofactors": ["-y"]}), json!({}), "one cofactor for each");
    forged(json!({"value": true, "cofactors": ["y", "x"]}), json!({}), "another polynomial");
    forged(json!({"value": true}), json!({"derivation": {"steps": [], "results": [0]}}), "another polynomial");
    forged(json!({"value": true}), json!({}), "does not fit");
    forged(json!({"value": false, "cofactors": ["-y", "x"]}), json!({"basis": []}), "does not fit");
    forged(json!({"value": false}), json!({"basis": []}), "a generator does not reduce");
    forged(json!({"value": false}), json!({"basis": ["x^2 - y", "x*y"]}), "S-polynomial");
    forged(json!({"value": false}), json!({"basis": ["x", "y"]}), "reduces to zero");
}

#[test]
fn syzygy_degrees_of_known_curves() {
    let degree = |polynomial: &str, modulus: Option<&str>| {
        verified("polynomial.compute.syzygy_degree", json!({"polynomial": polynomial, "modulus": modulus}))["value"]
            .take()
    };
    // A smooth curve has d - 1, d general lines have d - 2, and the reflection arrangement G(m, m, 3) has m + 1.
    assert_eq!(degree("x^8 + y^8 + z^8/3", None), "7");
    assert_eq!(degree(&(1..=7).map(|k| format!("(x + {k}*y + {k}^2*z)")).collect::<String>(), None), "5");
    assert_eq!(degree("(a^4 - b^4)*(b^4 - c^4)*(a^4 - c^4)", Some("2^89 - 1")), "5");
    assert_eq!(degree("x^3 + y^3 + 4194301*z^3", None), "2");
    for trivial in ["0", "5", "x + y + z", "x^2 - t^2", "(x + y + z)^3 + z^3"] {
        assert_eq!(degree(trivial, None), "0");
    }
    assert!(error("polynomial.compute.syzygy_degree", json!({"polynomial": "x*y*z + 1"})).contains("homogeneous"));
    assert!(error("polynomial.compute.syzygy_degree", json!({"polynomial": "x*y*z*t"})).contains("not three"));
}

#[test]
fn syzygy_forgeries() {
    let forged = |value: u32, relation, prime: Option<u32>, reason| {
        let (answer, certificate) =
            (json!({"value": value, "relation": relation}), json!({"independent_modulo": prime}));
        refuses("polynomial.syzygy_degree", json!({"polynomial": "x*y*z"}), answer, certificate, reason);
    };
    forged(0, json!([0, 0, 0]), Some(7), "nonzero triple");
    forged(1, json!(["x", "-y"]), Some(7), "nonzero triple");
    forged(0, json!(["x", "-y", 0]), Some(7), "another degree");
    forged(2, json!(["x*t", "-y*t", 0]), Some(7), "not listed");
    forged(0, json!([1, 0, 0]), Some(7), "does not hold");
    forged(2, json!(["x^2", "-x*y", 0]), Some(7), "lower relation");
    forged(1, json!(["x", "-y", 0]), None, "no prime");
    forged(1, json!(["x", "-y", 0]), Some(9), "prime");
}
