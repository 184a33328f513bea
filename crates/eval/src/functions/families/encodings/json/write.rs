//! A wholly known value to JSON text.

use std::io::{self, Write};

use serde::Serializer as _;
use serde_json::ser::{Formatter, Serializer};

use crate::functions::Failure;
use crate::limits::{Limit, MAX_BYTES};
use crate::value::{Kind, Value};

pub(crate) fn write(value: &Value) -> Result<String, Failure> {
    let mut out = Vec::new();
    write_value(value, &mut out)?;
    Ok(String::from_utf8_lossy_owned(out))
}

fn write_value(value: &Value, out: &mut Vec<u8>) -> Result<(), Failure> {
    match value.kind() {
        Kind::Null(_) | Kind::Unknown(_) => out.extend(b"null"),
        Kind::Bool(value) => _ = write!(out, "{value}"),
        Kind::Number(number) if number.is_infinite() => return Err(Failure::call("JSON has no infinite numbers")),
        Kind::Number(number) => _ = write!(out, "{number}"),
        Kind::String(text) => write_string(text, out)?,
        Kind::List(_) | Kind::Set(_) | Kind::Tuple(_) => {
            out.push(b'[');
            for (at, item) in value.as_sequence().unwrap_or_default().iter().enumerate() {
                out.extend((at > 0).then_some(b','));
                write_value(item, out)?;
            }
            out.push(b']');
        }
        Kind::Map(_) | Kind::Object(_) => {
            out.push(b'{');
            for (at, (key, member)) in value.as_mapping().unwrap_or_default().iter().enumerate() {
                out.extend((at > 0).then_some(b','));
                write_string(key, out)?;
                out.push(b':');
                write_value(member, out)?;
            }
            out.push(b'}');
        }
    }
    Ok(Limit::check_bytes(out.len())?)
}

fn write_string(text: &str, out: &mut Vec<u8>) -> Result<(), Limit> {
    // Escapes can make a string six times as long.
    if out.len() + 6 * text.len() > MAX_BYTES {
        let is_spelt_out = |byte: &u8| matches!(byte, ..8 | 11 | 14..32 | b'<' | b'>' | b'&');
        Limit::check_bytes(out.len() + text.len() + 5 * text.bytes().filter(is_spelt_out).count())?;
    }
    // Writing to memory cannot fail.
    _ = Serializer::with_formatter(out, SafeInHtml).serialize_str(text);
    Ok(())
}

/// Escapes what Go escapes beyond the needs of JSON.
struct SafeInHtml;

impl Formatter for SafeInHtml {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        let mut written = 0;
        for (at, found) in
            fragment.char_indices().filter(|(_, c)| matches!(c, '<' | '>' | '&' | '\u{2028}' | '\u{2029}'))
        {
            write!(writer, "{}\\u{:04x}", &fragment[written..at], u32::from(found))?;
            written = at + found.len_utf8();
        }
        writer.write_all(&fragment.as_bytes()[written..])
    }
}
