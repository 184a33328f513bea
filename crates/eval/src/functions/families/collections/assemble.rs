//! Functions that join, regroup or generate sequences.

use super::{Container, LIST, all_known, carried, container, is_sequence, outer_marks, sequence_of, wrong_kind};
use crate::convert::unify;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::limits::Limit;
use crate::number::Number;
use crate::value::{Marks, Need, Reading, Type, Value};

const MAX_RANGE: usize = 1024;

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("chunklist", &[carried("list", LIST), Parameter::number("size").marked()], Shape::List(&LIST), chunklist)
        .typed_by(|arguments| Ok(Type::list(arguments[0].ty())))
        .never_null()
        .doc("Cuts a list into lists of the given size; the last may be shorter. A size of 0 gives one chunk.")
        .unknowns("Unknown elements stay in their places. An unknown list or size makes the whole unknown.")
        .examples(&[r#"chunklist(["a", "b", "c"], 2)"#, r#"chunklist(["a", unknown(string)], 1)"#]),
    Function::new("concat", &[], Shape::Any, concat)
        .variadic(carried("lists", Shape::Any))
        .typed_by(concat_type)
        .never_null()
        .doc("Joins lists and tuples end to end. The result is a list if all are lists with a type in common, and otherwise a tuple.")
        .unknowns("Unknown elements stay in their places. One unknown list makes the whole unknown, with no least length.")
        .examples(&[r#"concat(["a"], ["b", unknown(string)])"#, r#"concat(["a"], unknown(list(string)))"#]),
    Function::new("flatten", &[carried("list", Shape::Any)], Shape::Any, flatten)
        .typed_by(flatten_type)
        .never_null()
        .doc("Replaces each list, set or tuple inside a sequence by its elements, at any depth. It does not look inside maps and objects.")
        .unknowns("An unknown string or object stays in its place. An unknown that is or may be a sequence makes the whole unknown.")
        .examples(&[r#"flatten([["a"], [["b"], unknown(string)]])"#, r#"flatten([["a"], unknown(list(string))])"#]),
    Function::new("range", &[], Shape::List(&Shape::Number), range)
        .variadic(Parameter::number("numbers"))
        .never_null()
        .doc("Counts up to, but not including, a limit: `range(limit)`, `range(start, limit)` or `range(start, limit, step)`. It gives at most 1,024 numbers.")
        .unknowns("Unknown, of any length, if any argument is.")
        .examples(&["range(3)", "range(10, 0, -2.5)"]),
    Function::new("reverse", &[carried("list", Shape::Any)], Shape::Any, reverse)
        .typed_by(reverse_type)
        .never_null()
        .doc("Gives the elements of a sequence in the opposite order. For a string, use `strrev`.")
        .unknowns("Unknown elements move with the rest. An unknown list loses what was known of its length.")
        .examples(&[r#"reverse([1, "b", unknown(string)])"#]),
];

fn chunklist(call: &Call) -> Outcome {
    let size = call.count(1)?;
    let chunk_type = call.result_type.element_or_dynamic();
    let chunks = call.items(0).chunks(if size == 0 { usize::MAX } else { size });
    Limit::check_elements(call.arguments[0].deep_size() + chunks.len())?;
    let chunks = chunks.map(|chunk| sequence_of(&chunk_type, chunk.to_vec())).collect();
    Ok(Value::list(chunk_type, chunks).with_marks(outer_marks(call.arguments)))
}

fn concat_type(arguments: &[Value]) -> Result<Type, Failure> {
    if arguments.is_empty() {
        return Err(Failure::call("it needs at least one list"));
    }
    if arguments.iter().all(|list| container(list) == Some(Container::List))
        && let Some(shared) = unify(&arguments.iter().map(Value::ty).collect::<Vec<_>>())
    {
        return Ok(shared);
    }
    for (position, sequence) in arguments.iter().enumerate() {
        match container(sequence) {
            Some(Container::List) if !sequence.is_known() => return Ok(Type::Dynamic),
            Some(Container::List | Container::Tuple) => {}
            _ => return Err(wrong_kind(arguments, position, "a list or tuple")),
        }
    }
    if all_known(arguments) {
        return Ok(Type::Dynamic);
    }
    check_joined_size(arguments)?;
    let types_in = |sequence: &Value| match sequence.as_sequence() {
        Some(items) => items.iter().map(Value::ty).collect::<Vec<_>>(),
        None => sequence.ty().members().cloned().collect(),
    };
    Ok(Type::tuple(arguments.iter().flat_map(types_in).collect()))
}

fn check_joined_size(sequences: &[Value]) -> Result<(), Limit> {
    Limit::check_elements(sequences.iter().map(Value::deep_size).sum())
}

fn concat(call: &Call) -> Outcome {
    check_joined_size(call.arguments)?;
    let mut items = Vec::with_capacity(call.arguments.iter().filter_map(Value::member_count).sum());
    for position in 0..call.arguments.len() {
        let converted = call.converted(position, call.result_type)?;
        items.extend_from_slice(converted.as_sequence().unwrap_or_default());
    }
    let joined = match call.result_type {
        Type::List(element) => Value::infer_list(items, element)?,
        _ => Value::tuple(items),
    };
    Ok(joined.with_marks(outer_marks(call.arguments)))
}

fn flatten_type(arguments: &[Value]) -> Result<Type, Failure> {
    // OpenTofu checks the kind only of a wholly known value.
    if arguments[0].is_wholly_known() && !is_sequence(&arguments[0]) {
        return Err(wrong_kind(arguments, 0, "a list, set or tuple"));
    }
    Ok(Type::Dynamic)
}

fn flatten(call: &Call) -> Outcome {
    let mut flat = Flattened::default();
    flat.add_members(&call.arguments[0]);
    if flat.blockers.is_empty() {
        return Ok(Value::tuple(flat.leaves).with_marks(flat.marks));
    }
    let causes = flat.blockers.iter().map(|blocker| (blocker, Reading::Passed));
    let contents = [(&call.arguments[0], Reading::Contents)];
    Ok(call.blaming(Value::dynamic(), causes.chain(contents)).with_marks(flat.marks))
}

/// Never larger than the value that it is made from, so it needs no limit of its own.
#[derive(Default)]
struct Flattened {
    leaves: Vec<Value>,
    marks: Marks,
    /// The sequences of unknown length.
    blockers: Vec<Value>,
}

impl Flattened {
    fn add_members(&mut self, sequence: &Value) {
        self.marks |= sequence.marks();
        let (min_length, max_length) = sequence.length_bounds();
        if !sequence.is_known() || min_length != max_length {
            return self.blockers.push(sequence.clone());
        }
        for member in sequence.member_values() {
            if !member.is_null() && is_sequence(member) || may_be_sequence(member) {
                self.add_members(member);
            } else {
                self.leaves.push(member.clone());
            }
        }
    }
}

fn may_be_sequence(value: &Value) -> bool {
    match value.as_unknown().map(|unknown| unknown.ty()) {
        // OpenTofu does not recognize an unknown of dynamic type once it has a mark.
        Some(Type::Dynamic) => value.marks().is_empty() || value.is_undecided(Need::Shape),
        ty => ty == Some(&Type::NotSupplied),
    }
}

fn range(call: &Call) -> Outcome {
    let towards = |start: Number, limit: Number| {
        let step = Number::from(if limit.compare(&start).is_lt() { -1_i64 } else { 1 });
        (start, limit, step)
    };
    let (mut next, limit, step) = match call.arguments.len() {
        1 => towards(0_i64.into(), call.number(0)),
        2 => towards(call.number(0), call.number(1)),
        3 => (call.number(0), call.number(1), call.number(2)),
        _ => return Err(Failure::call("it takes one, two or three numbers")),
    };
    let is_down = step.is_sign_negative() && !step.is_zero();
    let is_past =
        |number: &Number| if is_down { number.compare(&limit).is_lt() } else { number.compare(&limit).is_gt() };
    if is_past(&next) {
        return Err(Failure::argument(1, "the step leads away from this limit"));
    }
    let mut numbers = Vec::new();
    while !is_past(&next) && !next.equals(&limit) {
        if step.is_zero() {
            return Err(Failure::argument(2, "the step must not be zero"));
        }
        if numbers.len() == MAX_RANGE {
            return Err(Failure::call("it would give more than 1,024 numbers"));
        }
        numbers.push(next.clone().into());
        next = next.add(&step)?;
    }
    Ok(Value::list(Type::Number, numbers))
}

fn reverse_type(arguments: &[Value]) -> Result<Type, Failure> {
    let sequence = &arguments[0];
    match container(sequence) {
        Some(Container::List | Container::Set) => Ok(Type::list(sequence.ty().element_or_dynamic())),
        Some(Container::Tuple)
            if !sequence.is_known()
                && let Type::Tuple(tuple) = sequence.ty() =>
        {
            Ok(Type::tuple(tuple.elements().iter().rev().cloned().collect()))
        }
        Some(Container::Tuple) => Ok(Type::Dynamic),
        _ => Err(wrong_kind(arguments, 0, "a list, set or tuple")),
    }
}

fn reverse(call: &Call) -> Outcome {
    let sequence = &call.arguments[0];
    if sequence.has_undecided_order() {
        return Ok(call.unknown()?.with_marks(sequence.marks()));
    }
    Ok(sequence_of(call.result_type, call.items(0).iter().rev().cloned().collect()).with_marks(sequence.marks()))
}
