//! The one evaluator of expressions, with a file for each construct.
//!
//! As in OpenTofu, an error does not end the evaluation: the failed part stands in as an unknown,
//! because a conditional needs the type of its untaken side and `&&` may drop the error.

mod access;
mod call;
mod collection;
mod conditional;
mod constraint;
mod defaults;
mod forms;
mod habits;
mod hints;
mod loops;
mod meter;
mod operator;
mod render;
mod splat;
mod surroundings;
mod template;
#[cfg(test)]
mod tests;

use presume_parser::ast::{Expr, ExprKind};
use presume_parser::{Diagnostic, Sources, Span, Text};
use rustc_hash::FxHashMap;

pub(crate) use self::access::with_close_name;
pub(crate) use self::constraint::Constraint;
pub(crate) use self::habits::{fitting_type, meant_word};
pub(crate) use self::hints::ConversionHints;
use self::meter::Usage;
pub(crate) use self::surroundings::{Names, NoNames, Observer, PATCHED, Patch, Shared, Surroundings};
use crate::host::MemoryHost;
use crate::limits::{Limit, with_stack};
use crate::number::{Number, NumberError};
use crate::value::{Action, Marks, Provenance, Type, Value};

/// Evaluates an expression where neither references nor functions are allowed, as in a `.tfvars` file.
pub(crate) fn evaluate_constant(expr: &Expr) -> Result<Value, Diagnostic> {
    let (host, sources, shared) = (MemoryHost::default(), Sources::default(), Shared::default());
    let surroundings = Surroundings { allows_calls: false, ..Surroundings::new(&host, &sources, &shared) };
    Evaluator::new(surroundings, &NoNames).run(expr).map_err(|mut errors| errors.swap_remove(0))
}

pub(crate) struct Evaluator<'a> {
    around: Surroundings<'a>,
    names: &'a dyn Names,
    /// The variables of `for` expressions and `dynamic` blocks, innermost last.
    bindings: Vec<(Text, Value)>,
    /// The literals of loops, since reading a fraction takes a long division.
    decimals: FxHashMap<Text, Number>,
    errors: Vec<Diagnostic>,
    /// Counts every error so far, also those that were not worded.
    failures: usize,
    /// Set where errors will be dropped, so that none is worded in vain.
    muted: bool,
    /// Set where values without marks may be parts of a secret.
    discreet: bool,
    halted: Option<(Limit, Span)>,
    template_depth: usize,
    used: Usage,
}

/// A point in the record of errors.
#[derive(Clone, Copy)]
struct Checkpoint {
    errors: usize,
    failures: usize,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(around: Surroundings<'a>, names: &'a dyn Names) -> Evaluator<'a> {
        let (bindings, errors) = (Vec::new(), Vec::new());
        Evaluator {
            around,
            names,
            bindings,
            decimals: FxHashMap::default(),
            errors,
            failures: 0,
            muted: false,
            discreet: false,
            halted: None,
            template_depth: 0,
            used: Usage::default(),
        }
    }

    pub(crate) fn with_bindings(self, bindings: &[(Text, Value)]) -> Evaluator<'a> {
        Evaluator { bindings: bindings.to_vec(), ..self }
    }

    /// The value, or at least one error.
    pub(crate) fn run(self, expr: &Expr) -> Result<Value, Vec<Diagnostic>> {
        let (value, errors) = self.run_through(expr);
        if errors.is_empty() { Ok(value) } else { Err(errors) }
    }

    /// Gives the errors, and what the expression comes to with unknowns for the parts that failed.
    pub(crate) fn run_through(mut self, expr: &Expr) -> (Value, Vec<Diagnostic>) {
        let meter = &self.around.shared.meter;
        let value = match meter.passed_by(expr.span) {
            Some(limit) => self.halt(limit, expr.span),
            None => with_stack(|| self.evaluate(expr)),
        };
        let Some((limit, mut span)) = self.halted else { return (value, self.errors) };
        if matches!(limit, Limit::Time | Limit::Causes) {
            // The part that was running at that moment is a matter of chance.
            span = expr.span;
            meter.remember_runaway(span, limit);
        }
        (value, vec![Diagnostic::from(limit).at(span)])
    }

    fn evaluate(&mut self, expr: &Expr) -> Value {
        if self.halted.is_some() {
            return Value::dynamic();
        }
        if let Ok(at) = self.around.patches.binary_search_by_key(&expr.span, |(span, _)| *span) {
            return self.patched(expr, &self.around.patches[at].1);
        }
        let Some(observer) = self.around.observer else { return self.compute(expr) };
        let before = self.checkpoint();
        observer.enter(expr);
        let value = self.compute(expr);
        observer.leave((!self.failed_since(before) && self.halted.is_none()).then(|| self.shown(&value)));
        value
    }

    fn patched(&mut self, expr: &Expr, patch: &Expr) -> Value {
        let start = self.checkpoint();
        let value = self.compute(expr);
        let (before, was_sound) = (self.checkpoint(), !self.failed_since(start));
        self.bindings.push((PATCHED.into(), value.clone()));
        let patched = self.compute(patch);
        self.bindings.pop();
        // An edit that fails would make `try` or `can` known, and so seem to help.
        if self.muted && was_sound && self.failed_since(before) {
            self.forget(before, self.checkpoint());
            return value;
        }
        patched
    }

    fn compute(&mut self, expr: &Expr) -> Value {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Null => Value::null(Type::Dynamic),
            ExprKind::Bool(value) => (*value).into(),
            ExprKind::Integer(value) => Number::literal(*value).into(),
            ExprKind::Decimal(digits) => self.decimal(digits, span),
            ExprKind::String(text) => Value::string(text.clone()),
            ExprKind::Template(parts) => self.template(parts, span),
            ExprKind::Interpolation(inner) | ExprKind::Parentheses(inner) => self.evaluate(inner),
            ExprKind::Tuple(items) => self.tuple(items, span),
            ExprKind::Object(entries) => self.object(entries, span),
            ExprKind::Variable(name) => self.reference(name, &[], span),
            ExprKind::Traversal(source, steps) => self.traversal(source, steps),
            ExprKind::Call(call) => self.call(call, span),
            ExprKind::Unary(op, operand) => self.unary(*op, operand, span),
            ExprKind::Binary(op, operands) => with_stack(|| self.binary(*op, operands, span)),
            ExprKind::Conditional(parts) => self.conditional(parts, span),
            ExprKind::For(form) => self.for_expression(form, span),
        }
    }

    fn decimal(&mut self, digits: &Text, span: Span) -> Value {
        if let Some(number) = self.decimals.get(digits) {
            return number.clone().into();
        }
        match Number::parse(digits) {
            Ok(number) if self.bindings.is_empty() => number.into(),
            Ok(number) => self.decimals.entry(digits.clone()).or_insert(number).clone().into(),
            Err(NumberError::TooLarge) => self.halt(Limit::Digits, span),
            Err(error) => self.fail(span, "Invalid number literal", || format!("This cannot be read: {error}.")),
        }
    }

    /// While tracing, gives an unknown a step at the code that hands it on, unless it was made there.
    fn traced(&self, value: Value, action: Action, span: Span) -> Value {
        let is_made_here = || {
            let provenance = value.as_unknown().and_then(|unknown| unknown.provenance());
            matches!(provenance.map(|it| &**it), Some(Provenance::Derived(step))
                if step.span == Some(span) && step.action != Action::Access)
        };
        if self.around.tracing && !value.is_known() && !is_made_here() {
            value.passing(&action, Some(span))
        } else {
            value
        }
    }

    /// Records an error, and gives the unknown that stands in for the failed part.
    fn report(&mut self, error: impl FnOnce() -> Diagnostic) -> Value {
        /// A loop can fail for each of a million elements; a few errors tell all.
        const MOST_ERRORS: usize = 32;
        self.failures += 1;
        if !self.muted && self.errors.len() < MOST_ERRORS {
            let error = error();
            if !self.errors.iter().any(|earlier| earlier.span == error.span && earlier.summary == error.summary) {
                self.errors.push(error);
            }
        }
        Value::dynamic()
    }

    fn fail<D: Into<String>>(&mut self, span: Span, summary: &'static str, detail: impl FnOnce() -> D) -> Value {
        self.report(|| Diagnostic::error(summary, detail()).at(span))
    }

    fn halt(&mut self, limit: Limit, span: Span) -> Value {
        self.halted.get_or_insert((limit, span));
        Value::dynamic()
    }

    fn within_limits(&mut self, value: Value, span: Span) -> Value {
        match value.summary().check_limits() {
            Ok(()) => value,
            Err(limit) => self.halt(limit, span),
        }
    }

    /// Whether a loop should stop early.
    fn must_stop(&mut self, span: Span) -> bool {
        if self.around.host.interrupted() {
            self.halt(Limit::Interrupted, span);
        } else if let Err(limit) = self.around.shared.meter.step(&mut self.used) {
            self.halt(limit, span);
        }
        self.halted.is_some()
    }

    /// The value as errors and observers may see it.
    fn shown(&self, value: &Value) -> Value {
        value.clone().with_marks(if self.discreet { Marks::SENSITIVE } else { Marks::NONE })
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { errors: self.errors.len(), failures: self.failures }
    }

    fn failed_since(&self, checkpoint: Checkpoint) -> bool {
        self.failures > checkpoint.failures
    }

    /// Drops the errors raised between two points.
    fn forget(&mut self, from: Checkpoint, to: Checkpoint) {
        self.errors.drain(from.errors..to.errors);
        self.failures -= to.failures - from.failures;
    }

    /// Evaluates without recording errors, and tells whether there was none.
    fn attempt(&mut self, expr: &Expr) -> (Value, bool) {
        let (before, was_muted) = (self.checkpoint(), std::mem::replace(&mut self.muted, true));
        let value = self.evaluate(expr);
        let succeeded = !self.failed_since(before);
        (self.failures, self.muted) = (before.failures, was_muted);
        (value, succeeded)
    }

    /// Converts the value of the expression at `span`, and tells the observer if that changes its type.
    fn convert(&self, value: &Value, wanted: &Type, span: Span) -> Result<Value, crate::convert::Mismatch> {
        let converted = crate::convert::convert(value, wanted)?;
        if let Some(observer) = self.around.observer {
            observer.converted(span, &self.shown(value), &self.shown(&converted));
        }
        Ok(converted)
    }
}
