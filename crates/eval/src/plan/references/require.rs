//! Settles what an expression refers to before it is evaluated. As in OpenTofu, a reference that is
//! wrong or has failed is an error even inside `try` or an untaken branch.

use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Reference, Span, Text, Use, uses};

use super::misuse::unknown_names;
use super::places::{Place, visit_arguments, visit_expressions};
use super::target::naming_span;
use crate::config::{Arguments, Declaration, Symbol, literal_key};
use crate::plan::blocks::Each;
use crate::plan::{Faults, Scope, Stage, Target, Waiting};
use crate::value::Value;

/// What the references of a declaration amount to.
#[derive(Default)]
pub(in crate::plan) struct Required {
    pub upstream: Waiting,
    /// Through `depends_on`.
    pub declared: Waiting,
    /// Through `depends_on` and all that those objects depend on, which counts for a module call.
    pub declared_upstream: Waiting,
    /// Through references straight to managed resources.
    pub direct: Waiting,
    /// An argument of a resource that reads that resource, and whether it names one instance.
    pub self_reference: Option<(Span, bool)>,
    mistakes: Vec<Diagnostic>,
    failure: Option<Faults>,
}

impl Required {
    /// `change` is that of the declaration itself, and `upstream` includes all that it depends on.
    fn wait_for(&mut self, symbol: &Symbol, place: Place, change: &Waiting, upstream: &Waiting) {
        self.upstream.join(upstream);
        if place == Place::DependsOn {
            self.declared.join(if let Symbol::Resource(..) = symbol { change } else { upstream });
            self.declared_upstream.join(upstream);
        } else {
            self.direct.join(change);
        }
    }

    fn finish(mut self, stage: Stage) -> Result<Required, Faults> {
        match self.failure.take() {
            // A plan never gets to a block whose dependency failed.
            Some(failure) if stage != Stage::Console || self.mistakes.is_empty() => Err(failure),
            _ => Faults::unless_empty(std::mem::take(&mut self.mistakes)).map(|()| self),
        }
    }
}

impl Scope<'_> {
    pub(in crate::plan) fn require_expression(&self, expr: &Expr) -> Result<Required, Faults> {
        let mut required = Required::default();
        self.require_references(expr, Place::Block, &[], &mut required);
        required.finish(self.planner.run.stage)
    }

    pub(in crate::plan) fn require_arguments(&self, arguments: &Arguments) -> Result<Required, Faults> {
        let mut required = Required::default();
        visit_arguments(arguments, Place::Block, &mut Vec::new(), &mut |expr, place, bound| {
            self.require_references(expr, place, bound, &mut required);
        });
        required.finish(self.planner.run.stage)
    }

    pub(in crate::plan) fn require(&self, symbol: &Symbol, declaration: &Declaration) -> Result<Required, Faults> {
        let (mut required, anything) = (Required::default(), Value::from(true));
        let each = Each::of_any(declaration.kind.repetition());
        let own = Some((symbol, &anything));
        visit_expressions(&declaration.kind, &mut |expr, place, bound| {
            let scope = match (place, symbol) {
                (Place::Argument, _) => return,
                (Place::Block, Symbol::Variable(_)) | (Place::Block | Place::DependsOn, Symbol::Resource(..)) => {
                    Scope { own, ..*self }
                }
                (Place::Block | Place::DependsOn, _) => *self,
                (Place::Instance | Place::Trigger, _) => Scope { each: &each, own, ..*self },
                (Place::AfterInstance, _) => Scope { each: &each, this: Some(&anything), own, ..*self },
            };
            scope.require_references(expr, place, bound, &mut required);
        });
        if self.planner.run.stage != Stage::Console {
            required.mistakes.extend(unknown_names(&declaration.kind, &required.mistakes));
        }
        required.finish(self.planner.run.stage)
    }

    fn require_references(&self, expr: &Expr, place: Place, bound: &[Text], required: &mut Required) {
        for used in uses(expr) {
            let outcome = match used {
                Use::Reference(reference) if bound.iter().any(|name| name == reference.root) => Ok(()),
                Use::Reference(reference) => self.require_reference(reference, expr, place, required),
                Use::Function(call, _) => self.check_provider_function(call),
            };
            required.mistakes.extend(outcome.err());
        }
    }

    fn require_reference(
        &self,
        reference: Reference,
        within: &Expr,
        place: Place,
        required: &mut Required,
    ) -> Result<(), Diagnostic> {
        let Reference { root, steps, span: whole } = reference;
        let start = Span { end: whole.start + root.len() as u32, ..whole };
        let (target, used) = self.target(&root.into(), steps, start)?;
        let (span, rest) = (naming_span(start, steps, used), &steps[used..]);
        let symbol = match (&target, self.this.and(self.own)) {
            (Target::Named(symbol), _) => symbol,
            (Target::This, Some((own, _))) => return self.mistaken_attribute(own, rest).map_or(Ok(()), Err),
            _ => return self.built_in(&target, span).map(drop),
        };
        if self.own_value(symbol).is_some() {
            if place == Place::Instance {
                required.self_reference.get_or_insert((span, literal_key(rest.first()).is_some()));
            }
            return Ok(());
        }
        self.planner.run.record_read(self.instance, symbol);
        match self.planner.world.declaration(self.instance, symbol) {
            Some(declaration) => {
                let mistakes = self.mistaken_steps(symbol, &declaration.kind, rest, place, span);
                if !mistakes.is_empty() {
                    required.mistakes.extend(mistakes);
                    return Ok(());
                }
            }
            None => self.allow_undeclared(symbol, span, within)?,
        }
        let settled = self.planner.settle_for(self.instance, symbol, Some(span));
        let upstream = settled.value.as_ref().map_err(Faults::clone).and_then(|_| match symbol {
            Symbol::Module(_) => self.require_module(symbol, &settled, rest, place),
            _ => Ok(settled.upstream.clone()),
        });
        match upstream {
            Err(faults) => _ = required.failure.get_or_insert(faults),
            Ok(upstream) => {
                let change = settled.details.as_ref().map_or(&Waiting::No, |details| &details.change);
                required.wait_for(symbol, place, change, &upstream);
            }
        }
        Ok(())
    }
}
