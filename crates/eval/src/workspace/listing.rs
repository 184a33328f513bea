//! What is in the current scope.

use ecow::eco_format;
use indexmap::IndexSet;
use presume_parser::ast::Expr;
use presume_parser::{Diagnostic, Text};

use super::Workspace;
use super::location::keys_of;
use crate::config::Symbol;
use crate::plan::{Each, Scope};
use crate::value::Value;

/// A name in the current scope.
#[derive(Clone, Debug)]
pub struct Entry {
    /// As an expression there would write it.
    pub address: Text,
    /// Its value, or why it has none.
    pub value: Result<Value, Diagnostic>,
    /// It was declared or set in the console.
    pub typed: bool,
}

impl Workspace {
    fn names_in(&self, scope: Scope) -> IndexSet<Symbol> {
        let mut symbols: IndexSet<Symbol> = self.world.symbols(scope.instance).into_iter().collect();
        symbols.extend(self.world.edits.in_module(&scope.instance.path).map(|(symbol, _)| symbol.clone()));
        if scope.instance.caller.is_none() {
            symbols.extend(self.world.placeholders.borrow().iter().cloned());
        }
        symbols.retain(|symbol| !matches!(symbol, Symbol::Check(_)));
        symbols
    }

    /// Each declaration and placeholder in the current scope whose address contains the text, with its value.
    pub fn entries(&self, text: &str) -> Vec<Entry> {
        let entry = |scope: Scope, symbol: &Symbol| Entry {
            address: eco_format!("{symbol}"),
            value: scope.planner.value(scope.instance, symbol).map_err(|faults| faults.first()),
            typed: self.world.edits.get(&scope.instance.path, symbol).is_some(),
        };
        let all = |scope: Scope| {
            let wanted = self.names_in(scope).into_iter().filter(|symbol| symbol.to_string().contains(text));
            Ok(wanted.map(|symbol| entry(scope, &symbol)).collect())
        };
        self.quietly(|| self.in_scope(all)).unwrap_or_default()
    }

    /// What can be named in the current scope. It evaluates none of them.
    pub fn addresses(&self) -> Vec<Text> {
        let all = |scope: Scope| {
            let repeated: &[&str] = match scope.each {
                Each::None => &[],
                Each::Index(_) => &["count.index"],
                Each::Entry(..) => &["each.key", "each.value"],
            };
            let always = ["path.module", "path.root", "path.cwd", "terraform.workspace", "tofu.workspace"];
            let built_in = repeated.iter().copied().chain(scope.this.map(|_| "self")).chain(always).map(Text::from);
            Ok(self.names_in(scope).iter().map(|symbol| eco_format!("{symbol}")).chain(built_in).collect())
        };
        self.quietly(|| self.in_scope(all)).unwrap_or_default()
    }

    /// What is declared in the module instance at this address, if there is one.
    pub fn addresses_inside(&self, address: &Expr) -> Option<Vec<Text>> {
        let names = |scope: Scope| Ok(self.names_in(scope).iter().map(|symbol| eco_format!("{symbol}")).collect());
        self.quietly(|| {
            let place = self.in_scope(|scope| self.place_at(&scope.address(address)?, address.span)).ok()?;
            place.member.is_none().then(|| place.within(self.planner(), names).ok())?
        })
    }

    /// The keys of the instances of the module or resource at this address, as written after it: `[0]`.
    pub fn instance_keys(&self, address: &Expr) -> Vec<Text> {
        let keys = |scope: Scope| {
            let site = scope.address(address)?.site;
            let instance = scope.planner.instance_at(&site.module);
            let details = instance.and_then(|instance| scope.planner.settle(&instance, &site.symbol).details);
            let keys = details.iter().flat_map(|details| keys_of(details)).map(|key| eco_format!("{key}"));
            Ok(keys.filter(|key| !key.is_empty()).collect())
        };
        self.quietly(|| self.in_scope(keys)).unwrap_or_default()
    }
}
