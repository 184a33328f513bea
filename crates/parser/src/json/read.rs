//! Text to nodes. serde_json judges the syntax but keeps no places, so a second pass over the text
//! that it accepted finds where each value lies.

use super::{Node, NodeKind, Quoted};
use crate::{Diagnostic, Source};

/// Reads a whole source as one JSON value, nested at most `nesting_limit` levels deep.
pub fn parse(source: &Source, nesting_limit: usize) -> Result<Node, Diagnostic> {
    let text = source.text.strip_prefix('\u{feff}').unwrap_or(&source.text);
    let mut reader = Reader { source, nesting_limit, at: source.text.len() - text.len() };
    match serde_json::from_str::<serde::de::IgnoredAny>(text) {
        Ok(_) => reader.value(0),
        Err(error) => Err(reader.syntax_error(&error)),
    }
}

struct Reader<'a> {
    source: &'a Source,
    nesting_limit: usize,
    at: usize,
}

impl Reader<'_> {
    fn rest(&self) -> &[u8] {
        &self.source.text.as_bytes()[self.at..]
    }

    fn skip(&mut self, skipped: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| skipped(byte)).count();
    }

    /// The first byte of the next value or closing bracket.
    fn peek(&mut self) -> Option<u8> {
        self.skip(|byte| byte.is_ascii_whitespace() || byte == b',' || byte == b':');
        self.rest().first().copied()
    }

    fn value(&mut self, depth: usize) -> Result<Node, Diagnostic> {
        let first = self.peek();
        let start = self.at;
        let kind = match first {
            Some(b'[' | b'{') if depth == self.nesting_limit => {
                let detail = format!("JSON may be nested at most {depth} levels deep here.");
                return Err(Diagnostic::error("Nesting too deep", detail).at(self.source.span(start..start + 1)));
            }
            Some(b'[') => NodeKind::Array(self.items(|reader| reader.value(depth + 1))?),
            Some(b'{') => NodeKind::Object(self.items(|reader| Ok((reader.string()?, reader.value(depth + 1)?)))?),
            Some(b'"') => NodeKind::String(self.string()?),
            _ => {
                self.skip(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
                match &self.source.text[start..self.at] {
                    "null" => NodeKind::Null,
                    "true" => NodeKind::Bool(true),
                    "false" => NodeKind::Bool(false),
                    number => NodeKind::Number(number.into()),
                }
            }
        };
        Ok(Node { kind, span: self.source.span(start..self.at) })
    }

    fn items<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, Diagnostic>) -> Result<Vec<T>, Diagnostic> {
        let mut items = Vec::new();
        self.at += 1;
        while !matches!(self.peek(), Some(b']' | b'}') | None) {
            items.push(stacker::maybe_grow(64 << 10, 1 << 20, || item(self))?);
        }
        self.at += 1;
        Ok(items)
    }

    fn string(&mut self) -> Result<Quoted, Diagnostic> {
        let start = self.at;
        self.at += 1;
        while let Some(offset) = memchr::memchr2(b'"', b'\\', self.rest()) {
            let closes = self.rest()[offset] == b'"';
            self.at += offset + if closes { 1 } else { 2 };
            if closes {
                break;
            }
        }
        Quoted::from_json(&self.source.text[start..self.at], self.source.span(start..self.at))
    }

    /// Says what serde_json found in HCL's terms. Its messages never quote the input.
    fn syntax_error(&self, error: &serde_json::Error) -> Diagnostic {
        let text = &self.source.text;
        let lines_before = text[self.at..].split_inclusive('\n').take(error.line().saturating_sub(1));
        let past = self.at + lines_before.map(str::len).sum::<usize>() + error.column();
        let mut start = text.floor_char_boundary(past.saturating_sub(1).max(self.at));
        let before = text[..start].trim_end();
        let message = error.to_string();
        let says = |words: &str| message.contains(words);
        let (summary, detail) = match text[start..].chars().next() {
            _ if says("EOF while parsing a value") => ("Missing value", "The file ends where a value should be."),
            _ if says("string") && !says("key") || says("escape") => {
                ("Invalid JSON string", "A string needs a closing quote on the same line, and only JSON's escapes.")
            }
            _ if error.is_eof() => ("Unclosed object", "The file ends before every bracket is closed."),
            _ if says("trailing characters") => ("Extraneous data after value", "A JSON file holds one value."),
            Some(bracket @ ('}' | ']')) if before.ends_with(',') => {
                start = before.len() - 1;
                let summary = if bracket == '}' { "Trailing comma in object" } else { "Trailing comma in array" };
                (summary, "JSON allows no comma after the last item.")
            }
            _ if says("number") => ("Invalid JSON number", "This is not a number as JSON writes them."),
            _ if says("`:`") => ("Missing property value colon", "A colon must follow the name of a property."),
            Some(']') if says("`}`") => ("Mismatched braces", "An object must end with a brace."),
            Some('}') if says("`]`") => ("Mismatched brackets", "An array must end with a square bracket."),
            _ if says("`,`") => ("Missing attribute seperator comma", "A comma must stand between two items."),
            Some('}') => ("Missing JSON value", "A value must follow the colon."),
            Some(next) if next.is_alphabetic() || says("ident") => {
                ("Invalid JSON keyword", "JSON's only bare words are true, false and null; text needs double quotes.")
            }
            Some('0'..='9') => ("Invalid object property name", "The name of a property must be in double quotes."),
            _ => ("Invalid start of value", "No JSON value starts with this character, and JSON has no comments."),
        };
        Diagnostic::error(summary, detail).at(self.source.span(start..text.ceil_char_boundary(start + 1)))
    }
}
