//! Where one console input ends and the next begins.

use std::ops::Range;

use super::{Lexer, Mode, TokenKind, tokens};

/// False while a bracket, interpolation, block comment or heredoc is open, or the last line ends in a backslash.
///
/// Input that no further line could mend, such as a string without its closing quote, is complete.
pub fn is_complete(text: &str) -> bool {
    inputs(text).all(|input| input.is_complete)
}

/// Cuts text into console inputs: lines, joined while something is open, without their last line break.
///
/// A blank line is an input too. The last input may be incomplete.
pub fn split_inputs(text: &str) -> impl Iterator<Item = Range<usize>> {
    inputs(text).map(|input| input.range)
}

struct Input {
    range: Range<usize>,
    next_start: usize,
    is_complete: bool,
}

fn inputs(text: &str) -> impl Iterator<Item = Input> {
    std::iter::successors(input_at(text, 0), |input| input_at(text, input.next_start))
}

fn input_at(text: &str, start: usize) -> Option<Input> {
    if start == text.len() {
        return None;
    }
    let mut end = InputEnd::default();
    Some(match end.find(&text[start..]) {
        Some(at) => Input { range: start..start + at.start, next_start: start + at.end, is_complete: true },
        None => Input { range: start..text.len(), next_start: text.len(), is_complete: end.can_end() },
    })
}

/// Looks for the end of one input in a text that grows line by line, without reading any line twice.
#[derive(Default)]
pub struct InputEnd {
    read: usize,
    modes: Vec<Mode>,
    closers: Vec<TokenKind>,
    is_mismatched: bool,
    is_continued: bool,
    in_comment: bool,
}

impl InputEnd {
    /// The line break that ends the input. Each call takes the text of the one before, with whole lines added.
    pub fn find(&mut self, text: &str) -> Option<Range<usize>> {
        let mut start = std::mem::replace(&mut self.read, text.len());
        if self.in_comment {
            start += text[start..].find("*/")? + "*/".len();
            self.in_comment = false;
        }
        let mut lexer = Lexer { modes: std::mem::take(&mut self.modes), ..Lexer::new(text, start..text.len()) };
        for token in &mut lexer {
            match token.kind {
                TokenKind::Newline if self.can_end() => return Some(token.range),
                TokenKind::UnclosedComment => self.in_comment = true,
                // What follows was meant as text, so its brackets wait for nothing.
                TokenKind::Invalid if self.closers.is_empty() && &text[token.range.clone()] == "'" => {
                    self.is_mismatched = true;
                }
                kind if kind.is_closer() => self.is_mismatched |= self.closers.pop() != Some(kind),
                kind => self.closers.extend(kind.closer()),
            }
            self.is_continued = token.kind == TokenKind::Invalid && &text[token.range] == "\\";
        }
        self.modes = lexer.modes;
        None
    }

    fn can_end(&self) -> bool {
        let is_closed = matches!(self.closers.last(), None | Some(TokenKind::CloseQuote));
        self.is_mismatched || is_closed && !self.is_continued && !self.in_comment
    }
}

/// Blanks out each backslash that continues a line of a console input.
pub fn join_continued_lines(text: &str) -> String {
    let mut joined = text.to_owned();
    if text.contains('\\') {
        for token in tokens(text).filter(|token| token.kind == TokenKind::Invalid) {
            if let [b'\\', b'\n', ..] | [b'\\', b'\r', b'\n', ..] = text.as_bytes()[token.range.start..] {
                joined.replace_range(token.range, " ");
            }
        }
    }
    joined
}
