//! Functions that look for a value in a sequence.

use super::{Container, container, is_sequence, wrong_kind};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::ops::decide_equal;
use crate::value::{Marks, Reading, Type, Value};

const LIST: Parameter = Parameter::new("list", Shape::Any);
const VALUE: Parameter = Parameter::new("value", Shape::Any);

pub(crate) const FUNCTIONS: &[Function] = &[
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
    if !is_sequence(&call.arguments[0]) {
        return Err(wrong_kind(call.arguments, 0, "a list, set or tuple"));
    }
    match search(call) {
        _ if kinds_are_hidden(call) => Ok(Value::needing_schema(Type::Bool, call.arguments)),
        (None, doubtful) if !doubtful.is_empty() => undecidable(call, doubtful),
        (found, _) => Ok(found.is_some().into()),
    }
}

fn index(call: &Call) -> Outcome {
    if !matches!(container(&call.arguments[0]), Some(Container::List | Container::Tuple)) {
        return Err(wrong_kind(call.arguments, 0, "a list or tuple"));
    }
    match search(call) {
        _ if kinds_are_hidden(call) => Ok(Value::needing_schema(Type::Number, call.arguments)),
        (_, doubtful) if !doubtful.is_empty() => undecidable(call, doubtful),
        (found, _) => found.map(Value::from).ok_or_else(|| Failure::argument(1, "no element of the list equals it")),
    }
}

/// Collections are equal only if they are of one kind.
fn kinds_are_hidden(call: &Call) -> bool {
    call.arguments[1].member_count().is_some()
        && call.arguments.iter().any(|value| value.deep_marks().has(Marks::KIND_NOT_SUPPLIED))
}

/// The position of the first element that surely equals the value, and the earlier elements that may.
fn search<'a>(call: &Call<'a>) -> (Option<usize>, Vec<&'a Value>) {
    let (wanted, mut doubtful) = (&call.arguments[1], Vec::new());
    if call.arguments.iter().all(Value::is_wholly_known) {
        return (call.arguments[0].position_of(wanted), doubtful);
    }
    let found = call.items(0).iter().position(|item| {
        let equal = decide_equal(item, wanted);
        doubtful.extend(equal.is_none().then_some(item));
        equal == Some(true)
    });
    (found, doubtful)
}

fn undecidable(call: &Call, doubtful: Vec<&Value>) -> Outcome {
    call.unknown_from(doubtful.into_iter().chain([&call.arguments[1]]), Reading::Whole)
}
