//! A search in a mathematician's words finds the capability, and its reply is enough to make the call.

use jacobian_runtime::Runtime;
use jacobian_values::Json;
use serde_json::json;

use crate::support::{call, is_verified, runtime};

const REPLY_BYTES: usize = 4_000;

fn describe(runtime: &Runtime, arguments: Json) -> Json {
    runtime.describe(serde_json::from_value(arguments).unwrap()).structured
}

fn ids(reply: &Json) -> impl Iterator<Item = &str> {
    reply["matches"].as_array().unwrap().iter().map(|found| found["capability_id"].as_str().unwrap())
}

/// Of the queries in a file, how many find a right capability in the top three.
fn hits(name: &str, file: &str) -> usize {
    let (runtime, queries) = (runtime(), file.lines().filter(|line| !line.starts_with('#')));
    let (mut asked, mut hits, mut largest) = (0, 0, 0);
    for line in queries {
        let (query, acceptable) = line.split_once('\t').unwrap();
        let acceptable: Vec<_> = acceptable.split(' ').collect();
        assert!(acceptable.iter().all(|id| runtime.capability(id).is_ok()), "{line}");
        let reply = describe(&runtime, json!({"query": query}));
        (asked, largest) = (asked + 1, largest.max(reply.to_string().len()));
        hits += usize::from(ids(&reply).take(3).any(|id| acceptable.contains(&id)));
    }
    println!("{name}: {hits} of {asked}; the largest reply has {largest} bytes");
    assert!(largest < REPLY_BYTES);
    hits
}

#[test]
fn a_query_finds_its_capability_in_the_top_three() {
    assert!(hits("tuning", include_str!("queries.tsv")) >= 297);
    assert!(hits("held out", include_str!("queries_held_out.tsv")) >= 143);
}

/// Counts the bytes that go each way.
struct Agent {
    runtime: Runtime,
    bytes: usize,
}

impl Agent {
    fn search(&mut self, arguments: Json) -> Json {
        let reply = describe(&self.runtime, arguments.clone());
        self.bytes += arguments.to_string().len() + reply.to_string().len();
        reply
    }

    /// Calls a capability that the search offered, with no field but those of its example.
    #[track_caller]
    fn verify(&mut self, offers: &Json, id: &str, payload: &Json, conclusion: &str) -> Json {
        let place = ids(offers).position(|offered| offered == id).unwrap_or_else(|| panic!("no {id} in {offers}"));
        let example = &offers["matches"][place]["payload"];
        assert!(payload.as_object().unwrap().keys().all(|field| example.get(field).is_some()), "{example}");
        let arguments = json!({"capability_id": id, "payload": payload, "mode": "VERIFY"});
        let reply = call(&self.runtime, arguments.clone());
        self.bytes += arguments.to_string().len() + reply.to_string().len();
        assert!(is_verified(&reply) && reply["conclusion"] == conclusion, "{reply}");
        reply["output"]["value"].clone()
    }

    /// One search and one call.
    #[track_caller]
    fn solve(&mut self, query: &str, id: &str, payload: Json, conclusion: &str) -> Json {
        let offers = self.search(json!({"query": query}));
        self.verify(&offers, id, &payload, conclusion)
    }
}

#[test]
fn eight_tasks_take_one_search_each_and_40_kb_in_all() {
    let mut agent = Agent { runtime: runtime(), bytes: 0 };

    let map: Json = serde_json::from_str(include_str!("../../../../docs/counterexample.json")).unwrap();
    let offers = agent.search(json!({"query": "counterexample to the Jacobian conjecture"}));
    agent.verify(&offers, "polynomial_map.decide.keller", &map, "TRUE");
    agent.verify(&offers, "polynomial_map.search.collision", &map, "FALSE");

    let cube = agent.solve("cube of a sum", "polynomial.compute.normal_form", json!({"polynomial": "(a+b)^3"}), "TRUE");
    assert_eq!(cube, "a^3 + 3*a^2*b + 3*a*b^2 + b^3");

    let hilbert: Vec<Vec<_>> = (0..12).map(|i| (1..=12).map(|j| format!("1/{}", i + j)).collect()).collect();
    let query = "determinant of the 12x12 Hilbert matrix";
    let determinant = agent.solve(query, "matrix.compute.determinant", json!({"matrix": hilbert}), "TRUE");
    assert_eq!(determinant, "1/379106579436304517151885479034796391880188687864118464104324304732160000000000");

    let payload = json!({"polynomial": "x^105 - 1"});
    let factors = agent.solve("factor x^105 - 1", "polynomial.compute.factorization", payload, "TRUE");
    assert_eq!(factors.as_array().unwrap().len(), 8, "one for each divisor of 105");

    let query = "chromatic number of the Grötzsch graph";
    assert_eq!(agent.solve(query, "graph.compute.chromatic_number", json!({"graph": "groetzsch"}), "TRUE"), "4");

    // A summary does not name the domains of a claim, so this search asks for the descriptions.
    let offers = agent.search(json!({"query": "Ramsey number R(3,3) <= 6", "view": "CONTRACT", "limit": 3}));
    assert!(offers.to_string().contains("graphs(n)"));
    let claim = "forall g in graphs(6): clique_number(g) >= 3 or clique_number(complement(g)) >= 3";
    agent.verify(&offers, "claim.verify", &json!({"claim": claim}), "TRUE");

    let payload = json!({"laws": ["x*y = y*x"], "target": "(x*y)*z = x*(y*z)", "max_order": 4});
    agent.solve("commutative magma that is not associative", "universal_algebra.search.countermodel", payload, "FALSE");

    agent.solve("primality of 2^127 - 1", "integer.decide.prime", json!({"n": "2^127 - 1"}), "TRUE");

    println!("{} bytes", agent.bytes);
    assert!(agent.bytes < 40_000);
}
