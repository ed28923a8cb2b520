//! Laws over the whole catalog, which each new capability gets free.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use jacobian_check::claim::{MANY_ANSWERS, UNORDERED};
use jacobian_check::{Evidence, Gate};
use jacobian_runtime::{Capability, Mode, Runtime};
use jacobian_values::{Budget, Json, Stop};
use serde_json::json;

use crate::support::{call, gate, invoke, is_verified, rounds, runtime};

struct Case<'a> {
    runtime: &'a Runtime,
    capability: &'static dyn Capability,
    id: &'static str,
    payload: Json,
    value: Json,
}

/// Each example is explored before `law` sees it, since one example refers to an earlier one's result.
fn for_each_example(mut law: impl FnMut(&Case)) {
    let runtime = runtime();
    for capability in jacobian_catalog::capabilities() {
        let id = capability.listing().id;
        assert!(!capability.listing().examples.is_empty(), "{id} has no example");
        // Each outside prover's own suite runs its examples.
        for example in
            capability.listing().examples.iter().filter(|_| runtime.unavailable(capability.listing()).is_none())
        {
            let [payload, value] = [example.payload, example.value].map(|text| serde_json::from_str(text).expect(id));
            invoke(&runtime, id, &payload, "EXPLORE");
            law(&Case { runtime: &runtime, capability, id, payload, value });
        }
    }
}

impl Case<'_> {
    fn has_checker(&self) -> bool {
        // The `spec` capabilities verify each claim in a call of its own.
        self.capability.modes().contains(&Mode::Verify) && self.capability.listing().domain() != "spec"
    }

    fn evidence(&self) -> Json {
        let result = invoke(self.runtime, self.id, &self.payload, "VERIFY");
        serde_json::from_str(&self.runtime.export(result["result_uri"].as_str().unwrap()).unwrap()).unwrap()
    }
}

#[test]
fn ids_are_distinct_and_follow_the_grammar() {
    let mut ids = BTreeSet::new();
    for id in jacobian_catalog::capabilities().iter().map(|capability| capability.listing().id) {
        let verbs = ["compute", "decide", "search", "enumerate", "construct"];
        let fits = match id.split('.').collect::<Vec<_>>()[..] {
            [_, verb, last] => verbs.contains(&verb) || last == "verify",
            [_, _] => true,
            _ => false,
        };
        assert!(fits && ids.insert(id), "{id}");
    }
}

#[test]
fn every_relation_is_listed_once_and_used() {
    let known: Vec<_> = jacobian_check::relations().map(|relation| relation.statement().id).collect();
    let used: BTreeSet<_> =
        jacobian_catalog::capabilities().iter().filter_map(|capability| Some(capability.statement()?.id)).collect();
    assert_eq!(known.len(), used.len());
    assert_eq!(BTreeSet::from_iter(known), used);
}

#[test]
fn examples_give_their_answers_and_verify_now_or_later() {
    for_each_example(|case| {
        let explored = invoke(case.runtime, case.id, &case.payload, "EXPLORE");
        assert_eq!(explored["output"]["value"], case.value, "{explored}");
        assert!(!is_verified(&explored) && explored["assurance"].get("record_uri").is_none(), "{explored}");
        if case.has_checker() {
            let at_once = invoke(case.runtime, case.id, &case.payload, "VERIFY");
            let later = invoke(case.runtime, "result.verify", &json!({"result_uri": explored["result_uri"]}), "VERIFY");
            for result in [at_once, later] {
                assert!(is_verified(&result), "{result}");
                assert!(!result["claim"].as_str().unwrap().contains('?'), "{result}");
                for field in ["claim", "conclusion", "output", "claim_digest"] {
                    assert_eq!(result[field], explored[field], "{}", case.id);
                }
            }
        }
    });
}

#[test]
fn an_empty_budget_gives_unknown() {
    for_each_example(|case| {
        let arguments =
            json!({"capability_id": case.id, "payload": case.payload, "mode": "VERIFY", "timeout_seconds": 0});
        let result = call(case.runtime, arguments);
        assert_eq!([&result["execution"]["status"], &result["conclusion"]], ["TIMEOUT", "UNKNOWN"], "{result}");
        assert!(result["assurance"].get("record_uri").is_none());
    });
}

/// Replay reads the written input and answer again, and gets the same digest only if they read back whole.
#[test]
fn every_output_reads_back_and_replays() {
    for_each_example(|case| {
        if case.has_checker() {
            let file = case.evidence().to_string();
            let replay = jacobian_check::replay(file.as_bytes(), &Default::default(), &Budget::unlimited());
            assert!(replay.holds && replay.report.get("diagnostics").is_none(), "{}", replay.report);
        }
    });
}

/// The value with one leaf changed or one list cut short, in every such way.
fn changed(value: &Json) -> Vec<Json> {
    match value {
        Json::Null => vec![json!("1"), json!(["1"]), json!([["1"]])],
        Json::Bool(truth) => vec![json!(!truth)],
        Json::Number(number) => vec![json!(number.as_i64().unwrap() + 1)],
        Json::String(text) => vec![json!(format!("{text} + 1")), json!(format!("2*({text}) - 7/3"))],
        Json::Array(items) => {
            let with = |index: usize, item| [&items[..index], &[item], &items[index + 1..]].concat().into();
            let each = (0..items.len())
                .flat_map(|index| changed(&items[index]).into_iter().map(move |item| with(index, item)));
            each.chain(items.split_last().map(|(_, rest)| json!(rest))).collect()
        }
        Json::Object(fields) => {
            let with = |name: &String, field| {
                let mut copy = value.clone();
                copy[name] = field;
                copy
            };
            fields
                .iter()
                .flat_map(|(name, field)| changed(field).into_iter().map(move |field| with(name, field)))
                .collect()
        }
    }
}

#[test]
fn a_changed_unique_answer_is_refused() {
    for_each_example(|case| {
        let Some(statement) = case.capability.statement().filter(|statement| !MANY_ANSWERS.contains(&statement.id))
        else {
            return;
        };
        let file = case.evidence();
        for value in changed(&file["answer"]["value"]) {
            let mut answer = file["answer"].clone();
            answer["value"] = value;
            assert!(gate(statement.id, &file["input"], &answer, &file["certificate"]).is_err(), "{} {answer}", case.id);
        }
    });
}

/// A claim can index a list, so its order must be fixed by the checker, by its reader or by sorting.
#[test]
fn a_unique_list_has_one_order() {
    for_each_example(|case| {
        let is_free = |id| MANY_ANSWERS.contains(&id) || UNORDERED.contains(&id);
        let Some(statement) =
            case.capability.statement().filter(|statement| !is_free(statement.id) && case.value.is_array())
        else {
            return;
        };
        let file = case.evidence();
        let (input, certificate, mut answer) = (&file["input"], &file["certificate"], file["answer"].clone());
        answer["value"].as_array_mut().unwrap().reverse();
        let evidence =
            Evidence { relation: statement.id, version: statement.version, input, answer: &answer, certificate };
        if let Ok(verified) = Gate::default().check(&evidence, &Budget::unlimited()) {
            assert_eq!(verified.into_parts()[1].content["value"], case.value, "{}", case.id);
        }
    });
}

/// A payload of the same shape with other numbers, and now and then a list of another length.
fn scrambled(json: &Json, random: &mut fastrand::Rng) -> Json {
    match json {
        Json::Number(_) if random.u8(..3) == 0 => json!(random.i64(-4..12)),
        Json::String(text) => {
            let character = |c: char| match c {
                '0'..='9' if random.u8(..6) == 0 => random.digit(10),
                '+' | '-' if random.u8(..6) == 0 => random.choice(['+', '-', '*']).unwrap(),
                'x' | 'y' | 'z' if random.u8(..12) == 0 => random.choice(['x', 'y', 'z', '0', '2']).unwrap(),
                other => other,
            };
            text.chars().map(character).collect::<String>().into()
        }
        Json::Array(items) => {
            let mut items: Vec<_> = items.iter().map(|item| scrambled(item, random)).collect();
            match random.u8(..24) {
                0 => items.clear(),
                1 => drop(items.pop()),
                2 => items.extend(items.first().cloned()),
                _ => {}
            }
            items.into()
        }
        Json::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), scrambled(field, random))).collect(),
        other => other.clone(),
    }
}

#[test]
fn random_inputs_verify_or_stop_cleanly() {
    for_each_example(|case| {
        for mut random in rounds(30) {
            let payload = scrambled(&case.payload, &mut random);
            let arguments =
                json!({"capability_id": case.id, "payload": payload, "mode": "VERIFY", "timeout_seconds": 0.05});
            let result = call(case.runtime, arguments);
            let clean = result.get("error").is_some()
                || result["conclusion"] == "UNKNOWN"
                || (!case.has_checker() && result["assurance"]["level"] == "HEURISTIC")
                || result.get("obligations").is_some();
            assert!(is_verified(&result) || clean, "{} {payload}\n{result}", case.id);
            assert_ne!(result["diagnostics"][0]["code"], "internal_fault", "{} {payload}\n{result}", case.id);
        }
    });
}

/// Whatever is done to the input and the certificate, an accepted answer is the one that the producer gives.
#[test]
fn scrambled_evidence_is_refused_cleanly_or_is_right() {
    for_each_example(|case| {
        let Some(statement) = case.capability.statement() else { return };
        let file = case.evidence();
        for mut random in rounds(40) {
            let mut parts = ["input", "answer", "certificate"].map(|part| file[part].clone());
            let chosen = random.u8(1..8);
            for (_, part) in parts.iter_mut().enumerate().filter(|(index, _)| chosen >> index & 1 == 1) {
                *part = scrambled(part, &mut random);
            }
            let [input, answer, certificate] = &parts;
            let polls = AtomicUsize::new(0);
            let budget =
                Budget::new(move || if polls.fetch_add(1, Relaxed) < 100 { Ok(()) } else { Err(Stop::Timeout) });
            let evidence = Evidence { relation: statement.id, version: statement.version, input, answer, certificate };
            match Gate::default().check(&evidence, &budget) {
                Err(refusal) => assert!(!format!("{refusal:?}").contains("crashed"), "{} {parts:?}", case.id),
                Ok(verified) if !MANY_ANSWERS.contains(&statement.id) && !case.id.ends_with(".verify") => {
                    let [input, answer, _] = verified.into_parts();
                    let produced = invoke(case.runtime, case.id, &input.content, "EXPLORE");
                    if produced["assurance"]["level"] == "COMPUTED" {
                        assert_eq!(produced["output"]["value"], answer.content["value"], "{} {parts:?}", case.id);
                    }
                }
                Ok(_) => {}
            }
        }
    });
}

#[test]
fn a_title_finds_its_capability() {
    let runtime = runtime();
    for listing in runtime.capabilities().iter().map(|capability| capability.listing()) {
        let found =
            runtime.describe(serde_json::from_value(json!({"query": listing.title, "limit": 3})).unwrap()).structured;
        assert!(
            found["matches"].as_array().unwrap().iter().any(|found| found["capability_id"] == listing.id),
            "{}",
            listing.id
        );
    }
}
