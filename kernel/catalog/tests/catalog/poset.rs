use serde_json::{Value as Json, json};

use crate::support::{error, refuses, rounds, verified};

fn value(id: &str, poset: Json) -> Json {
    verified(id, json!({"poset": poset}))["value"].take()
}

/// Relations on shuffled elements, and the strict order that they generate.
fn random_poset(random: &mut fastrand::Rng, order: usize) -> (Json, Vec<Vec<bool>>) {
    let mut names: Vec<_> = (0..order).collect();
    random.shuffle(&mut names);
    let (density, mut less, mut pairs) = (random.usize(1..8), vec![vec![false; order]; order], Vec::new());
    for (place, &upper) in names.iter().enumerate() {
        for &lower in names[..place].iter().filter(|_| random.usize(..order) < density) {
            pairs.push([lower, upper]);
            less[lower][upper] = true;
            less.iter_mut().for_each(|row| row[upper] |= row[lower]);
        }
    }
    (json!({"elements": order, "relations": pairs}), less)
}

#[test]
fn graphs_of_random_posets_follow_their_definitions() {
    for mut random in rounds(12) {
        let order = *random.choice(&[0, 1, 5, 9, 64, 70]).unwrap();
        let (poset, less) = random_poset(&mut random, order);
        let pairs = |holds: &dyn Fn(usize, usize) -> bool| {
            json!(Vec::from_iter((0..order * order).map(|at| (at / order, at % order)).filter(|(a, b)| holds(*a, *b))))
        };
        let edges = |id| value(id, poset.clone())["edges"].take();
        assert_eq!(edges("poset.construct.transitive_closure"), pairs(&|a, b| less[a][b]));
        let covers = pairs(&|a, b| less[a][b] && !(0..order).any(|c| less[a][c] && less[c][b]));
        assert_eq!(edges("poset.construct.hasse_diagram"), covers);
        assert_eq!(edges("poset.construct.incomparability_graph"), pairs(&|a, b| a < b && !less[a][b] && !less[b][a]));
        for id in ["poset.compute.width", "poset.compute.height", "poset.compute.mobius_function"] {
            value(id, poset.clone());
        }
    }
}

#[test]
fn small_posets_agree_with_a_count_over_all_subsets() {
    for mut random in rounds(40) {
        let order = random.usize(..11);
        let (poset, less) = random_poset(&mut random, order);
        let (mut counts, mut width) = (vec![1u64], 0);
        for set in 1..1usize << order {
            let members = || (0..order).filter(|element| set >> element & 1 == 1);
            let tops: Vec<_> = members().filter(|top| !members().any(|other| less[*top][other])).collect();
            counts.push(tops.iter().map(|top| counts[set ^ 1 << top]).sum());
            width = width.max(tops.len());
        }
        assert_eq!(value("poset.compute.linear_extension_count", poset.clone()), counts.last().unwrap().to_string());
        assert_eq!(value("poset.compute.width", poset), width.to_string());
    }
}

#[test]
fn known_posets() {
    assert_eq!(value("poset.compute.width", json!("boolean(9)")), "126");
    assert_eq!(value("poset.compute.height", json!("divisors(4294967291)")), "2");
    assert_eq!(value("poset.compute.linear_extension_count", json!("boolean(4)")), "1680384");
    assert_eq!(value("poset.compute.linear_extension_count", json!("grid(2, 35)")), "3116285494907301262");
    assert_eq!(value("poset.compute.linear_extension_count", json!("antichain(20)")), "2432902008176640000");
    // A binary tree of 127 elements has far too many down-sets to list, whichever way up it stands.
    let tree = |is_up: bool| json!(Vec::from_iter((2..128).map(|n| if is_up { [n / 2, n] } else { [n, n / 2] })));
    let counts = [true, false].map(|is_up| value("poset.compute.linear_extension_count", tree(is_up)));
    assert_eq!(counts[0], counts[1]);
    let mobius = |poset, lower, upper| {
        verified("poset.compute.mobius_function", json!({"poset": poset, "lower": lower, "upper": upper}))["value"]
            .take()
    };
    assert_eq!(
        [mobius("boolean(7)", 0, 127), mobius("divisors(360)", 2, 60), mobius("chain(3)", 2, 0)],
        ["-1", "-1", "0"]
    );
    let diagram = |poset| verified("poset.construct.hasse_diagram", json!({"poset": poset}));
    assert_eq!(diagram("divisors(12)")["ranks"], json!([[1], [2, 3], [4, 6], [12]]));
    assert_eq!(diagram("a < b < c < e, a < d < e").get("ranks"), None);
    assert_eq!(diagram("a < b < c, a < d").get("ranks"), None);
}

#[test]
fn a_poset_reads_alike_however_it_is_typed() {
    let closure = |poset| value("poset.construct.transitive_closure", poset)["edges"].take();
    for poset in [
        json!("1 < 2 < 3"),
        json!("\u{feff}3 >= 2\r\n1 ≤ 2;\n"),
        json!("1->2, 2->3"),
        json!("source,target\n1,2\n2,3"),
        json!("Lower;Upper\r\n1;2\r\n2;3"),
        json!("upper,lower\n2,1\n3,2"),
        json!("[(1, 2), (2, 3)]"),
        json!(r#"{"covers": ["1<2", "2<3"]}"#),
        json!([[1, 1], [1, 2], [1, 2], ["2", "3"], [1, 3]]),
        json!({"1": [2], "2": [3]}),
        json!({"vertices": [1, 2, 3], "matrix": [[1, 1, 1], [0, 1, 1], [0, 0, 1]]}),
        json!({"edges": [[1, 2], [2, 3]], "directed": true}),
    ] {
        assert_eq!(closure(poset.clone()), json!([[1, 2], [1, 3], [2, 3]]), "{poset}");
    }
    for (poset, words) in [
        (json!("a < b < c < a"), "both below and above"),
        (json!("a < b, c"), "not a relation"),
        (json!("a < b and c < d"), "not a relation"),
        (json!("{1} < {1,2}"), "not a relation"),
        (json!("a <> b"), "not a relation"),
        (json!("a <- b"), "not a relation"),
        (json!("a => b"), "not a relation"),
        (json!("a-b, b-c"), "which end is lower"),
        (json!({"vertices": 2, "edges": [[0, 1]]}), "which end is lower"),
        (json!({"graph6": "Ch"}), "no direction"),
        (json!("chain 3"), "not a poset"),
        (json!("petersen"), "not a poset"),
        (json!("divisors(0)"), "not a poset"),
        (json!([[1, 2, 3]]), "not a pair"),
        (json!("1,2,3\n2,4,5"), "more than two"),
        (json!({"elements": [1], "relations": [[1, 2]]}), "not one of the elements"),
    ] {
        let text = error("poset.compute.width", json!({"poset": poset}));
        assert!(text.contains(words), "{poset}: {text}");
    }
}

#[test]
fn a_claim_takes_a_directed_graph_for_a_poset() {
    let expression =
        r#"forall p in [hasse_diagram("divisors(12)")]: height(p) == 4 and width(transitive_closure(p)) == 2"#;
    assert_eq!(verified("expression.evaluate", json!({"expression": expression}))["value"], true);
    assert!(error("expression.evaluate", json!({"expression": "width(path(3))"})).contains("which end is lower"));
}

fn forged(relation: &str, poset: &str, answer: Json, reason: &str) {
    refuses(relation, json!({"poset": poset}), answer, json!({}), reason);
}

#[test]
fn forged_graphs_are_refused() {
    let closure = |graph: Json, reason| forged("poset.transitive_closure", "0<1<2", json!({"value": graph}), reason);
    closure(json!("0->1, 1->2"), "other edges");
    closure(json!("0->1, 1->2, 0->2, 0->0"), "other edges");
    closure(json!("complete(3)"), "another kind");
    closure(json!("1->2, 2->3, 1->3"), "not the elements");
    forged("poset.incomparability_graph", "0<1, 0<2", json!({"value": "0-1, 1-2"}), "other edges");
    let diagram = |poset, change: Json, reason| {
        let mut answer = verified("poset.construct.hasse_diagram", json!({"poset": poset}));
        answer.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        forged("poset.hasse_diagram", poset, answer, reason);
    };
    diagram("0<1<2, 0<2", json!({"value": "0->1, 1->2, 0->2"}), "other edges");
    diagram("0<1<2", json!({"minimal": [1]}), "minimal elements");
    diagram("0<1<2", json!({"maximal": []}), "maximal elements");
    diagram("0<1<2", json!({"ranks": null}), "exactly if");
    diagram("0<1<2, 0<3", json!({"ranks": [[0], [1, 3], [2]]}), "exactly if");
    diagram("0<1<2, 3<2", json!({"ranks": [[0, 3], [1], [2]]}), "exactly if");
    diagram("0<1<2", json!({"ranks": [[1], [0], [2]]}), "ranks are wrong");
    diagram("0<1<2", json!({"ranks": [[0], [1], [2], []]}), "ranks are wrong");
}

#[test]
fn forged_chains_are_refused() {
    let width = |value: u32, antichain: Json, chains: Json, reason| {
        forged("poset.width", "0<1<2, 0<3", json!({"value": value, "antichain": antichain, "chains": chains}), reason);
    };
    width(3, json!([1, 3]), json!([[0, 1, 2], [3]]), "sizes differ");
    width(1, json!([1]), json!([[0, 1, 2], [3]]), "sizes differ");
    width(1, json!([1]), json!([[0, 1, 2]]), "left out");
    width(2, json!([1, 3]), json!([[0, 1, 2], [0, 3]]), "listed twice");
    width(1, json!([1]), json!([[0, 3, 1, 2]]), "does not rise");
    width(3, json!([1, 3, 3]), json!([[0], [1, 2], [3]]), "repeats");
    width(2, json!([0, 2]), json!([[0, 1, 2], [3]]), "comparable");
    width(2, json!([1, 7]), json!([[0, 1, 2], [3]]), "not in the poset");
    let height = |value: u32, chain: Json, antichains: Json, reason| {
        forged("poset.height", "0<1<2, 0<3", json!({"value": value, "chain": chain, "antichains": antichains}), reason);
    };
    height(2, json!([0, 1, 2]), json!([[0], [1, 3], [2]]), "sizes differ");
    height(2, json!([0, 1]), json!([[0], [1, 3], [2]]), "sizes differ");
    height(2, json!([0, 1]), json!([[0], [1, 2, 3]]), "later antichain");
    height(4, json!([0, 1, 1, 2]), json!([[0], [1], [2], [3]]), "does not rise");
    forged("poset.height", "chain(1)", json!({"value": 1, "chain": [7], "antichains": [[0]]}), "not in the poset");
}

#[test]
fn forged_counts_are_refused() {
    let mobius = |mut input: Json, value: Json, row: Json, reason| {
        input["poset"] = json!("0<1");
        refuses("poset.mobius_function", input, json!({"value": value}), json!({"row": row}), reason);
    };
    let whole = |value, reason| mobius(json!({}), value, Json::Null, reason);
    whole(json!([[0, 0, 1], [1, 1, 1]]), "add up");
    whole(json!([[0, 0, 1], [0, 1, -1], [1, 0, 1]]), "add up");
    whole(json!([[0, 0, 1], [0, 1, -1]]), "has no values");
    whole(json!([[0, 0, 1], [0, 1, "-1/2"], [1, 1, 1]]), "fraction");
    whole(json!([[0, 0, 1], [0, 1, -1], [1, 0, 0], [1, 1, 1]]), "zero");
    whole(json!([[0, 0, 1], [0, 1, -2], [0, 1, 1], [1, 1, 1]]), "out of order");
    whole(json!(1), "another shape");
    let interval = json!({"lower": 0, "upper": 1});
    mobius(interval.clone(), json!(1), json!([[1, 1, 1]]), "another element");
    mobius(interval, json!(1), json!([[0, 0, 1], [0, 1, -1]]), "another value");
    for from_top in [false, true] {
        let (input, side) = (json!({"poset": "grid(2, 3)"}), json!({"from_top": from_top}));
        refuses("poset.linear_extension_count", input, json!({"value": 6}), side, "count is another");
    }
}
