//! Templates. hcl-rs sees only an array of their expressions, so the text and directives are put back here.

use std::borrow::Cow;
use std::iter::Peekable;

use hcl::edit::expr::{Array, Expression};

use super::directive::{self, Directive};
use super::literal;
use super::lower::{Lower, Lowered};
use crate::ast::{Expr, ExprKind, Loop, TemplatePart};
use crate::lexer::TokenKind;
use crate::{Diagnostic, Span, Text};

/// One item of a template, before directives are matched up.
enum Piece<'a> {
    /// In a heredoc, at most one line.
    Text(Cow<'a, str>),
    Insert(&'a Expression),
    If(&'a Expression),
    For(Option<&'a str>, &'a str, &'a Expression),
    /// `else`, `endif` or `endfor`.
    End(&'static str),
}

struct Pieces<'a> {
    rest: Peekable<std::vec::IntoIter<(Piece<'a>, Span)>>,
    /// The closing quote or marker.
    end: Span,
}

impl<'a> Lower<'a> {
    pub fn bare_template(&mut self, expressions: &Expression) -> Lowered<Expr> {
        let expressions = expressions.as_array().expect("the mask spells a template as an array");
        Ok(Expr { kind: self.template(expressions, 0, "")?, span: self.lexed.source.span(self.lexed.range.clone()) })
    }

    /// A quoted string or a heredoc.
    pub fn delimited_template(&mut self, expressions: &Array, span: Span) -> Lowered<ExprKind> {
        let open = self.lexed.index_at(span.start);
        self.template(expressions, open + 1, self.lexed.text(open))
    }

    fn template(&mut self, expressions: &Array, first: usize, opening: &str) -> Lowered<ExprKind> {
        let (lexed, quoted) = (self.lexed, opening == "\"");
        if lexed.kind(first) == Some(TokenKind::Text) && lexed.kind(first + 1) == Some(TokenKind::CloseQuote) {
            return Ok(ExprKind::String(literal::unescape(lexed.source, lexed.span(first), quoted)?.into()));
        }
        let (mut pieces, end) = self.pieces(expressions, first, quoted)?;
        if let [(Piece::Insert(only), _)] = pieces[..] {
            return Ok(ExprKind::Interpolation(Box::new(self.expression(only)?)));
        }
        if opening.starts_with("<<-") {
            remove_indentation(&mut pieces);
        }
        let mut pieces = Pieces { rest: pieces.into_iter().peekable(), end };
        let kind = self.parts(&mut pieces)?;
        match pieces.rest.next() {
            Some((Piece::End(keyword), span)) => Err(unexpected(keyword, "No directive is open here.").at(span)),
            _ => Ok(kind),
        }
    }

    /// Also applies each `~`, which trims only the piece next to it.
    fn pieces<'t>(&self, array: &'t Array, mut at: usize, quoted: bool) -> Lowered<(Vec<(Piece<'t>, Span)>, Span)>
    where
        'a: 't,
    {
        let lexed = self.lexed;
        let (mut pieces, mut expressions) = (Vec::with_capacity(2 * array.len() + 1), array.iter());
        let mut expression = || expressions.next().expect("the mask has an element for each sequence");
        let mut trim_next = false;
        loop {
            let (piece, mut last) = match lexed.kind(at) {
                Some(TokenKind::Text) => {
                    let mut text = literal::unescape(lexed.source, lexed.span(at), quoted)?;
                    if trim_next {
                        narrow(&mut text, str::trim_start);
                    }
                    (Piece::Text(text), at)
                }
                Some(TokenKind::OpenInterpolation) => (Piece::Insert(expression()), at),
                Some(TokenKind::OpenDirective) => match directive::read(lexed, at)? {
                    (Directive::If, _) => (Piece::If(expression()), at),
                    (Directive::For { key_name, value_name }, _) => {
                        (Piece::For(key_name, value_name, expression()), at)
                    }
                    (Directive::Else, close) => (Piece::End("else"), close),
                    (Directive::EndIf, close) => (Piece::End("endif"), close),
                    (Directive::EndFor, close) => (Piece::End("endfor"), close),
                },
                _ => return Ok((pieces, lexed.span(at))),
            };
            if let Piece::Insert(inner) | Piece::If(inner) | Piece::For(_, _, inner) = piece {
                last = lexed.skip_newlines(lexed.index_at(self.span(inner).end));
            }
            let is_sequence = last != at;
            if is_sequence
                && lexed.text(at).ends_with('~')
                && let Some((Piece::Text(before), _)) = pieces.last_mut()
            {
                narrow(before, str::trim_end);
            }
            trim_next = is_sequence && lexed.text(last).starts_with('~');
            pieces.push((piece, lexed.span(at).to(lexed.span(last))));
            at = last + 1;
        }
    }

    /// Reads up to the end of the template, or up to a directive that ends a branch.
    fn parts(&mut self, pieces: &mut Pieces) -> Lowered<ExprKind> {
        let (mut parts, mut text) = (Vec::new(), Text::new());
        while let Some((piece, span)) = pieces.rest.next_if(|(piece, _)| !matches!(piece, Piece::End(_))) {
            let part = match piece {
                Piece::Text(more) => {
                    text.push_str(&more);
                    continue;
                }
                Piece::Insert(inner) => TemplatePart::Insert(self.expression(inner)?),
                Piece::If(condition) => TemplatePart::Insert(self.if_directive(pieces, condition, span)?),
                Piece::For(key_name, value_name, collection) => {
                    let collection = self.expression(collection)?;
                    let head = Loop { key_name: key_name.map(Text::from), value_name: value_name.into(), collection };
                    TemplatePart::Repeat(Box::new((head, self.branch(pieces, span, &["endfor"])?.0)))
                }
                Piece::End(_) => break,
            };
            parts.extend((!text.is_empty()).then(|| TemplatePart::Text(std::mem::take(&mut text))));
            parts.push(part);
        }
        if parts.is_empty() {
            return Ok(ExprKind::String(text));
        }
        parts.extend((!text.is_empty()).then_some(TemplatePart::Text(text)));
        Ok(ExprKind::Template(parts.into()))
    }

    fn if_directive(&mut self, pieces: &mut Pieces, condition: &Expression, open: Span) -> Lowered<Expr> {
        let condition = self.expression(condition)?;
        let (when_true, keyword, close) = self.branch(pieces, open, &["endif", "else"])?;
        let (when_false, _, close) = match keyword {
            "else" => self.branch(pieces, close, &["endif"])?,
            _ => (Expr { kind: ExprKind::String(Text::new()), span: Span { end: close.start, ..close } }, "", close),
        };
        Ok(Expr { kind: ExprKind::Conditional(Box::new([condition, when_true, when_false])), span: open.to(close) })
    }

    /// The template between the directive at `open` and one of `ends`, and which of them that is.
    fn branch(&mut self, pieces: &mut Pieces, open: Span, ends: &[&str]) -> Lowered<(Expr, &'static str, Span)> {
        let kind = self.nested(open, |lower| lower.parts(pieces))?;
        let detail = || {
            format!("The directive on line {} still needs its %{{{}}}.", self.lexed.source.line(open.start), ends[0])
        };
        match pieces.rest.next() {
            Some((Piece::End(keyword), close)) if ends.contains(&keyword) => {
                Ok((Expr { kind, span: Span { start: open.end, end: close.start, ..open } }, keyword, close))
            }
            Some((Piece::End(keyword), close)) => Err(unexpected(keyword, &detail()).at(close)),
            _ => Err(Diagnostic::error("Unexpected end of template", detail()).at(pieces.end)),
        }
    }
}

fn unexpected(keyword: &str, detail: &str) -> Diagnostic {
    Diagnostic::error(format!("Unexpected {keyword} directive"), detail)
}

/// For `<<-`: takes the least indentation off every line. Blank lines neither count nor change.
fn remove_indentation(pieces: &mut [(Piece, Span)]) {
    let (mut least, mut line_starts, mut at_line_start) = (usize::MAX, Vec::new(), true);
    for (piece, _) in pieces {
        let starts_line =
            std::mem::replace(&mut at_line_start, matches!(piece, Piece::Text(text) if text.ends_with('\n')));
        match piece {
            _ if !starts_line => {}
            Piece::Text(text) if at_line_start && text.trim_start().is_empty() => {}
            Piece::Text(text) => {
                least = least.min(text.chars().take_while(|character| character.is_whitespace()).count());
                line_starts.push(text);
            }
            _ => return,
        }
    }
    for text in line_starts {
        narrow(text, |text| text.char_indices().nth(least).map_or("", |(start, _)| &text[start..]));
    }
}

fn narrow(text: &mut Cow<str>, part: impl Fn(&str) -> &str) {
    *text = match text {
        Cow::Borrowed(text) => part(text).into(),
        Cow::Owned(text) => part(text).to_owned().into(),
    };
}
