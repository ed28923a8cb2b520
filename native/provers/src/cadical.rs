//! CaDiCaL, as a child process.
//!
//! A job is `{"dimacs": text, "proof": bool}`. The report's bytes are all that the solver printed: the binary proof,
//! if one was asked for, then its `s` and `v` lines. The report's `format` is `lrat` or `drat`.

use std::path::PathBuf;
use std::process::Command;

use jacobian_runtime::{Prover, Report, prover_failed, prover_missing};
use jacobian_values::{Budget, Error, Json, MEMORY_LIMIT, Problem, Stop, shortened};
use serde_json::json;

use crate::child::{Child, printed_by};
use crate::locate::{self, Found};

const NAME: &str = "cadical";

pub(crate) struct Cadical;

struct Program {
    path: PathBuf,
    version: String,
}

static FOUND: Found<Program> = Found::new();

fn find() -> Option<Program> {
    locate::programs(NAME, NAME).into_iter().find_map(|path| {
        let version = printed_by(Command::new(&path).arg("--version"))?;
        Some(Program { path, version: shortened(version.lines().next()?, 40) })
    })
}

impl Program {
    /// Releases before 2 write no LRAT, or number its binary steps otherwise. Some call themselves `sc2021`.
    fn writes_lrat(&self) -> bool {
        self.version.split('.').next().and_then(|major| major.parse::<u32>().ok()).is_some_and(|major| major >= 2)
    }
}

impl Prover for Cadical {
    fn name(&self) -> &'static str {
        NAME
    }

    fn version(&self) -> Option<String> {
        Some(FOUND.get(find)?.version.clone())
    }

    fn run(&self, job: &Json, budget: &Budget) -> Result<Report, Error> {
        let program = FOUND.get(find).ok_or_else(|| prover_missing(NAME))?;
        let mut command = Command::new(&program.path);
        command.arg("-q");
        // CaDiCaL takes options from variables too, and some would change what it prints.
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"CADICAL_")) {
            command.env_remove(name);
        }
        if job["proof"] == true {
            command.args(program.writes_lrat().then_some("--lrat")).args(["-", "-"]);
        }
        let child = Child::spawn(&mut command).map_err(|error| {
            FOUND.forget();
            prover_failed(NAME, error)
        })?;
        child.limit_memory(MEMORY_LIMIT);
        child.send(job["dimacs"].as_str().unwrap_or_default().into());
        let finished = child.finish(budget)?;
        match finished.status.code() {
            Some(0 | 10 | 20) => {
                let format = if program.writes_lrat() { "lrat" } else { "drat" };
                Ok(Report { json: json!({"format": format}), bytes: finished.output })
            }
            _ if finished.errors.contains("bad_alloc") => Err(Stop::MEMORY.into()),
            _ => Err(prover_failed(NAME, format!("it ended with {}. {}", finished.status, finished.errors))),
        }
    }
}

pub(crate) fn install() -> Result<(), Problem> {
    crate::conda::install("cadical>=2", &locate::home(NAME)?)?;
    FOUND.forget();
    Ok(())
}
