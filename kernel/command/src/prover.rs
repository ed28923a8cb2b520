//! `jacobian prover`.

use jacobian_runtime::Runtime;
use jacobian_values::{Json, Problem};

use crate::options::Prover;
use crate::session::Session;
use crate::{Exit, render};

pub(crate) fn run(session: &Session, runtime: &Runtime, command: Prover) -> Result<Exit, Problem> {
    if let Prover::Install { name } = command {
        session.system.install_prover(&name)?;
        if runtime.prover_version(&name).is_none() {
            return Err(Problem::new("install_failed", format!("{name} was installed, but does not run here"), ""));
        }
    }
    let row = |(name, state): (&String, &Json)| (name.clone(), render::plain(state));
    session.show(&runtime.prover_status(), |status| {
        render::printable(&render::table(&status.as_object().into_iter().flatten().map(row).collect::<Vec<_>>(), ""))
    })
}
