//! The values that claims compute with.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Deref;
use std::rc::Rc;

use num_traits::ToPrimitive;

use crate::graph::Graph;
use crate::{Arrange, Budget, Error, Integer, Json, Kind, Polynomial, Rational, Stop, json};

/// The values in one list, counted through all its levels.
pub const MAX_ITEMS: u64 = 1 << 23;

const MAX_LEVELS: u8 = 32;

#[derive(Clone, Debug, Default)]
pub enum Datum {
    #[default]
    None,
    Truth(bool),
    Word(i64),
    /// Any number that is not a word.
    Number(Rc<Rational>),
    Infinity,
    /// A constant one equals its number, but still selects the functions on polynomials.
    Polynomial(Rc<Polynomial>),
    Text(Rc<String>),
    Graph(Rc<Graph>),
    List(Rc<Items>),
    /// Ascending.
    Set(Rc<Items>),
    /// An object in a capability's answer.
    Record(Rc<(Json, Kind)>),
}

/// Lists share their items, so only these counts tell what a walk through one costs.
#[derive(Debug)]
pub struct Items {
    items: Vec<Datum>,
    weight: u64,
    levels: u8,
}

impl Deref for Items {
    type Target = [Datum];

    fn deref(&self) -> &[Datum] {
        &self.items
    }
}

/// What leaves one case of a claim undecided.
#[cold]
pub fn undefined(why: impl Into<String>) -> Error {
    Error::new("undefined", why, "")
}

/// Whether only this case is lost, so that others can still be tried.
pub fn is_undecided(error: &Error) -> bool {
    match error {
        Error::Stopped(stop @ Stop::Limit(_)) => *stop != Stop::MEMORY && *stop != Stop::ALLOWANCE,
        Error::Stopped(_) => false,
        Error::Invalid(_) => true,
    }
}

impl From<Rational> for Datum {
    fn from(number: Rational) -> Self {
        match number.numerator().to_i64().filter(|_| number.is_integer()) {
            Some(word) => Datum::Word(word),
            None => Datum::Number(Rc::new(number)),
        }
    }
}

impl From<Integer> for Datum {
    fn from(number: Integer) -> Self {
        Rational::from(number).into()
    }
}

impl Items {
    pub const TOO_MANY: Stop = Stop::Limit("a list would pass the limit of 2^23 values or 32 levels");

    fn new(items: Vec<Datum>, budget: &Budget) -> Result<Rc<Items>, Stop> {
        budget.work(40 + 4 * items.len())?;
        let (mut weight, mut levels) = (1, 1);
        for item in &items {
            weight += item.weight();
            if let Datum::List(inner) | Datum::Set(inner) = item {
                levels = levels.max(inner.levels + 1);
            }
        }
        if weight > MAX_ITEMS || levels > MAX_LEVELS {
            return Err(Items::TOO_MANY);
        }
        Ok(Rc::new(Items { items, weight, levels }))
    }
}

impl Datum {
    pub fn count(count: usize) -> Datum {
        Datum::Word(count as i64)
    }

    pub fn list(items: Vec<Datum>, budget: &Budget) -> Result<Datum, Error> {
        Ok(Datum::List(Items::new(items, budget)?))
    }

    pub fn set(&self, budget: &Budget) -> Result<Datum, Error> {
        let mut items = self.sorted(budget)?;
        items.dedup_by(|left, right| left.position(right).is_eq());
        Ok(Datum::Set(Items::new(items, budget)?))
    }

    pub(super) fn sorted(&self, budget: &Budget) -> Result<Vec<Datum>, Error> {
        let mut items = self.items()?.to_vec();
        budget.work(self.weight() as usize * 100)?;
        items.arrange_by(Datum::position);
        // Sorting must not pass over two values that cannot be compared, such as the text "1" and the number.
        items.windows(2).try_for_each(|pair| pair[0].equals(&pair[1], budget).map(drop))?;
        Ok(items)
    }

    /// About the words that it holds.
    pub fn weight(&self) -> u64 {
        match self {
            Datum::Number(number) => 1 + (number.numerator().bits() + number.denominator().bits()) / 256,
            Datum::Polynomial(polynomial) => 1 + 4 * polynomial.terms().len() as u64,
            Datum::Text(text) => 1 + text.len() as u64 / 32,
            Datum::Graph(graph) => (1 + graph.order() + graph.size()) as u64,
            Datum::List(items) | Datum::Set(items) => items.weight,
            Datum::Record(record) => 1 + record.0.as_object().map_or(0, |fields| fields.len()) as u64,
            _ => 1,
        }
    }

    pub fn sort(&self) -> &'static str {
        match self {
            Datum::None => "none",
            Datum::Truth(_) => "a truth value",
            Datum::Word(_) | Datum::Number(_) => "a number",
            Datum::Infinity => "infinity",
            Datum::Polynomial(_) => "a polynomial",
            Datum::Text(_) => "a text",
            Datum::Graph(_) => "a graph",
            Datum::List(_) => "a list",
            Datum::Set(_) => "a set",
            Datum::Record(_) => "a record",
        }
    }

    #[cold]
    pub fn is_not(&self, wanted: &str) -> Error {
        undefined(format!("expected {wanted}, found {}", self.sort()))
    }

    #[inline]
    pub fn truth(&self) -> Result<bool, Error> {
        if let Datum::Truth(truth) = self { Ok(*truth) } else { Err(self.is_not("a truth value")) }
    }

    pub fn as_number(&self) -> Option<Cow<'_, Rational>> {
        match self {
            Datum::Word(word) => Some(Cow::Owned((*word).into())),
            Datum::Number(number) => Some(Cow::Borrowed(number)),
            Datum::Polynomial(polynomial) => polynomial.as_constant().map(Cow::Owned),
            _ => None,
        }
    }

    pub fn number(&self) -> Result<Cow<'_, Rational>, Error> {
        self.as_number().ok_or_else(|| self.is_not("a number"))
    }

    pub fn integer(&self) -> Result<Integer, Error> {
        self.number()?.into_owned().into_integer().ok_or_else(|| undefined("expected an integer, found a fraction"))
    }

    /// A size, an exponent or a place.
    pub fn natural(&self) -> Result<u32, Error> {
        let integer = self.integer()?;
        integer.to_u32().ok_or_else(|| match integer < Integer::ZERO {
            true => undefined("expected a natural number, found a negative one"),
            false => Stop::Limit("a size or an exponent passes the limit of 2^32").into(),
        })
    }

    /// Of a list or a set.
    pub fn items(&self) -> Result<&Rc<Items>, Error> {
        if let Datum::List(items) | Datum::Set(items) = self { Ok(items) } else { Err(self.is_not("a list or a set")) }
    }

    fn rank(&self) -> u8 {
        match self {
            Datum::None => 0,
            Datum::Truth(_) => 1,
            Datum::Word(_) | Datum::Number(_) => 2,
            Datum::Polynomial(polynomial) => 2 + 2 * u8::from(polynomial.as_constant().is_none()),
            Datum::Infinity => 3,
            Datum::Text(_) => 5,
            Datum::Graph(_) => 6,
            Datum::List(_) => 7,
            Datum::Set(_) => 8,
            Datum::Record(_) => 9,
        }
    }

    /// The order of the items of a set. Only equal values tie.
    pub fn position(&self, other: &Datum) -> Ordering {
        match (self, other) {
            (Datum::Word(left), Datum::Word(right)) => left.cmp(right),
            (Datum::List(left), Datum::List(right)) | (Datum::Set(left), Datum::Set(right)) => {
                let first = left.iter().zip(right.iter()).map(|(left, right)| left.position(right)).find(|o| o.is_ne());
                first.unwrap_or(left.len().cmp(&right.len()))
            }
            _ => self.rank().cmp(&other.rank()).then_with(|| match (self.as_number(), other.as_number()) {
                (Some(left), Some(right)) => left.cmp(&right),
                _ => self.bytes().cmp(&other.bytes()),
            }),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        json::canonical(&self.to_json(&Budget::unlimited()).expect("a value within the limits can be written"))
    }

    /// Values of different sorts are not unequal but undefined, since that is a slip in the claim.
    pub fn equals(&self, other: &Datum, budget: &Budget) -> Result<bool, Error> {
        match (self, other) {
            (Datum::Word(left), Datum::Word(right)) => Ok(left == right),
            (Datum::Truth(left), Datum::Truth(right)) => Ok(left == right),
            (Datum::List(left), Datum::List(right)) | (Datum::Set(left), Datum::Set(right)) => {
                budget.work(5 * left.len().min(right.len()))?;
                for (left, right) in left.iter().zip(right.iter()) {
                    if !left.equals(right, budget)? {
                        return Ok(false);
                    }
                }
                Ok(left.len() == right.len())
            }
            _ => match (self.rank(), other.rank()) {
                (left, right)
                    if left == right || left.min(right) == 0 || (left.min(right) >= 2 && left.max(right) <= 4) =>
                {
                    budget.work(100 * (self.weight() + other.weight()) as usize)?;
                    Ok(self.position(other).is_eq())
                }
                _ => Err(undefined(format!("{} is compared with {}", self.sort(), other.sort()))),
            },
        }
    }

    pub fn contains(&self, item: &Datum, budget: &Budget) -> Result<bool, Error> {
        let mut candidates = &self.items()?[..];
        if let Datum::Set(items) = self {
            budget.work(200)?;
            let place = items.partition_point(|member| member.position(item).is_lt());
            candidates = &items[place.saturating_sub(1)..items.len().min(place + 1)];
        }
        for candidate in candidates {
            budget.work(4)?;
            if candidate.equals(item, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lists count from 0, and from their end at -1.
    pub fn at(&self, index: &Datum, budget: &Budget) -> Result<Datum, Error> {
        match (self, index) {
            (Datum::List(items), Datum::Word(place)) => {
                let place = if *place < 0 { place + items.len() as i64 } else { *place };
                let item = usize::try_from(place).ok().and_then(|place| items.get(place));
                item.cloned().ok_or_else(|| undefined("an index is outside its list, which counts from 0"))
            }
            (Datum::List(_), _) => Err(undefined("an index must be an integer within its list")),
            (Datum::Record(_), _) => self.field(index.to_json(budget)?.as_str().unwrap_or_default(), budget),
            _ => Err(self.is_not("a list")),
        }
    }

    pub fn field(&self, name: &str, budget: &Budget) -> Result<Datum, Error> {
        let Datum::Record(record) = self else {
            return Err(undefined(format!("{} has no field `{name}`", self.sort())));
        };
        let (json, kind) = &**record;
        match (json.get(name), kind.of_field(name)) {
            (None, None) => Err(undefined(format!("the record has no field `{name}`"))),
            (field, kind) => Datum::from_json(field.unwrap_or(&Json::Null), kind.unwrap_or(Kind::Other), budget),
        }
    }
}
