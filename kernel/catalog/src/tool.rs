//! A capability with no relation of its own.

use jacobian_check::Statement;
use jacobian_runtime::{Capability, Finding, Job, Listing, Mode};
use jacobian_values::{Error, Field, Fields, Object, refuse_unknown_fields};

pub struct Tool<P> {
    pub listing: Listing,
    pub output: fn() -> Vec<Field>,
    pub run: fn(P, &Job) -> Result<Finding, Error>,
}

impl<P: Fields> Capability for Tool<P> {
    fn listing(&self) -> &Listing {
        &self.listing
    }

    fn statement(&self) -> Option<&'static Statement> {
        None
    }

    fn modes(&self) -> &'static [Mode] {
        if self.listing.default_mode() == Mode::Verify { &[Mode::Explore, Mode::Verify] } else { &[Mode::Explore] }
    }

    fn payload_fields(&self) -> Vec<Field> {
        P::fields()
    }

    fn output_fields(&self) -> Vec<Field> {
        (self.output)()
    }

    fn run(&self, payload: &Object, job: &mut Job) -> Result<Finding, Error> {
        refuse_unknown_fields(payload, P::NAMES)?;
        (self.run)(P::read_fields(payload, &job.reader)?, job)
    }
}
