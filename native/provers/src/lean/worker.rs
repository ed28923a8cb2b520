//! One running worker, which answers each line of JSON with one.

use std::path::{Path, PathBuf};

use jacobian_check::KernelRun;
use jacobian_runtime::prover_failed;
use jacobian_values::{Budget, Error, Json, MEMORY_LIMIT, Stop};

use super::library::Library;
use super::toolchain::Toolchain;
use super::{NAME, sandbox};
use crate::child::{Child, briefly};

/// The status with which the worker ends itself at the memory limit.
const OUT_OF_MEMORY: i32 = 77;

pub(super) struct Launch {
    pub program: PathBuf,
    pub library: Library,
}

#[derive(PartialEq)]
pub(super) enum Start {
    Now,
    /// It has time to warm up.
    Ahead,
}

pub(super) struct Worker {
    child: Child,
    identity: String,
    has_answered: bool,
}

impl Launch {
    /// Not after Lean or the worker has been removed or upgraded.
    pub fn is_current(&self) -> bool {
        let Toolchain { root, version } = &self.library.toolchain;
        self.program.is_file() && Toolchain::at(root).is_some_and(|found| found.version == *version)
    }

    pub fn start(&self, start: Start) -> Result<Worker, Error> {
        let Library { toolchain, modules, search_path, .. } = &self.library;
        let readable: Vec<&Path> = search_path.iter().chain([&toolchain.root]).map(PathBuf::as_path).collect();
        let modules_path = std::env::join_paths(search_path).map_err(|error| prover_failed(NAME, error))?;
        let (loader_variable, shared_libraries) = match std::env::consts::OS {
            "windows" => ("PATH", toolchain.root.join("bin")),
            "macos" => ("DYLD_LIBRARY_PATH", toolchain.root.join("lib/lean")),
            _ => ("LD_LIBRARY_PATH", toolchain.root.join("lib/lean")),
        };
        let variables = [("LEAN_PATH", modules_path.as_os_str()), (loader_variable, shared_libraries.as_os_str())];
        let mut command = sandbox::command(&self.program, &readable, &variables);
        command.arg(MEMORY_LIMIT.to_string()).arg(if start == Start::Now { "now" } else { "ahead" }).args(modules);
        let child = Child::spawn(&mut command).map_err(|error| prover_failed(NAME, error))?;
        Ok(Worker { child, identity: self.library.identity(), has_answered: false })
    }
}

impl Worker {
    pub fn is_running(&mut self) -> bool {
        self.child.is_running()
    }

    /// It ends by itself, so bubblewrap collects it. Killed, it would be left to an init that may never do so.
    pub fn dismiss(self) {
        _ = self.child.finish(&briefly());
    }

    /// The worker comes back only with a report. On a timeout, a cancellation or a crash it is killed.
    pub fn ask(mut self, job: &Json, budget: &Budget) -> Result<(KernelRun, Worker), Error> {
        self.child.send(format!("{job}\n").into_bytes());
        if let Some(line) = self.child.line(budget)? {
            let report = serde_json::from_slice(&line).map_err(|error| prover_failed(NAME, error))?;
            return Ok((KernelRun { identity: self.identity.clone(), report }, Worker { has_answered: true, ..self }));
        }
        let finished = self.child.finish(budget)?;
        if finished.status.code() == Some(OUT_OF_MEMORY) || finished.errors.contains("out of memory") {
            return Err(Stop::MEMORY.into());
        }
        if finished.errors.to_lowercase().contains("stack overflow") {
            return Err(Stop::Limit("Lean's stack overflowed, since a term is nested too deeply").into());
        }
        // What a used worker has printed may be about someone else's job.
        let printed = if self.has_answered { "" } else { &finished.errors };
        Err(prover_failed(NAME, format!("its worker ended with {}. {printed}", finished.status)))
    }
}
