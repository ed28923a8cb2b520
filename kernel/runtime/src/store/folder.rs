//! Where a user's store is, which the command and the Python library must agree on.

use std::path::PathBuf;

/// `os` is as in `std::env::consts::OS`. With no variable set and no home folder there is none.
pub fn state_folder(os: &str, home: Option<PathBuf>, variable: &dyn Fn(&str) -> Option<String>) -> Option<PathBuf> {
    let named_by = |name| variable(name).filter(|path| !path.is_empty()).map(PathBuf::from);
    let data = || match os {
        "macos" => Some(home?.join("Library/Application Support")),
        "windows" => named_by("LOCALAPPDATA").or(home.map(|home| home.join("AppData").join("Local"))),
        // The XDG specification has a relative path ignored.
        _ => named_by("XDG_DATA_HOME").filter(|path| path.has_root()).or(home.map(|home| home.join(".local/share"))),
    };
    named_by("JACOBIAN_STATE_DIR").or_else(|| Some(data()?.join("jacobian")))
}
