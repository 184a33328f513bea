//! Types in short, and as `tofu console` lays them out.

use std::fmt::{self, Write};

use presume_eval::value::Type;
use presume_parser::quote_key;
use unicode_width::UnicodeWidthStr;

use super::counted;

/// The type on one line, with as many levels spelt out as fit the room.
pub fn fitted(ty: &Type, room: usize) -> String {
    let mut whole = Bounded { text: String::new(), most_bytes: room.saturating_mul(char::MAX_LEN_UTF8) };
    if write!(whole, "{ty}").is_ok() && whole.text.width() <= room {
        return whole.text;
    }
    let fitting = (0..4).rev().map(|levels| sketch(ty, levels)).find(|text| text.width() <= room);
    fitting.unwrap_or_else(|| format!("{}(…)", ty.keyword()))
}

/// Refuses more text once it is full, since a type with shared parts can spell out to gigabytes.
struct Bounded {
    text: String,
    most_bytes: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.text.push_str(more);
        if self.text.len() > self.most_bytes { Err(fmt::Error) } else { Ok(()) }
    }
}

/// Spells out so many levels of objects and tuples, and only counts what is below.
fn sketch(ty: &Type, levels: usize) -> String {
    match ty {
        _ if let Some(element) = ty.element() => format!("{}({})", ty.keyword(), sketch(element, levels)),
        Type::Tuple(tuple) => match tuple.elements() {
            [] => ty.to_string(),
            all if levels == 0 => format!("tuple({})", counted(all.len(), "element")),
            [first, rest @ ..] if !rest.is_empty() && rest.iter().all(|other| other == first) => {
                format!("tuple([{} × {}])", sketch(first, levels - 1), rest.len() + 1)
            }
            all => format!("tuple([{}])", all.iter().map(|ty| sketch(ty, levels - 1)).collect::<Vec<_>>().join(", ")),
        },
        Type::Object(object) => match object.attributes() {
            [] => ty.to_string(),
            all if levels == 0 => format!("object({})", counted(all.len(), "attribute")),
            all => {
                let attributes = all.iter().map(|(key, ty)| format!("{} = {}", quote_key(key), sketch(ty, levels - 1)));
                format!("object({{ {} }})", attributes.collect::<Vec<_>>().join(", "))
            }
        },
        _ => ty.to_string(),
    }
}

/// What `type(v)` prints in `tofu console`: a line for each attribute and element.
pub fn laid_out(ty: &Type) -> String {
    let mut out = String::new();
    lay_out(ty, 0, &mut out);
    out
}

fn lay_out(ty: &Type, level: usize, out: &mut String) {
    let (open, close, members): (_, _, Vec<(Option<&str>, &Type)>) = match ty {
        Type::Object(object) => ("({", "})", object.attributes().iter().map(|(key, ty)| (Some(&**key), ty)).collect()),
        Type::Tuple(_) => ("([", "])", ty.members().map(|ty| (None, ty)).collect()),
        _ if ty.is_collection() => ("(", ")", ty.members().map(|ty| (None, ty)).collect()),
        Type::OpenObject => return out.push_str(&ty.to_string()),
        _ => ("", "", Vec::new()),
    };
    out.extend([ty.keyword(), open]);
    match ty.element() {
        Some(element) if !matches!(element, Type::Object(_) | Type::Tuple(_)) => lay_out(element, level, out),
        _ if members.is_empty() => {}
        _ => {
            for (name, member) in members {
                out.extend(["\n", &"    ".repeat(level + 1)]);
                out.extend(name.into_iter().flat_map(|name| [name, ": "]));
                lay_out(member, level + 1, out);
                out.push(',');
            }
            out.extend(["\n", &"    ".repeat(level)]);
        }
    }
    out.push_str(close);
}
