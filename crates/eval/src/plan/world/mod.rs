//! Everything that a plan is computed from.

mod edits;
mod modules;
mod prior;
mod variables;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use presume_parser::{Diagnostic, Sources, Span, Text};
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) use self::edits::{Edit, Edits, WhatIf};
pub(crate) use self::modules::ModuleNode;
use self::modules::ModuleStore;
pub(crate) use self::prior::Prior;
pub use self::variables::VariableSource;
pub(crate) use self::variables::{Given, UNDECLARED};
use super::Instance;
use super::blocks::{Declared, built_in};
use crate::config::{self, Declaration, Loaded, Mode, Symbol};
use crate::expression::Shared;
use crate::host::Host;
use crate::records::{BlockSchema, PlanFile, Schemas};

/// What a user has at hand besides the module. Relative paths start at the module's folder.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `-var` and `-var-file`, of which later ones win.
    pub variables: Vec<VariableSource>,
    /// A state file to read in place of the workspace's local one.
    pub state: Option<PathBuf>,
    /// The output of `tofu providers schema -json`.
    pub schema: Option<PathBuf>,
    /// The output of `tofu show -json PLAN`.
    pub plan: Option<PathBuf>,
    /// A required variable without a value is an error, as under `-input=false`, and not undecided.
    pub require_variables: bool,
}

pub(crate) struct World {
    pub host: Rc<dyn Host>,
    pub sources: Sources,
    pub shared: Shared,
    pub root: Rc<ModuleNode>,
    pub has_module: bool,
    pub modules: ModuleStore,
    pub workspace: Text,
    pub variables: FxHashMap<Text, Given>,
    pub require_variables: bool,
    pub prior: Prior,
    pub plan: Option<PlanFile>,
    /// A flag gives a variable another value than the plan file has.
    overrides_plan: bool,
    pub schemas: Option<Schemas>,
    built_in_schemas: [(Mode, &'static str, Rc<BlockSchema>); 2],
    /// What was wrong with the files.
    pub diagnostics: Vec<Diagnostic>,
    /// Those of the diagnostics that are errors in an option or in its file.
    pub option_errors: Vec<Diagnostic>,
    pub edits: Edits,
    /// The undeclared names that a note has announced.
    pub placeholders: RefCell<IndexSet<Symbol, FxBuildHasher>>,
    /// Values of secret variables in variable files and on the command line.
    pub secrets: RefCell<Vec<Span>>,
    /// The type and default of each variable, by the header of its block.
    pub(super) declared_variables: RefCell<FxHashMap<Span, Rc<Declared>>>,
}

impl World {
    pub(crate) fn empty(host: Rc<dyn Host>, sources: Sources) -> World {
        World {
            host,
            sources,
            shared: Shared::default(),
            root: ModuleNode::root(Loaded::default()),
            has_module: false,
            modules: ModuleStore::default(),
            workspace: "default".into(),
            variables: FxHashMap::default(),
            require_variables: false,
            prior: Prior::default(),
            plan: None,
            overrides_plan: false,
            schemas: None,
            built_in_schemas: built_in::schemas(),
            diagnostics: Vec::new(),
            option_errors: Vec::new(),
            edits: Edits::default(),
            placeholders: RefCell::default(),
            secrets: RefCell::default(),
            declared_variables: RefCell::default(),
        }
    }

    /// Reads the module in the host's root folder and what goes with it.
    pub(crate) fn open(host: Rc<dyn Host>, sources: Sources, options: &Options) -> World {
        let mut world = World::empty(host.clone(), sources);
        let loaded = config::load_module(&*host, &world.sources, Path::new("."));
        world.diagnostics.clone_from(&loaded.diagnostics);
        world.has_module = !loaded.files.is_empty() || !loaded.diagnostics.is_empty();
        world.root = ModuleNode::root(loaded);
        world.workspace = config::workspace(&*host).into();
        world.require_variables = options.require_variables;
        world.for_options(|world| {
            let diagnostics = &mut world.diagnostics;
            world.schemas = options.schema.as_ref().and_then(|path| keep(Schemas::read(&*host, path), diagnostics));
            world.plan = options.plan.as_ref().and_then(|path| keep(PlanFile::read(&*host, path), diagnostics));
        });
        let read_state = |world: &mut World| {
            let World { root, workspace, diagnostics, .. } = world;
            world.prior = Prior::read(&*host, &root.loaded.module, workspace, options, diagnostics);
        };
        if options.state.is_some() {
            world.for_options(read_state)
        } else {
            read_state(&mut world)
        }
        world.read_variables(&options.variables);
        world
    }

    /// Whether a flag or an edit has changed something that the plan file was made from.
    pub(crate) fn departs_from_plan(&self) -> bool {
        self.overrides_plan
            || self.edits.all().any(|(site, edit)| {
                edit.what_ifs.iter().any(|what_if| !what_if.is_final)
                    || edit.declaration.is_some()
                        && (!site.module.steps().is_empty()
                            || self.root.loaded.module.declarations.contains_key(&site.symbol))
            })
    }

    /// Reads something that an option asks for.
    fn for_options(&mut self, read: impl FnOnce(&mut World)) {
        let before = self.diagnostics.len();
        read(self);
        self.option_errors.extend(self.diagnostics[before..].iter().filter(|it| it.is_error()).cloned());
    }

    pub(crate) fn declaration<'a>(&'a self, instance: &'a Instance, symbol: &Symbol) -> Option<&'a Arc<Declaration>> {
        self.edits.declaration(&instance.path, symbol).or_else(|| instance.node.loaded.module.declarations.get(symbol))
    }

    /// What is declared in a module instance: first by its files, then in the console.
    pub(crate) fn symbols(&self, instance: &Instance) -> Vec<Symbol> {
        let loaded = &instance.node.loaded.module.declarations;
        let typed = self.edits.declared(&instance.path).filter(|symbol| !loaded.contains_key(*symbol));
        loaded.keys().chain(typed).cloned().collect()
    }

    pub(crate) fn schema(&self, mode: Mode, type_name: &str) -> Option<Rc<BlockSchema>> {
        match self.built_in_schemas.iter().find(|(its_mode, name, _)| (*its_mode, *name) == (mode, type_name)) {
            Some((.., schema)) => Some(schema.clone()),
            None => self.schemas.as_ref()?.get(mode, type_name),
        }
    }

    /// An error that OpenTofu reports at no place. A hint tells the place all the same.
    pub(crate) fn without_place(&self, mut error: Diagnostic, span: Span) -> Diagnostic {
        error.hints.extend(self.sources.place(span).map(|place| format!("see {place}")));
        error
    }
}

fn keep<T>(read: Result<T, Diagnostic>, diagnostics: &mut Vec<Diagnostic>) -> Option<T> {
    read.map_err(|error| diagnostics.push(error)).ok()
}
