//! The tree of module calls, loaded as far as it is needed.

use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use presume_parser::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::World;
use crate::config::{Loaded, Manifest, is_local_source, load_module, local_folder};
use crate::host::{FileKind, path_name};
use crate::limits::{Limit, MAX_NESTING};
use crate::plan::Faults;

/// `None` for a module that is not installed.
type Callee = Result<Option<Rc<ModuleNode>>, Faults>;

/// One module call, apart from its instances.
pub(crate) struct ModuleNode {
    pub folder: PathBuf,
    pub loaded: Rc<Loaded>,
    /// The names of the calls from the root module down, as in `network.subnets`.
    key: String,
    parent: Weak<ModuleNode>,
    /// By the header of the call.
    pub callees: RefCell<FxHashMap<Span, Callee>>,
}

impl ModuleNode {
    pub(crate) fn root(loaded: Loaded) -> Rc<ModuleNode> {
        let (folder, loaded) = (".".into(), Rc::new(loaded));
        Rc::new(ModuleNode { folder, loaded, key: String::new(), parent: Weak::new(), callees: RefCell::default() })
    }
}

#[derive(Default)]
pub(crate) struct ModuleStore {
    manifest: OnceCell<Result<Manifest, Diagnostic>>,
    pub by_folder: RefCell<FxHashMap<PathBuf, Rc<Loaded>>>,
}

impl World {
    /// Loads the module that `parent` calls as `name`, unless it is not installed.
    pub(crate) fn load_callee(&self, parent: &Rc<ModuleNode>, name: &str, (source, span): (&str, Span)) -> Callee {
        let key = if parent.key.is_empty() { name.to_owned() } else { format!("{}.{name}", parent.key) };
        let folder = if is_local_source(source) {
            Some(local_folder(&parent.folder, source))
        } else {
            let manifest = self.modules.manifest.get_or_init(|| Manifest::read(&*self.host));
            let folder = manifest.as_ref().map_err(Diagnostic::clone)?.locate(&key, source);
            folder.filter(|folder| self.host.kind(folder).is_ok())
        };
        let Some(folder) = folder else { return Ok(None) };
        let known = self.modules.by_folder.borrow().get(&folder).cloned();
        if known.is_none() && !matches!(self.host.kind(&folder), Ok(FileKind::Folder)) {
            let detail = format!("There is no folder {} for module.{name}.", path_name(&folder));
            return Err(self.without_place(Diagnostic::error("Unreadable module directory", detail), span).into());
        }
        let ancestry = || std::iter::successors(Some(parent.clone()), |node| node.parent.upgrade());
        let is_around = |loaded: &Rc<Loaded>| ancestry().any(|node| Rc::ptr_eq(&node.loaded, loaded));
        if folder == self.root.folder || known.as_ref().is_some_and(is_around) {
            let hint = format!("the module in {} calls itself", path_name(&folder));
            return Err(Diagnostic::from(Limit::ModuleNesting).at(span).hint(hint).into());
        }
        if ancestry().count() > MAX_NESTING {
            return Err(Diagnostic::from(Limit::ModuleNesting).at(span).into());
        }
        let loaded = known.unwrap_or_else(|| {
            let loaded = Rc::new(load_module(&*self.host, &self.sources, &folder));
            self.modules.by_folder.borrow_mut().insert(folder.clone(), loaded.clone());
            loaded
        });
        Faults::unless_empty(loaded.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect())?;
        if let Some(import) = loaded.module.imports.values().flatten().next() {
            let detail = "Only the root module can have import blocks.";
            return Err(Diagnostic::error("Invalid import configuration", detail).at(import.header).into());
        }
        Ok(Some(Rc::new(ModuleNode {
            folder,
            loaded,
            key,
            parent: Rc::downgrade(parent),
            callees: RefCell::default(),
        })))
    }
}
