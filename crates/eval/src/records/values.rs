//! Recorded JSON to values and types.

use std::fmt::Write;

use presume_parser::json::{Node, NodeKind, Property};
use presume_parser::{Text, quote};

use super::document::property;
use super::mask::Mask;
use crate::convert::convert;
use crate::limits::with_stack;
use crate::number::Number;
use crate::value::{Key, Marks, Type, Value};

type MakeUnknown<'a> = &'a mut dyn FnMut(&str, Type) -> Value;

/// Reads values by their types. JSON does not tell a list from a set or a map from an object, so a
/// value without a type, or one that does not fit its type, says that its kind is not supplied.
pub(crate) struct Reader<'a> {
    /// A value in a dynamic place is written as `{"value": ..., "type": ...}`.
    wrapped: bool,
    unknown: Option<MakeUnknown<'a>>,
    /// The way to the current value, kept only on the way to an unknown.
    path: String,
}

#[derive(Clone, Copy)]
struct Masks<'a> {
    sensitive: &'a Mask,
    unknown: &'a Mask,
    /// This value, or one around it, is sensitive.
    secret: bool,
}

enum Step<'a> {
    Attribute(&'a str),
    Key(&'a str),
    Index(usize),
}

impl<'a> Reader<'a> {
    pub(crate) fn new(wrapped: bool) -> Self {
        Self { wrapped, unknown: None, path: String::new() }
    }

    pub(crate) fn with_unknowns(unknown: MakeUnknown<'a>) -> Self {
        Self { unknown: Some(unknown), ..Self::new(false) }
    }

    /// A resource's object. `None` if the JSON is no object, or has a number out of range.
    pub(crate) fn object(&mut self, node: &Node, ty: Option<&Type>, sensitive: &Mask, unknown: &Mask) -> Option<Value> {
        let NodeKind::Object(properties) = &node.kind else { return None };
        let object =
            self.mapping(properties, ty.unwrap_or(&Type::NotSupplied), Masks { sensitive, unknown, secret: false })?;
        // A resource is an object with or without a schema.
        let object = object.without_marks(Marks::KIND_NOT_SUPPLIED);
        Some(if let Mask::Whole = sensitive { object.with_marks(Marks::SENSITIVE) } else { object })
    }

    fn member(&mut self, step: Step, node: Option<&Node>, ty: &Type, outer: Masks) -> Option<Value> {
        let [sensitive, unknown] = [outer.sensitive, outer.unknown].map(|mask| match step {
            Step::Attribute(name) | Step::Key(name) => mask.named(name),
            Step::Index(index) => mask.at(index),
        });
        let (length, secret) = (self.path.len(), outer.secret || matches!(sensitive, Mask::Whole));
        _ = match step {
            _ if matches!(unknown, Mask::Nothing) => Ok(()),
            // The keys of a secret are part of it.
            Step::Attribute(_) | Step::Key(_) if outer.secret => write!(self.path, "[*]"),
            Step::Attribute(name) => write!(self.path, "{}", Key::Name(name.into())),
            Step::Key(key) => write!(self.path, "[{}]", quote(key)),
            Step::Index(index) => write!(self.path, "[{index}]"),
        };
        let value = match (unknown, &mut self.unknown, node) {
            (Mask::Whole, Some(make), _) => make(&self.path, ty.clone()),
            (_, _, Some(node)) => with_stack(|| self.value(node, ty, Masks { sensitive, unknown, secret }))?,
            // The provider has gained this attribute since, and a real plan would fill it in.
            (_, _, None) => Value::needing_schema(ty.clone(), []),
        };
        self.path.truncate(length);
        Some(if hides_whole(sensitive, &value) { value.with_marks(Marks::SENSITIVE) } else { value })
    }

    fn value(&mut self, node: &Node, ty: &Type, masks: Masks) -> Option<Value> {
        if let Some((node, ty)) = self.unwrap(node, ty) {
            return self.value(node, &ty, masks);
        }
        let primitive = match &node.kind {
            NodeKind::Null => return Some(Value::null(ty.clone())),
            NodeKind::Array(items) => return self.sequence(items, ty, masks),
            NodeKind::Object(properties) => return self.mapping(properties, ty, masks),
            _ => plain(node)?,
        };
        Some(if ty.is_primitive() { convert(&primitive, ty).unwrap_or(primitive) } else { primitive })
    }

    fn unwrap<'n>(&self, node: &'n Node, ty: &Type) -> Option<(&'n Node, Type)> {
        let NodeKind::Object(properties) = &node.kind else { return None };
        // The keys of a real map or object are sorted, which would put "type" first.
        let possible =
            properties.len() == 2 && (*ty == Type::Dynamic || ty.is_missing() && properties[0].0.text == "value");
        (self.wrapped && possible).then(|| Some((property(node, "value")?, read_type(property(node, "type")?)?)))?
    }

    fn sequence(&mut self, nodes: &[Node], ty: &Type, masks: Masks) -> Option<Value> {
        let elements = if let Type::Tuple(tuple) = ty { Some(tuple.elements()) } else { None };
        let elements = elements.filter(|elements| elements.len() == nodes.len());
        let items = nodes.iter().enumerate().map(|(index, node)| {
            let element = elements.map(|elements| &elements[index]).or(ty.element());
            self.member(Step::Index(index), Some(node), element.unwrap_or(&Type::NotSupplied), masks)
        });
        let items: Vec<_> = items.collect::<Option<_>>()?;
        Some(match (ty, shared_type(ty, items.iter())) {
            (Type::List(_), Some(element)) => Value::list(element, items),
            (Type::Set(_), Some(element)) => Value::set(element, items),
            _ if elements.is_some() => Value::tuple(items),
            _ => Value::tuple(items).with_marks(Marks::KIND_NOT_SUPPLIED),
        })
    }

    fn mapping(&mut self, properties: &[Property], ty: &Type, masks: Masks) -> Option<Value> {
        // A plan leaves unknown members out, and names them only in the mask.
        let mut nodes: Vec<_> = properties.iter().map(|(key, node)| (&key.text, Some(node))).collect();
        nodes.extend(masks.unknown.names().map(|name| (name, None)));
        nodes.sort_by_key(|(name, _)| name.as_str());
        nodes.dedup_by_key(|(name, _)| *name);
        if let Type::Object(object) = ty {
            let attributes = object.attributes().iter().map(|(name, ty)| {
                let node = nodes.binary_search_by_key(&name.as_str(), |(name, _)| name).ok().and_then(|at| nodes[at].1);
                Some((name.clone(), self.member(Step::Attribute(name), node, ty, masks)?))
            });
            return Some(Value::object(attributes.collect::<Option<_>>()?));
        }
        let entries = nodes.into_iter().map(|(name, node)| {
            let step = if let Type::Map(_) = ty { Step::Key(name) } else { Step::Attribute(name) };
            Some((name.clone(), self.member(step, node, ty.element().unwrap_or(&Type::NotSupplied), masks)?))
        });
        let entries: Vec<_> = entries.collect::<Option<_>>()?;
        Some(match (ty, shared_type(ty, entries.iter().map(|(_, value)| value))) {
            (Type::Map(_), Some(element)) => Value::map(element, entries),
            _ => Value::object(entries).with_marks(Marks::KIND_NOT_SUPPLIED),
        })
    }
}

/// Whether a value is marked as a whole: because it was, or because a part that was is not there to mark.
fn hides_whole(sensitive: &Mask, value: &Value) -> bool {
    let holds = |name: &Text| match value.as_sequence() {
        Some(items) => name.parse().is_ok_and(|index: usize| index < items.len()),
        None => value.get(name).is_some(),
    };
    matches!(sensitive, Mask::Whole) || value.member_count().is_some() && !sensitive.names().all(holds)
}

/// The one type of all the members of a collection.
fn shared_type<'v>(collection: &Type, mut members: impl Iterator<Item = &'v Value>) -> Option<Type> {
    let wanted = collection.element()?;
    let found = members.next().map_or_else(|| wanted.clone(), Value::ty);
    (found.conforms_to(wanted) && members.all(|member| member.ty() == found)).then_some(found)
}

/// The value that this JSON would be in a variable file.
pub(crate) fn plain(node: &Node) -> Option<Value> {
    with_stack(|| {
        Some(match &node.kind {
            NodeKind::Null => Value::null(Type::Dynamic),
            NodeKind::Bool(value) => Value::from(*value),
            NodeKind::Number(digits) => Number::parse(digits).ok()?.into(),
            NodeKind::String(string) => Value::string(string.text.clone()),
            NodeKind::Array(items) => Value::tuple(items.iter().map(plain).collect::<Option<_>>()?),
            NodeKind::Object(items) => Value::object(
                items.iter().map(|(key, item)| Some((key.text.clone(), plain(item)?))).collect::<Option<_>>()?,
            ),
        })
    })
}

/// A type as OpenTofu records it: `"string"`, `["list", "bool"]`, `["object", {"a": "number"}]`.
pub(crate) fn read_type(node: &Node) -> Option<Type> {
    fn word(node: &Node) -> Option<&str> {
        if let NodeKind::String(string) = &node.kind { Some(&string.text) } else { None }
    }
    let NodeKind::Array(parts) = &node.kind else {
        return Some(match word(node)? {
            "string" => Type::String,
            "number" => Type::Number,
            "bool" => Type::Bool,
            "dynamic" => Type::Dynamic,
            _ => return None,
        });
    };
    let [kind, inner, ..] = &parts[..] else { return None };
    with_stack(|| {
        Some(match (word(kind)?, &inner.kind) {
            ("list", _) => Type::list(read_type(inner)?),
            ("set", _) => Type::set(read_type(inner)?),
            ("map", _) => Type::map(read_type(inner)?),
            ("tuple", NodeKind::Array(items)) => Type::tuple(items.iter().map(read_type).collect::<Option<_>>()?),
            ("object", NodeKind::Object(items)) => Type::object(
                items.iter().map(|(key, item)| Some((key.text.clone(), read_type(item)?))).collect::<Option<_>>()?,
            ),
            _ => return None,
        })
    })
}
