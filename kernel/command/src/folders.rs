//! Each platform's usual folders.

use std::path::{Path, PathBuf};

use jacobian_runtime::store::{prover_folder, state_folder};

use crate::{Platform, System};

/// The folder that a variable names, unless it is empty.
pub(crate) fn named_by(system: &dyn System, variable: &str) -> Option<PathBuf> {
    system.variable(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The XDG specification has a relative path ignored.
fn xdg(system: &dyn System, variable: &str) -> Option<PathBuf> {
    named_by(system, variable).filter(|path| path.has_root())
}

fn os(system: &dyn System) -> &'static str {
    match system.platform() {
        Platform::Unix => "linux",
        Platform::Mac => "macos",
        Platform::Windows => "windows",
    }
}

pub(crate) fn state(system: &dyn System) -> PathBuf {
    state_folder(os(system), system.home_folder(), &|name| system.variable(name)).unwrap_or_else(|| ".jacobian".into())
}

pub(crate) fn provers(system: &dyn System) -> Option<PathBuf> {
    prover_folder(os(system), system.home_folder(), &|name| system.variable(name))
}

/// The state folder and the provers' folder of a user who has chosen neither.
pub(crate) fn unchosen(system: &dyn System) -> [Option<PathBuf>; 2] {
    let variables = |name: &str| system.variable(name).filter(|_| name == "LOCALAPPDATA");
    [state_folder, prover_folder].map(|folder| folder(os(system), system.home_folder(), &variables))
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
