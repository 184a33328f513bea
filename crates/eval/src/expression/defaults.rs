//! The defaults of optional attributes, filled in before a conversion.

use presume_parser::Text;

use crate::convert::{convert, unify};
use crate::value::{Kind, Type, Value};

/// Follows the shape of a type constraint, as far as there are defaults in it.
#[derive(Clone, Debug)]
pub(super) enum Defaults {
    Elements(Box<Defaults>),
    Positions(Vec<Option<Defaults>>),
    Attributes { values: Vec<(Text, Value)>, inner: Vec<(Text, Defaults)> },
}

impl Defaults {
    pub(crate) fn fill(&self, value: &Value) -> Value {
        if value.member_count().is_none() {
            return value.clone();
        }
        let fill_with = |defaults: Option<&Defaults>, member: &Value| {
            defaults.map_or_else(|| member.clone(), |inner| inner.fill(member))
        };
        let filled = match value.as_mapping() {
            Some(given) => {
                let mut entries: Vec<_> =
                    given.iter().map(|(name, member)| (name.clone(), fill_with(self.named(name), member))).collect();
                self.add_missing(&mut entries);
                let (names, members): (Vec<Text>, Vec<Value>) = entries.iter().cloned().unzip();
                match shared_element(value, &members) {
                    Some((element, members)) => Value::map(element, names.into_iter().zip(members).collect()),
                    None => Value::object(entries),
                }
            }
            None => {
                let items: Vec<Value> =
                    value.member_values().enumerate().map(|(at, item)| fill_with(self.at(at), item)).collect();
                match (shared_element(value, &items), value.kind()) {
                    (Some((element, items)), Kind::Set(_)) => Value::set(element, items),
                    (Some((element, items)), _) => Value::list(element, items),
                    (None, _) => Value::tuple(items),
                }
            }
        };
        filled.with_marks(value.marks())
    }

    fn at(&self, position: usize) -> Option<&Defaults> {
        match self {
            Defaults::Elements(inner) => Some(inner),
            Defaults::Positions(positions) => positions.get(position)?.as_ref(),
            Defaults::Attributes { .. } => None,
        }
    }

    fn named(&self, name: &str) -> Option<&Defaults> {
        match self {
            Defaults::Elements(inner) => Some(inner),
            Defaults::Positions(_) => None,
            Defaults::Attributes { inner, .. } => inner.iter().find(|(known, _)| known == name).map(|(_, inner)| inner),
        }
    }

    fn add_missing(&self, entries: &mut Vec<(Text, Value)>) {
        let Defaults::Attributes { values, .. } = self else { return };
        for (name, default) in values {
            let filled = || self.named(name).map_or_else(|| default.clone(), |inner| inner.fill(default));
            match entries.iter_mut().find(|(given, _)| given == name) {
                None => entries.push((name.clone(), filled())),
                Some((_, given)) if given.is_null() => *given = filled(),
                // An unknown that turns out null will get the default, so it cannot end up null.
                Some((_, given)) if !default.is_null() => *given = given.clone().not_null(),
                Some(_) => {}
            }
        }
    }
}

/// If `original` is a list, set or map whose filled members still share a type: that type, and them in it.
fn shared_element(original: &Value, members: &[Value]) -> Option<(Type, Vec<Value>)> {
    if matches!(original.kind(), Kind::Tuple(_) | Kind::Object(_)) {
        return None;
    }
    if members.is_empty() {
        return Some((original.ty().element()?.clone(), Vec::new()));
    }
    let shared = unify(&members.iter().map(Value::ty).collect::<Vec<_>>())?;
    let converted: Vec<Value> = members.iter().map(|member| convert(member, &shared).ok()).collect::<Option<_>>()?;
    let element = converted[0].ty();
    converted.iter().all(|member| member.ty() == element).then_some((element, converted))
}
