//! Types, including the two that stand for what a missing provider schema hides.

mod display;
mod structure;

use std::rc::Rc;

use presume_parser::Text;

pub use self::structure::{ObjectType, TupleType};
use crate::value::Key;

/// The type of a value, or a constraint. It prints in the syntax of a constraint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the variants are the language's own words")]
pub enum Type {
    /// `any` in a constraint; in a value, a type that the plan itself does not know.
    Dynamic,
    /// A type that a real plan knows from a schema. Unlike `Dynamic`, its unknowns can be not null.
    NotSupplied,
    /// An object whose full list of attributes is not supplied.
    OpenObject,
    Bool,
    Number,
    String,
    List(Rc<Type>),
    Set(Rc<Type>),
    Map(Rc<Type>),
    Tuple(Rc<TupleType>),
    Object(Rc<ObjectType>),
}

/// Facts about a whole type, kept in it so that no question needs a walk.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    pub size: u32,
    pub depth: u16,
    dynamic: bool,
    missing: bool,
    optional: bool,
}

impl Traits {
    fn around<'a>(members: impl IntoIterator<Item = &'a Type>) -> Traits {
        members.into_iter().map(Type::traits).fold(Traits::default(), |all, member| Traits {
            size: all.size.saturating_add(member.size).saturating_add(1),
            depth: all.depth.max(member.depth.saturating_add(1)),
            dynamic: all.dynamic || member.dynamic,
            missing: all.missing || member.missing,
            optional: all.optional || member.optional,
        })
    }
}

pub(crate) fn find_sorted<'a, T>(entries: &'a [(Text, T)], name: &str) -> Option<&'a T> {
    entries.binary_search_by(|(key, _)| key.as_str().cmp(name)).ok().map(|at| &entries[at].1)
}

/// Sorts by name; of entries with one name, the last stays.
pub(crate) fn sort_entries<T>(entries: &mut Vec<(Text, T)>) {
    if entries.is_sorted_by(|a, b| a.0.as_str() < b.0.as_str()) {
        return;
    }
    entries.sort_by(|a, b| a.0.as_str().cmp(b.0.as_str()));
    entries.dedup_by(|later, kept| {
        let repeated = later.0 == kept.0;
        if repeated {
            std::mem::swap(later, kept);
        }
        repeated
    });
}

impl Type {
    pub(crate) fn list(element: Type) -> Type {
        Type::List(Rc::new(element))
    }

    pub(crate) fn set(element: Type) -> Type {
        Type::Set(Rc::new(element))
    }

    pub(crate) fn map(element: Type) -> Type {
        Type::Map(Rc::new(element))
    }

    /// A tuple type with these element types.
    pub fn tuple(elements: Vec<Type>) -> Type {
        Type::Tuple(Rc::new(TupleType::new(elements)))
    }

    /// An object type. The attributes may come in any order.
    pub fn object(attributes: Vec<(Text, Type)>) -> Type {
        Type::object_with_optional(attributes, Vec::new())
    }

    /// A constraint in which the attributes named in `optional` may be left out.
    pub(crate) fn object_with_optional(attributes: Vec<(Text, Type)>, optional: Vec<Text>) -> Type {
        Type::Object(Rc::new(ObjectType::new(attributes, optional)))
    }

    pub(crate) fn traits(&self) -> Traits {
        match self {
            Type::Dynamic => Traits { dynamic: true, ..Traits::default() },
            Type::NotSupplied | Type::OpenObject => Traits { dynamic: true, missing: true, ..Traits::default() },
            Type::Bool | Type::Number | Type::String => Traits::default(),
            Type::List(element) | Type::Set(element) | Type::Map(element) => Traits::around([&**element]),
            Type::Tuple(tuple) => tuple.digest.traits,
            Type::Object(object) => object.digest.traits,
        }
    }

    /// Whether the structure of this type is not known here, so that nothing about it can be an error.
    pub fn is_dynamic(&self) -> bool {
        matches!(self, Type::Dynamic | Type::NotSupplied | Type::OpenObject)
    }

    /// Whether only a missing schema hides this type.
    pub(crate) fn is_missing(&self) -> bool {
        matches!(self, Type::NotSupplied | Type::OpenObject)
    }

    pub(crate) fn has_dynamic(&self) -> bool {
        self.traits().dynamic
    }

    /// Whether a missing schema hides this type or one inside it.
    pub fn has_missing(&self) -> bool {
        self.traits().missing
    }

    /// A bool, number or string.
    pub fn is_primitive(&self) -> bool {
        matches!(self, Type::Bool | Type::Number | Type::String)
    }

    /// A list, set or map.
    pub fn is_collection(&self) -> bool {
        self.element().is_some()
    }

    /// A list, set or tuple.
    pub(crate) fn is_sequence(&self) -> bool {
        matches!(self, Type::List(_) | Type::Set(_) | Type::Tuple(_))
    }

    /// A map or object.
    pub(crate) fn is_mapping(&self) -> bool {
        matches!(self, Type::Map(_) | Type::Object(_))
    }

    /// The element type of a list, set or map.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::List(element) | Type::Set(element) | Type::Map(element) => Some(element),
            _ => None,
        }
    }

    /// As [`Type::element`], and dynamic for any other type.
    pub(crate) fn element_or_dynamic(&self) -> Type {
        self.element().cloned().unwrap_or(Type::Dynamic)
    }

    /// Where the member at this position of [`Type::members`] sits in a tuple or object.
    pub(crate) fn member_key(&self, at: usize) -> Key {
        if let Type::Object(object) = self { Key::Name(object.attributes()[at].0.clone()) } else { Key::Index(at) }
    }

    /// The types directly inside this one.
    pub fn members(&self) -> impl Iterator<Item = &Type> {
        let elements = if let Type::Tuple(tuple) = self { tuple.elements() } else { &[] };
        let attributes = if let Type::Object(object) = self { object.attributes() } else { &[] };
        self.element().into_iter().chain(elements).chain(attributes.iter().map(|(_, ty)| ty))
    }

    /// The same kind of type around other members. No attribute of the result is optional.
    pub fn map_members(&self, mut change: impl FnMut(&Type) -> Type) -> Type {
        match self {
            Type::List(element) => Type::list(change(element)),
            Type::Set(element) => Type::set(change(element)),
            Type::Map(element) => Type::map(change(element)),
            Type::Tuple(tuple) => Type::tuple(tuple.elements().iter().map(change).collect()),
            Type::Object(object) => {
                Type::object(object.attributes().iter().map(|(name, ty)| (name.clone(), change(ty))).collect())
            }
            _ => self.clone(),
        }
    }

    /// The type that values of this constraint have.
    pub(crate) fn without_optional(&self) -> Type {
        if self.traits().optional { self.map_members(Type::without_optional) } else { self.clone() }
    }

    /// This type with "not supplied" in each dynamic place.
    pub(crate) fn dynamic_as_not_supplied(&self) -> Type {
        match self {
            Type::Dynamic => Type::NotSupplied,
            _ if self.has_dynamic() => self.map_members(Type::dynamic_as_not_supplied),
            _ => self.clone(),
        }
    }

    /// Whether a value of this type fits `constraint` as it is, without conversion.
    pub(crate) fn conforms_to(&self, constraint: &Type) -> bool {
        if constraint.is_dynamic() || self.is_missing() || self == constraint {
            return true;
        }
        self.has_same_outline(constraint) && self.members().zip(constraint.members()).all(|(a, b)| a.conforms_to(b))
    }

    /// Whether both are the same kind of container, with members that pair up.
    pub(crate) fn has_same_outline(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::List(_), Type::List(_)) | (Type::Set(_), Type::Set(_)) | (Type::Map(_), Type::Map(_)) => true,
            (Type::Tuple(a), Type::Tuple(b)) => a.elements().len() == b.elements().len(),
            (Type::Object(a), Type::Object(b)) => a.has_same_names(b),
            _ => false,
        }
    }
}
