//! One instance of a resource: from its arguments and its past to its planned object.

use presume_parser::{Diagnostic, Span, Text};

use super::provided::Unplanned;
use super::{Configured, Effect, built_in};
use crate::config::{InstanceKey, Mode, Resource, Symbol};
use crate::plan::blocks::repetition::anything;
use crate::plan::past::{Object, Past};
use crate::plan::{Faults, Scope, Waiting};
use crate::records::BlockSchema;
use crate::value::{Marks, OpenObject, Reason, Value};

pub(super) struct Planning<'a> {
    pub scope: Scope<'a>,
    pub resource: &'a Resource,
    pub symbol: &'a Symbol,
    pub key: &'a InstanceKey,
    pub mode: Mode,
    pub type_name: &'a Text,
    pub schema: Option<&'a BlockSchema>,
    pub header: Span,
    pub address: Text,
    /// For a data source: what it waits for.
    pub waits: &'a Waiting,
}

/// The object before the plan.
enum Before {
    Absent,
    Possible,
    Object { value: Value, tainted: bool },
}

impl Before {
    fn value(&self) -> Option<&Value> {
        if let Before::Object { value, .. } = self { Some(value) } else { None }
    }
}

impl Planning<'_> {
    pub(crate) fn is_built_in(&self) -> bool {
        self.mode == Mode::Managed && self.type_name == built_in::NAME
    }

    /// The planned object, what apply does, and the object in the state.
    pub(crate) fn plan(&self, past: &Past) -> Result<(Value, Effect, Option<Value>), Faults> {
        let schema = self.schema.map(|schema| (schema, self.header));
        let configured = self.scope.configure(&self.resource.arguments, schema)?;
        self.refuse_ephemeral(&configured)?;
        let marks = Marks::declared(false, self.mode == Mode::Ephemeral);
        if self.scope.planner.validating() {
            self.refuse_results(&configured)?;
            self.check_ignored_names()?;
            return Ok((self.any_object().with_marks(marks), Effect::Keep, None));
        }
        let before = self.before(past)?;
        let (value, effect) = match self.mode {
            Mode::Managed => self.managed(&configured, &before)?,
            Mode::Data | Mode::Ephemeral => (self.read(&configured, before.value()), Effect::Keep),
        };
        Ok((value.with_marks(marks), effect, before.value().cloned()))
    }

    fn before(&self, past: &Past) -> Result<Before, Faults> {
        let Some(Object { state, resource, instance }) = past.object(self.key) else {
            return Ok(self.before_import(past));
        };
        let value = if resource.kind == *self.type_name {
            state.attributes(instance, self.schema.map(|schema| &schema.ty))?
        } else if resource.kind == "null_resource" && self.is_built_in() {
            built_in::from_null_resource(&state.attributes(instance, None)?)
        } else {
            return Ok(Before::Possible);
        };
        Ok(Before::Object { value, tainted: instance.tainted })
    }

    /// The object of an instance that is not in the state.
    fn before_import(&self, past: &Past) -> Before {
        let imports = past.imports.as_ref();
        match imports.and_then(|imports| imports.id(&self.scope.instance.path, self.symbol, self.key)) {
            _ if past.is_out_of_reach => Before::Possible,
            None if self.exists_by_plan_file() => Before::Possible,
            None => Before::Absent,
            Some(id) if self.is_built_in() && id.is_known() => {
                Before::Object { value: built_in::imported(id), tainted: false }
            }
            Some(_) => Before::Possible,
        }
    }

    fn managed(&self, configured: &Configured, before: &Before) -> Result<(Value, Effect), Faults> {
        let triggered = self.triggered_effect()?;
        let forced = match before {
            Before::Object { tainted: true, .. } => Effect::Replace,
            Before::Object { .. } => triggered,
            Before::Absent => Effect::Create,
            Before::Possible => Effect::Unsure,
        };
        let (value, effect) = match before.value().filter(|_| forced == Effect::Keep) {
            _ if self.is_built_in() => self.plan_built_in(configured, before.value(), forced),
            _ if let Some(planned) = self.in_plan_file(configured, Reason::Created) => planned,
            Some(stored) => match self.ignoring_changes(configured, stored) {
                heeded if self.matches(&heeded, stored) => (self.with_secrets(stored, &heeded), Effect::Keep),
                heeded => (self.provided(&heeded, &Unplanned::all(Reason::MayExist)), Effect::Unsure),
            },
            None if forced == Effect::Unsure => (self.provided(configured, &Unplanned::all(Reason::MayExist)), forced),
            None => {
                let computed = if forced == Effect::Create { Reason::Created } else { Reason::Replaced };
                (self.provided(configured, &Unplanned { computed, others: Reason::ProviderMayKnow }), forced)
            }
        };
        if effect == Effect::Replace {
            super::refuse_destroying(self.scope, self.resource, self.header, ("replaces", &self.address))?;
        }
        Ok((value, effect))
    }

    /// The result of a data source or ephemeral resource.
    fn read(&self, configured: &Configured, stored: Option<&Value>) -> Value {
        let deferred = match self.waits {
            _ if configured.has_unknown() => Some("an argument is known only after apply".into()),
            Waiting::For(address) => Some(ecow::eco_format!("it waits for a change to {address}")),
            Waiting::No | Waiting::Maybe => None,
        };
        let reason = Reason::Deferred(deferred.clone().unwrap_or_else(|| "the plan says so".into()));
        match (self.in_plan_file(configured, reason.clone()), deferred, stored) {
            (Some((planned, _)), ..) => planned,
            (_, Some(_), _) => self.provided(configured, &Unplanned::all(reason)),
            (.., Some(stored)) if *self.waits == Waiting::No && self.matches(configured, stored) => {
                self.with_secrets(stored, configured)
            }
            _ => self.provided(configured, &Unplanned::all(Reason::NotRead)),
        }
    }

    /// The object as validation sees it.
    fn any_object(&self) -> Value {
        let Some(schema) = self.schema else {
            return Value::open(OpenObject::new(
                self.address.clone(),
                Some(self.header),
                Reason::Anything,
                Reason::ProviderMayKnow,
            ));
        };
        if !schema.attributes.values().any(|attribute| attribute.sensitive) {
            return anything(schema.ty.clone(), self.address.clone());
        }
        self.provided(&Configured::default(), &Unplanned::all(Reason::Anything))
    }

    /// Without a schema, any argument may be write-only and so take an ephemeral value.
    fn refuse_ephemeral(&self, configured: &Configured) -> Result<(), Faults> {
        let Some(schema) = self.schema.filter(|_| self.mode != Mode::Ephemeral) else { return Ok(()) };
        let stored = configured.attributes.iter().filter(|argument| {
            argument.value.deep_marks().has(Marks::EPHEMERAL)
                && schema
                    .attributes
                    .get(&argument.name)
                    .is_some_and(|attribute| !attribute.write_only && !attribute.nested)
        });
        let errors = stored.map(|argument| {
            let detail = format!("{} is kept in the plan and the state, so it cannot be ephemeral.", argument.name);
            Diagnostic::error("Ephemeral value used in non-ephemeral context", detail).at(argument.span)
        });
        Faults::unless_empty(errors.collect())
    }
}
