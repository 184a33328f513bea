//! Splits the specification of `format` into text and verbs like `%-8.2[1]f`.

use crate::functions::families::cursor::{take, take_while};

pub(crate) enum Part<'a> {
    Text(&'a str),
    Verb(Verb),
    /// A `%` that starts no verb. It is an error only once formatting reaches it.
    Malformed,
}

pub(crate) struct Verb {
    /// Which value it formats, counting from zero.
    pub index: usize,
    pub letter: char,
    pub flags: Flags,
    pub width: usize,
    pub precision: Option<usize>,
}

pub(crate) struct Flags {
    pub zero: bool,
    pub alternate: bool,
    pub left: bool,
    pub plus: bool,
    pub space: bool,
}

pub(crate) fn parse(specification: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let (mut rest, mut next_index) = (specification, 0);
    while let Some(start) = rest.find('%') {
        if rest[start + 1..].starts_with('%') {
            parts.push(Part::Text(&rest[..=start]));
            rest = &rest[start + 2..];
            continue;
        }
        parts.push(Part::Text(&rest[..start]));
        rest = &rest[start + 1..];
        let Some(verb) = verb(&mut rest, next_index) else {
            parts.push(Part::Malformed);
            return parts;
        };
        next_index = verb.index.saturating_add(1);
        parts.push(Part::Verb(verb));
    }
    parts.push(Part::Text(rest));
    parts
}

fn verb(rest: &mut &str, mut index: usize) -> Option<Verb> {
    let flags = take_while(rest, |byte| b"0#-+ ".contains(byte));
    let [zero, alternate, left, plus, space] = ['0', '#', '-', '+', ' '].map(|flag| flags.contains(flag));
    let width = count(rest);
    let precision = take(rest, ".").then(|| count(rest));
    if let Some(after) = rest.strip_prefix('[').filter(|after| !after.starts_with('0')) {
        *rest = after;
        index = count(rest).checked_sub(1)?;
        *rest = rest.strip_prefix(']')?;
    }
    let letter = rest.chars().next().filter(char::is_ascii_alphabetic)?;
    *rest = &rest[1..];
    Some(Verb { index, letter, flags: Flags { zero, alternate, left, plus, space }, width, precision })
}

fn count(rest: &mut &str) -> usize {
    match take_while(rest, u8::is_ascii_digit) {
        "" => 0,
        digits => digits.parse().unwrap_or(usize::MAX),
    }
}
