//! Values that the plan does not have yet.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Kind, Need, OpenObject, Provenance, Refinements, Type, Value};
use crate::ops::ByEquality;

/// A value that the plan does not have. [`Value::origins`] tells why.
#[derive(Clone, Debug)]
pub struct Unknown {
    pub(super) ty: Type,
    pub(super) refinements: Refinements,
    /// Absent only while the operation that made this unknown is running.
    pub(super) provenance: Option<Rc<Provenance>>,
    pub(super) open: Option<Rc<OpenObject>>,
    /// The number or bool that this is, unless a type that is not supplied makes a string of it.
    pub(super) unconverted: Option<Rc<Value>>,
}

impl Unknown {
    pub(super) fn new(ty: Type, provenance: Option<Rc<Provenance>>) -> Unknown {
        Unknown { ty, refinements: Refinements::NONE, provenance, open: None, unconverted: None }
    }

    /// The type that it will have.
    pub fn ty(&self) -> &Type {
        &self.ty
    }

    /// What else is known of it.
    pub fn refinements(&self) -> &Refinements {
        &self.refinements
    }

    pub(crate) fn provenance(&self) -> Option<&Rc<Provenance>> {
        self.provenance.as_ref()
    }

    /// The attributes so far, if this is a resource whose schema is not supplied.
    pub(crate) fn open(&self) -> Option<&OpenObject> {
        self.open.as_deref()
    }

    /// Whether a real plan may know as much of this value as is needed.
    pub fn is_undecided(&self, need: Need) -> bool {
        self.provenance.as_ref().is_some_and(|provenance| provenance.is_undecided(need))
    }

    pub(super) fn is_identical(&self, other: &Unknown) -> bool {
        self.ty == other.ty
            && self.refinements == other.refinements
            && self.unconverted.as_deref().map(ByEquality) == other.unconverted.as_deref().map(ByEquality)
            && self.is_undecided(Need::Whole) == other.is_undecided(Need::Whole)
    }
}

impl From<Unknown> for Value {
    fn from(unknown: Unknown) -> Value {
        Value::new(Kind::Unknown(Rc::new(unknown)))
    }
}

impl Value {
    /// An unknown without refinements. The evaluator records where it came from.
    pub(crate) fn unknown(ty: Type) -> Value {
        Unknown::new(ty, None).into()
    }

    /// An unknown of unknown type.
    pub(crate) fn dynamic() -> Value {
        Value::unknown(Type::Dynamic)
    }

    /// An unknown with the origin and marks of this one, another type, and no refinements.
    pub(crate) fn retyped(&self, ty: Type) -> Value {
        let provenance = self.as_unknown().and_then(|unknown| unknown.provenance.clone());
        Value::from(Unknown::new(ty, provenance)).with_marks(self.marks)
    }

    /// The attributes so far, if this is a resource whose schema is not supplied.
    pub fn as_open(&self) -> Option<&OpenObject> {
        self.as_unknown()?.open()
    }

    /// The value with each unknown in it replaced. A part that was much shared stays so.
    pub(crate) fn map_unknowns(&self, change: &mut impl FnMut(&Value) -> Value) -> Value {
        self.map_unknowns_once(change, &mut FxHashMap::default())
    }

    fn map_unknowns_once(&self, change: &mut impl FnMut(&Value) -> Value, done: &mut FxHashMap<usize, Value>) -> Value {
        const WORTH_REMEMBERING: usize = 32;
        let identity = match &self.kind {
            _ if self.is_wholly_known() => return self.clone(),
            Kind::Unknown(unknown) => {
                (Rc::strong_count(unknown) >= WORTH_REMEMBERING).then(|| Rc::as_ptr(unknown).addr())
            }
            _ => self.identity().filter(|_| self.deep_size() >= WORTH_REMEMBERING),
        };
        if let Some(earlier) = identity.and_then(|identity| done.get(&identity)).filter(|it| it.marks == self.marks) {
            return earlier.clone();
        }
        let changed = match self.as_unknown() {
            Some(unknown) if unknown.open.is_none() => change(self),
            _ => self.map_members(|member| member.map_unknowns_once(change, done)),
        };
        done.extend(identity.map(|identity| (identity, changed.clone())));
        changed
    }
}
