//! Cuts any text into tokens, however wrong or unfinished it is.

mod inputs;
mod lexed;
mod token;

use std::ops::Range;

pub use inputs::{InputEnd, is_complete, join_continued_lines, split_inputs};
pub(crate) use lexed::Lexed;
pub use token::{Token, TokenKind};

use TokenKind::*;

/// The tokens of an expression, a file or a console input.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    Lexer::new(text, 0..text.len())
}

/// Whether the text can be written as a name, without quotes.
pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && identifier_length(text) == text.len()
}

/// What the lexer is inside of.
#[derive(Clone, Copy)]
enum Mode {
    Braces,
    Sequence,
    Quotes,
    /// With where its marker starts and ends.
    Heredoc {
        marker: (usize, usize),
    },
    BareTemplate,
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    modes: Vec<Mode>,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str, range: Range<usize>) -> Self {
        let at = range.end - text[range.clone()].strip_prefix('\u{feff}').map_or(range.len(), str::len);
        Self { text: &text[..range.end], at, modes: Vec::new() }
    }

    fn for_template(text: &'a str, range: Range<usize>) -> Self {
        Self { modes: vec![Mode::BareTemplate], ..Self::new(text, range) }
    }

    fn enter(&mut self, mode: Mode, kind: TokenKind, length: usize) -> (TokenKind, usize) {
        self.modes.push(mode);
        (kind, length)
    }

    fn leave(&mut self, kind: TokenKind, length: usize) -> (TokenKind, usize) {
        self.modes.pop();
        (kind, length)
    }

    fn code(&mut self, rest: &'a str) -> (TokenKind, usize) {
        let in_sequence = matches!(self.modes.last(), Some(Mode::Sequence));
        match rest.as_bytes() {
            [b'\n', ..] => (Newline, 1),
            [b'\r', b'\n', ..] => (Newline, 2),
            [b'0'..=b'9', ..] => (Number, number_length(rest.as_bytes())),
            [b'"', ..] => self.enter(Mode::Quotes, OpenQuote, 1),
            [b'{', ..] => self.enter(Mode::Braces, OpenBrace, 1),
            [b'}', ..] => self.leave(if in_sequence { CloseSequence } else { CloseBrace }, 1),
            [b'~', b'}', ..] => self.leave(CloseSequence, 2),
            [b'(', ..] => (OpenParen, 1),
            [b')', ..] => (CloseParen, 1),
            [b'[', ..] => (OpenBracket, 1),
            [b']', ..] => (CloseBracket, 1),
            [b'#', ..] | [b'/', b'/', ..] => (Comment, first_line(rest).len()),
            [b'/', b'*', inside @ ..] => match memchr::memmem::find(inside, b"*/") {
                Some(length) => (Comment, length + 4),
                None => (UnclosedComment, rest.len()),
            },
            [b'<', b'<', ..] if let Some((marker, length)) = heredoc_opening(rest) => {
                let start = self.at + if rest.starts_with("<<-") { 3 } else { 2 };
                self.enter(Mode::Heredoc { marker: (start, start + marker.len()) }, OpenHeredoc, length)
            }
            [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] => (Operator, 2),
            [b'+' | b'-' | b'*' | b'/' | b'%' | b'<' | b'>' | b'!', ..] => (Operator, 1),
            [b'=', b'>', ..] => (Arrow, 2),
            [b'=', ..] => (Equals, 1),
            [b'.', b'.', b'.', ..] => (Ellipsis, 3),
            [b'.', ..] => (Dot, 1),
            [b':', b':', ..] => (DoubleColon, 2),
            [b':', ..] => (Colon, 1),
            [b',', ..] => (Comma, 1),
            [b'?', ..] => (Question, 1),
            _ => match identifier_length(rest) {
                0 => (Invalid, rest.ceil_char_boundary(1)),
                length => (Identifier, length),
            },
        }
    }

    fn template(&mut self, mode: Mode, rest: &str) -> (TokenKind, usize) {
        match (mode, rest.as_bytes()) {
            (_, [sigil @ (b'$' | b'%'), b'{', after @ ..]) => {
                let kind = if *sigil == b'$' { OpenInterpolation } else { OpenDirective };
                self.enter(Mode::Sequence, kind, 2 + usize::from(after.starts_with(b"~")))
            }
            (Mode::Quotes, [b'"', ..]) => self.leave(CloseQuote, 1),
            // A forgotten quote spoils one line, and not all that follows.
            (Mode::Quotes, [b'\r', b'\n', ..]) => self.leave(Newline, 2),
            (Mode::Quotes, [b'\n', ..]) => self.leave(Newline, 1),
            (Mode::Heredoc { marker: (start, end) }, _)
                if self.text[..self.at].ends_with('\n')
                    && first_line(rest).trim_matches(is_blank) == &self.text[start..end] =>
            {
                self.leave(CloseHeredoc, first_line(rest).len())
            }
            (_, bytes) => match (text_length(bytes, matches!(mode, Mode::Quotes)), mode) {
                // OpenTofu reads no sequences after a carriage return that ends no line.
                (0, Mode::BareTemplate) => (Text, rest.len()),
                (0, _) => (Invalid, 1),
                (length, _) => (Text, length),
            },
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let (kind, length) = match self.modes.last() {
            None | Some(Mode::Braces | Mode::Sequence) => {
                self.at += self.text.as_bytes()[self.at..].iter().position(|byte| !matches!(byte, b' ' | b'\t'))?;
                self.code(&self.text[self.at..])
            }
            Some(_) if self.at == self.text.len() => return None,
            Some(&mode) => self.template(mode, &self.text[self.at..]),
        };
        self.at += length;
        Some(Token { kind, range: self.at - length..self.at })
    }
}

fn first_line(text: &str) -> &str {
    match memchr::memchr(b'\n', text.as_bytes()) {
        Some(end) => text[..end].strip_suffix('\r').unwrap_or(&text[..end]),
        None => text,
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && character != '\r'
}

fn identifier_length(text: &str) -> usize {
    if !text.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first)) {
        return 0;
    }
    text.find(|next| next != '-' && !unicode_ident::is_xid_continue(next)).unwrap_or(text.len())
}

/// Takes in any run of digits, dots and exponents, so `1.2.3` is one bad number, as in OpenTofu.
fn number_length(bytes: &[u8]) -> usize {
    let (mut at, mut end) = (0, 0);
    loop {
        match bytes[at..] {
            [b'0'..=b'9', ..] => end = at + 1,
            [b'e' | b'E', b'0'..=b'9', ..] => end = at + 2,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => end = at + 3,
            [b'.', ..] => {}
            _ => return end,
        }
        at = end.max(at + 1);
    }
}

/// The marker, and the length of the opening with its line break, which may not be typed yet.
fn heredoc_opening(text: &str) -> Option<(&str, usize)> {
    let start = if text.starts_with("<<-") { 3 } else { 2 };
    let end = start + identifier_length(&text[start..]);
    let line_break = match text.as_bytes()[end..] {
        [] => 0,
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    (end > start).then(|| (&text[start..end], end + line_break))
}

/// Literal text runs up to a sequence, and up to the closing quote or through the end of the line.
fn text_length(bytes: &[u8], quoted: bool) -> usize {
    let mut at = 0;
    loop {
        let is_special = |byte: &u8| matches!(byte, b'$' | b'%' | b'"' | b'\\' | b'\r' | b'\n');
        at += bytes[at..].iter().position(is_special).unwrap_or(bytes.len() - at);
        at += match bytes[at..] {
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => 3,
            // OpenTofu ends a piece of text before this line break, which shows when a `~` trims the next.
            [b'$' | b'%', b' ' | b'\t' | b'\r', b'\n', ..] | [b'$' | b'%', b' ' | b'\t', b'\r', b'\n', ..]
                if !quoted =>
            {
                return at + 2;
            }
            [b'\n', ..] if !quoted => return at + 1,
            [b'\r', b'\n', ..] if !quoted => return at + 2,
            [] | [b'\r' | b'\n', ..] | [b'$' | b'%', b'{', ..] => return at,
            [b'"', ..] if quoted => return at,
            [b'\\', b'"' | b'\\' | b'$' | b'%', ..] if quoted => 2,
            _ => 1,
        };
    }
}
