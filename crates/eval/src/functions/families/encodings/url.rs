//! The escapes of a URL's query.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::string_of_bytes;
use crate::functions::families::{STRING, UNKNOWN_STRING};
use crate::functions::{Call, Failure, Function, Outcome, Shape};
use crate::limits::Limit;
use crate::value::Value;

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("urldecode", &[STRING], Shape::String, decode)
        .never_null()
        .doc("Reads text that is escaped for the query of a URL: `%XX` is a byte and `+` a space.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"urldecode("a+b%26c")"#]),
    Function::new("urlencode", &[STRING], Shape::String, encode)
        .never_null()
        .doc("Escapes text for the query of a URL. A space becomes `+`; ASCII letters, digits and `-_.~` stay.")
        .unknowns(UNKNOWN_STRING)
        .examples(&[r#"urlencode("a b&c")"#]),
];

fn encode(call: &Call) -> Outcome {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b' ');
    Limit::check_bytes(utf8_percent_encode(call.str(0), ESCAPED).map(str::len).sum())?;
    Ok(Value::string(utf8_percent_encode(call.str(0), ESCAPED).to_string().replace(' ', "+")))
}

fn decode(call: &Call) -> Outcome {
    let text = call.str(0);
    let is_escape = |rest: &str| rest.get(..2).is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_hexdigit()));
    if !text.split('%').skip(1).all(is_escape) {
        return Err(Failure::argument(0, "each % must have two hexadecimal digits after it"));
    }
    Ok(string_of_bytes(&percent_decode_str(&text.replace('+', " ")).collect::<Vec<_>>()))
}
