//! Capabilities over the store, which have no relation of their own.

use jacobian_check::{Only, Statement};
use jacobian_runtime::{Capability, Example, Finding, Job, Listing, Provider, StoredResult, Subject};
use jacobian_values::{Error, Field, Fields, Json, Object, Reader, Value, fields, refuse_unknown_fields};

use crate::tool::Tool;

pub static CAPABILITIES: &[&dyn Capability] = &[&VerifyResult, &PUT_ARTIFACT];

fields! {
    struct Earlier {
        /// From an earlier reply.
        result_uri: String,
    }
}

struct VerifyResult;

impl Capability for VerifyResult {
    fn listing(&self) -> &Listing {
        &Listing {
            id: "result.verify",
            title: "Verify an earlier result",
            description: "Checks a stored result by its own relation. If it has no certificate yet, one is found \
                first. The example is the result of integer.compute.gcd's first example.",
            tags: "check, recheck, confirm, previous, stored, uri, certify, last answer",
            paraphrases: "double-check an answer that the server already gave; validate a saved computation by its \
                certificate; upgrade an explored result to a verified one; independently audit a prior output",
            provider: Provider::JACOBIAN,
            examples: &[Example {
                payload: r#"{"result_uri": "artifact://sha256/8f6606dbb264bd08d5f70ff41f708978feb7472744d2bbe82004e4d4f3b38db0"}"#,
                value: r#""6""#,
            }],
        }
    }

    fn statement(&self) -> Option<&'static Statement> {
        None
    }

    fn payload_fields(&self) -> Vec<Field> {
        Earlier::fields()
    }

    fn output_fields(&self) -> Vec<Field> {
        Only::<Json>::fields()
    }

    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
        let (runtime, budget) = (job.runtime, job.budget);
        refuse_unknown_fields(payload, Earlier::NAMES)?;
        let Earlier { result_uri } = Earlier::read_fields(payload, &job.reader)?;
        let StoredResult { output, origin } =
            runtime.result(&result_uri, budget).map_err(|error| error.at("result_uri"))?;
        let unverifiable = |why: &str| Error::new("nothing_to_verify", why, "").at("result_uri");
        let origin = origin.ok_or_else(|| unverifiable("that result holds no answer to a claim"))?;
        let statement = jacobian_check::relation(&origin.relation).map(|relation| relation.statement());
        let statement = statement.filter(|statement| statement.version == origin.relation_version);
        let statement = statement.ok_or_else(|| unverifiable("this release does not know that result's relation"))?;
        let input = runtime.part(origin.input, budget)?;

        let certificate = match origin.certificate {
            Some(digest) => Some(runtime.part(digest, budget)?),
            None if job.certify => {
                let mut payload = origin.options.clone();
                payload.extend(input.as_object().cloned().unwrap_or_default());
                job.reader = Reader::canonical(budget);
                match runtime.capability(&origin.producer)?.run(&payload, job)? {
                    Finding::Answer(_, certificate) => certificate,
                    nothing => return Ok(nothing),
                }
            }
            None => None,
        };
        job.subject = Some(Subject {
            statement,
            input,
            source: origin.source,
            producer: origin.producer,
            options: origin.options,
        });
        Ok(Finding::Answer(output, certificate))
    }
}

static PUT_ARTIFACT: Tool<Only<Json>> = Tool {
    listing: Listing {
        id: "artifact.put",
        title: "Store a value for reuse",
        description: "Stores any JSON value, so that later payloads can hold its `result_uri` in its place. \
            Nothing is claimed about it.",
        tags: "save, keep, upload, remember, large input",
        paraphrases: "stash data and get a handle to refer to it later; avoid resending a big matrix or graph; \
            persist or cache a JSON object; register an input once for use in many calls",
        provider: Provider::JACOBIAN,
        examples: &[Example { payload: r#"{"value": ["x + y^2", "y"]}"#, value: r#"["x + y^2", "y"]"# }],
    },
    output: Only::<Json>::fields,
    run: |value, job| Ok(Finding::Answer(value.write(job.budget)?, None)),
};
