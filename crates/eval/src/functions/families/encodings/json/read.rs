//! JSON text to a value, in one pass and without recursion.

use std::borrow::Cow;
use std::sync::LazyLock;

use json_event_parser::{JsonEvent, JsonSyntaxError, LowLevelJsonParser};
use presume_parser::Text;
use regex::{Captures, Regex};

use super::super::Budget;
use crate::functions::{Failure, Outcome};
use crate::limits::{Limit, MAX_NESTING};
use crate::number::Number;
use crate::value::text::normalize;
use crate::value::{Type, Value};

pub(crate) fn read(text: &str) -> Outcome {
    if text.starts_with('\u{feff}') {
        return Err(Failure::call("the text starts with a byte order mark, which JSON does not allow")
            .hint("save the file as UTF-8 without the mark, or remove it with trimprefix(text, \"\\ufeff\")"));
    }
    // Half of a surrogate pair is rare, so it is looked for only in text that was refused.
    parse(text).or_else(|failure| match (&failure, replace_lone_surrogates(text)) {
        (Failure::Invalid { .. }, Cow::Owned(repaired)) => parse(&repaired),
        _ => Err(failure),
    })
}

fn replace_lone_surrogates(text: &str) -> Cow<'_, str> {
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\\\\|\\u(?i-u:d[89ab][0-9a-f]{2})\\u(?i-u:d[c-f][0-9a-f]{2})|(\\u(?i-u:d[89a-f][0-9a-f]{2}))")
            .expect("the pattern is valid")
    });
    ESCAPES
        .replace_all(text, |escape: &Captures| if escape.get(1).is_some() { r"\ufffd" } else { &escape[0] }.to_owned())
}

fn parse(text: &str) -> Outcome {
    let (mut parser, mut rest, mut budget) = (LowLevelJsonParser::new(), text.as_bytes(), Budget::default());
    // The members of all open arrays and objects, and where those of each begin.
    let (mut keys, mut values, mut starts) = (Vec::<Text>::new(), Vec::new(), Vec::new());
    loop {
        let step = parser.parse_next(rest, true);
        rest = &rest[step.consumed_bytes..];
        let value = match step.event.ok_or(Failure::call("the text has no JSON value"))?.map_err(syntax_error)? {
            JsonEvent::Null => Value::null(Type::Dynamic),
            JsonEvent::Boolean(value) => value.into(),
            JsonEvent::Number(digits) => Number::parse(&digits)?.into(),
            JsonEvent::String(text) => Value::string(&*text),
            JsonEvent::ObjectKey(key) => {
                keys.push(Text::from(&*key));
                continue;
            }
            JsonEvent::StartArray | JsonEvent::StartObject if starts.len() == MAX_NESTING => {
                return Err(Limit::ValueNesting.into());
            }
            JsonEvent::StartArray | JsonEvent::StartObject => {
                starts.push(values.len());
                continue;
            }
            JsonEvent::EndArray => Value::tuple(values.drain(starts.pop().unwrap_or(0)..).collect()),
            JsonEvent::EndObject => {
                let members = values.drain(starts.pop().unwrap_or(0)..);
                object(keys.drain(keys.len() - members.len()..).zip(members).collect())?
            }
        };
        if starts.is_empty() {
            // OpenTofu stops reading at a closing bracket too many.
            return match rest.iter().find(|byte| !b" \t\r\n".contains(byte)) {
                None | Some(b']' | b'}') => Ok(value),
                Some(_) => Err(Failure::call("more text follows the JSON value")),
            };
        }
        budget.spend(1)?;
        values.push(value);
    }
}

fn object(mut entries: Vec<(Text, Value)>) -> Outcome {
    if entries.iter().any(|(key, _)| !key.is_ascii() && normalize(key.clone()) != *key) {
        return Err(Failure::call("a key is not in Unicode's normal form C, which OpenTofu cannot read"));
    }
    entries.sort_by(|a, b| a.0.as_str().cmp(b.0.as_str()));
    match entries.array_windows().find(|[a, b]| a.0 == b.0 && a.1.ty() != b.1.ty()) {
        Some([(key, _), _]) => Err(Failure::call(format!("an object has the key {key:?} twice, with different types"))),
        None => Ok(Value::object(entries)),
    }
}

fn syntax_error(error: JsonSyntaxError) -> Failure {
    let at = error.location().start;
    Failure::call(format!(
        "the text is not JSON at line {}, column {}: {}",
        at.line + 1,
        at.column + 1,
        error.message()
    ))
}
