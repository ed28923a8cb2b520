//! The wheel that cvc5's makers publish for Python. Only its shared libraries are used.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use jacobian_values::Problem;

/// The releases whose proofs the checker is tested on.
const REQUIREMENT: &str = "cvc5>=1.4,<1.6";

/// Each uses the package index that its owner has set up.
const INSTALLERS: &[&[&str]] =
    &[&["python3", "-m", "pip"], &["python", "-m", "pip"], &["py", "-m", "pip"], &["pip3"], &["pip"], &["uv", "pip"]];

fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> + use<> {
    let named = |entry: fs::DirEntry| Some((entry.file_name().into_string().ok()?, entry.path()));
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(named)
}

/// The solver's library and the parser's. Their names carry a hash or a version.
pub(super) fn libraries(folder: &Path) -> Option<[PathBuf; 2]> {
    let find = |stem: &str| {
        let mut files = ["cvc5.libs", "cvc5/.dylibs"].into_iter().flat_map(|place| entries(&folder.join(place)));
        files.find(|(name, _)| name.split(['-', '.']).next() == Some(stem)).map(|(_, path)| path)
    };
    Some([find("libcvc5")?, find("libcvc5parser")?])
}

pub(super) fn version(folder: &Path) -> Option<String> {
    libraries(folder)?;
    entries(folder).find_map(|(name, _)| Some(name.strip_prefix("cvc5-")?.strip_suffix(".dist-info")?.to_owned()))
}

/// It runs in `folder`, since Python would take a `pip.py` from wherever the user happens to be.
fn installer(folder: &Path) -> Option<Command> {
    INSTALLERS.iter().find_map(|words| {
        let program = which::which_global(words[0]).ok()?;
        let command = || {
            let mut command = Command::new(&program);
            command.args(&words[1..]).current_dir(folder);
            command
        };
        crate::child::printed_by(command().arg("--help")).map(|_| command())
    })
}

/// Unpacks it beside `home`, which it replaces only once `works` agrees.
pub(super) fn install(home: &Path, works: impl Fn(PathBuf) -> Result<(), String>) -> Result<(), Problem> {
    let by_hand = format!("pip install --no-deps --only-binary :all: --target {home:?} {REQUIREMENT:?}");
    let failed = |why: String| {
        let fix = format!("To try it by hand, run: {by_hand}");
        Problem::new("install_failed", format!("could not install cvc5: {why}"), fix)
    };
    let staging = home.with_extension(std::process::id().to_string());
    let attempt = || {
        fs::create_dir_all(&staging).map_err(|error| failed(format!("{}: {error}", staging.display())))?;
        let fix = format!("Install Python with pip, or uv, then run this command again, or run: {by_hand}");
        let mut command =
            installer(&staging).ok_or(Problem::new("no_installer", "neither pip nor uv is on PATH", fix))?;
        command.args(["install", "--no-deps", "--only-binary", ":all:", "--target"]).arg(&staging).arg(REQUIREMENT);
        command.stdin(Stdio::null()).stdout(std::io::stderr());
        let status = command.status().map_err(|error| failed(error.to_string()))?;
        if !status.success() {
            return Err(failed(format!("{} ended with {status}", command.get_program().display())));
        }
        works(staging.clone()).map_err(failed)?;
        _ = fs::remove_dir_all(home);
        fs::rename(&staging, home).map_err(|error| failed(format!("{}: {error}", home.display())))
    };
    attempt().inspect_err(|_| _ = fs::remove_dir_all(&staging))
}
