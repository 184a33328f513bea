//! Conversion of unknowns and nulls, where only types and refinements change.

use super::{Mismatch, convert, convert_attributes, unify};
use crate::value::{Action, Reading, Refinements, Type, Value};

/// Keeps not-null and what follows about length; prefixes and number ranges are lost.
pub(super) fn convert_unknown(value: &Value, wanted: &Type) -> Result<Value, Mismatch> {
    if let (Some(open), Type::Object(_)) = (value.as_open(), wanted) {
        return convert_attributes(wanted, |name| Some(open.attribute(name)));
    }
    if let Some(exact) = value.unconverted().and_then(|original| convert(original, wanted).ok()) {
        return Ok(exact);
    }
    let found = value.ty();
    let (min, max) = match &found {
        Type::Object(object) => (object.attributes().len() as i64, object.attributes().len() as i64),
        _ => value.length_bounds(),
    };
    let length = match wanted {
        Type::List(_) | Type::Map(_) => Refinements::length(min, max),
        Type::Set(_) => Refinements::length(min.min(1), max),
        _ => Refinements::NONE,
    };
    let converted = match fill_dynamic(&found, &wanted.without_optional()) {
        // Which elements a set has depends on all that is in them.
        ty @ Type::Set(_) => {
            Value::unknown(ty).derived(Action::Conversion, None, || vec![(value.clone(), Reading::Whole)])
        }
        ty => value.retyped(ty),
    };
    Ok(converted.refined(&length.not_null_if(value.is_surely_not_null())))
}

/// `wanted`, with each `any` in it replaced by what `found` has in that place.
pub(super) fn fill_dynamic(found: &Type, wanted: &Type) -> Type {
    match (found, wanted) {
        (Type::Map(element), Type::Object(_)) => wanted.map_members(|attribute| match attribute {
            // An optional attribute that no element could become loses its own attributes in OpenTofu.
            Type::Object(_) if !element.is_mapping() && !element.is_dynamic() => Type::object(Vec::new()),
            _ => fill_dynamic(element, attribute),
        }),
        _ if !wanted.has_dynamic() => wanted.clone(),
        (_, Type::Dynamic) => found.clone(),
        (Type::NotSupplied | Type::OpenObject, _) => wanted.dynamic_as_not_supplied(),
        (Type::Object(from), Type::Object(to)) => {
            let fill =
                |name: &str, ty: &Type| from.get(name).map_or_else(|| ty.clone(), |found| fill_dynamic(found, ty));
            Type::object(to.attributes().iter().map(|(name, ty)| (name.clone(), fill(name, ty))).collect())
        }
        (Type::Tuple(from), Type::Tuple(to)) => {
            Type::tuple(from.elements().iter().zip(to.elements()).map(|(from, to)| fill_dynamic(from, to)).collect())
        }
        _ => match unify(found.distinct_members()) {
            Some(element) => wanted.map_members(|member| fill_dynamic(&element, member)),
            None => wanted.clone(),
        },
    }
}
