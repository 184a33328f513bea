//! `format` and `formatlist`.

mod numeral;
mod render;
mod verb;

use std::slice;

use self::render::render;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::value::{Kind, Need, Reading, Refinements, Type, Value};

const SPECIFICATION: Parameter = Parameter::string("specification");
const VALUES: Parameter = Parameter::anything("values");

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("format", &[SPECIFICATION], Shape::String, format)
        .variadic(VALUES)
        .never_null()
        .doc("Puts values into a string at verbs like those of printf: `%s`, `%q`, `%d`, `%x`, `%f`, `%t`, and `%v` for any value. A verb may have flags, a width, a precision and an `[index]`.")
        .unknowns("An unknown anywhere in the values gives an unknown whose prefix is the text before the first `%`.")
        .examples(&[r#"format("%s-%03d", "web", 7)"#, r#"format("%.2f %v", 2 / 3, [1, true])"#, r#"format("arn:aws:s3:::%s", unknown(string))"#]),
    Function::new("formatlist", &[SPECIFICATION], Shape::List(&Shape::String), formatlist)
        .variadic(VALUES)
        .never_null()
        .doc("Formats once for each position in the given lists, which must be of one length. Other values are used every time.")
        .unknowns("An unknown element makes its own result unknown and, as in OpenTofu, puts the lists after it one element behind. A list of unknown length makes the whole result unknown.")
        .examples(&[r#"formatlist("%s.%s", ["www", "api"], "example.com")"#, r#"formatlist("%s/32", ["10.0.0.1", unknown(string)])"#]),
];

fn format(call: &Call) -> Outcome {
    let (specification, values) = (call.str(0), &call.arguments[1..]);
    if !values.iter().all(Value::is_wholly_known) {
        let prefix = specification.split_once('%').map_or("", |(prefix, _)| prefix);
        return Ok(Value::unknown(Type::String).refined(&Refinements::starting_with(prefix)));
    }
    Ok(Value::string(render(&verb::parse(specification), values)?))
}

fn formatlist(call: &Call) -> Outcome {
    let values = &call.arguments[1..];
    let Some(rows) = row_count(values)? else {
        let reading = |value: &Value| if value.ty().is_primitive() { Reading::Contents } else { Reading::Passed };
        return Ok(call.blaming(call.unknown()?, values.iter().map(|value| (value, reading(value)))));
    };
    let parts = verb::parse(call.str(0));
    let (mut results, mut row, mut bytes) = (Vec::with_capacity(rows), Vec::new(), 0);
    let mut columns: Vec<_> =
        values.iter().map(|value| value.as_sequence().unwrap_or(slice::from_ref(value)).iter().cycle()).collect();
    for _ in 0..rows {
        row.clear();
        for cell in columns.iter_mut().filter_map(Iterator::next) {
            row.push(cell.clone());
            // OpenTofu leaves the row at its first unknown, so the later lists fall one element behind.
            if !cell.is_wholly_known() && !cell.is_undecided(Need::Whole) {
                break;
            }
        }
        if row.iter().all(Value::is_wholly_known) {
            let text = render(&parts, &row)?;
            bytes += text.len();
            Limit::check_bytes(bytes)?;
            results.push(Value::string(text));
        } else {
            results.push(
                call.blaming(Value::unknown(Type::String).not_null(), row.iter().map(|cell| (cell, Reading::Whole))),
            );
        }
    }
    Ok(Value::list(Type::String, results))
}

/// The length that the sequences among `values` share, or nothing if they cannot be gone through yet.
fn row_count(values: &[Value]) -> Result<Option<usize>, Failure> {
    let (mut rows, mut all_known) = (None, true);
    for (position, value) in (1..).zip(values) {
        let (length, is_known) = match value.kind() {
            Kind::Unknown(unknown) => match unknown.ty() {
                Type::Tuple(tuple) => (Some(tuple.elements().len()), false),
                ty => (None, !ty.is_sequence() && !ty.is_dynamic()),
            },
            // Its unknown elements may turn out to equal others.
            Kind::Set(_) if !value.is_wholly_known() && value.member_count() != Some(1) => (None, false),
            _ => (value.as_sequence().map(<[Value]>::len), true),
        };
        if length.is_some_and(|length| length != *rows.get_or_insert(length)) {
            return Err(Failure::argument(position, "its length differs from that of a list before it"));
        }
        all_known &= is_known;
    }
    Ok(all_known.then_some(rows.unwrap_or(1)))
}
