//! Settings in JSON, with or without comments.

use jacobian_values::{Json, Object};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};

use super::entry::Field;
use super::settings::{Document, NAME};

/// No client reads more than this.
const COMMENTS_AND_TRAILING_COMMAS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(super) struct JsonDocument {
    root: CstRootNode,
    section: &'static str,
}

impl JsonDocument {
    pub fn parse(text: &str, section: &'static str) -> Result<Self, String> {
        let root = CstRootNode::parse(text, &COMMENTS_AND_TRAILING_COMMAS);
        Ok(JsonDocument { root: root.map_err(|error| format!("it is not valid JSON: {error}"))?, section })
    }

    fn servers(&self) -> CstObject {
        self.root.object_value_or_set().object_value_or_set(self.section)
    }
}

/// Clients take the last of a repeated key and the editor takes the first, so a repeat is refused.
fn require_single(object: &CstObject, name: &str) -> Result<(), String> {
    let mentions = object.properties().iter().filter(|other| other.decoded_name().as_deref() == Some(name)).count();
    if mentions > 1 { Err(format!("it has the key `{name}` twice")) } else { Ok(()) }
}

impl Document for JsonDocument {
    fn entry(&self) -> Result<Option<Object>, String> {
        let Some(value) = self.root.value() else { return Ok(None) };
        let mut object = value.as_object().ok_or("it does not hold a JSON object")?;
        for name in [self.section, NAME] {
            require_single(&object, name)?;
            let Some(property) = object.get(name) else { return Ok(None) };
            object = property.object_value().ok_or_else(|| format!("its `{name}` is not an object"))?;
        }
        ["type", "command", "args"].iter().try_for_each(|name| require_single(&object, name))?;
        match object.to_serde_value() {
            Some(Json::Object(fields)) => Ok(Some(fields)),
            _ => Err(format!("its `{NAME}` cannot be read")),
        }
    }

    fn set(&mut self, name: &str, field: Field) {
        let value = match field {
            Field::Text(text) => CstInputValue::from(text),
            Field::List(items) => CstInputValue::from(items),
        };
        let entry = self.servers().object_value_or_set(NAME);
        match entry.get(name) {
            Some(property) => property.set_value(value),
            None => _ = entry.append(name, value),
        }
    }

    /// An empty section stays, since some clients require one.
    fn remove(&mut self) {
        if let Some(entry) = self.servers().get(NAME) {
            entry.remove();
        }
    }

    fn text(&self) -> String {
        self.root.to_string()
    }
}
