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

use std::sync::Arc;

use presume_parser::Span;

pub use self::condition::{ConditionResult, ConditionStatus};
pub(crate) use self::gate::Gate;
pub(crate) use self::repetition::Each;
pub(super) use self::resource::refuse_destroying;
pub(crate) use self::resource::{Member, built_in};
pub(crate) use self::variable::Declared;
use super::{Details, Faults, Scope, Waiting};
use crate::config::{Declaration, DeclarationKind, InstanceKey, Symbol};
use crate::value::{Action, Value};

/// One declaration while it is being settled.
pub(super) struct Work<'a> {
    pub scope: Scope<'a>,
    pub symbol: &'a Symbol,
    pub upstream: Waiting,
    pub details: Option<Box<Details>>,
}

impl Work<'_> {
    fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    pub(super) fn declared(&mut self, declaration: &Arc<Declaration>) -> Result<Value, Faults> {
        let required = self.scope.require(self.symbol, declaration)?;
        self.upstream.join(&required.upstream);
        match &declaration.kind {
            DeclarationKind::Local(expr) => {
                let value = self.with_what_ifs(self.scope.evaluate(expr)?)?;
                Ok(self.named(value, declaration.header))
            }
            DeclarationKind::Variable(variable) => self.variable(variable, declaration.header),
            DeclarationKind::Output(output) => self.output(output, declaration.header),
            DeclarationKind::Check(assertions) => self.check(assertions),
            DeclarationKind::Resource(resource) => self.resource(resource, declaration.header, &required),
            DeclarationKind::Module(call) => self.module_call(call, declaration, &required),
        }
    }

    /// While tracing, records that the value became that of this declaration at `span`.
    fn named(&self, value: Value, span: Span) -> Value {
        if !self.scope.planner.run.tracing {
            return value;
        }
        value.passing(&Action::Named(self.scope.instance.address(self.symbol, &InstanceKey::None)), Some(span))
    }
}
