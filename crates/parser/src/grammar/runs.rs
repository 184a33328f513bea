//! Long tuples, objects and bodies are read in runs of items, innermost first.
//!
//! A tree of hcl-rs takes about a hundred times the memory of its text. So each run is parsed and
//! lowered by itself and blanked in the mask, and what it belongs to takes it back when it is lowered.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::Span;

/// A run is just long enough that starting hcl-rs costs little beside it.
const RUN_BYTES: usize = 2048;

/// hcl-rs counts nesting anew in each run, so runs are cut only near the surface.
const DEEPEST_CUT: usize = 8;

/// Whole items in the mask, with the comma or line break before and after them.
pub(super) type Run = RangeInclusive<usize>;

/// Finds the runs of one tuple, object or body.
#[derive(Clone, Copy, Default)]
pub(super) struct Cutter {
    last_cut: Option<usize>,
}

impl Cutter {
    /// The run that ends with the separator at this offset, if it is time for one.
    pub fn after_item(&mut self, offset: usize, depth: usize) -> Option<Run> {
        let start = *self.last_cut.get_or_insert(offset);
        (offset - start >= RUN_BYTES && depth <= DEEPEST_CUT).then(|| {
            self.last_cut = Some(offset);
            start..=offset
        })
    }
}

/// Lowered runs that nothing has taken back yet, by where they start.
pub(super) struct SetAside<T>(BTreeMap<u32, Vec<T>>);

impl<T> SetAside<T> {
    pub fn new() -> Self {
        SetAside(BTreeMap::new())
    }

    pub fn insert(&mut self, run: Span, items: Vec<T>) {
        self.0.insert(run.start, items);
    }

    /// Puts the runs within `span` among the items, and tells whether there were any.
    pub fn take_back(&mut self, span: Span, items: &mut Vec<T>, start: fn(&T) -> u32) -> bool {
        let Some((&first, _)) = self.0.range(span.start..span.end).next() else { return false };
        let after = items.split_off(items.partition_point(|item| start(item) <= first));
        let runs: Vec<_> = self.0.extract_if(span.start..span.end, |_, _| true).map(|(_, run)| run).collect();
        items.reserve_exact(runs.iter().map(Vec::len).sum::<usize>() + after.len());
        items.extend(runs.into_iter().flatten().chain(after));
        true
    }
}
