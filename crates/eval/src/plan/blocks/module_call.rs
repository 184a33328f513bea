//! `module` blocks: finding the module and making its instances.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use presume_parser::{Diagnostic, Severity, Span};
use rustc_hash::FxHashMap;

use super::repetition::{Expansion, assemble};
use super::{Each, Work};
use crate::config::{Declaration, DeclarationKind, InstanceKey, ModuleCall, Symbol};
use crate::limits::{Limit, MAX_INSTANCES, with_stack};
use crate::plan::instance::Caller;
use crate::plan::references::Required;
use crate::plan::{Faults, Findings, Instance, Scope, Waiting};
use crate::value::{OpenObject, Reason, Type, Value};

impl Work<'_> {
    pub(super) fn module_call(
        &mut self,
        call: &ModuleCall,
        declaration: &Arc<Declaration>,
        required: &Required,
    ) -> Result<Value, Faults> {
        let (scope, header) = (self.scope, declaration.header);
        let Symbol::Module(name) = self.symbol else { return Ok(Value::null(Type::Dynamic)) };
        let node = scope.callee(name, call, header)?;
        let instances = match self.expand(&call.repetition, header)? {
            Expansion::Instances(instances) => instances,
            Expansion::Undecided(value) => return Ok(self.opaque(value)),
        };
        let Some(node) = node else { return self.not_installed(call, instances, header) };
        let mut waits = required.declared_upstream.clone();
        scope.instance.caller.iter().for_each(|outer| waits.join(&outer.waits));
        let children = instances.into_iter().map(|(key, each)| {
            let (parent, declaration) = (Rc::downgrade(scope.instance), declaration.clone());
            let caller = Caller { parent, declaration, each, waits: waits.clone(), upstream: self.upstream.clone() };
            Instance::new(node.clone(), scope.instance.path.child(name, &key), Some(caller))
        });
        self.details().children = children.collect();
        Ok(Value::null(Type::Dynamic))
    }

    fn opaque(&mut self, value: Value) -> Value {
        self.upstream.join(&Waiting::Maybe);
        self.details().opaque = true;
        value
    }

    fn not_installed(
        &mut self,
        call: &ModuleCall,
        instances: Vec<(InstanceKey, Each)>,
        header: Span,
    ) -> Result<Value, Faults> {
        let Scope { planner, instance, .. } = self.scope;
        let address = instance.path.without_keys().address_of(self.symbol);
        let note = format!("{address} is not installed, so its outputs and resources are undecided");
        planner.run.note(Diagnostic::new(Severity::Note, note, "").hint("run `tofu init` or `tofu get`"));
        let mut values = Vec::new();
        for (key, _) in instances {
            let reason = Reason::ModuleNotInstalled;
            let outputs = OpenObject::new(instance.address(self.symbol, &key), Some(header), reason.clone(), reason);
            values.push((key, Value::open(outputs)));
        }
        let whole = match planner.validating() && call.repetition.has_keys() {
            true => super::repetition::anything(Type::NotSupplied, address),
            false => assemble(&call.repetition, values, Type::Dynamic),
        };
        Ok(self.opaque(whole))
    }
}

impl Scope<'_> {
    /// Looks for mistakes in the arguments for a module that is not installed, so that no variable reads them.
    pub(in crate::plan) fn validate_unread_arguments(&self, symbol: &Symbol) -> Result<(), Faults> {
        let declaration = self.planner.world.declaration(self.instance, symbol);
        let Some(DeclarationKind::Module(call)) = declaration.map(|declaration| &declaration.kind) else {
            return Ok(());
        };
        let each = Each::of_any(&call.repetition);
        call.arguments.iter().try_for_each(|argument| Scope { each: &each, ..*self }.answer(&argument.value).map(drop))
    }

    /// How many module calls lie below this module. It enters each folder once, where loading enters each call.
    pub(crate) fn count_calls(&self, by_folder: &mut FxHashMap<PathBuf, usize>) -> Result<usize, Diagnostic> {
        let Scope { planner, instance, .. } = *self;
        if let Some(&count) = by_folder.get(&instance.node.folder) {
            return Ok(count);
        }
        let mut count = 0;
        for symbol in planner.world.symbols(instance) {
            let Some(declaration) = planner.world.declaration(instance, &symbol) else { continue };
            if let DeclarationKind::Module(call) = &declaration.kind
                && let Ok(Some(child)) = self.stand_in(&symbol, declaration, Each::of_any(&call.repetition))
            {
                count += 1 + with_stack(|| planner.scope(&child).count_calls(by_folder))?;
                if count > MAX_INSTANCES {
                    return Err(Diagnostic::from(Limit::Instances).at(declaration.header));
                }
            }
        }
        by_folder.insert(instance.node.folder.clone(), count);
        Ok(count)
    }

    /// Loads every module below this one and reads its variables' types, as OpenTofu does before it plans.
    pub(crate) fn load_all(&self, findings: &mut Findings) {
        let Scope { planner, instance, .. } = *self;
        for symbol in planner.world.symbols(instance) {
            let Some(declaration) = planner.world.declaration(instance, &symbol) else { continue };
            let outcome = match (&symbol, &declaration.kind) {
                (_, DeclarationKind::Variable(variable)) => {
                    planner.world.declared_variable(variable, declaration.header).map(drop).map_err(Faults::from)
                }
                (_, DeclarationKind::Module(call)) => planner
                    .run
                    .count_instances(1, declaration.header)
                    .and_then(|()| self.stand_in(&symbol, declaration, Each::of_any(&call.repetition)))
                    .map(|child| child.iter().for_each(|child| with_stack(|| planner.scope(child).load_all(findings)))),
                _ => Ok(()),
            };
            findings.add_outcome(outcome);
        }
    }

    /// An instance that stands for every one of a call, unless the module is not installed.
    pub(crate) fn stand_in(
        &self,
        symbol: &Symbol,
        declaration: &Arc<Declaration>,
        each: Each,
    ) -> Result<Option<Rc<Instance>>, Faults> {
        let (Symbol::Module(name), DeclarationKind::Module(call)) = (symbol, &declaration.kind) else {
            return Ok(None);
        };
        let (parent, path) = (Rc::downgrade(self.instance), self.instance.path.child(name, &InstanceKey::None));
        let caller =
            Caller { parent, declaration: declaration.clone(), each, waits: Waiting::No, upstream: Waiting::No };
        Ok(self.callee(name, call, declaration.header)?.map(|node| Instance::new(node, path, Some(caller))))
    }
}
