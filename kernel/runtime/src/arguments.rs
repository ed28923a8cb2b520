//! A tool's arguments, read as leniently as clients send them.

use jacobian_values::{Error, Json, Object, Problem, refuse_unknown_fields, shortened};

use crate::Mode;

pub(crate) struct Arguments(Object);

impl Arguments {
    pub fn new(object: Object, known: &[&str]) -> Result<Self, Error> {
        refuse_unknown_fields(&object, known)?;
        Ok(Arguments(object))
    }

    /// Models fill arguments that they do not mean to use with null or an empty string.
    pub fn take(&mut self, name: &str) -> Option<Json> {
        self.0.remove(name).filter(|json| !json.is_null() && !json.as_str().is_some_and(|text| text.trim().is_empty()))
    }

    pub fn text(&mut self, name: &str) -> Result<Option<String>, Problem> {
        match self.take(name) {
            None => Ok(None),
            Some(Json::String(text)) => Ok(Some(text.trim().to_owned())),
            Some(other) => Err(wrong(name, &other, "text")),
        }
    }

    pub fn number(&mut self, name: &str) -> Result<Option<f64>, Problem> {
        let read = |json: Json| {
            let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
            number.filter(|number| *number >= 0.0).ok_or_else(|| wrong(name, &json, "a number that is not negative"))
        };
        self.take(name).map(read).transpose()
    }

    pub fn limit(&mut self, default: usize, most: usize) -> Result<usize, Problem> {
        let limit = self.number("limit")?.unwrap_or(default as f64);
        if !(1.0..=most as f64).contains(&limit) || limit.fract() != 0.0 {
            return Err(wrong("limit", &limit.into(), &format!("a whole number from 1 to {most}")));
        }
        Ok(limit as usize)
    }

    pub fn cursor(&mut self) -> Result<Option<usize>, Problem> {
        let explained = |problem| Problem { fix: "Send a reply's `next_cursor`.".into(), ..problem };
        Ok(self.number("cursor").map_err(explained)?.map(|cursor| cursor as usize))
    }

    pub fn word(&mut self, name: &str, words: &[&'static str]) -> Result<Option<&'static str>, Problem> {
        self.choice(name, &words.iter().map(|word| (*word, *word)).collect::<Vec<_>>())
    }

    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Problem> {
        let read = |json: Json| {
            let given = json.as_str().map_or_else(|| json.to_string(), str::to_owned);
            let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(given.trim()));
            let words = || choices.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", ");
            found.map(|(_, choice)| *choice).ok_or_else(|| wrong(name, &json, &format!("one of {}", words())))
        };
        self.take(name).map(read).transpose()
    }

    /// False unless it is given.
    pub fn flag(&mut self, name: &str) -> Result<bool, Problem> {
        Ok(self.choice(name, &[("true", true), ("false", false)])? == Some(true))
    }

    pub fn mode(&mut self) -> Result<Option<Mode>, Problem> {
        self.choice("mode", &[("EXPLORE", Mode::Explore), ("VERIFY", Mode::Verify)])
    }
}

pub(crate) fn wrong(name: &str, found: &Json, wanted: &str) -> Problem {
    let message = format!("`{name}` is {}", shortened(&found.to_string(), 60));
    Problem::new("invalid_argument", message, format!("Send {wanted}."))
}
