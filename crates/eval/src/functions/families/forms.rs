//! Functions that take expressions rather than values. The evaluator runs them.

use crate::functions::{Body, Form, Function, Parameter, Shape};
use crate::value::Reading;

const EXPRESSION: Parameter = Parameter::new("expression", Shape::Any);
const VALUE: Parameter = Parameter::new("value", Shape::Any).reading(Reading::Passed);
const TYPE: Parameter = Parameter::new("type", Shape::Any);

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::with_body("can", &[EXPRESSION], Shape::Bool, Body::Form(Form::Can))
        .doc("Tells whether an expression evaluates without an error. It does not catch an undeclared name.")
        .unknowns("Unknown, and possibly null, if any part of the expression's result is unknown.")
        .examples(&[r#"can({ a = 1 }.b)"#, r#"can({ a = unknown(string) }.a)"#]),
    Function::with_body("convert", &[VALUE, TYPE], Shape::Any, Body::Form(Form::Convert))
        .doc("Converts a value to a type constraint, as a variable of that type would, defaults of optional attributes included.")
        .unknowns("Gives an unknown its type, which lets it be refined. Keeps not-null and lengths.")
        .examples(&[r#"convert({}, object({ port = optional(number, 80) }))"#, "assumenotnull(convert(unknown(any), string))"]),
    Function::with_body("try", &[], Shape::Any, Body::Form(Form::Try))
        .variadic(EXPRESSION)
        .doc("Gives the result of the first expression that evaluates without an error. It does not catch an undeclared name.")
        .unknowns("If any part of that result is unknown, the whole is unknown, with no type and no refinements.")
        .examples(&[r#"try({ a = 1 }.b, "fallback")"#, r#"try(["a", unknown(string)], [])"#]),
    Function::with_body("type", &[VALUE], Shape::Any, Body::Form(Form::Type))
        .in_console_only()
        .doc("Shows the type of a value. It must be the whole input.")
        .unknowns("An unknown has a type too, unless that is `dynamic`.")
        .examples(&[r#"type(["a", 1])"#]),
    Function::with_body("unknown", &[TYPE], Shape::Any, Body::Form(Form::Unknown))
        .in_console_only()
        .doc("Makes a value of the given type that is known only after apply, to experiment with.")
        .unknowns("The result has no refinements, so it may be null.")
        .examples(&["unknown(list(string))", "unknown(string) != null"]),
];
