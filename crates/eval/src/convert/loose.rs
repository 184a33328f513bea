//! Conversion to a type that a missing schema hides.

use crate::value::{Kind, Marks, Refinements, Type, Value};

/// What can be said of `value` after a conversion to a type that is not supplied.
pub(crate) fn loosen(value: &Value) -> Value {
    match value.kind() {
        Kind::Null(_) => Value::null(Type::NotSupplied).with_marks(value.marks()),
        Kind::Unknown(unknown) if unknown.ty().is_missing() || *unknown.ty() == Type::String => value.clone(),
        Kind::Unknown(_) => {
            value.retyped(Type::NotSupplied).refined(&Refinements::NONE.not_null_if(value.is_surely_not_null()))
        }
        Kind::String(_) => value.clone(),
        _ if value.member_count().is_some() && survives_as_set(value) => {
            value.clone().with_marks(Marks::KIND_NOT_SUPPLIED)
        }
        Kind::Bool(_) | Kind::Number(_) => value.perhaps_as_string(),
        _ => Value::needing_schema(Type::NotSupplied, [value]).not_null().with_marks(value.deep_marks()),
    }
}

/// Whether every sequence in the value has the same elements in the same order as a set.
fn survives_as_set(value: &Value) -> bool {
    let in_order = |pair: &[Value]| match (pair[0].kind(), pair[1].kind()) {
        (Kind::String(a), Kind::String(b)) => a < b,
        (Kind::Number(a), Kind::Number(b)) => a.compare(b).is_lt() && a.to_string() < b.to_string(),
        _ => false,
    };
    value.as_sequence().unwrap_or_default().windows(2).all(in_order) && value.member_values().all(survives_as_set)
}
