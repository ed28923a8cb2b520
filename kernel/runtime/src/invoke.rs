//! One call, from its arguments to its reply.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jacobian_check::{Evidence, Refusal};
use jacobian_values::{Budget, Error, Json, Object, Problem, Reader, Stop, json};

use crate::arguments::{Arguments, wrong};
use crate::outcome::{Outcome, Standing};
use crate::provers::blames_prover;
use crate::reply::View;
use crate::{Caller, Capability, Finding, Job, Mode, Reply, Runtime, Source, Subject, host, knowledge};

/// The time that a call gets unless it asks for another.
pub const DEFAULT_SECONDS: u64 = 50;

/// The bytes that one request may hold.
pub const REQUEST_LIMIT: usize = 64 << 20;

pub fn request_too_large() -> Problem {
    Problem::new("limit", "the request is larger than the limit of 64 MiB", "Send a smaller one.")
}

pub(crate) struct Request {
    pub capability: &'static dyn Capability,
    pub mode: Mode,
    pub view: View,
    pub include_certificate: bool,
    pub solvers: Mutex<Vec<String>>,
    pub allowed: Duration,
}

impl Runtime {
    /// `capability.invoke`.
    pub fn invoke(&self, arguments: Object, caller: Arc<dyn Caller>) -> Reply {
        let started = self.clock.now();
        let (request, payload) = match self.request(arguments, caller.longest_call()) {
            Ok(read) => read,
            Err(problem) => return Reply::refusal(problem),
        };
        let budget = host::budget(self.clock.clone(), caller, request.allowed);
        let outcome = catch_unwind(AssertUnwindSafe(|| self.attempt(&request, payload, &budget)))
            .unwrap_or_else(|_| Ok(Outcome::fault(None, "the call crashed".to_owned())));
        match outcome.and_then(|outcome| self.conclude(&request, outcome, started, &budget)) {
            Ok(reply) => reply,
            Err(problem) => Reply::refusal(problem).with_example(request.capability.listing()),
        }
    }

    fn request(&self, arguments: Object, longest: Option<Duration>) -> Result<(Request, Option<Json>), Problem> {
        let known = ["capability_id", "payload", "mode", "view", "timeout_seconds", "include_certificate"];
        let mut arguments = Arguments::new(arguments, &known).map_err(|error| {
            let problem = Problem::from(error);
            Problem { fix: format!("{} A capability's own fields go inside `payload`.", problem.fix), ..problem }
        })?;
        let id = arguments.text("capability_id")?;
        let missing =
            || Problem::new("invalid_argument", "`capability_id` is missing", "Describe with a query finds one.");
        let capability = self.capability(&id.ok_or_else(missing)?)?;
        let seconds = arguments.number("timeout_seconds")?.unwrap_or(DEFAULT_SECONDS as f64);
        let allowed = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        if let Some(longest) = longest.filter(|longest| allowed > *longest) {
            let message = format!("`timeout_seconds` is above the limit of {} s", longest.as_secs());
            return Err(Problem::new(
                "limit",
                message,
                "Ask for less, or use the command line, which has no such limit.",
            ));
        }
        let views = [("STANDARD", View::Standard), ("SUMMARY", View::Summary), ("FULL", View::Full)];
        // A page of matches is as short as its `limit` makes it, and useless once cut. So is a file's text.
        let is_whole = capability.listing().id == knowledge::SEARCH || capability.listing().domain() == "spec";
        let usual_view = if is_whole { View::Full } else { View::Standard };
        let request = Request {
            capability,
            mode: arguments.mode()?.unwrap_or(capability.listing().default_mode()),
            view: arguments.choice("view", &views)?.unwrap_or(usual_view),
            include_certificate: arguments.flag("include_certificate")?,
            solvers: Mutex::default(),
            allowed,
        };
        self.policy.permit(capability.listing().id, request.mode)?;
        Ok((request, arguments.take("payload")))
    }

    fn payload(&self, request: &Request, payload: Option<Json>, budget: &Budget) -> Result<Object, Error> {
        budget.begin("reading")?;
        let mut payload = match payload {
            Some(Json::String(text)) if text.len() > REQUEST_LIMIT => return Err(request_too_large().into()),
            Some(Json::String(text)) if !text.starts_with("artifact://") => json::parse(&text, budget)?,
            other => other.unwrap_or_else(|| Object::new().into()),
        };
        self.resolve_payload(&mut payload, request.capability, budget)?;
        match payload {
            Json::Object(fields) => Ok(fields),
            other => Err(wrong("payload", &other, "an object").into()),
        }
    }

    pub(crate) fn attempt(
        &self,
        request: &Request,
        payload: Option<Json>,
        budget: &Budget,
    ) -> Result<Outcome, Problem> {
        let certify = request.mode == Mode::Verify || request.include_certificate;
        let (reader, solvers) = (Reader::new(budget), &request.solvers);
        let runtime = self.in_mode(request.mode);
        let mut job = Job {
            runtime: &runtime,
            budget,
            reader,
            mode: request.mode,
            certify,
            subject: None,
            solvers,
            is_nested: false,
            lacks_certificate: false.into(),
        };
        let found =
            self.payload(request, payload, budget).and_then(|payload| request.capability.run(&payload, &mut job));
        // A stored result is checked in the name of the capability that made it.
        job.subject.iter().try_for_each(|subject| self.policy.permit(&subject.producer, request.mode))?;
        let standing = match (found, &job.subject) {
            (Err(Error::Invalid(problem)), _) if blames_prover(&problem) => Standing::LetDown(*problem),
            (Err(Error::Invalid(problem)), _) => return Err(*problem),
            (Err(Error::Stopped(stop @ Stop::Limit(_))), None) => return Err(stop.into()),
            (Err(Error::Stopped(stop)), _) => Standing::Unanswered { searched: None, stopped: Some(stop) },
            (Ok(Finding::Nothing { searched, stopped }), _) => {
                Standing::Unanswered { searched: Some(searched), stopped }
            }
            (Ok(Finding::Partial { best, obligation, stopped }), _) => Standing::Partial { best, obligation, stopped },
            (Ok(Finding::Opinion(opinion)), _) => Standing::Opinion(opinion),
            (Ok(Finding::Answer(output, _)), None) => Standing::Unclaimed(output),
            (Ok(Finding::Answer(answer, certificate)), Some(subject)) => {
                match self.judge(request.mode, subject, answer, certificate, budget) {
                    Ok(standing) => standing,
                    Err(fault) => return Ok(Outcome::fault(job.subject, fault)),
                }
            }
        };
        Ok(Outcome { subject: job.subject, standing })
    }

    /// An error is the producer's own fault.
    fn judge(
        &self,
        mode: Mode,
        subject: &Subject,
        answer: Json,
        certificate: Option<Json>,
        budget: &Budget,
    ) -> Result<Standing, String> {
        // A caller's evidence has no standing of its own, so even exploring it means checking it.
        if mode == Mode::Explore && subject.source == Source::Producer {
            return Ok(Standing::Computed { answer, certificate, unchecked: None });
        }
        let evidence = Evidence {
            relation: subject.statement.id,
            version: subject.statement.version,
            input: &subject.input,
            answer: &answer,
            certificate: certificate.as_ref().ok_or("the producer gave no certificate")?,
        };
        Ok(match (self.gate.check(&evidence, budget), subject.source) {
            (Ok(verified), _) if mode == Mode::Verify => Standing::Verified(Box::new(verified)),
            (Ok(accepted), _) => {
                let [_, answer, _] = accepted.into_parts();
                Standing::Computed { answer: answer.content, certificate, unchecked: None }
            }
            (Err(Refusal::Wrong(why) | Refusal::Explained(why, _)), Source::Producer) => {
                return Err(format!("the checker refused the answer: {why}"));
            }
            (Err(refusal), Source::Producer) => Standing::Computed { answer, certificate, unchecked: Some(refusal) },
            (Err(refusal), Source::Caller) => Standing::Refused { answer, refusal },
        })
    }
}
