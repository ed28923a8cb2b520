//! The usual capability: one relation, and one typed function that proposes its answers.

use jacobian_check::{Relation, Statement};
use jacobian_values::erased::{self, Boxed};
use jacobian_values::{Arrange, Error, Field, Fields, Json, Object, Reader, Value, refuse_unknown_fields};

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
        fields.arrange_by_key(|field| !field.required);
        fields
    }

    fn output_fields(&self) -> Vec<Field> {
        A::fields()
    }

    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
        let erased = ErasedEntry {
            listing: &self.listing,
            statement: &self.relation.statement,
            source: self.source,
            names: [I::NAMES, O::NAMES],
            readers: [read::<I>, read::<O>],
            produce: &|input, options, job| {
                Ok(match (self.produce)(erased::borrow(input), erased::borrow(options), job)? {
                    Finding::Answer(answer, certificate) => {
                        Finding::Answer(Box::new(answer) as Boxed, certificate.map(|found| Box::new(found) as Boxed))
                    }
                    Finding::Nothing { searched, stopped } => Finding::Nothing { searched, stopped },
                    Finding::Partial { best, obligation, stopped } => Finding::Partial { best, obligation, stopped },
                    Finding::Opinion(opinion) => Finding::Opinion(opinion),
                })
            },
        };
        erased.run(payload, job)
    }
}

type ReadFields = fn(&Object, &Reader) -> Result<Boxed, Error>;

type ErasedProduce<'a> = dyn Fn(&Boxed, &Boxed, &Job) -> Result<Finding<Boxed, Boxed>, Error> + 'a;

fn read<T: Fields>(payload: &Object, reader: &Reader) -> Result<Boxed, Error> {
    T::read_fields(payload, reader).map(|fields| Box::new(fields) as Boxed)
}

/// An entry without its types, so that all entries share the code that runs one.
struct ErasedEntry<'a> {
    listing: &'a Listing,
    statement: &'static Statement,
    source: Source,
    /// For the input and the options.
    names: [&'a [&'a str]; 2],
    readers: [ReadFields; 2],
    produce: &'a ErasedProduce<'a>,
}

impl ErasedEntry<'_> {
    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
        if !payload.keys().all(|key| self.names.iter().any(|names| names.contains(&key.as_str()))) {
            refuse_unknown_fields(payload, &self.names.concat())?;
        }
        let (budget, reader) = (job.budget, job.reader.within(payload)?);
        let (input, options) = (self.readers[0](payload, &reader)?, self.readers[1](payload, &reader)?);
        if !job.is_nested {
            job.subject = Some(Subject {
                statement: self.statement,
                input: input.written(budget)?,
                source: self.source,
                producer: self.listing.id.to_owned(),
                options: Object::new(),
            });
            budget.begin("computing")?;
        }
        Ok(match (self.produce)(&input, &options, job)? {
            Finding::Nothing { searched, stopped } => Finding::Nothing { searched, stopped },
            Finding::Partial { best, obligation, stopped } => Finding::Partial { best, obligation, stopped },
            Finding::Opinion(opinion) => Finding::Opinion(opinion),
            Finding::Answer(answer, certificate) => {
                let certificate = certificate.filter(|_| !*job.lacks_certificate.get_mut());
                if let (None, Some(subject)) = (&certificate, &mut job.subject)
                    && let Json::Object(written) = options.written(budget)?
                {
                    subject.options = written;
                }
                let certificate = certificate.filter(|_| job.certify || !job.is_nested);
                let certificate = certificate.map(|certificate| certificate.written(budget)).transpose()?;
                Finding::Answer(answer.written(budget)?, certificate)
            }
        })
    }
}
