//! Fills the verbs of a specification with values that are wholly known.

use std::iter::repeat_n;

use super::numeral;
use super::verb::{Part, Verb};
use crate::convert::convert;
use crate::functions::Failure;
use crate::functions::families::encodings::json::to_json;
use crate::limits::Limit;
use crate::number::{MAX_DIGITS, Notation};
use crate::value::text::{first_graphemes, grapheme_count};
use crate::value::{Kind, Type, Value};

pub(crate) fn render(parts: &[Part], values: &[Value]) -> Result<String, Failure> {
    let (mut output, mut used) = (String::with_capacity(64), 0);
    for part in parts {
        match part {
            Part::Text(text) => output.push_str(text),
            Part::Malformed => {
                return Err(
                    Failure::argument(0, "it has a `%` that starts no verb").hint("write %% for a percent sign")
                );
            }
            Part::Verb(verb) => {
                let value = values
                    .get(verb.index)
                    .ok_or_else(|| Failure::argument(0, "it has a verb with no value to format"))?;
                used = used.max(verb.index + 1);
                write(verb, value, &mut output)?;
                Limit::check_bytes(output.len())?;
            }
        }
    }
    if used < values.len() {
        return Err(Failure::argument(used + 1, "no verb in the specification uses it"));
    }
    Ok(output)
}

fn write(verb: &Verb, value: &Value, output: &mut String) -> Result<(), Failure> {
    let refuse = |reason| Failure::argument(verb.index + 1, reason);
    let converted = |ty| convert(value, &ty).ok();
    let number = || {
        let number = converted(Type::Number).and_then(|value| value.as_number().cloned());
        let number = number.ok_or_else(|| refuse("its verb needs a number"))?;
        if verb.precision > Some(MAX_DIGITS) { Err(Failure::from(Limit::Digits)) } else { Ok(number) }
    };
    Limit::check_bytes(output.len().saturating_add(verb.width))?;
    match (verb.letter, value.kind()) {
        ('v', Kind::String(text)) if !verb.flags.alternate => pad(verb, text, output),
        ('v', Kind::Number(number)) if !verb.flags.alternate => {
            pad(verb, &number.to_text(Notation::General, None), output)
        }
        ('v', _) => pad(verb, &to_json(value)?, output),
        (_, Kind::Null(_)) => return Err(refuse("only %v can format null")),
        ('t', _) => {
            let truth = converted(Type::Bool).and_then(|value| value.as_bool());
            output.push_str(if truth.ok_or_else(|| refuse("its verb needs a bool"))? { "true" } else { "false" });
        }
        ('b' | 'd' | 'o' | 'x' | 'X', _) => {
            numeral::integer(
                verb,
                number()?.to_integer().ok_or_else(|| refuse("its verb needs a whole number"))?,
                output,
            );
        }
        ('e' | 'E' | 'f' | 'g' | 'G', _) => numeral::float(verb, &number()?, output),
        ('s' | 'q', _) => {
            let string = converted(Type::String)
                .ok_or_else(|| refuse("its verb needs a string").hint("%v formats any value"))?;
            let text = string.as_str().unwrap_or_default();
            let text = verb.precision.filter(|&count| count > 0).map_or(text, |count| first_graphemes(text, count));
            match verb.letter {
                'q' => pad(verb, &to_json(&Value::string(text))?, output),
                _ => pad(verb, text, output),
            }
        }
        _ => return Err(Failure::argument(0, "it has a verb other than v, t, b, d, o, x, X, e, E, f, g, G, s and q")),
    }
    Ok(())
}

fn pad(verb: &Verb, text: &str, output: &mut String) {
    let missing = if verb.width == 0 { 0 } else { verb.width.saturating_sub(grapheme_count(text)) };
    let (before, after) = if verb.flags.left { (0, missing) } else { (missing, 0) };
    let filler = if verb.flags.zero { '0' } else { ' ' };
    output.extend(repeat_n(filler, before));
    output.push_str(text);
    output.extend(repeat_n(filler, after));
}
