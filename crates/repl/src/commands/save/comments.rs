//! The comments that were typed above and beside a definition.

use presume_parser::TokenKind::{Comment, Newline};
use presume_parser::{Span, Token, tokens};

use crate::session::Step;

pub struct Comments<'a> {
    step: &'a Step,
    tokens: Vec<Token>,
}

impl Comments<'_> {
    pub fn of(step: &Step) -> Comments<'_> {
        Comments { step, tokens: tokens(&step.source.text).collect() }
    }

    /// The code that is written for `span`, as whole lines, with the comments in the rest of `extent`, those on the
    /// lines above it and those that end its last line.
    pub fn around(&self, code: &str, span: Span, extent: Span) -> String {
        let tokens = &self.tokens;
        let index = |offset: u32| tokens.partition_point(|token| token.range.start < offset as usize);
        let (start, end) = (index(extent.start), index(extent.end));
        let earlier_code = tokens[..start].iter().rposition(|token| !matches!(token.kind, Comment | Newline));
        let past_comments = |at: usize| at + tokens[at..].iter().take_while(|token| token.kind == Comment).count();
        let first = earlier_code.map_or(0, |at| past_comments(at + 1));

        let mut text = if first == 0 { self.step.comments_above.clone() } else { String::new() };
        for comment in tokens[first..index(span.start)].iter().filter(|token| token.kind == Comment) {
            text.extend([&self.step.source.text[comment.range.clone()], "\n"]);
        }
        text += code;
        for at in (index(span.end)..past_comments(end)).filter(|&at| tokens[at].kind == Comment) {
            let gap = if at == index(span.end) { " " } else { "\n" };
            text.extend([gap, &self.step.source.text[tokens[at].range.clone()]]);
        }
        text + "\n"
    }
}
