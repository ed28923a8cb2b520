//! Lines of JSON to messages, so that every request gets a reply.
//!
//! rmcp alone answers nothing to a malformed line, and rounds large numbers before a handler sees them.

use std::io::{self, BufRead, Read};

use jacobian_runtime::{Members, REQUEST_LIMIT, STRUCTURED, read_arguments, request_too_large};
use rmcp::ErrorData;
use rmcp::model::{
    CallToolRequest, CallToolRequestParams, ClientJsonRpcMessage, ClientRequest, GetMeta, RequestId, RequestMetaObject,
};
use serde::Deserialize;
use serde_json::value::RawValue;

const TAKE_PARAMETERS: [&str; 3] = ["initialize", "resources/read", "prompts/get"];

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
    let id =
        serde_json::from_reader::<_, OnlyId>(io::BufReader::new(line.chain(&mut rest))).ok().and_then(|only| only.id);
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
    id: Option<RequestId>,
}

#[derive(Deserialize)]
struct ToolCall<'a> {
    name: String,
    #[serde(borrow)]
    arguments: Option<&'a RawValue>,
    #[serde(rename = "_meta")]
    meta: Option<RequestMetaObject>,
}

fn refused(id: Option<RequestId>, error: ErrorData) -> Incoming {
    Incoming::Refused(serde_json::json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string())
}

/// One whole message.
pub fn decode(line: &[u8]) -> Incoming {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Incoming::Ignored;
    }
    let invalid = |id, why: &str| refused(id, ErrorData::invalid_request(why.to_owned(), None));
    let members: Members = match serde_json::from_slice(line) {
        Ok(members) => members,
        Err(error) => match serde_json::from_slice::<&RawValue>(line) {
            Ok(_) => return invalid(None, "send one JSON-RPC object at a time; batches are not supported"),
            Err(_) => return refused(None, ErrorData::parse_error(format!("the message is not JSON: {error}"), None)),
        },
    };
    let text = |name: &str| members.get(name).and_then(|raw| serde_json::from_str::<String>(raw.get()).ok());
    let Ok(id) = members.get("id").map(|raw| serde_json::from_str::<RequestId>(raw.get())).transpose() else {
        return invalid(None, "`id` must be a string or an integer");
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
    let crowded = "outside its payload, the request holds more than the limit of 10,000 values";
    if let Some(why) = members
        .repetition()
        .or_else(|| is_crowded(line, method == "tools/call" && id.is_some()).then(|| crowded.to_owned()))
    {
        return if id.is_some() { invalid(id, &why) } else { Incoming::Ignored };
    }
    let message = match (&id, members.get("params")) {
        (Some(id), params) if method == "tools/call" => tool_call(id.clone(), params.map_or("{}", |raw| raw.get())),
        _ => serde_json::from_slice(line),
    };
    match message {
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
        Err(_) if id.is_none() => Incoming::Ignored,
        Err(error) => {
            let why = error.to_string().replace("recursion limit exceeded", "they are nested deeper than the limit");
            refused(id, ErrorData::invalid_params(format!("the parameters cannot be read: {why}"), None))
        }
    }
}

/// All but a tool's structured arguments is read with no budget, where a value of two bytes takes hundreds.
fn is_crowded(line: &[u8], is_tool_call: bool) -> bool {
    const MOST_VALUES: usize = 10_000;
    fn member<'a>(object: &'a [u8], name: &str) -> Option<&'a [u8]> {
        serde_json::from_slice::<Members>(object).ok()?.get(name).map(|raw| raw.get().as_bytes())
    }
    // Most requests have few commas even with their payload, which a vectorised count shows at once.
    if line.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() <= MOST_VALUES {
        return false;
    }
    let arguments =
        || serde_json::from_slice::<Members>(["params", "arguments"].into_iter().try_fold(line, member)?).ok();
    // Only what stands around the structured arguments is scanned, since they may be most of 64 MiB.
    let (mut rest, mut count) = (line, 0);
    for (name, raw) in is_tool_call.then(arguments).flatten().iter().flat_map(Members::iter) {
        if STRUCTURED.contains(&name) {
            let (before, from) = rest.split_at(raw.get().as_ptr().addr() - rest.as_ptr().addr());
            (rest, count) = (&from[raw.get().len()..], count + values_in(before));
        }
    }
    count + values_in(rest) > MOST_VALUES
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

/// The payload goes on as text, which the runtime reads exactly, within its budget and off this thread.
fn tool_call(id: RequestId, params: &str) -> serde_json::Result<ClientJsonRpcMessage> {
    let ToolCall { name, arguments, meta } = serde_json::from_str(params)?;
    let arguments = read_arguments(arguments.map_or("{}", RawValue::get))?;
    let mut request = ClientRequest::CallToolRequest(CallToolRequest::new(
        CallToolRequestParams::new(name).with_arguments(arguments),
    ));
    *request.get_meta_mut() = meta.unwrap_or_default();
    Ok(ClientJsonRpcMessage::request(request, id))
}
