//! An object in the state, beside the arguments that describe it now.

use super::{Configured, Planning};
use crate::convert::convert;
use crate::ops::is_equal;
use crate::plan::blocks::arguments::Blocks;
use crate::value::{Kind, Marks, Type, Value};

impl Planning<'_> {
    pub(super) fn is_write_only(&self, name: &str) -> bool {
        match self.schema {
            Some(schema) => schema.attributes.get(name).is_some_and(|attribute| attribute.write_only),
            None => name.ends_with("_wo"),
        }
    }

    /// Whether the arguments ask for no change.
    pub(super) fn matches(&self, configured: &Configured, stored: &Value) -> bool {
        self.body_matches(configured, stored) && !self.drops_collection(configured, stored)
    }

    /// Whether a stored collection is no longer set. A string, number or bool may be the provider's default.
    fn drops_collection(&self, configured: &Configured, stored: &Value) -> bool {
        self.schema.iter().flat_map(|schema| &schema.attributes).any(|(name, attribute)| {
            !attribute.computed
                && configured.get(name).is_none_or(|argument| argument.value.is_null())
                && configured.blocks(name).is_none()
                && stored.get(name).and_then(Value::member_count).is_some_and(|count| count > 0)
        })
    }

    fn body_matches(&self, configured: &Configured, stored: &Value) -> bool {
        let mut attributes = configured.attributes.iter().filter(|argument| !self.is_write_only(&argument.name));
        attributes.all(|argument| {
            argument.value.is_null() || stored.get(&argument.name).is_some_and(|old| agrees(&argument.value, old))
        }) && configured
            .blocks
            .iter()
            .all(|blocks| stored.get(&blocks.name).is_some_and(|old| self.blocks_match(blocks, old)))
    }

    fn blocks_match(&self, blocks: &Blocks, stored: &Value) -> bool {
        let olds = match stored.as_sequence() {
            Some(olds) => olds,
            None if stored.is_null() => &[],
            None => std::slice::from_ref(stored),
        };
        blocks.hidden.is_none() && pair_up(&blocks.bodies, olds, true, |body, old| self.body_matches(body, old))
    }

    /// A recorded object, with the marks that its arguments and its schema add.
    pub(super) fn with_secrets(&self, stored: &Value, configured: &Configured) -> Value {
        let marked = stored.as_mapping().unwrap_or_default().iter().map(|(name, value)| {
            let is_sensitive =
                self.schema.and_then(|schema| schema.attributes.get(name)).is_some_and(|it| it.sensitive);
            let value = match (configured.get(name), configured.blocks(name)) {
                (Some(argument), _) => marked_like(value, &argument.value),
                (_, Some(blocks)) if !value.holds_secret() => {
                    value.clone().with_marks(blocks.deep_marks().sensitivity())
                }
                _ => value.clone(),
            };
            (name.clone(), value.with_marks(Marks::declared(is_sensitive, false)))
        });
        Value::object(marked.collect()).with_marks(stored.marks())
    }
}

fn marked_like(value: &Value, model: &Value) -> Value {
    match value.as_mapping().zip(model.as_mapping()) {
        Some((entries, _)) if model.holds_secret() && !model.marks().is_secret() => {
            let mut models = entries.iter().map(|(name, _)| model.get(name));
            value.map_members(|member| {
                models.next().flatten().map_or_else(|| member.clone(), |model| marked_like(member, model))
            })
        }
        _ => value.clone().with_marks(model.deep_marks().sensitivity()),
    }
}

/// Whether a provider would take the argument for the stored value, whose type may not be supplied.
pub(super) fn agrees(argument: &Value, stored: &Value) -> bool {
    let is_blank = |value: &Value| value.is_null() || value.member_count() == Some(0) || value.as_str() == Some("");
    match (argument.kind(), argument.as_sequence().zip(stored.as_sequence())) {
        _ if is_blank(argument) || is_blank(stored) => is_blank(argument) && is_blank(stored),
        (Kind::Unknown(_), _) => false,
        (_, Some((items, olds))) => {
            let may_be_set = matches!(argument.kind(), Kind::Set(_)) || !matches!(stored.kind(), Kind::List(_));
            pair_up(items, olds, may_be_set, agrees)
        }
        (Kind::Map(_) | Kind::Object(_), _) => {
            argument.member_count() == stored.member_count()
                && argument
                    .as_mapping()
                    .unwrap_or_default()
                    .iter()
                    .all(|(name, item)| stored.get(name).is_some_and(|old| agrees(item, old)))
        }
        _ => {
            let text = |value: &Value| convert(&value.clone().unmark().0, &Type::String).ok();
            text(argument).zip(text(stored)).is_some_and(|(new, old)| is_equal(&new, &old))
        }
    }
}

/// Whether each item has a stored value of its own that it fits: in order, or perhaps in any.
fn pair_up<T>(items: &[T], olds: &[Value], any_order: bool, fits: impl Fn(&T, &Value) -> bool) -> bool {
    let mut free: Vec<&Value> = olds.iter().rev().collect();
    items.len() == olds.len()
        && items.iter().all(|item| {
            let found = free.iter().rposition(|old| fits(item, old)).filter(|at| any_order || at + 1 == free.len());
            found.map(|at| free.remove(at)).is_some()
        })
}
