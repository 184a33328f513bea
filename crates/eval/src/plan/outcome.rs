//! What is kept of a declaration once it is settled.

use std::cell::OnceCell;
use std::rc::Rc;

use presume_parser::Text;

use super::blocks::{ConditionResult, Member};
use super::{Fault, Faults, Instance};
use crate::config::InstanceKey;
use crate::value::Value;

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
        let position = self.children.binary_search_by_key(&key, |child| child.path.key());
        self.children.get(position.ok()?)
    }

    pub(crate) fn member(&self, key: &InstanceKey) -> Option<&Member> {
        self.members.get(self.members.binary_search_by_key(&key, |member| &member.key).ok()?)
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
