//! Whether one type converts to another, judged without looking at a value.

use super::{Mismatch, Problem, unify_at};
use crate::limits::with_stack;
use crate::value::{Key, MixedTypes, Type};

/// Whether conversions that fail for some values count, such as string to number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Risk {
    None,
    MayFail,
}

/// Whether some values of type `found` convert to `wanted`.
pub(crate) fn is_convertible(found: &Type, wanted: &Type) -> bool {
    check(found, wanted, Risk::MayFail).is_ok()
}

pub(super) fn check(found: &Type, wanted: &Type, risk: Risk) -> Result<(), Mismatch> {
    use Type::*;
    let risky = risk == Risk::MayFail;
    match (found, wanted) {
        _ if wanted.is_dynamic() || found == wanted => Ok(()),
        (NotSupplied | OpenObject, _) | (Bool | Number, String) => Ok(()),
        (Dynamic, _) | (String, Bool | Number) if risky => Ok(()),
        (List(from) | Set(from), List(to)) | (Set(from), Set(to)) | (Map(from), Map(to)) => check(from, to, risk),
        (List(from), Set(to)) if risky => check(from, to, risk),
        (Tuple(from), Tuple(to)) => {
            let (from, to) = (from.elements(), to.elements());
            if from.len() != to.len() {
                return Err(Problem::Length { found: from.len(), wanted: to.len() }.into());
            }
            from.iter()
                .zip(to)
                .enumerate()
                .try_for_each(|(at, (from, to))| check_member(from, to, risk, || Key::Index(at)))
        }
        (Tuple(_), List(_) | Set(_)) | (Object(_), Map(_)) => {
            let to = element_for(found, wanted, risk)?;
            found
                .distinct_members()
                .iter()
                .try_for_each(|from| check_member(from, &to, risk, || first_key(found, from)))
        }
        (Object(from), Object(to)) => to.attributes().iter().try_for_each(|(name, wanted)| match from.get(name) {
            Some(found) => check_member(found, wanted, risk, || Key::Name(name.clone())),
            None if to.is_optional(name) => Ok(()),
            None => Err(Problem::Attribute(name.clone()).into()),
        }),
        (Map(from), Object(to)) if risky => {
            let mut required = to.attributes().iter().filter(|(name, _)| !to.is_optional(name));
            required.try_for_each(|(name, wanted)| check_member(from, wanted, risk, || Key::Name(name.clone())))
        }
        _ => Err(Problem::Kind { found: found.clone(), wanted: wanted.clone() }.into()),
    }
}

fn check_member(found: &Type, wanted: &Type, risk: Risk, key: impl FnOnce() -> Key) -> Result<(), Mismatch> {
    if found == wanted {
        Ok(())
    } else {
        with_stack(|| check(found, wanted, risk)).map_err(|error| error.within(key()))
    }
}

/// Where a tuple or object type first has this member.
fn first_key(structure: &Type, member: &Type) -> Key {
    let at = structure.members().position(|ty| ty == member).unwrap_or_default();
    structure.member_key(at)
}

/// The type that each member of `found` takes in the collection `wanted`: for `any`, one they share.
pub(super) fn element_for(found: &Type, wanted: &Type, risk: Risk) -> Result<Type, MixedTypes> {
    let element = wanted.element().unwrap_or(&Type::Dynamic);
    if *element != Type::Dynamic || found.is_collection() || found.members().next().is_none() {
        return Ok(element.clone());
    }
    let shared = unify_at(found.distinct_members(), risk).ok_or(MixedTypes)?;
    let is_vague = shared == Type::Dynamic
        && found.is_sequence()
        && found.distinct_members().iter().any(|ty| *ty != Type::Dynamic);
    if is_vague { Err(MixedTypes) } else { Ok(shared) }
}
