//! Which inputs stay out of the history file.

use std::collections::HashSet;
use std::sync::atomic::Ordering;
use std::time::Duration;

use presume_eval::spelling::closest;
use presume_parser::{Token, TokenKind, tokens};

use super::assist::{peek, subject_start};
use super::waiting::within;
use crate::session::{INTERRUPT, Session};

const MARKS: [&str; 2] = ["sensitive", "ephemeral"];

/// Whether the input that was just run holds or sets a secret.
pub fn is_in(session: &Session, input: &str) -> bool {
    let all: Vec<Token> = tokens(input).collect();
    let has_literal = all.iter().any(|token| matches!(token.kind, TokenKind::Text | TokenKind::Number));
    session.last_input_is_secret() || has_literal && reads_one(session, input, &all)
}

/// For an input that failed: nothing tells where a value would have gone if its target or its mark is misspelt.
pub fn may_have_meant_one(input: &str) -> bool {
    tokens(input).any(|token| match (token.kind, &input[token.range]) {
        (TokenKind::Identifier, name) => MARKS.contains(&name) || closest(name, MARKS).is_some(),
        (kind, _) => kind == TokenKind::Equals,
    })
}

/// A literal beside a secret may well be that secret, as in `var.password == "…"`.
fn reads_one(session: &Session, input: &str, all: &[Token]) -> bool {
    use TokenKind::*;
    let ends_reference = |&at: &usize| {
        matches!(all[at].kind, Identifier | CloseBracket)
            && all.get(at + 1).is_none_or(|next| !matches!(next.kind, Dot | OpenBracket | OpenParen))
    };
    let reference = |at: usize| {
        let start = subject_start(&all[..=at]).filter(|&start| all[start].kind == Identifier)?;
        Some(&input[all[start].range.start..all[at].range.end]).filter(|text| !text.contains('('))
    };
    let references: HashSet<&str> = (0..all.len()).filter(ends_reference).filter_map(reference).collect();
    // What the input left unevaluated may take long, and then nothing says that it is no secret.
    let is_secret = |text| peek(session, text).map_or(INTERRUPT.load(Ordering::Relaxed), |value| value.holds_secret());
    within(Duration::from_millis(300), || references.into_iter().any(is_secret))
}
