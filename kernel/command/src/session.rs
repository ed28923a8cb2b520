//! What every command shares: the machine, the state folder and the way to answer.

use std::io;
use std::path::{Path, PathBuf};

use jacobian_runtime::Reply;
use jacobian_values::{Json, Problem};

use crate::options::Options;
use crate::{Audience, Exit, Stream, System, folders, render};

pub(crate) struct Session<'a> {
    pub system: &'a dyn System,
    pub json: bool,
    pub state: PathBuf,
    provers: Option<PathBuf>,
    /// The policy file, if an option or a variable names one.
    pub policy: Option<PathBuf>,
}

impl<'a> Session<'a> {
    pub fn new(system: &'a dyn System, options: &Options) -> Self {
        let provers = options.prover_dir.as_ref().and_then(|folder| system.absolute(folder).ok()).map(PathBuf::from);
        provers.clone().into_iter().for_each(|folder| system.keep_provers_in(folder));
        Session {
            system,
            json: options.json,
            state: options.state_dir.clone().unwrap_or_else(|| folders::state(system)),
            provers: provers.or_else(|| folders::provers(system)),
            policy: options.policy.clone().or_else(|| folders::named_by(system, "JACOBIAN_POLICY")),
        }
    }

    pub fn print(&self, text: &str) -> Result<Exit, Problem> {
        match self.system.write(Stream::Output, text) {
            // A reader such as `head` has seen all that it wants.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Problem::new("unwritable_file", format!("cannot write the output: {error}"), ""))
            }
            _ => Ok(Exit::Done),
        }
    }

    pub fn show(&self, json: &Json, for_a_person: impl FnOnce(&Json) -> String) -> Result<Exit, Problem> {
        self.print(&if self.json { format!("{json}\n") } else { for_a_person(json) })
    }

    pub fn save(&self, path: &Path, content: &str) -> Result<(), Problem> {
        let unwritable =
            |error| Problem::new("unwritable_file", format!("cannot write {}: {error}", path.display()), "");
        self.system.replace(path, content, Audience::Usual).map_err(unwritable)
    }

    pub fn refuse(&self, reply: &Reply) -> Exit {
        if !self.json || self.print(&format!("{}\n", reply.structured)).is_err() {
            _ = self.system.write(Stream::Error, &format!("error: {}\n", render::printable(&reply.text())));
        }
        Exit::CouldNotRun
    }

    /// The words that start this program's server on this state folder, from any working folder.
    pub fn server(&self) -> Result<Vec<String>, Problem> {
        let lost = |error| Problem::new("no_command", format!("cannot tell where this program is: {error}"), "");
        let mut words = self.system.own_command().map_err(lost)?;
        words.push("mcp".to_owned());
        // Clients pass few variables on, so a folder that a variable chose is spelled out.
        let [state, provers] = folders::unchosen(self.system);
        let paths = [
            ("--state-dir", Some(&self.state), state),
            ("--prover-dir", self.provers.as_ref(), provers),
            ("--policy", self.policy.as_ref(), None),
        ];
        for (flag, path, unchosen) in paths {
            if let Some(path) = path.filter(|path| Some(*path) != unchosen.as_ref()) {
                words.extend([flag.to_owned(), self.system.absolute(path).map_err(lost)?]);
            }
        }
        Ok(words)
    }
}
