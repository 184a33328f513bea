//! `import` blocks, whose targets exist before the plan.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use indexmap::map::Entry;
use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Span};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::config::{Address, Import, InstanceKey, Part, Symbol, spell};
use crate::convert::convert;
use crate::plan::{Each, Fault, Faults, Gate, ModulePath, Planner, Scope};
use crate::value::{Need, Type, Value};

const INVALID_ID: &str = "Invalid import id argument";
const INVALID_KEY: &str = "Import block 'to' address contains an invalid key";

/// The imports into one resource, in all instances of its module.
#[derive(Default)]
pub(in crate::plan) struct Imports {
    /// With the header of each one's block.
    ids: IndexMap<Address, (Value, Span), FxBuildHasher>,
    /// One has a target that only a real plan knows.
    is_undecided: bool,
}

pub(in crate::plan) type ImportCache = RefCell<FxHashMap<Vec<Symbol>, Result<Rc<Imports>, Faults>>>;

impl Imports {
    pub(crate) fn id(&self, module: &ModulePath, symbol: &Symbol, key: &InstanceKey) -> Option<Value> {
        let address = module.leading_to(&[Part::Block(symbol.clone()), Part::Key(key.clone())]);
        let id = self.ids.get(&address).map(|(id, _)| id.clone());
        // OpenTofu takes an empty id for no import at all.
        id.filter(|id| id.as_str() != Some("")).or_else(|| self.is_undecided.then(Value::dynamic))
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = (&Address, Span)> {
        self.ids.iter().map(|(address, (_, header))| (address, *header))
    }
}

impl Planner<'_> {
    pub(in crate::plan) fn imports_into(self, target: &[Symbol]) -> Result<Rc<Imports>, Faults> {
        let (cache, mut imports) = (&self.run.root.imports, Imports::default());
        if let Some(known) = cache.borrow().get(target) {
            return known.clone();
        }
        let mut blocks = self.world.root.loaded.module.imports.get(target).into_iter().flatten();
        let outcome = blocks.try_for_each(|import| self.scope(&self.run.root).add_import(target, import, &mut imports));
        let outcome = outcome.map(|()| Rc::new(imports));
        if !self.world.host.interrupted() {
            cache.borrow_mut().insert(target.to_vec(), outcome.clone());
        }
        outcome
    }
}

impl Scope<'_> {
    pub(super) fn imports(&self, symbol: &Symbol) -> Result<Option<Rc<Imports>>, Faults> {
        let all = &self.planner.world.root.loaded.module.imports;
        if all.is_empty() {
            return Ok(None);
        }
        let calls = self.instance.path.steps().iter().map(|(name, _)| Symbol::Module(name.clone()));
        let target: Vec<_> = calls.chain([symbol.clone()]).collect();
        all.contains_key(&target).then(|| self.planner.imports_into(&target)).transpose()
    }

    fn add_import(&self, target: &[Symbol], import: &Import, imports: &mut Imports) -> Result<(), Faults> {
        let eaches =
            import.for_each.as_ref().map_or(Ok(Some(vec![Each::None])), |expr| self.import_repetitions(expr))?;
        imports.is_undecided |= eaches.is_none();
        for each in eaches.iter().flatten() {
            let scope = Scope { each, ..*self };
            let Some(address) = scope.import_address(target, import)? else {
                imports.is_undecided = true;
                continue;
            };
            let id = import.id.as_ref().map_or_else(|| Ok(Value::dynamic()), |id| scope.import_id(id))?;
            match imports.ids.entry(address) {
                Entry::Vacant(entry) => _ = entry.insert((id, import.header)),
                Entry::Occupied(first) => {
                    let summary = format!("Duplicate import configuration for {:?}", spell(first.key()).as_str());
                    return Err(Diagnostic::error(summary, "An instance can be imported once.")
                        .at(first.get().1)
                        .into());
                }
            }
        }
        Ok(())
    }

    /// `None` if they are undecided. Unlike any other block, an import may repeat for a tuple.
    fn import_repetitions(&self, expr: &Expr) -> Result<Option<Vec<Each>>, Faults> {
        self.require_expression(expr)?;
        let (value, errors) = self.attempt(expr);
        let is_tuple = matches!(value.ty(), Type::Tuple(_)) && !value.is_null() && !value.marks().is_secret();
        let collection =
            if is_tuple && errors.is_empty() { value } else { Gate::ForEach.accept(value, errors, expr.span)? };
        if !Gate::is_open(&collection) {
            return allow_unknown(&collection, "Invalid for_each argument", expr.span).map(|()| None);
        }
        Ok(Some(collection.pairs().map(|(key, value)| Each::Entry(key, value.clone())).collect()))
    }

    fn import_address(&self, target: &[Symbol], import: &Import) -> Result<Option<Address>, Faults> {
        let mut address = Address::new();
        for (symbol, key) in target.iter().zip(&import.keys) {
            let Some(key) = key.as_ref().map_or(Ok(Some(InstanceKey::None)), |key| self.import_key(key))? else {
                return Ok(None);
            };
            address.extend([Part::Block(symbol.clone()), Part::Key(key)]);
        }
        Ok(Some(address))
    }

    fn import_key(&self, expr: &Expr) -> Result<Option<InstanceKey>, Faults> {
        let key = self.answer(expr)?;
        let invalid = || Diagnostic::error(INVALID_KEY, "A key is a string or an index, and no secret.").at(expr.span);
        match key.as_key() {
            _ if key.holds_secret() => Err(invalid().into()),
            Some(key) => Ok(Some(InstanceKey::from(&key))),
            None if !key.is_known() => allow_unknown(&key, INVALID_KEY, expr.span).map(|()| None),
            None => Err(invalid().into()),
        }
    }

    fn import_id(&self, expr: &Expr) -> Result<Value, Faults> {
        let written = self.answer(expr)?;
        let id = convert(&written, &Type::String).map_err(|mismatch| {
            let detail = format!("An id cannot be this: {}.", mismatch.describe(&written));
            Diagnostic::error("Incorrect value type", detail).at(expr.span)
        })?;
        if id.is_null() || id.holds_secret() {
            return Err(Diagnostic::error(INVALID_ID, "An id can be neither null nor a secret.").at(expr.span).into());
        }
        if !id.is_known() {
            allow_unknown(&id, INVALID_ID, expr.span)?;
        }
        Ok(id)
    }
}

/// An unknown in an import block is an error, unless a real plan may know it.
fn allow_unknown(value: &Value, summary: &'static str, span: Span) -> Result<(), Faults> {
    if value.is_undecided(Need::Shape) {
        return Ok(());
    }
    let detail = "An import happens during the plan, and this depends on a value that is known only after apply.";
    let diagnostic = Diagnostic::error(summary, detail).at(span);
    Err(Fault { diagnostic, site: None, blocker: Some(value.clone()) }.into())
}
