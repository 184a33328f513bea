//! Functions that test, cut and join strings. Formatting and regular expressions have folders of their own.

mod case;

use unicode_segmentation::UnicodeSegmentation;

use super::{STRING, STRINGS};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::value::text::{first_graphemes, grapheme_count, has_one_byte_graphemes};
use crate::value::{Type, Value};

pub(super) const LOSES_PREFIX: &str =
    "An unknown argument gives an unknown that is not null. Any prefix that it had is lost.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("chomp", &[STRING], Shape::String, |call| Ok(Value::string(call.str(0).trim_end_matches(['\r', '\n']))))
        .never_null()
        .doc("Removes all line breaks from the end of a string.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"chomp("hello\r\n\n")"#]),
    Function::new("endswith", &[STRING, Parameter::string("suffix")], Shape::Bool, |call| Ok(call.str(0).ends_with(call.str(1)).into()))
        .never_null()
        .doc("Whether a string ends with a suffix.")
        .unknowns("An unknown argument gives an unknown that is not null. A plan never knows how an unknown string ends.")
        .examples(&[r#"endswith("main.tf", ".tf")"#, r#"endswith("${unknown(string)}.tf", ".tf")"#]),
    Function::new("indent", &[Parameter::number("spaces"), STRING], Shape::String, indent)
        .never_null()
        .doc("Puts spaces at the start of every line but the first.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"indent(2, "items:\n- a\n- b")"#]),
    Function::new("join", &[Parameter::string("separator")], Shape::String, join)
        .variadic(Parameter::new("lists", STRINGS))
        .never_null()
        .doc("Joins the elements of one or more lists, with a separator between them.")
        .unknowns("One unknown element makes the result unknown, with no prefix from the elements before it.")
        .examples(&[r#"join(", ", ["a", "b"], ["c"])"#, r#"join("-", ["app", unknown(string)])"#]),
    Function::new("lower", &[STRING.dynamic()], Shape::String, |call| Ok(Value::string(case::lower(call.str(0)))))
        .never_null()
        .doc("Makes every letter lower case.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"lower("Hello, МИР")"#]),
    Function::new("split", &[Parameter::string("separator"), STRING], STRINGS, split)
        .never_null()
        .doc("Cuts a string at each separator. An empty separator cuts it into code points.")
        .unknowns("An unknown argument gives an unknown list that is not null, of any length.")
        .examples(&[r#"split(",", "a,b,,c")"#, r#"split(",", "")"#]),
    Function::new("startswith", &[STRING.unknown(), Parameter::string("prefix")], Shape::Bool, startswith)
        .never_null()
        .doc("Whether a string starts with a prefix.")
        .unknowns("Known for an unknown string whose known prefix is at least as long as the one asked for.")
        .examples(&[r#"startswith("vpc-123", "vpc-")"#, r#"startswith("vpc-${unknown(string)}", "vpc")"#]),
    Function::new("strcontains", &[STRING, Parameter::string("part")], Shape::Bool, |call| Ok(call.str(0).contains(call.str(1)).into()))
        .doc("Whether one string occurs in another.")
        .unknowns("An unknown argument gives an unknown that may be null, even if a known prefix holds the answer.")
        .examples(&[r#"strcontains("eu-west-1", "west")"#]),
    Function::new("strrev", &[STRING.dynamic()], Shape::String, strrev)
        .never_null()
        .doc("Reverses the characters of a string. An accent stays on its letter.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"strrev("stressed")"#]),
    Function::new("substr", &[STRING.dynamic(), Parameter::number("offset").dynamic(), Parameter::number("length").dynamic()], Shape::String, substr)
        .never_null()
        .doc("Takes characters from a string. A negative offset counts from the end, and a negative length takes all the rest.")
        .unknowns("An unknown argument gives an unknown that is not null, even if the part lies within a known prefix.")
        .examples(&[r#"substr("eu-west-1", 3, 4)"#, r#"substr("eu-west-1", -1, -1)"#]),
    Function::new("title", &[STRING], Shape::String, |call| Ok(Value::string(case::title(call.str(0)))))
        .never_null()
        .doc("Makes the first letter of each word a capital.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"title("hello big-wide world")"#]),
    Function::new("trim", &[STRING, Parameter::string("characters")], Shape::String, trim)
        .never_null()
        .doc("Removes any of the given characters from both ends of a string.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"trim("?!hello!?", "!?")"#]),
    Function::new("trimprefix", &[STRING, Parameter::string("prefix")], Shape::String, |call| without(call, str::strip_prefix))
        .never_null()
        .doc("Removes a prefix once, if the string has it.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"trimprefix("https://example.com", "https://")"#]),
    Function::new("trimspace", &[STRING], Shape::String, |call| Ok(Value::string(call.str(0).trim())))
        .never_null()
        .doc("Removes white space, line breaks included, from both ends of a string.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"trimspace("  hello\n")"#]),
    Function::new("trimsuffix", &[STRING, Parameter::string("suffix")], Shape::String, |call| without(call, str::strip_suffix))
        .never_null()
        .doc("Removes a suffix once, if the string has it.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"trimsuffix("example.com.", ".")"#]),
    Function::new("upper", &[STRING.dynamic()], Shape::String, |call| Ok(Value::string(case::upper(call.str(0)))))
        .never_null()
        .doc("Makes every letter a capital, if it has a capital of one character.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"upper("Straße 5")"#]),
];

/// Replaces every occurrence of `part`, having first checked how large the result will be.
pub(super) fn replace_all(text: &str, part: &str, replacement: &str) -> Outcome {
    check_growth(text, part, replacement.len().saturating_sub(part.len()))?;
    Ok(Value::string(text.replace(part, replacement)))
}

/// Checks the size of `text` once each occurrence of `part` has grown by `growth` bytes.
fn check_growth(text: &str, part: &str, growth: usize) -> Result<(), Limit> {
    let check = |count: usize| Limit::check_bytes(count.saturating_mul(growth).saturating_add(text.len()));
    check(text.len() + 1).or_else(|_| check(text.matches(part).count()))
}

fn indent(call: &Call) -> Outcome {
    let spaces = call.count(0)?;
    let text = call.str(1);
    Limit::check_bytes(spaces)?;
    check_growth(text, "\n", spaces)?;
    Ok(Value::string(text.replace('\n', &("\n".to_owned() + &" ".repeat(spaces)))))
}

fn join(call: &Call) -> Outcome {
    if call.arguments.len() == 1 {
        return Err(Failure::call("it needs at least one list"));
    }
    if !call.arguments.iter().all(Value::is_wholly_known) {
        return call.unknown();
    }
    let separator = call.str(0);
    let (mut parts, mut bytes) = (Vec::new(), 0);
    for position in 1..call.arguments.len() {
        for item in call.items(position) {
            let part = item.as_str().ok_or_else(|| Failure::argument(position, "its elements must not be null"))?;
            bytes += part.len() + separator.len();
            Limit::check_bytes(bytes - separator.len())?;
            parts.push(part);
        }
    }
    Ok(Value::string(parts.join(separator)))
}

fn split(call: &Call) -> Outcome {
    let (separator, text) = (call.str(0), call.str(1));
    // An empty separator matches at both ends as well, where OpenTofu does not cut.
    let parts = || text.split(separator).filter(|part| !(part.is_empty() && separator.is_empty()));
    Limit::check_elements(text.len() + 1).or_else(|_| Limit::check_elements(parts().count()))?;
    Ok(Value::list(Type::String, parts().map(Value::string).collect()))
}

fn startswith(call: &Call) -> Outcome {
    let wanted = call.str(1);
    let Some(unknown) = call.arguments[0].as_unknown() else { return Ok(call.str(0).starts_with(wanted).into()) };
    let known = &unknown.refinements().prefix;
    if known.len() < wanted.len() { call.unknown() } else { Ok(known.starts_with(wanted).into()) }
}

fn strrev(call: &Call) -> Outcome {
    let text = call.str(0);
    if has_one_byte_graphemes(text) {
        return Ok(Value::string(text.chars().rev().collect::<String>()));
    }
    // Finding characters from the end takes quadratic time in a run of flags.
    let mut reversed = vec![0; text.len()];
    for (at, character) in text.grapheme_indices(true) {
        reversed[text.len() - at - character.len()..][..character.len()].copy_from_slice(character.as_bytes());
    }
    Ok(Value::string(String::from_utf8_lossy(&reversed)))
}

fn substr(call: &Call) -> Outcome {
    let (text, offset, length) = (call.str(0), call.integer(1)?, call.integer(2)?);
    let distance = offset.unsigned_abs() as usize;
    let skipped = if offset < 0 { grapheme_count(text).saturating_sub(distance) } else { distance };
    let rest = &text[first_graphemes(text, skipped).len()..];
    // After a negative offset, OpenTofu takes a length of zero to mean all the rest.
    let takes_all = length < 0 || length == 0 && offset < 0;
    Ok(Value::string(if takes_all { rest } else { first_graphemes(rest, length as usize) }))
}

fn trim(call: &Call) -> Outcome {
    let mut characters: Vec<char> = call.str(1).chars().collect();
    characters.sort_unstable();
    Ok(Value::string(call.str(0).trim_matches(|c| characters.binary_search(&c).is_ok())))
}

fn without<'a>(call: &Call<'a>, strip: impl Fn(&'a str, &'a str) -> Option<&'a str>) -> Outcome {
    Ok(strip(call.str(0), call.str(1)).map_or_else(|| call.arguments[0].clone(), Value::string))
}
