use serde_json::{Value as Json, json};

use crate::support::{error, random_polynomial, rounds, unknown, verified};

fn value(object: &str, payload: Json) -> Json {
    verified(&format!("probability.compute.{object}"), payload)["value"].take()
}

fn listed(distribution: Json) -> Json {
    value("pushforward", json!({"distribution": distribution, "map": "x"}))
}

fn choose(n: u64, k: u64) -> u64 {
    if k > n { 0 } else { (0..k).fold(1, |ways, taken| ways * (n - taken) / (taken + 1)) }
}

#[test]
fn named_distributions_have_their_masses() {
    for (all, good, draws) in (0..7).flat_map(|all| (0..=all).flat_map(move |a| (0..=all).map(move |b| (all, a, b)))) {
        let mass = |k| format!("{}/{}", choose(good, k) * choose(all - good, draws - k), choose(all, draws));
        let pairs: Vec<_> = (0..=draws).map(|k| (k, mass(k))).collect();
        assert_eq!(listed(json!(format!("hypergeometric({all}, {good}, {draws})"))), listed(json!(pairs)));
    }
    let power = |distribution, n| value("convolution_power", json!({"distribution": distribution, "n": n}));
    for (count, sides) in [(0, 6), (1, 1), (5, 1), (1, 6), (2, 2), (7, 3), (30, 6)] {
        assert_eq!(
            listed(json!(format!("{count}d{sides}"))),
            power(json!(format!("discrete_uniform(1, {sides})")), count)
        );
    }
    // Its first masses cancel far more twos than a low power of the total holds.
    assert_eq!(power(json!({"uniform": [0, 0, 1, 2]}), 40)[0], json!(["0", "1/1099511627776"]));
    for (p, q) in [("0", "1"), ("1", "0"), ("2/7", "5/7")] {
        assert_eq!(listed(json!(format!("Binomial(9, {p})"))), power(json!([[0, q], [1, p]]), 9));
    }
}

#[test]
fn sums_agree_with_all_pairs_of_draws_at_every_scale() {
    for mut random in rounds(30) {
        let scale = random.choice(["1", "1000", "1/6", "10^8", "2^24", "10^30"]).unwrap();
        let mut faces = || {
            let face = |_| format!("({}*{scale} + {})", random.i32(-3..4), random.i32(0..3));
            (0..4).map(face).collect::<Vec<_>>()
        };
        let (left, right) = (faces(), faces());
        let sums = |a: &[String], b: &[String]| {
            Vec::from_iter(a.iter().flat_map(|x| b.iter().map(move |y| format!("{x} + {y}"))))
        };
        let found = value("convolution", json!({"left": {"uniform": left}, "right": {"uniform": right}}));
        assert_eq!(found, listed(json!({"uniform": sums(&left, &right)})));
        let found = value("convolution_power", json!({"distribution": {"uniform": left}, "n": 3}));
        assert_eq!(found, listed(json!({"uniform": sums(&left, &sums(&left, &left))})));
    }
}

#[test]
fn events_read_as_people_type_them() {
    for (event, chance) in [
        (json!("2 < X <= 5"), "1/2"),
        (json!("x≠3 and x ≥ 2 or x==1"), "5/6"),
        (json!("x!=3"), "5/6"),
        (json!("3! = x"), "1/6"),
        (json!("(x - 3)^2 < 3/2"), "1/2"),
        (json!("x = 2 or 1/(x - 2) > 0"), "5/6"),
        (json!("{2, 4, 4, 9}"), "1/3"),
        (json!("-1, 0, 1"), "1/6"),
        (json!(6), "1/6"),
        (json!([]), "0"),
    ] {
        assert_eq!(value("event_probability", json!({"distribution": "d6", "event": event})), chance, "{event}");
    }
    for event in [
        "x = 1 or 2",
        "x > y",
        "even",
        "(1, 4)",
        "x => 2",
        "x <> 2",
        "1..3",
        "1-3",
        "1,000",
        "abs(x) > 2",
        "1/(x - 2) > 0",
    ] {
        error("probability.compute.event_probability", json!({"distribution": "d6", "event": event}));
    }
}

#[test]
fn what_is_no_distribution_or_map_is_refused() {
    for (distribution, map, words) in [
        (json!([[0, "0.33"], [1, "0.66"]]), json!("x"), "add up to 99/100"),
        (json!([[0, 2], [0, -1]]), json!("x"), "negative"),
        (json!(["1/2", "1/2"]), json!("x"), "expected a pair"),
        (json!({"uniform": []}), json!("x"), "add up to 0"),
        (json!("binomial(1/2, 10)"), json!("x"), "not a distribution"),
        (json!("hypergeometric(5, 52, 4)"), json!("x"), "not a distribution"),
        (json!("uniform(0, 1)"), json!("x"), "continuous"),
        (json!("d2"), json!("parity"), "no function"),
        (json!("2d6+1"), json!("x"), "not a distribution"),
        (json!("d2"), json!([[1, 0]]), "2 has no image"),
        (json!("d2"), json!([[1, 0], [2, 0], [1, 1]]), "two images"),
        (json!("d2"), json!("1/(x - 2)"), "at the outcome 2"),
        (json!("d2"), json!("x + y"), "two variables"),
    ] {
        let text = error("probability.compute.pushforward", json!({"distribution": distribution, "map": map}));
        assert!(text.contains(words), "{distribution} {map}: {text}");
    }
}

#[test]
fn correlated_normals_are_combinations_of_independent_ones() {
    for mut random in rounds(20) {
        let [a, b, c, d, mean] = [(); 5].map(|()| random.i32(-2..3));
        let polynomial = random_polynomial(&mut random, &["x", "y"], 3, 3, 1);
        let [x, y] = [format!("({a}*u + {b}*v)/2 + 1/3"), format!("{c}*u + {d}*v + {mean}")];
        let plain = polynomial.replace('x', &format!("({x})")).replace('y', &format!("({y})"));
        let across = format!("{}/2", a * c + b * d);
        let covariance = json!([[c * c + d * d, across], [across, format!("{}/4", a * a + b * b)]]);
        let correlated = json!({
            "polynomial": polynomial, "order": 2, "variables": ["y", "x"], "mean": [mean, "1/3"], "covariance": covariance
        });
        assert_eq!(
            value("gaussian_moment", correlated),
            value("gaussian_moment", json!({"polynomial": plain, "order": 2}))
        );
    }
    assert_eq!(value("gaussian_moment", json!({"polynomial": "x^10*y^4 + x^3 - 5"})), "2830");
    assert_eq!(value("gaussian_moment", json!({"polynomial": "x^2", "mean": ["1/2"]})), "5/4");
    for (covariance, words) in [
        (json!([[1, 2], [2, 1]]), "semidefinite"),
        (json!([[0, 1], [1, 0]]), "semidefinite"),
        (json!([[1, 0], [1, 1]]), "symmetric"),
        (json!([[1]]), "does not fit"),
    ] {
        let text = error("probability.compute.gaussian_moment", json!({"polynomial": "x*y", "covariance": covariance}));
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn reliability_agrees_with_all_states_of_the_edges() {
    for mut random in rounds(60) {
        let order = random.usize(1..7);
        let edges: Vec<_> =
            (0..random.u8(..10)).map(|_| (random.usize(..order), random.usize(..order), random.u64(..=4))).collect();
        let terminals = random.bool().then(|| Vec::from_iter((0..3).map(|_| random.usize(..order))));
        let wanted = terminals.clone().unwrap_or_else(|| (0..order).collect());
        let (mut weight, mut polynomial) = (0, "0".to_owned());
        for state in 0..1u32 << edges.len() {
            let (mut parts, mut own) = (Vec::from_iter(0..order), 1);
            for (place, &(u, v, quarters)) in edges.iter().enumerate() {
                let (works, from, to) = (state >> place & 1 == 1, parts[u], parts[v]);
                parts.iter_mut().filter(|part| works && **part == from).for_each(|part| *part = to);
                own *= if works { quarters } else { 4 - quarters };
            }
            if wanted.iter().all(|vertex| parts[*vertex] == parts[wanted[0]]) {
                weight += own;
                polynomial +=
                    &format!(" + p^{}*(1 - p)^{}", state.count_ones(), edges.len() as u32 - state.count_ones());
            }
        }
        let edges: Vec<_> = edges.iter().map(|(u, v, quarters)| json!([u, v, format!("{quarters}/4")])).collect();
        let mut payload =
            json!({"graph": {"vertices": order, "edges": edges, "multigraph": true}, "terminals": terminals});
        let expanded =
            |text: String| verified("polynomial.compute.normal_form", json!({"polynomial": text}))["value"].take();
        assert_eq!(value("reliability", payload.clone()), expanded(format!("{weight}/4^{}", edges.len())), "{payload}");
        payload["graph"]["weighted"] = json!(false);
        assert_eq!(value("reliability_polynomial", payload), expanded(polynomial));
    }
}

#[test]
fn reliability_reaches_far_beyond_the_states_of_the_edges() {
    // The lowest term counts the spanning trees.
    let polynomial = value("reliability_polynomial", json!({"graph": "grid(5, 5)"}));
    assert!(polynomial.as_str().unwrap().ends_with(" + 557568000*p^24"), "{polynomial}");
    // A bridge of n + 1 by n vertices is its own dual, so at 1/2 it is crossed half of the time.
    let name =
        |row: u32, column: u32| if column.is_multiple_of(6) { column } else { 7 + (row * 7 + column) * 37 % 101 };
    let across = (0..6).flat_map(|row| (0..6).map(move |column| [name(row, column), name(row, column + 1)]));
    let down = (0..5).flat_map(|row| (1..6).map(move |column| [name(row, column), name(row + 1, column)]));
    let bridge = json!({"graph": Vec::from_iter(across.chain(down)), "probability": "1/2", "terminals": [0, 6]});
    assert_eq!(value("reliability", bridge), "1/2");
    // Probabilities of several words carry between them.
    let tiny = json!({"graph": "cycle(9)", "probability": "1 - 1/2^64"});
    let expected =
        verified("polynomial.compute.value", json!({"polynomial": "9*p^8 - 8*p^9", "point": ["1 - 1/2^64"]}));
    assert_eq!(value("reliability", tiny), expected["value"]);
    let tree = Vec::from_iter((2..512).map(|vertex| [vertex / 2, vertex]));
    assert_eq!(value("reliability_polynomial", json!({"graph": tree, "terminals": [256, 511]})), "p^16");
    let wide = unknown("probability.compute.reliability", json!({"graph": "complete(40)", "probability": "1/2"}));
    assert!(wide.to_string().contains("too wide"), "{wide}");
    for (payload, words) in [
        (json!({"graph": "K3"}), "one probability"),
        (json!({"graph": [[0, 1, 1]], "probability": 1}), "one probability"),
        (json!({"graph": "K3", "probability": 90}), "between 0 and 1"),
        (json!({"graph": "a->b", "probability": 1}), "undirected"),
        (json!({"graph": "K3", "probability": 1, "terminals": []}), "empty"),
        (json!({"graph": "K3", "probability": 1, "terminals": [3]}), "no vertex"),
    ] {
        assert!(error("probability.compute.reliability", payload.clone()).contains(words), "{payload}");
    }
}
