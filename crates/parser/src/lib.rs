//! Text to a small syntax tree with spans, tokens for highlighting, and the diagnostic type.

pub mod ast;
mod diagnostic;
mod source;

pub use diagnostic::{Diagnostic, Message, Severity};
pub use source::{FileId, Source, Sources, Span};

/// An immutable string that is cheap to clone; up to 15 bytes need no allocation.
pub type Text = ecow::EcoString;
