//! The operator's policy.

use std::sync::Arc;
use std::time::Duration;

use jacobian_runtime::{Runtime, Unattended};
use jacobian_values::Json;
use serde_json::json;

use crate::support::{call, invoke, is_verified, runtime};

const GCD: &str = "integer.compute.gcd";

fn under(runtime: &Runtime, policy: Json) -> Runtime {
    runtime.clone().with_policy(serde_json::from_value(policy).unwrap()).unwrap()
}

fn pair() -> Json {
    json!({"left": 84, "right": 30})
}

fn is_denied(reply: Json) -> bool {
    reply["error"]["code"] == "denied"
}

#[test]
fn rules_cover_by_id_domain_tag_and_mode_and_deny_wins() {
    let tag = runtime().capability(GCD).unwrap().listing().tags.split(", ").next().unwrap();
    for (policy, denied) in [
        (json!({}), [false, false, false]),
        (json!({"deny": [{"id": GCD}]}), [true, true, false]),
        (json!({"deny": [{"domain": "matrix"}]}), [false, false, true]),
        (json!({"deny": [{"tag": tag}]}), [true, true, false]),
        (json!({"deny": [{"mode": "EXPLORE"}]}), [true, false, true]),
        (json!({"deny": [{"domain": "integer", "mode": "verify"}]}), [false, true, false]),
        (json!({"allow": [{"domain": "integer"}]}), [false, false, true]),
        (json!({"allow": [{"id": GCD}, {"domain": "matrix"}], "deny": [{"domain": "integer"}]}), [true, true, false]),
        (json!({"allow": []}), [true, true, true]),
    ] {
        let runtime = under(&runtime(), policy.clone());
        let rank = invoke(&runtime, "matrix.compute.rank", &json!({"matrix": [[1]]}), "EXPLORE");
        let replies = [invoke(&runtime, GCD, &pair(), "EXPLORE"), invoke(&runtime, GCD, &pair(), "VERIFY"), rank];
        assert_eq!(replies.map(is_denied), denied, "{policy}");
    }
}

#[test]
fn describe_offers_only_what_is_allowed() {
    let runtime = under(&runtime(), json!({"deny": [{"domain": "matrix"}, {"id": GCD, "mode": "EXPLORE"}]}));
    let describe = |arguments| runtime.describe(serde_json::from_value(arguments).unwrap()).structured;
    assert!(!describe(json!({"query": "rank of a matrix", "limit": 20})).to_string().contains("\"matrix.compute"));
    assert!(is_denied(describe(json!({"capability_id": "matrix.compute.rank"}))));
    assert_eq!(describe(json!({"capability_id": GCD}))["modes"], json!(["VERIFY"]));
}

#[test]
fn neither_a_stored_result_nor_an_evidence_file_gets_round_it() {
    let open = runtime();
    let results = ["EXPLORE", "VERIFY"].map(|mode| invoke(&open, GCD, &pair(), mode)["result_uri"].take());
    let file = open.export(results[1].as_str().unwrap()).unwrap();
    for (policy, holds) in [
        (json!({"deny": [{"id": GCD, "mode": "EXPLORE"}], "revoke": ["sat.satisfiable"]}), true),
        (json!({"deny": [{"id": GCD}]}), false),
        (json!({"deny": [{"domain": "integer", "mode": "VERIFY"}]}), false),
        (json!({"allow": [{"domain": "result"}]}), false),
        (json!({"revoke": ["integer.gcd"]}), false),
    ] {
        let runtime = under(&open, policy.clone());
        for uri in &results {
            assert_eq!(is_verified(&invoke(&runtime, "result.verify", &json!({"result_uri": uri}), "VERIFY")), holds);
        }
        assert_eq!(!runtime.replay(file.as_bytes(), Duration::MAX, Arc::new(Unattended)).is_error, holds, "{policy}");
        let asked = call(&runtime, json!({"capability_id": GCD, "payload": pair(), "mode": "VERIFY", "policy": {}}));
        assert_eq!(asked["error"]["code"], "unknown_field");
    }
}

#[test]
fn a_slip_in_a_policy_is_refused() {
    for (policy, wanted) in [
        (json!({"denied": []}), "Did you mean `deny`?"),
        (json!({"deny": [{"id": "integer.compute.gdc"}]}), "deny/0: there is no id \"integer.compute.gdc\""),
        (json!({"deny": [{"domain": "matrx"}]}), "Did you mean `matrix`?"),
        (json!({"deny": [{"tag": "no such tag"}]}), "there is no tag"),
        (json!({"deny": [{}]}), "is empty"),
        (json!({"allow": [{"id": "", "mode": "VERIFY"}]}), "is empty"),
        (json!({"allow": ""}), "a list"),
        (json!({"deny": [GCD]}), "a rule is a table"),
        (json!({"revoke": [GCD]}), "there is no checker"),
    ] {
        let refusal = runtime().with_policy(serde_json::from_value(policy).unwrap()).err().unwrap().to_string();
        assert!(refusal.contains(wanted), "{refusal}");
    }
}
