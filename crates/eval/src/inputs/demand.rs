//! How much of which part of a value must be known.

use std::fmt;

use ecow::EcoVec;
use presume_parser::Text;

use super::Level;
use crate::plan::Gate;
use crate::value::{Key, Type, Value};

/// A longer path is cut short, and all that is beyond it is then demanded.
const LONGEST_PATH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Depth {
    Type,
    Nullness,
    /// Of a length: whether it is zero.
    Sign,
    /// The value itself, with whatever unknowns inside.
    Outline,
    /// Its length or keys too, which takes more only of a set.
    Shape,
    Whole,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Turn {
    /// A name, or a position in digits.
    Key(Text),
    Any,
    /// Any position in a list, which a set that is converted to it has only once its elements are known.
    Position,
    /// Through any number of nested sequences, as `flatten` goes.
    Leaves,
}

/// Every container on the path must be known, and what is at its end to this depth.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Demand {
    pub path: EcoVec<Turn>,
    pub depth: Depth,
}

impl From<Depth> for Demand {
    fn from(depth: Depth) -> Demand {
        Demand { path: EcoVec::new(), depth }
    }
}

impl Demand {
    /// Whether it asks for no more than this depth of the value itself.
    pub(crate) fn is_at_most(&self, depth: Depth) -> bool {
        self.path.is_empty() && self.depth <= depth
    }

    pub(crate) fn at_least(&self, depth: Depth) -> Demand {
        if self.is_at_most(depth) { depth.into() } else { self.clone() }
    }

    /// The demand on a container that has the value at `turn`.
    pub(crate) fn within(&self, turn: Turn) -> Demand {
        if *self == Depth::Whole.into() && !matches!(turn, Turn::Key(_)) {
            return self.clone();
        }
        let depth = if self.path.len() < LONGEST_PATH { self.depth } else { Depth::Whole };
        Demand { path: [turn].into_iter().chain(self.path.iter().cloned()).take(LONGEST_PATH).collect(), depth }
    }

    /// The demand on a container whose members meet `inside`, if anything is demanded of them.
    pub(crate) fn of_members(inside: Option<Demand>) -> Demand {
        inside.map_or(Depth::Outline.into(), |inside| inside.within(Turn::Any))
    }

    /// What it asks of the element of a sequence at this position, or at an unknown one.
    pub(crate) fn element(&self, key: Option<&str>) -> Option<Demand> {
        match self.path.split_first() {
            None => (self.depth == Depth::Whole).then(|| self.clone()),
            Some((Turn::Leaves, _)) => Some(self.clone()),
            Some((Turn::Key(wanted), _)) if key.is_some_and(|key| wanted != key) => None,
            Some((_, rest)) => Some(Demand { path: rest.into(), depth: self.depth }),
        }
    }

    /// What it asks of the entry of a map or object under this key, or under an unknown one.
    pub(crate) fn entry(&self, key: Option<&str>) -> Option<Demand> {
        self.of_leaf().element(key)
    }

    /// The same demand on a value that is no sequence.
    pub(crate) fn of_leaf(&self) -> Demand {
        Demand { path: self.path.iter().skip_while(|turn| **turn == Turn::Leaves).cloned().collect(), ..*self }
    }

    /// What the demand comes to for a value of this type, unless the type alone meets it.
    pub(crate) fn fitted(&self, ty: &Type) -> Option<Demand> {
        let inside = |inner: Option<Demand>, member, turn| match inner.and_then(|inner| inner.fitted(member)) {
            Some(inner) => Some(inner.within(turn)),
            None => Demand::from(Depth::Outline).fitted(ty),
        };
        match (self.path.first(), self.depth, ty) {
            _ if ty.is_dynamic() => Some(self.clone()),
            (None, Depth::Type, _) => None,
            (None, Depth::Shape, Type::Set(_)) => Some(Depth::Whole.into()),
            (Some(turn), _, Type::Set(_)) if *turn != Turn::Any => Some(Depth::Whole.into()),
            (None, Depth::Outline, Type::List(_)) => Some(Depth::Shape.into()),
            (None, Depth::Outline | Depth::Shape, _) if ty.is_primitive() => Some(Depth::Whole.into()),
            (Some(Turn::Leaves), ..) if !ty.is_sequence() => self.of_leaf().fitted(ty),
            (Some(turn), ..) if let Some(element) = ty.element() => {
                let is_position = matches!((turn, ty), (Turn::Any | Turn::Leaves, Type::List(_)));
                inside(self.element(None), element, if is_position { Turn::Position } else { turn.clone() })
            }
            (Some(turn @ Turn::Key(name)), _, Type::Object(object)) => match object.get(name) {
                Some(attribute) => inside(self.element(None), attribute, turn.clone()),
                None => Some(Depth::Outline.into()),
            },
            // Whatever reads into a string or a number fails, which `try` may be there to catch.
            (Some(_), ..) if ty.is_primitive() => None,
            _ => Some(self.clone()),
        }
    }

    /// Whether the value plainly meets it. One that meets it only further in says no.
    pub(crate) fn is_met_by(&self, value: &Value) -> bool {
        let is_there = value.is_known() || value.as_open().is_some();
        match self.depth {
            _ if value.is_wholly_known() => true,
            _ if !self.path.is_empty() => false,
            Depth::Type => is_there || !value.has_dynamic_type(),
            Depth::Nullness => value.is_surely_not_null(),
            Depth::Outline => is_there,
            Depth::Shape => Gate::is_open(value),
            Depth::Sign | Depth::Whole => false,
        }
    }

    /// A fitted demand without what only a conversion from a set would tell apart.
    pub(crate) fn simplified(&self) -> Demand {
        let turn = |turn: &Turn| if *turn == Turn::Position { Turn::Any } else { turn.clone() };
        let depth = if self.depth == Depth::Shape { Depth::Outline } else { self.depth };
        Demand { path: self.path.iter().map(turn).collect(), depth }
    }

    /// Whether what meets this demand meets the other too.
    pub(crate) fn covers(&self, other: &Demand) -> bool {
        let agree = self.path.iter().zip(&other.path).all(|(own, other)| own == other || *own == Turn::Any);
        agree
            && match self.path.len().cmp(&other.path.len()) {
                std::cmp::Ordering::Less => self.depth == Depth::Whole,
                std::cmp::Ordering::Equal => self.depth >= other.depth,
                std::cmp::Ordering::Greater => other.depth <= Depth::Outline,
            }
    }
}

/// A demand as a report tells it.
impl Demand {
    pub(super) fn path_text(&self) -> String {
        self.path.iter().map(Turn::to_string).collect()
    }

    pub(super) fn level(&self) -> Level {
        if self.path.iter().all(|turn| *turn == Turn::Leaves) { self.level_at_end() } else { Level::Value }
    }

    pub(super) fn level_at_end(&self) -> Level {
        match self.depth {
            Depth::Type | Depth::Nullness if self.path.last() == Some(&Turn::Leaves) => Level::Shape,
            // An unknown that is not null has a type.
            Depth::Type | Depth::Nullness => Level::Nullness,
            Depth::Outline | Depth::Shape => Level::Shape,
            Depth::Sign | Depth::Whole => Level::Value,
        }
    }
}

/// As in a reference: `.name`, `[0]` or `[*]`.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Turn::Key(digits) if digits.parse::<usize>().is_ok() => write!(f, "[{digits}]"),
            Turn::Key(name) => write!(f, "{}", Key::Name(name.clone())),
            Turn::Any | Turn::Position => f.write_str("[*]"),
            Turn::Leaves => Ok(()),
        }
    }
}
