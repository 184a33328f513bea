//! References to a module call. One that names an output needs that output alone.

use std::rc::Rc;

use presume_parser::Text;
use presume_parser::ast::{Step, StepKind};

use super::Work;
use super::repetition::{anything, assemble};
use crate::config::{InstanceKey, Repetition, Symbol, attribute_name, literal_key};
use crate::limits::with_stack;
use crate::plan::references::Place;
use crate::plan::{Details, Faults, Instance, Scope, Settled, Stage, Target, Waiting};
use crate::value::{Type, Value};

/// A declaration inside one instance of a call, and how many steps lead to it.
pub(crate) type Inner = (Rc<Instance>, Symbol, usize);

/// Among what declarations need, this stands for everything in a module.
static CONTENTS: Symbol = Symbol::Module(Text::new());

impl Scope<'_> {
    /// The value that `steps` start from, and how many of them name it.
    pub(in crate::plan) fn read_module(&self, symbol: &Symbol, steps: &[Step]) -> Result<(Value, usize), Faults> {
        let Settled { value, details, .. } = self.planner.settle(self.instance, symbol);
        let (stand_in, Some(details)) = (value?, details) else {
            return Ok((self.planner.settle(self.instance, symbol).value?, 0));
        };
        if let Some((child, inner, used)) = self.inner(symbol, &details, steps).filter(|_| !self.planner.validating()) {
            let (value, more) = match inner {
                Symbol::Module(_) => self.planner.scope(&child).read_module(&inner, &steps[used..])?,
                _ => (self.planner.settle(&child, &inner).value?, 0),
            };
            return Ok((value, used + more));
        }
        if details.whole.get().is_none() {
            let whole = if details.opaque { Ok(stand_in) } else { self.all_outputs(symbol, &details) };
            let work = Work { scope: self.planner.scope(self.instance), symbol, upstream: Waiting::No, details: None };
            let whole = whole.and_then(|whole| work.with_what_ifs(whole));
            if self.planner.world.host.interrupted() {
                return Ok((whole?, 0));
            }
            _ = details.whole.set(whole);
        }
        details.whole.get().map_or_else(|| Ok(Value::dynamic()), Clone::clone).map(|whole| (whole, 0))
    }

    /// The output that steps name. In the console they may name any declaration, as a full address does.
    pub(crate) fn inner(&self, symbol: &Symbol, details: &Details, steps: &[Step]) -> Option<Inner> {
        let key = literal_key(steps.first());
        let (skipped, key) = (usize::from(key.is_some()), key.unwrap_or_default());
        let child = if self.planner.validating() { details.children.first() } else { details.child(&key) }?;
        let (name, scope) = (attribute_name(steps.get(skipped))?, self.planner.scope(child));
        let output = Symbol::Output(name.clone());
        if scope.declares(&output) {
            let is_set = !self.planner.world.edits.what_ifs(&self.instance.path, symbol).is_empty();
            return (!is_set).then(|| (child.clone(), output, skipped + 1));
        }
        let span = steps[skipped].span;
        match scope.target(name, &steps[skipped + 1..], span).ok().filter(|_| self.is_typed(span))? {
            (Target::Named(inner), used) if scope.declares(&inner) => Some((child.clone(), inner, skipped + 1 + used)),
            _ => None,
        }
    }

    fn all_outputs(&self, symbol: &Symbol, details: &Details) -> Result<Value, Faults> {
        let world = self.planner.world;
        let repetition =
            world.declaration(self.instance, symbol).map_or(&Repetition::Single, |it| it.kind.repetition());
        let names = |child: &Instance| -> Vec<Text> {
            let output = |symbol| if let Symbol::Output(name) = symbol { Some(name) } else { None };
            world.symbols(child).into_iter().filter_map(output).collect()
        };
        if self.planner.validating() {
            let outputs = details.children.iter().flat_map(|child| names(child)).map(|name| (name, Type::Dynamic));
            let object = Type::object(outputs.collect());
            let ty = match repetition {
                Repetition::Count(_) => Type::list(object),
                Repetition::ForEach(_) => Type::map(object),
                _ => object,
            };
            return Ok(anything(ty, self.instance.address(symbol, &InstanceKey::None)));
        }
        let mut instances = Vec::new();
        for child in &details.children {
            let output = |name: Text| Ok((name.clone(), self.planner.settle(child, &Symbol::Output(name)).value?));
            let outputs: Vec<_> = names(child).into_iter().map(output).collect::<Result<_, Faults>>()?;
            // OpenTofu knows a call's instances only through their outputs.
            if !outputs.is_empty() || matches!(repetition, Repetition::Single) {
                instances.push((child.path.key().clone(), Value::object(outputs)));
            }
        }
        let whole = assemble(repetition, instances, Type::Dynamic);
        whole.summary().check_limits()?;
        Ok(whole)
    }

    /// Settles what a reference into a module call waits for.
    pub(in crate::plan) fn require_module(
        &self,
        symbol: &Symbol,
        settled: &Settled,
        steps: &[Step],
        place: Place,
    ) -> Result<Waiting, Faults> {
        let Some(details) = &settled.details else { return Ok(settled.upstream.clone()) };
        let mut upstream = settled.upstream.clone();
        let is_direct = !steps.iter().take(2).any(|step| matches!(step.kind, StepKind::Splat(_)));
        match self.inner(symbol, details, steps).filter(|_| is_direct) {
            Some((child, inner, used)) => {
                self.planner.run.record_read(&child, &inner);
                let within = self.planner.settle_for(&child, &inner, steps.get(used - 1).map(|step| step.span));
                within.value.as_ref().map_err(Faults::clone)?;
                upstream.join(&match inner {
                    Symbol::Module(_) => {
                        self.planner.scope(&child).require_module(&inner, &within, &steps[used..], place)?
                    }
                    _ => within.upstream,
                });
            }
            None if self.planner.run.stage == Stage::Console && place != Place::DependsOn => {
                self.read_module(symbol, &[])?;
                upstream.join(&Waiting::Maybe);
            }
            None => upstream.join(&self.settle_contents(details)?),
        }
        Ok(upstream)
    }

    /// A reference to a call as a whole waits for everything in it.
    fn settle_contents(&self, details: &Details) -> Result<Waiting, Faults> {
        let (planner, mut outcome) = (self.planner, Ok(Waiting::No));
        if planner.validating() {
            details.children.iter().for_each(|child| planner.run.record_read(child, &CONTENTS));
        }
        if let Some(known) = details.contents.get() {
            return known.clone();
        }
        for child in &details.children {
            for symbol in planner.world.symbols(child).iter().filter(|symbol| !matches!(symbol, Symbol::Check(_))) {
                let settled = planner.settle(child, symbol);
                if planner.validating() {
                    let inside = settled.details.iter().flat_map(|it| &it.children).map(|inner| inner.site(&CONTENTS));
                    let mut needs = planner.run.needs.borrow_mut();
                    needs.entry(child.site(&CONTENTS)).or_default().extend(inside.chain([child.site(symbol)]));
                }
                let nested = settled.value.and_then(|_| match (symbol, &settled.details) {
                    (Symbol::Module(_), Some(nested)) => with_stack(|| self.settle_contents(nested)),
                    _ => Ok(Waiting::No),
                });
                outcome = outcome.and_then(|mut all| {
                    all.join(&nested?);
                    all.join(&settled.upstream);
                    Ok(all)
                });
            }
        }
        if !planner.world.host.interrupted() {
            _ = details.contents.set(outcome.clone());
        }
        outcome
    }
}
