//! What an evaluation draws on from outside the expression.

use std::rc::Rc;

use presume_parser::ast::{Expr, Step};
use presume_parser::{Diagnostic, Sources, Span, Text};

use super::meter::Meter;
use super::render::TemplateCache;
use crate::host::Host;
use crate::value::Value;

/// What one evaluation leaves for the next.
#[derive(Default)]
pub(crate) struct Shared {
    pub(super) templates: TemplateCache,
    pub meter: Meter,
}

/// An expression to evaluate in place of the one at a span, to try an edit without making it.
pub(crate) type Patch = (Span, Rc<Expr>);
/// The name by which a patch reads the value that it replaces.
pub(crate) const PATCHED: &str = "patched-value";

#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub host: &'a dyn Host,
    pub sources: &'a Sources,
    pub shared: &'a Shared,
    pub observer: Option<&'a dyn Observer>,
    pub allows_calls: bool,
    /// Record each reference that an unknown passes through, to explain it later.
    pub tracing: bool,
    /// Unknowns have been given their final values.
    pub applying: bool,
    /// In the order of their places.
    pub patches: &'a [Patch],
}

impl<'a> Surroundings<'a> {
    pub(crate) fn new(host: &'a dyn Host, sources: &'a Sources, shared: &'a Shared) -> Surroundings<'a> {
        Surroundings {
            host,
            sources,
            shared,
            observer: None,
            allows_calls: true,
            tracing: false,
            applying: false,
            patches: &[],
        }
    }
}

/// Gives references their values.
pub(crate) trait Names {
    /// The value that a reference starts with, and how many of its steps name that value.
    fn resolve(&self, root: &Text, steps: &[Step], span: Span) -> Result<(Value, usize), Diagnostic>;
}

pub(crate) struct NoNames;

impl Names for NoNames {
    fn resolve(&self, _: &Text, _: &[Step], span: Span) -> Result<(Value, usize), Diagnostic> {
        let error = Diagnostic::error("Variables not allowed", "Only a constant may stand here, not a reference.");
        Err(error.at(span).hint("if this is meant as text, put it in double quotes"))
    }
}

/// Watches an evaluation without changing it.
pub(crate) trait Observer {
    fn enter(&self, _expr: &Expr) {}

    /// The expression last entered has this value, or failed.
    fn leave(&self, _value: Option<Value>) {}

    /// The value of the expression at `span` passed through a conversion, which may have changed nothing.
    fn converted(&self, _span: Span, _from: &Value, _to: &Value) {}

    /// Whether to report the conversions of function arguments too, which costs a second conversion.
    fn watches_arguments(&self) -> bool {
        false
    }

    /// A function is about to get these arguments.
    fn called(&self, _name: &str, _arguments: &[Value], _span: Span) {}

    /// A conditional chose one type for both of its results.
    fn unified(&self, _results: [(&Expr, &Value); 2], _chosen: &crate::value::Type) {}
}
