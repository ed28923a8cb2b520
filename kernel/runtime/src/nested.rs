//! Calls that one capability makes of others. They get its policy and its deadline.

use std::sync::Mutex;
use std::time::Duration;

use jacobian_values::{Budget, Error, Json, Object, Reader};

use crate::invoke::Request;
use crate::reply::View;
use crate::{Capability, Finding, Job, Mode, Runtime};

/// The part of a job that its threads share.
#[derive(Clone, Copy)]
pub struct Producers<'a> {
    pub runtime: &'a Runtime,
    solvers: &'a Mutex<Vec<String>>,
}

impl Producers<'_> {
    /// A capability's answer, unchecked and not stored.
    pub fn ask(
        self,
        capability: &dyn Capability,
        payload: &Object,
        reader: Reader,
        certify: bool,
    ) -> Result<Finding, Error> {
        let Producers { runtime, solvers } = self;
        let (budget, mode) = (reader.budget, Mode::Explore);
        capability.run(
            payload,
            &mut Job {
                runtime,
                budget,
                reader,
                mode,
                certify,
                subject: None,
                solvers,
                is_nested: true,
                lacks_certificate: false.into(),
            },
        )
    }
}

impl<'a> Job<'a> {
    pub fn producers(&self) -> Producers<'a> {
        Producers { runtime: self.runtime, solvers: self.solvers }
    }

    /// A whole call in this job's mode, whose result is stored. In `VERIFY` it can have a record of its own.
    pub fn invoke(&self, id: &str, payload: Json, budget: &Budget) -> Result<Json, Error> {
        let (runtime, started) = (self.runtime, self.runtime.clock.now());
        let (capability, solvers) = (runtime.capability(id)?, Mutex::default());
        let request = Request {
            capability,
            mode: self.mode,
            view: View::Full,
            include_certificate: false,
            solvers,
            allowed: Duration::MAX,
        };
        let outcome = runtime.attempt(&request, Some(payload), budget)?;
        Ok(runtime.conclude(&request, outcome, started, budget)?.structured)
    }
}
