//! Passes a demand through declarations, until it arrives at the root module's variables.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use presume_parser::ast::Expr;
use presume_parser::{Span, Text};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::demand::{Demand, Depth, Turn};
use super::expression::{MOST_TOLD_APART, Walk, any, any_member, key_text};
use crate::config::{Declaration, DeclarationKind, Repetition, Symbol, Variable};
use crate::limits::with_stack;
use crate::plan::{Each, Faults, Instance, ModulePath, Planner, Scope, Site};
use crate::value::Type;

/// After this many demands on a declaration its members count alike, and after as many again it is
/// demanded whole. That bounds the work.
const MOST_DEMANDS: usize = 256;

/// What is demanded of which variables of the root module.
pub(super) type Found = IndexSet<(Text, Demand), FxBuildHasher>;

type Remembered<Place> = RefCell<FxHashMap<Place, FxHashMap<Demand, Rc<Found>>>>;

pub(super) struct Tracer<'a> {
    pub planner: Planner<'a>,
    traced: Remembered<Site>,
    of_for_each: Remembered<(ModulePath, Span)>,
    stand_ins: RefCell<FxHashMap<Site, Option<Rc<Instance>>>>,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(planner: Planner<'a>) -> Tracer<'a> {
        Tracer { planner, traced: RefCell::default(), of_for_each: RefCell::default(), stand_ins: RefCell::default() }
    }

    pub(crate) fn expression(&self, instance: &Rc<Instance>, expr: &Expr, demand: Demand) -> Found {
        let mut walk = Walk::new(self, self.planner.scope(instance));
        walk.demand(expr, demand);
        walk.found
    }

    pub(crate) fn declaration(&self, instance: &Rc<Instance>, symbol: &Symbol, demand: Demand) -> Rc<Found> {
        let (site, mut traced) = (instance.site(symbol), self.traced.borrow_mut());
        let earlier = traced.entry(site.clone()).or_default();
        let demand = match earlier.len() / MOST_DEMANDS {
            _ if demand.path.is_empty() || earlier.contains_key(&demand) => demand,
            0 => demand,
            1 if matches!(demand.path[0], Turn::Key(_)) => Demand::of_members(demand.element(None)),
            1 => demand,
            _ => Depth::Whole.into(),
        };
        if let Some(found) = earlier.get(&demand) {
            return found.clone();
        }
        // A cycle ends at this entry.
        earlier.insert(demand.clone(), Rc::default());
        drop(traced);
        let found = Rc::new(with_stack(|| self.trace(instance, symbol, demand.clone())));
        self.traced.borrow_mut().entry(site).or_default().insert(demand, found.clone());
        found
    }

    fn trace(&self, instance: &Rc<Instance>, symbol: &Symbol, demand: Demand) -> Found {
        let world = self.planner.world;
        let Some(declaration) = world.declaration(instance, symbol) else { return Found::default() };
        let is_open = self.planner.run.leaves_unknown(instance, symbol);
        let what_if = world.edits.what_ifs(&instance.path, symbol).last().filter(|it| it.replaces() && !is_open);
        match (&declaration.kind, symbol) {
            _ if let Some(what_if) = what_if => self.expression(&instance.home_of(what_if), &what_if.value, demand),
            (DeclarationKind::Local(expr), _) => self.expression(instance, expr, demand),
            (DeclarationKind::Output(output), _) => self.expression(instance, &output.value, demand),
            (DeclarationKind::Variable(variable), Symbol::Variable(name)) => {
                self.variable(instance, name, (variable, declaration), demand).unwrap_or_default()
            }
            (DeclarationKind::Resource(resource), _) => self.resource(instance, symbol, resource, &demand),
            (DeclarationKind::Module(_), _) => self.outputs(instance, symbol, declaration, &demand),
            _ => Found::default(),
        }
    }

    fn variable(
        &self,
        instance: &Rc<Instance>,
        name: &Text,
        (variable, declaration): (&Variable, &Declaration),
        demand: Demand,
    ) -> Option<Found> {
        let ty = self.planner.world.declared_variable(variable, declaration.header).ok()?.ty.clone();
        let demand = demand.fitted(&ty)?;
        let Some(caller) = &instance.caller else {
            return Some(Found::from_iter([(name.clone(), demand.simplified())]));
        };
        let (parent, argument) = (instance.parent()?, instance.argument(name)?);
        Some(self.in_instance(&parent, caller.declaration.kind.repetition(), &caller.each, |walk| {
            walk.demand(&argument.value, demand);
        }))
    }

    fn outputs(&self, instance: &Rc<Instance>, symbol: &Symbol, call: &Arc<Declaration>, demand: &Demand) -> Found {
        let mut found = Found::default();
        for child in self.children(instance, symbol, call).ok().flatten().unwrap_or_default() {
            let Some(demand) = child.caller.as_ref().and_then(|caller| of_instance(demand, &caller.each)) else {
                continue;
            };
            let symbols = match demand.path.first() {
                Some(Turn::Key(name)) => vec![Symbol::Output(name.clone())],
                _ => self.planner.world.symbols(&child),
            };
            for output in symbols.iter().filter(|symbol| matches!(symbol, Symbol::Output(_))) {
                let more = demand.entry(None).map(|demand| self.declaration(&child, output, demand));
                found.extend(more.iter().flat_map(|more| more.iter().cloned()));
            }
        }
        found
    }

    /// The instances of a call, or one that stands for any if the inputs decide them. `None` if it is not installed.
    pub(crate) fn children(
        &self,
        instance: &Rc<Instance>,
        symbol: &Symbol,
        call: &Arc<Declaration>,
    ) -> Result<Option<Vec<Rc<Instance>>>, Faults> {
        let settled = self.planner.settle(instance, symbol);
        settled.value?;
        let children = settled.details.as_ref().map(|details| details.children.clone()).unwrap_or_default();
        if !settled.details.is_some_and(|details| details.opaque) {
            return Ok(Some(children));
        }
        let site = instance.site(symbol);
        if !self.stand_ins.borrow().contains_key(&site) {
            let each = self.any_instance(instance, call.kind.repetition());
            let stand_in = self.planner.scope(instance).stand_in(symbol, call, each)?;
            self.stand_ins.borrow_mut().insert(site.clone(), stand_in);
        }
        Ok(self.stand_ins.borrow()[&site].clone().map(|only| vec![only]))
    }

    pub(crate) fn any_instance(&self, instance: &Rc<Instance>, repetition: &Repetition) -> Each {
        match repetition {
            Repetition::Single | Repetition::Enabled(_) => Each::None,
            Repetition::Count(_) => Each::Index(any(Type::Number).not_null()),
            Repetition::ForEach(expr) => {
                let collection = self.planner.scope(instance).evaluate(expr).unwrap_or_else(|_| any(Type::Dynamic));
                Each::Entry(any(Type::String).not_null(), any_member(&collection))
            }
        }
    }

    /// What `body` demands in one instance of a block, also by way of `each.value`.
    pub(crate) fn in_instance(
        &self,
        instance: &Rc<Instance>,
        repetition: &Repetition,
        each: &Each,
        body: impl FnOnce(&mut Walk),
    ) -> Found {
        let mut walk = Walk::new(self, Scope { each, ..self.planner.scope(instance) });
        body(&mut walk);
        let Walk { mut found, of_each_value, .. } = walk;
        if let (Repetition::ForEach(expr), Each::Entry(key, _)) = (repetition, each) {
            for demand in of_each_value {
                found.extend(self.each_value(instance, expr, key_text(key), &demand).iter().cloned());
            }
        }
        found
    }

    /// What a demand on `each.value` adds to that of `for_each` itself, without which there is no instance.
    fn each_value(&self, instance: &Rc<Instance>, expr: &Expr, key: Option<Text>, demand: &Demand) -> Rc<Found> {
        let place = (instance.path.clone(), expr.span);
        let count = self.of_for_each.borrow().get(&place).map_or(0, FxHashMap::len);
        let demand = demand.within(key.filter(|_| count < MOST_TOLD_APART).map_or(Turn::Any, Turn::Key));
        if let Some(found) = self.of_for_each.borrow().get(&place).and_then(|earlier| earlier.get(&demand)) {
            return found.clone();
        }
        let met = self.expression(instance, expr, Depth::Shape.into());
        let mut found = self.expression(instance, expr, demand.clone());
        found.retain(|(name, demand)| !met.iter().any(|(other, met)| other == name && met.covers(demand)));
        self.of_for_each.borrow_mut().entry(place).or_default().entry(demand).or_insert(found.into()).clone()
    }
}

/// What a demand on a whole block asks of one of its instances.
pub(super) fn of_instance(demand: &Demand, each: &Each) -> Option<Demand> {
    let own = match each {
        Each::None => Some(demand.clone()),
        Each::Index(index) => demand.element(key_text(index).as_deref()),
        Each::Entry(key, _) => demand.entry(key_text(key).as_deref()),
    };
    own.map(|own| own.of_leaf())
}
