//! Base64 and gzip.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD};
use flate2::Compression;
use flate2::bufread::{GzEncoder, MultiGzDecoder};

use super::string_of_bytes;
use crate::functions::families::{STRING, UNKNOWN_STRING};
use crate::functions::{Call, Failure, Function, Outcome, Shape};
use crate::limits::{Limit, MAX_BYTES};
use crate::value::Value;

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("base64decode", &[STRING.marked()], Shape::String, decode)
        .never_null()
        .doc("Decodes Base64 with padding. The bytes must be UTF-8 text.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"base64decode("aGVsbG8=")"#]),
    Function::new("base64encode", &[STRING], Shape::String, |call| to_base64(call.str(0).as_bytes()))
        .never_null()
        .doc("Encodes the UTF-8 bytes of a string as Base64.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"base64encode("hello")"#]),
    Function::new("base64gunzip", &[STRING.marked()], Shape::String, gunzip)
        .never_null()
        .doc("Decodes Base64 and unpacks the gzip data in it.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"base64gunzip(base64gzip("hello"))"#]),
    Function::new("base64gzip", &[STRING], Shape::String, gzip)
        .never_null()
        .doc("Packs a string with gzip and encodes that as Base64. The bytes differ from OpenTofu's, but unpack to the same text.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"base64gzip("hello")"#]),
];

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, PAD.with_decode_allow_trailing_bits(true));

pub(crate) fn to_base64(bytes: &[u8]) -> Outcome {
    Limit::check_bytes(bytes.len() / 3 * 4)?;
    Ok(Value::string(BASE64.encode(bytes)))
}

/// Line breaks may stand anywhere.
pub(super) fn decode_base64(text: &str) -> Option<Vec<u8>> {
    let joined = match memchr::memchr2(b'\r', b'\n', text.as_bytes()) {
        Some(_) => Cow::Owned(text.replace(['\r', '\n'], "")),
        None => Cow::Borrowed(text),
    };
    BASE64.decode(&*joined).ok()
}

/// Decodes the first argument.
pub(crate) fn from_base64(call: &Call) -> Result<Vec<u8>, Failure> {
    decode_base64(call.str(0)).ok_or_else(|| {
        Failure::argument(
            0,
            "it is not Base64, which has only A-Z, a-z, 0-9, + and /, padded with = to a multiple of 4",
        )
    })
}

fn decode(call: &Call) -> Outcome {
    let text = String::from_utf8(from_base64(call)?).map_err(|_| {
        Failure::call("the decoded bytes are not UTF-8 text").hint("textdecodebase64 reads other text encodings")
    })?;
    Ok(Value::string(text).with_marks(call.arguments[0].marks()))
}

fn gzip(call: &Call) -> Outcome {
    let mut packed = Vec::new();
    GzEncoder::new(call.str(0).as_bytes(), Compression::default())
        .read_to_end(&mut packed)
        .map_err(|error| Failure::call(error.to_string()))?;
    to_base64(&packed)
}

fn gunzip(call: &Call) -> Outcome {
    let mut bytes = Vec::new();
    MultiGzDecoder::new(&from_base64(call)?[..])
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| Failure::call("the decoded bytes are not gzip data, or are cut short or damaged"))?;
    Limit::check_bytes(bytes.len())?;
    Ok(string_of_bytes(&bytes).with_marks(call.arguments[0].marks()))
}
