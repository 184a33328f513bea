//! The `assume*` functions: promises that refine an unknown now and are checked once it is known.

use crate::convert::convert;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::ops::equals;
use crate::value::{Marks, Need, Reading, Reason, RefineError, Refinements, Type, Value};

const fn subject(name: &'static str, shape: Shape) -> Parameter {
    Parameter::new(name, shape).null().unknown().dynamic().reading(Reading::Passed)
}

const LIST: Parameter = subject("list", Shape::List(&Shape::Any));
const SET: Parameter = subject("set", Shape::Set(&Shape::Any));
const MAP: Parameter = subject("map", Shape::Map(&Shape::Any));
const MIN: Parameter = Parameter::number("min_length");
const MAX: Parameter = Parameter::number("max_length");

const RANGE_ONLY: &str =
    "Narrows the range of `length`. The value may still be null; add `assumenotnull` to rule that out.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("assumeequal", &[subject("actual", Shape::Any).marked(), subject("expected", Shape::Any).marked()], Shape::Any, equal)
        .doc("Promises that the first value, converted to the type of the second, equals it. Gives the second, with its marks alone.")
        .unknowns("A known second value makes the result known, whatever the first is.")
        .examples(&[r#"assumeequal(unknown(string), "arn:aws:s3:::logs")"#, r#"assumeequal(sensitive("12"), 12)"#]),
    Function::new("assumenotnull", &[subject("value", Shape::Any)], Shape::Any, not_null)
        .doc("Promises that a value is not null. The value's type must be known; `convert` can state it.")
        .unknowns("Refines an unknown as not null, so comparing it with null gives a known result.")
        .examples(&["assumenotnull(unknown(string))", "assumenotnull(unknown(string)) != null"]),
    Function::new("assumestringprefix", &[subject("string", Shape::String), Parameter::string("prefix")], Shape::String, prefix)
        .doc("Promises that a string starts with a prefix.")
        .unknowns("Records the prefix, without its last character unless that is a delimiter such as `-` or `:`.")
        .examples(&[r#"assumestringprefix(unknown(string), "vpc-")"#, r#"assumestringprefix(unknown(string), "vpc-") != """#]),
    Function::new("assumelistlength", &[LIST, MIN, MAX], LIST.shape, length_between)
        .doc("Promises that a list's length is within two bounds, both included.")
        .unknowns("Narrows the range of `length`. A list of one possible length that is not null becomes a known list of unknowns.")
        .examples(&["assumelistlength(unknown(list(string)), 1, 3)", "assumenotnull(assumelistlength(unknown(list(string)), 2, 2))"]),
    Function::new("assumelistlengthmin", &[LIST, MIN], LIST.shape, length_at_least)
        .doc("Promises that a list has at least this many elements.")
        .unknowns(RANGE_ONLY)
        .examples(&["length(assumelistlengthmin(unknown(list(string)), 1)) > 0"]),
    Function::new("assumelistlengthmax", &[LIST, MAX], LIST.shape, length_at_most)
        .doc("Promises that a list has at most this many elements.")
        .unknowns(RANGE_ONLY)
        .examples(&["length(assumelistlengthmax(unknown(list(string)), 5)) < 6"]),
    Function::new("assumesetlength", &[SET, MIN, MAX], SET.shape, length_between)
        .doc("Promises that a set's length is within two bounds, both included.")
        .unknowns("Narrows the range of `length`. The elements stay unknown, so the set still cannot be a `for_each`.")
        .examples(&["length(assumesetlength(unknown(set(string)), 2, 2))"]),
    Function::new("assumesetlengthmin", &[SET, MIN], SET.shape, length_at_least)
        .doc("Promises that a set has at least this many elements.")
        .unknowns(RANGE_ONLY)
        .examples(&["length(assumesetlengthmin(unknown(set(string)), 1)) > 0"]),
    Function::new("assumesetlengthmax", &[SET, MAX], SET.shape, length_at_most)
        .doc("Promises that a set has at most this many elements.")
        .unknowns(RANGE_ONLY)
        .examples(&["length(assumesetlengthmax(unknown(set(string)), 5)) < 6"]),
    Function::new("assumemaplength", &[MAP, MIN, MAX], MAP.shape, length_between)
        .doc("Promises that a map's length is within two bounds, both included.")
        .unknowns("Narrows the range of `length`. The keys stay unknown, so the map still cannot be a `for_each`.")
        .examples(&["length(assumemaplength(unknown(map(string)), 2, 2))"]),
    Function::new("assumemaplengthmin", &[MAP, MIN], MAP.shape, length_at_least)
        .doc("Promises that a map has at least this many elements.")
        .unknowns(RANGE_ONLY)
        .examples(&["length(assumemaplengthmin(unknown(map(string)), 1)) > 0"]),
    Function::new("assumemaplengthmax", &[MAP, MAX], MAP.shape, length_at_most)
        .doc("Promises that a map has at most this many elements.")
        .unknowns(RANGE_ONLY)
        .examples(&["length(assumemaplengthmax(unknown(map(string)), 5)) < 6"]),
];

fn equal(call: &Call) -> Outcome {
    let (actual, expected) = (&call.arguments[0], &call.arguments[1]);
    if expected.deep_marks().has(Marks::KIND_NOT_SUPPLIED) {
        return Ok(expected.clone());
    }
    let converted = convert(actual, &expected.ty()).map_err(|mismatch| {
        Failure::argument(0, format!("it cannot have the type of the expected value: {}", mismatch.describe(actual)))
    })?;
    match equals(&converted, expected).as_bool() {
        Some(false) => {
            Err(Failure::argument(0, format!("it is {}, not the assumed {}", describe(actual), expected.brief())))
        }
        _ => Ok(expected.clone()),
    }
}

fn not_null(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    if value.is_null() {
        return Err(Failure::argument(0, "it is null, against the assumption"));
    }
    // A real plan may know an undecided value, and with it the type.
    if !value.is_known() && value.ty() == Type::Dynamic && !value.is_undecided(Need::Shape) {
        let is_validated = value.origins(Need::Shape).iter().any(|origin| origin.reason == Reason::Anything);
        let reason = match is_validated {
            true => "validation, which comes before the plan, sees it without a type, and so cannot refine it",
            false => "its type is unknown, and only a value of known type can be refined",
        };
        return Err(Failure::argument(0, reason)
            .hint("state the type with convert, as in assumenotnull(convert(value, string))"));
    }
    assume(value, &Refinements::NOT_NULL, "is not null")
}

fn prefix(call: &Call) -> Outcome {
    let (value, prefix) = (&call.arguments[0], call.str(1));
    let claim = if value.is_known() {
        Refinements { prefix: prefix.into(), ..Refinements::NONE }
    } else {
        Refinements::starting_with(prefix)
    };
    assume(value, &claim, &format!("starts with {}", call.arguments[1].brief()))
}

fn length_between(call: &Call) -> Outcome {
    match (bound(call, 1)?, bound(call, 2)?) {
        (min, max) if min > max => Err(Failure::argument(2, "it is less than min_length")),
        (min, max) => assume_length(call, min, max),
    }
}

fn length_at_least(call: &Call) -> Outcome {
    assume_length(call, bound(call, 1)?, i64::MAX)
}

fn length_at_most(call: &Call) -> Outcome {
    assume_length(call, 0, bound(call, 1)?)
}

fn bound(call: &Call, position: usize) -> Result<i64, Failure> {
    match call.integer(position)? {
        i64::MAX => Err(Failure::argument(position, "it must be less than 2^63-1")),
        bound => Ok(bound),
    }
}

fn assume_length(call: &Call, min: i64, max: i64) -> Outcome {
    let (value, claim) = (&call.arguments[0], Refinements::length(min, max));
    if value.is_null() {
        return Err(Failure::argument(0, "it is null, so it has no length"));
    }
    assume(value, &claim, &format!("has {}", claim.describe_bounds().concat()))
}

fn assume(value: &Value, claim: &Refinements, promise: &str) -> Outcome {
    value.refine(claim).map_err(|error| match error {
        RefineError::TooLong => Limit::Elements.into(),
        RefineError::Contradiction => {
            Failure::argument(0, format!("it is {}, against the assumption that it {promise}", describe(value)))
        }
    })
}

fn describe(value: &Value) -> String {
    match value.as_unknown().map(|unknown| unknown.refinements().describe_bounds()) {
        Some(facts) if !facts.is_empty() => format!("an unknown ({})", facts.join(", ")),
        _ => value.brief(),
    }
}
