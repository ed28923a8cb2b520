//! Builds the worker from the source that this program carries, once for each toolchain.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jacobian_runtime::prover_failed;
use jacobian_values::{Budget, Digest, Error};

use super::library::Library;
use super::toolchain::Toolchain;
use super::worker::Launch;
use super::{NAME, self_test};
use crate::child::Child;
use crate::locate;

macro_rules! carried {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../../../lean/", $path)))),*] };
}

const SOURCES: &[(&str, &str)] = &carried![
    "lakefile.toml",
    "Main.lean",
    "Worker/Check.lean",
    "Worker/Goals.lean",
    "Worker/Library.lean",
    "Worker/Screen.lean",
    "Worker/Session.lean",
    "Worker/Statement.lean",
    "Worker/Words.lean"
];

/// The worker's program. It gets this name only once it has passed the self-test.
pub(super) fn trusted_worker(toolchain: &Toolchain) -> Result<PathBuf, Error> {
    let folder = locate::home(NAME)?.join("workers").join(fingerprint(toolchain));
    let program = folder.join("worker").with_extension(std::env::consts::EXE_EXTENSION);
    if program.is_file() {
        return Ok(program);
    }
    let unwritable = |error: io::Error| prover_failed(NAME, format!("cannot build in {}: {error}", folder.display()));
    // Other processes wait here, and then find it built. The lock ends with its holder, however that ends.
    let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock"))).map_err(unwritable)?;
    lock.lock().map_err(unwritable)?;
    if !program.is_file() {
        // An interrupted build goes on from what it has.
        let project = folder.join("build");
        write_sources(&project).map_err(unwritable)?;
        let built = compile(toolchain, &project)?;
        self_test::run(&Launch { program: built.clone(), library: Library::core(toolchain.clone()) })?;
        File::open(&built)
            .and_then(|file| file.sync_all())
            .and_then(|()| fs::rename(built, &program))
            .map_err(unwritable)?;
        _ = fs::remove_dir_all(project);
    }
    Ok(program)
}

/// Changes with the worker's source and with the toolchain, also when that is replaced where it stands.
fn fingerprint(toolchain: &Toolchain) -> String {
    let size = fs::metadata(toolchain.root.join("lib/lean/libLean.a")).map(|file| file.len()).ok();
    let digest = Digest::of(format!("{:?} {size:?} {SOURCES:?}", toolchain.root).as_bytes());
    format!("{}-{}", toolchain.version, &digest.hex()[..16])
}

fn write_sources(project: &Path) -> io::Result<()> {
    fs::create_dir_all(project.join("Worker"))?;
    SOURCES.iter().try_for_each(|(path, text)| fs::write(project.join(path), text))
}

fn compile(toolchain: &Toolchain, project: &Path) -> Result<PathBuf, Error> {
    let lake = Child::spawn(toolchain.lake().args(["build", "--quiet"]).current_dir(project));
    let finished =
        lake.map_err(|error| prover_failed(NAME, format!("cannot run lake: {error}")))?.finish(&Budget::unlimited())?;
    if !finished.status.success() {
        let printed = String::from_utf8_lossy(&finished.output) + finished.errors.as_str();
        let errors = &printed[printed.find("error").unwrap_or(0)..];
        return Err(prover_failed(
            NAME,
            format!("the worker does not build with Lean {}: {errors}", toolchain.version),
        ));
    }
    Ok(project.join(".lake/build/bin/worker").with_extension(std::env::consts::EXE_EXTENSION))
}
