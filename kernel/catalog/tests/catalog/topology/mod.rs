//! Simplicial complexes whose homology is known, and random ones against the dense Smith form.

mod forgeries;

use jacobian_values::Json;
use serde_json::json;

use crate::support::{error, invoke, rounds, runtime, verified};

/// A disc whose rim runs `order` times around a triangle, on the vertices from `first`. Its H_1 is Z/order.
fn moore_space(order: u32, first: u32) -> Vec<Vec<u32>> {
    let (rim, ring) = (|at: u32| first + at % 3, |at: u32| first + 4 + at % (3 * order));
    let around = |at| {
        [[rim(at), rim(at + 1), ring(at)], [rim(at + 1), ring(at), ring(at + 1)], [ring(at), ring(at + 1), first + 3]]
    };
    (0..3 * order).flat_map(around).map(Vec::from).collect()
}

fn groups(facets: Json) -> Json {
    verified("topology.compute.homology", json!({"facets": facets}))["value"].take()
}

fn betti_numbers(facets: &[Vec<u32>], modulus: Option<&str>) -> Json {
    verified("topology.compute.betti_numbers", json!({"facets": facets, "modulus": modulus}))["value"].take()
}

#[test]
fn planted_torsion_is_found_in_each_dimension_and_field() {
    let facets: Vec<_> = (0..).zip([4, 6, 2, 9, 2]).flat_map(|(at, order)| moore_space(order, 100 * at)).collect();
    assert_eq!(groups(json!(facets)), json!(["Z^5", "(Z/2)^2 + Z/6 + Z/36", "0"]));
    for (modulus, rank) in [(None, "0"), (Some("2"), "4"), (Some("3"), "2"), (Some("2^127 - 1"), "0")] {
        assert_eq!(betti_numbers(&facets, modulus), json!(["5", rank, rank]));
    }
    let cones = |facet: &Vec<u32>| [1000, 1001].map(|apex| [&facet[..], &[apex]].concat());
    let suspension: Vec<_> = facets.iter().flat_map(cones).collect();
    assert_eq!(groups(json!(suspension)), json!(["Z", "Z^4", "(Z/2)^2 + Z/6 + Z/36", "0"]));
}

/// One triangle is the rim of two discs, so the relations 4a = 0 and 6a = 0 are left, and neither is a pivot.
fn twice_filled() -> Vec<Vec<u32>> {
    let moved = |facet: Vec<u32>| facet.iter().map(|vertex| if *vertex < 3 { *vertex } else { vertex + 50 }).collect();
    moore_space(6, 0).into_iter().map(moved).chain(moore_space(4, 0)).collect()
}

#[test]
fn a_core_that_has_no_pivot_goes_to_the_dense_methods() {
    let arguments = json!({"capability_id": "topology.compute.homology", "payload": {"facets": twice_filled()},
        "mode": "VERIFY", "include_certificate": true});
    let result = crate::support::call(&runtime(), arguments);
    assert_eq!(result["output"]["value"], json!(["Z", "Z/2", "Z"]));
    assert_eq!(result["certificate"]["cores"][0]["factors"], json!(["2"]));
    assert_eq!(betti_numbers(&twice_filled(), None), json!(["1", "0", "1"]));
    assert_eq!(betti_numbers(&twice_filled(), Some("2")), json!(["1", "1", "2"]));
}

#[test]
fn random_complexes_agree_with_the_smith_forms_of_their_boundary_matrices() {
    for mut random in rounds(8) {
        let mut facets = moore_space(random.u32(1..4), 0);
        facets.extend((0..random.u8(..12)).map(|_| {
            let size = random.usize(1..5);
            random.choose_multiple(0..12, size)
        }));
        let found = verified("topology.compute.homology", json!({"facets": facets}));
        let mut lower_rank = 0;
        for (at, count) in found["f_vector"].as_array().unwrap().iter().enumerate() {
            let map = verified("topology.compute.boundary_matrix", json!({"facets": facets, "dimension": at + 1}));
            let smith = invoke(&runtime(), "matrix.compute.smith_form", &json!({"matrix": map["value"]}), "EXPLORE");
            let factors = smith["output"]["value"].as_array().unwrap();
            let count: usize = count.as_str().unwrap().parse().unwrap();
            assert_eq!(found["betti_numbers"][at], (count - lower_rank - factors.len()).to_string());
            assert_eq!(found["torsion"][at], json!(Vec::from_iter(factors.iter().filter(|factor| *factor != "1"))));
            lower_rank = factors.len();
        }
    }
}

#[test]
fn faces_are_listed_in_the_order_of_their_labels() {
    let found = verified("topology.compute.chain_complex", json!({"facets": [["b", 10, "9"], ["a"], [10, 9], []]}));
    let faces = json!([[[9], [10], ["a"], ["b"]], [[9, 10], [9, "b"], [10, "b"]], [[9, 10, "b"]]]);
    assert_eq!([&found["faces"], &found["f_vector"]], [&faces, &json!(["4", "3", "1"])]);
    assert_eq!(found["euler_characteristic"], "2");
    let named = invoke(&runtime(), "topology.compute.homology", &json!({"facets": [["1], [2", 3]]}), "VERIFY");
    assert!(named["claim"].as_str().unwrap().contains(r#"[[3, "1], [2"]]"#), "{named}");
    assert_eq!(groups(json!([])), json!([]));
    assert_eq!(groups(json!([[1], [2]])), json!(["Z^2"]));
}

#[test]
fn facets_are_read_as_text_unless_that_takes_a_guess() {
    for facets in [
        json!("[[1, 2, 3], [3, 4], [4, 1]]"),
        json!("{{1,2,3},{3,4},{4,1}}"),
        json!("{a, b, c}, {c, d}, {d, a}"),
        json!("1 2 3\n3 4\n4 1\n"),
        json!("1;2;3\r\n3;4;\r\n4;1;\r\n"),
        json!("1,2,3\n3,4,\n4,1,,"),
        json!(["1 2 3", "3, 4", [4, 1]]),
    ] {
        assert_eq!(groups(facets), json!(["Z", "Z", "0"]));
    }
    for (facets, cause) in [
        (json!(["123", "34", "41"]), "other facets"),
        (json!("abc, cd, da"), "other facets"),
        (json!("[123, 34, 41]"), "each a list"),
        (json!([["1,2,3"], ["3 4"]]), "one vertex or several"),
        (json!("2\n1 2 3\n3 4"), "other facets"),
        (json!("u,v\n1,2\n2,3"), "heading"),
        (json!("1-2, 2-3\n3-4, 4-1"), "not a plain number"),
        (json!("1,2,3\n3.0,4.0"), "not a plain number"),
        (json!("1,2,3\n3,4,NaN"), "missing value"),
        (json!(",0,1\n0,1,2"), "not a plain number"),
        (json!([1, 2, 3]), "each a list"),
        (json!([[1, 2, 1]]), "stands twice"),
        (json!([Vec::from_iter(0..23)]), "limit of 22"),
    ] {
        let text = error("topology.compute.homology", json!({"facets": facets}));
        assert!(text.contains(cause), "{text}");
    }
    assert!(error("topology.compute.betti_numbers", json!({"facets": [[1]], "modulus": 4})).contains("not prime"));
}
