//! Validation rules, preconditions, postconditions and `check` blocks.

use presume_parser::{Diagnostic, Severity, Span, Text};

use super::Work;
use crate::address::InstanceKey;
use crate::config::Condition;
use crate::convert::convert;
use crate::plan::{Fault, Faults, Scope, Stage};
use crate::value::{Need, Type, Value};

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ConditionStatus {
    Pass,
    /// It is checked during apply.
    Deferred,
    /// A real plan may know.
    Undecided,
    Fail,
}

#[derive(Clone, Debug)]
pub struct ConditionResult {
    /// Such as `module.m.var.id`, `check.c`, `output.x` or `aws_vpc.a[0]`.
    pub address: Text,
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
    pub(in crate::plan) fn check(&mut self, assertions: &[Condition]) -> Result<Value, Faults> {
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
            let (status, message) = match judge(scope, condition, rule) {
                Ok(verdict) => verdict,
                Err(more) => {
                    errors.extend_from_slice(&more.0);
                    continue;
                }
            };
            let mut failure = message.as_deref().map(|message| rule.failure(condition, message));
            match (run.stage, rule) {
                // Validation only makes sure that these can be evaluated.
                (Stage::Validate, Rule::Precondition | Rule::Postcondition | Rule::Assertion) => {}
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

/// The status of a condition and, if it fails, its message.
fn judge(scope: Scope, condition: &Condition, rule: Rule) -> Result<(ConditionStatus, Option<String>), Faults> {
    let is_validation = matches!(rule, Rule::Validation(_));
    let (result, message) = match (scope.evaluate(&condition.test), scope.evaluate(&condition.error_message)) {
        (Ok(result), Ok(message)) => (result, message),
        (result, message) => {
            return Err(result.err().into_iter().chain(message.err()).flatten().collect::<Vec<_>>().into());
        }
    };
    let invalid_message =
        |detail| Fault::from(Diagnostic::error("Invalid error message", detail).at(condition.error_message.span));
    let text = convert(&message, &Type::String).ok().filter(|text| !text.is_null());
    if text.is_none() && !is_validation {
        return Err(invalid_message("An error message must be a string.").into());
    }
    if !result.is_known() {
        let status =
            if result.is_undecided(Need::Shape) { ConditionStatus::Undecided } else { ConditionStatus::Deferred };
        return Ok((status, None));
    }
    let passes = convert(&result, &Type::Bool).ok().and_then(|result| result.as_bool()).ok_or_else(|| {
        let summary = if is_validation { "Invalid variable validation result" } else { "Invalid condition result" };
        let detail = format!("A condition must be true or false, not {}.", result.brief());
        vec![Diagnostic::error(summary, detail).at(condition.test.span)]
    })?;
    let message = match text {
        _ if passes => return Ok((ConditionStatus::Pass, None)),
        None => return Err(invalid_message("An error message must be a string.").into()),
        Some(text) if text.holds_secret() => "The error message is withheld, because it holds a secret.".to_owned(),
        Some(ref text) if let Some(text) = text.as_str() => text.trim().to_owned(),
        Some(text) if is_validation && !text.is_undecided(Need::Whole) => {
            let fault = invalid_message("The validation fails, and its message is known only after apply.");
            return Err(Fault { blocker: Some(text), ..fault }.into());
        }
        Some(_) => "The condition is false, and its error message is unknown.".to_owned(),
    };
    Ok((ConditionStatus::Fail, Some(message)))
}
