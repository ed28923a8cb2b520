//! What each command does, and its exit status.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::{CommandFactory, Parser};
use jacobian_runtime::{EVIDENCE_LIMIT, Mode, Reply, Runtime};
use jacobian_values::{Json, Object, Problem};
use serde_json::json;

use crate::options::{Command, Describe, Invoke, Options};
use crate::session::Session;
use crate::{Stream, System, doctor, files, payload, prover, remote, render, setup, store, workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Refuted = 1,
    CouldNotRun = 2,
    Inconclusive = 3,
}

/// `arguments` starts with the program's name.
pub fn run(arguments: Vec<OsString>, system: &dyn System) -> Exit {
    let options = match Options::try_parse_from(arguments) {
        Ok(options) => options,
        Err(error) => {
            let (stream, exit) =
                if error.use_stderr() { (Stream::Error, Exit::CouldNotRun) } else { (Stream::Output, Exit::Done) };
            _ = system.write(stream, &error.render().to_string());
            return exit;
        }
    };
    let session = Session::new(system, &options);
    session.run(options.command, options.subject).unwrap_or_else(|problem| session.refuse(&Reply::refusal(problem)))
}

pub(crate) fn object(json: Json) -> Object {
    serde_json::from_value(json).expect("written as an object")
}

impl Session<'_> {
    fn run(&self, command: Command, subject: Option<String>) -> Result<Exit, Problem> {
        let state = subject.as_deref().map_or(Ok(self.state.clone()), |name| self.subject_state(name, &command))?;
        let (runtime, policy) = self.runtime(&state)?;
        match command {
            Command::Init => self.init(&runtime),
            Command::Setup(options) => setup::run(self, &options),
            Command::Doctor => doctor::run(self, &runtime),
            Command::Describe(options) => self.describe(&runtime, options),
            Command::Invoke(options) => self.invoke(&runtime, options),
            Command::Export { record_uri } => self.print(&runtime.export(&record_uri)?),
            Command::Replay { file, timeout } => self.replay(&runtime, &file, timeout),
            Command::Check(options) => self.check(&runtime, "spec.check", options),
            Command::Report(options) => self.check(&runtime, "spec.report", options),
            Command::Prove(options) => self.check(&runtime, "spec.prove", options),
            Command::Goals { path, search } => self.goals(&runtime, &path, &search),
            Command::Draft(options) => self.draft(&runtime, options),
            Command::Workspace(command) => workspace::run(self, &runtime, command),
            Command::Store(command) => store::run(self, &runtime, command),
            Command::Mcp { http: None, .. } => self.system.serve(runtime, &state, &policy).map(|()| Exit::Done),
            Command::Mcp { http: Some(address), options } => {
                self.system.serve_http(runtime, &state, &address, options).map(|()| Exit::Done)
            }
            Command::Token(command) => remote::token(self, command),
            Command::Prover(command) => prover::run(self, &runtime, command),
            Command::Completions { shell } => self.print(&completions(&runtime, shell)),
        }
    }

    fn init(&self, runtime: &Runtime) -> Result<Exit, Problem> {
        let store = self.system.create_store(&self.state)?;
        self.show(&runtime.catalog(), |_| {
            format!(
                "Jacobian {} is ready, with {} capabilities. Results are stored in {}\n\n  \
                 jacobian describe                lists the capabilities\n  \
                 jacobian invoke integer.compute.gcd left=84 right=30 --verify\n  \
                 jacobian setup                   gives them to your agents\n",
                env!("CARGO_PKG_VERSION"),
                runtime.capabilities().len(),
                store.display(),
            )
        })
    }

    fn describe(
        &self,
        runtime: &Runtime,
        Describe { query, domain, mode, limit, cursor, view }: Describe,
    ) -> Result<Exit, Problem> {
        let query = query.join(" ");
        let is_id =
            query.trim_matches('.').contains('.') && query.chars().all(|c| c.is_ascii_lowercase() || "._".contains(c));
        let view = if is_id && !self.json { Some("full".to_owned()) } else { view };
        let subject = if is_id { "capability_id" } else { "query" };
        let arguments = object(
            json!({subject: query, "domain": domain, "mode": mode, "limit": limit, "cursor": cursor, "view": view}),
        );
        if !self.json && arguments.values().all(|argument| argument.is_null() || argument == "") {
            return self.print(&render::contents(runtime));
        }
        match runtime.describe(arguments) {
            reply if reply.is_error => Ok(self.refuse(&reply)),
            reply => self.show(&reply.structured, if is_id { render::capability } else { render::matches }),
        }
    }

    fn invoke(&self, runtime: &Runtime, options: Invoke) -> Result<Exit, Problem> {
        let capability = runtime.capability(&options.id)?;
        let verify =
            options.verify || options.evidence.is_some() || capability.listing().default_mode() == Mode::Verify;
        let mut arguments = object(json!({
            "capability_id": options.id,
            "mode": verify.then_some(Mode::Verify),
            "view": options.view,
            "timeout_seconds": options.timeout.map(|seconds| seconds.to_string()),
            "include_certificate": options.certificate,
        }));
        arguments.insert(
            "payload".to_owned(),
            payload::assemble(&options.payload, &capability.payload_fields(), self.system)?.into(),
        );
        let reply = runtime.invoke(arguments, self.system.caller(!self.json));
        let result = &reply.structured;
        if result.get("error").is_some() {
            return Ok(self.refuse(&reply));
        }
        match options.id.as_str() {
            "knowledge.search" if result["output"]["value"].is_array() => {
                self.show(result, |result| render::outline(&result["output"], ""))?
            }
            _ => self.show(result, render::result)?,
        };
        let record_uri = result["assurance"]["record_uri"].as_str();
        if let (Some(path), Some(record_uri)) = (&options.evidence, record_uri) {
            self.save(path, &runtime.export(record_uri)?)?;
        }
        // A capability that makes no claim is done once it has its value.
        let settled = result["conclusion"] != "UNKNOWN"
            || (!capability.modes().contains(&Mode::Verify) && result["execution"]["status"] == "COMPLETED");
        Ok(match () {
            () if reply.is_error => Exit::CouldNotRun,
            () if !settled || (verify && record_uri.is_none()) => Exit::Inconclusive,
            () if result["conclusion"] == "FALSE" => Exit::Refuted,
            () => Exit::Done,
        })
    }

    fn replay(&self, runtime: &Runtime, file: &Path, timeout: Option<u64>) -> Result<Exit, Problem> {
        let content = files::read_file(self.system, file, EVIDENCE_LIMIT)?;
        let reply = runtime.replay(
            &content,
            timeout.map_or(Duration::MAX, Duration::from_secs),
            self.system.caller(!self.json),
        );
        self.show(&reply.structured, render::result)?;
        Ok(match reply.structured["diagnostics"][0]["code"].as_str() {
            _ if !reply.is_error => Exit::Done,
            Some("timeout" | "cancelled") => Exit::Inconclusive,
            _ => Exit::Refuted,
        })
    }
}

fn completions(runtime: &Runtime, shell: clap_complete::Shell) -> String {
    let ids: Vec<_> = runtime.capabilities().iter().map(|capability| capability.listing().id).collect();
    let mut grammar = Options::command().mut_subcommand("invoke", |invoke| {
        invoke.mut_arg("id", |id| id.value_parser(ids.clone()).index(1)).mut_arg("payload", |payload| payload.index(2))
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "jacobian", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
