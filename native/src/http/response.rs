//! The few shapes that a response has.

use std::convert::Infallible;
use std::task::{Context, Poll};

use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Empty, Full, StreamBody};
use hyper::StatusCode;
use hyper::body::{Bytes, Frame};
use hyper::header::{CONTENT_TYPE, HeaderValue, IntoHeaderName, RETRY_AFTER};
use rmcp::ErrorData;
use serde_json::json;
use tokio::sync::mpsc::UnboundedReceiver;

pub type Body = BoxBody<Bytes, Infallible>;
pub type Response = hyper::Response<Body>;

pub fn with_header(mut response: Response, name: impl IntoHeaderName, value: &'static str) -> Response {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
    response
}

fn with_status(status: StatusCode, body: Body) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response
}

pub fn empty(status: StatusCode) -> Response {
    with_status(status, Empty::new().boxed())
}

pub fn json(status: StatusCode, text: String) -> Response {
    with_header(with_status(status, Full::from(text).boxed()), CONTENT_TYPE, "application/json")
}

/// For a request that was not read, and whose id is therefore unknown.
pub fn refusal(status: StatusCode, why: impl Into<String>) -> Response {
    json(status, json!({"jsonrpc": "2.0", "error": ErrorData::invalid_request(why.into(), None)}).to_string())
}

pub fn busy(why: &str) -> Response {
    with_header(
        refusal(StatusCode::TOO_MANY_REQUESTS, format!("{why}. Try again when some have ended.")),
        RETRY_AFTER,
        "1",
    )
}

pub fn streamed(mut pieces: UnboundedReceiver<Bytes>) -> Body {
    let next = move |context: &mut Context| -> Poll<_> {
        pieces.poll_recv(context).map(|piece| piece.map(|piece| Ok(Frame::data(piece))))
    };
    BodyExt::boxed(StreamBody::new(futures_util::stream::poll_fn(next)))
}

pub fn events(body: Body) -> Response {
    let headers = [("content-type", "text/event-stream"), ("cache-control", "no-cache"), ("x-accel-buffering", "no")];
    headers.into_iter().fold(Response::new(body), |response, (name, value)| with_header(response, name, value))
}
