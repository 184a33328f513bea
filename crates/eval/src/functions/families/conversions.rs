//! Explicit conversion to a type, or to a kind of collection.

use crate::convert::is_convertible;
use crate::functions::{Call, Function, Outcome, Parameter, Shape};
use crate::value::{Marks, Reading, Type};

const VALUE: Parameter = Parameter::anything("value").marked().reading(Reading::Passed);

const fn conversion(name: &'static str, result: Shape) -> Function {
    Function::new(name, &[VALUE], result, to_result_type)
}

const LOSES_REFINEMENTS: &str =
    "An unknown gets the type and loses its refinements, even not-null; `convert` keeps more.";
const KEEPS_MEMBERS: &str =
    "Unknown members stay in their places. An unknown collection loses its refinements and its element type.";

pub(crate) const FUNCTIONS: &[Function] = &[
    conversion("tobool", Shape::Bool)
        .doc("Converts a value to a bool. Of strings, only \"true\", \"false\", \"1\" and \"0\" convert.")
        .unknowns(LOSES_REFINEMENTS)
        .examples(&[r#"tobool("true")"#, "tobool(null)"]),
    conversion("tolist", Shape::List(&Shape::Any))
        .doc("Converts a tuple or set to a list, and its elements to a type that they share.")
        .unknowns("Unknown elements of a tuple stay in their places. A set with an unknown among others gives an unknown list.")
        .examples(&[r#"tolist(["a", 1, unknown(string)])"#, r#"tolist(toset(["a", unknown(string)]))"#]),
    conversion("tomap", Shape::Map(&Shape::Any))
        .doc("Converts an object to a map, and its values to a type that they share.")
        .unknowns(KEEPS_MEMBERS)
        .examples(&[r#"tomap({ a = "x", b = 1, c = unknown(string) })"#]),
    conversion("tonumber", Shape::Number)
        .doc("Converts a string of decimal digits to a number.")
        .unknowns(LOSES_REFINEMENTS)
        .examples(&[r#"tonumber("1.50")"#, "tonumber(unknown(string))"]),
    conversion("toset", Shape::Set(&Shape::Any))
        .doc("Converts a list or tuple to a set, which drops repeats and the order.")
        .unknowns("Unknown elements are kept, but may turn out to equal others: the length is unknown, and the set cannot be a `for_each`.")
        .examples(&[r#"toset(["b", "a", "b"])"#, r#"toset(["a", unknown(string)])"#]),
    conversion("tostring", Shape::String)
        .doc("Converts a number or bool to a string.")
        .unknowns(LOSES_REFINEMENTS)
        .examples(&["tostring(1.50)", "tostring(null)"]),
];

fn to_result_type(call: &Call) -> Outcome {
    let value = &call.arguments[0];
    if !value.is_known() && value.unconverted().is_none() && is_convertible(&value.ty(), call.result_type) {
        // Which elements a set has depends on all that is in them.
        let is_new_set = matches!(call.result_type, Type::Set(_));
        return call.unknown_from([value], if is_new_set { Reading::Whole } else { Reading::Passed });
    }
    Ok(call.converted(0, call.result_type)?.without_marks(Marks::KIND_NOT_SUPPLIED))
}
