//! One evaluation of a world.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use indexmap::IndexSet;
use presume_parser::{Diagnostic, FileId, Span, Text};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Faults, Instance, ModulePath, Site, World};
use crate::config::Symbol;
use crate::expression::Patch;
use crate::limits::{Limit, MAX_INSTANCES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// As `tofu validate`: each block once, with unknown variables, keys and resources.
    Validate,
    Plan,
    /// As a plan, except that a value needs only what it reads, and outlives a failed condition.
    Console,
}

pub(crate) struct Run {
    pub stage: Stage,
    pub root: Rc<Instance>,
    /// Records the references that each unknown passes through.
    pub tracing: bool,
    /// In the order of their places.
    pub patches: Vec<Patch>,
    /// For `inputs`: the root module's variables that may be anything, whatever is given or is their default.
    /// No repetition then fails for being unknown.
    pub(super) unknown_variables: Option<FxHashSet<Text>>,
    /// The source whose implicit conversions deserve a hint.
    pub hinted: Cell<Option<FileId>>,
    /// The declarations being settled, outermost first.
    pub(super) stack: RefCell<Vec<Site>>,
    /// In the console: for each name in the root module, the declarations there that read it.
    readers: RefCell<FxHashMap<Symbol, IndexSet<Symbol, FxBuildHasher>>>,
    /// In validation: what each declaration needs first.
    pub needs: RefCell<FxHashMap<Site, Vec<Site>>>,
    pub notes: RefCell<IndexSet<Diagnostic, FxBuildHasher>>,
    /// The names in the root module under which notes came up, since the last input began.
    pub noted: RefCell<FxHashSet<Symbol>>,
    pub instance_count: Cell<usize>,
    /// How many undeclared names have been compared with all the declared ones.
    pub(super) guess_count: Cell<usize>,
    /// How many blocks the `dynamic` blocks of the current resource instance have made.
    pub(super) block_count: Cell<usize>,
}

impl Run {
    pub(crate) fn new(world: &World, stage: Stage) -> Run {
        Run {
            stage,
            root: Instance::new(world.root.clone(), ModulePath::default(), None),
            tracing: false,
            patches: Vec::new(),
            unknown_variables: None,
            hinted: Cell::default(),
            stack: RefCell::default(),
            readers: RefCell::default(),
            needs: RefCell::default(),
            notes: RefCell::default(),
            noted: RefCell::default(),
            instance_count: Cell::default(),
            guess_count: Cell::default(),
            block_count: Cell::default(),
        }
    }

    pub(crate) fn with_patches(self, patches: &[Patch]) -> Run {
        let mut patches = patches.to_vec();
        patches.sort_by_key(|(span, _)| *span);
        Run { patches, ..self }
    }

    pub(crate) fn with_unknown_variables(self, names: FxHashSet<Text>) -> Run {
        Run { unknown_variables: Some(names), ..self }
    }

    pub(crate) fn leaves_unknown(&self, instance: &Instance, symbol: &Symbol) -> bool {
        matches!((&self.unknown_variables, symbol), (Some(names), Symbol::Variable(name))
            if instance.caller.is_none() && names.contains(name))
    }

    pub(crate) fn note(&self, note: Diagnostic) {
        self.notes.borrow_mut().insert(note);
        self.noted.borrow_mut().extend(self.stack.borrow().last().map(|site| site.module.root_symbol(&site.symbol)));
    }

    /// For notes that were not shown: forgets what raised them, so that its next reader raises them again.
    pub(crate) fn forget_noted(&self) {
        self.dependents(self.noted.take()).iter().for_each(|symbol| self.root.forget(symbol));
    }

    pub(super) fn is_over_limit(&self) -> bool {
        self.instance_count.get() > MAX_INSTANCES
    }

    pub(super) fn count_instances(&self, more: usize, span: Span) -> Result<(), Faults> {
        self.instance_count.update(|count| count.saturating_add(more));
        if self.is_over_limit() {
            return Err(Diagnostic::from(Limit::Instances).at(span).into());
        }
        Ok(())
    }

    /// Remembers that the declaration being settled reads `symbol` of `instance`.
    pub(super) fn record_read(&self, instance: &Instance, symbol: &Symbol) {
        let stack = self.stack.borrow();
        match (self.stage, stack.last()) {
            (Stage::Console, Some(reader)) if instance.caller.is_none() => {
                let reader = reader.module.root_symbol(&reader.symbol);
                self.readers.borrow_mut().entry(symbol.clone()).or_default().insert(reader);
            }
            (Stage::Validate, Some(reader)) => {
                self.needs.borrow_mut().entry(reader.clone()).or_default().push(instance.site(symbol));
            }
            _ => {}
        }
    }

    /// These names of the root module, then all that were computed from them, nearest first.
    pub(crate) fn dependents(&self, changed: impl IntoIterator<Item = Symbol>) -> Vec<Symbol> {
        let (readers, mut seen) = (self.readers.borrow(), FxHashSet::default());
        let mut found: Vec<Symbol> = changed.into_iter().filter(|symbol| seen.insert(symbol.clone())).collect();
        let mut next = 0;
        while let Some(symbol) = found.get(next) {
            let direct = readers.get(symbol).into_iter().flatten();
            found.extend(direct.filter(|&reader| seen.insert(reader.clone())).cloned());
            next += 1;
        }
        found
    }
}

/// A world and a run over it.
#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub world: &'a World,
    pub run: &'a Run,
}

impl Planner<'_> {
    pub(crate) fn validating(self) -> bool {
        self.run.stage == Stage::Validate
    }

    pub(crate) fn instance_at(self, path: &ModulePath) -> Option<Rc<Instance>> {
        path.steps().iter().try_fold(self.run.root.clone(), |parent, (name, key)| {
            self.settle(&parent, &Symbol::Module(name.clone())).details?.child(key).cloned()
        })
    }
}
