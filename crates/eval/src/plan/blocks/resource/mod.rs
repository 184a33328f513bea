//! `resource`, `data` and `ephemeral` blocks.

pub(crate) mod built_in;
mod imports;
mod lifecycle;
mod provided;
mod stored;

use presume_parser::{Diagnostic, Span, Text};

use self::provided::Unplanned;
use super::arguments::Configured;
use super::condition::Rule;
use super::repetition::{Expansion, anything, assemble};
use super::{Each, Work};
use crate::address::InstanceKey;
use crate::config::{Mode, Resource, Symbol};
use crate::limits::Limit;
use crate::plan::instance::Waiting;
use crate::plan::require::Required;
use crate::plan::world::Existence;
use crate::plan::{Fault, Faults, Scope};
use crate::records::BlockSchema;
use crate::value::{Marks, OpenObject, Reason, Type, Value};

/// One instance of a resource.
pub(crate) struct Member {
    pub key: InstanceKey,
    pub address: Text,
    pub each: Each,
    step: Step,
    /// Its object in the state.
    before: Option<Value>,
}

/// What apply will do to an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Keep,
    Create,
    Update,
    Replace,
    Unsure,
}

/// One instance while it is planned.
struct Planning<'a> {
    scope: Scope<'a>,
    resource: &'a Resource,
    mode: Mode,
    type_name: &'a Text,
    schema: Option<&'a BlockSchema>,
    header: Span,
    address: Text,
    /// For a data source: what it waits for.
    waits: &'a Waiting,
}

/// The object before the plan.
enum Before {
    Absent,
    Possible,
    Object { value: Value, tainted: bool },
}

impl Work<'_> {
    pub(in crate::plan) fn resource(
        &mut self,
        resource: &Resource,
        header: Span,
        required: &Required,
    ) -> Result<Value, Faults> {
        let (scope, symbol) = (self.scope, self.symbol);
        let Symbol::Resource(mode, type_name, _) = symbol else { return Ok(Value::null(Type::Dynamic)) };
        let schema = scope.planner.world.schema(*mode, type_name);
        let instances = match self.expand(&resource.repetition, header)? {
            Expansion::Instances(instances) => instances,
            Expansion::Undecided(value) => {
                self.record_change(*mode, &Waiting::Maybe);
                return self.with_what_ifs(value);
            }
        };
        let (waits, imports) = (self.waits(resource, required), scope.imports(symbol)?);
        let (mut values, mut faults) = (Vec::with_capacity(instances.len()), Vec::new());
        for (key, each) in instances {
            let (scope, address) = (Scope { each: &each, ..scope }, scope.instance.address(symbol, &key));
            let planning = Planning {
                scope,
                resource,
                mode: *mode,
                type_name,
                schema: schema.as_deref(),
                header,
                address,
                waits: &waits,
            };
            let outcome = self
                .conditions(scope, &resource.preconditions, Rule::Precondition, &key)
                .and_then(|()| planning.plan(&imports));
            let address = planning.address;
            match outcome {
                _ if scope.planner.world.host.interrupted() => return Err(Limit::Interrupted.into()),
                Err(more) => {
                    add_faults(&mut faults, &more);
                    self.details().members.push(Member { key, address, each, step: Step::Unsure, before: None });
                }
                Ok((value, step, before)) => {
                    match step {
                        Step::Keep => {}
                        Step::Unsure => self.record_change(*mode, &Waiting::Maybe),
                        _ => self.record_change(*mode, &Waiting::For(address.clone())),
                    }
                    values.push((key.clone(), value));
                    self.details().members.push(Member { key, address, each, step, before });
                }
            }
        }
        if !faults.is_empty() {
            return Err(Faults(faults.into()));
        }
        let whole = match scope.planner.validating() && resource.repetition.has_keys() {
            true => anything(Type::Dynamic, scope.instance.address(symbol, &InstanceKey::None)),
            false => assemble(
                &resource.repetition,
                values.clone(),
                schema.map_or(Type::NotSupplied, |schema| schema.ty.clone()),
            ),
        };
        whole.summary().check_limits().map_err(|limit| Diagnostic::from(limit).at(header))?;
        let whole = self.with_what_ifs(whole)?;
        self.after_instances(resource, &whole, &values)?;
        Ok(whole)
    }

    fn record_change(&mut self, mode: Mode, change: &Waiting) {
        if mode == Mode::Managed {
            self.details().change.join(change);
            self.upstream.join(change);
        }
    }

    /// What a data source waits for: with conditions, all that it depends on.
    fn waits(&self, resource: &Resource, required: &Required) -> Waiting {
        let mut waits = required.declared.clone();
        waits.join(&required.direct);
        self.scope.instance.caller.iter().for_each(|caller| waits.join(&caller.waits));
        if !resource.preconditions.is_empty() || !resource.postconditions.is_empty() {
            waits.join(&self.upstream);
        }
        waits
    }

    /// Evaluates what may read `self`.
    fn after_instances(
        &mut self,
        resource: &Resource,
        whole: &Value,
        values: &[(InstanceKey, Value)],
    ) -> Result<(), Faults> {
        let provisioners = if self.scope.planner.validating() { &resource.provisioners[..] } else { &[] };
        if resource.postconditions.is_empty() && provisioners.is_empty() {
            return Ok(());
        }
        let mut faults = Vec::new();
        for (position, (key, planned)) in values.iter().enumerate() {
            let each = self.details().members[position].each.clone();
            let this = key.select(whole).filter(|_| !self.what_ifs().is_empty()).unwrap_or_else(|| planned.clone());
            let scope = Scope { each: &each, this: Some(&this), own: Some((self.symbol, whole)), ..self.scope };
            let outcome = self.conditions(scope, &resource.postconditions, Rule::Postcondition, key);
            let provisioned = provisioners.iter().map(|provisioner| scope.configure(provisioner, None).map(drop));
            provisioned.chain([outcome]).filter_map(Result::err).for_each(|more| add_faults(&mut faults, &more));
        }
        if faults.is_empty() { Ok(()) } else { Err(Faults(faults.into())) }
    }
}

/// Adds the faults of one more instance. Many instances with one mistake report it once.
fn add_faults(faults: &mut Vec<Fault>, more: &Faults) {
    for fault in more.0.iter() {
        let is_same = |earlier: &Fault| {
            (earlier.diagnostic.span, &earlier.diagnostic.summary) == (fault.diagnostic.span, &fault.diagnostic.summary)
        };
        if !faults.iter().any(is_same) {
            faults.push(fault.clone());
        }
    }
}

impl InstanceKey {
    /// This instance, from the value of its whole block.
    pub(crate) fn select(&self, whole: &Value) -> Option<Value> {
        match self {
            InstanceKey::None => Some(whole),
            InstanceKey::Index(index) => whole.as_sequence()?.get(*index),
            InstanceKey::Name(name) => whole.get(name),
        }
        .cloned()
    }
}

impl Planning<'_> {
    fn is_built_in(&self) -> bool {
        self.mode == Mode::Managed && self.type_name == built_in::NAME
    }

    /// The planned object, what apply does, and the object in the state.
    fn plan(&self, imports: &imports::Imports) -> Result<(Value, Step, Option<Value>), Faults> {
        let mut configured =
            self.scope.configure(&self.resource.arguments, self.schema.map(|schema| (schema, self.header)))?;
        self.refuse_ephemeral(&configured)?;
        let marks = if self.mode == Mode::Ephemeral { Marks::EPHEMERAL } else { Marks::NONE };
        if self.scope.planner.validating() {
            return Ok((self.any_object().with_marks(marks), Step::Keep, None));
        }
        let before = self.before(imports)?;
        let stored = if let Before::Object { value, .. } = &before { Some(value.clone()) } else { None };
        let (value, step) = match self.mode {
            Mode::Managed => self.managed(&mut configured, before)?,
            Mode::Data | Mode::Ephemeral => (self.read(&configured, stored.as_ref()), Step::Keep),
        };
        Ok((value.with_marks(marks), step, stored))
    }

    fn before(&self, imports: &imports::Imports) -> Result<Before, Faults> {
        Ok(match self.scope.planner.world.prior.find(self.scope.instance, &self.address) {
            Existence::Stored(state, resource, instance) if resource.kind == *self.type_name => {
                let value = state.attributes(instance, self.schema.map(|schema| &schema.ty))?;
                Before::Object { value, tainted: instance.tainted }
            }
            Existence::Stored(..) | Existence::Possible => Before::Possible,
            Existence::Absent => match imports.id(&self.address) {
                None => Before::Absent,
                Some(id) if self.is_built_in() && id.is_known() => {
                    Before::Object { value: built_in::imported(id), tainted: false }
                }
                Some(_) => Before::Possible,
            },
        })
    }

    fn managed(&self, configured: &mut Configured, before: Before) -> Result<(Value, Step), Faults> {
        let forced = match &before {
            Before::Object { tainted: true, .. } => Step::Replace,
            Before::Object { .. } => self.triggered_step(),
            Before::Absent => Step::Create,
            Before::Possible => Step::Unsure,
        };
        let stored = if let Before::Object { value, .. } = &before { Some(value) } else { None };
        let (value, step) = match stored.filter(|_| forced == Step::Keep) {
            _ if self.is_built_in() => self.plan_built_in(configured, stored, forced),
            _ if let Some(planned) = self.in_plan_file(configured, Reason::Created) => planned,
            Some(stored) => {
                self.ignore_changes(configured, stored);
                match self.matches(configured, stored) {
                    true => (self.with_secrets(stored, configured), Step::Keep),
                    false => (self.provided(configured, &Unplanned::all(Reason::MayExist)), Step::Unsure),
                }
            }
            None if forced == Step::Unsure => (self.provided(configured, &Unplanned::all(Reason::MayExist)), forced),
            None => {
                let computed = if forced == Step::Create { Reason::Created } else { Reason::Replaced };
                (self.provided(configured, &Unplanned { computed, others: Reason::ProviderMayKnow }), forced)
            }
        };
        self.allow_step(step)?;
        Ok((value, step))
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
