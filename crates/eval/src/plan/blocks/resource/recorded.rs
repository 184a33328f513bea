//! An object in the plan file.

use ecow::eco_format;

use super::stored::agrees;
use super::{Configured, Effect, Planning};
use crate::value::{Action, Need, Reading, Reason, Type, Value};

impl Planning<'_> {
    /// The object as the plan file has it, unless that was planned from other arguments.
    /// An unknown that an argument passed on keeps its origin.
    pub(super) fn in_plan_file(&self, configured: &Configured, reason: Reason) -> Option<(Value, Effect)> {
        let world = self.scope.planner.world;
        let plan = world.plan.as_ref()?;
        let mut unknown = |path: &str, ty: Type| {
            let argument = path.strip_prefix('.').and_then(|name| configured.get(name));
            match argument.filter(|argument| !argument.value.is_known() && !argument.value.is_undecided(Need::Shape)) {
                Some(argument) => Value::unknown(ty)
                    .derived(Action::Provider, Some(argument.span), || vec![(argument.value.clone(), Reading::Passed)]),
                None => self.unknown(eco_format!("{}{path}", self.address), ty, &reason),
            }
        };
        let value = plan.resource(&self.address, self.schema.map(|schema| &schema.ty), &mut unknown)?;
        // With the plan's own inputs, a difference is only the provider's way to spell an argument.
        if self.differs_from(&self.ignoring_changes(configured, &value), &value) && world.departs_from_plan() {
            return None;
        }
        let effect = if plan.has_pending_change(&self.address)? { Effect::Update } else { Effect::Keep };
        Some((self.with_secrets(&value, configured), effect))
    }

    /// Whether the plan file tells that this instance is in the state, whatever its arguments were.
    pub(super) fn exists_by_plan_file(&self) -> bool {
        self.scope.planner.world.plan.as_ref().is_some_and(|plan| plan.has_prior_object(&self.address))
    }

    fn differs_from(&self, configured: &Configured, planned: &Value) -> bool {
        let is_applying = self.scope.planner.world.edits.is_applying();
        let arguments = configured.attributes.iter().filter(|argument| !self.is_write_only(&argument.name));
        arguments.filter_map(|argument| Some((&argument.value, planned.get(&argument.name)?))).any(|(new, old)| match (
            new.is_wholly_known(),
            old.is_wholly_known(),
        ) {
            _ if new.is_undecided(Need::Whole) || new.is_null() && !self.is_built_in() => false,
            (true, true) => !agrees(new, old),
            (true, false) => !is_applying,
            (false, was_known) => was_known,
        })
    }
}
