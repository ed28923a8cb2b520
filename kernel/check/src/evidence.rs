//! Self-contained evidence files.

use jacobian_values::json::{self, MAX_DEPTH};
use jacobian_values::{Budget, Digest, Error, Json, Problem, refuse_unknown_fields};
use serde_json::json;

use crate::{Checked, Evidence, Gate, Record, Refusal};

const FORMAT: &str = "jacobian-evidence";
const FORMAT_VERSION: u32 = 1;

/// The largest evidence file, in bytes.
pub const EVIDENCE_LIMIT: usize = 1 << 30;

struct Header {
    relation: String,
    relation_version: u32,
    claim_digest: Digest,
}

/// The evidence file for a record and the input, answer and certificate that it names.
pub fn export(record: &Record, [input, answer, certificate]: [Json; 3]) -> String {
    let mut file = json!({
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        // For a person who opens the file. Replay believes none of it.
        "stated": {"claim": record.claim, "conclusion": record.conclusion, "checker": record.checker},
        "relation": record.relation,
        "relation_version": record.relation_version,
        "claim_digest": record.claim_digest,
    });
    for (name, part) in [("input", input), ("answer", answer), ("certificate", certificate)] {
        file[name] = part;
    }
    // One field a line, so that the stated claim is easy to find and a long formula stays compact.
    let lines: Vec<_> =
        file.as_object().into_iter().flatten().map(|(name, json)| format!("  \"{name}\": {json}")).collect();
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

/// What replay found, in the shape of a result.
pub struct Replay {
    pub holds: bool,
    pub report: Json,
}

/// Checks an evidence file from its bytes alone.
pub fn replay(file: &[u8], gate: &Gate, budget: &Budget) -> Replay {
    match check_file(file, gate, budget) {
        Ok(report) => Replay { holds: true, report },
        Err(refusal) => {
            let problem = match *refusal {
                Refusal::Wrong(reason) | Refusal::Explained(reason, _) | Refusal::Open(reason) => {
                    Problem::new("evidence_refused", reason, "")
                }
                Refusal::Unavailable(reason) => Problem::new("checker_unavailable", reason, ""),
                Refusal::Stopped(stop) => stop.into(),
            };
            let report = json!({"conclusion": "UNKNOWN", "assurance": {"level": "HEURISTIC"}, "diagnostics": [Json::from(&problem)]});
            Replay { holds: false, report }
        }
    }
}

fn check_file(file: &[u8], gate: &Gate, budget: &Budget) -> Checked<Json> {
    let (header, [stated, input, answer, certificate]) = read_file(file, budget)?;
    let (relation, version) = (&header.relation, header.relation_version);
    let verified =
        gate.check(&Evidence { relation, version, input: &input, answer: &answer, certificate: &certificate }, budget)?;
    let record = verified.record();
    if record.claim_digest != header.claim_digest {
        return Err(Refusal::wrong("the file was altered: its content does not have its claim_digest"));
    }
    let mut report = json!({
        "relation": record.relation,
        "claim": record.claim,
        "conclusion": record.conclusion,
        "assurance": {"level": "VERIFIED", "method": record.method, "checker": record.checker},
        "scope": record.scope,
        "claim_digest": record.claim_digest,
    });
    if ["claim", "conclusion"].iter().any(|field| stated[field] != report[field]) {
        let message = "the file states its claim or conclusion otherwise; what is shown here is what was checked";
        report["diagnostics"] = json!([Json::from(&Problem::new("stated_otherwise", message, ""))]);
    }
    let [_, answer, _] = verified.into_parts();
    report["output"] = answer.content;
    Ok(report)
}

fn read_file(file: &[u8], budget: &Budget) -> Checked<(Header, [Json; 4])> {
    let unreadable = |why: String| Error::invalid(why, "Make an evidence file with `jacobian export RECORD_URI`.");
    if file.len() > EVIDENCE_LIMIT {
        return Err(jacobian_values::Stop::Limit("the file is larger than the limit of 1 GiB").into());
    }
    let text =
        std::str::from_utf8(file).map_err(|_| Error::invalid("the file is not UTF-8 text", "Save it as UTF-8."))?;
    let Json::Object(mut fields) = json::parse_nested(text, MAX_DEPTH + 2, budget)? else {
        return Err(unreadable("the file is not a JSON object".to_owned()).into());
    };
    let mut take = |name: &str| fields.remove(name).unwrap_or_default();
    if take("format") != FORMAT {
        return Err(unreadable(format!("the file's format is not {FORMAT}")).into());
    }
    if take("format_version") != FORMAT_VERSION {
        return Err(Refusal::unavailable(&format!("this release reads evidence files of version {FORMAT_VERSION}")));
    }
    let parts = ["stated", "input", "answer", "certificate"].map(take);
    refuse_unknown_fields(&fields, &["relation", "relation_version", "claim_digest"])
        .map_err(|error| unreadable(Problem::from(error).message))?;
    let fields = Json::Object(fields);
    let lacks = |what: &str| unreadable(["the file has no ", what].concat());
    let relation = fields["relation"].as_str().ok_or_else(|| lacks("`relation` that is text"))?.to_owned();
    let version = fields["relation_version"].as_u64().and_then(|version| version.try_into().ok());
    let relation_version = version.ok_or_else(|| lacks("`relation_version` that is a whole number below 2^32"))?;
    let digest = fields["claim_digest"].as_str().and_then(Digest::parse);
    let claim_digest = digest.ok_or_else(|| lacks("`claim_digest` that is sha256: and 64 hexadecimal digits"))?;
    Ok((Header { relation, relation_version, claim_digest }, parts))
}
