//! Results as JSON for programs.

mod diagnosis;
mod results;
mod value;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

pub use self::diagnosis::{diagnosis, suggestion};
pub use self::results::{diagnostic, entry, failure, inputs, problems, report, update};
pub use self::value::{JsonType, value};

/// A JSON object, written as its fields are added. Unlike `serde_json::Value`, it keeps every digit.
#[derive(Clone, Debug, Default)]
pub struct Object {
    /// The fields, each after a comma.
    fields: Vec<u8>,
}

impl Object {
    pub fn of(key: &str, value: impl Serialize) -> Object {
        Object::default().with(key, value)
    }

    pub fn with(mut self, key: &str, value: impl Serialize) -> Object {
        self.write(b',', key);
        self.write(b':', value);
        self
    }

    /// Adds the field only if there is a value for it.
    pub fn with_some(self, key: &str, value: Option<impl Serialize>) -> Object {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Adds the list only if it is not empty.
    pub fn with_any<T: Serialize>(self, key: &str, items: impl IntoIterator<Item = T>) -> Object {
        let items: Vec<T> = items.into_iter().collect();
        if items.is_empty() { self } else { self.with(key, items) }
    }

    /// Adds the fields of another object.
    pub fn and(mut self, other: Object) -> Object {
        self.fields.extend(other.fields);
        self
    }

    pub fn to_line(&self) -> String {
        format!("{{{}}}", String::from_utf8_lossy(self.fields.get(1..).unwrap_or_default()))
    }

    fn write(&mut self, separator: u8, value: impl Serialize) {
        self.fields.push(separator);
        serde_json::to_writer(&mut self.fields, &value).expect("every key is a string, and memory takes any write");
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        verbatim(self.to_line(), serializer)
    }
}

/// Writes text that is JSON already.
fn verbatim<S: Serializer>(json: String, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(json).map_err(serde::ser::Error::custom)?.serialize(serializer)
}
