//! The `moved` blocks of one module, ready to be looked up.

use presume_parser::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Address, Part, Symbol};

/// Both addresses start at the module that has the block. Either both end in a key, or neither does.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub from: Address,
    pub to: Address,
    pub header: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    all: Vec<Move>,
    by_source: FxHashMap<Address, usize>,
    /// The resources and modules at either end, and the module instances that hold those resources.
    mentioned: FxHashSet<Address>,
}

impl Moves {
    pub(super) fn push(&mut self, moved: Move) {
        self.by_source.entry(moved.from.clone()).or_insert(self.all.len());
        for end in [&moved.from, &moved.to] {
            match end.iter().position(|part| matches!(part, Part::Block(Symbol::Resource(..)))) {
                Some(resource) => self.mentioned.extend([end[..resource].to_vec(), end[..=resource].to_vec()]),
                None => _ = self.mentioned.insert(end.clone()),
            }
        }
        self.all.push(moved);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Move> {
        self.all.iter()
    }

    pub(crate) fn away_from(&self, address: &[Part]) -> Option<&Move> {
        Some(&self.all[*self.by_source.get(address)?])
    }

    /// Whether a block speaks of this instance or of all like it, which rules out an implied move.
    pub(crate) fn mention(&self, instance: &[Part]) -> bool {
        self.mentioned.contains(instance) || instance.split_last().is_some_and(|(_, all)| self.mentioned.contains(all))
    }

    /// A block of a chain that leads back to its own start.
    pub(crate) fn in_cycle(&self) -> Option<&Move> {
        let mut reached_from = vec![None; self.all.len()];
        (0..self.all.len()).find_map(|start| {
            let mut at = start;
            while reached_from[at].is_none() {
                reached_from[at] = Some(start);
                at = *self.by_source.get(&self.all[at].to)?;
            }
            (reached_from[at] == Some(start)).then(|| &self.all[at])
        })
    }
}
