//! The command line's grammar and help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint, value_parser};
use clap_complete::Shell;

const AFTER_HELP: &str = "\
Examples:
  jacobian describe greatest common divisor
  jacobian invoke integer.compute.gcd left=2^120-1 right=2^84-1 --verify
  jacobian invoke polynomial.identity.verify 'left=(x+y)^2' 'right=x^2+y^2'

Exit status:
  0  done
  1  FALSE, a claim is refuted, an evidence file was refused, or doctor found a problem
  2  could not run
  3  no conclusion, or asked to verify and not verified";

const INVOKE_HELP: &str = "\
Examples:
  jacobian invoke integer.compute.gcd left=84 right=30 --verify
  jacobian invoke integer.compute.gcd '{\"left\": 84, \"right\": 30}'
  jacobian invoke polynomial_map.decide.keller 'map=(x + y^2, y)'
  jacobian invoke sat.proof.verify cnf=@formula.cnf proof=@proof.lrat";

const WORKSPACE_HELP: &str = "\
Examples:
  jacobian workspace open carmichael 'problem=Is 561 the least Carmichael number?'
  jacobian workspace write carmichael base_revision=REVISION 'findings={\"kind\": \"GOAL\", \"title\": \"Factor 561\"}'
  jacobian workspace query carmichael view=FRONTIER
  jacobian workspace print carmichael > notes.md";

const CLAIMS_HELP: &str = "\
A claims file:
  # Euler's polynomial
  let f(n) = n^2 + n + 41
  claim euler: forall n in naturals: is_prime(f(n))

A counterexample is written beside it as STEM.NAME.json, and is tried first from then on.";

const SETUP_HELP: &str = "\
With no client named, setup takes those that it finds. It shows its plan, and asks before it changes a file.";

/// Exact mathematics, with evidence that an independent checker can replay.
#[derive(Parser)]
#[command(name = "jacobian", bin_name = "jacobian", version, after_help = AFTER_HELP)]
pub(crate) struct Options {
    #[command(subcommand)]
    pub command: Command,

    /// Print exactly what MCP returns
    #[arg(long, global = true)]
    pub json: bool,

    /// Where results are stored [default: $JACOBIAN_STATE_DIR, or jacobian in your data folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub state_dir: Option<PathBuf>,

    /// Where provers are installed [default: $JACOBIAN_PROVER_DIR, or jacobian/provers in your data folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub prover_dir: Option<PathBuf>,
    /// Use the store of this subject of the HTTP server
    #[arg(long, global = true, value_name = "NAME")]
    pub subject: Option<String>,

    /// What is allowed, denied and revoked [default: $JACOBIAN_POLICY, or policy.toml in the state folder]
    #[arg(long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub policy: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make the store and print a welcome; with --json, the whole catalog
    Init,
    /// Register the MCP server with the agents on this machine
    #[command(after_help = SETUP_HELP)]
    Setup(Setup),
    /// Start each registered server, have it verify a result, and say how to fix what fails
    Doctor,
    /// Find capabilities by intent, or show one
    Describe(Describe),
    /// Compute, decide or search, and with --verify have the result checked
    #[command(after_help = INVOKE_HELP)]
    Invoke(Invoke),
    /// Print a self-contained evidence file for a verified result
    Export {
        /// The record_uri or result_uri of a verified result
        record_uri: String,
    },
    /// Check an evidence file, with no store; exit 0 if it holds and 1 if it is refused
    Replay {
        /// The evidence file, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Give up after this long [default: no limit]
        #[arg(long, value_name = "SECONDS")]
        timeout: Option<u64>,
    },
    /// Try to refute or prove each claim of a .claims file; exit 1 if one is refuted
    #[command(after_help = CLAIMS_HELP)]
    Check(Check),
    /// Check every .claims file in a folder, as one table
    Report(Check),
    /// Write STEM.goals.lean, with the Lean statements of the claims that stand
    Goals {
        /// A folder, or one .claims file
        #[arg(value_hint = ValueHint::AnyPath)]
        path: PathBuf,
        #[command(flatten)]
        search: Search,
    },
    /// Check the proofs in STEM.lean against the claims in STEM.claims
    Prove(Check),
    /// Start a claims file from a template or from a workspace's claims
    Draft(Draft),
    /// Keep and read durable notes on a problem
    #[command(subcommand, after_help = WORKSPACE_HELP)]
    Workspace(Workspace),
    /// See the store's size, or prune it
    #[command(subcommand)]
    Store(Store),
    /// Serve MCP on standard input and output, or over HTTP
    Mcp {
        /// Serve /mcp and /sse on this port of 127.0.0.1, or on HOST:PORT
        #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "8765")]
        http: Option<String>,
        #[command(flatten)]
        options: Http,
    },
    /// Manage the bearer tokens of the HTTP server
    #[command(subcommand)]
    Token(Token),
    /// Show or install the outside provers
    #[command(subcommand)]
    Prover(Prover),
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

#[derive(Args)]
pub(crate) struct Check {
    /// A .claims file, or for report a folder
    #[arg(value_hint = ValueHint::AnyPath)]
    pub path: PathBuf,
    /// Exit 3 unless every claim is proven
    #[arg(long, value_parser = ["proven"], ignore_case = true)]
    pub require: Option<String>,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub(crate) struct Search {
    /// The cases to try for each claim [default: a fixed amount of work, about two seconds' worth]
    #[arg(long, value_name = "N")]
    pub cases: Option<u32>,
    /// For the random cases [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Search only this part, such as 2/8
    #[arg(long, value_name = "I/N")]
    pub shard: Option<String>,
    /// Give up after this long [default: no limit]
    #[arg(long, value_name = "SECONDS")]
    pub timeout: Option<f64>,
}

#[derive(Args)]
pub(crate) struct Draft {
    /// A file that does not exist yet [default: standard output]
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// Take this workspace's CLAIM cards
    #[arg(long, value_name = "NAME", conflicts_with = "template")]
    pub workspace: Option<String>,
    /// [default: integers]
    #[arg(long, value_parser = ["integers", "graphs", "matrices"])]
    pub template: Option<String>,
}

#[derive(Args)]
pub struct Http {
    /// Also answer to this host name, as behind a proxy
    #[arg(long, value_name = "NAME", requires = "http")]
    pub host: Vec<String>,
    /// Let web pages of this origin call, such as https://app.example.org
    #[arg(long, value_name = "URL", requires = "http")]
    pub origin: Vec<String>,
    /// Take no tokens, and serve the state folder's own store to everyone on this machine
    #[arg(long, requires = "http", conflicts_with_all = ["host", "max_storage"])]
    pub no_auth: bool,
    /// The calls that one subject may run at once. Further ones wait
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=256), requires = "http")]
    pub max_calls: u16,
    /// The size of one subject's store
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..), requires = "http")]
    pub max_storage: u32,
    /// The size of one request
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = value_parser!(u8).range(1..=64), requires = "http")]
    pub max_body: u8,
}

#[derive(Subcommand)]
pub(crate) enum Token {
    /// Print a new token, once. All of a subject's tokens reach the same store
    Add {
        #[arg(value_name = "SUBJECT")]
        name: String,
    },
    /// Show each token's subject, id and date
    List,
    /// Revoke one token by its id, or all of a subject's. Its store stays
    Revoke {
        #[arg(value_name = "SUBJECT | ID")]
        name: String,
    },
}

#[derive(Subcommand)]
pub(crate) enum Workspace {
    /// Make a workspace from a name and problem=TEXT, or find one by its name
    Open(Pieces),
    /// Append findings, attempts, marks, scratch and focus to base_revision
    Write(Pieces),
    /// Show view=RESUME, FRONTIER, ATTEMPTS, CONTEXT or STALE. With no workspace, list them
    Query(Pieces),
    /// Print a whole workspace as Markdown
    #[command(visible_alias = "markdown")]
    Print {
        /// Its name or id
        workspace: String,
    },
}

#[derive(Args)]
pub(crate) struct Pieces {
    /// The workspace's name, then the MCP tool's other arguments in pieces, as for invoke
    #[arg(value_name = "NAME | JSON | @FILE | field=value | field=@FILE")]
    pub pieces: Vec<String>,
}

#[derive(Subcommand)]
pub(crate) enum Store {
    /// Count what the store holds, and what prune would remove
    Size,
    /// Remove the results that no record or workspace refers to
    Prune {
        /// Only say what would be removed
        #[arg(long)]
        dry_run: bool,
    },
}

#[derive(Subcommand)]
pub(crate) enum Prover {
    /// Say which provers are found, and their versions
    Status,
    /// Install one under your data folder
    Install {
        #[arg(value_parser = ["cadical", "cvc5", "lean"])]
        name: String,
    },
}

#[derive(Args)]
pub(crate) struct Setup {
    /// Claude Code
    #[arg(long, visible_alias = "claude-code")]
    pub claude: bool,
    /// Claude Desktop
    #[arg(long)]
    pub claude_desktop: bool,
    /// Codex
    #[arg(long)]
    pub codex: bool,
    /// Cursor
    #[arg(long)]
    pub cursor: bool,
    /// Gemini CLI
    #[arg(long)]
    pub gemini: bool,
    /// OpenCode
    #[arg(long)]
    pub opencode: bool,
    /// Every client above, found or not
    #[arg(long)]
    pub all: bool,
    /// Do not ask
    #[arg(long, short)]
    pub yes: bool,
    /// Only show the plan
    #[arg(long)]
    pub dry_run: bool,
    /// Take the server and the cue out again
    #[arg(long)]
    pub remove: bool,
    /// Leave out the cue, the sentence that tells an agent when to use Jacobian
    #[arg(long)]
    pub no_cue: bool,
}

#[derive(Args)]
pub(crate) struct Describe {
    /// Words that say what you want to do, or a capability's id. With none, lists everything
    #[arg(value_name = "QUERY | ID")]
    pub query: Vec<String>,
    /// Only this domain, such as polynomial
    #[arg(long)]
    pub domain: Option<String>,
    /// Only capabilities with this mode
    #[arg(long, value_parser = ["explore", "verify"], ignore_case = true)]
    pub mode: Option<String>,
    /// Matches on a page, from 1 to 20 [default: 5]
    #[arg(long)]
    pub limit: Option<u32>,
    /// Go on from an earlier page
    #[arg(long)]
    pub cursor: Option<String>,
    /// How much --json says of each capability
    #[arg(long, value_parser = ["summary", "contract", "full"], ignore_case = true)]
    pub view: Option<String>,
}

#[derive(Args)]
pub(crate) struct Invoke {
    /// A capability, such as integer.compute.gcd
    pub id: String,
    /// The payload in pieces: a JSON object, @FILE holding one, field=value, or field=@FILE. @- reads standard input
    #[arg(value_name = "JSON | @FILE | field=value | field=@FILE")]
    pub payload: Vec<String>,
    /// Also run the independent checker
    #[arg(long)]
    pub verify: bool,
    /// Write the evidence file here. Implies --verify
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub evidence: Option<PathBuf>,
    /// Give up after this long [default: 50]
    #[arg(long, visible_alias = "timeout-seconds", value_name = "SECONDS")]
    pub timeout: Option<f64>,
    /// summary drops the output
    #[arg(long, value_parser = ["summary", "standard", "full"], ignore_case = true)]
    pub view: Option<String>,
    /// Also show the certificate
    #[arg(long)]
    pub certificate: bool,
}
