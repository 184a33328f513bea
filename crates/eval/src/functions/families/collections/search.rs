//! Functions that look for a value in a sequence.

use super::{Container, container, wrong_kind};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::ops::{decide_equal, truth};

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
    let mut found = Some(false);
    for item in call.items(0) {
        match decide_equal(wanted, item) {
            Some(true) => return Ok(true.into()),
            Some(false) => {}
            None => found = None,
        }
    }
    Ok(truth(found))
}

fn index(call: &Call) -> Outcome {
    if !matches!(container(&call.arguments[0]), Some(Container::List | Container::Tuple)) {
        return Err(wrong_kind(call.arguments, 0, "a list or tuple"));
    }
    let mut answers = call.items(0).iter().map(|item| decide_equal(item, &call.arguments[1])).enumerate();
    match answers.find(|(_, equal)| *equal != Some(false)) {
        Some((place, Some(_))) => Ok(place.into()),
        Some((_, None)) => call.unknown(),
        None => Err(Failure::argument(1, "no element of the list equals it")),
    }
}
