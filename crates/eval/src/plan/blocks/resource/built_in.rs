//! `terraform_data`, which needs no provider and so is planned exactly.

use std::rc::Rc;

use ecow::eco_format;

use super::{Configured, Planning, Step};
use crate::ops::is_equal;
use crate::records::{AttributeSchema, BlockSchema};
use crate::value::{Action, Marks, Need, Origin, Reading, Reason, Type, Value};

pub(crate) const NAME: &str = "terraform_data";

pub(crate) fn schema() -> Rc<BlockSchema> {
    let all = [
        ("id", Type::String, true),
        ("input", Type::Dynamic, false),
        ("output", Type::Dynamic, true),
        ("triggers_replace", Type::Dynamic, false),
    ];
    let ty = Type::object(all.iter().map(|(name, ty, _)| ((*name).into(), ty.clone())).collect());
    let attributes = all.map(|(name, ty, computed)| {
        let (constraint, optional) = (ty.clone(), !computed);
        let (required, sensitive, write_only, nested) = Default::default();
        (name.into(), AttributeSchema { ty, constraint, required, optional, computed, sensitive, write_only, nested })
    });
    Rc::new(BlockSchema { attributes: attributes.into(), blocks: Default::default(), ty })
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

impl Planning<'_> {
    /// `forced` is the step that the arguments have no say in, or else [`Step::Keep`].
    pub(super) fn plan_built_in(
        &self,
        configured: &mut Configured,
        stored: Option<&Value>,
        forced: Step,
    ) -> (Value, Step) {
        let null = Value::null(Type::Dynamic);
        let planned = self.in_plan_file(configured, Reason::Created).map(|(planned, _)| planned);
        stored.filter(|_| forced == Step::Keep).iter().for_each(|stored| self.ignore_changes(configured, stored));
        let [input, triggers] = ["input", "triggers_replace"].map(|name| {
            let written = configured.get(name).map_or(&null, |argument| &argument.value);
            let from_plan = planned.as_ref().and_then(|planned| planned.get(name));
            from_plan.filter(|_| written.is_undecided(Need::Whole)).unwrap_or(written).clone()
        });
        let source = planned.as_ref().or(stored);
        let old = |name| source.and_then(|source| source.get(name)).unwrap_or(&null);
        let step = match (forced, is_unchanged(&triggers, old("triggers_replace")), is_unchanged(&input, old("input")))
        {
            _ if planned.is_some() && !old("id").is_known() => {
                if stored.is_some() {
                    Step::Replace
                } else {
                    Step::Create
                }
            }
            _ if planned.is_some() => {
                if old("output").is_known() {
                    Step::Keep
                } else {
                    Step::Update
                }
            }
            (Step::Keep, Some(false), _) => Step::Replace,
            (Step::Keep, Some(true), Some(true)) => Step::Keep,
            (Step::Keep, Some(true), Some(false)) => Step::Update,
            (Step::Keep, ..) => Step::Unsure,
            _ => forced,
        };
        let reason = match step {
            Step::Create => Reason::Created,
            Step::Replace => Reason::Replaced,
            Step::Keep | Step::Update => Reason::Updated,
            Step::Unsure => Reason::MayExist,
        };
        let unknown = |name, ty| {
            let address = eco_format!("{}.{name}", self.address);
            Value::from_origin(ty, Origin { address, reason: reason.clone(), span: Some(self.header) })
        };
        let keeps_id = matches!(step, Step::Keep | Step::Update)
            || forced == Step::Keep && is_unchanged(&triggers, old("triggers_replace")) == Some(true);
        let id = if keeps_id { old("id").clone() } else { unknown("id", Type::String).not_null() };
        let output = match step {
            Step::Keep if planned.is_none() => old("output").clone(),
            Step::Keep => input.clone(),
            _ if self.scope.planner.world.edits.is_applying() && input.is_wholly_known() => input.clone(),
            Step::Create | Step::Replace if input.is_null() => input.clone().unmark().0,
            // The input may turn out to be null, and then so is the output.
            _ if input.is_undecided(Need::Shape) && !input.is_surely_not_null() => {
                let output = unknown("output", input.ty());
                Value::unknown(input.ty()).derived(Action::Provider, Some(self.header), || {
                    vec![(output, Reading::Passed), (input.clone(), Reading::Shape)]
                })
            }
            _ if input.lacks_schema() && input.deep_marks().has(Marks::KIND_NOT_SUPPLIED) => {
                unknown("output", Type::NotSupplied)
            }
            _ => unknown("output", input.ty()),
        };
        (object(id, input, output, triggers), step)
    }
}
