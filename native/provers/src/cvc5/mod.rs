//! cvc5, as a child process: its own command, or a copy of this program that loads its library.
//!
//! A job is `{"smtlib": text}`, and the report's bytes are all that cvc5 printed.

mod library;
mod wheel;

use std::path::PathBuf;
use std::process::Command;

use jacobian_runtime::{Prover, Report, prover_failed, prover_missing};
use jacobian_values::{Budget, Error, Json, MEMORY_LIMIT, Problem, Stop, shortened};
pub use library::{serve_cvc5, serve_cvc5_if_asked, set_cvc5_host};

use crate::child::{Child, printed_by};
use crate::locate::{self, Found};

const NAME: &str = "cvc5";

/// Earlier releases leave holes in many of their Alethe proofs.
const OLDEST: [u32; 2] = [1, 4];

pub(crate) struct Cvc5;

enum Form {
    Command(PathBuf),
    /// The folder that the wheel was unpacked into.
    Wheel(PathBuf),
}

struct Solver {
    form: Form,
    version: String,
}

static FOUND: Found<Solver> = Found::new();

fn if_recent(form: Form, version: &str) -> Option<Solver> {
    let mut numbers = version.split('.').map(str::parse::<u32>);
    let release = [numbers.next()?.ok()?, numbers.next()?.ok()?];
    (release >= OLDEST).then(|| Solver { form, version: shortened(version, 40) })
}

fn find() -> Option<Solver> {
    let command = |path: PathBuf| {
        // The first line is "cvc5 1.4.2 [git …]", or in some releases "This is cvc5 version 1.2.0".
        let banner = printed_by(Command::new(&path).arg("--version"))?;
        let version = banner.split_whitespace().find(|word| word.starts_with(|first: char| first.is_ascii_digit()))?;
        if_recent(Form::Command(path), version)
    };
    locate::programs(NAME, NAME).into_iter().find_map(command).or_else(|| installed(locate::home(NAME).ok()?))
}

fn installed(folder: PathBuf) -> Option<Solver> {
    let version = wheel::version(&folder)?;
    if_recent(Form::Wheel(folder), &version)
}

impl Solver {
    fn run(&self, script: &str, budget: &Budget) -> Result<Vec<u8>, Error> {
        let child = match &self.form {
            Form::Command(path) => Child::spawn(Command::new(path).args(["--lang=smt2", "--no-interactive"])),
            Form::Wheel(folder) => library::host(folder).and_then(|mut command| Child::spawn(&mut command)),
        };
        let child = child.map_err(|error| prover_failed(NAME, error))?;
        child.limit_memory(MEMORY_LIMIT);
        child.send(script.into());
        let finished = child.finish(budget)?;
        let printed = String::from_utf8_lossy(&finished.output);
        let is_exhausted = |text: &str| text.contains("bad_alloc") || text.contains("Cannot allocate memory");
        if is_exhausted(&printed) || is_exhausted(&finished.errors) {
            return Err(Stop::MEMORY.into());
        }
        if !finished.status.success() {
            let last = printed.lines().last().filter(|line| line.starts_with("(error")).unwrap_or_default();
            return Err(prover_failed(NAME, format!("it ended with {}. {} {last}", finished.status, finished.errors)));
        }
        Ok(finished.output)
    }
}

impl Prover for Cvc5 {
    fn name(&self) -> &'static str {
        NAME
    }

    fn version(&self) -> Option<String> {
        Some(FOUND.get(find)?.version.clone())
    }

    fn run(&self, job: &Json, budget: &Budget) -> Result<Report, Error> {
        let solver = FOUND.get(find).ok_or_else(|| prover_missing(NAME))?;
        let printed = solver.run(job["smtlib"].as_str().unwrap_or_default(), budget);
        if matches!(printed, Err(Error::Invalid(_))) {
            FOUND.forget();
        }
        Ok(Report { json: Json::Null, bytes: printed? })
    }
}

pub(crate) fn install() -> Result<(), Problem> {
    let works = |folder: PathBuf| {
        let solver = installed(folder).ok_or("its library is not where it used to be")?;
        let printed = solver.run("(set-logic QF_UF)(assert false)(check-sat)", &Budget::unlimited());
        let printed = printed.map_err(|error| Problem::from(error).message)?;
        if printed.trim_ascii() == b"unsat" { Ok(()) } else { Err("it does not run here".to_owned()) }
    };
    wheel::install(&locate::home(NAME)?, works)?;
    FOUND.forget();
    Ok(())
}
