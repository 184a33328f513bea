//! `yamldecode` and `yamlencode`.

mod events;
mod masks;
mod read;
mod scalar;
mod write;

use super::encode_with;
use crate::functions::families::STRING;
use crate::functions::{Call, Function, Outcome, Parameter, Shape};
use crate::value::Value;

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("yamldecode", &[STRING], Shape::Any, |call| read::read(call.str(0)))
        .doc(
            "Reads one YAML document as tuples, objects and primitive values, with its aliases and `<<` merges. \
             Without quotes, `yes`, `no`, `on`, `off`, `y` and `n` are bools, even as keys.",
        )
        .unknowns("An unknown text gives an unknown of unknown type.")
        .examples(&[r#"yamldecode("name: web\nports: [80, 443]")"#, r#"yamldecode("[no, \"no\"]")"#]),
    Function::new("yamlencode", &[Parameter::anything("value").marked()], Shape::String, encode)
        .doc("Writes a value as YAML in block style, with sorted keys and quoted strings.")
        .unknowns("One unknown anywhere makes the whole text unknown. It has no prefix and may be null.")
        .examples(&[r#"yamlencode({ name = "web", ports = [80, 443] })"#]),
];

fn encode(call: &Call) -> Outcome {
    encode_with(
        call,
        |value| if value.is_wholly_known() { Ok(Value::string(write::write(value)?)) } else { call.unknown() },
    )
}
