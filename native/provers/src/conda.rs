//! Installs a package from conda-forge into a folder of its own.

use std::path::Path;
use std::process::{Command, Stdio};

use jacobian_values::Problem;

pub(crate) fn install(package: &str, prefix: &Path) -> Result<(), Problem> {
    let shown = format!("create --yes --override-channels --channel conda-forge --prefix {prefix:?} {package:?}");
    let Some(manager) = ["micromamba", "mamba", "conda"].into_iter().find_map(|name| which::which_global(name).ok())
    else {
        let fix = format!(
            "Install micromamba (https://mamba.readthedocs.io), then run this command again, or run: micromamba {shown}"
        );
        return Err(Problem::new("no_installer", "none of micromamba, mamba and conda is on PATH", fix));
    };
    let failed = |why: String| {
        let fix = format!("To try it by hand, run: {manager:?} {shown}");
        Problem::new("install_failed", format!("could not install {package}: {why}"), fix)
    };
    // Creating over an environment would remove it first, and a failed download would then leave none.
    let verb = if prefix.join("conda-meta").is_dir() { "install" } else { "create" };
    let status = Command::new(&manager)
        .args([verb, "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"])
        .arg(prefix)
        .arg(package)
        .stdin(Stdio::null())
        .stdout(std::io::stderr())
        .status()
        .map_err(|error| failed(error.to_string()))?;
    if status.success() { Ok(()) } else { Err(failed(format!("{} ended with {status}", manager.display()))) }
}
