//! What each kind of block comes to, with a file for each.

mod arguments;
mod callee;
mod condition;
mod gate;
mod module_call;
mod module_value;
mod output;
mod repetition;
mod resource;
mod schema;
mod variable;

pub use self::condition::{ConditionResult, ConditionStatus};
pub(crate) use self::gate::Gate;
pub(crate) use self::repetition::Each;
pub(super) use self::resource::refuse_destroying;
pub(crate) use self::resource::{Member, built_in};
pub(crate) use self::variable::Declared;
use super::{Details, Scope, Waiting};
use crate::config::Symbol;

/// One declaration while it is being settled.
pub(super) struct Work<'a> {
    pub scope: Scope<'a>,
    pub symbol: &'a Symbol,
    pub upstream: Waiting,
    pub details: Option<Box<Details>>,
}
