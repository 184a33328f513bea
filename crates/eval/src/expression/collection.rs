//! Tuples and objects.

use presume_parser::ast::{Expr, ExprKind, StepKind};
use presume_parser::{Diagnostic, Span};

use super::Evaluator;
use crate::value::{Action, Marks, Reading, Summary, Type, Value};

impl Evaluator<'_> {
    pub(super) fn tuple(&mut self, items: &[Expr], span: Span) -> Value {
        let mut size = Summary::default();
        let items = items.iter().map(|item| self.member(item, &mut size, span)).collect();
        self.within_limits(Value::tuple(items), span)
    }

    /// Evaluates a member of a growing collection, and stops as soon as the whole is too large.
    pub(super) fn member(&mut self, expr: &Expr, size: &mut Summary, span: Span) -> Value {
        let value = self.evaluate(expr);
        size.add(&value);
        size.check_limits().map_or_else(|limit| self.halt(limit, span), |()| value)
    }

    pub(super) fn object(&mut self, written: &[(Expr, Expr)], span: Span) -> Value {
        let mut entries = Vec::with_capacity(written.len());
        let (mut size, mut marks, mut blockers) = (Summary::default(), Marks::NONE, Vec::new());
        for (key_expr, value_expr) in written {
            let key = self.object_key(key_expr);
            let value = self.member(value_expr, &mut size, span);
            marks |= key.marks();
            match key.as_text() {
                Some(name) => entries.push((name.clone(), value)),
                None => blockers.extend([(key, Reading::Whole), (value, Reading::Contents)]),
            }
        }
        if blockers.is_empty() {
            return self.within_limits(Value::object(entries).with_marks(marks), span);
        }
        blockers.extend(entries.into_iter().map(|(_, value)| (value, Reading::Contents)));
        Value::dynamic().derived(Action::Key, Some(span), || blockers)
    }

    fn object_key(&mut self, expr: &Expr) -> Value {
        let is_fixed = |kind: &StepKind| match kind {
            StepKind::Attribute(_) => true,
            StepKind::Index(key) => {
                matches!(key.kind, ExprKind::String(_) | ExprKind::Integer(_) | ExprKind::Decimal(_))
            }
            StepKind::Splat(_) => false,
        };
        match &expr.kind {
            ExprKind::String(name) => return Value::string(name.clone()),
            ExprKind::Traversal(root, steps)
                if matches!(root.kind, ExprKind::Variable(_)) && steps.iter().all(|step| is_fixed(&step.kind)) =>
            {
                return self.report(|| {
                    Diagnostic::error(
                        "Ambiguous attribute key",
                        "This key could be a reference or a name with dots in it.",
                    )
                    .at(expr.span)
                    .hint("put a reference in parentheses, or a name in double quotes")
                });
            }
            _ => {}
        }
        let before = self.checkpoint();
        let key = self.evaluate(expr);
        if self.failed_since(before) {
            return Value::dynamic();
        }
        self.as_key(&key, expr.span, ["Null value as key", "Incorrect key type"])
    }

    pub(super) fn as_key(&mut self, key: &Value, span: Span, [if_null, if_unsuitable]: [&'static str; 2]) -> Value {
        if key.is_null() {
            return self.fail(span, if_null, || "A key cannot be null.");
        }
        self.convert(key, &Type::String, span).unwrap_or_else(|mismatch| {
            self.fail(span, if_unsuitable, || format!("This cannot be a key: {}.", mismatch.describe(key)))
        })
    }
}
