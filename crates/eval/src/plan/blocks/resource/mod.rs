//! `resource`, `data` and `ephemeral` blocks.

pub(crate) mod built_in;
mod lifecycle;
mod planning;
mod provided;
mod recorded;
mod stored;
mod triggers;

use std::rc::Rc;

use presume_parser::{Diagnostic, Span, Text};

pub(in crate::plan) use self::lifecycle::refuse_destroying;
use self::planning::Planning;
use super::arguments::Configured;
use super::condition::Rule;
use super::repetition::{Expansion, anything, assemble};
use super::{Each, Work};
use crate::config::{InstanceKey, Mode, Resource, Symbol};
use crate::limits::Limit;
use crate::plan::past::Past;
use crate::plan::references::Required;
use crate::plan::{Fault, Faults, Planner, Scope, Waiting};
use crate::records::BlockSchema;
use crate::value::{Summary, Type, Value};

/// One instance of a resource.
pub(crate) struct Member {
    pub key: InstanceKey,
    pub address: Text,
    pub each: Each,
    effect: Effect,
    /// Its object in the state.
    before: Option<Value>,
}

/// What apply will do to an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Keep,
    Create,
    Update,
    Replace,
    Unsure,
}

impl Work<'_> {
    pub(super) fn resource(&mut self, resource: &Resource, header: Span, required: &Required) -> Result<Value, Faults> {
        let (scope, symbol) = (self.scope, self.symbol);
        let Symbol::Resource(mode, type_name, _) = symbol else { return Ok(Value::null(Type::Dynamic)) };
        let schema = scope.planner.schema_or_warning(*mode, type_name);
        let instances = match self.expand(&resource.repetition, header)? {
            Expansion::Instances(instances) => instances,
            Expansion::Undecided(value) => {
                self.record_change(*mode, &Waiting::Maybe);
                return self.with_what_ifs(value);
            }
        };
        self.refuse_self_reference(required, instances.len())?;
        let (waits, past) = (self.waits(resource, required), scope.past(symbol)?);
        self.record_leftovers(*mode, &past, &instances);
        let itself = anything(Type::Dynamic, scope.instance.address(symbol, &InstanceKey::None));
        let (mut values, mut faults) = (Vec::with_capacity(instances.len()), Vec::new());
        self.details().members.reserve_exact(instances.len());
        let mut size = Summary::default();
        for (key, each) in instances {
            let planning = Planning {
                scope: Scope { each: &each, own: Some((symbol, &itself)), ..scope },
                resource,
                symbol,
                key: &key,
                mode: *mode,
                type_name,
                schema: schema.as_deref(),
                header,
                address: scope.instance.address(symbol, &key),
                waits: &waits,
            };
            let outcome = self
                .conditions(planning.scope, &resource.preconditions, Rule::Precondition, &key)
                .and_then(|()| planning.plan(&past));
            if scope.planner.world.host.interrupted() {
                return Err(Limit::Interrupted.into());
            }
            let mut member = Member { address: planning.address, key, each, effect: Effect::Unsure, before: None };
            match outcome {
                Ok((value, effect, before)) => {
                    size.add(&value);
                    size.check_size().map_err(|limit| Diagnostic::from(limit).at(header))?;
                    values.push((member.key.clone(), value));
                    (member.effect, member.before) = (effect, before);
                }
                Err(more) => add_faults(&mut faults, &more),
            }
            self.record_member(*mode, member);
        }
        let whole = if !faults.is_empty() || scope.planner.validating() && resource.repetition.has_keys() {
            itself
        } else {
            let absent = schema.map_or(Type::NotSupplied, |schema| schema.ty.clone());
            let whole = assemble(&resource.repetition, values.clone(), absent);
            whole.summary().check_limits().map_err(|limit| Diagnostic::from(limit).at(header))?;
            self.with_what_ifs(whole)?
        };
        self.after_instances(resource, &whole, &values, &mut faults);
        if faults.is_empty() { Ok(whole) } else { Err(Faults(faults.into())) }
    }

    /// Only a plan finds this mistake, and only in a resource that has instances.
    fn refuse_self_reference(&self, required: &Required, instances: usize) -> Result<(), Diagnostic> {
        let found = required.self_reference.filter(|_| instances > 0 && !self.scope.planner.validating());
        let Some((span, is_keyed)) = found else { return Ok(()) };
        let address = self.scope.instance.address(self.symbol, &InstanceKey::None);
        let summary =
            if is_keyed || instances == 1 { "Self-referential block".into() } else { format!("Cycle: {address}") };
        Err(Diagnostic::error(summary, format!("The arguments of {address} cannot read {address}.")).at(span))
    }

    fn record_leftovers(&mut self, mode: Mode, past: &Past, instances: &[(InstanceKey, Each)]) {
        let stored = past.stored.iter().map(|(key, _)| key);
        for key in stored.filter(|key| instances.binary_search_by_key(key, |(key, _)| key).is_err()) {
            self.record_change(mode, &Waiting::For(self.scope.instance.address(self.symbol, key)));
            self.details().leftovers.push(key.clone());
        }
    }

    fn record_member(&mut self, mode: Mode, member: Member) {
        match member.effect {
            Effect::Keep => {}
            Effect::Unsure => self.record_change(mode, &Waiting::Maybe),
            _ => self.record_change(mode, &Waiting::For(member.address.clone())),
        }
        self.details().members.push(member);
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
        faults: &mut Vec<Fault>,
    ) {
        let provisioners = if self.scope.planner.validating() { &resource.provisioners[..] } else { &[] };
        if resource.postconditions.is_empty() && provisioners.is_empty() {
            return;
        }
        for (key, planned) in values {
            let each = self.details().member(key).map(|member| member.each.clone()).unwrap_or_default();
            let this = key.select(whole).filter(|_| !self.what_ifs().is_empty()).unwrap_or_else(|| planned.clone());
            let scope = Scope { each: &each, this: Some(&this), own: Some((self.symbol, whole)), ..self.scope };
            let outcome = self.conditions(scope, &resource.postconditions, Rule::Postcondition, key);
            let provisioned = provisioners.iter().map(|provisioner| scope.configure(provisioner, None).map(drop));
            provisioned.chain([outcome]).filter_map(Result::err).for_each(|more| add_faults(faults, &more));
        }
    }
}

impl Planner<'_> {
    fn schema_or_warning(self, mode: Mode, type_name: &str) -> Option<Rc<BlockSchema>> {
        if let Some(warning) = self.world.schemas.as_ref().and_then(|all| all.damage(mode, type_name)) {
            self.run.note(warning);
        }
        self.world.schema(mode, type_name)
    }
}

/// Adds the faults of one more instance. Many instances with one mistake report it once.
fn add_faults(faults: &mut Vec<Fault>, more: &Faults) {
    for fault in more.0.iter() {
        if !faults.iter().any(|earlier| earlier.mistake() == fault.mistake()) {
            faults.push(fault.clone());
        }
    }
}
