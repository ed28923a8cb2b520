//! Values behind a pointer. Hundreds of structs and relations then share one copy of the code that reads and writes
//! them, which keeps the wasm builds small.

use std::any::Any;

use crate::{Budget, Error, Json, Reader, Stop, Value};

/// A value of any type.
pub trait Erased: Any {
    fn written(&self, budget: &Budget) -> Result<Json, Stop>;
}

impl<T: Value> Erased for T {
    fn written(&self, budget: &Budget) -> Result<Json, Stop> {
        self.write(budget)
    }
}

pub type Boxed = Box<dyn Erased>;

pub type Read = fn(&Json, &Reader) -> Result<Boxed, Error>;

pub fn read<T: Value>(json: &Json, reader: &Reader) -> Result<Boxed, Error> {
    T::read(json, reader).map(|value| Box::new(value) as Boxed)
}

pub fn absent<T: Value>() -> Option<Boxed> {
    T::absent().map(|value| Box::new(value) as Boxed)
}

const SAME_TYPE: &str = "a value is taken as the type that it was read as";

#[inline(never)]
pub fn borrow<T: Value>(value: &Boxed) -> &T {
    (&**value as &dyn Any).downcast_ref().expect(SAME_TYPE)
}

#[inline(never)]
pub fn borrow_mut<T: Value>(value: &mut Boxed) -> &mut T {
    (&mut **value as &mut dyn Any).downcast_mut().expect(SAME_TYPE)
}

#[inline(never)]
pub fn pop<T: Value>(values: &mut Vec<Boxed>) -> T {
    *values.pop().and_then(|value| (value as Box<dyn Any>).downcast().ok()).expect(SAME_TYPE)
}
