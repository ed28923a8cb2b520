//! Enumeration. The checker walks each family in its own way, so a verified count is one that two algorithms agree on.

use std::collections::BTreeSet;

use jacobian_check::symmetry::{Family, graph_from_rows};
use jacobian_values::{Budget, Error, Json};
use serde_json::json;

use super::{count, factorial};
use crate::support::{error, invoke, rounds, runtime, verified};

const ID: &str = "graph.enumerate.nonisomorphic";

fn counted(mut filters: Json, order: u32) -> u64 {
    filters["order"] = order.into();
    verified(ID, filters)["count"].as_str().unwrap().parse().unwrap()
}

#[test]
fn counts_are_the_known_ones_from_no_vertices_up() {
    let known: [(Json, &[u64]); 7] = [
        (json!({}), &[1, 1, 2, 4, 11, 34, 156, 1044]),
        (json!({"connected": false, "trees": false}), &[1, 1, 2, 4, 11]),
        (json!({"connected": true}), &[0, 1, 1, 2, 6, 21, 112, 853]),
        (json!({"bipartite": true}), &[1, 1, 2, 3, 7, 13, 35, 88, 303]),
        (json!({"triangle_free": true}), &[1, 1, 2, 3, 7, 14, 38, 107, 410]),
        (json!({"trees": true}), &[0, 1, 1, 1, 2, 3, 6, 11, 23, 47, 106, 235, 551]),
        (json!({"connected": true, "min_degree": 3, "max_degree": 3}), &[0, 0, 0, 0, 1, 0, 2, 0, 5, 0, 19]),
    ];
    for (filters, counts) in known {
        let found: Vec<_> = (0..counts.len() as u32).map(|order| counted(filters.clone(), order)).collect();
        assert_eq!(found, counts, "{filters}");
    }
}

#[test]
fn tight_filters_reach_the_largest_order() {
    assert_eq!(counted(json!({"max_edges": 5}), 32), 1 + 1 + 2 + 5 + 11 + 26);
    assert_eq!(counted(json!({"max_degree": 1}), 32), 17);
    assert_eq!(counted(json!({"trees": true, "max_degree": 2}), 32), 1);
    assert_eq!(counted(json!({"min_degree": 31}), 32), 1);
    assert_eq!([0, 1, 32].map(|order| counted(json!({"min_degree": u32::MAX}), order)), [1, 0, 0]);
    assert_eq!(counted(json!({"min_degree": 18, "connected": true}), 20), 11);
    // Only the complement of a star is not connected.
    assert_eq!(counted(json!({"min_edges": 10, "max_edges": 10, "connected": true}), 6), 15 - 1);
    // The partitions of 18 into parts of at least 3.
    assert_eq!(counted(json!({"min_degree": 2, "max_degree": 2}), 18), 33);
}

#[test]
fn an_exact_number_narrows_the_bounds() {
    assert_eq!(counted(json!({"edges": 4}), 5), 6);
    assert_eq!(counted(json!({"edges": 4, "min_edges": 2, "max_edges": 9}), 5), 6);
    assert_eq!(counted(json!({"edges": 4, "max_edges": 3}), 5), 0);
    assert_eq!(counted(json!({"degree": 3}), 8), 6);
    assert_eq!(counted(json!({"degree": 3, "min_degree": 4}), 8), 0);
}

#[test]
fn random_filters_and_pages_verify() {
    for mut random in rounds(150) {
        let order = random.u32(..8);
        let mut payload = json!({"order": order, "offset": random.u32(..20), "limit": random.u32(..300)});
        for name in ["connected", "bipartite", "triangle_free", "trees"] {
            payload[name] = (random.u8(..5) == 0).into();
        }
        for (name, end) in [("min_edges", 20), ("max_edges", 22), ("min_degree", 7), ("max_degree", 7)] {
            payload[name] = json!((random.u8(..3) == 0).then(|| random.u32(..end)));
        }
        verified(ID, payload);
    }
}

#[test]
fn pages_make_up_one_list_whose_orbits_cover_all_labelled_graphs() {
    let (mut list, mut offset) = (Vec::new(), json!(0));
    while !offset.is_null() {
        let mut page = verified(ID, json!({"order": 6, "offset": offset, "limit": 39}));
        list.append(page["value"].as_array_mut().unwrap());
        offset = page["next_offset"].take();
    }
    assert_eq!(json!(list), verified(ID, json!({"n": 6, "limit": 1000}))["value"]);
    let form = |graph: &Json| verified("graph.compute.canonical_form", json!({"graph": graph}))["graph6"].to_string();
    assert_eq!(list.iter().map(form).collect::<BTreeSet<_>>().len(), list.len());
    assert_eq!(
        list.iter().map(|graph| factorial(6) / count(graph)).sum::<jacobian_values::Integer>(),
        (1 << 15).into()
    );
}

#[test]
fn the_checkers_walk_is_a_plain_function() {
    let (budget, mut sizes) = (Budget::unlimited(), Vec::new());
    let mut visit = |rows: &[u32], _| graph_from_rows(rows, &budget).map(|graph| sizes.push(graph.size()));
    Family::trees(7).for_each::<Error>(&budget, &mut visit).unwrap();
    assert_eq!(sizes, [6; 11]);
}

#[test]
fn hopeless_orders_are_refused_at_once() {
    assert!(error(ID, json!({"order": 33, "max_edges": 1})).contains("at most 32"));
    let result = invoke(&runtime(), ID, &json!({"order": 12, "connected": true}), "EXPLORE").to_string();
    assert!(result.contains("past 11 vertices"), "{result}");
}
