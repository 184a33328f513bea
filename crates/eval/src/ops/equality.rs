//! `==`, which refinements and types can decide before the values are known.

use std::hash::{Hash, Hasher};

use super::truth;
use crate::value::{Kind, Marks, Need, Refinements, Type, Value};

/// `a == b`, with every mark from inside either side.
pub(crate) fn equals(a: &Value, b: &Value) -> Value {
    let marks = a.deep_marks() | b.deep_marks();
    let kinds_matter =
        marks.has(Marks::KIND_NOT_SUPPLIED) && [a, b].iter().all(|side| !side.is_null() && !side.ty().is_primitive());
    if kinds_matter { Value::needing_schema(Type::Bool, [a, b]).not_null() } else { truth(decide_equal(a, b)) }
        .with_marks(marks)
}

/// Whether `a == b` is known to be true. Marks are ignored.
pub(crate) fn is_equal(a: &Value, b: &Value) -> bool {
    decide_equal(a, b) == Some(true)
}

/// A wholly known value as the key of a hash table, under the language's `==`.
pub(crate) struct ByEquality<'a>(pub &'a Value);

impl PartialEq for ByEquality<'_> {
    fn eq(&self, other: &Self) -> bool {
        is_equal(self.0, other.0)
    }
}

impl Eq for ByEquality<'_> {}

impl Hash for ByEquality<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0.kind() {
            Kind::Bool(value) => value.hash(state),
            Kind::Number(number) => number.hash(state),
            Kind::String(text) => text.as_str().hash(state),
            _ => {
                self.0.member_count().hash(state);
                self.0.members().for_each(|(key, member)| (key, ByEquality(member)).hash(state));
            }
        }
    }
}

/// Whether two values are equal, or `None` if that depends on an unknown.
pub(crate) fn decide_equal(a: &Value, b: &Value) -> Option<bool> {
    match (a.kind(), b.kind()) {
        (Kind::String(a), Kind::String(b)) => Some(a == b),
        (Kind::Number(a), Kind::Number(b)) => Some(a.equals(b)),
        (Kind::Bool(a), Kind::Bool(b)) => Some(a == b),
        (Kind::Unknown(_), Kind::Unknown(_)) => None,
        (Kind::Unknown(unknown), _) => (!may_become(unknown.ty(), unknown.refinements(), b)).then_some(false),
        (_, Kind::Unknown(_)) => decide_equal(b, a),
        (Kind::Null(_), _) | (_, Kind::Null(_)) => Some(a.is_null() && b.is_null()),
        _ if has_unknown_type(a) || has_unknown_type(b) => {
            let (a, b) = (a.ty(), b.ty());
            (!a.conforms_to(&b) && !b.conforms_to(&a)).then_some(false)
        }
        _ if a.ty() != b.ty() => Some(false),
        _ => decide_members(a, b),
    }
}

fn may_become(ty: &Type, refinements: &Refinements, known: &Value) -> bool {
    if known.is_null() {
        return !refinements.not_null;
    }
    // In a refined range, an end that is not stated leaves out the infinity there.
    if let Some(number) = known.as_number().filter(|number| number.is_infinite() && *ty == Type::Number) {
        let end = if number.compare(&0_i64.into()).is_lt() { &refinements.lower } else { &refinements.upper };
        if end.is_none() && *refinements != Refinements::NONE {
            return false;
        }
    }
    known.ty().conforms_to(ty) && known.fits(refinements)
}

fn has_unknown_type(value: &Value) -> bool {
    match value.as_unknown() {
        Some(unknown) => unknown.ty().has_dynamic(),
        None => !value.is_wholly_known() && value.member_values().any(has_unknown_type),
    }
}

/// Compares containers of one type. The first pair that is not known to be equal settles it.
fn decide_members(a: &Value, b: &Value) -> Option<bool> {
    if let Kind::Set(_) = a.kind() {
        if a.member_values().chain(b.member_values()).any(|item| !item.is_known()) {
            return None;
        }
        if !a.is_wholly_known() || !b.is_wholly_known() {
            return (!a.is_undecided(Need::Whole) && !b.is_undecided(Need::Whole)).then_some(false);
        }
    }
    if a.member_count() != b.member_count() {
        return Some(false);
    }
    if a.is_wholly_known() && a.identity() == b.identity() {
        return Some(true);
    }
    for ((a_key, a), (b_key, b)) in a.members().zip(b.members()) {
        let equal = match (a.member_count(), b.member_count()) {
            _ if a_key != b_key => false,
            (Some(_), Some(_)) => decide_members(a, b)?,
            _ => decide_equal(a, b)?,
        };
        if !equal {
            return Some(false);
        }
    }
    Some(true)
}
