//! A cursor over the tokens, and the wording that all mistakes share.

use crate::grammar::{Goal, MAX_NESTING};
use crate::lexer::{Lexed, TokenKind, TokenKind::*};
use crate::{Diagnostic, Span};

/// Fails with the mistake that ends the walk.
pub(super) type Walked<T = ()> = Result<T, Diagnostic>;

pub(super) struct Walk<'a> {
    pub lexed: &'a Lexed<'a>,
    pub goal: Goal,
    pub at: usize,
    /// The only mistakes that the walk goes on after.
    pub redefinitions: Vec<Diagnostic>,
    pub minds_lines: bool,
    depth: usize,
}

impl<'a> Walk<'a> {
    pub fn new(lexed: &'a Lexed<'a>, goal: Goal) -> Self {
        Self { lexed, goal, at: 0, redefinitions: Vec::new(), minds_lines: goal == Goal::Body, depth: 0 }
    }

    pub fn peek(&mut self) -> Option<TokenKind> {
        if !self.minds_lines {
            self.at = self.lexed.skip_newlines(self.at);
        }
        self.lexed.kind(self.at)
    }

    pub fn here(&mut self) -> Span {
        self.peek();
        self.lexed.span(self.at)
    }

    pub fn take(&mut self, kind: TokenKind) -> bool {
        let found = self.peek() == Some(kind);
        self.at += usize::from(found);
        found
    }

    /// Takes a keyword or an operator.
    pub fn take_word(&mut self, word: &str) -> bool {
        let found = matches!(self.peek(), Some(Identifier | Operator)) && self.lexed.text(self.at) == word;
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, kind: TokenKind, summary: &'static str, wanted: &str) -> Walked {
        if self.take(kind) { Ok(()) } else { Err(self.expected(summary, wanted)) }
    }

    /// Walks one level deeper, where line breaks may count differently.
    pub fn inside(&mut self, minds_lines: bool, walk: impl FnOnce(&mut Self) -> Walked) -> Walked {
        if self.depth > MAX_NESTING {
            return Err(super::too_deep(self.here()));
        }
        let outer = std::mem::replace(&mut self.minds_lines, minds_lines);
        self.depth += 1;
        walk(self)?;
        self.depth -= 1;
        self.minds_lines = outer;
        Ok(())
    }

    /// The error for the next token, which is not what was wanted.
    pub fn expected(&mut self, summary: &'static str, wanted: &str) -> Diagnostic {
        let span = self.here();
        let punctuation = format!("\"{}\"", self.lexed.text(self.at));
        let found = match self.peek() {
            None if self.lexed.source.name.is_some() => "the end of the file",
            None => "the end of the input",
            Some(Newline) => "the end of the line",
            Some(Identifier) => "a name",
            Some(Number) => "a number",
            Some(OpenQuote) => "a quote",
            Some(OpenHeredoc) => "a heredoc",
            Some(Text | Invalid | CloseHeredoc) => "other text",
            Some(UnclosedComment) => return unclosed(summary, "comment", "*/", Span { end: span.start + 2, ..span }),
            Some(_) => &punctuation,
        };
        let error = Diagnostic::error(summary, format!("Expected {wanted}, but found {found}.")).at(span);
        match self.hint() {
            Some(hint) => error.hint(hint),
            None => error,
        }
    }

    /// Advice for the habits of other languages, from the tokens around the mistake.
    fn hint(&self) -> Option<&'static str> {
        let text = |back| self.at.checked_sub(back).map_or("", |index| self.lexed.text(index));
        let kind = |back| self.lexed.kind(self.at.checked_sub(back)?);
        let touches = self.at > 0 && self.lexed.span(self.at - 1).end == self.lexed.span(self.at).start;
        let after_operator = matches!(kind(1), Some(Operator | Question | Colon));
        Some(match (text(1), text(0)) {
            ("*", "*") => "for a power, call pow(base, exponent)",
            ("<", "<") | (_, "<") if !matches!(kind(1), Some(Identifier | Number)) => {
                "a heredoc starts with <<EOT, with no quotes around the marker and nothing after it on the line"
            }
            ("==" | "!=", "=") | ("<", ">") => "the comparisons are ==, !=, <, <=, > and >=",
            (_, "and" | "or") | ("not", _) => "the logical operators are &&, || and !",
            ("", ">") => "leave out the prompt's >",
            (_, "for") => "a loop is written [for x in list : x]",
            (_, "in") => "to look for an element, call contains(list, value)",
            (_, "(") if kind(2) == Some(Dot) => "there are no methods; the value is an argument, as in upper(name)",
            (_, "if" | "then" | "else") | ("if", _) => "a conditional is written condition ? a : b",
            (_, ".") if self.lexed.kind(self.at + 1) == Some(Number) => "a number starts with a digit, as in 0.5",
            (".", _) if kind(2) == Some(Number) => "a number ends with a digit, as in 1.0",
            _ if touches && kind(1) == Some(Number) && kind(0) == Some(Identifier) => {
                "a number is decimal, without separators or units; text that starts with a digit needs quotes"
            }
            _ if touches && kind(1) == Some(CloseQuote) && kind(0) == Some(Identifier) => {
                r#"for a quote inside a string, write \""#
            }
            _ if after_operator && kind(0) == Some(Newline) => "an expression of several lines needs parentheses",
            (_, "?" | ":" | "&&" | "||") if kind(1) == Some(Newline) => {
                "an expression of several lines needs parentheses"
            }
            _ => return None,
        })
    }
}

/// The error for something that is still open where the text ends.
pub(super) fn unclosed(summary: &'static str, what: &str, closer: &str, open: Span) -> Diagnostic {
    Diagnostic::error(summary, format!("This {what} has no closing {closer}.")).at(open)
}
