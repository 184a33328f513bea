//! Values as a plan has them: known, null or unknown at any depth, with marks and refinements.

mod brief;
mod collection;
mod hidden;
mod marks;
mod memo;
mod open;
mod part;
mod provenance;
mod refinement;
mod set;
mod summary;
pub(crate) mod text;
mod unknown;

use std::rc::Rc;

use presume_parser::Text;

pub(crate) use self::collection::MixedTypes;
pub use self::collection::{Key, Mapping, Sequence};
pub use self::marks::Marks;
pub(crate) use self::memo::View;
pub use self::open::OpenObject;
pub(crate) use self::part::{replace_at, value_at};
pub(crate) use self::provenance::{Action, Derivation, Provenance, Reading, causes_in_memory};
pub use self::provenance::{Need, Origin, Reason};
pub(crate) use self::refinement::RefineError;
pub use self::refinement::{Bound, Refinements};
pub(crate) use self::summary::Summary;
pub use self::text::write_go_quoted;
pub use self::unknown::Unknown;
pub use crate::number::Number;
pub use crate::types::{ObjectType, TupleType, Type};

/// An immutable value that is cheap to clone. Its accessors look through its marks.
#[derive(Clone, Debug)]
pub struct Value {
    kind: Kind,
    marks: Marks,
}

/// What a value is, for matching. [`Value::members`] looks inside a collection.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the variants are the language's own words")]
pub enum Kind {
    Null(Type),
    Unknown(Rc<Unknown>),
    Bool(bool),
    Number(Number),
    /// Always in Unicode normal form C.
    String(Text),
    List(Rc<Sequence>),
    /// In OpenTofu's order. Marks sit on the set, never inside it.
    Set(Rc<Sequence>),
    Tuple(Rc<Sequence>),
    Map(Rc<Mapping>),
    Object(Rc<Mapping>),
}

/// How much of a value the plan knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// All of it.
    Known,
    /// A known shape with unknowns inside.
    Partial,
    /// At most its type and refinements.
    Unknown,
}

impl From<bool> for Value {
    fn from(value: bool) -> Value {
        Value::new(Kind::Bool(value))
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Value {
        Value::new(Kind::Number(number))
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Value {
        Number::from(count).into()
    }
}

impl Value {
    fn new(kind: Kind) -> Value {
        Value { kind, marks: Marks::NONE }
    }

    /// A null of this type.
    pub fn null(ty: Type) -> Value {
        Value::new(Kind::Null(ty))
    }

    pub(crate) fn string(text: impl Into<Text>) -> Value {
        Value::new(Kind::String(text::normalize(text.into())))
    }

    /// What this is, apart from its marks.
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// The type, which an unknown and a null have too.
    pub fn ty(&self) -> Type {
        match &self.kind {
            Kind::Null(ty) => ty.clone(),
            Kind::Unknown(unknown) => unknown.ty.clone(),
            Kind::Bool(_) => Type::Bool,
            Kind::Number(_) => Type::Number,
            Kind::String(_) => Type::String,
            Kind::List(sequence) | Kind::Set(sequence) | Kind::Tuple(sequence) => sequence.ty().clone(),
            Kind::Map(mapping) | Kind::Object(mapping) => mapping.ty().clone(),
        }
    }

    /// Whether the type is dynamic, asked without building the type of a tuple or object.
    pub fn has_dynamic_type(&self) -> bool {
        matches!(self.kind, Kind::Null(_) | Kind::Unknown(_)) && self.ty().is_dynamic()
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null(_))
    }

    /// Whether the value itself is known; there may be unknowns inside.
    pub fn is_known(&self) -> bool {
        !matches!(self.kind, Kind::Unknown(_))
    }

    /// Whether there is no unknown at any depth.
    pub fn is_wholly_known(&self) -> bool {
        match &self.kind {
            Kind::Unknown(_) => false,
            Kind::Null(_) | Kind::Bool(_) | Kind::Number(_) | Kind::String(_) => true,
            _ => !self.summary().unknown,
        }
    }

    /// How much of this is known.
    pub fn status(&self) -> Status {
        match (self.is_known(), self.is_wholly_known()) {
            (_, true) => Status::Known,
            (true, false) => Status::Partial,
            (false, false) => Status::Unknown,
        }
    }

    /// The value of a known bool.
    pub fn as_bool(&self) -> Option<bool> {
        if let Kind::Bool(value) = self.kind { Some(value) } else { None }
    }

    pub(crate) fn as_number(&self) -> Option<&Number> {
        if let Kind::Number(number) = &self.kind { Some(number) } else { None }
    }

    pub(crate) fn as_text(&self) -> Option<&Text> {
        if let Kind::String(text) = &self.kind { Some(text) } else { None }
    }

    /// The text of a known string.
    pub fn as_str(&self) -> Option<&str> {
        self.as_text().map(Text::as_str)
    }

    /// What is known of this, if it is an unknown.
    pub fn as_unknown(&self) -> Option<&Unknown> {
        if let Kind::Unknown(unknown) = &self.kind { Some(unknown) } else { None }
    }

    /// The elements of a known list, set or tuple.
    pub fn as_sequence(&self) -> Option<&[Value]> {
        match &self.kind {
            Kind::List(sequence) | Kind::Set(sequence) | Kind::Tuple(sequence) => Some(&sequence.items),
            _ => None,
        }
    }

    /// The entries of a known map or object, sorted by key.
    pub fn as_mapping(&self) -> Option<&[(Text, Value)]> {
        match &self.kind {
            Kind::Map(mapping) | Kind::Object(mapping) => Some(&mapping.entries),
            _ => None,
        }
    }

    /// One entry of a known map or object, without the marks of the whole.
    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        crate::types::find_sorted(self.as_mapping()?, key)
    }

    /// Whether both would be shown alike: the same types, marks, known parts and refinements.
    pub fn is_identical(&self, other: &Value) -> bool {
        self.marks.without(Marks::TYPE_FROM_SECRET) == other.marks.without(Marks::TYPE_FROM_SECRET)
            && match (&self.kind, &other.kind) {
                (Kind::Null(a), Kind::Null(b)) => a == b,
                (Kind::Unknown(a), Kind::Unknown(b)) => a.is_identical(b),
                (Kind::Bool(a), Kind::Bool(b)) => a == b,
                (Kind::Number(a), Kind::Number(b)) => a.equals(b),
                (Kind::String(a), Kind::String(b)) => a == b,
                _ if self.identity().is_some() && self.identity() == other.identity() => true,
                _ => {
                    self.member_count().is_some()
                        && self.member_count() == other.member_count()
                        && self.ty() == other.ty()
                        && self.members().zip(other.members()).all(|(a, b)| a.0 == b.0 && a.1.is_identical(b.1))
                }
            }
    }
}
