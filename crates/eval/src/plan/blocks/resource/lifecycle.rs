//! `ignore_changes` and `prevent_destroy`.

use std::borrow::Cow;

use presume_parser::ast::Step;
use presume_parser::{Diagnostic, Reference, Span};

use super::{Configured, Planning};
use crate::config::{IgnoreChanges, Resource, attribute_name};
use crate::convert::convert;
use crate::plan::blocks::arguments::Argument;
use crate::plan::{Faults, Scope};
use crate::value::{Key, Kind, Type, Value, replace_at, value_at};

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
        let paths: Vec<(&str, &[Step])> = match &self.resource.ignore_changes {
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
    fn keeping(&self, new: &Value, old: &Value, steps: &[Step]) -> Option<Value> {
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
