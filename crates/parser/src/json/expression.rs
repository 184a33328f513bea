//! Nodes to expressions.

use std::collections::HashSet;

use super::{Node, NodeKind, Quoted};
use crate::ast::{Expr, ExprKind, UnaryOp};
use crate::{Diagnostic, Span};

/// What strings and object keys mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strings {
    Templates,
    /// Plain text, as in variable defaults and `.tfvars.json` files.
    Literal,
}

impl Strings {
    fn read(self, string: Quoted, errors: &mut Vec<Diagnostic>) -> Expr {
        match self {
            Strings::Literal => string.literal(),
            Strings::Templates => string.clone().template().unwrap_or_else(|error| {
                errors.push(error);
                string.literal()
            }),
        }
    }
}

impl Node {
    /// The expression that this value stands for. A faulty template adds to `errors`.
    pub fn into_expr(self, strings: Strings, errors: &mut Vec<Diagnostic>) -> Expr {
        let kind = match self.kind {
            NodeKind::Null => ExprKind::Null,
            NodeKind::Bool(value) => ExprKind::Bool(value),
            NodeKind::Number(written) => number(&written, self.span),
            NodeKind::String(string) => return strings.read(string, errors),
            NodeKind::Array(items) => {
                ExprKind::Tuple(items.into_iter().map(|item| item.into_expr(strings, errors)).collect())
            }
            NodeKind::Object(items) => ExprKind::Object(
                items
                    .into_iter()
                    .map(|(key, item)| (strings.read(key, errors), item.into_expr(strings, errors)))
                    .collect(),
            ),
        };
        Expr { kind, span: self.span }
    }

    /// The first name that an object at any depth has twice. Blocks allow that; values do not.
    pub fn repeated_name(&self) -> Option<&Quoted> {
        match &self.kind {
            NodeKind::Array(items) => items.iter().find_map(Node::repeated_name),
            NodeKind::Object(items) => {
                let mut seen = HashSet::with_capacity(items.len());
                items
                    .iter()
                    .find_map(|(key, item)| if seen.insert(&key.text) { item.repeated_name() } else { Some(key) })
            }
            _ => None,
        }
    }
}

fn number(written: &str, span: Span) -> ExprKind {
    match written.strip_prefix('-') {
        Some(digits) => {
            let span = Span { start: span.start + 1, ..span };
            ExprKind::Unary(UnaryOp::Negate, Box::new(Expr { kind: number(digits, span), span }))
        }
        None => written.parse().map_or_else(|_| ExprKind::Decimal(written.into()), ExprKind::Integer),
    }
}
