//! Module instances, and what has been computed in them.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use ecow::eco_format;
use presume_parser::Text;
use rustc_hash::FxHashMap;

use super::past::ImportCache;
use super::{Each, ModuleNode, ModulePath, Settled, Site, Waiting, WhatIf};
use crate::config::{Declaration, InstanceKey, Symbol};

pub(crate) struct Instance {
    pub node: Rc<ModuleNode>,
    pub path: ModulePath,
    pub prefix: Text,
    pub caller: Option<Caller>,
    pub(super) slots: RefCell<FxHashMap<Symbol, Slot>>,
    /// Of the root module: its `import` blocks, as far as they have been evaluated.
    pub(super) imports: ImportCache,
}

pub(super) enum Slot {
    /// With its position in the run's stack.
    Settling(usize),
    Settled(Settled),
}

pub(crate) struct Caller {
    pub(super) parent: Weak<Instance>,
    pub declaration: Arc<Declaration>,
    pub each: Each,
    /// Through `depends_on` of this call and those around it.
    pub(super) waits: Waiting,
    pub(super) upstream: Waiting,
}

impl Instance {
    pub(super) fn new(node: Rc<ModuleNode>, path: ModulePath, caller: Option<Caller>) -> Rc<Instance> {
        let prefix = match (caller.as_ref().and_then(|caller| caller.parent.upgrade()), path.steps().last()) {
            (Some(parent), Some((name, key))) => eco_format!("{}module.{name}{key}.", parent.prefix),
            _ => Text::new(),
        };
        Rc::new(Instance { node, prefix, path, caller, slots: RefCell::default(), imports: RefCell::default() })
    }

    pub(crate) fn parent(&self) -> Option<Rc<Instance>> {
        self.caller.as_ref()?.parent.upgrade()
    }

    /// This instance and those around it, innermost first.
    pub(crate) fn ancestry(self: &Rc<Self>) -> impl Iterator<Item = Rc<Instance>> {
        std::iter::successors(Some(self.clone()), |instance| instance.parent())
    }

    /// The instance around this one in which a what-if was typed, or else this one.
    pub(crate) fn home_of(self: &Rc<Self>, what_if: &WhatIf) -> Rc<Instance> {
        self.ancestry().find(|home| home.path.steps().len() == what_if.home_depth).unwrap_or_else(|| self.clone())
    }

    pub(crate) fn site(&self, symbol: &Symbol) -> Site {
        Site { module: self.path.clone(), symbol: symbol.clone() }
    }

    pub(crate) fn address(&self, symbol: &Symbol, key: &InstanceKey) -> Text {
        eco_format!("{}{symbol}{key}", self.prefix)
    }

    pub(crate) fn forget(&self, symbol: &Symbol) {
        let forgotten = self.slots.borrow_mut().remove(symbol);
        drop(forgotten);
        self.imports.take();
    }
}
