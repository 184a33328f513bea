//! Reading and replacing one part of a value.

use ecow::eco_format;
use presume_parser::{Text, quote};

use super::{Key, Kind, OpenObject, Type, Value};
use crate::limits::with_stack;

/// The part at `path`, with the marks of all that is around it.
pub(crate) fn value_at(value: &Value, path: &[Key]) -> Option<Value> {
    path.iter().try_fold(value.clone(), |whole, key| Some(member(&whole, key)?.with_marks(whole.marks())))
}

/// A placeholder keeps what is set in one of its instances under the key as an address writes it.
fn instance_name(open: &OpenObject, key: &Key) -> Option<Text> {
    match key {
        Key::Index(index) if open.is_placeholder() => Some(eco_format!("[{index}]")),
        Key::Name(name) if name.starts_with('[') => Some(name.clone()),
        _ => None,
    }
}

impl Key {
    /// The key under which a placeholder keeps its instance `["name"]`.
    pub(crate) fn of_placeholder_instance(name: &str) -> Key {
        Key::Name(eco_format!("[{}]", quote(name)))
    }
}

fn member(whole: &Value, key: &Key) -> Option<Value> {
    match (whole.kind(), key) {
        (Kind::List(_) | Kind::Tuple(_), Key::Index(index)) => whole.as_sequence()?.get(*index).cloned(),
        (Kind::Unknown(unknown), _) => match (unknown.open(), key, unknown.ty()) {
            (Some(open), ..) if let Some(name) = instance_name(open, key) => Some(open.instance(&name)),
            (Some(open), Key::Name(name), _) => Some(open.attribute(name)),
            (None, Key::Name(name), Type::Object(object)) => Some(whole.retyped(object.get(name)?.clone())),
            _ => None,
        },
        (_, Key::Name(name)) => whole.get(name).cloned(),
        _ => None,
    }
}

/// The value with `part` at `path`, if there is such a place. A map takes a new key.
pub(crate) fn replace_at(whole: &Value, path: &[Key], part: Value) -> Option<Value> {
    let Some((key, rest)) = path.split_first() else { return Some(part) };
    let part = if rest.is_empty() { part } else { with_stack(|| replace_at(&member(whole, key)?, rest, part))? };
    let with_entry = |entries: &[(Text, Value)], name: &Text| [entries, &[(name.clone(), part.clone())]].concat();
    let replaced = match (whole.kind(), key) {
        (Kind::List(_) | Kind::Tuple(_), Key::Index(index)) => {
            let mut items = whole.as_sequence()?.to_vec();
            *items.get_mut(*index)? = part;
            match whole.ty() {
                Type::List(element) => Value::infer_list(items, &element).ok()?,
                _ => Value::tuple(items),
            }
        }
        (Kind::Object(_), Key::Name(name)) => Value::object(with_entry(whole.as_mapping()?, name)),
        (Kind::Map(_), Key::Name(name)) => {
            Value::infer_map(with_entry(whole.as_mapping()?, name), &Type::Dynamic).ok()?
        }
        (Kind::Unknown(unknown), _) => match (unknown.open(), key, unknown.ty()) {
            (Some(open), ..) if let Some(name) = instance_name(open, key) => {
                Value::open(open.with_attributes(with_entry(open.attributes(), &name)))
            }
            (Some(open), Key::Name(name), _) => Value::open(open.with_attributes(with_entry(open.attributes(), name))),
            (None, Key::Name(name), Type::Object(object)) => {
                let spread = object.attributes().iter().map(|(name, ty)| (name.clone(), whole.retyped(ty.clone())));
                Value::object(with_entry(&spread.collect::<Vec<_>>(), name))
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(replaced.with_marks(whole.marks()))
}
