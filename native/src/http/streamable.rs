//! Streamable HTTP, by rmcp's service in its stateless mode.
//!
//! Revisions before 2026-07-28 cancel by a notification with a request's id, which only a session makes unique. So
//! a handshake gets a session id. Nothing is kept under it, and it outlives a restart.

use std::sync::{Arc, Mutex};

use http_body_util::{BodyExt, Empty, Full};
use hyper::body::{Body as _, Bytes};
use hyper::http::request::Parts;
use hyper::{Request, StatusCode};
use jacobian_mcp::wire::{self, Incoming};
use jacobian_mcp::{Call, Handler, Invoker, Work};
use jacobian_values::Object;
use rmcp::model::{ClientJsonRpcMessage, ClientNotification, ClientRequest, RequestId};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tokio::sync::mpsc::unbounded_channel;
use tokio_util::sync::CancellationToken;

use super::access::only;
use super::calls::InLane;
use super::lane::{Lane, Ticket, locked};
use super::response::{self, Body, Response, refusal};
use crate::tokens::random_digits;

const SESSION: &str = "mcp-session-id";

/// The message in a body, or the response that is due without one.
pub fn decode(content: Vec<u8>) -> Result<ClientJsonRpcMessage, Box<Response>> {
    Err(Box::new(match wire::decode(&content) {
        Incoming::Message(message) => return Ok(*message),
        Incoming::Refused(error) => response::json(StatusCode::BAD_REQUEST, error),
        Incoming::Ignored => refusal(StatusCode::BAD_REQUEST, "send one JSON-RPC request or notification"),
    }))
}

pub async fn post(lane: Arc<Lane>, head: Parts, content: Vec<u8>, ticket: Ticket) -> Response {
    let own = lane.clone();
    let work = async move {
        match decode(content) {
            Ok(message) => exchange(own, head, message, ticket).await,
            Err(refused) => *refused,
        }
    };
    lane.answer(work).await
}

async fn exchange(lane: Arc<Lane>, head: Parts, mut message: ClientJsonRpcMessage, ticket: Ticket) -> Response {
    let session = only(&head.headers, SESSION).map(str::to_owned);
    let mut open = Open { lane: lane.clone(), key: None, cancelled: CancellationToken::new(), _ticket: ticket };
    let (mut arguments, mut is_handshake) = (None, false);
    match &mut message {
        ClientJsonRpcMessage::Request(request) => {
            open.key = session.map(|session| (session, request.id.clone()));
            locked(&lane.cancellable).extend(open.key.clone().map(|key| (key, open.cancelled.clone())));
            is_handshake = matches!(request.request, ClientRequest::InitializeRequest(_));
            if let ClientRequest::CallToolRequest(call) = &mut request.request {
                arguments = call.params.arguments.take();
            }
        }
        ClientJsonRpcMessage::Notification(notice) => {
            if let ClientNotification::CancelledNotification(cancel) = &notice.notification
                && let Some(key) = session.zip(cancel.params.request_id.clone())
                && let Some(request) = locked(&lane.cancellable).get(&key)
            {
                request.cancel();
            }
        }
        _ => {}
    }
    let handler = Handler { invoker: Arc::new(WithArguments(InLane(lane), Mutex::new(arguments))) };
    // The front has checked Host, Origin and size.
    let config = StreamableHttpServerConfig::default().disable_allowed_hosts().with_max_request_body_bytes(usize::MAX);
    let config = config.with_legacy_session_mode(false).with_json_response(true);
    let service =
        StreamableHttpService::new(move || Ok(handler.clone()), Arc::new(NeverSessionManager::default()), config);
    let body = Full::<Bytes>::from(serde_json::to_vec(&message).expect("it was read from JSON"));
    let Some(response) = open.cancelled.run_until_cancelled(service.handle(Request::from_parts(head, body))).await
    else {
        // A cancelled request gets no answer, and only a stream can hold none.
        return response::events(Empty::new().boxed());
    };
    let (mut head, body) = response.into_parts();
    if is_handshake && head.status == StatusCode::OK {
        head.headers.insert(SESSION, random_digits().try_into().expect("digits are visible ASCII"));
    }
    Response::from_parts(head, open.relay(body).await)
}

/// A tool's arguments go round rmcp, which would read and copy them again.
struct WithArguments(InLane, Mutex<Option<Object>>);

impl Invoker for WithArguments {
    fn start(&self, mut work: Work, call: Arc<Call>) {
        if let Work::Describe(arguments) | Work::Invoke(arguments) | Work::Workspace(_, arguments) = &mut work {
            *arguments = locked(&self.1).take().unwrap_or_default();
        }
        self.0.start(work, call);
    }
}

/// A request until its answer is whole.
struct Open {
    lane: Arc<Lane>,
    key: Option<(String, RequestId)>,
    cancelled: CancellationToken,
    _ticket: Ticket,
}

impl Open {
    /// A stream is read here, since that is when its messages are written out.
    async fn relay(self, mut body: Body) -> Body {
        if body.size_hint().exact().is_some() {
            let Ok(whole) = body.collect().await;
            return Full::new(self.lane.outgoing(whole.to_bytes())).boxed();
        }
        let (sender, receiver) = unbounded_channel();
        tokio::spawn(async move {
            let open = self;
            let forward = async {
                while let Some(Ok(frame)) = body.frame().await {
                    _ = sender.send(open.lane.outgoing(frame.into_data().unwrap_or_default()));
                }
            };
            tokio::select! {
                () = forward => {}
                () = sender.closed() => {}
                () = open.cancelled.cancelled() => {}
            }
        });
        response::streamed(receiver)
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        self.key.as_ref().map(|key| locked(&self.lane.cancellable).remove(key));
    }
}
