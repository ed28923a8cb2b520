//! Bubblewrap, where it works: the worker then has no network, can write nothing, and reads only Lean and the system.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use jacobian_values::shortened;

use crate::child::{Child, briefly};

/// Those that exist. A program needs them to be loaded.
const SYSTEM: [&str; 7] =
    ["/usr", "/bin", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache", "/sys/devices/system/cpu"];

/// Its path, or why it is not used. Some containers have it, but forbid the namespaces that it makes.
fn bubblewrap() -> &'static Result<PathBuf, String> {
    static TRIED: OnceLock<Result<PathBuf, String>> = OnceLock::new();
    TRIED.get_or_init(|| {
        let path = which::which_global("bwrap").map_err(|_| "bubblewrap is not installed".to_owned())?;
        let broken = |why: &str| format!("bubblewrap does not work here ({})", shortened(why.trim(), 120));
        let trial = Child::spawn(confined(&path, &[]).args(["/bin/sh", "-c", ":"]));
        let finished = trial.map_err(|error| broken(&error.to_string()))?.finish(&briefly());
        let finished = finished.map_err(|stop| broken(&stop.to_string()))?;
        if finished.status.success() {
            Ok(path)
        } else {
            Err(broken(finished.errors.lines().next().unwrap_or("it failed")))
        }
    })
}

/// It stays in our process group, through which it is killed. It has no terminal to write to, since /dev is bare.
fn confined(bubblewrap: &Path, readable: &[&Path]) -> Command {
    let mut command = Command::new(bubblewrap);
    command.args(["--unshare-all", "--as-pid-1", "--cap-drop", "ALL", "--proc", "/proc", "--chdir", "/"]);
    for path in SYSTEM.iter().map(Path::new).chain(readable.iter().copied()) {
        command.arg("--ro-bind-try").args([path, path]);
    }
    for device in ["/dev/null", "/dev/urandom"] {
        command.args(["--dev-bind", device, device]);
    }
    command.args(["--remount-ro", "/proc", "--remount-ro", "/"]).env_clear();
    command
}

/// Runs `program` with these variables and none of ours, and confined if that is possible.
pub(super) fn command(program: &Path, readable: &[&Path], variables: &[(&str, &OsStr)]) -> Command {
    let Ok(bubblewrap) = bubblewrap() else {
        let mut command = Command::new(program);
        command.env_clear().envs(variables.iter().copied());
        return command;
    };
    let mut command = confined(bubblewrap, &[readable, &[program]].concat());
    // As arguments, since a setuid bubblewrap would lose the loader's variables.
    for (name, value) in variables {
        command.args(["--setenv", name]).arg(value);
    }
    command.arg(program);
    command
}

pub(super) fn remark() -> Option<String> {
    cfg!(target_os = "linux").then(|| match bubblewrap() {
        Ok(_) => "in a bubblewrap sandbox".to_owned(),
        Err(why) => format!("with no sandbox, since {why}"),
    })
}
