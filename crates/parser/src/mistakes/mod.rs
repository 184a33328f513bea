//! Names the mistake in a text that the grammar has refused.

use crate::grammar::{Goal, MAX_NESTING};
use crate::lexer::Lexed;
use crate::{Diagnostic, Span};

pub(crate) fn explain(_: &Lexed, _: Goal, span: Span, reason: &str) -> Diagnostic {
    Diagnostic::error("Invalid expression", reason).at(span)
}

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    let detail = format!("Expressions and blocks can nest at most {MAX_NESTING} levels deep.");
    Diagnostic::error("Nesting too deep", detail).at(span)
}
