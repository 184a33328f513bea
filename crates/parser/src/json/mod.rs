//! HCL's JSON syntax. What a value means depends on where it stands, so a file is first read into
//! [`Node`]s, and the caller says how each becomes an expression.

mod expression;
mod quoted;
mod read;

pub use expression::Strings;
pub use quoted::Quoted;
pub use read::parse;

use crate::{Span, Text};

/// One JSON value.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub kind: NodeKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NodeKind {
    Null,
    Bool(bool),
    /// As written, so that no digit is lost.
    Number(Text),
    String(Quoted),
    Array(Vec<Node>),
    /// In written order, repeated names included.
    Object(Vec<Property>),
}

pub type Property = (Quoted, Node);

impl Node {
    pub fn first_byte(&self) -> Span {
        Span { end: self.span.start + 1, ..self.span }
    }

    pub fn last_byte(&self) -> Span {
        Span { start: self.span.end - 1, ..self.span }
    }
}

#[cfg(test)]
mod tests;
