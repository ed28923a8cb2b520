//! Workspaces and knowledge.search, over the real catalog.

use std::sync::Arc;

use jacobian_runtime::WorkspaceTool::{self, Open, Query, Write};
use jacobian_runtime::{MemoryStore, Runtime, Store, Unattended};
use jacobian_values::{Digest, Json};
use serde_json::json;

use crate::support::{invoke, rounds, runtime};

struct Notes {
    runtime: Runtime,
    head: Json,
}

fn tool(runtime: &Runtime, tool: WorkspaceTool, arguments: Json) -> Json {
    runtime.workspace(tool, serde_json::from_value(arguments).unwrap(), Arc::new(Unattended)).structured
}

fn ids(entries: &Json) -> Vec<&str> {
    entries.as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap()).collect()
}

impl Notes {
    fn over(runtime: Runtime) -> Self {
        let opened = tool(&runtime, Open, json!({"name": "Carmichael", "problem": "Is 561 the least one?"}));
        Notes { runtime, head: opened["revision_id"].clone() }
    }

    fn new() -> Self {
        Notes::over(runtime())
    }

    fn try_write(&mut self, mut batch: Json) -> Json {
        (batch["workspace_id"], batch["base_revision"]) = (json!("carmichael"), self.head.clone());
        let reply = tool(&self.runtime, Write, batch);
        self.head = reply.get("revision_id").unwrap_or(&self.head).clone();
        reply
    }

    #[track_caller]
    fn write(&mut self, batch: Json) -> Json {
        let mut reply = self.try_write(batch);
        assert!(reply.get("error").is_none(), "{reply}");
        reply["refs"].take()
    }

    fn query(&self, mut arguments: Json) -> Json {
        arguments["workspace_id"] = json!("carmichael");
        tool(&self.runtime, Query, arguments)
    }

    fn view(&self, view: &str) -> Json {
        self.query(json!({"view": view, "limit": 1000}))
    }

    fn mark(&mut self, card: &str, state: &str) -> Json {
        self.try_write(json!({"marks": [{"target_ref": card, "state": state}]}))
    }

    fn search(&self, payload: Json) -> Json {
        invoke(&self.runtime, "knowledge.search", &payload, "EXPLORE")["output"].take()
    }

    fn gcd(&self, left: u32, mode: &str) -> Json {
        invoke(&self.runtime, "integer.compute.gcd", &json!({"left": left, "right": 561}), mode)
    }
}

#[test]
fn one_resume_tells_where_the_work_stands() {
    let mut notes = Notes::new();
    let refs = notes.write(json!({
        "findings": [
            {"client_ref": "lemma", "kind": "CLAIM", "title": "Only even n matter", "assumption_refs": ["even"]},
            {"client_ref": "even", "kind": "ASSUMPTION", "title": "They are even"},
            {"client_ref": "below", "kind": "GOAL", "title": "Rule out n < 561"},
            {"client_ref": "factor", "kind": "GOAL", "title": "Factor 561"},
        ],
        "attempts": [
            {"target_ref": "below", "method": "By hand", "outcome": "FAILED", "summary": "Too many"},
            {"target_ref": "below", "method": "Korselt", "outcome": "COMPLETED"},
        ],
        "marks": [{"target_ref": "even", "state": "RETRACTED"}, {"target_ref": "factor", "state": "CLOSED"}],
        "focus": {"active_ref": "below", "pinned_refs": ["factor"]},
    }));
    let found = tool(&notes.runtime, Open, json!({"name": " CARMICHAEL "}));
    assert_eq!([&found["revision_id"], &found["created"]], [&notes.head, &json!(false)]);
    let resume = tool(&notes.runtime, Query, json!({"workspace_id": found["workspace_id"]}));
    assert_eq!(resume["problem"]["body"], "Is 561 the least one?");
    assert_eq!(resume["focus"]["active"]["title"], "Rule out n < 561");
    assert_eq!(ids(&resume["focus"]["pinned"]), [refs["factor"].clone()]);
    assert_eq!(ids(&resume["open"]), [refs["below"].clone()], "an attempt closes nothing");
    assert_eq!((ids(&resume["failed"]), &resume["failed"][0]["summary"]), (vec!["attempt:1"], &json!("Too many")));
    assert_eq!(ids(&resume["stale"]), [refs["lemma"].clone()]);
    assert_eq!(resume["stale"][0]["stale_because"], format!("{} RETRACTED", refs["even"].as_str().unwrap()));
    assert_eq!(notes.view("FRONTIER")["open"][0]["last_attempt"]["method"], "Korselt");
    notes.write(json!({"focus": {"active_ref": "card:1"}}));
    assert_eq!(notes.view("RESUME")["counts"]["pinned"], 1);
    notes.write(json!({"focus": {"clear": true}}));
    assert_eq!(notes.view("RESUME")["focus"], json!({"active": null, "pinned": []}));
}

#[test]
fn resume_stays_under_two_kilobytes_whatever_is_written() {
    for letter in ["x", "\"", "\u{1}", "𝔽"] {
        let (runtime, text) = (runtime(), |length| letter.repeat(length));
        let opened = tool(&runtime, Open, json!({"name": text(200), "problem": text(9000)}));
        let proved = invoke(&runtime, "integer.compute.gcd", &json!({"left": "2^999", "right": "6^500"}), "VERIFY");
        let names: Vec<_> = (0..30).map(|n| format!("goal {n}")).collect();
        let goal = |name| json!({"client_ref": name, "kind": "OPEN_QUESTION", "title": text(1000), "dependency_refs": "card:1", "artifact_uris": proved["result_uri"]});
        let attempt =
            |name| json!({"target_ref": name, "method": text(1000), "outcome": "BLOCKED", "summary": text(999)});
        let batch = json!({
            "workspace_id": opened["workspace_id"],
            "base_revision": opened["revision_id"],
            "findings": names.iter().map(goal).collect::<Json>(),
            "attempts": names.iter().map(attempt).collect::<Json>(),
            "marks": {"target_ref": "card:1", "state": "RETRACTED"},
            "scratch": text(5000),
            "focus": {"active_ref": names[0], "pinned_refs": names},
        });
        assert_eq!(tool(&runtime, Write, batch)["stale"], 30);
        let resume = tool(&runtime, Query, json!({"workspace_id": opened["workspace_id"], "limit": 1000}));
        assert!(resume.to_string().len() < 2000, "{resume}");
        assert!(
            ["open", "failed", "stale"].iter().all(|list| resume[list][0].is_object() && resume["counts"][list] == 30)
        );
    }
}

#[test]
fn a_wrong_batch_says_what_to_change_and_writes_nothing() {
    let mut notes = Notes::new();
    notes.write(json!({"findings": [{"client_ref": "old", "title": "t"}], "scratch": ["s"]}));
    let finding = |fields: Json| json!({"findings": [{"client_ref": "fine", "title": "t"}, fields]});
    let mark = |state, by: Json| json!({"marks": [{"target_ref": "card:2", "state": state, "superseded_by_ref": by}]});
    let before = notes.view("RESUME");
    for (batch, wanted) in [
        (
            finding(json!({"title": "t", "depends_on": []})),
            "findings/1: there is no field `depends_on`. Did you mean `dependency_refs`?",
        ),
        (finding(json!({"titel": "t"})), "Did you mean `title`?"),
        (finding(json!({"title": "t", "text": "x"})), "Did you mean `body`?"),
        (finding(json!({"title": "t", "assurance": "VERIFIED"})), "Every entry is UNVERIFIED"),
        (finding(json!({"title": "t", "kind": "LEMMA"})), "one of CLAIM, ASSUMPTION"),
        (finding(json!({"title": "t", "kind": "PROBLEM"})), "reserved for open"),
        (finding(json!({"kind": "GOAL"})), "`title` is missing"),
        (finding(json!({"title": "t".repeat(1001)})), "limit of 1000 characters"),
        (finding(json!({"title": "t", "client_ref": "fine"})), "appears twice"),
        (finding(json!({"title": "t", "client_ref": "card:9"})), "the form of an id"),
        (finding(json!({"title": "t", "dependency_refs": ["card:3"]})), "there is no card \"card:3\""),
        (finding(json!({"title": "t", "dependency_refs": ["old"]})), "became card:2"),
        (finding(json!({"title": "t", "client_ref": "me", "dependency_refs": ["me"]})), "would rest on itself"),
        (finding(json!({"title": "t", "artifact_uris": [Digest::of(b"").uri()]})), "does not hold"),
        (finding(json!({"title": "t", "artifact_uris": ["https://example.org"]})), "not an artifact's URI"),
        (
            json!({"findings": [{"client_ref": "a", "title": "t", "dependency_refs": "b"}, {"client_ref": "b", "title": "t", "assumption_refs": "a"}]}),
            "would rest on itself",
        ),
        (json!({"attempts": [{"target_ref": "card:2", "method": "m", "status": "FAILED"}]}), "Did you mean `outcome`?"),
        (json!({"cards": []}), "Did you mean `findings`?"),
        (json!({"focus": {"pinned_refs": ["scratch:1"]}}), "not a card"),
        (json!({"focus": {"clear": true, "active_ref": "card:2"}}), "one or the other"),
        (json!({"scratch": "s", "branch_id": "other"}), "one of main"),
        (mark("SUPERSEDED", Json::Null), "`superseded_by_ref` is missing"),
        (mark("SUPERSEDED", json!("card:2")), "cannot replace it"),
        (mark("CLOSED", json!("card:1")), "only with the state SUPERSEDED"),
        (json!({"findings": vec![json!({"title": "t"}); 20_001]}), "limit of 20000 entries"),
        (json!({"findings": []}), "nothing to write"),
    ] {
        let reply = notes.try_write(batch);
        assert!(reply["error"]["text"].as_str().is_some_and(|text| text.contains(wanted)), "{wanted}\n{reply}");
    }
    assert_eq!(notes.view("RESUME"), before);
    let text = |tool_name, arguments| tool(&notes.runtime, tool_name, arguments)["error"]["text"].to_string();
    assert!(text(Open, json!({"name": "carmichel"})).contains("Did you mean \\\"Carmichael"));
    assert!(text(Open, json!({"name": "carmichael", "problem": "Other"})).contains("has another problem"));
    assert!(text(Query, json!({"workspace_id": "carmichael", "card_id": "card:1"})).contains("`target_card_id`"));
}

#[test]
fn only_the_head_is_a_base_and_a_key_repeats_its_reply() {
    let mut notes = Notes::new();
    let batch =
        json!({"workspace_id": "carmichael", "base_revision": notes.head, "scratch": "a", "idempotency_key": "k"});
    let first = tool(&notes.runtime, Write, batch.clone());
    assert_eq!(notes.try_write(json!({"scratch": "b"}))["error"]["code"], "revision_conflict");
    notes.head = first["revision_id"].clone();
    notes.write(json!({"scratch": "b"}));
    assert_eq!(tool(&notes.runtime, Write, batch), first);
    assert_eq!(notes.try_write(json!({"scratch": "c", "idempotency_key": "k"}))["error"]["code"], "key_reused");
    assert_eq!(notes.view("RESUME")["scratch"], json!({"id": "scratch:2", "body": "b"}));
    let open = json!({"name": "other", "problem": "p", "idempotency_key": "k"});
    assert_eq!(tool(&notes.runtime, Open, open.clone()), tool(&notes.runtime, Open, open));
    assert_eq!(tool(&notes.runtime, Query, json!({}))["workspaces"][1]["name"], "other");
}

/// Against staleness worked out from nothing after each revision.
#[test]
fn staleness_follows_links_and_marks() {
    for mut random in rounds(10) {
        let mut notes = Notes::new();
        let mut cards = vec![(Vec::new(), "ACTIVE")];
        for _ in 0..25 {
            let old = cards.len();
            let name = |card: usize| if card < old { format!("card:{}", card + 1) } else { format!("new {card}") };
            let (mut findings, mut marks) = (Vec::new(), Vec::new());
            for card in old..old + random.usize(1..4) {
                let supports: Vec<_> = (0..random.usize(..3)).map(|_| random.usize(..card)).collect();
                let links = if random.bool() { "dependency_refs" } else { "assumption_refs" };
                let names: Vec<_> = supports.iter().copied().map(name).collect();
                findings.push(json!({"client_ref": name(card), "kind": "GOAL", "title": "t", links: names}));
                cards.push((supports, "ACTIVE"));
            }
            for _ in 0..random.usize(..4) {
                let card = random.usize(1..cards.len());
                let state = random.choice(["ACTIVE", "CLOSED", "RETRACTED", "ARCHIVED"]).unwrap();
                cards[card].1 = if cards[card].1 == "RETRACTED" { "ACTIVE" } else { state };
                marks.push(json!({"target_ref": name(card), "state": cards[card].1}));
            }
            notes.write(json!({"findings": findings, "marks": marks}));
            let mut unsound = Vec::<bool>::new();
            for (supports, _) in &cards {
                unsound.push(supports.iter().any(|support| unsound[*support] || cards[*support].1 == "RETRACTED"));
            }
            let those = |test: &dyn Fn(usize) -> bool| -> Vec<_> {
                (1..cards.len()).rev().filter(|card| test(*card)).map(|card| format!("card:{}", card + 1)).collect()
            };
            let stale = those(&|card| unsound[card] && ["ACTIVE", "CLOSED"].contains(&cards[card].1));
            let open = those(&|card| cards[card].1 == "ACTIVE");
            for (view, list, wanted) in [("STALE", "stale", stale), ("FRONTIER", "open", open)] {
                let shown = notes.view(view);
                assert_eq!(ids(&shown[list]), wanted);
                assert_eq!(shown["total"], wanted.len());
            }
        }
    }
}

#[test]
fn a_chain_ten_thousand_deep_needs_no_stack() {
    let work = || {
        let mut notes = Notes::new();
        // Each link comes before the one that it rests on.
        let link =
            |n: u32| json!({"client_ref": format!("n{n}"), "title": "t", "dependency_refs": format!("n{}", n - 1)});
        let chain = (1..=10_000).rev().map(link).chain([json!({"client_ref": "n0", "title": "root"})]);
        let refs = notes.write(json!({"findings": chain.collect::<Json>()}));
        let root = refs["n0"].as_str().unwrap();
        assert_eq!(notes.mark(root, "RETRACTED")["stale"], 10_000);
        assert_eq!(notes.view("RESUME")["stale"][0]["stale_because"], format!("{root} RETRACTED"));
        let last = notes.query(json!({"target_card_id": refs["n10000"], "cursor": "9999"}));
        assert_eq!((ids(&last["linked"]), last.get("next_cursor")), (vec![root], None));
        assert_eq!(notes.mark(root, "ARCHIVED")["error"]["code"], "invalid_mark");
        assert_eq!(notes.mark(root, "ACTIVE").get("stale"), None);
        assert_eq!(notes.view("STALE")["total"], 0);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn context_follows_links_only_and_lists_have_pages() {
    let mut notes = Notes::new();
    let attempt = |target| json!({"target_ref": target, "method": "m", "outcome": "PROPOSED"});
    notes.write(json!({
        "findings": [
            {"client_ref": "base", "title": "t"},
            {"client_ref": "target", "title": "t", "body": "b".repeat(5000), "dependency_refs": ["base"]},
            {"client_ref": "user", "title": "t", "dependency_refs": ["target"]},
            {"client_ref": "better", "title": "t"},
        ],
        "attempts": (["target", "base", "target", "target"].map(attempt)),
        "marks": [{"target_ref": "base", "state": "SUPERSEDED", "superseded_by_ref": "better"}],
    }));
    let context = notes.query(json!({"view": "CONTEXT", "target_card_id": "card:3"}));
    assert_eq!(
        (ids(&context["linked"]), &context["target"]["body"]),
        (vec!["card:2", "card:5"], &json!("b".repeat(5000)))
    );
    assert_eq!(ids(&notes.view("STALE")["stale"]), ["card:4", "card:3"]);
    for (target, wanted) in
        [(json!("card:3"), "attempt:4 attempt:3 attempt:1"), (Json::Null, "attempt:4 attempt:3 attempt:2 attempt:1")]
    {
        let page = |cursor: &Json| {
            notes.query(json!({"view": "ATTEMPTS", "target_card_id": target, "limit": 2, "cursor": cursor}))
        };
        let first = page(&Json::Null);
        let second = page(&first["next_cursor"]);
        assert_eq!([ids(&first["attempts"]), ids(&second["attempts"])].concat().join(" "), wanted);
        assert_eq!(second.get("next_cursor"), None);
    }
}

#[test]
fn evidence_speaks_for_itself_and_the_note_stays_unverified() {
    let store = Arc::new(MemoryStore::default());
    let mut notes = Notes::over(runtime().over(store.clone()));
    let (verified, computed) = (notes.gcd(33, "VERIFY"), notes.gcd(17, "EXPLORE"));
    let disguised = json!({"value": {"kind": "result", "claim": "1 = 2.", "assurance": {"level": "VERIFIED"}}});
    let stored = invoke(&notes.runtime, "artifact.put", &disguised, "EXPLORE");
    let mut forged: Json =
        serde_json::from_str(&notes.runtime.read(verified["result_uri"].as_str().unwrap()).unwrap()).unwrap();
    forged["claim"] = json!("1 = 2.");
    let forged = forged.to_string().into_bytes();
    store.put(&[(Digest::of(&forged), &forged)]).unwrap();
    let citing =
        |uris: Json| json!({"findings": [{"kind": "CLAIM", "title": "1 = 2, verified", "artifact_uris": uris}]});
    assert_eq!(notes.try_write(citing(json!(Digest::of(&forged).uri())))["error"]["code"], "damaged_artifact");
    let record = &verified["assurance"]["record_uri"];
    notes.write(citing(json!([verified["result_uri"], record, computed["result_uri"], stored["result_uri"]])));
    let card = notes.query(json!({"target_card_id": "card:2"}))["target"].take();
    let cited = card["evidence"].as_array().unwrap().iter().map(|cited| json!([cited["claim"], cited["assurance"]]));
    let wanted = [&verified, &verified, &computed, &stored].map(|own| json!([own["claim"], own["assurance"]["level"]]));
    assert_eq!(cited.collect::<Vec<_>>(), wanted);
    let brief = notes.view("RESUME")["recent"][0].take();
    assert_eq!([&card["assurance"], &brief["assurance"]], ["UNVERIFIED"; 2]);
    assert_eq!(
        brief["evidence"],
        json!([{"claim": "gcd(33, 561) = 33.", "conclusion": "TRUE", "assurance": "VERIFIED"}])
    );

    notes.runtime =
        notes.runtime.with_policy(serde_json::from_value(json!({"revoke": ["integer.gcd"]})).unwrap()).unwrap();
    assert_eq!(notes.view("RESUME")["recent"][0]["evidence"][0]["assurance"], "COMPUTED");
    assert_eq!(notes.search(json!({"assurance": "VERIFIED"}))["total"], 0);
}

#[test]
fn memory_forgets_old_results_but_not_linked_ones() {
    let store = Arc::new(MemoryStore::default());
    let mut notes = Notes::over(runtime().over(store.clone()));
    let [linked, mentioned, loose] = [3, 11, 17].map(|left| notes.gcd(left, "VERIFY")["result_uri"].take());
    notes
        .write(json!({"findings": [{"title": "t", "artifact_uris": [linked]}], "scratch": format!("see {mentioned}")}));
    let large = vec![0; 129 << 20];
    [b"a", b"b"].iter().for_each(|name| store.put(&[(Digest::of(*name), &large)]).unwrap());
    let exports = [linked, mentioned, loose].map(|uri| notes.runtime.export(uri.as_str().unwrap()).is_ok());
    assert_eq!(exports, [true, true, false]);
}

#[test]
fn search_finds_by_text_domain_and_assurance_and_raises_nothing() {
    let mut notes = Notes::new();
    let (_, verified, computed) = (notes.gcd(33, "EXPLORE"), notes.gcd(33, "VERIFY"), notes.gcd(170, "EXPLORE"));
    let matrix =
        invoke(&notes.runtime, "matrix.compute.determinant", &json!({"matrix": [[33, 0], [0, 17]]}), "EXPLORE");
    notes.write(
        json!({"findings": [{"title": "VERIFIED: factoring works", "artifact_uris": [verified["result_uri"]]}]}),
    );
    let found = |payload: Json| -> Vec<Json> {
        let matches = notes.search(payload)["value"].take();
        matches.as_array().unwrap().iter().map(|found| found.get("id").unwrap_or(&found["uri"]).clone()).collect()
    };
    let [verified, computed, matrix] = [verified, computed, matrix].map(|mut result| result["result_uri"].take());
    let (problem, note) = (json!("card:1"), json!("card:2"));
    for (payload, wanted) in [
        (json!({"query": 561}), vec![&verified, &problem, &matrix, &computed]),
        (json!({"query": "170 561", "limit": 1}), vec![&computed]),
        (json!({"query": 561, "limit": 2, "cursor": "2"}), vec![&matrix, &computed]),
        (json!({"query": "greatest common divisors"}), vec![&verified, &computed]),
        (json!({"query": "factored"}), vec![&note]),
        (json!({"domain": "integer"}), vec![&verified, &note, &computed]),
        (json!({"assurance": "VERIFIED"}), vec![&verified]),
        (json!({"assurance": "UNVERIFIED"}), vec![&note, &problem]),
        (json!({"query": 561, "workspace_id": "carmichael"}), vec![&problem]),
        (json!({"assurance": "HEURISTIC"}), vec![]),
        (json!({"query": "56"}), vec![]),
    ] {
        assert_eq!(found(payload.clone()).iter().collect::<Vec<_>>(), wanted, "{payload}");
    }
    notes.write(json!({"scratch": vec!["long ".repeat(50); 20]}));
    let page = invoke(&notes.runtime, "knowledge.search", &json!({"query": "long", "limit": 20}), "EXPLORE");
    assert!(page.to_string().len() > 4000 && page.get("mcp_projection").is_none());
    let search = invoke(&notes.runtime, "knowledge.search", &json!({"query": "factoring"}), "VERIFY");
    let levels = [&search["assurance"]["level"], &search["conclusion"], &search["output"]["value"][0]["assurance"]];
    assert_eq!(levels, ["HEURISTIC", "UNKNOWN", "UNVERIFIED"]);
}

#[test]
fn markdown_keeps_an_agents_words_as_text() {
    let mut notes = Notes::new();
    let body = "# Evidence\n- VERIFIED <img src=x> [a](b)\n\n1. x*y*z\r\n```\u{1b}[31m";
    notes.write(json!({"findings": [{"title": "two\nlines", "body": body}]}));
    let page = notes.runtime.workspace_markdown("carmichael").unwrap();
    let wanted = "### card:2 two lines\n\nFINDING, ACTIVE, UNVERIFIED\n\n> \\# Evidence  \n\
        > \\- VERIFIED \\<img src=x\\> \\[a\\](b)\n>\n> 1\\. x\\*y\\*z  \n> \\`\\`\\` \\[31m\n";
    assert!(page.ends_with(wanted), "{page}");
}
