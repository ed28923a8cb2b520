//! Each platform's usual folders.

use std::path::{Path, PathBuf};

use jacobian_runtime::store::state_folder;

use crate::{Platform, System};

/// The folder that a variable names, unless it is empty.
pub(crate) fn named_by(system: &dyn System, variable: &str) -> Option<PathBuf> {
    system.variable(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The XDG specification has a relative path ignored.
fn xdg(system: &dyn System, variable: &str) -> Option<PathBuf> {
    named_by(system, variable).filter(|path| path.has_root())
}

fn state_given(system: &dyn System, variable: &dyn Fn(&str) -> Option<String>) -> Option<PathBuf> {
    let os = match system.platform() {
        Platform::Unix => "linux",
        Platform::Mac => "macos",
        Platform::Windows => "windows",
    };
    state_folder(os, system.home_folder(), variable)
}

pub(crate) fn state(system: &dyn System) -> PathBuf {
    state_given(system, &|name| system.variable(name)).unwrap_or_else(|| ".jacobian".into())
}

/// The state folder of a user who has chosen none.
pub(crate) fn plain_state(system: &dyn System) -> Option<PathBuf> {
    state_given(system, &|name| system.variable(name).filter(|_| name == "LOCALAPPDATA"))
}

pub(crate) fn local_app_data(system: &dyn System, home: &Path) -> PathBuf {
    named_by(system, "LOCALAPPDATA").unwrap_or_else(|| home.join("AppData").join("Local"))
}

/// Where desktop programs keep their settings.
pub(crate) fn settings(system: &dyn System, home: &Path) -> PathBuf {
    match system.platform() {
        Platform::Unix => xdg(system, "XDG_CONFIG_HOME").unwrap_or_else(|| home.join(".config")),
        Platform::Mac => home.join("Library/Application Support"),
        Platform::Windows => named_by(system, "APPDATA").unwrap_or_else(|| home.join("AppData").join("Roaming")),
    }
}

pub(crate) fn is_on_path(system: &dyn System, program: &str) -> bool {
    let (separator, endings) = match system.platform() {
        Platform::Windows => (';', &[".exe", ".cmd"][..]),
        Platform::Unix | Platform::Mac => (':', &[""][..]),
    };
    let holds = |folder| endings.iter().any(|end| system.exists(&Path::new(folder).join([program, end].concat())));
    let path = system.variable("PATH").unwrap_or_default();
    path.split(separator).filter(|folder| !folder.is_empty()).any(holds)
}
