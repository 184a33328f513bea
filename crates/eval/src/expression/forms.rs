//! The functions that take expressions: `try`, `can`, `convert`, `unknown` and `type`.

use ecow::eco_format;
use presume_parser::ast::{Call, Expr};
use presume_parser::{Diagnostic, Span};

use super::call::CALL_FAILED;
use super::{Constraint, Evaluator};
use crate::functions::{Failure, Form, Function};
use crate::value::{Action, Origin, Reading, Reason, Type, Value};

impl Evaluator<'_> {
    pub(super) fn form(&mut self, form: Form, function: &Function, call: &Call, span: Span) -> Value {
        if call.expand_last {
            return self.spread_form(form, function, call, span);
        }
        if !self.check_count(function, call.arguments.len(), call, span) {
            return Value::dynamic();
        }
        match form {
            Form::Try => self.first_success(&call.arguments, span),
            Form::Can => match self.attempt(&call.arguments[0]) {
                (value, true) => succeeded(form, value, span),
                (_, false) => false.into(),
            },
            Form::Convert => self.convert_call(function, call, span),
            Form::Unknown => self.constraint(&call.arguments[0]).map_or_else(Value::dynamic, |constraint| {
                let ty = constraint.ty.without_optional();
                Value::from_origin(
                    ty.clone(),
                    Origin { address: eco_format!("unknown({ty})"), reason: Reason::Declared, span: Some(span) },
                )
            }),
            Form::Type => self.fail(
                span,
                "Invalid use of type function",
                || "type(…) shows a type and gives no value, so it must be the whole input.",
            ),
        }
    }

    /// Spread arguments are values already, so none of them can fail.
    fn spread_form(&mut self, form: Form, function: &Function, call: &Call, span: Span) -> Value {
        if let (Form::Try, [earlier @ .., _]) = (form, &call.arguments[..])
            && let Some((value, _)) = earlier.iter().map(|expr| self.attempt(expr)).find(|(_, succeeded)| *succeeded)
        {
            return succeeded(form, value, span);
        }
        let last = Call { arguments: call.arguments[call.arguments.len().saturating_sub(1)..].into(), ..call.clone() };
        match self.arguments(if form == Form::Try { &last } else { call }, span) {
            Err(unknown) => unknown,
            Ok(arguments) if !self.check_count(function, arguments.len(), call, span) => Value::dynamic(),
            Ok(ref arguments) if let (Form::Try | Form::Can, Some(first)) = (form, arguments.first()) => {
                succeeded(form, first.clone(), span)
            }
            Ok(_) => self.call_failed(function, Failure::call("it needs its arguments written out"), call, span),
        }
    }

    fn first_success(&mut self, expressions: &[Expr], span: Span) -> Value {
        for expr in expressions {
            if let (value, true) = self.attempt(expr) {
                return succeeded(Form::Try, value, span);
            }
        }
        // Only now is it worth wording each failure.
        let (before, observer) = (self.checkpoint(), self.around.observer.take());
        for expr in expressions.iter().filter(|_| !self.muted).collect::<Vec<_>>() {
            self.evaluate(expr);
        }
        self.around.observer = observer;
        let reasons: Vec<String> =
            self.errors[before.errors..].iter().map(|error| format!("{}: {}", error.summary, error.detail)).collect();
        self.forget(before, self.checkpoint());
        self.report(|| {
            let detail = if expressions.is_empty() {
                "try needs at least one expression."
            } else {
                "Every expression given to try fails."
            };
            reasons.into_iter().fold(Diagnostic::error(CALL_FAILED, detail).at(span), Diagnostic::hint)
        })
    }

    fn constraint(&mut self, expr: &Expr) -> Option<Constraint> {
        Constraint::parse(expr).map_err(|error| self.report(|| error)).ok()
    }

    fn convert_call(&mut self, function: &Function, call: &Call, span: Span) -> Value {
        let before = self.checkpoint();
        let value = self.evaluate(&call.arguments[0]);
        let Some(constraint) = self.constraint(&call.arguments[1]).filter(|_| !self.failed_since(before)) else {
            return Value::dynamic();
        };
        match constraint.apply(&value) {
            Ok(converted) => self.within_limits(converted, span),
            Err(mismatch) => self.call_failed(function, Failure::argument(0, mismatch.describe(&value)), call, span),
        }
    }
}

/// What `try` or `can` gives for an expression that did not fail, though it yet may if it holds an unknown.
fn succeeded(form: Form, value: Value, span: Span) -> Value {
    let (name, ty) = if form == Form::Try { ("try", Type::Dynamic) } else { ("can", Type::Bool) };
    match form {
        _ if !value.is_wholly_known() => {
            Value::unknown(ty).derived(Action::Call(name), Some(span), || vec![(value, Reading::Whole)])
        }
        Form::Try => value,
        _ => true.into(),
    }
}
