//! `jacobian prover install lean`.

use std::path::Path;
use std::process::{Command, Stdio};

use jacobian_values::Problem;

use super::toolchain::{CHOICE, Toolchain, pinned_version, release};
use super::{NAME, build};
use crate::{conda, locate};

/// The first release without the known faults in its kernel.
const PIN: &str = include_str!("../../../../lean/lean-toolchain");

pub(crate) fn install() -> Result<(), Problem> {
    let home = locate::home(NAME)?;
    if let Ok(elan) = which::which_global("elan") {
        match from_elan(&elan, &home) {
            Ok(()) => return Ok(()),
            Err(problem) => eprintln!("{}. Trying conda-forge's Lean.", problem.message.trim_end_matches('.')),
        }
    }
    let prefix = home.join("conda");
    conda::install("lean4>=4.33", &prefix)?;
    adopt(&Toolchain::at(&prefix).ok_or_else(|| failed("conda-forge's package holds no usable Lean"))?, &home)
}

fn failed(why: impl Into<String>) -> Problem {
    Problem::new("install_failed", why, "")
}

/// A later release that is already there saves a download, if the worker builds with it.
fn from_elan(elan: &Path, home: &Path) -> Result<(), Problem> {
    let later = Toolchain::newest_of_elan().filter(|toolchain| toolchain.release() > release(pinned_version(PIN)));
    if later.is_some_and(|toolchain| adopt(&toolchain, home).is_ok()) {
        return Ok(());
    }
    if Toolchain::pinned_in_elan(PIN).is_none() {
        let mut command = Command::new(elan);
        command.args(["toolchain", "install", PIN.trim()]).stdin(Stdio::null()).stdout(std::io::stderr());
        command.status().map_err(|error| failed(format!("cannot run elan: {error}")))?;
    }
    adopt(&Toolchain::pinned_in_elan(PIN).ok_or_else(|| failed(format!("elan did not install {}", PIN.trim())))?, home)
}

fn adopt(toolchain: &Toolchain, home: &Path) -> Result<(), Problem> {
    eprintln!("Building the worker for Lean {}, and running its self-test.", toolchain.version);
    build::trusted_worker(toolchain).map_err(|error| failed(Problem::from(error).message))?;
    let (draft, choice) = (home.join(format!("{CHOICE}.{}", std::process::id())), home.join(CHOICE));
    let written = std::fs::write(&draft, toolchain.root.to_string_lossy().as_bytes());
    let written = written.and_then(|()| std::fs::rename(draft, &choice));
    written.map_err(|error| failed(format!("cannot write {}: {error}", choice.display())))
}
