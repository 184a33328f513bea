//! Text as a string literal.

use std::fmt::Write;

/// The quoted string that reads back as this text.
pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for (at, character) in text.char_indices() {
        match character {
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            '"' | '\\' => quoted.extend(['\\', character]),
            '$' | '%' if text[at + 1..].starts_with('{') => quoted.extend([character; 2]),
            _ if !character.is_control() => quoted.push(character),
            _ => _ = write!(quoted, "\\u{:04x}", u32::from(character)),
        }
    }
    quoted.push('"');
    quoted
}
