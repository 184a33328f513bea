//! What a function's body is given, and how it fails.

use std::borrow::Cow;
use std::cell::RefCell;

use presume_parser::{Diagnostic, Text};

use crate::convert::convert;
use crate::host::Host;
use crate::limits::Limit;
use crate::number::{Number, NumberError};
use crate::value::{MixedTypes, Reading, Reason, Type, Value};

pub(crate) type Outcome = Result<Value, Failure>;

/// What a body may ask of the evaluation around it.
pub(crate) trait Context {
    fn host(&self) -> &dyn Host;
    /// An unknown whose origin is the call being evaluated.
    fn origin(&self, ty: Type, reason: Reason) -> Value;
    /// Records that the new unknowns in `result` come from `causes`, through the call being evaluated.
    fn derive(&self, result: Value, causes: Vec<(Value, Reading)>) -> Value;
    /// Evaluates a template that sees only `variables` and functions. `file` names it in errors.
    fn render_template(&mut self, file: Option<&str>, text: &str, variables: &[(Text, Value)]) -> Outcome;
}

pub(crate) struct Call<'a> {
    pub arguments: &'a [Value],
    /// The type that the entry, or its rule, gave for the result.
    pub result_type: &'a Type,
    pub context: RefCell<&'a mut dyn Context>,
}

/// Views of arguments whose kind the signature guarantees. Anything else reads as empty or zero.
impl<'a> Call<'a> {
    pub(crate) fn str(&self, position: usize) -> &'a str {
        self.arguments[position].as_str().unwrap_or_default()
    }

    pub(crate) fn number(&self, position: usize) -> Number {
        self.arguments[position].as_number().cloned().unwrap_or_else(|| 0_i64.into())
    }

    pub(crate) fn items(&self, position: usize) -> &'a [Value] {
        self.arguments[position].as_sequence().unwrap_or_default()
    }

    pub(crate) fn entries(&self, position: usize) -> &'a [(Text, Value)] {
        self.arguments[position].as_mapping().unwrap_or_default()
    }

    pub(crate) fn integer(&self, position: usize) -> Result<i64, Failure> {
        whole_number(&self.number(position), position)
    }

    /// An integer that counts something, and so is not negative.
    pub(crate) fn count(&self, position: usize) -> Result<usize, Failure> {
        usize::try_from(self.integer(position)?).map_err(|_| Failure::argument(position, "it must not be negative"))
    }

    pub(crate) fn converted(&self, position: usize, ty: &Type) -> Outcome {
        convert_argument(&self.arguments[position], position, ty)
    }

    /// An unknown of the result type.
    pub(crate) fn unknown(&self) -> Outcome {
        Ok(Value::unknown(self.result_type.clone()))
    }

    /// Names the causes of an unknown result, where the parameters' readings would take in bystanders.
    pub(crate) fn blaming<'v>(&self, result: Value, causes: impl IntoIterator<Item = (&'v Value, Reading)>) -> Value {
        let causes = causes.into_iter().filter(|(cause, _)| !cause.is_wholly_known());
        self.context.borrow().derive(result, causes.map(|(cause, reading)| (cause.clone(), reading)).collect())
    }

    /// An unknown of the result type that comes from these values alone.
    pub(crate) fn unknown_from<'v>(&self, causes: impl IntoIterator<Item = &'v Value>, reading: Reading) -> Outcome {
        Ok(self.blaming(self.unknown()?, causes.into_iter().map(|cause| (cause, reading))))
    }
}

pub(super) fn convert_argument(argument: &Value, position: usize, ty: &Type) -> Outcome {
    convert(argument, ty).map_err(|mismatch| Failure::argument(position, mismatch.describe(argument)))
}

pub(super) fn whole_number(argument: &Number, position: usize) -> Result<i64, Failure> {
    argument.to_i64().ok_or_else(|| Failure::argument(position, "it must be a whole number that fits in 64 bits"))
}

/// Why a call failed.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The reason is a clause in lower case. One built at run time may quote a value, so the
    /// evaluator withholds it when any argument holds a secret; a constant one is always shown.
    Invalid {
        argument: Option<usize>,
        reason: Cow<'static, str>,
        hint: Option<String>,
    },
    /// An error inside a template, at its place there.
    Template(Diagnostic),
    Limit(Limit),
}

impl Failure {
    pub(crate) fn argument(position: usize, reason: impl Into<Cow<'static, str>>) -> Failure {
        Failure::Invalid { argument: Some(position), reason: reason.into(), hint: None }
    }

    pub(crate) fn call(reason: impl Into<Cow<'static, str>>) -> Failure {
        Failure::Invalid { argument: None, reason: reason.into(), hint: None }
    }

    /// Adds advice, which must not quote an argument.
    pub(crate) fn hint(mut self, advice: impl Into<String>) -> Failure {
        if let Failure::Invalid { hint, .. } = &mut self {
            *hint = Some(advice.into());
        }
        self
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Failure {
        Failure::Limit(limit)
    }
}

impl From<MixedTypes> for Failure {
    fn from(_: MixedTypes) -> Failure {
        Failure::call("the elements of the result have no type in common")
    }
}

impl From<NumberError> for Failure {
    fn from(error: NumberError) -> Failure {
        match error {
            NumberError::TooLarge => Limit::Digits.into(),
            _ => Failure::call(error.to_string()),
        }
    }
}
