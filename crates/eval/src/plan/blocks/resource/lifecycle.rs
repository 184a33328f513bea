//! `ignore_changes`, `replace_triggered_by` and `prevent_destroy`.

use std::borrow::Cow;
use std::rc::Rc;

use presume_parser::ast::{Expr, Step as AccessStep};
use presume_parser::{Diagnostic, Reference, Span};

use super::{Configured, Planning, Step};
use crate::config::{IgnoreChanges, InstanceKey, Resource, attribute_name};
use crate::convert::convert;
use crate::plan::blocks::arguments::Argument;
use crate::plan::path::{replace_at, value_at};
use crate::plan::{Details, Faults, Scope, Target};
use crate::value::{Key, Kind, Need, Type, Value};

impl Planning<'_> {
    pub(super) fn check_ignored_names(&self) -> Result<(), Faults> {
        let (Some(schema), IgnoreChanges::Paths(paths)) = (self.schema, &self.resource.ignore_changes) else {
            return Ok(());
        };
        let checked =
            paths.iter().filter_map(Reference::of).map(|path| schema.require(self.type_name, path.root, path.span));
        Faults::unless_empty(checked.filter_map(Result::err).collect())
    }

    /// The arguments, with the stored value in place of each part whose changes are ignored.
    pub(super) fn ignoring_changes<'c>(&self, configured: &'c Configured, stored: &Value) -> Cow<'c, Configured> {
        let paths: Vec<(&str, &[AccessStep])> = match &self.resource.ignore_changes {
            IgnoreChanges::All => {
                stored.as_mapping().unwrap_or_default().iter().map(|(name, _)| (name.as_str(), &[][..])).collect()
            }
            IgnoreChanges::Paths(paths) => {
                paths.iter().filter_map(Reference::of).map(|it| (it.root, it.steps)).collect()
            }
        };
        let mut heeded = Cow::Borrowed(configured);
        for (name, steps) in paths {
            let Some(old) = stored.get(name) else { continue };
            let Configured { attributes, blocks } = heeded.to_mut();
            blocks.retain(|blocks| blocks.name != name);
            match attributes.iter_mut().find(|argument| argument.name == name) {
                Some(argument) if let Some(kept) = self.keeping(&argument.value, old, steps) => argument.value = kept,
                None if steps.is_empty() => {
                    attributes.push(Argument { name: name.into(), value: old.clone(), span: self.header });
                }
                _ => {}
            }
        }
        heeded
    }

    /// An argument in which the part that `steps` lead to is as it was.
    fn keeping(&self, new: &Value, old: &Value, steps: &[AccessStep]) -> Option<Value> {
        let path = self.scope.keys(steps)?;
        let Some((Key::Name(key), around)) = path.split_last() else {
            return replace_at(new, &path, value_at(old, &path)?);
        };
        let (mapping, before) = (value_at(new, around)?, value_at(old, around)?);
        // Without a schema, what is written as an object may well be a map.
        let is_map = matches!(mapping.kind(), Kind::Map(_)) || self.schema.is_none();
        match (is_map, attribute_name(steps.last())) {
            (true, None) => {
                let others = mapping.as_mapping()?.iter().filter(|(name, _)| name != key).cloned();
                let entries = others.chain(before.get(key).map(|kept| (key.clone(), kept.clone()))).collect();
                let kept = match mapping.ty() {
                    Type::Map(element) => Value::infer_map(entries, &element).ok()?,
                    _ => Value::object(entries),
                };
                replace_at(new, around, kept.with_marks(mapping.marks()))
            }
            (false, None) => replace_at(new, around, before),
            (true, Some(_)) if self.is_built_in() => None,
            (_, Some(_)) => replace_at(new, &path, mapping.get(key).and(value_at(old, &path))?),
        }
    }

    /// What `replace_triggered_by` does to an instance that exists.
    pub(super) fn triggered_step(&self) -> Result<Step, Diagnostic> {
        let fired = self.resource.replace_triggered_by.iter().map(|trigger| self.fires(trigger).transpose());
        Ok(match fired.collect::<Result<Vec<_>, _>>()? {
            fired if fired.contains(&Some(true)) => Step::Replace,
            fired if fired.contains(&None) => Step::Unsure,
            _ => Step::Keep,
        })
    }

    /// `None` if only a real plan can tell.
    fn fires(&self, trigger: &Expr) -> Option<Result<bool, Diagnostic>> {
        let Scope { planner, instance, .. } = self.scope;
        let reference = Reference::of(trigger)?;
        let Ok((Target::Named(symbol), used)) = Target::parse(&reference.root.into(), reference.steps, trigger.span)
        else {
            return None;
        };
        let (steps, keys) = (&reference.steps[used..], self.scope.keys(&reference.steps[used..])?);
        let (key, path) = match keys.split_first() {
            None => (None, &keys[..]),
            Some((key, path)) if attribute_name(steps.first()).is_none() => (Some(key.into()), path),
            Some(_) => (Some(InstanceKey::None), &keys[..]),
        };
        let details = match symbol == *self.symbol {
            true => Rc::default(),
            false => planner.settle(instance, &symbol).details.filter(|details| details.is_expanded)?,
        };
        let (members, is_leftover) = match &key {
            None => (&details.members[..], !details.leftovers.is_empty()),
            Some(key) => (
                details.member(key).map_or(&[][..], std::slice::from_ref),
                details.leftovers.binary_search(key).is_ok(),
            ),
        };
        if members.is_empty() && !is_leftover && !planner.world.prior.is_out_of_reach {
            let module = instance.prefix.strip_suffix('.').unwrap_or("the root module");
            let summary = format!("no change found for {symbol}{} in {module}", key.unwrap_or_default());
            let error = Diagnostic::error(summary, "replace_triggered_by names an instance that does not exist.");
            return Some(Err(planner.world.without_place(error, trigger.span)));
        }
        match members {
            [] => Some(false),
            _ if key.is_none() => details.triggers_dependents(),
            [member, ..] => member.step.triggers().and_then(|changes| match changes && !path.is_empty() {
                true => self.differs(trigger, value_at(member.before.as_ref()?, path)?),
                false => Some(changes),
            }),
        }
        .map(Ok)
    }

    fn differs(&self, trigger: &Expr, before: Value) -> Option<bool> {
        let after = self.scope.evaluate(trigger).ok().filter(|after| !after.is_undecided(Need::Whole))?;
        Some(!after.unmark_deep().0.is_identical(&before.unmark_deep().0))
    }
}

impl Step {
    /// Whether it replaces the resources that name this one in `replace_triggered_by`.
    fn triggers(self) -> Option<bool> {
        (self != Step::Unsure).then_some(matches!(self, Step::Update | Step::Replace))
    }
}

impl Details {
    /// Whether the step of any instance [triggers](Step::triggers).
    fn triggers_dependents(&self) -> Option<bool> {
        *self.triggers.get_or_init(|| {
            let any = |wanted| self.members.iter().any(|member| member.step.triggers() == wanted);
            if any(Some(true)) { Some(true) } else { (!any(None)).then_some(false) }
        })
    }
}

/// Fails if the resource has `prevent_destroy` set. `action` is what the plan does, and to which instance.
pub(in crate::plan) fn refuse_destroying(
    scope: Scope,
    resource: &Resource,
    header: Span,
    (action, address): (&str, &str),
) -> Result<(), Diagnostic> {
    let setting = resource.prevent_destroy.as_ref().and_then(|expr| scope.answer(expr).ok());
    if setting.and_then(|setting| convert(&setting, &Type::Bool).ok()?.as_bool()) != Some(true) {
        return Ok(());
    }
    let detail = format!("The plan {action} {address}, which has prevent_destroy set.");
    Err(Diagnostic::error("Instance cannot be destroyed", detail).at(header))
}
