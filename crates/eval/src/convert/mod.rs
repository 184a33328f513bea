//! Conversion between types, and the search for one type that several can share.

mod feasible;
mod loose;
mod mismatch;
mod unify;
mod unknown;

pub(crate) use self::feasible::is_convertible;
use self::feasible::{Risk, check};
pub(crate) use self::loose::loosen;
pub(crate) use self::mismatch::Mismatch;
use self::mismatch::Problem;
pub(crate) use self::unify::unify;
use self::unify::unify_at;
use crate::limits::with_stack;
use crate::number::{Number, NumberError};
use crate::value::{Action, Key, Kind, Marks, MixedTypes, Need, Reading, Type, Value, View};

/// Converts as OpenTofu does for an argument or a typed variable. Marks stay where they are.
pub(crate) fn convert(value: &Value, wanted: &Type) -> Result<Value, Mismatch> {
    if plainly_fits(value, wanted) {
        return Ok(value.clone());
    }
    let found = value.ty();
    if found == wanted.without_optional() {
        return Ok(value.clone());
    }
    let checked_and_applied = || check(&found, wanted, Risk::MayFail).and_then(|()| apply(value, wanted));
    match value.remembered(View::Converted(wanted.clone()), checked_and_applied) {
        // What looks like a tuple or an object may be of a kind that does convert.
        Err(_) if value.deep_marks().has(Marks::KIND_NOT_SUPPLIED) && !wanted.is_primitive() => {
            let ty = wanted.without_optional().dynamic_as_not_supplied();
            Ok(Value::needing_schema(ty, [value]).with_marks(value.deep_marks()))
        }
        outcome => outcome,
    }
}

/// Whether a glance tells that there is nothing to convert.
#[inline]
pub(crate) fn plainly_fits(value: &Value, wanted: &Type) -> bool {
    matches!(
        (value.kind(), wanted),
        (_, Type::Dynamic)
            | (Kind::String(_), Type::String)
            | (Kind::Number(_), Type::Number)
            | (Kind::Bool(_), Type::Bool)
    )
}

/// Converts a value whose type has passed [`check`].
fn apply(value: &Value, wanted: &Type) -> Result<Value, Mismatch> {
    if *wanted == Type::Dynamic || value.ty() == *wanted {
        return Ok(value.clone());
    }
    let converted = match value.kind() {
        _ if wanted.is_missing() => return Ok(loosen(value)),
        Kind::Null(found) => Value::null(unknown::fill_dynamic(found, &wanted.without_optional())),
        Kind::Unknown(_) => unknown::convert_unknown(value, wanted)?,
        Kind::Bool(value) => Value::string(if *value { "true" } else { "false" }),
        Kind::Number(number) => Value::string(ecow::eco_format!("{number}")),
        Kind::String(text) => parse(text, wanted)?,
        _ => with_stack(|| convert_container(value, wanted))?,
    };
    Ok(converted.with_marks(value.marks().secrets()))
}

fn parse(text: &str, wanted: &Type) -> Result<Value, Problem> {
    match (wanted, text) {
        (Type::Number, _) => Number::parse(text).map(Value::from).map_err(|error| match error {
            NumberError::TooLarge => Problem::Text("the number passes the limit of 1 million digits"),
            _ => Problem::Text("a number is required, and this string does not hold one"),
        }),
        (_, "true" | "1") => Ok(true.into()),
        (_, "false" | "0") => Ok(false.into()),
        _ => Err(Problem::Text("a bool is required, and only the strings \"true\" and \"false\" convert to one")),
    }
}

fn convert_container(value: &Value, wanted: &Type) -> Result<Value, Mismatch> {
    match wanted {
        Type::Tuple(tuple) => {
            let pairs = value.members().zip(tuple.elements());
            let items = pairs.map(|((key, item), ty)| apply(item, ty).map_err(|error| error.within(key)));
            Ok(Value::tuple(items.collect::<Result<_, _>>()?))
        }
        Type::Object(_) => convert_attributes(wanted, |name| value.get(name).cloned()),
        _ => convert_to_collection(value, wanted),
    }
}

fn convert_attributes(wanted: &Type, read: impl Fn(&str) -> Option<Value>) -> Result<Value, Mismatch> {
    let Type::Object(object) = wanted else { return Err(MixedTypes.into()) };
    let mut entries = Vec::with_capacity(object.attributes().len());
    for (name, ty) in object.attributes() {
        let attribute = match read(name) {
            // A map's elements need not suit an optional attribute until one has its name.
            Some(given) => check(&given.ty(), ty, Risk::MayFail)
                .and_then(|()| apply(&given, ty))
                .map_err(|error| error.within(Key::Name(name.clone())))?,
            None if object.is_optional(name) => Value::null(ty.without_optional()),
            None => return Err(Problem::Attribute(name.clone()).into()),
        };
        entries.push((name.clone(), unmark_null(attribute)));
    }
    Ok(Value::object(entries))
}

fn unmark_null(value: Value) -> Value {
    if value.is_null() { value.unmark().0 } else { value }
}

fn convert_to_collection(value: &Value, wanted: &Type) -> Result<Value, Mismatch> {
    let found = value.ty();
    let wanted_element = wanted.element().unwrap_or(&Type::Dynamic);
    let (min_length, max_length) = value.length_bounds();
    if min_length != max_length && matches!(wanted, Type::List(_)) {
        return Ok(unordered_list(value, wanted));
    }
    let element = feasible::element_for(&found, wanted, Risk::MayFail)?;
    let mut items = Vec::with_capacity(max_length as usize);
    for (key, item) in value.members() {
        items.push(apply(item, &element).map_err(|error| error.within(key))?);
    }
    // Dynamic parts of the element type may have come out differently for each element.
    let is_tuple_to_list = matches!((&found, wanted), (Type::Tuple(_), Type::List(_)));
    let is_map_of_containers = wanted.is_mapping() && (element.is_collection() || element.is_mapping());
    if (is_tuple_to_list || is_map_of_containers)
        && (element.has_dynamic() || !value.is_wholly_known())
        && !items.is_empty()
    {
        items = unify_values(&items, if found.is_collection() { Risk::None } else { Risk::MayFail })?;
    }
    let if_empty = match (wanted_element, found.element()) {
        (Type::Dynamic, Some(found_element)) => found_element.clone(),
        _ => wanted_element.without_optional(),
    };
    Ok(match wanted {
        Type::Map(_) => {
            let keys = value.as_mapping().unwrap_or_default().iter().map(|(key, _)| key.clone());
            Value::infer_map(keys.zip(items).collect(), &if_empty)?
        }
        Type::List(_) if is_tuple_to_list => Value::infer_list(items, &if_empty)?,
        Type::List(_) => Value::infer_list(items.into_iter().map(unmark_null).collect(), &if_empty)?,
        _ => Value::infer_set(items.into_iter().map(unmark_null).collect(), &if_empty)?,
    })
}

/// The list made of a set with unknowns in it, which has neither an order nor a length yet.
fn unordered_list(set: &Value, wanted: &Type) -> Value {
    // OpenTofu forgets to convert the element type here, unless it turns out to know the elements.
    let ty = match set.is_undecided(Need::Shape) {
        true => unknown::fill_dynamic(&set.ty(), &wanted.without_optional()),
        false => Type::list(set.ty().element_or_dynamic()),
    };
    Value::unknown(ty).derived(Action::Conversion, None, || vec![(set.clone(), Reading::Whole)])
}

fn unify_values(items: &[Value], risk: Risk) -> Result<Vec<Value>, Mismatch> {
    let shared = unify_at(&items.iter().map(Value::ty).collect::<Vec<_>>(), risk).ok_or(MixedTypes)?;
    items.iter().map(|item| apply(item, &shared)).collect()
}
