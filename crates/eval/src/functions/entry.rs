//! One entry of the function table: signature, body and documentation.

use std::fmt;

use super::{Call, Failure, Outcome};
use crate::value::{Reading, Type, Value};

/// A type that can be written in a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Any,
    Bool,
    Number,
    String,
    List(&'static Shape),
    Set(&'static Shape),
    Map(&'static Shape),
}

impl Shape {
    pub(crate) fn to_type(self) -> Type {
        match self {
            Shape::Any => Type::Dynamic,
            Shape::Bool => Type::Bool,
            Shape::Number => Type::Number,
            Shape::String => Type::String,
            Shape::List(element) => Type::list(element.to_type()),
            Shape::Set(element) => Type::set(element.to_type()),
            Shape::Map(element) => Type::map(element.to_type()),
        }
    }
}

/// A parameter. Unless it says otherwise, its body sees a converted value that is known, not null
/// and free of secret marks, though a collection may have unknowns and nulls inside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub shape: Shape,
    pub(super) takes_null: bool,
    pub(super) takes_unknown: bool,
    pub(super) takes_dynamic: bool,
    pub(super) takes_open: bool,
    pub(super) takes_marks: bool,
    pub(crate) reading: Reading,
}

impl Parameter {
    pub(crate) const fn new(name: &'static str, shape: Shape) -> Parameter {
        let reading = Reading::Whole;
        Parameter {
            name,
            shape,
            takes_null: false,
            takes_unknown: false,
            takes_dynamic: false,
            takes_open: false,
            takes_marks: false,
            reading,
        }
    }

    pub(crate) const fn string(name: &'static str) -> Parameter {
        Parameter::new(name, Shape::String)
    }

    pub(crate) const fn number(name: &'static str) -> Parameter {
        Parameter::new(name, Shape::Number)
    }

    /// Takes any value, be it null, unknown or of dynamic type.
    pub(crate) const fn anything(name: &'static str) -> Parameter {
        Parameter::new(name, Shape::Any).null().unknown().dynamic()
    }

    /// Null reaches the body, rather than being an error.
    pub(crate) const fn null(self) -> Parameter {
        Parameter { takes_null: true, ..self }
    }

    /// An unknown reaches the body, rather than making the result unknown.
    pub(crate) const fn unknown(self) -> Parameter {
        Parameter { takes_unknown: true, ..self }
    }

    /// A value of dynamic type reaches the body, rather than making the result and its type unknown.
    pub(crate) const fn dynamic(self) -> Parameter {
        Parameter { takes_dynamic: true, ..self }
    }

    /// An open object reaches the body, though other unknowns may not.
    pub(crate) const fn open(self) -> Parameter {
        Parameter { takes_open: true, ..self }
    }

    /// Marks reach the body, rather than all moving to the result.
    pub(crate) const fn marked(self) -> Parameter {
        Parameter { takes_marks: true, ..self }
    }

    /// Which unknowns in the argument are to blame for an unknown result; by default, all.
    pub(crate) const fn reading(self, reading: Reading) -> Parameter {
        Parameter { reading, ..self }
    }
}

/// Works out the result type from the arguments, which may be unknown. It runs before the body.
pub(crate) type TypeRule = fn(&[Value]) -> Result<Type, Failure>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Body {
    Values(fn(&Call) -> Outcome),
    /// The evaluator runs it, because it takes its arguments as expressions.
    Form(Form),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Try,
    Can,
    Convert,
    Unknown,
    Type,
}

/// A function of the language. It prints as its signature.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    /// With its namespace, if it is a provider's.
    pub name: &'static str,
    pub(crate) parameters: &'static [Parameter],
    /// Takes any further arguments.
    pub(crate) variadic: Option<Parameter>,
    /// The result type, or as much of it as does not depend on the arguments.
    pub(crate) result: Shape,
    /// What it does, in a sentence or two.
    pub doc: &'static str,
    /// What it does with unknown arguments, in a line.
    pub on_unknowns: &'static str,
    /// Expressions that evaluate without error in an empty console.
    pub examples: &'static [&'static str],
    /// Only the console has it; a module that calls it gets an error.
    pub console_only: bool,
    pub(super) type_rule: Option<TypeRule>,
    pub(crate) never_null: bool,
    pub(crate) body: Body,
}

impl Function {
    pub(crate) const fn new(
        name: &'static str,
        parameters: &'static [Parameter],
        result: Shape,
        body: fn(&Call) -> Outcome,
    ) -> Function {
        Function::with_body(name, parameters, result, Body::Values(body))
    }

    pub(crate) const fn with_body(
        name: &'static str,
        parameters: &'static [Parameter],
        result: Shape,
        body: Body,
    ) -> Function {
        let (doc, on_unknowns, examples) = ("", "", &[]);
        Function {
            name,
            parameters,
            variadic: None,
            result,
            doc,
            on_unknowns,
            examples,
            console_only: false,
            type_rule: None,
            never_null: false,
            body,
        }
    }

    pub(crate) const fn variadic(self, parameter: Parameter) -> Function {
        Function { variadic: Some(parameter), ..self }
    }

    pub(crate) const fn typed_by(self, rule: TypeRule) -> Function {
        Function { type_rule: Some(rule), ..self }
    }

    /// An unknown result is refined as not null.
    pub(crate) const fn never_null(self) -> Function {
        Function { never_null: true, ..self }
    }

    pub(crate) const fn in_console_only(self) -> Function {
        Function { console_only: true, ..self }
    }

    pub(crate) const fn doc(self, doc: &'static str) -> Function {
        Function { doc, ..self }
    }

    pub(crate) const fn unknowns(self, on_unknowns: &'static str) -> Function {
        Function { on_unknowns, ..self }
    }

    pub(crate) const fn examples(self, examples: &'static [&'static str]) -> Function {
        Function { examples, ..self }
    }

    /// The parameter that takes the argument at this position.
    pub(crate) fn parameter(&self, position: usize) -> Option<&Parameter> {
        self.parameters.get(position).or(self.variadic.as_ref())
    }

    /// The name of the parameter that takes the argument at this position.
    pub fn parameter_name(&self, position: usize) -> Option<&'static str> {
        self.parameter(position).map(|parameter| parameter.name)
    }

    /// Whether the last parameter takes any number of arguments.
    pub fn is_variadic(&self) -> bool {
        self.variadic.is_some()
    }

    /// Each parameter as the signature has it.
    pub fn spelt_parameters(&self) -> Vec<String> {
        let describe = |parameter: &Parameter| match parameter.shape {
            Shape::Any => parameter.name.to_owned(),
            shape => format!("{}: {}", parameter.name, shape.to_type()),
        };
        let rest = self.variadic.iter().map(|parameter| describe(parameter) + "...");
        self.parameters.iter().map(describe).chain(rest).collect()
    }
}

/// The signature: `join(separator: string, lists: list(string)...) → string`.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}) → {}", self.name, self.spelt_parameters().join(", "), self.result.to_type())
    }
}
