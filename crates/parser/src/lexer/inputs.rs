//! Where one console input ends and the next begins.

use std::ops::Range;

use super::{Lexer, TokenKind};

/// False while a bracket, interpolation, block comment or heredoc is open.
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
    let mut closers = Vec::new();
    let mut mismatched = false;
    let can_end = |closers: &[TokenKind]| matches!(closers.last(), None | Some(TokenKind::CloseQuote));
    for token in Lexer::new(text, start..text.len()) {
        match token.kind {
            TokenKind::Newline if mismatched || can_end(&closers) => {
                return Some(Input { range: start..token.range.start, next_start: token.range.end, is_complete: true });
            }
            TokenKind::UnclosedComment => closers.push(token.kind),
            kind if kind.is_closer() => mismatched |= closers.pop() != Some(kind),
            kind => closers.extend(kind.closer()),
        }
    }
    Some(Input { range: start..text.len(), next_start: text.len(), is_complete: mismatched || can_end(&closers) })
}
