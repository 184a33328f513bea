//! Validation rules, preconditions, postconditions and `check` blocks.

use presume_parser::{Diagnostic, Severity, Span, Text};

use super::Work;
use crate::config::{Condition, InstanceKey};
use crate::convert::convert;
use crate::plan::{Fault, Faults, Scope, Stage};
use crate::value::{Marks, Need, Type, Value};

const INVALID_MESSAGE: &str = "Invalid error message";
const NO_STRING: &str = "An error message must be a string.";

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConditionStatus {
    /// It holds.
    Pass,
    /// It is checked during apply.
    Deferred,
    /// A real plan may know.
    Undecided,
    /// It does not hold.
    Fail,
}

/// How a validation, precondition, postcondition or assertion came out.
#[derive(Clone, Debug)]
pub struct ConditionResult {
    /// Such as `module.m.var.id`, `check.c`, `output.x` or `aws_vpc.a[0]`.
    pub address: Text,
    /// Whether it holds.
    pub status: ConditionStatus,
    /// The condition's expression.
    pub span: Span,
    /// The error message of one that fails.
    pub message: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    /// With the place of the variable's value.
    Validation(Span),
    Precondition,
    Postcondition,
    OutputPrecondition,
    Assertion,
}

impl Rule {
    /// Of the others, validation only makes sure that they can be evaluated.
    fn counts_in_validation(self) -> bool {
        matches!(self, Rule::Validation(_) | Rule::OutputPrecondition)
    }

    fn failure(self, condition: &Condition, message: &str) -> Diagnostic {
        let (summary, span) = match self {
            Rule::Validation(value) => ("Invalid value for variable", value),
            Rule::Precondition => ("Resource precondition failed", condition.test.span),
            Rule::Postcondition => ("Resource postcondition failed", condition.test.span),
            Rule::OutputPrecondition => ("Module output value precondition failed", condition.test.span),
            Rule::Assertion => ("Check block assertion failed", condition.test.span),
        };
        Diagnostic::error(summary, message).at(span)
    }
}

impl Work<'_> {
    pub(super) fn check(&mut self, assertions: &[Condition]) -> Result<Value, Faults> {
        self.conditions(self.scope, assertions, Rule::Assertion, &InstanceKey::None)?;
        Ok(Value::null(Type::Dynamic))
    }

    /// Records the result of each condition. It is an error if one stops the plan.
    pub(super) fn conditions(
        &mut self,
        scope: Scope,
        all: &[Condition],
        rule: Rule,
        key: &InstanceKey,
    ) -> Result<(), Faults> {
        let (run, mut errors) = (scope.planner.run, Vec::new());
        for condition in all {
            let (status, message) = match judge(scope, condition, rule, &mut errors) {
                Ok(verdict) => verdict,
                Err(more) => {
                    errors.extend_from_slice(&more.0);
                    continue;
                }
            };
            let mut failure = message.as_deref().map(|message| rule.failure(condition, message));
            match (run.stage, rule) {
                (Stage::Console, _) | (_, Rule::Assertion) => {
                    failure.iter_mut().for_each(|failure| failure.severity = Severity::Warning);
                    failure.into_iter().for_each(|warning| run.note(warning));
                }
                _ => errors.extend(failure.map(Fault::from)),
            }
            let address = scope.instance.address(self.symbol, key);
            self.details().conditions.push(ConditionResult { address, status, span: condition.test.span, message });
        }
        if errors.is_empty() { Ok(()) } else { Err(Faults(errors.into())) }
    }
}

/// The status of a condition and, if it fails, its message. `faults` gets those of that message.
fn judge(
    scope: Scope,
    condition: &Condition,
    rule: Rule,
    faults: &mut Vec<Fault>,
) -> Result<(ConditionStatus, Option<String>), Faults> {
    let is_validation = matches!(rule, Rule::Validation(_));
    let (result, message) = match (scope.evaluate(&condition.test), scope.evaluate(&condition.error_message)) {
        (Ok(result), Ok(message)) => (result, message),
        (result, message) => {
            return Err(result.err().into_iter().chain(message.err()).flatten().collect::<Vec<_>>().into());
        }
    };
    let text = convert(&message, &Type::String).ok().filter(|text| !text.is_null());
    if text.is_none() && !is_validation {
        return Err(bad_message(condition, INVALID_MESSAGE, NO_STRING).into());
    }
    if !result.is_known() || scope.planner.validating() && !rule.counts_in_validation() {
        let is_undecided = result.is_undecided(Need::Shape);
        return Ok((if is_undecided { ConditionStatus::Undecided } else { ConditionStatus::Deferred }, None));
    }
    let passes = convert(&result, &Type::Bool).ok().and_then(|result| result.as_bool()).ok_or_else(|| {
        let summary = if is_validation { "Invalid variable validation result" } else { "Invalid condition result" };
        let detail = format!("A condition must be true or false, not {}.", result.brief());
        vec![Diagnostic::error(summary, detail).at(condition.test.span)]
    })?;
    if passes {
        return Ok((ConditionStatus::Pass, None));
    }
    let is_strict = is_validation && scope.planner.run.stage != Stage::Console;
    let message = match &text {
        None => {
            faults.extend((!message.is_null()).then(|| bad_message(condition, INVALID_MESSAGE, NO_STRING)));
            "The condition is false, and has no error message."
        }
        Some(text) if is_validation && !text.is_known() && !text.is_undecided(Need::Whole) => {
            let detail = "The validation fails, and its message is known only after apply.";
            return Err(Fault { blocker: Some(text.clone()), ..bad_message(condition, INVALID_MESSAGE, detail) }.into());
        }
        Some(text) if text.holds_secret() => {
            faults.extend(is_strict.then(|| secret_message(condition, text)));
            "The error message is withheld, because it holds a secret."
        }
        Some(text) => text.as_str().map_or("The condition is false, and its error message is unknown.", str::trim),
    };
    Ok((ConditionStatus::Fail, Some(message.to_owned())))
}

fn bad_message(condition: &Condition, summary: &'static str, detail: &str) -> Fault {
    Diagnostic::error(summary, detail).at(condition.error_message.span).into()
}

fn secret_message(condition: &Condition, message: &Value) -> Fault {
    let summary = match message.marks().has(Marks::SENSITIVE) {
        true => "Error message refers to sensitive values",
        false => "Error message refers to ephemeral values",
    };
    bad_message(condition, summary, "Showing this message would give a secret away.")
}
