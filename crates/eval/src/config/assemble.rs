//! Joins decoded files into one module.

use indexmap::IndexMap;
use indexmap::map::Entry;
use presume_parser::{Diagnostic, Text};
use rustc_hash::FxHashSet;

use super::decode::{DecodedFile, Item, Provider, Setting};
use super::overrides::{override_arguments, override_declaration};
use super::{Arguments, Dynamic, Mode, Module, NestedBlock, Symbol};

/// Joins the ordinary files, then applies the override files to them.
pub(super) fn assemble(files: &[&DecodedFile], diagnostics: &mut Vec<Diagnostic>) -> Module {
    diagnostics.extend(files.iter().flat_map(|file| &file.diagnostics).cloned());
    let mut assembly = Assembly { module: Module::default(), providers: IndexMap::new(), diagnostics };
    assembly.module.declarations.reserve(files.iter().map(|file| file.items.len()).sum());
    let ordinary = || files.iter().filter(|file| !file.overrides);
    ordinary().flat_map(|file| &file.items).for_each(|item| assembly.add(item));
    assembly.refuse_repeats(ordinary().flat_map(|file| &file.settings));
    for file in files.iter().filter(|file| file.overrides) {
        file.items.iter().for_each(|item| assembly.apply(item));
    }
    assembly.module.providers = assembly.providers.into_values().map(provider_arguments).collect();
    assembly.module
}

struct Assembly<'a> {
    module: Module,
    /// By `name` or `name.alias`.
    providers: IndexMap<Text, Provider>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Assembly<'_> {
    fn add(&mut self, item: &Item) {
        match item {
            Item::Declaration(symbol, declaration, _) => match self.module.declarations.entry(symbol.clone()) {
                Entry::Vacant(entry) => _ = entry.insert(declaration.clone()),
                Entry::Occupied(_) => self.diagnostics.push(duplicate(symbol).at(declaration.header)),
            },
            Item::Provider(provider) => _ = self.providers.entry(provider.address.clone()).or_insert(provider.clone()),
            Item::RequiredProvider(name) => self.module.required_providers.push(name.clone()),
            Item::Move(moved) => self.module.moves.push(moved.clone()),
            Item::Import(target, import) => self.module.imports.entry(target.clone()).or_default().push(import.clone()),
            Item::Removal(blocks, header) => self.module.removals.push((blocks.clone(), *header)),
            Item::Backend(backend) => self.module.backend = Some(backend.clone()),
        }
    }

    fn apply(&mut self, item: &Item) {
        match item {
            Item::Declaration(symbol, changes, given) => match self.module.declarations.get_mut(symbol) {
                Some(base) => self.diagnostics.extend(override_declaration(base, changes, given).err()),
                None => self.diagnostics.push(missing_base(symbol).at(changes.header)),
            },
            Item::Provider(changes) if let Some(base) = self.providers.get_mut(&changes.address) => {
                override_arguments(&mut base.arguments, &changes.arguments);
            }
            Item::Provider(changes) if changes.address.contains('.') => {
                let detail = format!("No ordinary file configures {}, so nothing can be overridden.", changes.address);
                let summary = "Missing base provider configuration for override";
                self.diagnostics.push(Diagnostic::error(summary, detail).at(changes.header));
            }
            _ => self.add(item),
        }
    }

    fn refuse_repeats<'a>(&mut self, settings: impl Iterator<Item = &'a Setting>) {
        let (mut seen, mut backend, mut cloud) = (FxHashSet::default(), None, false);
        for Setting { name, summary, header } in settings {
            if !seen.insert(name) {
                let detail = format!("A module may have only one {name}.");
                self.diagnostics.push(Diagnostic::error(summary.clone(), detail).at(*header));
            }
            backend = backend.or((name == "backend block").then_some(*header));
            cloud |= name == "cloud block";
        }
        if let (Some(header), true) = (backend, cloud) {
            let summary = "Both a backend and a cloud configuration are present";
            self.diagnostics.push(Diagnostic::error(summary, "The state can be kept in only one place.").at(header));
        }
    }
}

/// A provider's `for_each` binds `each` for its arguments, just as a dynamic block's iterator does.
fn provider_arguments(provider: Provider) -> Arguments {
    let Provider { address: name, for_each, arguments, header } = provider;
    let Some(for_each) = for_each else { return arguments };
    let dynamic = Some(Dynamic { for_each, iterator: "each".into(), labels: Vec::new() });
    Arguments { blocks: vec![NestedBlock { name, dynamic, arguments, header }], ..Arguments::default() }
}

fn duplicate(symbol: &Symbol) -> Diagnostic {
    let summary = match symbol {
        Symbol::Variable(_) => "Duplicate variable declaration".into(),
        Symbol::Local(_) => "Duplicate local value definition".into(),
        Symbol::Output(_) => "Duplicate output definition".into(),
        Symbol::Module(_) => "Duplicate module call".into(),
        Symbol::Check(name) => format!("Duplicate check {name:?} configuration"),
        Symbol::Resource(Mode::Managed, kind, _) => format!("Duplicate resource {kind:?} configuration"),
        Symbol::Resource(Mode::Data, kind, _) => format!("Duplicate data {kind:?} configuration"),
        Symbol::Resource(Mode::Ephemeral, kind, _) => format!("Duplicate ephemeral resource {kind:?} configuration"),
    };
    Diagnostic::error(summary, format!("This module already declares {symbol}."))
}

fn missing_base(symbol: &Symbol) -> Diagnostic {
    let summary = match symbol {
        Symbol::Variable(_) => "Missing base variable declaration to override",
        Symbol::Local(_) => "Missing base local value definition to override",
        Symbol::Output(_) => "Missing base output definition to override",
        Symbol::Module(_) => "Missing module call to override",
        Symbol::Resource(Mode::Data, ..) => "Missing data resource to override",
        Symbol::Resource(Mode::Ephemeral, ..) => "Missing ephemeral resource to override",
        Symbol::Resource(Mode::Managed, ..) | Symbol::Check(_) => "Missing resource to override",
    };
    Diagnostic::error(
        summary,
        format!("An override file can only change what other files declare, and none has {symbol}."),
    )
}
