//! Functions on lists, sets, tuples, maps and objects.
//!
//! Building the type of a tuple or object walks it, so these ask only for its [`Container`], and a
//! type rule gives `Dynamic` where the body is sure to run and has no use for the answer.

mod assemble;
mod filter;
mod mappings;
mod pick;
mod removed;
mod search;
mod sets;
mod totals;

use crate::functions::{Failure, Function, Parameter, Shape};
use crate::value::{Kind, Marks, Reading, Type, Value};

pub(crate) const PARTS: &[&[Function]] = &[
    assemble::FUNCTIONS,
    filter::FUNCTIONS,
    mappings::FUNCTIONS,
    pick::FUNCTIONS,
    search::FUNCTIONS,
    sets::FUNCTIONS,
    totals::FUNCTIONS,
    removed::FUNCTIONS,
];

const LIST: Shape = Shape::List(&Shape::Any);

/// A parameter whose members are carried into the result as they are, marks included.
const fn carried(name: &'static str, shape: Shape) -> Parameter {
    Parameter::new(name, shape).marked().reading(Reading::Passed)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    List,
    Set,
    Tuple,
    Map,
    Object,
}

/// The kind of a value's type, be it known, null or unknown.
fn container(value: &Value) -> Option<Container> {
    match value.kind() {
        Kind::Tuple(_) => Some(Container::Tuple),
        Kind::Object(_) => Some(Container::Object),
        _ => match value.ty() {
            Type::List(_) => Some(Container::List),
            Type::Set(_) => Some(Container::Set),
            Type::Tuple(_) => Some(Container::Tuple),
            Type::Map(_) => Some(Container::Map),
            Type::Object(_) => Some(Container::Object),
            _ => None,
        },
    }
}

fn is_sequence(value: &Value) -> bool {
    matches!(container(value), Some(Container::List | Container::Set | Container::Tuple))
}

/// The error for an argument of the wrong kind; `wanted` reads like `a list or tuple`.
fn wrong_kind(arguments: &[Value], position: usize, wanted: &str) -> Failure {
    let found = arguments[position].ty();
    let failure = Failure::argument(position, format!("{wanted} is required, not {}", found.with_article()));
    match found {
        Type::Set(_) if wanted.contains("list") => failure.hint("a set has no positions; tolist gives it some"),
        _ => failure,
    }
}

fn all_known(arguments: &[Value]) -> bool {
    arguments.iter().all(Value::is_known)
}

/// The marks on these values themselves.
fn outer_marks<'a>(values: impl IntoIterator<Item = &'a Value>) -> Marks {
    values.into_iter().map(Value::marks).collect()
}

/// `items` as a list if `ty` is a list type, and otherwise as a tuple.
fn sequence_of(ty: &Type, items: Vec<Value>) -> Value {
    match ty {
        Type::List(element) => Value::list(Type::clone(element), items),
        _ => Value::tuple(items),
    }
}
