//! Text as a string literal.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::is_identifier;

/// The quoted string that reads back as this text. Characters that cannot be seen are escaped.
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
            _ if is_visible(character) => quoted.push(character),
            ..='\u{ffff}' => _ = write!(quoted, "\\u{:04x}", u32::from(character)),
            _ => _ = write!(quoted, "\\U{:08x}", u32::from(character)),
        }
    }
    quoted.push('"');
    quoted
}

/// An attribute's name as an object writes it: bare if it can be, and otherwise quoted.
pub fn quote_key(name: &str) -> Cow<'_, str> {
    if is_identifier(name) { name.into() } else { quote(name).into() }
}

/// Whether a quoted string shows this character as it is. Of white space, it shows only the plain space.
#[inline]
pub fn is_visible(character: char) -> bool {
    if character.is_ascii() {
        return matches!(character, ' '..='~');
    }
    !matches!(character.general_category_group(), GeneralCategoryGroup::Separator | GeneralCategoryGroup::Other)
}
