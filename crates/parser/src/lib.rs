//! Text to a small syntax tree with spans, tokens for highlighting, and the diagnostic type.
//!
//! ```
//! use presume_parser::{Sources, parse_body, references};
//!
//! let sources = Sources::default();
//! let source = sources.add(Some("main.tf".into()), "locals {\n  name = upper(var.name)\n}\n".into());
//! let body = parse_body(&source).unwrap();
//!
//! let name = &body.blocks[0].body.attributes[0];
//! let reference = references(&name.value).next().unwrap();
//! assert_eq!(source.slice(reference.span), "var.name");
//! assert_eq!(sources.place(reference.span).unwrap(), "main.tf:2");
//! ```

pub mod ast;
mod diagnostic;
mod format;
mod grammar;
pub mod json;
mod lexer;
mod mistakes;
mod parse;
mod quote;
mod references;
mod source;

pub use diagnostic::{Diagnostic, Message, Severity};
pub use format::{format, lay_out};
pub use lexer::{InputEnd, Token, TokenKind, is_complete, is_identifier, join_continued_lines, split_inputs, tokens};
pub use parse::{Input, parse_assignment, parse_body, parse_expression, parse_input, parse_template};
pub use quote::{is_visible, quote, quote_key};
pub use references::{Reference, Use, references, uses};
pub use source::{FileId, Source, Sources, Span};

/// An immutable string that is cheap to clone; up to 15 bytes need no allocation.
pub type Text = ecow::EcoString;
