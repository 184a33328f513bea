//! Conversion between types, and the search for one type that several can share.

mod feasible;
mod loose;
mod unify;
mod unknown;

use std::fmt::Write;

use presume_parser::Text;

pub(crate) use self::feasible::is_convertible;
use self::feasible::{Risk, check};
pub(crate) use self::loose::loosen;
pub(crate) use self::unify::unify;
use self::unify::unify_at;
use crate::limits::with_stack;
use crate::number::Number;
use crate::value::{Action, Key, Kind, Marks, MixedTypes, Need, Reading, Type, Value, View};

/// Why a value does not convert. It never quotes the value, though its path may name keys.
#[derive(Clone, Debug)]
pub(crate) struct Mismatch {
    /// From the innermost step outwards.
    path: Vec<Key>,
    problem: Problem,
}

#[derive(Clone, Debug)]
enum Problem {
    Kind { found: Type, wanted: Type },
    Attribute(Text),
    Length { found: usize, wanted: usize },
    Text(&'static str),
}

impl From<Problem> for Mismatch {
    fn from(problem: Problem) -> Mismatch {
        Mismatch { path: Vec::new(), problem }
    }
}

impl From<MixedTypes> for Mismatch {
    fn from(_: MixedTypes) -> Mismatch {
        Problem::Text("the elements have no type in common").into()
    }
}

impl Mismatch {
    fn within(mut self, key: Key) -> Mismatch {
        self.path.push(key);
        self
    }

    /// A clause such as `at .ports[0], a number is required, not a bool`. Keys of a secret are left out.
    pub(crate) fn describe(&self, value: &Value) -> String {
        let mut out = String::new();
        if !self.path.is_empty() && !value.holds_secret() {
            let path: String = self.path.iter().rev().map(Key::to_string).collect();
            out = format!("at {path}, ");
        }
        let _ = match &self.problem {
            Problem::Kind { found, wanted } => {
                write!(out, "{} is required, not {}", wanted.with_article(), found.with_article())
            }
            Problem::Attribute(name) => write!(out, "the attribute {name:?} is required"),
            Problem::Length { found, wanted } => write!(out, "a tuple of {wanted} is required, not one of {found}"),
            Problem::Text(text) => write!(out, "{text}"),
        };
        out
    }
}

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
            crate::number::NumberError::TooLarge => Problem::Text("the number passes the limit of 1 million digits"),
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
        // OpenTofu forgets to convert the element type here, unless it turns out to know the elements.
        let unordered = Value::unknown(match value.is_undecided(Need::Shape) {
            true => unknown::fill_dynamic(&found, &wanted.without_optional()),
            false => Type::list(found.element_or_dynamic()),
        });
        return Ok(unordered.derived(Action::Conversion, None, || vec![(value.clone(), Reading::Whole)]));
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
        let risk = if found.is_collection() { Risk::None } else { Risk::MayFail };
        let shared = unify_at(&items.iter().map(Value::ty).collect::<Vec<_>>(), risk).ok_or(MixedTypes)?;
        items = items.iter().map(|item| apply(item, &shared)).collect::<Result<_, _>>()?;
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
