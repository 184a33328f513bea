//! A wholly known value to YAML, byte for byte as OpenTofu lays it out.
//!
//! libyaml-safer's emitter does not fit: it leaves emoji as they are and escapes U+7EFF, where OpenTofu
//! does the opposite, and that also changes which strings become blocks and where lines fold.

use std::fmt::Write;

use crate::limits::Limit;
use crate::value::{Kind, Value};

/// A quoted string folds at the first space past this column.
const WIDTH: usize = 80;
/// A longer key is introduced by `?`.
const LONGEST_PLAIN_KEY: usize = 128;
const STEP: usize = 2;

pub(crate) fn write(value: &Value) -> Result<String, Limit> {
    let mut page = Page::default();
    page.node(value, 0, false)?;
    page.start_line(0);
    if value.as_str().is_none() && value.member_count().is_none() {
        page.text.push_str("...\n");
    }
    Ok(page.text)
}

#[derive(Default)]
struct Page {
    text: String,
    column: usize,
    /// The line has more than indentation and the signs `-`, `?` and `:`.
    has_content: bool,
}

impl Page {
    /// `indent` is that of the members, or of the later lines of a string.
    fn node(&mut self, value: &Value, indent: usize, after_key: bool) -> Result<(), Limit> {
        match (value.kind(), value.as_sequence(), value.as_mapping()) {
            (Kind::String(text), ..) => self.string(text, indent.max(STEP))?,
            (Kind::Number(number), ..) => self.word(&number.to_string()),
            (Kind::Bool(value), ..) => self.word(if *value { "true" } else { "false" }),
            (_, Some([]), _) => self.word("[]"),
            (_, _, Some([])) => self.word("{}"),
            (_, Some(items), _) => {
                let indent = if after_key { indent - STEP } else { indent };
                for item in items {
                    self.sign('-', indent);
                    self.node(item, indent + STEP, false)?;
                }
            }
            (_, _, Some(entries)) => entries.iter().try_for_each(|(key, member)| self.entry(key, member, indent))?,
            _ => self.word("null"),
        }
        Limit::check_bytes(self.text.len())
    }

    fn entry(&mut self, key: &str, member: &Value, indent: usize) -> Result<(), Limit> {
        let fits_a_line = key.len() <= LONGEST_PLAIN_KEY && !key.contains(is_break);
        if fits_a_line {
            self.start_line(indent);
            self.quoted(key, None)?;
            self.put(':');
        } else {
            self.sign('?', indent);
            self.string(key, indent + STEP)?;
            self.sign(':', indent);
        }
        self.node(member, indent + STEP, fits_a_line)
    }

    fn string(&mut self, text: &str, indent: usize) -> Result<(), Limit> {
        let fits_a_block = text.contains('\n')
            && text.chars().all(is_printable)
            && !text.split(is_break).any(|line| line.ends_with(' '));
        if fits_a_block { self.block(text, indent) } else { self.quoted(text, Some(indent)) }
    }

    fn block(&mut self, text: &str, indent: usize) -> Result<(), Limit> {
        let body = text.strip_suffix(is_break);
        let keeps_blank_lines = body.is_some_and(|body| body.is_empty() || body.ends_with(is_break));
        self.word(if text.starts_with(|c| c == ' ' || is_break(c)) { "|2" } else { "|" });
        self.text.extend(if keeps_blank_lines { Some('+') } else { body.is_none().then_some('-') });
        self.end_line('\n');
        for c in text.chars() {
            if is_break(c) {
                self.end_line(c);
                Limit::check_bytes(self.text.len())?;
                continue;
            }
            if !self.has_content {
                self.start_line(indent);
            }
            self.put(c);
        }
        Ok(())
    }

    /// Folds only if there is an `indent` for later lines.
    fn quoted(&mut self, text: &str, indent: Option<usize>) -> Result<(), Limit> {
        self.word("\"");
        // OpenTofu escapes the whole of a string that starts with a byte order mark.
        let escapes_all = text.starts_with('\u{feff}');
        for (at, c) in text.char_indices() {
            if escapes_all || !is_printable(c) || is_break(c) || c == '"' || c == '\\' {
                self.escape(c);
                Limit::check_bytes(self.text.len())?;
            } else if let (' ', Some(indent)) = (c, indent)
                && self.column > WIDTH
                && (1..text.len() - 1).contains(&at)
                && !text[..at].ends_with(' ')
            {
                self.start_line(indent);
                Limit::check_bytes(self.text.len())?;
                if text[at + 1..].starts_with(' ') {
                    self.put('\\');
                }
            } else {
                self.put(c);
            }
        }
        self.put('"');
        Ok(())
    }

    fn escape(&mut self, c: char) {
        let (before, code) = (self.text.len(), u32::from(c));
        // Writing to a string cannot fail.
        _ = match c {
            '"' | '\\' => write!(self.text, "\\{c}"),
            '\0' => write!(self.text, "\\0"),
            '\x07'..='\r' => write!(self.text, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            '\x1b' => write!(self.text, "\\e"),
            '\u{85}' => write!(self.text, "\\N"),
            '\u{a0}' => write!(self.text, "\\_"),
            '\u{2028}' => write!(self.text, "\\L"),
            '\u{2029}' => write!(self.text, "\\P"),
            ..='\u{ff}' => write!(self.text, "\\x{code:02X}"),
            ..='\u{ffff}' => write!(self.text, "\\u{code:04X}"),
            _ => write!(self.text, "\\U{code:08X}"),
        };
        self.column += self.text.len() - before;
        self.has_content = true;
    }

    fn sign(&mut self, sign: char, indent: usize) {
        self.start_line(indent);
        self.put(sign);
        self.has_content = false;
    }

    fn word(&mut self, word: &str) {
        if self.column > 0 && !self.text.ends_with(' ') {
            self.put(' ');
        }
        word.chars().for_each(|c| self.put(c));
    }

    fn put(&mut self, c: char) {
        self.text.push(c);
        self.column += 1;
        self.has_content = true;
    }

    /// Moves to this column, on a new line unless the present one has only signs so far.
    fn start_line(&mut self, indent: usize) {
        if self.has_content {
            self.end_line('\n');
        }
        self.text.extend(std::iter::repeat_n(' ', indent.saturating_sub(self.column)));
        self.column = indent;
    }

    fn end_line(&mut self, line_break: char) {
        self.text.push(line_break);
        (self.column, self.has_content) = (0, false);
    }
}

fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_printable(c: char) -> bool {
    matches!(c, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && c != '\u{feff}'
}
