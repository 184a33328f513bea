//! The colours of an input.

use std::ops::Range;

use nu_ansi_term::Style;
use presume_eval::functions;
use presume_parser::{Token, TokenKind, split_inputs, tokens};

use super::visible;
use crate::commands::{self, Completes};
use crate::render::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Command,
    Comment,
    /// The name of a function or type that exists, where it is called.
    Function,
    /// Also the brackets of an interpolation.
    Keyword,
    Literal,
    /// The bracket at the cursor, and its partner.
    Matching,
    String,
    /// A character that the language has no use for, or a bracket that closes nothing.
    Wrong,
}

impl Class {
    fn style(self) -> Style {
        match self {
            Class::Command => Role::Note.style(),
            Class::Comment => Role::Comment.style(),
            Class::Function => Role::Heading.style(),
            Class::Keyword => Role::Unknown.style(),
            Class::Literal => Role::Literal.style(),
            Class::Matching => Role::Note.style().underline(),
            Class::String => Role::String.style(),
            Class::Wrong => Role::Error.style(),
        }
    }
}

type Piece = (Range<usize>, Class);

/// The parts of a text that are not plain, in order.
pub fn highlight(text: &str, cursor: Option<usize>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for range in split_inputs(text) {
        let mut code = range.clone();
        if let Some((name, argument)) = commands::after_colon(&text[range.clone()]) {
            code.start = range.end - argument.len();
            let Ok(command) = commands::find(name) else { continue };
            pieces.push((code.start - name.len() - 1..code.start, Class::Command));
            if !matches!(command.completes, Completes::Expression | Completes::Address | Completes::Instance) {
                continue;
            }
        }
        let shift =
            |token: Token| Token { range: code.start + token.range.start..code.start + token.range.end, ..token };
        classify(text, &tokens(&text[code.clone()]).map(shift).collect::<Vec<_>>(), cursor, &mut pieces);
    }
    pieces
}

fn classify(text: &str, all: &[Token], cursor: Option<usize>, pieces: &mut Vec<Piece>) {
    use TokenKind::*;
    let mut classes: Vec<Option<Class>> = Vec::with_capacity(all.len());
    let (mut open, mut matching, mut name_start) = (Vec::<usize>::new(), None, 0);
    for (at, token) in all.iter().enumerate() {
        let (word, previous) = (&text[token.range.clone()], all[..at].last().map(|token| token.kind));
        if token.kind == Identifier && previous != Some(DoubleColon) {
            name_start = at;
        }
        let mut class = match token.kind {
            Comment | UnclosedComment => Some(Class::Comment),
            Text | OpenQuote | CloseQuote | OpenHeredoc | CloseHeredoc => Some(Class::String),
            OpenInterpolation | OpenDirective | CloseSequence => Some(Class::Keyword),
            Number => Some(Class::Literal),
            Invalid if word != "\\" => Some(Class::Wrong),
            Identifier if previous != Some(Dot) => class_of_name(word, at == 0, all.get(at + 1).map(|next| next.kind)),
            _ => None,
        };
        if token.kind == OpenParen && previous == Some(Identifier) {
            let name = &text[all[name_start].range.start..all[at - 1].range.end];
            if functions::find(name).is_some() || super::complete::is_type_constructor(name) {
                classes[name_start..].fill(Some(Class::Function));
            }
        }
        if token.kind.closer().is_some() {
            open.push(at);
        } else if token.kind == Newline {
            open.pop_if(|opener| all[*opener].kind == OpenQuote);
        } else if token.kind.is_closer() {
            match open.pop_if(|opener| all[*opener].kind.closer() == Some(token.kind)) {
                None => class = Some(Class::Wrong),
                Some(_) if class == Some(Class::String) => {}
                // A bracket under the cursor goes before one that the cursor has just passed.
                Some(opener) if [opener, at].iter().any(|&it| Some(all[it].range.start) == cursor) => {
                    matching = Some([opener, at]);
                }
                Some(opener) if [opener, at].iter().any(|&it| Some(all[it].range.end) == cursor) => {
                    matching.get_or_insert([opener, at]);
                }
                Some(_) => {}
            }
        }
        classes.push(class);
    }
    matching.into_iter().flatten().for_each(|at| classes[at] = Some(Class::Matching));
    for (token, class) in all.iter().zip(classes).filter_map(|(token, class)| Some((token, class?))) {
        match pieces.last_mut() {
            Some((range, last)) if *last == class && range.end == token.range.start => range.end = token.range.end,
            _ => pieces.push((token.range.clone(), class)),
        }
    }
}

fn class_of_name(name: &str, is_first: bool, next: Option<TokenKind>) -> Option<Class> {
    match (name, next) {
        (_, Some(TokenKind::Equals)) => None,
        ("true" | "false" | "null", _) => Some(Class::Literal),
        ("for" | "in" | "if" | "else" | "endif" | "endfor", _) => Some(Class::Keyword),
        (_, Some(TokenKind::OpenBrace | TokenKind::OpenQuote)) if is_first => Some(Class::Keyword),
        _ => None,
    }
}

/// The text from this byte offset on, in colour.
pub fn paint(text: &str, mut start: usize, pieces: &[Piece]) -> String {
    let mut painted = String::new();
    for (range, class) in pieces {
        if range.end > start {
            let first = range.start.max(start);
            painted += &visible(&text[start..first]);
            painted += &class.style().paint(visible(&text[first..range.end])).to_string();
            start = range.end;
        }
    }
    painted + &visible(&text[start..])
}
