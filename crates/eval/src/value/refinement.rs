//! What is known about an unknown. Refinements only narrow, and only through [`Value::refine`].

use std::cmp::Ordering;

use presume_parser::{Text, quote};

use super::{Kind, Type, Unknown, Value, text};
use crate::limits::MAX_ELEMENTS;
use crate::number::Number;

/// What is known of an unknown besides its type. All but `not_null` hold only if it is not null.
#[derive(Clone, Debug, PartialEq)]
pub struct Refinements {
    /// It will not be null.
    pub not_null: bool,
    /// How a string starts.
    pub prefix: Text,
    /// The least that a number can be.
    pub lower: Option<Bound>,
    /// The most that a number can be.
    pub upper: Option<Bound>,
    /// The fewest elements that a collection can have.
    pub min_length: i64,
    /// `i64::MAX` when nothing is known.
    pub max_length: i64,
}

/// One end of a range of numbers.
#[derive(Clone, Debug)]
pub struct Bound {
    /// Where the range ends.
    pub value: Number,
    /// Whether `value` itself is in the range.
    pub inclusive: bool,
}

impl PartialEq for Bound {
    fn eq(&self, other: &Bound) -> bool {
        self.inclusive == other.inclusive && self.value.equals(&other.value)
    }
}

impl Bound {
    pub(crate) fn inclusive(value: impl Into<Number>) -> Option<Bound> {
        Some(Bound { value: value.into(), inclusive: true })
    }

    /// Whether this bound leaves out more than `other`. `inward` is how values past it compare to it.
    pub(crate) fn is_tighter(&self, other: &Bound, inward: Ordering) -> bool {
        match self.value.compare(&other.value) {
            Ordering::Equal => other.inclusive && !self.inclusive,
            order => order == inward,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RefineError {
    /// No value fits both what was known and what is claimed.
    Contradiction,
    /// The claim makes a list of more unknowns than a value may hold.
    TooLong,
}

impl Refinements {
    /// Nothing is known.
    pub const NONE: Refinements = Refinements::unbounded(false);
    pub(crate) const NOT_NULL: Refinements = Refinements::unbounded(true);

    const fn unbounded(not_null: bool) -> Refinements {
        Refinements { not_null, prefix: Text::new(), lower: None, upper: None, min_length: 0, max_length: i64::MAX }
    }

    /// As much of this prefix as is safe to promise.
    pub(crate) fn starting_with(prefix: &str) -> Refinements {
        Refinements { prefix: text::safe_prefix(prefix), ..Refinements::NONE }
    }

    pub(crate) fn length(min_length: i64, max_length: i64) -> Refinements {
        Refinements { min_length, max_length, ..Refinements::NONE }
    }

    pub(crate) fn range(lower: Option<Bound>, upper: Option<Bound>) -> Refinements {
        Refinements { lower, upper, ..Refinements::NONE }
    }

    /// The same, and also not null if `not_null` holds.
    pub(crate) fn not_null_if(self, not_null: bool) -> Refinements {
        Refinements { not_null: self.not_null || not_null, ..self }
    }

    /// Whether these say all that the others do.
    pub fn imply(&self, others: &Refinements) -> bool {
        self.intersect(others).as_ref() == Some(self)
    }

    /// What holds when both do, if anything can.
    fn intersect(&self, other: &Refinements) -> Option<Refinements> {
        let tighter = |a: &Option<Bound>, b: &Option<Bound>, inward| match (a, b) {
            (Some(a), Some(b)) => Some(if a.is_tighter(b, inward) { a } else { b }.clone()),
            _ => a.as_ref().or(b.as_ref()).cloned(),
        };
        let (short, long) = if self.prefix.len() < other.prefix.len() { (self, other) } else { (other, self) };
        let both = Refinements {
            not_null: self.not_null || other.not_null,
            prefix: long.prefix.clone(),
            lower: tighter(&self.lower, &other.lower, Ordering::Greater),
            upper: tighter(&self.upper, &other.upper, Ordering::Less),
            min_length: self.min_length.max(other.min_length),
            max_length: self.max_length.min(other.max_length),
        };
        let range_is_empty = both.lower.as_ref().zip(both.upper.as_ref()).is_some_and(|(lower, upper)| {
            let order = lower.value.compare(&upper.value);
            order.is_gt() || order.is_eq() && !(lower.inclusive && upper.inclusive)
        });
        (long.prefix.starts_with(&*short.prefix) && !range_is_empty && both.min_length <= both.max_length)
            .then_some(both)
    }

    /// Each fact beyond nullness in a few words: `starts with "vpc-"`, `length ≥ 1`.
    pub fn describe_bounds(&self) -> Vec<String> {
        let mut facts = Vec::new();
        if !self.prefix.is_empty() {
            facts.push(format!("starts with {}", quote(&self.prefix)));
        }
        for (bound, signs) in [(&self.lower, [">", "≥"]), (&self.upper, ["<", "≤"])] {
            // `length` yields the largest integer as a bound, which tells a reader nothing.
            if let Some(Bound { value, inclusive }) = bound
                && !value.is_infinite()
                && value.to_i64() != Some(i64::MAX)
            {
                facts.push(format!("{} {value}", signs[usize::from(*inclusive)]));
            }
        }
        match (self.min_length, self.max_length) {
            (0, i64::MAX) => {}
            (min, i64::MAX) => facts.push(format!("length ≥ {min}")),
            (min, max) if min == max => facts.push(format!("length {min}")),
            (0, max) => facts.push(format!("length ≤ {max}")),
            (min, max) => facts.push(format!("length {min} to {max}")),
        }
        facts
    }
}

impl Value {
    /// What holds for this value, known or not. A set with unknowns in it has no length here.
    pub(crate) fn range(&self) -> Refinements {
        let facts = match &self.kind {
            Kind::Unknown(unknown) => return unknown.refinements.clone(),
            Kind::Null(_) => return Refinements::NONE,
            Kind::String(text) => Refinements { prefix: text.clone(), ..Refinements::NONE },
            Kind::Number(number) => {
                Refinements::range(Bound::inclusive(number.clone()), Bound::inclusive(number.clone()))
            }
            Kind::List(_) | Kind::Set(_) | Kind::Map(_)
                if let (min, max) = self.length_bounds()
                    && min == max =>
            {
                Refinements::length(min, max)
            }
            _ => Refinements::NONE,
        };
        facts.not_null_if(true)
    }

    /// The least and the most elements that a collection or tuple may end up with.
    pub(crate) fn length_bounds(&self) -> (i64, i64) {
        let stored = self.member_count().unwrap_or(0) as i64;
        match &self.kind {
            Kind::Unknown(unknown) => match &unknown.ty {
                Type::Tuple(tuple) => (tuple.elements().len() as i64, tuple.elements().len() as i64),
                _ => (unknown.refinements.min_length, unknown.refinements.max_length),
            },
            Kind::Set(_) if !self.is_wholly_known() => (1, stored),
            _ => (stored, stored),
        }
    }

    pub(crate) fn is_surely_not_null(&self) -> bool {
        self.as_unknown().map_or(!self.is_null(), |unknown| unknown.refinements.not_null)
    }

    /// Narrows an unknown by `claim`, or checks a known value against it. An unknown that is left
    /// with one possible shape becomes known. One of dynamic type cannot be refined and stays as it is.
    pub(crate) fn refine(&self, claim: &Refinements) -> Result<Value, RefineError> {
        match &self.kind {
            Kind::Unknown(unknown) if unknown.ty == Type::Dynamic || unknown.open.is_some() => Ok(self.clone()),
            Kind::Unknown(unknown) => {
                let refinements = unknown.refinements.intersect(claim).ok_or(RefineError::Contradiction)?;
                Ok(promote(Unknown { refinements, ..Unknown::clone(unknown) })?.with_marks(self.marks))
            }
            _ if self.fits(claim) => Ok(self.clone()),
            _ => Err(RefineError::Contradiction),
        }
    }

    /// As [`Value::refine`], for a claim that holds by construction.
    pub(crate) fn refined(self, claim: &Refinements) -> Value {
        if self.is_known() { self } else { self.refine(claim).unwrap_or(self) }
    }

    /// Refines an unknown as not null.
    pub(crate) fn not_null(self) -> Value {
        if self.is_surely_not_null() { self } else { self.refined(&Refinements::NOT_NULL) }
    }

    /// Whether this known value may turn out to be one that `claim` describes.
    pub(crate) fn fits(&self, claim: &Refinements) -> bool {
        match &self.kind {
            Kind::Null(_) => !claim.not_null,
            Kind::String(text) => text.starts_with(&*claim.prefix),
            Kind::Number(_) => self.range().intersect(claim).is_some(),
            _ => {
                let (min, max) = self.length_bounds();
                min.max(claim.min_length) <= max.min(claim.max_length)
            }
        }
    }
}

fn promote(unknown: Unknown) -> Result<Value, RefineError> {
    let Refinements { not_null: true, lower, upper, min_length, max_length, .. } = &unknown.refinements else {
        return Ok(unknown.into());
    };
    if let Some(only) = lower.as_ref().filter(|bound| bound.inclusive && lower == upper) {
        return Ok(only.value.clone().into());
    }
    let Some(element) = unknown.ty.element().filter(|_| min_length == max_length).cloned() else {
        return Ok(unknown.into());
    };
    let item = || Value::from(Unknown { ty: element.clone(), refinements: Refinements::NONE, ..unknown.clone() });
    Ok(match (&unknown.ty, *min_length as usize) {
        (Type::List(_), length) if length > MAX_ELEMENTS => return Err(RefineError::TooLong),
        (Type::List(_), length) => Value::list(element.clone(), vec![item(); length]),
        (Type::Set(_), length @ (0 | 1)) => Value::set(element.clone(), vec![item(); length]),
        (Type::Map(_), 0) => Value::map(element, Vec::new()),
        _ => unknown.into(),
    })
}
