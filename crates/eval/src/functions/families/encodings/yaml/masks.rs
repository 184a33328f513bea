//! Text that OpenTofu reads and libyaml-safer refuses is hidden from it, and restored in each scalar.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Stands for the colon in `[a:, b]`, which to OpenTofu is part of the text. Unicode reserves these for such uses.
const COLON: char = '\u{fdd0}';
/// Stands for the backslash in `"it\'s"`, an escape that only OpenTofu knows.
const BACKSLASH: char = '\u{fdd1}';

pub(crate) fn mask(text: &str) -> Cow<'_, str> {
    static REFUSED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\\|\\'|:[,\[\]{}]").expect("the pattern is valid"));
    if text.contains(COLON) || text.contains(BACKSLASH) {
        return text.into();
    }
    REFUSED.replace_all(text, |found: &Captures| {
        let before = text[..found.get_match().start()].chars().next_back();
        let follows_plain_text = before.is_some_and(|c| !c.is_whitespace() && !"\"',[]{}".contains(c));
        match found[0].split_at(1) {
            (":", rest) if follows_plain_text => format!("{COLON}{rest}"),
            (_, "'") => format!("{BACKSLASH}'"),
            _ => found[0].to_owned(),
        }
    })
}

pub(crate) fn unmask(scalar: &mut String, has_escapes: bool) {
    if !scalar.is_ascii() {
        *scalar = scalar.replace(COLON, ":").replace(BACKSLASH, if has_escapes { "" } else { "\\" });
    }
}
