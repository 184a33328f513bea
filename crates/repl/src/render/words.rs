//! Short pieces of sentences.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The text, ending in `…` if it takes more columns than there is room for.
pub fn cut(text: String, room: usize) -> String {
    if text.width() <= room {
        return text;
    }
    let mut used = 1;
    let fits = |c: &char| {
        used += c.width().unwrap_or(1);
        used <= room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// A count with its noun: `1 input`, `2 inputs`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Names a few items in a sentence, and counts the rest: `a, b, c and 7 more`.
pub fn some_of<T: AsRef<str>>(items: &[T]) -> String {
    let names = |items: &[T]| items.iter().map(T::as_ref).collect::<Vec<_>>().join(", ");
    match items {
        [] | [_] => names(items),
        [first @ .., last] if first.len() <= 3 => format!("{} and {}", names(first), last.as_ref()),
        _ => format!("{} and {} more", names(&items[..3]), items.len() - 3),
    }
}
