//! Functions that add, remove and test the sensitive and ephemeral marks.

use crate::functions::{Call, Function, Outcome, Parameter, Shape};
use crate::value::{Marks, Reading, Value};

const VALUE: Parameter = Parameter::anything("value").marked().reading(Reading::Passed);
const UNCHANGED: &str = "An unknown keeps its type and refinements.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("ephemeral", &[VALUE], Shape::Any, |call| Ok(call.arguments[0].clone().with_marks(Marks::EPHEMERAL)))
        .in_console_only()
        .doc("Marks a value as ephemeral, as an ephemeral variable or resource would, to experiment with.")
        .unknowns(UNCHANGED)
        .examples(&[r#"{ token = ephemeral("abc"), user = "ann" }"#]),
    Function::new("ephemeralasnull", &[VALUE], Shape::Any, |call| Ok(ephemeral_as_null(&call.arguments[0])))
        .doc("Replaces each ephemeral part of a value by null, so that the rest can be stored.")
        .unknowns("Every unknown inside stays unknown and loses its refinements, ephemeral or not.")
        .examples(&[r#"ephemeralasnull({ token = ephemeral("abc"), user = "ann" })"#]),
    Function::new("issensitive", &[VALUE.reading(Reading::Shape)], Shape::Bool, is_sensitive)
        .never_null()
        .doc("Tells whether a value itself is sensitive. It does not look inside a collection.")
        .unknowns("Unknown for an unknown, even one that is already sensitive.")
        .examples(&[r#"issensitive(sensitive("a"))"#, r#"issensitive([sensitive("a")])"#]),
    Function::new("nonsensitive", &[VALUE], Shape::Any, |call| {
        Ok(call.arguments[0].clone().without_marks(Marks::SENSITIVE))
    })
    .doc("Takes the sensitive mark off a value, so that it is shown. Marks inside a collection stay.")
    .unknowns(UNCHANGED)
    .examples(&[r#"nonsensitive(length(sensitive("abc")))"#]),
    Function::new("sensitive", &[VALUE], Shape::Any, |call| Ok(call.arguments[0].clone().with_marks(Marks::SENSITIVE)))
        .doc("Marks a value as sensitive, which hides it and whatever is computed from it.")
        .unknowns(UNCHANGED)
        .examples(&[r#"{ password = sensitive("abc"), user = "ann" }"#]),
];

fn ephemeral_as_null(value: &Value) -> Value {
    let is_ephemeral = value.marks().has(Marks::EPHEMERAL);
    if !value.is_known() && value.as_open().is_none() {
        value.retyped(value.ty()).without_marks(Marks::EPHEMERAL)
    } else if is_ephemeral {
        Value::null(value.ty()).with_marks(value.marks().without(Marks::EPHEMERAL))
    } else if value.is_wholly_known() && !value.deep_marks().has(Marks::EPHEMERAL) {
        value.clone()
    } else {
        value.map_members(ephemeral_as_null)
    }
}

fn is_sensitive(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    if value.is_known() || value.as_open().is_some() {
        Ok(value.marks().has(Marks::SENSITIVE).into())
    } else {
        call.unknown()
    }
}
