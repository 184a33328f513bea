//! Functions that sum up a collection in one number or bool.

use super::{Container, all_known, container, wrong_kind};
use crate::convert::convert;
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::number::Number;
use crate::ops;
use crate::value::text::grapheme_count;
use crate::value::{Bound, Reading, Refinements, Type, Value};

const BOOLS: Parameter = Parameter::new("list", Shape::List(&Shape::Bool));

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("alltrue", &[BOOLS], Shape::Bool, all_true)
        .never_null()
        .doc("Tells whether every element is true, as holds for an empty list. A null counts as false.")
        .unknowns("False if a false comes before the first unknown element; otherwise that makes it unknown.")
        .examples(&["alltrue([true, false, unknown(bool)])", "alltrue([unknown(bool), false])"]),
    Function::new("anytrue", &[BOOLS], Shape::Bool, any_true)
        .never_null()
        .doc("Tells whether some element is true. A null counts as false.")
        .unknowns("True if any known element is true; otherwise an unknown element makes it unknown.")
        .examples(&["anytrue([unknown(bool), true])", "anytrue([])"]),
    Function::new("length", &[Parameter::new("value", Shape::Any).unknown().dynamic().marked().reading(Reading::Shape)], Shape::Number, length)
        .never_null()
        .doc("Counts the elements of a collection, the attributes of an object or the characters of a string.")
        .unknowns("Unknown elements count, except in a set, where they may turn out equal. A length range or a prefix gives a range.")
        .examples(&[r#"length(["a", unknown(string)])"#, r#"length(toset(["a", unknown(string)]))"#, r#"length("vpc-${unknown(string)}")"#]),
    Function::new("sum", &[Parameter::new("list", Shape::Any)], Shape::Number, sum)
        .never_null()
        .doc("Adds up the numbers in a list, set or tuple, which must not be empty.")
        .unknowns("One unknown element makes it unknown, with no range.")
        .examples(&[r#"sum([1, 2.5, "3"])"#]),
];

fn all_true(call: &Call) -> Outcome {
    let items = call.items(0);
    let first_false = items.iter().position(|item| item.is_known() && item.as_bool() != Some(true));
    let before = &items[..first_false.unwrap_or(items.len())];
    if all_known(before) { Ok(first_false.is_none().into()) } else { call.unknown_from(before, Reading::Whole) }
}

fn any_true(call: &Call) -> Outcome {
    let found = call.items(0).iter().any(|item| item.as_bool() == Some(true));
    Ok(ops::truth((found || call.arguments[0].is_wholly_known()).then_some(found)))
}

fn length(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    let count = match container(value) {
        Some(Container::Object) => value.member_count().unwrap_or_else(|| value.ty().members().count()).into(),
        Some(_) => ops::length(value),
        None if let Some(text) = value.as_str() => grapheme_count(text).into(),
        None if value.ty() == Type::String => {
            let least = grapheme_count(&value.range().prefix);
            call.unknown()?.refined(&Refinements::range(Bound::inclusive(least), None))
        }
        None if value.has_dynamic_type() => call.unknown()?,
        None => return Err(wrong_kind(call.arguments, 0, "a string, collection, tuple or object")),
    };
    Ok(count.with_marks(value.marks()))
}

fn sum(call: &Call) -> Outcome {
    let list = &call.arguments[0];
    let items = list.as_sequence().ok_or_else(|| wrong_kind(call.arguments, 0, "a list, set or tuple"))?;
    let (first, rest) = items.split_first().ok_or_else(|| Failure::argument(0, "it is empty"))?;
    if !list.is_wholly_known() {
        return call.unknown();
    }
    let number = |item: &Value| -> Result<Number, Failure> {
        let number = convert(item, &Type::Number).ok().and_then(|item| item.as_number().cloned());
        number.ok_or_else(|| Failure::argument(0, "each element must be a number"))
    };
    let total = rest.iter().try_fold(number(first)?, |total, item| Ok::<_, Failure>(total.add(&number(item)?)?))?;
    Ok(total.into())
}
