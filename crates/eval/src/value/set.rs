//! Sets: which elements count as one, and the order that OpenTofu lists them in.

use std::cmp::Ordering;

use super::collection::{adopt, shared_type};
use super::{Kind, Marks, MixedTypes, Sequence, Type, Value, text};
use crate::ops::is_equal;

impl Value {
    /// A set of items that all have the type `element`. Unknowns are never merged; marks move to the set.
    pub(crate) fn set(element: Type, mut items: Vec<Value>) -> Value {
        let mut marks = Marks::NONE;
        for item in &mut items {
            if !item.deep_marks().is_empty() {
                let (bare, found) = item.clone().unmark_deep();
                (*item, marks) = (bare, marks | found.secrets());
            }
            adopt(item, &element);
        }
        if element.is_primitive() {
            items.sort_by(compare_primitives);
            items.dedup_by(|later, kept| is_equal(later, kept) && !are_zeros_of_either_sign(later, kept));
        } else {
            items = arrange_structures(items);
        }
        Value::new(Kind::Set(Sequence::new(items, Some(Type::set(element))))).with_marks(marks)
    }

    /// A set whose element type is that of its items, or `if_empty`.
    pub(crate) fn infer_set(items: Vec<Value>, if_empty: &Type) -> Result<Value, MixedTypes> {
        Ok(Value::set(shared_type(items.iter())?.unwrap_or_else(|| if_empty.clone()), items))
    }

    /// Whether this is a set in which a real plan may know more elements, and so store fewer or in another order.
    pub(crate) fn has_undecided_order(&self) -> bool {
        matches!(&self.kind, Kind::Set(set) if set.items.len() > 1) && self.summary().undecided
    }

    /// A text that equal values share, by which structures are ordered in a set. Unequal ones may share it too.
    fn fingerprint(&self) -> String {
        let mut out = String::new();
        write_fingerprint(self, &mut out);
        out
    }
}

fn rank(value: &Value) -> u8 {
    match value.kind {
        Kind::Unknown(_) => 1,
        Kind::Null(_) => 2,
        _ => 0,
    }
}

fn compare_primitives(a: &Value, b: &Value) -> Ordering {
    match (&a.kind, &b.kind) {
        (Kind::String(a), Kind::String(b)) => a.as_str().cmp(b.as_str()),
        (Kind::Number(a), Kind::Number(b)) => a.compare(b),
        (Kind::Bool(a), Kind::Bool(b)) => a.cmp(b),
        _ => rank(a).cmp(&rank(b)),
    }
}

/// `0` and `-0` are equal, yet OpenTofu files them apart.
fn are_zeros_of_either_sign(a: &Value, b: &Value) -> bool {
    a.as_number().is_some_and(|number| number.to_i64() == Some(0)) && a.fingerprint() != b.fingerprint()
}

fn arrange_structures(items: Vec<Value>) -> Vec<Value> {
    let mut placed: Vec<_> = items.into_iter().map(|item| ((rank(&item), item.fingerprint()), item)).collect();
    placed.sort_by(|a, b| a.0.cmp(&b.0));
    let mut kept: Vec<Value> = Vec::with_capacity(placed.len());
    for run in placed.chunk_by(|a, b| a.0 == b.0) {
        let run_start = kept.len();
        for (_, item) in run {
            if !item.is_wholly_known() || !kept[run_start..].iter().any(|other| is_equal(other, item)) {
                kept.push(item.clone());
            }
        }
    }
    kept
}

fn write_fingerprint(value: &Value, out: &mut String) {
    let (open, close) = match &value.kind {
        Kind::Unknown(_) => return out.push('?'),
        Kind::Null(_) => return out.push('~'),
        Kind::Bool(value) => return out.push(if *value { 'T' } else { 'F' }),
        Kind::Number(number) => return out.push_str(&number.set_hash_text()),
        Kind::String(string) => return text::write_go_quoted(string, out),
        Kind::Map(_) => ('{', '}'),
        Kind::List(_) | Kind::Set(_) => ('[', ']'),
        Kind::Tuple(_) | Kind::Object(_) => ('<', '>'),
    };
    out.push(open);
    for (at, member) in value.member_values().enumerate() {
        if let Kind::Map(mapping) = &value.kind {
            text::write_go_quoted(&mapping.entries[at].0, out);
            out.push(':');
        }
        write_fingerprint(member, out);
        out.push(';');
    }
    out.push(close);
}
