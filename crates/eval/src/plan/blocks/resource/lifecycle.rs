//! `ignore_changes`, `replace_triggered_by` and `prevent_destroy`.

use presume_parser::Diagnostic;
use presume_parser::ast::{Expr, Step as AccessStep, StepKind};

use super::{Configured, Planning, Step};
use crate::address::InstanceKey;
use crate::config::{IgnoreChanges, Reference};
use crate::plan::blocks::arguments::Argument;
use crate::plan::path::{replace_at, value_at};
use crate::plan::{Faults, Scope, Target};
use crate::value::{Key, Need, Value};

impl Scope<'_> {
    /// The keys that steps lead through, if each is known.
    pub fn keys(&self, steps: &[AccessStep]) -> Option<Vec<Key>> {
        let key = |step: &AccessStep| match &step.kind {
            StepKind::Attribute(name) => Some(Key::Name(name.clone())),
            StepKind::Index(expr) => {
                let key = self.answer(expr).ok().filter(|key| !key.holds_secret())?;
                key.as_text()
                    .cloned()
                    .map(Key::Name)
                    .or_else(|| Some(Key::Index(key.as_number()?.to_i64()?.try_into().ok()?)))
            }
            StepKind::Splat(_) => None,
        };
        steps.iter().map(key).collect()
    }
}

impl From<&Key> for InstanceKey {
    fn from(key: &Key) -> InstanceKey {
        match key {
            Key::Index(index) => InstanceKey::Index(*index),
            Key::Name(name) => InstanceKey::Name(name.clone()),
        }
    }
}

impl Planning<'_> {
    /// Puts the stored value in place of each argument whose changes are ignored.
    pub(super) fn ignore_changes(&self, configured: &mut Configured, stored: &Value) {
        let paths: Vec<(&str, Vec<Key>)> = match &self.resource.ignore_changes {
            IgnoreChanges::All => {
                stored.as_mapping().unwrap_or_default().iter().map(|(name, _)| (name.as_str(), Vec::new())).collect()
            }
            IgnoreChanges::Paths(paths) => paths
                .iter()
                .filter_map(Reference::of)
                .filter_map(|path| Some((path.root, self.scope.keys(path.steps)?)))
                .collect(),
        };
        for (name, path) in paths {
            let Some(old) = stored.get(name) else { continue };
            configured.blocks.retain(|blocks| blocks.name != name);
            match configured.attributes.iter_mut().find(|argument| argument.name == name) {
                Some(argument) => {
                    let kept = value_at(old, &path).and_then(|old| replace_at(&argument.value, &path, old));
                    argument.value = kept.unwrap_or_else(|| argument.value.clone());
                }
                None if path.is_empty() => {
                    configured.attributes.push(Argument { name: name.into(), value: old.clone(), span: self.header })
                }
                None => {}
            }
        }
    }

    /// What `replace_triggered_by` does to an instance that exists.
    pub(super) fn triggered_step(&self) -> Step {
        let fired: Vec<_> = self.resource.replace_triggered_by.iter().map(|trigger| self.fires(trigger)).collect();
        match fired {
            _ if fired.contains(&Some(true)) => Step::Replace,
            _ if fired.contains(&None) => Step::Unsure,
            _ => Step::Keep,
        }
    }

    /// `None` if only a real plan can tell.
    fn fires(&self, trigger: &Expr) -> Option<bool> {
        let Scope { planner, instance, .. } = self.scope;
        let reference = Reference::of(trigger)?;
        let Ok((Target::Named(symbol), used)) = Target::parse(&reference.root.into(), reference.steps, trigger.span)
        else {
            return None;
        };
        let (keys, details) = (self.scope.keys(&reference.steps[used..])?, planner.settle(instance, &symbol).details);
        let has_keys = planner.world.declaration(instance, &symbol)?.kind.repetition().has_keys();
        let (members, path) = match (keys.split_first(), &details) {
            (_, None) => return Some(false),
            (Some((key, path)), Some(details)) if has_keys => {
                (std::slice::from_ref(details.member(&key.into())?), path)
            }
            (_, Some(details)) => (&details.members[..], &keys[..]),
        };
        match members.iter().find(|member| matches!(member.step, Step::Update | Step::Replace)) {
            None => members.iter().all(|member| member.step != Step::Unsure).then_some(false),
            Some(_) if path.is_empty() => Some(true),
            Some(member) => {
                let (before, after) = (value_at(member.before.as_ref()?, path)?, self.scope.evaluate(trigger).ok()?);
                (!after.is_undecided(Need::Whole)).then(|| !after.unmark_deep().0.is_identical(&before.unmark_deep().0))
            }
        }
    }

    pub(super) fn allow_step(&self, step: Step) -> Result<(), Faults> {
        let Some(expr) = self.resource.prevent_destroy.as_ref().filter(|_| step == Step::Replace) else {
            return Ok(());
        };
        if self.scope.evaluate(expr)?.as_bool() != Some(true) {
            return Ok(());
        }
        let detail = format!("The plan replaces {}, which has prevent_destroy set.", self.address);
        Err(Diagnostic::error("Resource instance cannot be destroyed", detail).at(self.header).into())
    }
}
