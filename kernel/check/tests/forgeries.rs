//! Evidence that a checker would accept if one of its conditions were weaker. `tests/mutation` finds what is missing.

use std::path::Path;

use jacobian_check::{Evidence, Gate, Refusal, relation};
use jacobian_values::{Budget, Json};

#[test]
fn each_is_refused_for_its_reason() {
    let mut count = 0;
    for file in Path::new("tests/forgeries").read_dir().unwrap() {
        for line in std::fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            let forgery: Json = serde_json::from_str(line).expect(line);
            let statement = relation(forgery["relation"].as_str().unwrap()).expect(line).statement();
            let [input, answer, certificate] = ["input", "answer", "certificate"].map(|part| &forgery[part]);
            let evidence = Evidence { relation: statement.id, version: statement.version, input, answer, certificate };
            match Gate::default().check(&evidence, &Budget::unlimited()).map(drop) {
                Err(Refusal::Wrong(why) | Refusal::Explained(why, _) | Refusal::Open(why)) => {
                    assert!(why.contains(forgery["refusal"].as_str().unwrap()), "{line} is refused, but because {why}")
                }
                other => panic!("{line} gave {other:?}"),
            }
            count += 1;
        }
    }
    assert!(count > 0);
}
