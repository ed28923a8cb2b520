//! Finds a Lean toolchain from its files alone. Starting `lean` is slow, and elan's may begin a download.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::NAME;
use crate::locate;

/// The oldest release whose libraries the worker builds with.
const OLDEST: [u32; 2] = [4, 33];

/// The file in which `prover install` names the toolchain that passed the self-test.
pub(super) const CHOICE: &str = "toolchain";

#[derive(Clone)]
pub(super) struct Toolchain {
    pub root: PathBuf,
    pub version: String,
}

impl Toolchain {
    pub fn at(root: &Path) -> Option<Toolchain> {
        let root = root.canonicalize().ok()?;
        let header = std::fs::read_to_string(root.join("include/lean/version.h")).ok()?;
        let version = header.lines().find_map(|line| line.strip_prefix("#define LEAN_VERSION_STRING"))?;
        let toolchain = Toolchain { root, version: version.trim().trim_matches('"').to_owned() };
        (toolchain.release() >= OLDEST.to_vec()).then_some(toolchain)
    }

    /// The one that `prover install` chose, or else one on `PATH`.
    pub fn find() -> Option<Toolchain> {
        let chosen = || Toolchain::at(Path::new(&std::fs::read_to_string(locate::home(NAME).ok()?.join(CHOICE)).ok()?));
        let behind = |program: PathBuf| {
            let own = Toolchain::at(program.canonicalize().ok()?.parent()?.parent()?);
            own.or_else(|| which::which(program.with_file_name("elan")).ok().and_then(|_| Toolchain::newest_of_elan()))
        };
        chosen().or_else(|| which::which_all_global("lean").ok()?.find_map(behind))
    }

    fn of_elan() -> Vec<Toolchain> {
        let home = locate::named_by("ELAN_HOME").or_else(|| Some(std::env::home_dir()?.join(".elan")));
        let folders = home.and_then(|home| home.join("toolchains").read_dir().ok()).into_iter().flatten();
        folders.filter_map(|entry| Toolchain::at(&entry.ok()?.path())).collect()
    }

    pub fn pinned_in_elan(pin: &str) -> Option<Toolchain> {
        Toolchain::of_elan().into_iter().find(|toolchain| toolchain.version == pinned_version(pin))
    }

    /// Release candidates and nightly builds are left out.
    pub fn newest_of_elan() -> Option<Toolchain> {
        Toolchain::of_elan()
            .into_iter()
            .filter(|toolchain| !toolchain.version.contains('-'))
            .max_by_key(Toolchain::release)
    }

    pub fn release(&self) -> Vec<u32> {
        release(&self.version)
    }

    /// Its own `lake`, with its own C compiler first on `PATH` and no setting of another Lean's.
    pub fn lake(&self) -> Command {
        let bin = self.root.join("bin");
        let mut lake = Command::new(bin.join("lake"));
        let is_leans = |name: &OsString| ["LEAN", "LAKE"].iter().any(|start| name.to_string_lossy().starts_with(start));
        for (name, _) in std::env::vars_os().filter(|(name, _)| is_leans(name)) {
            lake.env_remove(name);
        }
        let path = std::env::var_os("PATH").unwrap_or_default();
        lake.envs(
            std::env::join_paths([bin].into_iter().chain(std::env::split_paths(&path))).map(|path| ("PATH", path)),
        );
        lake
    }
}

pub(super) fn release(version: &str) -> Vec<u32> {
    version.split(['.', '-']).map_while(|part| part.parse().ok()).collect()
}

/// The version in a `lean-toolchain` file, such as `4.34.0` in `leanprover/lean4:v4.34.0`.
pub(super) fn pinned_version(pin: &str) -> &str {
    pin.trim().rsplit(':').next().unwrap_or_default().trim_start_matches('v')
}
