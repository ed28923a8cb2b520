//! Laws that make every capability a function of the claim language.

use jacobian_check::claim::{Function, Linked, UNORDERED, function_name};
use jacobian_values::claim::Role;
use jacobian_values::{Budget, Json, Kind, Reader};
use serde_json::json;

use crate::support::{invoke, is_verified, rounds, runtime};

/// A payload's field as an argument. Text keeps its quotes, so its capability reads it.
fn argument(json: &Json) -> Option<String> {
    Some(match json {
        Json::String(text) if text.contains('"') => format!("'{text}'"),
        Json::String(text) => format!("\"{text}\""),
        Json::Array(items) => format!("[{}]", items.iter().map(argument).collect::<Option<Vec<_>>>()?.join(", ")),
        Json::Object(_) | Json::Null => return None,
        plain => plain.to_string(),
    })
}

/// Numbers are strings in a claim's values, even where a capability writes a label as a JSON number.
fn as_text(json: &Json) -> String {
    json.to_string().replace('"', "")
}

#[test]
fn each_capability_is_the_function_that_its_id_names() {
    let (runtime, mut called) = (runtime(), 0);
    for capability in jacobian_catalog::capabilities() {
        let (listing, Some(statement)) = (capability.listing(), capability.statement()) else { continue };
        let [_, verb, object] = listing.id.split('.').collect::<Vec<_>>()[..] else { continue };
        if object == "verify" {
            continue;
        }
        let (relation, name) = (
            jacobian_check::relation(statement.id).unwrap(),
            [if verb == "decide" { "is_" } else { "" }, object].concat(),
        );
        assert_eq!(function_name(relation).as_ref(), Some(&name), "{}", listing.id);
        for example in listing.examples.iter().filter(|_| runtime.unavailable(listing).is_none()) {
            let payload: Json = serde_json::from_str(example.payload).unwrap();
            let named = |(field, json): (&String, &Json)| {
                Function::fields_of(relation).iter().find(|slot| slot.name == field)?;
                Some(format!("{field} = {}", argument(json)?))
            };
            let Some(arguments) = payload.as_object().unwrap().iter().map(named).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let expression = format!("{name}({})", arguments.join(", "));
            let result = invoke(&runtime, "expression.evaluate", &json!({"expression": expression}), "VERIFY");
            if !result["error"]["text"]
                .as_str()
                .is_some_and(|text| text.contains("only one page") || text.contains("Leave out the quotes"))
            {
                assert!(is_verified(&result), "{expression}\n{result}");
                let expected: Json = serde_json::from_str(example.value).unwrap();
                let [found, expected] = [&result["output"]["value"], &expected]
                    .map(|json| as_text(&serde_json::from_slice(&jacobian_values::json::canonical(json)).unwrap()));
                assert!(
                    found == expected || (UNORDERED.contains(&statement.id) && found.len() == expected.len()),
                    "{expression}\n{found}"
                );
                called += 1;
            }
        }
    }
    assert!(called > 250, "{called}");
}

fn assert_same_kind(kind: Kind, schema: &Json, place: &str) {
    match (schema["x-kind"].as_str(), kind) {
        (Some("polynomial" | "rational_function"), _) => assert!(matches!(kind, Kind::Polynomial), "{place}"),
        (Some("graph"), _) => assert!(matches!(kind, Kind::Graph), "{place}"),
        (_, Kind::List(item)) => assert_same_kind(*item, &schema["items"], place),
        (_, Kind::Record(slots)) => {
            slots.iter().for_each(|slot| assert_same_kind(slot.kind, &schema["properties"][slot.name], place))
        }
        _ if schema["items"].is_object() => assert_same_kind(Kind::Other, &schema["items"], place),
        _ => {}
    }
}

/// Otherwise a polynomial or a graph would reach a claim as a text or a record.
#[test]
fn the_kinds_of_answers_agree_with_their_schemas() {
    for capability in jacobian_catalog::capabilities() {
        let Some(statement) = capability.statement() else { continue };
        let answer = jacobian_check::relation(statement.id).unwrap().signature().answer;
        for field in capability.output_fields() {
            assert_same_kind(
                answer.of_field(field.name).unwrap(),
                &field.schema,
                &format!("{}.{}", statement.id, field.name),
            );
        }
    }
}

/// Exhausting one graph of each class is sound only if this holds.
#[test]
fn what_the_checker_takes_for_an_invariant_is_one() {
    let (runtime, budget, mut calls) = (runtime(), Budget::unlimited(), Vec::new());
    for relation in jacobian_check::relations() {
        let (Some(name), Kind::Record(fields)) = (function_name(relation), relation.signature().answer) else {
            continue;
        };
        for (arguments, field) in
            ["g", "g, h"].into_iter().flat_map(|arguments| fields.iter().map(move |field| (arguments, field.name)))
        {
            calls.push(format!("{name}({arguments}).{field}"));
        }
    }
    calls.extend(
        ["complement(g)", "line_graph(g)", "product(g, h)", "join(g, h)"].map(|graph| format!("degrees({graph})")),
    );
    calls.retain(|call| {
        let claim =
            Linked::read(&format!("forall g, h in graphs(3): {call} == none"), Role::Claim, &Reader::new(&budget));
        claim.is_ok_and(|claim| claim.program.unlabelled.len() == 2)
    });
    assert!(calls.len() > 25, "{calls:?}");
    for mut random in rounds(5) {
        let edges: Vec<_> = (0..6).flat_map(|v| (0..v).map(move |u| [u, v])).filter(|_| random.bool()).collect();
        let mut labelled = || {
            let mut labels = [0, 1, 2, 3, 4, 5];
            random.shuffle(&mut labels);
            format!("graph(6, {:?})", edges.iter().map(|edge| edge.map(|end| labels[end])).collect::<Vec<_>>())
        };
        let definitions = [0; 2].map(|_| format!("let g = {}; let h = {};", labelled(), labelled()));
        for call in &calls {
            let [first, second] = definitions.each_ref().map(|definitions| {
                invoke(
                    &runtime,
                    "expression.evaluate",
                    &json!({"expression": format!("{definitions} {call}")}),
                    "EXPLORE",
                )["output"]
                    .take()
            });
            assert_eq!(first, second, "{call} {definitions:?}");
        }
    }
}
