//! Ordering of numbers that are not null. Each answer is `None` when ranges do not settle it.

use super::equality::decide_equal;
use crate::value::Value;

pub(crate) fn less_than(a: &Value, b: &Value) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.as_number(), b.as_number()) {
        return Some(a.compare(b).is_lt());
    }
    // OpenTofu compares the ends strictly whether or not they are included, so `n >= 1` stays
    // unknown for an `n` that is known to be at least 1.
    let wholly_below = |low: &Value, high: &Value| {
        low.range().upper.zip(high.range().lower).is_some_and(|(top, bottom)| top.value.compare(&bottom.value).is_lt())
    };
    if wholly_below(a, b) { Some(true) } else { wholly_below(b, a).then_some(false) }
}

pub(crate) fn greater_than(a: &Value, b: &Value) -> Option<bool> {
    less_than(b, a)
}

pub(crate) fn at_most(a: &Value, b: &Value) -> Option<bool> {
    match (less_than(a, b), decide_equal(a, b)) {
        (Some(true), _) | (_, Some(true)) => Some(true),
        (Some(false), Some(false)) => Some(false),
        _ => None,
    }
}

pub(crate) fn at_least(a: &Value, b: &Value) -> Option<bool> {
    at_most(b, a)
}
