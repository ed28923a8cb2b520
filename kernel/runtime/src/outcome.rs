//! From how a call ended to the result that is stored and shown.

use std::time::Duration;

use jacobian_check::{Conclusion, Part, Refusal, Verified, claim_digest};
use jacobian_values::{Budget, Digest, Json, Object, Problem, Stop, json};
use serde_json::json;

use crate::invoke::Request;
use crate::reply::internal_fault;
use crate::{Mode, Opinion, Origin, Reply, Runtime, Subject};

/// In bytes, with its input and certificate.
const LONG_RESULT: usize = 4 << 20;

pub(crate) struct Outcome {
    pub subject: Option<Subject>,
    pub standing: Standing,
}

pub(crate) enum Standing {
    Verified(Box<Verified>),
    /// A producer's answer, and why a check that was asked for did not settle it.
    Computed {
        answer: Json,
        certificate: Option<Json>,
        unchecked: Option<Refusal>,
    },
    /// The caller's evidence was not accepted.
    Refused {
        answer: Json,
        refusal: Refusal,
    },
    Unanswered {
        searched: Option<String>,
        stopped: Option<Stop>,
    },
    Partial {
        best: Json,
        obligation: String,
        stopped: Stop,
    },
    /// An outside prover is missing, or failed.
    LetDown(Problem),
    /// A value about which nothing is claimed.
    Unclaimed(Json),
    Opinion(Box<Opinion>),
    Fault(String),
}

impl Outcome {
    pub fn fault(subject: Option<Subject>, what: String) -> Self {
        Outcome { subject, standing: Standing::Fault(what) }
    }
}

/// A result being written. It starts as the weakest one, and each standing raises only what it has earned.
struct Draft {
    status: &'static str,
    claim: Option<String>,
    conclusion: Conclusion,
    assurance: Json,
    output: Json,
    scope: String,
    completeness: &'static str,
    claim_digest: Option<Digest>,
    obligations: Vec<String>,
    diagnostics: Vec<Problem>,
    origin: Option<Origin>,
    certificate: Option<Json>,
    documents: Vec<(Digest, Vec<u8>)>,
    parts: Vec<Part>,
}

impl Draft {
    fn of(Outcome { subject, standing }: Outcome, request: &Request) -> Self {
        let mut draft = Draft {
            status: "COMPLETED",
            claim: None,
            conclusion: Conclusion::Unknown,
            assurance: json!({"level": "HEURISTIC"}),
            output: json!({"value": null}),
            scope: "Nothing is established.".to_owned(),
            completeness: "UNKNOWN",
            claim_digest: None,
            obligations: Vec::new(),
            diagnostics: Vec::new(),
            origin: None,
            certificate: None,
            documents: Vec::new(),
            parts: Vec::new(),
        };
        match (standing, subject) {
            (Standing::Verified(verified), Some(subject)) => draft.verified(*verified, subject),
            (Standing::Computed { answer, certificate, unchecked }, Some(subject)) => {
                draft.computed(subject, answer, certificate);
                unchecked.into_iter().for_each(|refusal| draft.not_accepted(refusal));
            }
            (standing, subject) => {
                let asserted = if let Standing::Refused { answer, .. } = &standing { answer } else { &Json::Null };
                draft.claim = subject.map(|subject| subject.statement.words(&subject.input, asserted));
                draft.unsettled(standing, request.mode);
            }
        }
        draft
    }

    fn verified(&mut self, verified: Verified, subject: Subject) {
        let (record, bytes) = (verified.record().clone(), verified.record().bytes());
        let [input, mut answer, mut certificate] = verified.into_parts();
        let digest = Digest::of(&bytes);
        self.assurance = json!({"level": "VERIFIED", "method": record.method, "checker": record.checker, "record_uri": digest.uri()});
        (self.claim, self.conclusion, self.scope) = (Some(record.claim), record.conclusion, record.scope);
        (self.completeness, self.claim_digest) = ("COMPLETE", Some(record.claim_digest));
        (self.output, self.certificate) = (answer.content.take(), Some(certificate.content.take()));
        self.origin = Some(origin(subject, input.digest, Some(certificate.digest)));
        self.documents.push((digest, bytes));
        self.parts.extend([input, answer, certificate]);
    }

    fn computed(&mut self, mut subject: Subject, answer: Json, certificate: Option<Json>) {
        let statement = subject.statement;
        self.claim = Some(statement.words(&subject.input, &answer));
        self.conclusion = statement.verdict(&answer).0;
        self.assurance = json!({"level": "COMPUTED"});
        (self.scope, self.completeness) = (statement.scope.to_owned(), "COMPLETE");
        let (input, answer, mut certificate) =
            (Part::new(subject.input.take()), Part::new(answer), certificate.map(Part::new));
        self.claim_digest = Some(claim_digest(statement.id, statement.version, input.digest, answer.digest));
        self.output = answer.content;
        self.certificate = certificate.as_mut().map(|part| part.content.take());
        self.origin = Some(origin(subject, input.digest, certificate.as_ref().map(|part| part.digest)));
        self.parts.extend([input].into_iter().chain(certificate));
    }

    fn unsettled(&mut self, standing: Standing, mode: Mode) {
        match standing {
            Standing::Refused { refusal, .. } => self.not_accepted(refusal),
            Standing::Unanswered { searched, stopped } => {
                if let Some(searched) = searched {
                    (self.scope, self.completeness) = (searched, "PARTIAL");
                    self.obligations
                        .push("The search found nothing, which does not show that there is nothing.".to_owned());
                }
                stopped.into_iter().for_each(|stop| self.stopped(stop));
            }
            Standing::Partial { best, obligation, stopped } => {
                self.output.as_object_mut().expect("an output").extend(best.as_object().cloned().unwrap_or_default());
                self.assurance = json!({"level": "COMPUTED"});
                (self.scope, self.completeness) = ("The best found so far, unchecked.".to_owned(), "PARTIAL");
                self.obligations.push(obligation);
                self.stopped(stopped);
            }
            Standing::LetDown(problem) => {
                self.status = "ERROR";
                self.diagnostics.push(problem);
            }
            Standing::Unclaimed(output) => {
                (self.claim, self.output) = (Some("Nothing is claimed about this value.".to_owned()), output);
                if mode == Mode::Verify {
                    self.diagnostics.push(Problem::new("no_checker", "this capability makes no claim to verify", ""));
                }
            }
            Standing::Opinion(opinion) => {
                let Opinion { claim, conclusion, scope, output, stopped } = *opinion;
                (self.claim, self.scope, self.output, self.completeness) = (Some(claim), scope, output, "PARTIAL");
                match stopped {
                    Some(stop) => self.stopped(stop),
                    None => self.conclusion = conclusion,
                }
            }
            Standing::Fault(what) => {
                self.status = "ERROR";
                self.diagnostics.push(internal_fault(what));
            }
            Standing::Verified(_) | Standing::Computed { .. } => unreachable!("an answer is judged with its subject"),
        }
    }

    fn not_accepted(&mut self, refusal: Refusal) {
        let conclusion = std::mem::replace(&mut self.conclusion, Conclusion::Unknown);
        match refusal {
            Refusal::Open(obligation) => {
                self.conclusion = conclusion;
                self.obligations.push(obligation);
            }
            Refusal::Wrong(why) => {
                let fix = "Refused evidence says nothing about the claim, either way.";
                self.diagnostics.push(Problem::new("evidence_refused", why, fix));
            }
            Refusal::Explained(why, fields) => {
                self.output.as_object_mut().expect("an output").extend(fields.as_object().cloned().unwrap_or_default());
                self.not_accepted(Refusal::Wrong(why));
            }
            Refusal::Unavailable(why) => self.diagnostics.push(Problem::new("checker_unavailable", why, "")),
            Refusal::Stopped(stop) => {
                self.obligations.push("The check did not finish.".to_owned());
                self.stopped(stop);
            }
        }
    }

    fn stopped(&mut self, stop: Stop) {
        self.status = match stop {
            Stop::Timeout => "TIMEOUT",
            Stop::Cancelled => "CANCELLED",
            Stop::Limit(_) => "ERROR",
        };
        self.diagnostics.push(stop.into());
    }
}

fn origin(
    Subject { statement, source, producer, options, .. }: Subject,
    input: Digest,
    certificate: Option<Digest>,
) -> Origin {
    Origin {
        relation: statement.id.to_owned(),
        relation_version: statement.version,
        source,
        producer,
        options,
        input,
        certificate,
    }
}

impl Runtime {
    /// Stores the result, and only then shows it.
    pub(crate) fn conclude(
        &self,
        request: &Request,
        outcome: Outcome,
        started: Duration,
        budget: &Budget,
    ) -> Result<Reply, Problem> {
        let mut draft = Draft::of(outcome, request);
        let fields = [
            ("capability_id", request.capability.listing().id.into()),
            ("execution", json!({"status": draft.status})),
            ("claim", draft.claim.as_deref().unwrap_or("The call ended before its claim was known.").into()),
            ("conclusion", json!(draft.conclusion)),
            ("assurance", draft.assurance),
            ("output", draft.output),
            ("scope", draft.scope.into()),
            ("completeness", draft.completeness.into()),
            ("obligations", json!(draft.obligations)),
            ("diagnostics", json!(draft.diagnostics)),
            ("claim_digest", json!(draft.claim_digest)),
        ];
        let is_empty = |json: &Json| json.is_null() || json.as_array().is_some_and(Vec::is_empty);
        let mut result: Object = fields
            .into_iter()
            .filter(|(_, json)| !is_empty(json))
            .map(|(name, json)| (name.to_owned(), json))
            .collect();
        if draft.claim.is_some() {
            let stored_only = [("kind", &json!("result")), ("origin", &json!(draft.origin))];
            let bytes =
                json::canonical_object(result.iter().map(|(name, json)| (name.as_str(), json)).chain(stored_only));
            // Storing and printing a long result cannot be interrupted, so a late cancellation is heard before them.
            let length = bytes.len() + draft.parts.iter().map(|part| part.bytes.len()).sum::<usize>();
            if length > LONG_RESULT && draft.completeness == "COMPLETE" && budget.poll() == Err(Stop::Cancelled) {
                return Err(Stop::Cancelled.into());
            }
            let digest = Digest::of(&bytes);
            draft.documents.push((digest, bytes));
            self.keep(&draft.documents, &draft.parts)?;
            let uri = digest.uri();
            if draft.origin.is_some() && result["assurance"]["level"] != "VERIFIED" {
                let call = json!({"relation": "verify_with", "capability_id": "result.verify", "payload": {"result_uri": uri}});
                result.insert("relationships".to_owned(), json!([call]));
            }
            result.insert("result_uri".to_owned(), uri.into());
        }
        if let Some(certificate) = draft.certificate.filter(|_| request.include_certificate) {
            result.insert("certificate".to_owned(), certificate);
        }
        result["execution"]["runtime_ms"] = (self.clock.now().saturating_sub(started).as_millis() as u64).into();
        if let Some(solvers) = request.solvers.lock().ok().filter(|solvers| !solvers.is_empty()) {
            result["execution"]["solver"] = solvers.join(", ").into();
        }
        Ok(Reply::result(result, request.view, draft.status == "ERROR"))
    }
}
