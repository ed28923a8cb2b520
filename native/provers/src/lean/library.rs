//! What an environment imports, and from where. The operator fixes both.

use std::path::{Path, PathBuf};
use std::process::Command;

use jacobian_runtime::prover_missing;
use jacobian_values::{Budget, Error, Json};

use super::NAME;
use super::toolchain::{Toolchain, pinned_version};
use crate::child::Child;
use crate::locate;

const PROJECT: &str = "JACOBIAN_LEAN_PROJECT";
const IMPORTS: &str = "JACOBIAN_LEAN_IMPORTS";

pub(super) struct Library {
    pub toolchain: Toolchain,
    pub modules: Vec<String>,
    pub search_path: Vec<PathBuf>,
    project: Option<PathBuf>,
}

impl Library {
    pub fn core(toolchain: Toolchain) -> Library {
        let search_path = vec![toolchain.root.join("lib/lean")];
        Library { toolchain, modules: vec!["Init".to_owned(), "Std".to_owned()], search_path, project: None }
    }

    /// The operator's Lake project, with the toolchain that it pins.
    pub fn project() -> Result<Library, Error> {
        let fix = format!("The operator builds a Lake project, and sets {PROJECT} to its full path.");
        let unset = || Error::new("prover_missing", "the MATHLIB environment is not set up here", &fix);
        let project = locate::named_by(PROJECT).ok_or_else(unset)?;
        let unusable = |why: String| Error::new("prover_failed", format!("{}: {why}", project.display()), &fix);
        let pin = std::fs::read_to_string(project.join("lean-toolchain"));
        let pin = pin.map_err(|error| unusable(format!("cannot read its lean-toolchain: {error}")))?;
        let toolchain =
            pinned(&pin)?.ok_or_else(|| unusable(format!("it pins {}, which is not installed", pin.trim())))?;
        let printed = printed(toolchain.lake().arg("env").current_dir(&project)).map_err(unusable)?;
        let folders = printed.lines().find_map(|line| line.strip_prefix("LEAN_PATH=")).unwrap_or_default();
        let mut library = Library::core(toolchain);
        library
            .search_path
            .extend(std::env::split_paths(folders).filter_map(|path| project.join(path).canonicalize().ok()));
        let imports = std::env::var(IMPORTS).unwrap_or_else(|_| "Mathlib".to_owned());
        library.modules = imports.split([',', ' ']).filter(|name| !name.is_empty()).map(str::to_owned).collect();
        if let Some(module) = library.modules.iter().find(|module| library.built(module, "olean").is_none()) {
            return Err(unusable(format!("its module {module} is not built")));
        }
        Ok(Library { project: Some(project), ..library })
    }

    fn built(&self, module: &str, extension: &str) -> Option<PathBuf> {
        let file = format!("{}.{extension}", module.replace('.', "/"));
        self.search_path.iter().map(|folder| folder.join(&file)).find(|path| path.is_file())
    }

    /// For the record. Lake's hash of a module covers its source and all that it imports.
    pub fn identity(&self) -> String {
        let version = &self.toolchain.version;
        let Some(project) = &self.project else { return format!("Lean {version}, CORE (Init, Std)") };
        let hashed = |module: &String| match self.built(module, "trace").map(|path| read_json(&path)["depHash"].take())
        {
            Some(Json::String(hash)) => format!("{module} with Lake hash {hash}"),
            _ => module.clone(),
        };
        let mut parts: Vec<_> = self.modules.iter().map(hashed).collect();
        let manifest = read_json(&project.join("lake-manifest.json"));
        let mathlib =
            manifest["packages"].as_array().into_iter().flatten().find(|package| package["name"] == "mathlib");
        parts.extend(mathlib.and_then(|package| package["rev"].as_str()).map(|revision| format!("mathlib {revision}")));
        format!("Lean {version}, MATHLIB ({})", parts.join(", "))
    }
}

fn read_json(path: &Path) -> Json {
    std::fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

/// Compiled modules load only in the release that wrote them.
fn pinned(pin: &str) -> Result<Option<Toolchain>, Error> {
    let usual = Toolchain::find().ok_or_else(|| prover_missing(NAME))?;
    if usual.version == pinned_version(pin) {
        return Ok(Some(usual));
    }
    Ok(Toolchain::pinned_in_elan(pin))
}

fn printed(command: &mut Command) -> Result<String, String> {
    let child = Child::spawn(command).map_err(|error| format!("cannot run lake: {error}"))?;
    let finished = child.finish(&Budget::unlimited()).map_err(|stop| stop.to_string())?;
    match finished.status.success() {
        true => Ok(String::from_utf8_lossy(&finished.output).into_owned()),
        false => Err(format!("`lake env` failed: {}", finished.errors.trim())),
    }
}
