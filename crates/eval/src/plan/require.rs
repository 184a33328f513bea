//! Settles what an expression refers to before it is evaluated. As in OpenTofu, a reference that is
//! wrong or has failed is an error even inside `try` or an untaken branch.

use presume_parser::ast::{Expr, Step};
use presume_parser::{Diagnostic, Span, Text};

use super::blocks::Each;
use super::instance::Waiting;
use super::places::{Place, visit_arguments, visit_expressions};
use super::target::{attribute_name, literal_key, naming_span};
use super::{Faults, Scope, Stage, Target};
use crate::config::{Arguments, Declaration, DeclarationKind, Mode, Reference, Symbol, references};
use crate::value::Value;

/// What the references of a declaration amount to.
#[derive(Default)]
pub(super) struct Required {
    pub upstream: Waiting,
    /// Through `depends_on`.
    pub declared: Waiting,
    /// Through references straight to managed resources.
    pub direct: Waiting,
    mistakes: Vec<Diagnostic>,
    failure: Option<Faults>,
}

impl Required {
    fn finish(mut self, stage: Stage) -> Result<Required, Faults> {
        match self.failure.take() {
            // A plan never gets to a block whose dependency failed.
            Some(failure) if stage != Stage::Console || self.mistakes.is_empty() => Err(failure),
            _ => Faults::unless_empty(std::mem::take(&mut self.mistakes)).map(|()| self),
        }
    }
}

impl Scope<'_> {
    pub(super) fn require_expression(&self, expr: &Expr) -> Result<Required, Faults> {
        let mut required = Required::default();
        self.require_references(expr, Place::Block, &[], &mut required);
        required.finish(self.planner.run.stage)
    }

    pub(super) fn require_arguments(&self, arguments: &Arguments) -> Result<Required, Faults> {
        let mut required = Required::default();
        visit_arguments(arguments, Place::Block, &mut Vec::new(), &mut |expr, place, bound| {
            self.require_references(expr, place, bound, &mut required);
        });
        required.finish(self.planner.run.stage)
    }

    pub(super) fn require(&self, symbol: &Symbol, declaration: &Declaration) -> Result<Required, Faults> {
        let (mut required, anything) = (Required::default(), Value::from(true));
        let each = Each::of_any(declaration.kind.repetition());
        let own = Some((symbol, &anything));
        visit_expressions(&declaration.kind, &mut |expr, place, bound| {
            let scope = match place {
                Place::Argument => return,
                Place::Block if matches!(symbol, Symbol::Variable(_)) => Scope { own, ..*self },
                Place::Block | Place::DependsOn => *self,
                Place::Instance => Scope { each: &each, ..*self },
                Place::AfterInstance => Scope { each: &each, this: Some(&anything), own, ..*self },
            };
            scope.require_references(expr, place, bound, &mut required);
        });
        required.finish(self.planner.run.stage)
    }

    fn require_references(&self, expr: &Expr, place: Place, bound: &[Text], required: &mut Required) {
        for reference in references(expr).filter(|reference| !bound.iter().any(|name| name == reference.root)) {
            if let Err(mistake) = self.require_reference(reference, place, required) {
                required.mistakes.push(mistake);
            }
        }
    }

    fn require_reference(&self, reference: Reference, place: Place, required: &mut Required) -> Result<(), Diagnostic> {
        let Reference { root, steps, span: whole } = reference;
        let start = Span { end: whole.start + root.len() as u32, ..whole };
        let (target, used) = self.target(&root.into(), steps, start)?;
        let (span, rest) = (naming_span(start, steps, used), &steps[used..]);
        let Target::Named(symbol) = &target else { return self.built_in(&target, span).map(drop) };
        if self.own_value(symbol).is_some() {
            return Ok(());
        }
        self.planner.run.record_read(self.instance, symbol);
        match self.planner.world.declaration(self.instance, symbol) {
            Some(declaration) => self.check_steps(symbol, &declaration.kind, rest, place, span)?,
            None => self.allow_undeclared(symbol, span)?,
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
                match (place, symbol) {
                    (Place::DependsOn, Symbol::Resource(Mode::Managed, ..)) => required.declared.join(change),
                    (Place::DependsOn, _) => required.declared.join(&upstream),
                    _ => required.direct.join(change),
                }
                required.upstream.join(&upstream);
            }
        }
        Ok(())
    }

    /// The mistakes that show in the steps after a declared name, whatever its value.
    fn check_steps(
        &self,
        symbol: &Symbol,
        kind: &DeclarationKind,
        rest: &[Step],
        place: Place,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let error = |summary, detail: String| Diagnostic::error(summary, detail).at(span);
        let has_key = literal_key(rest.first()).is_some();
        let after_key = &rest[usize::from(has_key)..];
        if place == Place::DependsOn && !after_key.is_empty() && !matches!(symbol, Symbol::Module(_)) {
            let detail = format!("depends_on takes whole objects, such as {symbol}, not their attributes.");
            return Err(error("Invalid depends_on reference", detail));
        }
        let (DeclarationKind::Resource(resource), Symbol::Resource(mode, type_name, _)) = (kind, symbol) else {
            return Ok(());
        };
        let attribute = attribute_name(after_key.first());
        match (resource.repetition.has_keys(), has_key, attribute) {
            (true, false, Some(name)) => {
                let detail = format!("{symbol} has an instance for each key or index, so {name} needs one of them.");
                return Err(error("Missing resource instance key", detail)
                    .hint(format!("write {symbol}[KEY].{name}, or [for it in {symbol} : it.{name}] for all")));
            }
            (false, true, _) => {
                let detail = format!("{symbol} has neither count nor for_each, so it takes no key.");
                return Err(error("Unexpected resource instance key", detail));
            }
            (.., Some(name)) if name == "count" => {
                let detail = format!("A resource has no attribute count; write length({symbol}).");
                return Err(error("Invalid resource count attribute", detail));
            }
            _ => {}
        }
        if let (Some(check), Some(reader)) = (&resource.within_check, self.planner.run.stack.borrow().last())
            && reader.symbol != Symbol::Check(check.clone())
        {
            return Err(error("Reference to scoped resource", format!("Only check.{check} can read {symbol}.")));
        }
        match (attribute, self.planner.world.schema(*mode, type_name)) {
            (Some(name), Some(schema)) if !schema.has(name) => {
                let detail = format!("{type_name} has no argument, block or attribute {name:?}.");
                Err(schema.suggest(Diagnostic::error("Unsupported attribute", detail).at(after_key[0].span), name))
            }
            _ => Ok(()),
        }
    }
}
