//! Comparisons that give unknowns their due. They know no spans.

mod equality;
mod order;

pub(crate) use equality::{ByEquality, decide_equal, equals, is_equal};
pub(crate) use order::{at_least, at_most, greater_than, less_than};

use crate::value::{Bound, Refinements, Type, Value};

/// A bool that is unknown, and not null, when there is no answer.
pub(crate) fn truth(answer: Option<bool>) -> Value {
    answer.map_or_else(|| Value::unknown(Type::Bool).not_null(), Value::from)
}

/// The number of elements of a collection or tuple that is not null, as far as it is known.
pub(crate) fn length(collection: &Value) -> Value {
    let count = match collection.length_bounds() {
        (min, max) if min == max => Value::from(min as usize),
        (min, max) => Value::unknown(Type::Number)
            .refined(&Refinements::range(Bound::inclusive(min), Bound::inclusive(max)).not_null_if(true)),
    };
    count.with_marks(collection.marks())
}
