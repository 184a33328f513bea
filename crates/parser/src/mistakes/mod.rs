//! Names the mistake in a text that the grammar has refused.
//!
//! hcl-rs lists the tokens that it would have liked, and it saw only the mask. So a refused text is
//! walked once more, to find the token where OpenTofu stops and what was missing there. The walk
//! builds nothing and decides nothing: text that parses never comes here.
//!
//! Messages describe tokens rather than quote them, as the text may be a secret.

mod body;
mod characters;
mod expression;
mod walk;

use crate::grammar::{Goal, MAX_NESTING};
use crate::lexer::Lexed;
use crate::{Diagnostic, Span};
use walk::Walk;

/// At least one error. `span` and `reason` are where and why the grammar stopped.
pub(crate) fn explain(lexed: &Lexed, goal: Goal, span: Span, reason: &str) -> Vec<Diagnostic> {
    let mut walk = Walk::new(lexed, goal);
    let stop = match goal {
        Goal::Expression => walk.whole_expression(),
        Goal::Template => walk.template(None),
        Goal::Body => walk.body(None),
    };
    let stray = characters::first_stray(lexed);
    // A stray character is the cause of whatever goes wrong from there on.
    let stop = stop.err().filter(|_| stray.as_ref().is_none_or(|(index, _)| walk.at < *index));
    let stray = stray.map(|(index, error)| error.at(lexed.span(index)));
    let mut errors: Vec<_> = walk.redefinitions.into_iter().chain(stop).chain(stray).collect();
    if errors.is_empty() {
        errors.push(past_limit(span, reason));
    }
    errors
}

fn past_limit(span: Span, reason: &str) -> Diagnostic {
    if reason.contains("nesting depth") {
        too_deep(span)
    } else if reason.contains("chained binary operators") {
        Diagnostic::error("Too many chained operators", "An expression can chain at most 128 operators.")
            .hint("move a part of it into a local value, or use a function such as sum, alltrue or anytrue")
            .at(span)
    } else {
        Diagnostic::error("Invalid syntax", "The text cannot be read from here on.").at(span)
    }
}

pub(crate) fn too_deep(span: Span) -> Diagnostic {
    let detail = format!("Expressions and blocks can nest at most {MAX_NESTING} levels deep.");
    Diagnostic::error("Nesting too deep", detail).hint("move an inner part into a local value").at(span)
}
