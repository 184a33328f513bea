//! What should be known and is not.

use presume_parser::Span;
use presume_parser::ast::Expr;

use crate::expression::Patch;
use crate::plan::{Fault, Faults, Gate, Planner, Run, Site, Stage, World};
use crate::value::{Need, Value};
use crate::workspace::Location;

#[derive(Clone)]
pub(crate) enum Subject<'a> {
    /// The expression at this place in a block, which stops the plan.
    Blocker(Site, Span),
    Expression(&'a Location, &'a Expr),
}

/// A run that records every step on the way of an unknown.
pub(crate) fn traced(world: &World, patches: &[Patch]) -> Run {
    let mut run = Run::new(world, Stage::Console).with_patches(patches);
    run.tracing = true;
    run
}

impl Subject<'_> {
    pub(crate) fn of(fault: &Fault) -> Option<Subject<'static>> {
        fault.blocker.as_ref()?;
        Some(Subject::Blocker(fault.site.clone()?, fault.diagnostic.span?))
    }

    pub(crate) fn place(&self) -> Option<Span> {
        if let Subject::Blocker(_, span) = self { Some(*span) } else { None }
    }

    pub(crate) fn need(&self) -> Need {
        if let Subject::Blocker(..) = self { Need::Shape } else { Need::Whole }
    }

    pub(crate) fn is_met(&self, value: &Value) -> bool {
        if let Subject::Blocker(..) = self { Gate::is_open(value) } else { value.is_wholly_known() }
    }

    pub(crate) fn gate(&self, planner: Planner) -> Option<Gate> {
        let Subject::Blocker(site, span) = self else { return None };
        let instance = planner.instance_at(&site.module)?;
        let (gate, expr) = Gate::of(planner.world.declaration(&instance, &site.symbol)?.kind.repetition())?;
        (expr.span == *span).then_some(gate)
    }

    pub(crate) fn value(&self, planner: Planner) -> Result<Value, Faults> {
        let (site, span) = match self {
            Subject::Expression(location, expr) => return location.within(planner, |scope| scope.answer(expr)),
            Subject::Blocker(site, span) => (site, *span),
        };
        let gone = || Ok(true.into());
        let Some(instance) = planner.instance_at(&site.module) else { return gone() };
        let repetition = planner.world.declaration(&instance, &site.symbol).map(|it| it.kind.repetition());
        if let Some(expr) = repetition.and_then(|it| it.expression()).filter(|expr| expr.span == span) {
            return planner.scope(&instance).answer(expr);
        }
        match planner.settle(&instance, &site.symbol).value {
            Ok(_) => gone(),
            Err(faults) => faults.0.iter().find_map(|fault| fault.blocker.clone()).ok_or(faults),
        }
    }
}
