//! The HTTP+SSE transport of revision 2024-11-05: one stream of answers, and a POST for each message.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;
use hyper::http::request::Parts;
use jacobian_mcp::Handler;
use rmcp::model::ClientJsonRpcMessage;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::calls::InLane;
use super::lane::{Lane, Ticket, locked};
use super::response::{self, Response, refusal};
use super::streamable::decode;
use crate::tokens::random_digits;

pub const MESSAGES: &str = "/messages";
const SESSION: &str = "sessionId=";
const KEEP_ALIVE: Duration = Duration::from_secs(15);

pub type Session = UnboundedSender<ClientJsonRpcMessage>;

/// The stream ends soon after `is_still_allowed` gives false.
pub fn open(lane: Arc<Lane>, is_still_allowed: impl Fn() -> bool + Send + Sync + 'static) -> Response {
    let Ok(place) = lane.streams.clone().try_acquire_owned() else {
        return response::busy("you have more than the limit of 128 streams open");
    };
    let (id, (session, received), (events, stream)) = (random_digits(), unbounded_channel(), unbounded_channel());
    locked(&lane.sse_sessions).insert(id.clone(), session);
    _ = events.send(format!("event: endpoint\ndata: {MESSAGES}?{SESSION}{id}\n\n").into());
    let (own, outgoing) = (lane.clone(), events.downgrade());
    let send = move |mut event: String| {
        event.insert_str(0, "event: message\ndata: ");
        event.push_str("\n\n");
        let sent = outgoing.upgrade().and_then(|events| events.send(own.outgoing(event.into())).ok());
        sent.ok_or(io::ErrorKind::BrokenPipe.into())
    };
    let conversation = Handler { invoker: Arc::new(InLane(lane.clone())) }.converse(received, send);
    lane.executor.clone().spawn(async move {
        let keep_alive = async {
            while is_still_allowed() && events.send(":\n\n".into()).is_ok() {
                tokio::time::sleep(KEEP_ALIVE).await;
            }
        };
        let mut conversation = pin!(conversation);
        let is_closing = tokio::select! {
            _ = &mut conversation => false,
            () = keep_alive => false,
            () = events.closed() => false,
            () = lane.shutdown.closing.cancelled() => true,
        };
        locked(&lane.sse_sessions).remove(&id);
        // With its messages at an end, it answers the calls that are still running.
        if is_closing {
            _ = conversation.await;
        }
        drop(place);
    });
    response::events(response::streamed(stream))
}

pub async fn post(lane: Arc<Lane>, head: Parts, content: Vec<u8>, ticket: Ticket) -> Response {
    let id = head.uri.query().and_then(|query| query.split('&').find_map(|pair| pair.strip_prefix(SESSION)));
    let gone = || refusal(StatusCode::NOT_FOUND, "there is no such session. Open /sse again");
    let Some(session) = id.and_then(|id| locked(&lane.sse_sessions).get(id).cloned()) else { return gone() };
    let work = async move {
        let mut message = match decode(content) {
            Ok(message) => message,
            Err(refused) => return *refused,
        };
        // The request keeps its place for as long as the handler keeps the request.
        message.insert_extension(Arc::new(ticket));
        session.send(message).map_or_else(|_| gone(), |()| response::empty(StatusCode::ACCEPTED))
    };
    lane.answer(work).await
}
