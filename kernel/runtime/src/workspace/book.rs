//! One workspace as rows of a store. These keys and types are a stored format, which docs/store.md lists.

use std::fmt;

use jacobian_values::{Arrange, Digest, Error, Json, closest, shortened};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::UNVERIFIED;
use crate::store::{Changes, Snapshot};

pub(crate) const HEADS: &str = "head/";
pub(crate) const SUMMARIES: &str = "summary/";

pub(super) const BRANCH: &str = "main";
pub(super) const PROBLEM: u32 = 1;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Class {
    Card,
    Attempt,
    Mark,
    Scratch,
}

impl Class {
    const ALL: [Class; 4] = [Class::Card, Class::Attempt, Class::Mark, Class::Scratch];

    pub fn name(self) -> &'static str {
        ["card", "attempt", "mark", "scratch"][self as usize]
    }
}

/// The entries of each class are numbered from 1. A card rests only on cards with lower numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Id(pub Class, pub u32);

impl Id {
    pub fn parse(text: &str) -> Option<Id> {
        let (name, number) = text.split_once(':')?;
        let class = Class::ALL.into_iter().find(|class| class.name().eq_ignore_ascii_case(name))?;
        Some(Id(class, number.trim().parse().ok()?))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.0.name(), self.1)
    }
}

pub(super) fn card_id(number: u32) -> String {
    Id(Class::Card, number).to_string()
}

/// With its counts and the lists below, a view never has to read a whole workspace.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Head {
    pub id: String,
    pub name: String,
    pub revision: u32,
    pub revision_id: String,
    /// By class.
    pub entries: [u32; 4],
    pub open: u32,
    pub failed: u32,
    pub stale: u32,
    pub focus: Focus,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Focus {
    pub active: Option<u32>,
    pub pinned: Vec<u32>,
}

impl Head {
    pub fn count(&self, class: Class) -> u32 {
        self.entries[class as usize]
    }

    pub fn counts(&self) -> Json {
        let (cards, attempts) = (self.count(Class::Card), self.count(Class::Attempt));
        json!({"cards": cards, "open": self.open, "stale": self.stale, "attempts": attempts, "failed": self.failed})
    }

    /// How every reply starts.
    pub fn reply(&self) -> Json {
        json!({
            "workspace_id": self.id,
            "revision_id": self.revision_id,
            "source": "AGENT_RECORDED",
            "assurance": UNVERIFIED,
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Card {
    pub kind: String,
    pub title: String,
    pub body: String,
    pub dependencies: Vec<u32>,
    pub assumptions: Vec<u32>,
    pub evidence: Vec<Digest>,
}

impl Card {
    pub fn supports(&self) -> impl Iterator<Item = u32> {
        self.dependencies.iter().chain(&self.assumptions).copied()
    }

    pub fn is_open(&self, standing: &Standing) -> bool {
        ["GOAL", "OPEN_QUESTION", "OBSTACLE"].contains(&self.kind.as_str()) && standing.state == State::Active
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Attempt {
    pub target: u32,
    pub method: String,
    pub outcome: String,
    pub summary: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Mark {
    pub target: u32,
    pub state: State,
    pub reason: String,
    pub superseded_by: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Scratch {
    pub body: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum State {
    #[default]
    Active,
    Closed,
    Retracted,
    Superseded,
    Archived,
}

impl State {
    pub const ALL: [State; 5] = [State::Active, State::Closed, State::Retracted, State::Superseded, State::Archived];

    pub fn name(self) -> &'static str {
        super::MARK_STATES[self as usize]
    }

    pub fn is_withdrawn(self) -> bool {
        matches!(self, State::Retracted | State::Superseded)
    }

    pub fn is_current(self) -> bool {
        matches!(self, State::Active | State::Closed)
    }
}

/// What later entries have made of a card, which itself never changes.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Standing {
    pub state: State,
    /// The latest.
    pub mark: Option<u32>,
    /// A withdrawn card that it rests on, at any distance.
    pub cause: Option<u32>,
    pub attempts: u32,
}

impl Standing {
    pub fn is_stale(&self) -> bool {
        self.cause.is_some() && self.state.is_current()
    }

    /// The `cause` that card `number` gives to those that rest on it.
    pub fn taint(&self, number: u32) -> Option<u32> {
        if self.state.is_withdrawn() { Some(number) } else { self.cause }
    }
}

/// A set of entry numbers.
#[derive(Clone, Copy)]
pub(super) enum List {
    Open,
    Stale,
    Failed,
    AttemptsOn(u32),
    RestingOn(u32),
}

#[derive(Serialize)]
struct Revision<'a> {
    id: &'a str,
    /// The counts after it, which with those before it say what it added.
    entries: [u32; 4],
    focus: &'a Focus,
}

/// A workspace, with the changes that are about to be made to it.
pub(crate) struct Book<'a> {
    pub snapshot: &'a dyn Snapshot,
    pub head: Head,
    pub changes: Changes,
}

/// Names that differ only in case or spacing are one name.
fn id_for(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    format!("ws-{}", &Digest::of(name.as_bytes()).hex()[..16])
}

fn decoded<T: DeserializeOwned>(key: &str, text: Option<&str>) -> Result<T, Error> {
    text.and_then(|text| serde_json::from_str(text).ok()).ok_or_else(|| {
        let message = format!("the stored row {key} is missing or has been altered");
        Error::new("damaged_workspace", message, "Restore the state folder from a copy.")
    })
}

fn encoded(value: &impl Serialize) -> Option<String> {
    Some(serde_json::to_string(value).expect("a row is plain data"))
}

/// By name.
pub(super) fn heads(snapshot: &dyn Snapshot) -> Result<Vec<Head>, Error> {
    let mut heads = Vec::<Head>::new();
    snapshot.under(HEADS, &mut |id, text| decoded(id, Some(text)).map(|head| heads.push(head)).map(|()| true))?;
    heads.arrange_by(|left, right| left.name.cmp(&right.name));
    Ok(heads)
}

impl<'a> Book<'a> {
    pub(super) fn new(snapshot: &'a dyn Snapshot, name: &str) -> Self {
        let head = Head { id: id_for(name), name: name.to_owned(), ..Head::default() };
        Book { snapshot, head, changes: Changes::new() }
    }

    pub(super) fn lookup(snapshot: &'a dyn Snapshot, name_or_id: &str) -> Result<Option<Self>, Error> {
        for key in [name_or_id, &id_for(name_or_id)].map(|id| [HEADS, id].concat()) {
            if let Some(text) = snapshot.row(&key)? {
                return Ok(Some(Book { snapshot, head: decoded(&key, Some(&text))?, changes: Changes::new() }));
            }
        }
        Ok(None)
    }

    pub fn find(snapshot: &'a dyn Snapshot, name_or_id: &str) -> Result<Self, Error> {
        if let Some(book) = Book::lookup(snapshot, name_or_id)? {
            return Ok(book);
        }
        let heads = heads(snapshot)?;
        let meant = closest(name_or_id, heads.iter().map(|head| head.name.as_str()));
        let fix = format!(
            "{}A query with no workspace lists them, and open with a `problem` makes one.",
            meant.map(|meant| format!("Did you mean {meant:?}? ")).unwrap_or_default()
        );
        Err(Error::new("unknown_workspace", format!("there is no workspace {:?}", shortened(name_or_id, 100)), fix))
    }

    fn key(&self, table: &str, item: impl fmt::Display) -> String {
        // Zeros put numbers in order. Text is padded with spaces, which are not wanted.
        format!("{table}/{}/{item:010}", self.head.id).trim_end().to_owned()
    }

    pub(super) fn get<T: DeserializeOwned>(&self, table: &str, item: impl fmt::Display) -> Result<Option<T>, Error> {
        let key = self.key(table, item);
        match self.changes.get(&key) {
            Some(changed) => changed.as_deref().map(|text| decoded(&key, Some(text))).transpose(),
            None => self.snapshot.row(&key)?.map(|text| decoded(&key, Some(&text))).transpose(),
        }
    }

    pub(super) fn set(&mut self, table: &str, item: impl fmt::Display, value: &impl Serialize) {
        self.changes.insert(self.key(table, item), encoded(value));
    }

    pub(super) fn entry<T: DeserializeOwned>(&self, Id(class, number): Id) -> Result<T, Error> {
        self.get(class.name(), number)?.map_or_else(|| decoded(&self.key(class.name(), number), None), Ok)
    }

    pub(super) fn card(&self, number: u32) -> Result<Card, Error> {
        self.entry(Id(Class::Card, number))
    }

    pub(super) fn standing(&self, card: u32) -> Result<Standing, Error> {
        Ok(self.get("standing", card)?.unwrap_or_default())
    }

    pub(super) fn holds(&self, Id(class, number): Id) -> bool {
        (1..=self.head.count(class)).contains(&number)
    }

    /// `summary` makes the entry's line for searches, given its id.
    pub(super) fn append(&mut self, class: Class, entry: &impl Serialize, summary: impl Fn(&str) -> String) -> u32 {
        self.head.entries[class as usize] += 1;
        let number = self.head.count(class);
        self.set(class.name(), number, entry);
        let key = self.key(SUMMARIES.trim_end_matches('/'), self.head.entries.iter().sum::<u32>());
        self.changes.insert(key, Some(summary(&Id(class, number).to_string())));
        number
    }

    fn list_key(&self, list: List, number: u32) -> String {
        match list {
            List::Open => self.key("open", number),
            List::Stale => self.key("stale", number),
            List::Failed => self.key("failed", number),
            List::AttemptsOn(card) => format!("{}/{number:010}", self.key("tried", card)),
            List::RestingOn(card) => format!("{}/{number:010}", self.key("under", card)),
        }
    }

    /// Adds a number that the list lacks, or removes one that it has.
    pub(super) fn enlist(&mut self, list: List, number: u32, is_member: bool) {
        self.changes.insert(self.list_key(list, number), is_member.then(String::new));
        let count = match list {
            List::Open => &mut self.head.open,
            List::Stale => &mut self.head.stale,
            List::Failed => &mut self.head.failed,
            List::AttemptsOn(_) | List::RestingOn(_) => return,
        };
        *count = if is_member { *count + 1 } else { count.saturating_sub(1) };
    }

    /// The highest members under `below`, as they were before any of the changes.
    pub(super) fn members(&self, list: List, below: u32, limit: usize) -> Result<Vec<u32>, Error> {
        let mut members = Vec::new();
        self.snapshot.rows(&self.list_key(list, 0), &self.list_key(list, below), &mut |key, _| {
            let number = key.rsplit('/').next().and_then(|digits| digits.parse().ok());
            members.push(number.map_or_else(|| decoded(key, None), Ok)?);
            Ok(members.len() < limit)
        })?;
        Ok(members)
    }

    /// Makes the changes a revision, whose id depends on them and on all earlier ones.
    pub(super) fn commit(&mut self) {
        let content = encoded(&(&self.head, &self.changes)).unwrap_or_default();
        self.head.revision += 1;
        self.head.revision_id = format!("rev:{}-{}", self.head.revision, &Digest::of(content.as_bytes()).hex()[..8]);
        let revision = Revision { id: &self.head.revision_id, entries: self.head.entries, focus: &self.head.focus };
        self.changes.insert(self.key("revision", self.head.revision), encoded(&revision));
        self.changes.insert([HEADS, &self.head.id].concat(), encoded(&self.head));
    }
}
