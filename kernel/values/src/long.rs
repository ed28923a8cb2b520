//! An answer that may run to millions of digits.

use crate::{Budget, Error, Json, Reader, Stop, Value};

/// A number, with its text if a producer has printed it already: their library does so ten times faster. Reading
/// gives the number alone, so a checker never depends on that text.
pub struct Long<T> {
    pub number: T,
    pub printed: Option<String>,
}

impl<T: Value> Value for Long<T> {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        T::read(json, reader).map(|number| Long { number, printed: None })
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.printed.as_deref().map_or_else(|| self.number.write(budget), |text| Ok(text.into()))
    }

    fn schema() -> Json {
        T::schema()
    }
}
