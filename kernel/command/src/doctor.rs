//! `jacobian doctor`: tries what an agent would, and says how to mend what fails.

use std::path::Path;
use std::time::Duration;

use jacobian_runtime::Runtime;
use jacobian_values::{Json, Problem, shortened};
use serde::Serialize;
use serde_json::json;

use crate::clients::{self, Client};
use crate::session::Session;
use crate::{Exit, Launch, System, Transcript, render};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    /// Worth knowing, but nothing is broken.
    Note,
    Problem,
}

#[derive(Serialize)]
struct Finding {
    subject: String,
    status: Status,
    message: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    fix: String,
}

fn finding(subject: &str, status: Status, message: impl Into<String>, fix: impl Into<String>) -> Finding {
    Finding { subject: subject.to_owned(), status, message: message.into(), fix: fix.into() }
}

pub(crate) fn run(session: &Session, runtime: &Runtime) -> Result<Exit, Problem> {
    let mut findings = vec![store(session), own_server(session)?];
    findings.extend(provers(runtime));
    let clients = clients::all(session.system)?;
    for client in clients.iter().filter(|client| client.is_found) {
        findings.extend(client.settings.iter().map(|path| registration(session.system, client, path)));
    }
    if !clients.iter().any(|client| client.is_found) {
        let fix = "Install one, then run `jacobian setup`.";
        findings.push(finding("Clients", Status::Note, "found no MCP client on this machine", fix));
    }
    let is_healthy = findings.iter().all(|finding| finding.status != Status::Problem);
    session.show(&json!({"healthy": is_healthy, "findings": findings}), |_| in_words(&findings))?;
    Ok(if is_healthy { Exit::Done } else { Exit::Refuted })
}

fn in_words(findings: &[Finding]) -> String {
    let mut rows = Vec::new();
    for Finding { subject, status, message, fix } in findings {
        let status = match status {
            Status::Ok => "ok",
            Status::Note => "note",
            Status::Problem => "PROBLEM",
        };
        rows.push((format!("{status:7}  {subject}"), message.clone()));
        rows.extend((!fix.is_empty()).then(|| (String::new(), fix.clone())));
    }
    render::printable(&render::table(&rows, ""))
}

fn store(session: &Session) -> Finding {
    match session.system.create_store(&session.state) {
        Ok(path) => finding("Store", Status::Ok, path.display().to_string(), ""),
        Err(problem) => finding("Store", Status::Problem, problem.message, problem.fix),
    }
}

fn own_server(session: &Session) -> Result<Finding, Problem> {
    let mut arguments = session.server()?;
    let launch = Launch { program: arguments.remove(0), arguments, ..Launch::default() };
    Ok(match examine(session.system, &launch) {
        Ok(version) => finding("Server", Status::Ok, verified(&launch, &version), ""),
        Err(Fault::Store(why)) => finding("Server", Status::Problem, why, "Choose a state folder that you can write."),
        Err(Fault::Server(why)) => finding("Server", Status::Problem, why, "Install Jacobian again."),
    })
}

/// Every prover is optional, so none is a problem.
fn provers(runtime: &Runtime) -> Vec<Finding> {
    let prover = |(name, state): (&String, &Json)| {
        let is_missing = state.as_str().is_some_and(|state| state.starts_with("not installed"));
        let status = if is_missing { Status::Note } else { Status::Ok };
        finding("Prover", status, format!("{name}: {}", render::plain(state)), "")
    };
    runtime.prover_status().as_object().into_iter().flatten().map(prover).collect()
}

fn registration(system: &dyn System, client: &Client, path: &Path) -> Finding {
    let found = |status, message: &str, fix: &str| finding(client.kind.name, status, message, fix);
    let (file, setup) = (path.display(), format!("Run `jacobian setup {}`.", client.kind.flag));
    let entry = match clients::registered(system, path, client.kind.shape) {
        Ok(Some(entry)) => entry,
        Ok(None) => return found(Status::Note, &format!("Jacobian is not registered in {file}"), &setup),
        Err(why) => return found(Status::Problem, &format!("{file}: {why}"), &format!("Mend that file. {setup}")),
    };
    if entry.is_remote() {
        return found(Status::Note, &format!("{file} names a remote server, which was not tried"), "");
    }
    let Some(launch) = entry.launch() else {
        return found(Status::Problem, &format!("the entry in {file} has no valid command"), &setup);
    };
    if fetches_from_a_registry(&launch) {
        let message = format!("{file} has {} fetch `jacobian`, which is another implementation", launch.program);
        return found(Status::Problem, &message, &setup);
    }
    let has_cue = |cue: &clients::Cue| clients::read(system, cue.path()).is_ok_and(|text| cue.is_in(&text));
    match examine(system, &launch) {
        Err(Fault::Store(why)) => {
            found(Status::Problem, &why, &format!("Run `jacobian setup {} --state-dir DIR`.", client.kind.flag))
        }
        Err(Fault::Server(why)) => found(Status::Problem, &why, &setup),
        Ok(_) if entry.is_disabled() => {
            found(Status::Note, "the server works, but is switched off", &format!("Switch it on in {file}."))
        }
        Ok(version) if version != VERSION => {
            found(Status::Note, &format!("{}; this is {VERSION}", verified(&launch, &version)), &setup)
        }
        Ok(_) if !client.cue.as_ref().is_none_or(has_cue) => {
            found(Status::Note, "the server works, but without the cue an agent seldom calls it", &setup)
        }
        Ok(version) => found(Status::Ok, &verified(&launch, &version), ""),
    }
}

/// Starting such a command would download someone else's program.
fn fetches_from_a_registry(launch: &Launch) -> bool {
    let words = || launch.arguments.iter().chain([&launch.program]);
    let stem = |word: &str| word.rsplit(['/', '\\']).next().and_then(|name| name.split('.').next()).map(str::to_owned);
    let is_fetcher = |name: String| ["npx", "pnpx", "bunx", "dlx", "uvx", "pipx"].contains(&name.as_str());
    words().any(|word| stem(word).is_some_and(is_fetcher))
        && words().any(|word| word.split(['@', '=']).next() == Some("jacobian"))
}

fn verified(launch: &Launch, version: &str) -> String {
    format!("Jacobian {version} verified a result, run by {}", launch.program)
}

enum Fault {
    Server(String),
    Store(String),
}

/// Shakes hands and asks for one checked result. Gives the server's version.
fn examine(system: &dyn System, launch: &Launch) -> Result<String, Fault> {
    let client = json!({"name": "jacobian-doctor", "version": VERSION});
    let greeting = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
    let payload = json!({"left": "2^120-1", "right": "2^84-1"});
    let arguments = json!({"capability_id": "integer.compute.gcd", "payload": payload, "mode": "VERIFY"});
    let call = json!({"name": "capability_invoke", "arguments": arguments});
    let input = format!(
        "{}\n{}\n{}\n",
        json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": greeting}),
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        json!({"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": call}),
    );
    let fault = |what: String| Fault::Server(format!("{} {what}", launch.program));
    let Transcript { output, errors } =
        system.run(launch, &input, PATIENCE).map_err(|error| fault(format!("could not run: {error}")))?;
    let replies: Vec<Json> = output.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    let reply = |id: u32| replies.iter().find(|reply| reply["id"] == id).unwrap_or(&Json::Null);
    let Some(version) = reply(1)["result"]["serverInfo"]["version"].as_str() else {
        let said = errors.lines().find(|line| line.to_lowercase().contains("error")).or(errors.trim().lines().last());
        let said = said.map(|line| format!(": {}", shortened(line.trim(), 200))).unwrap_or_default();
        return Err(fault(format!("did not answer the handshake{said}")));
    };
    let result = &reply(2)["result"]["structuredContent"];
    // gcd(2^a - 1, 2^b - 1) = 2^gcd(a, b) - 1.
    if result["assurance"]["level"] == "VERIFIED" && result["output"]["value"] == "4095" {
        return Ok(version.to_owned());
    }
    if result["error"]["code"] == "store" {
        return Err(Fault::Store(render::plain(&result["error"]["message"])));
    }
    Err(fault(match reply(2) {
        Json::Null => "did not answer a call".to_owned(),
        other => format!("did not verify a result: {}", shortened(&other.to_string(), 200)),
    }))
}
