//! Function calls: finding the function, gathering arguments and wording failures.

use std::borrow::Cow;

use ecow::eco_format;
use presume_parser::ast::{Call, Expr};
use presume_parser::{Diagnostic, Sources, Span, Text};

use super::Evaluator;
use crate::functions::{self, Arguments, Body, Context, Failure, Function, Outcome};
use crate::host::Host;
use crate::spelling::did_you_mean;
use crate::value::{Action, Kind, Marks, Origin, Reading, Reason, Type, Value};

pub(super) const CALL_FAILED: &str = "Error in function call";
const UNKNOWN_FUNCTION: &str = "Call to unknown function";

impl Evaluator<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Value {
        let function = match self.callee(call, span) {
            Ok(function) => function,
            Err(unknown) => return unknown,
        };
        let body = match function.body {
            Body::Values(body) => body,
            Body::Form(form) => return self.form(form, function, call, span),
        };
        let before = self.checkpoint();
        let arguments = match self.arguments(call, span) {
            Ok(arguments) => arguments,
            Err(unknown) => return unknown,
        };
        if !self.check_count(function, arguments.len(), call, span) || self.failed_since(before) || self.must_stop(span)
        {
            return Value::dynamic();
        }
        self.observe_conversions(function, call, &arguments);
        self.around.observer.inspect(|observer| observer.called(function.name, &arguments, span));
        let was_discreet = self.discreet;
        let type_mark = Value::type_mark_of(&arguments);
        self.discreet |= type_mark != Marks::NONE && arguments.iter().any(Value::holds_secret);
        let result =
            match function.dispatch(body, &arguments, &mut CallSite { evaluator: self, name: function.name, span }) {
                Ok(result) => result.derived(Action::Call(function.name), Some(span), || readings(function, arguments)),
                Err(failure) => self.call_failed(function, failure, call, span),
            };
        self.discreet = was_discreet;
        let result = if function.name == "nonsensitive" { result } else { result.with_marks(type_mark) };
        // A set of unknowns is a known value, so it has no step of its own to tell where its keys went.
        if self.around.tracing && matches!(result.kind(), Kind::Set(_)) {
            return result.passing(&Action::Collect(function.name), Some(span));
        }
        self.traced(result, Action::Read, span)
    }

    /// The function, if it may be called here; or else the unknown that the call gives.
    fn callee(&mut self, call: &Call, span: Span) -> Result<&'static Function, Value> {
        if !self.around.allows_calls {
            let detail = || "Only a constant may stand here, not a function call.";
            return Err(self.fail(span, "Function calls not allowed", detail));
        }
        if self.template_depth > 0 && call.name.starts_with("provider::") {
            let detail = || "A template has no functions of providers; pass the result in as a variable.";
            return Err(self.fail(call.name_span, UNKNOWN_FUNCTION, detail));
        }
        let function = find(&call.name).ok_or_else(|| self.call_missing(call, span))?;
        if function.console_only && self.around.sources.get(span.file).name.is_some() {
            let detail =
                || format!("Only the console has {}; OpenTofu has no such function for a module.", function.name);
            return Err(self.fail(call.name_span, UNKNOWN_FUNCTION, detail));
        }
        Ok(function)
    }

    fn observe_conversions(&self, function: &Function, call: &Call, arguments: &[Value]) {
        if self.around.observer.is_some_and(|observer| observer.watches_arguments()) && !call.expand_last {
            for (position, (value, expr)) in arguments.iter().zip(&call.arguments).enumerate() {
                if let Some(parameter) = function.parameter(position) {
                    _ = self.convert(value, &parameter.shape.to_type(), expr.span);
                }
            }
        }
    }

    /// The arguments, with the last one spread if it has `...`; or the result if that is unknown.
    pub(super) fn arguments(&mut self, call: &Call, span: Span) -> Result<Arguments, Value> {
        let (spread, plain) = match call.arguments.split_last() {
            Some((last, rest)) if call.expand_last => (Some(self.spread(last, span)?), rest),
            _ => (None, &call.arguments[..]),
        };
        let mut arguments = Arguments::new();
        for argument in plain {
            arguments.push(self.evaluate(argument));
        }
        if let Some(spread) = spread {
            arguments.extend(spread.member_values().map(|item| item.clone().with_marks(spread.marks())));
        }
        Ok(arguments)
    }

    fn spread(&mut self, expr: &Expr, span: Span) -> Result<Value, Value> {
        let before = self.checkpoint();
        let value = self.evaluate(expr);
        if self.failed_since(before) {
            return Err(Value::dynamic());
        }
        if value.as_sequence().is_some() && !value.has_undecided_order() {
            return Ok(value);
        }
        if !value.is_null() && (value.has_dynamic_type() || value.ty().is_sequence()) {
            return Err(Value::dynamic().derived(Action::Call("..."), Some(span), || vec![(value, Reading::Passed)]));
        }
        Err(self.fail(expr.span, "Invalid expanding argument value", || {
            let found = if value.is_null() { "null".to_owned() } else { value.ty().with_article() };
            format!("... spreads a list, set or tuple into arguments, not {found}.")
        }))
    }

    pub(super) fn check_count(&mut self, function: &Function, given: usize, call: &Call, span: Span) -> bool {
        let wanted = function.parameters.len();
        let (summary, place) = match given {
            _ if given < wanted => ("Not enough function arguments", Span { start: span.end - 1, ..span }),
            _ if given == wanted || function.variadic.is_some() => return true,
            _ => ("Too many function arguments", argument_span(call, wanted).unwrap_or(span)),
        };
        self.report(|| {
            let at_least = if function.variadic.is_some() { "at least " } else { "" };
            let plural = if wanted == 1 { "" } else { "s" };
            let detail = format!("{} takes {at_least}{wanted} argument{plural}, not {given}.", function.name);
            Diagnostic::error(summary, detail).at(place).hint(function.to_string())
        });
        false
    }

    pub(super) fn call_failed(&mut self, function: &Function, failure: Failure, call: &Call, span: Span) -> Value {
        const WITHHELD: &str = "the reason is withheld, because it could show a secret";
        let (name, discreet, sources) = (function.name, self.discreet, self.around.sources);
        match failure {
            Failure::Limit(limit) => self.halt(limit, span),
            Failure::Template(_) if discreet => self.fail(span, CALL_FAILED, || format!("{name} failed: {WITHHELD}.")),
            Failure::Template(inner) => self.report(|| template_failed(&inner, sources).at(span)),
            Failure::Invalid { argument, reason, hint } => {
                let is_broken_promise = self.around.applying && name.starts_with("assume");
                self.report(|| {
                    let reason = if discreet && matches!(reason, Cow::Owned(_)) { WITHHELD.into() } else { reason };
                    let mut error = invalid_call(function, call, argument, &reason).at(span);
                    if is_broken_promise {
                        error.summary = "This assumption would fail during apply".into();
                        error.detail = format!("After apply {reason}.");
                    }
                    error.hints.extend(hint);
                    error
                })
            }
        }
    }

    /// A provider's function that presume lacks is undecided; any other unknown name is an error.
    fn call_missing(&mut self, call: &Call, span: Span) -> Value {
        if call.name.starts_with("provider::") && (2..=3).contains(&call.name.matches("::").count()) {
            let arguments = self.arguments(call, span).unwrap_or_default();
            let marks = arguments.iter().map(Value::deep_marks).collect::<Marks>();
            let origin =
                Origin { address: eco_format!("{}()", call.name), reason: Reason::ProviderFunction, span: Some(span) };
            return Value::from_origin(Type::NotSupplied, origin).with_marks(marks);
        }
        self.report(|| {
            let error =
                Diagnostic::error(UNKNOWN_FUNCTION, format!("There is no function {}.", call.name)).at(call.name_span);
            match super::habits::meant_function(&call.name) {
                Some(name) => error.hint(did_you_mean(name)),
                None => error,
            }
        })
    }
}

/// Finds a function, also through a provider's alias: `provider::aws::west::arn_build`.
fn find(name: &str) -> Option<&'static Function> {
    functions::find(name).or_else(|| match name.split("::").collect::<Vec<_>>()[..] {
        ["provider", provider, _alias, function] => functions::find(&format!("provider::{provider}::{function}")),
        _ => None,
    })
}

/// The error is at the argument that is at fault, if one is and it is written out.
fn invalid_call(function: &Function, call: &Call, argument: Option<usize>, reason: &str) -> Diagnostic {
    let name = function.name;
    let Some((position, parameter)) = argument.zip(argument.and_then(|position| function.parameter_name(position)))
    else {
        return Diagnostic::error(CALL_FAILED, format!("{name} failed: {reason}."));
    };
    let detail = format!("{name} cannot use its {parameter:?} argument: {reason}.");
    let mut error = Diagnostic::error("Invalid function argument", detail);
    error.span = argument_span(call, position);
    error
}

fn template_failed(inner: &Diagnostic, sources: &Sources) -> Diagnostic {
    const START: &str = "The template fails";
    // A template that includes itself would otherwise repeat this at each level.
    let detail = if inner.summary == CALL_FAILED && inner.detail.starts_with(START) {
        inner.detail.clone()
    } else {
        let place = inner.span.and_then(|span| sources.place(span)).map(|place| format!(" at {place}"));
        format!("{START}{}: {}. {}", place.unwrap_or_default(), inner.summary, inner.detail)
    };
    inner.hints.iter().fold(Diagnostic::error(CALL_FAILED, detail), Diagnostic::hint)
}

fn argument_span(call: &Call, position: usize) -> Option<Span> {
    call.arguments.get(position).or(call.arguments.last().filter(|_| call.expand_last)).map(|argument| argument.span)
}

fn readings(function: &Function, arguments: Arguments) -> Vec<(Value, Reading)> {
    let reading = |position| function.parameter(position).map_or(Reading::Whole, |parameter| parameter.reading);
    arguments.into_iter().enumerate().map(|(position, value)| (value, reading(position))).collect()
}

/// One call, as the function's body sees it.
struct CallSite<'e, 'a> {
    evaluator: &'e mut Evaluator<'a>,
    name: &'static str,
    span: Span,
}

impl Context for CallSite<'_, '_> {
    fn host(&self) -> &dyn Host {
        self.evaluator.around.host
    }

    fn origin(&self, ty: Type, reason: Reason) -> Value {
        Value::from_origin(ty, Origin { address: eco_format!("{}()", self.name), reason, span: Some(self.span) })
    }

    fn derive(&self, result: Value, mut causes: Vec<(Value, Reading)>) -> Value {
        // The dispatcher may have taken their marks off.
        causes.iter_mut().for_each(|(cause, _)| *cause = self.evaluator.shown(cause));
        result.derived(Action::Call(self.name), Some(self.span), || causes)
    }

    fn render_template(&mut self, file: Option<&str>, text: &str, variables: &[(Text, Value)]) -> Outcome {
        self.evaluator.render(file, text, variables)
    }
}
