//! Edits that were evaluated and found to work.

use std::rc::Rc;

use presume_parser::Span;

use super::assumption::Assumption;
use super::code;
use super::spot::Form;
use crate::expression::{PATCHED, Patch};
use crate::plan::World;

/// The edits that mend one problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// In order. They do not overlap.
    pub wraps: Vec<Wrap>,
    /// The place of an error that the plan reaches only with the edits, and that no edit mends.
    pub next_error: Option<Span>,
}

/// Calls to put around one expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Wrap {
    /// The code that changes.
    pub span: Span,
    /// The pieces of it to replace, in order.
    pub changes: Vec<(Span, String)>,
    /// The expression that apply will check.
    pub promised: Span,
    /// The promise is of each of its elements.
    pub is_of_each: bool,
    /// As the end of a sentence: `is never null`.
    pub promise: String,
    /// The part of it that is an example for the author to replace: `the prefix "id-"`.
    pub example: Option<String>,
    /// Code that may be null or empty on purpose with other settings, which would break the promise.
    pub risk: Option<Span>,
}

impl Wrap {
    /// The code after the changes. `kept` gives the text of the parts that stay.
    pub fn text(&self, kept: impl Fn(Span) -> String) -> String {
        let between =
            self.changes.array_windows().map(|[(a, _), (b, _)]| kept(Span { start: a.end, end: b.start, ..*a }));
        self.changes.iter().zip(between.chain([String::new()])).map(|((_, new), kept)| format!("{new}{kept}")).collect()
    }
}

/// An assumption in the forms that a trial and a reader need.
pub(super) struct Edit {
    pub assumption: Assumption,
    pub wrap: Wrap,
    pub patch: Patch,
}

impl Edit {
    pub(crate) fn of(world: &World, assumption: Assumption) -> Option<Edit> {
        let (spot, (before, after)) = (&assumption.spot, assumption.texts());
        let written = if code::is_json(world, spot.span) {
            after.replace('\\', r"\\").replace('"', r#"\""#)
        } else {
            after.clone()
        };
        let wrap = Wrap {
            span: spot.span,
            changes: spot.changes(&before, &written),
            promised: spot.promised(),
            is_of_each: matches!(spot.form, Form::Each { .. }),
            promise: assumption.promise(),
            example: assumption.example(),
            risk: assumption.risk,
        };
        let text = match spot.form {
            Form::Around => format!("{before}{PATCHED}{after}"),
            _ => wrap.text(|span| code::text(world, span)),
        };
        let patch = (spot.span, Rc::new(code::parse(world, Some("<suggestion>"), text)?));
        Some(Edit { assumption, wrap, patch })
    }
}
