//! The Unicode rules that OpenTofu applies to strings.

use std::fmt::Write;

use presume_parser::{Text, is_visible};
use unicode_normalization::char::{canonical_combining_class, compose};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc, is_nfc_quick, is_nfd_quick};
use unicode_segmentation::UnicodeSegmentation;

#[inline]
pub(crate) fn normalize(text: Text) -> Text {
    if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The length that `length` reports: what a reader would count as characters.
pub(crate) fn grapheme_count(text: &str) -> usize {
    if has_one_byte_graphemes(text) { text.len() } else { text.graphemes(true).count() }
}

/// The start of a text, up to so many characters.
pub(crate) fn first_graphemes(text: &str, count: usize) -> &str {
    // The byte after the cut matters too, since it may start an accent.
    if text.get(..count.saturating_add(1).min(text.len())).is_some_and(has_one_byte_graphemes) {
        return &text[..count.min(text.len())];
    }
    text.grapheme_indices(true).nth(count).map_or(text, |(end, _)| &text[..end])
}

pub(crate) fn has_one_byte_graphemes(text: &str) -> bool {
    text.is_ascii() && !text.contains('\r')
}

/// The part of `prefix` that no following text can change by combining with its last character.
pub(crate) fn safe_prefix(prefix: &str) -> Text {
    const DELIMITERS: &str = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";
    let prefix = normalize(prefix.into());
    let last_starter = prefix.char_indices().rev().find(|&(_, c)| !combines_backwards(c));
    let end = match last_starter {
        Some((at, c)) if at + c.len_utf8() < prefix.len() || combines_forwards(c) => at,
        // OpenTofu's search for the last character gives up at the first line break that is not CRLF.
        _ if let Some((at, _)) = prefix.grapheme_indices(true).find(|(_, c)| matches!(*c, "\n" | "\r")) => at,
        _ => match prefix.grapheme_indices(true).next_back() {
            Some((at, last)) if last.len() > 1 || !DELIMITERS.contains(last) => at,
            _ => prefix.len(),
        },
    };
    prefix[..end].into()
}

fn combines_backwards(c: char) -> bool {
    canonical_combining_class(c) != 0 || is_nfc_quick(std::iter::once(c)) == IsNormalized::Maybe
}

fn combines_forwards(c: char) -> bool {
    c.is_ascii_alphabetic()
        || is_nfd_quick(std::iter::once(c)) != IsNormalized::Yes
        || ('\u{300}'..='\u{345}').any(|mark| compose(c, mark).is_some())
}

/// Appends `text` quoted as Go quotes it, which is how `tofu console` prints a string.
pub fn write_go_quoted(text: &str, out: &mut String) {
    out.push('"');
    let mut rest = text;
    while let Some((at, c)) = rest.char_indices().find(|&(_, c)| c == '"' || c == '\\' || !is_visible(c)) {
        out.push_str(&rest[..at]);
        let code = u32::from(c);
        // Writing to a string cannot fail.
        let _ = match c {
            '"' | '\\' => write!(out, "\\{c}"),
            '\x07'..='\r' => write!(out, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            '\0'..='\x7f' => write!(out, "\\x{code:02x}"),
            '\u{80}'..='\u{ffff}' => write!(out, "\\u{code:04x}"),
            _ => write!(out, "\\U{code:08x}"),
        };
        rest = &rest[at + c.len_utf8()..];
    }
    out.push_str(rest);
    out.push('"');
}
