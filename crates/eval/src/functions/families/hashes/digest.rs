//! Digests of strings.

use md5::Md5;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use crate::functions::families::encodings::binary::to_base64;
use crate::functions::families::{STRING, UNKNOWN_STRING};
use crate::functions::{Call, Function, Outcome, Shape};
use crate::value::Value;

const fn digest(name: &'static str, body: fn(&Call) -> Outcome) -> Function {
    Function::new(name, &[STRING], Shape::String, body).never_null().unknowns(UNKNOWN_STRING)
}

pub(crate) const FUNCTIONS: &[Function] = &[
    digest("base64sha256", |call| in_base64::<Sha256>(call.str(0).as_bytes()))
        .doc("The SHA-256 digest of a string, in Base64.")
        .examples(&[r#"base64sha256("hello")"#]),
    digest("base64sha512", |call| in_base64::<Sha512>(call.str(0).as_bytes()))
        .doc("The SHA-512 digest of a string, in Base64.")
        .examples(&[r#"base64sha512("hello")"#]),
    digest("md5", |call| in_hex::<Md5>(call.str(0).as_bytes()))
        .doc("The MD5 digest of a string, in hexadecimal.")
        .examples(&[r#"md5("hello")"#]),
    digest("sha1", |call| in_hex::<Sha1>(call.str(0).as_bytes()))
        .doc("The SHA-1 digest of a string, in hexadecimal.")
        .examples(&[r#"sha1("hello")"#]),
    digest("sha256", |call| in_hex::<Sha256>(call.str(0).as_bytes()))
        .doc("The SHA-256 digest of a string, in hexadecimal.")
        .examples(&[r#"sha256("hello")"#]),
    digest("sha512", |call| in_hex::<Sha512>(call.str(0).as_bytes()))
        .doc("The SHA-512 digest of a string, in hexadecimal.")
        .examples(&[r#"sha512("hello")"#]),
];

pub(crate) fn in_hex<D: Digest>(bytes: &[u8]) -> Outcome {
    Ok(Value::string(hex::encode(D::digest(bytes))))
}

pub(crate) fn in_base64<D: Digest>(bytes: &[u8]) -> Outcome {
    to_base64(&D::digest(bytes))
}
