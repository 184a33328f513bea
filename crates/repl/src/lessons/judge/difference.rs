//! Tells how a value falls short of the one that the solution gives.

use std::mem::discriminant;

use presume_eval::value::{Key, Need, Refinements, Value};

use crate::render::facts;

/// The first difference as the end of a sentence, unless both would be shown alike.
pub fn difference(subject: &str, found: &Value, wanted: &Value) -> Option<String> {
    if found.is_identical(wanted) {
        return None;
    }
    let type_of = |value| facts::type_text(value, false, Some(40));
    let (is, should_be) = (found.brief(), wanted.brief());
    Some(match (found.as_unknown(), wanted.as_unknown()) {
        _ if found.holds_secret() && !wanted.holds_secret() => format!("{subject} should not be a secret."),
        _ if wanted.holds_secret() && !found.holds_secret() => format!("{subject} should stay a secret."),
        _ if found.holds_secret() => format!("{subject} is not the secret that it should be."),
        (Some(found), None) if found.is_undecided(Need::Whole) => format!("{subject} is still not supplied."),
        _ if found.has_dynamic_type() && !found.is_known() && !wanted.has_dynamic_type() => {
            format!("{subject} has no type yet; it should be of type {}.", type_of(wanted))
        }
        (None, None) if let Some(inner) = inner_difference(subject, found, wanted) => inner,
        _ if found.ty() != wanted.ty() => {
            format!("{subject} should be of type {}, not {}.", type_of(wanted), type_of(found))
        }
        (Some(_), None) if wanted.is_wholly_known() => format!("{subject} is still unknown; it should be {should_be}."),
        (Some(_), None) => format!("{subject} is still wholly unknown; the plan should have its length or keys."),
        (None, Some(_)) => format!("{subject} should be unknown during plan, but is {is}."),
        (Some(found), Some(wanted)) => format!("{subject} {}.", gap(found.refinements(), wanted.refinements())),
        (None, None) => format!("{subject} should be {should_be}, but is {is}."),
    })
}

/// The difference in the first member that has one, if both are of one kind and have the same keys.
fn inner_difference(subject: &str, found: &Value, wanted: &Value) -> Option<String> {
    let keys = |value: &Value| value.members().map(|(key, _)| key).collect::<Vec<_>>();
    if discriminant(found.kind()) != discriminant(wanted.kind()) || keys(found) != keys(wanted) {
        return None;
    }
    let mut pairs = found.members().zip(wanted.member_values());
    let ((key, found), wanted) = pairs.find(|((_, found), wanted)| !found.is_identical(wanted))?;
    let member = match key {
        Key::Name(name) => format!("{name} in {subject}"),
        index => format!("element {index} of {subject}"),
    };
    difference(&member, found, wanted)
}

fn gap(found: &Refinements, wanted: &Refinements) -> String {
    let (has, needs) = (found.describe_bounds().join(", "), wanted.describe_bounds().join(", "));
    match (has.as_str(), needs.as_str()) {
        _ if has == needs && found.not_null == wanted.not_null => "comes from the wrong kind of unknown".to_owned(),
        _ if has == needs && wanted.not_null => "may still be null".to_owned(),
        _ if has == needs => "promises not to be null, which nobody can promise here".to_owned(),
        ("", _) => format!("lacks a refinement: {needs}"),
        (_, "") => format!("promises too much: {has}"),
        _ if found.imply(wanted) => format!("promises too much: {has}, where only {needs} is sure"),
        _ => format!("promises ({has}), but should promise ({needs})"),
    }
}
