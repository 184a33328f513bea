//! What was typed at the console, kept apart from the files so that it outlives a reload.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use presume_parser::ast::Expr;
use presume_parser::{Span, Text};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::config::{Declaration, Symbol};
use crate::plan::{Each, ModulePath, Site};
use crate::value::Key;

#[derive(Clone, Default)]
pub(crate) struct Edits {
    modules: FxHashMap<ModulePath, IndexMap<Symbol, Edit, FxBuildHasher>>,
    /// How many of the what-ifs are final values.
    finals: usize,
    /// Replaced with each edit of a resource or module call, to tell what was computed before it.
    pub(in crate::plan) blocks: Rc<()>,
}

/// All that was typed about one name.
#[derive(Clone, Default)]
pub(crate) struct Edit {
    pub declaration: Option<Arc<Declaration>>,
    /// Applied in order.
    pub what_ifs: Vec<WhatIf>,
}

/// A formula that replaces a value, or a part of it.
#[derive(Clone)]
pub(crate) struct WhatIf {
    pub target: Span,
    pub path: Vec<Key>,
    pub value: Arc<Expr>,
    /// How many calls deep the module instance is in which it was typed.
    pub home_depth: usize,
    pub each: Each,
    /// It reads the value that it replaces.
    pub reads_itself: bool,
    /// It is the value after apply.
    pub is_final: bool,
}

impl WhatIf {
    /// Whether the value that it replaces no longer matters.
    pub(crate) fn replaces(&self) -> bool {
        self.path.is_empty() && !self.reads_itself && !self.is_final
    }
}

impl Edit {
    fn finals(&self) -> usize {
        self.what_ifs.iter().filter(|what_if| what_if.is_final).count()
    }

    fn is_empty(&self) -> bool {
        self.declaration.is_none() && self.what_ifs.is_empty()
    }
}

impl Edits {
    pub(crate) fn get(&self, module: &ModulePath, symbol: &Symbol) -> Option<&Edit> {
        self.modules.get(module)?.get(symbol)
    }

    pub(crate) fn declaration(&self, module: &ModulePath, symbol: &Symbol) -> Option<&Arc<Declaration>> {
        self.get(module, symbol)?.declaration.as_ref()
    }

    pub(crate) fn what_ifs(&self, module: &ModulePath, symbol: &Symbol) -> &[WhatIf] {
        self.get(module, symbol).map_or(&[], |edit| &edit.what_ifs)
    }

    pub(crate) fn in_module(&self, module: &ModulePath) -> impl Iterator<Item = (&Symbol, &Edit)> {
        self.modules.get(module).into_iter().flatten()
    }

    pub(crate) fn declared(&self, module: &ModulePath) -> impl Iterator<Item = &Symbol> {
        self.in_module(module).filter(|(_, edit)| edit.declaration.is_some()).map(|(symbol, _)| symbol)
    }

    /// The variables that were declared in any instance of a module.
    pub(crate) fn variables_typed_in(&self, module: &ModulePath) -> Vec<&Text> {
        let instances =
            self.modules.keys().filter(|path| !path.steps().is_empty() && path.without_keys() == module.without_keys());
        let symbols = instances.flat_map(|path| self.declared(path));
        symbols.filter_map(|symbol| if let Symbol::Variable(name) = symbol { Some(name) } else { None }).collect()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (Site, &Edit)> {
        self.modules.iter().flat_map(|(module, edits)| {
            edits.iter().map(|(symbol, edit)| (Site { module: module.clone(), symbol: symbol.clone() }, edit))
        })
    }

    pub(crate) fn is_applying(&self) -> bool {
        self.finals > 0
    }

    /// Puts an edit in place, and gives the one that was there.
    pub(crate) fn replace(&mut self, site: &Site, edit: Edit) -> Edit {
        self.finals += edit.finals();
        let is_declared = edit.declaration.is_some() || self.declaration(&site.module, &site.symbol).is_some();
        if is_declared && matches!(site.symbol, Symbol::Resource(..) | Symbol::Module(_)) {
            self.blocks = Rc::default();
        }
        let edits = self.modules.entry(site.module.clone()).or_default();
        let before =
            if edit.is_empty() { edits.shift_remove(&site.symbol) } else { edits.insert(site.symbol.clone(), edit) };
        let before = before.unwrap_or_default();
        self.finals -= before.finals();
        before
    }
}
