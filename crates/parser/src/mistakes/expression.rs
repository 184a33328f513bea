//! Mistakes in expressions and templates.

use super::walk::{Walk, Walked, unclosed};
use crate::grammar::Goal;
use crate::grammar::directive::{self, Directive};
use crate::lexer::TokenKind::*;
use crate::{Diagnostic, Span};

const INVALID_FOR: &str = "Invalid 'for' expression";

impl Walk<'_> {
    pub fn whole_expression(&mut self) -> Walked {
        self.expression()?;
        let Some(extra) = self.peek() else { return Ok(()) };
        let error = self.expected("Extra characters after expression", "an operator or nothing more");
        Err(if extra == Equals && error.hints.is_empty() { error.hint("to compare, write ==") } else { error })
    }

    /// Precedence plays no part in whether an expression is well formed.
    pub fn expression(&mut self) -> Walked {
        loop {
            while self.take_word("-") || self.take_word("!") {}
            self.operand()?;
            self.steps()?;
            if self.take(Question) {
                self.inside(self.minds_lines, Self::expression)?;
                self.expect(Colon, "Missing false expression in conditional", "\":\" and the result for false")?;
            } else if self.peek() == Some(UnclosedComment) {
                return Err(self.expected("Invalid expression", "an operator"));
            } else if self.lexed.text(self.at) == "!" || !self.take(Operator) {
                return Ok(());
            }
        }
    }

    fn operand(&mut self) -> Walked {
        let open = self.here();
        let Some(kind @ (Number | Identifier | OpenParen | OpenBracket | OpenBrace | OpenQuote | OpenHeredoc)) =
            self.peek()
        else {
            let summary = if self.peek().is_none() { "Missing expression" } else { "Invalid expression" };
            return Err(self.expected(summary, "a value"));
        };
        self.at += 1;
        let is_for = || self.lexed.is_keyword(self.lexed.skip_newlines(self.at), "for");
        match kind {
            Identifier => self.call(open),
            OpenParen => self.inside(false, |walk| {
                walk.expression()?;
                walk.expect(CloseParen, "Unbalanced parentheses", "\")\"")
            }),
            OpenBracket | OpenBrace if is_for() => self.inside(false, |walk| walk.for_expression(kind == OpenBrace)),
            OpenBracket => self.inside(false, |walk| walk.tuple(open)),
            OpenBrace => self.inside(true, |walk| walk.object(open)),
            OpenQuote | OpenHeredoc => self.template(Some(self.at - 1)),
            _ => Ok(()),
        }
    }

    fn steps(&mut self) -> Walked {
        loop {
            if self.take(Dot) {
                if !self.take(Number) && !self.take_word("*") {
                    self.expect(Identifier, "Invalid attribute name", "an attribute's name after the dot")?;
                }
            } else if !self.take(OpenBracket) {
                return Ok(());
            } else if self.take_word("*") {
                self.expect(CloseBracket, "Missing close bracket on splat index", "\"]\" right after \"[*\"")?;
            } else {
                self.inside(false, Self::index)?;
            }
        }
    }

    fn index(&mut self) -> Walked {
        let line = |span: Span| self.lexed.source.line(span.start);
        let open = self.lexed.span(self.at - 1);
        let as_slice = |error: Diagnostic, walk: &mut Self| match walk.peek() {
            Some(Colon) => error.hint("for a range, call slice(list, start, end) or substr(string, offset, length)"),
            _ => error,
        };
        self.expression().map_err(|error| as_slice(error, self))?;
        let wanted = format!("the \"]\" of the index on line {}", line(open));
        let Err(mut error) = self.expect(CloseBracket, "Missing close bracket on index", &wanted) else {
            return Ok(());
        };
        // OpenTofu names the line where it gives up looking for the bracket.
        let mut depth = 0;
        let spare = (self.at + 1..self.lexed.tokens.len()).find(|&index| {
            depth += i32::from(self.lexed.kind(index) == Some(OpenBracket));
            depth -= i32::from(self.lexed.kind(index) == Some(CloseBracket));
            depth < 0
        });
        let given_up = self.lexed.span(spare.unwrap_or(usize::MAX));
        if line(given_up) != line(self.here()) {
            error.span = Some(given_up);
        }
        Err(as_slice(error, self))
    }

    /// What follows a name, if that is a function's.
    fn call(&mut self, name: Span) -> Walked {
        if !matches!(self.peek(), Some(OpenParen | DoubleColon)) {
            return Ok(());
        }
        while self.take(DoubleColon) {
            self.expect(Identifier, "Missing function name", "a name after \"::\"")?;
        }
        let open = name.to(self.here());
        self.expect(OpenParen, "Missing open parenthesis", "\"(\" after the function's name")?;
        self.inside(false, |walk| {
            while !walk.take(CloseParen) {
                walk.expression()?;
                let separator = walk.here();
                match walk.peek() {
                    Some(CloseParen) => {}
                    None => return Err(unclosed("Unterminated function call", "call", "parenthesis", open)),
                    _ if !walk.take(Ellipsis) => walk.expect(Comma, "Missing argument separator", "\",\" or \")\"")?,
                    _ if walk.peek() == Some(CloseParen) => {}
                    _ => {
                        let detail = "Only the last argument can be expanded, so \")\" must follow \"...\".";
                        return Err(Diagnostic::error("Missing closing parenthesis", detail).at(separator));
                    }
                }
            }
            Ok(())
        })
    }

    fn tuple(&mut self, open: Span) -> Walked {
        while !self.take(CloseBracket) {
            self.expression()?;
            match self.peek() {
                Some(CloseBracket) => {}
                None => return Err(unclosed("Unterminated tuple constructor expression", "tuple", "bracket", open)),
                _ => self.expect(Comma, "Missing item separator", "\",\" or \"]\"")?,
            }
        }
        Ok(())
    }

    fn object(&mut self, open: Span) -> Walked {
        let unterminated = || unclosed("Unterminated object constructor expression", "object", "brace", open);
        loop {
            while self.take(Newline) {}
            if self.take(CloseBrace) {
                return Ok(());
            }
            self.expression()?;
            match self.peek().ok_or_else(unterminated)? {
                Equals | Colon => self.at += 1,
                Newline | Comma => return Err(self.expected("Missing attribute value", "\"=\" and a value")),
                _ => return Err(self.expected("Missing key/value separator", "\"=\" after the key")),
            }
            self.expression()?;
            if !matches!(self.peek().ok_or_else(unterminated)?, CloseBrace | Newline) {
                self.expect(Comma, "Missing attribute separator", "\",\", a line break or \"}\"")?;
            }
        }
    }

    fn for_expression(&mut self, builds_object: bool) -> Walked {
        self.take_word("for");
        (_, self.at) = directive::loop_names(self.lexed, self.lexed.skip_newlines(self.at), INVALID_FOR)?;
        self.expression()?;
        self.expect(Colon, INVALID_FOR, "\":\" after the collection")?;
        let result = self.here();
        self.expression()?;
        let has_key = self.take(Arrow);
        if has_key {
            self.expression()?;
        }
        let ellipsis = self.take(Ellipsis).then(|| self.lexed.span(self.at - 1));
        if self.take_word("if") {
            self.expression()?;
        }
        let (closer, wanted) = if builds_object { (CloseBrace, "\"}\"") } else { (CloseBracket, "\"]\"") };
        self.expect(closer, INVALID_FOR, wanted)?;
        let (detail, span) = match (builds_object, has_key, ellipsis) {
            (true, false, _) => ("In braces, \"for\" builds an object, so each result is key => value.", result),
            (false, true, _) => ("In brackets, \"for\" builds a tuple, which has no keys. Use braces.", result),
            (false, _, Some(ellipsis)) => ("Only a \"for\" in braces can group its values with \"...\".", ellipsis),
            _ => return Ok(()),
        };
        Err(Diagnostic::error(INVALID_FOR, detail).at(span))
    }

    /// Walks what follows the quote or heredoc marker at `open`, or else a bare template.
    pub fn template(&mut self, open: Option<usize>) -> Walked {
        let first = self.lexed.span(self.at);
        let quoted = open.is_some_and(|open| self.lexed.kind(open) == Some(OpenQuote));
        loop {
            let (at, kind) = (self.at, self.lexed.kind(self.at));
            self.at += 1;
            let is_cut_short = self.goal == Goal::Body && self.lexed.kind(self.at).is_none();
            let error = match (kind, open) {
                (Some(Text), _) => continue,
                (Some(OpenInterpolation), _) => self.inside(false, |walk| walk.interpolation(first, quoted)).err(),
                (Some(OpenDirective), _) => self.inside(false, |walk| walk.directive(at)).err(),
                (Some(CloseHeredoc), _) if is_cut_short => {
                    Some(self.unterminated(at + 1, "The line that ends a heredoc needs a line break after it."))
                }
                (Some(CloseQuote | CloseHeredoc), _) | (_, None) => return Ok(()),
                _ if quoted => Some(self.unterminated(at, "The string has no closing quote.")),
                (_, Some(open)) => {
                    let line = self.lexed.source.line(self.lexed.span(open).start);
                    let marker = self.lexed.text(open).trim_start_matches(['<', '-']).trim_end();
                    Some(self.unterminated(at, &format!("The heredoc on line {line} needs a line with only {marker}.")))
                }
            };
            error.map_or(Ok(()), Err)?;
        }
    }

    fn unterminated(&self, at: usize, detail: &str) -> Diagnostic {
        Diagnostic::error("Unterminated template string", detail).at(self.lexed.span(at))
    }

    fn interpolation(&mut self, template_start: Span, quoted: bool) -> Walked {
        let literal = "if ${ is meant as text, as in a shell script, write $${";
        self.expression()?;
        if self.peek().is_none_or(|next| quoted && next == OpenQuote) {
            let detail = "An interpolation in this template has no closing brace.";
            return Err(Diagnostic::error("Unclosed template interpolation sequence", detail).at(template_start));
        }
        self.expect(CloseSequence, "Extra characters after interpolation expression", "\"}\"")
            .map_err(|error| error.hint(literal))
    }

    fn directive(&mut self, open: usize) -> Walked {
        let directive;
        (directive, self.at) = directive::read(self.lexed, open)?;
        if matches!(directive, Directive::If | Directive::For { .. }) {
            self.expression()?;
        }
        if self.take(CloseSequence) { Ok(()) } else { Err(directive::not_closed(self.lexed, open, self.at)) }
    }
}
