use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use crate::support::{error, refuses, rounds, verified};

fn order(generators: Json) -> Json {
    verified("group.compute.order", json!({"generators": generators}))["value"].take()
}

fn is_member(generators: &Json, element: Json) -> bool {
    verified("group.decide.member", json!({"generators": generators, "element": element}))["value"] == true
}

fn cycle(points: impl Iterator<Item = u32>) -> String {
    format!("({})", points.map(|point| point.to_string()).collect::<Vec<_>>().join(","))
}

fn number(expression: &str) -> Json {
    verified("integer.compute.gcd", json!({"left": expression, "right": 0}))["value"].take()
}

/// The quarter turns of the faces, on stickers that are numbered by their place and the way they face.
fn rubiks_cube() -> Json {
    let label = |place: [i32; 3], axis: usize| (place.iter().fold(0, |code, x| 3 * code + x + 1) * 3) as usize + axis;
    let turn = |face: usize| {
        let (axis, first, second) = (face % 3, (face + 1) % 3, (face + 2) % 3);
        let mut images: Vec<_> = (0..81).collect();
        for place in (0..27).map(|code| [code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1]) {
            let mut moved = place;
            (moved[first], moved[second]) = (place[second], -place[first]);
            for (from, to) in [(axis, axis), (first, second), (second, first)] {
                if place[axis] == [1, -1][face / 3] && place[from] != 0 {
                    images[label(place, from)] = label(moved, to);
                }
            }
        }
        json!({"images": images})
    };
    (0..6).map(turn).collect()
}

#[test]
fn known_orders() {
    assert_eq!(order(json!([])), "1");
    assert_eq!(order(json!(["()", "(3)"])), "1");
    assert_eq!(order(json!(["(0,4000000000)(1,2,3)"])), "6");
    assert_eq!(order(rubiks_cube()), "43252003274489856000");
    assert_eq!(order(json!(["(1,2)", cycle(1..=100)])), number("100!"));
    assert_eq!(order(json!(["(1,2,3)", cycle(2..=100)])), number("100!/2"));
    assert_eq!(order((1..40).map(|point| cycle(point..=point + 1)).collect()), number("40!"));
    assert_eq!(order((0..20).map(|pair| cycle(2 * pair..=2 * pair + 1)).collect()), number("2^20"));
    let swap: String = (1..=8).map(|point| cycle([point, point + 8].into_iter())).collect();
    assert_eq!(order(json!(["(1,2)", cycle(1..=8), swap])), number("2*(8!)^2"));
    // Transitive, with a cycle of prime length that is too long for Jordan's theorem.
    assert_eq!(order(json!([cycle(0..17), "(1,3,9,10,13,5,15,11,16,14,8,7,4,12,2,6)"])), "272");
}

#[test]
fn giants_have_members_and_stabilisers() {
    for (degree, short, stabiliser) in [(20, "(1,2)", "19!"), (21, "(1,2,3)", "20!/2")] {
        let generators = json!([short, cycle(1..=degree)]);
        assert_eq!(is_member(&generators, json!("(5,9)")), degree == 20);
        assert!(is_member(&generators, json!("(5,9)(1,20)")) && !is_member(&generators, json!("(5,9,22)")));
        let output = verified("group.compute.stabilizer", json!({"generators": generators, "point": 2}));
        assert_eq!(output["order"], number(stabiliser));
        let again = verified("group.compute.stabilizer", json!({"generators": output["value"], "point": 1}));
        assert_eq!(again["value"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn small_groups_agree_with_a_list_of_their_members() {
    for mut random in rounds(40) {
        let degree = random.usize(1..7);
        let mut shuffled = || {
            let (mut images, start) = (Vec::from_iter(0..degree), random.usize(..degree));
            random.shuffle(&mut images[start / 2..]);
            images
        };
        let (lists, element) = ([shuffled(), shuffled()], shuffled());
        let (mut members, mut fresh) = (BTreeSet::new(), vec![Vec::from_iter(0..degree)]);
        while let Some(member) = fresh.pop() {
            if members.insert(member.clone()) {
                fresh.extend(lists.iter().map(|list| member.iter().map(|point| list[*point]).collect()));
            }
        }
        let generators: Json = lists.iter().map(|list| json!({"images": list})).collect();
        assert_eq!(order(generators.clone()), members.len().to_string());
        assert_eq!(is_member(&generators, json!({"images": element})), members.contains(&element));
        let orbit = |point: usize| members.iter().map(|member| member[point]).collect::<BTreeSet<_>>();
        let orbits = verified("group.compute.orbits", json!({"generators": generators}));
        assert_eq!(orbits["value"], json!((0..degree).map(orbit).collect::<BTreeSet<_>>()));
        let point = element[0];
        let stabiliser = verified("group.compute.stabilizer", json!({"generators": generators, "point": point}));
        assert_eq!(stabiliser["order"], members.iter().filter(|member| member[point] == point).count().to_string());
    }
}

#[test]
fn the_ways_to_write_generators() {
    for generators in [
        json!("(1,2,3,4), (1 3)"),
        json!("<(1,2,3,4), (1,3)>"),
        json!("[ (1,2,3,4),\n (1,3)(2)(10) ]"),
        json!([[2, 3, 4, 1], "[3, 2, 1, 4]", [1, 2, 3, 4]]),
        json!([[[1, 2, 3, 4]], [[1, 3], [2]], "e"]),
    ] {
        assert_eq!(order(generators), "8");
    }
    assert_eq!(order(json!("(1,2,3)")), "3");
    for (generators, cause) in [
        (json!(["(12)(34)"]), "one point or several"),
        (json!(["(1,2)(2,3)"]), "stands twice"),
        (json!("(1,2)\n(3,4)"), "no commas"),
        (json!([[1, 2, 3], [2, 1]]), "not images of the same points"),
        (json!([[1, 0], [2, 1]]), "not images of the same points"),
        (json!([[1, 2, 3, 4]]), "a cycle or the identity"),
        (json!([[1, 3]]), "each of 1 to n"),
        (json!(["(1,-2)"]), "expected a permutation"),
        (json!(["(1,2)^2"]), "expected a permutation"),
        (json!([""]), "expected a permutation"),
    ] {
        let text = error("group.compute.order", json!({"generators": generators}));
        assert!(text.contains(cause), "{text}");
    }
    let payload = json!({"generators": ["(1,2)"], "element": [1, 2, 3]});
    assert!(error("group.decide.member", payload).contains("a cycle or the identity"));
}

fn link(base: u32, programme: Json, kept: Json) -> Json {
    json!({"base": base, "programme": programme, "kept": kept})
}

#[test]
fn forged_orders() {
    let forged = |generators: &Json, value: u64, certificate, reason| {
        refuses("group.order", json!({"generators": generators}), json!({"value": value}), certificate, reason);
    };
    let (s3, last) = (json!(["(1,2,3)", "(2,3)"]), |base| link(base, json!([]), json!([])));
    let top = |kept: u32| link(0, json!([]), json!([kept]));
    forged(&s3, 5, json!({"chain": [top(1), last(1)]}), "another order");
    forged(&s3, 3, json!({"chain": [last(0)]}), "does not sift");
    forged(&s3, 1, json!({"chain": []}), "ends before");
    forged(&s3, 9, json!({"chain": [top(0), last(1)]}), "moves the base");
    forged(&s3, 6, json!({"chain": [top(2), last(1)]}), "no permutation");
    forged(&s3, 6, json!({"chain": [link(0, json!([[4]]), json!([2])), last(1)]}), "no permutation");
    forged(&s3, 6, json!({"chain": [last(3)]}), "no point");
    let jordan = || json!({"jordan": [], "chain": []});
    forged(&json!(["(6,7,8)", "(1,2,3,4,5)"]), 20160, jordan(), "not transitive");
    forged(&json!(["(1,4)(2,5)(3,6)", "(1,2,3)"]), 720, jordan(), "too short");
    forged(&json!(["(1,2,3,4,5)"]), 60, jordan(), "too long");
    forged(&json!(["(1,7)(2,8)", "(1,3,5,7,9)(2,4,6,8,10)", "(1,2,3,4,5,6)"]), 3628800, jordan(), "not prime");
    forged(&json!(["(5,6,7,8)(1,2)", "(1,2,3,4,5)"]), 40320, jordan(), "another order");
}

#[test]
fn forged_members_orbits_and_stabilisers() {
    let one_link = json!({"chain": [link(0, json!([]), json!([]))]});
    for (element, value) in [("(1,2)", true), ("(1,3,2)", false), ("(4,5)", true)] {
        let input = json!({"generators": ["(1,2,3)"], "element": element});
        refuses("group.member", input, json!({"value": value}), one_link.clone(), "the other way");
    }
    for (value, reason) in [
        (json!([[3], [1, 2]]), "do not rise"),
        (json!([[1, 2], [3], [4]]), "none of the points"),
        (json!([[1, 2, 3]]), "not an orbit"),
        (json!([[1], [2], [3]]), "not an orbit"),
        (json!([[1, 2], [2], [3]]), "listed twice"),
        (json!([[1, 2]]), "missing"),
    ] {
        let input = json!({"generators": ["(1,2)"], "points": [1, 2, 3]});
        refuses("group.orbits", input, json!({"value": value}), json!({}), reason);
    }
    let group = json!({"chain": [link(0, json!([]), json!([1])), link(1, json!([]), json!([]))]});
    for (value, order, subgroup, reason) in [
        (json!(["(4,5)"]), 2, &one_link, "outside the group"),
        (json!(["(1,2)"]), 2, &one_link, "moves the point"),
        (json!([]), 2, &json!({"chain": []}), "another order"),
        (json!([]), 1, &json!({"chain": []}), "only a part"),
    ] {
        let input = json!({"generators": ["(1,2,3)", "(2,3)"], "point": 1});
        let certificate = json!({"group": group, "subgroup": subgroup});
        refuses("group.stabilizer", input, json!({"value": value, "order": order}), certificate, reason);
    }
}

#[test]
fn claims_call_groups_and_constants() {
    for claim in [
        r#"order(["(1,2,3)", "(1,2)"]) == 6"#,
        r#"is_member([[2, 3, 1]], "(1,3,2)")"#,
        r#"orbits(["(1,3)"]) == [[1, 3], [2]]"#,
        r#"is_inequality("pi < 22/7")"#,
    ] {
        assert_eq!(verified("claim.verify", json!({"claim": claim}))["value"], true, "{claim}");
    }
}
