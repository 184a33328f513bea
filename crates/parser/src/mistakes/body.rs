//! Mistakes in arguments and blocks.

use std::collections::HashMap;

use super::walk::{Walk, Walked, unclosed};
use crate::lexer::TokenKind::*;
use crate::{Diagnostic, Span};

const NOT_AN_ITEM: &str = "Argument or block definition required";

impl Walk<'_> {
    /// Walks a file, or the block whose brace is at `open`.
    pub fn body(&mut self, open: Option<Span>) -> Walked {
        let mut names = HashMap::new();
        loop {
            while self.take(Newline) {}
            let (name, span) = (self.lexed.text(self.at), self.here());
            match (self.peek(), open) {
                (None, None) => return Ok(()),
                (None, Some(open)) => return Err(unclosed_block(open)),
                (Some(CloseBrace), Some(_)) => return self.expect(CloseBrace, NOT_AN_ITEM, "a brace"),
                (Some(OpenQuote), _) => {
                    return Err(
                        Diagnostic::error("Invalid argument name", "An argument's name has no quotes.").at(span)
                    );
                }
                _ if self.item_name()? => self.argument()?,
                _ => {
                    self.block()?;
                    continue;
                }
            }
            let first = *names.entry(name).or_insert(span);
            if first != span {
                let line = self.lexed.source.line(first.start);
                let detail = format!("\"{name}\" is already set on line {line}. An argument can be set only once.");
                self.redefinitions.push(Diagnostic::error("Attribute redefined", detail).at(span));
            }
        }
    }

    /// Takes the name that starts an item, and tells whether it is an argument's.
    fn item_name(&mut self) -> Walked<bool> {
        let name = self.here();
        self.expect(Identifier, NOT_AN_ITEM, "the name of an argument or a block")?;
        match self.peek() {
            Some(Equals | Identifier | OpenQuote | OpenBrace) => Ok(self.take(Equals)),
            _ => {
                let mut error = self.expected(NOT_AN_ITEM, "\"=\" or a block's \"{\" after this name");
                error.span = Some(name);
                Err(error)
            }
        }
    }

    fn argument(&mut self) -> Walked {
        self.expression()?;
        match self.peek() {
            None | Some(Newline) => Ok(()),
            Some(Comma) => Err(self.expected("Unexpected comma after argument", "a line break between arguments")),
            _ => Err(self.expected("Missing newline after argument", "a line break after the argument's value")),
        }
    }

    fn block(&mut self) -> Walked {
        while self.take(Identifier) || self.label()? {}
        let open = self.here();
        self.expect(OpenBrace, "Invalid block definition", "a label or the block's \"{\"")?;
        self.inside(true, |walk| match walk.peek() {
            None | Some(Newline | CloseBrace) => walk.body(Some(open)),
            _ => walk.one_line_body(open),
        })?;
        match self.peek() {
            None | Some(Newline) => Ok(()),
            _ => Err(self.expected("Missing newline after block definition", "a line break after the block")),
        }
    }

    fn label(&mut self) -> Walked<bool> {
        if !self.take(OpenQuote) {
            return Ok(false);
        }
        self.take(Text);
        match self.peek() {
            None => Err(self.expected("Unterminated string literal", "the label's closing quote")),
            _ => self.expect(CloseQuote, "Invalid string literal", "only plain text in a label").map(|()| true),
        }
    }

    fn one_line_body(&mut self, open: Span) -> Walked {
        let advice = "for anything but one argument, start a new line after the \"{\"";
        if !self.item_name()? {
            return Err(self.expected("Argument definition required", "\"=\" in a block of one line").hint(advice));
        }
        self.expression()?;
        if self.peek().is_none() {
            return Err(unclosed_block(open));
        }
        self.expect(CloseBrace, "Invalid single-argument block definition", "the \"}\" of this one-line block")
            .map_err(|error| error.hint(advice))
    }
}

fn unclosed_block(open: Span) -> Diagnostic {
    unclosed("Unclosed configuration block", "block", "brace", open)
        .hint("the brace may be missing from a block or an object inside it")
}
