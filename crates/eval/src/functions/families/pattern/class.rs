//! Escapes and character classes in Go's patterns.

use std::fmt::Write;

use super::translate::Mistake;
use crate::functions::families::cursor::{take, take_char};

/// A class with no members, which stands for the surrogates that no string contains.
pub(crate) const NOTHING: &str = r"[^\x00-\x{10ffff}]";

const POSIX_CLASSES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "word",
    "xdigit",
];

pub(crate) enum Escape {
    Character(u32),
    Class(String),
}

/// Reads what follows a backslash.
pub(crate) fn escape(rest: &mut &str) -> Result<Escape, Mistake> {
    const INVALID: Mistake = "it has an escape that does not exist; there are no back-references";
    let is_octal = |c: char| c.is_digit(8);
    let whole = *rest;
    let first = take_char(rest).ok_or("it ends with a backslash")?;
    let ascii_class = |members| Ok(Escape::Class(class(members, first.is_ascii_uppercase())));
    let code = match first {
        'd' | 'D' => return ascii_class("0-9"),
        's' | 'S' => return ascii_class(r"\t\n\f\r "),
        'w' | 'W' => return ascii_class("0-9A-Za-z_"),
        'p' | 'P' => return unicode_class(rest, first == 'P').ok_or("it names a Unicode class that does not exist"),
        '0'..='7' if first == '0' || rest.starts_with(is_octal) => {
            let digits;
            (digits, *rest) = whole.split_at(whole.chars().take(3).take_while(|&c| is_octal(c)).count());
            u32::from_str_radix(digits, 8).map_err(|_| INVALID)?
        }
        'x' => hexadecimal(rest).ok_or(INVALID)?,
        'a' => 0x07,
        't' => 0x09,
        'n' => 0x0a,
        'v' => 0x0b,
        'f' => 0x0c,
        'r' => 0x0d,
        _ if first.is_ascii() && !first.is_ascii_alphanumeric() => first.into(),
        _ => return Err(INVALID),
    };
    Ok(Escape::Character(code))
}

/// Reads a class whose `[` has been taken. Classes do not nest and have no set operators.
pub(crate) fn bracketed(rest: &mut &str) -> Result<String, Mistake> {
    let negated = take(rest, "^");
    let mut members = String::new();
    while members.is_empty() || !take(rest, "]") {
        if let Some((name, after)) = rest.strip_prefix("[:").and_then(|inner| inner.split_once(":]")) {
            if !POSIX_CLASSES.contains(&name.strip_prefix('^').unwrap_or(name)) {
                return Err("it has a `[:name:]` class that does not exist");
            }
            *rest = after;
            members.extend(["[[:", name, ":]]"]);
            continue;
        }
        match member(rest)? {
            Escape::Class(class) => members += &class,
            Escape::Character(low) if !rest.starts_with("-]") && take(rest, "-") => match member(rest)? {
                Escape::Character(high) if low <= high => push_range(&mut members, low, high),
                _ => return Err("a range in a class must run from one character up to another"),
            },
            Escape::Character(code) => push_range(&mut members, code, code),
        }
    }
    Ok(class(&members, negated))
}

fn class(members: &str, negated: bool) -> String {
    format!("[{}{members}]", if negated { "^" } else { "" })
}

fn member(rest: &mut &str) -> Result<Escape, Mistake> {
    match take_char(rest).ok_or("a `[` is never closed")? {
        '\\' => escape(rest),
        literal => Ok(Escape::Character(literal.into())),
    }
}

fn push_range(members: &mut String, low: u32, high: u32) {
    let low = char::from_u32(low).map_or(0xe000, u32::from);
    let high = char::from_u32(high).map_or(0xd7ff, u32::from);
    _ = if low <= high { write!(members, r"\x{{{low:x}}}-\x{{{high:x}}}") } else { members.write_str(NOTHING) };
}

fn hexadecimal(rest: &mut &str) -> Option<u32> {
    let digits;
    (digits, *rest) = if take(rest, "{") { rest.split_once('}')? } else { rest.split_at_checked(2)? };
    u32::from_str_radix(digits, 16).ok().filter(|&code| code <= char::MAX.into() && !digits.starts_with('+'))
}

/// Go knows general categories and scripts, but no other Unicode property.
fn unicode_class(rest: &mut &str, negated: bool) -> Option<Escape> {
    let name;
    (name, *rest) = if take(rest, "{") { rest.split_once('}')? } else { rest.split_at_checked(1)? };
    let (name, negated) = name.strip_prefix('^').map_or((name, negated), |name| (name, !negated));
    if name.eq_ignore_ascii_case("Cs") {
        return Some(Escape::Class(class(NOTHING, negated)));
    }
    let mut properties = ["gc", "sc"].into_iter().map(|property| format!(r"\p{{{property}={name}}}"));
    let members = properties.find(|members| regex_syntax::parse(members).is_ok())?;
    Some(Escape::Class(class(&members, negated)))
}
