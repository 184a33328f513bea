//! The module that a `module` block calls, and whether the call suits it.

use std::rc::Rc;

use presume_parser::{Diagnostic, Span, Text, references};
use rustc_hash::FxHashSet;

use crate::config::{DeclarationKind, InstanceKey, Module, ModuleCall, Symbol, is_local_source};
use crate::plan::world::ModuleNode;
use crate::plan::{Faults, Instance, Scope, Target};
use crate::spelling::{MOST_GUESSES, closest, did_you_mean};

impl Scope<'_> {
    /// The module that a call names, unless it is not installed.
    pub(super) fn callee(
        &self,
        name: &Text,
        call: &ModuleCall,
        header: Span,
    ) -> Result<Option<Rc<ModuleNode>>, Faults> {
        let callee = self.load_once(name, call, header)?;
        if let Some(ModuleNode { loaded, .. }) = callee.as_deref() {
            let path = self.instance.path.child(name, &InstanceKey::None);
            check_arguments(call, &loaded.module, &self.planner.world.edits.variables_typed_in(&path), header)?;
        }
        Ok(callee)
    }

    fn load_once(&self, name: &Text, call: &ModuleCall, header: Span) -> Result<Option<Rc<ModuleNode>>, Faults> {
        let node = &self.instance.node;
        if let Some(known) = node.callees.borrow().get(&header) {
            return known.clone();
        }
        let Some(source) = self.source(call)? else { return Ok(None) };
        let callee = self.planner.world.load_callee(node, name, (&source, call.source.span)).and_then(|callee| {
            callee.iter().try_for_each(|callee| allow_providers(self.instance, call, &callee.loaded.module))?;
            Ok(callee)
        });
        node.callees.borrow_mut().insert(header, callee.clone());
        callee
    }

    /// `None` if it is not supplied.
    fn source(&self, call: &ModuleCall) -> Result<Option<Text>, Faults> {
        let fail = |summary, detail: &str| Diagnostic::error(summary, detail).at(call.source.span);
        for reference in references(&call.source) {
            let target = Target::parse(&reference.root.into(), reference.steps, reference.span);
            if let Ok((Target::Named(Symbol::Resource(..) | Symbol::Module(_)), _)) = target {
                let detail = "Modules are installed before the plan, so a source can read only variables and locals.";
                return Err(fail("Dynamic value in static context", detail).into());
            }
        }
        let source = self.answer(&call.source)?;
        Err(match source.as_text() {
            _ if !source.is_known() => return Ok(None),
            None => fail("Unsuitable value type", "A module's source must be a string."),
            Some(_) if source.holds_secret() => fail("Invalid module source address", "A source cannot be a secret."),
            Some(text) if call.has_version && is_local_source(text) => {
                fail("Invalid registry module source address", "Only a module from a registry can have a version.")
            }
            Some(text) if is_bare_path(text) => {
                fail("Invalid module source address", "This is no address of a module.")
                    .hint("a path to a folder starts with ./ or ../")
            }
            Some(text) => return Ok(Some(text.clone())),
        }
        .into())
    }
}

/// Whether a source names no host, and lacks the three parts of an address in the default registry.
fn is_bare_path(source: &str) -> bool {
    let package: Vec<_> = source.split("//").next().unwrap_or_default().split('/').collect();
    !source.contains(':') && !source.starts_with('/') && !package[0].contains('.') && package.len() != 3
}

/// A module that configures a provider must have one instance, and wait for nothing.
fn allow_providers(caller: &Rc<Instance>, call: &ModuleCall, callee: &Module) -> Result<(), Diagnostic> {
    if callee.providers.iter().all(|provider| provider.attributes.is_empty() && provider.blocks.is_empty()) {
        return Ok(());
    }
    let obstacle = |call: &ModuleCall| call.repetition.expression().or(call.depends_on.first()).map(|expr| expr.span);
    let of_instance = |instance: Rc<Instance>| match &instance.caller.as_ref()?.declaration.kind {
        DeclarationKind::Module(outer) => obstacle(outer),
        _ => None,
    };
    obstacle(call).or_else(|| caller.ancestry().find_map(of_instance)).map_or(Ok(()), |span| {
        let summary = "Module is incompatible with count, for_each, enabled and depends_on";
        let error = Diagnostic::error(summary, "This module, or one that it calls, has a provider block of its own.");
        Err(error.at(span).hint("configure the provider in the root module, and pass it down"))
    })
}

/// The `typed` variables may be set. They need not be, since they come before the call can name them.
fn check_arguments(call: &ModuleCall, callee: &Module, typed: &[&Text], header: Span) -> Result<(), Faults> {
    let variables = || {
        callee.declarations.iter().filter_map(|(symbol, declaration)| match (symbol, &declaration.kind) {
            (Symbol::Variable(name), DeclarationKind::Variable(variable)) => Some((name, variable)),
            _ => None,
        })
    };
    let unsupported = if call.json_end.is_some() { "Extraneous JSON object property" } else { "Unsupported argument" };
    let mut errors = Vec::new();
    for argument in &call.arguments {
        if !callee.declarations.contains_key(&Symbol::Variable(argument.name.clone()))
            && !typed.contains(&&argument.name)
        {
            let detail = format!("The module has no variable {:?}.", argument.name);
            let mut error = Diagnostic::error(unsupported, detail).at(argument.name_span);
            let near = closest(
                &argument.name,
                variables().take_while(|_| errors.len() < MOST_GUESSES).map(|(name, _)| name.as_str()),
            );
            error.hints.extend(near.map(did_you_mean));
            errors.push(error);
        }
    }
    let set: FxHashSet<_> = call.arguments.iter().map(|argument| &argument.name).chain(typed.iter().copied()).collect();
    for (name, _) in variables().filter(|(name, variable)| variable.default.is_none() && !set.contains(name)) {
        let detail = format!("The module's variable {name:?} has no default, so the call must set it.");
        errors.push(Diagnostic::error("Missing required argument", detail).at(call.json_end.unwrap_or(header)));
    }
    Faults::unless_empty(errors)
}
