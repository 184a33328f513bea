//! Functions that pick one value, or a run of them, out of several.

use std::ops::Range;

use super::{Container, all_known, carried, container, sequence_of, wrong_kind};
use crate::convert::{convert, unify};
use crate::functions::call::whole_number;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::value::{Reading, Type, Value};

const fn candidates(name: &'static str) -> Parameter {
    Parameter::anything(name).reading(Reading::Passed)
}

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("coalesce", &[], Shape::Any, coalesce)
        .variadic(candidates("values"))
        .typed_by(coalesce_type)
        .never_null()
        .doc("Gives the first argument that is neither null nor an empty string, converted to a type that all share.")
        .unknowns("An unknown before the first such argument makes the result unknown, whatever its refinements.")
        .examples(&[r#"coalesce(null, "", "a", unknown(string))"#, r#"coalesce(unknown(string), "a") != null"#]),
    Function::new("coalescelist", &[], Shape::Any, coalescelist)
        .variadic(candidates("lists"))
        .never_null()
        .doc("Gives the first list or tuple that is not empty.")
        .unknowns("An unknown list before that one makes the result unknown, and its type too.")
        .examples(&[r#"coalescelist([], [unknown(string)], ["a"])"#]),
    Function::new("element", &[carried("list", Shape::Any), Parameter::number("index")], Shape::Any, element)
        .typed_by(element_result_type)
        .doc("Gives the element at an index, which wraps around in both directions. The list must not be empty.")
        .unknowns("Gives the element as it is, refinements included, whatever the others are.")
        .examples(&[r#"element(["a", "b", unknown(string)], 4)"#, r#"element(["a", "b"], -1)"#]),
    Function::new("one", &[Parameter::new("list", Shape::Any).reading(Reading::Passed)], Shape::Any, one)
        .typed_by(one_type)
        .doc("Gives the only element of a sequence, or null if it is empty. More elements are an error.")
        .unknowns("Gives the element as it is, refinements included. Unknown if the length is.")
        .examples(&["one([])", "one([unknown(string)])"]),
    Function::new(
        "slice",
        &[carried("list", Shape::Any), Parameter::number("start"), Parameter::number("end")],
        Shape::Any,
        slice,
    )
    .typed_by(slice_type)
    .never_null()
    .doc("Gives the elements from the start index up to, but not including, the end index.")
    .unknowns(
        "Unknown elements stay in their places. An unknown list gives one of unknown length, even with known indexes.",
    )
    .examples(&[r#"slice(["a", "b", unknown(string)], 0, 2)"#, "slice(unknown(list(string)), 0, 2)"]),
];

fn coalesce_type(arguments: &[Value]) -> Result<Type, Failure> {
    if arguments.is_empty() {
        return Err(Failure::call("it needs at least one value"));
    }
    unify(&arguments.iter().map(Value::ty).collect::<Vec<_>>())
        .ok_or_else(|| Failure::call("the arguments have no type in common"))
}

fn coalesce(call: &Call) -> Outcome {
    let is_empty = |value: &Value| value.is_null() || *call.result_type == Type::String && value.as_str() == Some("");
    // OpenTofu passes over an argument that fails to convert.
    let converted = call.arguments.iter().filter_map(|value| convert(value, call.result_type).ok());
    let converted =
        converted.map(|value| if call.result_type.has_missing() { value.hidden_by(call.arguments) } else { value });
    first_candidate(call, converted.filter(|value| !is_empty(value)))
        .unwrap_or_else(|| Err(Failure::call("every argument is null or an empty string")))
}

/// The first candidate if it is sure to be taken, or else an unknown that comes from all up to one that is.
fn first_candidate(call: &Call, candidates: impl Iterator<Item = Value>) -> Option<Outcome> {
    let mut possible = Vec::new();
    for candidate in candidates {
        let is_sure = candidate.is_known() || candidate.as_open().is_some() || candidate.unconverted().is_some();
        if is_sure && possible.is_empty() {
            return Some(Ok(candidate));
        }
        possible.push(candidate);
        if is_sure {
            break;
        }
    }
    (!possible.is_empty()).then(|| call.unknown_from(&possible, Reading::Passed))
}

fn coalescelist(call: &Call) -> Outcome {
    let is_list =
        |value: &Value| matches!(container(value), Some(Container::List | Container::Tuple)) || value.ty().is_missing();
    if let Some(position) = call.arguments.iter().take_while(|list| list.is_known()).position(|list| !is_list(list)) {
        return Err(wrong_kind(call.arguments, position, "a list or tuple"));
    }
    first_candidate(
        call,
        call.arguments.iter().filter(|list| !list.is_null() && list.member_count() != Some(0)).cloned(),
    )
    .unwrap_or_else(|| Err(Failure::call("no argument has any elements")))
}

/// The argument as a whole number, or `None` if it is unknown.
fn known_index(arguments: &[Value], position: usize) -> Result<Option<i64>, Failure> {
    arguments[position].as_number().map(|number| whole_number(number, position)).transpose()
}

fn wrapped<T>(items: &[T], index: i64) -> Result<&T, Failure> {
    let place = index.checked_rem_euclid(items.len() as i64).ok_or_else(|| Failure::argument(0, "it is empty"))?;
    Ok(&items[place as usize])
}

fn element_result_type(arguments: &[Value]) -> Result<Type, Failure> {
    let list = &arguments[0];
    match container(list) {
        Some(Container::List) => Ok(list.ty().element_or_dynamic()),
        Some(Container::Tuple)
            if !list.is_known()
                && let (Type::Tuple(tuple), Some(index)) = (list.ty(), known_index(arguments, 1)?) =>
        {
            wrapped(tuple.elements(), index).cloned()
        }
        Some(Container::Tuple) => Ok(Type::Dynamic),
        _ => Err(wrong_kind(arguments, 0, "a list or tuple")),
    }
}

fn element(call: &Call) -> Outcome {
    Ok(wrapped(call.items(0), call.integer(1)?)?.clone().with_marks(call.arguments[0].marks()))
}

fn too_many() -> Failure {
    Failure::argument(0, "it must have no more than one element")
}

fn one_type(arguments: &[Value]) -> Result<Type, Failure> {
    let list = &arguments[0];
    match container(list) {
        Some(Container::Tuple) if list.length_bounds().0 > 1 => Err(too_many()),
        Some(Container::Tuple) if list.is_known() => Ok(Type::Dynamic),
        Some(Container::List | Container::Set | Container::Tuple) => {
            Ok(list.ty().members().next().cloned().unwrap_or(Type::Dynamic))
        }
        _ => Err(wrong_kind(arguments, 0, "a list, set or tuple")),
    }
}

fn one(call: &Call) -> Outcome {
    match call.items(0) {
        [] => Ok(Value::null(call.result_type.clone())),
        [only] => Ok(only.clone()),
        _ if call.arguments[0].length_bounds().0 == 1 => call.unknown(),
        _ => Err(too_many()),
    }
}

/// Checks the indexes as far as they and the length are known, and gives them if both are.
fn slice_range(arguments: &[Value]) -> Result<Option<Range<usize>>, Failure> {
    let (_, max_length) = arguments[0].length_bounds();
    let has_length = arguments[0].is_known() || container(&arguments[0]) == Some(Container::Tuple);
    let index = |position| match known_index(arguments, position)? {
        Some(..0) => Err(Failure::argument(position, "it must not be negative")),
        Some(index) if has_length && index > max_length => {
            Err(Failure::argument(position, format!("it must not be more than the list's length, {max_length}")))
        }
        index => Ok(index.map(|index| index as usize)),
    };
    match (index(1)?, index(2)?) {
        (Some(start), Some(end)) if start > end => Err(Failure::argument(1, "it must not be more than the end index")),
        (start, end) => Ok(start.zip(end).map(|(start, end)| start..end)),
    }
}

fn slice_type(arguments: &[Value]) -> Result<Type, Failure> {
    let list = &arguments[0];
    match container(list) {
        Some(Container::List) => {
            let (min_length, max_length) = list.length_bounds();
            if !list.is_known() && min_length == max_length {
                return Err(Failure::argument(0, "OpenTofu fails on an unknown list whose length is known")
                    .hint("assumenotnull makes it a known list of unknowns"));
            }
            slice_range(arguments).map(|_| list.ty())
        }
        Some(Container::Tuple) => Ok(match slice_range(arguments)? {
            Some(range)
                if !all_known(arguments)
                    && let Type::Tuple(tuple) = list.ty() =>
            {
                Type::tuple(tuple.elements()[range].to_vec())
            }
            _ => Type::Dynamic,
        }),
        _ => Err(wrong_kind(arguments, 0, "a list or tuple")),
    }
}

fn slice(call: &Call) -> Outcome {
    let items = call.items(0)[slice_range(call.arguments)?.unwrap_or_default()].to_vec();
    Ok(sequence_of(call.result_type, items).with_marks(call.arguments[0].marks()))
}
