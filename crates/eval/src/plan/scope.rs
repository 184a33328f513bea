//! Expressions in a module instance: what their references mean there.

use std::rc::Rc;

use presume_parser::ast::{Expr, Step, StepKind};
use presume_parser::{Diagnostic, Span, Text};

use super::blocks::Each;
use super::references::naming_span;
use super::{Faults, Instance, Planner, Target};
use crate::config::{Symbol, attribute_name};
use crate::expression::{ConversionHints, Evaluator, Names, Observer, Surroundings};
use crate::host::path_name;
use crate::value::{Key, Marks, Value};

#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub planner: Planner<'a>,
    pub instance: &'a Rc<Instance>,
    pub each: &'a Each,
    pub this: Option<&'a Value>,
    /// A declaration of this instance that reads as the given value, while it is still being settled.
    pub own: Option<(&'a Symbol, &'a Value)>,
    /// The iterators of the `dynamic` blocks around.
    pub bindings: &'a [(Text, Value)],
    pub observer: Option<&'a dyn Observer>,
}

impl<'a> Planner<'a> {
    pub(crate) fn scope(self, instance: &'a Rc<Instance>) -> Scope<'a> {
        Scope { planner: self, instance, each: &Each::None, this: None, own: None, bindings: &[], observer: None }
    }
}

impl Scope<'_> {
    /// Evaluates an expression whose references have been [required](Scope::require).
    pub(crate) fn evaluate(&self, expr: &Expr) -> Result<Value, Vec<Diagnostic>> {
        self.with_evaluator(expr, |evaluator| evaluator.run(expr))
    }

    /// See [`Evaluator::run_through`].
    pub(super) fn attempt(&self, expr: &Expr) -> (Value, Vec<Diagnostic>) {
        self.with_evaluator(expr, |evaluator| evaluator.run_through(expr))
    }

    fn with_evaluator<T>(&self, expr: &Expr, work: impl FnOnce(Evaluator) -> T) -> T {
        let Planner { world, run } = self.planner;
        let hints = ConversionHints { sources: &world.sources, give: &|hint| run.note(hint) };
        let hinted = run.hinted.get() == Some(expr.span.file);
        let around = Surroundings {
            observer: self.observer.or(hinted.then_some(&hints)),
            tracing: run.tracing,
            applying: world.edits.is_applying(),
            patches: &run.patches,
            ..Surroundings::new(&*world.host, &world.sources, &world.shared)
        };
        work(Evaluator::new(around, self).with_bindings(self.bindings))
    }

    /// Evaluates an expression that belongs to no declaration.
    pub(crate) fn answer(&self, expr: &Expr) -> Result<Value, Faults> {
        self.require_expression(expr)?;
        Ok(self.evaluate(expr)?)
    }

    pub(crate) fn is_typed(&self, span: Span) -> bool {
        self.planner.world.sources.get(span.file).name.is_none()
    }

    pub(crate) fn declares(&self, symbol: &Symbol) -> bool {
        self.planner.world.declaration(self.instance, symbol).is_some()
    }

    /// As [`Target::parse`], but typed input may also name a local bare, or an output.
    pub(crate) fn target(&self, root: &Text, steps: &[Step], span: Span) -> Result<(Target, usize), Diagnostic> {
        let local = || Symbol::Local(root.clone());
        let first = attribute_name(steps.first());
        if first.is_none() && !Target::is_keyword(root) && self.is_typed(span) {
            return Ok((Target::Named(local()), 0));
        }
        let parsed = Target::parse(root, steps, span);
        let is_clear = match &parsed {
            Ok((Target::Named(Symbol::Variable(_) | Symbol::Local(_)), _)) => true,
            Ok((Target::Named(symbol), _)) => self.declares(symbol),
            other => other.is_ok(),
        };
        if is_clear || !self.is_typed(span) {
            return parsed;
        }
        // A local defined later under this name changes what the reference means.
        self.planner.run.record_read(self.instance, &local());
        match first {
            _ if self.declares(&local()) => Ok((Target::Named(local()), 0)),
            Some(name) if root == "output" => Ok((Target::Named(Symbol::Output(name.clone())), 1)),
            _ => parsed,
        }
    }

    /// The keys that steps lead through, if each is known and no secret.
    pub(crate) fn keys(&self, steps: &[Step]) -> Option<Vec<Key>> {
        let key = |step: &Step| match &step.kind {
            StepKind::Attribute(name) => Some(Key::Name(name.clone())),
            StepKind::Index(expr) => self.answer(expr).ok().filter(|key| !key.holds_secret())?.as_key(),
            StepKind::Splat(_) => None,
        };
        steps.iter().map(key).collect()
    }

    pub(super) fn own_value(&self, symbol: &Symbol) -> Option<&Value> {
        self.own.filter(|(own, _)| *own == symbol).map(|(_, value)| value)
    }

    pub(super) fn built_in(&self, target: &Target, span: Span) -> Result<Value, Diagnostic> {
        let world = self.planner.world;
        let misplaced = |summary, detail| Err(Diagnostic::error(summary, detail).at(span));
        match (target, self.each, self.this) {
            (Target::ModuleFolder, ..) => Ok(Value::string(path_name(&self.instance.node.folder))),
            (Target::RootFolder, ..) => Ok(Value::string(".")),
            (Target::StartFolder, ..) => Ok(Value::string(path_name(&world.host.start_folder()))),
            (Target::Workspace, ..) => Ok(Value::string(world.workspace.clone())),
            (Target::Applying, ..) => Ok(Value::from(world.edits.is_applying()).with_marks(Marks::EPHEMERAL)),
            (Target::CountIndex, Each::Index(value), _)
            | (Target::EachKey, Each::Entry(value, _), _)
            | (Target::EachValue, Each::Entry(_, value), _)
            | (Target::This, _, Some(value)) => Ok(value.clone()),
            (Target::CountIndex, ..) => misplaced(
                r#"Reference to "count" in non-counted context"#,
                "count.index exists only inside an instance of a block that sets count.",
            ),
            (Target::EachKey, ..) => misplaced(
                r#"Reference to "each" in context without for_each"#,
                "each.key exists only inside an instance of a block that sets for_each.",
            ),
            (Target::EachValue, ..) => misplaced(
                "each.value cannot be used in this context",
                "each.value exists only inside an instance of a block that sets for_each.",
            ),
            (Target::This | Target::Named(_), ..) => misplaced(
                r#"Invalid "self" reference"#,
                "self exists only in a resource's postcondition, provisioner and connection blocks.",
            ),
        }
    }
}

impl Names for Scope<'_> {
    fn resolve(&self, root: &Text, steps: &[Step], span: Span) -> Result<(Value, usize), Diagnostic> {
        let (target, used) = self.target(root, steps, span)?;
        let Target::Named(symbol) = &target else {
            return Ok((self.built_in(&target, naming_span(span, steps, used))?, used));
        };
        let found = match (self.own_value(symbol), symbol) {
            (Some(own), _) => Ok((own.clone(), 0)),
            (None, Symbol::Module(_)) => self.read_module(symbol, &steps[used..]),
            (None, _) => self.planner.settle(self.instance, symbol).value.map(|value| (value, 0)),
        };
        found.map(|(value, more)| (value, used + more)).map_err(|faults| faults.first().at(span))
    }
}
