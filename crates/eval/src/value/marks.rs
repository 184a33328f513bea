//! Marks, which follow a value into everything computed from it.

use std::convert::Infallible;
use std::ops::{BitOr, BitOrAssign};

use super::{Kind, Value, View};

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    pub(crate) const NONE: Marks = Marks(0);
    /// Hidden in the plan's output.
    pub const SENSITIVE: Marks = Marks(1);
    /// Never stored in a plan or state.
    pub const EPHEMERAL: Marks = Marks(2);
    pub(crate) const SECRET: Marks = Marks(3);
    /// A provider may hold this collection as another kind, such as a set for a tuple.
    /// Only known collections carry it.
    pub(crate) const KIND_NOT_SUPPLIED: Marks = Marks(4);
    /// The value was computed from a secret, so its type may name that secret's keys. OpenTofu has no
    /// such mark: it decides what is shown, and has no part in any result.
    pub const TYPE_FROM_SECRET: Marks = Marks(8);

    /// The marks that `sensitive` and `ephemeral` arguments ask for.
    pub(crate) fn declared(sensitive: bool, ephemeral: bool) -> Marks {
        Marks(u8::from(sensitive) | u8::from(ephemeral) << 1)
    }

    /// Whether no mark among these has a part in a result.
    pub(crate) fn is_empty(self) -> bool {
        self.without(Marks::TYPE_FROM_SECRET) == Marks::NONE
    }

    /// Whether any of `marks` is among these.
    pub fn has(self, marks: Marks) -> bool {
        self.0 & marks.0 != 0
    }

    /// Whether the sensitive or the ephemeral mark is among these.
    pub fn is_secret(self) -> bool {
        self.has(Marks::SECRET)
    }

    /// The marks of secrecy among these, which unlike the rest pass to any result.
    pub(crate) fn secrets(self) -> Marks {
        self.without(Marks::KIND_NOT_SUPPLIED)
    }

    /// The sensitive mark if it is among these: the only one that a plan or state keeps.
    pub(crate) fn sensitivity(self) -> Marks {
        Marks(self.0 & Marks::SENSITIVE.0)
    }

    /// [`Marks::TYPE_FROM_SECRET`] if it is among these.
    pub(crate) fn of_type(self) -> Marks {
        Marks(self.0 & Marks::TYPE_FROM_SECRET.0)
    }

    pub(crate) fn without(self, marks: Marks) -> Marks {
        Marks(self.0 & !marks.0)
    }
}

impl BitOr for Marks {
    type Output = Marks;

    fn bitor(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Marks) {
        self.0 |= other.0;
    }
}

impl FromIterator<Marks> for Marks {
    fn from_iter<I: IntoIterator<Item = Marks>>(all: I) -> Marks {
        all.into_iter().fold(Marks::NONE, Marks::bitor)
    }
}

impl Value {
    /// The marks on the value itself.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// The marks on the value and on everything inside it.
    pub(crate) fn deep_marks(&self) -> Marks {
        match self.kind {
            Kind::Bool(_) | Kind::Number(_) | Kind::String(_) | Kind::Null(_) => self.marks,
            _ => self.summary().marks,
        }
    }

    /// Whether anything in the value is sensitive or ephemeral.
    pub fn holds_secret(&self) -> bool {
        self.deep_marks().is_secret()
    }

    /// Whether anything in the value is a secret, or may have taken its type from one.
    pub fn may_tell_secret(&self) -> bool {
        self.deep_marks().secrets() != Marks::NONE
    }

    /// The mark for a result whose type follows from those of these operands.
    pub(crate) fn type_mark_of<'a>(operands: impl IntoIterator<Item = &'a Value>) -> Marks {
        if operands.into_iter().any(Value::may_tell_secret) { Marks::TYPE_FROM_SECRET } else { Marks::NONE }
    }

    /// Adds marks to those that the value has.
    pub(crate) fn with_marks(mut self, marks: Marks) -> Value {
        if marks != Marks::NONE {
            self.marks |= if self.member_count().is_some() { marks } else { marks.secrets() };
        }
        self
    }

    /// Takes these marks off the value itself.
    pub(crate) fn without_marks(mut self, marks: Marks) -> Value {
        self.marks = self.marks.without(marks);
        self
    }

    /// The value without its own marks, and those marks.
    pub(crate) fn unmark(mut self) -> (Value, Marks) {
        let marks = std::mem::take(&mut self.marks);
        (self, marks)
    }

    /// The value with no mark anywhere, and all the marks that it had.
    pub fn unmark_deep(self) -> (Value, Marks) {
        let all = self.deep_marks();
        let (bare, _) = self.unmark();
        if bare.deep_marks().is_empty() {
            return (bare, all);
        }
        let unmark = || Ok::<_, Infallible>(bare.map_members(|member| member.clone().unmark_deep().0));
        let Ok(unmarked) = bare.remembered(View::Unmarked, unmark);
        (unmarked, all)
    }
}
