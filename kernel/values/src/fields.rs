//! Structs of named values: payloads, answers and certificates.

use serde_json::json;

use crate::erased::{self, Boxed, Erased};
use crate::value::expected;
use crate::{Budget, Error, Json, Kind, Object, Reader, Slot, Stop, Value, closest, shortened};

/// A struct that is a JSON object. Declare one with [`fields!`](crate::fields).
pub trait Fields: Sized + 'static {
    const NAMES: &[&str];

    const SLOTS: &[Slot];

    /// Reads its own fields and leaves any others alone, so that two structs can share one object.
    fn read_fields(object: &Object, reader: &Reader) -> Result<Self, Error>;

    fn write_fields(&self, budget: &Budget) -> Result<Object, Stop>;

    fn fields() -> Vec<Field>;
}

pub struct Field {
    pub name: &'static str,
    pub description: &'static str,
    pub required: bool,
    pub schema: Json,
}

/// Declares a struct and implements [`Fields`] for it. Doc comments become the schema's descriptions.
///
/// A trailing `=> f;` names a `fn(&mut Self) -> Result<(), Error>` that fills in defaults and refuses fields
/// that do not fit together.
#[macro_export]
macro_rules! fields {
    ($(
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident $(<$parameter:ident>)? {
            $($(#[doc = $doc:literal])* $field:ident: $type:ty),* $(,)?
        } $(=> $settle:path;)?
    )+) => {$(
        $(#[$meta])*
        $visibility struct $name $(<$parameter>)? {
            $($(#[doc = $doc])* pub $field: $type),*
        }

        impl $(<$parameter: $crate::Value>)? $crate::Fields for $name $(<$parameter>)? {
            const NAMES: &[&str] = &[$(stringify!($field)),*];

            const SLOTS: &[$crate::Slot] = &[$($crate::Slot::of::<$type>(stringify!($field))),*];

            fn read_fields(object: &$crate::Object, reader: &$crate::Reader) -> Result<Self, $crate::Error> {
                let mut values = $crate::read_each(object, Self::SLOTS, reader)?;
                let read = $name { $($field: $crate::erased::pop(&mut values)),* };
                $(let mut read = read; $settle(&mut read)?;)?
                Ok(read)
            }

            fn write_fields(&self, budget: &$crate::Budget) -> Result<$crate::Object, $crate::Stop> {
                $crate::write_all(Self::NAMES, &[$(&self.$field),*], budget)
            }

            fn fields() -> Vec<$crate::Field> {
                vec![$($crate::Field {
                    name: stringify!($field),
                    description: concat!($($doc),*).trim(),
                    required: <$type as $crate::Value>::absent().is_none(),
                    schema: <$type as $crate::Value>::schema(),
                }),*]
            }
        }
    )+};
}

fn read_slot(object: &Object, Slot { name, read, absent, .. }: &Slot, reader: &Reader) -> Result<Boxed, Error> {
    let json = object.get(*name);
    match (json, json.is_none_or(Json::is_null).then(absent).flatten()) {
        (_, Some(default)) => Ok(default),
        (Some(json), None) => read(json, reader).map_err(|error| error.at(name)),
        (None, None) => Err(Error::new("missing_field", format!("the field `{name}` is missing"), "")),
    }
}

/// Reads the fields in order, and gives the first one last.
#[doc(hidden)]
pub fn read_each(object: &Object, slots: &[Slot], reader: &Reader) -> Result<Vec<Boxed>, Error> {
    let mut values = slots.iter().map(|slot| read_slot(object, slot, reader)).collect::<Result<Vec<_>, _>>()?;
    values.reverse();
    Ok(values)
}

pub fn read_field<T: Value>(object: &Object, name: &'static str, reader: &Reader) -> Result<T, Error> {
    Ok(erased::pop(&mut read_each(object, &[Slot::of::<T>(name)], reader)?))
}

#[doc(hidden)]
pub fn write_all(names: &[&str], values: &[&dyn Erased], budget: &Budget) -> Result<Object, Stop> {
    let mut object = Object::new();
    names.iter().zip(values).try_for_each(|(name, value)| write_field(&mut object, name, *value, budget))?;
    Ok(object)
}

/// A null is left out, except as `value`, which every answer shows.
pub fn write_field(object: &mut Object, name: &str, value: &dyn Erased, budget: &Budget) -> Result<(), Stop> {
    let json = value.written(budget)?;
    if !json.is_null() || name == "value" {
        object.insert(name.to_owned(), json);
    }
    Ok(())
}

/// A misspelt field must not pass for an omitted one.
pub fn refuse_unknown_fields(object: &Object, known: &[&str]) -> Result<(), Error> {
    let Some(unknown) = object.keys().find(|key| !known.contains(&key.as_str())) else { return Ok(()) };
    let fix = match closest(unknown, known.iter().copied()) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None if known.is_empty() => "It takes no fields.".to_owned(),
        None => format!("The fields are: {}.", known.join(", ")),
    };
    Err(Error::new("unknown_field", format!("there is no field `{}`", shortened(unknown, 40)), fix))
}

pub fn object_schema(fields: Vec<Field>) -> Json {
    let required: Vec<_> = fields.iter().filter(|field| field.required).map(|field| field.name).collect();
    let property = |mut field: Field| {
        if !field.description.is_empty() {
            field.schema["description"] = field.description.into();
        }
        (field.name.to_owned(), field.schema)
    };
    let properties: Object = fields.into_iter().map(property).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

fn object_with<'a>(names: &[&str], json: &'a Json) -> Result<&'a Object, Error> {
    let object = json.as_object().ok_or_else(|| {
        let example: Vec<_> = names.iter().map(|name| format!("\"{name}\": …")).collect();
        expected("an object", &format!("{{{}}}", example.join(", ")), json)
    })?;
    refuse_unknown_fields(object, names).map(|()| object)
}

impl<T: Fields> Value for T {
    const KIND: Kind = Kind::Record(T::SLOTS);

    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        T::read_fields(object_with(T::NAMES, json)?, reader)
    }

    fn write(&self, budget: &Budget) -> Result<Json, Stop> {
        self.write_fields(budget).map(Json::Object)
    }

    fn schema() -> Json {
        object_schema(T::fields())
    }
}

/// No fields: no options, or no certificate.
impl Fields for () {
    const NAMES: &[&str] = &[];

    const SLOTS: &[Slot] = &[];

    fn read_fields(_: &Object, _: &Reader) -> Result<Self, Error> {
        Ok(())
    }

    fn write_fields(&self, _: &Budget) -> Result<Object, Stop> {
        Ok(Object::new())
    }

    fn fields() -> Vec<Field> {
        Vec::new()
    }
}
