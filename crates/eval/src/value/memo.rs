//! What a large collection remembers, so that a loop which asks the same of it each time stays linear.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::BuildHasher;

use presume_parser::Span;
use rustc_hash::FxBuildHasher;

use super::{Kind, Marks, Type, Value};
use crate::ops::{ByEquality, is_equal};

/// With fewer values inside, working a result out again is about as quick as remembering it.
const LARGE: usize = 64;
const MOST_VIEWS: usize = 4;
const SEARCHES_BEFORE_INDEX: u32 = 8;

/// A way to make one value out of a collection and nothing else.
#[derive(Debug, PartialEq)]
pub(crate) enum View {
    Unmarked,
    Converted(Type),
    Call(&'static str),
    /// The splat at this place, which reads only attributes.
    Splat(Span),
}

#[derive(Debug, Default)]
pub(super) struct Memo {
    /// Each with the marks that the collection had at the time.
    views: RefCell<Vec<(View, Marks, Value)>>,
    searches: Cell<u32>,
    /// The hash and the position of each element, sorted.
    index: OnceCell<Vec<(u64, usize)>>,
}

impl Value {
    fn memo(&self) -> Option<&Memo> {
        let memo = match &self.kind {
            Kind::List(sequence) | Kind::Set(sequence) | Kind::Tuple(sequence) => &sequence.memo,
            Kind::Map(mapping) | Kind::Object(mapping) => &mapping.memo,
            _ => return None,
        };
        (self.deep_size() >= LARGE).then(|| &**memo.get_or_init(Box::default))
    }

    /// What `make` gives, which for a large collection is worked out once. No member of it may refer to this value.
    pub(crate) fn remembered<E>(&self, view: View, make: impl FnOnce() -> Result<Value, E>) -> Result<Value, E> {
        let Some(memo) = self.memo() else { return make() };
        if let Some((.., made)) =
            memo.views.borrow().iter().find(|(seen, marks, _)| *seen == view && *marks == self.marks)
        {
            return Ok(made.clone());
        }
        let made = make()?;
        // An unknown holds on to its causes, and a collection that held itself would never be freed.
        if made.is_known() && !made.summary().untraced && made.identity() != self.identity() {
            let mut views = memo.views.borrow_mut();
            views.truncate(MOST_VIEWS - 1);
            views.insert(0, (view, self.marks, made.clone()));
        }
        Ok(made)
    }

    /// Where this wholly known sequence first has an element equal to the wholly known `wanted`.
    pub(crate) fn position_of(&self, wanted: &Value) -> Option<usize> {
        let items = self.as_sequence()?;
        let is_searched_often =
            |memo: &&Memo| memo.searches.replace(memo.searches.get().saturating_add(1)) >= SEARCHES_BEFORE_INDEX;
        let Some(memo) = self.memo().filter(is_searched_often) else {
            return items.iter().position(|item| is_equal(item, wanted));
        };
        let hash = |value| FxBuildHasher.hash_one(ByEquality(value));
        let index = memo.index.get_or_init(|| {
            let mut index: Vec<_> = items.iter().map(hash).zip(0..).collect();
            index.sort_unstable();
            index
        });
        let wanted_hash = hash(wanted);
        let candidates = index[index.partition_point(|entry| entry.0 < wanted_hash)..].iter();
        candidates
            .take_while(|entry| entry.0 == wanted_hash)
            .map(|entry| entry.1)
            .find(|&at| is_equal(&items[at], wanted))
    }
}
