//! Resources whose full list of attributes is not supplied.

use std::rc::Rc;

use ecow::eco_format;
use presume_parser::{Span, Text};

use super::{Key, Origin, Provenance, Reason, Refinements, Summary, Type, Unknown, Value};
use crate::types::{find_sorted, sort_entries};

/// An object that has some attributes and makes any other on demand. As a whole it is undecided.
#[derive(Clone, Debug)]
pub struct OpenObject {
    address: Text,
    span: Option<Span>,
    pub(super) attributes: Vec<(Text, Value)>,
    /// Why `id` and `arn` are unknown.
    identifiers: Reason,
    /// Why every other attribute is unknown.
    others: Reason,
    pub(super) summary: Summary,
}

impl OpenObject {
    pub(crate) fn new(address: Text, span: Option<Span>, identifiers: Reason, others: Reason) -> OpenObject {
        OpenObject { address, span, attributes: Vec::new(), identifiers, others, summary: Summary::default() }
    }

    /// The same object with these attributes in place of those it had.
    pub(crate) fn with_attributes(&self, mut attributes: Vec<(Text, Value)>) -> OpenObject {
        sort_entries(&mut attributes);
        let mut summary = Summary::default();
        attributes.iter().for_each(|(_, value)| summary.add(value));
        let bare = OpenObject::new(self.address.clone(), self.span, self.identifiers.clone(), self.others.clone());
        OpenObject { attributes, summary, ..bare }
    }

    /// The resource instance or placeholder that this is.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// The attributes that were given, sorted by name.
    pub fn attributes(&self) -> &[(Text, Value)] {
        &self.attributes
    }

    /// Whether this stands for something undeclared, which may as well have `count` or `for_each`.
    pub fn is_placeholder(&self) -> bool {
        self.span.is_none()
    }

    /// Whether this attribute is a string whatever the schema.
    pub(crate) fn is_identifier(name: &str) -> bool {
        matches!(name, "id" | "arn")
    }

    /// The given attribute of this name, or else an unknown that stands for it.
    pub fn attribute(&self, name: &str) -> Value {
        if let Some(given) = find_sorted(&self.attributes, name) {
            return given.clone();
        }
        let is_identifier = OpenObject::is_identifier(name) && self.others != Reason::UndeclaredModule;
        let (ty, reason) =
            if is_identifier { (Type::String, &self.identifiers) } else { (Type::NotSupplied, &self.others) };
        let address = eco_format!("{}{}", self.address, Key::Name(name.into()));
        Value::from_origin(ty, Origin { address, reason: reason.clone(), span: self.span })
    }

    /// A placeholder's instance, under a key written as in an address: `[0]`.
    pub(crate) fn instance(&self, key: &str) -> Value {
        find_sorted(&self.attributes, key).cloned().unwrap_or_else(|| {
            let address = eco_format!("{}{key}", self.address);
            Value::open(OpenObject::new(address, None, self.identifiers.clone(), self.others.clone()))
        })
    }
}

impl Value {
    pub(crate) fn open(object: OpenObject) -> Value {
        let is_module = matches!(object.others, Reason::ModuleNotInstalled | Reason::UndeclaredModule);
        let reason = if is_module { object.others.clone() } else { Reason::SchemaMissing };
        let origin = Origin { address: object.address.clone(), reason, span: object.span };
        let provenance = Some(Rc::new(Provenance::Origin(origin)));
        Unknown {
            refinements: Refinements::NOT_NULL,
            open: Some(Rc::new(object)),
            ..Unknown::new(Type::OpenObject, provenance)
        }
        .into()
    }
}
