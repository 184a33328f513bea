//! Values and text to and from other formats.

pub(crate) mod binary;
pub(crate) mod charset;
pub(crate) mod csv;
pub(crate) mod json;
pub(crate) mod url;
pub(crate) mod yaml;

use presume_parser::Text;

use crate::functions::{Call, Outcome};
use crate::limits::Limit;
use crate::value::{Marks, Type, Value};

/// A string of decoded bytes. OpenTofu keeps bytes that are not UTF-8; here each becomes U+FFFD.
pub(super) fn string_of_bytes(bytes: &[u8]) -> Value {
    Value::string(Text::from(String::from_utf8_lossy(bytes)))
}

/// Runs a function that writes out a whole value, whose parameter takes marks.
pub(super) fn encode_with(call: &Call, encode: impl FnOnce(&Value) -> Outcome) -> Outcome {
    let (value, marks) = call.arguments[0].clone().unmark_deep();
    // A tuple that may be a set, or an object that may be a list, has no one text.
    let text = match marks.has(Marks::KIND_NOT_SUPPLIED) {
        true => Value::needing_schema(Type::String, call.arguments),
        false => encode(&value)?,
    };
    Ok(text.with_marks(marks.secrets()))
}

/// Counts what a decoder builds, so that it stops before the result passes a limit.
#[derive(Default)]
struct Budget {
    elements: usize,
    key_bytes: usize,
}

impl Budget {
    fn spend(&mut self, elements: usize) -> Result<(), Limit> {
        self.elements += elements;
        Limit::check_elements(self.elements)
    }

    /// Counts an object whose keys the text does not spell out again.
    fn spend_on_copy<T>(&mut self, entries: &[(Text, T)]) -> Result<(), Limit> {
        self.key_bytes += entries.iter().map(|(key, _)| key.len()).sum::<usize>();
        Limit::check_bytes(self.key_bytes)?;
        self.spend(entries.len() + 1)
    }
}
