//! UUIDs, and the password hash, which like a random UUID differs on each call.

use uuid::Uuid;

use crate::functions::families::{STRING, UNKNOWN_STRING};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::value::{Reason, Type, Value};

const IMPURE: &str = "Always unknown during plan, though not null, because apply gives another result each time.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("bcrypt", &[STRING], Shape::String, impure)
        .variadic(Parameter::number("cost"))
        .never_null()
        .doc("Hashes a password with bcrypt and a random salt. The cost is 10 unless one is given.")
        .unknowns(IMPURE)
        .examples(&[r#"bcrypt("correct horse")"#]),
    Function::new("uuid", &[], Shape::String, impure)
        .never_null()
        .doc("A random identifier in the form of a UUID.")
        .unknowns(IMPURE)
        .examples(&["uuid()"]),
    Function::new("uuidv5", &[Parameter::string("namespace"), Parameter::string("name")], Shape::String, named)
        .never_null()
        .doc("The version 5 UUID of a name. The namespace is `dns`, `url`, `oid`, `x500` or a UUID.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"uuidv5("dns", "example.com")"#]),
];

fn impure(call: &Call) -> Outcome {
    Ok(call.context.borrow().origin(Type::String, Reason::Impure))
}

fn named(call: &Call) -> Outcome {
    let namespace = match call.str(0) {
        "dns" => Uuid::NAMESPACE_DNS,
        "url" => Uuid::NAMESPACE_URL,
        "oid" => Uuid::NAMESPACE_OID,
        "x500" => Uuid::NAMESPACE_X500,
        text => parse_uuid(text).ok_or(Failure::argument(0, "it must be dns, url, oid, x500 or a UUID"))?,
    };
    Ok(Value::string(Uuid::new_v5(&namespace, call.str(1).as_bytes()).to_string()))
}

/// OpenTofu takes any two bytes for the braces, and `urn:uuid:` in any case.
fn parse_uuid(text: &str) -> Option<Uuid> {
    let bare = match text.as_bytes() {
        [_, inner @ .., _] if inner.len() == 36 => inner,
        bytes if bytes.len() == 45 && bytes[..9].eq_ignore_ascii_case(b"urn:uuid:") => &bytes[9..],
        bytes => bytes,
    };
    Uuid::try_parse_ascii(bare).ok()
}
