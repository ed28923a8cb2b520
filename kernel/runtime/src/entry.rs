//! The usual capability: one relation, and one typed function that proposes its answers.

use jacobian_check::{Relation, Statement};
use jacobian_values::{Error, Field, Fields, Json, Object, Value, refuse_unknown_fields};

use crate::{Capability, Finding, Job, Listing, Source, Subject};

/// The payload holds the fields of the relation's input `I` and of the options `O` side by side. Options are no
/// part of the claim: a search's bound, or the caller's own evidence.
pub struct Entry<I: 'static, O, A: 'static, C: 'static> {
    pub listing: Listing,
    pub relation: &'static Relation<I, A, C>,
    pub source: Source,
    pub produce: Produce<I, O, A, C>,
}

type Produce<I, O, A, C> = fn(&I, &O, &Job) -> Result<Finding<A, C>, Error>;

impl<I: Fields, O: Fields, A: Fields, C: Value> Capability for Entry<I, O, A, C> {
    fn listing(&self) -> &Listing {
        &self.listing
    }

    fn statement(&self) -> Option<&'static Statement> {
        Some(&self.relation.statement)
    }

    fn payload_fields(&self) -> Vec<Field> {
        let mut fields: Vec<_> = I::fields().into_iter().chain(O::fields()).collect();
        fields.sort_by_key(|field| !field.required);
        fields
    }

    fn output_fields(&self) -> Vec<Field> {
        A::fields()
    }

    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
        refuse_unknown_fields(payload, &[I::NAMES, O::NAMES].concat())?;
        let (budget, reader) = (job.budget, job.reader.within(payload)?);
        let (input, options) = (I::read_fields(payload, &reader)?, O::read_fields(payload, &reader)?);
        job.subject = Some(Subject {
            statement: &self.relation.statement,
            input: input.write(budget)?,
            source: self.source,
            producer: self.listing.id.to_owned(),
            options: Object::new(),
        });
        budget.begin("computing")?;
        Ok(match (self.produce)(&input, &options, job)? {
            Finding::Nothing { searched, stopped } => Finding::Nothing { searched, stopped },
            Finding::Partial { best, obligation, stopped } => Finding::Partial { best, obligation, stopped },
            Finding::Answer(answer, certificate) => {
                if let (None, Some(subject)) = (&certificate, &mut job.subject) {
                    subject.options = options.write_fields(budget)?;
                }
                let certificate: Option<Json> = certificate.map(|certificate| certificate.write(budget)).transpose()?;
                Finding::Answer(answer.write(budget)?, certificate)
            }
        })
    }
}
