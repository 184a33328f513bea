//! `jsondecode` and `jsonencode`.

mod read;
mod write;

use super::encode_with;
use crate::functions::families::STRING;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::value::{Refinements, Type, Value};

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("jsondecode", &[STRING], Shape::Any, |call| read::read(call.str(0)))
        .typed_by(type_from_prefix)
        .doc("Reads JSON. Arrays become tuples, objects stay objects, and numbers keep all their digits.")
        .unknowns("The result is unknown. So is its type, unless the known prefix starts a string, number or bool.")
        .examples(&[r#"jsondecode("{\"ports\": [80, 443]}")"#, r#"jsondecode("\"${unknown(string)}\"")"#]),
    Function::new("jsonencode", &[Parameter::anything("value").marked()], Shape::String, encode)
        .never_null()
        .doc("Writes a value as JSON on one line, with sorted keys. `<`, `>` and `&` are escaped.")
        .unknowns(
            "One unknown anywhere makes the whole text unknown. Its first character is known if the value is not null.",
        )
        .examples(&[r#"jsonencode({ name = "web", ports = [80, 443] })"#, "jsonencode({ id = unknown(string) })"]),
];

pub(crate) use self::write::write as to_json;

fn type_from_prefix(arguments: &[Value]) -> Result<Type, Failure> {
    let prefix = arguments[0].as_unknown().map_or("", |unknown| &unknown.refinements().prefix);
    match prefix.trim_start().chars().next() {
        None | Some('{' | '[' | 'n') => Ok(Type::Dynamic),
        Some('"') => Ok(Type::String),
        Some('t' | 'f') => Ok(Type::Bool),
        Some('-' | '.' | '0'..='9') => Ok(Type::Number),
        Some(_) => Err(Failure::argument(0, "no JSON text starts as this string is known to")),
    }
}

fn encode(call: &Call) -> Outcome {
    encode_with(call, |value| {
        if value.is_wholly_known() {
            return Ok(Value::string(to_json(value)?));
        }
        let prefix = match value.ty() {
            _ if !value.is_surely_not_null() => "",
            Type::String => "\"",
            ty if ty.is_mapping() => "{",
            ty if ty.is_sequence() => "[",
            _ => "",
        };
        Ok(Value::unknown(Type::String).refined(&Refinements::starting_with(prefix)))
    })
}
