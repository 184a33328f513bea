//! `terraform_data`, which needs no provider and so is planned exactly.

use std::rc::Rc;

use ecow::eco_format;
use presume_parser::Diagnostic;

use super::{Configured, Effect, Planning};
use crate::config::Mode;
use crate::ops::is_equal;
use crate::plan::Faults;
use crate::records::{AttributeSchema, BlockSchema};
use crate::value::{Action, Marks, Need, Reading, Reason, Type, Value};

pub(crate) const NAME: &str = "terraform_data";

/// The types of the provider that is part of OpenTofu.
pub(crate) fn schemas() -> [(Mode, &'static str, Rc<BlockSchema>); 2] {
    use Role::*;
    use Type::{Dynamic, String};
    let data = [
        ("id", String, Result),
        ("input", Dynamic, Optional),
        ("output", Dynamic, Result),
        ("triggers_replace", Dynamic, Optional),
    ];
    let remote_state = [
        ("backend", String, Required),
        ("config", Dynamic, Optional),
        ("defaults", Dynamic, Optional),
        ("outputs", Dynamic, Result),
        ("workspace", String, Optional),
    ];
    [(Mode::Managed, NAME, schema(&data)), (Mode::Data, "terraform_remote_state", schema(&remote_state))]
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Required,
    Optional,
    Result,
}

fn schema(all: &[(&str, Type, Role)]) -> Rc<BlockSchema> {
    let ty = Type::object(all.iter().map(|(name, ty, _)| ((*name).into(), ty.clone())).collect());
    let attributes = all.iter().map(|(name, ty, role)| {
        let [required, optional, computed] = [Role::Required, Role::Optional, Role::Result].map(|it| it == *role);
        let (ty, constraint, (sensitive, write_only, nested)) = (ty.clone(), ty.clone(), Default::default());
        (
            (*name).into(),
            AttributeSchema { ty, constraint, required, optional, computed, sensitive, write_only, nested },
        )
    });
    Rc::new(BlockSchema { attributes: attributes.collect(), blocks: Default::default(), ty })
}

fn object(id: Value, input: Value, output: Value, triggers: Value) -> Value {
    Value::object(vec![
        ("id".into(), id),
        ("input".into(), input),
        ("output".into(), output),
        ("triggers_replace".into(), triggers),
    ])
}

/// The object that importing an id gives.
pub(super) fn imported(id: Value) -> Value {
    let null = || Value::null(Type::Dynamic);
    object(id, null(), null(), null())
}

/// The object that moving a `null_resource` gives.
pub(super) fn from_null_resource(stored: &Value) -> Value {
    let null = || Value::null(Type::Dynamic);
    let set = |name| stored.get(name).filter(|value| !value.is_null()).cloned().unwrap_or_else(null);
    object(set("id"), null(), null(), set("triggers").without_marks(Marks::KIND_NOT_SUPPLIED))
}

/// `input` and `triggers_replace`. A plan file may know what is undecided here.
fn arguments(configured: &Configured, planned: Option<&Value>) -> [Value; 2] {
    ["input", "triggers_replace"].map(|name| match configured.get(name).map(|argument| &argument.value) {
        Some(written) if !written.is_undecided(Need::Whole) => written.clone(),
        Some(written) => planned.and_then(|planned| planned.get(name)).unwrap_or(written).clone(),
        None => Value::null(Type::Dynamic),
    })
}

/// `None` if only a real plan can tell.
fn is_unchanged(configured: &Value, stored: &Value) -> Option<bool> {
    match configured.is_wholly_known() {
        true => Some(
            configured.ty() == stored.ty()
                && is_equal(&configured.clone().unmark_deep().0, &stored.clone().unmark_deep().0),
        ),
        false => (!configured.is_undecided(Need::Whole)).then_some(false),
    }
}

/// What apply does to an object with these arguments, if `replace_triggered_by` leaves it alone.
fn effect_from(stored: &Value, input: &Value, triggers: &Value) -> Effect {
    let is_same = |new, name| stored.get(name).and_then(|old| is_unchanged(new, old));
    match (is_same(triggers, "triggers_replace"), is_same(input, "input")) {
        (Some(false), _) => Effect::Replace,
        (Some(true), Some(true)) => Effect::Keep,
        (Some(true), Some(false)) => Effect::Update,
        _ => Effect::Unsure,
    }
}

impl Planning<'_> {
    pub(super) fn refuse_results(&self, configured: &Configured) -> Result<(), Faults> {
        let set = configured.attributes.iter().filter(|argument| self.is_built_in() && !argument.value.is_null());
        let errors = set.filter(|argument| matches!(&*argument.name, "id" | "output")).map(|argument| {
            let summary = format!("{:?} attribute is read-only", argument.name.as_str());
            let error = Diagnostic::error(summary, format!("{NAME} sets this itself."));
            self.scope.planner.world.without_place(error, argument.span)
        });
        Faults::unless_empty(errors.collect())
    }

    /// `forced` is the effect that the arguments have no say in, or else [`Effect::Keep`].
    pub(super) fn plan_built_in(
        &self,
        configured: &Configured,
        stored: Option<&Value>,
        forced: Effect,
    ) -> (Value, Effect) {
        let planned = self.in_plan_file(configured, Reason::Created).map(|(planned, _)| planned);
        let arguments = |configured: &Configured| arguments(configured, planned.as_ref());
        let kept = stored.filter(|_| forced == Effect::Keep);
        let [input, triggers] = match kept {
            Some(stored) => arguments(&self.ignoring_changes(configured, stored)),
            None => arguments(configured),
        };
        let source = planned.as_ref().or(stored);
        let old = |name| source.and_then(|source| source.get(name)).filter(|old| old.is_known());
        let effect = match (&planned, old("id"), old("output")) {
            (None, ..) => kept.map_or(forced, |stored| effect_from(stored, &input, &triggers)),
            (_, None, _) if stored.is_some() => Effect::Replace,
            (_, None, _) => Effect::Create,
            (.., None) => Effect::Update,
            _ => Effect::Keep,
        };
        // A replacement ignores no change.
        let [input, triggers] = if effect == Effect::Replace { arguments(configured) } else { [input, triggers] };
        let has_same_triggers =
            || kept.and(old("triggers_replace")).and_then(|old| is_unchanged(&triggers, old)) == Some(true);
        let id = match old("id") {
            Some(id)
                if matches!(effect, Effect::Keep | Effect::Update)
                    || effect == Effect::Unsure && has_same_triggers() =>
            {
                id.clone()
            }
            _ => self.result("id", Type::String, effect).not_null(),
        };
        let output = match old("output") {
            Some(output) if effect == Effect::Keep && planned.is_none() => output.clone(),
            _ => self.output(&input, effect).with_marks(Value::type_mark_of([&input])),
        };
        let object = object(id, input, output, triggers);
        let is_marked_anew =
            |stored: &Value| (object.holds_secret() || stored.holds_secret()) && !object.is_identical(stored);
        let effect = if effect == Effect::Keep && kept.is_some_and(is_marked_anew) { Effect::Update } else { effect };
        (object, effect)
    }

    fn output(&self, input: &Value, effect: Effect) -> Value {
        let unknown = |ty| self.result("output", ty, effect);
        match effect {
            Effect::Keep => input.clone().unmark_deep().0,
            _ if self.scope.planner.world.edits.is_applying() && input.is_wholly_known() => input.clone(),
            Effect::Create | Effect::Replace if input.is_null() => input.clone().unmark().0,
            // The input may turn out to be null, and then so is the output.
            _ if input.is_undecided(Need::Shape) && !input.is_surely_not_null() => {
                let operands = || vec![(unknown(input.ty()), Reading::Passed), (input.clone(), Reading::Shape)];
                Value::unknown(input.ty()).derived(Action::Provider, Some(self.header), operands)
            }
            _ if input.lacks_schema() && input.deep_marks().has(Marks::KIND_NOT_SUPPLIED) => unknown(Type::NotSupplied),
            _ => unknown(input.ty()),
        }
    }

    /// An attribute that apply sets.
    fn result(&self, name: &str, ty: Type, effect: Effect) -> Value {
        let reason = match effect {
            Effect::Create => Reason::Created,
            Effect::Replace => Reason::Replaced,
            Effect::Keep | Effect::Update => Reason::Updated,
            Effect::Unsure => Reason::MayExist,
        };
        self.unknown(eco_format!("{}.{name}", self.address), ty, &reason)
    }
}
