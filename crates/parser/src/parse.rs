//! The ways into the parser.

use std::ops::Range;

use crate::ast::{Body, Expr};
use crate::lexer::{Lexed, TokenKind};
use crate::{Diagnostic, Source, grammar};

/// One thing typed at the console.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Only blanks and comments.
    Empty,
    Expression(Expr),
    /// `target = value`, where the target is a variable or a traversal from one.
    Assignment {
        target: Expr,
        value: Expr,
    },
    /// Input that starts with a block header.
    Blocks(Body),
}

/// Parses one expression. Blanks and comments may surround it, and line breaks matter only in objects.
pub fn parse_expression(source: &Source, range: Range<usize>) -> Result<Expr, Diagnostic> {
    grammar::expression(&Lexed::code(source, range))
}

/// Parses a template that has no quotes around it, such as a file for `templatefile`.
pub fn parse_template(source: &Source, range: Range<usize>) -> Result<Expr, Diagnostic> {
    grammar::template(&Lexed::template(source, range))
}

/// Parses a `.tf` or `.tfvars` file.
pub fn parse_body(source: &Source) -> Result<Body, Vec<Diagnostic>> {
    grammar::body(&Lexed::code(source, 0..source.text.len()))
}

/// Parses one console input.
pub fn parse_input(source: &Source) -> Result<Input, Diagnostic> {
    let lexed = Lexed::code(source, 0..source.text.len());
    let first = lexed.skip_newlines(0);
    if lexed.kind(first).is_none() {
        Ok(Input::Empty)
    } else if is_block_header(&lexed, first) {
        grammar::body(&lexed).map(Input::Blocks).map_err(grammar::first)
    } else if let Some(equals) = assignment_sign(&lexed) {
        assignment(lexed, equals).map(|(target, value)| Input::Assignment { target, value })
    } else {
        grammar::expression(&lexed).map(Input::Expression)
    }
}

/// Parses `target = value`, where the target is a variable or a traversal from one.
pub fn parse_assignment(source: &Source, range: Range<usize>) -> Result<(Expr, Expr), Diagnostic> {
    let lexed = Lexed::code(source, range);
    match assignment_sign(&lexed) {
        Some(equals) => assignment(lexed, equals),
        None => Err(not_an_assignment().at(source.span(lexed.range))),
    }
}

fn is_block_header(lexed: &Lexed, first: usize) -> bool {
    use TokenKind::*;
    let mut kinds = lexed.tokens[first..].iter().map(|token| token.kind);
    kinds.next() == Some(Identifier)
        && kinds.find(|kind| !matches!(kind, Identifier | OpenQuote | Text | CloseQuote)) == Some(OpenBrace)
}

/// The `=` that follows a name and its steps.
fn assignment_sign(lexed: &Lexed) -> Option<usize> {
    use TokenKind::*;
    let first = lexed.skip_newlines(0);
    if lexed.kind(first)? != Identifier || matches!(lexed.text(first), "true" | "false" | "null") {
        return None;
    }
    let mut open_indexes = 0_usize;
    for (index, token) in lexed.tokens.iter().enumerate().skip(first) {
        match token.kind {
            OpenBracket => open_indexes += 1,
            CloseBracket => open_indexes = open_indexes.checked_sub(1)?,
            _ if open_indexes > 0 => {}
            Equals => return Some(index),
            Identifier | Dot | Number => {}
            _ => return None,
        }
    }
    None
}

fn assignment(lexed: Lexed, equals: usize) -> Result<(Expr, Expr), Diagnostic> {
    let (target, value) = lexed.split_around(equals);
    Ok((grammar::expression(&target)?, grammar::expression(&value)?))
}

fn not_an_assignment() -> Diagnostic {
    Diagnostic::error("Invalid assignment", "Write an address, an equals sign and a value, as in var.name = \"main\".")
}
