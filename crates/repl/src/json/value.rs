//! The JSON form of a value.

use presume_eval::limits::with_stack;
use presume_eval::value::{Bound, Key, Kind, Marks, Need, Number, Refinements, Status, Type, Value};
use presume_parser::Diagnostic;
use serde::{Serialize, Serializer};

use super::{Object, verbatim};
use crate::render::value::write_plain;
use crate::render::{Markup, facts, size};

/// A value with its type, status, unknowns and marks. Unless `reveal` is set, a secret is null.
pub fn value(value: &Value, reveal: bool) -> Object {
    if let Err(error) = size::check_json(value).map_err(Diagnostic::from) {
        return Object::of("error", Object::of("summary", &error.summary).with("detail", &error.detail));
    }
    with_stack(|| {
        let mut text = Markup::default();
        write_plain(value, false, &mut text);
        let mut places = Places { reveal, ..Places::default() };
        places.visit(value);
        let status = match value.status() {
            Status::Known => "known",
            Status::Partial => "partial",
            Status::Unknown => "unknown",
        };
        Object::of("type", JsonType(&facts::shown_type(value, reveal)))
            .with("status", status)
            .with("value", Contents { value, reveal })
            .with("text", text.as_str())
            .with_any("unknowns", places.unknowns)
            .with_any("sensitive", places.sensitive)
            .with_any("ephemeral", places.ephemeral)
    })
}

/// A type in OpenTofu's JSON notation.
pub struct JsonType<'a>(pub &'a Type);

impl Serialize for JsonType<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Members<'a>(&'a Type);

        impl Serialize for Members<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.0 {
                    Type::Object(object) => serializer
                        .collect_map(object.attributes().iter().map(|(name, ty)| (name.as_str(), JsonType(ty)))),
                    ty if let Some(element) = ty.element() => JsonType(element).serialize(serializer),
                    ty => serializer.collect_seq(ty.members().map(JsonType)),
                }
            }
        }

        match self.0 {
            ty if ty.is_primitive() || ty.is_dynamic() => serializer.serialize_str(ty.keyword()),
            ty => (ty.keyword(), Members(ty)).serialize(serializer),
        }
    }
}

struct Contents<'a> {
    value: &'a Value,
    reveal: bool,
}

impl Serialize for Contents<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let inner = |value| Contents { value, reveal: self.reveal };
        match self.value.kind() {
            _ if !self.reveal && self.value.marks().is_secret() => serializer.serialize_unit(),
            Kind::Null(_) | Kind::Unknown(_) => serializer.serialize_unit(),
            Kind::Bool(value) => serializer.serialize_bool(*value),
            Kind::Number(number) => Digits(number).serialize(serializer),
            Kind::String(text) => serializer.serialize_str(text),
            _ if let Some(entries) = self.value.as_mapping() => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key.as_str(), inner(value))))
            }
            _ => serializer.collect_seq(self.value.member_values().map(inner)),
        }
    }
}

struct Digits<'a>(&'a Number);

impl Serialize for Digits<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_infinite() { serializer.collect_str(self.0) } else { verbatim(self.0.to_string(), serializer) }
    }
}

#[derive(Clone)]
struct Step(Key);

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Key::Name(name) => serializer.serialize_str(name),
            Key::Index(index) => index.serialize(serializer),
        }
    }
}

/// Where a value has unknowns and marks. The walk stops at a secret, whose keys are part of it.
#[derive(Default)]
struct Places {
    reveal: bool,
    path: Vec<Step>,
    unknowns: Vec<Object>,
    sensitive: Vec<Vec<Step>>,
    ephemeral: Vec<Vec<Step>>,
}

impl Places {
    fn visit(&mut self, value: &Value) {
        for (mark, paths) in [(Marks::SENSITIVE, &mut self.sensitive), (Marks::EPHEMERAL, &mut self.ephemeral)] {
            paths.extend(value.marks().has(mark).then(|| self.path.clone()));
        }
        let is_hidden = !self.reveal && value.marks().is_secret();
        match value.as_unknown() {
            _ if is_hidden && value.is_wholly_known() => {}
            _ if is_hidden => self.unknown(value, &Refinements::NONE),
            Some(unknown) => self.unknown(value, unknown.refinements()),
            None => {
                for (key, member) in value.members().filter(|(_, v)| v.holds_secret() || !v.is_wholly_known()) {
                    self.path.push(Step(key));
                    self.visit(member);
                    self.path.pop();
                }
            }
        }
    }

    fn unknown(&mut self, value: &Value, known: &Refinements) {
        let mut entry = Object::of("path", &self.path)
            .with_some("not_null", known.not_null.then_some(true))
            .with_some("prefix", Some(known.prefix.as_str()).filter(|prefix| !prefix.is_empty()));
        for (bound, keys) in [(&known.lower, ["above", "min"]), (&known.upper, ["below", "max"])] {
            if let Some(Bound { value, inclusive }) = bound.as_ref().filter(|bound| !bound.value.is_infinite()) {
                entry = entry.with(keys[usize::from(*inclusive)], Digits(value));
            }
        }
        let origins: Vec<&str> = value.origins(Need::Whole).iter().filter_map(|origin| origin.as_address()).collect();
        self.unknowns.push(
            entry
                .with_some("min_length", Some(known.min_length).filter(|&length| length > 0))
                .with_some("max_length", Some(known.max_length).filter(|&length| length < i64::MAX))
                .with("origins", origins)
                .with_some("undecided", value.is_undecided(Need::Whole).then_some(true)),
        );
    }
}
