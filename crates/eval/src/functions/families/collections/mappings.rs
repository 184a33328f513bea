//! Functions that read or build maps and objects.

use std::collections::BTreeMap;

use presume_parser::Text;

use super::{Container, all_known, carried, container, outer_marks, sequence_of, wrong_kind};
use crate::convert::{convert, loosen};
use crate::functions::families::STRINGS;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::types::find_sorted;
use crate::value::{Marks, Reading, Type, Value};

const MAPPING: &str = "a map or object";
const STRING_LISTS: Shape = Shape::Map(&STRINGS);

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("keys", &[Parameter::new("map", Shape::Any).unknown().marked().reading(Reading::Shape)], Shape::Any, keys)
        .never_null()
        .doc("Gives the keys of a map, or the attribute names of an object, in sorted order.")
        .unknowns("Unknown values do not matter. Even an unknown object has known keys, since its type names them.")
        .examples(&["keys({ b = 1, a = unknown(string) })", "keys(unknown(map(string)))"]),
    Function::new("lookup", &[carried("map", Shape::Any).open(), Parameter::string("key").marked()], Shape::Any, lookup)
        .variadic(carried("default", Shape::Any).null().unknown().dynamic())
        .typed_by(lookup_type)
        .doc("Gives the value under a key, or the default if there is no such key. A null under the key is a value like any other.")
        .unknowns("Gives the value as it is, refinements included, whatever else is unknown; `try` does not.")
        .examples(&[r#"lookup({ a = "x", b = unknown(string) }, "a", "none")"#, r#"lookup({ a = "x" }, "b", "none")"#]),
    Function::new("merge", &[], Shape::Any, merge)
        .variadic(carried("maps", Shape::Any).null().dynamic().open())
        .typed_by(merge_type)
        .never_null()
        .doc("Combines maps and objects, skipping nulls; of values with one key, the last stays. It does not merge nested maps.")
        .unknowns("Unknown values stay under their keys. One unknown map makes the whole unknown.")
        .examples(&["merge({ a = 1, b = 2 }, null, { b = unknown(string) })", "merge({ a = 1 }, unknown(map(number)))"]),
    Function::new("transpose", &[Parameter::new("map", STRING_LISTS)], STRING_LISTS, transpose)
        .never_null()
        .doc("Turns a map of lists of strings inside out: each string becomes a key, with the keys that listed it.")
        .unknowns("Any unknown inside makes the whole unknown.")
        .examples(&[r#"transpose({ ann = ["dev", "ops"], bob = ["ops"] })"#]),
    Function::new("values", &[carried("map", Shape::Any)], Shape::Any, values)
        .typed_by(values_type)
        .never_null()
        .doc("Gives the values of a map or object, in the order of their sorted keys.")
        .unknowns("Unknown values stay in their places. An unknown map loses what was known of its length.")
        .examples(&["values({ b = 1, a = unknown(string) })"]),
    Function::new("zipmap", &[Parameter::new("keys", STRINGS).marked(), carried("values", Shape::Any)], Shape::Any, zipmap)
        .typed_by(zipmap_type)
        .never_null()
        .doc("Pairs each key with the value at the same position. Of values with one key, the last stays.")
        .unknowns("Unknown values stay under their keys. One unknown key makes the whole unknown.")
        .examples(&[r#"zipmap(["a", "b"], [1, unknown(number)])"#, r#"zipmap(["a", unknown(string)], [1, 2])"#]),
];

fn keys(call: &Call) -> Outcome {
    let mapping = &call.arguments[0];
    let names = || call.entries(0).iter().map(|(key, _)| Value::string(key.clone())).collect();
    let keys = match container(mapping) {
        Some(Container::Map) if mapping.is_known() => Value::list(Type::String, names()),
        Some(Container::Map) => Value::unknown(Type::list(Type::String)),
        Some(Container::Object)
            if !mapping.is_known()
                && let Type::Object(object) = mapping.ty() =>
        {
            Value::tuple(object.attributes().iter().map(|(name, _)| Value::string(name.clone())).collect())
        }
        Some(Container::Object) => Value::tuple(names()),
        _ => return Err(wrong_kind(call.arguments, 0, MAPPING)),
    };
    Ok(keys.with_marks(mapping.marks()))
}

fn lookup_type(arguments: &[Value]) -> Result<Type, Failure> {
    let (mapping, key, default) = (&arguments[0], &arguments[1], arguments.get(2));
    if arguments.len() > 3 {
        return Err(Failure::argument(3, "there can be only one default"));
    }
    match container(mapping) {
        Some(Container::Map) => {
            let element = mapping.ty().element_or_dynamic();
            default.map(|default| convert_default(default, &element)).transpose()?;
            Ok(element)
        }
        Some(Container::Object)
            if !mapping.is_known()
                && let (Type::Object(object), Some(name)) = (mapping.ty(), key.as_str()) =>
        {
            object.get(name).cloned().or_else(|| default.map(Value::ty)).ok_or_else(|| no_such_key(key))
        }
        Some(Container::Object) => Ok(Type::Dynamic),
        _ if mapping.as_open().is_some() => Ok(Type::Dynamic),
        _ => Err(wrong_kind(arguments, 0, MAPPING)),
    }
}

fn convert_default(default: &Value, element: &Type) -> Outcome {
    convert(default, element).map_err(|mismatch| {
        Failure::argument(2, format!("it must have the type of the map's values: {}", mismatch.describe(default)))
    })
}

fn no_such_key(key: &Value) -> Failure {
    Failure::argument(0, format!("it has no key {}", key.brief())).hint("a third argument gives a default")
}

fn lookup(call: &Call) -> Outcome {
    let (mapping, key) = (&call.arguments[0], call.str(1));
    let marks = outer_marks(&call.arguments[..2]);
    let found = match (mapping.get(key), mapping.as_open(), call.arguments.get(2)) {
        (Some(value), ..) => value.clone(),
        (_, Some(open), default)
            if default.is_none() && !call.arguments[1].holds_secret()
                || key == "id"
                || find_sorted(open.attributes(), key).is_some() =>
        {
            open.attribute(key)
        }
        // Only the schema tells whether the resource has this attribute.
        (_, Some(_), _) => Value::needing_schema(Type::NotSupplied, call.arguments),
        // What looks like an object may be a map, which would convert the default.
        (.., Some(default)) if marks.has(Marks::KIND_NOT_SUPPLIED) => loosen(default),
        (.., Some(default)) => convert_default(default, call.result_type)?,
        (.., None) => return Err(no_such_key(&call.arguments[1])),
    };
    Ok(found.with_marks(marks))
}

fn merge_type(arguments: &[Value]) -> Result<Type, Failure> {
    let (mut all_maps, mut has_unknown_keys) = (true, false);
    for (position, mapping) in arguments.iter().enumerate() {
        match container(mapping) {
            Some(Container::Map) => has_unknown_keys |= !mapping.is_known(),
            Some(Container::Object) => all_maps = false,
            _ if mapping.has_dynamic_type() => return Ok(Type::Dynamic),
            _ => return Err(wrong_kind(arguments, position, MAPPING)),
        }
    }
    if all_maps
        && let Some(shared) = arguments.first().map(Value::ty)
        && arguments.iter().all(|map| map.ty() == shared)
    {
        return Ok(shared);
    }
    if has_unknown_keys || all_known(arguments) {
        return Ok(Type::Dynamic);
    }
    check_merged_size(arguments)?;
    let attributes_of = |mapping: &Value| match mapping.as_unknown().map(|unknown| unknown.ty()) {
        Some(Type::Object(object)) => object.attributes().to_vec(),
        _ => mapping.as_mapping().unwrap_or_default().iter().map(|(key, value)| (key.clone(), value.ty())).collect(),
    };
    Ok(Type::object(arguments.iter().flat_map(attributes_of).collect()))
}

fn check_merged_size(mappings: &[Value]) -> Result<(), Limit> {
    Limit::check_elements(mappings.iter().map(|mapping| mapping.member_count().unwrap_or(mapping.deep_size())).sum())
}

fn merge(call: &Call) -> Outcome {
    check_merged_size(call.arguments)?;
    let mut entries = Vec::with_capacity(call.arguments.iter().filter_map(Value::member_count).sum());
    let mut last_open = None;
    let mut marks = Marks::NONE;
    for (position, mapping) in call.arguments.iter().enumerate().filter(|(_, mapping)| !mapping.is_null()) {
        marks |= mapping.marks();
        match mapping.as_mapping() {
            Some(more) => entries.extend_from_slice(more),
            // It may have any attribute, so it hides all earlier ones.
            None if let Some(open) = mapping.as_open() => {
                (entries, last_open) = (open.attributes().to_vec(), Some(open))
            }
            None => entries.extend(named_pairs(mapping).ok_or_else(|| wrong_kind(call.arguments, position, MAPPING))?),
        }
    }
    Ok(match last_open {
        Some(open) => Value::open(open.with_attributes(entries)).with_marks(marks),
        None => mapping_of(call.result_type, entries).with_marks(marks),
    })
}

/// After an untyped null, OpenTofu merges whatever yields string keys: a set of strings, or an empty list.
fn named_pairs(sequence: &Value) -> Option<Vec<(Text, Value)>> {
    sequence.as_sequence()?;
    sequence.pairs().map(|(key, value)| Some((key.as_text()?.clone(), value.clone()))).collect()
}

/// `entries` as a map if `ty` is a map type, and otherwise as an object.
fn mapping_of(ty: &Type, entries: Vec<(Text, Value)>) -> Value {
    match ty {
        Type::Map(element) => Value::map(Type::clone(element), entries),
        _ => Value::object(entries),
    }
}

fn transpose(call: &Call) -> Outcome {
    if !call.arguments[0].is_wholly_known() {
        return call.unknown();
    }
    let holds_null = || Failure::argument(0, "neither a list in it nor a string in one may be null");
    let mut owners: BTreeMap<&Text, Vec<Value>> = BTreeMap::new();
    for (key, list) in call.entries(0) {
        for item in list.as_sequence().ok_or_else(holds_null)? {
            owners.entry(item.as_text().ok_or_else(holds_null)?).or_default().push(Value::string(key.clone()));
        }
    }
    let entries = owners.into_iter().map(|(key, owners)| (key.clone(), Value::list(Type::String, owners)));
    Ok(mapping_of(call.result_type, entries.collect()))
}

fn values_type(arguments: &[Value]) -> Result<Type, Failure> {
    let mapping = &arguments[0];
    match container(mapping) {
        Some(Container::Map) => Ok(Type::list(mapping.ty().element_or_dynamic())),
        Some(Container::Object) if mapping.is_known() => Ok(Type::Dynamic),
        Some(Container::Object) => Ok(Type::tuple(mapping.ty().members().cloned().collect())),
        _ => Err(wrong_kind(arguments, 0, MAPPING)),
    }
}

fn values(call: &Call) -> Outcome {
    let mapping = &call.arguments[0];
    Ok(sequence_of(call.result_type, mapping.member_values().cloned().collect()).with_marks(mapping.marks()))
}

fn zipmap_type(arguments: &[Value]) -> Result<Type, Failure> {
    let (keys, values) = (&arguments[0], &arguments[1]);
    match container(values) {
        Some(Container::List) => Ok(Type::map(values.ty().element_or_dynamic())),
        Some(Container::Tuple)
            if !values.is_known()
                && keys.is_wholly_known()
                && let Type::Tuple(tuple) = values.ty() =>
        {
            Ok(Type::object(pair_up(keys, tuple.elements())?))
        }
        Some(Container::Tuple) => Ok(Type::Dynamic),
        _ => Err(wrong_kind(arguments, 1, "a list or tuple")),
    }
}

fn pair_up<T: Clone>(keys: &Value, values: &[T]) -> Result<Vec<(Text, T)>, Failure> {
    let keys = keys.as_sequence().unwrap_or_default();
    if keys.len() != values.len() {
        return Err(Failure::call(format!("the lists differ in length: {} and {}", keys.len(), values.len())));
    }
    let pairs = keys.iter().zip(values).map(|(key, value)| Some((key.as_text()?.clone(), value.clone())));
    pairs.collect::<Option<_>>().ok_or_else(|| Failure::argument(0, "a key must not be null"))
}

fn zipmap(call: &Call) -> Outcome {
    let (keys, marks) = (&call.arguments[0], outer_marks(call.arguments));
    if !keys.is_wholly_known() {
        return Ok(call.unknown()?.with_marks(marks));
    }
    Ok(mapping_of(call.result_type, pair_up(keys, call.items(1))?).with_marks(marks | keys.deep_marks()))
}
