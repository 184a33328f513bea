//! References, attributes, indexes and splats.

use presume_parser::ast::{Expr, ExprKind, Step, StepKind};
use presume_parser::{Diagnostic, Span, Text};

use super::Evaluator;
use crate::spelling::{closest, did_you_mean};
use crate::value::{Action, Kind, Marks, OpenObject, Reading, Type, Value};

const INVALID_INDEX: &str = "Invalid index";

impl Evaluator<'_> {
    pub(super) fn traversal(&mut self, source: &Expr, steps: &[Step]) -> Value {
        if let ExprKind::Variable(name) = &source.kind {
            return self.reference(name, steps, source.span);
        }
        let before = self.checkpoint();
        let value = self.evaluate(source);
        let value = self.follow(value, steps, source.span, self.failed_since(before));
        self.traced(value, Action::Read, source.span.through(steps))
    }

    pub(super) fn reference(&mut self, name: &Text, steps: &[Step], span: Span) -> Value {
        let bound = self.bindings.iter().rev().find(|(bound, _)| bound == name);
        let (start, used) =
            match bound.map_or_else(|| self.names.resolve(name, steps, span), |(_, value)| Ok((value.clone(), 0))) {
                Ok(resolved) => resolved,
                Err(error) => return self.report(|| error),
            };
        let value = self.follow(start, &steps[used..], span, false);
        self.traced(value, Action::Read, span.through(steps))
    }

    /// Applies steps to a value whose expression starts at `start`.
    pub(super) fn follow(&mut self, mut value: Value, steps: &[Step], start: Span, mut source_failed: bool) -> Value {
        let before = self.checkpoint();
        for step in steps {
            let whole = start.to(step.span);
            value = match &step.kind {
                StepKind::Attribute(name) => {
                    self.attribute(&value, name, step.span)
                        .derived(Action::Access, Some(whole), || vec![(value, Reading::Shape)])
                }
                StepKind::Index(key) => {
                    let key_value = self.evaluate(key);
                    let reading = if value.is_known() { Reading::Contents } else { Reading::Shape };
                    let found = self.index(&value, &key_value, step.span, key.span);
                    found.derived(Action::Access, Some(whole), || vec![(value, reading), (key_value, Reading::Whole)])
                }
                StepKind::Splat(_) if source_failed => Value::dynamic(),
                StepKind::Splat(each) => match self.splat(&value, each, whole) {
                    all if self.around.tracing && all.is_known() && !all.summary().untraced => {
                        all.passing(&Action::Each, Some(whole))
                    }
                    all => all.derived(Action::Access, Some(whole), || vec![(value, Reading::Shape)]),
                },
            };
            source_failed |= self.failed_since(before);
        }
        value
    }

    fn attribute(&mut self, value: &Value, name: &str, span: Span) -> Value {
        let found = match value.kind() {
            Kind::Null(_) => {
                return self.fail(span, "Attempt to get attribute from null value", || {
                    format!("This value is null, so it has no {name:?}.")
                });
            }
            Kind::Unknown(unknown) => match unknown.ty() {
                _ if let Some(open) = unknown.open() => Some(open.attribute(name)),
                Type::Object(object) => object.get(name).cloned().map(Value::unknown),
                Type::Map(element) => Some(Value::unknown(Type::clone(element))),
                Type::OpenObject if OpenObject::is_identifier(name) => Some(Value::unknown(Type::String)),
                ty => ty.is_dynamic().then(|| inside_dynamic(ty)),
            },
            _ => value.get(name).cloned().or_else(|| hidden_by_schema(value)),
        };
        match found {
            Some(found) => found.with_marks(value.marks()),
            None => {
                let value = self.shown(value);
                self.report(|| no_attribute(&value, name).at(span))
            }
        }
    }

    fn index(&mut self, value: &Value, key: &Value, span: Span, key_span: Span) -> Value {
        if value.is_null() {
            return self.fail(span, "Attempt to index null value", || "This value is null, so it has no elements.");
        }
        if key.is_null() {
            return self.fail(span, INVALID_INDEX, || "A key cannot be null.");
        }
        if let Some(open) = value.as_open().filter(|_| key.is_known() && self.shown(key).marks().is_empty()) {
            return match key.as_str() {
                Some(name) if !open.is_placeholder() => open.attribute(name),
                _ => open.instance(&format!("[{}]", key.brief())),
            }
            .with_marks(value.marks());
        }
        if value.has_dynamic_type() {
            return inside_dynamic(&value.ty()).with_marks(value.marks());
        }
        let unknown_type = value.as_unknown().map(|unknown| unknown.ty());
        let by_name = value.as_mapping().is_some() || unknown_type.is_some_and(Type::is_mapping);
        let by_position = matches!(value.kind(), Kind::List(_) | Kind::Tuple(_))
            || matches!(unknown_type, Some(Type::List(_) | Type::Tuple(_)));
        if key.has_dynamic_type() && (key.ty() == Type::Dynamic || !by_name && !by_position) {
            return Value::dynamic().with_marks(value.marks());
        }
        if !by_name && !by_position {
            return self.report(|| not_indexable(&value.ty()).at(span));
        }
        let key = match self.convert(key, if by_name { &Type::String } else { &Type::Number }, key_span) {
            Ok(converted) => converted,
            Err(mismatch) => {
                return self.fail(span, INVALID_INDEX, || format!("This key is unusable: {}.", mismatch.describe(key)));
            }
        };
        match element(value, &key) {
            Some(found) => found.with_marks(value.marks()),
            None => {
                let (value, key) = (self.shown(value), self.shown(&key));
                self.report(|| no_element(&value, &key).at(span))
            }
        }
    }
}

/// The element of a collection under a key that has the right type for it, if there can be one.
fn element(value: &Value, key: &Value) -> Option<Value> {
    let with_marks_of_key = |found: Value| found.with_marks(key.marks());
    match (value.as_unknown().map(|unknown| unknown.ty()), key.as_str()) {
        (Some(Type::Object(object)), Some(name)) => object.get(name).cloned().map(Value::unknown),
        (Some(Type::Tuple(tuple)), _) if key.is_known() => {
            tuple.elements().get(key.as_position()?).cloned().map(Value::unknown).map(with_marks_of_key)
        }
        _ if !key.is_known() && value.marks().has(Marks::KIND_NOT_SUPPLIED) => Some(Value::unknown(Type::NotSupplied)),
        _ if !value.is_known() || !key.is_known() => Some(Value::unknown(value.ty().element_or_dynamic())),
        // OpenTofu drops the marks of a key into an object, though not into a map.
        (_, Some(name)) if let Kind::Object(_) = value.kind() => {
            value.get(name).cloned().or_else(|| hidden_by_schema(value))
        }
        (_, Some(name)) => value.get(name).cloned().map(with_marks_of_key).or_else(|| hidden_by_schema(value)),
        _ => hidden_by_schema(value)
            .or_else(|| value.as_sequence()?.get(key.as_position()?).cloned().map(with_marks_of_key)),
    }
}

pub(super) fn inside_dynamic(ty: &Type) -> Value {
    Value::unknown(if ty.is_missing() { Type::NotSupplied } else { Type::Dynamic })
}

/// A collection whose kind is not supplied may have more attributes, or be a set without positions.
fn hidden_by_schema(value: &Value) -> Option<Value> {
    value.marks().has(Marks::KIND_NOT_SUPPLIED).then(|| Value::needing_schema(Type::NotSupplied, [value]))
}

/// Adds a hint on the keys that the value has in place of the wrong one.
pub(crate) fn with_close_name(error: Diagnostic, value: &Value, wrong: &str) -> Diagnostic {
    let ty = value.ty();
    let names: Vec<&str> = match (&ty, value.as_mapping()) {
        _ if value.marks().is_secret() => return error,
        (_, Some(entries)) => entries.iter().map(|(name, _)| name.as_str()).collect(),
        _ if value.may_tell_secret() => return error,
        (Type::Object(object), _) => object.attributes().iter().map(|(name, _)| name.as_str()).collect(),
        _ => return error,
    };
    match closest(wrong, names.iter().copied()) {
        Some(name) => error.hint(did_you_mean(format_args!("{name:?}"))),
        None if (1..=8).contains(&names.len()) => error.hint(format!("it has {}", names.join(", "))),
        None => error,
    }
}

fn no_attribute(value: &Value, name: &str) -> Diagnostic {
    let unsupported = |detail| Diagnostic::error("Unsupported attribute", detail);
    match value.ty() {
        Type::Map(_) => with_close_name(
            Diagnostic::error("Missing map element", format!("This map has no key {name:?}.")),
            value,
            name,
        ),
        Type::Object(_) => with_close_name(unsupported(format!("This object has no attribute {name:?}.")), value, name),
        ty => {
            let error = unsupported(format!("This is {}, which has no attributes.", ty.with_article()));
            match name {
                "length" | "len" | "size" => error.hint("length is a function: write length(…)"),
                _ if ty.is_sequence() => error.hint(format!("[*].{name} reads it from every element")),
                _ => error,
            }
        }
    }
}

fn not_indexable(ty: &Type) -> Diagnostic {
    let error =
        Diagnostic::error(INVALID_INDEX, format!("This is {}, which has no positions or keys.", ty.with_article()));
    if ty.is_sequence() {
        error.hint("tolist(…) puts a set in order, and one(…) takes its only element")
    } else {
        error
    }
}

fn no_element(value: &Value, key: &Value) -> Diagnostic {
    let (kind, shown) = (value.ty().keyword(), key.brief());
    let error = |detail| Diagnostic::error(INVALID_INDEX, detail);
    match (key.as_str(), value.length_bounds().0) {
        (Some(_), _) if key.holds_secret() => error(format!("This {kind} has no key {shown}.")),
        (Some(name), _) => with_close_name(error(format!("This {kind} has no key {shown}.")), value, name),
        _ if value.marks().is_secret() => error(format!("This {kind} has no position {shown}.")),
        (None, 0) => error(format!("This {kind} is empty, so it has no position {shown}.")),
        (None, length) => error(format!("This {kind} has the positions 0 to {}, not {shown}.", length - 1)),
    }
}
