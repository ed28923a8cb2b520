//! `jacobian setup`: plans the changes to each client's files, asks, and makes them.

use std::path::{Path, PathBuf};

use jacobian_values::{Json, Problem};
use serde_json::json;

use crate::clients::{self, CUE, Client, Cue, Kind, Settings};
use crate::options::Setup;
use crate::session::Session;
use crate::{Audience, Exit, System, render};

enum Part {
    Server(PathBuf),
    Cue(Cue),
}

#[derive(PartialEq)]
enum Action {
    Add,
    /// Holds the program that the entry ran before.
    Update(String),
    Remove,
    Nothing,
    LeftAlone(String),
}

struct Step {
    kind: &'static Kind,
    part: Part,
    action: Action,
}

/// What the files should say.
struct Goal<'a> {
    system: &'a dyn System,
    /// `None` to remove the server and the cue.
    server: Option<Vec<String>>,
}

pub(crate) fn run(session: &Session, options: &Setup) -> Result<Exit, Problem> {
    let clients = chosen(clients::all(session.system)?, options)?;
    let goal = Goal { system: session.system, server: (!options.remove).then(|| session.server()).transpose()? };
    let mut steps: Vec<_> = clients.iter().flat_map(|client| goal.plan(client, !options.no_cue)).collect();
    let tell = |text: &str| if session.json { Ok(Exit::Done) } else { session.print(&render::printable(text)) };
    tell(&goal.in_words(&steps))?;

    let has_changes = steps.iter().any(Step::is_change);
    let applies = has_changes && !options.dry_run && (options.yes || agreed(session.system, &mut steps)?);
    let mut ending = String::new();
    if applies {
        let mut failed = None;
        steps.retain_mut(|step| {
            if step.adds_cue() && failed == Some(step.kind.name) {
                return false;
            }
            if let Some(Err(why)) = step.is_change().then(|| goal.apply(step)) {
                ending += &format!("Left {} alone: {why}\n", step.path().display());
                (step.action, failed) = (Action::LeftAlone(why), Some(step.kind.name));
            }
            true
        });
    }
    let is_whole = !steps.iter().any(|step| matches!(step.action, Action::LeftAlone(_)));
    let changed = applies && steps.iter().any(Step::is_change);
    ending += match () {
        () if !has_changes && is_whole => "Nothing to change.\n",
        () if !changed => "Nothing was changed.\n",
        () if options.remove => "Removed. Your stored results are untouched.\n",
        () => "Saved. Restart your agents; `jacobian doctor` checks each registered server.\n",
    };
    if changed && !options.remove && !options.no_cue {
        for client in clients.iter().filter(|client| client.cue.is_none()) {
            ending += &format!("{} reads no file of rules. Add this to its preferences:\n  {CUE}\n", client.kind.name);
        }
    }
    if !is_whole {
        ending += "Mend each file that was left alone, then run this again.\n";
    }
    let steps: Vec<_> = steps.iter().map(Step::to_json).collect();
    let report = json!({"command": goal.server, "steps": steps, "changed": changed});
    session.show(&report, |_| render::printable(&ending))?;
    Ok(if is_whole { Exit::Done } else { Exit::CouldNotRun })
}

fn chosen(mut clients: Vec<Client>, options: &Setup) -> Result<Vec<Client>, Problem> {
    let flags: Vec<_> = clients.iter().map(|client| client.kind.flag).collect();
    let any_named = clients.iter().any(|client| (client.kind.is_named)(options));
    clients.retain(|client| options.all || if any_named { (client.kind.is_named)(options) } else { client.is_found });
    if clients.is_empty() && !options.remove {
        let fix = format!("Name one with {}, or take them all with --all.", flags.join(", "));
        return Err(Problem::new("no_client", "found no MCP client on this machine", fix));
    }
    Ok(clients)
}

/// Asks about the plan, and then about the cue, which is dropped from `steps` if it is declined.
fn agreed(system: &dyn System, steps: &mut Vec<Step>) -> Result<bool, Problem> {
    let agrees = |question: &str| {
        let unattended = || Problem::new("no_terminal", "there is no terminal to ask on", "Add --yes to go ahead.");
        let answer = system.ask(&format!("{question} [Y/n] ")).ok_or_else(unattended)?;
        // The end of the input has no line feed, and is no consent.
        Ok::<_, Problem>(answer.ends_with('\n') && ["", "y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
    };
    if !agrees("Make these changes?")? {
        return Ok(false);
    }
    let others_change = steps.iter().any(|step| step.is_change() && !step.adds_cue());
    if others_change && steps.iter().any(Step::adds_cue) && !agrees("Add the cue too? Agents need it to use a tool.")? {
        steps.retain(|step| !step.adds_cue());
    }
    Ok(true)
}

impl Goal<'_> {
    fn plan(&self, client: &Client, with_cue: bool) -> Vec<Step> {
        let step = |part| {
            let action = self.edit(client.kind, &part).map_or_else(Action::LeftAlone, |(action, _)| action);
            Step { kind: client.kind, part, action }
        };
        let mut steps: Vec<_> = client.settings.iter().cloned().map(Part::Server).map(step).collect();
        // A cue for a server that the client lacks would only mislead its agent.
        let has_server = steps.iter().any(|step| !matches!(step.action, Action::LeftAlone(_)));
        let cue = client.cue.clone().filter(|_| with_cue && (has_server || self.server.is_none()));
        steps.extend(cue.map(Part::Cue).map(step));
        steps
    }

    /// The action, and the new text if there is one.
    fn edit(&self, kind: &Kind, part: &Part) -> Result<(Action, Option<String>), String> {
        let text = clients::read(self.system, part.path())?;
        let (action, edited) = match (part, &self.server) {
            (Part::Cue(cue), Some(_)) => (Action::Add, cue.added_to(&text)),
            (Part::Cue(cue), None) => (Action::Remove, cue.removed_from(&text)),
            (Part::Server(_), words) => {
                let settings = Settings::parse(&text, kind.shape)?;
                match (settings.entry()?, words) {
                    (Some(entry), _) if entry.is_remote() => return Err("its `jacobian` is a remote server".to_owned()),
                    (_, None) => (Action::Remove, settings.without_server()?),
                    (entry, Some(words)) => {
                        require_literal(kind, words)?;
                        let before = entry.map(|entry| entry.launch().unwrap_or_default().program);
                        (before.map_or(Action::Add, Action::Update), settings.with_server(words)?)
                    }
                }
            }
        };
        Ok((if edited.is_some() { action } else { Action::Nothing }, edited))
    }

    /// Reads the file afresh, since its client may have written to it while a person read the plan.
    fn apply(&self, step: &Step) -> Result<(), String> {
        let saved = match self.edit(step.kind, &step.part)?.1 {
            Some(text) if text.is_empty() && matches!(step.part, Part::Cue(_)) => self.system.remove(step.path()),
            // Clients go on to keep keys and tokens in these files.
            Some(text) => self.system.replace(step.path(), &text, Audience::Private),
            None => Ok(()),
        };
        saved.map_err(|error| format!("it cannot be written: {error}"))
    }

    fn in_words(&self, steps: &[Step]) -> String {
        let mut text = self.server.as_ref().map(|words| format!("Server: {}\n", words.join(" "))).unwrap_or_default();
        if steps.iter().any(Step::adds_cue) {
            text += &format!("Cue: {CUE}\n");
        }
        let row = |step: &Step| {
            let (part, path) = (step.part.name(), step.path().display());
            let words = match &step.action {
                Action::Add => format!("add the {part} to {path}"),
                Action::Update(before) if before.is_empty() => format!("update the {part} in {path}"),
                Action::Update(before) => format!("update the {part} in {path}, which now runs {before}"),
                Action::Remove => format!("remove the {part} from {path}"),
                Action::Nothing if self.server.is_some() => format!("the {part} is already in {path}"),
                Action::Nothing => format!("no {part} of ours is in {path}"),
                Action::LeftAlone(why) => format!("leave {path} alone: {why}"),
            };
            (step.kind.name.to_owned(), words)
        };
        format!("{text}\n{}\n", render::table(&steps.iter().map(row).collect::<Vec<_>>(), "  "))
    }
}

fn require_literal(kind: &Kind, words: &[String]) -> Result<(), String> {
    match kind.placeholders.iter().find(|start| words.iter().any(|word| word.contains(**start))) {
        Some(start) => Err(format!("{} would take the `{start}` in the server's path for a variable", kind.name)),
        None => Ok(()),
    }
}

impl Part {
    fn name(&self) -> &'static str {
        match self {
            Part::Server(_) => "server",
            Part::Cue(_) => "cue",
        }
    }

    fn path(&self) -> &Path {
        match self {
            Part::Server(path) => path,
            Part::Cue(cue) => cue.path(),
        }
    }
}

impl Step {
    fn path(&self) -> &Path {
        self.part.path()
    }

    fn is_change(&self) -> bool {
        matches!(self.action, Action::Add | Action::Update(_) | Action::Remove)
    }

    fn adds_cue(&self) -> bool {
        matches!(self.part, Part::Cue(_)) && self.action == Action::Add
    }

    fn to_json(&self) -> Json {
        let mut json =
            json!({"client": self.kind.name, "part": self.part.name(), "file": self.path().to_string_lossy()});
        json["action"] = Json::from(match &self.action {
            Action::Add => "add",
            Action::Update(_) => "update",
            Action::Remove => "remove",
            Action::Nothing => "none",
            Action::LeftAlone(_) => "left_alone",
        });
        if let Action::LeftAlone(why) = &self.action {
            json["reason"] = why.as_str().into();
        }
        json
    }
}
