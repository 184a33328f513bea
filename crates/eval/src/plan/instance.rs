//! Module instances, and what has been computed in them.

use std::cell::{OnceCell, RefCell};
use std::fmt::Write;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use ecow::{EcoVec, eco_format};
use presume_parser::Text;
use rustc_hash::FxHashMap;

use super::blocks::{ConditionResult, Each, Member};
use super::past::ImportCache;
use super::world::ModuleNode;
use super::{Fault, Faults, Site};
use crate::address::InstanceKey;
use crate::config::{Declaration, Symbol};
use crate::value::Value;

/// The calls that lead from the root module to one module instance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ModulePath(EcoVec<(Text, InstanceKey)>);

impl ModulePath {
    pub(crate) fn steps(&self) -> &[(Text, InstanceKey)] {
        &self.0
    }

    pub(crate) fn child(&self, name: &Text, key: &InstanceKey) -> ModulePath {
        let mut steps = self.0.clone();
        steps.push((name.clone(), key.clone()));
        ModulePath(steps)
    }

    pub(crate) fn ancestor(&self, depth: usize) -> ModulePath {
        ModulePath(self.0[..depth].into())
    }

    pub(crate) fn without_keys(&self) -> ModulePath {
        ModulePath(self.0.iter().map(|(name, _)| (name.clone(), InstanceKey::None)).collect())
    }

    /// What addresses in this module start with: `module.a[0].`, or nothing at the root.
    pub(crate) fn prefix(&self) -> Text {
        let mut prefix = Text::new();
        self.0.iter().for_each(|(name, key)| _ = write!(prefix, "module.{name}{key}."));
        prefix
    }

    pub(crate) fn address_of(&self, symbol: &Symbol) -> Text {
        eco_format!("{}{symbol}", self.prefix())
    }

    /// The declaration of the root module that holds `symbol` of this module.
    pub(crate) fn root_symbol(&self, symbol: &Symbol) -> Symbol {
        self.0.first().map_or_else(|| symbol.clone(), |(name, _)| Symbol::Module(name.clone()))
    }
}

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

/// Whether apply must change a managed resource first. A data source that waits is read during apply.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Waiting {
    #[default]
    No,
    Maybe,
    /// With the address of one such resource.
    For(Text),
}

impl Waiting {
    pub(crate) fn join(&mut self, other: &Waiting) {
        if !matches!(self, Waiting::For(_)) && other > self {
            self.clone_from(other);
        }
    }
}

/// The outcome of one declaration.
#[derive(Clone)]
pub(crate) struct Settled {
    /// For a module call, a stand-in: its outputs are settled one by one.
    pub value: Result<Value, Faults>,
    /// The changes that it has or depends on, however indirectly.
    pub(super) upstream: Waiting,
    pub details: Option<Rc<Details>>,
}

#[derive(Default)]
pub(crate) struct Details {
    pub conditions: Vec<ConditionResult>,
    /// Undecided repetitions, and failures that do not stop a plan.
    pub warnings: Vec<Fault>,
    /// Its `count`, `for_each` or `enabled` has neither failed nor is undecided.
    pub(super) is_expanded: bool,
    pub members: Vec<Member>,
    /// In the order of their keys.
    pub children: Vec<Rc<Instance>>,
    /// Of a module call: the value stands in for its children, which cannot be had.
    pub opaque: bool,
    /// Of a module call: all outputs of all instances.
    pub(super) whole: OnceCell<Result<Value, Faults>>,
    /// Of a module call: the outcome of everything in it.
    pub(super) contents: OnceCell<Result<Waiting, Faults>>,
    /// Of a managed resource: its own change.
    pub(super) change: Waiting,
    /// Of a resource: whether it replaces those that name it in `replace_triggered_by`, if that is decided.
    pub(super) triggers: OnceCell<Option<bool>>,
    /// Of a resource: the keys that are in the state, and no longer in the configuration.
    pub(super) leftovers: Vec<InstanceKey>,
}

impl Details {
    pub(crate) fn child(&self, key: &InstanceKey) -> Option<&Rc<Instance>> {
        let position = self.children.binary_search_by_key(&Some(key), |child| child.path.0.last().map(|step| &step.1));
        self.children.get(position.ok()?)
    }

    pub(crate) fn member(&self, key: &InstanceKey) -> Option<&Member> {
        self.members.get(self.members.binary_search_by_key(&key, |member| &member.key).ok()?)
    }
}
