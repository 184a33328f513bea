//! Arguments to expressions, and the settings that must be constant.

use presume_parser::ast::{BinaryOp, Expr, ExprKind, UnaryOp};
use presume_parser::json::Strings;
use presume_parser::{Span, Text, Use, uses};

use super::Decoder;
use super::body::{Content, RawValue};

impl Decoder {
    pub(super) fn value(&mut self, value: RawValue, strings: Strings) -> Expr {
        match value {
            RawValue::Native(expr) => expr,
            RawValue::Json(node) => {
                if let Some(key) = node.repeated_name() {
                    self.error(
                        key.span,
                        "Duplicate object attribute",
                        "This object already has a property of this name.",
                    );
                }
                node.into_expr(strings, &mut self.diagnostics)
            }
        }
    }

    pub(super) fn expression(&mut self, value: RawValue) -> Expr {
        self.value(value, Strings::Templates)
    }

    pub(super) fn optional(&mut self, content: &mut Content, name: &str) -> Option<Expr> {
        Some(self.expression(content.take(name)?.value))
    }

    /// An expression that may use neither references nor functions.
    pub(super) fn constant(&mut self, content: &mut Content, name: &str) -> Option<Expr> {
        let expr = self.value(content.take(name)?.value, Strings::Literal);
        let before = self.diagnostics.len();
        for used in uses(&expr) {
            let (span, summary, what) = match used {
                Use::Reference(reference) => (reference.span, "Variables not allowed", "refer to anything"),
                Use::Function(_, span) => (span, "Function calls not allowed", "call a function"),
            };
            self.error(span, summary, format!("The value of {name} is fixed on loading, so it cannot {what}."));
        }
        (self.diagnostics.len() == before).then_some(expr)
    }

    /// A constant bool. One that is faulty, or that only arithmetic would reveal, counts as true,
    /// so that a secret stays hidden.
    pub(super) fn flag(&mut self, content: &mut Content, name: &str) -> Option<bool> {
        content.attributes.iter().find(|attribute| attribute.name == name)?;
        let Some(expr) = self.constant(content, name) else { return Some(true) };
        let value = truth(&expr);
        if value.is_none() && is_literal(&expr) {
            self.unsuitable(expr.span, name, "true or false");
        }
        Some(value.unwrap_or(true))
    }

    /// A constant string, if it is written as one.
    pub(super) fn text(&mut self, content: &mut Content, name: &str) -> Option<Text> {
        let expr = self.constant(content, name)?;
        match expr.kind {
            ExprKind::String(text) => return Some(text),
            ExprKind::Null | ExprKind::Tuple(_) | ExprKind::Object(_) => self.unsuitable(expr.span, name, "a string"),
            _ => {}
        }
        None
    }

    fn unsuitable(&mut self, span: Span, name: &str, wanted: &str) {
        self.error(span, "Unsuitable value type", format!("The value of {name} must be {wanted}."));
    }
}

fn is_literal(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, Null | Integer(_) | Decimal(_) | String(_) | Tuple(_) | Object(_))
}

fn truth(expr: &Expr) -> Option<bool> {
    match &expr.kind {
        ExprKind::Bool(value) => Some(*value),
        ExprKind::String(text) if text == "true" || text == "1" => Some(true),
        ExprKind::String(text) if text == "false" || text == "0" => Some(false),
        ExprKind::Parentheses(inner) | ExprKind::Interpolation(inner) => truth(inner),
        ExprKind::Unary(UnaryOp::Not, inner) => Some(!truth(inner)?),
        ExprKind::Binary(BinaryOp::And, sides) => Some(truth(&sides[0])? & truth(&sides[1])?),
        ExprKind::Binary(BinaryOp::Or, sides) => Some(truth(&sides[0])? | truth(&sides[1])?),
        ExprKind::Conditional(parts) => truth(&parts[if truth(&parts[0])? { 1 } else { 2 }]),
        _ => None,
    }
}
