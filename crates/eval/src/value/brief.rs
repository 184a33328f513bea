//! A value in a few characters, for the middle of a sentence.

use presume_parser::{quote, quote_key};

use super::{Key, Kind, Marks, Need, Value};

const ROOM: usize = 60;

impl Value {
    /// The value on one short line, in the syntax of a literal. Secrets stay hidden.
    pub fn brief(&self) -> String {
        let mut out = String::new();
        write_brief(self, &mut out);
        if let Some((cut, _)) = out.char_indices().nth(ROOM) {
            out.replace_range(cut.., "…");
        }
        out
    }
}

/// More of a text than fits, however wide its characters are.
fn start(text: &str) -> &str {
    &text[..text.floor_char_boundary(ROOM * char::MAX_LEN_UTF8)]
}

fn write_brief(value: &Value, out: &mut String) {
    match &value.kind {
        Kind::Unknown(_) if value.is_undecided(Need::Whole) => out.push_str("(not supplied)"),
        Kind::Unknown(_) => out.push_str("(known after apply)"),
        _ if value.marks.has(Marks::SENSITIVE) => out.push_str("(sensitive value)"),
        _ if value.marks.has(Marks::EPHEMERAL) => out.push_str("(ephemeral value)"),
        Kind::Null(_) => out.push_str("null"),
        Kind::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
        Kind::Number(number) => out.push_str(&number.to_string()),
        Kind::String(text) => out.push_str(&quote(start(text))),
        Kind::List(_) | Kind::Set(_) | Kind::Tuple(_) => write_members(value, ["[", "]"], out),
        _ if value.member_count() == Some(0) => out.push_str("{}"),
        Kind::Map(_) | Kind::Object(_) => write_members(value, ["{ ", " }"], out),
    }
}

fn write_members(value: &Value, [open, close]: [&str; 2], out: &mut String) {
    out.push_str(open);
    for (at, (key, member)) in value.members().enumerate() {
        if out.len() > ROOM * char::MAX_LEN_UTF8 {
            break;
        }
        out.push_str(if at == 0 { "" } else { ", " });
        if let Key::Name(name) = key {
            out.push_str(&quote_key(start(&name)));
            out.push_str(" = ");
        }
        write_brief(member, out);
    }
    out.push_str(close);
}
