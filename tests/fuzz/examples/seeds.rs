//! Inputs that the targets accept, drawn from the catalog's examples. As a program it writes them into the folder that
//! it is given, with those of any evidence files after that. As a test it mutates them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::{env, fs, io};

use jacobian_fuzz::{AS_JSON, READERS, SEPARATOR, TARGETS};
use jacobian_runtime::{MemoryStore, Runtime, SystemClock, Unattended};
use jacobian_values::{Bytes, Json};
use serde_json::json;

/// Forms that no example shows, each after a line `@@ TARGET`.
const FORMS: &str = include_str!("forms.txt");

/// Binary LRAT and DRAT, each with a deletion.
const BINARY: [(&str, &[u8]); 2] = [
    ("lrat", b"1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0~a\x0a\x04\0\x02\x04\0d\x02\0a\x0c\0\x0a\x06\x08\0"),
    ("drat", b"1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0~a\x04\0d\x02\x04\0a\0"),
];

/// For each target, what it accepts.
#[derive(Default)]
struct Seeds(BTreeMap<&'static str, BTreeSet<Vec<u8>>>);

impl Seeds {
    fn offer(&mut self, name: &str, bytes: &[u8]) -> bool {
        let (name, target) = TARGETS.iter().find(|target| target.0 == name).expect(name);
        let is_accepted = target(bytes);
        self.0.entry(name).or_default().extend(is_accepted.then(|| bytes.to_vec()));
        is_accepted
    }

    /// To each reader of notation, as text or as JSON.
    fn offer_value(&mut self, value: &Json) -> bool {
        let (form, text) = value.as_str().map_or((AS_JSON, value.to_string()), |text| (0, text.to_owned()));
        let choices = (0..READERS.len() as u8).map(|reader| [&[reader | form], text.as_bytes()].concat());
        choices.filter(|bytes| self.offer("notation", bytes)).count() > 0
    }

    fn offer_payload(&mut self, payload: &Json) {
        // Numbers and short words would crowd out the rest, since nearly every reader takes them.
        for value in payload.as_object().into_iter().flat_map(|fields| fields.values()) {
            if value.to_string().len() > 12 {
                self.offer_value(value);
            }
        }
        for (name, field) in [("claims", "claim"), ("claims", "expression"), ("claims", "text"), ("smtlib", "smtlib")] {
            payload[field].as_str().map(|text| self.offer(name, text.as_bytes()));
        }
    }

    fn offer_evidence(&mut self, file: &str) {
        let whole: Json = serde_json::from_str(file).expect("an evidence file");
        let parts = ["relation", "input", "answer", "certificate"].map(|part| (part, whole[part].clone()));
        self.offer("evidence", Json::from_iter(parts).to_string().as_bytes());
        let (input, certificate) = (&whole["input"], &whole["certificate"]);
        let proof = certificate.get("refutation").unwrap_or(certificate);
        let problem = input["smtlib"].as_str().map_or_else(|| input["cnf"].to_string(), str::to_owned);
        let budget = jacobian_values::Budget::unlimited();
        if let Ok(Bytes(steps)) = jacobian_values::Value::read(&proof["proof"], &jacobian_values::Reader::new(&budget))
        {
            self.offer("evidence", file.as_bytes());
            let name = proof["format"].as_str().unwrap_or("alethe");
            self.offer(name, &[problem.as_bytes(), &[SEPARATOR], &steps].concat());
        }
    }

    fn new() -> Self {
        let mut seeds = Seeds::default();
        let capabilities = jacobian_catalog::capabilities();
        let runtime =
            Runtime::new(capabilities.clone(), Arc::new(MemoryStore::default()), Arc::new(SystemClock::default()));
        for listing in capabilities.iter().map(|capability| capability.listing()) {
            for example in listing.examples {
                let payload: Json = serde_json::from_str(example.payload).expect(listing.id);
                seeds.offer_payload(&payload);
                let call = json!({"capability_id": listing.id, "payload": payload, "mode": "VERIFY"});
                let result = runtime.invoke(serde_json::from_value(call).expect("a call"), Arc::new(Unattended));
                if let Some(record) = result.structured["assurance"]["record_uri"].as_str() {
                    seeds.offer_evidence(&runtime.export(record).expect(listing.id));
                }
            }
        }
        for (name, text) in FORMS.split("@@ ").skip(1).filter_map(|form| form.split_once('\n')) {
            let is_accepted = match name {
                "notation" => seeds.offer_value(&text.trim_end().into()),
                _ => seeds.offer(name, text.as_bytes()),
            };
            assert!(is_accepted, "{name} refuses {text}");
        }
        assert!(BINARY.iter().all(|(name, bytes)| seeds.offer(name, bytes)));
        seeds
    }
}

fn main() -> io::Result<()> {
    let (mut seeds, mut arguments) = (Seeds::new(), env::args().skip(1));
    let folder = arguments.next().expect("a folder");
    for path in arguments {
        seeds.offer_evidence(&fs::read_to_string(path)?);
    }
    for (name, inputs) in seeds.0 {
        let folder = Path::new(&folder).join(name);
        fs::create_dir_all(&folder)?;
        inputs.iter().enumerate().try_for_each(|(index, bytes)| fs::write(folder.join(index.to_string()), bytes))?;
    }
    Ok(())
}

#[test]
fn every_target_holds_on_mutated_seeds() {
    let scale: usize = env::var("JACOBIAN_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let seeds = Seeds::new();
    for (name, target) in TARGETS {
        let (seeds, mut random) = (&seeds.0[name], fastrand::Rng::with_seed(0));
        let rounds = (4 * seeds.len()).max(1500) * scale;
        let accepted = seeds.iter().cycle().take(rounds).filter(|seed| {
            let mutant =
                (0..random.u8(1..3)).fold(seed.to_vec(), |bytes, _| jacobian_fuzz::mutate(&bytes, &mut random));
            std::panic::catch_unwind(|| target(&mutant)).unwrap_or_else(|_| panic!("{name}: {}", mutant.escape_ascii()))
        });
        let accepted = accepted.count();
        assert!(accepted > rounds / 100 && accepted < rounds, "{name} accepts {accepted} of {rounds}");
    }
}

#[test]
fn a_byte_order_mark_and_line_ends_change_no_value() {
    let budget = jacobian_values::Budget::unlimited();
    for (choice, text) in Seeds::new().0["notation"].iter().filter_map(|seed| seed.split_first()) {
        let Some(read) = READERS.get(usize::from(*choice)) else { continue };
        let written =
            |text: &str| read(&text.into(), &jacobian_values::Reader::new(&budget)).map(|value| value.written(&budget));
        let text = String::from_utf8_lossy(text);
        let saved = format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"));
        assert_eq!(written(&saved), written(&text), "reader {choice} on {text}");
    }
}
