//! What is known about a value, in a few words, with its secrets kept.

use presume_eval::value::{Marks, Need, Status, Type, Value};

use super::types;

/// Even a pipe gets only a sketch of a longer type.
const LONGEST_TYPE: usize = 1 << 20;

/// The value's type without what its secrets would give away: attribute names and tuple lengths.
pub fn shown_type(value: &Value, reveal: bool) -> Type {
    if reveal { value.ty() } else { discreet_type(value, false) }
}

/// Where a type may come from a secret, only the attribute names that the value itself shows are safe.
fn discreet_type(value: &Value, is_from_secret: bool) -> Type {
    let ty = value.ty();
    if !is_from_secret && !value.may_tell_secret() {
        return ty;
    }
    let is_from_secret = is_from_secret || value.marks().has(Marks::TYPE_FROM_SECRET);
    let inner = |item| discreet_type(item, is_from_secret);
    match ty {
        _ if value.marks().is_secret() => outline(&ty),
        _ if value.member_count().is_none_or(|count| count == 0) => without_names(&ty),
        Type::Tuple(_) => Type::tuple(value.member_values().map(inner).collect()),
        Type::Object(_) => {
            let entries = value.as_mapping().unwrap_or_default().iter();
            Type::object(entries.map(|(name, item)| (name.clone(), inner(item))).collect())
        }
        _ if value.member_values().all(|item| inner(item) == item.ty()) => ty,
        _ => outline(&ty),
    }
}

fn without_names(ty: &Type) -> Type {
    match ty {
        Type::Object(object) if !object.attributes().is_empty() => Type::OpenObject,
        _ => ty.map_members(without_names),
    }
}

fn outline(ty: &Type) -> Type {
    match ty {
        Type::Object(_) => Type::OpenObject,
        Type::Tuple(_) => Type::NotSupplied,
        _ => ty.map_members(outline),
    }
}

/// The value's type on one line, shortened to fit the room.
pub fn type_text(value: &Value, reveal: bool, room: Option<usize>) -> String {
    match shown_type(value, reveal) {
        Type::NotSupplied if value.ty() != Type::NotSupplied => "tuple([…])".to_owned(),
        Type::NotSupplied => "type not supplied".to_owned(),
        Type::Dynamic => "any type".to_owned(),
        ty => types::fitted(&ty, room.unwrap_or(LONGEST_TYPE)),
    }
}

/// The value in a few characters.
pub fn brief(value: &Value, reveal: bool) -> String {
    if reveal { value.clone().unmark_deep().0.brief() } else { value.brief() }
}

pub fn status(value: &Value) -> &'static str {
    match value.status() {
        Status::Known => "known",
        Status::Partial => "partly known",
        Status::Unknown if value.is_undecided(Need::Whole) => "undecided",
        Status::Unknown => "unknown",
    }
}

/// The marks on the value itself and, if it is unknown, what is known about it.
pub fn refinements(value: &Value, reveal: bool) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(unknown) = value.as_unknown().filter(|_| reveal || !value.marks().is_secret()) {
        let known = unknown.refinements();
        facts.push(if known.not_null { "not null" } else { "may be null" }.to_owned());
        facts.extend(known.describe_bounds());
    }
    let marks = [(Marks::SENSITIVE, "sensitive"), (Marks::EPHEMERAL, "ephemeral")];
    facts.extend(marks.into_iter().filter(|&(mark, _)| value.marks().has(mark)).map(|(_, name)| name.to_owned()));
    facts
}
