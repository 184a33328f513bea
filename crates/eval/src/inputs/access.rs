//! Passes a demand back through attributes, indexes and splats, to what a reference names.

use presume_parser::ast::{Expr, ExprKind, Step, StepKind};

use super::demand::{Demand, Depth, Turn};
use super::expression::Walk;
use crate::plan::Target;

impl Walk<'_> {
    pub(super) fn traversal(&mut self, source: &Expr, steps: &[Step], demand: Demand) {
        let ExprKind::Variable(root) = &source.kind else {
            let demand = self.before(Some(source), steps, 0, demand);
            return self.demand(source, demand);
        };
        if let Some(bound) = self.bindings.iter().rposition(|(name, _)| name == root) {
            let demand = self.before(Some(source), steps, 0, demand);
            self.of_bindings[bound].insert(demand);
        } else if let Ok((target, used)) = self.scope.target(root, steps, source.span) {
            let demand = self.before(Some(source), steps, used, demand);
            match target {
                Target::Named(symbol) => {
                    self.found.extend(self.tracer.declaration(self.scope.instance, &symbol, demand).iter().cloned());
                }
                Target::EachValue => _ = self.of_each_value.insert(demand),
                // An instance that exists has a known key.
                _ => {}
            }
        }
    }

    /// The demand on the value that the steps from `first` on are applied to. Inside a splat there is no `source`.
    fn before(&mut self, source: Option<&Expr>, steps: &[Step], first: usize, demand: Demand) -> Demand {
        (first..steps.len()).rev().fold(demand, |demand, at| match &steps[at].kind {
            StepKind::Attribute(name) => demand.within(Turn::Key(name.clone())),
            StepKind::Index(key) => {
                self.whole(key);
                demand.within(self.key(key).map_or(Turn::Any, Turn::Key))
            }
            StepKind::Splat(each) => {
                let inside = demand.element(None).map(|inside| self.before(None, each, 0, inside));
                match source.is_some_and(|source| self.is_single(source, &steps[..at])) {
                    true => inside.unwrap_or(Depth::Nullness.into()).of_leaf().at_least(Depth::Nullness),
                    false => Demand::of_members(inside),
                }
            }
        })
    }

    /// Whether the value is surely no sequence, so that a splat wraps it in one unless it is null.
    fn is_single(&self, source: &Expr, steps: &[Step]) -> bool {
        let kind = ExprKind::Traversal(source.clone().into(), steps.into());
        let value = self.value(&Expr { kind, span: source.span });
        value.is_some_and(|value| value.as_open().is_some() || !value.ty().is_dynamic() && !value.ty().is_sequence())
    }
}
