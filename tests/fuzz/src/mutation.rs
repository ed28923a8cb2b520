//! Changes that keep most of an input's form, and so get further than changed bytes do.

use std::ops::Range;

use fastrand::Rng;
use jacobian_values::Json;

/// The ends of machine integers and of stated limits, and what only looks like a number.
const NUMBERS: &str = "0 1 2 3 -1 7 63 64 65 255 1000 65536 1000000 2147483647 2147483648 -2147483648 4294967295 \
    4294967296 9007199254740991 9223372036854775807 -9223372036854775808 18446744073709551615 18446744073709551616 \
    1/2 1/0 0.5 1e9 10^100";

const MARKS: &str = "()[]{}<>,;:.-+*/^!|&=\\\"'#%_ \t\r\n\0é²−√≤∀∈…\u{a0}\u{feff}𝑥";

fn number(random: &mut Rng) -> &'static str {
    random.choice(Vec::from_iter(NUMBERS.split(' '))).expect("there are numbers")
}

/// A word, a number or one other byte.
fn token(bytes: &[u8], random: &mut Rng) -> Range<usize> {
    let place = random.usize(..=bytes.len());
    let is_word = |byte: &&u8| byte.is_ascii_alphanumeric();
    let start = place - bytes[..place].iter().rev().take_while(is_word).count();
    start..bytes.len().min((start + 1).max(place + bytes[place..].iter().take_while(is_word).count()))
}

fn mutate_text(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let (place, other) = (token(bytes, random), token(bytes, random));
    let stretch = place.start..bytes.len().min(place.end + random.usize(..24));
    let mark = random.choice(Vec::from_iter(MARKS.chars())).expect("there are marks").to_string();
    let (place, replacement) = match random.u8(..16) {
        0..4 => (place, number(random).into()),
        4..7 => (place, bytes[other].to_vec()),
        7..9 => (place, Vec::new()),
        9..12 => (place.start..place.start, mark.into_bytes()),
        12 => (stretch, Vec::new()),
        13 => (other.start..other.start, bytes[stretch].to_vec()),
        14 => (place.clone(), bytes[place].repeat(300)),
        _ => (place.start..bytes.len(), Vec::new()),
    };
    [&bytes[..place.start], &replacement, &bytes[place.end..]].concat()
}

fn descend<'a>(json: &'a mut Json, random: &mut Rng) -> &'a mut Json {
    let count = json.as_array().map(Vec::len).or(json.as_object().map(|fields| fields.len())).unwrap_or(0);
    if count == 0 || random.u8(..6) == 0 {
        return json;
    }
    let child = match json {
        Json::Object(fields) => fields.values_mut().nth(random.usize(..count)),
        list => list.get_mut(random.usize(..count)),
    };
    descend(child.expect("it was counted"), random)
}

fn mutate_json(json: &mut Json, random: &mut Rng) {
    let other = descend(json, random).clone();
    let place = descend(json, random);
    match (random.u8(..8), &mut *place) {
        (0, _) => *place = other,
        (1..3, Json::Array(items)) if !items.is_empty() => drop(items.remove(random.usize(..items.len()))),
        (3..5, Json::Array(items)) if !items.is_empty() => items.push(items[random.usize(..items.len())].clone()),
        (_, Json::Array(items)) => items.clear(),
        (1..6, Json::String(text)) => *text = String::from_utf8_lossy(&mutate_text(text.as_bytes(), random)).into(),
        (1..7, Json::Bool(truth)) => *truth = !*truth,
        (7, _) => *place = Json::Null,
        _ => {
            let number = number(random);
            *place = number.parse::<i32>().map_or(number.into(), Json::from);
        }
    }
}

pub fn mutate(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    match serde_json::from_slice(bytes) {
        Ok(mut file @ Json::Object(_)) if file.get("relation").is_some() && random.u8(..16) > 0 => {
            mutate_json(&mut file[["input", "answer", "certificate"][random.usize(..3)]], random);
            file.to_string().into_bytes()
        }
        _ => mutate_text(bytes, random),
    }
}
