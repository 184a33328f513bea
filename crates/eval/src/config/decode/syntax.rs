//! Arguments that are read as they are written, and not evaluated: references, keywords and lists of them.

use presume_parser::ast::{Expr, ExprKind};
use presume_parser::json::{Node, NodeKind, Quoted};
use presume_parser::{Diagnostic, Reference, Severity, Span, Text};

use super::Decoder;
use super::body::{Content, RawValue};

impl Decoder {
    /// The items of an argument that must be written as a list.
    pub(super) fn list(&mut self, value: RawValue) -> Vec<RawValue> {
        match value {
            RawValue::Native(Expr { kind: ExprKind::Tuple(items), .. }) => {
                items.into_iter().map(RawValue::Native).collect()
            }
            RawValue::Json(Node { kind: NodeKind::Array(items), .. }) => {
                items.into_iter().map(RawValue::Json).collect()
            }
            other => {
                self.error(other.span(), "Invalid expression", "This must be a list, written out in square brackets.");
                Vec::new()
            }
        }
    }

    /// An argument that is read for its syntax, which JSON writes inside a string.
    pub(super) fn syntax(&mut self, value: RawValue) -> Expr {
        match value {
            RawValue::Json(Node { kind: NodeKind::String(string), .. }) => {
                string.expression().unwrap_or_else(|_| string.literal())
            }
            other => self.expression(other),
        }
    }

    /// As [`Self::syntax`], where the native syntax still accepts quotes.
    pub(super) fn unquoted(&mut self, value: RawValue, what: &str) -> Expr {
        if let RawValue::Native(Expr { kind: ExprKind::String(text), span }) = &value
            && let Ok(expr) = Quoted::new(text.clone(), *span).expression()
        {
            let summary = format!("Quoted {what} are deprecated");
            self.diagnostics.push(Diagnostic::new(Severity::Warning, summary, "Leave out the quotes.").at(*span));
            return expr;
        }
        self.syntax(value)
    }

    /// Keeps an expression if it is one reference with nothing to compute.
    pub(super) fn static_reference(&mut self, expr: Expr) -> Option<Expr> {
        if Reference::of(&expr).is_some_and(Reference::is_static) {
            return Some(expr);
        }
        let detail = "This must be a plain reference, with no function, operator, template or computed index.";
        self.error(expr.span, "Invalid expression", detail);
        None
    }

    pub(super) fn listed_reference(&mut self, item: RawValue) -> Option<Expr> {
        let expr = self.unquoted(item, "references");
        self.static_reference(expr)
    }

    pub(super) fn depends_on(&mut self, content: &mut Content) -> Vec<Expr> {
        let Some(attribute) = content.take("depends_on") else { return Vec::new() };
        self.list(attribute.value).into_iter().filter_map(|item| self.listed_reference(item)).collect()
    }

    /// An argument whose value is one of a few bare words.
    pub(super) fn keyword(
        &mut self,
        content: &mut Content,
        name: &str,
        words: [&'static str; 2],
    ) -> Option<&'static str> {
        let expr = self.unquoted(content.take(name)?.value, "keywords");
        let word = words.into_iter().find(|word| Reference::of(&expr).and_then(Reference::keyword) == Some(word));
        if word.is_none() {
            self.error(expr.span, format!("Invalid {name:?} keyword"), format!("It must be {}.", words.join(" or ")));
        }
        word
    }
}

/// The text of a key, if it is plain, and its place.
type Key = (Option<Text>, Span);

/// The entries of a value written as an object.
pub(super) fn entries(value: RawValue) -> Option<Vec<(Key, RawValue)>> {
    match value {
        RawValue::Native(Expr { kind: ExprKind::Object(items), .. }) => {
            let name = |key: Expr| (if let ExprKind::String(name) = key.kind { Some(name) } else { None }, key.span);
            Some(items.into_iter().map(|(key, value)| (name(key), RawValue::Native(value))).collect())
        }
        RawValue::Json(Node { kind: NodeKind::Object(items), .. }) => {
            Some(items.into_iter().map(|(key, value)| ((Some(key.text), key.span), RawValue::Json(value))).collect())
        }
        _ => None,
    }
}
