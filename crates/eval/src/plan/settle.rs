//! Computes a declaration once, and finds cycles.

use std::rc::Rc;

use presume_parser::{Diagnostic, Span};

use super::blocks::Work;
use super::instance::Slot;
use super::{Faults, Instance, Planner, Settled, Waiting};
use crate::config::Symbol;
use crate::limits::{Limit, with_stack};
use crate::value::Value;

pub(crate) const SELF_REFERENCE: &str = "Self-referencing local value";
/// A cycle through more declarations than this is named by its ends.
const CYCLE_SHOWN: usize = 12;

impl Planner<'_> {
    pub(crate) fn settle(self, instance: &Rc<Instance>, symbol: &Symbol) -> Settled {
        self.settle_for(instance, symbol, None)
    }

    /// As [`Planner::settle`], on behalf of the reference at `reference`.
    pub(super) fn settle_for(self, instance: &Rc<Instance>, symbol: &Symbol, reference: Option<Span>) -> Settled {
        let failed = |faults| Settled { value: Err(faults), upstream: Waiting::No, details: None };
        match instance.slots.borrow().get(symbol) {
            Some(Slot::Settled(settled)) => return settled.clone(),
            Some(Slot::Settling(start)) => return failed(self.cycle(*start, reference).into()),
            None if self.world.host.interrupted() => return failed(Limit::Interrupted.into()),
            None => {}
        }
        instance.slots.borrow_mut().insert(symbol.clone(), Slot::Settling(self.run.stack.borrow().len()));
        self.run.stack.borrow_mut().push(instance.site(symbol));
        let settled = with_stack(|| self.compute(instance, symbol));
        self.run.stack.borrow_mut().pop();
        if self.world.host.interrupted() {
            instance.forget(symbol);
        } else {
            instance.slots.borrow_mut().insert(symbol.clone(), Slot::Settled(settled.clone()));
        }
        settled
    }

    /// The value that a reference to the whole declaration has.
    pub(crate) fn value(self, instance: &Rc<Instance>, symbol: &Symbol) -> Result<Value, Faults> {
        match symbol {
            Symbol::Module(_) => self.scope(instance).read_module(symbol, &[]).map(|(value, _)| value),
            _ => self.settle(instance, symbol).value,
        }
    }

    fn compute(self, instance: &Rc<Instance>, symbol: &Symbol) -> Settled {
        let upstream = instance.caller.as_ref().map(|caller| caller.upstream.clone()).unwrap_or_default();
        let mut work = Work { scope: self.scope(instance), symbol, upstream, details: None };
        let value = match self.world.declaration(instance, symbol) {
            Some(declaration) => work.declared(declaration),
            None => work.scope.placeholder(symbol).map_err(Faults::from).and_then(|value| work.with_what_ifs(value)),
        };
        let Work { upstream, details, .. } = work;
        Settled {
            value: value.map_err(|faults| faults.at(|| instance.site(symbol))),
            upstream,
            details: details.map(Rc::from),
        }
    }

    /// The error for a reference to the declaration at this position of the stack.
    fn cycle(self, position: usize, reference: Option<Span>) -> Diagnostic {
        let stack = self.run.stack.borrow();
        let (start, members) = (&stack[position], &stack[position..]);
        let mut names: Vec<_> = members.iter().take(CYCLE_SHOWN).map(super::Site::address).collect();
        if members.len() > CYCLE_SHOWN {
            names.push(ecow::eco_format!("{} more", members.len() - CYCLE_SHOWN));
        }
        let (address, chain) = (start.address(), names.join(" → "));
        let mut error = match (members, &start.symbol) {
            ([_], Symbol::Local(_)) => Diagnostic::error(
                SELF_REFERENCE,
                format!("{address} is a formula, so reading itself is a cycle: {address} → {address}."),
            )
            .hint("write its formula out in place of the name, or give the result another name"),
            _ => Diagnostic::error(
                format!("Cycle: {}", names.join(", ")),
                format!("Each of these needs the next, so none can come first: {chain} → {address}."),
            ),
        };
        error.span = reference;
        error
    }
}
