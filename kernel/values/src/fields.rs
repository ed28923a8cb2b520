//! Structs of named values: payloads, answers and certificates.

use serde_json::json;

use crate::value::expected;
use crate::{Budget, Error, Json, Object, Reader, Stop, Value, closest, shortened};

/// A struct that is a JSON object. Declare one with [`fields!`](crate::fields).
pub trait Fields: Sized {
    const NAMES: &[&str];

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

            fn read_fields(object: &$crate::Object, reader: &$crate::Reader) -> Result<Self, $crate::Error> {
                let read = $name { $($field: $crate::read_field(object, stringify!($field), reader)?),* };
                $(let mut read = read; $settle(&mut read)?;)?
                Ok(read)
            }

            fn write_fields(&self, budget: &$crate::Budget) -> Result<$crate::Object, $crate::Stop> {
                let mut object = $crate::Object::new();
                $($crate::write_field(&mut object, stringify!($field), &self.$field, budget)?;)*
                Ok(object)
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

#[doc(hidden)]
pub fn read_field<T: Value>(object: &Object, name: &str, reader: &Reader) -> Result<T, Error> {
    match (object.get(name), T::absent()) {
        (None | Some(Json::Null), Some(default)) => Ok(default),
        (Some(json), _) => T::read(json, reader).map_err(|error| error.at(name)),
        (None, None) => Err(Error::new("missing_field", format!("the field `{name}` is missing"), "")),
    }
}

/// A null is left out, except as `value`, which every answer shows.
#[doc(hidden)]
pub fn write_field<T: Value>(object: &mut Object, name: &str, value: &T, budget: &Budget) -> Result<(), Stop> {
    let json = value.write(budget)?;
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

impl<T: Fields> Value for T {
    fn read(json: &Json, reader: &Reader) -> Result<Self, Error> {
        let object = json.as_object().ok_or_else(|| {
            let example: Vec<_> = T::NAMES.iter().map(|name| format!("\"{name}\": …")).collect();
            expected("an object", &format!("{{{}}}", example.join(", ")), json)
        })?;
        refuse_unknown_fields(object, T::NAMES)?;
        T::read_fields(object, reader)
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
