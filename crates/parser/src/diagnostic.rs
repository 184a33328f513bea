//! The one type for errors, warnings, notes and hints.

use std::borrow::Cow;

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
    Note,
    Hint,
}

/// Something to tell the user. Boxed so that `Result<_, Diagnostic>` stays small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Message>);

/// The parts of a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub severity: Severity,
    /// OpenTofu's own summary wherever it has one for the same mistake.
    pub summary: Cow<'static, str>,
    /// What was wrong, in whole sentences. Never holds a secret value.
    pub detail: String,
    pub span: Option<Span>,
    /// A few words printed beside the underline.
    pub label: Option<String>,
    pub hints: Vec<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, summary: impl Into<Cow<'static, str>>, detail: impl Into<String>) -> Self {
        let (summary, detail) = (summary.into(), detail.into());
        Self(Box::new(Message { severity, summary, detail, span: None, label: None, hints: Vec::new() }))
    }

    pub fn error(summary: impl Into<Cow<'static, str>>, detail: impl Into<String>) -> Self {
        Self::new(Severity::Error, summary, detail)
    }

    /// Sets the place, unless a more exact one is already set.
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Message;

    fn deref(&self) -> &Message {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Message {
        &mut self.0
    }
}
