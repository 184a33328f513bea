//! Building and walking lists, tuples, maps and objects.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use presume_parser::{Text, is_identifier, quote};

use super::memo::Memo;
use super::{Kind, Summary, Type, Value, text};
use crate::types::sort_entries;

/// The storage of a list, set or tuple; see [`Value::as_sequence`].
#[derive(Debug)]
pub struct Sequence {
    pub(super) items: Vec<Value>,
    /// Built on demand for a tuple, since most are never asked.
    ty: OnceCell<Type>,
    pub(super) summary: Summary,
    pub(super) memo: OnceCell<Box<Memo>>,
}

/// The storage of a map or object; see [`Value::as_mapping`].
#[derive(Debug)]
pub struct Mapping {
    pub(super) entries: Vec<(Text, Value)>,
    ty: OnceCell<Type>,
    pub(super) summary: Summary,
    pub(super) memo: OnceCell<Box<Memo>>,
}

impl Sequence {
    pub(super) fn new(items: Vec<Value>, ty: Option<Type>) -> Rc<Sequence> {
        let summary = Summary::around(items.iter().map(|item| (0, item)), ty.as_ref());
        Rc::new(Sequence { items, ty: ty.map_or_else(OnceCell::new, OnceCell::from), summary, memo: OnceCell::new() })
    }

    pub(super) fn ty(&self) -> &Type {
        self.ty.get_or_init(|| Type::tuple(self.items.iter().map(Value::ty).collect()))
    }
}

impl Mapping {
    fn new(entries: Vec<(Text, Value)>, ty: Option<Type>) -> Rc<Mapping> {
        let summary = Summary::around(entries.iter().map(|(key, value)| (key.len(), value)), ty.as_ref());
        Rc::new(Mapping { entries, ty: ty.map_or_else(OnceCell::new, OnceCell::from), summary, memo: OnceCell::new() })
    }

    pub(super) fn ty(&self) -> &Type {
        self.ty
            .get_or_init(|| Type::object(self.entries.iter().map(|(key, value)| (key.clone(), value.ty())).collect()))
    }
}

/// Where a member sits in its collection.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A position in a list, set or tuple.
    Index(usize),
    /// A key of a map, or an attribute of an object.
    Name(Text),
}

/// As a step of an address: `[0]`, `.id`, `["a b"]`.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Key::Index(index) => write!(f, "[{index}]"),
            Key::Name(name) if is_identifier(name) => write!(f, ".{name}"),
            Key::Name(name) => write!(f, "[{}]", quote(name)),
        }
    }
}

/// The elements given for a list, set or map do not have one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MixedTypes;

/// The one type of these elements; those of dynamic type take that of the others.
pub(super) fn shared_type<'a>(elements: impl Iterator<Item = &'a Value>) -> Result<Option<Type>, MixedTypes> {
    let mut shared = None;
    for ty in elements.map(Value::ty) {
        match &shared {
            None | Some(Type::Dynamic) => shared = Some(ty),
            Some(so_far) if ty == Type::Dynamic || *so_far == ty => {}
            Some(so_far) if so_far.has_missing() || ty.has_missing() => shared = Some(Type::NotSupplied),
            Some(_) => return Err(MixedTypes),
        }
    }
    Ok(shared)
}

/// Gives a null or unknown of dynamic type the type of the collection that it joins.
pub(super) fn adopt(member: &mut Value, element: &Type) {
    match &member.kind {
        _ if *element == Type::Dynamic => {}
        Kind::Null(Type::Dynamic) => member.kind = Kind::Null(element.clone()),
        Kind::Unknown(unknown) if unknown.ty == Type::Dynamic => *member = member.retyped(element.clone()),
        _ => {}
    }
}

fn prepare_entries(entries: &mut Vec<(Text, Value)>) {
    for (key, _) in entries.iter_mut().filter(|(key, _)| !key.is_ascii()) {
        *key = text::normalize(key.clone());
    }
    sort_entries(entries);
}

impl Value {
    /// A tuple of these items.
    pub fn tuple(items: Vec<Value>) -> Value {
        Value::new(Kind::Tuple(Sequence::new(items, None)))
    }

    /// The entries may come in any order; of those with one key, the last stays.
    pub(crate) fn object(mut entries: Vec<(Text, Value)>) -> Value {
        prepare_entries(&mut entries);
        Value::new(Kind::Object(Mapping::new(entries, None)))
    }

    /// A list of items that all have the type `element`.
    pub(crate) fn list(element: Type, mut items: Vec<Value>) -> Value {
        items.iter_mut().for_each(|item| adopt(item, &element));
        Value::new(Kind::List(Sequence::new(items, Some(Type::list(element)))))
    }

    /// A map of values that all have the type `element`. Entries are as for [`Value::object`].
    pub(crate) fn map(element: Type, mut entries: Vec<(Text, Value)>) -> Value {
        prepare_entries(&mut entries);
        entries.iter_mut().for_each(|(_, value)| adopt(value, &element));
        Value::new(Kind::Map(Mapping::new(entries, Some(Type::map(element)))))
    }

    /// A list whose element type is that of its items, or `if_empty`.
    pub(crate) fn infer_list(items: Vec<Value>, if_empty: &Type) -> Result<Value, MixedTypes> {
        Ok(Value::list(shared_type(items.iter())?.unwrap_or_else(|| if_empty.clone()), items))
    }

    /// A map whose element type is that of its values, or `if_empty`.
    pub(crate) fn infer_map(entries: Vec<(Text, Value)>, if_empty: &Type) -> Result<Value, MixedTypes> {
        let element = shared_type(entries.iter().map(|(_, value)| value))?;
        Ok(Value::map(element.unwrap_or_else(|| if_empty.clone()), entries))
    }

    /// The key that a known string, or a known whole number from zero up, stands for.
    pub(crate) fn as_key(&self) -> Option<Key> {
        match &self.kind {
            Kind::String(name) => Some(Key::Name(name.clone())),
            _ => self.as_position().map(Key::Index),
        }
    }

    pub(crate) fn as_position(&self) -> Option<usize> {
        self.as_number()?.to_i64()?.try_into().ok()
    }

    /// How many members a known collection, tuple or object stores.
    pub fn member_count(&self) -> Option<usize> {
        self.as_sequence().map(<[_]>::len).or_else(|| self.as_mapping().map(<[_]>::len))
    }

    /// The values directly inside this one, without the marks of the whole.
    pub fn member_values(&self) -> impl Iterator<Item = &Value> {
        let entries = self.as_mapping().unwrap_or_default();
        self.as_sequence().unwrap_or_default().iter().chain(entries.iter().map(|(_, value)| value))
    }

    /// As [`Value::member_values`], each with its position or key.
    pub fn members(&self) -> impl Iterator<Item = (Key, &Value)> {
        let items = self.as_sequence().unwrap_or_default().iter().enumerate();
        let entries = self.as_mapping().unwrap_or_default().iter();
        items
            .map(|(at, item)| (Key::Index(at), item))
            .chain(entries.map(|(key, value)| (Key::Name(key.clone()), value)))
    }

    /// The pairs that a `for` expression binds: a set's keys are its elements.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (Value, &Value)> {
        let is_set = matches!(self.kind, Kind::Set(_));
        self.members().map(move |(key, member)| match key {
            Key::Index(_) if is_set => (member.clone(), member),
            Key::Index(at) => (at.into(), member),
            Key::Name(name) => (Value::new(Kind::String(name)), member),
        })
    }

    /// The same container, with its marks, around changed members. Elements must keep their type.
    pub(crate) fn map_members(&self, mut change: impl FnMut(&Value) -> Value) -> Value {
        let mut change_all = |entries: &[(Text, Value)]| -> Vec<(Text, Value)> {
            entries.iter().map(|(key, value)| (key.clone(), change(value))).collect()
        };
        let changed = match &self.kind {
            Kind::Object(old) => Value::new(Kind::Object(Mapping::new(change_all(&old.entries), None))),
            Kind::Map(old) => Value::new(Kind::Map(Mapping::new(change_all(&old.entries), Some(old.ty().clone())))),
            Kind::Unknown(unknown) if let Some(open) = &unknown.open => {
                Value::open(open.with_attributes(change_all(&open.attributes)))
            }
            Kind::Tuple(old) => Value::tuple(old.items.iter().map(change).collect()),
            Kind::List(old) => {
                Value::new(Kind::List(Sequence::new(old.items.iter().map(change).collect(), Some(old.ty().clone()))))
            }
            Kind::Set(old) => Value::set(old.ty().element_or_dynamic(), old.items.iter().map(change).collect()),
            _ => return self.clone(),
        };
        changed.with_marks(self.marks)
    }

    /// Where a collection is stored, so that a walk can tell when it meets one again.
    pub(crate) fn identity(&self) -> Option<usize> {
        match &self.kind {
            Kind::List(sequence) | Kind::Set(sequence) | Kind::Tuple(sequence) => Some(Rc::as_ptr(sequence).addr()),
            Kind::Map(mapping) | Kind::Object(mapping) => Some(Rc::as_ptr(mapping).addr()),
            _ => None,
        }
    }
}
