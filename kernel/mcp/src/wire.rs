//! Lines of JSON to messages, so that every request gets a reply.
//!
//! rmcp alone answers nothing to a malformed line, and rounds large numbers before a handler sees them.

use std::io::{self, BufRead, Read};

use jacobian_runtime::{CROWDED, MOST_VALUES, Members, REQUEST_LIMIT, request_too_large};
use jacobian_values::shortened;
use rmcp::ErrorData;
use rmcp::model::{
    CallToolRequest, CallToolRequestMethod, CallToolRequestParams, ClientJsonRpcMessage, ClientRequest, GetMeta,
    JsonRpcVersion2_0, RequestId,
};
use serde::Deserialize;
use serde_json::value::RawValue;

const TAKE_PARAMETERS: [&str; 3] = ["initialize", "resources/read", "prompts/get"];
/// How far a line past the limit is searched for its id. The search holds whole keys in memory.
const LONGEST_SEARCHED: u64 = 4 * REQUEST_LIMIT as u64;

pub enum Incoming {
    Message(Box<ClientJsonRpcMessage>),
    /// The line to send back, without its line end.
    Refused(String),
    /// Blank, or something that JSON-RPC gives no reply to.
    Ignored,
}

/// The next line, or `None` at the end of the input. A line past the limit is skipped without being kept.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let mut line = Vec::new();
    input.by_ref().take(REQUEST_LIMIT as u64 + 2).read_until(b'\n', &mut line)?;
    if line.trim_ascii_end().len() <= REQUEST_LIMIT && (line.ends_with(b"\n") || line.len() <= REQUEST_LIMIT) {
        return Ok((!line.is_empty()).then(|| decode(&line)));
    }
    // Clients put the id after the parameters too, so the whole line has to stream past.
    let mut rest = RestOfLine { input, ended: line.ends_with(b"\n") };
    let searched = io::BufReader::new(line.chain(&mut rest).take(LONGEST_SEARCHED));
    let id = serde_json::from_reader(searched).ok().and_then(OnlyId::read);
    io::copy(&mut rest, &mut io::sink())?;
    Ok(Some(refused(id, ErrorData::invalid_request(request_too_large().to_string(), None))))
}

struct RestOfLine<'a, R> {
    input: &'a mut R,
    ended: bool,
}

impl<R: BufRead> Read for RestOfLine<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended {
            return Ok(0);
        }
        let mut piece = Vec::with_capacity(buffer.len());
        self.input.by_ref().take(buffer.len() as u64).read_until(b'\n', &mut piece)?;
        self.ended = piece.ends_with(b"\n");
        piece.as_slice().read(buffer)
    }
}

#[derive(Deserialize)]
struct OnlyId {
    id: Option<Box<RawValue>>,
}

impl OnlyId {
    fn read(self) -> Option<RequestId> {
        request_id(&self.id?)
    }
}

/// rmcp would build a list or an object whole before it refused it.
fn request_id(raw: &RawValue) -> Option<RequestId> {
    if raw.get().starts_with(['[', '{']) { None } else { serde_json::from_str(raw.get()).ok() }
}

/// A well-formed `tools/call`, which is read in one pass, since it may be 64 MiB long.
#[derive(Deserialize)]
struct ToolRequest<'a> {
    #[serde(rename = "jsonrpc")]
    _version: JsonRpcVersion2_0,
    #[serde(rename = "method")]
    _method: CallToolRequestMethod,
    #[serde(borrow)]
    id: &'a RawValue,
    params: ToolCall<'a>,
}

#[derive(Deserialize)]
struct ToolCall<'a> {
    name: String,
    #[serde(borrow)]
    arguments: Option<Members<'a>>,
    #[serde(rename = "_meta")]
    meta: Option<&'a RawValue>,
}

impl ToolCall<'_> {
    /// The payload goes on as text, which the runtime reads exactly, within its budget and off this thread.
    fn incoming(self, id: RequestId) -> Incoming {
        let arguments = self.arguments.unwrap_or_default();
        let unbudgeted = arguments.plain().chain(self.meta).map(|raw| 1 + values_in(raw.get().as_bytes()));
        if unbudgeted.sum::<usize>() > MOST_VALUES {
            return invalid(Some(id), CROWDED);
        }
        let request = || {
            let params = CallToolRequestParams::new(self.name).with_arguments(arguments.into_arguments()?);
            let mut request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
            *request.get_meta_mut() = serde_json::from_str(self.meta.map_or("{}", RawValue::get))?;
            Ok(request)
        };
        match request() {
            Ok(request) => Incoming::Message(Box::new(ClientJsonRpcMessage::request(request, id))),
            Err(error) => unreadable(id, error),
        }
    }
}

fn refused(id: Option<RequestId>, error: ErrorData) -> Incoming {
    Incoming::Refused(serde_json::json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string())
}

fn invalid(id: Option<RequestId>, why: &str) -> Incoming {
    refused(id, ErrorData::invalid_request(why.to_owned(), None))
}

fn unreadable(id: RequestId, error: serde_json::Error) -> Incoming {
    let why = error.to_string().replace("recursion limit exceeded", "they are nested deeper than the limit");
    refused(
        Some(id),
        ErrorData::invalid_params(format!("the parameters cannot be read: {}", shortened(&why, 300)), None),
    )
}

/// One whole message.
pub fn decode(line: &[u8]) -> Incoming {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Incoming::Ignored;
    }
    let is_object = line.starts_with(b"{");
    if is_object
        && let Ok(ToolRequest { id, params, .. }) = serde_json::from_slice(line)
        && let Some(id) = request_id(id)
    {
        return params.incoming(id);
    }
    let error = match serde_json::from_slice(line) {
        Ok(members) => return other_message(line, &members),
        Err(error) => error,
    };
    match serde_json::from_slice::<&RawValue>(line) {
        Ok(_) if is_object => invalid(serde_json::from_slice(line).ok().and_then(OnlyId::read), &error.to_string()),
        Ok(_) => invalid(None, "send one JSON-RPC object at a time; batches are not supported"),
        Err(error) => refused(None, ErrorData::parse_error(format!("the message is not JSON: {error}"), None)),
    }
}

fn other_message(line: &[u8], members: &Members) -> Incoming {
    let text = |name: &str| members.get(name).and_then(|raw| serde_json::from_str::<String>(raw.get()).ok());
    let id = match members.get("id").map(request_id) {
        Some(None) => return invalid(None, "`id` must be a string or an integer"),
        id => id.flatten(),
    };
    let Some(method) = text("method").filter(|_| text("jsonrpc").as_deref() == Some("2.0")) else {
        // This server asks nothing of its client, so a response answers nothing.
        let is_response =
            members.get("method").is_none() && ["result", "error"].iter().any(|name| members.get(name).is_some());
        return if is_response {
            Incoming::Ignored
        } else {
            invalid(id, "a request has \"jsonrpc\": \"2.0\" and a `method`")
        };
    };
    if let (Some(id), "tools/call", None) = (&id, &*method, members.repetition()) {
        return match serde_json::from_str::<ToolCall>(members.get("params").map_or("{}", RawValue::get)) {
            Ok(call) => call.incoming(id.clone()),
            Err(error) => unreadable(id.clone(), error),
        };
    }
    if let Some(why) = members.repetition().or_else(|| (values_in(line) > MOST_VALUES).then(|| CROWDED.to_owned())) {
        return if id.is_some() { invalid(id, &why) } else { Incoming::Ignored };
    }
    match serde_json::from_slice(line) {
        // From 2026-07-28 on a request names its revision, and `initialize` really is unknown.
        Ok(ClientJsonRpcMessage::Request(request))
            if method == "initialize" && request.request.get_meta().protocol_version().is_some() =>
        {
            Incoming::Message(Box::new(ClientJsonRpcMessage::Request(request)))
        }
        // rmcp takes a method whose parameters it cannot read for one that it does not know.
        Ok(ClientJsonRpcMessage::Request(request))
            if matches!(request.request, ClientRequest::CustomRequest(_)) && TAKE_PARAMETERS.contains(&&*method) =>
        {
            let why = format!("the parameters of {method} are missing, or have the wrong type");
            refused(id, ErrorData::invalid_params(why, None))
        }
        Ok(message) => Incoming::Message(Box::new(message)),
        Err(error) => id.map_or(Incoming::Ignored, |id| unreadable(id, error)),
    }
}

/// The commas and opening brackets outside strings.
fn values_in(json: &[u8]) -> usize {
    let (mut count, mut is_quoted, mut bytes) = (0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            b',' | b'[' | b'{' if !is_quoted => count += 1,
            _ => {}
        }
    }
    count
}
