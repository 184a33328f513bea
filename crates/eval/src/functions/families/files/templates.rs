//! Templates from files and strings. The evaluator parses and runs them.

use presume_parser::is_identifier;

use super::{PATH, content};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::value::{Marks, Value};

const VARIABLES: Parameter = Parameter::new("vars", Shape::Any).marked();
const UNKNOWNS: &str = "Unknown variables act as in any template, so the text before the first one stays known as a \
    prefix. If the template or the whole of `vars` is unknown, so are the result and its type.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("templatefile", &[PATH.marked().unknown(), VARIABLES.unknown().dynamic()], Shape::Any, from_file)
        .doc(
            "Evaluates the template in a file, which sees only `vars` and the built-in functions. A template that is \
             one `${…}` keeps its type. One secret among the variables makes the result a secret.",
        )
        .unknowns(UNKNOWNS)
        .examples(&[r#"try(templatefile("user_data.tftpl", { port = 80 }), "there is no such file")"#]),
    Function::new("templatestring", &[Parameter::string("template").marked(), VARIABLES], Shape::Any, from_string)
        .doc("Evaluates a string as a template, which sees only `vars` and the built-in functions.")
        .unknowns(UNKNOWNS)
        .examples(&[
            r#"templatestring("Hello, $${name}!", { name = "Ada" })"#,
            r#"templatestring("ID=$${id}", { id = unknown(string) })"#,
        ]),
];

fn from_file(call: &Call) -> Outcome {
    let variables = &call.arguments[1];
    let result = match call.arguments.iter().all(Value::is_known) {
        true => render(call, Some(call.str(0)), &content::text(call)?, &without_secrets(variables))?,
        false => Value::dynamic(),
    };
    Ok(result.with_marks(variables.deep_marks().secrets()))
}

fn from_string(call: &Call) -> Outcome {
    let variables = &call.arguments[1];
    Ok(render(call, None, call.str(0), variables)?.with_marks(variables.marks().secrets()))
}

/// Unlike the dispatcher, this keeps the marks that say what a missing schema hides.
fn without_secrets(value: &Value) -> Value {
    let bare = value.clone().without_marks(Marks::SECRET);
    if bare.holds_secret() { bare.map_members(without_secrets) } else { bare }
}

fn render(call: &Call, file: Option<&str>, text: &str, variables: &Value) -> Outcome {
    let variables = variables.as_mapping().ok_or(Failure::argument(1, "it must be an object or a map"))?;
    if let Some((name, _)) = variables.iter().find(|(name, _)| !is_identifier(name)) {
        return Err(Failure::argument(1, format!("{name:?} is not a name that a template could refer to")));
    }
    Ok(call.context.borrow_mut().render_template(file, text, variables)?.with_marks(call.arguments[0].marks()))
}
