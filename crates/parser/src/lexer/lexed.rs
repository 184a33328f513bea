//! The tokens of one text, as the parser looks at them.

use std::ops::Range;

use super::{Lexer, Token, TokenKind};
use crate::{Source, Span};

/// Tokens without comments. An index past the last token stands for the end of the text.
pub(crate) struct Lexed<'a> {
    pub source: &'a Source,
    pub tokens: Vec<Token>,
    pub range: Range<usize>,
}

impl<'a> Lexed<'a> {
    pub fn code(source: &'a Source, range: Range<usize>) -> Self {
        // Room that is never touched costs nothing, while growing copies.
        let mut tokens = Vec::with_capacity((range.len() / 2).clamp(16, 1 << 20));
        tokens.extend(Lexer::new(&source.text, range.clone()).filter(|token| token.kind != TokenKind::Comment));
        Self { source, tokens, range }
    }

    pub fn template(source: &'a Source, range: Range<usize>) -> Self {
        let lexer = Lexer::for_template(&source.text, range.clone());
        Self { source, tokens: lexer.filter(|token| token.kind != TokenKind::Comment).collect(), range }
    }

    /// The parts before and after one token.
    pub fn split_around(mut self, index: usize) -> (Self, Self) {
        let between = self.span(index).range();
        let after = Self { tokens: self.tokens.split_off(index + 1), range: between.end..self.range.end, ..self };
        self.tokens.pop();
        self.range.end = between.start;
        (self, after)
    }

    pub fn kind(&self, index: usize) -> Option<TokenKind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    pub fn span(&self, index: usize) -> Span {
        self.source.span(self.tokens.get(index).map_or(self.range.end..self.range.end, |token| token.range.clone()))
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.source.slice(self.span(index))
    }

    pub fn is_keyword(&self, index: usize, keyword: &str) -> bool {
        self.kind(index) == Some(TokenKind::Identifier) && self.text(index) == keyword
    }

    /// The first token from `index` on that is not a line break.
    pub fn skip_newlines(&self, mut index: usize) -> usize {
        while self.kind(index) == Some(TokenKind::Newline) {
            index += 1;
        }
        index
    }

    /// The first token that ends after this byte offset.
    pub fn index_at(&self, offset: u32) -> usize {
        self.tokens.partition_point(|token| token.range.end <= offset as usize)
    }
}
