//! The MCP clients that setup and doctor know, and where each keeps what.

mod cue;
mod entry;
mod json;
mod settings;
mod toml;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use cue::{CUE, Cue};
pub(crate) use entry::{Entry, Shape};
use jacobian_values::Problem;
pub(crate) use settings::Settings;

use crate::options::Setup;
use crate::{Platform, System, files, folders};

/// Far above any client's settings.
const FILE_LIMIT: usize = 256 << 20;

pub(crate) struct Kind {
    pub name: &'static str,
    pub flag: &'static str,
    pub is_named: fn(&Setup) -> bool,
    pub shape: Shape,
    /// What starts a variable that the client would replace inside a command.
    pub placeholders: &'static [&'static str],
    programs: &'static [&'static str],
    places: fn(&dyn System, &Path) -> Places,
}

struct Places {
    folder: PathBuf,
    /// The files that the client reads, with the one to create first.
    settings: Vec<PathBuf>,
    cue: Option<Cue>,
}

static KINDS: [Kind; 6] = [
    Kind {
        name: "Claude Code",
        flag: "--claude",
        is_named: |options| options.claude,
        shape: Shape::TypedJson,
        placeholders: &["${"],
        programs: &["claude"],
        places: claude_code,
    },
    Kind {
        name: "Claude Desktop",
        flag: "--claude-desktop",
        is_named: |options| options.claude_desktop,
        shape: Shape::Json,
        placeholders: &[],
        programs: &[],
        places: claude_desktop,
    },
    Kind {
        name: "Codex",
        flag: "--codex",
        is_named: |options| options.codex,
        shape: Shape::Codex,
        placeholders: &[],
        programs: &["codex"],
        places: codex,
    },
    Kind {
        name: "Cursor",
        flag: "--cursor",
        is_named: |options| options.cursor,
        shape: Shape::TypedJson,
        placeholders: &["${"],
        programs: &["cursor", "cursor-agent"],
        places: cursor,
    },
    Kind {
        name: "Gemini CLI",
        flag: "--gemini",
        is_named: |options| options.gemini,
        shape: Shape::Json,
        placeholders: &["$"],
        programs: &["gemini"],
        places: gemini,
    },
    Kind {
        name: "OpenCode",
        flag: "--opencode",
        is_named: |options| options.opencode,
        shape: Shape::OpenCode,
        placeholders: &["{env:", "{file:"],
        programs: &["opencode"],
        places: opencode,
    },
];

fn claude_code(system: &dyn System, home: &Path) -> Places {
    let moved = folders::named_by(system, "CLAUDE_CONFIG_DIR");
    let settings = vec![moved.as_deref().unwrap_or(home).join(".claude.json")];
    let folder = moved.unwrap_or_else(|| home.join(".claude"));
    Places { settings, cue: Some(Cue::Line(folder.join("rules").join("jacobian.md"))), folder }
}

fn claude_desktop(system: &dyn System, home: &Path) -> Places {
    // The packaged Windows build sees a copy of the usual folder, and reads only that.
    let packaged = ["Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude"];
    let packaged = folders::local_app_data(system, home).join(PathBuf::from_iter(packaged));
    let is_packaged = system.platform() == Platform::Windows && system.exists(&packaged);
    let folder = if is_packaged { packaged } else { folders::settings(system, home).join("Claude") };
    Places { settings: vec![folder.join("claude_desktop_config.json")], cue: None, folder }
}

fn codex(system: &dyn System, home: &Path) -> Places {
    let folder = folders::named_by(system, "CODEX_HOME").unwrap_or_else(|| home.join(".codex"));
    // Codex reads only the first of the two that is not empty.
    let (first, second) = (folder.join("AGENTS.override.md"), folder.join("AGENTS.md"));
    let is_overridden = read(system, &first).is_ok_and(|text| !text.trim().is_empty());
    let cue = Cue::Line(if is_overridden { first } else { second });
    Places { settings: vec![folder.join("config.toml")], cue: Some(cue), folder }
}

/// Cursor keeps a user's rules in no file, so it gets a skill.
fn cursor(_: &dyn System, home: &Path) -> Places {
    let folder = home.join(".cursor");
    Places { settings: vec![folder.join("mcp.json")], cue: Some(Cue::skill_in(&folder)), folder }
}

fn gemini(system: &dyn System, home: &Path) -> Places {
    let folder = folders::named_by(system, "GEMINI_CLI_HOME").as_deref().unwrap_or(home).join(".gemini");
    Places { settings: vec![folder.join("settings.json")], cue: Some(Cue::Line(folder.join("GEMINI.md"))), folder }
}

/// A new AGENTS.md would stop OpenCode from reading ~/.claude/CLAUDE.md, so it gets a skill.
fn opencode(system: &dyn System, home: &Path) -> Places {
    // It uses this folder on every platform.
    let folder = folders::named_by(system, "XDG_CONFIG_HOME").unwrap_or_else(|| home.join(".config")).join("opencode");
    let settings = vec![folder.join("opencode.json"), folder.join("opencode.jsonc")];
    Places { settings, cue: Some(Cue::skill_in(&folder)), folder }
}

/// A client as it stands on this machine.
pub(crate) struct Client {
    pub kind: &'static Kind,
    pub is_found: bool,
    /// The files that hold an entry of ours or, if none does, the one that should.
    pub settings: Vec<PathBuf>,
    pub cue: Option<Cue>,
}

pub(crate) fn all(system: &dyn System) -> Result<Vec<Client>, Problem> {
    let homeless = || Problem::new("no_home", "cannot tell where your home folder is", "Set HOME.");
    let home = system.home_folder().ok_or_else(homeless)?;
    Ok(KINDS.iter().map(|kind| locate(kind, system, &home)).collect())
}

fn locate(kind: &'static Kind, system: &dyn System, home: &Path) -> Client {
    let Places { folder, settings: known, cue } = (kind.places)(system, home);
    let present: Vec<_> = known.iter().filter(|path| system.exists(path)).cloned().collect();
    let is_found = !present.is_empty()
        || system.exists(&folder)
        || kind.programs.iter().any(|program| folders::is_on_path(system, program));
    let may_hold_entry = |path: &&PathBuf| !matches!(registered(system, path, kind.shape), Ok(None));
    let mut settings: Vec<_> = present.iter().filter(|path| known.len() > 1 && may_hold_entry(path)).cloned().collect();
    if settings.is_empty() {
        settings.push(present.last().unwrap_or(&known[0]).clone());
    }
    Client { kind, is_found, settings, cue }
}

pub(crate) fn registered(system: &dyn System, path: &Path, shape: Shape) -> Result<Option<Entry>, String> {
    Settings::parse(&read(system, path)?, shape)?.entry()
}

/// A missing file reads as an empty one.
pub(crate) fn read(system: &dyn System, path: &Path) -> Result<String, String> {
    let content = match system.read(path, FILE_LIMIT + 1) {
        Ok(content) if content.len() > FILE_LIMIT => return Err("it is larger than the limit of 256 MiB".to_owned()),
        Ok(content) => content,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(format!("it cannot be read: {error}")),
    };
    files::utf8(content).ok_or_else(|| "it is not UTF-8 text".to_owned())
}
