//! Intervals of real numbers with rational or infinite ends.

use serde_json::json;

use crate::notation::characters::trimmed;
use crate::value::expected;
use crate::{Budget, Error, Json, Rational, Reader, Stop, Value};

/// Never empty. A missing end is infinite.
#[derive(Clone, Debug, Default)]
pub struct RealInterval {
    pub low: Option<End>,
    pub high: Option<End>,
}

#[derive(Clone, Debug)]
pub struct End {
    pub at: Rational,
    pub closed: bool,
}

impl RealInterval {
    pub fn contains(&self, point: &Rational) -> bool {
        self.low.as_ref().is_none_or(|End { at, closed }| at < point || (*closed && at == point))
            && self.high.as_ref().is_none_or(|End { at, closed }| point < at || (*closed && at == point))
    }
}

/// `sign` is the one that infinity has at this end.
fn end(json: &Json, closed: bool, sign: &str, reader: &Reader) -> Result<Option<End>, Error> {
    let text = json.as_str().unwrap_or_default().trim().to_ascii_lowercase().replace('−', "-");
    let unsigned = text.strip_prefix(sign).or((sign == "+").then_some(&text));
    if json.is_null() || unsigned.is_some_and(|name| ["infinity", "inf", "oo", "∞"].contains(&name)) {
        return Ok(None);
    }
    Ok(Some(End { at: Rational::read(json, reader)?, closed }))
}

impl Value for RealInterval {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let refusal = || expected("an interval", "[0, 1] or \"(0, infinity)\"", json);
        let (ends, closed) = match json {
            Json::Array(ends) => (ends.clone(), [true; 2]),
            Json::String(text) => {
                let text = trimmed(text);
                let inner = text.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
                let ends = inner.ok_or_else(refusal)?.splitn(3, ',').map(|end| end.trim().trim_matches('"').into());
                (ends.collect(), [text.starts_with('['), text.ends_with(']')])
            }
            _ => return Err(refusal()),
        };
        let [low, high] = ends.as_slice() else { return Err(refusal()) };
        let low = end(low, closed[0], "-", reader).map_err(|error| error.at(0))?;
        let high = end(high, closed[1], "+", reader).map_err(|error| error.at(1))?;
        if let (Some(low), Some(high)) = (&low, &high)
            && (low.at > high.at || (low.at == high.at && !(low.closed && high.closed)))
        {
            return Err(Error::invalid("the interval is empty", "Give the lower end first."));
        }
        Ok(RealInterval { low, high })
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        let closed = |end: &Option<End>| end.as_ref().is_some_and(|end| end.closed);
        let mut text = String::from(if closed(&self.low) { "[" } else { "(" });
        for (end, infinity, after) in [(&self.low, "-infinity", ", "), (&self.high, "infinity", "")] {
            match end {
                Some(end) => end.at.print(&mut text, budget)?,
                None => text.push_str(infinity),
            }
            text.push_str(after);
        }
        text.push(if closed(&self.high) { ']' } else { ')' });
        Ok(text.into())
    }

    fn schema() -> Json {
        json!({"type": ["array", "string"], "items": {"type": ["string", "integer", "null"]}, "x-kind": "interval"})
    }

    fn absent() -> Option<Self> {
        Some(RealInterval::default())
    }
}
