//! What a scalar means to OpenTofu, which mixes the bools of YAML 1.1 with the numbers of 1.2.

use std::sync::LazyLock;

use jiff::SignedDuration;
use regex::Regex;

use crate::functions::families::encodings::binary::decode_base64;
use crate::functions::families::time::moment::{Moment, Syntax};
use crate::functions::{Failure, Outcome};
use crate::number::{Number, NumberError};
use crate::value::{Type, Value};

pub(crate) const TAG_PREFIX: &str = "tag:yaml.org,2002:";

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)^(?:0o[0-7]+|0x[[:xdigit:]]+|[-+]?(?:\.\d+|\d+\.?\d*)(?:[eE][-+]?\d+)?)$")
        .expect("the pattern is valid")
});

static TIMESTAMP: LazyLock<Regex> = LazyLock::new(|| {
    let clock = r"(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?";
    Regex::new(&format!(r"(?-u)^(\d{{4}})-(\d\d?)-(\d\d?)(?:([Tt]| +){clock}(Z|[+-]\d\d:\d\d)?)?$"))
        .expect("the pattern is valid")
});

pub(crate) fn resolve(tag: Option<&str>, text: &str, is_quoted: bool) -> Outcome {
    let kind = match tag.map(|tag| (tag, tag.strip_prefix(TAG_PREFIX))) {
        None => "",
        Some((_, Some(kind @ ("str" | "binary" | "bool" | "int" | "float" | "null" | "timestamp")))) => kind,
        Some((tag, _)) => return Err(Failure::call(format!("the tag {tag} is not supported"))),
    };
    // Text that starts like a keyword or a number goes by its looks first, whatever its tag.
    if !matches!(kind, "str" | "binary")
        && text.bytes().next().is_none_or(|first| b"+-.0123456789yYnNtTfFoO~".contains(&first))
    {
        if is_quoted {
            return Ok(Value::string(text));
        }
        if let Some(value) = by_looks(kind, text)? {
            return Ok(value);
        }
    }
    let value = match kind {
        "int" | "float" => number(&text.replace('_', ""))?,
        "null" => Some(Value::null(Type::Dynamic)),
        "binary" if decode_base64(text).is_none() => None,
        "bool" | "timestamp" => None,
        _ => Some(Value::string(text)),
    };
    value.ok_or_else(|| Failure::call(format!("the text does not fit its tag !!{kind}")))
}

fn by_looks(kind: &str, text: &str) -> Result<Option<Value>, Failure> {
    Ok(Some(match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => true.into(),
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => false.into(),
        "" | "~" | "null" | "Null" | "NULL" => Value::null(Type::Dynamic),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Number::infinity(false).into(),
        "-.inf" | "-.Inf" | "-.INF" => Number::infinity(true).into(),
        ".nan" | ".NaN" | ".NAN" if kind.is_empty() => return Err(Failure::call("NaN is not a number in OpenTofu")),
        _ if text.starts_with(char::is_alphabetic) => return Ok(None),
        _ if text.starts_with('.') => return number(text),
        _ if NUMBER.is_match(text) => number(text)?.ok_or(Failure::call("the number does not fit in 64 bits"))?,
        _ => return Ok(timestamp(text).filter(|_| matches!(kind, "" | "timestamp"))),
    }))
}

fn number(text: &str) -> Result<Option<Value>, Failure> {
    match Number::parse(text) {
        Ok(number) => Ok(Some(number.into())),
        Err(NumberError::Syntax) => Ok(integer_with_base(text).map(Value::from)),
        Err(error) => Err(error.into()),
    }
}

fn integer_with_base(text: &str) -> Option<Number> {
    let (base, digits) = text.strip_prefix(['+', '-']).unwrap_or(text).split_at_checked(2)?;
    let radix = match base {
        "0x" | "0X" => 16,
        "0o" | "0O" => 8,
        "0b" | "0B" => 2,
        _ => return None,
    };
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    match i64::try_from(if text.starts_with('-') { -magnitude } else { magnitude }) {
        Ok(value) => Some(value.into()),
        Err(_) if text.starts_with('0') => Number::from_integer(magnitude.into()).ok(),
        Err(_) => None,
    }
}

/// A date, with or without a time, becomes an RFC 3339 string in whole seconds.
fn timestamp(text: &str) -> Option<Value> {
    let parts = TIMESTAMP.captures(text)?;
    let [year, month, day, separator, hour, minute, second, zone] =
        std::array::from_fn(|group| parts.get(group + 1).map_or("", |part| part.as_str()));
    if separator.eq_ignore_ascii_case("t") == zone.is_empty() {
        return None;
    }
    let zone = if zone.is_empty() { "Z" } else { zone };
    let padded = format!("{year}-{month:0>2}-{day:0>2}T{hour:0>2}:{minute:0>2}:{second:0>2}{zone}");
    Some(Value::string(Moment::parse(&padded, Syntax::Lenient).ok()?.text_after(SignedDuration::ZERO)))
}
