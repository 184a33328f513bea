//! The keywords and names that start a template directive.

use crate::Diagnostic;
use crate::lexer::{Lexed, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directive<'a> {
    If,
    Else,
    EndIf,
    For { key_name: Option<&'a str>, value_name: &'a str },
    EndFor,
}

/// Reads the directive whose `%{` is at `open`. Also gives the index of its expression, or else of its `}`.
pub(crate) fn read<'a>(lexed: &Lexed<'a>, open: usize) -> Result<(Directive<'a>, usize), Diagnostic> {
    let keyword = lexed.skip_newlines(open + 1);
    let next = lexed.skip_newlines(keyword + 1);
    let fail = |summary, detail: String| Err(Diagnostic::error(summary, detail).at(lexed.span(keyword)));
    let directive = match lexed.text(keyword) {
        _ if lexed.kind(keyword) != Some(TokenKind::Identifier) => {
            return fail("Invalid template directive", format!("A keyword must follow %{{. {KEYWORDS}"));
        }
        "if" => return Ok((Directive::If, next)),
        "for" => return loop_names(lexed, next, "Invalid 'for' directive"),
        "else" => Directive::Else,
        "endif" => Directive::EndIf,
        "endfor" => Directive::EndFor,
        _ => return fail("Invalid template control keyword", format!("This is not a directive. {KEYWORDS}")),
    };
    match lexed.kind(next) {
        Some(TokenKind::CloseSequence) => Ok((directive, next)),
        _ => Err(not_closed(lexed, open, next)),
    }
}

const KEYWORDS: &str = "The directives are if, else, endif, for and endfor. For the text %{, write %%{.";

/// The error for a token that stands where the directive's `}` belongs.
pub(crate) fn not_closed(lexed: &Lexed, open: usize, found: usize) -> Diagnostic {
    let keyword = lexed.text(lexed.skip_newlines(open + 1));
    let detail = format!("The {keyword} directive should end here, with a closing brace.");
    Diagnostic::error(format!("Extra characters in {keyword} marker"), detail).at(lexed.span(found))
}

/// Reads `name in` or `key, name in`, and also gives the index of what follows.
pub(crate) fn loop_names<'a>(
    lexed: &Lexed<'a>,
    first: usize,
    summary: &'static str,
) -> Result<(Directive<'a>, usize), Diagnostic> {
    let fail = |index, detail| Diagnostic::error(summary, detail).at(lexed.span(index));
    let after = |index| lexed.skip_newlines(index + 1);
    let name = |index, detail| match lexed.kind(index) {
        Some(TokenKind::Identifier) => Ok(lexed.text(index)),
        _ => Err(fail(index, detail)),
    };
    let mut value_name = name(first, "A name for each element must follow \"for\".")?;
    let (mut key_name, mut next) = (None, after(first));
    if lexed.kind(next) == Some(TokenKind::Comma) {
        key_name = Some(value_name);
        value_name = name(after(next), "A name for each value must follow the comma.")?;
        next = after(after(next));
    }
    if !lexed.is_keyword(next, "in") {
        return Err(fail(next, "The keyword \"in\" and a collection must follow the names."));
    }
    Ok((Directive::For { key_name, value_name }, after(next)))
}
