//! Tuple and object types, which can be as large as the values that have them.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash, Hasher};

use indexmap::IndexSet;
use presume_parser::Text;
use rustc_hash::FxBuildHasher;

use super::{Traits, Type, find_sorted, sort_entries};

/// The element types of a tuple.
#[derive(Debug, PartialEq, Eq)]
pub struct TupleType {
    pub(super) digest: Digest,
    elements: Vec<Type>,
}

/// The attribute types of an object.
#[derive(Debug, PartialEq, Eq)]
pub struct ObjectType {
    pub(super) digest: Digest,
    attributes: Vec<(Text, Type)>,
    optional: Vec<Text>,
}

/// What is worked out once, so that hashing, telling apart and unifying need not visit every member.
#[derive(Debug)]
pub(super) struct Digest {
    hash: u64,
    pub traits: Traits,
    distinct: OnceCell<Box<[Type]>>,
}

impl PartialEq for Digest {
    fn eq(&self, other: &Digest) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Digest {}

impl Digest {
    fn new(members: &impl Hash, traits: Traits) -> Digest {
        Digest { hash: FxBuildHasher.hash_one(members), traits, distinct: OnceCell::new() }
    }
}

impl Hash for TupleType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash.hash(state);
    }
}

impl Hash for ObjectType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash.hash(state);
    }
}

impl TupleType {
    pub(super) fn new(elements: Vec<Type>) -> TupleType {
        TupleType { digest: Digest::new(&elements, Traits::around(&elements)), elements }
    }

    /// In order.
    pub fn elements(&self) -> &[Type] {
        &self.elements
    }
}

impl ObjectType {
    pub(super) fn new(mut attributes: Vec<(Text, Type)>, mut optional: Vec<Text>) -> ObjectType {
        sort_entries(&mut attributes);
        optional.sort();
        let mut traits = Traits::around(attributes.iter().map(|(_, ty)| ty));
        traits.optional |= !optional.is_empty();
        ObjectType { digest: Digest::new(&attributes, traits), attributes, optional }
    }

    /// Sorted by name.
    pub fn attributes(&self) -> &[(Text, Type)] {
        &self.attributes
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Type> {
        find_sorted(&self.attributes, name)
    }

    pub(crate) fn is_optional(&self, name: &str) -> bool {
        self.optional.binary_search_by(|optional| optional.as_str().cmp(name)).is_ok()
    }

    pub(crate) fn has_same_names(&self, other: &ObjectType) -> bool {
        std::ptr::eq(self, other)
            || self.attributes.len() == other.attributes.len()
                && self.attributes.iter().zip(&other.attributes).all(|(a, b)| a.0 == b.0)
    }
}

impl Type {
    /// The types directly inside this one, each once, in the order met.
    pub(crate) fn distinct_members(&self) -> &[Type] {
        let digest = match self {
            Type::Tuple(tuple) => &tuple.digest,
            Type::Object(object) => &object.digest,
            _ => return self.element().map_or(&[], std::slice::from_ref),
        };
        digest.distinct.get_or_init(|| {
            let mut distinct = IndexSet::with_hasher(FxBuildHasher);
            self.members().for_each(|member| _ = distinct.insert(member));
            distinct.into_iter().cloned().collect()
        })
    }
}
