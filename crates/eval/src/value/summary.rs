//! The size of a value, and what it holds at any depth.

use super::{Kind, Marks, Need, Provenance, Type, Value};
use crate::limits::{Limit, MAX_NESTING};

/// What an unknown counts towards the limit on bytes, if it keeps a record of how it was computed.
const DERIVATION_BYTES: u32 = 400;

/// Facts about a value and all inside it, kept in each collection so that no question needs a walk.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    pub elements: u32,
    pub bytes: u32,
    pub depth: u16,
    pub marks: Marks,
    pub unknown: bool,
    pub undecided: bool,
    /// Holds an unknown that has no provenance yet.
    pub untraced: bool,
    /// Holds a type that a missing schema hides.
    pub missing_type: bool,
}

impl Summary {
    fn of_type(ty: &Type) -> Summary {
        let traits = ty.traits();
        Summary { elements: traits.size, depth: traits.depth, missing_type: ty.has_missing(), ..Summary::default() }
    }

    pub(super) fn around<'a>(members: impl ExactSizeIterator<Item = (usize, &'a Value)>, ty: Option<&Type>) -> Summary {
        let mut all = ty.filter(|_| members.len() == 0).map(Summary::of_type).unwrap_or_default();
        for (key_bytes, member) in members {
            all.add(member);
            all.bytes = all.bytes.saturating_add(key_bytes as u32);
        }
        all
    }

    /// Counts one more member of the collection that this describes.
    pub(crate) fn add(&mut self, member: &Value) {
        let member = member.summary();
        self.elements = self.elements.saturating_add(member.elements).saturating_add(1);
        self.bytes = self.bytes.saturating_add(member.bytes);
        self.depth = self.depth.max(member.depth.saturating_add(1));
        self.marks |= member.marks;
        self.unknown |= member.unknown;
        self.undecided |= member.undecided;
        self.untraced |= member.untraced;
        self.missing_type |= member.missing_type;
    }

    pub(crate) fn check_size(&self) -> Result<(), Limit> {
        Limit::check_elements(self.elements as usize)?;
        Limit::check_bytes(self.bytes as usize)
    }

    pub(crate) fn check_limits(&self) -> Result<(), Limit> {
        self.check_size()?;
        if usize::from(self.depth) > MAX_NESTING { Err(Limit::ValueNesting) } else { Ok(()) }
    }
}

impl Value {
    #[inline(always)]
    pub(crate) fn summary(&self) -> Summary {
        let mut summary = match &self.kind {
            Kind::Bool(_) => Summary::default(),
            Kind::Number(number) => Summary { bytes: number.extra_bytes(), ..Summary::default() },
            Kind::String(text) => {
                Summary { bytes: u32::try_from(text.len()).unwrap_or(u32::MAX), ..Summary::default() }
            }
            Kind::Null(ty) => Summary::of_type(ty),
            Kind::Unknown(unknown) => {
                let inside = unknown.open.as_ref().map_or_else(|| Summary::of_type(&unknown.ty), |open| open.summary);
                let is_derived = matches!(unknown.provenance.as_deref(), Some(Provenance::Derived(_)));
                Summary {
                    bytes: if is_derived { DERIVATION_BYTES } else { inside.bytes },
                    unknown: true,
                    undecided: unknown.is_undecided(Need::Whole),
                    untraced: unknown.provenance.is_none(),
                    missing_type: unknown.ty.has_missing(),
                    ..inside
                }
            }
            Kind::List(sequence) | Kind::Set(sequence) | Kind::Tuple(sequence) => sequence.summary,
            Kind::Map(mapping) | Kind::Object(mapping) => mapping.summary,
        };
        summary.marks |= self.marks;
        summary
    }

    /// How many values this holds at any depth, a shared one counted each time that it appears.
    pub(crate) fn deep_size(&self) -> usize {
        self.summary().elements as usize
    }

    /// Whether a missing schema hides a type or the kind of a collection anywhere in this value.
    pub(crate) fn lacks_schema(&self) -> bool {
        let summary = self.summary();
        summary.missing_type || summary.marks.has(Marks::KIND_NOT_SUPPLIED)
    }
}
