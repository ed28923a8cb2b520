//! Other names for a capability's fields.

use jacobian_check::Statement;
use jacobian_runtime::{Capability, Finding, Job, Listing};
use jacobian_values::{Error, Field, Object};

/// A capability that also takes each first name for the second. Its schema shows only the second.
pub struct Synonyms(pub &'static dyn Capability, pub &'static [(&'static str, &'static str)]);

impl Capability for Synonyms {
    fn listing(&self) -> &Listing {
        self.0.listing()
    }

    fn statement(&self) -> Option<&'static Statement> {
        self.0.statement()
    }

    fn payload_fields(&self) -> Vec<Field> {
        self.0.payload_fields()
    }

    fn output_fields(&self) -> Vec<Field> {
        self.0.output_fields()
    }

    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
        if !self.1.iter().any(|(synonym, _)| payload.contains_key(*synonym)) {
            return self.0.run(payload, job);
        }
        let mut payload = payload.clone();
        for (synonym, name) in self.1 {
            if !payload.contains_key(*name)
                && let Some(value) = payload.remove(*synonym)
            {
                payload.insert((*name).to_owned(), value);
            }
        }
        self.0.run(&payload, job)
    }
}
