//! Functions that take a regular expression.

mod class;
mod compiled;
mod matcher;
mod translate;

use std::rc::Rc;

use self::compiled::{Pattern, Piece};
use self::matcher::Matches;
use super::STRING;
use super::string::{LOSES_PREFIX, replace_all};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::value::{Summary, Type, Value};

const PATTERN: Parameter = Parameter::string("pattern");

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("regex", &[PATTERN, STRING], Shape::Any, regex)
        .typed_by(match_type)
        .never_null()
        .doc("The first match of a pattern in RE2 syntax: a string, a tuple of its groups, or an object of its named groups. No match is an error.")
        .unknowns("An unknown string gives an unknown of the type that the pattern implies, whatever its prefix. An unknown pattern leaves the type unknown too.")
        .examples(&[r#"regex("[a-z]+", "12abc34")"#, r#"regex("(?P<major>\\d+)\\.(?P<minor>\\d+)", "v1.13")"#, r#"regex("(a)(b)", unknown(string))"#]),
    Function::new("regexall", &[PATTERN, STRING], Shape::List(&Shape::Any), regexall)
        .typed_by(|arguments| match_type(arguments).map(Type::list))
        .never_null()
        .doc("Every match of a pattern, each as `regex` gives it. The list is empty if there is none.")
        .unknowns("An unknown argument gives an unknown list that is not null, of any length.")
        .examples(&[r#"regexall("[a-z]+", "12abc34de")"#, r#"length(regexall("^vpc-", "subnet-1")) > 0"#]),
    Function::new("replace", &[STRING, Parameter::string("search"), Parameter::string("replacement")], Shape::String, replace)
        .never_null()
        .doc("Replaces every occurrence of a string. Between slashes, the search is a pattern, and `$1` or `$name` in the replacement stands for a group.")
        .unknowns(LOSES_PREFIX)
        .examples(&[r#"replace("a.b.c", ".", "-")"#, r#"replace("main.tf", "/(\\w+)\\.(\\w+)/", "$2: $1")"#]),
];

fn compile(source: &str, position: usize) -> Result<Rc<Pattern>, Failure> {
    Pattern::compile(source)
        .map_err(|mistake| Failure::argument(position, "it is not a valid regular expression").hint(mistake))
}

/// The type of one match, which the groups of the pattern decide.
fn match_type(arguments: &[Value]) -> Result<Type, Failure> {
    let Some(source) = arguments[0].as_str() else { return Ok(Type::Dynamic) };
    let pattern = compile(source, 0)?;
    if !pattern.names.is_sorted_by(|a, b| a.is_some() == b.is_some()) {
        return Err(Failure::argument(0, "it must not mix named and unnamed groups")
            .hint("write (?:...) for a group whose text is not needed"));
    }
    Ok(match pattern.names.first() {
        None => Type::String,
        Some(_) => groups(&pattern, None).ty(),
    })
}

/// The groups of a match, with null for each that took no part in it.
fn groups(pattern: &Pattern, found: Option<&Matches>) -> Value {
    let values = (1..=pattern.names.len()).map(|group| match found.and_then(|found| found.group(group)) {
        Some(text) => Value::string(text),
        None => Value::null(Type::String),
    });
    match pattern.names.first() {
        Some(Some(_)) => {
            Value::object(pattern.names.iter().flatten().map(|name| name.as_str().into()).zip(values).collect())
        }
        _ => Value::tuple(values.collect()),
    }
}

fn matches<'a>(pattern: &'a Pattern, text: &'a str) -> impl Iterator<Item = Value> + 'a {
    let has_groups = !pattern.names.is_empty();
    let mut found = pattern.matcher.matches(text, has_groups);
    std::iter::from_fn(move || {
        let whole = found.advance()?;
        Some(if has_groups { groups(pattern, Some(&found)) } else { Value::string(&text[whole]) })
    })
}

fn regex(call: &Call) -> Outcome {
    let pattern = compile(call.str(0), 0)?;
    matches(&pattern, call.str(1)).next().ok_or_else(|| {
        Failure::call("the pattern matches no part of the string")
            .hint("can(regex(...)) tests whether there is a match")
    })
}

fn regexall(call: &Call) -> Outcome {
    let pattern = compile(call.str(0), 0)?;
    let (mut found, mut size) = (Vec::new(), Summary::default());
    for value in matches(&pattern, call.str(1)) {
        size.add(&value);
        size.check_limits()?;
        found.push(value);
    }
    Ok(Value::list(call.result_type.element().cloned().unwrap_or(Type::String), found))
}

fn replace(call: &Call) -> Outcome {
    let (text, search, replacement) = (call.str(0), call.str(1), call.str(2));
    let Some(source) = search.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) else {
        return replace_all(text, search, replacement);
    };
    let pattern = compile(source, 1)?;
    let pieces = pattern.replacement(replacement);
    let (mut output, mut copied) = (String::new(), 0);
    let mut found = pattern.matcher.matches(text, pieces.iter().any(|piece| matches!(piece, Piece::Groups(_))));
    while let Some(whole) = found.advance() {
        output.push_str(&text[copied..whole.start]);
        copied = whole.end;
        for part in pieces.iter().map(|piece| piece.text(&found)) {
            Limit::check_bytes(output.len() + part.len())?;
            output.push_str(part);
        }
    }
    Ok(Value::string(output + &text[copied..]))
}
