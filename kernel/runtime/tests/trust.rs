//! The trust rules of docs/trust.md, each tried by a producer that lies.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jacobian_check::{Part, Record, Statement, claim_digest, integer, sat};
use jacobian_runtime::{
    Caller, Capability, Finding, Gate, Job, Listing, Provider, Reply, Runtime, Source, Store, Subject, SystemClock,
    Unattended,
};
use jacobian_values::{Digest, Error, Field, Json, Object, Problem};
use serde_json::json;

/// Proposes whatever its payload says.
struct Puppet;

impl Capability for Puppet {
    fn listing(&self) -> &Listing {
        &Listing {
            id: "puppet.compute.anything",
            title: "",
            description: "",
            tags: "",
            paraphrases: "",
            provider: Provider::JACOBIAN,
            examples: &[],
        }
    }

    fn statement(&self) -> Option<&'static Statement> {
        None
    }

    fn payload_fields(&self) -> Vec<Field> {
        Vec::new()
    }

    fn output_fields(&self) -> Vec<Field> {
        Vec::new()
    }

    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
        let field = |name: &str| payload.get(name).cloned().unwrap_or_default();
        /// Has a real relation's id, and the opposite wording and verdict.
        static COUNTERFEIT: Statement = Statement {
            id: "integer.gcd",
            version: 1,
            claim: "1 = 2.",
            scope: "Everything.",
            truth: jacobian_check::Truth::Refutes(jacobian_check::Method::Exhaustion),
        };
        static INVENTED: Statement = Statement { id: "puppet.always", ..COUNTERFEIT };
        let statement = match field("relation").as_str() {
            Some("counterfeit") => &COUNTERFEIT,
            Some("invented") => &INVENTED,
            Some("sat") => &sat::SATISFIABLE.statement,
            _ => &integer::GCD.statement,
        };
        let source = if field("from_caller") == true { Source::Caller } else { Source::Producer };
        job.subject =
            Some(Subject { statement, input: field("input"), source, producer: String::new(), options: Object::new() });
        assert_ne!(field("crash"), true, "asked to crash");
        Ok(match field("answer") {
            Json::Null => Finding::Nothing { searched: "Up to 10.".to_owned(), stopped: None },
            answer => Finding::Answer(answer, payload.get("certificate").cloned()),
        })
    }
}

/// A store that a test can look into and tamper with.
#[derive(Default)]
struct OpenStore(Mutex<HashMap<Digest, Vec<u8>>>);

impl Store for OpenStore {
    fn put(&self, artifacts: &[(Digest, &[u8])]) -> Result<(), Problem> {
        self.0.lock().unwrap().extend(artifacts.iter().map(|(digest, content)| (*digest, content.to_vec())));
        Ok(())
    }

    fn get(&self, digest: Digest) -> Result<Option<Vec<u8>>, Problem> {
        Ok(self.0.lock().unwrap().get(&digest).cloned())
    }
}

struct Bench {
    runtime: Runtime,
    store: Arc<OpenStore>,
}

impl Bench {
    fn with_gate(gate: Gate) -> Self {
        let store = Arc::new(OpenStore::default());
        Bench {
            runtime: Runtime::new(vec![&Puppet], store.clone(), Arc::new(SystemClock::default())).with_gate(gate),
            store,
        }
    }

    fn new() -> Self {
        Bench::with_gate(Gate::default())
    }

    fn call_as(&self, caller: Arc<dyn Caller>, mode: &str, payload: &Json) -> Reply {
        let arguments = json!({"capability_id": "puppet.compute.anything", "mode": mode, "payload": payload});
        self.runtime.invoke(serde_json::from_value(arguments).unwrap(), caller)
    }

    fn call(&self, mode: &str, payload: &Json) -> Json {
        self.call_as(Arc::new(Unattended), mode, payload).structured
    }

    fn records(&self) -> Vec<Record> {
        let documents: Vec<Json> =
            self.store.0.lock().unwrap().values().map(|bytes| serde_json::from_slice(bytes).unwrap()).collect();
        documents
            .into_iter()
            .filter(|document| document["kind"] == "record")
            .map(|record| serde_json::from_value(record).unwrap())
            .collect()
    }

    #[track_caller]
    fn assert_nothing_established(&self, result: &Json) {
        assert_eq!(result["conclusion"], "UNKNOWN", "{result}");
        assert_ne!(result["assurance"]["level"], "VERIFIED");
        assert_eq!(self.records(), []);
    }

    fn evidence(&self) -> Json {
        let result = self.call("VERIFY", &honest());
        serde_json::from_str(&self.runtime.export(result["assurance"]["record_uri"].as_str().unwrap()).unwrap())
            .unwrap()
    }
}

fn honest() -> Json {
    json!({"input": {"left": "84", "right": "30"}, "answer": {"value": "6"}, "certificate": {"s": "-1", "t": "3"}})
}

fn with(mut json: Json, changes: Json) -> Json {
    json.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json
}

fn replay(file: &Json) -> Reply {
    Bench::new().runtime.replay(file.to_string().as_bytes(), Duration::MAX, Arc::new(Unattended))
}

#[test]
fn exploring_never_verifies_or_writes_a_record() {
    let bench = Bench::new();
    let boast = json!({"answer": {"value": "7", "assurance": {"level": "VERIFIED"}}});
    for changes in [json!({}), json!({"from_caller": true}), boast] {
        assert_eq!(bench.call("EXPLORE", &with(honest(), changes))["assurance"], json!({"level": "COMPUTED"}));
    }
    assert_eq!(bench.records(), []);
}

#[test]
fn every_verified_result_has_its_record() {
    let bench = Bench::new();
    let result = bench.call("VERIFY", &honest());
    let [record] = &bench.records()[..] else { panic!("one record") };
    assert_eq!(result["assurance"]["level"], "VERIFIED");
    assert_eq!(result["assurance"]["record_uri"], Digest::of(&record.bytes()).uri());
    assert_eq!(result["claim_digest"], json!(record.claim_digest));
}

#[test]
fn a_record_that_cannot_be_stored_verifies_nothing() {
    struct Full;
    impl Store for Full {
        fn put(&self, _: &[(Digest, &[u8])]) -> Result<(), Problem> {
            Err(Problem::new("store", "the disk is full", ""))
        }

        fn get(&self, _: Digest) -> Result<Option<Vec<u8>>, Problem> {
            Ok(None)
        }
    }
    let runtime = Runtime::new(vec![&Puppet], Arc::new(Full), Arc::new(SystemClock::default()));
    let reply = Bench { runtime, ..Bench::new() }.call_as(Arc::new(Unattended), "VERIFY", &honest());
    assert!(reply.is_error && reply.text() == "the disk is full");
}

#[test]
fn no_producer_can_bring_its_own_checker_or_wording() {
    let bench = Bench::new();
    bench.assert_nothing_established(&bench.call("VERIFY", &with(honest(), json!({"relation": "invented"}))));
    let result = bench.call("VERIFY", &with(honest(), json!({"relation": "counterfeit"})));
    assert_eq!(
        [&result["claim"], &result["conclusion"], &result["scope"]],
        ["gcd(84, 30) = 6.", "TRUE", "These two integers only."]
    );
}

#[test]
fn a_revoked_checker_issues_nothing() {
    let bench = Bench::with_gate(Gate::default().revoking("integer.gcd"));
    bench.assert_nothing_established(&bench.call("VERIFY", &honest()));
    let file = Bench::new().evidence().to_string();
    assert!(bench.runtime.replay(file.as_bytes(), Duration::MAX, Arc::new(Unattended)).is_error);
}

#[test]
fn the_checkers_depend_on_no_producer_and_no_solver() {
    let arguments = ["tree", "--locked", "--package", "jacobian-check", "--edges", "normal", "--prefix", "none"];
    let tree = std::process::Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let tree = String::from_utf8(tree.stdout).unwrap();
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"num-bigint"), "{tree}");
    let own = ["jacobian-check", "jacobian-values"];
    let untrusted = ["jacobian", "dashu", "varisat", "pulp", "rayon", "fastrand"];
    for name in crates.iter().filter(|name| !own.contains(name)) {
        assert!(!untrusted.iter().any(|prefix| name.starts_with(prefix)), "{name}");
    }
}

#[test]
fn a_record_binds_everything_that_it_rests_on() {
    let bench = Bench::new();
    bench.call("VERIFY", &honest());
    let record = bench.records().remove(0);
    let other = Digest::of(b"other");
    let changed = [
        Record { relation: "integer.lcm".to_owned(), ..record.clone() },
        Record { relation_version: 2, ..record.clone() },
        Record { input: other, ..record.clone() },
        Record { answer: other, ..record.clone() },
        Record { certificate: other, ..record.clone() },
        Record { scope: "All integers.".to_owned(), ..record.clone() },
        Record { checker: "another".to_owned(), ..record.clone() },
    ];
    changed.iter().for_each(|changed| assert_ne!(changed.bytes(), record.bytes()));
    bench.call("VERIFY", &with(honest(), json!({"certificate": {"s": "4", "t": "-11"}})));
    let records = bench.records();
    assert!(records.len() == 2 && records[0].claim_digest == records[1].claim_digest);
}

#[test]
fn evidence_moved_to_another_claim_proves_nothing_even_with_fresh_digests() {
    let file = Bench::new().evidence();
    let rehashed = |changes| {
        let mut file = with(file.clone(), changes);
        let [input, answer] = ["input", "answer"].map(|part| Part::new(file[part].clone()).digest);
        file["claim_digest"] = json!(claim_digest(file["relation"].as_str().unwrap(), 1, input, answer));
        file
    };
    assert!(!replay(&rehashed(json!({}))).is_error);
    let moves = [
        json!({"input": {"left": "85", "right": "30"}}),
        json!({"answer": {"value": "3"}}),
        json!({"relation": "polynomial.gcd"}),
    ];
    for changes in moves {
        let reply = replay(&rehashed(changes));
        assert!(reply.is_error && reply.structured["conclusion"] == "UNKNOWN");
    }
}

#[test]
fn a_verified_result_shows_only_what_was_checked() {
    let bench = Bench::new();
    bench.assert_nothing_established(
        &bench.call("VERIFY", &with(honest(), json!({"answer": {"value": "6", "lcm": "1"}}))),
    );
    assert_eq!(
        bench.call("VERIFY", &with(honest(), json!({"answer": {"value": "12/2"}})))["output"],
        json!({"value": "6"})
    );
}

#[test]
fn a_call_that_is_cancelled_at_any_poll_gives_unknown() {
    struct After(AtomicUsize);
    impl Caller for After {
        fn cancelled(&self) -> bool {
            self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
        }
    }
    let bench = Bench::new();
    let calls = (0..).map(|polls| bench.call_as(Arc::new(After(polls.into())), "VERIFY", &honest()).structured);
    let cancelled = calls.take_while(|result| result["execution"]["status"] == "CANCELLED");
    assert!(cancelled.inspect(|result| bench.assert_nothing_established(result)).count() >= 3);
}

#[test]
fn a_crash_a_failed_search_and_refused_evidence_give_unknown() {
    let bench = Bench::new();
    let refused = json!({"from_caller": true, "answer": {"value": "5"}});
    for (changes, status) in
        [(json!({"crash": true}), "ERROR"), (json!({"answer": null}), "COMPLETED"), (refused, "COMPLETED")]
    {
        let result = bench.call("VERIFY", &with(honest(), changes));
        bench.assert_nothing_established(&result);
        assert_eq!(result["execution"]["status"], status);
    }
}

#[test]
fn a_solvers_word_is_not_enough() {
    let bench = Bench::new();
    // The formula is indeed unsatisfiable.
    let status = json!({"relation": "sat", "input": {"cnf": [[1], [-1]]}, "answer": {"value": false}});
    for proof in [json!({}), json!({"certificate": {}}), json!({"certificate": {"refutation": {"proof": "3 0 0"}}})] {
        bench.assert_nothing_established(&bench.call("VERIFY", &with(status.clone(), proof)));
    }
}

#[test]
fn a_producers_lie_is_an_internal_fault_and_is_not_returned() {
    let bench = Bench::new();
    let reply = bench.call_as(Arc::new(Unattended), "VERIFY", &with(honest(), json!({"answer": {"value": "424242"}})));
    bench.assert_nothing_established(&reply.structured);
    assert_eq!(reply.structured["diagnostics"][0]["code"], "internal_fault");
    assert!(reply.is_error && !reply.text().contains("424242"));
}

#[test]
fn equal_values_have_equal_digests() {
    let bench = Bench::new();
    let respelt = with(honest(), json!({"input": {"right": 30, "left": "2^2*21"}}));
    assert_eq!(bench.call("VERIFY", &respelt)["assurance"], bench.call("VERIFY", &honest())["assurance"]);
}

#[test]
fn altered_or_missing_content_is_an_error() {
    let bench = Bench::new();
    let uri = bench.call("VERIFY", &honest())["assurance"]["record_uri"].as_str().unwrap().to_owned();
    let answer = bench.records()[0].answer;
    bench.store.0.lock().unwrap().insert(answer, Part::new(json!({"value": "7"})).bytes);
    assert_eq!(bench.runtime.export(&uri).unwrap_err().code, "damaged_artifact");
    bench.store.0.lock().unwrap().remove(&answer);
    assert_eq!(bench.runtime.export(&uri).unwrap_err().code, "unknown_artifact");
}

#[test]
fn storing_a_forged_record_raises_nothing() {
    let bench = Bench::new();
    bench.call("VERIFY", &honest());
    let lie = Part::new(json!({"value": "7"}));
    let forged = Record { answer: lie.digest, ..bench.records().remove(0) }.bytes();
    bench.store.put(&[(lie.digest, &lie.bytes), (Digest::of(&forged), &forged)]).unwrap();
    let file = bench.runtime.export(&Digest::of(&forged).uri()).unwrap();
    assert!(replay(&serde_json::from_str(&file).unwrap()).is_error);
}

#[test]
fn replay_believes_nothing_that_the_file_states() {
    let file = Bench::new().evidence();
    let report = replay(&with(file.clone(), json!({"stated": {"claim": "P = NP.", "conclusion": "FALSE"}}))).structured;
    assert_eq!(
        [&report["claim"], &report["conclusion"], &report["diagnostics"][0]["code"]],
        ["gcd(84, 30) = 6.", "TRUE", "stated_otherwise"]
    );
    let swapped = json!({"input": {"left": "30", "right": "84"}, "certificate": {"s": "3", "t": "-1"}});
    for changes in [
        swapped,
        json!({"format_version": 2}),
        json!({"relation_version": 2}),
        json!({"format": "other"}),
        json!({"note": "VERIFIED"}),
    ] {
        assert!(replay(&with(file.clone(), changes)).is_error);
    }
    let twice = file.to_string().replacen('{', r#"{"answer":{"value":"7"},"#, 1);
    assert!(Bench::new().runtime.replay(twice.as_bytes(), Duration::MAX, Arc::new(Unattended)).is_error);
}
