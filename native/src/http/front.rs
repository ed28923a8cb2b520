//! What every request passes before it reaches a subject: its Host and Origin, its token, and the limits.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, Request, StatusCode};
use jacobian_command::{Http, Tokens, subject_folder};
use jacobian_runtime::Runtime;
use jacobian_store::SqliteStore;
use jacobian_values::Digest;
use serde_json::json;
use tokio::time::timeout;

use super::access::{Access, only};
use super::lane::{Lane, Shutdown, Ticket, locked};
use super::response::{self, Response, refusal, with_header};
use super::{log, sse, streamable};
use crate::tokens::TokenFiles;

/// How long a body may take to arrive.
const BODY_PATIENCE: Duration = Duration::from_secs(120);
/// How long the rest of a refused body is read, since closing on it would lose the client its answer.
const LINGER: Duration = Duration::from_secs(5);

const ROUTES: [(&str, &str); 4] = [("/health", "GET"), ("/mcp", "POST"), ("/sse", "GET"), (sse::MESSAGES, "POST")];

pub struct Front {
    runtime: Runtime,
    state: PathBuf,
    options: Http,
    access: Access,
    tokens: Arc<TokenFiles>,
    /// By subject. Without tokens there is one, which has no name.
    lanes: Mutex<HashMap<Option<String>, Arc<Lane>>>,
    pub shutdown: Arc<Shutdown>,
}

#[derive(Default)]
struct Identity {
    subject: Option<String>,
    token_id: Option<String>,
    hash: Option<Digest>,
}

/// Boxed, since it is the larger side of each `Result` here.
type Refused = Box<Response>;

fn failure(what: &str, error: impl ToString) -> Refused {
    log::event("failure", json!({"what": what, "error": error.to_string()}));
    refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("the server cannot {what}. Its log says why")).into()
}

impl Front {
    pub fn new(runtime: Runtime, state: &Path, address: SocketAddr, options: Http) -> io::Result<Self> {
        if options.no_auth && !address.ip().is_loopback() {
            return Err(io::Error::other("--no-auth needs a loopback address, such as 127.0.0.1"));
        }
        let (access, tokens) = (Access::new(address, &options.host, &options.origin)?, TokenFiles::new(state).into());
        let (state, (lanes, shutdown)) = (state.to_owned(), Default::default());
        Ok(Front { runtime, state, options, access, tokens, lanes, shutdown })
    }

    pub fn warn_of_gaps(&self, address: SocketAddr) {
        let warn = |message: &str| log::event("warning", json!({"message": message}));
        if !self.options.no_auth && self.tokens.list().is_ok_and(|grants| grants.is_empty()) {
            warn("nobody can call yet: run `jacobian token add SUBJECT` with this state folder");
        }
        if !address.ip().is_loopback() {
            warn("this is plain HTTP, so tokens cross the network unencrypted unless a tunnel carries it");
        }
    }

    pub async fn answer(&self, request: Request<Incoming>, peer: SocketAddr) -> Response {
        let (started, (head, body), mut identity) = (Instant::now(), request.into_parts(), Identity::default());
        let route = ROUTES.into_iter().find(|(path, _)| *path == head.uri.path());
        let (other_site, outcome) = match self.access.check(&head.headers) {
            Ok(other_site) => (other_site, self.route(route, head, body, &mut identity).await),
            Err(why) => (None, Ok(refusal(StatusCode::FORBIDDEN, why))),
        };
        let mut response = outcome.unwrap_or_else(|refused| *refused);
        if let Some(origin) = other_site {
            response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            response = with_header(response, header::ACCESS_CONTROL_EXPOSE_HEADERS, "mcp-session-id, www-authenticate");
            response = with_header(response, header::VARY, "origin");
        }
        let Identity { subject, token_id, .. } = identity;
        let (path, status, ms) = (route.map(|(path, _)| path), response.status().as_u16(), log::milliseconds(started));
        let peer = peer.ip().to_string();
        log::event(
            "request",
            json!({"path": path, "status": status, "subject": subject, "token_id": token_id, "peer": peer, "ms": ms}),
        );
        response
    }

    async fn route(
        &self,
        route: Option<(&str, &'static str)>,
        head: Parts,
        body: Incoming,
        identity: &mut Identity,
    ) -> Result<Response, Refused> {
        let (path, method) = route.ok_or_else(|| refusal(StatusCode::NOT_FOUND, "MCP is served at /mcp"))?;
        if head.method == Method::OPTIONS {
            return Ok(preflight(&head, method));
        }
        if path != "/health" && !self.options.no_auth {
            *identity = self.identify(&head)?;
        }
        if head.method != method && !(path == "/health" && head.method == Method::HEAD) {
            let wrong = refusal(StatusCode::METHOD_NOT_ALLOWED, format!("{path} takes only {method}"));
            return Ok(with_header(wrong, header::ALLOW, method));
        }
        if path == "/health" {
            return Ok(response::json(StatusCode::OK, json!({"status": "ok"}).to_string()));
        }
        let lane = self.lane(&identity.subject)?;
        if path == "/sse" {
            let (tokens, hash) = (self.tokens.clone(), identity.hash);
            return Ok(sse::open(lane, move || hash.is_none_or(|hash| matches!(tokens.grant(hash), Ok(Some(_))))));
        }
        let (content, ticket) = self.receive(&lane, body).await?;
        Ok(match path {
            sse::MESSAGES => sse::post(lane, head, content, ticket).await,
            _ => streamable::post(lane, head, content, ticket).await,
        })
    }

    /// An unknown token and a revoked one get the same answer, after the same work.
    fn identify(&self, head: &Parts) -> Result<Identity, Refused> {
        let challenge = |challenge, why: &str| {
            with_header(refusal(StatusCode::UNAUTHORIZED, why), header::WWW_AUTHENTICATE, challenge)
        };
        let credentials = only(&head.headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let (_, token) = credentials
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .ok_or_else(|| challenge(r#"Bearer realm="jacobian""#, "send the header `Authorization: Bearer TOKEN`"))?;
        let hash = Digest::of(token.trim().as_bytes());
        let grant = self.tokens.grant(hash).map_err(|error| failure("read its tokens", error))?.ok_or_else(|| {
            challenge(r#"Bearer realm="jacobian", error="invalid_token""#, "that token is unknown or revoked")
        })?;
        Ok(Identity { subject: Some(grant.subject), token_id: Some(grant.id), hash: Some(hash) })
    }

    fn lane(&self, subject: &Option<String>) -> Result<Arc<Lane>, Refused> {
        let mut lanes = locked(&self.lanes);
        if let Some(lane) = lanes.get(subject) {
            return Ok(lane.clone());
        }
        let runtime = match subject {
            None => self.runtime.clone(),
            Some(subject) => {
                let folder = subject_folder(&self.state, subject).map_err(|error| failure("find your store", error))?;
                let store = SqliteStore::new(&folder).with_quota(u64::from(self.options.max_storage) << 20);
                self.runtime.over(Arc::new(store))
            }
        };
        let lane = Lane::start(subject.clone(), runtime, self.options.max_calls.into(), self.shutdown.clone());
        Ok(lanes.entry(subject.clone()).or_insert(lane.map_err(|error| failure("start a thread", error))?).clone())
    }

    async fn receive(&self, lane: &Lane, mut body: Incoming) -> Result<(Vec<u8>, Ticket), Refused> {
        let limit = usize::from(self.options.max_body) << 20;
        let too_large = || {
            let why = format!("the request is larger than the limit of {} MiB", self.options.max_body);
            refusal(StatusCode::PAYLOAD_TOO_LARGE, why)
        };
        let whole = async {
            if body.size_hint().lower() > limit as u64 {
                return Err(too_large().into());
            }
            let (mut content, mut ticket) = (Vec::new(), lane.admit().map_err(response::busy)?);
            while let Some(frame) = body.frame().await {
                let frame = frame.map_err(|_| refusal(StatusCode::BAD_REQUEST, "the body was cut short"))?;
                let piece = frame.into_data().unwrap_or_default();
                if content.len() + piece.len() > limit {
                    return Err(too_large().into());
                }
                ticket.hold(piece.len()).map_err(response::busy)?;
                content.extend_from_slice(&piece);
            }
            Ok((content, ticket))
        };
        let late = |_| refusal(StatusCode::REQUEST_TIMEOUT, "the body took more than the limit of 120 s");
        timeout(BODY_PATIENCE, whole).await.map_err(late)?.inspect_err(|_| {
            tokio::spawn(timeout(LINGER, async move { while let Some(Ok(_)) = body.frame().await {} }));
        })
    }
}

/// A browser asks this, without a token, before a page of another site may call.
fn preflight(head: &Parts, method: &'static str) -> Response {
    let mut response =
        with_header(response::empty(StatusCode::NO_CONTENT), header::ACCESS_CONTROL_ALLOW_METHODS, method);
    let asked = head.headers.get(header::ACCESS_CONTROL_REQUEST_HEADERS).cloned();
    response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_HEADERS, asked.unwrap_or(HeaderValue::from_static("")));
    with_header(response, header::ACCESS_CONTROL_MAX_AGE, "600")
}
