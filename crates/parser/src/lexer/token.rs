//! The kinds of token.

use std::ops::Range;

/// A piece of text with one meaning. Blanks between tokens belong to none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Identifier,
    Number,
    /// Literal text in a string, or at most one line of it in a heredoc.
    Text,
    OpenQuote,
    CloseQuote,
    /// `<<EOT` or `<<-EOT`, with its line break.
    OpenHeredoc,
    /// The line that ends a heredoc, without its line break.
    CloseHeredoc,
    /// `${` or `${~`.
    OpenInterpolation,
    /// `%{` or `%{~`.
    OpenDirective,
    /// The `}` or `~}` that ends an interpolation or a directive.
    CloseSequence,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    /// An arithmetic, comparison or logical operator, or the star of a splat.
    Operator,
    Comma,
    Dot,
    Ellipsis,
    Equals,
    /// `=>`.
    Arrow,
    Question,
    Colon,
    DoubleColon,
    /// A comment, without the line break that ends it.
    Comment,
    /// A `/*` that is never closed, and all that follows it.
    UnclosedComment,
    Newline,
    /// A character that the language has no use for.
    Invalid,
}

impl TokenKind {
    /// The token that ends what this one opens.
    pub fn closer(self) -> Option<Self> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            Self::OpenQuote => Some(Self::CloseQuote),
            Self::OpenHeredoc => Some(Self::CloseHeredoc),
            Self::OpenInterpolation | Self::OpenDirective => Some(Self::CloseSequence),
            _ => None,
        }
    }

    pub fn is_closer(self) -> bool {
        use TokenKind::*;
        matches!(self, CloseParen | CloseBracket | CloseBrace | CloseQuote | CloseHeredoc | CloseSequence)
    }
}
