//! One JSON object a line, on standard error. No caller's text goes here, so neither does a token or a payload.

use std::io::{self, Write};
use std::time::Instant;

use jacobian_values::Json;
use serde_json::json;

pub fn event(name: &str, fields: Json) {
    let mut line = json!({"time": format!("{:.3}", jiff::Timestamp::now()), "event": name});
    if let (Some(line), Json::Object(fields)) = (line.as_object_mut(), fields) {
        line.extend(fields.into_iter().filter(|(_, value)| !value.is_null()));
    }
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_micros() as f64 / 1000.0
}
