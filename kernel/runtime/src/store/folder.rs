//! Where a user's store and provers are, which the command and the Python library must agree on.

use std::path::PathBuf;

type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;

fn named_by(variables: Variables, name: &str) -> Option<PathBuf> {
    variables(name).filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn data_folder(os: &str, home: Option<PathBuf>, variables: Variables) -> Option<PathBuf> {
    let data = match os {
        "macos" => Some(home?.join("Library/Application Support")),
        "windows" => named_by(variables, "LOCALAPPDATA").or(home.map(|home| home.join("AppData").join("Local"))),
        // The XDG specification has a relative path ignored.
        _ => named_by(variables, "XDG_DATA_HOME")
            .filter(|path| path.has_root())
            .or(home.map(|home| home.join(".local/share"))),
    };
    Some(data?.join("jacobian"))
}

/// `os` is as in `std::env::consts::OS`. With no variable set and no home folder there is none.
pub fn state_folder(os: &str, home: Option<PathBuf>, variables: Variables) -> Option<PathBuf> {
    named_by(variables, "JACOBIAN_STATE_DIR").or_else(|| data_folder(os, home, variables))
}

/// As [`state_folder`]. A relative path is ignored, since programs would be run from wherever the user happens to be.
pub fn prover_folder(os: &str, home: Option<PathBuf>, variables: Variables) -> Option<PathBuf> {
    let named = named_by(variables, "JACOBIAN_PROVER_DIR").filter(|path| path.has_root());
    named.or_else(|| Some(data_folder(os, home, variables)?.join("provers")))
}
