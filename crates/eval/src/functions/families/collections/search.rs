//! Functions that look for a value in a sequence.

use super::{Container, container, wrong_kind};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::ops::decide_equal;
use crate::value::Reading;

const LIST: Parameter = Parameter::new("list", Shape::Any);
const VALUE: Parameter = Parameter::new("value", Shape::Any);

pub const FUNCTIONS: &[Function] = &[
    Function::new("contains", &[LIST, VALUE.null()], Shape::Bool, contains)
        .never_null()
        .doc("Tells whether a list, set or tuple has an element equal to the value. Nothing is converted, so 1 is not \"1\".")
        .unknowns("True if a known element matches; false only if types or refinements rule out every unknown element. Unknown if the value is.")
        .examples(&[r#"contains([unknown(string), "a"], "a")"#, r#"contains(["vpc-${unknown(string)}"], "a")"#]),
    Function::new("index", &[LIST, VALUE], Shape::Number, index)
        .never_null()
        .doc("Gives the position of the first element equal to the value. It is an error if there is none.")
        .unknowns("Unknown if the value is, or if an unknown element that may equal it comes first.")
        .examples(&[r#"index(["a", "b", unknown(string)], "b")"#]),
];

fn contains(call: &Call) -> Outcome {
    let (sequence, wanted) = (&call.arguments[0], &call.arguments[1]);
    match container(sequence) {
        Some(Container::Set) if sequence.is_wholly_known() && wanted.as_str().is_some() => {
            return Ok(sequence.set_contains(wanted).into());
        }
        Some(Container::List | Container::Set | Container::Tuple) => {}
        _ => return Err(wrong_kind(call.arguments, 0, "a list, set or tuple")),
    }
    let mut doubtful = Vec::new();
    for item in call.items(0) {
        match decide_equal(wanted, item) {
            Some(true) => return Ok(true.into()),
            Some(false) => {}
            None => doubtful.push(item),
        }
    }
    if doubtful.is_empty() {
        Ok(false.into())
    } else {
        call.unknown_from(doubtful.into_iter().chain([wanted]), Reading::Whole)
    }
}

fn index(call: &Call) -> Outcome {
    if !matches!(container(&call.arguments[0]), Some(Container::List | Container::Tuple)) {
        return Err(wrong_kind(call.arguments, 0, "a list or tuple"));
    }
    let (wanted, mut doubtful) = (&call.arguments[1], Vec::new());
    for (place, item) in call.items(0).iter().enumerate() {
        match decide_equal(item, wanted) {
            Some(true) if doubtful.is_empty() => return Ok(place.into()),
            Some(true) => break,
            Some(false) => {}
            None => doubtful.push(item),
        }
    }
    if doubtful.is_empty() {
        return Err(Failure::argument(1, "no element of the list equals it"));
    }
    call.unknown_from(doubtful.into_iter().chain([wanted]), Reading::Whole)
}
