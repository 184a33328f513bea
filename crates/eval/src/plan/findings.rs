//! Walks module instances and collects what their declarations came to.

use std::rc::Rc;

use presume_parser::Text;
use rustc_hash::FxHashSet;

use super::{ConditionResult, Fault, Faults, Instance, Planner};
use crate::config::{Mode, Symbol};
use crate::limits::with_stack;

#[derive(Default)]
pub(crate) struct Findings {
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
    pub conditions: Vec<ConditionResult>,
    /// Of managed resources.
    pub instances: Vec<Text>,
    /// The managed resource instances that are in the state and no longer in the configuration.
    pub leftovers: Vec<Text>,
    /// The module instances that have `moved` blocks.
    pub(super) with_moves: Vec<Rc<Instance>>,
    /// Kept alive, so that the place of each tells it from the others.
    shared: Vec<Faults>,
    seen: FxHashSet<usize>,
}

impl Findings {
    pub(crate) fn of_faults(faults: Vec<Fault>) -> Findings {
        Findings { faults, ..Findings::default() }
    }

    pub(crate) fn of_module(planner: Planner, instance: &Rc<Instance>) -> Findings {
        let mut findings = Findings::default();
        findings.add_module(planner, instance);
        findings
    }

    fn add_module(&mut self, planner: Planner, instance: &Rc<Instance>) {
        if planner.run.is_over_limit() && !self.faults.is_empty() {
            return;
        }
        self.with_moves.extend((!instance.node.loaded.module.moves.is_empty()).then(|| instance.clone()));
        planner.world.symbols(instance).iter().for_each(|symbol| self.add(planner, instance, symbol));
        if planner.validating() {
            for provider in &instance.node.loaded.module.providers {
                self.add_outcome(planner.scope(instance).validate_arguments(provider));
            }
        }
    }

    /// Settles a declaration, and all that is in it if it calls a module.
    pub(crate) fn add(&mut self, planner: Planner, instance: &Rc<Instance>, symbol: &Symbol) {
        let settled = planner.settle(instance, symbol);
        self.add_outcome(settled.value.map(drop));
        let Some(details) = settled.details else { return };
        self.conditions.extend_from_slice(&details.conditions);
        self.warnings.extend_from_slice(&details.warnings);
        if let Symbol::Resource(Mode::Managed, ..) = symbol {
            self.instances.extend(details.members.iter().map(|member| member.address.clone()));
        }
        if details.opaque && planner.validating() {
            self.add_outcome(planner.scope(instance).validate_unread_arguments(symbol));
        }
        details.children.iter().for_each(|child| with_stack(|| self.add_module(planner, child)));
    }

    pub(crate) fn add_outcome(&mut self, outcome: Result<(), Faults>) {
        if let Err(faults) = outcome
            && self.seen.insert(Rc::as_ptr(&faults.0).addr())
        {
            self.faults.extend_from_slice(&faults.0);
            self.shared.push(faults);
        }
    }
}
